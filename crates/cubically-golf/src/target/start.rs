//! The machine on which an answer starts: a solved cube, or what some earlier code has left.

use std::io::{self, BufRead, Read, Write};

use oddball_cubically::language::token::FIRST_VARIABLE;
use oddball_cubically::{
    Cube, Face, Fault, FaultKind, Io, Memory, Options, Program, Size, Status, Stepper, SyntaxError,
    Warning,
};

use super::context::Context;
use super::detour::Detour;
use super::state::{Known, State};

/// The work that the earlier code may take: about a second, and enough for ten million turns.
const MAX_WORK: u64 = 1 << 26;
/// More output than this is taken for an endless loop.
const MAX_OUTPUT: usize = 64 << 20;
/// Code that prints and changes nothing, whatever the machine holds.
const PROBE: &str = "%7%7";

/// Why no answer can follow some code.
#[derive(Debug, thiserror::Error)]
pub enum AfterError {
    /// It cannot be read.
    #[error("cannot be read: {0}")]
    Syntax(SyntaxError),
    /// It faults.
    #[error("faults: {0}")]
    Fault(Fault),
    /// It has done too much work, or printed too much, after this many steps.
    #[error("does not end within the limits on work and output (it has taken {0} steps)")]
    Endless(u64),
    /// It ends inside a call or a loop.
    #[error("must end outside any call or loop")]
    Open,
    /// Code that is written after it would not run as it stands.
    #[error(
        "would keep the answer from running: it stops, or ends in a skip, a comment, a function or a bare argument"
    )]
    Swallows,
    /// It makes a random choice.
    #[error("makes a random choice, so no answer would be right on every run")]
    Random,
    /// It reads input, or the goal has cases that give some.
    #[error(
        "reads input, so what it leaves is not known: write both parts as one template, such as `$:\"Hi\"`"
    )]
    Reads,
    /// The C interpreter runs it differently.
    #[error("runs differently on the C interpreter: {0}")]
    Differs(Warning),
}

/// The machine as the code before has left it.
pub(crate) struct Start {
    pub(crate) context: Context,
    pub(crate) state: State,
    pub(crate) memory: Memory,
    /// How many functions it has defined.
    pub(crate) functions: usize,
    /// The names of the variables that it has left at 0 and does not mention.
    pub(crate) free_variables: Vec<u8>,
    pub(crate) before: Run,
    /// Whether turns are echoed, which would show that `▦` chooses other turns than on C.
    echoes: bool,
}

/// Some code, and what it did with empty input.
pub(crate) struct Run {
    pub(crate) code: String,
    pub(crate) printed: Vec<u8>,
    pub(crate) steps: u64,
    pub(crate) has_read: bool,
}

impl Start {
    /// Runs `before` on a solved cube. `seed` settles the ties of the searches that start here.
    pub(crate) fn new(size: Size, before: &str, seed: u64) -> Result<Start, AfterError> {
        let (stepper, run) = Run::of(before, size)?;
        if !before.is_empty() {
            let mut expected = run.printed.clone();
            expected.extend(stepper.memory().input.to_string().repeat(2).bytes());
            // A last stop may be all that it lacks, and the judge adds that to the answer.
            let probed = Run::of(&format!("{before}{PROBE}&"), size).ok();
            let (probed, _) =
                probed.filter(|(_, run)| run.printed == expected).ok_or(AfterError::Swallows)?;
            if let Some(difference) = probed.differences().next() {
                return Err(AfterError::Differs(difference.clone()));
            }
        }
        let memory = stepper.memory().clone();
        // After `s`, a turn could solve the cube and so end the program.
        let may_turn = !stepper.stops_when_solved();
        let (context, cells) = Context::new(&memory.cube, memory.input, may_turn, seed);
        Ok(Start {
            context,
            state: State::new(cells, memory.notepad, Known::Whole, Detour::FREE),
            functions: stepper.function_count(),
            free_variables: free_variables(before, &memory),
            memory,
            before: run,
            echoes: stepper.echoes(),
        })
    }

