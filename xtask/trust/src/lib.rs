//! Holds every stage of the Python compiler to what CPython prints: the statements as they are
//! read and once optimised, the commands, and the Cubically on our engine and the C interpreter.

mod check;
mod cpython;
mod generate;
mod machine;
mod reduce;

pub use check::{Checker, Effort, Fault, Stage, Verdict};
pub use cpython::CPython;
pub use generate::{Sample, sample};
pub use machine::Peer;
