//! Calls, forwards. A function has one summary for all its calls, which grows until it holds.

use super::Forward;
use crate::range::Range;
use crate::statements::effects::Place;
use crate::statements::ranges::state::State;
use crate::statements::{Expression, FunctionId, Program, VariableId};

/// A summary grows this many times by plain joins, which is enough for most sets of call sites.
const JOINS: u32 = 4;
/// Calls are followed this deep, to spare the stack. A deeper function is taken with any arguments.
const MAX_DEPTH: usize = 8;

/// Some ranges that only grow. There are none before the first is added.
#[derive(Clone, Default)]
struct Growing {
    ranges: Option<Vec<Range>>,
    growths: u32,
}

impl Growing {
    /// Whether it had to grow.
    fn add(&mut self, new: Vec<Range>, hull: impl Fn(usize) -> Range) -> bool {
        let Some(ranges) = &mut self.ranges else {
            self.ranges = Some(new);
            return true;
        };
        let mut grew = false;
        for (index, (old, new)) in ranges.iter_mut().zip(new).enumerate() {
            if !new.within(*old) {
                let is_early = self.growths < JOINS;
                *old = if is_early { old.join(new) } else { old.widened(new, hull(index)) };
                grew = true;
            }
        }
        self.growths += u32::from(grew);
        grew
    }
}

#[derive(Clone, Default)]
struct Summary {
    /// The ranges of the slots that `Forward::entry_slots` lists.
    entry: Growing,
    /// The results, and then the places that it writes.
    exit: Growing,
    /// The count of changes when its body was last begun.
    changes: u64,
    takes_anything: bool,
}

pub(super) struct Calls {
    summaries: Vec<Summary>,
    /// The functions whose bodies are being followed.
    open: Vec<FunctionId>,
    /// How often any summary has grown.
    changes: u64,
    /// Functions that are still to be followed, with any arguments.
    put_off: Vec<FunctionId>,
}

impl Calls {
    pub(super) fn new(program: &Program) -> Self {
        let summaries = vec![Summary::default(); program.functions.len()];
        Self { summaries, open: Vec::new(), changes: 0, put_off: Vec::new() }
    }
}

impl Forward<'_> {
    /// The parameters, and then the places that a function reads or writes.
    fn entry_slots(&self, function: FunctionId) -> Vec<usize> {
        let effect = self.effects.of_call(function);
        let parameters = self.evaluator.program[function].parameters.iter();
        let places = effect.reads.iter().chain(&effect.writes).copied();
        let all = parameters.copied().map(Place::Variable).chain(places);
        all.map(|place| self.evaluator.slot(place)).collect()
    }

    pub(super) fn call(
        &mut self,
        function: FunctionId,
        arguments: &[Expression],
        results: &[VariableId],
        mut state: State,
    ) -> State {
        let slots = self.entry_slots(function);
        self.evaluator.work += slots.len() as u64;
        let mut entry = Vec::from_iter(slots.iter().map(|&slot| state.get(slot)));
        for (index, argument) in arguments.iter().enumerate() {
            entry[index] = self.evaluator.value(argument, &state);
            self.note(slots[index], entry[index], &mut state);
        }
        if !state.is_reachable() {
            return state;
        }
        let writes = &self.effects.of_call(function).writes;
        let hulls = Vec::from_iter(slots.iter().map(|&slot| self.hull(slot)));
        let is_put_off = self.calls.open.len() >= MAX_DEPTH || self.is_out_of_work();
        let calls = &mut self.calls;
        let summary = &mut calls.summaries[function.index()];
        if is_put_off {
            if !std::mem::replace(&mut summary.takes_anything, true) {
                calls.put_off.push(function);
            }
            self.clobber(writes, &mut state);
            results.iter().for_each(|&result| self.assign(result, Range::ALL, &mut state));
            return state;
        }
        let grew = summary.entry.add(entry, |index| hulls[index]);
        calls.changes += u64::from(grew);
        let is_stale = self.effects.is_recursive(function) && summary.changes != calls.changes;
        if (grew || is_stale) && !calls.open.contains(&function) {
            self.follow(function, &slots);
        }
        let Some(exit) = self.calls.summaries[function.index()].exit.ranges.clone() else {
            return State::default();
        };
        let (returned, written) = exit.split_at(results.len());
        for (&place, &range) in writes.iter().zip(written) {
            state.assign(self.evaluator.slot(place), range);
        }
        results.iter().zip(returned).for_each(|(&to, &range)| self.assign(to, range, &mut state));
        state
    }

    /// Goes through a function's body until its summary holds.
    fn follow(&mut self, function: FunctionId, slots: &[usize]) {
        loop {
            let summary = &mut self.calls.summaries[function.index()];
            summary.changes = self.calls.changes;
            let entry = summary.entry.ranges.clone().unwrap_or_default();
            self.body(function, slots.iter().copied().zip(entry));
            let is_stale = self.calls.summaries[function.index()].changes != self.calls.changes;
            if !is_stale || !self.effects.is_recursive(function) {
                break;
            }
        }
    }

    fn body(&mut self, function: FunctionId, entry: impl Iterator<Item = (usize, Range)>) {
        let mut state = self.unassigned();
        entry.for_each(|(slot, range)| state.set(slot, range));
        self.calls.open.push(function);
        let function = &self.evaluator.program[function];
        let end = self.block(&function.body, state);
        if function.results == 0 {
            self.leave(&[], end);
        }
        self.calls.open.pop();
    }

    /// Returns from the function that is being followed.
    pub(super) fn leave(&mut self, results: &[Expression], state: State) {
        let mut exit = Vec::from_iter(results.iter().map(|e| self.evaluator.value(e, &state)));
        let Some(&function) = self.calls.open.last() else { return };
        if state.is_reachable() && !exit.iter().any(|range| range.is_empty()) {
            let writes = self.effects.of_call(function).writes.iter();
            exit.extend(writes.map(|&place| state.get(self.evaluator.slot(place))));
            let grew = self.calls.summaries[function.index()].exit.add(exit, |_| Range::ALL);
            self.calls.changes += u64::from(grew);
        }
    }

    /// Follows the functions that were put off.
    pub(super) fn finish_calls(&mut self) {
        while let Some(function) = self.calls.put_off.pop() {
            let slots = self.entry_slots(function).into_iter();
            let entry = Vec::from_iter(slots.map(|slot| (slot, self.hull(slot))));
            self.body(function, entry.into_iter());
        }
    }
}
