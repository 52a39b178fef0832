//! The fast engine.
//!
//! It compiles traces of commands as it reaches them, and links each jump when it is first taken.
//! Whatever is rare, and the last steps before a limit, it hands to the stepper's code, which works
//! on the same state. If a [`Jit`] is installed, hot loops go on to machine code.
//!
//! It can watch for differences from the C interpreter at no cost to code that cannot meet a new one.
//! A command that is sure to meet one goes to the stepper's code once, a call whose values decide it
//! gets an instruction that shows them, and a skip is seen when it is linked. Whenever the watcher
//! has learnt something, the code is compiled afresh.

pub(crate) mod blocks;
mod body;
mod cache;
mod compile;
pub(crate) mod context;
mod handlers;
mod host;
mod machine;
pub(crate) mod meter;
pub(crate) mod native;
mod profiler;
mod read_ahead;
pub(crate) mod registers;

use std::sync::Arc;

use blocks::{Decoder, TurnMode};
use cache::{Cache, Destination};
use compile::Compiler;
use context::Context;
use fearless_simd::Level;
use host::Host;
use machine::{Exit, Machine};
use native::jit::Jit;
use profiler::Profiler;

use crate::cube::packed::{Packed, SolvedSums};
use crate::differences::{Cause, Met};
use crate::engine::state::{State, Watch};
use crate::engine::{Fault, FaultKind, Io, Options, Status, Unobserved, work};
use crate::language::Kind;
use crate::memory::Memory;
use crate::program::Program;
use crate::warning::Warning;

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
    profiler: Profiler,
    level: Level,
    mode: TurnMode,
    /// A copy of the cube, if turns are fused and the stepper has not changed it since.
    packed: Option<Packed>,
    /// The differences from the C interpreter that the run has met, if anybody asked.
    met: Option<Met>,
}

impl Vm {
    /// Stands before the first command.
    pub fn new(program: &Program, options: Options) -> Vm {
        Vm::on_level(program, options, oddball_simd::level())
    }

    /// As [`Vm::new`], and notes where the run differs from the C interpreter's.
    pub fn with_differences(program: &Program, options: Options) -> Vm {
        let met = Some(Met::new(program, &options.memory.cube));
        Vm { met, ..Vm::new(program, options) }
    }

    /// Compiles hot loops with this, and not with the one that is [installed](Jit::install).
    #[must_use]
    pub fn with_jit(self, jit: Arc<Jit>) -> Vm {
        Vm { profiler: Profiler::new(Some(jit)), ..self }
    }

    fn on_level(program: &Program, options: Options, level: Level) -> Vm {
        Vm::resume_on_level(State::new(program, options), level)
    }

    /// Takes over a run wherever it is.
    pub(crate) fn resume(state: State) -> Vm {
        Vm::resume_on_level(state, oddball_simd::level())
    }

    /// As [`Vm::resume`], with the differences that the run has met.
    pub(crate) fn take_over(state: State, met: Option<Met>) -> Vm {
        Vm { met, ..Vm::resume(state) }
    }

    pub(crate) fn work(&self) -> u64 {
        self.state.work
    }

    /// Between two runs the state may be taken out to be read, if the same one is put back.
    pub(crate) fn state_mut(&mut self) -> &mut State {
        &mut self.state
    }

    fn resume_on_level(state: State, level: Level) -> Vm {
        let fits = Packed::fits(state.memory.cube.size());
        let mode = if fits { TurnMode::Fused } else { TurnMode::Single };
        let (cache, profiler) = (Cache::default(), Profiler::new(Jit::installed()));
        let mut vm = Vm { state, cache, profiler, level, mode, packed: None, met: None };
        vm.notice_modes();
        vm
    }

    /// Takes `steps` steps or up to a few thousand more, unless the program ends or faults first.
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

    /// The first meeting with each numbered difference so far, in the order of their numbers.
    /// There are none unless this came from [`Vm::with_differences`].
    pub fn differences(&self) -> impl Iterator<Item = &Warning> {
        self.met.iter().flat_map(Met::warnings)
    }

    fn run_until(&mut self, io: &mut Io<'_>, goal: u64) -> Result<(), FaultKind> {
        while !self.state.is_finished() && !self.state.has_reached(goal) {
            if self.cache.is_full() || self.cache.knowledge != self.met.as_ref().map(Met::knowledge)
            {
                self.cache = Cache::new(self.met.as_ref());
            }
            if self.profiler.steps_to_observe > 0 {
                let site = self.state.next;
                self.step(io)?;
                self.profiler.observe(site, &self.state);
                continue;
            }
            if self.profiler.until_sample == 0 && !self.must_step() {
                self.sample();
            }
            // Compiling may bring the limit within reach of a trace.
            let trace = self.next_trace().filter(|_| !self.must_step());
            match trace {
                Some(trace) => self.execute(io, trace, goal)?,
                None => self.step(io)?,
            }
        }
        Ok(())
    }

