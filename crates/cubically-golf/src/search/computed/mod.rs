//! Golfs for a text that a short program can compute, by writing templates for it.
//!
//! | Module | Job |
//! |---|---|
//! | `search` | Writes, races and shrinks templates, beside the text golfer |
//! | `share` | Gives the work to the text golfer while the templates are behind |
//! | `race` | Compiles the templates, the best with wider and wider beams |
//! | `drafts` | Tries each way to cut the text, and joins a loop to what is left over |
//! | `notice` | Cuts a text into rounds, and describes those as the pieces of a loop |
//! | `write` | Chooses counters, and writes a loop as a template |
//! | `piece`, `formula` | The description of a loop, and the arithmetic between two of its columns |

mod drafts;
mod formula;
mod notice;
mod piece;
mod race;
mod search;
mod share;
#[cfg(test)]
mod tests;
mod write;

pub(crate) use search::ComputedSearch;
