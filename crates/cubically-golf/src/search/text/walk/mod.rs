//! Takes the beam through a section of the text.
//!
//! Each place has its own frontier. From there the beam prints the next byte or number, and also
//! takes a long step by any call or repeat that fits. A place that is left far behind is dropped.

mod long_steps;
mod pending;
mod prints;

use std::collections::BTreeMap;

use super::scope::{LongStep, Repeat, Scope, Section};
use crate::run::task::{Meter, Task};
use crate::target::arithmetic;
use crate::target::beam::{Beam, Frontier, Node, Step};
use crate::target::detour::Detour;
use crate::target::heuristic::{BYTE, Heuristic};
use crate::target::state::State;
use crate::target::target::Target;
use pending::Pending;

/// A frontier goes on printing until it has cost this much more than one that is further on.
const MAX_DEFICIT: i32 = 4 * BYTE;
/// The work of looking at one place, apart from its steps.
const WORK_PER_PLACE: u64 = 8;

/// Finds repeats from a frontier, for about the work of a beam of some width. A repeat's body is
/// found by a walk in its turn, so this is handed in.
pub(super) type FindRepeats =
    for<'a> fn(Repeat<'a>, &'a Frontier, usize, &'a mut Meter) -> Task<'a, Vec<LongStep>>;

/// The nodes that have reached one place, and the best rank among them.
struct Arrivals {
    nodes: Vec<Node>,
    best: i32,
}

pub(super) struct Walk<'a> {
    scope: &'a Scope<'a>,
    section: &'a Section,
    width: usize,
    find_repeats: FindRepeats,
    beam: Beam,
    ahead: BTreeMap<usize, Arrivals>,
    /// A list that is done with, kept for its allocation.
    spare: Vec<Node>,
}

