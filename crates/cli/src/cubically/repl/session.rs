//! The machine behind the prompt, with the states that undo goes back to.

use std::collections::VecDeque;
use std::io::{self, BufRead, Read, Write};
use std::ops::Range;

use oddball_cubically::{Fault, Io, Memory, Options, Program, Status, Stepper};

use crate::signals::Signals;

/// About how much memory undo may take, though the latest state is always kept.
const UNDO_BYTES: usize = 256 << 20;
const UNDO_LINES: usize = 1000;
/// A running line looks for Ctrl-C, and shows its output, after this much work: a few milliseconds.
const SLICE: u64 = 1 << 18;

#[derive(Clone)]
struct State {
    stepper: Stepper,
    /// The part of the input that has not been read.
    unread: Range<usize>,
    /// The lines that have run since the last reset.
    lines: Range<usize>,
}

pub(super) struct Session {
    start: Stepper,
    now: State,
    /// Oldest first.
    past: VecDeque<State>,
    past_bytes: usize,
    input: Vec<u8>,
    lines: Vec<String>,
    steps_per_line: u64,
}

/// How a line ended.
pub(super) enum End {
    Finished,
    /// It finished, but wanted more input than there was.
    Starved,
    Interrupted,
    OutOfSteps(u64),
}

impl Session {
    pub(super) fn new(mut options: Options, input: Vec<u8>) -> Session {
        let steps_per_line = options.max_steps.take().unwrap_or(u64::MAX);
        let start = Stepper::new(&Program::parse("").expect("it has no repeats"), options);
        let now = State { stepper: start.clone(), unread: 0..input.len(), lines: 0..0 };
        let (past, lines) = (VecDeque::new(), Vec::new());
        Session { start, now, past, past_bytes: 0, input, lines, steps_per_line }
    }

    pub(super) fn memory(&self) -> &Memory {
        self.now.stepper.memory()
    }

    /// The lines that led to the present state.
    pub(super) fn lines(&self) -> &[String] {
        &self.lines[self.now.lines.clone()]
    }

    pub(super) fn run(
        &mut self,
        program: &Program,
        (output, echo): (&mut dyn Write, &mut dyn Write),
        signals: &Signals,
    ) -> Result<End, Fault> {
        self.remember();
        self.lines.push(program.source().trim_end().into());
        let State { stepper, unread, lines } = &mut self.now;
        lines.end += 1;
        stepper.extend(program)?;
        let mut input = Input { rest: &self.input[unread.clone()], starved: false };
        let mut io = Io::new(&mut input, output).with_echo(echo);
        let last_step = stepper.steps().saturating_add(self.steps_per_line);
        let end = loop {
            match stepper.run_within(&mut io, last_step - stepper.steps(), SLICE) {
                Ok(Status::Paused) if stepper.steps() == last_step => {
                    break Ok(End::OutOfSteps(self.steps_per_line));
                }
                Ok(Status::Paused) if signals.ask_to_stop() => {
                    break Ok(End::Interrupted);
                }
                Ok(Status::Paused) => {}
                other => break other.map(|_| End::Finished),
            }
        };
        unread.start = unread.end - input.rest.len();
        match end {
            Ok(End::Finished) if input.starved => Ok(End::Starved),
            other => other,
        }
    }

    pub(super) fn add_input(&mut self, line: &str) {
        self.remember();
        self.input.extend(line.bytes().chain([b'\n']));
        self.now.unread.end = self.input.len();
    }

    /// Goes back to the first cube, and to the start of the input. This too can be undone.
    pub(super) fn reset(&mut self) {
        self.remember();
        let (unread, lines) = (0..self.input.len(), self.lines.len()..self.lines.len());
        self.now = State { stepper: self.start.clone(), unread, lines };
    }

    /// Says whether there was anything to undo.
    pub(super) fn undo(&mut self) -> bool {
        let Some(state) = self.past.pop_back() else { return false };
        self.past_bytes -= state.stepper.footprint();
        self.input.truncate(state.unread.end);
        self.lines.truncate(state.lines.end);
        self.now = state;
        true
    }

    fn remember(&mut self) {
        self.past_bytes += self.now.stepper.footprint();
        while (self.past_bytes > UNDO_BYTES || self.past.len() >= UNDO_LINES)
            && let Some(oldest) = self.past.pop_front()
        {
            self.past_bytes -= oldest.stepper.footprint();
        }
        self.past.push_back(self.now.clone());
    }
}

/// Input that notices a read at its end.
struct Input<'a> {
    rest: &'a [u8],
    starved: bool,
}

impl Read for Input<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.starved |= self.rest.is_empty();
        self.rest.read(buffer)
    }
}

impl BufRead for Input<'_> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        self.starved |= self.rest.is_empty();
        Ok(self.rest)
    }

    fn consume(&mut self, count: usize) {
        self.rest.consume(count);
    }
}
