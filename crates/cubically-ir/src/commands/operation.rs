//! The leaves of the tree: operations and tests.

use std::ops::RangeInclusive;

use oddball_cubically::Location;
use oddball_cubically::language::{Letter, Operator};

use super::{Parts, Variable};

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
    /// the compiler choose shorter code, which may do anything where the promise is broken.
    Assume(RangeInclusive<i32>),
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
    /// What it may read.
    pub reads: Parts,
    /// What it may change.
    pub writes: Parts,
    /// Whether it neither reads input, prints nor stops.
    pub is_silent: bool,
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
            Test::Verbatim(ref verbatim) => verbatim.reads,
        }
    }

    /// Whether it reads no input.
    pub fn is_silent(&self) -> bool {
        !matches!(self, Test::Verbatim(Verbatim { is_silent: false, .. }))
    }
}