impl<'a> Walk<'a> {
    pub(super) fn new(
        scope: &'a Scope<'a>,
        section: &'a Section,
        width: usize,
        find_repeats: FindRepeats,
    ) -> Walk<'a> {
        Walk {
            scope,
            section,
            width,
            find_repeats,
            beam: Beam::new(),
            ahead: BTreeMap::new(),
            spare: Vec::new(),
        }
    }

    /// Goes from `start` to the end of the section, or as far as it can.
    pub(super) async fn run(&mut self, start: State, meter: &mut Meter) {
        let place = &self.section.place;
        self.ahead.insert(place.start, Arrivals { nodes: vec![Node::root(start)], best: 0 });
        let mut pending = Pending::new(&self.section.runs);
        while let Some(entry) = self.ahead.first_entry().filter(|entry| *entry.key() < place.end) {
            let (at, Arrivals { mut nodes, best }) = entry.remove_entry();
            if at >= self.section.free_from && start.detour.has_home() {
                nodes.iter_mut().for_each(|node| node.state.detour = Detour::FREE);
            }
            let mut frontier = Frontier::new(nodes);
            self.repeat(&frontier, at, best, &mut pending, meter).await;
            self.call(&frontier, at);
            if self.ahead.values().all(|rival| best < rival.best + MAX_DEFICIT) {
                frontier = self.preload(frontier, at, meter).await;
                self.print(&frontier, at, meter).await;
            }
            self.spare = frontier.nodes;
            if self.beam.tree.is_overgrown() {
                let nodes = self.ahead.values_mut().flat_map(|arrivals| &mut arrivals.nodes);
                self.beam.tree.prune(nodes.map(|node| &mut node.code_id));
            }
            meter.spend(WORK_PER_PLACE).await;
        }
    }

    /// Goes on from the end of the section to leave a value in the notepad.
    pub(super) async fn close(&mut self, mut target: Target, meter: &mut Meter) {
        let end = self.section.place.end;
        let Some(frontier) = self.take_end() else { return };
        target.recalls =
            self.scope.variables.recalls(&self.scope.context.bare, target.value as u8, end);
        self.insist(&frontier, target, end, meter).await;
    }

    /// The nodes that have reached the end.
    pub(super) fn take_end(&mut self) -> Option<Frontier> {
        self.ahead.remove(&self.section.place.end).map(|arrivals| Frontier::new(arrivals.nodes))
    }

    pub(super) fn code(&self, node: &Node) -> Vec<u8> {
        self.beam.tree.code(node.code_id)
    }

    /// The shortest code that has reached the end, with the turns that lead home, and its state.
    pub(super) fn best(&self) -> Option<(Vec<u8>, State)> {
        let nodes = &self.ahead.get(&self.section.place.end)?.nodes;
        let is_free = self.section.free_from <= self.section.place.end;
        let cost = |node: &Node| if is_free { node.cost } else { node.full_cost() };
        let node = nodes.iter().min_by_key(|node| (cost(node), node.state.known as u8))?;
        let (mut code, mut state) = (self.code(node), node.state);
        if !is_free {
            state.go_home(&self.scope.context.model, &mut code);
        }
        Some((code, state))
    }

    fn heuristic(&self, at: usize) -> Heuristic {
        Heuristic::new(&self.scope.text[at..self.section.place.end], &self.scope.context.model)
    }

    /// Adds `nodes` to those that have reached `to`.
    fn arrive(&mut self, to: usize, mut nodes: Vec<Node>) {
        let Some(best) = nodes.iter().map(|node| node.rank).min() else {
            self.spare = nodes;
            return;
        };
        let arrivals = self.ahead.entry(to).or_insert(Arrivals { nodes: Vec::new(), best });
        arrivals.best = arrivals.best.min(best);
        if nodes.len() > arrivals.nodes.len() {
            std::mem::swap(&mut nodes, &mut arrivals.nodes);
        }
        arrivals.nodes.append(&mut nodes);
    }

    fn take_long_steps(&mut self, mut steps: Vec<LongStep>) {
        steps.sort_by_key(|step| step.to);
        for alike in steps.chunk_by(|a, b| a.to == b.to) {
            let (model, heuristic) = (&self.scope.context.model, self.heuristic(alike[0].to));
            let nodes = alike.iter().map(|LongStep { node, code, .. }| Node {
                rank: heuristic.rank(&node.state, &model.values(&node.state.cells), node.cost),
                code_id: self.beam.tree.extend(node.code_id, code),
                ..*node
            });
            let nodes = nodes.collect();
            self.arrive(alike[0].to, nodes);
        }
    }

    /// The best `width` nodes that take the frontier to `to` by meeting `target`.
    async fn step(
        &mut self,
        frontier: &Frontier,
        target: Target,
        to: usize,
        width: usize,
        is_only_way: bool,
        meter: &mut Meter,
    ) -> Vec<Node> {
        let step = Step { target, heuristic: &self.heuristic(to), width, is_only_way };
        let mut nodes = std::mem::take(&mut self.spare);
        nodes.clear();
        self.beam.step(self.scope.context, frontier, &step, &mut nodes, meter).await;
        nodes
    }

    /// Tries to take the frontier to `to` by meeting `target`.
    async fn attempt(
        &mut self,
        frontier: &Frontier,
        target: Target,
        to: usize,
        width: usize,
        meter: &mut Meter,
    ) {
        let nodes = self.step(frontier, target, to, width, false, meter).await;
        self.arrive(to, nodes);
    }

    /// As [`Walk::attempt`], but if the beam finds nothing it falls back on arithmetic alone.
    async fn insist(&mut self, frontier: &Frontier, target: Target, to: usize, meter: &mut Meter) {
        let nodes = self.step(frontier, target, to, self.width, target.from_notepad, meter).await;
        let stuck =
            frontier.best_first().next().filter(|_| nodes.is_empty() && target.from_notepad);
        self.arrive(to, nodes);
        if let Some(node) = stuck {
            let mut work = 0;
            let route =
                arithmetic::shortest(&self.scope.context.model, node.state, &target, &mut work);
            self.take_long_steps(
                route
                    .map(|(state, code)| LongStep::new(node, state, code, to))
                    .into_iter()
                    .collect(),
            );
            meter.spend(work).await;
        }
    }
}
