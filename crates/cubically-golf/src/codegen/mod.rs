//! Compiles a [`Template`] to plain Cubically that prints the same on every input.
//!
//! | Module | Job |
//! |---|---|
//! | `compiler` | Makes several drafts of a template, and races them with wider and wider beams |
//! | `draft` | Reads a template into blocks, follows what is known and needed, and rewrites it |
//! | `code` | Finds code for a draft's literals, choosing the cube at each place |
//! | `position` | A cube with the way to it |
//!
//! [`Template`]: oddball_cubically::Template

mod code;
mod compiler;
mod draft;
mod position;
#[cfg(test)]
mod tests;

pub(crate) use code::literals::MAX_OPERAND;
pub(crate) use compiler::Compiler;
