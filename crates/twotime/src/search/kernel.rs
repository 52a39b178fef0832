//! Computes one row of moments for a vector of candidates.
//!
//! Between two rows, each column keeps the sum of the steps that have led into it, for each cell
//! and then for the pointer, and the outer half's state. A row's tapes are the running totals of
//! those sums.

use fearless_simd::prelude::*;

use super::fetch::Halves;
use super::layout::Layout;
use super::shape::Candidate;
use super::trial::{Goal, Trial};
use crate::lanes::{self, Table, Vector};

/// A vector for each cell. An array stays in registers, and unrolls the loops over it.
pub(super) trait Cells<V>: AsRef<[V]> + AsMut<[V]> {
    /// Whether the sum of three places on the tape is an index of a [`Table`].
    const IS_SHORT: bool;

    fn filled(value: V, length: usize) -> Self;
}

impl<V: Copy, const N: usize> Cells<V> for [V; N] {
    const IS_SHORT: bool = 3 * (N - 1) < Table::LEN;

    #[inline(always)]
    fn filled(value: V, _: usize) -> Self {
        [value; N]
    }
}

impl<V: Copy> Cells<V> for Vec<V> {
    const IS_SHORT: bool = false;

    #[inline(always)]
    fn filled(value: V, length: usize) -> Self {
        vec![value; length]
    }
}

/// After its cells, a column has the pointer's sum and the outer half's state.
const SHIFT: usize = 0;
const STATE: usize = 1;
const EXTRAS: usize = 2;

/// The length of the columns between two rows, in vectors.
pub(super) fn row_length(layout: &Layout, trial: &Trial) -> usize {
    (trial.start.len() + EXTRAS) * (layout.at.x as usize + 1)
}

pub(super) struct Kernel<'a, S, V, C, const LONG: bool> {
    simd: S,
    layout: &'a Layout,
    pub(super) inner: Halves<'a, V, LONG>,
    pub(super) outer: Halves<'a, V, LONG>,
    start: C,
    /// On a short tape, the place that each sum of places comes to.
    places: V,
    tape: C,
    pointer: V,
    /// The inner half's step into the next column: its changes, its shift and the state after it.
    carried: C,
    carried_shift: V,
    inner_state: V,
}

impl<'a, S: Simd, V: Vector<S>, C: Cells<V>, const LONG: bool> Kernel<'a, S, V, C, LONG> {
    #[inline(always)]
    pub(super) fn new(simd: S, layout: &'a Layout, trial: &Trial, lanes: &[Candidate]) -> Self {
        let (zero, cells) = (V::all(simd, 0), trial.start.len());
        let mut start = C::filled(zero, cells);
        let cells = start.as_ref().len();
        for (start, &value) in start.as_mut().iter_mut().zip(&trial.start.cells) {
            *start = V::all(simd, lanes::narrowed(value, layout.reach));
        }
        Kernel {
            simd,
            layout,
            inner: Halves::new(simd, &layout.inner, lanes, cells),
            outer: Halves::new(simd, &layout.outer, lanes, cells),
            start,
            places: V::from_table(simd, &Table::new(|sum| (sum % cells) as u8)),
            tape: C::filled(zero, cells),
            pointer: zero,
            carried: C::filled(zero, cells),
            carried_shift: zero,
            inner_state: zero,
        }
    }

    #[inline(always)]
    fn cells(&self) -> usize {
        self.tape.as_ref().len()
    }

    /// Sets the columns as they are before the first row.
    #[inline(always)]
    pub(super) fn clear(&self, columns: &mut [V]) {
        columns.fill(V::all(self.simd, 0));
        for column in columns.chunks_exact_mut(self.cells() + EXTRAS) {
            column[self.cells() + STATE] = V::all(self.simd, self.layout.outer.first_state.into());
        }
    }

    /// Notes the slots that the outer half is about to run.
    #[inline(always)]
    pub(super) fn note_outer_reach(&mut self, columns: &[V]) {
        for column in columns.chunks_exact(self.cells() + EXTRAS) {
            self.outer.note_reach(column[self.cells() + STATE]);
        }
    }

