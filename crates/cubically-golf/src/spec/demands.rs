//! The one statement of what an answer must do, which every search and the judge read.

use std::sync::Arc;

use oddball_cubically::cases::{Case, Cases, Expected, Tolerance, TrailingNewline};
use oddball_cubically::{Program, Warning};
use rustc_hash::FxHashSet;

use super::goal::Goal;
use super::reads::{Reads, reads_input};
use super::reference::Reference;
use super::similar;
use super::wanted::Wanted;
use crate::target::start::Start;

/// What an answer must do.
#[derive(Clone)]
pub(crate) struct Spec {
    pub(crate) start: Arc<Start>,
    /// The goal's, then those with the other end of line, and then those from a reference.
    pub(crate) cases: Cases,
    pub(crate) evidence: Evidence,
    /// How many of the cases are the goal's with the other end of line.
    variants: usize,
    /// The goal's cases that take too many steps to be run.
    pub(super) left_out: Vec<usize>,
    pub(crate) state: Wanted,
    pub(crate) max_steps: u64,
    /// Whether any code that passes the cases is an answer. Otherwise they only guard against
    /// faults of the compiler, and code must be right by the way that it was made.
    pub(crate) is_complete: bool,
    pub(crate) reads: Reads,
    /// The differences that the source meets on its samples. Those that only some inputs bring stay
    /// its own.
    pub(crate) inherited: Vec<Warning>,
    /// What changed code must pass besides the cases, if those are only a quick filter.
    pub(crate) validation: Option<Arc<Validation>>,
}

/// Whether some tokens are shown to be right on every input.
type Validation = dyn Fn(&[u8]) -> bool + Send + Sync;

/// What an answer has been run on.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Evidence {
    /// How many cases the goal has.
    pub cases: usize,
    /// On how many other inputs it agrees with the source, or with the program to start from.
    pub samples: usize,
    /// An input on which even the quickest code takes too many steps. Such inputs are not run.
    pub slow_input: Option<Vec<u8>>,
    /// What it prints before it stops, if its recursion goes too deep on an input that was not run.
    pub too_deep: Option<&'static str>,
}

/// Where a case comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// It is the goal's text, or the lack of any.
    Text,
    /// It is the goal's case at this index.
    Given(usize),
    /// It is one of the goal's, with a newline added to its input or taken from it.
    OtherLineEnd,
    /// It is what the source does.
    Sample,
}

impl Spec {
    /// The goal's cases and its state, with no regard to its source.
    pub(crate) fn new(goal: &Goal, start: Arc<Start>) -> Spec {
        // A case that asks for nothing stands in until the source gives some.
        let output = if goal.source.is_some() { Expected::Starts } else { Expected::Output };
        let given = goal.cases.clone().unwrap_or_else(|| {
            let case = Case::new("", output(Vec::new()));
            Cases::new(vec![case], Tolerance::default()).expect("one case agrees")
        });
        let variants = match given.inputs_are_numbers() && !goal.exact_input {
            true => other_line_ends(&given),
            false => Vec::new(),
        };
        Spec {
            start,
            evidence: Evidence {
                cases: goal.cases.as_ref().map_or(0, |it| it.len()),
                ..Evidence::default()
            },
            variants: variants.len(),
            cases: given.with_unchecked(variants),
            left_out: Vec::new(),
            state: goal.state.clone(),
            max_steps: goal.max_steps,
            is_complete: true,
            reads: Reads::Any,
            inherited: Vec::new(),
            validation: None,
        }
    }

    /// The same, but the answer must do on every input what a template's program does.
    pub(crate) fn following(self, template: &Program) -> Spec {
        let mut reference = Reference::new(template, &self.start, self.cases.tolerance());
        if !reads_input(template.tokens())
            && let Some(case) = reference.output(Vec::new(), self.max_steps)
        {
            return Spec {
                reads: Reads::None,
                inherited: reference.differences,
                ..self.with_samples([case])
            };
        }
        let samples = reference.probe(&self.cases, self.max_steps);
        Spec { is_complete: false, inherited: reference.differences, ..self.with_samples(samples) }
    }

    /// The same, but the answer must also agree with a program on many inputs like the cases'.
    pub(crate) fn agreeing_with(self, program: &Program) -> Spec {
        let mut reference = Reference::new(program, &self.start, self.cases.tolerance());
        let given = &self.cases[..self.evidence.cases];
        let samples = reference.extend(given, similar::inputs(given, self.variants > 0));
        self.with_samples(samples)
    }

    /// The same for a rule's program, which also speaks for larger and longer inputs, if they are
    /// valid, and for some `others` from its domain.
    pub(crate) fn agreeing_with_rule(
        self,
        program: &Program,
        others: impl IntoIterator<Item = Vec<u8>>,
        mut is_valid: impl FnMut(&[u8]) -> bool,
    ) -> Spec {
        let mut reference = Reference::new(program, &self.start, self.cases.tolerance());
        let given = &self.given();
        let like = similar::inputs(given, self.variants > 0);
        let ends_as_cases = |it: &Vec<u8>| it.ends_with(b"\n") == given[0].input.ends_with(b"\n");
        // Cases of bits have no larger inputs, whatever range the rule asserts.
        let larger = similar::larger(given);
        let others =
            others.into_iter().filter(|it| !larger.is_empty() && ends_as_cases(it)).collect();
        let inputs = [others, similar::longer(given, &like), larger, like].concat();
        let mut samples = reference.extend(given, inputs);
        samples.retain(|sample| is_valid(&sample.input));
        self.with_samples(samples)
    }

