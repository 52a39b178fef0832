//! Compiled code, and what it runs on.
//!
//! Each instruction names the function that runs it, and that function ends by calling the next
//! one's. An optimised build makes those calls jumps, with the notepad in a processor register.
//! Nothing depends on that: the calls return after every [`WORK_PER_CHAIN`], so the stack is bounded.

use fearless_simd::Level;
use rustc_hash::FxHashMap;

use super::meter::{Cost, Meter};
use super::read_ahead::ReadAhead;
use super::registers::{NOTEPAD, NOWHERE, Register, Registers};
use crate::cube::Turn;
use crate::cube::packed::{Packed, Shuffles, SolvedSums};
use crate::differences::{MAX_C_FRAMES, Met};
use crate::engine::counting::{Cells, Round};
use crate::engine::state::{Frame, Locations, MAX_FRAMES, State};
use crate::engine::{FaultKind, Io};
use crate::language::{Letter, Operation, Written};

/// How much work one chain of calls may do before the block in which it ends. Returning costs about
/// twenty instructions. WebAssembly makes real calls, whose returns are slow unless they are few, and
/// a debug build may take a large stack frame for each.
const WORK_PER_CHAIN: u64 = match (cfg!(target_family = "wasm"), cfg!(debug_assertions)) {
    (true, _) => 0,
    (false, true) => 1024,
    (false, false) => 4096,
};
/// A chain opens at most this many loops or calls, since each costs work, and ends its block.
const FRAMES_PER_CHAIN: usize = WORK_PER_CHAIN as usize + 2;

/// The target of a jump whose block has not been found yet.
pub(super) const UNLINKED: u32 = u32::MAX;

/// Runs the first of some instructions, and those that follow it. It is given the notepad. It
/// returns nothing, because a result to pass back keeps some of the calls from becoming jumps.
pub(super) type Handler = fn(&[Instruction], &mut Machine<'_, '_>, i32, Meter);

/// Each handler says which fields it uses.
#[derive(Clone, Copy)]
pub(super) struct Instruction {
    pub(super) run: Handler,
    pub(super) first: Register,
    pub(super) operand: Register,
    pub(super) second_operand: Register,
    pub(super) store: Register,
    pub(super) guard: Register,
    pub(super) locations: Locations,
    /// What the block has cost up to here. It is charged only by the instruction that leaves it.
    pub(super) cost: Cost,
    /// A jump's target, an address, or an index into one of the tables of [`Compiled`].
    pub(super) index: u32,
    /// The address of the command, if this may meet a difference.
    pub(super) site: u32,
}

impl Instruction {
    pub(super) fn new(run: Handler) -> Instruction {
        Instruction {
            run,
            first: Locations::ZERO,
            operand: Locations::ZERO,
            second_operand: Locations::ZERO,
            store: NOWHERE,
            guard: Locations::ZERO,
            locations: Locations::ALWAYS,
            cost: Cost::default(),
            index: UNLINKED,
            site: 0,
        }
    }
}

/// Why a chain of instructions ended.
#[derive(Clone, Copy)]
pub(super) enum Exit {
    /// The jump with this index has been charged, but not taken.
    Jump(u32),
    /// The program goes on at this address.
    At(u32),
    /// The program has stopped itself, just before this address.
    Stopped(u32),
}

/// Where a block starts. Code is compiled for the loop that is open, so `)` knows where it leads.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Place {
    pub(super) address: u32,
    pub(super) loop_start: u32,
    pub(super) loop_condition: Locations,
}

impl Place {
    #[inline(always)]
    pub(super) fn in_loop(address: u32, open: Frame) -> Place {
        Place { address, loop_start: open.target, loop_condition: open.condition }
    }
}

/// A loop that [`Round`] can run in closed form.
pub(super) struct CountingLoop {
    pub(super) round: Round,
    /// What its two brackets ask.
    pub(super) conditions: [Locations; 2],
}

/// A call that the watcher is shown.
#[derive(Clone, Copy)]
pub(super) enum WatchedCall {
    Turn { letter: Letter, layer: i32, times: Written },
    Other(Operation<Written>),
}

#[derive(Default)]
pub(super) struct Compiled {
    pub(super) instructions: Vec<Instruction>,
    /// The first instruction of each block.
    pub(super) blocks: FxHashMap<Place, u32>,
    /// The most steps that any block takes.
    pub(super) longest_block: u64,
    pub(super) permutations: Vec<Shuffles>,
    pub(super) turns: Vec<Turn>,
    pub(super) frames: Vec<Frame>,
    pub(super) places: Vec<Place>,
    pub(super) counting_loops: Vec<CountingLoop>,
    pub(super) watched_calls: Vec<WatchedCall>,
    /// Whether the C interpreter's limit on open loops and calls counts as one here.
    pub(super) watches_frames: bool,
}

