//! Quotients and remainders, rounded down as Python's are. The machine's own round towards 0.

use oddball_cubically::language::Operator;

use super::Context;
use super::addition::{LARGEST_BIAS, STEPS_PER_BIT, quickest_steps};
use super::routines::{self, Routine};
use super::truth::truth;
use super::value::{kept, value};
use crate::lower::code::{Op, Operand, Register, Rounds, When};
use crate::lower::literals::{factors, is_direct, largest_factor};
use crate::lower::ranged::{
    binary, bits, constant, exact, less, magnitude, minus, narrowed, plus, select, times, variable,
    within,
};
use crate::range::Range;
use crate::statements::{Binary, Expression};

const POSITIVE: Range = Range::new(1, i32::MAX);
/// The steps of one round of a count that wraps at the divisor.
const STEPS_PER_COUNT: f64 = 8.0;

#[derive(Clone, Copy, PartialEq)]
enum Method {
    /// The remainder by a power of two.
    LowBits(u32),
    /// The remainder by a product of two face sums, from those by this one and by the other.
    Split(i32),
    /// Counts the dividend down beside a count that wraps at the divisor.
    Count,
    Subtract,
    /// Long division, with this many rounds.
    Bits(u32),
}

/// `operator` is `Divide` or `Modulo`, and the result is in `range`.
pub(super) fn evaluate(
    cx: &mut Context<'_>,
    operator: Binary,
    a: &Expression,
    b: &Expression,
    range: Range,
) {
    if cx.operand(b).is_none() && routines::is_shared(cx, Routine::Binary(operator)) {
        return routines::call(cx, Routine::Binary(operator), &[a, b], range);
    }
    if b.range.low < 0 {
        return by_either_sign(cx, operator, a, b, range);
    }
    let b = &narrowed(b, POSITIVE);
    if constant(b) == Some(0) {
        cx.set(0);
        return;
    }
    let divides = operator == Binary::Divide;
    if let Some(divisor) = constant(b).filter(|divisor| divisor.count_ones() == 1) {
        let mask = (!divides && is_direct(Operator::And, divisor - 1))
            .then_some((Operator::And, divisor - 1));
        if let Some((operator, number)) =
            divides.then_some((Operator::ShiftRight, divisor.ilog2() as i32)).or(mask)
        {
            value(cx, a);
            cx.literal(operator, number);
            return;
        }
    }
    if let Some(divisor) = direct(cx, operator, b) {
        return by_operand(cx, operator, a, b, divisor);
    }
    match method(cx, operator, a, b) {
        Method::LowBits(count) => {
            // Shifting up and down again would copy the top bit, so it is flipped meanwhile.
            let half = 1 << (count - 1);
            value(cx, a);
            cx.add(-half)
                .shift_left(32 - count)
                .literal(Operator::ShiftRight, 32 - count as i32)
                .add(half);
        }
        Method::Split(factor) => {
            let (a, rest) = (kept(cx, a), b.range.low / factor);
            let high = binary(Binary::Modulo, binary(Binary::Divide, a.clone(), factor), rest);
            value(cx, &plus(binary(Binary::Modulo, a, factor), times(high, factor)));
        }
        Method::Count if divides => {
            let (b, quotient) = (kept(cx, b), cx.set(0).keep());
            let wrapping = cx.keep();
            value(cx, a);
            let rounds = Range::new(1, a.range.high.saturating_add(1));
            count_round(cx.add(1), rounds, wrapping, &b, Some(quotient));
            cx.load(quotient).add(-1);
        }
        Method::Count => {
            let (b, wrapping) = (kept(cx, b), cx.set(0).keep());
            value(cx, a);
            // Each pass negates modulo the divisor.
            cx.repeat(2, |cx| {
                count_round(cx, Range::new(0, a.range.high.max(b.range.high)), wrapping, &b, None);
                cx.swap(wrapping);
            });
        }
        Method::Subtract => by_subtracting(cx, divides, a, b),
        Method::Bits(rounds) => {
            let (quotient, remainder) = long_division(cx, a, b, rounds);
            cx.load(if divides { quotient } else { remainder });
        }
    }
}

/// Leaves 0 just if `b` divides `a`. The remainder is in `range`.
pub(super) fn test(cx: &mut Context<'_>, a: &Expression, b: &Expression, range: Range) {
    if let (Some(divisor), false) = (direct(cx, Binary::Modulo, b), may_crash(a, b)) {
        value(cx, a);
        cx.apply(Operator::Remainder, divisor);
        return;
    }
    if let Some(divisor) = constant(b).filter(|&divisor| factors(divisor) == Some(2))
        && let Some(factor) = largest_factor(divisor)
    {
        let a = kept(cx, a);
        value(cx, &a);
        cx.literal(Operator::Remainder, factor).when(When::Zero, |cx| {
            value(cx, &a);
            cx.literal(Operator::Divide, factor).literal(Operator::Remainder, divisor / factor);
        });
        return;
    }
    let is_counted = constant(b).is_none()
        && b.range.low >= 0
        && !routines::is_shared(cx, Routine::Binary(Binary::Modulo))
        && method(cx, Binary::Modulo, a, &narrowed(b, POSITIVE)) == Method::Count;
    if !is_counted {
        return evaluate(cx, Binary::Modulo, a, b, range);
    }
    let (b, wrapping) = (kept(cx, b), cx.set(0).keep());
    value(cx, a);
    count_round(cx, a.range, wrapping, &b, None);
    cx.load(wrapping);
}

