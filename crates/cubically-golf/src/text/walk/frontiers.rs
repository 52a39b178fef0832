//! The frontiers of a walk through the text, and the steps from one to another.

use std::collections::BTreeMap;

use crate::meter::Meter;
use crate::target::arithmetic::notepad;
use crate::target::beam::{Beam, Frontier, Node, Step};
use crate::target::heuristic::{BYTE, Heuristic};
use crate::target::state::State;
use crate::target::value::Target;
use crate::text::scope::{LongStep, Scope, Section};

/// A frontier goes on printing until it has cost this much more than one that is further on.
pub(super) const MAX_DEFICIT: i32 = 4 * BYTE;

/// The nodes that have reached one place, and the best rank among them.
pub(super) struct Arrivals {
    pub(super) nodes: Vec<Node>,
    pub(super) best: i32,
}

pub(in crate::text) struct Walk<'a> {
    pub(super) scope: &'a Scope<'a>,
    pub(super) section: &'a Section,
    pub(super) width: usize,
    pub(super) beam: Beam,
    pub(super) ahead: BTreeMap<usize, Arrivals>,
    /// A list that is done with, kept for its allocation.
    pub(super) spare: Vec<Node>,
}

impl<'a> Walk<'a> {
    pub(super) fn new(scope: &'a Scope<'a>, section: &'a Section, width: usize) -> Walk<'a> {
        Walk { scope, section, width, beam: Beam::new(), ahead: BTreeMap::new(), spare: Vec::new() }
    }

    /// Goes on from the end of the section to leave a value in the notepad.
    pub(in crate::text) async fn close(&mut self, mut target: Target, meter: &mut Meter) {
        let end = self.section.place.end;
        let Some(frontier) = self.take_end() else { return };
        target.recalls =
            self.scope.variables.recalls(&self.scope.context.bare, target.value as u8, end);
        self.insist(&frontier, target, end, meter).await;
    }

    /// The nodes that have reached the end.
    pub(in crate::text) fn take_end(&mut self) -> Option<Frontier> {
        self.ahead.remove(&self.section.place.end).map(|arrivals| Frontier::new(arrivals.nodes))
    }

    pub(in crate::text) fn code(&self, node: &Node) -> Vec<u8> {
        self.beam.tree.code(node.code_id)
    }

    /// The shortest code that has reached the end, with the turns that lead home, and its state.
    pub(in crate::text) fn best(&self) -> Option<(Vec<u8>, State)> {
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
    pub(super) fn arrive(&mut self, to: usize, mut nodes: Vec<Node>) {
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

    pub(super) fn take_long_steps(&mut self, mut steps: Vec<LongStep>) {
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
    pub(super) async fn attempt(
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
    pub(super) async fn insist(
        &mut self,
        frontier: &Frontier,
        target: Target,
        to: usize,
        meter: &mut Meter,
    ) {
        let nodes = self.step(frontier, target, to, self.width, target.from_notepad, meter).await;
        let stuck =
            frontier.best_first().next().filter(|_| nodes.is_empty() && target.from_notepad);
        self.arrive(to, nodes);
        if let Some(node) = stuck {
            let mut work = 0;
            let route =
                notepad::shortest(&self.scope.context.model, node.state, &target, &mut work);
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
