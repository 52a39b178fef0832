//! Reads the fields of two-time work.

use oddball_link::TwoTime;
use oddball_text::{Position, SyntaxError};
use oddball_twotime::{DraftError, Half, Program, Puzzle, PuzzleDraft, Time, Variable};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::problem::{self, Outcome, Problem};

const DEFAULT_END: Time = Time::new(5, 5);

fn parse_halves(x: &str, y: &str) -> Outcome<Program> {
    let half =
        |field, text| problem::parse(field, text, Half::parse).map(Option::unwrap_or_default);
    Ok(Program { x: half("x", x)?, y: half("y", y)? })
}

pub fn program(work: &TwoTime) -> Outcome<Program> {
    parse_halves(&work.x, &work.y)
}

pub fn end(work: &TwoTime) -> Outcome<Time> {
    Ok(problem::parse("at", &work.at, Time::parse)?.unwrap_or(DEFAULT_END))
}

#[derive(Debug, Serialize, Deserialize, Tsify)]
pub struct Halves {
    pub x: String,
    pub y: String,
}

impl Halves {
    pub fn of(program: &Program) -> Halves {
        Halves { x: program.x.to_string(), y: program.y.to_string() }
    }

    pub fn program(&self) -> Outcome<Program> {
        parse_halves(&self.x, &self.y)
    }
}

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

pub fn puzzle(work: &TwoTime) -> Outcome<Puzzle> {
    let (draft, at) = draft(work)?;
    let field = if draft.families.is_empty() { "cases" } else { "values" };
    draft.puzzle(at).map_err(|fault| blame(work, field, fault))
}

/// The cases that the further values add, if any.
pub fn further(work: &TwoTime) -> Outcome<Option<Puzzle>> {
    let also = variables("also", &work.also)?;
    let (draft, at) = draft(work)?;
    draft.further(at, &also).map_err(|fault| blame(work, "also", fault))
}

/// What the families may not do as they were meant to.
pub fn family_warnings(work: &TwoTime) -> Outcome<Vec<Problem>> {
    let (draft, _) = draft(work)?;
    let mut all = Vec::from_iter(draft.warnings().map(|it| Problem::in_field("values", it)));
    if !work.also.trim().is_empty() && further(work)?.is_none() {
        all.push(Problem::in_field("also", "it adds no values beyond those under “For each of”"));
    }
    Ok(all)
}
