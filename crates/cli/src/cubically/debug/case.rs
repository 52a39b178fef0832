//! The case that the debugger opens: the one asked for, or else the first that fails.

use oddball_cubically::cases::{Cases, Verdict};
use oddball_cubically::debugger::Goal;
use oddball_cubically::{Options, Program};

use crate::cubically::cases;
use crate::failure::{Failure, Outcome};
use crate::plural::counted;

pub(super) struct OpenCase {
    pub(super) input: Vec<u8>,
    /// Where it goes wrong, unless it passes.
    pub(super) failure: Option<Goal>,
    /// Such as `case 2 passes`.
    pub(super) verdict: String,
    /// What it asks for, near the place that matters.
    pub(super) expected: String,
}

impl OpenCase {
    /// `number` counts from 1, as `test` does.
    pub(super) fn choose(
        cases: &Cases,
        number: Option<usize>,
        program: &Program,
        options: &Options,
    ) -> Outcome<OpenCase> {
        let verdict = |index| cases.trial(index, program, options.clone()).finish();
        let count = counted(cases.len(), "case");
        if let Some(number) = number {
            let index = number.checked_sub(1).filter(|&index| index < cases.len());
            let missing = || Failure::bad_input(format!("there is no case {number} among {count}"));
            let index = index.ok_or_else(missing)?;
            return Ok(OpenCase::new(cases, index, &verdict(index)));
        }
        let mut verdicts = (0..cases.len()).map(verdict).enumerate();
        Ok(match verdicts.find(|(_, verdict)| !verdict.passed()) {
            Some((index, verdict)) => OpenCase::new(cases, index, &verdict),
            None => OpenCase {
                verdict: "every case passes, and this is the first".into(),
                ..OpenCase::new(cases, 0, &verdict(0))
            },
        })
    }

    fn new(cases: &Cases, index: usize, verdict: &Verdict) -> OpenCase {
        let failure = Goal::of_failure(&verdict.outcome);
        let name = cases::name(cases, index);
        OpenCase {
            input: cases[index].input.clone(),
            failure,
            verdict: match failure {
                Some(_) => format!("{name} fails: {}", verdict.outcome),
                None => format!("{name} passes"),
            },
            expected: cases[index].expected.around(verdict.focus()),
        }
    }
}
