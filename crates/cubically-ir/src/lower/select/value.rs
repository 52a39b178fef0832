//! Brings the value of an expression into the notepad.

use oddball_cubically::language::Operator;

use super::branch::{Arm, branch};
use super::truth::truth;
use super::{Context, addition, arrays, bitwise, division, polynomial, powers, product, tables};
use crate::lower::code::{Operand, When};
use crate::lower::ranged::{constant, less, minus, narrowed, select, within};
use crate::lower::sum::{Sum, is_light, is_multiple};
use crate::range::Range;
use crate::statements::{Binary, Expression, ExpressionKind, Unary};

pub(super) fn value(cx: &mut Context<'_>, expression: &Expression) {
    match cx.operand(expression) {
        Some(operand) => _ = cx.apply(Operator::Set, operand),
        None if polynomial::evaluate(cx, expression) => {}
        None => addition::evaluate(cx, Sum::of(expression), expression),
    }
}

/// An expression for the same value that is cheap to compute again.
pub(super) fn kept(cx: &mut Context<'_>, expression: &Expression) -> Expression {
    if is_light(expression) {
        return expression.clone();
    }
    value(cx, expression);
    cx.keep_within(expression.range)
}

/// The value of an atom of a [`Sum`].
pub(super) fn atom(cx: &mut Context<'_>, expression: &Expression) {
    if let Some(operand) = cx.operand(expression) {
        cx.apply(Operator::Set, operand);
        return;
    }
    match &expression.kind {
        ExpressionKind::Constant(number) => _ = cx.set(*number),
        ExpressionKind::Variable(variable) => _ = cx.load(*variable),
        ExpressionKind::Cell(array, index) => arrays::load(cx, *array, index, expression.range),
        ExpressionKind::Entry(table, index) => tables::load(cx, *table, index),
        ExpressionKind::Select(condition, a, b) => either(cx, condition, [a, b]),
        ExpressionKind::Unary(Unary::Not, _) => boolean(cx, expression),
        ExpressionKind::Unary(Unary::Abs, a) => {
            let a = kept(cx, a);
            let negated = minus(0, narrowed(&a, Range::new(-i32::MAX, -1)));
            value(cx, &select(less(a.clone(), 0), negated, narrowed(&a, Range::NATURAL)));
        }
        // A sum leaves these whole only where its coefficient would overflow.
        ExpressionKind::Unary(Unary::Negate | Unary::Invert, _) => value(cx, expression),
        ExpressionKind::Binary(operator, a, b) => binary(cx, *operator, a, b, expression),
    }
}

fn binary(
    cx: &mut Context<'_>,
    operator: Binary,
    a: &Expression,
    b: &Expression,
    whole: &Expression,
) {
    use Binary::*;
    match operator {
        Add | Subtract => value(cx, whole),
        Multiply if is_multiple(whole) => value(cx, whole),
        Multiply => product::evaluate(cx, whole),
        Divide | Modulo => division::evaluate(cx, operator, a, b, whole.range),
        Power => powers::power(cx, a, b, whole.range),
        ShiftLeft | ShiftRight => powers::shift(cx, operator, a, b, whole.range),
        BitAnd | BitOr | BitXor => bitwise::evaluate(cx, operator, a, b, whole.range),
        Min | Max => {
            let (a, b) = (kept(cx, a), kept(cx, b));
            let [lesser, greater] = [&a, &b].map(|chosen| narrowed(chosen, whole.range));
            let arms = if operator == Min { [lesser, greater] } else { [greater, lesser] };
            let [then, otherwise] = arms;
            value(cx, &within(select(less(a, b), then, otherwise), whole.range));
        }
        Equal | NotEqual | Less | LessOrEqual | Greater | GreaterOrEqual | And | Or => {
            boolean(cx, whole)
        }
    }
}

/// 1 if it holds, or else 0.
fn boolean(cx: &mut Context<'_>, condition: &Expression) {
    let when = cx.choices.pick("boolean", condition, &[When::NonZero, When::Zero]);
    truth(cx, condition, when);
    match when {
        // Dividing by 0 leaves the notepad alone.
        When::NonZero => cx.apply(Operator::Divide, Operand::Notepad),
        When::Zero => cx.not(),
    };
}

fn either(cx: &mut Context<'_>, condition: &Expression, values: [&Expression; 2]) {
    if *condition == *values[0] {
        value(cx, condition);
        cx.when(When::Zero, |cx| value(cx, values[1]));
        return;
    }
    if let [Some(a), Some(b)] = values.map(constant)
        && a.wrapping_sub(b) == 1
    {
        boolean(cx, condition);
        cx.add(b);
        return;
    }
    let arms = values.map(|value| match constant(value) {
        Some(0) => Arm::Free(When::Zero),
        _ if !value.range.contains(0) => Arm::Leaves(When::NonZero),
        _ => Arm::Unknown,
    });
    // Only what is light may be computed where it is not wanted: its range holds nowhere else.
    if !arms.contains(&Arm::Free(When::Zero))
        && let Some(preset) = (0..2).rev().find(|&arm| is_light(values[arm]))
        && cx.choices.tries("preset", condition) != (arms == [Arm::Unknown; 2])
    {
        value(cx, values[preset]);
        let result = cx.keep();
        let mut arms = [Arm::Statements; 2];
        arms[preset] = Arm::Empty;
        branch(cx, condition, arms, &mut |cx, arm| {
            value(cx, values[arm]);
            cx.store(result);
        });
        cx.load(result);
        return;
    }
    branch(cx, condition, arms, &mut |cx, arm| value(cx, values[arm]));
}
