//! Builds expressions with their ranges.
//!
//! Unlike the program's own, these may overflow. Then they wrap, and can have any value.

use crate::range::Range;
use crate::statements::{Binary, Expression, VariableId};

pub(super) fn variable(variable: VariableId, range: Range) -> Expression {
    within(variable.into(), range)
}

/// The expression, with a range that is known from elsewhere.
pub(super) fn within(expression: Expression, range: Range) -> Expression {
    Expression { range, ..expression }
}

/// Its value, if it has only one. What no run computes may as well be 0.
pub(super) fn constant(expression: &Expression) -> Option<i32> {
    let range = expression.range;
    expression.as_constant().or(if range.is_empty() { Some(0) } else { range.constant() })
}

/// Whether it holds, if that is the same for all its values.
pub(super) fn holds(expression: &Expression) -> Option<bool> {
    constant(expression).map(|value| value != 0).or((!expression.range.contains(0)).then_some(true))
}

/// The range between two ends, unless one is beyond 32 bits.
pub(super) fn fitting(low: i128, high: i128) -> Option<Range> {
    Some(Range::new(low.try_into().ok()?, high.try_into().ok()?))
}

/// The range of a sum, difference or product, unless it may overflow.
pub(super) fn exact(operator: Binary, a: Range, b: Range) -> Option<Range> {
    let corners = [(a.low, b.low), (a.low, b.high), (a.high, b.low), (a.high, b.high)];
    let mut values = corners.into_iter().map(|(a, b)| operator.apply(a, b));
    values.try_fold(Range::EMPTY, |range, value| Some(range.join(Range::only(value?))))
}

pub(super) fn binary(
    operator: Binary,
    a: impl Into<Expression>,
    b: impl Into<Expression>,
) -> Expression {
    let (a, b) = (a.into(), b.into());
    let range = match operator {
        Binary::Add | Binary::Subtract | Binary::Multiply | Binary::ShiftLeft => {
            exact(operator, a.range, b.range).unwrap_or(Range::ALL)
        }
        _ => operator.range(a.range, b.range),
    };
    within(Expression::binary(operator, a, b), range)
}

pub(super) fn plus(a: impl Into<Expression>, b: impl Into<Expression>) -> Expression {
    binary(Binary::Add, a, b)
}

pub(super) fn minus(a: impl Into<Expression>, b: impl Into<Expression>) -> Expression {
    binary(Binary::Subtract, a, b)
}

pub(super) fn times(a: impl Into<Expression>, b: impl Into<Expression>) -> Expression {
    binary(Binary::Multiply, a, b)
}

pub(super) fn less(a: impl Into<Expression>, b: impl Into<Expression>) -> Expression {
    binary(Binary::Less, a, b)
}

pub(super) fn select(
    condition: Expression,
    then: impl Into<Expression>,
    otherwise: impl Into<Expression>,
) -> Expression {
    let (then, otherwise) = (then.into(), otherwise.into());
    let range = then.range.join(otherwise.range);
    within(Expression::select(condition, then, otherwise), range)
}

/// The expression where it is known to be in `range`.
pub(super) fn narrowed(expression: &Expression, range: Range) -> Expression {
    within(expression.clone(), expression.range.meet(range))
}

/// The greatest absolute value.
pub(super) fn magnitude(range: Range) -> u32 {
    range.low.unsigned_abs().max(range.high.unsigned_abs())
}

/// The low bits that hold every value: all 32 if it may be negative, and 1 if it has none.
pub(super) fn bits(range: Range) -> u32 {
    if range.low < 0 { 32 } else { range.high.max(1).ilog2() + 1 }
}
