//! The ways that a translation can end without a result.

use std::rc::Rc;

use oddball_text::SyntaxError;

use crate::syntax::tree::Function;

/// Why the translation of something gave no result.
#[derive(Clone, Debug)]
pub(super) enum Stop {
    /// Control never gets past it: it jumps, exits or raises an exception.
    Diverged,
    Refused(Rc<SyntaxError>),
    /// It used a view of a list that has since changed.
    StaleView,
    /// It needs a line as a text, which was left unread in the hope that it was numbers.
    UnreadLine,
    /// It was to be computed at compile time, and cannot be.
    NotConstant,
    /// This function turns out to call itself.
    Recursive(Rc<Function>),
}

pub(super) type Flow<T> = Result<T, Stop>;
