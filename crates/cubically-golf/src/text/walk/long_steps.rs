//! The walk's long steps: repeats and calls.

use super::frontiers::{MAX_DEFICIT, Walk};
use super::pending::Pending;
use crate::meter::{Meter, Task};
use crate::target::beam::{Frontier, Node};
use crate::target::code;
use crate::target::state::Known;
use crate::text::functions::Function;
use crate::text::round::Round;
use crate::text::scope::{LongStep, Repeat, Scope};

/// The most nodes of a frontier from which a function is called.
const MAX_CALLERS: usize = 4096;

/// Finds repeats from a frontier, for about the work of a beam of some width. A repeat's body is
/// found by a walk in its turn, so this is handed in.
pub(in crate::text) type FindRepeats =
    for<'a> fn(Repeat<'a>, &'a Frontier, usize, &'a mut Meter) -> Task<'a, Vec<LongStep>>;

/// Tries the repeats that can start here. `best` is the frontier's best rank.
pub(super) async fn repeat(
    walk: &mut Walk<'_>,
    find_repeats: FindRepeats,
    frontier: &Frontier,
    at: usize,
    best: i32,
    pending: &mut Pending<'_>,
    meter: &mut Meter,
) {
    let end = walk.section.place.end;
    for run in pending.take_due(at, end) {
        if walk.ahead.range(run.end.min(end)..).any(|(_, rival)| rival.best <= best + MAX_DEFICIT) {
            continue;
        }
        for round in Round::readings(&run, walk.scope.text, at)
            .into_iter()
            .filter(|round| round.place.end < end)
        {
            let inner_runs = pending.inside(run.period, round.place.end);
            let repeat = Repeat { scope: walk.scope, outer: walk.section, run, round, inner_runs };
            let steps = find_repeats(repeat, frontier, walk.width, meter).await;
            walk.take_long_steps(steps);
        }
    }
}

/// Calls each function that prints what comes next.
pub(super) fn call(walk: &mut Walk<'_>, frontier: &Frontier, at: usize) {
    let Scope { context, text, variables, functions } = *walk.scope;
    let has_home = walk.section.may_call && at < walk.section.free_from;
    for function in functions.matches(text, at..walk.section.place.end) {
        let to = at + function.place.len();
        let skips_store = function.place.start != at && variables.limit(at..to) < to;
        if skips_store || !(function.is_for_any_cube() || has_home) {
            continue;
        }
        let call = code::call(function.number);
        let step = |node: &Node| {
            let (mut state, mut code) = (node.state, Vec::new());
            if !function.is_for_any_cube() {
                state.go_home(&context.model, &mut code);
            }
            function.call(&mut state)?;
            code.extend(&call);
            Some(LongStep::new(node, state, code, to))
        };
        walk.take_long_steps(
            callers(frontier, function, walk.width).into_iter().filter_map(step).collect(),
        );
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