    /// Runs a row in which both halves step, other than the last such.
    #[inline(always)]
    pub(super) fn row(&mut self, before: &[V], after: &mut [V]) {
        let size = self.cells() + EXTRAS;
        let (stepping, rest) = before.split_at(self.layout.inner_steps * size);
        let (stepped, after) = after.split_at_mut(stepping.len());
        self.begin_row();
        for (before, after) in stepping.chunks_exact(size).zip(stepped.chunks_exact_mut(size)) {
            let shift = self.arrive::<true>(before);
            let on_zero = self.is_on_zero();
            self.step_outer::<true>(before, after, shift, on_zero);
            self.step_inner(on_zero);
        }
        let shift = self.arrive::<true>(&rest[..size]);
        self.step_outer::<true>(rest, &mut after[..size], shift, self.is_on_zero());
        for (before, after) in
            rest[size..].chunks_exact(size).zip(after[size..].chunks_exact_mut(size))
        {
            let shift = self.arrive::<false>(before);
            self.step_outer::<false>(before, after, shift, self.is_on_zero());
        }
    }

    /// Runs the last row in which both halves step. Nothing tells the columns beyond the inner half
    /// apart after it, so they are added to the one before them, and the outer half needs no state.
    #[inline(always)]
    pub(super) fn last_outer_row(&mut self, before: &[V], after: &mut [V]) {
        let (cells, steps) = (self.cells(), self.layout.inner_steps);
        let size = cells + EXTRAS;
        let (stepping, rest) = before.split_at(steps * size);
        self.begin_row();
        for (before, after) in stepping.chunks_exact(size).zip(after.chunks_exact_mut(size)) {
            let shift = self.arrive::<true>(before);
            self.add_outer_step::<true>(before, after, shift);
            self.step_inner(self.is_on_zero());
        }
        let first_pointer = self.pointer;
        let mut own_shifts = V::all(self.simd, 0);
        self.pointer = self.wrapped(self.pointer + self.carried_shift);
        for column in rest.chunks_exact(size) {
            self.pointer = self.wrapped(self.pointer + column[cells + SHIFT]);
            let (change, shift) = self.outer.effects(self.simd, column[cells + STATE]);
            for (cell, &sum) in column[..cells].iter().enumerate() {
                let step = change.only(self.is_on(cell));
                self.carried.as_mut()[cell] += sum + step;
            }
            own_shifts = self.wrapped(own_shifts + shift);
        }
        let after = &mut after[steps * size..][..size];
        after[..cells].copy_from_slice(self.carried.as_ref());
        let shift = self.wrapped(self.pointer + V::all(self.simd, cells as i64) - first_pointer);
        after[cells + SHIFT] = self.wrapped(shift + own_shifts);
    }

    /// Runs a row after the outer half has ended. Only the columns that the inner half reaches change.
    #[inline(always)]
    pub(super) fn inner_row(&mut self, columns: &mut [V]) {
        self.begin_row();
        let columns = columns.chunks_exact_mut(self.cells() + EXTRAS);
        for (steps_left, column) in (0..self.layout.inner_steps + 1).rev().zip(columns) {
            let shift = self.arrive::<true>(column);
            column[self.cells() + SHIFT] = if C::IS_SHORT { self.wrapped(shift) } else { shift };
            for cell in 0..self.cells() {
                column[cell] = self.sum::<true>(column, cell);
            }
            if steps_left > 0 {
                self.step_inner(self.is_on_zero());
            }
        }
    }

    /// Runs the last row, from which the outer half's steps feed nothing.
    #[inline(always)]
    pub(super) fn last_row(&mut self, before: &[V]) {
        let mut columns = before.chunks_exact(self.cells() + EXTRAS);
        self.begin_row();
        for _ in 0..self.layout.inner_steps {
            let Some(column) = columns.next() else { return };
            self.arrive::<true>(column);
            self.step_inner(self.is_on_zero());
        }
        if let Some(column) = columns.next() {
            self.arrive::<true>(column);
        }
    }

