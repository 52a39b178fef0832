//! Golfs for a text.
//!
//! From the top down:
//!
//! | Module | Job |
//! |---|---|
//! | `search`, `climb` | Enter plans in the race, and make small changes to the best |
//! | `plan` | Chooses the bytes that get a variable, and the phrases that get a function |
//! | `attempt` | Follows one plan at one width, to a whole program |
//! | `fragments` | Prints a text from any state, without a plan, for the other searches |
//! | `repeat` | Writes a run of the text as a repeat |
//! | `walk` | Takes the beam through a section of the text |
//! | `round`, `homes`, `functions`, `variables`, `scope` | What those draw on |

mod attempt;
mod climb;
mod fragments;
mod functions;
mod homes;
mod plan;
mod repeat;
mod round;
mod scope;
mod search;
#[cfg(test)]
mod tests;
mod variables;
mod walk;

pub(crate) use fragments::{Fragment, Request, fragments};
pub(crate) use search::{entrant, first_answer};
