//! The interpreter that searches run their candidates on.
//!
//! An [`Evaluator`] compiles tokens once, and then runs them on any number of [`Machine`]s without
//! allocating. A machine is a plain value, so a search forks it with `clone` and resets it with
//! `clone_from`. A [`Feed`] runs straight code that arrives in pieces.
//!
//! A run that ends as [`End::Finished`] or [`End::Stopped`] has done what the stepper does, and has
//! met no difference from the C interpreter. A property test holds that. It leaves to the golfer's
//! judge those that come of the memory that a long program takes there, such as difference 23.
//!
//! `golf::exhaustive::lanes` states these rules again for eight cases at once, since it runs code
//! that is only half written. A change to a command, or a new difference, must go there too. The
//! test `lanes_do_what_the_evaluator_does` holds the two equal.

mod compile;
mod counting;
mod cube;
mod end;
mod endless;
mod feed;
pub(crate) mod input;
mod machine;
mod repeats;
mod run;
mod sink;

pub(crate) use cube::{AnyCube, Faces, Readings};
pub(crate) use end::{End, end_if};
pub(crate) use feed::{Feed, Observer};
pub(crate) use machine::Machine;
pub(crate) use repeats::write_out;
pub(crate) use run::Evaluator;
pub(crate) use sink::Sink;

#[cfg(test)]
mod tests;
