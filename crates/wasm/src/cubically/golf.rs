//! A search for code that prints the text in the golf box, from a solved cube.

use oddball_cubically::golf::{self, Goal};
use oddball_link::Cubically;
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::wasm_bindgen;

use super::work;
use crate::problem::{Outcome, Problem};

/// The widest beam of the golfer, whose memory a phone can still spare.
const GOLF_WIDTH: usize = 1 << 18;

#[derive(Serialize, Tsify)]
pub struct Best {
    code: String,
    length: usize,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct GolfReport {
    best: Option<Best>,
    states: u64,
    is_over: bool,
}

#[wasm_bindgen]
pub struct Golfer(golf::Golfer);

#[wasm_bindgen]
impl Golfer {
    #[wasm_bindgen(constructor)]
    pub fn new(work: Ts<Cubically>) -> Outcome<Golfer> {
        let work = work.to_rust()?;
        let mut options = golf::Options::default();
        options.size = work::size(&work)?.unwrap_or_default();
        options.width = GOLF_WIDTH;
        let golfer = golf::Golfer::new(Goal::Text(work.golf.into()), &options);
        golfer.map(Golfer).map_err(|error| Problem::in_field("golf", error))
    }

    /// Says whether the search is over.
    pub fn advance(&mut self, states: u32) -> bool {
        self.0.advance(states.into());
        self.0.is_finished()
    }

    pub fn report(&self) -> Outcome<Ts<GolfReport>> {
        let best = self.0.best().map(|best| Best { code: best.code, length: best.length });
        Ok(GolfReport { best, states: self.0.states(), is_over: self.0.is_finished() }.into_ts()?)
    }
}
