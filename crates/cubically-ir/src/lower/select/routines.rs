//! Shares a long operation as a function. It is written last, for the ranges of all its callers.

use std::collections::BTreeMap;

use super::value::value;
use super::{Context, arrays};
use crate::lower::code::{Op, Register};
use crate::lower::flow::Depth;
use crate::lower::ranged::{variable, within};
use crate::range::Range;
use crate::statements::{ArrayId, Binary, Expression, TableId};

#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub(super) enum Routine {
    Store(ArrayId),
    Load(ArrayId),
    Entry(TableId),
    Binary(Binary),
}

/// A routine calls only those of a higher rank, whose callers are then all known in time.
type Rank = (usize, u32);

impl Routine {
    fn rank(self) -> Rank {
        use Binary::*;
        const ORDER: [Binary; 11] = [
            Power, Divide, Modulo, Multiply, ShiftLeft, ShiftRight, BitAnd, BitOr, BitXor,
            Subtract, Add,
        ];
        match self {
            Routine::Store(array) => (1, array.0),
            Routine::Load(array) => (2, array.0),
            Routine::Entry(table) => (3, table.0),
            Routine::Binary(operator) => {
                (4, ORDER.iter().take_while(|&&o| o != operator).count() as u32)
            }
        }
    }
}

#[derive(Default)]
pub(super) struct Routines {
    wanted: BTreeMap<Rank, Wanted>,
    /// The rank of the one that is being written.
    writing: Rank,
}

struct Wanted {
    routine: Routine,
    function: usize,
    /// The last argument comes in the notepad, and one before it here.
    first: Register,
    arguments: Vec<Range>,
    result: Range,
    runs: f64,
}

pub(super) fn is_shared(cx: &mut Context<'_>, routine: Routine) -> bool {
    let at_first = cx.settings.shares || !matches!(routine, Routine::Binary(_));
    routine.rank() > cx.routines.writing
        && !cx.code.is_fragment
        && cx.functions.depth != Some(Depth::AsInPython)
        && cx.choices.tries(("share", routine), &0.into()) != at_first
}

/// Leaves the result, which is in `result`, in the notepad.
pub(super) fn call(
    cx: &mut Context<'_>,
    routine: Routine,
    arguments: &[&Expression],
    result: Range,
) {
    // An argument may call the same routine, so none is passed until all are known.
    let mut kept = Vec::new();
    for argument in arguments {
        value(cx, argument);
        kept.push(cx.keep());
    }
    let mut wanted = cx.routines.wanted.remove(&routine.rank()).unwrap_or_else(|| Wanted {
        routine,
        function: cx.declare(),
        first: cx.temporary(),
        arguments: vec![Range::EMPTY; arguments.len()],
        result: Range::EMPTY,
        runs: 0.0,
    });
    for (all, argument) in wanted.arguments.iter_mut().zip(arguments) {
        *all = all.join(argument.range);
    }
    wanted.result = wanted.result.join(result);
    wanted.runs += cx.runs;
    if let [first, _] = kept[..] {
        cx.load(first).store(wanted.first);
    }
    cx.load(kept[kept.len() - 1]).push(Op::Call(wanted.function));
    cx.routines.wanted.insert(routine.rank(), wanted);
}

pub(super) fn define_all(cx: &mut Context<'_>) {
    while let Some((rank, wanted)) = cx.routines.wanted.pop_first() {
        cx.routines.writing = rank;
        cx.define(wanted.function, wanted.runs, |cx| {
            let first = variable(wanted.first, wanted.arguments[0]);
            let last = cx.keep_within(wanted.arguments[wanted.arguments.len() - 1]);
            let result = match wanted.routine {
                Routine::Store(array) => return arrays::store(cx, array, &first, &last),
                Routine::Load(array) => Expression::cell(array, last),
                Routine::Entry(table) => Expression::entry(table, last),
                Routine::Binary(operator) => Expression::binary(operator, first, last),
            };
            value(cx, &within(result, wanted.result));
        });
    }
}
