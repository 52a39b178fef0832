//! Makes cases of what a program does, so that an answer can be held to it.

use oddball_cubically::cases::{Case, Expected, Matcher, Tolerance};
use oddball_cubically::syntax::Value;
use oddball_cubically::{FaultKind, Io, Options, Program, Status, Stepper, Warning};

use super::reads::reads_input;
use super::similar;
use crate::target::start::{Printed, Start};

/// The work of all the runs for similar inputs: about a quarter of a second.
const SAMPLING_WORK: u64 = 1 << 23;
/// The same for a template's probes, which the first answer waits for.
const PROBING_WORK: u64 = 1 << 20;
/// Starting a run costs about this much work, besides one unit for each byte of the program.
const WORK_TO_START: u64 = 200;
/// A unit of work is a call, and a turn takes five.
pub(super) const WORK_PER_STEP: u64 = 8;
/// A similar input may take this many times the steps of the slowest case, and this many more.
/// A run that is slower still is taken for one that does not end.
const SLOWER: u64 = 4;
const SPARE_STEPS: u64 = 1000;
/// An input that is longer than any case may take this many more for each further byte.
const STEPS_PER_BYTE: u64 = 32;
/// The most steps that one of a template's commands is compiled to.
const STEPS_PER_LITERAL: u64 = 1000;
/// Inputs of each sort that a template might read, and the ends of the notepad's range.
const PROBES: [&str; 9] = [
    "",
    "0 0 0 0",
    "1 2 3 4 5",
    "7\n",
    "-5 100 31 2",
    "Hello, World!\n",
    "2147483647 -2147483648",
    "-2147483648 2147483647",
    "200000000 -200000000",
];
/// How many of a template's numbers are tried as input, each beside its neighbours.
const PROBED_NUMBERS: usize = 16;
/// How many inputs like the cases' a template is probed with.
const SIMILAR_PROBES: usize = 200;

/// Runs a program on inputs, and counts the work.
pub(super) struct Reference<'a> {
    program: &'a Program,
    start: &'a Start,
    tolerance: Tolerance,
    work: u64,
    /// The first meeting of any run with each.
    pub(super) differences: Vec<Warning>,
}

/// What a run did before it ended or was cut short.
struct Run {
    printed: Vec<u8>,
    has_ended: bool,
    is_portable: bool,
    steps: u64,
}

impl<'a> Reference<'a> {
    pub(super) fn new(program: &'a Program, start: &'a Start, tolerance: Tolerance) -> Self {
        Reference { program, start, tolerance, work: 0, differences: Vec::new() }
    }

    /// All that it prints for an input, if it ends.
    pub(super) fn output(&mut self, input: Vec<u8>, max_steps: u64) -> Option<Case> {
        let run = self.run(&input, max_steps).filter(|run| run.has_ended)?;
        Some(Case::output(input, run.printed))
    }

    /// What a template prints on inputs of many sorts. A run that would leave its compiled program
    /// too few steps is compared as far as it has come.
    pub(super) fn probe(&mut self, given: &[Case], max_steps: u64) -> Vec<Case> {
        let numbers = self.program.literals().iter().filter_map(|literal| match literal.value {
            Value::Number(number) => Some(number),
            _ => None,
        });
        let numbers = std::collections::BTreeSet::from_iter(numbers).into_iter();
        let near =
            numbers.take(PROBED_NUMBERS).flat_map(|it| [-1, 0, 1].map(|by| it.wrapping_add(by)));
        let own = near.flat_map(|number| [number.to_string().into_bytes(), vec![number as u8]]);
        let similar = similar::inputs(given, false).into_iter().take(SIMILAR_PROBES);
        let mut samples = Vec::new();
        for input in PROBES.into_iter().map(Vec::from).chain(own).chain(similar) {
            if let Some(run) = self.run(&input, max_steps / STEPS_PER_LITERAL) {
                let output = if run.has_ended { Expected::Output } else { Expected::Starts };
                samples.push(Case::new(input, output(run.printed)));
            }
            if self.work > PROBING_WORK || !reads_input(self.program.tokens()) {
                break;
            }
        }
        samples
    }

