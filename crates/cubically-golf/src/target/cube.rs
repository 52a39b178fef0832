//! The cube as the search sees it: 54 cells in 32 bytes, whatever its size.
//!
//! Under face turns a large cube is a 3×3×3 whose edges and centres weigh more, and a 2×2×2 is one
//! whose edges and centres weigh nothing. Only the 3×3×3 turns its slices: on a larger cube they
//! would break up the centres, which the C interpreter then jumbles.

use fearless_simd::Level;
use oddball_cubically::interpreter::permutation;
use oddball_cubically::language::Letter;
use oddball_cubically::{Cube, Face, Size};

pub(crate) use super::cells::{Cells, Values};
use crate::target::cells::{cell, face_of};
use crate::target::simd::{self, Lines};
use crate::target::turn::LayerTurn;

/// How the cells of one size of cube turn, and what a program reads from them.
#[derive(Clone)]
pub(crate) struct CubeModel {
    pub(crate) level: Level,
    /// Bit `i` is set if layer `i` may turn.
    pub(crate) layers: u16,
    pub(super) lines: Lines,
    pub(crate) input: i32,
    /// No face sum is greater.
    pub(crate) max_sum: i32,
    /// For each turn, where each cell comes from.
    sources: [[[u8; 64]; 3]; 9],
    /// The stickers in a corner cell, an edge cell and a centre cell.
    weights: [i32; 3],
    /// The sums of a cube that does not turn, whose cells are then all 0.
    fixed_sums: [i32; 6],
    pub(crate) solved: Cells,
}

impl CubeModel {
    /// The model of `cube`, and its cells. It stays still unless `may_turn` and it fits in cells.
    pub(crate) fn new(cube: &Cube, input: i32, may_turn: bool, level: Level) -> (CubeModel, Cells) {
        let side = cube.size().get() as i32;
        let weights = [1, side - 2, (side - 2) * (side - 2)];
        let sources = std::array::from_fn(|layer| {
            [1, 2, 3].map(|quarters| sources(LayerTurn { layer: layer as u8, quarters }))
        });
        let is_there = |sticker: usize| side > 2 || [0, 2, 6, 8].contains(&(sticker % 9));
        let mut model = CubeModel {
            level,
            layers: if side == 3 { 0b111_111_111 } else { 0b011_011_011 },
            lines: lines(&sources, weights),
            input,
            max_sum: 5 * side * side,
            sources,
            weights,
            fixed_sums: [0; 6],
            solved: Cells::from_stickers(|at| if is_there(at) { at as u8 / 9 } else { 0 }),
        };
        if let Some(cells) = shrink(cube).filter(|_| may_turn) {
            return (model, cells);
        }
        model.layers = 0;
        model.fixed_sums = Face::ALL.map(|face| cube.sum(face));
        model.solved = Cells([u8::from(!cube.is_solved()); 32]);
        (model, Cells([0; 32]))
    }

    /// Whether some face could have this sum.
    #[inline]
    pub(crate) fn is_on_cube(&self, value: i32) -> bool {
        (0..=self.max_sum).contains(&value)
    }

    /// Whether `%` could print this number from a location other than the notepad.
    pub(crate) fn may_hold_number(&self, number: i32) -> bool {
        self.is_on_cube(number) || number == self.input
    }

    /// Whether `@` could print this byte from a location other than the notepad.
    pub(crate) fn may_hold_byte(&self, byte: u8) -> bool {
        self.is_on_cube(byte.into()) || byte == self.input as u8
    }

    /// Whether `@` or `%` could print this byte and leave the notepad alone.
    pub(crate) fn prints_without_notepad(&self, byte: u8) -> bool {
        self.may_hold_byte(byte) || byte.is_ascii_digit()
    }

    #[inline]
    pub(crate) fn may_turn(&self, turn: LayerTurn) -> bool {
        self.layers >> turn.layer & 1 == 1
    }

