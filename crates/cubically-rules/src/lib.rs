//! Finds the rule behind some test cases or a text, as a program of the golfer's Python subset.
//!
//! ```
//! use oddball_cubically::cases::Cases;
//! use oddball_cubically_rules::Search;
//!
//! let cases = Cases::parse("1 -> 1\n2 -> 4\n3 -> 9\n7 -> 49\n12 -> 144", Default::default())?;
//! let mut search = Search::new(&cases, 1 << 26);
//! while !search.is_finished() {
//!     search.advance();
//! }
//! assert!(search.best().unwrap().to_string().contains("n * n"));
//! # Ok::<(), oddball_cubically::SyntaxError>(())
//! ```
//!
//! | Module | Job |
//! |---|---|
//! | `search` | Shares the work among the holes of all sketches |
//! | `sketch` | Programs that read and print in the right form, with a hole for each value |
//! | [`describe`] | Takes outputs apart into texts, numbers, choices and loops |
//! | `solve` | The methods that find a term for one hole |
//! | [`enumerate`] | Lists terms from the bottom up, one for each vector of values |
//! | `helpers`, `cost`, `evaluate`, `term` | What a term is made of, how simple it is, and what it comes to |

mod cost;
pub mod describe;
pub mod enumerate;
mod evaluate;
mod helpers;
mod search;
mod sketch;
mod solve;
mod term;

pub use search::{Rule, Search};
pub use solve::linear::{gcd, whole_combination};
