//! About how much work a step is, with a cheap one as the unit, and how large a snapshot.

use crate::cube::Size;
use crate::language::Kind;
use crate::program::command::Command;
use crate::stepper::Stepper;

/// About a millisecond. A line that `¶` reads may hold anything, and is counted the same.
const SOLVE_WORK: usize = 10_000;
/// The turns in a scramble.
const SCRAMBLE_TURNS: usize = 25;

impl Stepper {
    /// About how many bytes a clone takes, for callers that keep a bounded number of them.
    pub fn footprint(&self) -> usize {
        let state = &self.state;
        let frames = state.loops.len() + state.calls.len() + state.functions.len();
        6 * state.memory.cube.size().area() + 16 * frames + state.code.weight()
    }
}

pub(super) fn of_next_step(stepper: &Stepper) -> u64 {
    let next = stepper.state.code.command(stepper.state.next);
    next.map_or(1, |command| of_command(&command, stepper.memory().cube.size()))
}

pub(super) fn of_slowest_step(stepper: &Stepper) -> u64 {
    let size = stepper.memory().cube.size();
    stepper.program().commands().map(|command| of_command(&command, size)).max().unwrap_or(1)
}

fn of_command(command: &Command<'_>, size: Size) -> u64 {
    let per_call = match command.kind {
        Kind::Turn(_) | Kind::Dotted(..) => size.get(),
        Kind::Scramble => SCRAMBLE_TURNS * size.get(),
        Kind::PrintNet | Kind::ReadNet => size.area(),
        Kind::Solve | Kind::Evaluate => SOLVE_WORK,
        _ => 1,
    };
    per_call as u64 * command.arguments().len().max(1) as u64
}
