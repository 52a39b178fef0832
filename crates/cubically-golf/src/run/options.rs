//! How to search, and why a search cannot start.

use oddball_shard::Shard;
use oddball_text::SyntaxError;

use oddball_cubically::cases::TrailingNewline;
use oddball_cubically::{Fault, Size};

/// How to search. The default is a solved 3×3×3 cube, seed 0 and [`Options::DEFAULT_WIDTH`].
#[derive(Clone, Debug)]
pub struct Options {
    /// The size of the cube.
    pub size: Size,
    /// Code that runs first, with empty input. The answer is what to write after it.
    pub after: String,
    /// The search widens its beam round by round, and finishes after this width. A search for
    /// cases has no beam: it does work in proportion, and from [`Options::DEFAULT_WIDTH`] up it goes
    /// on until its answer is proved shortest.
    pub width: usize,
    /// Settles ties. One seed and width give one answer, on any number of threads.
    pub seed: u64,
    /// A program that meets the goal. The search shrinks it, and no answer is longer.
    pub from: Option<String>,
    /// Whether a text may be followed by a newline. Cases say that themselves.
    pub trailing_newline: TrailingNewline,
    /// Which stages search for cases.
    pub stages: Stages,
    /// The part of the exhaustive stage to do. Each part's stochastic stage makes its own choices.
    pub shard: Shard,
    /// The bytes that the tables of a search for cases may take.
    pub memory: usize,
    /// The last length that the exhaustive stage tries. It then tries no narrower alphabets.
    pub max_length: Option<usize>,
    /// The characters that the exhaustive stage keeps to. Spaces are passed over.
    pub characters: Option<String>,
}

/// The stages of a search for cases.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Stages {
    /// The two take turns.
    #[default]
    Both,
    /// Only the one that tries all programs by length.
    Exhaustive,
    /// Only the one that mutates and shrinks programs.
    Stochastic,
    /// Neither, but plain enumeration of every string, on no shard but the whole. It is far slower
    /// than the exhaustive stage, which it serves to check and to time.
    Plain,
}

impl Options {
    /// A wider beam than this hardly ever finds more. It takes a few hundred megabytes.
    pub const DEFAULT_WIDTH: usize = 1 << 20;
    /// The widest beam, which takes several gigabytes.
    pub const MAX_WIDTH: usize = 1 << 25;
    /// With all else that a search holds, this stays under 2 GB.
    pub const DEFAULT_MEMORY: usize = 3 << 29;

    /// The states after which a search that has no beam finishes.
    pub(crate) fn max_states(&self) -> u64 {
        /// A width of 100 then takes about a second, as it does for a long text.
        const STATES_PER_WIDTH: u64 = 100_000;
        match self.width {
            Options::DEFAULT_WIDTH.. => u64::MAX,
            width => width as u64 * STATES_PER_WIDTH,
        }
    }

    pub(crate) fn check(&self) -> Result<(), GolfError> {
        match self.width {
            1..=Options::MAX_WIDTH => Ok(()),
            width => Err(GolfError::Width(width)),
        }
    }
}

impl Default for Options {
    fn default() -> Options {
        Options {
            size: Size::THREE,
            after: String::new(),
            width: Options::DEFAULT_WIDTH,
            seed: 0,
            from: None,
            trailing_newline: TrailingNewline::Exact,
            stages: Stages::Both,
            shard: Shard::WHOLE,
            memory: Options::DEFAULT_MEMORY,
            max_length: None,
            characters: None,
        }
    }
}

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
    /// [`Options::after`] cannot be read.
    #[error("the code to go after cannot be read: {0}")]
    AfterSyntax(SyntaxError),
    /// [`Options::after`] faults.
    #[error("the code to go after faults: {0}")]
    AfterFault(Fault),
    /// [`Options::after`] has done too much work, or printed too much, after this many steps.
    #[error(
        "the code to go after does not end within the limits on work and output (it has taken {0} steps)"
    )]
    AfterEndless(u64),
    /// [`Options::after`] ends inside a call or a loop.
    #[error("the code to go after must end outside any call or loop")]
    AfterOpen,
    /// Code that is written after [`Options::after`] would not run as it stands.
    #[error(
        "the code to go after would swallow what follows: it stops, or ends in a skip, a comment, a function or a bare argument"
    )]
    AfterSwallows,
    /// [`Options::after`] is set for cases.
    #[error("a program for cases is golfed whole, and cannot go after other code")]
    AfterWithCases,
    /// A template has a literal for which no code was found, or a command that cannot be compiled.
    #[error("{0}")]
    Uncompilable(SyntaxError),
    /// A template has this hole, but there are no cases to fill it for.
    #[error("{0}")]
    HoleWithoutCases(SyntaxError),
    /// A template does not pass the cases that come with it.
    #[error("the template fails case {}: {reason}", case + 1)]
    TemplateFails {
        /// The first case that it fails, from 0.
        case: usize,
        /// What goes wrong.
        reason: String,
    },
    /// [`Options::characters`] is empty, or has one that the exhaustive stage cannot write.
    #[error(
        "the exhaustive stage takes one or more of these characters, and {}: {allowed}",
        refused.map_or("no others".into(), |character| format!("not {character:?}"))
    )]
    Characters {
        /// The first that it cannot write, if there is any.
        refused: Option<char>,
        /// All that it can.
        allowed: String,
    },
    /// [`Options::from`] cannot be read.
    #[error("the program to start from cannot be read: {0}")]
    FromSyntax(SyntaxError),
    /// [`Options::from`] does not meet the goal, or meets a difference from the C interpreter.
    #[error(
        "the program to start from fails{}: {reason}",
        case.map_or(String::new(), |index| format!(" case {}", index + 1))
    )]
    FromFails {
        /// The first case that it fails, from 0, if the goal has cases.
        case: Option<usize>,
        /// What goes wrong.
        reason: String,
    },
    /// [`Options::after`] makes a random choice, so no answer would be right on every run.
    #[error("the code to go after makes a random choice, so no answer would be right on every run")]
    AfterRandom,
}
