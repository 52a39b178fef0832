//! The cube, as much of it as a run can see.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use fearless_simd::{Level, dispatch};

use super::end::{End, end_if};
use oddball_cubically::cube::packed::{Packed, SolvedSums, Turns, Vectors};
use oddball_cubically::cube::{Cube, Face, Size, Turn};
use oddball_cubically::differences::turns::{jumbles, spins_wrongly};
use oddball_cubically::language::Letter;

/// What a program can read of the cube: locations 0 to 5, and 8.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Readings {
    pub(crate) sums: [i32; 6],
    pub(crate) unsolved: bool,
}

impl Readings {
    pub(crate) fn of(cube: &Cube) -> Readings {
        Readings { sums: Face::ALL.map(|face| cube.sum(face)), unsolved: !cube.is_solved() }
    }
}

/// A cube that a [`Machine`](super::Machine) can turn. A search may bring its own model.
pub(crate) trait Faces {
    /// Makes one call of a turn.
    fn turn(&mut self, letter: Letter, layer: i32, times: i32) -> Result<Readings, End>;
}

/// A cube of any size. A copy of one from 4×4×4 up shares its stickers until it is turned.
#[derive(Clone)]
pub(crate) enum AnyCube {
    Small(SmallCube),
    Large(Arc<Cube>),
}

#[derive(Clone, Copy)]
pub(crate) struct SmallCube {
    stickers: Packed,
    sums_when_solved: SolvedSums,
    turns: &'static Turns,
    size: Size,
    level: Level,
}

impl AnyCube {
    pub(super) fn new(cube: &Cube, level: Level) -> AnyCube {
        let size = cube.size();
        if !Packed::fits(size) {
            return AnyCube::Large(Arc::new(cube.clone()));
        }
        AnyCube::Small(SmallCube {
            stickers: Packed::of(cube),
            sums_when_solved: SolvedSums::of(cube),
            turns: Turns::of(size),
            size,
            level,
        })
    }

    pub(crate) fn to_cube(&self) -> Cube {
        match self {
            AnyCube::Small(small) => {
                let mut cube = Cube::solved(small.size);
                small.stickers.unpack(&mut cube);
                // Only the stickers can say whether such a cube could be solved.
                Cube::from_stickers(small.size, cube.stickers())
            }
            AnyCube::Large(cube) => Cube::clone(cube),
        }
    }
}

impl PartialEq for AnyCube {
    #[inline]
    fn eq(&self, other: &AnyCube) -> bool {
        match (self, other) {
            (AnyCube::Small(one), AnyCube::Small(other)) => one.stickers == other.stickers,
            (AnyCube::Large(one), AnyCube::Large(other)) => Arc::ptr_eq(one, other) || one == other,
            _ => false,
        }
    }
}

impl Hash for AnyCube {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        match self {
            AnyCube::Small(small) => small.stickers.hash(hasher),
            AnyCube::Large(cube) => cube.stickers().hash(hasher),
        }
    }
}

impl Faces for AnyCube {
    #[inline]
    fn turn(&mut self, letter: Letter, layer: i32, times: i32) -> Result<Readings, End> {
        match self {
            AnyCube::Small(small) => small.turn(letter, layer, times),
            AnyCube::Large(cube) => turn_large(cube, letter, layer, times),
        }
    }
}

impl SmallCube {
    #[inline]
    fn turn(&mut self, letter: Letter, layer: i32, times: i32) -> Result<Readings, End> {
        end_if(spins_wrongly(self.size, letter, layer, times), End::Difference)?;
        let turn = letter.turn(self.size, layer, times);
        let turn = if turn.moves(self.size) { turn } else { Turn::of(turn.face, 0) };
        let permutation = self.turns.get(Turns::id(turn));
        let stickers = &mut self.stickers;
        // The sums take five more instructions here, which is cheaper than a test at every read.
        Ok(dispatch!(self.level, simd => {
            let turned = Vectors::load(simd, stickers).permute(simd, permutation);
            *stickers = turned.store();
            let sums = turned.sums(simd);
            Readings { sums: sums.faces(), unsolved: !sums.are(simd, &self.sums_when_solved) }
        }))
    }
}

#[inline(never)]
fn turn_large(
    cube: &mut Arc<Cube>,
    letter: Letter,
    layer: i32,
    times: i32,
) -> Result<Readings, End> {
    let turn = letter.turn(cube.size(), layer, times);
    end_if(spins_wrongly(cube.size(), letter, layer, times), End::Difference)?;
    end_if(times != 0 && jumbles(cube, turn), End::Difference)?;
    Arc::make_mut(cube).turn(turn);
    Ok(Readings::of(cube))
}
