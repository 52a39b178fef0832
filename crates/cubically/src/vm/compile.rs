//! Compiles one block: the commands from a place up to a `(` or a function's call or end. A skip or a
//! `)` on the way jumps out of it, but a skip only guards what it skips if that is a little arithmetic.

use fearless_simd::Level;

use super::body::{Body, add};
use super::cache::{Cache, Destination};
use super::calls::{Calls, TurnMode, can_compile, tested};
use super::handlers::{jumps, locations};
use super::machine::{CountingLoop, Handler, Instruction, Place, UNLINKED};
use super::meter::Cost;
use super::registers::{FOUND, GUARD, Register};
use crate::differences::{Met, foresight};
use crate::engine::counting::Round;
use crate::engine::state::{Frame, Locations, State};
use crate::engine::{code, work};
use crate::language::{Command, Kind, Parts};

/// A block ends once it has this much work, which bounds how far a run overshoots its budget.
const MAX_WORK: u64 = 2048;
/// Or this many instructions, for each of which an unoptimised build takes a stack frame.
const MAX_INSTRUCTIONS: usize = 512;
/// Or this many branches: whatever follows one that is taken may have been compiled in vain.
const MAX_BRANCHES: usize = 8;
/// A jump back costs about as much as an instruction, so a loop is written out until it has so many.
const UNROLLED_INSTRUCTIONS: usize = 12;
/// A longer function gains little from sparing a call.
const MAX_INLINED_TOKENS: u32 = 128;
/// Running this many tokens for nothing costs about as much as one branch that is guessed wrong.
const MAX_GUARDED_TOKENS: u32 = 24;

pub(super) struct Compiler<'a> {
    calls: Calls<'a>,
    jumps: &'a mut Vec<(u32, Destination)>,
    state: &'a State,
    place: Place,
    /// How many of the state's loops are still open.
    open_loops: usize,
    /// The index of the block's first instruction.
    start: usize,
    /// The address of the next command.
    address: u32,
    /// The steps that are always taken to get here, and those under guards.
    steps: u32,
    guarded_steps: u32,
    work: u64,
    branches: usize,
}

impl<'a> Compiler<'a> {
    /// Stands at the state's next command.
    pub(super) fn new(
        cache: &'a mut Cache,
        state: &'a State,
        met: Option<&'a Met>,
        mode: TurnMode,
        level: Level,
    ) -> Self {
        let (place, size) =
            (Place::in_loop(state.next, state.open_loop()), state.memory.cube.size());
        let round = (place.address == place.loop_start).then(Round::new);
        let start = cache.compiled.instructions.len();
        let body = Body::new(&mut cache.compiled, size, level);
        Compiler {
            calls: Calls { body, met, size, mode, round, round_turns: Vec::new() },
            jumps: &mut cache.jumps,
            state,
            place,
            open_loops: state.loops.len(),
            start,
            address: place.address,
            steps: 0,
            guarded_steps: 0,
            work: 0,
            branches: 0,
        }
    }

