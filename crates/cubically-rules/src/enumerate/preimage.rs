//! Works back through an operator, from the range of its result to that of one operand.

use oddball_cubically_ir::range::Range;
use oddball_cubically_ir::statements::{Binary, Unary};

/// A shift or a power beyond this gives only 0, 1 or -1.
const COUNTS: Range = Range::new(0, 31);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Side {
    Left,
    Right,
}

/// Applies an operator with `x` on the given side.
#[inline(always)]
pub(super) fn apply(operator: Binary, side: Side, x: i32, other: i32) -> Option<i32> {
    match side {
        Side::Left => operator.apply(x, other),
        Side::Right => operator.apply(other, x),
    }
}

/// Holds every operand that gives a result in `wanted`, and perhaps others.
pub(super) fn unary(operator: Unary, wanted: Range) -> Range {
    let (low, high) = wanted.ends();
    match operator {
        Unary::Negate => Range::clamped(-high, -low),
        Unary::Invert => Range::clamped(!high, !low),
        Unary::Abs => Range::clamped(-high, high),
        Unary::Not if wanted.contains(0) => Range::ALL,
        Unary::Not => only_if(wanted.contains(1), Range::only(0)),
    }
}

/// Holds every operand on `side` that gives a result in `wanted`, and perhaps others.
#[inline]
pub(super) fn binary(operator: Binary, side: Side, other: i32, wanted: Range) -> Range {
    use Binary::*;
    let ((low, high), known) = (wanted.ends(), i64::from(other));
    let (exact, most) = (wanted.constant(), low.abs().max(high.abs()));
    let meets = |low: i64, high: i64| !wanted.meet(Range::clamped(low, high)).is_empty();
    let up_to = |size: i64| Range::clamped(-size, size);
    match (operator, side) {
        (Add, _) => Range::clamped(low - known, high - known),
        (Subtract, Side::Left) => Range::clamped(low + known, high + known),
        (Subtract, Side::Right) => Range::clamped(known - high, known - low),
        (Multiply, _) => factors(known, wanted),
        (Divide, Side::Left) => dividends(known, wanted),
        (Divide, Side::Right) if meets(-1, 0) => Range::ALL,
        (Divide, Side::Right) => up_to(known.abs() / low.max(-1 - high)),
        (Modulo, Side::Left) => only_if(meets((known + 1).min(0), (known - 1).max(0)), Range::ALL),
        (Modulo, Side::Right) => match exact.filter(|&it| it != other).map(i64::from) {
            Some(rest @ 1..) => Range::clamped(rest + 1, (known - rest).abs()),
            Some(rest) => up_to((known - rest).abs()),
            None => Range::ALL,
        },
        (ShiftLeft | ShiftRight | Power, Side::Left) if known < 0 => Range::EMPTY,
        (ShiftLeft, Side::Left) => factors(1 << known.min(32), wanted),
        (ShiftRight, Side::Left) => dividends(1 << known.min(31), wanted),
        (Power, Side::Left) if known == 0 => only_if(wanted.contains(1), Range::ALL),
        (Power, Side::Left) => up_to(if known == 1 { most } else { most.isqrt() }),
        (ShiftLeft | ShiftRight | Power, Side::Right) if meets(-1, 1) => Range::NATURAL,
        (ShiftLeft | Power, Side::Right) => only_if(known.abs() <= most, COUNTS),
        (ShiftRight, Side::Right) => only_if(meets(known.min(0), known.max(0)), COUNTS),
        (BitXor, _) => exact.map_or(Range::ALL, |it| Range::only(it ^ other)),
        (BitAnd, _) => only_if(exact.is_none_or(|it| it & !other == 0), Range::ALL),
        (BitOr, _) => match exact {
            Some(it) if other & !it != 0 => Range::EMPTY,
            Some(it @ 0..) => Range::new(it & !other, it),
            _ => Range::ALL,
        },
        (Min, _) if known <= high => only_if(known >= low, Range::new(wanted.low, i32::MAX)),
        (Max, _) if known >= low => only_if(known <= high, Range::new(i32::MIN, wanted.high)),
        (Min | Max, _) => wanted,
        (Equal, _) if exact == Some(1) => Range::only(other),
        (Equal | NotEqual | Less | LessOrEqual | Greater | GreaterOrEqual | And | Or, _) => {
            only_if(meets(0, 1), Range::ALL)
        }
    }
}

fn only_if(holds: bool, range: Range) -> Range {
    if holds { range } else { Range::EMPTY }
}

fn factors(other: i64, products: Range) -> Range {
    let (low, high) = products.ends();
    let (low, high, size) = if other < 0 { (-high, -low, -other) } else { (low, high, other) };
    match size {
        0 => only_if(products.contains(0), Range::ALL),
        _ => Range::clamped(-(-low).div_euclid(size), high.div_euclid(size)),
    }
}

fn dividends(divisor: i64, quotients: Range) -> Range {
    let (low, high) = quotients.ends();
    match divisor {
        0 => Range::EMPTY,
        1.. => Range::clamped(low * divisor, (high + 1) * divisor - 1),
        _ => Range::clamped((high + 1) * divisor + 1, low * divisor),
    }
}

#[cfg(test)]
mod tests {
    use super::{Binary, Range, Side, Unary};

    const VALUES: [i32; 15] = [i32::MIN, -70, -9, -3, -2, -1, 0, 1, 2, 3, 7, 31, 32, 64, i32::MAX];

    fn ranges_round(result: i32) -> [Range; 3] {
        let near = Range::clamped(i64::from(result) - 1, i64::from(result) + 3);
        [Range::only(result), near, Range::ALL]
    }

    #[test]
    fn no_operand_is_left_out() {
        for (a, b) in VALUES.into_iter().flat_map(|a| VALUES.map(|b| (a, b))) {
            for operator in Binary::ALL {
                for wanted in operator.apply(a, b).into_iter().flat_map(ranges_round) {
                    let left = super::binary(operator, Side::Left, b, wanted);
                    let right = super::binary(operator, Side::Right, a, wanted);
                    assert!(
                        left.contains(a) && right.contains(b),
                        "{a} {operator:?} {b}: {wanted}"
                    );
                }
            }
            for operator in Unary::ALL {
                for wanted in operator.apply(a).into_iter().flat_map(ranges_round) {
                    assert!(super::unary(operator, wanted).contains(a), "{operator:?} {a}");
                }
            }
        }
    }
}
