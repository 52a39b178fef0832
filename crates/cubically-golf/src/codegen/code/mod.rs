//! Finds code for a draft's literals, and writes the program.
//!
//! `joins` says which places must have the same cube, and `script` lists what is to be done, with
//! the ways that `literals` knows for each. `beam` goes through the script once, choosing the
//! turns, and `assemble` puts the blocks' code between the brackets.

pub(super) mod assemble;
pub(super) mod beam;
mod comparisons;
mod joins;
mod literals;
mod node;
mod ranking;
pub(super) mod script;
mod step;
mod texts;
pub(super) mod tools;
mod turning;
