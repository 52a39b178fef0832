//! Interval arithmetic: from operands to results, and back.

use crate::range::Range;
use crate::statements::{Binary, Unary};

const POSITIVE: Range = Range::new(1, i32::MAX);
const NEGATIVE: Range = Range::new(i32::MIN, -1);

/// The range of a truth value that may be false, true, both or neither.
pub(super) fn truth(may_fail: bool, may_hold: bool) -> Range {
    Range::clamped((!may_fail).into(), may_hold.into())
}

/// The range of a function that is monotonic in each operand while the other is fixed.
fn corners(a: Range, b: Range, function: impl Fn(i64, i64) -> i64) -> Range {
    if a.is_empty() || b.is_empty() {
        return Range::EMPTY;
    }
    let (low, high) = a.corners(b, function);
    Range::clamped(low, high)
}

fn floor_divide(a: i64, b: i64) -> i64 {
    if b > 0 { a.div_euclid(b) } else { (-a).div_euclid(-b) }
}

/// All ones, in as many bits as any value of the range needs beside its sign.
fn mask(range: Range) -> i32 {
    let widest = range.high.max(!range.low).max(0);
    (u64::from(u32::MAX) >> widest.leading_zeros()) as i32
}

impl Unary {
    /// Holds every result that fits in 32 bits, for an operand in this range.
    pub fn range(self, x: Range) -> Range {
        let (low, high) = x.ends();
        match self {
            _ if x.is_empty() => Range::EMPTY,
            Self::Negate => Range::clamped(-high, -low),
            Self::Invert => Range::clamped(!high, !low),
            Self::Not => truth(x != Range::only(0), x.contains(0)),
            Self::Abs => Range::clamped(low.max(-high).max(0), high.max(-low)),
        }
    }

    /// Holds every operand that gives a result in this range.
    pub(super) fn operand(self, result: Range) -> Range {
        match self {
            Self::Negate | Self::Invert => self.range(result),
            Self::Abs => Range::clamped(-i64::from(result.high), result.high.into()),
            Self::Not if result.contains(0) => Range::ALL,
            Self::Not => Range::only(0),
        }
    }
}

impl Binary {
    /// Holds every result that fits in 32 bits, for operands in these ranges.
    pub fn range(self, a: Range, b: Range) -> Range {
        if a.is_empty() || b.is_empty() {
            return Range::EMPTY;
        } else if let (Some(a), Some(b)) = (a.constant(), b.constant()) {
            return self.apply(a, b).map_or(Range::EMPTY, Range::only);
        }
        let (zero, count) = (Range::only(0), b.meet(Range::NATURAL));
        let (is_natural, bits) = (a.low >= 0 && b.low >= 0, mask(a.join(b)));
        match self {
            Self::Add => corners(a, b, |a, b| a + b),
            Self::Subtract => corners(a, b, |a, b| a - b),
            Self::Multiply => corners(a, b, |a, b| a * b),
            Self::Divide => corners(a, b.meet(POSITIVE), floor_divide).join(corners(
                a,
                b.meet(NEGATIVE),
                floor_divide,
            )),
            Self::Modulo => modulo(a, b),
            Self::Power => power(a, count),
            Self::ShiftLeft => corners(a, count, |a, b| a << b.min(32)),
            Self::ShiftRight => corners(a, count, |a, b| a >> b.min(31)),
            Self::BitAnd if is_natural => Range::new(0, a.high.min(b.high)),
            Self::BitAnd if a.low >= 0 => Range::new(0, a.high),
            Self::BitAnd if b.low >= 0 => Range::new(0, b.high),
            Self::BitOr if is_natural => Range::new(a.low.max(b.low), bits),
            Self::BitXor if is_natural => Range::new(0, bits),
            Self::BitAnd | Self::BitOr | Self::BitXor => Range::new(!bits, bits),
            Self::Min => corners(a, b, i64::min),
            Self::Max => corners(a, b, i64::max),
            Self::Equal => truth(true, !a.meet(b).is_empty()),
            Self::NotEqual => truth(!a.meet(b).is_empty(), true),
            Self::Less => truth(a.high >= b.low, a.low < b.high),
            Self::LessOrEqual => truth(a.high > b.low, a.low <= b.high),
            Self::Greater => Self::Less.range(b, a),
            Self::GreaterOrEqual => Self::LessOrEqual.range(b, a),
            Self::And => truth(a.contains(0) || b.contains(0), a != zero && b != zero),
            Self::Or => truth(a.contains(0) && b.contains(0), a != zero || b != zero),
        }
    }

