//! What an answer must do, and the judge that holds every offer to it.
//!
//! | Module | Job |
//! |---|---|
//! | `goal`, `wanted` | What a golfer asks for |
//! | `demands` | The [`Spec`] that a goal comes to: a start, cases and a last state |
//! | `reference`, `similar` | Cases from a program that the answer must agree with |
//! | `reads` | Which reads an answer may have |
//! | `coincidence` | Whether the cases are too few to vouch for an answer |
//! | `check`, `judge` | The full check of one program, and the best that has passed it |
//! | `tester`, `verifier` | The quick checks: of many candidates on a few cases, and of one on many |

mod check;
pub(crate) mod coincidence;
mod demands;
pub(crate) mod goal;
pub(crate) mod judge;
pub(crate) mod reads;
mod reference;
mod similar;
pub(crate) mod tester;
pub(crate) mod verifier;
pub(crate) mod wanted;

pub use check::{Failure, Rejection};
pub(crate) use check::{check_source, difference_on_every_sample};
pub(crate) use demands::Spec;
pub use demands::{Evidence, Origin};
