//! The plain engine, which can say where it is.

use std::fmt;
use std::ops::Range;

use crate::cube::Face;
use crate::differences::Met;
use crate::engine::state::{Frame, State, Watch};
use crate::engine::{Fault, FaultKind, Io, Options, Status, Unobserved};
use crate::memory::Memory;
use crate::program::Program;
use crate::warning::Warning;

/// Runs a program one command at a time. A clone is a snapshot, which can go on by itself.
///
/// ```
/// use oddball_cubically::{Io, Options, Program, Status, Stepper};
///
/// let mut stepper = Stepper::new(&Program::parse("[R]2+0")?, Options::default());
/// let (mut input, mut output) = (std::io::empty(), Vec::new());
/// assert_eq!(stepper.run(&mut Io::new(&mut input, &mut output), 2)?, Status::Paused);
/// assert_eq!(stepper.memory().location(0), 15);
/// assert_eq!(stepper.next_command().unwrap().span, Some(4..6));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Stepper {
    pub(crate) state: State,
    /// The differences from the C interpreter that the run has met, if anybody asked.
    pub(crate) met: Option<Met>,
}

/// A command of the running program.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    /// The command and its arguments, with repeats written out and blanks dropped.
    pub text: String,
    /// Its bytes in the source, or those of the `¶` or `▦` that brought it in. It is `None` in code
    /// from before the last [`Stepper::extend`].
    pub span: Option<Range<usize>>,
    /// Whether a `¶` or `▦` brought it in.
    pub spliced: bool,
}

impl Stepper {
    /// Stands before the first command.
    pub fn new(program: &Program, options: Options) -> Stepper {
        Stepper { state: State::new(program, options), met: None }
    }

    /// As [`Stepper::new`], and notes where the run differs from the C interpreter's.
    pub fn with_differences(program: &Program, options: Options) -> Stepper {
        let met = Some(Met::new(program, &options.memory.cube));
        Stepper { met, ..Stepper::new(program, options) }
    }

    /// Takes exactly `steps` steps, unless the program ends or faults first.
    pub fn run(&mut self, io: &mut Io<'_>, steps: u64) -> Result<Status, Fault> {
        self.run_within(io, steps, u64::MAX)
    }

    /// Does about this much work, unless the program ends or faults first. It may pause inside a
    /// command, between two of its calls.
    ///
    /// Unlike steps, work bounds time and output. A unit is about what `+1` takes, some ten
    /// nanoseconds, and prints at most about a dozen bytes. One call is never cut short.
    pub fn advance(&mut self, io: &mut Io<'_>, work: u64) -> Result<Status, Fault> {
        self.run_within(io, u64::MAX, work)
    }

    /// As [`Stepper::advance`], but it also pauses once it has finished `steps` steps.
    pub fn run_within(&mut self, io: &mut Io<'_>, steps: u64, work: u64) -> Result<Status, Fault> {
        self.state.allow(work);
        let mut result = Ok(true);
        for _ in 0..steps {
            result = match &mut self.met {
                Some(met) => self.state.step(io, met),
                None => self.state.step(io, &mut Unobserved),
            };
            if !matches!(result, Ok(true)) || self.state.must_pause() {
                break;
            }
        }
        if let (Some(met), Err(kind)) = (&mut self.met, &result) {
            met.fault(&self.state, kind);
        }
        self.state.conclude(result.map(drop), io)
    }

    /// Goes on with another program, as at a prompt. The memory, the modes and the functions stay;
    /// open loops and calls are dropped.
    pub fn extend(&mut self, program: &Program) -> Result<(), Fault> {
        let state = &mut self.state;
        if program.tokens().len() > state.code.room() {
            return Err(Fault { kind: FaultKind::TooLong, span: None });
        }
        state.code.extend(program);
        (state.next, state.stopped) = (state.code.start(), false);
        state.unfinished = None;
        state.loops.clear();
        state.calls.clear();
        Ok(())
    }

    /// The program to which places refer.
    pub fn program(&self) -> &Program {
        self.state.code.program()
    }

    /// The memory as it is now.
    pub fn memory(&self) -> &Memory {
        &self.state.memory
    }

    /// Changes the notepad, as code in a template's hole would.
    pub fn set_notepad(&mut self, notepad: i32) {
        self.state.memory.notepad = notepad;
    }

    /// How many steps have been taken.
    pub fn steps(&self) -> u64 {
        self.state.steps
    }

    /// How much work has been done, in the units of [`Stepper::advance`].
    pub fn work(&self) -> u64 {
        self.state.work
    }

    /// Whether it has paused between two calls of the next command.
    pub fn is_inside_command(&self) -> bool {
        self.state.unfinished.is_some()
    }

    /// Whether the program has reached its end, or stopped itself.
    pub fn is_finished(&self) -> bool {
        self.state.is_finished()
    }

    /// The command that runs next.
    pub fn next_command(&self) -> Option<Place> {
        self.place(self.state.next).filter(|_| !self.state.stopped)
    }

    /// The start of the next command's span. It is cheap enough to test a breakpoint at every step.
    pub fn next_offset(&self) -> Option<usize> {
        let code = &self.state.code;
        if self.is_finished() { None } else { code.offset(code.resolve(self.state.next)) }
    }

    /// Straight after the step of a `¶` or a `▦`, the code that has replaced it.
    pub fn replacement(&self) -> Option<String> {
        self.state.code.replacement(self.state.next)
    }

    /// How many calls are open. It is cheap enough to test at every step.
    pub fn call_depth(&self) -> usize {
        self.state.calls.len()
    }

    /// The `f` of each open call, innermost first.
    pub fn calls(&self) -> impl ExactSizeIterator<Item = Place> {
        self.state.calls.iter().rev().map(|frame| self.site(frame))
    }

    /// The `(` of each open loop, innermost first.
    pub fn loops(&self) -> impl ExactSizeIterator<Item = Place> {
        self.state.loops.iter().rev().map(|frame| self.site(frame))
    }

    /// About how many bytes a clone takes, for callers that keep a bounded number of them.
    pub fn footprint(&self) -> usize {
        let state = &self.state;
        let frames = state.loops.len() + state.calls.len() + state.functions.len();
        let stickers = Face::ALL.len() * state.memory.cube.size().area();
        stickers + size_of::<Frame>() * frames + state.code.weight()
    }

    /// Whether `p` or `P` has turned echoing on.
    pub fn echoes(&self) -> bool {
        self.state.echo
    }

    /// Whether `s` is in force, so that solving the cube would stop the program.
    pub fn stops_when_solved(&self) -> bool {
        self.state.watch != Watch::Off
    }

    /// Whether it has made a random choice, given the [`Options::seed`] that it began with.
    pub fn has_drawn_from(&self, seed: u64) -> bool {
        self.state.random.0 != seed
    }

    /// How many functions have been defined.
    pub fn function_count(&self) -> usize {
        self.state.functions.len()
    }

    /// The first meeting with each numbered difference so far, in the order of their numbers.
    /// There are none unless the stepper came from [`Stepper::with_differences`].
    pub fn differences(&self) -> impl Iterator<Item = &Warning> {
        self.met.iter().flat_map(Met::warnings)
    }

    fn site(&self, frame: &Frame) -> Place {
        self.place(frame.site).expect("a frame's site is a command")
    }

    fn place(&self, address: u32) -> Option<Place> {
        let code = &self.state.code;
        let command = code.command(address)?;
        let (span, spliced) = (code.span(command.address), code.is_spliced(command.address));
        Some(Place { text: code.text(&command), span, spliced })
    }
}

impl fmt::Debug for Stepper {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Stepper").field(&self.state).finish()
    }
}
