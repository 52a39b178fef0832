//! Which block may run after which. It may list a jump that never happens, but misses none.

use std::collections::BTreeSet;

use oddball_cubically_ir::commands::Test;
use rustc_hash::FxHashMap;

use super::brackets::Brackets;
use super::{Block, Control, Draft};

/// Its nodes are the blocks, and after them three *hubs*. Where brackets do not nest, a `)` may go
/// to any loop, a call to any function and a newline to any caller. Those jumps pass through a hub,
/// so that the edges grow no faster than the blocks.
pub(in crate::codegen) struct Flow {
    /// For each node, those that may follow it. After a skip its body comes first.
    pub(in crate::codegen) successors: Vec<Vec<usize>>,
    pub(in crate::codegen) predecessors: Vec<Vec<usize>>,
    /// See [`Brackets`].
    pub(in crate::codegen) partners: Vec<Option<usize>>,
    pub(in crate::codegen) is_nested: bool,
}

impl Flow {
    pub(in crate::codegen) fn of(draft: &Draft) -> Flow {
        let Brackets { partners, is_nested } = Brackets::of(&draft.blocks);
        let jumps = Jumps::new(&draft.blocks, &partners, is_nested);
        let nodes = draft.blocks.len() + jumps.hubs.len();
        let successors: Vec<_> = (0..nodes).map(|at| jumps.from(at)).collect();
        let mut predecessors = vec![Vec::new(); nodes];
        for (from, all) in successors.iter().enumerate() {
            all.iter().for_each(|&to| predecessors[to].push(from));
        }
        Flow { successors, predecessors, partners, is_nested }
    }

    pub(in crate::codegen) fn is_hub(&self, node: usize) -> bool {
        node >= self.partners.len()
    }

    /// Solves a forward analysis: its state at the start of each block, or `None` where that is
    /// never reached.
    pub(in crate::codegen) fn forward<A: Forward>(
        &self,
        draft: &Draft,
        analysis: &A,
        start: A::State,
    ) -> Vec<Option<A::State>> {
        let (mut all, mut joins) =
            (vec![None; self.successors.len()], vec![0; self.successors.len()]);
        all[0] = Some(start);
        let mut waiting = BTreeSet::from([0]);
        while let Some(at) = waiting.pop_first() {
            let mut state = all[at].clone().expect("a waiting node has been reached");
            if !self.is_hub(at) {
                analysis.through(at, &draft.blocks[at], &mut state);
            }
            for &next in &self.successors[at] {
                let state = match self.test(draft, at, next) {
                    Some((test, outcome)) => analysis.given(&state, test, outcome),
                    None => Some(state.clone()),
                };
                let Some(state) = state else { continue };
                let has_changed = match &mut all[next] {
                    Some(old) => A::join(old, &state, joins[next]),
                    unreached => unreached.replace(state).is_none(),
                };
                joins[next] += usize::from(has_changed);
                waiting.extend(has_changed.then_some(next));
            }
        }
        all.truncate(draft.blocks.len());
        all
    }

    /// The test that alone decides on a jump, and the outcome with which that is made.
    fn test<'a>(&self, draft: &'a Draft, from: usize, to: usize) -> Option<(&'a Test, bool)> {
        let (end, runs_on) = (&draft.blocks.get(from)?.end, to == from + 1);
        let opening = self.partners[from].and_then(|open| draft.blocks[open].end.test());
        match (end, opening) {
            (Control::Skip(test), _) => Some((test, runs_on)),
            (Control::Stop(test), _) => Some((test, false)),
            (Control::CloseLoop(test), Some(Test::Always))
            | (Control::CloseLoop(Test::Always), Some(test)) => Some((test, !runs_on)),
            _ => None,
        }
    }
}

/// A forward dataflow analysis.
pub(in crate::codegen) trait Forward {
    type State: Clone;

    /// Takes the state from the start of the block with this index to its end.
    fn through(&self, at: usize, block: &Block, state: &mut Self::State);
    /// The state once a test has had this outcome, if it can.
    fn given(&self, state: &Self::State, test: &Test, outcome: bool) -> Option<Self::State>;
    /// Makes `state`, which has changed so many times, cover `other` too. Says whether it changes.
    fn join(state: &mut Self::State, other: &Self::State, changes: usize) -> bool;
}

/// The hubs, in their order.
const LOOPS: usize = 0;
const FUNCTIONS: usize = 1;
const RETURNS: usize = 2;

