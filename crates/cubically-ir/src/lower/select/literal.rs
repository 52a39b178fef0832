//! Any of the machine's operations with any number, for templates.

use oddball_cubically::language::Operator;

use super::powers::small_exponent;
use super::value::{kept, value};
use super::{Context, Settings};
use crate::lower::Source;
use crate::lower::choices::Choices;
use crate::lower::code::Code;
use crate::lower::literals::is_direct;
use crate::lower::ranged::{binary, less, minus, narrowed, plus, select, times};
use crate::range::Range;
use crate::statements::{Binary, Expression, Unary};

/// Code that combines the notepad, which is in `range`, with the number, as `operator` would.
pub(in crate::lower) fn operation(
    source: &Source<'_>,
    settings: &Settings,
    choices: &mut Choices,
    (operator, number): (Operator, i32),
    range: Range,
) -> Code {
    let code = Code { bodies: vec![Vec::new()], is_fragment: true, ..Code::default() };
    let mut cx = Context::new(source, settings, choices, code);
    cx.define(0, 1.0, |cx| match operator {
        _ if is_direct(operator, number) => _ = cx.literal(operator, number),
        Operator::ShiftRight => _ = cx.literal(operator, number & 31),
        Operator::Power if number > 0 => _ = cx.literal(operator, small_exponent(number)),
        _ => {
            let x = cx.keep_within(range);
            let result = expression(cx, operator, x, number);
            value(cx, &result);
        }
    });
    cx.code
}

fn expression(cx: &mut Context<'_>, operator: Operator, x: Expression, number: i32) -> Expression {
    let is = |number: i32| binary(Binary::Equal, x.clone(), number);
    match (operator, number.checked_abs()) {
        (Operator::Multiply, _) => times(x, number),
        (Operator::Or, _) => binary(Binary::BitOr, x, number),
        (Operator::Xor, _) => binary(Binary::BitXor, x, number),
        (Operator::And, _) => binary(Binary::BitAnd, x, number),
        // The exponent is negative, so only −1, 0 and 1 give anything but 0.
        (Operator::Power, _) => {
            let unit = select(is(-1), operator.apply(-1, number), is(1));
            select(Expression::unary(Unary::Not, x), i32::MIN, unit)
        }
        (Operator::Divide, None) => is(i32::MIN),
        (_, None) => select(is(i32::MIN), 0, x),
        (_, Some(size)) if is_direct(operator, size) => {
            value(cx, &x);
            let result =
                cx.literal(operator, size).keep_within(toward_zero(operator, x.range, size));
            if operator == Operator::Divide { minus(0, result) } else { result }
        }
        // Rounding a negative number up is rounding down one that is nearly a divisor greater.
        (_, Some(size)) => {
            let is_negative = less(x.clone(), 0);
            let below = plus(narrowed(&x, Range::new(i32::MIN, -1)), size - 1);
            let raised =
                kept(cx, &select(is_negative.clone(), below, narrowed(&x, Range::NATURAL)));
            match operator {
                Operator::Divide => times(binary(Binary::Divide, raised, size), number.signum()),
                _ => minus(binary(Binary::Modulo, raised, size), times(is_negative, size - 1)),
            }
        }
    }
}

/// The range of the machine's quotient or remainder by a positive number.
fn toward_zero(operator: Operator, range: Range, size: i32) -> Range {
    match operator {
        Operator::Divide => Range::new(range.low / size, range.high / size),
        _ => Range::new(1 - size, size - 1),
    }
}
