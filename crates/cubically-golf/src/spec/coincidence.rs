//! Tells when the cases are too few to vouch for an answer.

use oddball_cubically::Program;
use oddball_cubically::cases::Case;
use oddball_cubically_rules::{Rule, Search};

use super::demands::Spec;
use super::judge::Judge;
use super::reference::Reference;
use super::similar;

/// Each further byte gives programs that do about sixteen times as many different things.
const BITS_PER_BYTE: f64 = 4.0;
/// How many inputs an answer is shown on, and the steps that it may take on each.
const SHOWN: usize = 4;
const MAX_STEPS: u64 = 1_000_000;

/// Whether some program as long as the best would pass the cases by chance, and nothing sure holds it.
pub(crate) fn may_be_fitted(judge: &Judge) -> bool {
    let (spec, Some(length)) = (judge.spec(), judge.best_length()) else { return false };
    spec.is_complete
        && (spec.evidence.samples == 0 || judge.rule().is_some_and(|rule| !rule.is_sure()))
        && spec.cases.depend_on_input()
        && !similar::is_truth_table(&spec.given())
        && Search::new(&spec.given(), 0).bits() < bits(length)
}

/// Whether a rule is the likelier to hold, where it differs from the best answer so far.
pub(crate) fn is_preferred(rule: &Rule, judge: &Judge) -> bool {
    rule.is_sure() || judge.best_length().is_none_or(|length| rule.bits() < bits(length))
}

fn bits(length: usize) -> f64 {
    BITS_PER_BYTE * length as f64
}

/// What a program prints for a few inputs that no case has.
pub(crate) fn outputs_elsewhere(spec: &Spec, program: &Program) -> Vec<Case> {
    let mut reference = Reference::new(program, &spec.start, spec.cases.tolerance());
    let given = &spec.given();
    let inputs =
        similar::inputs(given, false).into_iter().chain(similar::larger(given)).take(SHOWN);
    let mut cases = Vec::from_iter(inputs.filter_map(|input| reference.output(input, MAX_STEPS)));
    cases.sort_by(|a, b| (a.input.len(), &a.input).cmp(&(b.input.len(), &b.input)));
    cases
}
