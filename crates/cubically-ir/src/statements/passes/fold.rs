//! Constant folding and propagation by ranges, and algebraic identities.

use super::single;
use crate::range::Range;
use crate::statements::{
    Binary, Expression, ExpressionKind, Program, StatementKind, Unary, VariableId,
};

pub(super) fn run(program: &mut Program) {
    program.walk_mut(&mut |statement| {
        if statement.expressions().any(|expression| expression.range.is_empty()) {
            statement.kind = StatementKind::Assert(0.into());
        }
        match &mut statement.kind {
            // Its own range says that it holds. It stays whole, for the next analysis to learn from.
            StatementKind::Assert(_) => {}
            StatementKind::If { condition, .. } | StatementKind::While { condition, .. } => {
                fold(condition);
                *condition = as_condition(take(condition));
            }
            _ => statement.expressions_mut().for_each(fold),
        }
    });
}

pub(super) fn take(expression: &mut Expression) -> Expression {
    std::mem::replace(expression, 0.into())
}

/// An expression, with what else is known of its value.
pub(super) fn within(mut expression: Expression, range: Range) -> Expression {
    expression.range = expression.range.meet(range);
    expression
}

/// An expression on the runs where a variable is 0.
pub(super) fn at_zero(expression: &Expression, variable: VariableId) -> Expression {
    let mut result = expression.clone();
    result.walk_mut(&mut |node| {
        if node.as_variable() == Some(variable) {
            *node = 0.into();
        }
    });
    fold(&mut result);
    result
}

fn fold(expression: &mut Expression) {
    if let Some(value) = expression.range.constant() {
        *expression = value.into();
        return;
    }
    expression.operands_mut().for_each(fold);
    let Expression { kind, range } = take(expression);
    let simpler = match kind {
        ExpressionKind::Unary(operator, x) => unary(operator, *x),
        ExpressionKind::Binary(operator, a, b) => binary(operator, *a, *b),
        ExpressionKind::Select(condition, then, otherwise) => select(*condition, *then, *otherwise),
        kind => kind.into(),
    };
    *expression = within(single::comparison(&simpler).unwrap_or(simpler), range);
}

/// Whether a condition holds, if that is known.
pub(super) fn known_truth(condition: &Expression) -> Option<bool> {
    match condition.range.constant() {
        Some(0) => Some(false),
        _ => (!condition.range.contains(0)).then_some(true),
    }
}

/// The simplest expression with the same truth.
fn as_condition(expression: Expression) -> Expression {
    match (known_truth(&expression), expression.kind) {
        (Some(truth), _) => i32::from(truth).into(),
        (_, ExpressionKind::Binary(Binary::NotEqual, x, zero)) if zero.as_constant() == Some(0) => {
            as_condition(*x)
        }
        (_, ExpressionKind::Unary(Unary::Abs | Unary::Negate, x)) => as_condition(*x),
        (_, kind) => Expression { kind, range: expression.range },
    }
}

/// `bool(x)`
fn as_boolean(x: Expression) -> Expression {
    if x.range.within(Range::BOOLEAN) { x } else { node(Binary::NotEqual, x, 0.into()) }
}

pub(super) fn not(x: Expression) -> Expression {
    unary(Unary::Not, x)
}

/// An operator as it is given, or its value if the ranges leave it only one.
fn node(operator: Binary, a: Expression, b: Expression) -> Expression {
    let range = match operator {
        Binary::And | Binary::Or => Range::BOOLEAN,
        _ => operator.range(a.range, b.range),
    };
    range.constant().map_or_else(|| within(Expression::binary(operator, a, b), range), Into::into)
}

fn unary(operator: Unary, x: Expression) -> Expression {
    let x = if operator == Unary::Not { as_condition(x) } else { x };
    let (range, inner) = (operator.range(x.range), x.range);
    if let Some(value) = range.constant() {
        return value.into();
    }
    let simpler = match (operator, x.kind) {
        (Unary::Not, ExpressionKind::Unary(Unary::Not, y)) => as_boolean(*y),
        (Unary::Not, ExpressionKind::Binary(test, a, b)) if test.compares() => {
            binary(test.negated().expect("it compares"), *a, *b)
        }
        (Unary::Negate | Unary::Invert, ExpressionKind::Unary(same, y)) if same == operator => *y,
        (Unary::Negate, ExpressionKind::Binary(Binary::Subtract, a, b)) => {
            binary(Binary::Subtract, *b, *a)
        }
        (Unary::Abs, kind) if inner.low >= 0 => Expression { kind, range },
        (Unary::Abs, kind) if inner.high <= 0 => {
            unary(Unary::Negate, Expression { kind, range: inner })
        }
        (_, kind) => Expression::unary(operator, Expression { kind, range: inner }),
    };
    within(simpler, range)
}

pub(super) fn binary(operator: Binary, a: Expression, b: Expression) -> Expression {
    use Binary::*;
    match (operator, a.as_constant(), b.as_constant(), &b.kind) {
        (And | Or, ..) => logical(operator, as_condition(a), as_condition(b)),
        (_, Some(_), Some(_), _) => node(operator, a, b),
        (_, Some(_), None, _) if operator.swapped().is_some() => {
            binary(operator.swapped().expect("it was tested"), b, a)
        }
        (Subtract, Some(0), ..) => unary(Unary::Negate, b),
        (Subtract, Some(constant), ..) => match split_constant(&b) {
            Some((x, k)) if constant.checked_sub(k).is_some() => {
                binary(Subtract, (constant - k).into(), x.clone())
            }
            _ => node(operator, a, b),
        },
        (Add, _, _, ExpressionKind::Unary(Unary::Negate, x)) => node(Subtract, a, (**x).clone()),
        (Subtract, _, _, ExpressionKind::Unary(Unary::Negate, x)) => node(Add, a, (**x).clone()),
        (Modulo, ..) if a.range.low >= 0 && a.range.high < b.range.low => a,
        (Min, ..) if a.range.high <= b.range.low => a,
        (Min, ..) if b.range.high <= a.range.low => b,
        (Max, ..) if a.range.high <= b.range.low => b,
        (Max, ..) if b.range.high <= a.range.low => a,
        (_, _, Some(constant), _) if operator.compares() => compare(operator, a, constant),
        (_, _, Some(constant), _) => with_constant(operator, a, constant),
        _ => node(operator, a, b),
    }
}

