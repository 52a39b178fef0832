//! Compiles [commands](oddball_cubically_ir::commands) to plain Cubically that prints the same on
//! every input.
//!
//! | Module | Job |
//! |---|---|
//! | `compiler` | Compiles one draft with wider and wider beams, and makes its rivals |
//! | `draft` | Cuts the commands into blocks, analyses them and rewrites them |
//! | `code` | Finds code for a draft's literals, choosing the cube at each place |
//! | `operands` | The numbers that a face can show, and their products |
//! | `position` | A cube with the way to it |
//! | `validation` | Shows that a changed program does the same on every input |

mod code;
mod compiler;
mod draft;
mod operands;
mod position;
#[cfg(test)]
mod tests;
mod validation;

pub(crate) use compiler::Compiler;
pub(crate) use operands::{MAX_OPERAND, smooth_part};
pub(crate) use validation::Validator;
