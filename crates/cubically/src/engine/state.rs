//! Everything about a run in progress. Both engines work on this, so either can take over from the
//! other between any two commands.

use std::fmt;

use super::code::Code;
use super::fault::{Fault, FaultKind};
use super::io::Io;
use super::options::{Echo, Options, Status};
use super::random::Random;
use crate::language::Decoder;
use crate::memory::Memory;
use crate::program::Program;

/// The most functions, open calls or open loops.
pub(crate) const MAX_FRAMES: usize = 1_000_000;

/// An open loop, an open call or a function.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Frame {
    /// The `(`, the `f` or the `⇒`.
    pub(crate) site: u32,
    /// Just after it, which is where the frame leads.
    pub(crate) target: u32,
    /// For a loop, what its `(` asks.
    pub(crate) condition: Locations,
}

impl Frame {
    pub(crate) fn new(site: u32, target: u32) -> Frame {
        Frame { site, target, condition: Locations::ALWAYS }
    }
}

/// A set of locations, one bit each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Locations(pub(crate) u16);

impl Locations {
    /// Stands for every location that does not exist, and so is 0.
    pub const ZERO: u8 = 9;
    /// Stands for a location that is never 0.
    pub const ONE: u8 = 10;
    pub(crate) const ALWAYS: Locations = Locations(1 << Locations::ONE);

    /// The bit for a location.
    #[inline]
    pub(crate) fn index(location: i32) -> u8 {
        (location as u32).min(Locations::ZERO.into()) as u8
    }

    /// The bits that it has.
    pub fn indices(self) -> impl Iterator<Item = u8> {
        (0..=Locations::ONE).filter(move |index| self.0 >> index & 1 == 1)
    }

    pub(crate) fn with(self, location: i32) -> Locations {
        Locations(self.0 | 1 << Locations::index(location))
    }

    fn any_is_set(self, memory: &Memory) -> bool {
        let is_set = |index: u8| index == Locations::ONE || memory.location(index.into()) != 0;
        self.indices().any(is_set)
    }
}

/// What `s` has seen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Watch {
    Off,
    Solved,
    Unsolved,
}

/// How far the calls of a command have got.
#[derive(Clone, Copy)]
pub(crate) struct Calls {
    /// The address of the next argument.
    pub(super) next: u32,
    /// The address after the last.
    pub(super) after: u32,
    pub(super) decoder: Decoder,
}

#[derive(Clone)]
pub(crate) struct State {
    pub(crate) memory: Memory,
    pub(crate) code: Code,
    /// Where the next command is, or a pointer to it.
    pub(crate) next: u32,
    pub(crate) stopped: bool,
    pub(crate) loops: Vec<Frame>,
    pub(crate) calls: Vec<Frame>,
    pub(crate) functions: Vec<Frame>,
    pub(crate) steps: u64,
    pub(crate) max_steps: u64,
    /// The [work](super::work) so far, and the amount at which the run pauses.
    pub(crate) work: u64,
    pub(crate) pause_at: u64,
    /// The rest of the command at `next`, if the run paused inside it. Only `step` can go on then.
    pub(crate) unfinished: Option<Calls>,
    pub(crate) random: Random,
    pub(crate) echo: bool,
    pub(crate) pretty: bool,
    pub(crate) watch: Watch,
}

impl State {
    pub(crate) fn new(program: &Program, options: Options) -> State {
        let watch = match (options.stop_when_solved, options.memory.cube.is_solved()) {
            (false, _) => Watch::Off,
            (true, true) => Watch::Solved,
            (true, false) => Watch::Unsolved,
        };
        State {
            memory: options.memory,
            code: Code::new(program),
            next: 0,
            stopped: false,
            loops: Vec::new(),
            calls: Vec::new(),
            functions: Vec::new(),
            steps: 0,
            max_steps: options.max_steps.unwrap_or(u64::MAX),
            work: 0,
            pause_at: u64::MAX,
            unfinished: None,
            random: Random(options.seed),
            echo: options.echo != Echo::Off,
            pretty: options.echo == Echo::Pretty,
            watch,
        }
    }

    pub(crate) fn is_finished(&self) -> bool {
        self.stopped || self.code.is_end(self.next)
    }

    /// Lets the run do this much more work.
    pub(crate) fn allow(&mut self, work: u64) {
        self.pause_at = self.work.saturating_add(work);
    }

    pub(crate) fn must_pause(&self) -> bool {
        self.work >= self.pause_at
    }

    /// Whether the run must pause, or has taken `goal` steps in all.
    pub(crate) fn has_reached(&self, goal: u64) -> bool {
        self.steps >= goal || self.must_pause()
    }

    /// The loop that a `)` would close. With none open, that is the whole program.
    #[inline(always)]
    pub(crate) fn open_loop(&self) -> Frame {
        self.loop_at_depth(self.loops.len())
    }

    /// The loop that a `)` would close if only so many were still open.
    #[inline(always)]
    pub(crate) fn loop_at_depth(&self, depth: usize) -> Frame {
        self.loops[..depth].last().copied().unwrap_or(Frame::new(0, self.code.start()))
    }

    pub(crate) fn holds(&self, condition: Locations) -> bool {
        condition.any_is_set(&self.memory)
    }

    /// Ends a spell of running: the output so far appears, fault or no fault.
    pub(crate) fn conclude(
        &self,
        result: Result<(), FaultKind>,
        io: &mut Io<'_>,
    ) -> Result<Status, Fault> {
        let flushed = io.flush();
        result.and(flushed).map_err(|kind| self.fault(kind))?;
        Ok(if self.is_finished() { Status::Finished } else { Status::Paused })
    }

    /// Gives a fault its place, which is the next command: one that faults does not move on.
    pub(crate) fn fault(&self, kind: FaultKind) -> Fault {
        let command = self.code.command(self.next);
        let has_place = !matches!(kind, FaultKind::Read(_) | FaultKind::Write(_));
        let span =
            command.filter(|_| has_place).and_then(|command| self.code.span(command.address));
        Fault { kind, span }
    }
}

impl fmt::Debug for State {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("State")
            .field("steps", &self.steps)
            .field("is_finished", &self.is_finished())
            .field("memory", &self.memory)
            .finish_non_exhaustive()
    }
}
