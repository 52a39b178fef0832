//! What Cubically costs: turns, arithmetic and constants, and the beam that finds code for one value.

pub(crate) mod arithmetic;
pub(crate) mod bare;
pub(crate) mod beam;
mod cells;
pub(crate) mod code;
pub(crate) mod code_tree;
pub(crate) mod constants;
pub(crate) mod context;
pub(crate) mod cost;
pub(crate) mod cube;
pub(crate) mod detour;
mod expand;
pub(crate) mod heuristic;
pub(crate) mod operators;
pub(crate) mod phrases;
pub(crate) mod repeats;
pub(crate) mod runs;
mod simd;
pub(crate) mod start;
pub(crate) mod state;
pub(crate) mod syntax;
#[cfg(test)]
pub(crate) mod testing;
#[cfg(test)]
mod tests;
pub(crate) mod turn;
pub(crate) mod turn_search;
pub(crate) mod value;
pub(crate) mod writer;
