//! Runs candidates one at a time, for the puzzles and halves that are too big for vectors.

use super::job::{Job, Outcome, Pass};
use super::shape::{Candidate, Shape};
use super::trial::{Goal, Trial, Trials};
use crate::run::Sweep;
use crate::{Program, Tape};

/// About what a step or a row costs, in units of the budget.
const STEP_COST: u64 = 10;

#[derive(Debug, Default)]
pub(super) struct Scalar {
    /// Made when it is first needed, since for a long tape it is big.
    sweep: Option<Sweep>,
    /// The rows and steps of the last run.
    steps: u64,
}

impl Scalar {
    pub(super) fn run(
        &mut self,
        trials: &Trials,
        shape: &Shape,
        job: Job<'_>,
        outcome: &mut Outcome,
    ) {
        for (index, &candidate) in job.candidates.iter().enumerate() {
            outcome.reached[index] =
                self.reached(trials, shape, &shape.filled(candidate), job.trial);
            let sweep = self.sweep.as_ref().expect("it has just run");
            for goal in job.trial.goals_under(job.symmetry) {
                if meets(goal, sweep, &job.trial.start) {
                    let shared = Candidate::default();
                    outcome.passes.push(Pass { candidates: 1 << index, shared, image: goal.image });
                }
            }
            outcome.runs += 1;
            outcome.cost += self.steps * STEP_COST;
        }
    }

    /// Runs a program of this shape, and gives the slots that it reached.
    pub(super) fn reached(
        &mut self,
        trials: &Trials,
        shape: &Shape,
        program: &Program,
        trial: &Trial,
    ) -> u64 {
        let sweep = self.sweep.get_or_insert_with(|| Sweep::new(trials.at, trials.cells()));
        let mut reached = 0;
        sweep.restart();
        self.steps = 0;
        while !sweep.is_finished() {
            self.steps += 1;
            sweep.row(program, &trial.start, |axis, position| {
                reached |= shape.bits[axis as usize][position];
                self.steps += 1;
            });
        }
        reached
    }
}

/// Looks only at the cells that the run touched, however long the tape is.
fn meets(goal: &Goal, sweep: &Sweep, start: &Tape) -> bool {
    let mut changed_cells = 0;
    for (cell, change) in sweep.changes() {
        match goal.changes[cell] {
            Some(wanted) if wanted != change => return false,
            Some(_) => changed_cells += usize::from(change != 0),
            None => {}
        }
    }
    changed_cells == goal.changed_cells
        && goal.pointer.is_none_or(|cell| cell == sweep.pointer(start))
}
