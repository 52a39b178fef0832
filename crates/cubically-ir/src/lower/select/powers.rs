//! Powers and shifts, which repeat an operation as often as their right operand says.

use oddball_cubically::language::Operator;

use super::Context;
use super::routines::{self, Routine};
use super::value::{kept, value};
use crate::lower::code::Operand;
use crate::lower::literals::is_direct;
use crate::lower::ranged::{
    binary, constant, less, magnitude, narrowed, plus, select, times, variable, within,
};
use crate::range::Range;
use crate::statements::{Binary, Expression};

/// Only the powers of −1, 0 and 1 fit with this exponent, or with a higher one.
const HIGH_EXPONENT: i32 = 32;
/// A count that may be larger is first cut down to one that gives the same result.
const LONGEST_COUNT: i32 = 1 << 12;

/// An exponent that gives the same powers, and that a face can hold.
pub(super) fn small_exponent(exponent: i32) -> i32 {
    if is_direct(Operator::Power, exponent) { exponent } else { HIGH_EXPONENT + (exponent & 1) }
}

pub(super) fn power(cx: &mut Context<'_>, a: &Expression, b: &Expression, range: Range) {
    if let Some(exponent) = cx.operand(b) {
        value(cx, a);
        match exponent {
            Operand::Literal(2) => cx.apply(Operator::Multiply, Operand::Notepad),
            Operand::Literal(exponent) => cx.literal(Operator::Power, small_exponent(exponent)),
            _ => cx.apply(Operator::Power, exponent),
        };
        return;
    }
    if constant(a).is_none() && routines::is_shared(cx, Routine::Binary(Binary::Power)) {
        return routines::call(cx, Routine::Binary(Binary::Power), &[a, b], range);
    }
    let mut b = narrowed(b, Range::NATURAL);
    if a.range.meet(Range::new(-1, 1)).is_empty() {
        b = narrowed(&b, Range::new(0, HIGH_EXPONENT));
    } else if b.range.high > LONGEST_COUNT {
        let whole = kept(cx, &b);
        let high = plus(binary(Binary::BitAnd, whole.clone(), 1), HIGH_EXPONENT);
        b = select(
            less(whole.clone(), HIGH_EXPONENT),
            narrowed(&whole, Range::new(0, HIGH_EXPONENT)),
            high,
        );
    }
    // The powers on the way are no larger than the last, unless that is 0.
    let most = magnitude(range).clamp(1, i32::MAX as u32) as i32;
    let partial = Range::new(if a.range.low < 0 { -most } else { a.range.low.min(1) }, most);
    let (a, result) = (kept(cx, a), cx.set(1).keep());
    value(cx, &b);
    cx.count(b.range, |cx| {
        let next = times(variable(result, partial), a);
        let range = if range.contains(i32::MIN) { Range::ALL } else { next.range.meet(partial) };
        value(cx, &within(next, range));
        cx.store(result);
    });
    cx.load(result);
}

/// `operator` is `ShiftLeft` or `ShiftRight`. The machine takes its counts modulo 32.
pub(super) fn shift(
    cx: &mut Context<'_>,
    operator: Binary,
    a: &Expression,
    b: &Expression,
    range: Range,
) {
    let is_left = operator == Binary::ShiftLeft;
    let command = if is_left { Operator::ShiftLeft } else { Operator::ShiftRight };
    // Only 0 can be shifted left by more than 31, and any count will do for that.
    let operand = match cx.operand(b) {
        Some(Operand::Literal(count)) => Some(Operand::Literal(count.clamp(0, 31))),
        input => input.filter(|_| is_left || b.range.high < 32),
    };
    if let Some(count) = operand {
        value(cx, a);
        cx.apply(command, count);
        return;
    }
    if routines::is_shared(cx, Routine::Binary(operator)) {
        return routines::call(cx, Routine::Binary(operator), &[a, b], range);
    }
    let mut b = narrowed(b, Range::NATURAL);
    if is_left && !a.range.contains(0) {
        b = narrowed(&b, Range::new(0, 31));
    } else if b.range.high > LONGEST_COUNT {
        b = binary(if is_left { Binary::BitAnd } else { Binary::Min }, b, 31);
    }
    value(cx, a);
    let result = cx.keep();
    value(cx, &b);
    cx.count(b.range, |cx| {
        cx.load(result);
        if is_left { cx.double() } else { cx.literal(command, 1) }.store(result);
    });
    cx.load(result);
}
