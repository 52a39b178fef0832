//! Reads the fields of Cubically work.

use oddball_cubically::cases::{Case, Cases, Format, ReadOptions};
use oddball_cubically::{Cube, Memory, Options, Program, Size, Template};
use oddball_link::Cubically;

use crate::problem::{self, Outcome, Problem};

pub fn template(work: &Cubically) -> Outcome<Template> {
    Template::parse(&work.code).map_err(|error| Problem::syntax("code", &work.code, &error))
}

pub fn program(work: &Cubically) -> Outcome<Program> {
    let program =
        if work.template { template(work)?.program() } else { Program::parse(&work.code) };
    program.map_err(|error| Problem::syntax("code", &work.code, &error))
}

/// Refuses code with literals, which as plain Cubically would do something else.
pub fn check_is_plain(work: &Cubically) -> Outcome<()> {
    Template::check_is_compiled(&work.code).map_err(|error| {
        Problem::syntax("code", &work.code, &error.with_help("tick Template, and compile it"))
    })
}

fn size(work: &Cubically) -> Outcome<Option<Size>> {
    let size = problem::number("size", &work.size)?.map(Size::new).transpose();
    size.map_err(|error| Problem::in_field("size", error))
}

/// The memory from which the work starts. A pasted dump gives the notepad as well as the cube.
/// If the work has no cube of its own, its cases may ask for a size.
pub fn memory(work: &Cubically) -> Outcome<Memory> {
    let size = size(work)?;
    let given = problem::parse("cube", &work.cube, |text| Memory::parse(text, size))?;
    let size = || size.or_else(|| size_of_cases(work)).unwrap_or_default();
    Ok(given.unwrap_or_else(|| Memory::new(Cube::solved(size()))))
}

/// Only TOML can give one, so a long list is not read for it.
fn size_of_cases(work: &Cubically) -> Option<Size> {
    (Format::of_text(&work.cases) == Format::Toml).then(|| cases(work).ok()?.size())?
}

/// How a run starts. `any_seed` serves if the work has no seed of its own.
pub fn options(work: &Cubically, any_seed: u32) -> Outcome<Options> {
    let options = Options {
        memory: memory(work)?,
        seed: problem::number("seed", &work.seed)?.unwrap_or(any_seed.into()),
        max_steps: problem::number("maxSteps", &work.max_steps)?,
        ..Options::default()
    };
    Ok(options)
}

pub fn has_cases(work: &Cubically) -> bool {
    !work.cases.trim().is_empty()
}

pub fn cases(work: &Cubically) -> Outcome<Cases> {
    let trailing_newline = problem::parse("trailingNewline", &work.trailing_newline, str::parse)?;
    let options = ReadOptions { trailing_newline, ..ReadOptions::default() };
    let cases = Cases::parse(&work.cases, options);
    cases.map_err(|error| Problem::syntax("cases", &work.cases, &error))
}

pub fn case(cases: &Cases, index: usize) -> Outcome<&Case> {
    cases.get(index).ok_or_else(|| Problem::general("that case is gone"))
}

/// How a case's run starts. It makes the same random choices every time, so that the debugger
/// shows what the verdict saw.
pub fn case_options(work: &Cubically) -> Outcome<Options> {
    options(work, 0)
}
