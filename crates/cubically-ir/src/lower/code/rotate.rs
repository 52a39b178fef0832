//! Rewrites that move a store from one round of a loop to another.

use super::{Code, Crowded, Op, Register, Rounds, When, liveness};

/// Turns `→a(…→a)` into `(→a…)`, so that the value goes round in the notepad.
pub(super) fn stores(code: &mut Code) -> Result<(), Crowded> {
    let mut rotates = vec![false; code.loops];
    liveness::visit(code, &mut |ops, at, live| {
        let Some(register) = last_in_notepad(&ops[..at]) else { return };
        let guarded = match &ops[at] {
            Op::If { then, otherwise, .. } if then.len() == 1 && otherwise.is_empty() => &then[0],
            op => op,
        };
        if let Op::Loop { number, body, .. } = guarded {
            rotates[*number] |= body.last() == Some(&Op::Store(register)) && !live.has(register);
        }
    })?;
    code.bodies.iter_mut().for_each(|body| rotate(body, &rotates));
    Ok(())
}

fn rotate(ops: &mut [Op], rotates: &[bool]) {
    for op in ops {
        op.blocks_mut().for_each(|block| rotate(block, rotates));
        if let Op::Loop { number, body, .. } = op
            && rotates[*number]
        {
            body.rotate_right(1);
        }
    }
}

/// The register that these ops were last seen to copy to or from the notepad.
fn last_in_notepad(ops: &[Op]) -> Option<Register> {
    match ops.iter().rev().take(3).find(|op| !matches!(op, Op::Read(_) | Op::Print(..)))? {
        Op::Store(register) | Op::Load(register) => Some(*register),
        _ => None,
    }
}

/// Makes a register's last load a swap where the notepad is 0. That is free, and may save
/// clearing it for the next round. If it does not, it becomes a load again as dead code.
pub(super) fn clear_by_swapping(code: &mut Code) -> Result<(), Crowded> {
    liveness::visit(code, &mut |ops, at, live| {
        if let Op::Load(register) = ops[at]
            && !live.has(register)
            && leaves_zero(&ops[..at])
        {
            ops[at] = Op::Swap(register);
        }
    })
}

fn leaves_zero(ops: &[Op]) -> bool {
    match ops.last() {
        Some(Op::Loop { rounds: Rounds::UntilZero(_), .. }) => true,
        Some(Op::If { when: When::NonZero, then, otherwise }) => {
            otherwise.is_empty() && leaves_zero(then)
        }
        _ => false,
    }
}
