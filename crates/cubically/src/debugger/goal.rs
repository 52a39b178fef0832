//! Where a run can be sent, and how to tell that it is there.

use super::condition::Condition;
use crate::cases::Outcome;
use crate::language::Kind;
use crate::program::rounds::{Round, Rounds};
use crate::{Stepper, Timeline};

/// Where to take a run. A breakpoint on the way stops it, unless the goal is a number of steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// One step on.
    Forward,
    /// One step back.
    Back,
    /// To where this many steps have been taken, earlier or later. So 0 restarts.
    Step(u64),
    /// One step on, with all of the call, the `¶` or the `▦` that it starts.
    Over,
    /// Past the last round of the innermost repeat, if no call or loop has been opened inside it.
    /// Otherwise out of the innermost call, or out of the innermost loop if no call is open.
    Out,
    /// On until the command that starts at this byte of the source is next.
    Command(usize),
    /// On until a step makes the condition true.
    Until(Condition),
    /// To the command that prints this byte of the output, counted from 0, earlier or later.
    Byte(u64),
    /// On to the end.
    End,
    /// To the end from the start, where a breakpoint on the first command counts too.
    EndFromStart,
}

impl Goal {
    /// Where a run of a case goes wrong, unless it passes.
    pub fn of_failure(outcome: &Outcome) -> Option<Goal> {
        match *outcome {
            Outcome::Passed => None,
            Outcome::WrongByte { index, .. } => Some(Goal::Byte(index as u64)),
            Outcome::EndedEarly | Outcome::Fault(_) => Some(Goal::End),
            Outcome::OutOfSteps(steps) | Outcome::OutOfWork(steps) => Some(Goal::Step(steps)),
        }
    }
}

/// A goal in terms that stay true while the run moves.
#[derive(Debug)]
pub(super) enum Target {
    Step(u64),
    /// The step that prints the byte of a `Target::Byte`, now that it is known.
    PrintingStep(u64),
    /// At most this many calls are open.
    Calls(usize),
    /// At most this many loops are open.
    Loops(usize),
    /// The code that the `¶` or `▦` at this address brings in has run.
    AfterSplice {
        address: u32,
        calls: usize,
    },
    AfterRepeat {
        round: Round,
        calls: usize,
    },
    Command(usize),
    Until(Condition),
    Byte(u64),
    End,
}

impl Target {
    pub(super) fn over(stepper: &Stepper) -> Target {
        let calls = stepper.call_depth();
        let next = stepper.state.code.command(stepper.state.next);
        let splices = next.is_some_and(|next| matches!(next.kind, Kind::Evaluate | Kind::Solve));
        match next_address(stepper) {
            Some(address) if splices => Target::AfterSplice { address, calls },
            _ => Target::Calls(calls),
        }
    }

    pub(super) fn out(stepper: &Stepper, rounds: &Rounds) -> Option<Target> {
        let state = &stepper.state;
        let calls = stepper.call_depth();
        let holds_no_frame = |round: &Round| {
            let innermost = state.calls.last().into_iter().chain(state.loops.last());
            let mut sites = innermost.filter_map(|frame| state.code.source_address(frame.site));
            !sites.any(|site| rounds.is_inside(round, site))
        };
        let round = next_address(stepper).and_then(|next| rounds.at(next).into_iter().next());
        (round.filter(holds_no_frame).map(|round| Target::AfterRepeat { round, calls }))
            .or(calls.checked_sub(1).map(Target::Calls))
            .or(state.loops.len().checked_sub(1).map(Target::Loops))
    }

    /// How many steps will have been taken there, if that is known.
    pub(super) fn steps(&self) -> Option<u64> {
        match *self {
            Target::Step(steps) | Target::PrintingStep(steps) => Some(steps),
            _ => None,
        }
    }

    pub(super) fn is_reached(&self, timeline: &Timeline, rounds: &Rounds) -> bool {
        let stepper = timeline.stepper();
        match *self {
            Target::Step(steps) | Target::PrintingStep(steps) => stepper.steps() == steps,
            Target::Calls(calls) => stepper.call_depth() <= calls,
            Target::Loops(loops) => stepper.loops().len() <= loops,
            Target::AfterSplice { address, calls } => {
                stepper.call_depth() <= calls
                    && !(next_address(stepper) == Some(address) && is_in_spliced_code(stepper))
            }
            Target::AfterRepeat { ref round, calls } => {
                stepper.call_depth() <= calls
                    && !next_address(stepper).is_some_and(|next| rounds.is_inside(round, next))
            }
            Target::Command(offset) => stepper.next_offset() == Some(offset),
            Target::Until(condition) => condition.holds(stepper.memory()),
            Target::Byte(index) => timeline.printed() > index,
            Target::End => false,
        }
    }
}

/// Where the next command is in the written-out program, or the `¶` or `▦` that brought it in.
pub(super) fn next_address(stepper: &Stepper) -> Option<u32> {
    let code = &stepper.state.code;
    code.source_address(code.resolve(stepper.state.next)).filter(|_| !stepper.is_finished())
}

pub(super) fn is_in_spliced_code(stepper: &Stepper) -> bool {
    let code = &stepper.state.code;
    code.is_spliced(code.resolve(stepper.state.next))
}
