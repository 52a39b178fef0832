//! Intervals of 32-bit integers.

use std::fmt;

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
    pub fn meet(self, other: Self) -> Self {
        Self::clamped(self.low.max(other.low).into(), self.high.min(other.high).into())
    }
}

impl fmt::Display for Range {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} to {}", self.low, self.high)
    }
}
