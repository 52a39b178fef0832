//! Cubically, the language whose memory is a Rubik's cube.
//!
//! [`Program::parse`] reads a program, and a [`Vm`] runs it. The [`Stepper`] is slower but knows
//! where it is, a [`Timeline`] can also go backwards, and a [`Debugger`](debugger::Debugger) adds breakpoints. None of
//! them touches a terminal, a file or a clock: each takes a budget, and can be resumed.
//!
//! A tool that works on code itself, as the golfer does, has [`syntax`] for the text, [`language`]
//! for what each command means, [`differences`] for the C interpreter, and [`interpreter`].
//!
//! ```
//! use oddball_cubically::{Io, Options, Program, Status, Vm};
//!
//! let mut vm = Vm::new(&Program::parse("RD3F2%5")?, Options::default());
//! let mut output = Vec::new();
//! let status = vm.run(&mut Io::new(&mut std::io::empty(), &mut output), 1000)?;
//! assert_eq!((status, &output[..]), (Status::Finished, &b"32"[..]));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod answer;
pub mod backend;
pub mod cases;
mod check;
pub mod codepage;
mod cube;
mod cubers;
pub mod debugger;
pub mod differences;
mod dump;
mod engine;
pub mod interpreter;
pub mod language;
mod location;
mod memory;
mod program;
mod solver;
mod stepper;
pub mod svg;
pub mod syntax;
mod template;
#[cfg(test)]
mod testing;
mod timeline;
mod vm;
mod warning;

pub use cube::{Cube, Face, Size, SizeError, Turn};
pub use differences::file::FileForm;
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
