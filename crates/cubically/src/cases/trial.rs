//! Runs a program on one case, and says how it did.

use std::fmt;
use std::io::{self, Write};
use std::ops::Range;

use super::case::Case;
use super::matcher::Matcher;
use super::tolerance::Tolerance;
use crate::{Fault, FaultKind, Io, Memory, Options, Program, Status, Stepper, Vm, Warning};

/// After a wrong byte the run goes on for this many bytes and steps, so that a report can show the
/// rest of a line, and not just half of a number.
const BYTES_AFTER_WRONG: usize = 256;
const STEPS_AFTER_WRONG: u64 = 1000;
/// A run may do this much [work](Stepper::advance) for each step that it is allowed. A turn with an
/// argument is 5 on the 3×3×3.
const WORK_PER_STEP: u64 = 8;
/// A run with no case is stopped after printing this many bytes, which is what Try It Online keeps.
const MAX_OBSERVED: usize = 128 << 10;
/// The work that goes into one step before the output is looked at again.
const WORK_AT_ONCE: u64 = 1 << 12;

/// The stepper starts sooner, and knows the step at which a byte goes wrong. A run that is still
/// right after this much work, some 20 µs, is tried on the VM.
const WORK_BEFORE_VM: u64 = 1 << 11;
/// The work of the VM between two looks at its output.
const VM_WORK_AT_ONCE: u64 = 1 << 20;

/// A run of one program on one case. Its steps, its work and its output are bounded, and it can
/// be advanced a little at a time.
pub struct Trial<'a> {
    stepper: Stepper,
    input: &'a [u8],
    output: Output<'a>,
    max_steps: u64,
    /// It is known before the run is over if a byte was wrong.
    outcome: Option<Outcome>,
    is_over: bool,
}

/// How a program did on a case.
#[derive(Debug)]
pub struct Verdict {
    /// Whether it passed, and if not, why.
    pub outcome: Outcome,
    /// What it printed, up to a little after the first wrong byte.
    pub printed: Vec<u8>,
    /// Whether it was stopped before its end, and so might have printed more.
    pub is_cut_short: bool,
    /// The steps that it took.
    pub steps: u64,
    /// The first meeting with each difference from the C interpreter.
    pub differences: Vec<Warning>,
}

/// What decided a [`Verdict`].
#[derive(Debug)]
pub enum Outcome {
    /// The program did what the case asks.
    Passed,
    /// It printed a byte after which it could not pass.
    WrongByte {
        /// The byte's place in the output, from 0.
        index: usize,
        /// The step that printed it, from 1.
        step: u64,
        /// That step's command in the source.
        span: Option<Range<usize>>,
    },
    /// It ended before its output was whole.
    EndedEarly,
    /// It faulted.
    Fault(Fault),
    /// It had not passed after this many steps.
    OutOfSteps(u64),
    /// It had not passed after this many steps, which were so heavy that they used up its work.
    OutOfWork(u64),
}

/// Keeps what is printed, and fails once there is no use for more.
#[derive(Clone)]
struct Output<'a> {
    /// There is none if any output will do.
    matcher: Option<Matcher<'a>>,
    printed: Vec<u8>,
    first_wrong: Option<usize>,
    is_full: bool,
}

impl Output<'_> {
    /// Whether the program has passed whatever it does next.
    fn is_enough(&self) -> bool {
        self.matcher.map_or(self.printed.len() > MAX_OBSERVED, |matcher| matcher.is_satisfied())
    }

    /// Whether a program that ends here has passed.
    fn is_whole(&self) -> bool {
        self.matcher.is_none_or(|matcher| matcher.is_complete())
    }
}

impl Write for Output<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        for &byte in bytes {
            self.is_full = match self.first_wrong {
                Some(index) => self.printed.len() > index + BYTES_AFTER_WRONG,
                None => self.is_enough(),
            };
            if self.is_full {
                return Err(io::ErrorKind::WriteZero.into());
            } else if self.first_wrong.is_none()
                && self.matcher.as_mut().is_some_and(|it| !it.push(byte))
            {
                self.first_wrong = Some(self.printed.len());
            }
            self.printed.push(byte);
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl<'a> Trial<'a> {
    /// The limit where [`Options::max_steps`] gives none. It is about a second's work.
    pub const DEFAULT_MAX_STEPS: u64 = 10_000_000;
    /// A case that never ends costs its whole limit. After this many the others are not worth
    /// trying, or an endless loop would keep a long list waiting for hours.
    pub const MAX_ENDLESS: usize = 5;

    /// Stands before the program's first step.
    pub fn new(
        program: &Program,
        case: &'a Case,
        tolerance: impl Into<Tolerance>,
        options: Options,
    ) -> Trial<'a> {
        Trial::start(program, &case.input, Some(Matcher::new(&case.expected, tolerance)), options)
    }

    /// A run in which any output will do. It passes if it ends, or if it prints very much.
    pub fn observing(program: &Program, input: &'a [u8], options: Options) -> Trial<'a> {
        Trial::start(program, input, None, options)
    }

    fn start(
        program: &Program,
        input: &'a [u8],
        matcher: Option<Matcher<'a>>,
        mut options: Options,
    ) -> Trial<'a> {
        let max_steps = *options.max_steps.get_or_insert(Trial::DEFAULT_MAX_STEPS);
        let output = Output { matcher, printed: Vec::new(), first_wrong: None, is_full: false };
        Trial {
            stepper: Stepper::with_differences(program, options),
            input,
            max_steps,
            outcome: output.is_enough().then_some(Outcome::Passed),
            is_over: output.is_enough(),
            output,
        }
    }

