//! Steps and work in one number, so that they take one processor register and one addition.

/// The steps that have been taken, and the work that may still be done.
#[derive(Clone, Copy, Default)]
pub(super) struct Meter(i64);

/// What is added to a meter.
#[derive(Clone, Copy, Default)]
pub(super) struct Cost(i64);

impl Cost {
    pub(super) fn new(steps: u32, work: u32) -> Cost {
        Cost(i64::from(steps) - (i64::from(work) << 32))
    }

    #[inline(always)]
    pub(super) fn steps(self) -> u32 {
        self.0 as u32
    }
}

impl Meter {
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
