//! Where the new code starts, and the check that every answer must pass.

use super::code::FIRST_VARIABLE;
use super::context::Context;
use super::detour::Detour;
use super::options::{GolfError, Options};
use super::state::{Known, State};
use crate::engine::state::Watch;
use crate::{Cube, Face, Io, Memory, Program, Size, Status, Stepper, Vm};

/// The most steps that the code before may take on a small cube.
const MAX_STEPS: u64 = 10_000_000;
/// The most steps of the code before and an answer together.
const MAX_STEPS_IN_ALL: u64 = 10 * MAX_STEPS;
/// Up to this side a cube counts as small.
const SMALL_SIDE: usize = 10;
/// The steps on a small cube between two looks at how much has been printed.
const STEPS_AT_ONCE: u64 = 1000;
/// More output than this from the code before is taken for an endless loop.
const MAX_OUTPUT: usize = 64 << 20;

/// The machine as the code before has left it.
pub(crate) struct Start {
    pub(crate) context: Context,
    pub(crate) state: State,
    /// What the code before has left.
    pub(crate) memory: Memory,
    /// How many functions it has defined.
    pub(crate) functions: usize,
    /// The names of the variables that it has left at 0 and does not mention.
    pub(crate) free_variables: Vec<u8>,
    /// Whether turns are echoed, which would show that `▦` chooses other turns than on C.
    echoes: bool,
    before: String,
    printed_before: Vec<u8>,
}

impl Start {
    pub(crate) fn new(options: &Options) -> Result<Start, GolfError> {
        let (stepper, printed_before) = run_before(options)?;
        let memory = stepper.memory().clone();
        // After `s`, a turn could solve the cube and so end the program.
        let may_turn = stepper.state.watch == Watch::Off;
        let (context, cells) = Context::new(&memory.cube, memory.input, may_turn, options.seed);
        let start = Start {
            context,
            state: State::new(cells, memory.notepad, Known::Whole, Detour::FREE),
            functions: stepper.function_count(),
            free_variables: free_variables(&options.after, &memory),
            memory,
            echoes: stepper.state.echo,
            before: options.after.clone(),
            printed_before,
        };
        // A stop, a skip, or an unclosed comment or function would swallow what comes next.
        let probe = start.memory.input.to_string().repeat(2).into_bytes();
        if !start.before.is_empty() && start.run("%7%7").is_none_or(|(printed, _)| printed != probe)
        {
            return Err(GolfError::AfterSwallows);
        }
        Ok(start)
    }

    /// The state after `▦`, if that would solve the cube in the same way on the C interpreter.
    pub(crate) fn solved(&self) -> Option<State> {
        let cube = &self.memory.cube;
        let model = &self.context.model;
        let has_centres =
            || Face::ALL.into_iter().all(|face| cube.sticker(face, 1, 1) == face as u8);
        let may_solve =
            cube.size() == Size::THREE && model.layers != 0 && !cube.is_solved() && has_centres();
        (may_solve && !self.echoes).then_some(State { cells: model.solved, ..self.state })
    }

    /// What `code` prints and leaves on the VM, when it is written after the code before.
    pub(crate) fn run(&self, code: &str) -> Option<(Vec<u8>, Memory)> {
        let program = Program::parse(&format!("{}{code}", self.before)).ok()?;
        let mut vm = Vm::new(&program, crate::Options::new(Cube::solved(self.memory.cube.size())));
        let mut printed = Vec::new();
        let status =
            vm.run(&mut Io::new(&mut std::io::empty(), &mut printed), MAX_STEPS_IN_ALL).ok()?;
        let new = printed
            .strip_prefix(&self.printed_before[..])
            .filter(|_| status == Status::Finished)?;
        Some((new.to_vec(), vm.memory().clone()))
    }
}

/// Runs the code before to its end, and returns what it printed too.
fn run_before(options: &Options) -> Result<(Stepper, Vec<u8>), GolfError> {
    let program = Program::parse(&options.after).map_err(GolfError::AfterSyntax)?;
    let mut stepper = Stepper::new(&program, crate::Options::new(Cube::solved(options.size)));
    let mut printed = Vec::new();
    // On a larger cube each turn takes longer, and each `■` prints more.
    let scale = options.size.get().div_ceil(SMALL_SIDE) as u64;
    let limit = MAX_STEPS / scale;
    let slice = (STEPS_AT_ONCE / scale / scale).max(1);
    while !stepper.is_finished() {
        if stepper.steps() >= limit || printed.len() > MAX_OUTPUT {
            return Err(GolfError::AfterEndless(limit));
        }
        let _ = stepper
            .run(&mut Io::new(&mut std::io::empty(), &mut printed), slice)
            .map_err(GolfError::AfterFault)?;
    }
    if stepper.call_depth() > 0 || stepper.loops().len() > 0 {
        return Err(GolfError::AfterOpen);
    }
    Ok((stepper, printed))
}

fn free_variables(before: &str, memory: &Memory) -> Vec<u8> {
    let variables = ('ⓐ'..='ⓩ').zip(memory.variables).zip(FIRST_VARIABLE..);
    let free = variables.filter(|&((glyph, value), _)| value == 0 && !before.contains(glyph));
    free.map(|(_, name)| name).collect()
}
