//! Compiles [commands](oddball_cubically_ir::commands) to plain Cubically that prints the same on
//! every input.
//!
//! | Module | Job |
//! |---|---|
//! | `compiler` | Compiles one draft with wider and wider beams, and makes its rivals |
//! | `draft` | Cuts the commands into blocks, analyses them and rewrites them |
//! | `code` | Finds code for a draft's literals, choosing the cube at each place |
//! | `position` | A cube with the way to it |

mod code;
mod compiler;
mod draft;
mod position;
#[cfg(test)]
mod tests;

pub(crate) use code::literals::MAX_OPERAND;
pub(crate) use compiler::Compiler;
