//! The leaves of the tree: operations and tests.

use oddball_cubically::Location;
use oddball_cubically::language::token::{LOAD, of};
use oddball_cubically::language::{self, Effect, Kind, Letter, Operator, Parts};

use super::Variable;
use crate::range::Range;

/// One call of a command that does not jump.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Operation {
    /// `"text"`: prints these bytes, and changes nothing.
    Text(Vec<u8>),
    /// `+#5`: combines the notepad with a number.
    Literal(Operator, i32),
    /// `+7`: combines the notepad with a location.
    Compute(Operator, Location),
    /// `%`.
    PrintNumber(Location),
    /// `@`.
    PrintByte(Location),
    /// `$`, into location 7.
    ReadInteger,
    /// `~`, into location 7.
    ReadByte,
    /// `→`.
    Store(Variable),
    /// `←`.
    Load(Variable),
    /// `↔`.
    Swap(Variable),
    /// One, two or three clockwise quarter turns of an outer or middle layer.
    Turn(Letter, u8),
    /// The producer's promise that the notepad is in this range here. It makes no code, but lets
    /// the compiler choose shorter code for the next arithmetic or store, which may do anything
    /// where the promise is broken.
    Assume(Range),
    /// `…`: code that a search must find. It may do anything but leave the cube turned.
    Hole,
    /// Any other command.
    Verbatim(Verbatim),
}

/// Code that is copied as it stands.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verbatim {
    /// Whole commands, in the code page.
    pub code: Vec<u8>,
    /// What it may read and write.
    pub effect: Effect,
}

impl Verbatim {
    /// These commands, with all that their text lets them read and write.
    pub fn new(code: Vec<u8>) -> Verbatim {
        let effect = language::commands(&code).fold(Effect::NONE, |all, one| all | one.effect());
        Verbatim { code, effect }
    }
}

impl Operation {
    /// The call of a command with the argument `n`, if it is one that has a variant of its own.
    pub fn of_call(kind: Kind, n: i32) -> Option<Operation> {
        let variable = || language::variable(n).and_then(Variable::new);
        Some(match kind {
            Kind::Arithmetic(operator) => Operation::Compute(operator, Location::new(n)?),
            Kind::PrintNumber => Operation::PrintNumber(Location::new(n)?),
            Kind::PrintByte => Operation::PrintByte(Location::new(n)?),
            Kind::ReadInteger if n == 1 => Operation::ReadInteger,
            Kind::ReadByte if n == 1 => Operation::ReadByte,
            Kind::Store => Operation::Store(variable()?),
            Kind::Load => Operation::Load(variable()?),
            Kind::Swap => Operation::Swap(variable()?),
            Kind::Turn(letter) if n % 4 > 0 => Operation::Turn(letter, (n % 4) as u8),
            Kind::Dotted(letter, quarters) => Operation::Turn(letter, quarters),
            _ => return None,
        })
    }

    /// `←𝟞`, where the notepad is the number, from 97 for `ⓐ`, of one of these variables.
    pub fn load_indexed(variables: &[Variable]) -> Operation {
        let reads = variables.iter().fold(Parts::NOTEPAD, |all, variable| all | variable.part());
        let effect = Effect { reads, writes: Parts::NOTEPAD };
        Operation::Verbatim(Verbatim { code: vec![LOAD, const { of('𝟞') }], effect })
    }

    /// What it may read and write.
    pub fn effect(&self) -> Effect {
        let call = |kind, n: i32| language::Operation::new(kind, n).effect();
        let number = |variable: Variable| i32::from(b'a') + variable.index() as i32;
        match *self {
            Operation::Text(_) => Kind::Text.effect(),
            Operation::Literal(operator, _) => Kind::Arithmetic(operator).effect(),
            Operation::Compute(operator, at) => call(Kind::Arithmetic(operator), at.number()),
            Operation::PrintNumber(at) => call(Kind::PrintNumber, at.number()),
            Operation::PrintByte(at) => call(Kind::PrintByte, at.number()),
            Operation::ReadInteger => Kind::ReadInteger.effect(),
            Operation::ReadByte => Kind::ReadByte.effect(),
            Operation::Store(variable) => call(Kind::Store, number(variable)),
            Operation::Load(variable) => call(Kind::Load, number(variable)),
            Operation::Swap(variable) => call(Kind::Swap, number(variable)),
            Operation::Turn(letter, _) => Kind::Turn(letter).effect(),
            Operation::Assume(_) => Effect::NONE,
            Operation::Hole => Effect { reads: Parts::ALL, writes: Parts::ALL - Parts::CUBE },
            Operation::Verbatim(ref verbatim) => verbatim.effect,
        }
    }

    /// Whether it only changes the memory: it neither reads input, prints nor stops.
    pub fn is_silent(&self) -> bool {
        self.effect().writes.is_within(Parts::MEMORY)
    }
}

/// When a skip lets its body run, a loop bracket holds, or `&` stops.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Test {
    /// It always holds.
    Always,
    /// It never holds.
    Never,
    /// The location is not 0.
    NonZero(Location),
    /// The location is 0. Only a skip can test that.
    Zero(Location),
    /// Any other test, with the command that makes it.
    Verbatim(Verbatim),
}

impl Test {
    /// What it may read.
    pub fn reads(&self) -> Parts {
        match *self {
            Test::Always | Test::Never => Parts::NONE,
            Test::NonZero(location) | Test::Zero(location) => Parts::of(location),
            Test::Verbatim(ref verbatim) => verbatim.effect.reads,
        }
    }

    /// Whether it reads no input.
    pub fn is_silent(&self) -> bool {
        !self.reads().meets(Parts::STDIN)
    }
}
