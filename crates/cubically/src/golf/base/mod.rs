//! What the searches share. Nothing here knows of any one search.
//!
//! - Running a search: [`options`], [`search`], [`task`] and [`judge`].
//! - Where it starts and what it must meet: [`after`] and [`start`] for a text or a state, and
//!   [`problem`] for cases.
//! - Editing a whole program: [`subject`], [`syntax`] and [`constants`].
//! - The machine as a search sees it: [`code`], [`operators`], [`turn`], [`cube`], [`detour`],
//!   [`state`] and [`context`].
//! - Finding code that prints or loads one value: [`target`], [`arithmetic`] and [`beam`], with
//!   their helpers.

pub(crate) mod after;
pub(crate) mod arithmetic;
pub(crate) mod bare;
pub(crate) mod beam;
mod cells;
pub(crate) mod code;
pub(crate) mod code_tree;
pub(crate) mod constants;
pub(crate) mod context;
pub(crate) mod cube;
pub(crate) mod detour;
mod expand;
pub(crate) mod heuristic;
pub(crate) mod judge;
pub(crate) mod operators;
pub(crate) mod options;
pub(crate) mod problem;
pub(crate) mod search;
mod simd;
pub(crate) mod start;
pub(crate) mod state;
pub(crate) mod subject;
pub(crate) mod syntax;
pub(crate) mod target;
pub(crate) mod task;
#[cfg(test)]
pub(crate) mod testing;
#[cfg(test)]
mod tests;
pub(crate) mod turn;
