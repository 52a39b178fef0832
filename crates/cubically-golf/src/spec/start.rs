//! Where the new code starts, and the check that every answer must pass.

use crate::run::options::{GolfError, Options};
use crate::spec::after::{self, MAX_WORK_IN_ALL, Printed};
use crate::target::context::Context;
use crate::target::detour::Detour;
use crate::target::state::{Known, State};
use oddball_cubically::engine::state::Watch;
use oddball_cubically::language::token::FIRST_VARIABLE;
use oddball_cubically::{Cube, Face, Io, Memory, Program, Size, Status, Stepper, Vm};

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
        let (stepper, printed_before) = after::run(options)?;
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

    /// A stepper that is about to run `answer`, after the code before. It notes differences from the
    /// C interpreter only if there is no such code.
    pub(crate) fn stepper_for(&self, answer: &Program) -> Option<Stepper> {
        let options = oddball_cubically::Options::new(Cube::solved(self.memory.cube.size()));
        if self.before.is_empty() {
            return Some(Stepper::with_differences(answer, options));
        }
        let mut stepper = Stepper::new(&Program::parse(&self.before).ok()?, options);
        let (mut input, mut output) = (std::io::empty(), std::io::sink());
        let _ = stepper.advance(&mut Io::new(&mut input, &mut output), MAX_WORK_IN_ALL).ok()?;
        stepper.extend(answer).ok().map(|()| stepper)
    }

    /// What `code` prints and leaves on the VM, when it is written after the code before.
    pub(crate) fn run(&self, code: &str) -> Option<(Vec<u8>, Memory)> {
        let program = Program::parse(&format!("{}{code}", self.before)).ok()?;
        let mut vm = Vm::new(
            &program,
            oddball_cubically::Options::new(Cube::solved(self.memory.cube.size())),
        );
        let mut printed = Printed::after(&self.printed_before);
        let status =
            vm.advance(&mut Io::new(&mut std::io::empty(), &mut printed), MAX_WORK_IN_ALL).ok()?;
        let new = printed
            .bytes
            .strip_prefix(&self.printed_before[..])
            .filter(|_| status == Status::Finished)?;
        Some((new.to_vec(), vm.memory().clone()))
    }
}

fn free_variables(before: &str, memory: &Memory) -> Vec<u8> {
    let variables = ('ⓐ'..='ⓩ').zip(memory.variables).zip(FIRST_VARIABLE..);
    let free = variables.filter(|&((glyph, value), _)| value == 0 && !before.contains(glyph));
    free.map(|(_, name)| name).collect()
}
