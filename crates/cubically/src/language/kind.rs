//! What a character means to the engines.

use super::argument::{Argument, DEFAULT};
use super::effect::{Effect, Parts};
use super::operator::Operator;
use crate::cube::{Face, Size, Turn};
use crate::location::Location;

pub(super) const LETTERS: &str = "RLUDFBMES";

/// The meaning of one byte of the code page.
///
/// The tables here and the engines match it with no catch-all arm, so that a new command does not
/// compile until each of them handles it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    /// No command: it belongs to the one before it.
    Argument(Argument),
    /// `RLUDFBMES`.
    Turn(Letter),
    /// A dotted letter, with its quarter turns.
    Dotted(Letter, u8),
    /// `+`, `:` and their like.
    Arithmetic(Operator),
    /// `%`.
    PrintNumber,
    /// `@`.
    PrintByte,
    /// `■`.
    PrintNet,
    /// `$`.
    ReadInteger,
    /// `~`.
    ReadByte,
    /// `r`.
    ReadNet,
    /// `→`.
    Store,
    /// `←`.
    Load,
    /// `↔`.
    Swap,
    /// `&`.
    Stop,
    /// `?`.
    SkipIfZero,
    /// `!`.
    SkipUnlessZero,
    /// `{`.
    OpenBlock,
    /// `}`.
    CloseBlock,
    /// `(`.
    OpenLoop,
    /// `)`.
    CloseLoop,
    /// `⇒`.
    Define,
    /// `f`.
    Call,
    /// The newline.
    Return,
    /// `s`.
    StopWhenSolved,
    /// `p`.
    Echo,
    /// `P`.
    Pretty,
    /// `↬`.
    Scramble,
    /// `¶`.
    Evaluate,
    /// `▦`.
    Solve,
    /// In a template, a text to print or a hole.
    Text,
    /// A command that is not in the table.
    Nothing,
    /// A comment mark or a repeat bracket. Only a lone `[` outlives the parser, and does nothing.
    Syntax,
}

/// What the n of a command's calls means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Parameter {
    /// A location to read, with the one that a bare command reads, if any.
    Location(Option<Location>),
    /// How many times to turn or read.
    Count,
    /// A [variable](super::variable).
    Variable,
    /// Nothing. `f` reads its digits [in its own way](super::Command::function_number).
    Unused,
}

impl Kind {
    /// What its n means.
    #[inline(always)]
    pub const fn parameter(self) -> Parameter {
        use Kind::*;
        match self {
            Arithmetic(operator) => Parameter::Location(Some(operator.default_location())),
            PrintNumber | PrintByte | SkipIfZero | SkipUnlessZero => {
                Parameter::Location(Some(Location::NOTEPAD))
            }
            Stop | OpenLoop | CloseLoop => Parameter::Location(None),
            Turn(_) | ReadInteger | ReadByte => Parameter::Count,
            Store | Load | Swap => Parameter::Variable,
            Dotted(..) | PrintNet | ReadNet | OpenBlock | CloseBlock | Define | Call | Return
            | StopWhenSolved | Echo | Pretty | Scramble | Evaluate | Solve | Text | Nothing
            | Syntax | Argument(_) => Parameter::Unused,
        }
    }

    /// What any call of it may read and write, apart from the location that its n names.
    ///
    /// That leaves out what depends on other commands: the code that a jump leads to, the locations
    /// that a `)` reads for its `(`, and that a turn may echo after `p` or stop after `s`.
    #[inline(always)]
    pub fn effect(self) -> Effect {
        use Kind::*;
        let (reads, writes) = match self {
            Turn(_) | Dotted(..) | Scramble => (Parts::NONE, Parts::CUBE),
            Solve => (Parts::CUBE, Parts::CUBE),
            Arithmetic(Operator::Set) => (Parts::NONE, Parts::NOTEPAD),
            Arithmetic(_) => (Parts::NOTEPAD, Parts::NOTEPAD),
            PrintNumber | PrintByte | Text | Echo | Pretty => (Parts::NONE, Parts::STDOUT),
            PrintNet => (Parts::CUBE, Parts::STDOUT),
            ReadInteger | ReadByte => (Parts::STDIN, Parts::STDIN | Parts::INPUT),
            ReadNet => (Parts::STDIN, Parts::STDIN | Parts::CUBE),
            Store => (Parts::NOTEPAD, Parts::VARIABLES),
            Load => (Parts::VARIABLES, Parts::NOTEPAD),
            Swap => (Parts::NOTEPAD | Parts::VARIABLES, Parts::NOTEPAD | Parts::VARIABLES),
            Stop | SkipIfZero | SkipUnlessZero | OpenLoop | CloseLoop | Define | Call | Return => {
                (Parts::NONE, Parts::CONTROL)
            }
            StopWhenSolved => (Parts::CUBE, Parts::CONTROL | Parts::STDOUT),
            Evaluate => (Parts::ALL, Parts::ALL),
            OpenBlock | CloseBlock | Nothing | Syntax | Argument(_) => (Parts::NONE, Parts::NONE),
        };
        Effect { reads, writes }
    }

