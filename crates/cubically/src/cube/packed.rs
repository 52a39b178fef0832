//! The 2×2×2 and the 3×3×3 in two 32-byte vectors, where any run of turns is two byte shuffles.
//!
//! Corners, edges and centres never change places with each other, so no shuffle has to cross from
//! one vector to the other. The first holds the corner stickers, four to a face, with three centres
//! before them and three after. The second holds the edge stickers in the same places. The bytes
//! that are left are 0. So each half of a vector serves three faces, and has a byte to spare.

use std::iter::successors;
use std::sync::OnceLock;

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u8x16, u8x32, u32x8};

use super::{Cube, Face, Size, Turn, geometry, solved_sums};

const HALF: usize = 16;
/// A byte of each half that holds no sticker.
const SPARE: [u8; 2] = [3, 15];

/// The first of a face's four bytes.
const fn start(face: usize) -> usize {
    4 + 4 * face
}

const fn centre(face: usize) -> usize {
    if face < 3 { face } else { start(6) + face - 3 }
}

/// Puts each centre into the first byte of its face's four, and 0 everywhere else.
const SPREAD_CENTRES: [u8; 32] = {
    let (mut shuffle, mut face) = ([SPARE[0]; 32], 0);
    let mut byte = HALF;
    while byte < 32 {
        shuffle[byte] = HALF as u8 + SPARE[1];
        byte += 1;
    }
    while face < 6 {
        shuffle[start(face)] = centre(face) as u8;
        face += 1;
    }
    shuffle
};

/// Stickers, or a permutation that says from which byte of its own vector each byte comes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(C, align(64))]
pub struct Packed([[u8; 32]; 2]);

/// The vector and the byte that hold a sticker.
fn slot(size: Size, sticker: usize) -> (usize, usize) {
    let (face, within) = (sticker / size.area(), sticker % size.area());
    match (size.get(), within) {
        (2, _) => (0, start(face) + within),
        (_, 4) => (0, centre(face)),
        // On a face of nine, the corners are 0, 2, 6 and 8, and the edges 1, 3, 5 and 7.
        _ => (within % 2, start(face) + [0, 0, 1, 1, 0, 2, 2, 3, 3][within]),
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

    /// The corners and centres, and then the edges.
    pub fn vectors(&self) -> &[[u8; 32]; 2] {
        &self.0
    }

    /// The shuffle of the first vector that puts each centre among its face's four bytes.
    pub const SPREAD_CENTRES: [u8; 32] = SPREAD_CENTRES;

    /// The first of a face's four bytes in each vector.
    pub fn start_of(face: Face) -> usize {
        start(face as usize)
    }

    /// The sum of a face's stickers.
    pub fn sum(&self, face: Face) -> i32 {
        let (start, centre) = (start(face as usize), centre(face as usize));
        let around = self.0.iter().flat_map(|vector| &vector[start..start + 4]);
        around.chain([&self.0[0][centre]]).map(|&sticker| i32::from(sticker)).sum()
    }

    /// The same stickers, moved.
    #[must_use]
    pub fn permuted(&self, by: &Packed) -> Packed {
        Packed([0, 1].map(|vector| by.0[vector].map(|from| self.0[vector][usize::from(from)])))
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
            let layers = Face::ALL.into_iter().flat_map(|face| (0..3).map(move |it| (face, it)));
            let powers = layers.flat_map(|(face, layer)| {
                let quarter = Packed::permutation(size, Turn { face, layer, quarters: 1 });
                successors(Some(Packed::identity()), move |it| Some(it.permuted(&quarter))).take(4)
            });
            Turns(powers.collect())
        })
    }

    /// Names a turn of a layer inside the cube. The turns of one layer are four in a row.
    #[inline]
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

    #[inline(always)]
    pub(crate) fn sums(self, simd: S) -> Sums<S> {
        let spread = u8x32::from_slice(simd, &SPREAD_CENTRES) & (HALF as u8 - 1);
        Sums::of(simd, self.0 + self.1 + self.0.swizzle_dyn_within_blocks(spread))
    }
}

