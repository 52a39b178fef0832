//! Golfs for cases. The exhaustive stage and the stochastic stage take turns.

use crate::run::judge::Judge;
use crate::run::options::{GolfError, Options, Stages};
use crate::run::search::Search;
use crate::run::task::{Meter, Stage};
use crate::search::exhaustive;
use crate::search::peephole::{self, Subject};
use crate::spec::problem::Problem;
use oddball_cubically::cases::Cases;

/// The stochastic stage's work for each unit of the exhaustive stage's. Each byte costs that stage
/// some twenty times more, so a larger part of the time would hardly take it further.
const STOCHASTIC_SHARE: u64 = 2;
/// The same when the search starts from more bytes than [`LONG`], where no proof is in sight.
const SHARE_WHEN_LONG: u64 = 8;
const LONG: usize = 30;

pub(crate) struct CasesSearch {
    problem: Problem,
    stages: Stages,
    max_states: u64,
}

impl CasesSearch {
    pub(crate) fn new(cases: Cases, options: &Options) -> Result<CasesSearch, GolfError> {
        let problem = Problem::new(cases, options)?;
        options.characters.as_deref().map_or(Ok(()), exhaustive::check_characters)?;
        if let Some(code) = &options.from {
            problem.check(code)?;
        }
        Ok(CasesSearch { problem, stages: options.stages, max_states: options.max_states() })
    }
}

impl Search for CasesSearch {
    fn accepts(&self, code: &str) -> bool {
        self.problem.check(code).is_ok()
    }

    async fn run(&self, judge: &Judge, meter: &mut Meter) {
        let problem = &self.problem;
        let subject = &Subject::of_cases(problem);
        let mut stages = Vec::new();
        if self.stages == Stages::Plain {
            stages.push(Stage::new(1, meter, |mut meter| async move {
                exhaustive::enumerate(problem, judge, &mut meter).await
            }));
        }
        if matches!(self.stages, Stages::Both | Stages::Exhaustive) {
            stages.push(Stage::new(1, meter, |mut meter| async move {
                exhaustive::search(problem, judge, &mut meter).await
            }));
        }
        if matches!(self.stages, Stages::Both | Stages::Stochastic) {
            let is_long = judge.best_length().is_some_and(|length| length > LONG);
            let share = if is_long { SHARE_WHEN_LONG } else { STOCHASTIC_SHARE };
            stages.push(Stage::new(share, meter, |mut meter| async move {
                peephole::search(subject, u64::MAX, judge, &mut meter).await
            }));
        }
        meter.take_turns(stages, |spent| judge.is_settled() || spent >= self.max_states).await;
    }
}
