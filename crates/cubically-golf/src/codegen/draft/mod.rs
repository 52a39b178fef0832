//! A template as blocks of straight code, and the passes that rewrite it. Literals are still
//! literals here.

mod brackets;
pub(super) mod facts;
pub(super) mod flow;
pub(super) mod needs;
mod read;
mod repeats;
pub(super) mod share;
mod shortcuts;
mod simplify;

use std::ops::{BitOr, Range};

use crate::target::turn::LayerTurn;
use oddball_cubically::Location;
use oddball_cubically::language::Operator;
pub(super) use simplify::Folding;

pub(super) const VARIABLES: usize = 26;

/// A set of parts of the memory.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Parts(u32);

impl Parts {
    pub(super) const NONE: Parts = Parts(0);
    pub(super) const VARIABLES: Parts = Parts((1 << VARIABLES) - 1);
    pub(super) const INPUT: Parts = Parts(1 << VARIABLES);
    /// The notepad's low byte, which is all that `@` reads.
    pub(super) const LOW_BYTE: Parts = Parts(1 << 27);
    pub(super) const HIGH_BYTES: Parts = Parts(1 << 28);
    pub(super) const NOTEPAD: Parts = Parts(Parts::LOW_BYTE.0 | Parts::HIGH_BYTES.0);
    pub(super) const CUBE: Parts = Parts(1 << 29);
    pub(super) const LOCATIONS: Parts = Parts(Parts::INPUT.0 | Parts::NOTEPAD.0 | Parts::CUBE.0);

    pub(super) fn variable(index: usize) -> Parts {
        Parts(1 << index)
    }

    pub(super) fn of(location: Location) -> Parts {
        match location {
            Location::NOTEPAD => Parts::NOTEPAD,
            Location::INPUT => Parts::INPUT,
            _ => Parts::CUBE,
        }
    }

    pub(super) fn meets(self, other: Parts) -> bool {
        self.0 & other.0 != 0
    }

    pub(super) fn without(self, other: Parts) -> Parts {
        Parts(self.0 & !other.0)
    }

    /// The variables among them.
    pub(super) fn variables(self) -> impl DoubleEndedIterator<Item = usize> {
        (0..VARIABLES).filter(move |&index| self.meets(Parts::variable(index)))
    }
}

impl BitOr for Parts {
    type Output = Parts;

    fn bitor(self, other: Parts) -> Parts {
        Parts(self.0 | other.0)
    }
}

/// One call of a command that does not jump.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Action {
    Text(Vec<u8>),
    /// Arithmetic with a literal. Subtracting is written as adding.
    Literal(Operator, i32),
    /// Leaves this low byte in the notepad at the end of a shared phrase, for the callers to use.
    LeaveByte(u8),
    Compute(Operator, Location),
    /// `%` or `@`, by its token.
    Print(u8, Location),
    Store(usize),
    Load(usize),
    Swap(usize),
    Turn(LayerTurn),
    Verbatim(Verbatim),
}

/// Code that is copied as it stands.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Verbatim {
    pub(super) code: Vec<u8>,
    pub(super) reads: Parts,
    /// What it may change.
    pub(super) writes: Parts,
    /// Whether it neither reads input, prints nor stops.
    pub(super) is_silent: bool,
}

impl Action {
    /// Whether it only changes memory.
    pub(super) fn is_silent(&self) -> bool {
        match self {
            Action::Text(_) | Action::Print(..) | Action::LeaveByte(_) => false,
            Action::Verbatim(verbatim) => verbatim.is_silent,
            _ => true,
        }
    }

    pub(super) fn touches_cube(&self) -> bool {
        let reads = match *self {
            Action::Compute(_, location) | Action::Print(_, location) => Parts::of(location),
            Action::Verbatim(ref verbatim) => verbatim.reads,
            _ => Parts::NONE,
        };
        (reads | self.writes()).meets(Parts::CUBE)
    }

