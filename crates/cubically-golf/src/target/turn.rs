//! The turns that a search makes.

use oddball_cubically::language::{self, Kind, Letter};
use oddball_cubically::{Size, Turn};

use crate::target::code::Snippet;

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
    pub(crate) fn of_letter(letter: Letter, times: i32) -> Option<LayerTurn> {
        let layer = LETTERS.iter().position(|&other| other == letter.token())? as u8;
        (1..4).contains(&times).then_some(LayerTurn { layer, quarters: times as u8 })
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

    pub(crate) fn code(self) -> impl Iterator<Item = u8> {
        self.after(Snippet::default()).bytes()
    }

    pub(super) fn turn(self) -> Turn {
        let Kind::Turn(letter) = language::kind(LETTERS[usize::from(self.layer)]) else {
            unreachable!("each of the letters is a turn")
        };
        letter.turn(Size::THREE, 0, self.quarters.into())
    }
}

/// The layers worth turning next: not the same again, and those of one axis in one order only.
#[inline]
pub(crate) fn layers_after(turn: LayerTurn) -> u16 {
    !((2 << turn.layer) - (1 << (turn.layer / 3 * 3)))
}
