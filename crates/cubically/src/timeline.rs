//! A run that can go backwards, for debuggers.
//!
//! A run depends only on its options and its input, so going back is replaying from a snapshot.
//! There is a fixed number of those, close together near the present and sparse in the far past.

use std::io::{self, Write};
use std::sync::Arc;

use crate::cube::Turn;
use crate::engine::state::State;
use crate::engine::{Event, Fault, Io, Options};
use crate::language::Kind;
use crate::program::Program;
use crate::stepper::Stepper;

/// About how much memory the snapshots may take, though the first and the latest are always kept.
const SNAPSHOT_BYTES: usize = 128 << 20;
const MAX_SNAPSHOTS: usize = 96;
/// At least this much of the latest output is kept.
const TAIL_BYTES: usize = 32 << 10;

/// Why [`Timeline::run`] returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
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

/// The end of a stream.
#[derive(Clone, Default)]
struct Tail {
    bytes: Vec<u8>,
    dropped: u64,
}

impl Write for Tail {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.bytes.extend_from_slice(bytes);
        if self.bytes.len() > 2 * TAIL_BYTES {
            self.dropped += self.bytes.drain(..self.bytes.len() - TAIL_BYTES).len() as u64;
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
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
        self.stepper.footprint() + 4 * TAIL_BYTES
    }
}

impl Stepper {
    /// About how many bytes a clone takes, for callers that keep a bounded number of them.
    #[doc(hidden)]
    pub fn footprint(&self) -> usize {
        let state = &self.state;
        let frames = state.loops.len() + state.calls.len() + state.functions.len();
        6 * state.memory.cube.size().area() + 16 * frames + state.code.weight()
    }

    /// About how long the next step takes, counted in the bytes that could be copied meanwhile.
    fn next_cost(&self) -> usize {
        let Some(command) = self.state.code.command(self.state.next) else { return 0 };
        let size = self.state.memory.cube.size();
        let per_call = match command.kind {
            Kind::Turn(_) | Kind::Dotted(..) => size.get(),
            Kind::Scramble => 25 * size.get(),
            Kind::PrintNet | Kind::ReadNet => size.area(),
            Kind::Solve => 10_000,
            _ => 1,
        };
        per_call.saturating_mul(16 * command.arguments().len().max(1))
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
    /// The cost of the steps since the last snapshot. Another is due when they outweigh it, so
    /// snapshots take a small part of the time, and so does replaying from the latest.
    cost: usize,
    fault: Option<Fault>,
}

impl Timeline {
    /// Stands before the first command.
    pub fn new(program: &Program, options: Options, input: &[u8]) -> Timeline {
        let stepper = Stepper::new(program, options);
        let now = Moment { stepper, input_read: 0, output: Tail::default(), echo: Tail::default() };
        let mut timeline =
            Timeline { input: input.into(), now, past: Vec::new(), cost: 0, fault: None };
        timeline.snapshot();
        timeline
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

    /// How many bytes have been printed in all.
    pub fn printed(&self) -> u64 {
        self.now.output.dropped + self.now.output.bytes.len() as u64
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
        let mut state = self.now.stepper.state.clone();
        let mut turns = Vec::new();
        let mut record = |_: &State, event: Event<'_>| {
            if let Event::Move(turn) = event {
                turns.push(turn);
            }
        };
        // The turns before a fault are made all the same.
        let _ = state.step(&mut Io::new(&mut self.input().1, &mut io::sink()), &mut record);
        turns.retain(|turn| turn.moves(state.memory.cube.size()));
        turns
    }

    /// Takes up to `steps` steps, and stops early after one that makes `until` true.
    pub fn run(&mut self, steps: u64, mut until: impl FnMut(&Stepper) -> bool) -> Halt {
        let mut holds = false;
        for _ in 0..steps {
            holds = self.fault.is_some() || !self.step() || until(&self.now.stepper);
            if holds {
                break;
            }
        }
        match holds {
            _ if self.fault.is_some() => Halt::Fault,
            _ if self.now.stepper.is_finished() => Halt::Finished,
            true => Halt::Condition,
            false => Halt::Budget,
        }
    }

    /// Goes back to where `steps` steps had been taken, so 0 restarts. It never goes forwards.
    pub fn rewind(&mut self, steps: u64) {
        let steps = steps.min(self.now.stepper.steps());
        self.rewind_to_snapshot(steps);
        self.run(steps - self.now.stepper.steps(), |_| false);
    }

