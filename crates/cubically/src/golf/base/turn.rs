//! The turns that a search makes.

use super::code::Snippet;
use crate::{Face, Turn};

/// Three layers to an axis, with the slice last.
const LETTERS: [u8; 9] = *b"RLMUDEFBS";

/// A turn of one of the nine layers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct LayerTurn {
    pub(crate) layer: u8,
    /// 1, 2 or 3.
    pub(crate) quarters: u8,
}

impl LayerTurn {
    pub(crate) fn of_letter(letter: u8, quarters: u8) -> Option<LayerTurn> {
        let layer = LETTERS.iter().position(|&other| other == letter)? as u8;
        Some(LayerTurn { layer, quarters })
    }

    #[inline]
    pub(crate) fn cost(self) -> u32 {
        if self.quarters == 1 { 1 } else { 2 }
    }

    #[inline]
    pub(crate) fn after(self, code: Snippet) -> Snippet {
        let code = code.then(LETTERS[usize::from(self.layer)]);
        if self.quarters == 1 { code } else { code.then(b'0' + self.quarters) }
    }

    pub(super) fn turn(self) -> Turn {
        use Face::*;
        let faces = [Right, Left, Left, Up, Down, Down, Front, Back, Front];
        let (face, is_slice) = (faces[usize::from(self.layer)], self.layer % 3 == 2);
        Turn { face, layer: usize::from(is_slice), quarters: self.quarters }
    }
}

/// The layers worth turning next: not the same again, and those of one axis in one order only.
#[inline]
pub(crate) fn layers_after(turn: LayerTurn) -> u16 {
    !((2 << turn.layer) - (1 << (turn.layer / 3 * 3)))
}
