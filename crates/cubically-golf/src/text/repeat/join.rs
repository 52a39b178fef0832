//! Joins a cycle to the code before it.
//!
//! The cycle is rotated by each of its last few bytes, and each rotation is tried after the shortest
//! arithmetic that there is, the lead-in. Rotating lets the first round share work with the lead-in.
//! Rotating between two prints also drops the separator after the last round: `+4[60-@]3` adds face 0
//! in its first round, and prints it in the others.

use std::ops::{ControlFlow, Range};

use oddball_cubically::Location;
use oddball_cubically::differences::MAX_C_TEXT;
use oddball_cubically::language::Operator;
use oddball_cubically::language::token::{CALL, PRINT_BYTE, PRINT_NUMBER, STORE};

use super::rehearsal::Rehearsal;
use crate::eval;
use crate::target::arithmetic::notepad;
use crate::target::beam::Node;
use crate::target::repeats;
use crate::target::runs::Run;
use crate::target::state::State;
use crate::target::value::Target;
use crate::text::homes::Home;
use crate::text::scope::{LongStep, Repeat};

/// The most bytes that are moved from a cycle's end to its start.
const MAX_ROTATION: usize = 4;
/// How many lead-ins are tried for one cycle.
const MAX_LEAD_INS: usize = 2000;
/// How many more bytes it is worth spending to take in a last round that lacks its separator.
const LAST_ROUND: i64 = 3;
/// `[`, `]` and one digit.
const BRACKETS_AND_COUNT: i64 = 3;
/// A body leaves this much room in the C interpreter's buffer, since linking may lengthen a call.
const SPARE_ROOM: [u8; 10] = [CALL; 10];
/// Running this many tokens takes as long as one state of the beam, which is the unit of work.
const TOKENS_IN_STATE: u64 = 4;

/// Code that prints one round on the cube of `home`.
pub(super) struct Cycle {
    home: Home,
    code: Vec<u8>,
}

impl Cycle {
    pub(super) fn new(home: Home, mut code: Vec<u8>) -> Cycle {
        // `@@4` is written as `@64`, so that a rotation can fall between the two prints.
        for at in 2..code.len() {
            let [first, second, third] = [code[at - 2], code[at - 1], code[at]];
            if first == second
                && matches!(first, PRINT_BYTE | PRINT_NUMBER)
                && third.is_ascii_digit()
            {
                code[at - 1] = Location::NOTEPAD.digit();
            }
        }
        Cycle { home, code }
    }

    /// The cost so far with this cycle, its brackets and a count, if it needs no lead-in.
    pub(super) fn least_cost(&self) -> i64 {
        i64::from(self.home.node.full_cost()) + self.code.len() as i64 + BRACKETS_AND_COUNT
    }

    /// The cycle as it is, and with each short end moved to its start.
    fn rotations(&self) -> impl Iterator<Item = Rotation> {
        let code = &self.code;
        let owner = |at: usize| code[..=at].iter().copied().rfind(|byte| !byte.is_ascii_digit());
        let may_move = move |&at: &usize| {
            owner(at).is_some_and(|command| {
                command == PRINT_BYTE || Operator::from_token(command).is_some()
            })
        };
        let places = (1..code.len()).rev().take(MAX_ROTATION).take_while(may_move);
        std::iter::once(code.len()).chain(places).filter_map(move |at| {
            let body = [&code[at..], &code[..at]].concat();
            let prints = (at..code.len()).any(|at| owner(at) == Some(PRINT_BYTE));
            // A print that keeps its command would come once too often.
            (!code[at..].contains(&PRINT_BYTE)).then_some(())?;
            Some(Rotation { flat: unroll(&body)?, body, drops_separator: prints })
        })
    }
}

/// `body` with its inner repeats written out, if the C interpreter has room for that.
fn unroll(body: &[u8]) -> Option<Vec<u8>> {
    let mut flat = Vec::new();
    eval::write_out(body, MAX_C_TEXT, &mut flat).ok()?;
    repeats::fits(&[&flat[..], &SPARE_ROOM].concat()).then_some(flat)
}

struct Rotation {
    body: Vec<u8>,
    /// The body with its inner repeats written out.
    flat: Vec<u8>,
    drops_separator: bool,
}

pub(super) struct Joiner<'a> {
    repeat: &'a Repeat<'a>,
    /// The part of the text that the repeat may print.
    span: Range<usize>,
    /// Where the run ends within that.
    end: usize,
    pub(super) steps: Vec<LongStep>,
    /// The least that a long step has cost so far, by whether it drops a separator.
    best: [i64; 2],
}

