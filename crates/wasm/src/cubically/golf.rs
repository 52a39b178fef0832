//! One worker's part of the golf box's search. Every answer is for a solved cube.
//!
//! A search for cases is divided into shards. For the others, each worker has a seed of its own.

use oddball_cubically_golf::{self as golf, GolfError, Options, Rejection, Shard};
use oddball_link::Cubically;
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::wasm_bindgen;

use super::golf_goal;
use crate::problem::{Outcome, Problem};

/// What the tables of all the workers may take together, which a phone can still spare.
const POOL_BYTES: usize = 768 << 20;

#[derive(Debug, Serialize, Tsify)]
pub struct Best {
    code: String,
    length: usize,
}

#[derive(Debug, Serialize, Tsify)]
pub struct RuledOut {
    /// This shard has no shorter program that passes.
    below: usize,
    /// The programs that it tried, in a few words and in full.
    summary: String,
    commands: String,
}

#[derive(Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct GolfReport {
    best: Option<Best>,
    states: u64,
    ruled_out: Option<RuledOut>,
    /// How many cases the answer passes, if any.
    cases: Option<usize>,
    /// Whether the best answer is of the sort that was tried, and this shard has none shorter.
    is_settled: bool,
    is_over: bool,
}

#[wasm_bindgen]
#[derive(Debug)]
pub struct Golfer {
    golfer: golf::Golfer,
    cases: Option<usize>,
}

#[wasm_bindgen]
impl Golfer {
    /// `shard` counts from 1 to `shards`.
    #[wasm_bindgen(constructor)]
    pub fn new(work: Ts<Cubically>, shard: u32, shards: u32) -> Outcome<Golfer> {
        let work = work.to_rust()?;
        let goal = golf_goal::read(&work)?;
        let shard = Shard::new(shard, shards).map_err(Problem::general)?;
        let mut options = Options { memory: POOL_BYTES / shards as usize, ..Options::default() };
        let has_cases = !work.golf_goal.is_empty() && !work.cases.trim().is_empty();
        if has_cases && goal.source.is_none() {
            options.shard = shard;
        } else {
            options.seed = u64::from(shard.index() - 1);
            options.width = golf_goal::width_within(options.memory);
        }
        let is_text = goal.from.is_none();
        let golfer = golf::Golfer::new(goal, &options).map_err(|error| match error {
            GolfError::TextTooLong(_) if is_text => Problem::in_field("golf", error),
            GolfError::FromFails(Rejection::Syntax(error))
            | GolfError::Uncompilable(error)
            | GolfError::HoleWithoutCases(error) => Problem::syntax("code", &work.code, &error),
            _ => Problem::general(error),
        })?;
        Ok(Golfer { cases: has_cases.then(|| golfer.evidence().cases), golfer })
    }

    /// Hands it another worker's answer, to go on from.
    pub fn offer(&self, code: &str) {
        self.golfer.offer(code);
    }

    /// Says whether the search is over.
    pub fn advance(&mut self, states: u32) -> bool {
        self.golfer.advance(states.into());
        self.golfer.is_finished()
    }

    pub fn report(&self) -> Outcome<Ts<GolfReport>> {
        let golfer = &self.golfer;
        let report = GolfReport {
            best: golfer.best().map(|best| Best { code: best.code, length: best.length }),
            states: golfer.states(),
            ruled_out: (golfer.ruled_out().filter(|_| self.cases.is_some())).map(|all| RuledOut {
                below: all.below,
                summary: all.scope.summary,
                commands: all.scope.commands,
            }),
            cases: self.cases,
            is_settled: golfer.is_settled(),
            is_over: golfer.is_finished(),
        };
        Ok(report.into_ts()?)
    }
}
