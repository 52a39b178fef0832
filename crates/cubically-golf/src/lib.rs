//! Searches for the shortest Cubically that prints a text, passes cases, does what a template or
//! some statements do, or leaves given values in memory.
//!
//! A [`Golfer`] is advanced by a budget of work, and can be asked for its best [`Answer`] at any
//! time. Every answer has been run on an engine, and runs unchanged on the C interpreter.
//!
//! ```
//! use oddball_cubically_golf::{Goal, Golfer, Options};
//!
//! let options = Options { width: 100, ..Options::default() };
//! let mut golfer = Golfer::new(Goal::text("0123456789"), &options)?;
//! while !golfer.is_finished() {
//!     golfer.advance(100_000);
//! }
//! assert_eq!(golfer.best().unwrap().code, "[%-]10");
//! # Ok::<(), oddball_cubically_golf::GolfError>(())
//! ```

mod codegen;
mod error;
mod eval;
mod golfer;
mod meter;
mod options;
mod plan;
mod race;
mod search;
mod shard_result;
mod source;
mod spec;
mod target;
#[cfg(test)]
mod testing;
mod text;

pub use error::GolfError;
pub use golfer::{Golfer, Standing};
pub use oddball_cubically_rules::Rule;
pub use oddball_shard::{Shard, ShardError};
pub use options::{Options, Stages};
pub use plan::lowering;
pub use race::StageReport;
pub use shard_result::{MergeError, ShardResult};
pub use spec::goal::{Goal, Source};
pub use spec::judge::{Answer, RuledOut, Scope};
pub use spec::wanted::Wanted;
pub use spec::{Evidence, Failure, Origin, Rejection};
pub use target::start::AfterError;
