//! Joins a cycle to the code before it.
//!
//! The cycle is cut at each of its last few bytes, and each cut is tried after the shortest
//! arithmetic that there is. A cut lets the first round share work with the lead-in. One between
//! two prints also drops the separator after the last round: `+4[60-@]3` adds face 0 in its first
//! round, and prints it in the others.

use std::ops::{ControlFlow, Range};

use super::Repeat;
use super::replay::{Replay, unroll};
use crate::golf::base::arithmetic;
use crate::golf::base::beam::Node;
use crate::golf::base::code::{Op, PRINT_BYTE, PRINT_NUMBER, STORE};
use crate::golf::base::target::Target;
use crate::golf::text::homes::Home;
use crate::golf::text::runs::Run;
use crate::golf::text::scope::LongStep;

/// The most bytes that are moved from a cycle's end to its start.
const MAX_CUT: usize = 4;
/// How many lead-ins are tried for one cycle.
const MAX_LEAD_INS: usize = 2000;
/// How many more bytes it is worth spending to take in a last round that lacks its separator.
const LAST_ROUND: i64 = 3;

/// Code that prints one round on the cube of `home`.
pub(super) struct Cycle {
    home: Home,
    code: Vec<u8>,
}

impl Cycle {
    pub(super) fn new(home: Home, mut code: Vec<u8>) -> Cycle {
        // `@@4` is written as `@64`, so that a cut can fall between the two prints.
        for at in 2..code.len() {
            let [first, second, third] = [code[at - 2], code[at - 1], code[at]];
            if first == second
                && matches!(first, PRINT_BYTE | PRINT_NUMBER)
                && third.is_ascii_digit()
            {
                code[at - 1] = b'6';
            }
        }
        Cycle { home, code }
    }

    /// The cost so far with this cycle, its brackets and a count, if it needs no lead-in.
    pub(super) fn least_cost(&self) -> i64 {
        i64::from(self.home.node.full_cost()) + self.code.len() as i64 + 3
    }

    /// The cycle as it is, and with each short end moved to its start.
    fn cuts(&self) -> impl Iterator<Item = Cut> {
        let code = &self.code;
        let owner = |at: usize| code[..=at].iter().copied().rfind(|byte| !byte.is_ascii_digit());
        let is_loose = move |&at: &usize| {
            owner(at)
                .is_some_and(|command| command == PRINT_BYTE || Op::from_byte(command).is_some())
        };
        let places = (1..code.len()).rev().take(MAX_CUT).take_while(is_loose);
        std::iter::once(code.len()).chain(places).filter_map(move |at| {
            let body = [&code[at..], &code[..at]].concat();
            let prints = (at..code.len()).any(|at| owner(at) == Some(PRINT_BYTE));
            // A print that keeps its command would come once too often.
            (!code[at..].contains(&PRINT_BYTE)).then_some(())?;
            Some(Cut { flat: unroll(&body)?, body, drops_separator: prints })
        })
    }
}

struct Cut {
    body: Vec<u8>,
    /// The body with its inner repeats written out.
    flat: Vec<u8>,
    drops_separator: bool,
}

pub(super) struct Entry<'a> {
    repeat: &'a Repeat<'a>,
    /// The part of the text that the repeat may print.
    span: Range<usize>,
    /// Where the run ends within that.
    end: usize,
    pub(super) leaps: Vec<LongStep>,
    /// The least that a leap has cost so far, by whether it drops a separator.
    best: [i64; 2],
}