    /// The letters of the layers that may turn, in the order of the reference.
    pub(crate) fn letters(&self) -> impl Iterator<Item = char> {
        let may_turn = move |&letter: &Letter| {
            LayerTurn::of_letter(letter, 1).is_some_and(|turn| self.may_turn(turn))
        };
        Letter::ALL.into_iter().filter(may_turn).map(|letter| letter.token().into())
    }

    /// Every turn that the cube may make.
    pub(crate) fn turns(&self) -> impl Iterator<Item = LayerTurn> + use<> {
        let layers = simd::bits(u64::from(self.layers));
        layers.flat_map(|layer| {
            (1..4).map(move |quarters| LayerTurn { layer: layer as u8, quarters })
        })
    }

    #[inline]
    pub(crate) fn turned(&self, cells: &Cells, turn: LayerTurn) -> Cells {
        let sources = &self.sources[usize::from(turn.layer)][usize::from(turn.quarters - 1)];
        simd::permute(self.level, cells, sources)
    }

    #[inline]
    pub(crate) fn values(&self, cells: &Cells) -> Values {
        const NIBBLES: u64 = 0x0f0f_0f0f_0f0f_0f0f;
        let [a, b, c, d] = cells.words();
        let (rings, centres) = ([a, b, c, d, a >> 4, b >> 4], (c >> 4 & NIBBLES).to_le_bytes());
        let mut values = [0, 0, 0, 0, 0, 0, 0, self.input, i32::from(*cells != self.solved)];
        for face in 0..6 {
            // The product's fourth byte adds up the four corners, and its last the four edges.
            let totals = (rings[face] & NIBBLES).wrapping_mul(0x0101_0101).to_le_bytes();
            values[face] = self.fixed_sums[face]
                + i32::from(totals[3])
                + i32::from(totals[7]) * self.weights[1]
                + i32::from(centres[face]) * self.weights[2];
        }
        values
    }
}

fn sources(turn: LayerTurn) -> [u8; 64] {
    let mut sources = std::array::from_fn(|cell| cell as u8);
    for (to, from) in permutation(Size::THREE, turn.turn()).into_iter().enumerate() {
        sources[cell(to)] = cell(from) as u8;
    }
    sources
}

fn lines(sources: &[[[u8; 64]; 3]; 9], weights: [i32; 3]) -> Lines {
    let weight = |cell: usize| weights[if cell < 48 { cell / 4 % 2 } else { 2 }] as u8;
    let mut lines =
        Lines { cells: [[63; 64]; 3], faces: [0; 64], weights: std::array::from_fn(weight) };
    for (layer, [source, ..]) in sources.iter().enumerate() {
        let arrives = |cell: &usize| face_of(usize::from(source[*cell])) != face_of(*cell);
        let face = face_of((0..54).find(arrives).expect("a turn moves cells between faces"));
        let mut line: Vec<_> = (0..54).filter(arrives).filter(|&at| face_of(at) == face).collect();
        for lane in Lines::first_lane(layer as u8)..Lines::first_lane(layer as u8) + 4 {
            lines.faces[lane] = face_of(line[0]) as u8;
            for (cells, cell) in lines.cells.iter_mut().zip(&mut line) {
                cells[lane] = *cell as u8;
                *cell = usize::from(source[*cell]);
            }
        }
    }
    lines
}

/// The cells of a cube, if each of its edges and centres has one colour.
fn shrink(cube: &Cube) -> Option<Cells> {
    let side = cube.size().get();
    let band = |index: usize| usize::from(index > 0) + usize::from(index == side - 1);
    let mut colours = [None; 54];
    for (index, row) in cube.stickers().chunks(side).enumerate() {
        let first = index / side * 9 + band(index % side) * 3;
        let parts = [&row[..1], &row[1..side - 1], &row[side - 1..]];
        for (colour, part) in colours[first..].iter_mut().zip(parts) {
            if part.iter().any(|sticker| colour.get_or_insert(*sticker) != sticker) {
                return None;
            }
        }
    }
    Some(Cells::from_stickers(|sticker| colours[sticker].unwrap_or(0)))
}