/// A permutation that is laid out to give the new sums soon. Moving a byte to the other half of a
/// vector is slow on AVX2, so each result is added up from shuffles of the two halves apart.
#[repr(align(64))]
pub(crate) struct Shuffles {
    corners: [[u8; 32]; 2],
    edges: [[u8; 32]; 2],
    spread_centres: [[u8; 32]; 2],
}

impl Shuffles {
    pub(crate) fn of(Packed([corners, edges]): Packed) -> Shuffles {
        let by_half = |sources: [u8; 32]| {
            let within = |half: u8, source: u8| match source / HALF as u8 == half {
                true => source % HALF as u8,
                false => SPARE[usize::from(half)],
            };
            [0, 1].map(|half| sources.map(|source| within(half, source)))
        };
        Shuffles {
            corners: by_half(corners),
            edges: by_half(edges),
            spread_centres: by_half(SPREAD_CENTRES.map(|byte| corners[usize::from(byte)])),
        }
    }

    #[inline(always)]
    pub(crate) fn apply<S: Simd>(&self, simd: S, cube: &mut Packed) -> Sums<S> {
        let corners = shuffle_halves(simd, &cube.0[0], &self.corners);
        let edges = shuffle_halves(simd, &cube.0[1], &self.edges);
        let centres = shuffle_halves(simd, &cube.0[0], &self.spread_centres);
        *cube = Vectors(corners, edges).store();
        Sums::of(simd, corners + edges + centres)
    }
}

#[inline(always)]
fn shuffle_halves<S: Simd>(simd: S, bytes: &[u8; 32], shuffles: &[[u8; 32]; 2]) -> u8x32<S> {
    let low = u8x32::block_splat(u8x16::from_slice(simd, &bytes[..HALF]));
    let high = u8x32::block_splat(u8x16::from_slice(simd, &bytes[HALF..]));
    low.swizzle_dyn_within_blocks(u8x32::from_slice(simd, &shuffles[0]))
        + high.swizzle_dyn_within_blocks(u8x32::from_slice(simd, &shuffles[1]))
}

/// The sums of the six faces, between two zeros.
#[derive(Clone, Copy)]
pub(crate) struct Sums<S: Simd>(u32x8<S>);

impl<S: Simd> Sums<S> {
    /// Adds up each face's four bytes.
    #[inline(always)]
    fn of(simd: S, bytes: u8x32<S>) -> Self {
        // The product's top byte is the sum of a lane's four, and no sum is large enough to carry.
        // The first and last lanes hold the centres themselves, and are multiplied away.
        const ADD: u32 = 0x0101_0101;
        let faces: u32x8<S> = bytes.bitcast();
        Sums((faces * u32x8::from_slice(simd, &[0, ADD, ADD, ADD, ADD, ADD, ADD, 0])) >> 24)
    }

    #[inline(always)]
    pub(crate) fn faces(self) -> [i32; 6] {
        let [_, faces @ .., _] = <[u32; 8]>::from(self.0).map(|sum| sum as i32);
        faces
    }

    #[inline(always)]
    pub(crate) fn are(self, simd: S, solved: &SolvedSums) -> bool {
        self.0.simd_eq(u32x8::from_slice(simd, &solved.0)).all_true()
    }
}

/// The [`Sums`] that a cube has exactly when turns have solved it.
#[derive(Clone, Copy)]
pub(crate) struct SolvedSums([u32; 8]);

impl SolvedSums {
    pub(crate) fn of(cube: &Cube) -> SolvedSums {
        let [a, b, c, d, e, f] = solved_sums(cube.size).map(|sum| sum as u32);
        SolvedSums([0, a, b, c, d, e, f, u32::from(!cube.balanced)])
    }
}
