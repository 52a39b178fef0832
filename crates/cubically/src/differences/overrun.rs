//! When the C interpreter may run on past the end of a program.
//!
//! It marks no end, and relies on getting zeroed memory for its tokens and its commands. A buffer
//! that is larger than all the memory that it has used and freed must come fresh from the system,
//! and so ends in zeros. Any other may hold old text, depending on the C library.

use crate::language::{self, Kind};
use crate::program::Unexpanded;
use crate::program::lex::BLANK;

/// Its buffers grow by this many entries. It zeroes only the first of the tokens' steps.
const ENTRIES_PER_STEP: u64 = 1024;
const BYTES_PER_TOKEN: u64 = 4;
const BYTES_PER_COMMAND: u64 = 408;
/// It frees two file buffers of this size, and takes one back.
const FILE_BUFFER: u64 = 4096;

/// The memory that the C interpreter frees while it reads a text and writes out its repeats.
pub(super) struct Freed {
    bytes: u64,
    /// The size of the buffer that holds the text, which the next repeat replaces.
    text_buffer: u64,
}

impl Freed {
    /// After a file of this size has been read.
    pub(super) fn new(bytes: u64) -> Freed {
        let text_buffer = (bytes / ENTRIES_PER_STEP + 1) * ENTRIES_PER_STEP;
        Freed { bytes: FILE_BUFFER + text_buffer, text_buffer }
    }

    /// Adds a repeat. `text` and `body` are the sizes of the whole text and of its own, before it.
    pub(super) fn repeat(&mut self, text: u64, body: u64, count: u64) {
        let scratch = text.saturating_add((body + 1).saturating_mul(count));
        self.bytes = self.bytes.saturating_add(scratch).saturating_add(self.text_buffer);
        self.text_buffer = text.saturating_add(body + 1).saturating_mul(count);
    }

    pub(super) fn may_overrun(&self, code: &Unexpanded) -> bool {
        let unzeroed_buffer = match (code.repeats.length as u64).div_ceil(ENTRIES_PER_STEP) {
            0 | 1 => ENTRIES_PER_STEP * BYTES_PER_COMMAND,
            steps => steps * ENTRIES_PER_STEP * BYTES_PER_TOKEN,
        };
        self.bytes >= unzeroed_buffer && !ends_with_stop(&code.tokens)
    }
}

/// Whether the last command, newlines aside, is a bare `&` that nothing skips.
fn ends_with_stop(tokens: &[u8]) -> bool {
    let kinds = tokens.iter().rev().filter(|&&token| token != BLANK);
    let mut kinds = kinds.map(|&token| language::kind(token));
    let is_command = |kind: &Kind| !kind.is_argument() && *kind != Kind::Syntax;
    kinds.find(|&kind| kind != Kind::Return) == Some(Kind::Stop)
        && !matches!(kinds.find(is_command), Some(Kind::SkipIfZero | Kind::SkipUnlessZero))
}
