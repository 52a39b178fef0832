//! The steps that a script is made of.

use super::numbers::Use;
use crate::codegen::position::Position;
use crate::target::state::Known;
use crate::target::target::Recall;
use oddball_cubically::Location;
use oddball_cubically::language::token::FIRST_VARIABLE;

/// A cube that the script names.
#[derive(Clone, Copy, Debug)]
pub(super) enum Place {
    /// That which the beam has chosen for this meeting.
    Meeting(usize),
    Fixed(Position),
}

#[derive(Debug)]
pub(super) enum Step {
    /// Starts the code of the next block.
    Begin,
    /// The cube is this one, or is not known.
    Assume(Option<Place>),
    /// This much of the notepad is known.
    Know(i32, Known),
    /// Takes the cube for a meeting's, after more turns if `may_turn`.
    Choose {
        meeting: usize,
        may_turn: bool,
    },
    /// No later step names this meeting.
    Release(usize),
    TurnTo(Place),
    Call(u8, Location),
    /// `→`, `←` or `↔`, and the token of its variable.
    Variable(u8, u8),
    Code(Vec<u8>),
    Number(Use),
    /// Adds any number, or multiplies by any odd one, as `products` says.
    LongAddition(i32),
    LongMultiplication(i32),
    /// Has the text golfer print a text, and then set the notepad.
    Text {
        text: Vec<u8>,
        notepad: Option<i32>,
        held: Vec<Recall>,
    },
    /// Tries each way.
    Any(Vec<Vec<Step>>),
    /// Takes the first way that works.
    First(Vec<Vec<Step>>),
}

impl Step {
    pub(super) fn variable(command: u8, variable: usize) -> Step {
        Step::Variable(command, FIRST_VARIABLE + variable as u8)
    }
}
