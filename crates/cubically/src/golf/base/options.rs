//! How to search, and why a search cannot start.

use oddball_text::SyntaxError;

use crate::{Fault, Size};

/// How to search. The default is a solved 3×3×3 cube, seed 0 and [`Options::DEFAULT_WIDTH`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// The size of the cube.
    pub size: Size,
    /// Code that runs first, with empty input. The answer is what to write after it.
    pub after: String,
    /// The search widens its beam round by round, and finishes after this width.
    pub width: usize,
    /// Settles ties. One seed and width give one answer, on any number of threads.
    pub seed: u64,
}

impl Options {
    /// A wider beam than this hardly ever finds more. It takes a few hundred megabytes.
    pub const DEFAULT_WIDTH: usize = 1 << 20;
    /// The widest beam, which takes several gigabytes.
    pub const MAX_WIDTH: usize = 1 << 25;

    pub(crate) fn check(&self) -> Result<(), GolfError> {
        match self.width {
            1..=Options::MAX_WIDTH => Ok(()),
            width => Err(GolfError::Width(width)),
        }
    }
}

impl Default for Options {
    fn default() -> Options {
        Options { size: Size::THREE, after: String::new(), width: Options::DEFAULT_WIDTH, seed: 0 }
    }
}

/// Why a search cannot start.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum GolfError {
    /// The text is longer than [`Goal::MAX_TEXT_BYTES`](crate::golf::Goal::MAX_TEXT_BYTES).
    #[error("the text has {0} bytes, but at most 1 MiB can be golfed")]
    TextTooLong(usize),
    /// The width is 0, or more than [`Options::MAX_WIDTH`].
    #[error("the width is {0}, but must be from 1 to {max}", max = Options::MAX_WIDTH)]
    Width(usize),
    /// No cube of the size has the wanted values, for this reason.
    #[error("{0}")]
    Impossible(String),
    /// [`Options::after`] cannot be read.
    #[error("the code to go after cannot be read: {0}")]
    AfterSyntax(SyntaxError),
    /// [`Options::after`] faults.
    #[error("the code to go after faults: {0}")]
    AfterFault(Fault),
    /// [`Options::after`] takes more than this many steps, or prints without end.
    #[error("the code to go after does not end within {0} steps and 64 MiB of output")]
    AfterEndless(u64),
    /// [`Options::after`] ends inside a call or a loop.
    #[error("the code to go after must end outside any call or loop")]
    AfterOpen,
    /// Code that is written after [`Options::after`] would not run as it stands.
    #[error(
        "the code to go after would swallow what follows: it stops, or ends in a skip, a comment, a function or a bare argument"
    )]
    AfterSwallows,
}
