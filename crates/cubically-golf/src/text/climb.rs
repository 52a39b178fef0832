//! Improves a plan by hill climbing: it keeps each small change that a narrow beam finds no worse.

use oddball_cubically::interpreter::Random;

use super::attempt::Attempt;
use super::plan::vary::vary;
use super::plan::{Plan, Planner};
use crate::meter::{Meter, Task};
use crate::spec::judge::Judge;

/// Enough to tell plans apart, and so narrow that hundreds can be tried.
const WIDTH: usize = 8;
/// How many changes are tried side by side.
const BATCH: usize = 4;
/// How many draws it makes for a batch before it takes what it has.
const DRAWS: usize = 200;
/// The work of drawing a batch, which is due even if that comes out empty.
const BATCH_WORK: u64 = 1000;

pub(super) struct Climber {
    pub(super) plan: Plan,
    /// The length of its program, once it has been tried.
    pub(super) length: usize,
    pub(super) spent: u64,
    /// How many batches in a row have found nothing shorter.
    pub(super) idle: u64,
    random: Random,
}

impl Climber {
    pub(super) fn new(plan: Plan, seed: u64) -> Climber {
        Climber { plan, length: usize::MAX, spent: 0, idle: 0, random: Random(seed) }
    }

    /// Tries one batch of changes.
    pub(super) async fn step(&mut self, planner: &Planner<'_>, judge: &Judge, meter: &mut Meter) {
        let mut plans = vec![self.plan.clone(); usize::from(self.length == usize::MAX)];
        let draws = (0..DRAWS).filter_map(|_| vary(planner, &self.plan, &mut self.random));
        plans.extend(draws.take(BATCH - plans.len()));
        let (Planner { start, text, runs }, before) = (*planner, meter.spent());
        let outcomes = meter.all(&plans, |plan, mut meter| -> Task<'_, _> {
            Box::pin(
                async move { Attempt { start, text, runs, plan }.run(WIDTH, &mut meter).await },
            )
        });
        let outcomes = outcomes.await;
        meter.spend(BATCH_WORK).await;
        self.spent += meter.spent() - before;
        self.idle += 1;
        for (plan, outcome) in plans.into_iter().zip(outcomes) {
            if let Some(program) = outcome.filter(|program| program.len() <= self.length) {
                judge.offer(&program);
                let length = program.len();
                self.idle = if length < self.length { 0 } else { self.idle };
                (self.plan, self.length) = (plan, length);
            }
        }
    }
}
