//! Test cases: inputs, and what a program must do with each.
//!
//! [`Cases`] come from a challenge's pasted list, from TOML or from code. A [`Matcher`] follows a
//! program's output byte by byte, and a [`Trial`] runs a program on one case.
//!
//! ```
//! use oddball_cubically::cases::Cases;
//! use oddball_cubically::{Options, Program};
//!
//! let cases: Cases = "6 7 -> 42\n2 2 -> 4".parse()?;
//! let add = Program::parse("$:$+7%")?;
//! let verdict = |index| cases.trial(index, &add, Options::default()).finish();
//! assert_eq!(verdict(0).outcome.to_string(), "byte 1 of the output is wrong, at step 5");
//! assert!(verdict(1).passed());
//! # Ok::<(), oddball_cubically::SyntaxError>(())
//! ```

mod agreement;
mod case;
mod excerpt;
mod inputs;
mod list;
mod long_arrays;
mod matcher;
mod quoting;
mod set;
mod tolerance;
mod toml_bytes;
mod toml_file;
mod trial;

pub use case::{Case, Expected, is_separator};
pub use excerpt::Excerpt;
pub use inputs::Inputs;
pub use list::Reading;
pub use matcher::{Matcher, Progress};
pub use quoting::quote;
pub(crate) use quoting::{quoted_length, unquote};
pub use set::{Cases, CasesError, Format, ReadOptions};
pub use tolerance::{Tolerance, TrailingNewline, is_blank};
pub use trial::{Outcome, Trial, Verdict};
