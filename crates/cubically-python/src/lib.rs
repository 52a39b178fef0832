//! Reads a subset of Python into the Cubically golfer's structured statements.
//!
//! ```
//! use oddball_cubically_ir::statements::Interpreter;
//!
//! let python = oddball_cubically_python::read("print(sum(map(int, input().split())))")?;
//! let mut interpreter = Interpreter::new(&python.streamed);
//! assert_eq!(interpreter.run(b"1 2 3\n", 1000), Ok(&b"6\n"[..]));
//! # Ok::<(), oddball_text::SyntaxError>(())
//! ```

mod passes;
mod syntax;
mod translate;

use oddball_cubically_ir::statements::Program;
use oddball_text::SyntaxError;

/// The longest source that [`read`] takes.
pub const MAX_SOURCE_BYTES: usize = 64 << 10;
/// How deep brackets, and blocks, may nest.
const MAX_NESTING: usize = 100;

/// A Python program as statements, twice over.
#[derive(Clone, Debug)]
pub struct Translation {
    /// Does all that the Python does, and so defines the domain.
    pub reference: Program,
    /// Prints the same in the domain, and is the one to compile. It does not store a list that is
    /// gone through once, and may skip assertions once its answer is known.
    pub streamed: Program,
}

/// Translates a Python program, or says where and why it is outside the subset.
pub fn read(source: &str) -> Result<Translation, SyntaxError> {
    if source.len() > MAX_SOURCE_BYTES {
        let at = source.floor_char_boundary(MAX_SOURCE_BYTES);
        return Err(SyntaxError::new("the program is longer than the limit of 64 KiB", at..at));
    }
    // The parser's tree can be as deep as the source is long, and it is dropped recursively.
    let stack = (8 << 20) + 512 * source.len();
    stacker::maybe_grow(stack, stack, || {
        let (program, notes) = translate::translate(&syntax::parse(source, false)?)?;
        passes::run(program, notes)
    })
}
