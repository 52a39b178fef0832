//! Why a board could not be read or written.

use std::io;

use oddball_text::Position;

/// Why a board or a program could not be read or written.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The text is no board, or is beyond a limit.
    #[error("{position}: {message}")]
    Syntax {
        /// Where the fault is.
        position: Position,
        /// What is wrong, in lower case and without a full stop.
        message: String,
    },
    /// The reader failed.
    #[error(transparent)]
    Read(io::Error),
    /// The writer failed.
    #[error(transparent)]
    Write(io::Error),
}

impl Error {
    #[cold]
    pub(crate) fn at(line: usize, column: usize, message: impl Into<String>) -> Error {
        Error::Syntax { position: Position { line, column }, message: message.into() }
    }
}

/// A number with its noun, as in "1 cell" and "2 cells".
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// A character as a message shows it. Those that may be invisible or look-alikes get their number.
pub(crate) fn describe(character: char) -> String {
    match character {
        '\t' => "a tab".into(),
        '!'..='~' => format!("`{character}`"),
        _ if character.is_alphanumeric() => format!("`{character}` (U+{:04X})", character as u32),
        _ => format!("U+{:04X}", character as u32),
    }
}
