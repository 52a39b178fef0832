//! Arithmetic that reaches a number, on one cube.
//!
//! Where the notepad is known, [`levels`] searches by length: [`notepad`] from the start alone, and
//! [`meet`] from both ends. [`numbers`] writes code by rule instead, for a notepad that is not known
//! and for numbers beyond any search.

mod levels;
pub(crate) mod meet;
pub(crate) mod notepad;
pub(crate) mod numbers;
pub(crate) mod products;
pub(crate) mod sums;

pub(crate) use levels::Calls;
