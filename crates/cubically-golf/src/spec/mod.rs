//! What an answer must do.

pub(crate) mod after;
pub(crate) mod problem;
pub(crate) mod start;
pub(crate) mod subject;
