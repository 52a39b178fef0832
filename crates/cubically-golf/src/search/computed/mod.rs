//! Golfs for a text that a short program can compute, by writing templates for it.
//!
//! | Module | Job |
//! |---|---|
//! | `search` | Enters each template in the race |
//! | `drafts` | Tries each way to cut the text, and joins a loop to what is left over |
//! | `write` | Chooses counters, and writes a loop as a template |
//! | `formula` | The arithmetic between two columns of a loop |

mod drafts;
mod formula;
mod search;
#[cfg(test)]
mod tests;
mod write;

pub(crate) use search::entrant;