    /// Cases that ask, as the given ones do, for what it prints on as many of the inputs as there
    /// is time for. An input on which it faults, hangs or meets a difference asks for nothing.
    pub(super) fn extend(&mut self, given: &[Case], inputs: Vec<Vec<u8>>) -> Vec<Case> {
        let Some(model) = given.iter().max_by_key(|case| looseness(&case.expected)) else {
            return Vec::new();
        };
        let mut slowest = 0;
        for case in given.iter().filter(|case| !matches!(case.expected, Expected::Starts(_))) {
            if self.work < SAMPLING_WORK / 2 && !inputs.is_empty() {
                let run = self.run(&case.input, SAMPLING_WORK / WORK_PER_STEP);
                slowest = slowest.max(run.map_or(0, |run| run.steps));
            }
        }
        let longest = given.iter().map(|case| case.input.len()).max().unwrap_or(0);
        let mut samples = Vec::new();
        for input in inputs {
            let further = input.len().saturating_sub(longest) as u64;
            let max_steps = SLOWER * slowest + SPARE_STEPS + STEPS_PER_BYTE * further;
            let run = self.run(&input, max_steps).filter(|run| run.is_portable);
            let expected = run.and_then(|run| self.expect_like(&model.expected, run));
            samples.extend(expected.map(|expected| Case::new(input, expected)));
            if self.work > SAMPLING_WORK {
                break;
            }
        }
        samples
    }

    /// A test of the same sort as `model` that the run passes.
    fn expect_like(&self, model: &Expected, run: Run) -> Option<Expected> {
        let mut printed = run.printed;
        if let Expected::Starts(start) = model
            && (!run.has_ended || printed.len() >= start.len())
        {
            printed.truncate(start.len());
            return Some(Expected::Starts(printed));
        }
        let text = String::from_utf8_lossy(&printed);
        let numbers = text.split(|it: char| !it.is_ascii_digit() && it != '-');
        let mut numbers = numbers.filter_map(|number| number.parse::<i64>().ok());
        let loose = match model {
            Expected::Truthy(_) => numbers.next().map(|number| Expected::Truthy(number != 0)),
            Expected::Numbers(_) => Some(Expected::Numbers(numbers.collect())),
            Expected::Output(_) | Expected::Any(_) | Expected::Starts(_) => None,
        };
        let loose = loose.filter(|loose| {
            let mut matcher = Matcher::new(loose, self.tolerance);
            matcher.push_all(&printed) && matcher.is_complete()
        });
        run.has_ended.then(|| loose.unwrap_or(Expected::Output(printed)))
    }

    /// There is none if it faults.
    fn run(&mut self, mut input: &[u8], max_steps: u64) -> Option<Run> {
        let memory = self.start.memory.clone();
        let options = Options { memory, max_steps: Some(max_steps), ..Options::default() };
        let mut stepper = Stepper::with_differences(self.program, options);
        let mut printed = Printed::default();
        let max_work = max_steps.max(SPARE_STEPS).saturating_mul(WORK_PER_STEP);
        let result = stepper.advance(&mut Io::new(&mut input, &mut printed), max_work);
        self.work += WORK_TO_START + self.program.tokens().len() as u64 + stepper.work();
        for met in stepper.differences() {
            if self.differences.iter().all(|known| known.difference != met.difference) {
                self.differences.push(met.clone());
            }
        }
        let has_ended = match result {
            Ok(status) => status == Status::Finished,
            Err(fault) => matches!(fault.kind, FaultKind::StepLimit(_)).then_some(false)?,
        };
        let is_portable = stepper.differences().next().is_none();
        Some(Run { printed: printed.0, has_ended, is_portable, steps: stepper.steps() })
    }
}

/// Where cases have tests of several sorts, samples get the loosest. That is the longest start, if
/// there is one, since the program then need not end.
fn looseness(expected: &Expected) -> (u8, usize) {
    match expected {
        Expected::Output(_) | Expected::Any(_) => (0, 0),
        Expected::Truthy(_) | Expected::Numbers(_) => (1, 0),
        Expected::Starts(start) => (2, start.len()),
    }
}
