//! The VM's side of machine code: which loops to compile, and how to enter and leave them.
//!
//! `explore` follows blocks from the start of a loop, with the open loops and calls as part of each
//! position, so a `region` is a plain graph that needs no stacks. `jit` has it compiled once it has
//! run for long enough, with a profile of its `branches`, and an `entry` runs it and puts the state
//! right.

pub(super) mod branches;
mod entry;
mod explore;
pub(crate) mod jit;
pub(crate) mod region;

pub(super) use entry::Entry;
