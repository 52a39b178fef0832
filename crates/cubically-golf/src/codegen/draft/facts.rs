//! What is known at each place, whatever the input and whichever way the program came there.

use std::collections::BTreeSet;

use super::flow::Flow;
use super::needs::Needs;
use super::{Action, Control, Draft, Parts, Test, VARIABLES};
use crate::codegen::position::Position;
use crate::spec::start::Start;
use crate::target::cube::CubeModel;
use oddball_cubically::Location;
use oddball_cubically::language::Operator;

/// Location 7 is kept after the variables, since the notepad can be loaded from either.
pub(in crate::codegen) const INPUT: usize = VARIABLES;
const STORES: usize = VARIABLES + 1;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::codegen) struct Facts {
    pub(in crate::codegen) notepad: Option<i32>,
    pub(in crate::codegen) low_byte: Option<u8>,
    /// The values of the variables and of location 7.
    pub(in crate::codegen) stored: [Option<i32>; STORES],
    /// By how much the notepad exceeds each of those. This is how `:-#67!` learns the input.
    pub(in crate::codegen) excess: [Option<i32>; STORES],
    /// The template's own cube.
    pub(in crate::codegen) cube: Option<Position>,
}

impl Facts {
    pub(in crate::codegen) fn at_start(start: &Start) -> Facts {
        let memory = &start.memory;
        let mut facts = Facts {
            notepad: Some(memory.notepad),
            low_byte: None,
            stored: std::array::from_fn(|at| {
                Some(*memory.variables.get(at).unwrap_or(&memory.input))
            }),
            excess: [None; STORES],
            cube: Some(Position::start(start.state.cells)),
        };
        facts.conclude();
        facts
    }

    pub(in crate::codegen) fn input(&self) -> Option<i32> {
        self.stored[INPUT]
    }

    pub(super) fn value(&self, location: Location, model: &CubeModel) -> Option<i32> {
        match location {
            Location::NOTEPAD => self.notepad,
            Location::INPUT => self.input(),
            _ => self.cube.map(|cube| model.values(&cube.cells)[location.index()]),
        }
    }

    /// Whether a test passes, if that is known.
    pub(super) fn decide(&self, test: &Test, model: &CubeModel) -> Option<bool> {
        match *test {
            Test::Always => Some(true),
            Test::Never(_) => Some(false),
            Test::NonZero(location) => self.value(location, model).map(|value| value != 0),
            Test::Zero(location) => self.value(location, model).map(|value| value == 0),
            Test::Verbatim(_) => None,
        }
    }

    /// Of the notepad, a store and their difference, any two give the third.
    fn conclude(&mut self) {
        let mut pairs = self.stored.iter().zip(&self.excess);
        self.notepad = self
            .notepad
            .or_else(|| pairs.find_map(|(&value, &excess)| Some(value?.wrapping_add(excess?))));
        let Some(notepad) = self.notepad else { return };
        self.low_byte = Some(notepad as u8);
        for (value, excess) in self.stored.iter_mut().zip(&mut self.excess) {
            *value = value.or(excess.map(|excess| notepad.wrapping_sub(excess)));
            *excess = value.map(|value| notepad.wrapping_sub(value));
        }
    }

    fn set_notepad(&mut self, notepad: Option<i32>) {
        (self.notepad, self.low_byte, self.excess) = (notepad, None, [None; STORES]);
    }

    fn add(&mut self, amount: i32) {
        for value in self.excess.iter_mut().chain([&mut self.notepad]).flatten() {
            *value = value.wrapping_add(amount);
        }
        self.low_byte = self.low_byte.map(|byte| byte.wrapping_add(amount as u8));
    }

    fn load(&mut self, store: usize) {
        match self.excess[store] {
            Some(excess) => self.add(excess.wrapping_neg()),
            None => self.set_notepad(self.stored[store]),
        }
        self.excess[store] = Some(0);
    }

    fn compute(&mut self, operator: Operator, operand: Option<i32>) {
        match (operator, operand) {
            (Operator::Add, Some(amount)) => self.add(amount),
            (Operator::Subtract, Some(amount)) => self.add(amount.wrapping_neg()),
            (Operator::Set, _) => self.set_notepad(operand),
            _ => self.set_notepad(self.notepad.zip(operand).map(|(a, b)| operator.apply(a, b))),
        }
    }

    fn forget(&mut self, parts: Parts) {
        if parts.meets(Parts::NOTEPAD) {
            self.set_notepad(None);
        }
        for store in parts.variables().chain(parts.meets(Parts::INPUT).then_some(INPUT)) {
            (self.stored[store], self.excess[store]) = (None, None);
        }
        self.cube = self.cube.filter(|_| !parts.meets(Parts::CUBE));
    }

