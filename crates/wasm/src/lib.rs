//! The machines as WebAssembly, for the playground's workers.
//!
//! Work comes in as a link's state, and results go out as plain objects. `tsify` declares the types
//! of both in web/generated/oddball.d.ts, against which the page is checked. What is thrown is a
//! `Refusal`.

#![allow(unreachable_pub, reason = "wasm-bindgen exports only what is `pub`, from any module")]
#![allow(missing_docs, reason = "the exports are for web/src/worker alone")]

mod cubically;
mod post;
mod problem;
mod slide;
mod twotime;
mod twotime_puzzle;
mod twotime_search;

use oddball_link::State;
use problem::{Outcome, Problem};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::wasm_bindgen;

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
