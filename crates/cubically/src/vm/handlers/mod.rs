//! The functions that run instructions.
//!
//! A handler's last act is to call the next, so it keeps nothing on the stack: whatever needs room
//! there is a function of its own, which is never inlined.

pub(super) mod actions;
pub(super) mod arithmetic;
pub(super) mod jumps;
pub(super) mod locations;
pub(super) mod turns;

mod chain;
