//! What an engine is asked to run, and what it reports.

use super::shape::Candidate;
use super::symmetry::Symmetry;
use super::trial::Trial;

/// The most candidates that are run side by side.
pub(super) const MAX_BATCH: usize = 64;

/// Some candidates of one shape, to be run on one trial.
#[derive(Clone, Copy)]
pub(super) struct Job<'a> {
    pub(super) trial: &'a Trial,
    /// The ends are compared with the goal's images under these swaps.
    pub(super) symmetry: Symmetry,
    /// Up to [`MAX_BATCH`].
    pub(super) candidates: &'a [Candidate],
}

/// The candidates whose ends matched one image of the goal.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pass {
    /// A bit for each.
    pub(super) candidates: u64,
    /// Instructions that they all had beside their own.
    pub(super) shared: Candidate,
    pub(super) image: Symmetry,
}

#[derive(Debug)]
pub(super) struct Outcome {
    pub(super) passes: Vec<Pass>,
    /// For each candidate, the slots that its run reached.
    pub(super) reached: [u64; MAX_BATCH],
    /// How many runs came to their end.
    pub(super) runs: u64,
    /// In units of the budget.
    pub(super) cost: u64,
}

impl Default for Outcome {
    fn default() -> Outcome {
        Outcome { passes: Vec::new(), reached: [0; MAX_BATCH], runs: 0, cost: 0 }
    }
}

impl Outcome {
    pub(super) fn clear(&mut self) {
        self.passes.clear();
        self.reached.fill(0);
        self.runs = 0;
        self.cost = 0;
    }
}
