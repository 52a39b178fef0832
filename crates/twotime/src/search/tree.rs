//! The candidates of one task, grown lazily.
//!
//! A slot is branched on only when a run reaches it, so one run speaks for all that could stand in
//! the others. A task is cut into *parts*. Each part is swept through the first trial as a whole,
//! and the few candidates that pass wait for the other trials in [`Queues`].

use super::job::{Job, MAX_BATCH, Outcome};
use super::layout::Layout;
use super::order::Order;
use super::queues::Queues;
use super::scalar::Scalar;
use super::shape::{Candidate, Shape};
use super::symmetry::Symmetry;
use super::trial::{Trial, Trials};
use super::vector::{self, Shared};
use crate::lanes::Width;
use crate::{Axis, Program};

/// The most open slots in a part. Its 4^7 candidates take some tens of microseconds.
pub(super) const PART_SLOTS: usize = 7;
/// The fillings of so many slots make one batch.
const LANE_SLOTS: usize = MAX_BATCH.ilog(4) as usize;
/// With more moments than this, a whole part would keep the caller waiting for too long.
const MAX_SWEPT_MOMENTS: u64 = 4096;
/// About what it costs to prepare a job and to act on its outcome, in units of the budget.
const JOB_COST: u64 = 300;

#[derive(Debug, Default)]
pub(super) struct Tree {
    shape: Shape,
    layout: Option<Layout>,
    /// The slots that the task itself leaves open.
    open: u64,
    parts: Vec<Candidate>,
    order: Order,
    queues: Queues,
    batch: Vec<Candidate>,
    outcome: Outcome,
    scalar: Scalar,
    pub(super) solutions: Vec<Program>,
}

impl Tree {
    pub(super) fn plant(&mut self, trials: &Trials, shape: Shape, root: Candidate) {
        if trials.need_a_loop && !Axis::BOTH.iter().any(|&axis| shape.has_loop(axis)) {
            return;
        }
        self.layout = Layout::new(&shape, trials.at);
        self.open = shape.slots_open_in(root).sum();
        self.shape = shape;
        self.parts.push(root);
    }

    pub(super) fn is_done(&self) -> bool {
        self.parts.is_empty() && self.queues.is_empty()
    }

    /// Does a little of the task, and says what that cost.
    pub(super) fn grow(&mut self, trials: &Trials) -> u64 {
        if let Some(stage) = self.queues.due() {
            return self.run_batch(trials, stage);
        }
        let Some(part) = self.parts.pop() else { return 0 };
        let open = self.shape.slots_open_in(part);
        let nearest = open.clone().take(open.count().saturating_sub(PART_SLOTS)).sum();
        let part = part.branch(nearest, trials.symmetry, |other| self.parts.push(other));
        self.begin_part(trials, part)
    }

    fn begin_part(&mut self, trials: &Trials, part: Candidate) -> u64 {
        self.order.revise(trials);
        let first = self.order.trial(0);
        let (trial, symmetry) = (&trials.list[first], trials.first_symmetry(first));
        let width = self.width(trials, trial).filter(|_| trials.at.moments() <= MAX_SWEPT_MOMENTS);
        // A part stands for its images too. Those that this trial cannot speak for are run.
        let images = trials.symmetry.without(symmetry).combinations();
        let mut cost = 0;
        for root in images.filter_map(|image| part.image(image)) {
            match width {
                Some(width) => cost += self.sweep(trials, width, first, root),
                None => self.queues.push(0, root),
            }
        }
        cost
    }

    /// Runs every way to complete `root` on the first trial.
    fn sweep(&mut self, trials: &Trials, width: Width, first: usize, root: Candidate) -> u64 {
        let layout = self.layout.as_ref().expect("there is a width");
        // The lanes differ in the slots that are needed first, which no fork could save work on.
        let open = self.shape.slots_open_in(root);
        let of_half = |half: u64| open.clone().filter(move |slot| slot & half != 0);
        let needed_first = of_half(layout.inner.slots).chain(of_half(layout.outer.slots));
        let in_lanes: u64 = needed_first.take(LANE_SLOTS).sum();
        Candidate::fillings(in_lanes, &mut self.batch);

        let symmetry = trials.first_symmetry(first);
        let job = Job { trial: &trials.list[first], symmetry, candidates: &self.batch };
        let shared = Shared { fixed: root, open: open.sum::<u64>() & !in_lanes };
        self.outcome.clear();
        vector::run(trials.level, width, layout, job, shared, &mut self.outcome);
        // Where a swap leaves the shared instructions alone, the images are in other lanes.
        self.outcome.passes.retain(|pass| pass.shared.image(pass.image).is_some());
        self.promote(trials, 0, symmetry)
    }

    /// Runs some candidates that wait for a stage.
    fn run_batch(&mut self, trials: &Trials, stage: usize) -> u64 {
        let index = self.order.trial(stage);
        let trial = &trials.list[index];
        let symmetry = if stage == 0 { trials.first_symmetry(index) } else { Symmetry::NONE };
        let vectors = self.width(trials, trial).zip(self.layout.as_ref());
        self.queues.take(stage, if vectors.is_some() { MAX_BATCH } else { 1 }, &mut self.batch);
        let job = Job { trial, symmetry, candidates: &self.batch };
        self.outcome.clear();
        match vectors {
            Some((width, layout)) => {
                vector::run(trials.level, width, layout, job, Shared::default(), &mut self.outcome);
            }
            None => self.scalar.run(trials, &self.shape, job, &mut self.outcome),
        }
        // They ran with `+` in the slots that were newly reached. The other choices have yet to.
        for (candidate, reached) in self.batch.iter_mut().zip(self.outcome.reached) {
            let new = reached & !candidate.chosen;
            *candidate = candidate.branch(new, symmetry, |other| self.queues.push(stage, other));
        }
        self.promote(trials, stage, symmetry)
    }

    /// Sends the candidates that passed a stage on to the next, and gives the job's cost.
    fn promote(&mut self, trials: &Trials, stage: usize, symmetry: Symmetry) -> u64 {
        let (passes, mut passed) = (std::mem::take(&mut self.outcome.passes), 0);
        for pass in &passes {
            for index in ones(pass.candidates) {
                let candidate = self.batch[index].joined(pass.shared);
                let Some(image) = candidate.image(pass.image) else { continue };
                passed += 1;
                if stage + 1 < trials.list.len() {
                    self.queues.push(stage + 1, image);
                } else {
                    self.add_solution(trials, image);
                }
            }
        }
        self.outcome.passes = passes;
        self.order.record(stage, self.outcome.runs * symmetry.images(), passed);
        JOB_COST + self.outcome.cost
    }

    /// A shard may find solutions with slots that never run, if shorter ones fell to other shards.
    /// It lists them with `+` there, so that its result does not depend on how it was reached.
    fn add_solution(&mut self, trials: &Trials, solution: Candidate) {
        let program = self.shape.filled(solution);
        let mut doubtful = self.open & (solution.moves | solution.negative);
        for trial in &trials.list {
            if doubtful != 0 {
                doubtful &= !self.scalar.reached(trials, &self.shape, &program, trial);
            }
        }
        if doubtful == 0 {
            self.solutions.push(program);
        }
    }

    fn width(&self, trials: &Trials, trial: &Trial) -> Option<Width> {
        Some(self.layout.as_ref()?.width(trial)?.max(trials.least_width?))
    }
}

/// The places of the set bits.
fn ones(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        place
    })
}
