//! Follows one plan at one width, to a whole program.
//!
//! A function that reads the cube needs the same cube at every call: its home. The code before
//! the first such call is free, and ends by turning to one of many homes. Each is tried with a
//! narrow beam.

use std::ops::Range;

use super::functions::{Function, Functions};
use super::homes::{self, Bonuses, MAX_HOMES};
use super::plan::Plan;
use super::scope::{Scope, Section};
use super::variables::counter_names;
use super::{repeat, walk};
use crate::meter::{Meter, Task};
use crate::target::context::Context;
use crate::target::detour::Detour;
use crate::target::runs::Run;
use crate::target::start::Start;
use crate::target::state::{Known, State};

/// The width of the beam on each home.
const HOME_WIDTH: usize = 8;
/// With homes to try, the width is cut to this many times its square root, since a beam that must
/// stay near home gains little from more.
const WIDTH_WITH_HOMES: usize = 4;
/// A function for any cube can only recall variables and compute, so a narrow beam finds the best.
const ANY_CUBE_WIDTH: usize = 64;
/// Homes are ranked by how well they suit this many bytes from the first call on.
const HOME_SAMPLE: usize = 200;
/// The cubes looked at for each home that is tried. A long text is worth one more for each of its
/// bytes, up to the most.
const CUBES_PER_HOME: usize = 100;
const MAX_EXTRA_CUBES: usize = 5000;

#[derive(Clone, Copy)]
pub(super) struct Attempt<'a> {
    pub(super) start: &'a Start,
    pub(super) text: &'a [u8],
    pub(super) runs: &'a [Run],
    pub(super) plan: &'a Plan,
}

impl<'a> Attempt<'a> {
    pub(super) async fn run(self, width: usize, meter: &mut Meter) -> Option<Vec<u8>> {
        let reading = self.plan.phrases.iter().filter(|phrase| !phrase.is_for_any_cube);
        let first_call = reading.map(|phrase| phrase.place.start).min().unwrap_or(self.text.len());

        let width = if first_call < self.text.len() {
            width.min(WIDTH_WITH_HOMES * width.isqrt())
        } else {
            width
        };
        let mut functions = Functions::new();
        let any_cube = State { detour: Detour::ANY_CUBE, ..self.start.state };
        self.write_functions(any_cube, &mut functions, width.min(ANY_CUBE_WIDTH), meter).await;
        let (scope, section) = (self.scope(&functions), self.main_section(0..first_call, 0));
        let mut walk =
            walk::run(&scope, &section, width, repeat::find, self.start.state, meter).await;
        if first_call == self.text.len() {
            return Some(functions.link(&walk.best()?.0, self.first_number()));
        }
        let count = (width / HOME_WIDTH).clamp(1, MAX_HOMES);
        let bonuses = Bonuses::of_text(
            &self.text[first_call..self.text.len().min(first_call + HOME_SAMPLE)],
            &self.context().model,
        );
        let effort = CUBES_PER_HOME * count + self.text.len().min(MAX_EXTRA_CUBES);
        let homes = homes::pick(self.context(), &walk.take_end()?, &bonuses, count, effort);
        meter.spend(effort as u64).await;
        // The first home is merely the cheapest, so it is only tried if there is no other.
        let openings: Vec<_> = (homes.iter().skip(usize::from(homes.len() > 1)))
            .map(|home| {
                ([walk.code(&home.node), home.turns.bytes().collect()].concat(), home.node.state)
            })
            .collect();
        drop(walk);
        let (functions, width) = (&functions, (width / openings.len()).max(1));
        let programs = meter.all(&openings, |(opening, home), mut meter| -> Task<'_, _> {
            Box::pin(async move {
                self.finish(opening, *home, first_call, functions.clone(), width, &mut meter).await
            })
        });
        programs.await.into_iter().flatten().min_by_key(Vec::len)
    }

    /// The program that follows `opening` with functions for the cube of `home`, from `at` on.
    async fn finish(
        self,
        opening: &[u8],
        home: State,
        at: usize,
        mut functions: Functions,
        width: usize,
        meter: &mut Meter,
    ) -> Option<Vec<u8>> {
        let home = State { detour: Detour::HOME, ..home };
        self.write_functions(home, &mut functions, width, meter).await;
        let length = self.text.len();
        let needs_home = |&at: &usize| {
            functions.matches(self.text, at..length).any(|function| !function.is_for_any_cube())
        };
        let free_from = (at..length).rfind(needs_home).map_or(at, |last_call| last_call + 1);
        let (scope, section) = (self.scope(&functions), self.main_section(at..length, free_from));
        let walk = walk::run(&scope, &section, width, repeat::find, home, meter).await;
        Some(functions.link(&[opening, &walk.best()?.0].concat(), self.first_number()))
    }

    /// Writes the functions for any cube, or else those for the cube of `home`, the shortest first.
    async fn write_functions(
        self,
        home: State,
        functions: &mut Functions,
        width: usize,
        meter: &mut Meter,
    ) {
        let mut phrases: Vec<_> = self.plan.phrases.iter().zip(self.first_number()..).collect();
        phrases.retain(|(phrase, _)| phrase.is_for_any_cube == (home.detour == Detour::ANY_CUBE));
        phrases.sort_by_key(|(phrase, _)| phrase.place.len());
        for (phrase, number) in phrases {
            let (scope, section) = (self.scope(functions), self.section(phrase.place.clone()));
            let section = Section { may_call: !phrase.is_for_any_cube, ..section };
            let walk = walk::run(
                &scope,
                &section,
                width,
                repeat::find,
                home.restarted(0, Known::Nothing, home.detour),
                meter,
            )
            .await;
            if let Some((code, exit)) = walk.best() {
                functions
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

    fn scope<'b>(&'b self, functions: &'b Functions) -> Scope<'b> {
        Scope {
            context: self.context(),
            text: self.text,
            variables: &self.plan.variables,
            functions,
        }
    }

    fn main_section(&self, place: Range<usize>, free_from: usize) -> Section {
        let mut counters = counter_names(self.start).to_vec();
        counters.retain(|&name| self.plan.variables.named(name).is_none());
        Section { counters, free_from, ..self.section(place) }
    }

    fn section(&self, place: Range<usize>) -> Section {
        let begun = &self.runs[..self.runs.partition_point(|run| run.start < place.end)];
        let runs = begun.iter().copied().filter(|run| run.end > place.start).collect();
        Section::new(place, runs)
    }
}
