//! Compiles one block.

use fearless_simd::Level;

use super::body::Body;
use super::cache::{AFTER_SKIP, Block, Cache};
use super::ops::{BlockId, End, FIRST_VARIABLE, FOUND, Op, Register};
use crate::cube::Size;
use crate::cube::packed::Turns;
use crate::engine::code::Code;
use crate::engine::state::{Frame, Locations, State};
use crate::engine::work;
use crate::language::{Kind, Letter, Operator};
use crate::memory;
use crate::program::calls::Written;
use crate::program::command::Command;

/// A block ends once it has this many characters, which bounds how far a run overshoots its budget.
const MAX_BLOCK_TOKENS: u32 = 2048;
const MAX_INLINED_TOKENS: u32 = 128;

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

pub(super) struct Compiler<'a> {
    cache: &'a mut Cache,
    code: &'a Code,
    functions: &'a [Frame],
    size: Size,
    mode: TurnMode,
    body: Body,
    steps: u32,
    tokens: u32,
}

impl<'a> Compiler<'a> {
    pub(super) fn new(
        cache: &'a mut Cache,
        state: &'a State,
        mode: TurnMode,
        level: Level,
    ) -> Self {
        let (code, functions, size) = (&state.code, &state.functions[..], state.memory.cube.size());
        Compiler {
            code,
            functions,
            size,
            mode,
            body: Body::new(size, level, cache.permutations.len()),
            steps: 0,
            tokens: 0,
            cache,
        }
    }

    pub(super) fn compile(mut self, id: BlockId) {
        let key = self.cache.blocks[id as usize].key;
        let mut address = key & !AFTER_SKIP;
        if key != address {
            address = self.code.skip(address).to;
            self.cache.skips.push(id);
        }
        let mut block = Block { address: self.code.resolve(address), ..Block::uncompiled(key) };
        let end = loop {
            let next = self.code.command(address).filter(|command| self.can_compile(command));
            let Some(command) = next.filter(|_| self.tokens < MAX_BLOCK_TOKENS) else { break None };
            address = command.end();
            self.count(&command);
            if command.kind == Kind::Call && self.inline(&command).is_some() {
                continue;
            }
            if let Some(end) = self.command(&command) {
                break Some(end);
            }
        };
        if self.steps == 0 {
            block.steps = Block::STEPPED;
        } else {
            let (instructions, permutations) = self.body.finish();
            self.cache.instructions += instructions.len();
            self.cache.permutations.extend(permutations);
            block.end = end.unwrap_or_else(|| End::Jump(self.cache.block(address)));
            block.has_ops = instructions.iter().any(|instruction| instruction.has_op);
            (block.steps, block.body) = (self.steps, instructions);
        }
        self.cache.blocks[id as usize] = block;
    }

    fn count(&mut self, command: &Command<'_>) {
        self.cache.heaviest_step =
            self.cache.heaviest_step.max(work::of_command(command, self.size));
        self.steps += 1;
        self.tokens += command.end() - command.address;
    }