    /// Goes back at once to where at most `steps` steps had been taken. In the far past, replaying
    /// the rest can take as long as it first did, and [`Timeline::run`] does that by a budget.
    #[doc(hidden)]
    pub fn rewind_to_snapshot(&mut self, steps: u64) {
        self.past.retain(|moment| moment.stepper.steps() <= steps);
        self.now = self.past.last().expect("the start is always kept").clone();
        (self.fault, self.cost) = (None, 0);
    }

    /// The start of each command in the source, which is where a breakpoint can be. A command in
    /// a repeat comes once for each time that it is written out.
    pub fn command_offsets(&self) -> impl Iterator<Item = usize> {
        let program = self.now.stepper.program();
        program.commands().map(|command| program.origin(command.address))
    }

    fn step(&mut self) -> bool {
        if self.now.stepper.is_finished() {
            return false;
        } else if self.cost >= self.now.weight() {
            self.snapshot();
        }
        self.cost = self.cost.saturating_add(self.now.stepper.next_cost());
        let Moment { stepper, input_read, output, echo } = &mut self.now;
        let (before, mut rest) = (stepper.steps(), &self.input[*input_read..]);
        if let Err(fault) = stepper.run(&mut Io::new(&mut rest, output).with_echo(echo), 1) {
            self.fault = Some(fault);
        }
        *input_read = self.input.len() - rest.len();
        stepper.steps() > before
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
mod tests {
    use super::*;

    #[test]
    fn rewinding_a_long_run_equals_running_less_far() {
        let program = Program::parse("¶(~R↫+07%)").unwrap();
        let start = || Timeline::new(&program, Options::default(), b"pUF\nsome input");
        let mut long = start();
        assert_eq!(long.run(1_000_000, |_| false), Halt::Budget);
        assert!(long.past.len() <= MAX_SNAPSHOTS && long.output().len() <= 2 * TAIL_BYTES);
        for steps in [999_999, 999_998, 250_001, 9, 1, 0] {
            let mut short = start();
            short.run(steps, |_| false);
            long.rewind(steps);
            assert_eq!(long.stepper().steps(), steps);
            assert_eq!(long.stepper().memory(), short.stepper().memory());
            assert_eq!(long.stepper().next_command(), short.stepper().next_command());
            assert_eq!((long.input(), long.output()), (short.input(), short.output()));
            assert_eq!((long.printed(), long.echo()), (short.printed(), short.echo()));
        }
    }

    #[test]
    fn the_next_turns_lead_to_the_next_cube() {
        let program = Program::parse("R₁'2U𝕀↫+1F4B₉ṃ↬▦").unwrap();
        let mut timeline = Timeline::new(&program, Options::default(), b"-7");
        while !timeline.stepper().is_finished() {
            let mut cube = timeline.stepper().memory().cube.clone();
            let turns = timeline.next_turns();
            assert!(turns.iter().all(|turn| turn.layer < 3 && turn.quarters % 4 != 0));
            turns.into_iter().for_each(|turn| cube.turn(turn));
            assert_ne!(timeline.run(1, |_| false), Halt::Fault);
            assert_eq!(cube, timeline.stepper().memory().cube);
        }
    }

    #[test]
    fn a_large_cube_is_copied_only_after_as_much_work() {
        let snapshots = |source| {
            let options = Options::new(crate::Cube::solved(crate::Size::new(500).unwrap()));
            let mut timeline = Timeline::new(&Program::parse(source).unwrap(), options, b"");
            timeline.run(10_000, |_| false);
            timeline.past.len()
        };
        assert_eq!(snapshots("(+1)"), 1);
        assert!(snapshots("(R)") > 10);
    }

    #[test]
    fn a_fault_lasts_until_it_is_rewound() {
        let mut timeline = Timeline::new(&Program::parse("Rr").unwrap(), Options::default(), b"x");
        assert_eq!(timeline.run(9, |_| false), Halt::Fault);
        assert_eq!(timeline.run(9, |_| false), Halt::Fault);
        assert_eq!(timeline.fault().unwrap().span, Some(1..2));
        timeline.rewind(1);
        assert!(timeline.fault().is_none() && timeline.input().0.is_empty());
    }
}
