//! Counting loops in closed form.
//!
//! Arithmetic cannot read a variable, so golfers add and multiply with loops such as
//! `(↔ⓐ-↔ⓐ+7)6`. A round of such a loop leaves in each cell what one cell held before, plus a
//! constant. The text says which cell that is, and one real round shows the constant. Any number
//! of further rounds then takes a few multiplications.

use crate::language::{self, Kind, Operator};
use crate::location::Location;

/// The 26 variables, the notepad, and a 0.
pub type Cells = [i32; 28];
/// The index of the notepad among them.
pub const NOTEPAD_CELL: usize = 26;
/// The source of a value that is the same in every round.
const ZERO: usize = 27;

/// What a round does, as far as its calls have been added.
#[derive(Clone, Copy, Debug)]
pub struct Round {
    /// The cell whose value from before the round each cell holds, plus a constant.
    sources: [u8; 28],
    /// The cells that it reads or changes, one bit each.
    used: u32,
}

impl Default for Round {
    fn default() -> Round {
        Round::new()
    }
}

impl Round {
    /// A round with no calls yet.
    pub fn new() -> Round {
        Round { sources: std::array::from_fn(|cell| cell as u8), used: 1 << NOTEPAD_CELL }
    }

    /// Adds a call whose argument is `n`, or gives `None` if a loop with it does more than count.
    /// Each location but the notepad must hold the same whenever this call is made.
    #[inline]
    pub fn with(mut self, kind: Kind, n: i32) -> Option<Round> {
        let reads_notepad = n == Location::NOTEPAD.number();
        match (kind, language::variable(n)) {
            (Kind::Arithmetic(operator), _) => match (operator, reads_notepad) {
                (Operator::Add | Operator::Subtract, false) | (Operator::Set, true) => {}
                (Operator::Set, false) | (Operator::Subtract, true) => {
                    self.sources[NOTEPAD_CELL] = ZERO as u8
                }
                _ if self.source(NOTEPAD_CELL) == ZERO => {}
                _ => return None,
            },
            (Kind::Load | Kind::Store | Kind::Swap, Some(variable)) => {
                self.used |= 1 << variable;
                match kind {
                    Kind::Load => self.sources[NOTEPAD_CELL] = self.sources[variable],
                    Kind::Store => self.sources[variable] = self.sources[NOTEPAD_CELL],
                    _ => self.sources.swap(variable, NOTEPAD_CELL),
                }
            }
            (Kind::Load | Kind::Store | Kind::Swap, None) => {}
            (Kind::OpenBlock | Kind::CloseBlock | Kind::Nothing, _) => {}
            _ => return None,
        }
        Some(self)
    }

    /// Each cell that may change from round to round, with its source, if every source is its own.
    /// Then no values go round in cycles, and a cell always gains what its source does.
    pub(crate) fn steady_sources(&self) -> Option<impl Iterator<Item = (usize, usize)>> {
        let used = (0..ZERO).filter(|cell| self.used >> cell & 1 == 1);
        let sources = used.map(|cell| (cell, self.source(cell))).filter(|pair| pair.1 != ZERO);
        sources.clone().all(|(_, source)| self.source(source) == source).then_some(sources)
    }

    /// Copies the cells that matter. A copy of them all would wait for the latest stores to land.
    #[inline(always)]
    pub(crate) fn copy(&self, from: &Cells, to: &mut Cells) {
        self.for_each_used(|cell| to[cell] = from[cell]);
    }

    #[inline(always)]
    fn for_each_used(&self, mut visit: impl FnMut(usize)) {
        let mut left = self.used;
        while left != 0 {
            visit(left.trailing_zeros() as usize);
            left &= left - 1;
        }
    }

    #[inline(always)]
    fn source(&self, cell: usize) -> usize {
        self.sources[cell].into()
    }
}

/// A round that has been run, from which the later ones follow.
pub struct Recurrence<'a> {
    /// What it does.
    pub round: &'a Round,
    /// The cells before it.
    pub before: &'a Cells,
    /// The cells after it.
    pub after: &'a Cells,
}

/// Where a cell's value comes from, so many rounds back, and what it gains on the way.
#[derive(Clone, Copy)]
struct Origin {
    cell: usize,
    rounds: u64,
    gain: i32,
}

