//! Intervals of 32-bit integers.

use std::fmt;

use oddball_cubically::language::Operator;

/// The integers from `low` to `high`, both included. It is empty if `low` is the greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Range {
    /// The least value.
    pub low: i32,
    /// The greatest value.
    pub high: i32,
}

impl Range {
    /// Every value.
    pub const ALL: Self = Self::new(i32::MIN, i32::MAX);
    /// No value: the range of what no run in the domain computes.
    pub const EMPTY: Self = Self::new(i32::MAX, i32::MIN);
    /// False and true.
    pub const BOOLEAN: Self = Self::new(0, 1);
    /// Zero and above.
    pub const NATURAL: Self = Self::new(0, i32::MAX);
    /// What can be printed as a byte.
    pub const BYTE: Self = Self::new(0, 255);
    /// What `~` reads.
    pub const BYTE_OR_END: Self = Self::new(-1, 255);
    /// The bytes that input can hold.
    pub const ASCII: Self = Self::new(0, 127);

    /// The values from `low` to `high`.
    pub const fn new(low: i32, high: i32) -> Self {
        Self { low, high }
    }

    /// One value.
    pub const fn only(value: i32) -> Self {
        Self::new(value, value)
    }

    /// Those of the values from `low` to `high` that fit in 32 bits.
    #[inline]
    pub fn clamped(low: i64, high: i64) -> Self {
        let (low, high) = (low.max(i32::MIN.into()), high.min(i32::MAX.into()));
        if low > high { Self::EMPTY } else { Self::new(low as i32, high as i32) }
    }

    /// Both ends, wide enough to compute with.
    pub fn ends(self) -> (i64, i64) {
        (self.low.into(), self.high.into())
    }

    /// Whether it has no value.
    pub fn is_empty(self) -> bool {
        self.low > self.high
    }

    /// How many values it has.
    pub fn count(self) -> u64 {
        let (low, high) = self.ends();
        (high - low + 1).max(0) as u64
    }

    /// Its value, if it has just one.
    pub fn constant(self) -> Option<i32> {
        (self.low == self.high).then_some(self.low)
    }

    /// Whether `value` is in it.
    pub fn contains(self, value: i32) -> bool {
        self.low <= value && value <= self.high
    }

    /// Whether all its values are in `other`.
    pub fn within(self, other: Self) -> bool {
        self.is_empty() || (other.low <= self.low && self.high <= other.high)
    }

    /// The least range that holds both.
    pub fn join(self, other: Self) -> Self {
        match (self.is_empty(), other.is_empty()) {
            (true, _) => other,
            (_, true) => self,
            _ => Self::new(self.low.min(other.low), self.high.max(other.high)),
        }
    }

    /// The values that are in both.
    #[inline]
    pub fn meet(self, other: Self) -> Self {
        Self::clamped(self.low.max(other.low).into(), self.high.min(other.high).into())
    }

    /// The range less one value, which makes a difference only at an end.
    pub fn without(self, value: i32) -> Self {
        let (low, high) = self.ends();
        Self::clamped(low + i64::from(self.low == value), high - i64::from(self.high == value))
    }

    /// A range that holds this and `new`, and can grow only a few more times. An end that moves
    /// goes on to the next of 1, 0 and −1, since the sign decides most, or else to the end of `hull`.
    pub fn widened(self, new: Self, hull: Self) -> Self {
        let both = self.join(new);
        if self.is_empty() {
            return both;
        }
        let hull = if both.within(hull) { hull } else { Self::ALL };
        let low = [1, 0, -1].into_iter().find(|&low| low <= both.low).unwrap_or(i32::MIN);
        let high = [-1, 0, 1].into_iter().find(|&high| high >= both.high).unwrap_or(i32::MAX);
        hull.meet(Self::new(
            if both.low < self.low { low } else { self.low },
            if both.high > self.high { high } else { self.high },
        ))
    }

    /// The least and the greatest value of a function at the ends of two ranges.
    pub(crate) fn corners(self, other: Self, function: impl Fn(i64, i64) -> i64) -> (i64, i64) {
        let ((p, q), (r, s)) = (self.ends(), other.ends());
        let all = [function(p, r), function(p, s), function(q, r), function(q, s)];
        (all.into_iter().fold(i64::MAX, i64::min), all.into_iter().fold(i64::MIN, i64::max))
    }

    /// What Cubically's operator, which wraps, can make of a notepad in this range. Neither range
    /// may be empty.
    pub fn apply(self, operator: Operator, operand: Self) -> Self {
        use Operator::*;
        let ((a, b), (c, d)) = (self.ends(), operand.ends());
        let (low, high) = match operator {
            Set => (c, d),
            Add => self.corners(operand, |x, y| x + y),
            Subtract => self.corners(operand, |x, y| x - y),
            Multiply => self.corners(operand, |x, y| x * y),
            Divide if c > 0 || d < 0 => self.corners(operand, |x, y| x / y),
            ShiftLeft if c >= 0 && d < 32 => self.corners(operand, |x, y| x << y),
            ShiftRight if c >= 0 && d < 32 => self.corners(operand, |x, y| x >> y),
            Remainder if c > 0 => (a.clamp(1 - d, 0), b.clamp(0, d - 1)),
            Remainder | ShiftRight => (a.min(0), b.max(0)),
            Equal | Less | Greater => (0, 1),
            And if c >= 0 => (0, d),
            And if a >= 0 => (0, b),
            Or | Xor if a >= 0 && c >= 0 => (0, b + d),
            Divide | ShiftLeft | Power | And | Or | Xor => return Self::ALL,
        };
        Some(Self::clamped(low, high)).filter(|it| it.ends() == (low, high)).unwrap_or(Self::ALL)
    }
}

impl fmt::Display for Range {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} to {}", self.low, self.high)
    }
}
