//! Tries the other answers to each choice, one at a time, and keeps those that gain.

use rustc_hash::FxHashSet;

use super::choices::Choices;
use super::code::{Code, Cost, Crowded, Register, allocate};

/// The C interpreter writes repeats out. It is slow to start beyond this many commands.
const MOST_WRITTEN_OUT: f64 = 200_000.0;

/// Code that fits in the variables, and the choices that gave it.
#[derive(Clone)]
pub(super) struct Attempt {
    pub code: Code,
    pub places: Vec<usize>,
    pub cost: Cost,
    pub choices: Choices,
    /// How many ops it began with, which is a measure of the work of making it.
    pub size: usize,
}

impl Attempt {
    /// Optimises and allocates. Some gains keep registers live, so they go if nothing else fits.
    pub(super) fn finish(naive: Code, choices: Choices) -> Result<Attempt, Crowded> {
        let mut size = 0;
        naive.walk(&mut |_| size += 1);
        let fit = |mut code: Code, spare_registers| {
            code.optimise(spare_registers)?;
            Ok((allocate(&mut code)?, code))
        };
        let (places, code) = fit(naive.clone(), false).or_else(|_: Crowded| fit(naive, true))?;
        Ok(Attempt { cost: Cost::of(&code), code, places, choices, size })
    }

    /// Lower is better.
    pub(super) fn score(&self, aim: Aim) -> (bool, f64, f64) {
        let Cost { bytes, steps, written_out } = self.cost;
        let (first, second) = match aim {
            Aim::Shortest => (bytes, steps),
            Aim::Quickest => (steps, bytes),
            Aim::ShortestWithin(variables) => (self.variables().max(variables) as f64, bytes),
        };
        (written_out > MOST_WRITTEN_OUT, first, second)
    }

    /// How many variables it takes.
    pub(super) fn variables(&self) -> usize {
        let mut most = 0;
        self.code.walk(&mut |op| {
            let end = |r: Register| self.places[r.index()] + self.code.widths[r.index()] as usize;
            most = most.max(op.register().map_or(0, end));
        });
        most
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Aim {
    Shortest,
    Quickest,
    /// Shortest of those that take no more than this many variables.
    ShortestWithin(usize),
}

/// Hill climbing, until no single change gains or `work` ops have been lowered. It gives every
/// attempt that it made, best first.
pub(super) fn improve(
    start: Attempt,
    aim: Aim,
    work: usize,
    attempt: &mut dyn FnMut(Choices) -> Option<Attempt>,
) -> Vec<Attempt> {
    let mut tries = work / start.size.max(1);
    let (mut best, mut others) = (start, Vec::new());
    let mut has_gained = true;
    while std::mem::take(&mut has_gained) {
        let mut tried = FxHashSet::default();
        // A gain may bring new questions, so the list is looked through afresh each time.
        while let Some(&(key, options)) =
            best.choices.asked.iter().find(|asked| tries > 0 && tried.insert(asked.0))
        {
            let first = best.choices.answer(key);
            for answer in (0..options).filter(|&answer| answer != first) {
                tries = tries.saturating_sub(1);
                let Some(mut next) = attempt(best.choices.with(key, answer)) else { continue };
                if next.score(aim) < best.score(aim) {
                    std::mem::swap(&mut best, &mut next);
                    has_gained = true;
                }
                others.push(next);
            }
        }
    }
    others.sort_by(|a, b| {
        a.score(aim).partial_cmp(&b.score(aim)).unwrap_or(std::cmp::Ordering::Equal)
    });
    others.insert(0, best);
    others
}
