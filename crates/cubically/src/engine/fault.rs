//! Why a run cannot go on.

use std::io;
use std::ops::Range;

use crate::cube::Size;
use crate::solver::Unsolved;

/// An end to a run that the program did not ask for.
#[derive(Debug, thiserror::Error)]
#[error("{kind}")]
pub struct Fault {
    /// What happened.
    pub kind: FaultKind,
    /// The bytes of the source with the command that faulted, or with the `¶` that read it.
    pub span: Option<Range<usize>>,
}

/// The cause of a [`Fault`].
#[derive(Debug, thiserror::Error)]
pub enum FaultKind {
    /// The program has more steps to take than its options allow.
    #[error("the program has not ended within the limit of {0} steps")]
    StepLimit(u64),
    /// More than a million functions are defined.
    #[error("more functions are defined than the limit of a million")]
    TooManyFunctions,
    /// More than a million calls are open.
    #[error("more calls are open than the limit of a million")]
    TooManyCalls,
    /// More than a million loops are open.
    #[error("more loops are open than the limit of a million")]
    TooManyLoops,
    /// `¶` and `▦` have been replaced more than 2^20 times.
    #[error("`¶` and `▦` have been replaced more often than the limit of 2^20 times")]
    TooManySplices,
    /// Spliced code would take the program past [`Program::MAX_LENGTH`](crate::Program::MAX_LENGTH).
    #[error("{}", crate::program::repeats::TOO_LONG)]
    TooLong,
    /// `¶` read a line that is not a program, for this reason.
    #[error("`¶` cannot use its line of input: {0}")]
    BadLine(String),
    /// `r` read something that is not a net, for this reason.
    #[error("`r` cannot read a net from the input: {0}")]
    BadNet(String),
    /// `▦` met a cube of this size.
    #[error("`▦` solves only the 3×3×3 cube, not the {0}×{0}×{0}")]
    NoSolver(Size),
    /// `▦` met stickers that no turns can put right.
    #[error("no turns can solve this cube")]
    Unsolvable,
    /// The input failed.
    #[error("cannot read the input: {0}")]
    Read(io::Error),
    /// The output failed.
    #[error("cannot write the output: {0}")]
    Write(io::Error),
}

impl From<Unsolved> for FaultKind {
    fn from(unsolved: Unsolved) -> FaultKind {
        match unsolved {
            Unsolved::OtherSize(size) => FaultKind::NoSolver(size),
            Unsolved::Impossible => FaultKind::Unsolvable,
        }
    }
}
