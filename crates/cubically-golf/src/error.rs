//! Why a search cannot start.

use oddball_text::SyntaxError;

use crate::options::Options;
use crate::spec::Rejection;
use crate::target::start::AfterError;

/// Why a search cannot start.
#[derive(Debug, thiserror::Error)]
pub enum GolfError {
    /// The text is longer than [`Goal::MAX_TEXT_BYTES`](crate::Goal::MAX_TEXT_BYTES).
    #[error("the text has {0} bytes, but at most 1 MiB can be golfed")]
    TextTooLong(usize),
    /// The width is 0, or more than [`Options::MAX_WIDTH`].
    #[error("the width is {0}, but must be from 1 to {max}", max = Options::MAX_WIDTH)]
    Width(usize),
    /// No cube of the size has the wanted values, for this reason.
    #[error("{0}")]
    Impossible(String),
    /// No answer can follow [`Goal::after`](crate::Goal::after).
    #[error("the code before the answer {0}")]
    After(#[from] AfterError),
    /// A template has a literal for which no code was found, or something that cannot be compiled.
    #[error("{0}")]
    Uncompilable(SyntaxError),
    /// Statements need more memory than the machine has, or more room than the C interpreter.
    #[error("{0}")]
    TooLarge(SyntaxError),
    /// A template has this hole, but there are no cases to fill it for.
    #[error("{0}")]
    HoleWithoutCases(SyntaxError),
    /// The source does not pass the cases that come with it.
    #[error("the source {0}")]
    SourceFails(Rejection),
    /// [`Goal::from`](crate::Goal::from) does not meet the goal.
    #[error("your program {0}")]
    FromFails(Rejection),
    /// [`Options::characters`] is empty, or has one that the exhaustive stage cannot write.
    #[error(
        "the exhaustive search takes one or more of these characters, and {}: {allowed}",
        refused.map_or("no others".into(), |character| format!("not {character:?}"))
    )]
    Characters {
        /// The first that it cannot write, if there is any.
        refused: Option<char>,
        /// All that it can.
        allowed: String,
    },
}
