//! How far the cube has turned from where it must return.

use crate::target::turn::LayerTurn;

/// The turns made since the cube left *home*: the arrangement on which a function or a round of a
/// repeat starts, and to which it must come back.
///
/// It is a stack of up to four bytes. Each holds an axis, from 1, in its top two bits, and the
/// quarter turns of that axis's three layers below. Turns of one axis commute, so they merge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Detour(u32);

impl Detour {
    pub(crate) const HOME: Detour = Detour(0);
    /// The cube need not come back.
    pub(crate) const FREE: Detour = Detour(u32::MAX);
    /// The code may run on any cube, so it neither reads nor turns it.
    pub(crate) const ANY_CUBE: Detour = Detour(u32::MAX - 1);

    #[inline]
    pub(crate) fn has_home(self) -> bool {
        self.0 < Detour::ANY_CUBE.0
    }

    #[inline]
    pub(super) fn then(self, turn: LayerTurn) -> Option<Detour> {
        if !self.has_home() {
            return (self == Detour::FREE).then_some(self);
        }
        let (axis, shift) = (u32::from(turn.layer / 3 + 1), turn.layer % 3 * 2);
        let stack =
            if self.0 >> 6 & 3 == axis { self.0 } else { self.0.checked_mul(256)? | axis << 6 };
        let quarters = ((stack >> shift) + u32::from(turn.quarters)) & 3;
        let stack = stack & !(3 << shift) | quarters << shift;
        Some(Detour(if stack & 63 == 0 { stack >> 8 } else { stack }))
    }

    /// The turns that lead home.
    pub(crate) fn way_back(self) -> impl Iterator<Item = LayerTurn> {
        let stack = if self.has_home() { self.0 } else { 0 };
        stack.to_le_bytes().into_iter().flat_map(|entry| {
            (0..3).filter_map(move |slot| {
                let quarters = 4 - (entry >> (2 * slot) & 3);
                (quarters < 4).then(|| LayerTurn { layer: ((entry >> 6) - 1) * 3 + slot, quarters })
            })
        })
    }

    /// The bytes of [`Detour::way_back`]: two for each turned layer, less one if it is three
    /// quarters round.
    #[inline]
    pub(crate) fn cost_home(self) -> u32 {
        if !self.has_home() {
            return 0;
        }
        let (low, high) = (self.0 & 0x1515_1515, self.0 >> 1 & 0x1515_1515);
        2 * (low | high).count_ones() - (low & high).count_ones()
    }
}
