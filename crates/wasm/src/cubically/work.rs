//! Reads the fields of the work.

use oddball_cubically::{Cube, Memory, Options, Program, Size};
use oddball_link::Cubically;

use crate::problem::{self, Outcome, Problem};

pub(super) fn program(work: &Cubically) -> Outcome<Program> {
    Program::parse(&work.code).map_err(|error| Problem::syntax("code", &work.code, &error))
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
    let mut options = Options::default();
    options.memory = memory(work)?;
    options.seed = problem::number("seed", &work.seed)?.unwrap_or(any_seed.into());
    options.max_steps = problem::number("maxSteps", &work.max_steps)?;
    Ok(options)
}
