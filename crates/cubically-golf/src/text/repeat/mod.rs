//! Writes a run of the text as a repeat.
//!
//! For each of some cubes it finds a cycle: code that prints one round, and leaves the cube as it
//! was and the notepad ready for the next. [`Joiner`] then joins the best cycles to the code before.

mod join;
mod rehearsal;

use join::{Cycle, Joiner};

use super::homes::{self, Bonuses, Home, MAX_HOMES};
use super::scope::{LongStep, Repeat, Scope, Section};
use super::walk;
use crate::meter::{Meter, Task};
use crate::target::beam::Frontier;
use crate::target::detour::Detour;
use crate::target::heuristic::BYTE;
use crate::target::state::Known;
use crate::target::value::Target;
use crate::text::round::{Progression, Round};

/// What it takes to try one cube, apart from the search for its cycle.
const OVERHEAD: usize = 200;
/// What that search takes, for each byte of the round and each node of its width.
const CYCLE_WORK: usize = 4;
/// A repeat gets the work that the beam would spend on its first round and up to this many bytes more.
const MAX_BYTES_AT_STAKE: usize = 40;
/// The cubes looked at for each home that is tried.
const CUBES_PER_HOME: usize = 50;
/// Without the right sums a progression has no cycle at all, so it looks at this many more cubes.
const CUBES_FOR_PROGRESSION: usize = 300;
/// How many cycles are joined for each home.
const CYCLES_PER_HOME: usize = 2;
/// About how many bytes a counter in a variable takes, to set up and to use.
const COUNTER_BYTES: usize = 13;
/// About how many bytes of code print a byte of text without a repeat.
const PLAIN_BYTES: usize = 3;
/// What a home saves by having a progression's stride.
const STRIDE_BONUS: i32 = 2 * BYTE;

/// The repeats that can be found for about the work of a beam of `width`.
pub(super) fn find<'a>(
    mut repeat: Repeat<'a>,
    frontier: &'a Frontier,
    width: usize,
    meter: &'a mut Meter,
) -> Task<'a, Vec<LongStep>> {
    Box::pin(async move {
        let mut steps = Vec::new();
        if repeat.can_count_in_notepad() {
            steps = repeat.search(frontier, width, meter).await;
        }
        if steps.is_empty() && repeat.count_in_variables() {
            steps = repeat.search(frontier, width, meter).await;
        }
        steps
    })
}

impl Repeat<'_> {
    /// The bytes of the round that are the same in every round.
    fn constants(&self) -> impl Iterator<Item = u8> {
        let changes = |at: &usize| {
            self.round.progressions.iter().any(|progression| progression.token.place.contains(at))
        };
        self.round.place.clone().filter(move |at| !changes(at)).map(|at| self.scope.text[at])
    }

    /// While the notepad counts it can print nothing else, so the cube must supply the rest.
    fn can_count_in_notepad(&self) -> bool {
        let (progressions, model) = (&self.round.progressions, &self.scope.context.model);
        progressions.windows(2).all(|pair| pair[0].stride == pair[1].stride)
            && (progressions.is_empty()
                || self.constants().all(|byte| model.prints_without_notepad(byte)))
    }

    /// Gives each progression a variable, if there are enough and that may pay.
    fn count_in_variables(&mut self) -> bool {
        let (progressions, names) = (&mut self.round.progressions, &self.outer.counters);
        let saving = PLAIN_BYTES * self.run.end.saturating_sub(self.round.place.end);
        progressions
            .iter_mut()
            .zip(names)
            .for_each(|(progression, &name)| progression.counter = Some(name));
        (1..=names.len()).contains(&progressions.len())
            && saving > COUNTER_BYTES * progressions.len()
    }

    async fn search(&self, frontier: &Frontier, width: usize, meter: &mut Meter) -> Vec<LongStep> {
        let (period, length) = (self.round.place.len(), self.run.end - self.round.place.start);
        // The width is split between many homes and a narrow beam on each.
        let inner_width = (width.isqrt() / 2).max(2);
        let count = width * length.min(period + MAX_BYTES_AT_STAKE)
            / (OVERHEAD + CYCLE_WORK * period * inner_width);
        let count = count.clamp(1, MAX_HOMES);

        let effort = CUBES_PER_HOME * count
            + if self.run.is_progression && period > 1 { CUBES_FOR_PROGRESSION } else { 0 };
        let homes = homes::pick(self.scope.context, frontier, &self.bonuses(), count, effort);
        meter.spend(effort as u64).await;
        let cycles = meter.all(homes, |home, mut meter| -> Task<'_, _> {
            Box::pin(async move { self.cycles(home, inner_width, &mut meter).await })
        });
        let mut cycles: Vec<_> = cycles.await.into_iter().flatten().collect();
        cycles.sort_by_key(Cycle::least_cost);
        let mut joiner = Joiner::new(self);
        for cycle in cycles.iter().take(CYCLES_PER_HOME * (count + 1)) {
            meter.spend(joiner.join(cycle)).await;
        }
        joiner.steps
    }

    fn bonuses(&self) -> Bonuses {
        let (Scope { context, text, .. }, Round { place, progressions }) =
            (*self.scope, &self.round);
        let mut bonuses = Bonuses::of_text(&text[place.clone()], &context.model);
        for progression in progressions.iter().filter(|progression| progression.stride.abs() > 1) {
            bonuses.add(progression.stride.unsigned_abs() as u8, STRIDE_BONUS);
        }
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
        let progressions: Vec<_> = match self.run.is_progression {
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
                let is_large = |&byte: &u8| !self.scope.context.model.is_on_cube(byte.into());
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
        let section =
            Section { progressions, may_call, ..Section::new(place, self.inner_runs.clone()) };
        let detour = if entry.detour == Detour::ANY_CUBE { Detour::ANY_CUBE } else { Detour::HOME };
        let mut cycles = Vec::new();
        for (notepad, known, close) in starts {
            let mut walk = walk::run(
                self.scope,
                &section,
                width,
                find,
                entry.restarted(notepad, known, detour),
                meter,
            )
            .await;
            if let Some(target) = close {
                walk.close(target, meter).await;
            }
            cycles.extend(walk.best().map(|(code, _)| Cycle::new(home, code)));
        }
        cycles
    }
}
