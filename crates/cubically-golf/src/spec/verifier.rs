//! Runs one program on many cases, each on the engine that is quickest for it.

use std::ops::Range;

use oddball_cubically::cases::{Case, Expected, Trial};
use oddball_cubically::{FaultKind, Io, Options, Program, Status, Vm};

use super::demands::Spec;
use super::reference::WORK_PER_STEP;
use super::tester::Tester;
use crate::target::start::Printed;

/// The evaluator starts a run far sooner, and the VM takes steps far faster. They break even here.
const EVALUATOR_CALLS: u64 = 10_000;
/// The VM's steps in one state of work.
const STEPS_PER_STATE: u64 = 64;

/// How a program has done on a case.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Run {
    /// It has met no difference from the C interpreter, in at most this many steps.
    Passed(u64),
    Slow,
    /// It has failed, or done what only the stepper can judge.
    Failed,
}

pub(crate) struct Verifier<'a> {
    program: &'a Program,
    tester: Tester<'a>,
    /// Whether the evaluator has taken the program, once it has been asked to.
    is_loaded: Option<bool>,
    /// How many bytes the last run has read.
    read: usize,
    vm_steps: u64,
}

impl<'a> Verifier<'a> {
    pub(crate) fn new(spec: &'a Spec, program: &'a Program) -> Verifier<'a> {
        Verifier { program, tester: Tester::new(spec), is_loaded: None, read: 0, vm_steps: 0 }
    }

    pub(crate) fn run(&mut self, index: usize) -> Run {
        let (spec, tester) = (self.tester.spec, &mut self.tester);
        let is_loaded = *self.is_loaded.get_or_insert_with(|| tester.load(self.program.tokens()));
        let calls = is_loaded.then(|| tester.calls_on(index, EVALUATOR_CALLS)).flatten();
        self.read = tester.machine.read;
        match calls {
            // A step makes at least one call.
            Some(calls) if calls <= spec.max_steps => Run::Passed(calls),
            _ if matches!(spec.cases[index].expected, Expected::Starts(_)) => Run::Failed,
            None if is_loaded && !tester.is_out_of_work() => Run::Failed,
            _ => self.run_on_vm(index),
        }
    }

    /// As [`Verifier::run`], and its steps are exact.
    pub(crate) fn run_on_vm(&mut self, index: usize) -> Run {
        let spec = self.tester.spec;
        let options = Options { memory: spec.start.memory.clone(), ..Options::default() };
        let options = Options { max_steps: Some(spec.max_steps), ..options };
        let mut vm = Vm::with_differences(self.program, options);
        let (mut input, mut printed) = (&spec.cases[index].input[..], Printed::default());
        // One step may be any amount of work on a large cube, which the stepper bounds.
        let work = spec.max_steps.max(Trial::DEFAULT_MAX_STEPS).saturating_mul(WORK_PER_STEP);
        let result = vm.advance(&mut Io::new(&mut input, &mut printed), work);
        self.read = spec.cases[index].input.len() - input.len();
        self.vm_steps += vm.steps();
        let mut matcher = spec.cases.matcher(index);
        let is_right = matcher.push_all(&printed.0);
        match result {
            Err(fault) if is_right && matches!(fault.kind, FaultKind::StepLimit(_)) => Run::Slow,
            Ok(Status::Finished)
                if is_right && matcher.is_complete() && vm.differences().next().is_none() =>
            {
                Run::Passed(vm.steps())
            }
            _ => Run::Failed,
        }
    }

    /// The first of these cases that it does not pass.
    pub(crate) fn first_failure(&mut self, mut indices: Range<usize>) -> Option<usize> {
        let (cases, mut unread) = (&self.tester.spec.cases, None);
        indices.find(|&index| {
            // A run that has left the last newline unread would be the same without it.
            let Case { input, expected } = &cases[index];
            if unread.take() == Some((&input[..], expected)) {
                return false;
            }
            let run = self.run(index);
            let short = input.strip_suffix(b"\n").filter(|short| self.read <= short.len());
            unread = short.map(|short| (short, expected));
            !matches!(run, Run::Passed(_))
        })
    }

    /// The work done since this was last asked.
    pub(crate) fn take_states(&mut self) -> u64 {
        self.tester.take_states() + std::mem::take(&mut self.vm_steps) / STEPS_PER_STATE
    }
}
