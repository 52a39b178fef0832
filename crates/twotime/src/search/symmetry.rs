//! Swaps of instructions that turn one run into another.

use crate::Tape;

/// Some of the two swaps.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Symmetry {
    /// `+` with `-`. On a blank tape, that negates every cell at every moment.
    pub(super) negation: bool,
    /// `<` with `>`. On a tape that reads the same both ways from the pointer, that mirrors the
    /// run.
    pub(super) reflection: bool,
}

impl Symmetry {
    pub(super) const NONE: Symmetry = Symmetry { negation: false, reflection: false };

    /// The swaps that a tape with its pointer on cell 0 allows.
    pub(super) fn of(start: &Tape) -> Symmetry {
        let others = &start.cells[1..];
        Symmetry {
            negation: start.cells.iter().all(|&value| value == 0),
            reflection: others.iter().eq(others.iter().rev()),
        }
    }

    /// Every combination of these swaps, from none on.
    pub(super) fn combinations(self) -> impl Iterator<Item = Symmetry> {
        [(false, false), (true, false), (false, true), (true, true)]
            .map(|(negation, reflection)| Symmetry { negation, reflection })
            .into_iter()
            .filter(move |it| self.includes(*it))
    }

    /// How many combinations there are, and so for how many programs one run speaks.
    pub(super) fn images(self) -> u64 {
        1 << (u32::from(self.negation) + u32::from(self.reflection))
    }

    #[inline(always)]
    pub(super) fn includes(self, other: Symmetry) -> bool {
        other.negation <= self.negation && other.reflection <= self.reflection
    }

    pub(super) fn without(self, other: Symmetry) -> Symmetry {
        Symmetry {
            negation: self.negation && !other.negation,
            reflection: self.reflection && !other.reflection,
        }
    }

    pub(super) fn shared_with(self, other: Symmetry) -> Symmetry {
        self.without(self.without(other))
    }
}
