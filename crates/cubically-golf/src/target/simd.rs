//! The vector kernels. Each tries up to 64 pieces of code on low bytes at once, and returns a mask
//! of the lanes that may reach the target. Only those are then worked out in full.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f64x8, i32x8, mask8x64, u8x16, u8x32, u8x64, u64x2, u64x8};
use oddball_cubically::Location;

use crate::target::cells::{Cells, Values};
use crate::target::turn::LayerTurn;

/// The locations that the eight operand lanes stand for.
pub(super) const OPERANDS: [Location; 8] = {
    let [a, b, c, d, e, f] = Location::FACES;
    [a, b, c, d, e, f, Location::INPUT, Location::UNSOLVED]
};

/// The places of the set bits, from the lowest.
#[inline]
pub(super) fn bits(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        place
    })
}

/// A turn moves four lines of three cells from face to face. Each line has a lane, and a quarter
/// turn brings each the line of the next lane of its four. An axis fills a block of 16 lanes.
#[derive(Clone)]
pub(crate) struct Lines {
    /// The three cells of each line. A spare lane has a cell that is always 0.
    pub(super) cells: [[u8; 64]; 3],
    pub(super) faces: [u8; 64],
    /// The low byte of each cell's weight.
    pub(super) weights: [u8; 64],
}

impl Lines {
    pub(super) const fn first_lane(layer: u8) -> usize {
        (layer / 3 * 16 + layer % 3 * 4) as usize
    }

    #[inline]
    pub(super) fn turn(lane: usize, quarters: u8) -> LayerTurn {
        LayerTurn { layer: (lane / 16 * 3 + lane % 16 / 4) as u8, quarters }
    }

    /// The lanes of a set of layers.
    #[inline]
    pub(super) fn lanes(layers: u16) -> u64 {
        const OF_AXIS: [u64; 8] = [0, 0xf, 0xf0, 0xff, 0xf00, 0xf0f, 0xff0, 0xfff];
        (0..3).map(|axis| OF_AXIS[usize::from(layers >> (3 * axis) & 7)] << (16 * axis)).sum()
    }
}

const fn table(step: usize, modulus: usize, turn: usize) -> [u8; 64] {
    let (mut table, mut lane) = ([0; 64], 0);
    while lane < 64 {
        let turned = lane / 4 * 4 + (lane + turn) % 4;
        table[lane] = (turned / step % modulus) as u8;
        lane += 1;
    }
    table
}

/// For 0 to 3 quarter turns, the lane of its block from which each lane's line comes.
const INCOMING: [[u8; 64]; 4] =
    [table(1, 16, 0), table(1, 16, 1), table(1, 16, 2), table(1, 16, 3)];
/// The row of each lane of an 8×8 grid.
const ROWS: [u8; 64] = table(8, 8, 0);

#[inline(always)]
fn unpack<S: Simd>(simd: S, cells: &Cells) -> u8x64<S> {
    let packed = u8x32::load_array_ref(simd, &cells.0);
    (packed & 15).combine(packed >> 4)
}

/// An 8×8 grid with `bytes` in each row.
#[inline(always)]
fn across<S: Simd>(simd: S, bytes: [u8; 8]) -> u8x64<S> {
    let block: u8x16<S> = u64x2::splat(simd, u64::from_le_bytes(bytes)).bitcast();
    u8x64::block_splat(block)
}

/// An 8×8 grid with `bytes` in each column.
#[inline(always)]
fn down<S: Simd>(simd: S, bytes: [u8; 8]) -> u8x64<S> {
    across(simd, bytes).swizzle_dyn_within_blocks(ROWS)
}

/// The lanes in which one of [`BYTEWISE`](super::operators::BYTEWISE) gives `target`.
#[inline(always)]
fn reaches<S: Simd>(notepad: u8x64<S>, operand: u8x64<S>, target: u8) -> u64 {
    let sums = (notepad + operand).simd_eq(target) | (notepad - operand).simd_eq(target);
    let logic = (notepad | operand).simd_eq(target) | (notepad & operand).simd_eq(target);
    let mixes = (notepad ^ operand).simd_eq(target) | (notepad * operand).simd_eq(target);
    (sums | logic | mixes | operand.simd_eq(target)).to_bitmask()
}

pub(super) fn permute(level: Level, cells: &Cells, sources: &[u8; 64]) -> Cells {
    dispatch!(level, simd => {
        let (low, high) = unpack(simd, cells).swizzle_dyn(*sources).split();
        Cells((low | high << 4).to_array())
    })
}

/// Bit `8i + j` is set if one call takes notepad `i` to `target` with operand `j`.
pub(super) fn one_call(level: Level, notepads: [u8; 8], operands: [u8; 8], target: u8) -> u64 {
    dispatch!(level, simd => reaches(down(simd, notepads), across(simd, operands), target))
}

