//! Compiles a [`Template`] to plain Cubically that prints the same on every input.
//!
//! | Module | Job |
//! |---|---|
//! | `search`, `check` | The compiler as the golfer sees it, and the test of each answer |
//! | `compiler` | Makes several drafts of a template, and races them with wider and wider beams |
//! | `draft` | Reads a template into blocks, follows what is known and needed, and rewrites it |
//! | `code` | Finds code for a draft's literals, choosing the cube at each place |
//! | `position` | A cube with the way to it |
//!
//! [`Template`]: oddball_cubically::Template

mod check;
mod code;
mod compiler;
mod draft;
mod position;
mod race;
mod search;
#[cfg(test)]
mod tests;

pub(crate) use code::literals::MAX_OPERAND;
pub(crate) use compiler::Compiler;
pub(crate) use race::Drafts;
pub(crate) use search::TemplateSearch;
