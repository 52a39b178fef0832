//! A run that can go backwards, for debuggers.
//!
//! A run depends only on its options and its input, so going back is replaying from a snapshot.
//! There is a fixed number of those, close together near the present and sparse in the far past.

mod streams;

use std::sync::Arc;
use std::{fmt, io, mem};

use streams::{Output, Tail};

use crate::cube::Turn;
use crate::engine::state::State;
use crate::engine::{Event, Fault, FaultKind, Io, Options, Status};
use crate::program::Program;
use crate::stepper::Stepper;
use crate::vm::Vm;

/// About how much memory the snapshots may take, though the first and the latest are always kept.
const SNAPSHOT_BYTES: usize = 128 << 20;
const MAX_SNAPSHOTS: usize = 96;
/// How many bytes can be copied in the time of one unit of work on the stepper. On the VM it is one.
const STEPPER_SLOWNESS: u64 = 16;

/// Why [`Timeline::run`] returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    /// It has taken all the steps that it was given.
    Budget,
    /// The caller's condition holds.
    Condition,
    /// The program has ended.
    Finished,
    /// The next command faults: see [`Timeline::fault`].
    Fault,
}

#[derive(Clone)]
struct Moment {
    stepper: Stepper,
    input_read: usize,
    output: Tail,
    echo: Tail,
}

impl Moment {
    /// About how many bytes a clone takes.
    fn weight(&self) -> usize {
        self.stepper.footprint() + 2 * Tail::MAX_BYTES
    }
}

/// A [`Stepper`] with its input, the end of its output, and a past of bounded size.
///
/// ```
/// use oddball_cubically::{Halt, Options, Program, Timeline};
///
/// let mut timeline = Timeline::new(&Program::parse("(+1%)")?, Options::default(), b"");
/// assert_eq!(timeline.run(1000, |stepper| stepper.memory().notepad == 27), Halt::Condition);
/// assert_eq!(timeline.output(), b"918");
/// timeline.rewind(timeline.stepper().steps() - 3);
/// assert_eq!((timeline.stepper().memory().notepad, timeline.output()), (18, &b"9"[..]));
/// # Ok::<(), oddball_text::SyntaxError>(())
/// ```
pub struct Timeline {
    input: Arc<[u8]>,
    now: Moment,
    /// Earlier moments, in order. The first is the start.
    past: Vec<Moment>,
    /// The bytes that could have been copied since the last snapshot. Another is due when they
    /// outweigh it, so snapshots take a small part of the time, and so does replaying from one.
    cost: u64,
    fault: Option<Fault>,
    /// The start of the output, as far as the run has ever come.
    head: Vec<u8>,
    /// The code that has been compiled, for as long as only the VM has moved the run.
    vm: Option<Box<Vm>>,
}

impl fmt::Debug for Timeline {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Timeline").field("steps", &self.stepper().steps()).finish_non_exhaustive()
    }
}

impl Timeline {
    /// Stands before the first command.
    pub fn new(program: &Program, options: Options, input: &[u8]) -> Timeline {
        let stepper = Stepper::new(program, options);
        let now = Moment { stepper, input_read: 0, output: Tail::default(), echo: Tail::default() };
        Timeline {
            input: input.into(),
            past: vec![now.clone()],
            now,
            cost: 0,
            fault: None,
            head: Vec::new(),
            vm: None,
        }
    }

    /// The run as it stands.
    pub fn stepper(&self) -> &Stepper {
        &self.now.stepper
    }

    /// The input that has been read, and the rest.
    pub fn input(&self) -> (&[u8], &[u8]) {
        self.input.split_at(self.now.input_read)
    }

    /// The output, or at least its last 32 KiB.
    pub fn output(&self) -> &[u8] {
        &self.now.output.bytes
    }

    /// The output, or its first 16 MiB.
    pub fn output_start(&self) -> &[u8] {
        &self.head[..self.printed().min(self.head.len() as u64) as usize]
    }

    /// How many bytes have been printed in all.
    pub fn printed(&self) -> u64 {
        self.now.output.length()
    }

    /// The turns that have been echoed, or at least the last 32 KiB of them.
    pub fn echo(&self) -> &[u8] {
        &self.now.echo.bytes
    }

    /// The fault that keeps the run from going on, until it is rewound.
    pub fn fault(&self) -> Option<&Fault> {
        self.fault.as_ref()
    }

    /// The turns by which the next step will move the cube. It tries the step on a copy of the run.
    pub fn next_turns(&self) -> Vec<Turn> {
        self.next_turns_within(u64::MAX).unwrap_or_default()
    }

