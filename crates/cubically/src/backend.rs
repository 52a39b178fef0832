//! What a compiler to machine code needs. It serves `oddball-cubically-native`, and changes with it.

pub use crate::cube::packed::Packed;
pub use crate::engine::state::Locations;
pub use crate::vm::blocks::{Action, Op, Test};
pub use crate::vm::context::Context;
pub use crate::vm::meter::Cost;
pub use crate::vm::native::jit::{Code, Compile, Jit, Perform, Predict};
pub use crate::vm::native::region::{CubeForm, Jump, Node, Region};
pub use crate::vm::registers::{FOUND, INPUT, NOTEPAD, NOWHERE, Register, UNSOLVED, shows_cube};
