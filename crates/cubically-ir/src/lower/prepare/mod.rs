//! Rewrites of the statements that pay only on this machine. They are made once, before any choice.

mod hoist;
mod reversed_array;
mod tabulate;
mod tests_by_arithmetic;
mod zero_fill;

pub(super) use tabulate::evaluate;

use crate::statements::{ArrayId, Program};

/// A program that is ready to be lowered.
#[derive(Default)]
pub(super) struct Prepared {
    pub program: Program,
    /// The arrays that rely on variables starting at 0.
    pub zeroed: Vec<ArrayId>,
}

pub(super) fn prepare(program: &Program) -> Prepared {
    let mut program = program.clone();
    tabulate::simplify(&mut program);
    reversed_array::to_recursion(&mut program);
    hoist::small_parts(&mut program);
    Prepared { zeroed: zero_fill::remove(&mut program), program }
}
