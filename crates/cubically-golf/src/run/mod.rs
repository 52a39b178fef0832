//! Running searches: the count of work, and the judge that keeps the best answer.

pub(crate) mod judge;
pub(crate) mod options;
pub(crate) mod search;
pub(crate) mod task;
