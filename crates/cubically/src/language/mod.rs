//! The characters of the language: what each one does, its ASCII name and its byte.
//!
//! ```
//! let xor = oddball_cubically::language::symbol('⊕').unwrap();
//! assert_eq!((xor.name().as_str(), xor.byte()), ("xor", 0x80));
//! assert_eq!(xor.entry().default_argument(), Some(7));
//! ```
//!
//! A program is a string of [tokens](token). A [`Command`] is one of them with its [`Argument`]s,
//! and a [`Decoder`] makes of it one [`Operation`] for each call. Each has an [`Effect`].
//!
//! ```
//! use oddball_cubically::language::{Command, Parts};
//!
//! let effect = Command::at(b":17", 0).effect();
//! assert_eq!((effect.reads, effect.writes), (Parts::CUBE | Parts::INPUT, Parts::NOTEPAD));
//! ```

mod argument;
mod command;
mod effect;
mod entry;
mod kind;
mod operation;
mod operator;
mod table;
pub mod token;

pub use argument::{Argument, DEFAULT, variable};
pub(crate) use command::END;
pub use command::{Command, commands};
pub use effect::{Effect, Parts};
pub use entry::{Entry, Example, Group, Symbol};
pub use kind::{Kind, Letter, Parameter};
pub use operation::{Decoder, Operand, Operation, Source, Written};
pub use operator::Operator;
pub use table::{entries, symbol, symbols};
pub use token::kind;