    /// The same, with some samples of what a source does. `compiled` does the same on every input.
    pub(crate) fn sampling(self, compiled: &Program, mut samples: Vec<Case>) -> Spec {
        let is_text = !reads_input(compiled.tokens()) && !samples.is_empty();
        if is_text {
            samples = vec![Case::new("", samples.remove(0).expected)];
        }
        let reads = if is_text { Reads::None } else { Reads::Any };
        Spec { is_complete: is_text, reads, ..self.with_samples(samples) }
    }

    /// A spec that asks only for these cases, if there are any.
    pub(crate) fn only(&self, cases: impl IntoIterator<Item = Case>) -> Option<Spec> {
        let mut cases = cases.into_iter().map(|case| self.loosened(case));
        let first = Cases::new(vec![cases.next()?], self.cases.tolerance()).ok()?;
        let goal = Goal { max_steps: self.max_steps, exact_input: true, ..Goal::cases(first) };
        let spec = Spec::new(&goal, Arc::clone(&self.start));
        Some(Spec { cases: spec.cases.with_unchecked(cases), ..spec })
    }

    /// Gives up on a case that takes too many steps. It is at `index`, or beyond the spec's own.
    pub(crate) fn leave_out_slow(&mut self, index: usize, case: &Case) {
        self.left_out.extend((index < self.cases.len()).then_some(index));
        self.evidence.slow_input.get_or_insert_with(|| case.input.clone());
    }

    pub(crate) fn without_state(self) -> Spec {
        Spec { state: Wanted::default(), ..self }
    }

    /// Where one more newline is allowed, a last one that a reference prints is not needed.
    fn loosened(&self, mut case: Case) -> Case {
        if let Expected::Output(text) = &mut case.expected {
            let is_optional = self.cases.tolerance().newline == TrailingNewline::Optional;
            text.pop_if(|last| *last == b'\n' && is_optional);
        }
        case
    }

    pub(crate) fn with_samples(mut self, samples: impl IntoIterator<Item = Case>) -> Spec {
        let before = self.cases.len();
        let samples = Vec::from_iter(samples.into_iter().map(|case| self.loosened(case)));
        self.cases = self.cases.with_unchecked(samples);
        self.evidence.samples += self.cases.len() - before;
        self
    }

    /// The goal's own cases.
    pub(crate) fn given(&self) -> Cases {
        let given = self.cases[..self.evidence.cases.max(1)].to_vec();
        Cases::new(given, self.cases.tolerance()).expect("they have been checked")
    }

    /// The cases that come from a reference.
    pub(crate) fn samples(&self) -> &[Case] {
        &self.cases[self.cases.len() - self.evidence.samples..]
    }

    pub(crate) fn origin(&self, index: usize) -> Origin {
        let given = self.evidence.cases.max(1);
        match index {
            0 if given == 1 && self.cases[0].input.is_empty() => Origin::Text,
            _ if index < given => Origin::Given(index),
            _ if index < given + self.variants => Origin::OtherLineEnd,
            _ => Origin::Sample,
        }
    }

    /// Texts that pass every case, whatever its input.
    pub(crate) fn constant_outputs(&self) -> Vec<Vec<u8>> {
        let demand = |case: &&Case| {
            let is_whole = !matches!(case.expected, Expected::Starts(_) | Expected::Truthy(_));
            (is_whole, case.expected.texts().first().map(Vec::len))
        };
        let strictest = self.cases.iter().max_by_key(demand).expect("there is a case");
        let mut texts = match &strictest.expected {
            Expected::Numbers(numbers) if numbers.len() <= Goal::MAX_TEXT_BYTES => {
                let numbers = Vec::from_iter(numbers.iter().map(i64::to_string));
                Vec::from([" ", "\n"].map(|separator| numbers.join(separator).into_bytes()))
            }
            other => other.texts().to_vec(),
        };
        // A last newline can only save bytes by making the last line like the others.
        let lines = texts.iter().filter(|text| text.contains(&b'\n'));
        texts.extend(Vec::from_iter(lines.map(|text| [text, &b"\n"[..]].concat())));
        texts.dedup();
        texts.retain(|text| {
            let passes = |index| {
                let mut matcher = self.cases.matcher(index);
                matcher.push_all(text) && matcher.is_complete()
            };
            self.is_complete
                && text.len() <= Goal::MAX_TEXT_BYTES
                && (0..self.cases.len()).all(passes)
        });
        texts
    }
}

/// The cases with a newline added to each input, or taken from it, unless that is an input too.
fn other_line_ends(cases: &[Case]) -> Vec<Case> {
    let inputs = FxHashSet::from_iter(cases.iter().map(|case| &case.input));
    let variants = cases.iter().filter_map(|Case { input, expected }| {
        let other =
            input.strip_suffix(b"\n").map_or_else(|| [input, &b"\n"[..]].concat(), Vec::from);
        (!inputs.contains(&other)).then(|| Case::new(other, expected.clone()))
    });
    variants.collect()
}
