//! Cubically, the language whose memory is a Rubik's cube.
//!
//! [`Program::parse`] reads a program, and a [`Vm`] runs it. The [`Stepper`] is slower but knows
//! where it is, a [`Timeline`] can also go backwards, and a [`Debugger`] adds breakpoints. None of
//! them touches a terminal, a file or a clock: each takes a budget, and can be resumed.
//!
//! ```
//! use oddball_cubically::{Io, Options, Program, Status};
//!
//! let mut vm = Vm::new(&Program::parse("RD3F2%5")?, Options::default());
//! let mut output = Vec::new();
//! let status = vm.run(&mut Io::new(&mut std::io::empty(), &mut output), 1000)?;
//! assert_eq!((status, &output[..]), (Status::Finished, &b"32"[..]));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![allow(missing_docs)]

pub mod answer;
pub mod cases;
mod check;
pub mod codepage;
pub mod cube;
mod cubers;
pub mod debugger;
pub mod differences;
mod dump;
pub mod engine;
pub mod language;
mod location;
mod memory;
pub mod program;
mod solver;
mod stepper;
pub mod svg;
pub mod template;
#[cfg(test)]
mod testing;
mod timeline;
mod vm;
mod warning;

pub use cube::{Cube, Face, Size, SizeError, Turn};
pub use debugger::Debugger;
pub use differences::FileForm;
pub use engine::{Echo, Fault, FaultKind, Io, Options, Status};
pub use location::Location;
pub use memory::Memory;
pub use oddball_text::SyntaxError;
pub use program::Program;
pub use stepper::{Place, Stepper};
pub use template::{LiteralKind, Template};
pub use timeline::{Halt, Timeline};
pub use vm::Vm;
pub use warning::{Difference, Warning};
