//! Fetches instructions for a vector of candidates, each of which is at its own position.
//!
//! They share their brackets, so one byte shuffle steps all of their instruction pointers, and
//! another turns each pointer into the bit of its slot. A lane's own instructions are bit masks.

use fearless_simd::prelude::*;

use super::shape::{Candidate, Shape};
use crate::Axis;
use crate::lanes::{Lane, Table, Vector};

/// A half's skeleton, by state. State 0 has ended, and state p + 1 is at position p.
#[derive(Debug)]
pub(super) struct Tables {
    pub(super) first_state: u8,
    /// The bits of the half's slots.
    pub(super) slots: u64,
    /// The next state if the cell is not zero, and if it is.
    next: [Table; 2],
    /// The slot's bit within the half's first byte of slots, and within its second.
    bits: [Table; 2],
    /// Where the first byte lies in a candidate's masks.
    offset: u32,
    /// How many bytes the half's slots take.
    bytes: usize,
}

impl Tables {
    pub(super) fn new(shape: &Shape, axis: Axis) -> Tables {
        let (half, bits) = (shape.program.half(axis), &shape.bits[axis as usize]);
        let slots: u64 = bits.iter().sum();
        let offset = slots.trailing_zeros() % u64::BITS;
        let state = |position| half.state(position) as u8;
        let (mut next, mut bytes) = ([[0; Table::LEN]; 2], [[0; Table::LEN]; 2]);
        for (at, bit) in bits.iter().enumerate() {
            for index in 0..2 {
                next[index][at + 1] = state(half.next(at, index == 1));
                bytes[index][at + 1] = (bit >> (offset + 8 * index as u32)) as u8;
            }
        }
        let table = |entries: [u8; Table::LEN]| Table::new(|state| entries[state]);
        Tables {
            first_state: state(0),
            slots,
            next: next.map(table),
            bits: bytes.map(table),
            offset,
            bytes: slots.count_ones().div_ceil(8) as usize,
        }
    }

    /// Whether its slots take a second byte.
    #[inline(always)]
    pub(super) fn is_long(&self) -> bool {
        self.bytes > 1
    }

    /// Puts a byte of each candidate's masks in its lane.
    fn load<L: Lane>(&self, byte: usize, candidates: &[Candidate], masks: [&mut [L]; 2]) {
        let ([moves, negative], offset) = (masks, self.offset + 8 * byte as u32);
        for ((moves, negative), candidate) in moves.iter_mut().zip(negative).zip(candidates) {
            *moves = L::wrapping_from((candidate.moves >> offset) as i64);
            *negative = L::wrapping_from((candidate.negative >> offset) as i64);
        }
    }

    /// Adds a byte from each lane to its candidate's mask of the slots that were reached.
    fn store<L: Lane>(&self, byte: usize, lanes: &[L], reached: &mut [u64]) {
        for (reached, lane) in reached.iter_mut().zip(lanes) {
            *reached |= u64::from(lane.low_byte()) << (self.offset + 8 * byte as u32);
        }
    }
}

/// Eight slots of one half, in every lane.
#[derive(Clone, Copy)]
struct Slots<V> {
    bits: V,
    /// The masks `moves` and `negative` of each lane's own candidate.
    own: [V; 2],
    /// These have the shared instructions too.
    changes: V,
    moves: V,
    positive: V,
    reached: V,
}

impl<V> Slots<V> {
    #[inline(always)]
    fn new<S: Simd>(simd: S, tables: &Tables, byte: usize, candidates: &[Candidate]) -> Self
    where
        V: Vector<S>,
    {
        let zero = V::all(simd, 0);
        let (mut moves, mut negative) = (zero, zero);
        if byte < tables.bytes {
            tables.load(byte, candidates, [moves.as_mut_slice(), negative.as_mut_slice()]);
        }
        Slots {
            bits: V::from_table(simd, &tables.bits[byte]),
            own: [moves, negative],
            changes: !moves,
            moves,
            positive: !negative,
            reached: zero,
        }
    }

    #[inline(always)]
    fn share<S: Simd>(&mut self, simd: S, shared: Candidate, offset: u32)
    where
        V: Vector<S>,
    {
        self.moves = self.own[0] | V::all(simd, (shared.moves >> offset) as i64);
        self.changes = !self.moves;
        self.positive = !(self.own[1] | V::all(simd, (shared.negative >> offset) as i64));
    }

