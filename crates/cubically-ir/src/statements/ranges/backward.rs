//! The backward pass: which values must each statement be reached with, if the run is to end in
//! the domain? It carries an `assert` back to the input, and into the loop that fills a list.

use rustc_hash::FxHashMap;

use super::ITERATING_WORK;
use super::evaluate::Evaluator;
use super::state::State;
use crate::range::Range;
use crate::statements::effects::{Effects, Place};
use crate::statements::{
    ArrayId, Binary, Block, Expression, ExpressionKind, Label, Program, Statement, StatementKind,
    VariableId,
};

/// After this many rounds, nothing is asked of the state at a loop's head.
const MAX_ROUNDS: usize = 8;

pub(super) struct Backward<'a> {
    pub(super) evaluator: Evaluator<'a>,
    /// What each variable may be given by a read.
    pub(super) reads: FxHashMap<VariableId, Range>,
    /// What must hold after each `ForInput`.
    pub(super) after_input: FxHashMap<Label, State>,
    /// The loops that assert a range for each cell of an array.
    pub(super) asserted_cells: FxHashMap<Label, (ArrayId, Range)>,
    effects: &'a Effects,
    /// The arrays whose length each variable is.
    lengths: FxHashMap<VariableId, Vec<ArrayId>>,
    /// What must hold where each jump lands, by its label and whether it leaves it.
    jumps: FxHashMap<(Label, bool), State>,
}

impl<'a> Backward<'a> {
    pub(super) fn run(program: &'a Program, effects: &'a Effects) -> Self {
        let mut pass = Self {
            evaluator: Evaluator::new(program),
            reads: FxHashMap::default(),
            after_input: FxHashMap::default(),
            asserted_cells: FxHashMap::default(),
            effects,
            lengths: FxHashMap::default(),
            jumps: FxHashMap::default(),
        };
        for (id, array) in (0..).map(ArrayId).zip(&program.arrays) {
            array.length.inspect(|&length| pass.lengths.entry(length).or_default().push(id));
        }
        program.walk(&mut |statement| {
            if let Some((label, cells)) = statement.label().zip(pass.asserted(statement)) {
                pass.asserted_cells.insert(label, cells);
            }
        });
        pass.evaluator.seen.clear();
        pass.block(&program.main, pass.anything());
        for function in &program.functions {
            let end = if function.results == 0 { pass.anything() } else { State::default() };
            pass.block(&function.body, end);
        }
        pass
    }

    fn anything(&self) -> State {
        State::filled(self.evaluator.slots(), Range::ALL)
    }

    /// If a statement only tests each cell of an array, the range that it allows them.
    fn asserted(&mut self, statement: &Statement) -> Option<(ArrayId, Range)> {
        use StatementKind::*;
        let For { variable, start, stop, step: 1, body, .. } = &statement.kind else { return None };
        let arrays = self.lengths.get(&stop.as_variable()?)?;
        let is_plain = |s: &Statement| matches!(s.kind, Assign(..) | Assert(_) | If { .. });
        let mut spoils = |s: &Statement| !is_plain(s) || s.targets().iter().any(|&v| stop.reads(v));
        if start.as_constant() != Some(0) || body.iter().any(|s| s.any(&mut spoils)) {
            return None;
        }
        // The counter's slot stands for the cell, so the body must use the counter for no more.
        let (mut body, mut found, mut others) = (body.clone(), Vec::new(), 0);
        for statement in &mut body {
            statement.walk_mut(&mut |statement| {
                for expression in statement.expressions_mut() {
                    expression.walk_mut(&mut |node| match &node.kind {
                        ExpressionKind::Variable(v) if v == variable => others += 1,
                        ExpressionKind::Cell(array, i) if i.as_variable() == Some(*variable) => {
                            found.push(*array);
                            node.kind = ExpressionKind::Variable(*variable);
                        }
                        _ => {}
                    });
                }
            });
        }
        let array = *found.first().filter(|array| arrays.contains(array))?;
        if others != found.len() || found.iter().any(|&other| other != array) {
            return None;
        }
        Some((array, self.block(&body, self.anything()).get(variable.index())))
    }

    /// Takes what is asked of a place, which the statement before gives it.
    fn release(&self, place: Place, state: &mut State) -> Range {
        let slot = self.evaluator.slot(place);
        let wanted = state.get(slot);
        state.assign(slot, Range::ALL);
        if let Place::Variable(variable) = place {
            for &array in self.lengths.get(&variable).into_iter().flatten() {
                state.assign(self.evaluator.slot(Place::Array(array)), Range::ALL);
            }
        }
        wanted
    }

    fn read(&mut self, variable: VariableId, state: &mut State) {
        let wanted = self.release(Place::Variable(variable), state);
        let all = self.reads.entry(variable).or_insert(wanted);
        *all = all.join(wanted);
    }

    /// Goes back over an expression that must be in `wanted`.
    fn require(&mut self, expression: &Expression, wanted: Range, state: &mut State) {
        if expression.is_test() && !Range::BOOLEAN.within(wanted) {
            *state = self.assume(expression, wanted.contains(1), std::mem::take(state));
        }
        self.evaluator.narrow(expression, wanted, state);
        self.evaluator.value_within(expression, wanted, state);
    }

