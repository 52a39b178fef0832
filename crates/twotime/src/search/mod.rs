//! The exhaustive search for a puzzle's shortest solutions. docs/twotime-search.md argues that
//! nothing which it leaves out can be one.
//!
//! For each length, [`tasks`] deals out pairs of [`skeleton`]s, in which only the brackets are
//! placed. A [`tree`] fills in the other instructions as runs reach them. The runs are made by
//! [`vector`] or else by [`scalar`], on the cases as [`trial`] has prepared them, in an [`order`]
//! that is learnt on the way.

mod fetch;
mod job;
mod json;
mod kernel;
mod layout;
mod options;
mod order;
mod queues;
mod report;
mod scalar;
mod shape;
mod skeleton;
mod symmetry;
mod tasks;
#[cfg(test)]
mod tests;
mod tree;
mod trial;
mod vector;
mod worker;

use std::collections::BTreeSet;
use std::sync::atomic::AtomicI64;

pub use options::SearchOptions;
pub use report::{MergeError, Report};
use tasks::Tasks;
use trial::Trials;
use worker::Worker;

use crate::{Program, Puzzle};

/// How far a search has come.
#[derive(Clone, Debug, PartialEq)]
pub struct Progress {
    /// The length being searched. Every shorter pair (of this shard) is ruled out.
    pub length: usize,
    /// How much of that length is done, from 0 to 1. It rises evenly with time.
    pub fraction: f64,
    /// How many balanced pairs of that length there are (for this shard), pruned ones included.
    pub pairs: f64,
    /// The solutions found so far in byte order, or only the first, as the options ask.
    pub solutions: Vec<Program>,
}

/// A search by total length, which can be advanced a little at a time.
///
/// With the `parallel` feature it works on every thread of the current `rayon` pool.
#[derive(Debug)]
pub struct Search {
    puzzle: Puzzle,
    options: SearchOptions,
    trials: Trials,
    tasks: Tasks,
    workers: Vec<Worker>,
    solutions: BTreeSet<Program>,
    is_finished: bool,
}

impl Search {
    /// Prepares to search from length 0.
    pub fn new(puzzle: &Puzzle, options: SearchOptions) -> Search {
        Search::with_trials(puzzle, options, Trials::new(puzzle, oddball_simd::level()))
    }

    fn with_trials(puzzle: &Puzzle, options: SearchOptions, trials: Trials) -> Search {
        #[cfg(feature = "parallel")]
        let threads = rayon::current_num_threads();
        #[cfg(not(feature = "parallel"))]
        let threads = 1;
        Search {
            puzzle: puzzle.clone(),
            options,
            tasks: Tasks::new(&trials, 0, options.shard),
            workers: (0..threads).map(|_| Worker::default()).collect(),
            solutions: BTreeSet::new(),
            is_finished: !trials.are_within_reach,
            trials,
        }
    }

    /// Does about `budget` units of work, each near a nanosecond of one thread, and gives the
    /// report once the search is over. It does not stop within one run of a candidate, and it
    /// stops early when it has ruled a length out, so that the caller can say so at once.
    pub fn advance(&mut self, budget: u64) -> Option<Report> {
        let mut budget = AtomicI64::new(budget.clamp(1, i64::MAX as u64) as i64);
        while !self.is_finished {
            if *budget.get_mut() <= 0 {
                return None;
            }
            self.work(&budget);
            self.collect_solutions();
            if self.tasks.are_all_taken() && self.workers.iter().all(Worker::is_idle) {
                let next = self.tasks.length() + 1;
                self.is_finished = !self.solutions.is_empty() || next > self.options.max_length;
                if !self.is_finished {
                    self.tasks = Tasks::new(&self.trials, next, self.options.shard);
                    return None;
                }
            }
        }
        let solutions = self.solutions.iter().cloned().collect();
        let (puzzle, options) = (self.puzzle.clone(), self.options);
        Some(Report {
            puzzle,
            options,
            solutions,
            split: tasks::SPLIT,
            further: None,
            stopped_at: None,
        })
    }

    /// Where the search stands.
    pub fn progress(&self) -> Progress {
        let length = self.tasks.length();
        let busy = self.workers.iter().filter(|worker| !worker.is_idle()).count();
        Progress {
            length,
            fraction: self.tasks.fraction_done(busy),
            pairs: skeleton::balanced_pairs(length) / f64::from(self.options.shard.count()),
            solutions: self.solutions.iter().cloned().collect(),
        }
    }

    /// Searches to the end.
    pub fn finish(mut self) -> Report {
        loop {
            if let Some(report) = self.advance(1 << 30) {
                return report;
            }
        }
    }

    fn work(&mut self, budget: &AtomicI64) {
        let work = |worker: &mut Worker| worker.work(&self.trials, &self.tasks, budget);
        #[cfg(feature = "parallel")]
        {
            use rayon::prelude::*;
            self.workers.par_iter_mut().with_max_len(1).for_each(work);
        }
        #[cfg(not(feature = "parallel"))]
        self.workers.iter_mut().for_each(work);
    }

    fn collect_solutions(&mut self) {
        // The workers see the shorter axis as x, and of a square's transposed pairs only one.
        let at = self.puzzle.at();
        for program in self.workers.iter_mut().flat_map(Worker::take_solutions) {
            if at.x >= at.y {
                self.solutions.insert(program.clone().transposed());
            }
            if at.x <= at.y {
                self.solutions.insert(program);
            }
        }
        while !self.options.all && self.solutions.len() > 1 {
            self.solutions.pop_last();
        }
    }
}
