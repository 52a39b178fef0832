//! The Cubically golfer's two representations of a program, and the lowering from one to the other.

pub mod commands;
pub mod lower;
pub mod range;
pub mod statements;
