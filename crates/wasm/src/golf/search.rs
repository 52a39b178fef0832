//! One worker's part of the golf box's search. Every answer is for a solved cube.
//!
//! A search for cases is divided into shards. For the others, each worker has a seed of its own.
//!
//! Both modules that golf have this file, and each gives it a `goal`, a `source` and `remarks`.

use oddball_cubically_golf::{self as golf, Goal, GolfError, Options, Rejection, Shard, Stages};
use oddball_link::Cubically;
use oddball_wasm::cubically;
use oddball_wasm::problem::{Outcome, Problem};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::wasm_bindgen;

/// What the tables of all the workers may take together, which a phone can still spare.
const POOL_BYTES: usize = 768 << 20;
/// What a search takes for each state of its beam.
const BYTES_PER_STATE: usize = 400;
/// A wider beam takes minutes on one core, and seldom saves a byte.
const MAX_WIDTH: usize = 1 << 18;

#[derive(Debug, Serialize, Tsify)]
pub struct Best {
    pub(crate) code: String,
    length: usize,
    /// The side of the cube that it is for.
    size: usize,
    /// What is known of where it is right.
    remarks: Vec<String>,
    /// The rule that it computes, as Python, if one was found behind the cases or the text.
    rule: Option<String>,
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
    /// Whether the best answer is of the sort that was tried, and this shard has none shorter.
    is_settled: bool,
    is_over: bool,
}

#[wasm_bindgen]
#[derive(Debug)]
pub struct Golfer {
    golfer: golf::Golfer,
    /// A shard looks for no rule, so the first one has a search for that beside it.
    rule_finder: Option<golf::Golfer>,
    goal: Goal,
    has_cases: bool,
}

impl Golfer {
    pub(crate) fn start(work: &Cubically, shard: u32, shards: u32) -> Outcome<Golfer> {
        let (mut goal, start) = (crate::goal(work)?, cubically::case_options(work)?);
        goal.size = start.memory.cube.size();
        goal.max_steps = start.max_steps.unwrap_or(goal.max_steps);
        let shard = Shard::new(shard, shards).map_err(Problem::general)?;
        let mut options = Options { memory: POOL_BYTES / shards as usize, ..Options::default() };
        let has_cases = !work.golf_goal.is_empty() && cubically::has_cases(work);
        if has_cases && goal.source.is_none() {
            options.shard = shard;
        } else {
            options.seed = u64::from(shard.index() - 1);
            options.width = (options.memory / BYTES_PER_STATE).min(MAX_WIDTH);
        }
        let (field, source) = crate::source(work);
        let golfer = golf::Golfer::new(goal.clone(), &options).map_err(|error| match error {
            GolfError::TextTooLong(_) if goal.from.is_none() => Problem::in_field("golf", error),
            GolfError::FromFails(Rejection::Syntax(error))
            | GolfError::Uncompilable(error)
            | GolfError::TooLarge(error)
            | GolfError::HoleWithoutCases(error) => Problem::syntax(field, source, &error),
            _ => Problem::general(error),
        })?;
        let needs_finder = options.shard != Shard::WHOLE && shard.index() == 1;
        let rules = Options { stages: Stages::Rules, shard: Shard::WHOLE, ..options };
        let rule_finder = (needs_finder && goal.from.is_none())
            .then(|| golf::Golfer::new(goal.clone(), &rules).map_err(Problem::general))
            .transpose()?;
        Ok(Golfer { golfer, rule_finder, goal, has_cases })
    }

    pub(crate) fn goal(&self) -> &Goal {
        &self.goal
    }

    pub(crate) fn best(&self) -> Option<Best> {
        let best = self.golfer.best()?;
        let rule = self.rule_finder.as_ref().unwrap_or(&self.golfer).rule();
        let remarks = crate::remarks(self.goal(), &self.golfer);
        let (size, rule) = (self.goal.size.get(), rule.map(|rule| rule.to_string()));
        Some(Best { code: best.code, length: best.length, size, remarks, rule })
    }
}

#[wasm_bindgen]
impl Golfer {
    /// `shard` counts from 1 to `shards`.
    #[wasm_bindgen(constructor)]
    pub fn new(work: Ts<Cubically>, shard: u32, shards: u32) -> Outcome<Golfer> {
        Golfer::start(&work.to_rust()?, shard, shards)
    }

    /// Hands it an answer from elsewhere, which it checks and goes on from.
    pub fn offer(&self, code: &str) {
        self.golfer.offer(code);
    }

    /// Says whether the search is over.
    pub fn advance(&mut self, states: u32) -> bool {
        if let Some(finder) = self.rule_finder.as_mut().filter(|it| !it.is_finished()) {
            finder.advance(states.into());
            if let Some(best) = finder.best().filter(|_| finder.is_finished()) {
                self.golfer.offer(&best.code);
            }
        }
        self.golfer.advance(states.into());
        self.golfer.is_finished()
    }

    pub fn report(&self) -> Outcome<Ts<GolfReport>> {
        let golfer = &self.golfer;
        let report = GolfReport {
            best: self.best(),
            states: golfer.states(),
            ruled_out: (golfer.ruled_out().filter(|_| self.has_cases)).map(|all| RuledOut {
                below: all.below,
                summary: all.scope.summary,
                commands: all.scope.commands,
            }),
            is_settled: golfer.is_settled(),
            is_over: golfer.is_finished(),
        };
        Ok(report.into_ts()?)
    }
}
