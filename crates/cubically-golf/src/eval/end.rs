//! The ways in which a run ends.

/// How a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum End {
    /// It reached the end of the code.
    Finished,
    /// A `&` stopped it.
    Stopped,
    /// The sink or the observer wanted no more.
    Rejected,
    /// It would go on for ever, and print nothing more.
    Endless,
    /// It wanted the byte of input at which the machine starves.
    Starved,
    /// It used up its limit of calls.
    OutOfWork,
    /// It met a difference from the C interpreter.
    Difference,
    /// It met one of `r ¶ ▦ ■ s p P ↬`, or the code has a comment, a malformed repeat or too many
    /// tokens.
    Unsupported,
}

impl End {
    /// Whether the program came to an end of its own.
    #[inline]
    pub(crate) fn is_complete(self) -> bool {
        matches!(self, End::Finished | End::Stopped)
    }
}

/// Ends the run in this way, if the condition holds.
#[inline(always)]
pub(crate) fn end_if(condition: bool, end: End) -> Result<(), End> {
    if condition { Err(end) } else { Ok(()) }
}