    /// After the last row, a bit for each lane that meets the goal.
    #[inline(always)]
    pub(super) fn meets(&self, goal: &Goal) -> u64 {
        let (simd, zero) = (self.simd, V::all(self.simd, 0));
        let mut wrong = zero;
        if let Some(cell) = goal.pointer {
            wrong = self.pointer ^ V::all(simd, cell as i64);
        }
        for cell in 0..self.cells() {
            if let Some(change) = goal.changes[cell] {
                let wanted = V::all(simd, lanes::narrowed(change, self.layout.reach));
                wrong |= (self.tape.as_ref()[cell] - self.start.as_ref()[cell]) ^ wanted;
            }
        }
        wrong.simd_eq(zero).to_bitmask()
    }

    #[inline(always)]
    fn begin_row(&mut self) {
        let zero = V::all(self.simd, 0);
        for cell in 0..self.cells() {
            self.tape.as_mut()[cell] = self.start.as_ref()[cell];
            self.carried.as_mut()[cell] = zero;
        }
        self.pointer = zero;
        self.carried_shift = zero;
        self.inner_state = V::all(self.simd, self.layout.inner.first_state.into());
    }

    /// Brings the tape to a column's moment, and gives the column's sum for the pointer, which on a
    /// short tape may be of two places. `CARRIES` is false once the inner half has ended.
    #[inline(always)]
    fn arrive<const CARRIES: bool>(&mut self, column: &[V]) -> V {
        let mut shift = column[self.cells() + SHIFT];
        if CARRIES {
            shift += self.carried_shift;
            shift = if C::IS_SHORT { shift } else { self.wrapped(shift) };
        }
        self.pointer = self.wrapped(self.pointer + shift);
        for cell in 0..self.cells() {
            let sum = self.sum::<CARRIES>(column, cell);
            self.tape.as_mut()[cell] += sum;
        }
        shift
    }

    #[inline(always)]
    fn step_outer<const CARRIES: bool>(
        &self,
        before: &[V],
        after: &mut [V],
        shift: V,
        on_zero: V::Mask,
    ) {
        self.add_outer_step::<CARRIES>(before, after, shift);
        after[self.cells() + STATE] = self.outer.next(before[self.cells() + STATE], on_zero);
    }

    #[inline(always)]
    fn add_outer_step<const CARRIES: bool>(&self, before: &[V], after: &mut [V], shift: V) {
        let (change, own_shift) = self.outer.effects(self.simd, before[self.cells() + STATE]);
        for (cell, after) in after[..self.cells()].iter_mut().enumerate() {
            *after = self.sum::<CARRIES>(before, cell) + change.only(self.is_on(cell));
        }
        after[self.cells() + SHIFT] = self.wrapped(shift + own_shift);
    }

    #[inline(always)]
    fn step_inner(&mut self, on_zero: V::Mask) {
        self.inner.note_reach(self.inner_state);
        let (change, shift) = self.inner.effects(self.simd, self.inner_state);
        for cell in 0..self.cells() {
            self.carried.as_mut()[cell] = change.only(self.is_on(cell));
        }
        self.carried_shift = shift;
        self.inner_state = self.inner.next(self.inner_state, on_zero);
    }

    #[inline(always)]
    fn sum<const CARRIES: bool>(&self, column: &[V], cell: usize) -> V {
        if CARRIES { column[cell] + self.carried.as_ref()[cell] } else { column[cell] }
    }

    #[inline(always)]
    fn is_on_zero(&self) -> V::Mask {
        let tape = self.tape.as_ref();
        let mut seen = tape[0];
        for (cell, &value) in tape.iter().enumerate().skip(1) {
            seen = self.is_on(cell).select(value, seen);
        }
        seen.simd_eq(V::all(self.simd, 0))
    }

    #[inline(always)]
    fn is_on(&self, cell: usize) -> V::Mask {
        self.pointer.simd_eq(V::all(self.simd, cell as i64))
    }

    /// A sum of two places on the tape, or of three on a short one, as a place.
    #[inline(always)]
    fn wrapped(&self, place: V) -> V {
        match C::IS_SHORT {
            true => self.places.look_up(place),
            false => place.reduced(V::all(self.simd, self.cells() as i64)),
        }
    }
}
