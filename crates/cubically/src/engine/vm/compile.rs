//! Compiles one block: the commands from a place up to a loop bracket or a function's call or end.
//! A skip on the way jumps out of it, or only guards what it skips if that is a little arithmetic.

use fearless_simd::Level;

use super::body::{Body, add};
use super::cache::{Cache, Destination};
use super::calls::{Calls, TurnMode, can_compile, tested};
use super::handlers::arithmetic::{self, When};
use super::handlers::jumps;
use super::machine::{CountingLoop, Handler, Instruction, Place, UNLINKED};
use super::meter::Cost;
use super::registers::{FOUND, GUARD, NOTEPAD, Register};
use crate::engine::counting::Round;
use crate::engine::state::{Frame, Locations, State};
use crate::engine::{code, work};
use crate::language::Kind;
use crate::program::command::Command;

/// A block ends once it has this much work, which bounds how far a run overshoots its budget.
const MAX_WORK: u64 = 2048;
/// Or this many instructions, for each of which an unoptimised build takes a stack frame.
const MAX_INSTRUCTIONS: usize = 512;
/// Or this many skips: whatever follows one that is taken may have been compiled in vain.
const MAX_SKIPS: usize = 8;
const MAX_INLINED_TOKENS: u32 = 128;
/// Running this many tokens for nothing costs about as much as one branch that is guessed wrong.
const MAX_GUARDED_TOKENS: u32 = 24;

pub(super) struct Compiler<'a> {
    calls: Calls<'a>,
    jumps: &'a mut Vec<(u32, Destination)>,
    state: &'a State,
    place: Place,
    /// The index of the block's first instruction.
    start: usize,
    /// The address of the next command.
    address: u32,
    /// The steps that are always taken to get here, and those under guards.
    steps: u32,
    guarded_steps: u32,
    work: u64,
    skips: usize,
}

impl<'a> Compiler<'a> {
    /// Stands at the state's next command.
    pub(super) fn new(
        cache: &'a mut Cache,
        state: &'a State,
        mode: TurnMode,
        level: Level,
    ) -> Self {
        let (place, size) =
            (Place::in_loop(state.next, state.open_loop()), state.memory.cube.size());
        let round = (place.address == place.loop_start).then(Round::new);
        let start = cache.compiled.instructions.len();
        let body = Body::new(&mut cache.compiled, size, level);
        Compiler {
            calls: Calls { body, size, mode, round, round_turns: Vec::new() },
            jumps: &mut cache.jumps,
            state,
            place,
            start,
            address: place.address,
            steps: 0,
            guarded_steps: 0,
            work: 0,
            skips: 0,
        }
    }

    /// Gives the block's first instruction, or `None` if its first command is the stepper's.
    pub(super) fn compile(mut self) -> Option<u32> {
        self.command_at(self.address)?;
        loop {
            let has_room = self.work < MAX_WORK
                && self.instructions() < MAX_INSTRUCTIONS
                && self.skips < MAX_SKIPS;
            match self.command_at(self.address).filter(|_| has_room) {
                Some(command) if self.command(&command) => {}
                Some(_) => break,
                None => {
                    break self.jump(jumps::jump, Locations::ZERO, Destination::At(self.address));
                }
            }
        }
        let compiled = self.calls.body.compiled;
        compiled.longest_block =
            compiled.longest_block.max((self.steps + self.guarded_steps).into());
        compiled.blocks.insert(self.place, self.start as u32);
        Some(self.start as u32)
    }

    fn instructions(&self) -> usize {
        self.calls.body.compiled.instructions.len() - self.start
    }

