//! The forward pass: which values can each statement be reached with?

mod calls;
mod loops;

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use self::calls::Calls;
use super::evaluate::{Evaluator, learn_gap, offset};
use super::state::State;
use super::{Hints, ITERATING_WORK, Inputs};
use crate::range::Range;
use crate::statements::effects::{Effect, Effects, Place};
use crate::statements::{Block, Label, Program, Statement, StatementKind, VariableId};

pub(super) struct Forward<'a> {
    pub(super) evaluator: Evaluator<'a>,
    /// The join of all that each slot has been given.
    pub(super) assigned: Vec<Range>,
    /// For each `ForInput`, how many items it may have.
    pub(super) counts: FxHashMap<Label, Range>,
    effects: &'a Effects,
    inputs: &'a Inputs,
    hints: &'a Hints,
    /// Loops are followed round by round until this much work is done.
    unrolling_work: u64,
    /// The states of the jumps that are under way, by their label and whether they leave it.
    jumps: FxHashMap<(Label, bool), State>,
    loop_effects: FxHashMap<Label, Rc<Effect>>,
    /// The loops that something other than their own end can leave.
    left_early: FxHashSet<Label>,
    calls: Calls,
}

impl<'a> Forward<'a> {
    pub(super) fn run(
        program: &'a Program,
        effects: &'a Effects,
        inputs: &'a Inputs,
        hints: &'a Hints,
        unrolling_work: u64,
    ) -> Self {
        let evaluator = Evaluator::new(program);
        let mut left_early = FxHashSet::default();
        program.walk(&mut |statement| {
            if let StatementKind::ForInput { label, body, .. } = &statement.kind {
                let mut effect = effects.of(body);
                effect.jumps.retain(|&jump| jump != (*label, false));
                left_early.extend(effect.may_leave().then_some(*label));
            }
        });
        let mut pass = Self {
            assigned: vec![Range::EMPTY; evaluator.slots()],
            evaluator,
            counts: FxHashMap::default(),
            effects,
            inputs,
            hints,
            unrolling_work,
            jumps: FxHashMap::default(),
            loop_effects: FxHashMap::default(),
            left_early,
            calls: Calls::new(program),
        };
        pass.block(&program.main, pass.unassigned());
        pass.finish_calls();
        pass
    }

    /// To read what is unassigned is outside the domain, so such a slot has no values.
    fn unassigned(&self) -> State {
        State::filled(self.evaluator.slots(), Range::EMPTY)
    }

    /// Whether there is no more work to spend on finding what holds through loops and calls.
    fn is_out_of_work(&self) -> bool {
        self.evaluator.work > self.unrolling_work + ITERATING_WORK
    }

    /// Holds all that a slot is ever given.
    fn hull(&self, slot: usize) -> Range {
        self.hints.hulls.get(slot).copied().unwrap_or(Range::ALL)
    }

    /// Forgets the values in some places.
    fn clobber(&self, places: &[Place], state: &mut State) {
        for slot in places.iter().map(|&place| self.evaluator.slot(place)) {
            state.assign(slot, self.hull(slot));
        }
    }

    fn assign(&mut self, variable: VariableId, range: Range, state: &mut State) {
        self.note(variable.index(), range, state);
        state.assign(variable.index(), range);
    }

    /// Notes a value that a slot is given. With none to give, the run cannot go on.
    fn note(&mut self, slot: usize, range: Range, state: &mut State) {
        if range.is_empty() {
            *state = State::default();
        } else if state.is_reachable() {
            self.assigned[slot] = self.assigned[slot].join(range);
        }
    }

    fn arrive(&mut self, label: Label, leaves: bool, state: &mut State) {
        state.join(self.jumps.remove(&(label, leaves)).unwrap_or_default());
    }

    fn block(&mut self, block: &'a Block, mut state: State) -> State {
        for statement in block {
            if !state.is_reachable() {
                break;
            }
            state = self.statement(statement, state);
        }
        state
    }

    fn statement(&mut self, statement: &'a Statement, mut state: State) -> State {
        use StatementKind::*;
        self.evaluator.work += 1;
        match &statement.kind {
            Assign(variable, value) => {
                let range = self.evaluator.value(value, &state);
                self.note(variable.index(), range, &mut state);
                match offset(value) {
                    Some((source, by)) if source == *variable => state.shift(source, by, range),
                    source => {
                        state.assign(variable.index(), range);
                        if source.is_some() {
                            learn_gap(&mut state, &(*variable).into(), value, 0);
                            learn_gap(&mut state, value, &(*variable).into(), 0);
                        }
                    }
                }
            }
            Store { array, index, value } => {
                let slot = self.evaluator.slot(Place::Array(*array));
                let index = self.evaluator.value_within(index, Range::NATURAL, &state);
                let value = self.evaluator.value(value, &state);
                self.note(slot, if index.is_empty() { index } else { value }, &mut state);
                state.set(slot, state.get(slot).join(value));
            }
            If { condition, then, otherwise } => {
                let (holds, fails) = self.evaluator.split(condition, state);
                state = self.block(then, holds);
                state.join(self.block(otherwise, fails));
            }
            While { label, body, .. }
            | For { label, body, .. }
            | ForInput { label, body, .. }
            | ForLines { label, body } => state = self.repeat(statement, *label, body, state),
            Labelled { label, body } => {
                state = self.block(body, state);
                self.arrive(*label, true, &mut state);
            }
            Break(label) | Continue(label) => {
                let leaves = matches!(statement.kind, Break(_));
                self.jumps.entry((*label, leaves)).or_default().join(std::mem::take(&mut state));
            }
            Assert(condition) => state = self.evaluator.split(condition, state).0,
            Exit => state = State::default(),
            Call { function, arguments, results } => {
                state = self.call(*function, arguments, results, state);
            }
            Return(results) => self.leave(results, std::mem::take(&mut state)),
            PrintNumber(value) => _ = self.evaluator.value(value, &state),
            PrintByte(value) => _ = self.evaluator.value_within(value, Range::BYTE, &state),
            PrintText(_) => {}
            ReadLine(variables) => {
                variables.iter().for_each(|&v| self.assign(v, self.inputs.values(v), &mut state));
            }
            ReadNumber(variable, range) | ReadByte(variable, range) => {
                self.assign(*variable, *range, &mut state);
            }
        }
        state
    }
}
