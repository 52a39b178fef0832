//! The cube, as much of it as a run can see.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use fearless_simd::Level;
use oddball_cubically::differences::turns::{jumbles, spins_wrongly};
use oddball_cubically::interpreter::SmallCube;
use oddball_cubically::language::Letter;
use oddball_cubically::{Cube, Face};

use super::end::{End, end_if};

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

impl AnyCube {
    pub(super) fn new(cube: &Cube, level: Level) -> AnyCube {
        SmallCube::new(cube, level)
            .map_or_else(|| AnyCube::Large(Arc::new(cube.clone())), AnyCube::Small)
    }

    pub(crate) fn to_cube(&self) -> Cube {
        match self {
            AnyCube::Small(small) => small.to_cube(),
            AnyCube::Large(cube) => Cube::clone(cube),
        }
    }
}

impl PartialEq for AnyCube {
    #[inline]
    fn eq(&self, other: &AnyCube) -> bool {
        match (self, other) {
            (AnyCube::Small(one), AnyCube::Small(other)) => one == other,
            (AnyCube::Large(one), AnyCube::Large(other)) => Arc::ptr_eq(one, other) || one == other,
            _ => false,
        }
    }
}

impl Hash for AnyCube {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        match self {
            AnyCube::Small(small) => small.hash(hasher),
            AnyCube::Large(cube) => cube.stickers().hash(hasher),
        }
    }
}

impl Faces for AnyCube {
    #[inline]
    fn turn(&mut self, letter: Letter, layer: i32, times: i32) -> Result<Readings, End> {
        match self {
            AnyCube::Small(small) => {
                end_if(spins_wrongly(small.size(), letter, layer, times), End::Difference)?;
                let (sums, is_solved) = small.turn(letter.turn(small.size(), layer, times));
                Ok(Readings { sums, unsolved: !is_solved })
            }
            AnyCube::Large(cube) => turn_large(cube, letter, layer, times),
        }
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
