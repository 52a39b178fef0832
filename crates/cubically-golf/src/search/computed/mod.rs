//! Golfs for a text that a short program can compute, by writing templates for it.
//!
//! | Module | Job |
//! |---|---|
//! | `search` | Enters each template in the race |
//! | `drafts` | Tries each way to cut the text, and joins a loop to what is left over |
//! | `notice` | Cuts a text into rounds, and describes those as the pieces of a loop |
//! | `write` | Chooses counters, and writes a loop as a template |
//! | `piece`, `formula` | The description of a loop, and the arithmetic between two of its columns |

mod drafts;
mod formula;
mod notice;
mod piece;
mod search;
#[cfg(test)]
mod tests;
mod write;

pub(crate) use search::entrant;
