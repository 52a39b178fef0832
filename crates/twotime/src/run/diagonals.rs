//! The engine for short tapes and busy halves: an anti-diagonal at a time, a column to a lane.
//!
//! A moment's tape is the tape to its left plus the sum of all the steps that have led into its
//! column. Both come from the anti-diagonal before, so the moments of one are independent.
//!
//! Lanes have 32 bits, however big the cells get. Every few anti-diagonals, whatever a cell has in
//! excess of what it could lose before the next time is set aside in 64 bits. What stays in the
//! lane can then neither overflow nor be zero unless the cell is.

use std::ops::RangeInclusive;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use super::steps::{self, Steps};
use crate::lanes::{self, Vector};
use crate::time::MAX_TIME;
use crate::{Program, Tape, Time};

/// The most lanes in any vector. Each array has this many before column 0 and after the last.
const MARGIN: usize = 16;
/// How many anti-diagonals pass before the excess is set aside again.
pub(super) const PERIOD: usize = 256;
const _: () = assert!(2 * drift(PERIOD, MAX_TIME) < i32::MAX as u64);

/// How far a cell can move along a row in `period` steps. No column has more than 2y + 1 steps in
/// it.
const fn drift(period: usize, rows: u32) -> u64 {
    period as u64 * (2 * rows as u64 + 1)
}

#[derive(Debug)]
pub(super) struct Diagonals {
    level: Level,
    period: usize,
    x: Steps,
    y: Steps,
    start: Tape,
    end: Time,
    /// How many anti-diagonals are done. The arrays hold each column's state at the last of them.
    done: usize,
    moments_done: u64,
    /// The length of each array.
    stride: usize,
    pointers: Vec<u32>,
    /// The sum of the moves that have led into the column, modulo the tape's length.
    shifts: Vec<u32>,
    x_words: Vec<u32>,
    y_words: Vec<u32>,
    /// For each cell: an array of its values, then one of the changes that have led into the
    /// column.
    cells: Vec<u32>,
    /// For each cell, an array of what was last set aside. It belongs to the row, so it goes
    /// stale by a column with each anti-diagonal.
    excess: Vec<i64>,
}

impl Diagonals {
    pub(super) fn new(
        level: Level,
        period: usize,
        program: &Program,
        start: &Tape,
        end: Time,
    ) -> Diagonals {
        let [x, y] = [&program.x, &program.y].map(|half| Steps::new(half, start.len(), level));
        // An odd number of cache lines, or the arrays would all fall in the same cache sets.
        let stride = ((end.x as usize / MARGIN + 3) | 1) * MARGIN;
        let (mut cells, mut excess) =
            (vec![0; 2 * stride * start.len()], vec![0; stride * start.len()]);
        for (cell, &value) in start.cells.iter().enumerate() {
            // To the left of column 0 lies the starting tape, for ever.
            let kept = lanes::narrowed(value, drift(period, end.y));
            cells[2 * cell * stride + MARGIN - 1] = kept as u32;
            excess[cell * stride + MARGIN - 1] = value - kept;
        }
        Diagonals {
            level,
            period,
            start: start.clone(),
            end,
            done: 0,
            moments_done: 0,
            stride,
            pointers: vec![start.pointer as u32; stride],
            shifts: vec![0; stride],
            x_words: vec![x.opening; stride],
            y_words: vec![y.opening; stride],
            cells,
            excess,
            x,
            y,
        }
    }

    pub(super) fn moments_done(&self) -> u64 {
        self.moments_done
    }

    pub(super) fn advance(&mut self, budget: u64) -> Option<Tape> {
        let (width, height) = (self.end.x as usize, self.end.y as usize);
        let limit = self.moments_done.saturating_add(budget / self.start.len().div_ceil(4) as u64);
        while self.done <= width + height {
            if self.moments_done > limit {
                return None;
            }
            let (first, last) = (self.done.saturating_sub(height), self.done.min(width));
            dispatch!(self.level, simd => self.step(simd, first, last));
            self.moments_done += (last - first + 1) as u64;
            self.done += 1;
            if self.done.is_multiple_of(self.period) || self.done > width + height {
                self.set_aside(first..=last, (self.done - 1) % self.period + 1);
            }
        }
        let last = MARGIN + width;
        let arrays = self.cells.chunks(2 * self.stride).zip(self.excess.chunks(self.stride));
        let cells = arrays.map(|(values, excess)| i64::from(values[last] as i32) + excess[last]);
        Some(Tape { cells: cells.collect(), pointer: self.pointers[last] as usize })
    }

