//! Range analysis: abstract interpretation over intervals, forwards and backwards in turn.
//!
//! The range on an expression is a standing fact about the runs in the domain. Each pass takes
//! the ranges as given and narrows them, so they outlast the assertions that they came from.

mod arithmetic;
mod backward;
mod evaluate;
mod forward;
mod state;

use rustc_hash::FxHashMap;

use self::backward::Backward;
use self::evaluate::address;
use self::forward::Forward;
use self::state::State;
use super::effects::Effects;
use super::{ArrayId, Label, Program, StatementKind, VariableId};
use crate::range::Range;

/// A pass follows loops round by round for this many visits of a node.
const UNROLLING_WORK: u64 = 300_000;
/// After this many more, it visits each loop and function once, so its time is linear at worst.
const ITERATING_WORK: u64 = 120_000;
/// An array with no smaller bound than this counts as having none.
const MAX_CAPACITY: i32 = 1 << 20;

/// What is known of the input, in the domain.
#[derive(Clone, Debug, Default)]
pub(super) struct Inputs {
    values: FxHashMap<VariableId, Range>,
    counts: FxHashMap<Label, Range>,
}

impl Inputs {
    /// What is known from the kinds of input alone.
    pub(super) fn of(program: &Program) -> Self {
        let mut values = FxHashMap::default();
        program.walk(&mut |statement| {
            let range = match statement.kind {
                StatementKind::ForInput { items, .. } if !items.are_numbers() => Range::ASCII,
                StatementKind::ForInput { .. } | StatementKind::ReadLine(_) => Range::ALL,
                _ => return,
            };
            for &variable in statement.targets() {
                let all = values.entry(variable).or_insert(range);
                *all = range.join(*all);
            }
        });
        Self { values, counts: FxHashMap::default() }
    }

    /// Holds all that a `ReadLine` or a `ForInput` gives this variable.
    pub(super) fn values(&self, variable: VariableId) -> Range {
        self.values.get(&variable).copied().unwrap_or(Range::ALL)
    }

    /// How many items a `ForInput` can have.
    pub(super) fn count(&self, label: Label) -> Range {
        self.counts.get(&label).copied().unwrap_or(Range::NATURAL)
    }
}

/// What earlier passes found, for a forward one.
#[derive(Default)]
struct Hints {
    /// For each slot, all that it is ever given. Widening stops there.
    hulls: Vec<Range>,
    after_input: FxHashMap<Label, State>,
    asserted_cells: FxHashMap<Label, (ArrayId, Range)>,
}

impl Hints {
    /// Whether no run in the domain leaves a `ForInput` in this state.
    fn rules_out(&self, label: Label, state: &State, program: &Program) -> bool {
        self.after_input.get(&label).is_some_and(|needed| {
            state.differences(needed).any(|(slot, has, needs)| {
                slot < program.variables.len() && !has.is_empty() && has.meet(needs).is_empty()
            })
        })
    }
}

/// How hard to look.
#[derive(Clone, Copy)]
pub(super) enum Effort {
    /// Both ways, and round by round through loops.
    Full,
    /// Enough to give ranges to rewritten code, among code that has them.
    Light,
}

/// Gives each expression the narrowest range that can be found, and changes no statement.
pub fn find_ranges(program: &mut Program) {
    narrow(program, &mut Inputs::of(program), Effort::Full);
}

/// Narrows the ranges of expressions, of input and of arrays, and finds the arrays' capacities.
pub(super) fn narrow(program: &mut Program, inputs: &mut Inputs, effort: Effort) {
    let effects = Effects::new(program);
    let mut hints = Hints::default();
    forward(program, &effects, inputs, &mut hints, 0);
    if let Effort::Full = effort {
        backward(program, &effects, inputs, &mut hints);
        forward(program, &effects, inputs, &mut hints, UNROLLING_WORK);
        backward(program, &effects, inputs, &mut hints);
    }
    forward(program, &effects, inputs, &mut hints, 0);
}

fn forward(
    program: &mut Program,
    effects: &Effects,
    inputs: &mut Inputs,
    hints: &mut Hints,
    unrolling_work: u64,
) {
    let Forward { evaluator, assigned, counts, .. } =
        Forward::run(program, effects, inputs, hints, unrolling_work);
    let seen = evaluator.seen;
    apply(program, &seen);
    for (label, count) in counts {
        inputs.counts.insert(label, count.meet(inputs.count(label)));
    }
    let mut last_cells = vec![-1; program.arrays.len()];
    program.walk(&mut |statement| {
        if let StatementKind::Store { array, index, .. } = &statement.kind {
            last_cells[array.index()] = index.range.high.max(last_cells[array.index()]);
        }
    });
    let stored = &assigned[program.variables.len()..];
    for ((array, &values), last) in program.arrays.iter_mut().zip(stored).zip(last_cells) {
        array.values = array.values.meet(values);
        array.capacity = (last < MAX_CAPACITY).then(|| (last + 1) as u32);
    }
    hints.hulls = assigned;
}

fn backward(program: &mut Program, effects: &Effects, inputs: &mut Inputs, hints: &mut Hints) {
    let Backward { evaluator, reads, after_input, asserted_cells, .. } =
        Backward::run(program, effects);
    let seen = evaluator.seen;
    apply(program, &seen);
    for (variable, range) in reads {
        inputs.values.entry(variable).and_modify(|known| *known = known.meet(range));
    }
    (hints.after_input, hints.asserted_cells) = (after_input, asserted_cells);
}

/// Narrows each expression to what a pass saw of it, which is nothing if it never came there.
fn apply(program: &mut Program, seen: &FxHashMap<usize, Range>) {
    program.walk_mut(&mut |statement| {
        for expression in statement.expressions_mut() {
            expression.walk_mut(&mut |node| {
                let seen = seen.get(&address(node)).copied();
                node.range = node.range.meet(seen.unwrap_or(Range::EMPTY));
            });
        }
    });
}