    /// The start of what follows `code`, if that is written after the code before.
    pub(crate) fn after(&self, code: &str) -> Result<Start, AfterError> {
        Start::new(self.size(), &format!("{}{code}", self.before.code), self.context.seed)
    }

    /// What `code` leaves, if it is written after the code before.
    pub(crate) fn memory_after(&self, code: &str) -> Result<Memory, AfterError> {
        let (stepper, _) = Run::of(&format!("{}{code}", self.before.code), self.size())?;
        Ok(stepper.memory().clone())
    }

    pub(crate) fn size(&self) -> Size {
        self.memory.cube.size()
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
}

impl Default for Start {
    fn default() -> Start {
        Start::new(Size::THREE, "", 0).expect("any code can follow none")
    }
}

impl Run {
    fn of(code: &str, size: Size) -> Result<(Stepper, Run), AfterError> {
        let program = Program::parse(code).map_err(AfterError::Syntax)?;
        let options = Options::new(Cube::solved(size));
        let seed = options.seed;
        let mut stepper = Stepper::with_differences(&program, options);
        let (mut input, mut printed) = (NoInput::default(), Printed::default());
        match stepper.advance(&mut Io::new(&mut input, &mut printed), MAX_WORK) {
            _ if stepper.has_drawn_from(seed) => Err(AfterError::Random),
            Err(fault) if !matches!(fault.kind, FaultKind::Write(_)) => {
                Err(AfterError::Fault(fault))
            }
            Err(_) | Ok(Status::Paused) => Err(AfterError::Endless(stepper.steps())),
            Ok(_) if stepper.call_depth() + stepper.loops().len() > 0 => Err(AfterError::Open),
            Ok(_) => {
                let (steps, has_read) = (stepper.steps(), input.was_read);
                Ok((stepper, Run { code: code.into(), printed: printed.0, steps, has_read }))
            }
        }
    }
}

fn free_variables(before: &str, memory: &Memory) -> Vec<u8> {
    let variables = ('ⓐ'..='ⓩ').zip(memory.variables).zip(FIRST_VARIABLE..);
    let free = variables.filter(|&((glyph, value), _)| value == 0 && !before.contains(glyph));
    free.map(|(_, name)| name).collect()
}

/// Output that fails beyond [`MAX_OUTPUT`].
#[derive(Default)]
pub(crate) struct Printed(pub(crate) Vec<u8>);

impl Write for Printed {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.0.len() + bytes.len() > MAX_OUTPUT {
            return Err(io::ErrorKind::StorageFull.into());
        }
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Empty input that notices a read.
#[derive(Default)]
struct NoInput {
    was_read: bool,
}

impl Read for NoInput {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        self.fill_buf().map(<[u8]>::len)
    }
}

impl BufRead for NoInput {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        self.was_read = true;
        Ok(&[])
    }

    fn consume(&mut self, _: usize) {}
}

#[cfg(test)]
mod tests {
    use super::{AfterError, Size, Start};

    fn after(code: &str, side: usize) -> Result<Start, AfterError> {
        Start::new(Size::new(side).unwrap(), code, 0)
    }

    #[test]
    fn a_random_choice_is_refused() {
        for code in ["↬", "+↫", "⇒R↫\nf1", "(↬)"] {
            assert!(matches!(after(code, 3), Err(AfterError::Random)), "{code}");
        }
        assert!(after("?0↬", 3).is_ok());
    }

    #[test]
    fn work_and_output_are_bounded_whatever_the_steps() {
        for (code, side) in [("(R[1]999)", 30), ("R[1]9999999", 100), ("■[1]99999", 500)] {
            assert!(matches!(after(code, side), Err(AfterError::Endless(..10_000))), "{code}");
        }
    }
}
