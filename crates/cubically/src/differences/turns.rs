//! The turns that the C interpreter gets wrong.

use crate::cube::{Cube, Face, Size, Turn};
use crate::language::Letter;

/// Whether the C interpreter spins the wrong face, or spins it wrongly, for this call.
pub(crate) fn spins_wrongly(size: Size, letter: Letter, layer: i32, times: i32) -> bool {
    let turn = letter.turn(size, layer, times);
    if letter.is_slice() {
        return size == Size::MIN && times != 0 && turn.quarters == 0;
    }
    turn.layer == size.get() - 1
        && match turn.face {
            Face::Right | Face::Left => turn.quarters != 0,
            Face::Front => turn.quarters % 2 == 1,
            _ => false,
        }
}

/// Whether a turn spins a face whose inner stickers are not all alike.
pub(crate) fn jumbles(cube: &Cube, turn: Turn) -> bool {
    let last = cube.size().get() - 1;
    let face = match turn.layer {
        0 => turn.face,
        layer if layer == last => turn.face.opposite(),
        _ => return false,
    };
    (1..last).any(|row| {
        (1..last).any(|column| cube.sticker(face, row, column) != cube.sticker(face, 1, 1))
    })
}