struct Jumps<'a> {
    blocks: &'a [Block],
    partners: &'a [Option<usize>],
    is_nested: bool,
    /// The blocks that follow each `(`, each `⇒` and each call.
    hubs: [Vec<usize>; 3],
    /// The blocks that follow the calls of each number.
    callers: FxHashMap<u32, Vec<usize>>,
    /// The first block that a call from outside the functions returns to.
    first_return: usize,
    /// Whether each node may run with no call open, and whether it may with one.
    in_main: Vec<bool>,
    in_call: Vec<bool>,
}

impl<'a> Jumps<'a> {
    fn new(blocks: &'a [Block], partners: &'a [Option<usize>], is_nested: bool) -> Jumps<'a> {
        // With no loop open, `)` goes back to the start.
        let (mut hubs, mut callers) = ([vec![0], Vec::new(), Vec::new()], FxHashMap::default());
        for (block, after) in blocks.iter().zip(1..) {
            match block.end {
                Control::OpenLoop(_) => hubs[LOOPS].push(after),
                Control::Define => hubs[FUNCTIONS].push(after),
                Control::Call(number) => {
                    hubs[RETURNS].push(after);
                    callers.entry(number).or_insert_with(Vec::new).push(after);
                }
                _ => {}
            }
        }
        let (in_main, in_call) = Default::default();
        let mut jumps =
            Jumps { blocks, partners, is_nested, hubs, callers, first_return: 0, in_main, in_call };
        let in_main = jumps.hubs[RETURNS].iter().find(|&&at| !jumps.is_in_function(at));
        jumps.first_return = in_main.copied().unwrap_or(usize::MAX);
        if !is_nested {
            jumps.in_main = jumps.reach(vec![0], false);
            jumps.in_call = jumps.reach(jumps.hubs[FUNCTIONS].clone(), true);
        }
        jumps
    }

    /// The nodes that follow `waiting` with as many calls open, which are none unless `is_called`.
    fn reach(&self, mut waiting: Vec<usize>, is_called: bool) -> Vec<bool> {
        let mut is_reached = vec![false; self.blocks.len() + self.hubs.len()];
        while let Some(at) = waiting.pop() {
            if !std::mem::replace(&mut is_reached[at], true) {
                match self.blocks.get(at).map(|block| &block.end) {
                    Some(Control::Return) if is_called => {}
                    Some(Control::Call(_) | Control::Return) => waiting.push(at + 1),
                    _ => waiting.extend(self.from(at)),
                }
            }
        }
        is_reached
    }

    /// How many functions start at or before a block.
    fn functions_by(&self, at: usize) -> usize {
        self.hubs[FUNCTIONS].partition_point(|&first| first <= at)
    }

    fn is_in_function(&self, at: usize) -> bool {
        let last = self.hubs[FUNCTIONS][..self.functions_by(at)].last();
        last.is_some_and(|first| Some(at) <= self.partners[first - 1])
    }

    fn from(&self, at: usize) -> Vec<usize> {
        let count = self.blocks.len();
        if at >= count {
            return if self.is_nested { Vec::new() } else { self.hubs[at - count].clone() };
        }
        let next = (at + 1 < count).then_some(at + 1);
        let beyond = self.partners[at].map(|partner| partner + 1);
        let hub = |hub: usize| Some(count + hub);
        let (first, second) = match self.blocks[at].end {
            Control::Stop(Test::Always) => (None, None),
            Control::Define => (beyond, None),
            Control::Skip(_) => (next, beyond),
            Control::CloseRepeat(_) => (beyond, next),
            Control::CloseLoop(_) if self.is_nested => (beyond, next),
            Control::CloseLoop(_) => (hub(LOOPS), next),
            Control::Call(number) if self.is_nested => {
                // A function runs no sooner than the first call.
                let now = if self.is_in_function(at) { at.max(self.first_return - 1) } else { at };
                let function = self.hubs[FUNCTIONS].get(number as usize - 1).copied();
                (function, next.filter(|_| function.is_none_or(|first| first > now)))
            }
            Control::Call(_) => (hub(FUNCTIONS), next),
            Control::Return if self.is_nested => {
                let Some(first) = beyond else { return Vec::from_iter(next) };
                let callers = self.callers.get(&(self.functions_by(first) as u32));
                return callers.cloned().unwrap_or_default();
            }
            Control::Return => {
                (hub(RETURNS).filter(|_| self.in_call[at]), next.filter(|_| self.in_main[at]))
            }
            _ => (next, None),
        };
        first.into_iter().chain(second).collect()
    }
}