/// The divisor, if the machine can divide by it.
fn direct(cx: &Context<'_>, operator: Binary, b: &Expression) -> Option<Operand> {
    let operator = if operator == Binary::Divide { Operator::Divide } else { Operator::Remainder };
    cx.operand(b)
        .filter(|operand| !matches!(*operand, Operand::Literal(n) if !is_direct(operator, n)))
}

fn method(cx: &mut Context<'_>, operator: Binary, a: &Expression, b: &Expression) -> Method {
    let mut methods = Vec::new();
    if let (Some(divisor), Binary::Modulo) = (constant(b), operator) {
        if divisor.count_ones() == 1 {
            methods.push((Method::LowBits(divisor.ilog2()), STEPS_PER_BIT));
        }
        if let (Some(2), Some(factor)) = (factors(divisor), largest_factor(divisor)) {
            methods.push((Method::Split(factor), f64::from(divisor / factor) * STEPS_PER_COUNT));
        }
    }
    let round = quickest_steps(cx, b) + STEPS_PER_BIT;
    if a.range.low >= 0 {
        let (most, back) = (f64::from(a.range.high), f64::from(b.range.high));
        let counts = if operator == Binary::Modulo { most + back } else { most };
        let mut slow = [
            (Method::Count, counts * STEPS_PER_COUNT),
            (Method::Subtract, (most / f64::from(b.range.low) + 2.0) * round),
        ];
        slow.rotate_left(constant(b).is_some().into());
        methods.extend(slow);
    }
    let needed = bits(a.range);
    for rounds in [32, needed].into_iter().skip((needed == 32).into()) {
        methods.push((Method::Bits(rounds), f64::from(rounds) * (round + STEPS_PER_BIT)));
    }
    cx.method(operator, &binary(operator, a.clone(), b.clone()), &methods)
}

/// By a positive divisor that the machine can read.
fn by_operand(
    cx: &mut Context<'_>,
    operator: Binary,
    a: &Expression,
    b: &Expression,
    divisor: Operand,
) {
    let divide = |cx: &mut Context<'_>| _ = cx.apply(Operator::Divide, divisor);
    if operator == Binary::Modulo {
        value(cx, a);
        cx.apply(Operator::Remainder, divisor);
        if a.range.low < 0 && b.range.high <= 1 << 30 {
            cx.apply(Operator::Add, divisor).apply(Operator::Remainder, divisor);
        } else if a.range.low < 0 {
            let remainder = cx.keep();
            cx.literal(Operator::Less, 0);
            cx.when(When::NonZero, |cx| {
                _ = cx.load(remainder).apply(Operator::Add, divisor).store(remainder)
            });
            cx.load(remainder);
        }
        return;
    }
    // Adding a multiple of the divisor can make the dividend non-negative.
    let multiple = constant(b).map(|b| -a.range.low.min(0).div_euclid(b).max(-i32::MAX));
    let raised = multiple.and_then(|multiple| multiple.checked_mul(b.range.low));
    let raised =
        raised.filter(|&bias| bias <= LARGEST_BIAS && a.range.high.checked_add(bias).is_some());
    if a.range.low >= 0 || raised.is_some() {
        let bias = raised.unwrap_or(0);
        value(cx, a);
        divide(cx.add(bias));
        cx.add(-bias / b.range.low);
        return;
    }
    let a = kept(cx, a);
    truth(cx, &less(a.clone(), 0), When::NonZero);
    let [then, otherwise] = [1, 0].map(|offset| {
        cx.nested(|cx| {
            value(cx, &a);
            divide(cx.add(offset));
            cx.add(-offset);
        })
    });
    cx.push(Op::If { when: When::NonZero, then, otherwise });
}

/// Counts the notepad down, and with it `wrapping`, which goes from 0 back to the divisor.
fn count_round(
    cx: &mut Context<'_>,
    range: Range,
    wrapping: Register,
    b: &Expression,
    wraps: Option<Register>,
) {
    cx.count(range, |cx| {
        cx.load(wrapping).when(When::Zero, |cx| {
            wraps.into_iter().for_each(|wraps| _ = cx.increase(wraps, 1));
            value(cx, b);
        });
        cx.add(-1).store(wrapping);
    });
}

