//! Where Oddball and the C interpreter part ways. Golfers are scored on that one, so they need to
//! know, both from reading a program and from running it.

pub(crate) mod arithmetic;
mod cause;
mod run;
pub(crate) mod turns;
pub(crate) mod written;

pub(crate) use cause::{Cause, MAX_C_ARGUMENTS, MAX_C_FRAMES, MAX_C_TEXT};
pub(crate) use run::Met;