impl<'a> Entry<'a> {
    pub(super) fn new(repeat: &'a Repeat<'a>) -> Entry<'a> {
        let Range { start, end } = repeat.round.place;
        let unstored = if repeat.run.moves { start } else { end };
        let span = start..repeat.scope.stock.limit(unstored..repeat.outer.place.end);
        let end = repeat.run.end.min(span.end);
        Entry { repeat, span, end, leaps: Vec::new(), best: [i64::MAX / 2; 2] }
    }

    /// Adds a leap for each cut of `cycle` that comes within a byte of the best. Returns the work done.
    pub(super) fn join(&mut self, cycle: &Cycle) -> u64 {
        let scope = self.repeat.scope;
        let mut start = Replay::new(scope, &scope.text[self.span.clone()], cycle.home.node.state);
        let mut work = 0;
        let Some(setup) = self.set_counters(&mut start, &mut work) else { return work };
        let Run { period, decimal, .. } = self.repeat.run;
        let lacking = (period - (self.end - self.span.start) % period) % period;
        let is_useful = |cut: &Cut| !cut.drops_separator || decimal || matches!(lacking, 1 | 2);
        let mut cuts: Vec<_> = cycle.cuts().filter(is_useful).collect();
        let exact = self
            .repeat
            .round
            .progressions
            .iter()
            .any(|progression| progression.token.is_number && progression.counter.is_none());
        let mut lead_ins = 0;
        let explored =
            arithmetic::explore(&scope.context.model, start.state, exact, |state, lead_in| {
                lead_ins += 1;
                let cost = cycle.least_cost() + (setup.len() + lead_in.len()) as i64;
                cuts.retain(|cut| {
                    let [whole, dropped] = self.best;
                    let is_hopeful = cost
                        <= 1 + if cut.drops_separator {
                            dropped.min(whole + LAST_ROUND)
                        } else {
                            whole.min(dropped + LAST_ROUND)
                        };
                    is_hopeful
                        && !self.try_cut(
                            cycle,
                            cut,
                            start.with(state),
                            [&setup, lead_in],
                            &mut work,
                        )
                });
                if cuts.is_empty() || lead_ins > MAX_LEAD_INS {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                }
            });
        explored + work
    }

    /// The code that gives each counter its first value.
    fn set_counters(&self, replay: &mut Replay, work: &mut u64) -> Option<Vec<u8>> {
        let mut setup = Vec::new();
        for progression in &self.repeat.round.progressions {
            let Some(name) = progression.counter else { break };
            let aim = Target::load(progression.token.value, progression.token.is_number);
            let (_, mut code) =
                arithmetic::shortest(&self.repeat.scope.context.model, replay.state, &aim, work)?;
            code.extend([STORE, name]);
            replay.run(&code)?;
            setup.extend(code);
        }
        Some(setup)
    }

    /// Adds a leap if the cut prints the run from this state.
    fn try_cut(
        &mut self,
        cycle: &Cycle,
        cut: &Cut,
        start: Replay,
        before: [&[u8]; 2],
        work: &mut u64,
    ) -> bool {
        // A body that starts with an argument may have its first command written before it.
        let commands = if cut.flat[0].is_ascii_digit() && start.state.open == 0 {
            &arithmetic::OPS[..]
        } else {
            &[]
        };
        for command in std::iter::once(None).chain(commands.iter().map(|&op| Some(op as u8))) {
            *work += 1;
            let Some((count, end)) = start.rounds(command, &cut.flat) else { continue };
            *work += (count * cut.flat.len()) as u64 / 4;
            let to = self.span.end - end.rest.len();
            if to + 2 * self.repeat.round.place.len() <= self.end {
                continue;
            }
            let count = format!("]{count}");
            let code =
                [before[0], before[1], command.as_slice(), b"[", &cut.body, count.as_bytes()]
                    .concat();
            let Home { node, turns } = cycle.home;
            let node = Node { state: end.state, cost: node.cost + code.len() as u32, ..node };
            // `least_cost` counts one digit for the count, however many it has.
            let best = &mut self.best[usize::from(cut.drops_separator)];
            *best = (i64::from(node.full_cost()) + 2 - count.len() as i64).min(*best);
            self.leaps.push(LongStep { node, code: turns.bytes().chain(code).collect(), to });
            return true;
        }
        false
    }
}