/// Subtracts from one more than the dividend until nothing is left.
fn by_subtracting(cx: &mut Context<'_>, divides: bool, a: &Expression, b: &Expression) {
    let (b, quotient) = (kept(cx, b), cx.set(0).keep());
    value(cx, a);
    let left = cx.add(1).keep();
    let before = plus(within(a.clone(), Range::new(0, a.range.high)), 1).range;
    cx.looped(Rounds::UntilZero(f64::from(a.range.high / b.range.low) + 1.0), |cx| {
        cx.increase(quotient, 1);
        value(cx, &minus(variable(left, before), b.clone()));
        cx.store(left).literal(Operator::Greater, 0);
    });
    match divides {
        true => _ = cx.load(quotient).add(-1),
        false => value(cx, &minus(plus(variable(left, Range::new(1 - b.range.high, 0)), b), 1)),
    }
}

/// Gives the quotient and the remainder. The divisor is positive, or is 2³¹ and has wrapped.
fn long_division(
    cx: &mut Context<'_>,
    a: &Expression,
    b: &Expression,
    rounds: u32,
) -> (Register, Register) {
    let (a, b) = (kept(cx, a), kept(cx, b));
    // A negative number begins with endless ones, whose remainder is that of −1.
    value(cx, &select(less(a.clone(), 0), minus(b.clone(), 1), 0));
    let remainder = cx.keep();
    value(cx, &a);
    // The quotient's bits come in as the dividend's go out.
    let quotient = cx.shift_left(32 - rounds).keep();
    let doubled = exact(Binary::Multiply, b.range, Range::new(0, 2)).filter(|_| b.range.low > 0);
    cx.repeat(rounds, |cx| {
        cx.load(remainder).double().store(remainder);
        cx.if_top_bit(&[quotient], |cx| _ = cx.increase(remainder, 1));
        // Even if the doubled remainder has wrapped, this difference is exact.
        value(cx, &minus(variable(remainder, doubled.unwrap_or(Range::ALL)), b));
        let difference = cx.keep();
        cx.literal(Operator::Less, 0).when(When::Zero, |cx| {
            cx.load(difference).store(remainder).increase(quotient, 1);
        });
    });
    (quotient, remainder)
}

/// Divides by the divisor's magnitude, and puts the signs right.
fn by_either_sign(
    cx: &mut Context<'_>,
    operator: Binary,
    a: &Expression,
    b: &Expression,
    range: Range,
) {
    let (a, b) = (kept(cx, a), kept(cx, b));
    if cx.is_input(&b) {
        return by_input_of_either_sign(cx, operator, a, b, range);
    }
    let is_negative = less(b.clone(), 0);
    let (quotient, remainder) = match constant(&b).and_then(i32::checked_neg) {
        Some(size) => (binary(Binary::Divide, a.clone(), size), binary(Binary::Modulo, a, size)),
        None => {
            let negated = minus(0, narrowed(&b, Range::new(i32::MIN, -1)));
            let size = select(is_negative.clone(), negated, narrowed(&b, POSITIVE));
            let (quotient, remainder) = long_division(cx, &a, &size, bits(a.range));
            let below = Range::new(0, (magnitude(b.range) - 1) as i32);
            (variable(quotient, Range::ALL), variable(remainder, below))
        }
    };
    let result = if operator == Binary::Divide {
        let is_inexact = binary(Binary::NotEqual, remainder, 0);
        select(is_negative, minus(minus(0, quotient.clone()), is_inexact), quotient)
    } else {
        let remainder = kept(cx, &remainder);
        let wraps = binary(Binary::And, is_negative, remainder.clone());
        select(wraps, plus(remainder.clone(), b), remainder)
    };
    value(cx, &within(result, range));
}

/// The machine's own result is one step off where its remainder has not the sign of the divisor.
fn by_input_of_either_sign(
    cx: &mut Context<'_>,
    operator: Binary,
    a: Expression,
    b: Expression,
    range: Range,
) {
    let truncated = |cx: &mut Context<'_>, operator| {
        value(cx, &a);
        cx.apply(operator, Operand::Input);
    };
    // The least integer's quotient by −1 is in no domain, but its remainder may be.
    if operator == Binary::Modulo && may_crash(&a, &b) {
        value(cx, &plus(b.clone(), 1));
        cx.when(When::NonZero, |cx| truncated(cx, Operator::Remainder));
    } else {
        truncated(cx, Operator::Remainder);
    }
    let most = (magnitude(b.range) - 1) as i32;
    let remainder = cx.keep_within(Range::new(-most, most));
    let signs_differ = less(binary(Binary::BitXor, remainder.clone(), b.clone()), 0);
    let is_off = binary(Binary::And, remainder.clone(), signs_differ);
    let result = if operator == Binary::Divide {
        truncated(cx, Operator::Divide);
        minus(cx.keep_within(Range::ALL), is_off)
    } else {
        select(is_off, plus(remainder.clone(), b), remainder)
    };
    value(cx, &within(result, range));
}

/// The C interpreter crashes on the least integer divided by −1.
fn may_crash(a: &Expression, b: &Expression) -> bool {
    a.range.contains(i32::MIN) && b.range.contains(-1)
}
