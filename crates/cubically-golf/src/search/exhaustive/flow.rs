//! What the text so far says of the flow of data: what may depend on the input, and what the code
//! in open brackets reads and writes.

use oddball_cubically::language::{Effect, Parts};

/// What the code that may run again has so far. That is all since the outermost open `(` or `[`.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Body {
    pub(super) effect: Effect,
    /// What the conditions of its loop brackets read.
    pub(super) tested: Parts,
    /// The parts that it must write. Otherwise it has a test or an argument that is a constant.
    pub(super) wanted: Parts,
    /// Whether it has a stop, or a bracket that may be skipped.
    pub(super) may_break: bool,
}

impl Body {
    #[inline(always)]
    pub(super) fn prints(&self) -> bool {
        self.effect.writes.meets(Parts::STDOUT)
    }

    /// The wanted parts that it has yet to write.
    #[inline(always)]
    pub(super) fn unwritten(&self) -> Parts {
        self.wanted - self.effect.writes
    }

    /// Whether a loop could go round, and yet end. A condition that never changes cannot do that.
    #[inline(always)]
    pub(super) fn can_end(&self) -> bool {
        self.may_break || self.tested.meets(self.effect.writes)
    }
}

/// Taint analysis, with the input as its source.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Taint {
    /// The parts that may differ from case to case. The rest are the same on all that get here.
    pub(super) parts: Parts,
    /// Whether anything but a read has looked at the input.
    pub(super) is_used: bool,
}

impl Taint {
    #[inline(always)]
    pub(super) fn has_read(self) -> bool {
        self.parts.meets(Parts::STDIN)
    }

    /// The tainted parts, after calls with this effect on all the cases that make them.
    #[inline(always)]
    pub(super) fn after(self, effect: Effect) -> Parts {
        let spreads = effect.reads.meets(self.parts) || effect.writes.meets(Parts::STDIN);
        if spreads { self.parts | effect.writes } else { self.parts }
    }

    /// Adds a command. Whether and how often `conditional` is written may depend on the case.
    #[inline(always)]
    pub(super) fn add(&mut self, effect: Effect, conditional: Parts) {
        self.parts = self.after(effect);
        if self.has_read() {
            self.parts |= conditional;
        }
    }
}
