//! Tries, depth-first and in order, every way to complete a prefix to a given length.

use std::ops::ControlFlow::{self, Break, Continue};

use oddball_cubically::language::Kind;
use oddball_shard::Shard;

use super::alphabet::Alphabet;
use super::debt::{Debt, Demands, Due};
use super::goal::{Goal, Outlook};
use super::lanes::{Batch, Run, Runner};
use super::prefixes::Prefix;
use super::shape::Shape;
use super::split::is_in_shard;
use super::symbol::{Code, Symbol, Symbols};
use crate::eval::Machine;

/// A walk pauses only where this many bytes are left. What is nearer its end is over in moments.
const PAUSE_LEFT: usize = 2;
/// The work of one step of the walk, beside that of the [`Runner`].
const STEP_WORK: u64 = 2;

/// What the walks of one length share.
pub(super) struct Shared<'a> {
    pub(super) length: usize,
    pub(super) alphabet: &'a Alphabet,
    pub(super) start: &'a Machine,
    /// The cases that every candidate is run on, and what they want printed.
    pub(super) lead: &'a Batch<'a>,
    pub(super) goal: &'a Goal,
    /// All the cases.
    pub(super) batches: &'a [Batch<'a>],
    pub(super) demands: Demands,
    pub(super) shard: Shard,
}

/// Why a walk has stopped before its end.
#[derive(Clone, Copy, Debug)]
pub(super) enum Halt {
    Found(Code),
    /// It has done its work, and goes on when it is given the same prefix again.
    Paused,
}

pub(super) struct Walker<'a> {
    shared: &'a Shared<'a>,
    runner: Runner<'a>,
    checker: Runner<'a>,
    /// The batch that last failed a candidate. It is tried first.
    strictest: usize,
    /// The last program that passed the lead cases, but not all.
    pub(super) near_miss: Option<Code>,
    code: Code,
    /// Where it paused. All before that has been tried.
    bookmark: Code,
    /// It pauses when its runner has done this much work.
    limit: u64,
}