/// For each of [`CHAINED`](super::operators::CHAINED), two masks.
/// Bit `8i + j` of the first is set if the command gives
/// `target` with operands `i` and `j`, and of the second if with operand `i` it gives `nearby[j]`.
pub(super) fn two_calls(
    level: Level,
    notepad: u8,
    operands: [u8; 8],
    nearby: [u8; 8],
    target: u8,
) -> [[u64; 2]; 4] {
    dispatch!(level, simd => {
        let (first, second) = (down(simd, operands), across(simd, operands));
        let (notepad, nearby) = (u8x64::splat(simd, notepad), across(simd, nearby));
        let once = [notepad + first, notepad - first, notepad ^ first, notepad * first];
        let twice = [once[0] + second, once[1] - second, once[2] ^ second, once[3] * second];
        let mut masks = [[0; 2]; 4];
        for op in 0..4 {
            masks[op][0] = twice[op].simd_eq(target).to_bitmask();
            masks[op][1] = once[op].simd_eq(nearby).to_bitmask();
        }
        masks
    })
}

/// The lanes in which `notepad` times the reciprocal, rounded towards 0, has the low byte `target`.
#[inline(always)]
fn divides<S: Simd>(simd: S, notepad: i32, reciprocals: f64x8<S>, target: u8) -> u64 {
    // Adding this leaves the nearest whole number in the lowest bits.
    const ROUNDER: f64 = (3u64 << 51) as f64;
    // The half keeps an exact quotient clear of the rounding error.
    let dividend = f64::from(notepad.unsigned_abs()) + 0.5;
    let quotients: u64x8<S> = (reciprocals * dividend - 0.5 + ROUNDER).bitcast();
    let target = if notepad < 0 { target.wrapping_neg() } else { target };
    (quotients & 255).simd_eq(u64x8::splat(simd, u64::from(target))).to_bitmask()
}

/// The lanes in which a shift either way gives the low byte `target`.
#[inline(always)]
fn shifts<S: Simd>(notepad: i32x8<S>, counts: i32x8<S>, target: u8) -> u64 {
    let (counts, target) = (counts & 31, i32::from(target));
    ((notepad << counts & 255).simd_eq(target) | (notepad >> counts & 255).simd_eq(target))
        .to_bitmask()
}

/// Bit `8i + j` is set if dividing or shifting notepad `i` by face `j` gives `target`.
pub(super) fn wide_call(level: Level, notepads: &[i32], values: &Values, target: u8) -> u64 {
    dispatch!(level, simd => {
        let reciprocals = f64x8::splat(simd, 1.0) / f64x8::from_fn(simd, |at| f64::from(values[at]));
        let counts = i32x8::from_slice(simd, &values[..8]);
        let mut hits = 0;
        for (row, &notepad) in notepads.iter().enumerate() {
            let shifted = shifts(i32x8::splat(simd, notepad), counts, target);
            hits |= ((divides(simd, notepad, reciprocals, target) | shifted) & 0x3f) << (8 * row);
        }
        hits
    })
}

/// Bit `i` is set if dividing or shifting the notepad by `i` gives `target`, for `i` below 48.
#[inline(always)]
fn wide_operands<S: Simd>(simd: S, notepad: i32, target: u8) -> u64 {
    const RECIPROCALS: [[f64; 8]; 6] = {
        let (mut table, mut divisor) = ([[1.0; 8]; 6], 1);
        while divisor < 48 {
            table[divisor / 8][divisor % 8] = 1.0 / divisor as f64;
            divisor += 1;
        }
        table
    };
    let mut operands = 0;
    for (row, reciprocals) in RECIPROCALS.iter().enumerate() {
        let counts = i32x8::from_fn(simd, |lane| (8 * row + lane) as i32);
        let divided = divides(simd, notepad, f64x8::load_array_ref(simd, reciprocals), target);
        operands |= (divided | shifts(i32x8::splat(simd, notepad), counts, target)) << (8 * row);
    }
    operands
}

/// The lanes of [`Lines`] whose face a turn changes to a sum that helps.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Turned {
    /// The new sum is the target.
    pub(super) equals: u64,
    /// One call with the new sum takes the notepad to the target.
    pub(super) reaches: u64,
}

/// Tries every turn of one quarter turn, or of one to three if `all`, without making any.
pub(super) fn one_turn(
    level: Level,
    lines: &Lines,
    cells: &Cells,
    operands: [u8; 8],
    (notepad, target): (i32, u8),
    all: bool,
) -> [Turned; 3] {
    dispatch!(level, simd => {
        let cells = unpack(simd, cells) * u8x64::load_array_ref(simd, &lines.weights);
        let [a, b, c] = lines.cells;
        let outgoing = cells.swizzle_dyn(a) + cells.swizzle_dyn(b) + cells.swizzle_dyn(c);
        let staying = across(simd, operands).swizzle_dyn_within_blocks(lines.faces) - outgoing;
        let wide = mask8x64::from_bitmask(simd, wide_operands(simd, notepad, target));
        let wide: u8x64<_> = wide.to_vector().bitcast();
        let mut turned = [Turned::default(); 3];
        for quarters in 1..if all { 4 } else { 2 } {
            let incoming = outgoing.swizzle_dyn_within_blocks(INCOMING[quarters]);
            let changed = !incoming.simd_eq(outgoing).to_bitmask();
            let sums = staying + incoming;
            let widely = !wide.swizzle_dyn_precise(sums).simd_eq(0).to_bitmask();
            turned[quarters - 1] = Turned {
                equals: changed & sums.simd_eq(target).to_bitmask(),
                reaches: changed & (reaches(u8x64::splat(simd, notepad as u8), sums, target) | widely),
            };
        }
        turned
    })
}
