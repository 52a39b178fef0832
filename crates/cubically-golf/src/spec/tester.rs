//! The quick test of a candidate, on the evaluator.

use std::sync::Arc;

use oddball_cubically::cases::{Case, Expected, Matcher};

use super::demands::Spec;
use super::wanted::Wanted;
use crate::eval::{End, Evaluator, Machine, Sink, write_out};

/// The calls that a short program is expected to make in any case, and for each byte of a case.
const USUAL_CALLS: u64 = 32;
const CALLS_PER_BYTE: u64 = 10;
/// A program may count up to a number in its input, in rounds of this many calls.
const CALLS_PER_ROUND: u64 = 8;
/// Larger numbers than this are not usually counted up to.
const USUAL_ROUNDS: u64 = 12;
/// Few programs average more calls to a step. The judge counts the steps themselves.
const CALLS_PER_STEP: u64 = 2;
/// A changed program may make twice the calls of the best answer on a case, and this many more.
const SPARE_CALLS: u64 = 100;
/// What loading code and starting a run cost, and what a state is worth, in calls.
const CALLS_TO_START: u64 = 10;
pub(crate) const CALLS_PER_STATE: u64 = 16;
/// What copying and summing a cube above the 3×3×3 costs, in calls for each sticker of a face.
const CALLS_PER_STICKER: u64 = 10;
/// What validating a program costs, in calls for each token.
const CALLS_TO_VALIDATE: u64 = 400;
/// How many of the cases that have caught a candidate are tried first on the next.
const SUSPECTS: usize = 16;

/// How many testers work side by side. It is fixed, so that answers do not depend on the threads.
pub(crate) const MAX_TESTERS: usize = 16;
/// The tokens that they may hold between them, which take about 200 MB once compiled.
const TOKENS_IN_ALL: usize = 1 << 23;

/// How many tokens an edit of `code` may have with its repeats written out. A digit more in a count
/// would otherwise cost ten times the time and memory.
pub(crate) fn max_tokens(code: &[u8]) -> usize {
    const ROOM: usize = 256;
    let mut flat = Vec::new();
    match write_out(code, TOKENS_IN_ALL, &mut flat) {
        Ok(()) => 2 * flat.len() + ROOM,
        Err(_) => TOKENS_IN_ALL,
    }
}

/// How many testers there is memory for, if each may hold this many tokens.
pub(crate) fn testers_for(max_tokens: usize) -> usize {
    (TOKENS_IN_ALL / max_tokens.max(1)).clamp(1, MAX_TESTERS)
}

/// The calls within which most short programs that pass a case do so.
pub(crate) fn usual_calls(Case { input, expected }: &Case) -> u64 {
    let output = match expected {
        Expected::Numbers(numbers) => 2 * numbers.len(),
        texts => texts.texts().iter().map(Vec::len).max().unwrap_or(1),
    };
    USUAL_CALLS
        + CALLS_PER_BYTE * input.len().max(output) as u64
        + CALLS_PER_ROUND * largest_number(input).min(USUAL_ROUNDS)
}

/// The calls within which even a slow program passes a case, such as one with a loop in a loop.
pub(crate) fn ample_calls(case: &Case) -> u64 {
    usual_calls(case).saturating_mul(USUAL_CALLS.saturating_add(largest_number(&case.input)))
}

fn largest_number(input: &[u8]) -> u64 {
    let append =
        |number: u64, digit: &u8| number.saturating_mul(10).saturating_add(u64::from(digit - b'0'));
    let numbers = input.split(|byte| !byte.is_ascii_digit());
    numbers.map(|digits| digits.iter().fold(0, append)).max().unwrap_or(0)
}

/// Runs candidates on a spec's cases, on the evaluator.
pub(crate) struct Tester<'a> {
    pub(crate) spec: &'a Spec,
    start: Machine,
    /// What a run costs besides its calls. A large cube is copied when it is first turned.
    calls_to_start: u64,
    state: Option<&'a Wanted>,
    evaluator: Evaluator,
    /// As the last run has left it.
    pub(crate) machine: Machine,
    /// The cases that have lately caught a candidate, the latest first.
    suspects: Vec<usize>,
    /// The calls of the best answer on each case, if there is one that the evaluator can run.
    pub(crate) best_calls: Arc<[u64]>,
    end: End,
    calls: u64,
}

/// Ends a run at its first wrong byte, or as soon as it has passed.
struct Checker<'a>(Matcher<'a>);

impl Checker<'_> {
    /// Whether a run that printed into it, and ended in this way, has passed.
    #[inline]
    fn has_passed(&self, end: End) -> bool {
        self.0.is_satisfied() || end.is_complete() && self.0.is_complete()
    }
}

