//! The order in which one thread tries the cases, learnt from what they have rejected so far.
//!
//! Any order finds the same solutions. A good one lets nearly all candidates meet only a few cases,
//! however many there are.

use super::trial::Trials;

/// What a candidate costs once it has passed the first trial, over what it costs in that one.
const LATER_COST: f32 = 8.0;
/// How many of the strictest trials are considered for the first place.
const CONTENDERS: usize = 4;
/// A trial is credited with rejecting this many programs as the first, so that it gets its turn.
const FIRST_CREDIT: f32 = 20_000.0;
/// About how many of the latest programs count towards a rate, in the first place and in the others.
const FIRST_MEMORY: f32 = 4_000_000.0;
const LATER_MEMORY: f32 = 4_000.0;

#[derive(Clone, Copy, Debug, Default)]
struct Record {
    tried: f32,
    passed: f32,
}

impl Record {
    fn add(&mut self, tried: u64, passed: u64, memory: f32) {
        let kept = if self.tried > memory { 0.5 } else { 1.0 };
        self.tried = self.tried * kept + tried as f32;
        self.passed = self.passed * kept + passed as f32;
    }
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    /// Its index in [`Trials::list`].
    trial: usize,
    first: Record,
    /// Only on programs that had passed others, so a trial that repeats one of those looks lenient.
    later: Record,
}

impl Entry {
    /// The share of programs that pass it in a later place, which is a half until more is known.
    fn later_rate(&self) -> f32 {
        (self.later.passed + 1.0) / (self.later.tried + 2.0)
    }

    /// The work for each program if it goes first.
    fn cost_as_first(&self, trials: &Trials) -> f32 {
        let images = trials.first_symmetry(self.trial).images() as f32;
        1.0 / images + LATER_COST * self.first.passed / (self.first.tried + FIRST_CREDIT)
    }
}

/// A trial for each *stage* that a candidate has come to. The rest follow in the order of the list.
#[derive(Debug, Default)]
pub(super) struct Order {
    entries: Vec<Entry>,
    /// How many stages have been run since they were last sorted.
    stages_run: usize,
}

impl Order {
    /// The index of the stage's trial.
    pub(super) fn trial(&self, stage: usize) -> usize {
        self.entries.get(stage).map_or(stage, |entry| entry.trial)
    }

    pub(super) fn record(&mut self, stage: usize, tried: u64, passed: u64) {
        let new = |trial| Entry { trial, first: Record::default(), later: Record::default() };
        self.entries.extend((self.entries.len()..=stage).map(new));
        self.stages_run = self.stages_run.max(stage + 1);
        match stage {
            0 => self.entries[0].first.add(tried, passed, FIRST_MEMORY),
            _ => self.entries[stage].later.add(tried, passed, LATER_MEMORY),
        }
    }

    /// Acts on the records. No candidate may be waiting for a stage.
    pub(super) fn revise(&mut self, trials: &Trials) {
        let stages_run = std::mem::take(&mut self.stages_run);
        let Some(later) = self.entries.get_mut(1..stages_run) else { return };
        later.sort_by(|a, b| a.later_rate().total_cmp(&b.later_rate()));
        // The list's own first trial has the most symmetry, which pays only in the first place.
        let contenders = self.entries.iter().enumerate();
        let best = contenders
            .filter(|(stage, entry)| *stage < CONTENDERS || entry.trial == 0)
            .min_by(|(_, a), (_, b)| a.cost_as_first(trials).total_cmp(&b.cost_as_first(trials)));
        let best = best.map_or(0, |(stage, _)| stage);
        self.entries[..=best].rotate_right(1);
    }
}
