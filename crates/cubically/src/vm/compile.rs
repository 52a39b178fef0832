//! The portable back end. It compiles a trace: the blocks that follow one another from a place, up to
//! a `(` or a function's call or end. A skip or a `)` on the way jumps out of it.

use super::blocks::{self, Action, Block, Decoder, End, Op, Test};
use super::body::{Body, add};
use super::cache::{Cache, Destination};
use super::handlers::arithmetic::Left;
use super::handlers::{actions, jumps, locations, turns};
use super::machine::{CountingLoop, Handler, Instruction, Place, UNLINKED};
use super::meter::Cost;
use super::registers::{FOUND, GUARD, Register};
use crate::cube::packed::Shuffles;
use crate::engine::state::{Frame, Locations};

/// A trace takes no further block once it has this much work, which bounds its overshoot.
const MAX_WORK: u64 = 512;
/// Or this many branches: whatever follows one that is taken may have been compiled in vain.
const MAX_BRANCHES: usize = 8;
/// Where there is no machine code, a loop is written out until it has so many instructions. That
/// matters most in a browser, where each jump returns to the machine's loop.
const UNROLLED_INSTRUCTIONS: usize = 12;

pub(super) struct Compiler<'a> {
    decoder: Decoder<'a>,
    /// An unrolled loop may never come to its start, which is where machine code is entered.
    may_unroll: bool,
    body: Body<'a>,
    jumps: &'a mut Vec<(u32, Destination)>,
    /// How many of the state's loops are still open.
    open_loops: usize,
    /// The index of the trace's first instruction.
    start: usize,
    /// The steps that are always taken to get here, and those under guards.
    steps: u32,
    guarded_steps: u32,
    work: u64,
    branches: usize,
}

impl<'a> Compiler<'a> {
    pub(super) fn new(cache: &'a mut Cache, decoder: Decoder<'a>, may_unroll: bool) -> Self {
        Compiler {
            decoder,
            may_unroll,
            start: cache.compiled.instructions.len(),
            body: Body::new(&mut cache.compiled),
            jumps: &mut cache.jumps,
            open_loops: decoder.state.loops.len(),
            steps: 0,
            guarded_steps: 0,
            work: 0,
            branches: 0,
        }
    }

    /// Compiles the trace at the state's next command, and gives its first instruction. There is
    /// none if that command is the stepper's.
    pub(super) fn compile(mut self) -> Option<u32> {
        let place = Place::in_loop(self.decoder.state.next, self.decoder.state.open_loop());
        let mut block = self.block_at(place.address)?;
        if let Some(&index) = self.body.compiled.gates.get(&place) {
            let site = place.address;
            self.body.push(Instruction { index, site, ..Instruction::new(jumps::enter) });
        }
        let mut counting = self.start_round(place, &block);
        while let Some(next) = self.block(&block, counting.take()) {
            let has_room = self.work < MAX_WORK && self.branches < MAX_BRANCHES;
            let Some(following) = has_room.then(|| self.block_at(next)).flatten() else {
                self.jump(next);
                break;
            };
            block = following;
        }
        let compiled = self.body.compiled;
        compiled.longest_trace =
            compiled.longest_trace.max((self.steps + self.guarded_steps).into());
        compiled.traces.insert(place, self.start as u32);
        Some(self.start as u32)
    }

    fn block_at(&self, address: u32) -> Option<Block> {
        blocks::block(&Decoder { in_loop: self.open_loops > 0, ..self.decoder }, address)
    }

    fn instructions(&self) -> usize {
        self.body.compiled.instructions.len() - self.start
    }

    /// If the block is a round of a counting loop, this gives the index of that loop.
    fn start_round(&mut self, place: Place, block: &Block) -> Option<u32> {
        let End::CloseLoop { condition, .. } = block.end else { return None };
        let round =
            (place.address == place.loop_start).then(|| blocks::counting_round(block))??;
        let counting = CountingLoop { round, conditions: [place.loop_condition, condition] };
        let index = add(&mut self.body.compiled.counting_loops, counting);
        self.body.push(Instruction { index, ..Instruction::new(jumps::start_round) });
        Some(index)
    }

    /// Compiles a block, and gives the address at which the trace goes on, if it does.
    fn block(&mut self, block: &Block, counting: Option<u32>) -> Option<u32> {
        block.ops.iter().for_each(|op| self.op(op));
        self.steps += block.steps;
        self.guarded_steps += block.guarded_steps;
        self.work += block.work;
        match block.end {
            End::Continue => {}
            End::Skip { test, site } => {
                let register = self.test(test, GUARD);
                self.branch(register, test.if_zero, Destination::Skip(site));
            }
            End::Stop(locations) => {
                let operand = self.test(Test { locations, if_zero: false }, FOUND);
                self.leave(Instruction { operand, ..Instruction::new(jumps::stop) }, block.next);
            }
            End::CloseLoop { condition, site } => {
                return Some(self.close_loop(condition, site, block.next, counting));
            }
            End::OpenLoop(frame) => self.open(jumps::open::<true>, frame, block.next),
            End::Call { back, function } => self.open(jumps::open::<false>, back, function),
            End::Return => _ = self.leave(Instruction::new(jumps::close_call), block.next),
        }
        matches!(block.end, End::Continue | End::Skip { .. } | End::Stop(_)).then_some(block.next)
    }