    fn must_step(&self) -> bool {
        self.state.unfinished.is_some() || self.cache.compiled.is_near_limit(&self.state)
    }

    /// The trace that starts with the next command, unless that is the stepper's.
    fn next_trace(&mut self) -> Option<u32> {
        if self.must_step() {
            return None;
        }
        let known = self.cache.compiled.trace(&self.state, self.state.next);
        known.or_else(|| {
            let Vm { state, met, mode, level, cache, profiler, .. } = self;
            let decoder = Decoder::new(state, met.as_ref(), *mode, *level);
            Compiler::new(cache, decoder, !profiler.has_jit()).compile()
        })
    }

    fn sample(&mut self) {
        let cube = self.packed();
        let Vm { state, met, mode, level, cache, profiler, .. } = self;
        let decoder = Decoder::new(state, met.as_ref(), *mode, *level);
        profiler.sample(cache, &decoder, cube);
    }

    /// The cube, if turns are fused.
    fn packed(&mut self) -> Option<Packed> {
        (self.mode == TurnMode::Fused)
            .then(|| *self.packed.get_or_insert_with(|| Packed::of(&self.state.memory.cube)))
    }

    fn execute(&mut self, io: &mut Io<'_>, trace: u32, goal: u64) -> Result<(), FaultKind> {
        let before = self.packed().unwrap_or(Packed::EMPTY);
        let host = Host {
            sums_when_solved: SolvedSums::of(&self.state.memory.cube),
            state: &mut self.state,
            met: self.met.as_mut(),
            io,
            level: self.level,
            fault: None,
        };
        let mut machine = Machine::new(&self.cache.compiled, host, before);
        let exit = machine.run(trace, goal, &mut self.profiler.until_sample);
        let Context { cube, overflow, stray_read, .. } = machine.context;
        let fault = machine.host.fault;
        for (site, cause) in
            [(overflow, Cause::DIVISION_OVERFLOW), (stray_read, Cause::STRAY_LOCATION)]
        {
            if let Some(met) = self.met.as_mut().filter(|_| site != Context::NO_SITE) {
                met.meet(&self.state, site, [cause]);
            }
        }
        if cube != before {
            self.packed.insert(cube).unpack(&mut self.state.memory.cube);
        }
        match exit {
            Exit::Jump(jump) => self.follow(jump),
            Exit::At(address) => self.state.next = address,
            Exit::Enter { .. } => unreachable!("the machine enters machine code itself"),
            Exit::Stopped(address) => (self.state.next, self.state.stopped) = (address, true),
        }
        fault.map_or(Ok(()), Err)
    }

    /// Takes a jump, and links it if it leads to a trace.
    fn follow(&mut self, jump: u32) {
        let mut is_watched = false;
        self.state.next = match self.cache.destination(jump) {
            Destination::At(address) => address,
            Destination::Skip(address) => {
                let command = self.state.code.command(address).expect("it has been compiled");
                is_watched = self.met.as_mut().is_some_and(|met| met.skip(&self.state, &command));
                let skip = self.state.code.skip(command.end());
                self.state.work += work::of_tokens(skip.tokens);
                skip.to
            }
        };
        if !is_watched
            && !self.cache.is_linked(jump)
            && let Some(trace) = self.next_trace()
        {
            self.cache.link(jump, trace);
        }
    }

    /// Lets the stepper take a step, and drops whatever that has made untrue.
    fn step(&mut self, io: &mut Io<'_>) -> Result<(), FaultKind> {
        match self.state.code.kind(self.state.next) {
            Kind::Turn(_) | Kind::Dotted(..) | Kind::Scramble | Kind::ReadNet => self.packed = None,
            Kind::Evaluate | Kind::Solve => self.cache.unlink_skips(),
            _ => {}
        }
        match &mut self.met {
            Some(met) => {
                self.state.step(io, met).inspect_err(|kind| met.fault(&self.state, kind))?
            }
            None => self.state.step(io, &mut Unobserved)?,
        };
        self.notice_modes();
        Ok(())
    }

    /// Stops compiling turns once `s` or `p` is on. It is for good, or a loop that toggles `p`
    /// would compile itself afresh each time round.
    fn notice_modes(&mut self) {
        if self.mode != TurnMode::Stepped && (self.state.echo || self.state.watch != Watch::Off) {
            (self.mode, self.cache) = (TurnMode::Stepped, Cache::new(self.met.as_ref()));
        }
    }
}

impl std::fmt::Debug for Vm {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Vm").field("state", &self.state).finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests;
