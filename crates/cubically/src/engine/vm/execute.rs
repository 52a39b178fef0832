//! The inner loop, which runs compiled blocks until it meets something that is not one.

use fearless_simd::Simd;

use super::cache::{Block, Cache};
use super::ops::{BlockId, End, FOUND, Instruction, Op, Register};
use super::ops::{INPUT, NOTEPAD};
use super::registers::Registers;
use crate::cube::packed::{self, Packed, Turns, Vectors};
use crate::cube::{Cube, Turn};
use crate::engine::state::{Frame, Locations, MAX_FRAMES, State};
use crate::engine::{FaultKind, Io};
use crate::language::Operator;

/// Why the inner loop returned.
pub(super) enum Exit {
    /// This block is not compiled, or is longer than the budget.
    Before(BlockId),
    /// There is no block for this address yet.
    Unknown(u32),
    /// The program stopped itself, just before this block.
    Stopped(BlockId),
    /// The command at this address has not run, and is the stepper's.
    Step(u32),
}

pub(super) struct Executor<'a, 'io> {
    pub(super) state: &'a mut State,
    pub(super) cache: &'a Cache,
    pub(super) io: &'a mut Io<'io>,
    /// The cube, if turns are fused. Then `state` is brought up to date on the way out.
    pub(super) packed: &'a mut Packed,
}

/// What should stay in the processor's registers.
struct Hot<S: Simd> {
    simd: S,
    /// It is also among the `Registers`, but arithmetic need not wait for that copy.
    notepad: i32,
    cube: Vectors<S>,
    /// The steps that the budget still allows.
    left: u32,
}

impl Executor<'_, '_> {
    /// Runs from a block for at most `budget` steps, which must be less than `Block::STEPPED`.
    #[inline(always)]
    pub(super) fn run<S: Simd>(
        mut self,
        simd: S,
        id: BlockId,
        budget: u32,
    ) -> Result<Exit, FaultKind> {
        let mut registers = Registers::new(&self.state.memory);
        let (notepad, cube) = (self.state.memory.notepad, Vectors::load(simd, self.packed));
        let mut hot = Hot { simd, notepad, cube, left: budget };
        let exit = self.blocks(id, &mut hot, &mut registers);
        self.state.steps += u64::from(budget - hot.left);
        registers.store(&mut self.state.memory);
        if hot.cube.store() != *self.packed {
            *self.packed = hot.cube.store();
            self.packed.unpack(&mut self.state.memory.cube);
        }
        exit
    }

    #[inline(always)]
    fn blocks<S: Simd>(
        &mut self,
        mut id: BlockId,
        hot: &mut Hot<S>,
        registers: &mut Registers,
    ) -> Result<Exit, FaultKind> {
        let solved = packed::sums_when_solved(&self.state.memory.cube);
        let cache = self.cache;
        loop {
            let block = &cache.blocks[id as usize];
            if block.steps > hot.left {
                return Ok(Exit::Before(id));
            }
            hot.left -= block.steps;
            for instruction in &block.body {
                self.instruction(instruction, hot, registers, &solved)?;
            }

            let state = &mut *self.state;
            let mut popped;
            let frame = match block.end {
                End::Jump(next) => {
                    id = next;
                    continue;
                }
                End::If { test, then, otherwise } => {
                    // A real branch: after a conditional move, a wrong guess would be found out
                    // only several loads later.
                    if registers.get(test) != 0 {
                        id = std::hint::black_box(then);
                    } else {
                        id = otherwise;
                    }
                    continue;
                }
                End::StopIf { test, next } if registers.get(test) != 0 => {
                    return Ok(Exit::Stopped(next));
                }
                End::StopIf { next, .. } => {
                    id = next;
                    continue;
                }
                End::OpenLoop { condition, site, next } => {
                    if state.loops.len() == MAX_FRAMES {
                        hot.left += 1;
                        return Ok(Exit::Step(site));
                    }
                    let target = cache.blocks[next as usize].key;
                    state.loops.push(Frame { site, target, block: next, condition });
                    id = next;
                    continue;
                }
                End::CloseLoop { test, next } => match state.loops.last_mut() {
                    Some(open) if registers.get(test) != 0 && registers.holds(open.condition) => {
                        let is_whole_loop =
                            open.target == block.key && open.condition == Locations::ALWAYS;
                        if is_whole_loop && !block.has_ops {
                            (hot.notepad, hot.left) = spin(block, test, hot.left, registers);
                            if registers.get(test) == 0 {
                                state.loops.pop();
                                id = next;
                                continue;
                            }
                        }
                        open
                    }
                    None if registers.get(test) != 0 => {
                        popped = Frame::new(0, state.code.start());
                        &mut popped
                    }
                    _ => {
                        state.loops.pop();
                        id = next;
                        continue;
                    }
                },
                End::Call { number, site, next } => {
                    let Some(function) = state.functions.get_mut((number as usize).wrapping_sub(1))
                    else {
                        id = next;
                        continue;
                    };
                    // The last frame is the stepper's too: an inlined call needs room for one more.
                    if state.calls.len() + 1 >= MAX_FRAMES {
                        hot.left += 1;
                        return Ok(Exit::Step(site));
                    }
                    let back = Frame::new(site, cache.blocks[next as usize].key);
                    state.calls.push(Frame { block: next, ..back });
                    function
                }
                End::Return { next } => {
                    let Some(back) = state.calls.pop() else {
                        id = next;
                        continue;
                    };
                    popped = back;
                    &mut popped
                }
            };
            match cache.find(frame.target, &mut frame.block) {
                Some(target) => id = target,
                None => return Ok(Exit::Unknown(frame.target)),
            }
        }
    }

