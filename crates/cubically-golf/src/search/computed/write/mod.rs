//! Writes commands for a loop that has been described.
//!
//! The lowering knows what the notepad and each variable hold in every round. So whatever a piece
//! needs is found as a formula of one of those, and the commands are right by construction.

mod addition;
mod counter;
mod indirect;
mod loops;
mod lowering;
mod pieces;
mod recurrence;
mod source;

pub(super) use lowering::{Lowering, Setting};
pub(super) use source::Source;
