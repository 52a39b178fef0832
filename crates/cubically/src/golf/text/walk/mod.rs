//! Takes the beam through a part of the text.
//!
//! Each place has its own frontier. From there the beam prints the next byte or number, and also
//! leaps ahead by any call or repeat that fits. A place that a leap has left far behind is dropped.

mod leaps;
mod prints;

use std::collections::BTreeMap;

use super::scope::{LongStep, Scope, Script};
use crate::golf::base::arithmetic;
use crate::golf::base::beam::{Beam, Frontier, Node, Step};
use crate::golf::base::detour::Detour;
use crate::golf::base::heuristic::{BYTE, Heuristic};
use crate::golf::base::state::State;
use crate::golf::base::target::Target;
use crate::golf::base::task::Meter;
use leaps::Pending;

/// A frontier goes on printing until it has cost this much more than one that is further on.
const GRACE: i32 = 4 * BYTE;

/// The nodes that have reached one place, and the best rank among them.
struct Arrivals {
    nodes: Vec<Node>,
    best: i32,
}

pub(super) struct Walk<'a> {
    scope: &'a Scope<'a>,
    script: &'a Script,
    width: usize,
    beam: Beam,
    ahead: BTreeMap<usize, Arrivals>,
    /// A list that is done with, kept for its room.
    spare: Vec<Node>,
}

impl<'a> Walk<'a> {
    pub(super) fn new(scope: &'a Scope<'a>, script: &'a Script, width: usize) -> Walk<'a> {
        Walk { scope, script, width, beam: Beam::new(), ahead: BTreeMap::new(), spare: Vec::new() }
    }

    /// Goes from `start` to the end of the script, or as far as it can.
    pub(super) async fn run(&mut self, start: State, meter: &mut Meter) {
        let place = &self.script.place;
        self.ahead.insert(place.start, Arrivals { nodes: vec![Node::root(start)], best: 0 });
        let mut pending = Pending::new(&self.script.runs);
        while let Some(entry) = self.ahead.first_entry().filter(|entry| *entry.key() < place.end) {
            let (at, Arrivals { mut nodes, best }) = entry.remove_entry();
            if at >= self.script.free_from && start.detour.has_home() {
                nodes.iter_mut().for_each(|node| node.state.detour = Detour::FREE);
            }
            let mut frontier = Frontier::new(nodes);
            self.repeat(&frontier, at, best, &mut pending, meter).await;
            self.call(&frontier, at);
            if self.ahead.values().all(|rival| best < rival.best + GRACE) {
                frontier = self.ready(frontier, at, meter).await;
                self.print(&frontier, at, meter).await;
            }
            self.spare = frontier.nodes;
            if self.beam.tree.is_overgrown() {
                let nodes = self.ahead.values_mut().flat_map(|arrivals| &mut arrivals.nodes);
                self.beam.tree.prune(nodes.map(|node| &mut node.mark));
            }
            meter.spend(8).await;
        }
    }

    /// Goes on from the end of the script to leave a value in the notepad.
    pub(super) async fn close(&mut self, mut aim: Target, meter: &mut Meter) {
        let end = self.script.place.end;
        let Some(frontier) = self.take_end() else { return };
        aim.recalls = self.scope.stock.recalls(&self.scope.context.bare, aim.value as u8, end);
        self.insist(&frontier, aim, end, meter).await;
    }

    /// The nodes that have reached the end.
    pub(super) fn take_end(&mut self) -> Option<Frontier> {
        self.ahead.remove(&self.script.place.end).map(|arrivals| Frontier::new(arrivals.nodes))
    }

    pub(super) fn code(&self, node: &Node) -> Vec<u8> {
        self.beam.tree.code(node.mark)
    }

    /// The shortest code that has reached the end, with the turns that lead home, and its state.
    pub(super) fn best(&self) -> Option<(Vec<u8>, State)> {
        let nodes = &self.ahead.get(&self.script.place.end)?.nodes;
        let is_free = self.script.free_from <= self.script.place.end;
        let cost = |node: &Node| if is_free { node.cost } else { node.full_cost() };
        let node = nodes.iter().min_by_key(|node| (cost(node), node.state.known as u8))?;
        let (mut code, mut state) = (self.code(node), node.state);
        if !is_free {
            state.go_home(&self.scope.context.model, &mut code);
        }
        Some((code, state))
    }

    fn heuristic(&self, at: usize) -> Heuristic {
        Heuristic::new(
            &self.scope.text[at..self.script.place.end],
            self.scope.context.model.max_sum,
        )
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

    fn land(&mut self, mut leaps: Vec<LongStep>) {
        leaps.sort_by_key(|leap| leap.to);
        for alike in leaps.chunk_by(|a, b| a.to == b.to) {
            let (model, heuristic) = (&self.scope.context.model, self.heuristic(alike[0].to));
            let nodes = alike.iter().map(|LongStep { node, code, .. }| Node {
                rank: heuristic.rank(&node.state, &model.values(&node.state.cells), node.cost),
                mark: self.beam.tree.extend(node.mark, code),
                ..*node
            });
            let nodes = nodes.collect();
            self.arrive(alike[0].to, nodes);
        }
    }

    /// The best `width` nodes that take the frontier to `to` by meeting `aim`.
    async fn step(
        &mut self,
        frontier: &Frontier,
        aim: Target,
        to: usize,
        width: usize,
        insists: bool,
        meter: &mut Meter,
    ) -> Vec<Node> {
        let step = Step { aim, heuristic: &self.heuristic(to), width, insists };
        let mut nodes = std::mem::take(&mut self.spare);
        nodes.clear();
        self.beam.step(self.scope.context, frontier, &step, &mut nodes, meter).await;
        nodes
    }

    /// Tries to take the frontier to `to` by meeting `aim`.
    async fn attempt(
        &mut self,
        frontier: &Frontier,
        aim: Target,
        to: usize,
        width: usize,
        meter: &mut Meter,
    ) {
        let nodes = self.step(frontier, aim, to, width, false, meter).await;
        self.arrive(to, nodes);
    }

    /// As [`Walk::attempt`], but if the beam finds nothing it takes the long way.
    async fn insist(&mut self, frontier: &Frontier, aim: Target, to: usize, meter: &mut Meter) {
        let nodes = self.step(frontier, aim, to, self.width, aim.from_notepad, meter).await;
        let stuck = frontier.best_first().next().filter(|_| nodes.is_empty() && aim.from_notepad);
        self.arrive(to, nodes);
        if let Some(node) = stuck {
            let mut work = 0;
            let route =
                arithmetic::shortest(&self.scope.context.model, node.state, &aim, &mut work);
            self.land(
                route
                    .map(|(state, code)| LongStep::new(node, state, code, to))
                    .into_iter()
                    .collect(),
            );
            meter.spend(work).await;
        }
    }
}