impl<'a> Joiner<'a> {
    pub(super) fn new(repeat: &'a Repeat<'a>) -> Joiner<'a> {
        let Range { start, end } = repeat.round.place;
        let unstored = if repeat.run.is_progression { start } else { end };
        let span = start..repeat.scope.variables.limit(unstored..repeat.outer.place.end);
        let end = repeat.run.end.min(span.end);
        Joiner { repeat, span, end, steps: Vec::new(), best: [i64::MAX / 2; 2] }
    }

    /// Adds a long step for each rotation of `cycle` that comes within a byte of the best. Returns
    /// the work done.
    pub(super) fn join(&mut self, cycle: &Cycle) -> u64 {
        let scope = self.repeat.scope;
        let mut start =
            Rehearsal::new(scope, &scope.text[self.span.clone()], cycle.home.node.state);
        let mut work = 0;
        let Some(setup) = self.set_counters(&mut start, cycle.home.node.state, &mut work) else {
            return work;
        };
        let Run { period, decimal, .. } = self.repeat.run;
        let lacking = (period - (self.end - self.span.start) % period) % period;
        let is_useful =
            |rotation: &Rotation| !rotation.drops_separator || decimal || matches!(lacking, 1 | 2);
        let mut rotations: Vec<_> = cycle.rotations().filter(is_useful).collect();
        let exact = self
            .repeat
            .round
            .progressions
            .iter()
            .any(|progression| progression.token.is_number && progression.counter.is_none());
        let mut lead_ins = 0;
        // Setting a counter ends the command that was open at home.
        let state = if setup.is_empty() { cycle.home.node.state } else { start.state() };
        let explored = notepad::explore(&scope.context.model, state, exact, |state, lead_in| {
            lead_ins += 1;
            let cost = cycle.least_cost() + (setup.len() + lead_in.len()) as i64;
            rotations.retain(|rotation| {
                let [whole, dropped] = self.best;
                let is_hopeful = cost
                    <= 1 + if rotation.drops_separator {
                        dropped.min(whole + LAST_ROUND)
                    } else {
                        whole.min(dropped + LAST_ROUND)
                    };
                is_hopeful
                    && !self.try_rotation(
                        cycle,
                        rotation,
                        start.with(state),
                        [&setup, lead_in],
                        &mut work,
                    )
            });
            if rotations.is_empty() || lead_ins > MAX_LEAD_INS {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        });
        explored + work
    }

    /// The code that gives each counter its first value.
    fn set_counters(
        &self,
        rehearsal: &mut Rehearsal,
        mut state: State,
        work: &mut u64,
    ) -> Option<Vec<u8>> {
        let mut setup = Vec::new();
        for progression in &self.repeat.round.progressions {
            let Some(name) = progression.counter else { break };
            let target = Target::load(progression.token.value, progression.token.is_number);
            let (_, mut code) =
                notepad::shortest(&self.repeat.scope.context.model, state, &target, work)?;
            code.extend([STORE, name]);
            rehearsal.run(&code)?;
            state = rehearsal.state();
            setup.extend(code);
        }
        Some(setup)
    }

    /// Adds a long step if the rotation prints the run from this state.
    fn try_rotation(
        &mut self,
        cycle: &Cycle,
        rotation: &Rotation,
        start: Rehearsal,
        before: [&[u8]; 2],
        work: &mut u64,
    ) -> bool {
        // A body that starts with an argument may have its first command written before it.
        let commands = if rotation.flat[0].is_ascii_digit() && !start.has_open_command() {
            &notepad::OPERATORS[..]
        } else {
            &[]
        };
        for command in std::iter::once(None).chain(commands.iter().map(|&op| Some(op.token()))) {
            *work += 1;
            let Some((count, end)) = start.rounds(command, &rotation.flat) else { continue };
            *work += (count * rotation.flat.len()) as u64 / TOKENS_IN_STATE;
            let to = self.span.end - end.unprinted();
            if to + 2 * self.repeat.round.place.len() <= self.end {
                continue;
            }
            let repeat = repeats::repeat(&rotation.body, count);
            let code = [before[0], before[1], command.as_slice(), &repeat].concat();
            let Home { node, turns } = cycle.home;
            let node = Node { state: end.state(), cost: node.cost + code.len() as u32, ..node };
            // `least_cost` counts one digit for the count, however many it has.
            let best = &mut self.best[usize::from(rotation.drops_separator)];
            *best = (i64::from(node.full_cost()) - i64::from(count.ilog10())).min(*best);
            self.steps.push(LongStep { node, code: turns.bytes().chain(code).collect(), to });
            return true;
        }
        false
    }
}
