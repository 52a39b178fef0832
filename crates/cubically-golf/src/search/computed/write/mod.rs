//! Writes templates for a loop that has been described.
//!
//! The writer knows what the notepad and each variable hold in every round. So whatever a piece
//! needs is found as a formula of one of those, and a template is right by construction.

mod addition;
mod counter;
mod indirect;
mod loops;
mod pieces;
mod recurrence;
mod source;
mod writer;

pub(super) use source::{BYTE, Source};
pub(super) use writer::{Setting, Writer};
