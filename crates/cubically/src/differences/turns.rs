//! The turns that the C interpreter gets wrong.

use crate::cube::{Cube, Face, Size, Turn};
use crate::language::Letter;

/// Whether the C interpreter spins the wrong face, or spins it wrongly, for this call.
pub fn spins_wrongly(size: Size, letter: Letter, layer: i32, times: i32) -> bool {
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
pub fn jumbles(cube: &Cube, turn: Turn) -> bool {
    spun_face(cube.size(), turn).is_some_and(|face| is_mixed(cube, face))
}

/// The face that turns with the layer, if it is an outer one.
pub(crate) fn spun_face(size: Size, turn: Turn) -> Option<Face> {
    match turn.layer {
        0 => Some(turn.face),
        layer => (layer == size.get() - 1).then(|| turn.face.opposite()),
    }
}

fn is_mixed(cube: &Cube, face: Face) -> bool {
    let inner = || 1..cube.size().get() - 1;
    let first = cube.sticker(face, 1, 1);
    inner().any(|row| inner().any(|column| cube.sticker(face, row, column) != first))
}

/// The faces that some turns have spun, and those whose inner stickers they have moved, a bit for
/// each. Only a face that is both can be jumbled, and most programs have none.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct TouchedFaces {
    spun: u8,
    crossed: u8,
}

impl TouchedFaces {
    const ALL: u8 = (1 << Face::ALL.len()) - 1;

    /// For whatever turns have led to a cube.
    pub(super) fn leading_to(cube: &Cube) -> TouchedFaces {
        TouchedFaces { spun: 0, crossed: if cube.is_solved() { 0 } else { TouchedFaces::ALL } }
    }

    #[inline(always)]
    pub(super) fn by(size: Size, turn: Turn) -> TouchedFaces {
        let bit = |face: Face| 1 << face as u8;
        match spun_face(size, turn) {
            _ if size <= Size::THREE || turn.layer >= size.get() => TouchedFaces::default(),
            Some(face) => TouchedFaces { spun: bit(face), crossed: 0 },
            None => {
                let crossed = TouchedFaces::ALL ^ bit(turn.face) ^ bit(turn.face.opposite());
                TouchedFaces { spun: 0, crossed }
            }
        }
    }

    #[inline(always)]
    pub(super) fn and(self, other: TouchedFaces) -> TouchedFaces {
        TouchedFaces { spun: self.spun | other.spun, crossed: self.crossed | other.crossed }
    }

    /// Whether `other` touches a face that has been both spun and crossed.
    #[inline(always)]
    pub(super) fn are_at_risk_from(self, other: TouchedFaces) -> bool {
        self.spun & self.crossed & (other.spun | other.crossed) != 0
    }
}

/// Answers as [`jumbles`] does throughout a run, at about the cost of the turns themselves. It
/// remembers the faces whose inner stickers were all alike, and looks only at what has moved since.
#[derive(Clone, Default)]
pub(super) struct PlainFaces([Option<Plain>; 6]);

#[derive(Clone)]
struct Plain {
    sticker: u8,
    /// The inner layers that have crossed the face since, counted from either side.
    moved: Vec<usize>,
}

impl PlainFaces {
    pub(super) fn note(&mut self, size: Size, turn: Turn) {
        if !(1..size.get() - 1).contains(&turn.layer) {
            return;
        }
        for face in &mut self.0 {
            face.take_if(|plain| plain.moved.len() == size.get());
            face.iter_mut().for_each(|plain| plain.moved.push(turn.layer));
        }
    }

    pub(super) fn jumbles(&mut self, cube: &Cube, turn: Turn) -> bool {
        let size = cube.size();
        let Some(face) = spun_face(size, turn).filter(|_| size > Size::THREE) else { return false };
        let last = size.get() - 1;
        let is_as_before = self.0[face as usize].as_ref().is_some_and(|plain| {
            let mut lines = plain.moved.iter().flat_map(|&layer| [layer, last - layer]);
            let is_alike = |row, column| cube.sticker(face, row, column) == plain.sticker;
            lines.all(|line| (1..last).all(|along| is_alike(line, along) && is_alike(along, line)))
        });
        let is_plain = is_as_before || !is_mixed(cube, face);
        let plain = Plain { sticker: cube.sticker(face, 1, 1), moved: Vec::new() };
        self.0[face as usize] = is_plain.then_some(plain);
        !is_plain
    }
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::{Cube, Face, PlainFaces, Size, Turn, jumbles};

    proptest! {
        #[test]
        fn remembering_plain_faces_changes_no_answer(
            side in 2..7usize,
            turns in vec((0..6usize, 0..7usize, 1..4u8), 0..6),
        ) {
            let mut cube = Cube::solved(Size::new(side).unwrap());
            let mut faces = PlainFaces::default();
            let turns = turns.iter().map(|&(face, layer, quarters)| {
                Turn { face: Face::ALL[face], layer, quarters }
            });
            // Undoing the turns makes the faces plain again.
            for turn in turns.clone().chain(turns.rev().map(Turn::inverse)) {
                for probe in Face::ALL.map(|face| Turn::of(face, 1)) {
                    prop_assert_eq!(faces.jumbles(&cube, probe), jumbles(&cube, probe));
                }
                faces.note(cube.size(), turn);
                cube.turn(turn);
            }
        }
    }
}