    /// Does about this much more [work](Stepper::advance), and says whether the run is over.
    pub fn advance(&mut self, work: u64) -> bool {
        let until = self.stepper.work().saturating_add(work);
        while !self.is_over && self.stepper.work() < until {
            self.step();
        }
        self.is_over
    }

    /// The memory as the run has left it so far.
    pub fn memory(&self) -> &Memory {
        self.stepper.memory()
    }

    /// Runs to the end.
    pub fn finish(mut self) -> Verdict {
        if !self.advance(WORK_BEFORE_VM)
            && let Some(verdict) = self.pass_on_vm()
        {
            return verdict;
        }
        while !self.is_over {
            self.step();
        }
        Verdict {
            outcome: self.outcome.expect("a run that is over has an outcome"),
            is_cut_short: self.output.is_full || !self.stepper.is_finished(),
            printed: self.output.printed,
            steps: self.stepper.steps(),
            differences: self.stepper.differences().cloned().collect(),
        }
    }

    /// The verdict, if the rest of the run plainly passes. Anything else is the stepper's to explain.
    fn pass_on_vm(&self) -> Option<Verdict> {
        let (mut vm, mut input) =
            (Vm::take_over(self.stepper.state.clone(), self.stepper.met.clone()), self.input);
        let mut output = self.output.clone();
        while output.first_wrong.is_none() && vm.work() < self.max_work() {
            let status = vm.advance(&mut Io::new(&mut input, &mut output), VM_WORK_AT_ONCE).ok()?;
            if output.is_enough() {
                break;
            } else if status == Status::Finished {
                let passes = output.first_wrong.is_none() && output.is_whole();
                return (passes && vm.work() < self.max_work()).then(|| Verdict {
                    outcome: Outcome::Passed,
                    printed: output.printed,
                    is_cut_short: false,
                    steps: vm.steps(),
                    differences: vm.differences().cloned().collect(),
                });
            }
        }
        None
    }

    /// A low limit on steps is no reason to refuse a few heavy ones.
    fn max_work(&self) -> u64 {
        self.max_steps.max(Trial::DEFAULT_MAX_STEPS).saturating_mul(WORK_PER_STEP)
    }

    fn step(&mut self) {
        let address = self.stepper.state.next;
        let step = self.stepper.steps() + 1;
        let mut io = Io::new(&mut self.input, &mut self.output);
        let result = self.stepper.run_within(&mut io, 1, WORK_AT_ONCE);
        self.is_over =
            result.is_err() || self.stepper.is_finished() || self.stepper.work() >= self.max_work();
        if let Some(index) = self.output.first_wrong {
            let outcome = self.outcome.get_or_insert_with(|| {
                let code = &self.stepper.state.code;
                Outcome::WrongByte { index, step, span: code.span(code.resolve(address)) }
            });
            self.is_over |= matches!(*outcome, Outcome::WrongByte { step: wrong, .. } if step >= wrong + STEPS_AFTER_WRONG);
        } else if self.is_over || self.output.is_enough() {
            self.is_over = true;
            self.outcome = Some(match result {
                _ if self.output.is_enough() => Outcome::Passed,
                Ok(Status::Paused) => Outcome::OutOfWork(self.stepper.steps()),
                Ok(_) if self.output.is_whole() => Outcome::Passed,
                Ok(_) => Outcome::EndedEarly,
                Err(Fault { kind: FaultKind::StepLimit(_), .. }) => {
                    Outcome::OutOfSteps(self.max_steps)
                }
                Err(fault) => Outcome::Fault(fault),
            });
        }
    }
}

impl fmt::Debug for Trial<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Trial");
        fields.field("steps", &self.stepper.steps()).field("outcome", &self.outcome);
        fields.finish_non_exhaustive()
    }
}

impl Verdict {
    /// Whether the program did what the case asks.
    pub fn passed(&self) -> bool {
        matches!(self.outcome, Outcome::Passed)
    }

    /// Why the C interpreter might fail a case that the program has passed.
    pub fn failure_by_difference(&self) -> Option<String> {
        let first = self.differences.first().filter(|_| self.passed())?;
        let number = first.difference.map(|it| format!(" (difference {})", it.number()));
        Some(format!("the C interpreter would run it differently{}", number.unwrap_or_default()))
    }

    /// The place in the output that matters: the first wrong byte, or else the end.
    pub fn focus(&self) -> usize {
        match self.outcome {
            Outcome::WrongByte { index, .. } => index,
            _ => self.printed.len(),
        }
    }

    /// Whether the run met no difference from the C interpreter.
    pub fn is_portable(&self) -> bool {
        self.differences.is_empty()
    }
}

impl Outcome {
    /// Whether the run was stopped at the limit on its steps or its work.
    pub fn is_endless(&self) -> bool {
        matches!(self, Outcome::OutOfSteps(_) | Outcome::OutOfWork(_))
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Outcome::Passed => f.write_str("the program passes"),
            Outcome::WrongByte { index, step, .. } => {
                write!(f, "byte {} of the output is wrong, at step {step}", index + 1)
            }
            Outcome::EndedEarly => f.write_str("the output is too short"),
            Outcome::Fault(fault) => write!(f, "the program faults: {fault}"),
            Outcome::OutOfSteps(limit) => FaultKind::StepLimit(*limit).fmt(f),
            Outcome::OutOfWork(steps) => {
                write!(f, "the program has not ended within the limit on work, after {steps} steps")
            }
        }
    }
}