    /// Goes back over a choice between two states.
    fn choose(&mut self, condition: &Expression, then: State, otherwise: State) -> State {
        let mut state = self.assume(condition, true, then);
        state.join(self.assume(condition, false, otherwise));
        state
    }

    /// Narrows a state by a condition's truth, and records its ranges only in the result.
    fn assume(&mut self, condition: &Expression, truth: bool, state: State) -> State {
        self.evaluator.records = false;
        let (holds, fails) = self.evaluator.split(condition, state);
        self.evaluator.records = true;
        let state = if truth { holds } else { fails };
        self.evaluator.value(condition, &state);
        state
    }

    fn block(&mut self, mut block: &[Statement], mut state: State) -> State {
        while let [before @ .., last] = block {
            block = before;
            let Some((array, value)) = before.last().and_then(|store| self.appended(store, last))
            else {
                state = self.statement(last, state);
                continue;
            };
            // Appending keeps the earlier cells, so what is asked of all is asked of them too.
            let slot = self.evaluator.slot(Place::Array(array));
            let wanted = state.get(slot);
            state = self.statement(last, state);
            before[before.len() - 1].expressions().take(1).for_each(|index| {
                self.require(index, Range::NATURAL, &mut state);
            });
            state.set(slot, wanted);
            self.require(value, wanted, &mut state);
            block = &before[..before.len() - 1];
        }
        state
    }

    /// The array and the value, if two statements append one to the other.
    fn appended<'s>(
        &self,
        store: &'s Statement,
        next: &Statement,
    ) -> Option<(ArrayId, &'s Expression)> {
        let StatementKind::Store { array, index, value } = &store.kind else { return None };
        let length = self.evaluator.program[*array].length?;
        let step = StatementKind::Assign(length, Expression::binary(Binary::Add, length, 1));
        (index.as_variable() == Some(length) && next.kind == step).then_some((*array, value))
    }

    fn statement(&mut self, statement: &Statement, mut state: State) -> State {
        use StatementKind::*;
        self.evaluator.work += 1;
        match &statement.kind {
            Assign(variable, value) => {
                let wanted = self.release(Place::Variable(*variable), &mut state);
                self.require(value, wanted, &mut state);
                return state;
            }
            If { condition, then, otherwise } => {
                let (then, otherwise) =
                    (self.block(then, state.clone()), self.block(otherwise, state));
                return self.choose(condition, then, otherwise);
            }
            Assert(condition) => return self.assume(condition, true, state),
            While { label, body, .. } => return self.repeat(statement, *label, body, state),
            For { label, body, .. } | ForInput { label, body, .. } | ForLines { label, body } => {
                state = self.repeat(statement, *label, body, state);
                if let Some(&(array, range)) = self.asserted_cells.get(label) {
                    let slot = self.evaluator.slot(Place::Array(array));
                    state.set(slot, state.get(slot).meet(range));
                }
            }
            Labelled { label, body } => {
                self.jumps.insert((*label, true), state.clone());
                state = self.block(body, state);
            }
            Break(label) => state = self.jumps[&(*label, true)].clone(),
            Continue(label) => state = self.jumps[&(*label, false)].clone(),
            Exit | Return(_) => state = self.anything(),
            Call { function, results, .. } => {
                let effect = self.effects.of_call(*function);
                self.evaluator.work += effect.writes.len() as u64;
                let results = results.iter().copied().map(Place::Variable);
                for place in results.chain(effect.writes.iter().copied()) {
                    self.release(place, &mut state);
                }
                if effect.exits {
                    state = self.anything();
                }
            }
            Store { array, .. } => _ = self.release(Place::Array(*array), &mut state),
            ReadLine(variables) => variables.iter().rev().for_each(|&v| self.read(v, &mut state)),
            ReadNumber(variable, _) | ReadByte(variable, _) => self.read(*variable, &mut state),
            PrintNumber(_) | PrintByte(_) | PrintText(_) => {}
        }
        statement.expressions().for_each(|value| self.require(value, Range::ALL, &mut state));
        state
    }

    /// A run in the domain ends, so the least state that holds at a loop's head will do.
    fn repeat(&mut self, statement: &Statement, label: Label, body: &Block, after: State) -> State {
        if let StatementKind::ForInput { .. } = statement.kind {
            self.after_input.entry(label).or_default().join(after.clone());
        }
        self.jumps.insert((label, true), after.clone());
        let is_while = matches!(statement.kind, StatementKind::While { .. });
        let mut head = if is_while { State::default() } else { after.clone() };
        for round in 1.. {
            let is_last = round == MAX_ROUNDS || self.evaluator.work > ITERATING_WORK;
            if is_last {
                head = self.anything();
            }
            self.jumps.insert((label, false), head.clone());
            let mut next = self.block(body, head.clone());
            match &statement.kind {
                StatementKind::While { condition, .. } => {
                    next = self.choose(condition, next, after.clone());
                }
                StatementKind::ForInput { variable, .. } => self.read(*variable, &mut next),
                StatementKind::For { variable, .. } => next.assign(variable.index(), Range::ALL),
                _ => {}
            }
            if is_last || next.within(&head) {
                break;
            }
            head.widen(next, |_, old, new| {
                let low = if new.low < old.low { i32::MIN } else { old.low };
                Range::new(low, if new.high > old.high { i32::MAX } else { old.high })
            });
        }
        head
    }
}
