//! The fast engine.
//!
//! It compiles straight runs of commands into blocks as it reaches them. Whatever is rare, or would
//! make a block's steps uncertain, it hands to the stepper's code, which works on the same state.

mod body;
mod cache;
mod compile;
mod execute;
mod ops;
mod registers;

use fearless_simd::{Level, dispatch};

use super::state::{MAX_FRAMES, State, Watch};
use super::{Fault, FaultKind, Io, Options, Status, Unobserved};
use crate::cube::packed::Packed;
use crate::language::Kind;
use crate::memory::Memory;
use crate::program::Program;
use cache::{Block, Cache};
use compile::{Compiler, TurnMode};
use execute::{Executor, Exit};
use ops::{BlockId, End};

/// Runs a program as fast as it can.
///
/// ```
/// use oddball_cubically::{Io, Options, Program, Status, Vm};
///
/// let mut vm = Vm::new(&Program::parse("$:$*7%")?, Options::default());
/// let (mut input, mut output) = (&b"6 7"[..], Vec::new());
/// let mut io = Io::new(&mut input, &mut output);
/// while vm.run(&mut io, 1000)? == Status::Paused {}
/// assert_eq!(output, b"42");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Vm {
    state: State,
    cache: Cache,
    level: Level,
    mode: TurnMode,
    /// A copy of the cube, if turns are fused and the stepper has not changed it since.
    packed: Option<Packed>,
}

impl Vm {
    /// Stands before the first command.
    pub fn new(program: &Program, options: Options) -> Vm {
        Vm::on_level(program, options, oddball_simd::level())
    }

    fn on_level(program: &Program, options: Options, level: Level) -> Vm {
        Vm::resume_on_level(State::new(program, options), level)
    }

    /// Takes over a run wherever it is.
    pub(crate) fn resume(state: State) -> Vm {
        Vm::resume_on_level(state, oddball_simd::level())
    }

    /// Between two runs the state may be taken out to be read, if the same one is put back.
    pub(crate) fn state_mut(&mut self) -> &mut State {
        &mut self.state
    }

    fn resume_on_level(state: State, level: Level) -> Vm {
        let fits = Packed::fits(state.memory.cube.size());
        let mode = if fits { TurnMode::Fused } else { TurnMode::Single };
        let mut vm = Vm { state, cache: Cache::default(), level, mode, packed: None };
        vm.notice_modes();
        vm
    }

    /// Takes `steps` steps or up to about 2,000 more, unless the program ends or faults first.
    /// [`Options::max_steps`] is kept to exactly.
    pub fn run(&mut self, io: &mut Io<'_>, steps: u64) -> Result<Status, Fault> {
        self.state.allow(u64::MAX);
        let result = self.run_until(io, self.state.steps.saturating_add(steps));
        self.state.conclude(result, io)
    }

    /// Runs for no longer than about this much work takes, and prints no more than it can, unless
    /// the program ends or faults first. See [`Stepper::advance`](crate::Stepper::advance).
    pub fn advance(&mut self, io: &mut Io<'_>, work: u64) -> Result<Status, Fault> {
        self.state.allow(work);
        let result = self.run_until(io, u64::MAX);
        self.state.conclude(result, io)
    }

    /// The memory as it is now.
    pub fn memory(&self) -> &Memory {
        &self.state.memory
    }

    /// How many steps have been taken.
    pub fn steps(&self) -> u64 {
        self.state.steps
    }