    /// As [`Timeline::next_turns`], unless the step is more than this much work.
    pub fn next_turns_within(&self, work: u64) -> Option<Vec<Turn>> {
        let mut state = self.now.stepper.state.clone();
        state.allow(work);
        let mut turns = Vec::new();
        let mut record = |_: &State, event: Event<'_>| {
            if let Event::Move(turn) = event {
                turns.push(turn);
            }
        };
        // The turns before a fault are made all the same.
        let _ = state.step(&mut Io::new(&mut self.input().1, &mut io::sink()), &mut record);
        turns.retain(|turn| turn.moves(state.memory.cube.size()));
        state.unfinished.is_none().then_some(turns)
    }

    /// Takes up to `steps` steps, and stops early after one that makes `until` true.
    pub fn run(&mut self, steps: u64, mut until: impl FnMut(&Stepper) -> bool) -> Halt {
        self.run_watched(steps, u64::MAX, |timeline| until(timeline.stepper()))
    }

    /// As `run`, but it also stops once it has done `work`, which may be inside a command.
    pub(crate) fn run_watched(
        &mut self,
        steps: u64,
        mut work: u64,
        mut until: impl FnMut(&Timeline) -> bool,
    ) -> Halt {
        for _ in 0..steps {
            if self.fault.is_some() || self.now.stepper.is_finished() {
                break;
            }
            work = work.saturating_sub(self.step(work));
            if self.stepper().is_inside_command() {
                break;
            } else if self.fault.is_none() && until(self) {
                return self.halt(Halt::Condition);
            } else if work == 0 {
                break;
            }
        }
        self.halt(Halt::Budget)
    }

    /// Does at most about `work` on the way to where `goal` steps have been taken, as fast as it
    /// can since nobody watches. Getting there is `Halt::Condition`.
    pub(crate) fn skip_towards(&mut self, goal: u64, work: u64) -> Halt {
        if self.stepper().steps() < goal && self.halt(Halt::Budget) == Halt::Budget {
            self.run_on_vm(goal, work);
        }
        self.halt(if self.stepper().steps() >= goal { Halt::Condition } else { Halt::Budget })
    }

    /// Goes back to where `steps` steps had been taken, so 0 restarts. It never goes forwards.
    pub fn rewind(&mut self, steps: u64) {
        let steps = steps.min(self.now.stepper.steps());
        self.rewind_to_snapshot(steps);
        while self.skip_towards(steps, u64::MAX) == Halt::Budget {}
    }

    /// Goes back at once to where at most `steps` steps had been taken. In the far past, replaying
    /// the rest can take as long as it first did: a [`Debugger`](crate::debugger::Debugger) does that by a
    /// budget.
    pub fn rewind_to_snapshot(&mut self, steps: u64) {
        self.past.retain(|moment| moment.stepper.steps() <= steps);
        self.now = self.past.last().expect("the start is always kept").clone();
        self.fault = None;
        self.cost = 0;
        self.vm = None;
    }

    /// The start of each command in the source, which is where a breakpoint can be. A command in
    /// a repeat comes once for each time that it is written out.
    pub fn command_offsets(&self) -> impl Iterator<Item = usize> {
        let program = self.now.stepper.program();
        program.commands().map(|command| program.origin(command.address))
    }

    /// Why the run cannot go on, or else `otherwise`.
    fn halt(&self, otherwise: Halt) -> Halt {
        match self.fault {
            Some(_) => Halt::Fault,
            None if self.now.stepper.is_finished() => Halt::Finished,
            None => otherwise,
        }
    }

    /// Takes one step, or as much of it as `work` allows, and says how much work that was.
    fn step(&mut self, work: u64) -> u64 {
        self.snapshot_if_due();
        self.vm = None;
        let before = self.stepper().work();
        self.fault = self.with_streams(|stepper, io| stepper.run_within(io, 1, work)).err();
        let done = self.stepper().work() - before;
        self.cost = self.cost.saturating_add(done.saturating_mul(STEPPER_SLOWNESS));
        done
    }

    /// Goes no further than `goal`, and not far beyond where the next snapshot is due.
    fn run_on_vm(&mut self, goal: u64, work: u64) {
        self.snapshot_if_due();
        // A snapshot has to wait for the end of a command, so the run must stop there.
        let goal =
            if self.stepper().is_inside_command() { self.stepper().steps() + 1 } else { goal };
        let work = work.clamp(1, self.now.weight() as u64);
        let before = self.stepper().work();

        let resume = || Box::new(Vm::resume(self.now.stepper.state.clone()));
        let mut vm = self.vm.take().unwrap_or_else(resume);
        let result = self.with_streams(|stepper, io| {
            // The VM overshoots a budget, but keeps to a limit exactly.
            let limit = stepper.state.max_steps;
            stepper.state.max_steps = limit.min(goal);
            mem::swap(vm.state_mut(), &mut stepper.state);
            let result = vm.advance(io, work);
            mem::swap(vm.state_mut(), &mut stepper.state);
            stepper.state.max_steps = limit;
            result
        });
        self.vm = Some(vm);

        let is_goal = |fault: &Fault| matches!(fault.kind, FaultKind::StepLimit(at) if at == goal);
        self.fault = result.err().filter(|fault| !is_goal(fault));
        self.cost = self.cost.saturating_add(self.stepper().work() - before);
    }

    fn with_streams(
        &mut self,
        run: impl FnOnce(&mut Stepper, &mut Io<'_>) -> Result<Status, Fault>,
    ) -> Result<Status, Fault> {
        let Moment { stepper, input_read, output, echo } = &mut self.now;
        let mut unread = &self.input[*input_read..];
        let mut output = Output { head: &mut self.head, tail: output };
        let result = run(stepper, &mut Io::new(&mut unread, &mut output).with_echo(echo));
        *input_read = self.input.len() - unread.len();
        result
    }

    fn snapshot_if_due(&mut self) {
        if self.cost >= self.now.weight() as u64 && !self.stepper().is_inside_command() {
            self.snapshot();
        }
    }

    fn snapshot(&mut self) {
        let room = (SNAPSHOT_BYTES / self.now.weight()).clamp(2, MAX_SNAPSHOTS);
        while self.past.len() >= room {
            // Drop the one that leaves the smallest gap for its distance from the present.
            let now = self.now.stepper.steps();
            let at =
                |index: usize| self.past.get(index).map_or(now, |moment| moment.stepper.steps());
            let gap =
                |index: usize| (at(index + 1) - at(index - 1)) as f64 / (now - at(index)) as f64;
            let least = (1..self.past.len()).min_by(|&a, &b| gap(a).total_cmp(&gap(b)));
            self.past.remove(least.expect("there is room for two"));
        }
        self.past.push(self.now.clone());
        self.cost = 0;
    }
}

#[cfg(test)]
mod tests;
