//! Steps and work in one number, so that they take one processor register and one addition.

/// The steps that have been taken, and the work that may still be done.
#[derive(Clone, Copy, Default)]
#[repr(transparent)]
pub(super) struct Meter(i64);

/// What is added to a meter.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Cost(i64);

impl Cost {
    /// So many steps and so much work.
    pub fn new(steps: u32, work: u32) -> Cost {
        Cost(i64::from(steps) - (i64::from(work) << 32))
    }

    /// Its steps.
    #[inline(always)]
    pub fn steps(self) -> u32 {
        self.0 as u32
    }

    /// The number to add.
    pub fn bits(self) -> i64 {
        self.0
    }
}

impl Meter {
    /// This leaves room in both halves for any overshoot.
    pub(super) const MAX_WORK: u64 = 1 << 30;

    pub(super) fn allowing(work: u32) -> Meter {
        Meter(i64::from(work) << 32)
    }

    #[inline(always)]
    pub(super) fn charge(self, cost: Cost) -> Meter {
        Meter(self.0 + cost.0)
    }

    #[inline(always)]
    pub(super) fn is_overdrawn(self) -> bool {
        self.0 < 0
    }

    pub(super) fn steps(self) -> u32 {
        self.0 as u32
    }

    /// The work that has been done since it stood at `start`.
    pub(super) fn work_since(self, start: Meter) -> u64 {
        ((start.0 >> 32) - (self.0 >> 32)) as u64
    }
}