impl Recurrence<'_> {
    /// How many more rounds first leave 0 in the notepad, if any do.
    #[inline]
    pub fn rounds_to_zero(&self) -> Option<u64> {
        let (mut origin, mut seen) = (Origin { cell: NOTEPAD_CELL, rounds: 0, gain: 0 }, 0u32);
        while seen >> origin.cell & 1 == 0 {
            if self.value(origin) == 0 {
                return Some(origin.rounds);
            }
            seen |= 1 << origin.cell;
            origin = self.back(origin);
        }
        let (cycle, mut fewest) = (self.cycle(origin.cell), None);
        for _ in 0..cycle.rounds {
            if let Some(laps) = laps_to_zero(self.value(origin), cycle.gain) {
                let rounds = origin.rounds + u64::from(laps) * cycle.rounds;
                fewest = Some(fewest.map_or(rounds, |fewest: u64| fewest.min(rounds)));
            }
            origin = self.back(origin);
        }
        fewest
    }

    /// Sets the cells that change to what they hold after so many more rounds.
    #[inline]
    pub fn repeat(&self, rounds: u64, cells: &mut Cells) {
        self.round.for_each_used(|cell| cells[cell] = self.value_after(cell, rounds));
    }

    #[inline(always)]
    fn value_after(&self, cell: usize, rounds: u64) -> i32 {
        let (mut origin, mut seen) = (Origin { cell, rounds: 0, gain: 0 }, 0u32);
        while origin.rounds < rounds {
            if seen >> origin.cell & 1 == 1 {
                let (cycle, left) = (self.cycle(origin.cell), rounds - origin.rounds);
                // Nearly every cycle is one cell, and a division takes longer than all the rest.
                let laps = if cycle.rounds == 1 { left } else { left / cycle.rounds };
                origin.rounds += laps * cycle.rounds;
                origin.gain = origin.gain.wrapping_add(cycle.gain.wrapping_mul(laps as i32));
                seen = 0;
            } else {
                seen |= 1 << origin.cell;
                origin = self.back(origin);
            }
        }
        self.value(origin)
    }

    /// One lap of the cycle of sources on which `cell` lies.
    #[inline(always)]
    fn cycle(&self, cell: usize) -> Origin {
        let mut origin = self.back(Origin { cell, rounds: 0, gain: 0 });
        while origin.cell != cell {
            origin = self.back(origin);
        }
        origin
    }

    #[inline(always)]
    fn back(&self, Origin { cell, rounds, gain }: Origin) -> Origin {
        let source = self.round.source(cell);
        let constant = self.after[cell].wrapping_sub(self.before[source]);
        Origin { cell: source, rounds: rounds + 1, gain: gain.wrapping_add(constant) }
    }

    #[inline(always)]
    fn value(&self, origin: Origin) -> i32 {
        self.after[origin.cell].wrapping_add(origin.gain)
    }
}

/// The fewest times that `gain` must be added to `value` to give 0, with wrapping.
#[inline(always)]
fn laps_to_zero(value: i32, gain: i32) -> Option<u32> {
    let (missing, gain) = (value.wrapping_neg() as u32, gain as u32);
    let twos = gain.trailing_zeros();
    if missing == 0 {
        return Some(0);
    } else if missing.trailing_zeros() < twos {
        return None;
    }
    // Newton's method for the inverse modulo 2^32: this guess has 5 bits, and each step doubles them.
    let odd = gain >> twos;
    let step = |inverse: u32| inverse.wrapping_mul(2u32.wrapping_sub(odd.wrapping_mul(inverse)));
    let inverse = step(step(step(odd.wrapping_mul(3) ^ 2)));
    Some((missing >> twos).wrapping_mul(inverse) & u32::MAX >> twos)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::laps_to_zero;

    proptest! {
        #[test]
        fn laps_reach_zero_as_early_as_they_can(laps: u32, odd: i32, twos in 0..32u32) {
            let gain = (odd | 1) << twos;
            let value = gain.wrapping_mul(laps as i32).wrapping_neg();
            // The values come round after 2^(32 - twos) laps, and no sooner.
            prop_assert_eq!(laps_to_zero(value, gain), Some(laps & u32::MAX >> twos));
            prop_assert_eq!(laps_to_zero(value.wrapping_add(1), gain).is_some(), twos == 0);
        }
    }

    #[test]
    fn a_value_that_gains_nothing_stays() {
        assert_eq!((laps_to_zero(0, 0), laps_to_zero(i32::MIN, 0)), (Some(0), None));
    }
}