    /// What it may change.
    pub(super) fn writes(&self) -> Parts {
        match *self {
            Action::Text(_) | Action::Print(..) => Parts::NONE,
            Action::Literal(..) | Action::LeaveByte(_) => Parts::NOTEPAD,
            Action::Compute(..) | Action::Load(_) => Parts::NOTEPAD,
            Action::Store(variable) => Parts::variable(variable),
            Action::Swap(variable) => Parts::variable(variable) | Parts::NOTEPAD,
            Action::Turn(_) => Parts::CUBE,
            Action::Verbatim(ref verbatim) => verbatim.writes,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Item {
    pub(super) action: Action,
    /// The part of the template that it comes from.
    pub(super) span: Range<usize>,
}

/// When a skip lets its body run, a loop bracket holds, or `&` stops.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Test {
    Always,
    /// The literal that makes it so is at this place.
    Never(Range<usize>),
    NonZero(Location),
    Zero(Location),
    /// Any other test, as whole commands.
    Verbatim(Verbatim),
}

impl Test {
    pub(super) fn reads(&self) -> Parts {
        match *self {
            Test::Always | Test::Never(_) => Parts::NONE,
            Test::NonZero(location) | Test::Zero(location) => Parts::of(location),
            Test::Verbatim(ref verbatim) => verbatim.reads,
        }
    }

    pub(super) fn is_silent(&self) -> bool {
        !matches!(self, Test::Verbatim(Verbatim { is_silent: false, .. }))
    }
}

/// What ends a block. Every jump lands at the start of one.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) enum Control {
    /// The next block follows, or the program ends.
    #[default]
    Next,
    Skip(Test),
    EndSkip,
    OpenLoop(Test),
    CloseLoop(Test),
    OpenRepeat,
    CloseRepeat(u32),
    Define,
    Call(u32),
    Return,
    Stop(Test),
}

impl Control {
    fn test_mut(&mut self) -> Option<&mut Test> {
        match self {
            Control::Skip(test) | Control::Stop(test) => Some(test),
            Control::OpenLoop(test) | Control::CloseLoop(test) => Some(test),
            _ => None,
        }
    }

    pub(super) fn test(&self) -> Option<&Test> {
        match self {
            Control::Skip(test) | Control::Stop(test) => Some(test),
            Control::OpenLoop(test) | Control::CloseLoop(test) => Some(test),
            _ => None,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Block {
    pub(super) items: Vec<Item>,
    pub(super) end: Control,
}

impl Block {
    fn ending(end: Control) -> Block {
        Block { items: Vec::new(), end }
    }
}

/// A program that prints what the template does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Draft {
    /// The last ends with [`Control::Next`].
    pub(super) blocks: Vec<Block>,
    /// The variables that nothing uses.
    pub(super) spare: Parts,
    /// The variables that the template uses, which may be borrowed while it does not need them.
    pub(super) own: Parts,
    /// The variables that keep bytes for the texts.
    pub(super) shared: Parts,
    /// Whether some of its functions print phrases for the texts.
    pub(super) has_phrases: bool,
    /// Whether `s` watches the cube, so that an extra turn could end the program.
    pub(super) is_watched: bool,
}

impl Draft {
    pub(super) fn actions(&self) -> impl Iterator<Item = &Action> {
        self.blocks.iter().flat_map(|block| &block.items).map(|item| &item.action)
    }

    /// Whether its texts share functions or variables.
    pub(super) fn shares(&self) -> bool {
        self.has_phrases || self.shared != Parts::NONE
    }

    /// Whether the program turns or reads the cube itself, so that the compiler cannot choose it.
    pub(super) fn uses_cube(&self) -> bool {
        let mut tests = self.blocks.iter().filter_map(|block| block.end.test());
        self.actions().any(Action::touches_cube)
            || tests.any(|test| test.reads().meets(Parts::CUBE))
    }

    /// Joins each block that simply runs on to the next.
    fn join_blocks(&mut self) {
        self.blocks.dedup_by(|later, earlier| {
            let runs_on = earlier.end == Control::Next;
            if runs_on {
                earlier.items.append(&mut later.items);
                earlier.end = std::mem::take(&mut later.end);
            }
            runs_on
        });
    }
}