    fn op(&mut self, op: &Op) {
        match *op {
            Op::Calculate { operator, operand, site } => {
                self.body.calculate(operator, operand, site)
            }
            Op::Load(register) => self.body.load(Left::Load, register),
            Op::Swap(variable) => self.body.load(Left::Swap, variable),
            Op::Store(variable) => self.body.store(variable),
            Op::Fetch { number: operand, default: first, site } => {
                let fetch = Instruction::new(locations::fetch);
                self.body.push(Instruction { operand, first, site, ..fetch });
            }
            Op::Guard { test, .. } => {
                let register = self.test(test, GUARD);
                self.body.start_guard(register, !test.if_zero);
            }
            Op::EndGuard { steps } => self.body.end_guard(steps),
            Op::Permute(ref permutation) => {
                let index = add(&mut self.body.compiled.permutations, Shuffles::of(**permutation));
                self.body.push(Instruction { index, ..Instruction::new(turns::permute) });
            }
            Op::Act { action, site, steps } => {
                let instruction = match action {
                    Action::PrintByte(operand) => {
                        Instruction { operand, ..Instruction::new(actions::print_byte) }
                    }
                    Action::ReadBytes(1) => Instruction::new(actions::read_byte),
                    _ => Instruction::new(actions::act),
                };
                let index = add(&mut self.body.compiled.actions, action);
                let cost = Cost::new(self.steps + steps, 0);
                self.body.push(Instruction { index, site, cost, ..instruction });
            }
        }
    }

    /// Adds an instruction that may leave the trace, and so charges for it.
    fn leave(&mut self, instruction: Instruction, index: u32) -> u32 {
        // An instruction may take a stack frame, so each costs work.
        let cost = Cost::new(self.steps, self.work.max(self.instructions() as u64) as u32);
        self.body.push(Instruction { index, cost, ..instruction })
    }

    fn jump(&mut self, address: u32) {
        let jump = self.leave(Instruction::new(jumps::jump), UNLINKED);
        self.jumps.push((jump, Destination::At(address)));
    }

    fn branch(&mut self, test: Register, if_zero: bool, destination: Destination) {
        let instruction = self.body.branch(test, if_zero);
        let jump = self.leave(instruction, UNLINKED);
        self.jumps.push((jump, destination));
        self.branches += 1;
    }

    /// A register that passes the test as its locations do. It is `store` unless there is only one.
    fn test(&mut self, Test { locations, if_zero }: Test, store: Register) -> Register {
        if locations.0.is_power_of_two() {
            return locations.0.trailing_zeros() as Register;
        }
        let run = if if_zero { locations::test::<true> } else { locations::test::<false> };
        let operand = Locations::ONE;
        self.body.push(Instruction { locations, operand, store, ..Instruction::new(run) });
        store
    }

    /// A register that is not 0 if both conditions hold.
    fn test_both(&mut self, conditions: [Locations; 2]) -> Register {
        let any = |locations| Test { locations, if_zero: false };
        match conditions {
            [Locations::ALWAYS, only] | [only, Locations::ALWAYS] => self.test(any(only), FOUND),
            [locations, others] => {
                let operand = self.test(any(others), FOUND);
                let both = Instruction::new(locations::test::<false>);
                self.body.push(Instruction { locations, operand, store: FOUND, ..both });
                FOUND
            }
        }
    }

    fn open(&mut self, run: Handler, frame: Frame, address: u32) {
        let index = add(&mut self.body.compiled.frames, frame);
        self.body.push(Instruction { index, ..Instruction::new(run) });
        self.jump(address);
    }

    /// Gives the address at which the trace goes on.
    fn close_loop(&mut self, ask: Locations, site: u32, next: u32, counting: Option<u32>) -> u32 {
        let state = self.decoder.state;
        let open = state.loop_at_depth(self.open_loops);
        if let Some(index) = counting {
            self.leave(Instruction::new(jumps::count), index);
        }
        let has_room =
            self.instructions() < UNROLLED_INSTRUCTIONS && self.branches + 1 < MAX_BRANCHES;
        let test = self.test_both([open.condition, ask]);
        // An unrolled round leaves the last `)`, and its step, to the trace that starts with it.
        if self.may_unroll && counting.is_none() && has_room && self.steps > 1 {
            self.steps -= 1;
            self.branch(test, true, Destination::At(site));
            self.steps += 1;
            return open.target;
        }
        self.branch(test, false, Destination::At(open.target));
        self.open_loops = self.open_loops.saturating_sub(1);
        let after = Place::in_loop(next, state.loop_at_depth(self.open_loops));
        let index = add(&mut self.body.compiled.places, after);
        self.leave(Instruction::new(jumps::close_loop), index);
        next
    }
}
