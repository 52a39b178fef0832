//! Expressions in a state: their ranges, and what their values say about the state.

use rustc_hash::FxHashMap;

use super::arithmetic::truth;
use super::state::{Order, State};
use crate::range::Range;
use crate::statements::effects::Place;
use crate::statements::{Binary, Expression, ExpressionKind, Program, Unary, VariableId};

/// How far down an expression a fact about its value is carried. Each level evaluates the rest.
const NARROWING_DEPTH: u32 = 4;

/// An expression's identity while the program is borrowed.
pub(super) fn address(expression: &Expression) -> usize {
    std::ptr::from_ref(expression).addr()
}

/// An expression as a variable plus a constant, if it is one.
pub(super) fn offset(expression: &Expression) -> Option<(VariableId, i64)> {
    let plus = |e: &Expression, constant: i64| offset(e).map(|(v, k)| (v, k + constant));
    match &expression.kind {
        ExpressionKind::Variable(variable) => Some((*variable, 0)),
        ExpressionKind::Binary(operator, a, b) => {
            match (operator, a.as_constant(), b.as_constant()) {
                (Binary::Add, _, Some(constant)) => plus(a, constant.into()),
                (Binary::Add, Some(constant), _) => plus(b, constant.into()),
                (Binary::Subtract, _, Some(constant)) => plus(a, -i64::from(constant)),
                _ => None,
            }
        }
        _ => None,
    }
}

/// Notes that `a - b >= gap`, if both are offsets of variables.
pub(super) fn learn_gap(state: &mut State, a: &Expression, b: &Expression, gap: i64) {
    if let (Some((greater, j)), Some((lesser, k))) = (offset(a), offset(b)) {
        state.learn(Order { greater, lesser, gap: gap - j + k });
    }
}

/// The ends of `a - b`, as far as the orders tell.
fn difference(state: &State, a: &Expression, b: &Expression) -> Option<(i64, i64)> {
    let ((x, j), (y, k)) = (offset(a)?, offset(b)?);
    let low = state.gap(x, y).map_or(i64::MIN, |gap| gap + j - k);
    Some((low, state.gap(y, x).map_or(i64::MAX, |gap| j - k - gap)))
}

pub(super) struct Evaluator<'a> {
    pub(super) program: &'a Program,
    tables: Vec<Range>,
    /// The join of the ranges that each expression has had in this pass.
    pub(super) seen: FxHashMap<usize, Range>,
    pub(super) records: bool,
    /// How many expressions and statements have been visited.
    pub(super) work: u64,
}

impl<'a> Evaluator<'a> {
    pub(super) fn new(program: &'a Program) -> Self {
        let tables = program.tables.iter().map(|table| hull(&table.entries)).collect();
        Self { program, tables, seen: FxHashMap::default(), records: true, work: 0 }
    }

    pub(super) fn slots(&self) -> usize {
        self.program.variables.len() + self.program.arrays.len()
    }

    /// Where a state keeps a variable, or all the cells of an array that can still be read.
    pub(super) fn slot(&self, place: Place) -> usize {
        place.slot(self.program.variables.len())
    }

    fn record(&mut self, expression: &Expression, range: Range) -> Range {
        self.work += 1;
        if self.records {
            let seen = self.seen.entry(address(expression)).or_insert(Range::EMPTY);
            *seen = seen.join(range);
        }
        range
    }

    /// The range of an expression, which is recorded with those of its parts.
    pub(super) fn value(&mut self, expression: &Expression, state: &State) -> Range {
        self.value_within(expression, Range::ALL, state)
    }

    /// The same, for an expression that must be in `allowed`.
    pub(super) fn value_within(
        &mut self,
        expression: &Expression,
        allowed: Range,
        state: &State,
    ) -> Range {
        let range = match &expression.kind {
            _ if !state.is_reachable() => return Range::EMPTY,
            _ if expression.is_test() => {
                let (holds, fails) = self.split(expression, state.clone());
                return truth(fails.is_reachable(), holds.is_reachable()).meet(allowed);
            }
            ExpressionKind::Select(condition, then, otherwise) => {
                let (holds, fails) = self.split(condition, state.clone());
                self.value(then, &holds).join(self.value(otherwise, &fails))
            }
            _ => {
                let mut operands = [Range::ALL; 2];
                for (range, operand) in operands.iter_mut().zip(expression.operands()) {
                    *range = self.value_within(operand, self.indices(expression), state);
                }
                self.apply(expression, operands, state)
            }
        };
        self.record(expression, range.meet(expression.range).meet(allowed))
    }

    /// The indices that a cell or an entry can have, or else every value.
    fn indices(&self, expression: &Expression) -> Range {
        let count = match expression.kind {
            ExpressionKind::Entry(table, _) => self.program[table].entries.len() as i64,
            ExpressionKind::Cell(array, _) => {
                self.program[array].capacity.map_or(i64::MAX, i64::from)
            }
            _ => return Range::ALL,
        };
        Range::clamped(0, count - 1)
    }

    /// The range of an expression's root, from those of its first two operands.
    fn apply(&self, expression: &Expression, [a, b]: [Range; 2], state: &State) -> Range {
        match &expression.kind {
            ExpressionKind::Constant(value) => Range::only(*value),
            ExpressionKind::Variable(variable) => state.get(variable.index()),
            ExpressionKind::Unary(operator, _) => operator.range(a),
            ExpressionKind::Binary(operator, left, right) => {
                operator.range(a, b).meet(match operator {
                    Binary::Multiply if left == right => Range::NATURAL,
                    Binary::Subtract => difference(state, left, right)
                        .map_or(Range::ALL, |(low, high)| Range::clamped(low, high)),
                    _ => Range::ALL,
                })
            }
            ExpressionKind::Select(..) => Range::ALL,
            _ if a.is_empty() => a,
            ExpressionKind::Cell(array, _) => state.get(self.slot(Place::Array(*array))),
            ExpressionKind::Entry(table, _) => {
                let entries = &self.program[*table].entries;
                let only = a.constant().and_then(|index| entries.get(index as usize));
                only.map_or(self.tables[table.index()], |&entry| Range::only(entry))
            }
        }
    }

