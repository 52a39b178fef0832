//! A cube, with the turns that led to it, so that the way between any two can be written.

use crate::target::cube::{Cells, CubeModel};
use crate::target::turn::LayerTurn;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Position {
    pub(super) cells: Cells,
    /// Up to 16 bytes, the first in the lowest. Each holds an axis, from 1, in its top two bits, and
    /// the quarter turns of that axis's three layers below.
    path: u128,
    /// Whether the path starts on the program's first cube. Only paths with one start can be joined.
    pub(super) is_from_start: bool,
}

impl Position {
    pub(super) fn start(cells: Cells) -> Position {
        Position { cells, path: 0, is_from_start: true }
    }

    /// A cube from which new paths start, because the way to it is not needed any more.
    pub(super) fn adrift(cells: Cells) -> Position {
        Position { cells, path: 0, is_from_start: false }
    }

    fn length(&self) -> usize {
        (u128::BITS - self.path.leading_zeros()).div_ceil(8) as usize
    }

    /// The position after a turn, unless its path would be too long.
    #[inline]
    pub(super) fn turned(&self, model: &CubeModel, turn: LayerTurn) -> Option<Position> {
        let (mut entries, length) = (self.path.to_le_bytes(), self.length());
        let (axis, shift) = (turn.layer / 3 + 1, turn.layer % 3 * 2);
        let merges = length > 0 && entries[length - 1] >> 6 == axis;
        let entry = entries.get_mut(length - usize::from(merges))?;
        let quarters = ((*entry >> shift & 3) + turn.quarters) & 3;
        let layers = *entry & 63 & !(3 << shift) | quarters << shift;
        *entry = if layers == 0 { 0 } else { axis << 6 | layers };
        let path = u128::from_le_bytes(entries);
        Some(Position { cells: model.turned(&self.cells, turn), path, ..*self })
    }

    /// The same for several turns.
    pub(super) fn after(&self, model: &CubeModel, turns: &[LayerTurn]) -> Option<Position> {
        turns.iter().try_fold(*self, |position, &turn| position.turned(model, turn))
    }

    /// The position after a turn that must be made.
    pub(super) fn followed(&self, model: &CubeModel, turn: LayerTurn) -> Position {
        self.turned(model, turn)
            .unwrap_or_else(|| Position::adrift(model.turned(&self.cells, turn)))
    }

    /// The turns that lead to `other`: back to where the paths part, and out again.
    #[inline]
    pub(super) fn way_to(&self, other: &Position) -> impl Iterator<Item = LayerTurn> + use<> {
        let (mine, theirs) = (self.path.to_le_bytes(), other.path.to_le_bytes());
        let path = if self.cells == other.cells { other.path } else { self.path };
        let (fork, length) = match path ^ other.path {
            0 => (16, 0),
            difference => (difference.trailing_zeros() as usize / 8, self.length()),
        };
        let merges = fork < 16 && mine[fork] >> 6 == theirs[fork] >> 6;
        let rest = fork + usize::from(merges);
        let back = (rest..length).rev().map(move |at| (mine[at], 0));
        let across = (fork..rest).map(move |at| (mine[at], theirs[at]));
        let out = (rest..other.length()).map(move |at| (0, theirs[at]));
        back.chain(across).chain(out).flat_map(|(from, to)| {
            (0..3).filter_map(move |slot| {
                let quarters = (to >> (2 * slot)).wrapping_sub(from >> (2 * slot)) & 3;
                let layer = (((from | to) >> 6) - 1) * 3 + slot;
                (quarters > 0).then_some(LayerTurn { layer, quarters })
            })
        })
    }

    /// The bytes of [`Position::way_to`].
    #[inline]
    pub(super) fn distance(&self, other: &Position) -> u32 {
        self.way_to(other).map(LayerTurn::cost).sum()
    }
}
