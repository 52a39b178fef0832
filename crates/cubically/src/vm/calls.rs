//! Compiles the commands that never jump.

use super::body::{Body, add};
use super::handlers::arithmetic::Left;
use super::handlers::{locations, streams, turns, watch};
use super::machine::{Handler, Instruction, WatchedCall};
use super::meter::Cost;
use super::registers::{FIRST_VARIABLE, FOUND, Register};
use crate::cube::Size;
use crate::cube::packed::Turns;
use crate::differences::{Met, foresight};
use crate::engine::counting::Round;
use crate::engine::state::Locations;
use crate::language::{self, Argument, Command, DEFAULT, Kind, Letter, Operand, Written};

/// A command with more arguments is left to the stepper. An unoptimised build takes a stack frame
/// for each instruction of a block, and an argument may need two.
const MAX_ARGUMENTS: usize = 1000;

/// How a program's turns are compiled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum TurnMode {
    /// Runs of them become one permutation of a cube in vectors.
    Fused,
    /// One by one, on the cube in memory.
    Single,
    /// Not at all, because `s` or `p` must see each call.
    Stepped,
}

/// The rare commands and arguments are left to the stepper, so that they are written once.
#[inline(always)]
pub(super) fn can_compile(command: &Command<'_>, mode: TurnMode) -> bool {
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

pub(super) struct Calls<'a> {
    pub(super) body: Body<'a>,
    pub(super) met: Option<&'a Met>,
    pub(super) size: Size,
    pub(super) mode: TurnMode,
    /// What the block has done, for as long as that could be a round of a counting loop.
    pub(super) round: Option<Round>,
    /// The turns of that round. If they cancel, every round reads the same sums.
    pub(super) round_turns: Vec<u8>,
}

impl Calls<'_> {
    /// Compiles a command that comes after so many steps of its block.
    #[inline(always)]
    pub(super) fn compile(&mut self, command: &Command<'_>, steps: u32) {
        let site = command.address;
        match command.kind {
            Kind::Turn(letter) => {
                each_call(command, |layer, times| self.turn(site, letter, layer, times))
            }
            Kind::Dotted(letter, times) => {
                self.turn(site, letter, 0, Value::Constant(times.into()))
            }
            _ => command.each_operation(|call| {
                if self.met.is_some_and(|met| foresight::call_may_differ(met, call)) {
                    self.watch(site, WatchedCall::Other(call));
                }
                self.call(command, Value::of(call.n), steps)
            }),
        }
    }

    /// A counting loop may pass over this, since a call that it allows has the same values each round.
    fn watch(&mut self, site: u32, call: WatchedCall) {
        let index = add(&mut self.body.compiled.watched_calls, call);
        self.body.push(Instruction { index, site, ..Instruction::new(watch::call) });
    }

    fn call(&mut self, command: &Command<'_>, argument: Value, steps: u32) {
        let kind = command.kind;
        self.round = match argument {
            Value::Constant(n) => self.round.and_then(|round| round.with(kind, n)),
            Value::In(_) => None,
        };
        let stream = |run: Handler| Instruction {
            index: command.address,
            cost: Cost::new(steps, 0),
            ..Instruction::new(run)
        };
        let instruction = match (kind, argument) {
            (Kind::Arithmetic(operator), _) => {
                let register = self.operand(command, argument);
                return self.body.arithmetic(operator, register, command.address);
            }
            (Kind::PrintNumber, _) => Instruction {
                operand: self.operand(command, argument),
                ..stream(streams::print_number)
            },
            (Kind::PrintByte, _) => Instruction {
                operand: self.operand(command, argument),
                ..stream(streams::print_byte)
            },
            (Kind::ReadInteger, Value::Constant(times)) => {
                Instruction { first: times as u8, ..stream(streams::read_integers) }
            }
            (Kind::ReadByte, Value::Constant(times)) => {
                Instruction { first: times as u8, ..stream(streams::read_bytes) }
            }
            (_, Value::Constant(name)) => return self.move_variable(kind, name),
            (_, Value::In(_)) => return,
        };
        self.body.push(instruction);
    }

    fn move_variable(&mut self, kind: Kind, name: i32) {
        match (kind, language::variable(name).map(|index| FIRST_VARIABLE + index as Register)) {
            (Kind::Store, Some(variable)) => self.body.store(variable),
            (Kind::Load, Some(variable)) => self.body.load(Left::Load, variable),
            (Kind::Swap, Some(variable)) => self.body.load(Left::Swap, variable),
            _ => {}
        }
    }

    /// The register that will hold the location which an argument names.
    fn operand(&mut self, command: &Command<'_>, argument: Value) -> Register {
        match argument {
            Value::Constant(location) => Locations::index(location),
            Value::In(operand) => {
                let first = command.kind.default() as Register;
                self.body.push(Instruction {
                    operand,
                    first,
                    site: command.address,
                    ..Instruction::new(locations::fetch)
                });
                FOUND
            }
        }
    }

    #[inline(always)]
    fn turn(&mut self, site: u32, letter: Letter, layer: i32, times: Value) {
        let written = times.written();
        let may_differ =
            |met| foresight::turn_may_differ(met, self.size, letter, layer, written.known());
        if self.met.is_some_and(may_differ) {
            self.watch(site, WatchedCall::Turn { letter, layer, times: written });
        }
        let turn = |times| letter.turn(self.size, layer, times);
        let instruction = match (self.mode, times) {
            _ if !turn(1).moves(self.size) => return,
            (TurnMode::Fused, Value::Constant(times)) => {
                let id = Turns::id(turn(times));
                self.round_turns.extend(self.round.as_ref().map(|_| id));
                return self.body.turn(id);
            }
            (TurnMode::Fused, Value::In(operand)) => {
                let first = Turns::id(turn(0));
                Instruction { first, operand, ..Instruction::new(turns::permute_by) }
            }
            (_, Value::Constant(times)) => {
                let index = add(&mut self.body.compiled.turns, turn(times));
                Instruction { index, ..Instruction::new(turns::turn::<false>) }
            }
            (_, Value::In(operand)) => {
                let index = add(&mut self.body.compiled.turns, turn(0));
                Instruction { index, operand, ..Instruction::new(turns::turn::<true>) }
            }
        };
        self.round = None;
        self.body.push(instruction);
    }
}

#[derive(Clone, Copy)]
enum Value {
    Constant(i32),
    In(Register),
}

impl Value {
    #[inline(always)]
    fn of(written: Written) -> Value {
        match written {
            Written::Constant(number) => Value::Constant(number),
            Written::At(location) => Value::In(location),
            Written::Unknown => unreachable!("`can_compile` leaves these to the stepper"),
        }
    }

    #[inline(always)]
    fn written(self) -> Written {
        match self {
            Value::Constant(number) => Written::Constant(number),
            Value::In(location) => Written::At(location),
        }
    }
}

/// The layer and the argument of each call of a command that can be compiled.
#[inline(always)]
fn each_call(command: &Command<'_>, mut call: impl FnMut(i32, Value)) {
    command.each_operation(|written| match written.layer {
        Written::Constant(layer) => call(layer, Value::of(written.n)),
        _ => unreachable!("`can_compile` leaves these to the stepper"),
    });
}

/// The locations that a command tests.
pub(super) fn tested(command: &Command<'_>) -> Locations {
    let mut set = Locations::default();
    each_call(command, |_, argument| match argument {
        Value::Constant(DEFAULT) => set = Locations::ALWAYS,
        Value::Constant(location) => set = set.with(location),
        Value::In(_) => unreachable!("`can_compile` leaves these to the stepper"),
    });
    set
}
