//! Removes the stores of 0 to cells that have held nothing else, since variables start at 0.

use rustc_hash::FxHashMap;

use crate::range::Range;
use crate::statements::{ArrayId, Program, Statement, StatementKind};

/// Gives the arrays that now rely on that.
pub(super) fn remove(program: &mut Program) -> Vec<ArrayId> {
    let (mut zeroed, mut written) = (Vec::new(), FxHashMap::<ArrayId, Range>::default());
    let note = |statement: &Statement, written: &mut FxHashMap<_, Range>| {
        statement.walk(&mut |statement| {
            if let StatementKind::Store { array, index, .. } = &statement.kind {
                written
                    .entry(*array)
                    .and_modify(|all| *all = all.join(index.range))
                    .or_insert(index.range);
            }
        });
    };
    program
        .functions
        .iter()
        .flat_map(|function| &function.body)
        .for_each(|s| note(s, &mut written));
    program.main.retain(|statement| {
        let inner = match &statement.kind {
            StatementKind::For { body, .. } => &body[..],
            _ => std::slice::from_ref(statement),
        };
        // With negative items, a packed cell whose bits are 0 does not stand for 0.
        if let [Statement { kind: StatementKind::Store { array, index, value }, .. }] = inner
            && value.as_constant() == Some(0)
            && program.arrays[array.index()].values.low == 0
            && written.get(array).is_none_or(|written| written.meet(index.range).is_empty())
        {
            zeroed.push(*array);
            return false;
        }
        note(statement, &mut written);
        true
    });
    zeroed
}
