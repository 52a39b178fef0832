//! The module that the page starts with: links, and all that runs and checks the three machines.

#![allow(unreachable_pub, reason = "wasm-bindgen exports only what is `pub`, from any module")]
#![allow(missing_docs, reason = "the exports are for web/src/worker alone")]

mod cubically;
mod slide;
mod twotime;
mod twotime_verdicts;

use oddball_link::State;
use oddball_wasm::problem::{Outcome, Problem};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::wasm_bindgen;

fn main() {}

/// One machine's name, with its work. The page's shell treats all machines alike.
#[derive(Debug, Serialize, Deserialize, Tsify)]
pub struct LinkState(#[tsify(type = "Partial<Record<string, object>>")] State);

#[derive(Debug, Serialize, Tsify)]
pub struct Link {
    address: String,
    warning: Option<&'static str>,
}

#[wasm_bindgen(js_name = makeLink)]
pub fn make_link(state: Ts<LinkState>, base: &str) -> Outcome<Ts<Link>> {
    let address = state.to_rust()?.0.to_link(base).map_err(Problem::general)?;
    Ok(Link { warning: oddball_link::length_warning(&address), address }.into_ts()?)
}

#[wasm_bindgen(js_name = openLink)]
pub fn open_link(link: &str) -> Outcome<Ts<LinkState>> {
    Ok(LinkState(State::from_link(link).map_err(Problem::general)?).into_ts()?)
}
