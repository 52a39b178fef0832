//! Reads the fields of the work.

use oddball_cubically::cases::{Case, Cases, ReadOptions, TrailingNewline};
use oddball_cubically::{Cube, Memory, Options, Program, Size, Template};
use oddball_link::Cubically;

use crate::problem::{self, Outcome, Problem};

pub(super) fn template(work: &Cubically) -> Outcome<Template> {
    Template::parse(&work.code).map_err(|error| Problem::syntax("code", &work.code, &error))
}

pub(super) fn program(work: &Cubically) -> Outcome<Program> {
    let program =
        if work.template { template(work)?.program() } else { Program::parse(&work.code) };
    program.map_err(|error| Problem::syntax("code", &work.code, &error))
}

pub(super) fn size(work: &Cubically) -> Outcome<Option<Size>> {
    let size = problem::number("size", &work.size)?.map(Size::new).transpose();
    size.map_err(|error| Problem::in_field("size", error))
}

/// The memory from which the work starts. A pasted dump gives the notepad as well as the cube.
pub(super) fn memory(work: &Cubically) -> Outcome<Memory> {
    let size = size(work)?;
    let given = problem::parse("cube", &work.cube, |text| Memory::parse(text, size))?;
    Ok(given.unwrap_or_else(|| Memory::new(Cube::solved(size.unwrap_or_default()))))
}

/// How a run starts. `any_seed` serves if the work has no seed of its own.
pub(super) fn options(work: &Cubically, any_seed: u32) -> Outcome<Options> {
    let options = Options {
        memory: memory(work)?,
        seed: problem::number("seed", &work.seed)?.unwrap_or(any_seed.into()),
        max_steps: problem::number("maxSteps", &work.max_steps)?,
        ..Options::default()
    };
    Ok(options)
}

pub(super) fn trailing_newline(work: &Cubically) -> Outcome<Option<TrailingNewline>> {
    problem::parse("trailingNewline", &work.trailing_newline, str::parse)
}

pub(super) fn cases(work: &Cubically) -> Outcome<Cases> {
    let options =
        ReadOptions { trailing_newline: trailing_newline(work)?, ..ReadOptions::default() };
    let cases = Cases::parse(&work.cases, options);
    cases.map_err(|error| Problem::syntax("cases", &work.cases, &error))
}

pub(super) fn case(cases: &Cases, index: usize) -> Outcome<&Case> {
    cases.get(index).ok_or_else(|| Problem::general("that case is gone"))
}

/// The size that the cases ask for, unless the work has a cube of its own.
pub(super) fn size_from_cases(work: &Cubically, cases: &Cases) -> Option<Size> {
    cases.size().filter(|_| work.size.trim().is_empty() && work.cube.trim().is_empty())
}

/// How a case's run starts. It makes the same random choices every time, so that the debugger
/// shows what the verdict saw.
pub(super) fn case_options(work: &Cubically, cases: &Cases) -> Outcome<Options> {
    let mut options = options(work, 0)?;
    if let Some(size) = size_from_cases(work, cases) {
        options.memory.cube = Cube::solved(size);
    }
    Ok(options)
}
