//! The 2×2×2 and the 3×3×3 in two 32-byte vectors, where any run of turns is two byte shuffles.
//!
//! Corners, edges and centres never change places with each other, so no shuffle has to cross from
//! one vector to the other. The first holds the corner stickers, four to a face, and then the six
//! centres. The second holds the edge stickers, four to a face. The bytes that are left are 0.

use std::sync::OnceLock;

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u8x32, u32x8};

use super::{Cube, Face, Size, Turn, geometry, solved_sums};

const FIRST_CENTRE: usize = 24;
/// A byte that holds no sticker.
const SPARE: u8 = 31;

/// Puts each centre into the first byte of its face's four, and 0 everywhere else.
const SPREAD_CENTRES: [u8; 32] = {
    let (mut shuffle, mut face) = ([SPARE; 32], 0);
    while face < 6 {
        shuffle[4 * face] = (FIRST_CENTRE + face) as u8;
        face += 1;
    }
    shuffle
};

/// Stickers, or a permutation that says from which byte of its own vector each byte comes.
#[derive(Clone, Copy, Debug, PartialEq, Hash)]
#[repr(align(64))]
pub(crate) struct Packed([[u8; 32]; 2]);

/// The vector and the byte that hold a sticker.
fn slot(size: Size, sticker: usize) -> (usize, usize) {
    let (face, within) = (sticker / size.area(), sticker % size.area());
    match (size.get(), within) {
        (2, _) => (0, 4 * face + within),
        (_, 4) => (0, FIRST_CENTRE + face),
        // On a face of nine, the corners are 0, 2, 6 and 8, and the edges 1, 3, 5 and 7.
        _ => (within % 2, 4 * face + [0, 0, 1, 1, 0, 2, 2, 3, 3][within]),
    }
}

impl Packed {
    pub(crate) const EMPTY: Packed = Packed([[0; 32]; 2]);

    pub(crate) fn fits(size: Size) -> bool {
        size <= Size::THREE
    }

    pub(crate) fn of(cube: &Cube) -> Packed {
        let mut packed = Packed::EMPTY;
        let rows =
            Face::ALL.into_iter().flat_map(|face| (0..cube.size.get()).map(move |row| (face, row)));
        for (index, sticker) in rows.flat_map(|(face, row)| cube.row(face, row)).enumerate() {
            let (vector, byte) = slot(cube.size, index);
            packed.0[vector][byte] = sticker;
        }
        packed
    }

    /// Writes the stickers back into the cube that they came from.
    pub(crate) fn unpack(&self, cube: &mut Cube) {
        (cube.spin, cube.sums) = ([0; 6], [0; 6]);
        for (index, sticker) in cube.stored.iter_mut().enumerate() {
            let (vector, byte) = slot(cube.size, index);
            *sticker = self.0[vector][byte];
            cube.sums[index / cube.size.area()] += i32::from(*sticker);
        }
    }

    pub(crate) fn identity() -> Packed {
        Packed([std::array::from_fn(|byte| byte as u8); 2])
    }

    fn permutation(size: Size, turn: Turn) -> Packed {
        let mut packed = Packed::identity();
        for (to, from) in geometry::permutation(size, turn).into_iter().enumerate() {
            let (vector, byte) = slot(size, to);
            packed.0[vector][byte] = slot(size, from).1 as u8;
        }
        packed
    }
}

/// Every turn of one small cube as a permutation.
pub(crate) struct Turns(Vec<Packed>);

impl Turns {
    pub(crate) fn of(size: Size) -> &'static Turns {
        static TABLES: [OnceLock<Turns>; 2] = [const { OnceLock::new() }; 2];
        TABLES[size.get() - 2].get_or_init(|| {
            let turn = |id: usize| Turn {
                face: Face::ALL[id / 12],
                layer: id / 4 % 3,
                quarters: id as u8 % 4,
            };
            Turns((0..72).map(|id| Packed::permutation(size, turn(id))).collect())
        })
    }

    /// Names a turn of a layer inside the cube. The turns of one layer are four in a row.
    pub(crate) fn id(turn: Turn) -> u8 {
        (turn.face as u8 * 3 + turn.layer as u8) * 4 + turn.quarters % 4
    }

    #[inline(always)]
    pub(crate) fn get(&self, id: u8) -> &Packed {
        &self.0[usize::from(id)]
    }

    /// The one permutation that does all these turns in order.
    pub(crate) fn fuse(&self, level: fearless_simd::Level, ids: &[u8]) -> Packed {
        dispatch!(level, simd => {
            let mut fused = Vectors::load(simd, &Packed::identity());
            for &id in ids {
                fused = fused.permute(simd, self.get(id));
            }
            fused.store()
        })
    }
}

/// A [`Packed`] in registers.
#[derive(Clone, Copy)]
pub(crate) struct Vectors<S: Simd>(u8x32<S>, u8x32<S>);

impl<S: Simd> Vectors<S> {
    #[inline(always)]
    pub(crate) fn load(simd: S, packed: &Packed) -> Self {
        Vectors(u8x32::from_slice(simd, &packed.0[0]), u8x32::from_slice(simd, &packed.0[1]))
    }

    #[inline(always)]
    pub(crate) fn store(self) -> Packed {
        Packed([self.0.into(), self.1.into()])
    }

    #[inline(always)]
    pub(crate) fn permute(self, simd: S, by: &Packed) -> Self {
        let by = Vectors::load(simd, by);
        Vectors(self.0.swizzle_dyn(by.0), self.1.swizzle_dyn(by.1))
    }

    /// The six sums and two zeros.
    #[inline(always)]
    pub(crate) fn sums(self, simd: S) -> u32x8<S> {
        let centres = self.0.swizzle_dyn(u8x32::from_slice(simd, &SPREAD_CENTRES));
        let faces: u32x8<S> = (self.0 + self.1 + centres).bitcast();
        // The product's top byte is the sum of a lane's four, and no sum is large enough to carry.
        // The last two lanes hold the centres themselves, and are multiplied away.
        const ADD: u32 = 0x0101_0101;
        (faces * u32x8::from_slice(simd, &[ADD, ADD, ADD, ADD, ADD, ADD, 0, 0])) >> 24
    }
}

/// What [`Vectors::sums`] gives exactly when turns have solved this cube.
pub(crate) fn sums_when_solved(cube: &Cube) -> [u32; 8] {
    let [a, b, c, d, e, f] = solved_sums(cube.size).map(|sum| sum as u32);
    [a, b, c, d, e, f, 0, u32::from(!cube.balanced)]
}