    /// Splits the cells anew between lanes and excess, `elapsed` anti-diagonals after the last
    /// time.
    fn set_aside(&mut self, columns: RangeInclusive<usize>, elapsed: usize) {
        let drift = drift(self.period, self.end.y);
        let arrays =
            self.cells.chunks_mut(2 * self.stride).zip(self.excess.chunks_mut(self.stride));
        for (values, excess) in arrays {
            for column in columns.clone().rev() {
                let at = MARGIN + column;
                // A row that has begun since then has the excess of the starting tape.
                let row_was_at = at.saturating_sub(elapsed).max(MARGIN - 1);
                let value = i64::from(values[at] as i32) + excess[row_was_at];
                let kept = lanes::narrowed(value, drift);
                (values[at], excess[at]) = (kept as u32, value - kept);
            }
        }
    }

    /// Moves the columns `first..=last` on by one anti-diagonal.
    #[inline(always)]
    fn step<S: Simd>(&mut self, simd: S, first: usize, last: usize) {
        self.step_in::<S, S::u32s>(simd, first, last);
    }

    #[inline(always)]
    fn step_in<S: Simd, V: Vector<S, Element = u32>>(
        &mut self,
        simd: S,
        first: usize,
        last: usize,
    ) {
        let (zero, length) = (V::all(simd, 0), V::all(simd, self.start.len() as i64));
        let (pointers, shifts) =
            (&mut self.pointers[..self.stride], &mut self.shifts[..self.stride]);
        let (x_words, y_words) =
            (&mut self.x_words[..self.stride], &mut self.y_words[..self.stride]);
        // From right to left, so that each vector still finds the old state on its left. Lanes left
        // of `first` go on past the end, which feeds nothing that is wanted.
        for vector in (first / V::LEN..last / V::LEN + 1).rev() {
            let at = MARGIN + vector * V::LEN;
            let (here, left) = (at..at + V::LEN, at - 1..at - 1 + V::LEN);
            let x_word = V::from_slice(simd, &x_words[left.clone()]);
            let x_cell = V::from_slice(simd, &pointers[left.clone()]);
            let y_word = V::from_slice(simd, &y_words[here.clone()]);
            let y_cell = V::from_slice(simd, &pointers[here.clone()]);

            let moves = steps::shift(x_word) + steps::shift(y_word);
            let shift =
                (V::from_slice(simd, &shifts[here.clone()]) + moves).reduced_either_way(length);
            let pointer = (x_cell + shift).reduced(length);
            shift.store_slice(&mut shifts[here.clone()]);
            pointer.store_slice(&mut pointers[here.clone()]);

            let (x_change, y_change) = (steps::change(x_word), steps::change(y_word));
            let (mut cell, mut seen) = (zero, zero);
            let mut rest = &mut self.cells[..];
            while let Some((values, others)) = rest.split_at_mut_checked(self.stride) {
                let changes;
                (changes, rest) = others.split_at_mut(self.stride);
                let change = V::from_slice(simd, &changes[here.clone()])
                    + x_change.only(x_cell.simd_eq(cell))
                    + y_change.only(y_cell.simd_eq(cell));
                let value = V::from_slice(simd, &values[left.clone()]) + change;
                change.store_slice(&mut changes[here.clone()]);
                value.store_slice(&mut values[here.clone()]);
                seen |= value.only(pointer.simd_eq(cell));
                cell += V::all(simd, 1);
            }

            let on_zero = seen.simd_eq(zero);
            self.x.follow(x_word, on_zero, &mut x_words[here.clone()]);
            self.y.follow(y_word, on_zero, &mut y_words[here]);
        }
        // Columns right of `last` have not begun, so the steps that their lanes took are taken
        // back.
        let waiting = MARGIN + last + 1..MARGIN + last + V::LEN;
        x_words[waiting.clone()].fill(self.x.opening);
        y_words[waiting].fill(self.y.opening);
    }
}