    /// Compiles a call as its function's body, if that is short and runs straight to its newline.
    /// A function that has been defined never changes.
    fn inline(&mut self, call: &Command<'_>) -> Option<()> {
        let function = self.functions.get(call.function_number()?.checked_sub(1)? as usize)?;
        let (mut body, mut address, mut tokens) = (Vec::<Command<'_>>::new(), function.target, 0);
        while body.last().is_none_or(|last| last.kind != Kind::Return) {
            let command = self.code.command(address).filter(|command| self.can_compile(command))?;
            (address, tokens) = (command.end(), tokens + command.end() - command.address);
            if tokens > MAX_INLINED_TOKENS
                || (command.kind.may_jump() && command.kind != Kind::Return)
            {
                return None;
            }
            body.push(command);
        }
        for command in &body {
            self.count(command);
            if command.kind != Kind::Return {
                self.command(command);
            }
        }
        Some(())
    }

    /// The rare commands and arguments are left to the stepper, so that they are written once.
    #[inline(always)]
    fn can_compile(&self, command: &Command<'_>) -> bool {
        let takes_values = match command.kind {
            Kind::Turn(_) | Kind::Dotted(..) if self.mode == TurnMode::Stepped => return false,
            Kind::PrintNet | Kind::ReadNet | Kind::Define | Kind::Scramble => return false,
            Kind::StopWhenSolved | Kind::Echo | Kind::Pretty => return false,
            Kind::Evaluate | Kind::Solve | Kind::Text => return false,
            Kind::Turn(_) | Kind::Arithmetic(_) | Kind::PrintNumber | Kind::PrintByte => true,
            _ => false,
        };
        command.arguments().len() < MAX_BLOCK_TOKENS as usize
            && command.arguments().all(|argument| match argument {
                Kind::Number(_) | Kind::LayerDigit(_) => true,
                Kind::Value(_) => takes_values,
                _ => false,
            })
    }

    /// Compiles a command, and gives the block's end if it is one.
    #[inline(always)]
    fn command(&mut self, command: &Command<'_>) -> Option<End> {
        let (kind, site, after) = (command.kind, command.address, command.end());
        Some(match kind {
            Kind::SkipIfZero => {
                let (test, skip) =
                    (self.test(command, Op::All), self.cache.block(after | AFTER_SKIP));
                End::If { test, then: self.cache.block(after), otherwise: skip }
            }
            Kind::SkipUnlessZero => {
                let (test, skip) =
                    (self.test(command, Op::Any), self.cache.block(after | AFTER_SKIP));
                End::If { test, then: skip, otherwise: self.cache.block(after) }
            }
            Kind::Stop => {
                End::StopIf { test: self.test(command, Op::Any), next: self.cache.block(after) }
            }
            Kind::OpenLoop => {
                End::OpenLoop { condition: locations(command), site, next: self.cache.block(after) }
            }
            Kind::CloseLoop => {
                End::CloseLoop { test: self.test(command, Op::Any), next: self.cache.block(after) }
            }
            Kind::Return => End::Return { next: self.cache.block(after) },
            Kind::Call => End::Call {
                number: command.function_number()?,
                site,
                next: self.cache.block(after),
            },
            Kind::Turn(letter) => {
                each_call(command, |layer, argument| self.turn(letter, layer, argument));
                return None;
            }
            Kind::Dotted(letter, quarters) => {
                self.turn(letter, 0, Argument::Constant(quarters.into()));
                return None;
            }
            _ => {
                each_call(command, |_, argument| self.call(kind, argument));
                return None;
            }
        })
    }

    /// A register that is not 0 if the command's locations, joined by `join`, are not.
    fn test(&mut self, command: &Command<'_>, join: fn(Locations) -> Op) -> Register {
        let set = locations(command);
        if set.0.is_power_of_two() {
            return set.0.trailing_zeros() as Register;
        }
        self.body.op(join(set));
        FOUND
    }

    fn call(&mut self, kind: Kind, argument: Argument) {
        match (kind, argument) {
            (Kind::Arithmetic(_) | Kind::PrintNumber | Kind::PrintByte, _) => {
                let register = self.operand(kind, argument);
                match kind {
                    Kind::Arithmetic(operator) => self.body.arithmetic(operator, register),
                    Kind::PrintNumber => self.body.op(Op::PrintNumber(register)),
                    _ => self.body.op(Op::PrintByte(register)),
                }
            }
            (Kind::ReadInteger, Argument::Constant(times)) => {
                self.body.op(Op::ReadIntegers(times as u8))
            }
            (Kind::ReadByte, Argument::Constant(times)) => self.body.op(Op::ReadBytes(times as u8)),
            (_, Argument::Constant(name)) => {
                match (kind, memory::variable(name).map(|index| FIRST_VARIABLE + index as u8)) {
                    (Kind::Store, Some(variable)) => self.body.store(variable),
                    (Kind::Load, Some(variable)) => self.body.arithmetic(Operator::Set, variable),
                    (Kind::Swap, Some(variable)) => self.body.op(Op::Swap(variable)),
                    _ => {}
                }
            }
            _ => {}
        }
    }

    /// The register that will hold the location which an argument names.
    fn operand(&mut self, kind: Kind, argument: Argument) -> Register {
        match argument {
            Argument::Constant(location) => Locations::index(location),
            Argument::In(pointer) => {
                self.body.op(Op::Fetch { pointer, default: kind.default() as u8 });
                FOUND
            }
        }
    }

    #[inline(always)]
    fn turn(&mut self, letter: Letter, layer: i32, times: Argument) {
        let turn = |times| letter.turn(self.size, layer, times);
        let (face, layer) = (letter.face(), turn(1).layer as u16);
        match (self.mode, times) {
            _ if !turn(1).moves(self.size) => {}
            (TurnMode::Fused, Argument::Constant(times)) => self.body.turn(Turns::id(turn(times))),
            (TurnMode::Fused, Argument::In(times)) => {
                self.body.op(Op::PermuteBy { first: Turns::id(turn(0)), times });
            }
            (_, Argument::Constant(times)) => {
                self.body.op(Op::Turn { face, layer, quarters: turn(times).quarters })
            }
            (_, Argument::In(times)) => self.body.op(Op::TurnBy { face, layer, times }),
        }
    }
}

#[derive(Clone, Copy)]
enum Argument {
    Constant(i32),
    In(Register),
}

/// The layer and the argument of each call of a command that can be compiled.
#[inline(always)]
fn each_call(command: &Command<'_>, mut call: impl FnMut(i32, Argument)) {
    command.each_written_call(|written| match (written.layer, written.argument) {
        (Written::Constant(layer), Written::Constant(argument)) => {
            call(layer, Argument::Constant(command.kind.or_default(argument)))
        }
        (Written::Constant(layer), Written::At(location)) => call(layer, Argument::In(location)),
        _ => unreachable!("`can_compile` leaves these to the stepper"),
    });
}

/// The locations that a command tests.
fn locations(command: &Command<'_>) -> Locations {
    let mut set = Locations::default();
    each_call(command, |_, argument| match argument {
        Argument::Constant(-1) => set = Locations::ALWAYS,
        Argument::Constant(location) => set = set.with(location),
        Argument::In(_) => unreachable!("`can_compile` leaves these to the stepper"),
    });
    set
}
