//! The one way in for text.
//!
//! Every file and stream that Oddball reads passes through here, so that they all accept the same
//! forms: UTF-8 with or without a byte-order mark, UTF-16 with one, and any kind of line end. The
//! encoding is never guessed.
//!
//! ```
//! let text = oddball_text::decode(b"\xEF\xBB\xBF\r\nx: + \r\ny: -")?;
//! let lines: Vec<_> = oddball_text::content_lines(&text).map(|line| (line.number, line.text)).collect();
//! assert_eq!(lines, [(2, "x: +"), (3, "y: -")]);
//! # Ok::<(), oddball_text::ReadError>(())
//! ```

mod lines;
mod read;
mod syntax_error;

pub use lines::{Line, Position, Positions, content_lines, lines};
pub use read::{Mark, ReadError, as_utf8, decode, read, read_bytes, read_with_mark};
pub use syntax_error::SyntaxError;
