//! Rewrites of the statements that pay only on this machine. They are made once, before any choice.

mod before_reads;
mod hoist;
mod reversed_array;
mod tabulate;
mod tests_by_arithmetic;
mod zero_fill;

use crate::statements::{ArrayId, Program, Statement, StatementKind};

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
    remove_unread(&mut program);
    reversed_array::to_recursion(&mut program);
    hoist::small_parts(&mut program);
    before_reads::compute_early(&mut program);
    Prepared { zeroed: zero_fill::remove(&mut program), program }
}

/// How many expressions read each variable.
pub(super) fn count_reads(program: &Program) -> Vec<u32> {
    let mut reads = vec![0; program.variables.len()];
    program.walk(&mut |statement| {
        for expression in statement.expressions() {
            expression.walk(&mut |node| {
                node.as_variable().into_iter().for_each(|v| reads[v.index()] += 1)
            });
        }
    });
    reads
}

/// Removes the assignments that only a replaced test needed.
fn remove_unread(program: &mut Program) {
    let reads = count_reads(program);
    let is_needed =
        |s: &Statement| !matches!(s.kind, StatementKind::Assign(v, _) if reads[v.index()] == 0);
    program.bodies_mut().for_each(|body| body.retain(is_needed));
    program.walk_mut(&mut |statement| {
        statement.blocks_mut().for_each(|block| block.retain(is_needed))
    });
}
