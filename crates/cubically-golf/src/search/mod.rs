//! The searches.

pub(crate) mod compile;
pub(crate) mod computed;
pub(crate) mod domain;
pub(crate) mod exhaustive;
pub(crate) mod mutation;
pub(crate) mod peephole;
pub(crate) mod rules;
pub(crate) mod state;
pub(crate) mod text_and_state;
