//! Answers for Code Golf Stack Exchange, as the command line and the playground post them.
//!
//! What a reader copies from the rendered post is the code that was given, whatever it contains.
//! This crate knows no machine, so it takes code as text.
//!
//! ```
//! let post = oddball_post::Post::two_time("[-]", ">");
//! assert_eq!(post.markdown(), "# Two-time Brainfuck, 4 bytes\n\n```\nx: [-]\ny: >\n```\n");
//! assert!(post.warnings().is_empty());
//! ```

mod machines;
mod markdown;
mod post;

pub use machines::Score;
pub use post::Post;