    fn run_until(&mut self, io: &mut Io<'_>, goal: u64) -> Result<(), FaultKind> {
        let mut id = self.cache.block(self.state.next);
        while !self.state.stopped {
            id = self.compiled(id);
            let Block { address, steps, .. } = self.cache.blocks[id as usize];
            self.state.next = address;
            if self.state.steps >= goal || self.state.must_pause() {
                break;
            }
            let allowed = self.state.max_steps - self.state.steps;
            // A limit may fall inside a block, and then the stepper finds the very step.
            let is_near_limit = u64::from(steps) > allowed || self.state.calls.len() == MAX_FRAMES;
            if steps == Block::STEPPED || is_near_limit || self.state.unfinished.is_some() {
                if !self.step(io)? {
                    break;
                }
                id = self.after_step(id);
            } else {
                // Compiled code counts only steps, so each is charged as the heaviest.
                let (before, cost) = (self.state.steps, self.cache.heaviest_step);
                let affordable = (self.state.pause_at - self.state.work) / cost;
                let budget = (goal - before).min(affordable).clamp(steps.into(), 1 << 30);
                id = self.execute(io, id, budget.min(allowed) as u32)?;
                self.state.work += (self.state.steps - before) * cost;
            }
        }
        Ok(())
    }

    /// Makes sure that a block is compiled. That may give it another id.
    fn compiled(&mut self, mut id: BlockId) -> BlockId {
        let Block { key, address, steps, .. } = self.cache.blocks[id as usize];
        let is_stale = steps == Block::STEPPED && self.state.code.is_replaced(address);
        if steps == Block::UNCOMPILED || is_stale {
            if self.cache.is_full() {
                self.cache.clear();
                id = self.cache.block(key);
            }
            Compiler::new(&mut self.cache, &self.state, self.mode, self.level).compile(id);
        }
        id
    }

    /// Runs blocks from `id`, and gives the one that comes next.
    fn execute(&mut self, io: &mut Io<'_>, id: BlockId, budget: u32) -> Result<BlockId, FaultKind> {
        let mut unused = Packed::EMPTY;
        let packed = match self.mode {
            TurnMode::Fused => {
                self.packed.get_or_insert_with(|| Packed::of(&self.state.memory.cube))
            }
            _ => &mut unused,
        };
        let executor = Executor { state: &mut self.state, cache: &self.cache, io, packed };
        match dispatch!(self.level, simd => executor.run(simd, id, budget))? {
            Exit::Before(next) => Ok(next),
            Exit::Unknown(address) => Ok(self.cache.block(address)),
            Exit::Stopped(next) => {
                self.state.stopped = true;
                Ok(next)
            }
            Exit::Step(address) => {
                self.state.next = address;
                self.step(io)?;
                Ok(self.cache.block(self.state.next))
            }
        }
    }

    /// Lets the stepper take a step, and drops whatever that has made untrue.
    fn step(&mut self, io: &mut Io<'_>) -> Result<bool, FaultKind> {
        match self.state.code.command(self.state.next).map(|command| command.kind) {
            Some(Kind::Turn(_) | Kind::Dotted(..) | Kind::Scramble | Kind::ReadNet) => {
                self.packed = None
            }
            Some(Kind::Evaluate | Kind::Solve) => self.cache.forget_skips(),
            _ => {}
        }
        self.state.step(io, &mut Unobserved)
    }

    /// The block that follows a step taken for block `id`.
    fn after_step(&mut self, id: BlockId) -> BlockId {
        if self.notice_modes() {
            return self.cache.block(self.state.next);
        }
        let (key, block) = (self.state.next, &self.cache.blocks[id as usize]);
        let (Block::STEPPED, End::Jump(mut guess)) = (block.steps, block.end) else {
            return self.cache.block(key);
        };
        let next = self.cache.find(key, &mut guess).unwrap_or_else(|| self.cache.block(key));
        self.cache.blocks[id as usize].end = End::Jump(next);
        next
    }

    /// Stops compiling turns once `s` or `p` is on, and says whether that was just now. It is for
    /// good, or a loop that toggles `p` would compile itself afresh each time round.
    fn notice_modes(&mut self) -> bool {
        let changes =
            self.mode != TurnMode::Stepped && (self.state.echo || self.state.watch != Watch::Off);
        if changes {
            self.mode = TurnMode::Stepped;
            self.cache.clear();
        }
        changes
    }
}

#[cfg(test)]
mod tests;
