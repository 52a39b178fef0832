//! The characters of the language: what each one does, its ASCII name and its byte.
//!
//! ```
//! let xor = oddball_cubically::language::symbol('⊕').unwrap();
//! assert_eq!((xor.name().as_str(), xor.byte()), ("xor", 0x80));
//! assert_eq!(xor.entry().default_argument(), Some(7));
//! ```

mod entry;
mod kind;
mod table;
pub mod token;

pub use entry::{Entry, Example, Group, Symbol};
pub use kind::{DEFAULT, Kind, Letter, Operator};
pub use table::{entries, symbol, symbols};
pub use token::kind;
