//! Runs a job's candidates side by side, one to a lane.
//!
//! Beside their own instructions they may share some. A shared slot stays open until the row in
//! which a lane first reaches it. The run forks there, so its four choices share the rows before.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use super::job::{Job, Outcome, Pass};
use super::kernel::{self, Cells, Kernel};
use super::layout::Layout;
use super::shape::Candidate;
use crate::lanes::{Vector, Width};

/// Instructions that all of a job's candidates have beside their own.
#[derive(Clone, Copy, Default)]
pub(super) struct Shared {
    pub(super) fixed: Candidate,
    /// The slots to fill in every way that matters. If there are any, [`Outcome::reached`] is not
    /// filled in.
    pub(super) open: u64,
}

pub(super) fn run(
    level: Level,
    width: Width,
    layout: &Layout,
    job: Job<'_>,
    shared: Shared,
    outcome: &mut Outcome,
) {
    let runner = Runner { layout, job, shared, outcome };
    dispatch!(level, simd => runner.run_at(simd, width));
}

struct Runner<'a> {
    layout: &'a Layout,
    job: Job<'a>,
    shared: Shared,
    outcome: &'a mut Outcome,
}

/// A run that waits to go on from the start of a row.
struct Fork {
    row: u32,
    /// Which buffer has its columns. It and the ones below it must stay as they are.
    buffer: usize,
    shared: Candidate,
}

impl Runner<'_> {
    #[inline(always)]
    fn run_at<S: Simd>(self, simd: S, width: Width) {
        // The usual puzzle has three cells and short halves, and gets copies of the kernel for that.
        let is_long = self.layout.inner.is_long() || self.layout.outer.is_long();
        match (width, self.job.trial.start.len(), is_long) {
            (Width::U8, 3, false) => self.run_in::<S, S::u8s, [_; 3], false>(simd),
            (Width::U8, ..) => self.run_in::<S, S::u8s, Vec<_>, true>(simd),
            (Width::U16, 3, false) => self.run_in::<S, S::u16s, [_; 3], false>(simd),
            (Width::U16, ..) => self.run_in::<S, S::u16s, Vec<_>, true>(simd),
            (Width::U32, ..) => self.run_in::<S, S::u32s, Vec<_>, true>(simd),
        }
    }

    /// Each copy of the kernel is a function of its own, which compiles far faster than all in one.
    /// A browser does that while the search waits, and only for the copies that run.
    #[inline(never)]
    fn run_in<S: Simd, V: Vector<S>, C: Cells<V>, const LONG: bool>(mut self, simd: S) {
        // Each fork keeps one buffer and passes over one more at most.
        let buffers = 2 * (self.shared.open.count_ones() as usize + 1);
        let length = kernel::row_length(self.layout, self.job.trial);
        let mut forks = Vec::new();
        simd.vectorize(
            #[inline(always)]
            || {
                let mut memory = vec![V::all(simd, 0); buffers * length];
                let mut buffers = Vec::from_iter(memory.chunks_exact_mut(length));
                for first in (0..self.job.candidates.len()).step_by(V::LEN) {
                    self.run_vector::<S, V, C, LONG>(simd, first, &mut buffers, &mut forks);
                }
            },
        );
    }

    /// Runs as many candidates as a vector holds, from the one at `first`.
    #[inline(always)]
    fn run_vector<S: Simd, V: Vector<S>, C: Cells<V>, const LONG: bool>(
        &mut self,
        simd: S,
        first: usize,
        buffers: &mut [&mut [V]],
        forks: &mut Vec<Fork>,
    ) {
        let (layout, Job { trial, symmetry, candidates }) = (self.layout, self.job);
        let candidates = &candidates[first..candidates.len().min(first + V::LEN)];
        let in_use = u64::MAX >> (64 - candidates.len());
        let mut kernel = Kernel::<S, V, C, LONG>::new(simd, layout, trial, candidates);
        kernel.clear(buffers[0]);

        let fork = |row, buffer, shared| Fork { row, buffer, shared };
        forks.push(fork(0, 0, self.shared.fixed));
        while let Some(Fork { row: first_row, mut buffer, mut shared }) = forks.pop() {
            // Every row runs the inner half from its start, so its slots cannot wait.
            let needed = self.shared.open & layout.inner.slots & !shared.chosen;
            shared = shared.branch(needed, symmetry, |it| forks.push(fork(0, 0, it)));
            kernel.inner.share(simd, shared);
            kernel.outer.share(simd, shared);
            for row in first_row..layout.outer_steps {
                let open = self.shared.open & !shared.chosen;
                if open != 0 || self.shared.open == 0 {
                    kernel.note_outer_reach(buffers[buffer]);
                }
                if open != 0 {
                    // This run goes on with `+`, which is how an open slot runs already.
                    let needed = kernel.outer.take_reached(simd, open);
                    shared =
                        shared.branch(needed, symmetry, |it| forks.push(fork(row, buffer, it)));
                }
                let free = forks.last().map_or(0, |fork| fork.buffer + 1);
                let next = free + usize::from(free == buffer);
                let [before, after] =
                    buffers.get_disjoint_mut([buffer, next]).expect("they differ");
                if row + 1 < layout.outer_steps {
                    kernel.row(before, after);
                } else {
                    kernel.last_outer_row(before, after);
                }
                buffer = next;
            }
            for _ in layout.outer_steps..layout.at.y {
                kernel.inner_row(buffers[buffer]);
            }
            kernel.last_row(buffers[buffer]);
            for goal in trial.goals_under(symmetry) {
                let candidates = (kernel.meets(goal) & in_use) << first;
                if candidates != 0 {
                    self.outcome.passes.push(Pass { candidates, shared, image: goal.image });
                }
            }
            self.outcome.runs += candidates.len() as u64;
            self.outcome.cost += u64::from(layout.at.y - first_row + 1) * buffers[0].len() as u64;
        }
        if self.shared.open == 0 {
            kernel.inner.report_reach(&mut self.outcome.reached[first..]);
            kernel.outer.report_reach(&mut self.outcome.reached[first..]);
        }
    }
}
