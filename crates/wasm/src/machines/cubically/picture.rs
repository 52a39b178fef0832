//! What the page draws of a cube: its stickers, and the turns that led to it.

use oddball_cubically::{Cube, Face};
use serde::Serialize;
use tsify::Tsify;

/// A bigger cube is drawn from a sample of its stickers, and its turns are not animated.
pub(super) const MAX_DRAWN_SIDE: usize = 32;

#[derive(Debug, Serialize, Tsify)]
pub struct CubePicture {
    size: usize,
    /// Less than the size if the stickers are a sample, which keeps the outer layers.
    side: usize,
    /// Digits, face by face and row by row.
    stickers: String,
}

impl From<&Cube> for CubePicture {
    fn from(cube: &Cube) -> CubePicture {
        let size = cube.size().get();
        let side = size.min(MAX_DRAWN_SIDE);
        let spread = |index: usize| index * (size - 1) / (side - 1);
        let stickers = Face::ALL.into_iter().flat_map(|face| {
            (0..side * side).map(move |at| cube.sticker(face, spread(at / side), spread(at % side)))
        });
        let stickers = stickers.map(|sticker| char::from(b'0' + sticker)).collect();
        CubePicture { size, side, stickers }
    }
}

#[derive(Debug, Serialize, Tsify)]
pub struct Turn {
    face: u8,
    layer: usize,
    quarters: u8,
}

impl From<oddball_cubically::Turn> for Turn {
    fn from(turn: oddball_cubically::Turn) -> Turn {
        Turn { face: turn.face as u8, layer: turn.layer, quarters: turn.quarters }
    }
}
