//! Tries the other answers to each choice, one at a time, and keeps those that gain.

use std::cmp::Ordering;

use rustc_hash::FxHashSet;

use super::choices::Choices;
use super::code::{Allocation, Code, Cost, Crowded, allocate, emit};
use crate::commands::{Commands, Variable};

/// The C interpreter writes repeats out. It is slow to start beyond this many commands.
const MOST_WRITTEN_OUT: f64 = 200_000.0;

/// Finished code, and the choices that gave it.
pub(super) struct Attempt {
    code: Code,
    pub allocation: Allocation,
    pub cost: Cost,
    pub choices: Choices,
}

/// What a search is for.
#[derive(Clone, Copy)]
pub(super) struct Aim {
    /// Whether steps matter more than bytes.
    pub is_speed: bool,
    /// Taking no more than this many variables matters most.
    pub variables: usize,
}

impl Attempt {
    /// Optimises and allocates. Some gains keep registers live, so they go if nothing else fits.
    pub(super) fn finish(naive: Code, choices: Choices) -> Result<Attempt, Crowded> {
        let fit = |mut code: Code, spare_registers| {
            code.optimise(spare_registers)?;
            Ok((allocate(&mut code)?, code))
        };
        let (allocation, code) = match fit(naive.clone(), false) {
            Ok(first) if first.0.variables <= Variable::COUNT => first,
            Ok(first) => match fit(Code { work: first.1.work, ..naive }, true) {
                Ok(second) if second.0.variables < first.0.variables => second,
                _ => first,
            },
            Err(Crowded(_)) => fit(naive, true)?,
        };
        Ok(Attempt { cost: Cost::of(&code), code, allocation, choices })
    }

    /// There must be enough variables for it.
    pub(super) fn commands(&self, variables: &[Variable]) -> Commands {
        emit(&self.code, &self.allocation.places, variables)
    }
}

impl Aim {
    pub(super) fn is_met_by(self, attempt: &Attempt) -> bool {
        attempt.allocation.variables <= self.variables
    }

    /// The better is the lesser.
    pub(super) fn compare(self, a: &Attempt, b: &Attempt) -> Ordering {
        let score = |attempt: &Attempt| {
            let Cost { bytes, steps, written_out } = attempt.cost;
            let costs = if self.is_speed { (steps, bytes) } else { (bytes, steps) };
            (
                attempt.allocation.variables.max(self.variables),
                written_out > MOST_WRITTEN_OUT,
                costs,
            )
        };
        score(a).partial_cmp(&score(b)).unwrap_or(Ordering::Equal)
    }

    /// Hill climbing, until no single change gains or the passes have gone through `work` ops. It
    /// gives every attempt that it made, best first.
    pub(super) fn improve(
        self,
        start: Attempt,
        work: usize,
        select: &mut dyn FnMut(&mut Choices) -> Code,
    ) -> Vec<Attempt> {
        let mut tries = work / start.code.work.max(1);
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
                    let mut choices = best.choices.with(key, answer);
                    let Ok(mut next) = Attempt::finish(select(&mut choices), choices) else {
                        continue;
                    };
                    if self.compare(&next, &best).is_lt() {
                        std::mem::swap(&mut best, &mut next);
                        has_gained = true;
                    }
                    others.push(next);
                }
            }
        }
        others.insert(0, best);
        others.sort_by(|a, b| self.compare(a, b));
        others
    }
}
