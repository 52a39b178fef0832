//! Compiled code, and what it runs on.
//!
//! Each instruction names the function that runs it, and that function ends by calling the next
//! one's. An optimised build makes those calls jumps, with the notepad in a processor register.
//! Nothing depends on that: the calls return after every [`WORK_PER_CHAIN`], so the stack is bounded.

use rustc_hash::FxHashMap;

use super::blocks::Action;
use super::context::Context;
use super::host::Host;
use super::meter::{Cost, Meter};
use super::native::Entry;
use super::registers::{NOTEPAD, NOWHERE, Register};
use crate::cube::packed::{Packed, Shuffles};
use crate::differences::MAX_C_FRAMES;
use crate::engine::counting::{Cells, Round};
use crate::engine::state::{Frame, Locations, MAX_FRAMES, State};

/// How much work one chain of calls may do before the trace in which it ends. Returning costs about
/// twenty instructions. WebAssembly makes real calls, whose returns are slow unless they are few, and
/// a debug build may take a large stack frame for each.
const WORK_PER_CHAIN: u64 = match (cfg!(target_family = "wasm"), cfg!(debug_assertions)) {
    (true, _) => 0,
    (false, true) => 1024,
    (false, false) => 4096,
};
/// A chain opens at most this many loops or calls, since each costs work, and ends its trace.
const FRAMES_PER_CHAIN: usize = WORK_PER_CHAIN as usize + 2;

/// The target of a jump whose trace has not been found yet.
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
    pub(super) store: Register,
    pub(super) guard: Register,
    pub(super) locations: Locations,
    /// What the trace has cost up to here. It is charged only by the instruction that leaves it.
    pub(super) cost: Cost,
    /// A jump's target, an address, or an index into one of the tables of [`Compiled`].
    pub(super) index: u32,
    /// The address of the command, if this may meet a difference or fault.
    pub(super) site: u32,
}