/// An expression as another plus a constant, if it is written so.
fn split_constant(expression: &Expression) -> Option<(&Expression, i32)> {
    match &expression.kind {
        ExpressionKind::Binary(Binary::Add, x, k) => Some((x, k.as_constant()?)),
        ExpressionKind::Binary(Binary::Subtract, x, k) => {
            Some((x, k.as_constant()?.checked_neg()?))
        }
        _ => None,
    }
}

/// Constants are joined only where that makes no new value but the constant.
fn with_constant(operator: Binary, a: Expression, k: i32) -> Expression {
    use Binary::*;
    let inner = match &a.kind {
        ExpressionKind::Binary(inner, x, y) => Some((*inner, &**x, &**y)),
        _ => None,
    };
    let joined = match (operator, inner) {
        (Subtract, _) => k.checked_neg().map(|k| with_constant(Add, a.clone(), k)),
        (Add, Some((Subtract, x, y))) if x.as_constant().is_some() => x
            .as_constant()
            .and_then(|j| j.checked_add(k))
            .map(|sum| binary(Subtract, sum.into(), y.clone())),
        (Add, _) => split_constant(&a)
            .and_then(|(x, j)| Some(with_constant(Add, x.clone(), j.checked_add(k)?))),
        (Multiply, Some((Multiply, x, j))) | (Divide, Some((Divide, x, j))) if k > 0 => j
            .as_constant()
            .and_then(|j| j.checked_mul(k))
            .map(|product| with_constant(operator, x.clone(), product)),
        (Modulo, Some((Modulo, x, j))) if k > 0 && j.as_constant().is_some_and(|j| j % k == 0) => {
            Some(binary(Modulo, x.clone(), k.into()))
        }
        _ => None,
    };
    joined.unwrap_or_else(|| match (operator, k) {
        (Add | ShiftLeft | ShiftRight | BitOr | BitXor, 0) => a,
        (Multiply | Divide | Power, 1) | (BitAnd, -1) => a,
        (Multiply | Divide, -1) => unary(Unary::Negate, a),
        (BitAnd, 0..) if k & k.wrapping_add(1) == 0 && a.range.within(Range::new(0, k)) => a,
        (Add, ..0) if k != i32::MIN => node(Subtract, a, (-k).into()),
        _ => node(operator, a, k.into()),
    })
}

/// A test for zero is the cheapest comparison, so any that amounts to one becomes one.
fn compare(operator: Binary, a: Expression, k: i32) -> Expression {
    let negated = operator.negated().expect("it compares");
    let [holds, fails] = [operator, negated].map(|test| test.satisfying(a.range, Range::only(k)));
    let is_exact = |test| test != Binary::NotEqual || a.range.count() == 2;
    if holds == Range::only(0) && is_exact(operator) {
        not(a)
    } else if fails == Range::only(0) && is_exact(negated) {
        as_boolean(a)
    } else if let Some((x, j)) = split_constant(&a)
        && let Some(moved) = k.checked_sub(j)
    {
        compare(operator, x.clone(), moved)
    } else {
        match (operator, k) {
            (Binary::LessOrEqual, -1) => node(Binary::Less, a, 0.into()),
            (Binary::Greater, -1) => node(Binary::GreaterOrEqual, a, 0.into()),
            (Binary::GreaterOrEqual, 1) => node(Binary::Greater, a, 0.into()),
            _ => node(operator, a, k.into()),
        }
    }
}

fn logical(operator: Binary, a: Expression, b: Expression) -> Expression {
    let decisive = operator == Binary::Or;
    match (known_truth(&a), known_truth(&b)) {
        (Some(truth), _) if truth == decisive => i32::from(decisive).into(),
        (Some(_), _) => as_boolean(b),
        (_, Some(truth)) if truth == decisive => i32::from(decisive).into(),
        (_, Some(_)) => as_boolean(a),
        _ => node(operator, a, b),
    }
}

pub(super) fn select(condition: Expression, then: Expression, otherwise: Expression) -> Expression {
    let (condition, range) = (as_condition(condition), then.range.join(otherwise.range));
    let is_boolean = range.within(Range::BOOLEAN);
    match (known_truth(&condition), then.as_constant(), otherwise.as_constant()) {
        (Some(true), ..) => then,
        (Some(false), ..) => otherwise,
        _ if otherwise.range.is_empty() => then,
        _ if then.range.is_empty() => otherwise,
        _ if then == otherwise && then.operands().next().is_none() => Expression { range, ..then },
        (_, Some(1), _) if is_boolean => binary(Binary::Or, condition, otherwise),
        (_, Some(0), _) if is_boolean => binary(Binary::And, not(condition), otherwise),
        (_, _, Some(1)) if is_boolean => binary(Binary::Or, not(condition), then),
        (_, _, Some(0)) if is_boolean => binary(Binary::And, condition, then),
        _ => within(Expression::select(condition, then, otherwise), range),
    }
}