    /// Holds every left operand that gives a result in this range, with a right one in `b`.
    pub(super) fn left_operand(self, result: Range, b: Range) -> Range {
        match self {
            Self::Add => Self::Subtract.range(result, b),
            Self::Subtract => Self::Add.range(result, b),
            Self::Multiply if !b.contains(0) || !result.contains(0) => {
                Self::Divide.range(result, b)
            }
            Self::Divide if b.low > 0 => {
                let ((low, high), (least, most)) = (result.ends(), b.ends());
                let after = ((high + 1) * least).max((high + 1) * most);
                Range::clamped((low * least).min(low * most), after - 1)
            }
            Self::Min => Range::new(result.low, i32::MAX),
            Self::Max => Range::new(i32::MIN, result.high),
            _ => Range::ALL,
        }
    }

    /// Holds every right operand within `b` that gives a result in this range.
    pub(super) fn right_operand(self, result: Range, a: Range, b: Range) -> Range {
        match self {
            Self::Subtract => Self::Subtract.range(a, result),
            Self::Divide | Self::Modulo => b.without(0),
            Self::Power | Self::ShiftLeft | Self::ShiftRight => Range::NATURAL,
            Self::Add | Self::Multiply | Self::Min | Self::Max => self.left_operand(result, a),
            _ => Range::ALL,
        }
    }

    /// For a comparison, the values of `a` that stand in it to some value of `b`.
    pub fn satisfying(self, a: Range, b: Range) -> Range {
        let (low, high) = b.ends();
        a.meet(match self {
            Self::Equal => b,
            Self::NotEqual => b.constant().map_or(a, |value| a.without(value)),
            Self::Less => Range::clamped(i64::MIN, high - 1),
            Self::LessOrEqual => Range::clamped(i64::MIN, high),
            Self::Greater => Range::clamped(low + 1, i64::MAX),
            Self::GreaterOrEqual => Range::clamped(low, i64::MAX),
            _ => Range::ALL,
        })
    }
}

fn modulo(a: Range, b: Range) -> Range {
    let (above, below) = (b.meet(POSITIVE), b.meet(NEGATIVE));
    let by_positive = match Binary::Divide.range(a, above).constant() {
        _ if above.is_empty() => Range::EMPTY,
        Some(quotient) => corners(a, above, |a, b| a - b * i64::from(quotient))
            .meet(Range::new(0, above.high - 1)),
        None if a.low >= 0 => Range::new(0, a.high.min(above.high - 1)),
        None => Range::new(0, above.high - 1),
    };
    by_positive.join(if below.is_empty() { below } else { Range::new(below.low + 1, 0) })
}

fn power(a: Range, b: Range) -> Range {
    if b.is_empty() {
        return b;
    }
    let (low, high) = a.ends();
    let most = high.max(-low).saturating_pow(b.high as u32).max(1);
    let least = match b.constant() {
        _ if low > 0 => low.saturating_pow(b.low as u32),
        Some(exponent) if exponent % 2 == 0 => 0,
        _ if low == 0 => 0,
        _ => -most,
    };
    Range::clamped(least, most)
}

#[cfg(test)]
mod tests {
    use super::*;

    const VALUES: [i32; 15] =
        [i32::MIN, -i32::MAX, -46341, -7, -2, -1, 0, 1, 2, 3, 8, 31, 32, 46341, i32::MAX];

    fn ranges_around(value: i32) -> [Range; 5] {
        let near = Range::new(value.saturating_sub(1), value.saturating_add(2));
        let (up, down) = (Range::new(value, i32::MAX), Range::new(i32::MIN, value));
        [Range::only(value), near, up, down, Range::only(value).join(Range::only(0))]
    }

    #[test]
    fn every_range_holds_the_values_that_it_is_for() {
        let pairs = || VALUES.into_iter().flat_map(|x| VALUES.map(|y| (x, y)));
        for (operator, (x, y)) in
            Binary::ALL.into_iter().flat_map(|op| pairs().map(move |pair| (op, pair)))
        {
            let Some(z) = operator.apply(x, y) else { continue };
            for (a, b) in
                ranges_around(x).into_iter().flat_map(|a| ranges_around(y).map(|b| (a, b)))
            {
                let case = (operator, x, y, a, b);
                assert!(operator.range(a, b).contains(z), "{case:?}");
                assert!(z == 0 || operator.satisfying(a, b).contains(x), "{case:?}");
                for result in ranges_around(z) {
                    assert!(operator.left_operand(result, b).contains(x), "{case:?}");
                    assert!(operator.right_operand(result, a, b).contains(y), "{case:?}");
                }
            }
        }
        for operator in Unary::ALL {
            for (x, z) in VALUES.into_iter().filter_map(|x| Some((x, operator.apply(x)?))) {
                assert!(ranges_around(x).into_iter().all(|a| operator.range(a).contains(z)));
                assert!(ranges_around(z).into_iter().all(|r| operator.operand(r).contains(x)));
            }
        }
    }
}
