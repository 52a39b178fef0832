//! A program's text, before its repeats are written out.
//!
//! ```
//! use oddball_cubically::{Program, syntax::Piece};
//!
//! let pieces = Program::parse("[R ]12")?.pieces();
//! assert_eq!(pieces, [Piece::Open(0), Piece::Token(b'R', 1), Piece::Close(12, 3)]);
//! # Ok::<(), oddball_cubically::SyntaxError>(())
//! ```

pub use crate::program::lex::{BLANK, UNKNOWN, tokens};
pub use crate::program::literal::{Literal, Value};
pub use crate::program::piece::Piece;
pub use crate::program::repeats::{Repeat, Repeats};
