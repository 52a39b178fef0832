//! Finds the loops that only count, which a back end can run in closed form.

use super::ir::{Action, Block, End, Op};
use crate::cube::packed::Packed;
use crate::engine::counting::Round;
use crate::language::{Kind, Operator};
use crate::vm::registers::{FIRST_VARIABLE, Register};

/// What a block that starts a loop does, if it also closes it and only counts.
pub(crate) fn counting_round(block: &Block) -> Option<Round> {
    let End::CloseLoop { .. } = block.end else { return None };
    let name = |variable: Register| i32::from(variable - FIRST_VARIABLE + b'a');
    let (mut round, mut turns) = (Round::new(), Packed::identity());
    for op in &block.ops {
        let (kind, n) = match *op {
            Op::Calculate { operator, operand, .. } => (Kind::Arithmetic(operator), operand.into()),
            Op::Act { action: Action::Power(operand), .. } => {
                (Kind::Arithmetic(Operator::Power), operand.into())
            }
            Op::Load(variable @ FIRST_VARIABLE..) => (Kind::Load, name(variable)),
            Op::Load(location) => (Kind::Arithmetic(Operator::Set), location.into()),
            Op::Store(variable) => (Kind::Store, name(variable)),
            Op::Swap(variable) => (Kind::Swap, name(variable)),
            Op::Permute(ref permutation) => {
                turns = turns.permuted(permutation);
                continue;
            }
            // A call that such a loop allows has the same values in each round.
            Op::Act { action: Action::Watch(_) | Action::WatchTurn { .. }, .. } => continue,
            Op::Fetch { .. } | Op::Guard { .. } | Op::EndGuard { .. } | Op::Act { .. } => {
                return None;
            }
        };
        round = round.with(kind, n)?;
    }
    // If the turns cancel, every round reads the same sums.
    (turns == Packed::identity()).then_some(round)
}
