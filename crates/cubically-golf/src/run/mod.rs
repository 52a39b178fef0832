//! Counting work, so that a search can pause.

pub(crate) mod task;
