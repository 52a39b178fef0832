//! Tests a condition. Only whether the notepad is 0 matters, which is often cheaper than a value.

use super::branch::{Arm, branch, pass};
use super::value::value;
use super::{Context, comparison, division, sets};
use crate::lower::code::When;
use crate::lower::ranged::{constant, holds};
use crate::statements::{Binary, Expression, ExpressionKind, Unary};

/// Leaves a notepad that passes `when` just if the condition holds.
pub(super) fn truth(cx: &mut Context<'_>, condition: &Expression, when: When) {
    if let Some(holds) = holds(condition) {
        return pass(cx, if holds { when } else { !when });
    }
    if let Some(passed) = sets::test(cx, condition) {
        if passed != when {
            cx.not();
        }
        return;
    }
    match &condition.kind {
        ExpressionKind::Unary(Unary::Not, a) => truth(cx, a, !when),
        ExpressionKind::Binary(Binary::And, a, b) => either(cx, condition, a, [b, &0.into()], when),
        ExpressionKind::Binary(Binary::Or, a, b) => either(cx, condition, a, [&1.into(), b], when),
        ExpressionKind::Select(c, a, b) if a == c => either(cx, condition, c, [&1.into(), b], when),
        ExpressionKind::Select(c, a, b) => either(cx, condition, c, [a, b], when),
        ExpressionKind::Binary(operator, a, b) if operator.compares() => {
            comparison::test(cx, *operator, a, b, when);
        }
        kind => {
            match kind {
                ExpressionKind::Binary(Binary::Modulo, a, b) => {
                    division::test(cx, a, b, condition.range)
                }
                _ => value(cx, condition),
            }
            if when == When::Zero {
                cx.not();
            }
        }
    }
}

fn either(
    cx: &mut Context<'_>,
    whole: &Expression,
    first: &Expression,
    rest: [&Expression; 2],
    when: When,
) {
    // One `=#0` at the end may do for one in each part.
    let inner = cx.choices.pick("negate once", whole, &[when, !when]);
    let arms = rest.map(|part| match holds(part) {
        Some(holds) => Arm::Free(if holds { inner } else { !inner }),
        None => Arm::Unknown,
    });
    branch(cx, first, arms, &mut |cx, arm| truth(cx, rest[arm], inner));
    if inner != when {
        cx.not();
    }
}

/// Guesses the test for which [`truth`] is shortest.
pub(super) fn natural(condition: &Expression) -> When {
    use Binary::*;
    match &condition.kind {
        ExpressionKind::Unary(Unary::Not, a) => !natural(a),
        ExpressionKind::Binary(And | Or, _, b) => natural(b),
        ExpressionKind::Binary(Equal, ..) => When::Zero,
        ExpressionKind::Binary(LessOrEqual | GreaterOrEqual, a, b)
            if constant(a).or(constant(b)).is_none() =>
        {
            When::Zero
        }
        _ => When::NonZero,
    }
}
