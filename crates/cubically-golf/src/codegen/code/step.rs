//! The steps that a script is made of.

use oddball_cubically::Location;
use oddball_cubically_ir::commands::Variable;

use crate::codegen::position::Position;
use crate::target::arithmetic::numbers::Use;
use crate::target::state::Known;
use crate::target::value::Recall;

/// A cube that the script names.
#[derive(Clone, Copy, Debug)]
pub(super) enum Place {
    /// That which the beam has chosen for this join point.
    Join(usize),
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
    /// Takes the cube for a join point's, after more turns if `may_turn`.
    Choose {
        join: usize,
        may_turn: bool,
    },
    /// No later step names this join point.
    Release(usize),
    TurnTo(Place),
    Call(u8, Location),
    /// `→`, `←` or `↔`, and its variable.
    Variable(u8, Variable),
    Code(Vec<u8>),
    Number(Use),
    /// Adds any number, or multiplies by any odd one, as `products` says.
    LongAddition(i32),
    LongMultiplication(i32),
    /// Has the text golfer print a text.
    Text {
        text: Vec<u8>,
        held: Vec<Recall>,
    },
    /// Tries each way.
    Any(Vec<Vec<Step>>),
    /// Takes the first way that works.
    First(Vec<Vec<Step>>),
}