    /// A range for an expression that takes no account of its conditions, and is not recorded.
    fn estimate(&self, expression: &Expression, state: &State) -> Range {
        if expression.is_test() || matches!(expression.kind, ExpressionKind::Select(..)) {
            return expression.range;
        }
        let mut operands = [Range::ALL; 2];
        for (range, operand) in operands.iter_mut().zip(expression.operands()) {
            *range = self.estimate(operand, state);
        }
        self.apply(expression, operands, state).meet(expression.range)
    }

    /// Narrows a state by the fact that an expression is evaluated, and is in `wanted`.
    pub(super) fn narrow(&self, expression: &Expression, wanted: Range, state: &mut State) {
        self.narrow_to_depth(expression, wanted, state, NARROWING_DEPTH);
    }

    fn narrow_to_depth(
        &self,
        expression: &Expression,
        wanted: Range,
        state: &mut State,
        depth: u32,
    ) {
        let wanted = wanted.meet(self.estimate(expression, state));
        match &expression.kind {
            _ if wanted.is_empty() => *state = State::default(),
            ExpressionKind::Variable(variable) => state.set(variable.index(), wanted),
            _ if depth == 0 || expression.is_test() => {}
            ExpressionKind::Unary(operator, x) => {
                self.narrow_to_depth(x, operator.operand(wanted), state, depth - 1);
            }
            ExpressionKind::Binary(Binary::Multiply, a, b) if a == b => {
                let root = wanted.high.isqrt();
                self.narrow_to_depth(a, Range::new(-root, root), state, depth - 1);
            }
            ExpressionKind::Binary(operator, a, b) => {
                let (left, right) = (self.estimate(a, state), self.estimate(b, state));
                self.narrow_to_depth(a, operator.left_operand(wanted, right), state, depth - 1);
                let right = operator.right_operand(wanted, left, right);
                self.narrow_to_depth(b, right, state, depth - 1);
            }
            ExpressionKind::Cell(_, index) | ExpressionKind::Entry(_, index) => {
                self.narrow_to_depth(index, self.indices(expression), state, depth - 1);
            }
            ExpressionKind::Constant(_) | ExpressionKind::Select(..) => {}
        }
    }

    /// The states in which a condition holds and fails. Its ranges are recorded.
    pub(super) fn split(&mut self, condition: &Expression, state: State) -> (State, State) {
        let (mut holds, mut fails) = match &condition.kind {
            _ if !state.is_reachable() => return (State::default(), state),
            ExpressionKind::Unary(Unary::Not, x) => {
                let (holds, fails) = self.split(x, state);
                (fails, holds)
            }
            ExpressionKind::Binary(Binary::And, a, b) => {
                let (first, mut fails) = self.split(a, state);
                let (holds, second_fails) = self.split(b, first);
                fails.join(second_fails);
                (holds, fails)
            }
            ExpressionKind::Binary(Binary::Or, a, b) => {
                let (mut holds, first_fails) = self.split(a, state);
                let (second, fails) = self.split(b, first_fails);
                holds.join(second);
                (holds, fails)
            }
            ExpressionKind::Binary(operator, a, b) if operator.compares() => {
                let ranges = [self.value(a, &state), self.value(b, &state)];
                let negated = operator.negated().expect("it compares");
                let holds = self.compared(*operator, [a, b], ranges, state.clone());
                (holds, self.compared(negated, [a, b], ranges, state))
            }
            _ => {
                let range = self.value(condition, &state);
                let (mut holds, mut fails) = (state.clone(), state);
                self.narrow(condition, range.without(0), &mut holds);
                self.narrow(condition, range.meet(Range::only(0)), &mut fails);
                return (holds, fails);
            }
        };
        for (state, value) in [(&mut fails, 0), (&mut holds, 1)] {
            if !condition.range.contains(value) {
                *state = State::default();
            }
        }
        self.record(condition, truth(fails.is_reachable(), holds.is_reachable()));
        (holds, fails)
    }

    /// A state, narrowed by a comparison that holds.
    fn compared(
        &self,
        operator: Binary,
        [a, b]: [&Expression; 2],
        [left, right]: [Range; 2],
        mut state: State,
    ) -> State {
        if let Some((low, high)) = difference(&state, a, b) {
            let signs = Range::clamped(low.signum(), high.signum());
            if operator.satisfying(signs, Range::only(0)).is_empty() {
                return State::default();
            }
        }
        let swapped = operator.swapped().expect("it compares");
        for (operator, a, b, left, right) in
            [(operator, a, b, left, right), (swapped, b, a, right, left)]
        {
            self.narrow(a, operator.satisfying(left, right), &mut state);
            let is_at_least = difference(&state, a, b).is_some_and(|(low, _)| low >= 0);
            match operator {
                Binary::Greater => learn_gap(&mut state, a, b, 1),
                Binary::NotEqual if is_at_least => learn_gap(&mut state, a, b, 1),
                Binary::GreaterOrEqual | Binary::Equal => learn_gap(&mut state, a, b, 0),
                _ => {}
            }
        }
        state
    }
}

fn hull(values: &[i32]) -> Range {
    values.iter().fold(Range::EMPTY, |all, &value| all.join(Range::only(value)))
}
