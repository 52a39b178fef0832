//! Brainfuck in two time dimensions.
//!
//! A [`Program`] is an x [`Half`] and a y half that share one [`Tape`]. At each moment both take a
//! step, one along each axis of [`Time`], and a moment's tape is the sum of all the steps behind
//! it.
//!
//! - [`Run`] finds the tape at one moment, fast.
//! - [`Moments`] lists every moment, and [`Grid`] keeps them to explain and draw.
//! - [`Search`] finds the shortest programs that solve a [`Puzzle`].
//! - [`PuzzleDraft`] writes a puzzle out from each [`Family`] of its cases.
//!
//! ```
//! use oddball_twotime::{Program, Puzzle, Run, Search, SearchOptions, Tape, Time};
//!
//! let program = Program::parse("x: [-]\ny: >")?;
//! let end = Run::new(&program, &Tape::parse("[1] 0 0")?, Time::new(5, 5))?.finish();
//! assert_eq!(end.cells()[0], 0);
//!
//! let puzzle = Puzzle::parse(
//!     r#"at = [5, 5]
//!        cases = ["[0] 0 0 -> 0 * *", "[1] 0 0 -> 0 * *"]"#,
//! )?;
//! let report = Search::new(&puzzle, SearchOptions::default().all(true)).finish();
//! assert_eq!(report.length(), Some(4));
//! assert!(report.solutions().contains(&program));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod case;
mod draft;
mod family;
mod grid;
mod half;
mod lanes;
mod limits;
mod look_alikes;
mod moments;
mod notation;
mod program;
mod puzzle;
mod run;
mod search;
mod svg;
mod tape;
#[cfg(test)]
mod testing;
mod time;

pub use case::{Case, Mismatch};
pub use draft::{DraftError, PuzzleDraft};
pub use family::{Family, Variable};
pub use grid::Grid;
pub use half::{Half, Instruction};
pub use limits::LimitError;
pub use moments::{Action, Moment, Moments, Step};
pub use oddball_shard::{Shard, ShardError};
pub use oddball_text::SyntaxError;
pub use program::Program;
pub use puzzle::{Puzzle, PuzzleError};
pub use run::Run;
pub use search::{MergeError, Progress, Report, Search, SearchOptions};
pub use tape::{Tape, TapeError};
pub use time::{Axis, Time};