impl Sink for Checker<'_> {
    #[inline]
    fn byte(&mut self, byte: u8) -> bool {
        self.0.push(byte) && !self.0.is_satisfied()
    }
}

impl<'a> Tester<'a> {
    pub(crate) fn new(spec: &'a Spec) -> Tester<'a> {
        let (start, size) = (Machine::new(&spec.start.memory), spec.start.size());
        let copying = if size.get() > 3 { CALLS_PER_STICKER * size.area() as u64 } else { 0 };
        Tester {
            spec,
            machine: start.clone(),
            start,
            calls_to_start: CALLS_TO_START + copying,
            state: Some(&spec.state).filter(|&state| *state != Wanted::default()),
            evaluator: Evaluator::new(),
            suspects: Vec::new(),
            best_calls: Arc::default(),
            end: End::Finished,
            calls: 0,
        }
    }

    /// Refuses code from now on whose repeats come to more tokens than this.
    pub(crate) fn limit_tokens(&mut self, max_tokens: usize) {
        self.calls += self.evaluator.take_work();
        self.evaluator = Evaluator::with_max_tokens(max_tokens);
    }

    /// Makes `code` the candidate, unless the evaluator refuses it.
    #[inline]
    pub(crate) fn load(&mut self, code: &[u8]) -> bool {
        self.calls += CALLS_TO_START;
        self.spec.reads.allow(code) && self.evaluator.load(code).is_ok()
    }

    /// Runs the candidate on a case's input.
    #[inline]
    pub(crate) fn run(&mut self, index: usize, sink: &mut impl Sink, limit: u64) -> End {
        self.calls += self.calls_to_start;
        self.machine.clone_from(&self.start);
        self.evaluator.run(
            &mut self.machine,
            &self.spec.cases[index].input,
            sink,
            limit.min(self.spec.max_steps.saturating_mul(CALLS_PER_STEP)),
        )
    }

    pub(crate) fn passes(&mut self, index: usize, limit: u64) -> bool {
        let mut checker = Checker(self.spec.cases.matcher(index));
        let end = self.run(index, &mut checker, limit);
        self.end = end;
        let Machine { variables, .. } = &self.machine;
        let is_left = |state: &Wanted| state.is_met_at(|at| self.machine.location(at), variables);
        checker.has_passed(end) && self.state.is_none_or(is_left)
    }

    /// Whether code passes what the spec asks besides its cases.
    pub(crate) fn validates(&mut self, code: &[u8]) -> bool {
        self.spec.validation.as_ref().is_none_or(|accepts| {
            self.calls += CALLS_TO_VALIDATE * code.len() as u64;
            accepts(code)
        })
    }

    /// Whether the last case was failed by not ending in time.
    pub(crate) fn is_out_of_work(&self) -> bool {
        matches!(self.end, End::OutOfWork | End::Endless)
    }

    /// The calls that the candidate makes on a case, if it passes.
    pub(crate) fn calls_on(&mut self, index: usize, limit: u64) -> Option<u64> {
        self.passes(index, limit).then(|| self.evaluator.last_calls())
    }

    /// Makes `code` the candidate, and gives its calls on each case, if it passes all.
    pub(crate) fn all_calls(&mut self, code: &[u8]) -> Option<Arc<[u64]>> {
        self.load(code).then_some(())?;
        (0..self.spec.cases.len()).map(|index| self.calls_on(index, u64::MAX)).collect()
    }

    /// The calls that a changed form of the best answer may make on a case.
    pub(crate) fn allowance(&self, index: usize) -> u64 {
        self.best_calls.get(index).map_or(0, |calls| 2 * calls + SPARE_CALLS)
    }

    /// A case that the candidate fails, within `limit` or its allowance. Nearly every wrong one
    /// fails a suspect, so the number of cases hardly matters.
    pub(crate) fn counterexample(&mut self, limit: impl Fn(usize) -> u64) -> Option<usize> {
        for place in 0..self.suspects.len() {
            let index = self.suspects[place];
            if !self.passes(index, limit(index).max(self.allowance(index))) {
                self.suspects[..=place].rotate_right(1);
                return Some(index);
            }
        }
        let index = (0..self.spec.cases.len())
            .find(|&index| !self.passes(index, limit(index).max(self.allowance(index))))?;
        self.suspects.truncate(SUSPECTS - 1);
        self.suspects.insert(0, index);
        Some(index)
    }

    /// The work done since this was last asked, in states.
    #[inline]
    pub(crate) fn take_states(&mut self) -> u64 {
        self.calls += self.evaluator.take_work();
        let states = self.calls / CALLS_PER_STATE;
        self.calls %= CALLS_PER_STATE;
        states
    }
}
