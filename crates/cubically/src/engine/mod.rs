//! Running a program. `step` defines every command, and both engines work on one state.

pub(crate) mod code;
pub(crate) mod counting;
mod fault;
pub(crate) mod io;
mod observer;
mod options;
pub(crate) mod random;
mod splice;
pub(crate) mod state;
mod step;
pub(crate) mod work;

pub use fault::{Fault, FaultKind};
pub use io::Io;
pub(crate) use observer::{Event, Observer, Unobserved};
pub use options::{Echo, Options, Status};