    /// Gives the block's first instruction, or `None` if its first command is the stepper's.
    pub(super) fn compile(mut self) -> Option<u32> {
        self.command_at(self.address)?;
        loop {
            let has_room = self.work < MAX_WORK
                && self.instructions() < MAX_INSTRUCTIONS
                && self.branches < MAX_BRANCHES;
            match self.command_at(self.address).filter(|_| has_room) {
                Some(command) if self.command(&command) => {}
                Some(_) => break,
                None => break self.jump(self.address),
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
        let needs_a_step =
            |met| foresight::needs_a_step(met, &command, self.calls.size, self.open_loops > 0);
        (is_known
            && can_compile(&command, self.calls.mode)
            && !self.calls.met.is_some_and(needs_a_step))
        .then_some(command)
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
        if command.kind == Kind::CloseLoop {
            self.close_loop(command);
            return true;
        }
        self.count(command);
        let frame = Frame::new(command.address, command.end());
        match command.kind {
            Kind::SkipIfZero | Kind::SkipUnlessZero => self.skip(command),
            Kind::Stop => {
                let operand = self.test(tested(command), locations::test::<false>, FOUND);
                self.leave(Instruction { operand, ..Instruction::new(jumps::stop) }, command.end());
            }
            Kind::Call => return self.call(command, frame),
            Kind::OpenLoop => {
                let frame = Frame { condition: tested(command), ..frame };
                self.open(jumps::open::<true>, frame, command.end());
                return false;
            }
            _ => {
                self.leave(Instruction::new(jumps::close_call), command.end());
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
    fn leave(&mut self, instruction: Instruction, index: u32) -> u32 {
        // An instruction may take a stack frame, so each costs work.
        let cost = Cost::new(self.steps, self.work.max(self.instructions() as u64) as u32);
        self.calls.body.push(Instruction { index, cost, ..instruction })
    }

    fn jump(&mut self, address: u32) {
        let jump = self.leave(Instruction::new(jumps::jump), UNLINKED);
        self.jumps.push((jump, Destination::At(address)));
    }

    fn branch(&mut self, test: Register, if_zero: bool, destination: Destination) {
        let instruction = self.calls.body.branch(test, if_zero);
        let jump = self.leave(instruction, UNLINKED);
        self.jumps.push((jump, destination));
        self.branches += 1;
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
        let run = if if_zero { locations::test::<true> } else { locations::test::<false> };
        let test = self.test(tested(command), run, GUARD);
        let Some(skipped) = self.arithmetic_skipped_by(command) else {
            return self.branch(test, if_zero, Destination::Skip(command.address));
        };
        self.calls.body.start_guard(test, !if_zero);
        for command in &skipped {
            self.straight(command);
            self.address = command.end();
        }
        let steps = skipped.len() as u32;
        (self.steps, self.guarded_steps) = (self.steps - steps, self.guarded_steps + steps);
        self.calls.body.end_guard(steps);
    }

    /// What a skip passes over, if that is short and changes only the notepad and the variables.
    fn arithmetic_skipped_by(&self, skip: &Command<'_>) -> Option<Vec<Command<'a>>> {
        let is_arithmetic = |command: &Command<'_>| {
            command.kind.effect().writes.is_within(Parts::NOTEPAD | Parts::VARIABLES)
        };
        let mut commands =
            Vec::from_iter(self.commands(skip.end(), MAX_GUARDED_TOKENS).take_while(is_arithmetic));
        let count = code::skipped_among(commands.iter().map(|command| command.kind))?;
        commands.truncate(count);
        self.calls
            .met
            .is_none_or(|met| foresight::may_speculate(met, skip, &commands))
            .then_some(commands)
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
        self.jump(address);
    }

    fn close_loop(&mut self, command: &Command<'_>) {
        let open = self.state.loop_at_depth(self.open_loops);
        let conditions = [open.condition, tested(command)];
        let round = self.calls.round.take();
        let counting = round.filter(|_| self.calls.body.fuse(&self.calls.round_turns).is_none());
        let has_room =
            self.instructions() < UNROLLED_INSTRUCTIONS && self.branches + 1 < MAX_BRANCHES;
        // An unrolled round leaves it to the block that starts with this `)` to close the loop.
        if counting.is_none() && has_room && self.steps > 0 {
            let test = self.test_both(conditions);
            self.branch(test, true, Destination::At(command.address));
            self.count(command);
            return self.address = open.target;
        }
        self.count(command);
        if let Some(round) = counting {
            self.count_rounds(CountingLoop { round, conditions });
        }
        let test = self.test_both(conditions);
        self.branch(test, false, Destination::At(open.target));
        self.open_loops = self.open_loops.saturating_sub(1);
        let after = Place::in_loop(self.address, self.state.loop_at_depth(self.open_loops));
        let index = add(&mut self.calls.body.compiled.places, after);
        self.leave(Instruction::new(jumps::close_loop), index);
    }

    /// A register that is not 0 if both conditions hold.
    fn test_both(&mut self, conditions: [Locations; 2]) -> Register {
        let any = locations::test::<false>;
        match conditions {
            [Locations::ALWAYS, only] | [only, Locations::ALWAYS] => self.test(only, any, FOUND),
            [locations, others] => {
                let operand = self.test(others, any, FOUND);
                let both =
                    Instruction { locations, operand, store: FOUND, ..Instruction::new(any) };
                self.calls.body.push(both);
                FOUND
            }
        }
    }

    /// The block is a round of this loop. It has no jumps yet, so its instructions may move.
    fn count_rounds(&mut self, counting: CountingLoop) {
        let index = add(&mut self.calls.body.compiled.counting_loops, counting);
        self.leave(Instruction::new(jumps::count), index);
        let instructions = &mut self.calls.body.compiled.instructions;
        instructions
            .insert(self.start, Instruction { index, ..Instruction::new(jumps::start_round) });
    }
}
