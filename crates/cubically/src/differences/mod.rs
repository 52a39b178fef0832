//! Where Oddball and the C interpreter part ways. Golfers are scored on that one, so they need to
//! know, both from reading a program and from running it. `cargo xtask differential` tests that
//! nothing is missing.

pub mod arguments;
pub mod arithmetic;
mod cause;
pub(crate) mod file;
pub(crate) mod foresight;
mod overrun;
pub mod passed;
mod run;
pub(crate) mod splices;
pub mod turns;
pub mod written;

pub use cause::{Cause, MAX_C_ARGUMENTS, MAX_C_FRAMES, MAX_C_TEXT};
pub(crate) use run::{Knowledge, Met};