    pub(in crate::codegen) fn apply(&mut self, action: &Action, model: &CubeModel) {
        match *action {
            Action::Text(_) | Action::Print(..) => return,
            Action::Literal(operator, number) => self.compute(operator, Some(number)),
            Action::LeaveByte(byte) => {
                self.set_notepad(None);
                self.low_byte = Some(byte);
            }
            Action::Compute(Operator::Set, Location::INPUT) => self.load(INPUT),
            Action::Compute(Operator::Subtract | Operator::Xor, Location::NOTEPAD) => {
                self.set_notepad(Some(0));
            }
            Action::Compute(operator, at) => self.compute(operator, self.value(at, model)),
            Action::Store(variable) => {
                (self.stored[variable], self.excess[variable]) = (self.notepad, Some(0));
            }
            Action::Load(variable) => self.load(variable),
            Action::Swap(variable) => {
                let (notepad, excess) = (self.notepad, self.excess[variable]);
                self.load(variable);
                self.stored[variable] = notepad;
                self.excess[variable] = excess.map(i32::wrapping_neg);
            }
            Action::Turn(turn) => self.cube = self.cube.map(|cube| cube.followed(model, turn)),
            Action::Verbatim(ref verbatim) => self.forget(verbatim.writes),
        }
        self.conclude();
    }

    /// As [`Facts::apply`], for the compiled code. That gets only as much of the notepad right as
    /// is needed `after` a literal.
    pub(in crate::codegen) fn apply_compiled(
        &mut self,
        action: &Action,
        after: Parts,
        model: &CubeModel,
    ) {
        self.apply(action, model);
        if matches!(action, Action::Text(_) | Action::Literal(..))
            && !after.meets(Parts::HIGH_BYTES)
        {
            let low_byte = self.low_byte.filter(|_| after.meets(Parts::LOW_BYTE));
            self.set_notepad(None);
            self.low_byte = low_byte;
        }
    }

    /// The facts once a test has had this outcome, if it can.
    pub(super) fn given(&self, test: &Test, outcome: bool, model: &CubeModel) -> Option<Facts> {
        if self.decide(test, model) == Some(!outcome) {
            return None;
        }
        let mut facts = self.clone();
        match (test, outcome) {
            (&Test::Zero(at), true) | (&Test::NonZero(at), false) => match at {
                Location::NOTEPAD => facts.notepad = Some(0),
                Location::INPUT => facts.stored[INPUT] = Some(0),
                _ => {}
            },
            _ => {}
        }
        facts.conclude();
        Some(facts)
    }

    /// Keeps only what `other` knows too, and says whether anything was lost.
    fn meet(&mut self, other: &Facts) -> bool {
        fn keep<T: PartialEq + Copy>(mine: &mut Option<T>, theirs: Option<T>) -> bool {
            *mine != theirs && mine.take().is_some()
        }
        let mut has_lost = keep(&mut self.notepad, other.notepad);
        has_lost |= keep(&mut self.low_byte, other.low_byte);
        for at in 0..STORES {
            has_lost |= keep(&mut self.stored[at], other.stored[at]);
            has_lost |= keep(&mut self.excess[at], other.excess[at]);
        }
        let cells = other.cube.map(|cube| cube.cells);
        has_lost | self.cube.take_if(|cube| Some(cube.cells) != cells).is_some()
    }
}

/// What a draft's analysis starts from.
#[derive(Clone, Copy)]
pub(in crate::codegen) struct Machine<'a> {
    pub(in crate::codegen) start: &'a Facts,
    pub(in crate::codegen) model: &'a CubeModel,
}

impl Machine<'_> {
    /// The facts at the start of each block, or `None` where it is never reached. With `needs` they
    /// are those of the [compiled code](Facts::apply_compiled).
    pub(in crate::codegen) fn facts(
        self,
        draft: &Draft,
        flow: &Flow,
        needs: Option<&Needs>,
    ) -> Vec<Option<Facts>> {
        let mut all = vec![None; draft.blocks.len()];
        let cube = self.start.cube.filter(|_| !draft.is_watched);
        all[0] = Some(Facts { cube, ..self.start.clone() });
        let mut waiting = BTreeSet::from([0]);
        while let Some(at) = waiting.pop_first() {
            let mut facts = all[at].clone().expect("a waiting block has been reached");
            for (index, item) in draft.blocks[at].items.iter().enumerate() {
                let after = needs.map_or(Parts::NOTEPAD, |needs| needs.at(at, index + 1));
                facts.apply_compiled(&item.action, after, self.model);
            }
            for &next in &flow.successors[at] {
                let Some(facts) = self.along(draft, flow, &facts, at, next) else { continue };
                let has_changed = match &mut all[next] {
                    Some(old) => old.meet(&facts),
                    unreached => unreached.replace(facts).is_none(),
                };
                waiting.extend(has_changed.then_some(next));
            }
        }
        all
    }

    /// The facts after the jump from one block to another, if it can be made.
    fn along(
        self,
        draft: &Draft,
        flow: &Flow,
        facts: &Facts,
        from: usize,
        to: usize,
    ) -> Option<Facts> {
        let runs_on = to == from + 1;
        let opening = flow.partners[from].and_then(|open| draft.blocks[open].end.test());
        match (&draft.blocks[from].end, opening) {
            (Control::Skip(test), _) => facts.given(test, runs_on, self.model),
            (Control::Stop(test), _) => facts.given(test, false, self.model),
            (Control::CloseLoop(test), Some(Test::Always))
            | (Control::CloseLoop(Test::Always), Some(test)) => {
                facts.given(test, !runs_on, self.model)
            }
            _ => Some(facts.clone()),
        }
    }
}
