//! Writes a run of the text as a repeat.
//!
//! For each of some cubes it finds a cycle: code that prints one round, and leaves the cube as it
//! was and the notepad ready for the next. [`Entry`] then joins the best cycles to the code before.

mod entry;
mod replay;

use super::homes::{self, Bonuses, Home};
use super::runs::{Progression, Round, Run};
use super::scope::{LongStep, Scope, Script};
use super::walk::Walk;
use crate::golf::base::beam::Frontier;
use crate::golf::base::detour::Detour;
use crate::golf::base::heuristic::BYTE;
use crate::golf::base::state::Known;
use crate::golf::base::target::Target;
use crate::golf::base::task::{Meter, Task};
use entry::{Cycle, Entry};

/// What it takes to try one cube, apart from the width of the search for its cycle.
const OVERHEAD: usize = 200;
const MAX_HOMES: usize = 4096;
/// About how many bytes a counter in a variable takes, to set up and to use.
const COUNTER_BYTES: usize = 13;

/// A run, as it is met at one place.
pub(super) struct Repeat<'a> {
    pub(super) scope: &'a Scope<'a>,
    /// What holds the repeat.
    pub(super) outer: &'a Script,
    pub(super) run: Run,
    pub(super) round: Round,
    /// The runs that may lie in its first round.
    pub(super) inner_runs: Vec<Run>,
}

impl Repeat<'_> {
    /// The repeats that can be found for about the work of a beam of `width`.
    pub(super) fn leaps<'b>(
        &'b mut self,
        frontier: &'b Frontier,
        width: usize,
        meter: &'b mut Meter,
    ) -> Task<'b, Vec<LongStep>> {
        // The box ends the recursion of types, since a repeat's body may hold repeats.
        Box::pin(async move {
            let mut leaps = Vec::new();
            if self.can_count_in_notepad() {
                leaps = self.search(frontier, width, meter).await;
            }
            if leaps.is_empty() && self.count_in_variables() {
                leaps = self.search(frontier, width, meter).await;
            }
            leaps
        })
    }

    /// The bytes of the round that are the same in every round.
    fn constants(&self) -> impl Iterator<Item = u8> {
        let moves = |at: &usize| {
            self.round.progressions.iter().any(|progression| progression.token.place.contains(at))
        };
        self.round.place.clone().filter(move |at| !moves(at)).map(|at| self.scope.text[at])
    }

    /// While the notepad counts it can print nothing else, so the cube must supply the rest.
    fn can_count_in_notepad(&self) -> bool {
        let (progressions, max_sum) = (&self.round.progressions, self.scope.context.model.max_sum);
        let is_on_cube =
            |byte: u8| i32::from(byte) <= max_sum || byte.is_ascii_digit() || byte == 255;
        progressions.windows(2).all(|pair| pair[0].stride == pair[1].stride)
            && (progressions.is_empty() || self.constants().all(is_on_cube))
    }

    /// Gives each progression a variable, if there are enough and that may pay.
    fn count_in_variables(&mut self) -> bool {
        let (progressions, names) = (&mut self.round.progressions, &self.outer.counters);
        let saving = 3 * self.run.end.saturating_sub(self.round.place.end);
        progressions
            .iter_mut()
            .zip(names)
            .for_each(|(progression, &name)| progression.counter = Some(name));
        (1..=names.len()).contains(&progressions.len())
            && saving > COUNTER_BYTES * progressions.len()
    }

    async fn search(&self, frontier: &Frontier, width: usize, meter: &mut Meter) -> Vec<LongStep> {
        let (period, length) = (self.round.place.len(), self.run.end - self.round.place.start);
        let inner_width = (width.isqrt() / 2).max(2);
        let count = width * length.min(period + 40) / (OVERHEAD + 4 * period * inner_width);
        let count = count.clamp(1, MAX_HOMES);
        // Without the right sums a progression has no cycle at all, so the hunt for them is longer.
        let effort = 50 * count + if self.run.moves && period > 1 { 300 } else { 0 };
        let homes = homes::pick(self.scope.context, frontier, &self.bonuses(), count, effort);
        meter.spend(effort as u64).await;
        let cycles = meter.all(homes, |home, mut meter| -> Task<'_, _> {
            Box::pin(async move { self.cycles(home, inner_width, &mut meter).await })
        });
        let mut cycles: Vec<_> = cycles.await.into_iter().flatten().collect();
        cycles.sort_by_key(Cycle::least_cost);
        let mut entry = Entry::new(self);
        for (index, cycle) in cycles.iter().take(2 * count + 2).enumerate() {
            // Failing takes long, and what fails with the best cycles will with the rest.
            if entry.leaps.is_empty() && index > 1 + count / 16 {
                break;
            }
            meter.spend(entry.join(cycle)).await;
        }
        entry.leaps
    }

    fn bonuses(&self) -> Bonuses {
        let (Scope { context, text, library, .. }, Round { place, progressions }) =
            (*self.scope, &self.round);
        let mut bonuses = Bonuses::of_text(&text[place.clone()], context.model.max_sum);
        for progression in progressions.iter().filter(|progression| progression.stride.abs() > 1) {
            bonuses.add(progression.stride.unsigned_abs() as u8, 2 * BYTE);
        }
        if progressions.first().is_some_and(|progression| progression.counter.is_none()) {
            self.constants().for_each(|byte| bonuses.add(byte, 3 * BYTE));
        }
        let calls = place.clone().flat_map(|at| library.matches(text, at..place.end));
        let called: usize = calls
            .filter(|function| !function.is_for_any_cube())
            .map(|function| function.place.len())
            .sum();
        bonuses.at_home = 2 * BYTE * called as i32;
        bonuses
    }

    /// Cycles for one cube: from a notepad that is ready, and from one that is unknown.
    async fn cycles(&self, home: Home, width: usize, meter: &mut Meter) -> Vec<Cycle> {
        let (place, entry) = (self.round.place.clone(), home.node.state);
        let inherited = self
            .outer
            .progressions
            .iter()
            .filter(|progression| place.contains(&progression.token.place.start));
        let progressions: Vec<_> = match self.run.moves {
            true => self.round.progressions.clone(),
            false => inherited
                .map(|progression| Progression { stride: 0, ..progression.clone() })
                .collect(),
        };
        let starts = match progressions.first() {
            Some(Progression { token, stride, counter: None }) => {
                vec![(
                    token.value,
                    Known::Stride,
                    Some(Target::load(token.value + stride, token.is_number)),
                )]
            }
            _ if entry.known == Known::Stride => vec![(0, Known::Stride, None)],
            _ => {
                let is_large = |&byte: &u8| i32::from(byte) > self.scope.context.model.max_sum;
                let first = i32::from(
                    self.constants().find(is_large).unwrap_or(self.scope.text[place.start]),
                );
                vec![
                    (first, Known::LowByte, Some(Target::load(first, false))),
                    (0, Known::Nothing, None),
                ]
            }
        };
        let may_call = self.outer.may_call && entry.detour == Detour::HOME;
        let script =
            Script { progressions, may_call, ..Script::new(place, self.inner_runs.clone()) };
        let detour = if entry.detour == Detour::ANY_CUBE { Detour::ANY_CUBE } else { Detour::HOME };
        let mut cycles = Vec::new();
        for (notepad, known, close) in starts {
            let mut walk = Walk::new(self.scope, &script, width);
            walk.run(entry.restarted(notepad, known, detour), meter).await;
            if let Some(aim) = close {
                walk.close(aim, meter).await;
            }
            cycles.extend(walk.best().map(|(code, _)| Cycle::new(home, code)));
        }
        cycles
    }
}
