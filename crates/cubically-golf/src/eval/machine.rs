//! The memory of a run, and the calls that do not jump.

use oddball_cubically::differences::{arguments, arithmetic};
use oddball_cubically::language::{self, Kind, Operation};
use oddball_cubically::{Location, Memory};

use super::cube::{AnyCube, Faces, Readings};
use super::end::{End, end_if};
use super::input;
use super::sink::Sink;

const NOTEPAD: usize = Location::NOTEPAD.index();
const INPUT: usize = Location::INPUT.index();

/// Where a run goes after a call.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Flow {
    Next,
    Skip,
}

/// The memory, and how much input has been used.
#[derive(Clone, Copy)]
pub(crate) struct Machine<C = AnyCube> {
    pub(crate) cube: C,
    pub(super) locations: [i32; Memory::LOCATIONS],
    pub(crate) variables: [i32; 26],
    /// How many bytes of input have been read.
    pub(crate) read: usize,
    /// A `~` ends the run if this many have been read, so that its state can be looked at.
    pub(crate) starves_at: usize,
}

impl Machine {
    pub(crate) fn new(memory: &Memory) -> Machine {
        Machine::on_level(memory, oddball_simd::level())
    }

    pub(super) fn on_level(memory: &Memory, level: fearless_simd::Level) -> Machine {
        let cube = AnyCube::new(&memory.cube, level);
        Machine {
            cube,
            locations: memory.locations(),
            variables: memory.variables,
            read: 0,
            starves_at: usize::MAX,
        }
    }

    #[cfg(test)]
    pub(crate) fn memory(&self) -> Memory {
        Memory {
            cube: self.cube.to_cube(),
            notepad: self.notepad(),
            input: self.locations[INPUT],
            variables: self.variables,
        }
    }
}

impl<C: Faces> Machine<C> {
    /// A machine on a search's own model of the cube. Its variables are 0.
    #[inline]
    pub(crate) fn with_cube(cube: C, readings: Readings, notepad: i32, input: i32) -> Machine<C> {
        let locations = [0; Memory::LOCATIONS];
        let mut machine =
            Machine { cube, locations, variables: [0; 26], read: 0, starves_at: usize::MAX };
        machine.show(readings);
        machine.locations[NOTEPAD] = notepad;
        machine.locations[INPUT] = input;
        machine
    }

    #[inline(always)]
    pub(crate) fn notepad(&self) -> i32 {
        self.locations[NOTEPAD]
    }

    #[inline(always)]
    pub(crate) fn set_notepad(&mut self, notepad: i32) {
        self.locations[NOTEPAD] = notepad;
    }

    #[inline(always)]
    pub(crate) fn location(&self, location: Location) -> i32 {
        self.locations[location.index()]
    }

    /// Whether a program would read the same from both cubes, until it turned them.
    #[inline]
    pub(crate) fn shows_the_cube_of(&self, other: &Machine<C>) -> bool {
        self.locations[..NOTEPAD] == other.locations[..NOTEPAD]
    }

    /// Whether every location and variable is the same in both.
    pub(crate) fn shows_the_same(&self, other: &Machine<C>) -> bool {
        self.locations == other.locations && self.variables == other.variables
    }

    /// The value at the location that an argument names.
    #[inline(always)]
    pub(super) fn named(&self, n: i32) -> Result<i32, End> {
        self.locations.get(n as usize).copied().ok_or(End::Difference)
    }

    #[inline(always)]
    fn show(&mut self, readings: Readings) {
        self.locations[..readings.sums.len()].copy_from_slice(&readings.sums);
        self.locations[Location::UNSOLVED.index()] = readings.unsolved.into();
    }

    /// Makes one call of any command but a loop bracket or those for functions.
    #[inline(always)]
    pub(super) fn call(
        &mut self,
        operation: Operation,
        input: &[u8],
        sink: &mut impl Sink,
    ) -> Result<Flow, End> {
        let Operation { kind, n, layer, is_default } = operation;
        match kind {
            Kind::ReadInteger | Kind::ReadByte | Kind::Store | Kind::Load | Kind::Swap
                if arguments::with_value(kind, n).is_some() =>
            {
                return Err(End::Difference);
            }
            Kind::Arithmetic(operator) => {
                let value = self.named(n)?;
                let argument = operation.argument();
                let cause = arithmetic::with_values(operator, argument, self.notepad(), value);
                end_if(cause.is_some(), End::Difference)?;
                self.set_notepad(operator.apply(self.notepad(), value));
            }
            Kind::Turn(letter) => {
                let readings = self.cube.turn(letter, layer, n)?;
                self.show(readings);
            }
            Kind::PrintNumber => end_if(!sink.number(self.named(n)?), End::Rejected)?,
            Kind::PrintByte => end_if(!sink.byte(self.named(n)? as u8), End::Rejected)?,
            Kind::ReadInteger => {
                let buffer = &mut self.locations[INPUT];
                *buffer = input::integers(input, &mut self.read, n.unsigned_abs(), *buffer);
            }
            Kind::ReadByte => {
                end_if(self.read == self.starves_at, End::Starved)?;
                let buffer = &mut self.locations[INPUT];
                *buffer = input::bytes(input, &mut self.read, n.unsigned_abs(), *buffer);
            }
            Kind::Store => {
                if let Some(index) = language::variable(n) {
                    self.variables[index] = self.notepad();
                }
            }
            Kind::Load => {
                if let Some(index) = language::variable(n) {
                    self.set_notepad(self.variables[index]);
                }
            }
            Kind::Swap => {
                if let Some(index) = language::variable(n) {
                    std::mem::swap(&mut self.variables[index], &mut self.locations[NOTEPAD]);
                }
            }
            Kind::Stop => end_if(is_default || self.named(n)? != 0, End::Stopped)?,
            Kind::SkipIfZero if self.named(n)? == 0 => return Ok(Flow::Skip),
            Kind::SkipUnlessZero if self.named(n)? != 0 => return Ok(Flow::Skip),
            Kind::SkipIfZero | Kind::SkipUnlessZero => {}
            Kind::OpenBlock | Kind::CloseBlock | Kind::Nothing | Kind::Syntax => {}
            // `Run` does these once, whatever their arguments.
            Kind::OpenLoop
            | Kind::CloseLoop
            | Kind::Define
            | Kind::Call
            | Kind::Return
            | Kind::Dotted(..)
            | Kind::Argument(_) => return Err(End::Unsupported),
            Kind::PrintNet
            | Kind::ReadNet
            | Kind::StopWhenSolved
            | Kind::Echo
            | Kind::Pretty
            | Kind::Scramble
            | Kind::Evaluate
            | Kind::Solve
            | Kind::Text => return Err(End::Unsupported),
        }
        Ok(Flow::Next)
    }
}