    /// Whether each lane's instruction is a change, is a move, and is positive: not zero if so.
    #[inline(always)]
    fn fetch<S: Simd>(&self, state: V) -> [V; 3]
    where
        V: Vector<S>,
    {
        let bit = self.bits.look_up(state);
        [self.changes & bit, self.moves & bit, self.positive & bit]
    }
}

/// One half, in every lane. Unless it is `LONG`, it has eight slots at most.
pub(super) struct Halves<'a, V, const LONG: bool> {
    tables: &'a Tables,
    next: [V; 2],
    low: Slots<V>,
    high: Slots<V>,
    /// What `>` and `<` add to the pointer, from 0 to the number of cells less one.
    shifts: [V; 2],
}

impl<'a, V, const LONG: bool> Halves<'a, V, LONG> {
    #[inline(always)]
    pub(super) fn new<S: Simd>(
        simd: S,
        tables: &'a Tables,
        candidates: &[Candidate],
        cells: usize,
    ) -> Self
    where
        V: Vector<S>,
    {
        Halves {
            tables,
            next: [V::from_table(simd, &tables.next[0]), V::from_table(simd, &tables.next[1])],
            low: Slots::new(simd, tables, 0, candidates),
            high: Slots::new(simd, tables, 1, candidates),
            shifts: [V::all(simd, i64::from(cells > 1)), V::all(simd, cells as i64 - 1)],
        }
    }

    /// Gives every lane these instructions beside its own.
    #[inline(always)]
    pub(super) fn share<S: Simd>(&mut self, simd: S, shared: Candidate)
    where
        V: Vector<S>,
    {
        self.low.share(simd, shared, self.tables.offset);
        if LONG && self.tables.is_long() {
            self.high.share(simd, shared, self.tables.offset + 8);
        }
    }

    /// What the step from `state` adds to the cell, and to the pointer.
    #[inline(always)]
    pub(super) fn effects<S: Simd>(&self, simd: S, state: V) -> (V, V)
    where
        V: Vector<S>,
    {
        let [mut changes, mut moves, mut positive] = self.low.fetch(state);
        if LONG && self.tables.is_long() {
            let high = self.high.fetch(state);
            (changes, moves, positive) = (changes | high[0], moves | high[1], positive | high[2]);
        }
        let zero = V::all(simd, 0);
        let is_negative = positive.simd_eq(zero);
        let change = V::all(simd, -1).only(is_negative) | V::all(simd, 1);
        let shift = is_negative.select(self.shifts[1], self.shifts[0]);
        (changes.simd_eq(zero).select(zero, change), moves.simd_eq(zero).select(zero, shift))
    }

    #[inline(always)]
    pub(super) fn next<S: Simd>(&self, state: V, on_zero: V::Mask) -> V
    where
        V: Vector<S>,
    {
        on_zero.select(self.next[1].look_up(state), self.next[0].look_up(state))
    }

    /// Notes that each lane takes a step from `state`.
    #[inline(always)]
    pub(super) fn note_reach<S: Simd>(&mut self, state: V)
    where
        V: Vector<S>,
    {
        self.low.reached |= self.low.bits.look_up(state);
        if LONG && self.tables.is_long() {
            self.high.reached |= self.high.bits.look_up(state);
        }
    }

    /// Those of `slots` that any lane has been noted to reach. The notes then start afresh.
    #[inline(always)]
    pub(super) fn take_reached<S: Simd>(&mut self, simd: S, mut slots: u64) -> u64
    where
        V: Vector<S>,
    {
        let (zero, mut reached) = (V::all(simd, 0), 0);
        while slots != 0 {
            let slot = slots & slots.wrapping_neg();
            let byte = |offset: u32| i64::from((slot >> (self.tables.offset + offset)) as u8);
            let lanes = (self.low.reached & V::all(simd, byte(0)))
                | (self.high.reached & V::all(simd, byte(8)));
            reached |= if lanes.simd_eq(zero).all_true() { 0 } else { slot };
            slots ^= slot;
        }
        (self.low.reached, self.high.reached) = (zero, zero);
        reached
    }

    /// Adds the slots that each lane has been noted to reach to its candidate's mask.
    #[inline(always)]
    pub(super) fn report_reach<S: Simd>(&self, reached: &mut [u64])
    where
        V: Vector<S>,
    {
        let bytes = [self.low.reached, self.high.reached];
        for (byte, lanes) in bytes[..self.tables.bytes].iter().enumerate() {
            self.tables.store(byte, lanes.as_slice(), reached);
        }
    }
}
