//! Decodes the commands that never jump.

use super::ir::{Action, Op};
use crate::cube::Size;
use crate::differences::{Met, foresight};
use crate::engine::state::Locations;
use crate::language::{
    self, Argument, Command, DEFAULT, Kind, Letter, Operand, Operation, Operator, Written,
};
use crate::vm::registers::{FIRST_VARIABLE, FOUND, NOTEPAD, Register};

/// A command with more arguments is left to the stepper. An unoptimised build takes a stack frame
/// for each instruction of a block, and an argument may need two.
const MAX_ARGUMENTS: usize = 1000;

/// How a program's turns are compiled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TurnMode {
    /// Runs of them become one permutation of a cube in vectors.
    Fused,
    /// One by one, on the cube in memory.
    Single,
    /// Not at all, because `s` or `p` must see each call.
    Stepped,
}

/// The rare commands and arguments are left to the stepper, so that they are written once.
#[inline(always)]
pub(super) fn can_decode(command: &Command<'_>, mode: TurnMode) -> bool {
    let takes_values = match command.kind {
        Kind::Turn(_) | Kind::Dotted(..) if mode == TurnMode::Stepped => return false,
        Kind::PrintNet | Kind::ReadNet | Kind::Define | Kind::Scramble => return false,
        Kind::StopWhenSolved | Kind::Echo | Kind::Pretty => return false,
        Kind::Evaluate | Kind::Solve | Kind::Text => return false,
        Kind::Turn(_) | Kind::Arithmetic(_) | Kind::PrintNumber | Kind::PrintByte => true,
        Kind::Dotted(..) | Kind::ReadInteger | Kind::ReadByte => false,
        Kind::Store | Kind::Load | Kind::Swap | Kind::Call | Kind::Return => false,
        Kind::Stop | Kind::SkipIfZero | Kind::SkipUnlessZero => false,
        Kind::OpenLoop | Kind::CloseLoop | Kind::OpenBlock | Kind::CloseBlock => false,
        Kind::Nothing | Kind::Syntax | Kind::Argument(_) => false,
    };
    command.arguments().len() <= MAX_ARGUMENTS
        && command.arguments().all(|argument| match argument {
            Argument::Number(_) | Argument::LayerDigit(_) => true,
            Argument::Value(_) => takes_values,
            Argument::LayerValue(_) | Argument::Integer | Argument::Random | Argument::Literal => {
                false
            }
        })
}

const LEFT_TO_STEPPER: &str = "`can_decode` leaves such arguments to the stepper";

/// Where the calls of one command go.
pub(super) struct Calls<'a> {
    pub(super) ops: &'a mut Vec<Op>,
    pub(super) met: Option<&'a Met>,
    pub(super) size: Size,
    /// The command's address, and the steps of its block before it.
    pub(super) site: u32,
    pub(super) steps: u32,
}

impl Calls<'_> {
    #[inline(always)]
    pub(super) fn decode(&mut self, command: &Command<'_>) {
        match command.kind {
            Kind::Turn(letter) => command.each_operation(|call| {
                self.turn(letter, call.layer.known().expect(LEFT_TO_STEPPER), call.n)
            }),
            Kind::Dotted(letter, times) => self.turn(letter, 0, Written::Constant(times.into())),
            _ => command.each_operation(|call| self.call(call)),
        }
    }

    #[inline(always)]
    fn act(&mut self, action: Action) {
        self.ops.push(Op::Act { action, site: self.site, steps: self.steps });
    }

    fn call(&mut self, call: Operation<Written>) {
        if self.met.is_some_and(|met| foresight::call_may_differ(met, call)) {
            self.act(Action::Watch(call));
        }
        let variable = |name| Some(FIRST_VARIABLE + language::variable(name)? as Register);
        let action = match (call.kind, call.n.known()) {
            (Kind::Arithmetic(Operator::Power), _) => Action::Power(self.operand(call)),
            (Kind::Arithmetic(operator), _) => return self.calculate(operator, call),
            (Kind::PrintNumber, _) => Action::PrintNumber(self.operand(call)),
            (Kind::PrintByte, _) => Action::PrintByte(self.operand(call)),
            (Kind::ReadInteger, Some(times)) => Action::ReadIntegers(times.unsigned_abs()),
            (Kind::ReadByte, Some(times)) => Action::ReadBytes(times.unsigned_abs()),
            (Kind::Store, Some(name)) => return self.ops.extend(variable(name).map(Op::Store)),
            (Kind::Load, Some(name)) => return self.ops.extend(variable(name).map(Op::Load)),
            (Kind::Swap, Some(name)) => return self.ops.extend(variable(name).map(Op::Swap)),
            _ => return,
        };
        self.act(action);
    }

    fn calculate(&mut self, operator: Operator, call: Operation<Written>) {
        match (operator, self.operand(call)) {
            (Operator::Set, NOTEPAD) => {}
            (Operator::Set, operand) => self.ops.push(Op::Load(operand)),
            (_, operand) => self.ops.push(Op::Calculate { operator, operand, site: self.site }),
        }
    }

    /// The register that will hold the location which a call names.
    fn operand(&mut self, call: Operation<Written>) -> Register {
        match call.n {
            Written::Constant(location) => Locations::index(location),
            Written::At(number) => {
                let default = Locations::index(call.kind.default());
                self.ops.push(Op::Fetch { number, default, site: self.site });
                FOUND
            }
            Written::Unknown => unreachable!("{LEFT_TO_STEPPER}"),
        }
    }

    #[inline(always)]
    fn turn(&mut self, letter: Letter, layer: i32, times: Written) {
        let size = self.size;
        let may_differ = |met| foresight::turn_may_differ(met, size, letter, layer, times.known());
        if self.met.is_some_and(may_differ) {
            self.act(Action::WatchTurn { letter, layer, times });
        }
        let turn = |times| letter.turn(size, layer, times);
        match times {
            _ if !turn(1).moves(size) => {}
            Written::Constant(times) => self.act(Action::Turn(turn(times))),
            Written::At(register) => self.act(Action::TurnBy(turn(0), register)),
            Written::Unknown => unreachable!("{LEFT_TO_STEPPER}"),
        }
    }
}

/// The locations that a command tests.
pub(super) fn tested(command: &Command<'_>) -> Locations {
    let mut set = Locations::default();
    command.each_operation(|call| match call.n.known().expect(LEFT_TO_STEPPER) {
        DEFAULT => set = Locations::ALWAYS,
        location => set = set.with(location),
    });
    set
}
