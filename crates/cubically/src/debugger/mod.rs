//! The debugger behind the terminal's screen and the playground's buttons.
//!
//! A front sets breakpoints, names a [`Goal`], and then advances the [`Debugger`] a budget at a
//! time until it comes to rest. While no step has to be looked at, the run is on the fast VM.
//!
//! ```
//! use oddball_cubically::debugger::{Condition, Debugger, Goal, Rest};
//! use oddball_cubically::{Options, Program};
//!
//! let mut debugger = Debugger::new(&Program::parse("[+1%]50")?, Options::default(), b"");
//! assert_eq!(debugger.go(Goal::Until(Condition::parse("notepad>20")?)), Rest::Condition);
//! assert_eq!(debugger.timeline().output(), b"918");
//! assert_eq!(debugger.rounds().next().unwrap().number, 3);
//! debugger.go(Goal::Back);
//! assert_eq!(debugger.stepper().memory().notepad, 18);
//! # Ok::<(), oddball_text::SyntaxError>(())
//! ```

mod condition;
mod goal;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;

pub use condition::Condition;
pub use goal::Goal;
use goal::Target;

pub use crate::program::rounds::Round;
use crate::program::rounds::Rounds;
use crate::{Halt, Options, Program, Stepper, Timeline};

/// Why a run is not moving.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rest {
    /// It has got where it was sent, or has been paused.
    Paused,
    /// It has come to a command with a breakpoint.
    Breakpoint,
    /// The condition of a [`Goal::Until`] holds.
    Condition,
    /// The next command prints the byte of a [`Goal::Byte`].
    Byte,
    /// The program has ended.
    Finished,
    /// The next command faults: see [`Timeline::fault`].
    Fault,
}

/// A run that stops at breakpoints and goals, and goes both ways.
#[derive(Debug)]
pub struct Debugger {
    timeline: Timeline,
    rounds: Rounds,
    breakpoints: BTreeSet<usize>,
    target: Option<Target>,
    rest: Rest,
}

impl Debugger {
    /// Rests before the first command.
    pub fn new(program: &Program, options: Options, input: &[u8]) -> Debugger {
        Debugger {
            timeline: Timeline::new(program, options, input),
            rounds: Rounds::of(program),
            breakpoints: BTreeSet::new(),
            target: None,
            rest: Rest::Paused,
        }
    }

    /// The run, with its input and output.
    pub fn timeline(&self) -> &Timeline {
        &self.timeline
    }

    /// The memory, the next command and the stacks.
    pub fn stepper(&self) -> &Stepper {
        self.timeline.stepper()
    }

    /// The repeats that the next command is in, and then those that each open call is in, all
    /// innermost first. Repeats inside a line that `¶` has read are not among them.
    pub fn rounds(&self) -> impl Iterator<Item = Round> {
        let state = &self.stepper().state;
        let calls = if self.rounds.is_empty() { &[] } else { &state.calls[..] };
        let sites = calls.iter().rev().filter_map(|call| state.code.source_address(call.site));
        let addresses = goal::next_address(self.stepper()).into_iter().chain(sites);
        addresses.flat_map(|address| self.rounds.at(address))
    }

    /// The bytes of the source at which commands with a breakpoint start.
    pub fn breakpoints(&self) -> &BTreeSet<usize> {
        &self.breakpoints
    }

    /// Replaces the breakpoints, also in a run that is under way. All the code that a `¶` or `▦`
    /// brings in has that command's place, and a breakpoint there stops the run once, before it.
    pub fn set_breakpoints(&mut self, offsets: impl IntoIterator<Item = usize>) {
        self.breakpoints = offsets.into_iter().collect();
    }

    /// Sets a breakpoint, or clears the one that is there.
    pub fn toggle_breakpoint(&mut self, offset: usize) {
        if !self.breakpoints.remove(&offset) {
            self.breakpoints.insert(offset);
        }
    }

    /// Why the run is at rest, unless it is under way.
    pub fn rest(&self) -> Option<Rest> {
        match self.target {
            Some(_) => None,
            None if self.timeline.fault().is_some() => Some(Rest::Fault),
            None if self.stepper().is_finished() => Some(Rest::Finished),
            None => Some(self.rest),
        }
    }

    /// Whether there is a repeat, a call or a loop for [`Goal::Out`] to leave.
    pub fn can_step_out(&self) -> bool {
        Target::out(self.stepper(), &self.rounds).is_some()
    }

    /// Gives up the goal, and rests where the run is, which may be inside a long command.
    pub fn pause(&mut self) {
        self.come_to_rest(Rest::Paused);
    }

