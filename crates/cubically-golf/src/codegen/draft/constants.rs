//! Constant propagation: the values that are known at each place, whatever the input and whichever
//! way the program came there.

use oddball_cubically::Location;
use oddball_cubically::language::{Operator, Parts};
use oddball_cubically_ir::commands::{Operation, Test, Variable};

use super::flow::{Flow, Forward};
use super::liveness::{Live, Liveness};
use super::{Block, Draft};
use crate::codegen::position::Position;
use crate::target::cube::CubeModel;
use crate::target::start::Start;
use crate::target::turn::LayerTurn;

/// Location 7 is kept after the variables, since the notepad can be loaded from either.
pub(in crate::codegen) const INPUT: usize = Variable::COUNT;
pub(super) const STORES: usize = Variable::COUNT + 1;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::codegen) struct Constants {
    pub(in crate::codegen) notepad: Option<i32>,
    pub(in crate::codegen) low_byte: Option<u8>,
    /// The values of the variables and of location 7.
    pub(in crate::codegen) stored: [Option<i32>; STORES],
    /// By how much the notepad exceeds each of those. This is how `:-#67!` learns the input.
    pub(in crate::codegen) excess: [Option<i32>; STORES],
    /// The program's own cube.
    pub(in crate::codegen) cube: Option<Position>,
}

impl Constants {
    pub(in crate::codegen) fn at_start(start: &Start) -> Constants {
        let memory = &start.memory;
        let mut constants = Constants {
            notepad: Some(memory.notepad),
            low_byte: None,
            stored: std::array::from_fn(|at| {
                Some(*memory.variables.get(at).unwrap_or(&memory.input))
            }),
            excess: [None; STORES],
            cube: Some(Position::start(start.state.cells)),
        };
        constants.conclude();
        constants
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
            Test::Never => Some(false),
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

    pub(in crate::codegen) fn apply(&mut self, operation: &Operation, model: &CubeModel) {
        match *operation {
            Operation::Text(_) | Operation::PrintNumber(_) | Operation::PrintByte(_) => return,
            Operation::Literal(operator, number) => self.compute(operator, Some(number)),
            Operation::Compute(Operator::Set, Location::INPUT) => self.load(INPUT),
            Operation::Compute(Operator::Subtract | Operator::Xor, Location::NOTEPAD) => {
                self.set_notepad(Some(0));
            }
            Operation::Compute(operator, at) => self.compute(operator, self.value(at, model)),
            Operation::Store(variable) => {
                let store = variable.index();
                (self.stored[store], self.excess[store]) = (self.notepad, Some(0));
            }
            Operation::Load(variable) => self.load(variable.index()),
            Operation::Swap(variable) => {
                let variable = variable.index();
                let (notepad, excess) = (self.notepad, self.excess[variable]);
                self.load(variable);
                self.stored[variable] = notepad;
                self.excess[variable] = excess.map(i32::wrapping_neg);
            }
            Operation::Turn(letter, quarters) => {
                let turn = LayerTurn::of_letter(letter, quarters.into());
                self.cube = self.cube.zip(turn).map(|(cube, turn)| cube.followed(model, turn));
            }
            _ => self.forget(operation.effect().writes),
        }
        self.conclude();
    }

    /// As [`Constants::apply`], for the compiled code. That gets only as much of the notepad right as
    /// is live `after` a literal.
    pub(in crate::codegen) fn apply_compiled(
        &mut self,
        operation: &Operation,
        after: Live,
        model: &CubeModel,
    ) {
        self.apply(operation, model);
        if matches!(operation, Operation::Text(_) | Operation::Literal(..)) && !after.whole_notepad
        {
            let low_byte = self.low_byte.filter(|_| after.notepad());
            self.set_notepad(None);
            self.low_byte = low_byte;
        }
    }

    /// The constants once a test has had this outcome, if it can.
    fn given(&self, test: &Test, outcome: bool, model: &CubeModel) -> Option<Constants> {
        if self.decide(test, model) == Some(!outcome) {
            return None;
        }
        let mut constants = self.clone();
        match (test, outcome) {
            (&Test::Zero(at), true) | (&Test::NonZero(at), false) => match at {
                Location::NOTEPAD => constants.notepad = Some(0),
                Location::INPUT => constants.stored[INPUT] = Some(0),
                _ => {}
            },
            _ => {}
        }
        constants.conclude();
        Some(constants)
    }

    /// Keeps only what `other` knows too, and says whether anything was lost.
    fn meet(&mut self, other: &Constants) -> bool {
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

/// The analysis, with what it starts from.
#[derive(Clone, Copy)]
pub(in crate::codegen) struct Propagation<'a> {
    pub(in crate::codegen) start: &'a Constants,
    pub(in crate::codegen) model: &'a CubeModel,
    /// With this it follows the [compiled code](Constants::apply_compiled).
    pub(in crate::codegen) liveness: Option<&'a Liveness>,
}

impl Propagation<'_> {
    /// The constants at the start of each block, or `None` where it is never reached.
    pub(in crate::codegen) fn run(self, draft: &Draft, flow: &Flow) -> Vec<Option<Constants>> {
        let cube = self.start.cube.filter(|_| !draft.is_watched);
        flow.forward(draft, &self, Constants { cube, ..self.start.clone() })
    }
}

impl Forward for Propagation<'_> {
    type State = Constants;

    fn through(&self, at: usize, block: &Block, constants: &mut Constants) {
        for (item, next) in block.items.iter().zip(1..) {
            let after = self.liveness.map_or(Live::whole(Parts::NOTEPAD), |it| it.at(at, next));
            constants.apply_compiled(&item.operation, after, self.model);
        }
    }

    fn given(&self, constants: &Constants, test: &Test, outcome: bool) -> Option<Constants> {
        constants.given(test, outcome, self.model)
    }

    fn join(constants: &mut Constants, other: &Constants, _: usize) -> bool {
        constants.meet(other)
    }
}