impl<'a> Walker<'a> {
    pub(super) fn new(shared: &'a Shared<'a>) -> Walker<'a> {
        Walker {
            shared,
            runner: Runner::new(shared.start, shared.lead),
            checker: Runner::new(shared.start, shared.lead),
            strictest: 0,
            near_miss: None,
            code: Code::default(),
            bookmark: Code::default(),
            limit: 0,
        }
    }

    /// Allows this much more work.
    pub(super) fn allow(&mut self, work: u64) {
        self.limit = self.runner.work + work;
    }

    pub(super) fn work(&self) -> u64 {
        self.runner.work
    }

    pub(super) fn walk(&mut self, prefix: &Prefix) -> ControlFlow<Halt> {
        self.code = prefix.code;
        let shape = Shape::of(&prefix.code);
        self.runner.work += prefix.code.len() as u64;
        let Ok(run) = self.runner.run(self.shared.lead, &prefix.code) else { return Continue(()) };
        let left = self.shared.length - prefix.code.len();
        self.visit(run, &shape, left, prefix.may_go_on, prefix.may_finish)
    }

    fn visit(
        &mut self,
        mut run: Run,
        shape: &Shape,
        left: usize,
        may_go_on: bool,
        may_finish: bool,
    ) -> ControlFlow<Halt> {
        self.runner.work += STEP_WORK;
        if !self.bookmark.is_empty() {
            if self.code.len() == self.bookmark.len() {
                self.bookmark.truncate(0);
            }
        } else if left >= PAUSE_LEFT && self.runner.work >= self.limit && !self.code.is_empty() {
            self.bookmark = self.code;
            return Break(Halt::Paused);
        }
        if !is_in_shard(&self.code, self.shared.shard) {
            return Continue(());
        }
        let due = self.due_after(&run, shape);
        if may_go_on && shape.command() == Symbol::CLOSE_REPEAT {
            let counted = shape.with_argument(Symbol::digit(0)).finished();
            let fits =
                |rest: &usize| Debt::of(&counted, due, *rest, self.shared.demands).bytes <= *rest;
            let digits = (0..left).rev().take_while(fits).count();
            let mut runs = Vec::from_iter((1..=digits).map(|more| Some(run.fork_by(more))));
            self.count(&mut runs, run.count, shape, left)?;
        } else if may_go_on && left > 0 {
            for argument in self.arguments(&run, shape, due, left - 1) {
                let mut next = run.fork();
                if self.is_ahead(argument) && self.runner.push_argument(&mut next, argument).is_ok()
                {
                    self.descend(argument, next, &shape.with_argument(argument), left)?;
                }
            }
        }
        if !(may_finish && shape.may_finish(self.shared.alphabet)) {
            return Continue(());
        }
        let shape = shape.finished();
        let debt = Debt::of(&shape, due, left, self.shared.demands);
        if debt.bytes + usize::from(debt.cube) > left || self.runner.finish(&mut run).is_err() {
            return Continue(());
        } else if left == 0 {
            return if run.passes() { self.check() } else { Continue(()) };
        }
        for command in self.commands(&run, &shape, left) {
            let mut next = run.fork();
            if self.is_ahead(command) && self.runner.push_command(&mut next, command).is_ok() {
                self.descend(command, next, &shape.with_command(command), left)?;
            }
        }
        Continue(())
    }

    /// Tries each count of a repeat that goes on from the digits of `count`.
    ///
    /// Counts with the same number of digits come in rising order, so each takes only one round more
    /// than the last. `runs` has the last for one further digit, for two and so on, unless it failed.
    fn count(
        &mut self,
        runs: &mut [Option<Run>],
        count: u32,
        shape: &Shape,
        left: usize,
    ) -> ControlFlow<Halt> {
        let (slots, length) = (runs.len(), self.code.len());
        let Some((last, longer)) = runs.split_first_mut() else { return Continue(()) };
        last.inspect(|run| self.runner.restore_rounds(run));
        for digit in shape.arguments(self.shared.alphabet) {
            let Some(run) = last.as_mut().filter(|_| self.is_ahead(digit)) else { continue };
            let (count, shape) = (count * 10 + digit.index() as u32, &shape.with_argument(digit));
            self.code.push(digit);
            if self.runner.repeat(run, count).is_err() {
                *last = None;
            } else if is_in_shard(&self.code, self.shared.shard) {
                if !longer.is_empty() {
                    self.count(longer, count, shape, left - 1)?;
                    self.runner.restore_rounds(run);
                }
                self.visit(run.fork_by(slots), shape, left - 1, false, true)?;
            }
            self.code.truncate(length);
        }
        Continue(())
    }

    #[inline(always)]
    fn descend(
        &mut self,
        symbol: Symbol,
        run: Run,
        shape: &Shape,
        left: usize,
    ) -> ControlFlow<Halt> {
        let length = self.code.len();
        self.code.push(symbol);
        self.visit(run, shape, left - 1, true, true)?;
        self.code.truncate(length);
        Continue(())
    }

    /// Whether code that goes on with this symbol has yet to be tried.
    #[inline(always)]
    fn is_ahead(&self, symbol: Symbol) -> bool {
        self.bookmark.get(self.code.len()).is_none_or(|&marked| symbol >= marked)
    }

    /// What is sure to be due after the last command, whatever arguments it gets.
    #[inline(always)]
    fn due_after(&self, run: &Run, shape: &Shape) -> Due {
        let may_print = Symbols::PRINTS.has(shape.command())
            || const { Symbols::of(&[')', ']']) }.has(shape.command()) && shape.body.prints;
        if may_print { Due::default() } else { self.shared.goal.due(&self.runner, run) }
    }

    /// The arguments after which `left` bytes may be enough.
    #[inline(always)]
    fn arguments(&self, run: &Run, shape: &Shape, due: Due, left: usize) -> Symbols {
        let arguments = shape.arguments(self.shared.alphabet);
        if arguments.is_empty() {
            return arguments;
        }
        // This one reads the cube and gives a condition, so only `𝕀` can leave less to do.
        let at_best = shape.with_argument(const { Symbol::of('𝟘') }).finished();
        let debt = Debt::of(&at_best, due, left, self.shared.demands);
        let integer = arguments & Symbols::INTEGER;
        if debt.bytes > left {
            return integer.when(debt.read && debt.bytes == left + 1);
        }
        let outlook = Outlook { goal: self.shared.goal, runner: &self.runner, run };
        let (command, is_tight) = (shape.command().kind(), debt.bytes == left);
        let keeps_notepad = match command {
            Kind::PrintNumber | Kind::PrintByte => {
                let is_only = is_tight && shape.is_bare() && !debt.read;
                return outlook.arguments(run.active, command, arguments, is_only);
            }
            _ if !is_tight && command.takes_locations() => {
                return outlook.locations(run.active, arguments);
            }
            _ if !is_tight => return arguments,
            Kind::Arithmetic(_) if debt.prints_notepad => {
                return outlook.arguments(run.active, command, arguments, shape.is_bare());
            }
            Kind::Turn(_) if debt.cube && !debt.read => return integer,
            Kind::Turn(_) | Kind::ReadInteger | Kind::ReadByte | Kind::Store => true,
            Kind::Stop | Kind::SkipIfZero | Kind::SkipUnlessZero => must_all_print(run, &debt),
            _ => false,
        };
        if keeps_notepad && debt.prints_notepad && !outlook.allows_notepad(run.active) {
            return integer.when(debt.read);
        }
        arguments
    }

    /// The commands with which `left` bytes may be enough.
    #[inline(always)]
    fn commands(&self, run: &Run, shape: &Shape, left: usize) -> Symbols {
        let Shared { alphabet, goal, demands, .. } = *self.shared;
        let debt = Debt::of(shape, goal.due(&self.runner, run), left, demands);
        let commands = shape.commands(alphabet);
        if debt.bytes + 2 < left {
            return commands;
        }
        let (outlook, lanes) = (Outlook { goal, runner: &self.runner, run }, run.running());
        let needs_value = debt.prints_notepad && !outlook.allows_notepad(lanes);
        if debt.bytes + 2 == left {
            let is_plain = debt.is_straight && !debt.read && !shape.may_skip_next();
            // These take both spare bytes, and leave none for the value. So does a turn, with the
            // argument that reads it, unless that argument is the print's.
            let idle = const { Symbols::of(&['→', '(', '[']) }
                | Symbols::TURNS.when(!outlook.allows_turn_and_print(lanes));
            return commands - idle.when(needs_value && is_plain);
        }
        let bytes = debt.bytes + usize::from(needs_value || debt.cube);
        if bytes != left {
            return commands.when(bytes < left);
        } else if !needs_value {
            return commands & debt.commands();
        }
        // One byte is left to put the value right: a print's argument, or a bare command.
        let arguments = alphabet.symbols & Symbols::ARGUMENTS;
        let unprintable = outlook.arguments(lanes, Kind::PrintNumber, arguments, true).is_empty();
        let mut useful = debt.commands() - Symbols::PRINTS.when(unprintable);
        if !debt.cube {
            useful = useful
                | outlook.bare_commands(lanes, commands & Symbols::ARITHMETIC)
                | Symbols::STOP_AND_SKIPS.when(!must_all_print(run, &debt))
                | Symbols::VARIABLE_COMMANDS.when(debt.read);
        }
        commands & useful
    }

    /// Runs a program that has passed the lead cases on all.
    #[cold]
    fn check(&mut self) -> ControlFlow<Halt> {
        let batches = self.shared.batches;
        let mut order = (self.strictest..batches.len()).chain(0..self.strictest);
        let failing = order.find(|&index| !self.checker.passes(&batches[index], &self.code));
        self.runner.work += std::mem::take(&mut self.checker.work);
        let Some(failing) = failing else { return Break(Halt::Found(self.code)) };
        self.strictest = failing;
        self.near_miss = Some(self.code);
        Continue(())
    }
}

/// Whether no lane can pass if it skips the one print that is left, or stops before it.
#[inline(always)]
fn must_all_print(run: &Run, debt: &Debt) -> bool {
    debt.is_straight && run.live & !run.incomplete == 0
}
