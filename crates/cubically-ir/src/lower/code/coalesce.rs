//! Merges registers, so that a copy vanishes and `→a←b` becomes `↔a`.

use super::interference::Interference;
use super::{Code, Crowded, Op, Register};
use crate::statements::VariableId;

/// A register that is being cleared may yet turn out to be 0 already, so it forms no swap until
/// `zeros_are_settled`.
pub(super) fn coalesce(code: &mut Code, zeros_are_settled: bool) -> Result<(), Crowded> {
    let Interference { mut neighbours, copies, exchanges, .. } = Interference::of(code, true)?;
    let mut merged = Merged((0..code.widths.len() as u32).map(VariableId).collect());
    let exchanges = exchanges.into_iter().filter(|exchange| zeros_are_settled || !exchange.clears);
    for (a, b) in copies.into_iter().chain(exchanges.map(|exchange| exchange.registers)) {
        let mut pair = [a, b].map(|register| merged.leader(register));
        pair.sort_by_key(|register| neighbours[register.index()].len());
        let [small, large] = pair;
        if small == large || neighbours[small.index()].contains(&large) {
            continue;
        }
        merged.0[small.index()] = large;
        for other in std::mem::take(&mut neighbours[small.index()]) {
            neighbours[other.index()].insert(large);
            neighbours[large.index()].insert(other);
        }
    }
    code.bodies.iter_mut().for_each(|body| merged.rename(body));
    Ok(())
}

/// A union-find forest: for each register, one that it has been merged into, or itself.
struct Merged(Vec<Register>);

impl Merged {
    fn leader(&mut self, mut register: Register) -> Register {
        while self.0[register.index()] != register {
            let above = self.0[self.0[register.index()].index()];
            (self.0[register.index()], register) = (above, above);
        }
        register
    }

    fn rename(&mut self, ops: &mut Vec<Op>) {
        let mut old = std::mem::take(ops).into_iter().peekable();
        while let Some(mut op) = old.next() {
            if let (&Op::Store(a), Some(&Op::Load(b))) = (&op, old.peek())
                && a != b
                && self.leader(a) == self.leader(b)
            {
                old.next();
                op = Op::Swap(a);
            }
            if let Op::Load(r) | Op::Store(r) | Op::Swap(r) | Op::Undefine(r) = &mut op {
                *r = self.leader(*r);
            }
            op.blocks_mut().for_each(|block| self.rename(block));
            ops.push(op);
        }
    }
}
