//! Tries plans side by side, and offers their programs to the judge.

use super::attempt::Attempt;
use super::functions::Usage;
use super::plan::{Plan, Planner};
use crate::run::judge::Judge;
use crate::run::task::{Meter, Task};

/// What all attempts at one text share.
pub(super) struct Contest<'a> {
    pub(super) judge: &'a Judge,
    pub(super) planner: Planner<'a>,
}

/// What came of one attempt.
pub(super) struct Trial {
    /// The length of its program, and what that used of the plan.
    pub(super) outcome: Option<(usize, Usage)>,
    pub(super) work: u64,
}

impl Contest<'_> {
    /// Follows each plan at its width, and offers the programs to the judge.
    pub(super) async fn try_plans(
        &self,
        plans: Vec<(&Plan, usize)>,
        meter: &mut Meter,
    ) -> Vec<Trial> {
        let Planner { start, text, runs } = self.planner;
        let results = meter.all(plans, |(plan, width), mut meter| -> Task<'_, _> {
            Box::pin(async move {
                meter.open_account();
                (Attempt { start, text, runs, plan }.run(width, &mut meter).await, meter.spent())
            })
        });
        let trials = results.await.into_iter().map(|(outcome, work)| {
            let outcome = outcome.map(|(program, usage)| {
                self.judge.offer(&program);
                (program.len(), usage)
            });
            Trial { outcome, work }
        });
        trials.collect()
    }
}