    /// Sets off for a goal, in place of any other. [`Debugger::advance`] does the moving.
    pub fn head_for(&mut self, goal: Goal) {
        // A single step counts from one that is still under way, so that none is lost.
        let steps = self.target.as_ref().and_then(Target::steps).unwrap_or(self.stepper().steps());
        let step = |steps| Some(Target::Step(steps));
        let target = match goal {
            Goal::Forward => step(steps.saturating_add(1)),
            // A command that faulted or is half done is taken back first, though it was no step.
            Goal::Back if self.timeline.fault().is_some() => step(steps),
            Goal::Back if self.target.is_none() && self.stepper().is_inside_command() => {
                step(steps)
            }
            Goal::Back => step(steps.saturating_sub(1)),
            Goal::Step(steps) => step(steps),
            Goal::Over => Some(Target::over(self.stepper())),
            Goal::Out => Target::out(self.stepper(), &self.rounds),
            Goal::Command(offset) => Some(Target::Command(offset)),
            Goal::Until(condition) => Some(Target::Until(condition)),
            Goal::Byte(index) => Some(Target::Byte(index)),
            Goal::End => Some(Target::End),
            Goal::EndFromStart => {
                self.timeline.rewind_to_snapshot(0);
                if is_on_breakpoint(self.stepper(), &self.breakpoints) {
                    return self.come_to_rest(Rest::Breakpoint);
                }
                Some(Target::End)
            }
        };
        match target {
            Some(target) => self.aim(target),
            None => self.pause(),
        }
    }

    /// Does at most about `work` on the way to the goal, and says why if the run has come to rest.
    /// The units are those of [`Stepper::advance`].
    pub fn advance(&mut self, work: u64) -> Option<Rest> {
        let steps = self.stepper().steps();
        match self.target {
            None => {}
            Some(Target::End) if self.breakpoints.is_empty() => self.skip_towards(u64::MAX, work),
            Some(Target::Step(goal)) if goal == steps => self.pause(),
            Some(Target::PrintingStep(goal)) if goal == steps => self.come_to_rest(Rest::Byte),
            Some(Target::PrintingStep(goal)) => self.skip_towards(goal, work),
            // The last step is watched, since it may come to a breakpoint.
            Some(Target::Step(goal)) if goal > steps + 1 => self.skip_towards(goal - 1, work),
            Some(_) => self.watch(work),
        }
        self.rest()
    }

    /// Goes all the way to a goal, which in an endless program may be for ever.
    pub fn go(&mut self, goal: Goal) -> Rest {
        self.head_for(goal);
        loop {
            if let Some(rest) = self.advance(u64::MAX) {
                return rest;
            }
        }
    }

    fn aim(&mut self, target: Target) {
        match target {
            Target::Step(steps) | Target::PrintingStep(steps)
                if steps <= self.stepper().steps() =>
            {
                self.timeline.rewind_to_snapshot(steps.saturating_sub(1));
            }
            Target::Byte(index) if index < self.timeline.printed() => {
                self.timeline.rewind_to_snapshot(0);
            }
            _ => {}
        }
        self.target = Some(target);
    }

    fn come_to_rest(&mut self, rest: Rest) {
        self.target = None;
        self.rest = rest;
    }

    fn skip_towards(&mut self, steps: u64, work: u64) {
        if matches!(self.timeline.skip_towards(steps, work), Halt::Finished | Halt::Fault) {
            self.pause();
        }
    }

    /// Runs on the stepper, and looks for the target and for breakpoints after every step.
    fn watch(&mut self, work: u64) {
        let Some(target) = &self.target else { return };
        let mut is_reached = false;
        let mut meets_breakpoint = false;
        let mut previous = goal::next_address(self.timeline.stepper());
        let halt = self.timeline.run_watched(u64::MAX, work, |timeline| {
            let stepper = timeline.stepper();
            let address = goal::next_address(stepper);
            let stays = std::mem::replace(&mut previous, address) == address;
            meets_breakpoint = is_on_breakpoint(stepper, &self.breakpoints)
                && !(stays && goal::is_in_spliced_code(stepper));
            is_reached = target.is_reached(timeline, &self.rounds);
            is_reached || meets_breakpoint
        });
        match *target {
            Target::Byte(_) if is_reached => {
                self.aim(Target::PrintingStep(self.stepper().steps() - 1));
            }
            // The command that has printed it may have far to go.
            Target::Byte(index) if self.timeline.printed() > index => {
                self.aim(Target::PrintingStep(self.stepper().steps()));
            }
            Target::Until(_) if is_reached => self.come_to_rest(Rest::Condition),
            _ if meets_breakpoint => self.come_to_rest(Rest::Breakpoint),
            _ if halt != Halt::Budget => self.pause(),
            _ => {}
        }
    }
}

fn is_on_breakpoint(stepper: &Stepper, breakpoints: &BTreeSet<usize>) -> bool {
    !breakpoints.is_empty() && stepper.next_offset().is_some_and(|at| breakpoints.contains(&at))
}