impl Instruction {
    pub(super) fn new(run: Handler) -> Instruction {
        Instruction {
            run,
            first: Locations::ZERO,
            operand: Locations::ZERO,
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
    /// Machine code takes over, at the state's next command.
    Enter { gate: u32, entry: u8 },
}

/// Where a trace starts. Code is compiled for the loop that is open, so `)` knows where it leads.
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

#[derive(Default)]
pub(super) struct Compiled {
    pub(super) instructions: Vec<Instruction>,
    /// The first instruction of each trace.
    pub(super) traces: FxHashMap<Place, u32>,
    /// The most steps that any trace takes, or machine code between two looks at its meter.
    pub(super) longest_trace: u64,
    pub(super) permutations: Vec<Shuffles>,
    pub(super) frames: Vec<Frame>,
    pub(super) places: Vec<Place>,
    pub(super) counting_loops: Vec<CountingLoop>,
    pub(super) actions: Vec<Action>,
    /// The places that have machine code, each with the index of its entries.
    pub(super) gates: FxHashMap<Place, u32>,
    pub(super) entries: Vec<Vec<Entry>>,
    /// Whether the C interpreter's limit on open loops and calls counts as one here.
    pub(super) watches_frames: bool,
}

impl Compiled {
    /// The trace that runs next if the program goes on at `address`.
    #[inline(always)]
    pub(super) fn trace(&self, state: &State, address: u32) -> Option<u32> {
        self.traces.get(&Place::in_loop(address, state.open_loop())).copied()
    }

    /// Which of a gate's entries admits the run.
    #[inline]
    pub(super) fn entry(&self, gate: u32, state: &State, cube: &Packed) -> Option<u8> {
        let admits = |entry: &Entry| entry.admits(state, cube, self.max_frames());
        self.entries[gate as usize].iter().position(admits).map(|index| index as u8)
    }

    /// Whether a limit could fall inside a trace. Only the stepper finds the very step then.
    pub(super) fn is_near_limit(&self, state: &State) -> bool {
        state.max_steps - state.steps < self.longest_trace
            || state.loops.len().max(state.calls.len()) >= self.max_frames()
    }

    fn max_frames(&self) -> usize {
        if self.watches_frames { MAX_C_FRAMES } else { MAX_FRAMES - FRAMES_PER_CHAIN }
    }
}

pub(super) struct Machine<'a, 'io> {
    pub(super) context: Context,
    pub(super) host: Host<'a, 'io>,
    pub(super) compiled: &'a Compiled,
    /// Its busiest tables, which spares each use a load.
    pub(super) instructions: &'a [Instruction],
    pub(super) permutations: &'a [Shuffles],
    /// The cells before this round of a counting loop.
    pub(super) round_start: Cells,
    /// Whether the run has a goal or a limit in steps.
    pub(super) is_bounded: bool,
    /// Why the chain ended.
    pub(super) exit: Exit,
}

impl<'a, 'io> Machine<'a, 'io> {
    pub(super) fn new(compiled: &'a Compiled, host: Host<'a, 'io>, cube: Packed) -> Self {
        Machine {
            context: Context::new(&host.state.memory, cube),
            host,
            compiled,
            instructions: &compiled.instructions,
            permutations: &compiled.permutations,
            round_start: Cells::default(),
            is_bounded: false,
            exit: Exit::At(0),
        }
    }

    /// Runs from a trace until it meets code that is not compiled, must pause, has taken `goal`
    /// steps in all, or has used up `until_sample` on work outside machine code. It leaves the
    /// memory in the state, except for a cube in vectors.
    pub(super) fn run(&mut self, mut trace: u32, goal: u64, until_sample: &mut u64) -> Exit {
        self.is_bounded = goal.min(self.host.state.max_steps) < u64::MAX;
        let compiled = self.compiled;
        let exit = loop {
            let work = self.metered(goal, WORK_PER_CHAIN.min(*until_sample), |machine| {
                let (code, context) = (&compiled.instructions[trace as usize..], &machine.context);
                let (notepad, meter) = (context.registers.get(NOTEPAD), context.meter);
                (code[0].run)(code, machine, notepad, meter)
            });
            *until_sample = until_sample.saturating_sub(work);
            let exit = match self.exit {
                Exit::Enter { gate, entry } => {
                    self.enter(&compiled.entries[gate as usize][usize::from(entry)], goal)
                }
                exit => exit,
            };
            let next = match exit {
                _ if *until_sample == 0 || self.must_return(goal) => None,
                Exit::Jump(jump) => Some(compiled.instructions[jump as usize].index),
                Exit::At(address) => compiled.trace(self.host.state, address),
                Exit::Stopped(_) | Exit::Enter { .. } => None,
            };
            match next {
                None | Some(UNLINKED) => break exit,
                Some(next) => trace = next,
            }
        };
        self.context.read_ahead.settle(self.host.io);
        self.context.registers.store(&mut self.host.state.memory);
        exit
    }

    fn must_return(&self, goal: u64) -> bool {
        let Host { state, fault, .. } = &self.host;
        fault.is_some() || state.has_reached(goal) || self.compiled.is_near_limit(state)
    }

    fn enter(&mut self, entry: &Entry, goal: u64) -> Exit {
        if !self.must_return(goal) {
            self.metered(goal, Meter::MAX_WORK, |it| entry.run(&mut it.context, &mut it.host));
        }
        let State { next, stopped, .. } = *self.host.state;
        if stopped { Exit::Stopped(next) } else { Exit::At(next) }
    }

    /// Lets code do as much work as the budgets allow, up to `most`, and gives how much it has done.
    #[inline(always)]
    fn metered(&mut self, goal: u64, most: u64, run: impl FnOnce(&mut Self)) -> u64 {
        let State { steps, max_steps, work, pause_at, .. } = *self.host.state;
        // A step costs at least one unit of work, so work that fits these steps cannot exceed them.
        let allowed_steps = goal.min(max_steps - self.compiled.longest_trace) - steps;
        let allowed_work = most.min(allowed_steps).min(pause_at - work);
        let (meter, spare) = (Meter::allowing(allowed_work as u32), allowed_steps - allowed_work);
        (self.context.meter, self.context.spare_steps) = (meter, spare);
        run(self);
        let (spent, state) = (self.context.meter, &mut *self.host.state);
        state.steps += u64::from(spent.steps()) + (spare - self.context.spare_steps);
        state.work += spent.work_since(meter);
        spent.work_since(meter)
    }
}
