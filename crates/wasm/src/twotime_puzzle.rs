//! A two-time puzzle: its families of cases, and the verdicts on a program.

use oddball_link::TwoTime;
use oddball_text::{Position, SyntaxError};
use oddball_twotime::{Case, DraftError, Program, Puzzle, PuzzleDraft, Tape, Time, Variable};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::problem::{self, Outcome, Problem};
use crate::twotime::{Halves, end, program};

/// A family may have 100,000 cases, which are more than a page can list.
const MAX_LISTED_VERDICTS: usize = 100;

fn in_cases(work: &TwoTime, mut error: SyntaxError) -> Problem {
    error.message = format!("line {}: {error}", Position::of(&work.cases, error.span.start).line);
    Problem::syntax("cases", &work.cases, &error)
}

/// `field` is at fault if no one family is.
fn blame(work: &TwoTime, field: &'static str, fault: DraftError) -> Problem {
    match fault.family {
        Some(_) => in_cases(work, fault.error),
        None => Problem::in_field(field, fault),
    }
}

fn variables(field: &'static str, text: &str) -> Outcome<Vec<Variable>> {
    problem::parse(field, text, Variable::parse_list).map(Option::unwrap_or_default)
}

/// The cases and their time. What a pasted puzzle file says outranks the other boxes, which may
/// still hold an earlier puzzle's.
fn draft(work: &TwoTime) -> Outcome<(PuzzleDraft, Time)> {
    let mut draft = PuzzleDraft::parse(&work.cases).map_err(|error| in_cases(work, error))?;
    let of_file = std::mem::replace(&mut draft.variables, variables("values", &work.values)?);
    draft.set_variables(of_file);
    let at = draft.at.map_or_else(|| end(work), Ok)?;
    Ok((draft, at))
}

pub(crate) fn puzzle(work: &TwoTime) -> Outcome<Puzzle> {
    let (draft, at) = draft(work)?;
    let field = if draft.families.is_empty() { "cases" } else { "values" };
    draft.puzzle(at).map_err(|fault| blame(work, field, fault))
}

/// The cases that the further values add, if any.
fn further(work: &TwoTime) -> Outcome<Option<Puzzle>> {
    let also = variables("also", &work.also)?;
    let (draft, at) = draft(work)?;
    draft.further(at, &also).map_err(|fault| blame(work, "also", fault))
}

#[derive(Debug, Serialize, Tsify)]
pub struct Verdict {
    start: String,
    found: String,
    /// The first way in which that misses the goal. A case that passes has none.
    miss: Option<String>,
}

impl Verdict {
    fn new(case: &Case, found: &Tape) -> Verdict {
        let miss = case.mismatches(found).first().map(ToString::to_string);
        Verdict { start: case.start().to_string(), found: found.to_string(), miss }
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
}

/// The cases are read before the halves, so their own faults show whatever the program is.
#[wasm_bindgen(js_name = twoTimeCheck)]
pub fn check(work: Ts<TwoTime>) -> Outcome<Ts<Tallies>> {
    let work = work.to_rust()?;
    let (puzzle, further, program) = (puzzle(&work)?, further(&work)?, program(&work)?);
    let tally = |puzzle: &Puzzle| Tally::new(puzzle, &program);
    Ok(Tallies { cases: tally(&puzzle), further: further.as_ref().map(tally) }.into_ts()?)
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
