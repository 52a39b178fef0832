//! The walk's long steps: repeats and calls.

use super::{GRACE, Walk};
use crate::golf::base::beam::{Frontier, Node};
use crate::golf::base::code;
use crate::golf::base::state::Known;
use crate::golf::base::task::Meter;
use crate::golf::text::functions::Function;
use crate::golf::text::repeat::Repeat;
use crate::golf::text::runs::Run;
use crate::golf::text::scope::{LongStep, Scope};

/// A narrow beam must be quick, so it leaves out a repeat unless its width times the bytes at stake
/// comes to this.
const LEAST_STAKE: usize = 12;
/// The most nodes of a frontier from which a function is called.
const MAX_CALLERS: usize = 4096;

/// The runs that a walk has not yet left behind.
pub(super) struct Pending<'a> {
    /// Those that have begun, each with the place from which it is next to be tried.
    begun: Vec<(Run, usize)>,
    upcoming: &'a [Run],
}

impl<'a> Pending<'a> {
    pub(super) fn new(runs: &'a [Run]) -> Pending<'a> {
        Pending { begun: Vec::new(), upcoming: runs }
    }

    /// The runs to try at `at`, in a script that ends at `end`. Each is tried where the walk first
    /// meets it, and if it is ragged, again from where its rounds end with it.
    fn take_due(&mut self, at: usize, end: usize) -> Vec<Run> {
        let (started, upcoming) =
            self.upcoming.split_at(self.upcoming.partition_point(|run| run.start <= at));
        self.upcoming = upcoming;
        self.begun.extend(started.iter().map(|&run| (run, at)));
        self.begun.retain(|(run, _)| run.is_worthwhile(run.end.min(end).saturating_sub(at)));
        let due = self.begun.iter_mut().filter(|(_, due)| *due <= at).map(|(run, due)| {
            let ragged = (run.end.min(end) - at) % run.period;
            *due = if ragged > 0 && !run.decimal { at + ragged } else { usize::MAX };
            *run
        });
        due.collect()
    }

    /// The runs of a period shorter than `period` that start before `end`.
    fn inside(&self, period: usize, end: usize) -> Vec<Run> {
        let runs = self.begun.iter().map(|(run, _)| run).chain(self.upcoming);
        runs.take_while(|run| run.start < end).filter(|run| run.period < period).copied().collect()
    }
}

impl Walk<'_> {
    /// Tries the repeats that can start here. `best` is the frontier's best rank.
    pub(super) async fn repeat(
        &mut self,
        frontier: &Frontier,
        at: usize,
        best: i32,
        pending: &mut Pending<'_>,
        meter: &mut Meter,
    ) {
        let end = self.script.place.end;
        for run in pending.take_due(at, end) {
            let is_slight =
                self.width.saturating_mul(run.end.min(end) - at - run.period) < LEAST_STAKE;
            if is_slight
                || self.ahead.range(run.end.min(end)..).any(|(_, rival)| rival.best <= best + GRACE)
            {
                continue;
            }
            for round in
                run.rounds(self.scope.text, at).into_iter().filter(|round| round.place.end < end)
            {
                let inner_runs = pending.inside(run.period, round.place.end);
                let mut repeat =
                    Repeat { scope: self.scope, outer: self.script, run, round, inner_runs };
                let leaps = repeat.leaps(frontier, self.width, meter).await;
                self.land(leaps);
            }
        }
    }

    /// Calls each function that prints what comes next.
    pub(super) fn call(&mut self, frontier: &Frontier, at: usize) {
        let Scope { context, text, stock, library } = *self.scope;
        let has_home = self.script.may_call && at < self.script.free_from;
        for function in library.matches(text, at..self.script.place.end) {
            let to = at + function.place.len();
            let skips_store = function.place.start != at && stock.limit(at..to) < to;
            if skips_store || !(function.is_for_any_cube() || has_home) {
                continue;
            }
            let call = code::call(function.number);
            let leap = |node: &Node| {
                let (mut state, mut code) = (node.state, Vec::new());
                if !function.is_for_any_cube() {
                    state.go_home(&context.model, &mut code);
                }
                function.call(&mut state)?;
                code.extend(&call);
                Some(LongStep::new(node, state, code, to))
            };
            self.land(
                callers(frontier, function, self.width).into_iter().filter_map(leap).collect(),
            );
        }
    }
}

/// The nodes from which `function` is worth calling: the best for each state that it can leave.
fn callers<'a>(frontier: &'a Frontier, function: &Function, width: usize) -> Vec<&'a Node> {
    let outcome = |node: &Node| {
        let keeps_notepad = function.exit.known == Known::Nothing;
        (
            function.is_for_any_cube().then(|| node.state.cells.words()),
            keeps_notepad.then_some(node.state.notepad),
        )
    };
    let mut nodes: Vec<_> = frontier.best_first().take(width.min(MAX_CALLERS)).collect();
    nodes.sort_by_cached_key(|node| (outcome(node), node.full_cost()));
    nodes.dedup_by_key(|node| outcome(node));
    nodes
}
