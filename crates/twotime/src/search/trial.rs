//! A puzzle's cases as the search uses them: turned, put in order, and with their symmetries found.

use std::cmp::Reverse;
use std::collections::HashMap;

use fearless_simd::Level;

use super::symmetry::Symmetry;
use crate::lanes::Width;
use crate::{Case, Puzzle, Tape, Time};

/// How a candidate's run must end for one of its images to pass a case.
#[derive(Debug)]
pub(super) struct Goal {
    pub(super) image: Symmetry,
    /// What must be added to each cell, where that matters.
    pub(super) changes: Vec<Option<i64>>,
    /// How many of those are not zero.
    pub(super) changed_cells: usize,
    pub(super) pointer: Option<usize>,
}

impl Goal {
    fn new(case: &Case, image: Symmetry) -> Goal {
        let length = case.start.len();
        let place = |cell: usize| if image.reflection { (length - cell) % length } else { cell };
        let change = |cell: usize| {
            let change = case.cells[cell]?.saturating_sub(case.start.cells[cell]);
            Some(if image.negation { change.saturating_neg() } else { change })
        };
        let changes: Vec<_> = (0..length).map(place).map(change).collect();
        let changed_cells = changes.iter().flatten().filter(|&&change| change != 0).count();
        Goal { image, changes, changed_cells, pointer: case.pointer.map(place) }
    }

    /// The least number of steps that could meet it.
    fn distance(&self) -> u64 {
        self.changes
            .iter()
            .flatten()
            .fold(0, |sum, change| sum.saturating_add(change.unsigned_abs()))
    }
}

/// One case, with the pointer starting on cell 0.
#[derive(Debug)]
pub(super) struct Trial {
    pub(super) start: Tape,
    pub(super) symmetry: Symmetry,
    /// One for each combination of the swaps, from none on.
    goals: Vec<Goal>,
    /// The furthest from zero of its starting values and wanted changes.
    pub(super) largest_value: u64,
}

impl Trial {
    fn new(case: Case) -> Trial {
        let symmetry = Symmetry::of(&case.start);
        let goals: Vec<_> = symmetry.combinations().map(|image| Goal::new(&case, image)).collect();
        let values = case.start.cells.iter().chain(goals[0].changes.iter().flatten());
        let largest_value = values.map(|value| value.unsigned_abs()).max().unwrap_or(0);
        Trial { start: case.start, symmetry, goals, largest_value }
    }

    /// The goal and its images under some of the trial's swaps.
    #[inline(always)]
    pub(super) fn goals_under(&self, symmetry: Symmetry) -> impl Iterator<Item = &Goal> {
        self.goals.iter().filter(move |goal| symmetry.includes(goal.image))
    }

    /// A guess at how few programs pass. Many leave a cell as it was, so a change counts for more.
    fn strictness(&self) -> usize {
        let goal = &self.goals[0];
        goal.changes.iter().flatten().count()
            + 2 * goal.changed_cells
            + usize::from(goal.pointer.is_some())
    }
}

#[derive(Debug)]
pub(super) struct Trials {
    /// With the shorter axis as x.
    pub(super) at: Time,
    /// In a good order to start with.
    pub(super) list: Vec<Trial>,
    /// A task stands for its images under these swaps, so the split into shards depends on them.
    pub(super) symmetry: Symmetry,
    /// False if a goal asks for more changes than there are steps.
    pub(super) are_within_reach: bool,
    /// True if no program without brackets can pass them all.
    pub(super) need_a_loop: bool,
    pub(super) level: Level,
    /// The tests ask for wider lanes than are needed, or for no vectors.
    pub(super) least_width: Option<Width>,
}

impl Trials {
    pub(super) fn new(puzzle: &Puzzle, level: Level) -> Trials {
        let mut list: Vec<Trial> =
            puzzle.cases().iter().map(Case::turned).map(Trial::new).collect();
        list.sort_by_cached_key(|trial| Reverse(trial.strictness()));
        // Nearly all runs are of the first trial, so its symmetry counts for more than strictness.
        let useful = list.iter().enumerate().filter(|(_, trial)| trial.strictness() > 0);
        let first = useful.min_by_key(|(_, trial)| Reverse(trial.symmetry.images()));
        let first = first.map_or(0, |(index, _)| index);
        list[..=first].rotate_right(1);

        let at = puzzle.at().upright();
        Trials {
            at,
            symmetry: list[0].symmetry,
            are_within_reach: list.iter().all(|trial| trial.goals[0].distance() <= at.steps()),
            need_a_loop: ask_for_different_effects(&list),
            list,
            level,
            least_width: Some(Width::U8),
        }
    }

    /// The swaps that a trial is run under when it goes first. After it, each image goes on alone.
    pub(super) fn first_symmetry(&self, trial: usize) -> Symmetry {
        self.symmetry.shared_with(self.list[trial].symmetry)
    }

    /// The length of the longest tape.
    pub(super) fn cells(&self) -> usize {
        self.list.iter().map(|trial| trial.start.len()).max().unwrap_or(0)
    }
}

/// Without brackets, a program does the same to every tape of one length.
fn ask_for_different_effects(trials: &[Trial]) -> bool {
    let mut effects = HashMap::new();
    trials.iter().any(|Trial { goals, .. }| {
        let Goal { changes, pointer, .. } = &goals[0];
        let known = effects.entry(changes.len()).or_insert_with(|| vec![None; changes.len() + 1]);
        let asked = changes.iter().copied().chain([pointer.map(|cell| cell as i64)]);
        let mut both = known.iter_mut().zip(asked);
        both.any(|(known, asked)| asked.is_some_and(|asked| *known.get_or_insert(asked) != asked))
    })
}