impl Compiled {
    /// The block that runs next if the program goes on at `address`.
    #[inline(always)]
    pub(super) fn block(&self, state: &State, address: u32) -> Option<u32> {
        self.blocks.get(&Place::in_loop(address, state.open_loop())).copied()
    }

    /// Whether a limit could fall inside a block. Only the stepper finds the very step then.
    pub(super) fn is_near_limit(&self, state: &State) -> bool {
        let frames = if self.watches_frames { MAX_C_FRAMES } else { MAX_FRAMES - FRAMES_PER_CHAIN };
        state.max_steps - state.steps < self.longest_block
            || state.loops.len().max(state.calls.len()) >= frames
    }
}

pub(super) struct Machine<'a, 'io> {
    pub(super) registers: Registers,
    /// The cube, if turns are fused. Otherwise it is the one in `state`.
    pub(super) cube: Packed,
    pub(super) sums_when_solved: SolvedSums,
    pub(super) level: Level,
    pub(super) compiled: &'a Compiled,
    /// Its busiest tables, which spares each use a load.
    pub(super) instructions: &'a [Instruction],
    pub(super) permutations: &'a [Shuffles],
    /// Its memory is out of date until the machine stops.
    pub(super) state: &'a mut State,
    pub(super) met: Option<&'a mut Met>,
    /// The first commands that have divided −2147483648 by −1, and read outside the memory.
    pub(super) overflow: Option<u32>,
    pub(super) stray_read: Option<u32>,
    pub(super) io: &'a mut Io<'io>,
    pub(super) read_ahead: ReadAhead,
    /// The cells before this round of a counting loop.
    pub(super) round_start: Cells,
    /// How many steps this chain's counting loops may pass over.
    pub(super) spare_steps: u64,
    /// Whether the run has a goal or a limit in steps.
    pub(super) is_bounded: bool,
    /// The meter when the chain ended, and why it did.
    pub(super) spent: Meter,
    pub(super) exit: Exit,
    pub(super) fault: Option<FaultKind>,
}

impl<'a, 'io> Machine<'a, 'io> {
    pub(super) fn new(
        compiled: &'a Compiled,
        state: &'a mut State,
        met: Option<&'a mut Met>,
        io: &'a mut Io<'io>,
        cube: Packed,
        level: Level,
    ) -> Self {
        Machine {
            registers: Registers::new(&state.memory),
            cube,
            sums_when_solved: SolvedSums::of(&state.memory.cube),
            level,
            compiled,
            instructions: &compiled.instructions,
            permutations: &compiled.permutations,
            state,
            met,
            overflow: None,
            stray_read: None,
            io,
            read_ahead: ReadAhead::EMPTY,
            round_start: Cells::default(),
            spare_steps: 0,
            is_bounded: false,
            spent: Meter::default(),
            exit: Exit::At(0),
            fault: None,
        }
    }

    /// Runs from a block until it meets code that is not compiled, must pause, or has taken `goal`
    /// steps in all. It leaves the memory in the state, except for a cube in vectors.
    pub(super) fn run(&mut self, mut block: u32, goal: u64) -> Exit {
        self.is_bounded = goal.min(self.state.max_steps) < u64::MAX;
        let compiled = self.compiled;
        let exit = loop {
            let exit = self.run_chain(block, goal);
            let next = match exit {
                _ if self.fault.is_some() || self.state.has_reached(goal) => None,
                _ if compiled.is_near_limit(self.state) => None,
                Exit::Jump(jump) => Some(compiled.instructions[jump as usize].index),
                Exit::At(address) => compiled.block(self.state, address),
                Exit::Stopped(_) => None,
            };
            match next {
                None | Some(UNLINKED) => break exit,
                Some(next) => block = next,
            }
        };
        self.read_ahead.settle(self.io);
        self.registers.store(&mut self.state.memory);
        exit
    }

    fn run_chain(&mut self, block: u32, goal: u64) -> Exit {
        let State { steps, max_steps, work, pause_at, .. } = *self.state;
        // A step costs at least one unit of work, so work that fits these steps cannot exceed them.
        let allowed_steps = goal.min(max_steps - self.compiled.longest_block) - steps;
        let allowed_work = WORK_PER_CHAIN.min(allowed_steps).min(pause_at - work);
        self.spare_steps = allowed_steps - allowed_work;
        let code = &self.compiled.instructions[block as usize..];
        let meter = Meter::allowing(allowed_work as u32);
        (code[0].run)(code, self, self.registers.get(NOTEPAD), meter);
        self.state.steps += u64::from(self.spent.steps());
        self.state.work += self.spent.work_since(meter);
        self.exit
    }
}
