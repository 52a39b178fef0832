//! Tries, depth-first and in order, every way to complete a prefix to a given length.

use std::ops::ControlFlow::{self, Break, Continue};

use oddball_shard::Shard;

use super::alphabet::Alphabet;
use super::choices::Choices;
use super::debt::{Debt, Demands};
use super::goal::{Goal, Outlook};
use super::lanes::{Batch, Run, Runner};
use super::prefixes::Prefix;
use super::shape::Shape;
use super::split::is_in_shard;
use super::symbol::{Code, Symbol};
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
        let shape = Shape::of(&prefix.code, self.shared.alphabet);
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
        let Shared { alphabet, demands, .. } = *self.shared;
        let due = self.choices(&run).due_after(shape);
        if may_go_on && shape.command() == Symbol::CLOSE_REPEAT {
            let counted = shape.with_argument(Symbol::digit(0), alphabet).finished();
            let fits = |rest: &usize| Debt::of(&counted, due, *rest, demands).bytes <= *rest;
            let digits = (0..left).rev().take_while(fits).count();
            let mut runs = Vec::from_iter((1..=digits).map(|more| Some(run.fork_by(more))));
            self.count(&mut runs, run.count, shape, left)?;
        } else if may_go_on && left > 0 {
            for argument in self.choices(&run).arguments(shape, due, left - 1) {
                let mut next = run.fork();
                if self.is_ahead(argument) && self.runner.push_argument(&mut next, argument).is_ok()
                {
                    self.descend(argument, next, &shape.with_argument(argument, alphabet), left)?;
                }
            }
        }
        if !(may_finish && shape.may_finish(alphabet)) {
            return Continue(());
        }
        let (open, shape) = (shape, shape.finished());
        if !self.choices(&run).may_end([open, &shape], due, left)
            || self.runner.finish(&mut run).is_err()
        {
            return Continue(());
        } else if left == 0 {
            return if run.passes() { self.check() } else { Continue(()) };
        }
        for command in self.choices(&run).commands(&shape, left) {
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
        let alphabet = self.shared.alphabet;
        for digit in shape.arguments(alphabet) {
            let Some(run) = last.as_mut().filter(|_| self.is_ahead(digit)) else { continue };
            let (count, shape) =
                (count * 10 + digit.index() as u32, &shape.with_argument(digit, alphabet));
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

    #[inline(always)]
    fn choices<'r>(&'r self, run: &'r Run) -> Choices<'r, 'a> {
        let Shared { alphabet, demands, goal, .. } = *self.shared;
        Choices { alphabet, demands, outlook: Outlook { goal, runner: &self.runner, run } }
    }

    /// Whether code that goes on with this symbol has yet to be tried.
    #[inline(always)]
    fn is_ahead(&self, symbol: Symbol) -> bool {
        self.bookmark.get(self.code.len()).is_none_or(|&marked| symbol >= marked)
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