    #[inline(always)]
    fn instruction<S: Simd>(
        &mut self,
        instruction: &Instruction,
        hot: &mut Hot<S>,
        registers: &mut Registers,
        solved: &[u32; 8],
    ) -> Result<(), FaultKind> {
        hot.notepad = load_and_add(instruction, hot.notepad, registers);
        if instruction.has_op {
            registers.set(NOTEPAD, hot.notepad);
            self.op(&instruction.op, hot, registers, solved)?;
        }
        registers.set(NOTEPAD, hot.notepad);
        registers.set(instruction.store, hot.notepad);
        Ok(())
    }

    #[inline(always)]
    fn op<S: Simd>(
        &mut self,
        op: &Op,
        hot: &mut Hot<S>,
        registers: &mut Registers,
        solved: &[u32; 8],
    ) -> Result<(), FaultKind> {
        let notepad = hot.notepad;
        let apply = |operator: Operator, register| operator.apply(notepad, registers.get(register));
        match *op {
            Op::Multiply(register) => hot.notepad = apply(Operator::Multiply, register),
            Op::Divide(register) => hot.notepad = apply(Operator::Divide, register),
            Op::Remainder(register) => hot.notepad = apply(Operator::Remainder, register),
            Op::Power(register) => hot.notepad = apply(Operator::Power, register),
            Op::Equal(register) => hot.notepad = apply(Operator::Equal, register),
            Op::Less(register) => hot.notepad = apply(Operator::Less, register),
            Op::Greater(register) => hot.notepad = apply(Operator::Greater, register),
            Op::Or(register) => hot.notepad = apply(Operator::Or, register),
            Op::Xor(register) => hot.notepad = apply(Operator::Xor, register),
            Op::And(register) => hot.notepad = apply(Operator::And, register),
            Op::ShiftLeft(register) => hot.notepad = apply(Operator::ShiftLeft, register),
            Op::ShiftRight(register) => hot.notepad = apply(Operator::ShiftRight, register),
            Op::Swap(variable) => {
                hot.notepad = registers.get(variable);
                registers.set(variable, notepad);
            }
            Op::Fetch { pointer, default } => {
                let location = registers.argument(pointer, default.into());
                registers.set(FOUND, registers.get(Locations::index(location)));
            }
            Op::Any(set) => registers.set(FOUND, registers.holds(set).into()),
            Op::All(set) => registers.set(FOUND, (!registers.any(set, |value| value == 0)).into()),
            Op::PrintNumber(register) => self.io.print_number(registers.get(register))?,
            Op::PrintByte(register) => self.io.print_byte(registers.get(register))?,
            Op::ReadIntegers(times) => {
                registers.set(INPUT, self.io.read_integers(times.into(), registers.get(INPUT))?);
            }
            Op::ReadBytes(times) => {
                registers.set(INPUT, self.io.read_bytes(times.into(), registers.get(INPUT))?);
            }
            Op::Permute(index) => {
                hot.permute(&self.cache.permutations[index as usize], registers, solved)
            }
            Op::PermuteBy { first, times } => {
                let turns = Turns::of(self.state.memory.cube.size());
                hot.permute(turns.get(first + registers.quarters(times)), registers, solved);
            }
            Op::Turn { face, layer, quarters } => {
                turn(
                    &mut self.state.memory.cube,
                    Turn { face, layer: layer.into(), quarters },
                    registers,
                );
            }
            Op::TurnBy { face, layer, times } => {
                let quarters = registers.quarters(times);
                turn(
                    &mut self.state.memory.cube,
                    Turn { face, layer: layer.into(), quarters },
                    registers,
                );
            }
        }
        Ok(())
    }
}

impl<S: Simd> Hot<S> {
    #[inline(always)]
    fn permute(&mut self, by: &Packed, registers: &mut Registers, solved: &[u32; 8]) {
        self.cube = self.cube.permute(self.simd, by);
        registers.read_vectors(self.simd, self.cube, solved);
    }
}

#[inline(always)]
fn load_and_add(instruction: &Instruction, notepad: i32, registers: &Registers) -> i32 {
    let loaded = notepad & i32::from(instruction.keep) | registers.get(instruction.load);
    loaded.wrapping_add(registers.get(instruction.term).wrapping_mul(instruction.sign.into()))
}

/// Repeats a loop of one block with no ops while `test` is not 0 and steps are left, and gives the
/// notepad and those steps. The main loop has too much to keep its count of steps in a processor
/// register, and such a round takes less time than updating that count in memory.
#[inline(never)]
fn spin(block: &Block, test: Register, mut left: u32, registers: &mut Registers) -> (i32, u32) {
    let mut notepad = registers.get(NOTEPAD);
    while registers.get(test) != 0 && block.steps <= left {
        left -= block.steps;
        for instruction in &block.body {
            notepad = load_and_add(instruction, notepad, registers);
            registers.set(NOTEPAD, notepad);
            registers.set(instruction.store, notepad);
        }
    }
    (notepad, left)
}

#[inline(never)]
fn turn(cube: &mut Cube, turn: Turn, registers: &mut Registers) {
    cube.turn(turn);
    registers.read_cube(cube);
}