    /// Whether it is an argument, and no command.
    #[inline(always)]
    pub const fn is_argument(self) -> bool {
        matches!(self, Kind::Argument(_))
    }

    /// The argument that it is, if any.
    #[inline(always)]
    pub const fn argument(self) -> Option<Argument> {
        if let Kind::Argument(argument) = self { Some(argument) } else { None }
    }

    /// Whether it is `?` or `!`.
    #[inline(always)]
    pub const fn is_skip(self) -> bool {
        matches!(self, Kind::SkipIfZero | Kind::SkipUnlessZero)
    }

    /// Whether it takes part in deciding which command runs next.
    #[inline(always)]
    pub fn may_jump(self) -> bool {
        self.effect().writes.meets(Parts::CONTROL)
    }

    /// Whether its arguments name locations.
    #[inline(always)]
    pub const fn takes_locations(self) -> bool {
        matches!(self.parameter(), Parameter::Location(_))
    }

    /// The n of a call that has no argument. It is [`DEFAULT`] where that means something of its own.
    #[inline(always)]
    pub const fn default(self) -> i32 {
        match self.parameter() {
            Parameter::Location(Some(location)) => location.number(),
            Parameter::Count => 1,
            Parameter::Location(None) | Parameter::Variable | Parameter::Unused => DEFAULT,
        }
    }

    /// The kind of the character `steps` further on in the same row of the table.
    pub(super) const fn offset(self, steps: u8) -> Kind {
        match self {
            Kind::Argument(first) => Kind::Argument(first.offset(steps)),
            Kind::Turn(first) => Kind::Turn(Letter(first.0 + steps)),
            Kind::Dotted(first, quarters) => Kind::Dotted(Letter(first.0 + steps), quarters),
            other => other,
        }
    }
}

/// One of `RLUDFBMES`, by its place in that list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Letter(u8);

impl Letter {
    pub(super) const R: Letter = Letter(0);
    pub(super) const M: Letter = Letter(6);
    /// The nine, in that order.
    pub const ALL: [Letter; 9] = {
        let mut all = [Letter::R; 9];
        let mut index = 0;
        while index < all.len() {
            all[index] = Letter(index as u8);
            index += 1;
        }
        all
    };

    pub(crate) const fn index(self) -> usize {
        self.0 as usize
    }

    pub(crate) const fn is_slice(self) -> bool {
        self.0 >= Letter::M.0
    }

    /// Its byte in the code page.
    #[inline]
    pub const fn token(self) -> u8 {
        LETTERS.as_bytes()[self.index()]
    }

    /// The face from which its turns are seen.
    pub const fn face(self) -> Face {
        use Face::{Back, Down, Front, Left, Right, Up};
        [Right, Left, Up, Down, Front, Back, Left, Down, Front][self.index()]
    }

    /// The turn that a call makes, given the layer marks and the argument.
    #[inline]
    pub fn turn(self, size: Size, layer: i32, times: i32) -> Turn {
        let layer = match self.is_slice() {
            true => (size.get() - 1) / 2,
            false => usize::try_from(layer).unwrap_or(usize::MAX),
        };
        Turn { face: self.face(), layer, quarters: (times.unsigned_abs() % 4) as u8 }
    }
}
