//! And, or and exclusive or.

use oddball_cubically::language::Operator;

use super::Context;
use super::addition::STEPS_PER_BIT;
use super::routines::{self, Routine};
use super::value::value;
use crate::lower::code::{Operand, When};
use crate::lower::literals::is_direct;
use crate::lower::ranged::{binary, bits, constant, minus};
use crate::range::Range;
use crate::statements::{Binary, Expression};

pub(super) fn evaluate(
    cx: &mut Context<'_>,
    operator: Binary,
    a: &Expression,
    b: &Expression,
    range: Range,
) {
    let command = match operator {
        Binary::BitAnd => Operator::And,
        Binary::BitOr => Operator::Or,
        _ => Operator::Xor,
    };
    let is_better_operand = constant(a).is_some() && !cx.is_input(b) || cx.is_input(a);
    let (a, b) = if is_better_operand { (b, a) } else { (a, b) };
    if cx.is_input(b) && !constant(a).is_some_and(|mask| is_direct(command, mask)) {
        value(cx, a);
        cx.apply(command, Operand::Input);
        return;
    }
    let (a, b) = if constant(a).is_some() { (b, a) } else { (a, b) };
    if constant(b).is_some_and(|mask| with_mask(cx, command, a, mask)) {
        return;
    }
    if routines::is_shared(cx, Routine::Binary(operator)) {
        return routines::call(cx, Routine::Binary(operator), &[a, b], range);
    }

    // An `and` has no bits beyond those of its shorter operand.
    let needed =
        if command == Operator::And { u32::min } else { u32::max }(bits(a.range), bits(b.range));
    let methods = [32, needed].map(|rounds| (rounds, 2.0 * STEPS_PER_BIT * f64::from(rounds)));
    let rounds = cx.method(operator, a, &methods[usize::from(needed == 32)..]);
    let [result, other] = [a, b].map(|operand| {
        value(cx, operand);
        cx.shift_left(32 - rounds).keep()
    });
    // The result's bits come in at the bottom as the first operand's go out at the top.
    cx.repeat(rounds, |cx| {
        if command == Operator::And {
            cx.if_top_bit(&[other], |cx| _ = cx.load(result));
            cx.swap(result).double().swap(result).literal(Operator::Less, 0);
            cx.when(When::NonZero, |cx| _ = cx.increase(result, 1));
        } else {
            cx.if_top_bit(&[result], |cx| _ = cx.increase(result, 1));
            cx.if_top_bit(&[other], |cx| _ = cx.load(result).literal(command, 1).store(result));
        }
    });
    cx.load(result);
}

/// Returns whether the mask has a form that needs no loop over the bits.
fn with_mask(cx: &mut Context<'_>, command: Operator, a: &Expression, mask: i32) -> bool {
    let is_and = command == Operator::And;
    let mask = if is_and { mask & (u32::MAX >> (32 - bits(a.range))) as i32 } else { mask };
    let zeros = mask.trailing_zeros() % 32;
    let is_run = |mask: i32| mask > 0 && mask < i32::MAX && mask & (mask + 1) == 0;
    if is_direct(command, mask) {
        value(cx, a);
        cx.literal(command, mask);
    } else if is_and && is_direct(command, !mask) {
        value(cx, a);
        cx.literal(Operator::Or, !mask).literal(Operator::Xor, !mask);
    } else if is_and && is_run(mask) {
        value(cx, &binary(Binary::Modulo, a.clone(), mask + 1));
    } else if is_and
        && zeros > 0
        && (is_run(mask >> zeros) || is_direct(command, mask >> zeros) || mask >> zeros == -1)
    {
        value(
            cx,
            &binary(
                Binary::BitAnd,
                binary(Binary::ShiftRight, a.clone(), zeros as i32),
                mask >> zeros,
            ),
        );
        cx.shift_left(zeros);
    } else if command == Operator::Xor && mask == -1 {
        value(cx, &minus(-1, a.clone()));
    } else {
        return false;
    }
    true
}
