//! Builds integer expressions, folding what decides the shape of the translation.

use oddball_cubically_ir::statements::{Binary, Expression, ExpressionKind, Unary};

pub(super) fn is_atom(e: &Expression) -> bool {
    matches!(e.kind, ExpressionKind::Constant(_) | ExpressionKind::Variable(_))
}

/// Whether evaluating it cannot fail, so that dropping it does not widen the domain.
fn is_total(e: &Expression) -> bool {
    is_atom(e) || (is_boolean(e) && e.operands().all(is_total))
}

pub(super) fn apply(
    operator: Binary,
    left: impl Into<Expression>,
    right: impl Into<Expression>,
) -> Expression {
    use Binary::*;
    let (left, right): (Expression, Expression) = (left.into(), right.into());
    let constants = (left.as_constant(), right.as_constant());
    if let (Some(a), Some(b)) = constants
        && let Some(result) = operator.apply(a, b)
    {
        return result.into();
    }
    match (operator, constants) {
        (Add | Subtract, (_, Some(0))) | (Multiply | Divide, (_, Some(1))) => left,
        (Add, (Some(0), _)) | (Multiply, (Some(1), _)) => right,
        (Multiply, (Some(0), _)) if is_atom(&right) => left,
        (And, (Some(0), _)) => left,
        (And, (Some(_), _)) | (Or, (Some(0), _)) => to_boolean(right),
        (Or, (Some(_), _)) => 1.into(),
        (And, (_, Some(0))) | (Or, (_, Some(1))) if is_total(&left) => right,
        (And, (_, Some(1))) | (Or, (_, Some(0))) => to_boolean(left),
        _ if operator.compares() && is_atom(&left) && left == right => {
            apply(operator, 0, 0) // as any number compares with itself
        }
        _ => Expression::binary(operator, left, right),
    }
}

pub(super) fn add(left: impl Into<Expression>, right: impl Into<Expression>) -> Expression {
    apply(Binary::Add, left, right)
}

pub(super) fn subtract(left: impl Into<Expression>, right: impl Into<Expression>) -> Expression {
    apply(Binary::Subtract, left, right)
}

pub(super) fn unary(operator: Unary, operand: Expression) -> Expression {
    match operand.as_constant().and_then(|value| operator.apply(value)) {
        Some(result) => result.into(),
        None => Expression::unary(operator, operand),
    }
}

pub(super) fn not(operand: Expression) -> Expression {
    if let ExpressionKind::Binary(operator, left, right) = &operand.kind
        && let Some(negated) = operator.negated()
    {
        return Expression::binary(negated, (**left).clone(), (**right).clone());
    }
    unary(Unary::Not, operand)
}

pub(super) fn select(condition: Expression, then: Expression, otherwise: Expression) -> Expression {
    match (condition.as_constant(), then.as_constant(), otherwise.as_constant()) {
        (Some(0), ..) => otherwise,
        (Some(_), ..) => then,
        (_, Some(a), Some(b)) if a == b && is_total(&condition) => then,
        (_, Some(0), Some(1)) => not(condition),
        (_, _, Some(0)) if is_boolean(&then) => apply(Binary::And, condition, then),
        (_, Some(1), _) if is_boolean(&otherwise) => apply(Binary::Or, condition, otherwise),
        _ => Expression::select(condition, then, otherwise),
    }
}

/// Whether its form shows that it is 0 or 1.
pub(super) fn is_boolean(e: &Expression) -> bool {
    match &e.kind {
        ExpressionKind::Constant(0 | 1) | ExpressionKind::Unary(Unary::Not, _) => true,
        ExpressionKind::Binary(operator, ..) => {
            operator.compares() || matches!(operator, Binary::And | Binary::Or)
        }
        _ => false,
    }
}

pub(super) fn to_boolean(e: Expression) -> Expression {
    if is_boolean(&e) { e } else { apply(Binary::NotEqual, e, 0) }
}

/// Combines `terms` in order, as a balanced tree so that it stays shallow.
pub(super) fn combine(operator: Binary, empty: i32, terms: &[Expression]) -> Expression {
    match terms {
        [] => empty.into(),
        [only] => only.clone(),
        _ => {
            let (left, right) = terms.split_at(terms.len().div_ceil(2));
            apply(operator, combine(operator, empty, left), combine(operator, empty, right))
        }
    }
}

/// `low <= value <= high`
pub(super) fn between(value: &Expression, low: i32, high: i32) -> Expression {
    if low == high {
        return apply(Binary::Equal, value.clone(), low);
    }
    let above = apply(Binary::GreaterOrEqual, value.clone(), low);
    apply(Binary::And, above, apply(Binary::LessOrEqual, value.clone(), high))
}

/// How many nodes it has.
pub(super) fn size(e: &Expression) -> usize {
    1 + e.operands().map(size).sum::<usize>()
}
