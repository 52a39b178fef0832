//! A program as it is written.

use crate::language::{self, Kind};

/// A token or a repeat's bracket, with its place in the source.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Piece {
    /// A token, and the byte of the source at which it starts.
    Token(u8, usize),
    /// The start of a repeat, and its place in the source.
    Open(usize),
    /// The end of a repeat: its count, and its place in the source.
    Close(u32, usize),
}

impl Piece {
    /// What it means, unless it is a bracket.
    pub fn kind(self) -> Option<Kind> {
        match self {
            Piece::Token(token, _) => Some(language::kind(token)),
            _ => None,
        }
    }

    /// Whether it belongs to the command before it.
    pub fn is_argument(self) -> bool {
        self.kind().is_some_and(Kind::is_argument)
    }
}