    /// The command at an address, if it can be compiled.
    #[inline(always)]
    fn command_at(&self, address: u32) -> Option<Command<'a>> {
        let command = self.state.code.command(address)?;
        let is_known = command.kind != Kind::Call || self.function(&command).is_some();
        (is_known && can_compile(&command, self.calls.mode)).then_some(command)
    }

    /// Where the function that an `f` names starts. Once defined, a function never changes.
    fn function(&self, call: &Command<'_>) -> Option<u32> {
        Some(self.state.functions.get(call.function_number()?.checked_sub(1)? as usize)?.target)
    }

    /// The commands from an address, for as long as they can be compiled and fit so many tokens.
    fn commands(&self, address: u32, mut tokens: u32) -> impl Iterator<Item = Command<'a>> {
        let all =
            std::iter::successors(self.command_at(address), |last| self.command_at(last.end()));
        all.map_while(move |command| {
            tokens = tokens.checked_sub(command.end() - command.address)?;
            Some(command)
        })
    }

    /// Compiles a command, and says whether the block goes on.
    #[inline(always)]
    fn command(&mut self, command: &Command<'_>) -> bool {
        self.address = command.end();
        if !command.kind.may_jump() {
            self.straight(command);
            return true;
        }
        self.count(command);
        let frame = Frame::new(command.address, command.end());
        match command.kind {
            Kind::SkipIfZero | Kind::SkipUnlessZero => self.skip(command),
            Kind::Stop => {
                let operand = self.test(tested(command), arithmetic::test::<false>, FOUND);
                self.leave(jumps::stop, operand, command.end());
            }
            Kind::Call => return self.call(command, frame),
            Kind::OpenLoop => {
                let frame = Frame { condition: tested(command), ..frame };
                self.open(jumps::open::<true>, frame, command.end());
                return false;
            }
            Kind::CloseLoop => {
                self.close_loop(tested(command));
                return false;
            }
            _ => {
                self.leave(jumps::close::<false>, Locations::ZERO, command.end());
                return false;
            }
        }
        self.calls.round = None;
        true
    }

    #[inline(always)]
    fn straight(&mut self, command: &Command<'_>) {
        self.calls.compile(command, self.steps);
        self.count(command);
    }

    #[inline(always)]
    fn count(&mut self, command: &Command<'_>) {
        self.steps += 1;
        self.work += work::of_command(command, self.calls.size);
    }

    /// Adds an instruction that may leave the block, and so charges for it.
    fn leave(&mut self, run: Handler, operand: Register, index: u32) -> u32 {
        // An instruction may take a stack frame, so each costs work.
        let cost = Cost::new(self.steps, self.work.max(self.instructions() as u64) as u32);
        self.calls.body.push(Instruction { operand, index, cost, ..Instruction::new(run) })
    }

    fn jump(&mut self, run: Handler, test: Register, destination: Destination) {
        let jump = self.leave(run, test, UNLINKED);
        self.jumps.push((jump, destination));
    }

    /// A register that is not 0 if the locations pass the test. It is `result` unless there is
    /// only one of them.
    fn test(&mut self, locations: Locations, run: Handler, result: Register) -> Register {
        if locations.0.is_power_of_two() {
            return locations.0.trailing_zeros() as Register;
        }
        let operand = Locations::ONE;
        self.calls.body.push(Instruction {
            locations,
            operand,
            store: result,
            ..Instruction::new(run)
        });
        result
    }

    fn skip(&mut self, command: &Command<'_>) {
        let if_zero = command.kind == Kind::SkipIfZero;
        let run = if if_zero { arithmetic::test::<true> } else { arithmetic::test::<false> };
        let mut test = self.test(tested(command), run, GUARD);
        let Some(skipped) = self.arithmetic_skipped_at(command.end()) else {
            self.skips += 1;
            return self.jump(jumps::branch(test, if_zero), test, Destination::Past(command.end()));
        };
        if test == NOTEPAD {
            test = GUARD;
            self.calls.body.store(GUARD);
        }
        self.calls.body.start_guard(if if_zero { When::UnlessZero } else { When::IfZero }, test);
        for command in &skipped {
            self.straight(command);
            self.address = command.end();
        }
        let steps = skipped.len() as u32;
        (self.steps, self.guarded_steps) = (self.steps - steps, self.guarded_steps + steps);
        self.calls.body.end_guard(steps);
    }

    /// What a skip passes over, if that is short and changes only the notepad and the variables.
    fn arithmetic_skipped_at(&self, address: u32) -> Option<Vec<Command<'a>>> {
        let is_arithmetic = |command: &Command<'_>| {
            matches!(command.kind, Kind::Arithmetic(_) | Kind::Store | Kind::Load | Kind::Swap)
                || matches!(command.kind, Kind::OpenBlock | Kind::CloseBlock | Kind::Nothing)
        };
        let mut commands =
            Vec::from_iter(self.commands(address, MAX_GUARDED_TOKENS).take_while(is_arithmetic));
        let count = code::skipped_among(commands.iter().map(|command| command.kind))?;
        commands.truncate(count);
        Some(commands)
    }

    /// Says whether the block goes on, which it does through a short function with no jumps.
    fn call(&mut self, call: &Command<'_>, back: Frame) -> bool {
        let start = self.function(call).expect("only a call of a known function is compiled");
        let mut body = Vec::new();
        let end = self.commands(start, MAX_INLINED_TOKENS).find(|&command| {
            body.extend(Some(command).filter(|command| !command.kind.may_jump()));
            command.kind.may_jump()
        });
        let Some(end) = end.filter(|end| end.kind == Kind::Return) else {
            self.open(jumps::open::<false>, back, start);
            return false;
        };
        body.iter().for_each(|command| self.straight(command));
        self.count(&end);
        true
    }

    fn open(&mut self, run: Handler, frame: Frame, address: u32) {
        let index = add(&mut self.calls.body.compiled.frames, frame);
        self.calls.body.push(Instruction { index, ..Instruction::new(run) });
        self.jump(jumps::jump, Locations::ZERO, Destination::At(address));
    }

    fn close_loop(&mut self, closing: Locations) {
        let opening = self.place.loop_condition;
        let turns_cancel = || self.calls.body.fuse(&self.calls.round_turns).is_none();
        if let Some(round) = self.calls.round.filter(|_| turns_cancel()) {
            self.count_rounds(CountingLoop { round, conditions: [opening, closing] });
        }
        let any = arithmetic::test::<false>;
        let test = match (opening, closing) {
            (Locations::ALWAYS, only) | (only, Locations::ALWAYS) => self.test(only, any, FOUND),
            (locations, _) => {
                let operand = self.test(closing, any, FOUND);
                let both =
                    Instruction { locations, operand, store: FOUND, ..Instruction::new(any) };
                self.calls.body.push(both);
                FOUND
            }
        };
        self.jump(jumps::branch(test, false), test, Destination::At(self.place.loop_start));
        self.leave(jumps::close::<true>, Locations::ZERO, self.address);
    }

    /// The block is a round of this loop. It has no jumps yet, so its instructions may move.
    fn count_rounds(&mut self, counting: CountingLoop) {
        let index = add(&mut self.calls.body.compiled.counting_loops, counting);
        self.leave(jumps::count, Locations::ZERO, index);
        let instructions = &mut self.calls.body.compiled.instructions;
        instructions
            .insert(self.start, Instruction { index, ..Instruction::new(jumps::start_round) });
    }
}
