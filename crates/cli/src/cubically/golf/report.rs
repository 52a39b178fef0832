//! The JSON of a search that has found an answer.

use oddball_cubically_golf::{Answer, RuledOut, StageReport, Standing};
use serde::Serialize;

use super::arguments::Request;
use super::summary::millions;

#[derive(Serialize)]
pub(super) struct Report<'a> {
    version: u32,
    program: &'a str,
    length: usize,
    proved_shortest: bool,
    proved_over: Option<&'a str>,
    states: u64,
    seconds: f64,
    /// The most that the answer has been seen to take.
    steps: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    cases: Option<usize>,
    /// The other inputs on which it agrees with the source, or with the program to start from.
    samples: usize,
    /// The Python of the rule behind the cases or the text, if one was found.
    rule: Option<String>,
    /// Whether the cases are too few to tell the answer from a coincidence.
    may_be_coincidence: bool,
    #[serde(flatten)]
    ruled_out: Option<Bound>,
    /// The same for narrower alphabets.
    ruled_out_further: Vec<Bound>,
    stages: Vec<StageReport>,
}

#[derive(Serialize)]
struct Bound {
    ruled_out_below: usize,
    ruled_out_over: String,
}

impl Bound {
    fn new(ruled_out: &RuledOut) -> Bound {
        Bound { ruled_out_below: ruled_out.below, ruled_out_over: ruled_out.scope.commands.clone() }
    }
}

impl<'a> Report<'a> {
    pub(super) fn new(
        best: &'a Answer,
        request: &Request,
        standing: &Standing,
        seconds: f64,
    ) -> Report<'a> {
        let (evidence, ruled_out) = (standing.evidence(), standing.ruled_out());
        Report {
            version: 1,
            program: &best.code,
            length: best.length,
            proved_shortest: best.proof.is_some(),
            proved_over: best.proof.as_ref().map(|scope| scope.commands.as_str()),
            states: standing.states(),
            seconds,
            steps: best.steps,
            cases: request.has_cases.then_some(evidence.cases),
            samples: evidence.samples,
            rule: standing.rule().map(|rule| rule.to_string()),
            may_be_coincidence: standing.may_be_coincidence(),
            ruled_out: ruled_out.as_ref().map(Bound::new),
            ruled_out_further: ruled_out
                .iter()
                .flat_map(|all| &all.further)
                .map(Bound::new)
                .collect(),
            stages: standing.stages(),
        }
    }

    /// The work and the time that the search took.
    pub(super) fn effort(&self) -> String {
        format!("{} in {:.1} s", millions(self.states), self.seconds)
    }
}
