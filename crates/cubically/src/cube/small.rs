//! A small cube as a plain value, for an interpreter that forks its memory.

use std::hash::{Hash, Hasher};

use fearless_simd::{Level, dispatch};

use super::packed::{Packed, SolvedSums, Turns, Vectors};
use super::{Cube, Size, Turn};

/// A 2×2×2 or a 3×3×3, on which a turn is two byte shuffles. Cubes of one size are equal if their
/// stickers are.
#[derive(Clone, Copy)]
pub struct SmallCube {
    stickers: Packed,
    sums_when_solved: SolvedSums,
    turns: &'static Turns,
    size: Size,
    level: Level,
}

impl SmallCube {
    /// A copy of `cube`, if that is small enough. It turns with the vectors of `level`.
    pub fn new(cube: &Cube, level: Level) -> Option<SmallCube> {
        let size = cube.size();
        Packed::fits(size).then(|| SmallCube {
            stickers: Packed::of(cube),
            sums_when_solved: SolvedSums::of(cube),
            turns: Turns::of(size),
            size,
            level,
        })
    }

    /// Its side.
    #[inline]
    pub fn size(&self) -> Size {
        self.size
    }

    /// Makes a turn. Gives the face sums after it, and whether the cube is then solved.
    #[inline]
    pub fn turn(&mut self, turn: Turn) -> ([i32; 6], bool) {
        let turn = if turn.moves(self.size) { turn } else { Turn::of(turn.face, 0) };
        let permutation = self.turns.get(Turns::id(turn));
        let stickers = &mut self.stickers;
        // The sums take five more instructions here, which is cheaper than a test at every read.
        dispatch!(self.level, simd => {
            let turned = Vectors::load(simd, stickers).permute(simd, permutation);
            *stickers = turned.store();
            let sums = turned.sums(simd);
            (sums.faces(), sums.are(simd, &self.sums_when_solved))
        })
    }

    /// The same stickers as a [`Cube`].
    pub fn to_cube(&self) -> Cube {
        let mut cube = Cube::solved(self.size);
        self.stickers.unpack(&mut cube);
        // Only the stickers can say whether such a cube could be solved.
        Cube::from_stickers(self.size, cube.stickers())
    }
}

impl PartialEq for SmallCube {
    #[inline]
    fn eq(&self, other: &SmallCube) -> bool {
        self.stickers == other.stickers
    }
}

impl Hash for SmallCube {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.stickers.hash(hasher);
    }
}
