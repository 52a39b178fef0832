//! The verdicts on a two-time program, for each case of a puzzle.

use oddball_link::TwoTime;
use oddball_twotime::{Case, Program, Puzzle, Tape};
use oddball_wasm::problem::{Outcome, Problem};
use oddball_wasm::twotime::{Halves, family_warnings, further, program, puzzle};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::wasm_bindgen;

/// A family may have 100,000 cases, which are more than a page can list.
const MAX_LISTED_VERDICTS: usize = 100;

#[derive(Debug, Serialize, Tsify)]
pub struct Verdict {
    start: String,
    /// What the case asks for.
    goal: String,
    found: String,
    /// The first way in which that misses the goal. A case that passes has none.
    miss: Option<String>,
}

impl Verdict {
    fn new(case: &Case, found: &Tape) -> Verdict {
        let miss = case.mismatches(found).first().map(ToString::to_string);
        let (start, goal) = (case.start().to_string(), case.goal().to_string());
        Verdict { start, goal, found: found.to_string(), miss }
    }
}

#[derive(Debug, Serialize, Tsify)]
pub struct Tally {
    total: usize,
    passed: usize,
    /// Every case in order, or if they are too many the first that fail.
    verdicts: Vec<Verdict>,
}

impl Tally {
    fn new(puzzle: &Puzzle, program: &Program) -> Tally {
        let mut tally = Tally { total: puzzle.cases().len(), passed: 0, verdicts: Vec::new() };
        let lists_all = tally.total <= MAX_LISTED_VERDICTS;
        for (case, run) in puzzle.runs(program) {
            let found = run.finish();
            let passes = case.mismatches(&found).is_empty();
            tally.passed += usize::from(passes);
            if (lists_all || !passes) && tally.verdicts.len() < MAX_LISTED_VERDICTS {
                tally.verdicts.push(Verdict::new(case, &found));
            }
        }
        tally
    }
}

#[derive(Debug, Serialize, Tsify)]
pub struct Tallies {
    cases: Tally,
    further: Option<Tally>,
    warnings: Vec<Problem>,
}

/// The cases are read before the halves, so their own faults show whatever the program is.
#[wasm_bindgen(js_name = twoTimeCheck)]
pub fn check(work: Ts<TwoTime>) -> Outcome<Ts<Tallies>> {
    let work = work.to_rust()?;
    let (puzzle, further, program) = (puzzle(&work)?, further(&work)?, program(&work)?);
    let tally = |puzzle: &Puzzle| Tally::new(puzzle, &program);
    let warnings = family_warnings(&work)?;
    Ok(Tallies { cases: tally(&puzzle), further: further.as_ref().map(tally), warnings }
        .into_ts()?)
}

/// A solution that has been tried on the further values.
#[derive(Debug, Serialize, Tsify)]
pub struct TriedSolution {
    halves: Halves,
    /// The first of their cases that it fails.
    failure: Option<Verdict>,
}

/// Gives none if there are no further values.
#[wasm_bindgen(js_name = twoTimeTryFurther)]
pub fn try_further(
    work: Ts<TwoTime>,
    solutions: Vec<Ts<Halves>>,
) -> Outcome<Vec<Ts<TriedSolution>>> {
    let Some(further) = further(&work.to_rust()?)? else { return Ok(Vec::new()) };
    let try_one = |halves: Ts<Halves>| {
        let halves = halves.to_rust()?;
        let failure = further.first_failure(&halves.program()?);
        let failure = failure.map(|(case, found)| Verdict::new(case, &found));
        Ok(TriedSolution { halves, failure }.into_ts()?)
    };
    solutions.into_iter().map(try_one).collect()
}
