//! Follows one plan at one width, to a whole program.
//!
//! A function that reads the cube needs the same cube at every call: its home. The code before
//! the first such call is free, and ends by turning to one of many homes. Each is tried with a
//! narrow beam, and the best few again with wider ones.

use std::ops::Range;

use super::functions::{Function, Functions, Usage};
use super::homes::{self, Bonuses};
use super::plan::Plan;
use super::runs::Run;
use super::scope::{Scope, Script};
use super::variables::counter_names;
use super::walk::Walk;
use crate::golf::base::context::Context;
use crate::golf::base::detour::Detour;
use crate::golf::base::start::Start;
use crate::golf::base::state::{Known, State};
use crate::golf::base::task::{Meter, Task};

/// From one heat to the next, there are this many times fewer homes and the beam is as much wider.
const HEAT: usize = 6;
const MAX_HOMES: usize = 4096;

#[derive(Clone, Copy)]
pub(super) struct Attempt<'a> {
    pub(super) start: &'a Start,
    pub(super) text: &'a [u8],
    pub(super) runs: &'a [Run],
    pub(super) plan: &'a Plan,
}

/// A program, and what it uses of its plan.
pub(super) type Outcome = (Vec<u8>, Usage);

impl<'a> Attempt<'a> {
    pub(super) async fn run(self, width: usize, meter: &mut Meter) -> Option<Outcome> {
        let sighted = self.plan.phrases.iter().filter(|phrase| !phrase.is_for_any_cube);
        let first_call = sighted.map(|phrase| phrase.place.start).min().unwrap_or(self.text.len());
        // Each heat costs as much as a whole beam, and a beam that stays near home soon has it all.
        let width = if first_call < self.text.len() { width.min(4 * width.isqrt()) } else { width };
        let mut library = Functions::new();
        let blind = State { detour: Detour::ANY_CUBE, ..self.start.state };
        self.write_functions(blind, &mut library, width.min(64), meter).await;
        let (scope, script) = (self.scope(&library), self.main_script(0..first_call, 0));
        let mut walk = Walk::new(&scope, &script, width);
        walk.run(self.start.state, meter).await;
        if first_call == self.text.len() {
            return Some(library.link(&walk.best()?.0, self.first_number()));
        }
        let count = (width / 8).clamp(1, MAX_HOMES);
        let bonuses = Bonuses::of_text(
            &self.text[first_call..self.text.len().min(first_call + 200)],
            self.context().model.max_sum,
        );
        let effort = 100 * count + self.text.len().min(5000);
        let homes = homes::pick(self.context(), &walk.take_end()?, &bonuses, count, effort);
        meter.spend(effort as u64).await;
        let mut entrants: Vec<_> = (homes.iter().skip(usize::from(homes.len() > 1)))
            .map(|home| {
                ([walk.code(&home.node), home.turns.bytes().collect()].concat(), home.node.state)
            })
            .collect();
        drop(walk);
        let mut best: Option<Outcome> = None;
        loop {
            let (library, width) = (&library, (width / entrants.len()).max(1));
            let outcomes = meter.all(&entrants, |(lead, home), mut meter| -> Task<'_, _> {
                Box::pin(async move {
                    self.finish(lead, *home, first_call, library.clone(), width, &mut meter).await
                })
            });
            let mut ranking: Vec<_> = outcomes
                .await
                .into_iter()
                .zip(entrants)
                .filter_map(|(outcome, entrant)| Some((outcome?, entrant)))
                .collect();
            ranking.sort_by_key(|((program, _), _)| program.len());
            let (outcomes, rest): (Vec<_>, Vec<_>) = ranking.into_iter().unzip();
            best = best
                .into_iter()
                .chain(outcomes.into_iter().next())
                .min_by_key(|(program, _)| program.len());
            entrants = rest;
            entrants.truncate(entrants.len() / HEAT);
            if entrants.is_empty() {
                return best;
            }
        }
    }

    /// The program that follows `lead` with functions for the cube of `home`, from `at` on.
    async fn finish(
        self,
        lead: &[u8],
        home: State,
        at: usize,
        mut library: Functions,
        width: usize,
        meter: &mut Meter,
    ) -> Option<Outcome> {
        let home = State { detour: Detour::HOME, ..home };
        self.write_functions(home, &mut library, width, meter).await;
        let length = self.text.len();
        let needs_home = |&at: &usize| {
            library.matches(self.text, at..length).any(|function| !function.is_for_any_cube())
        };
        let free_from = (at..length).rfind(needs_home).map_or(at, |last_call| last_call + 1);
        let (scope, script) = (self.scope(&library), self.main_script(at..length, free_from));
        let mut walk = Walk::new(&scope, &script, width);
        walk.run(home, meter).await;
        Some(library.link(&[lead, &walk.best()?.0].concat(), self.first_number()))
    }

    /// Writes the blind functions or the others, as `home` says, the shortest first.
    async fn write_functions(
        self,
        home: State,
        library: &mut Functions,
        width: usize,
        meter: &mut Meter,
    ) {
        let mut phrases: Vec<_> = self.plan.phrases.iter().zip(self.first_number()..).collect();
        phrases.retain(|(phrase, _)| phrase.is_for_any_cube == (home.detour == Detour::ANY_CUBE));
        phrases.sort_by_key(|(phrase, _)| phrase.place.len());
        for (phrase, number) in phrases {
            let (scope, script) = (self.scope(library), self.script(phrase.place.clone()));
            let script = Script { may_call: !phrase.is_for_any_cube, ..script };
            let mut walk = Walk::new(&scope, &script, width);
            walk.run(home.restarted(0, Known::Nothing, home.detour), meter).await;
            if let Some((code, exit)) = walk.best() {
                library
                    .add(self.text, Function { number, place: phrase.place.clone(), code, exit });
            }
        }
    }

    fn context(&self) -> &'a Context {
        &self.start.context
    }

    fn first_number(&self) -> usize {
        self.start.functions + 1
    }

    fn scope<'b>(&'b self, library: &'b Functions) -> Scope<'b> {
        Scope { context: self.context(), text: self.text, stock: &self.plan.stock, library }
    }

    fn main_script(&self, place: Range<usize>, free_from: usize) -> Script {
        let mut counters = counter_names(self.start).to_vec();
        counters.retain(|&name| self.plan.stock.named(name).is_none());
        Script { counters, free_from, ..self.script(place) }
    }

    fn script(&self, place: Range<usize>) -> Script {
        let begun = &self.runs[..self.runs.partition_point(|run| run.start < place.end)];
        let runs = begun.iter().copied().filter(|run| run.end > place.start).collect();
        Script::new(place, runs)
    }
}
