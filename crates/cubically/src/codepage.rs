//! The code page, with one byte for each character, and the score that follows from it.
//!
//! ```
//! use oddball_cubically::codepage;
//!
//! assert_eq!(codepage::score("+5⊕1@\n"), 5);
//! assert_eq!(codepage::encode("+5 ⊕1@")?, b"+5\x801@");
//! assert_eq!(codepage::decode(b"+5\x801@").unwrap(), "+5⊕1@");
//! # Ok::<(), oddball_text::SyntaxError>(())
//! ```

use oddball_text::SyntaxError;

use crate::language::token::{byte, character};
use crate::program::lex::{self, BLANK, COMMENT, UNKNOWN};

/// A byte that stands for no character.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("byte 0x{byte:02X} at offset {offset} is not in the code page")]
pub struct DecodeError {
    /// The byte.
    pub byte: u8,
    /// How many bytes come before it.
    pub offset: usize,
}

/// Whether a program is scored at one byte a character, and not by its UTF-8.
pub fn covers(text: &str) -> bool {
    text.chars().all(|character| byte(character).is_some() || lex::is_blank(character))
}

/// The length of a program as an answer counts it. Spaces count; carriage returns and one last
/// newline do not.
pub fn score(text: &str) -> usize {
    let text = text.trim_end_matches('\r');
    let text = text.strip_suffix('\n').unwrap_or(text);
    let length = if covers(text) { text.chars().count() } else { text.len() };
    length - text.matches('\r').count()
}

/// Writes a program in the code page. That has no blanks, so they are dropped, unless that would
/// change the program.
pub fn encode(text: &str) -> Result<Vec<u8>, SyntaxError> {
    let mut bytes = Vec::with_capacity(text.len());
    let (mut in_comment, mut in_count, mut blank_after_count) = (false, false, None);
    for (span, token) in lex::characters(text) {
        match token {
            UNKNOWN => {
                let message = format!("{:?} is not in the code page", &text[span.clone()]);
                return Err(SyntaxError::new(message, span));
            }
            COMMENT => in_comment = !in_comment,
            _ if in_comment => {}
            BLANK if in_count => (in_count, blank_after_count) = (false, Some(span)),
            BLANK => {}
            b'0'..=b'9' => {
                if let Some(blank) = blank_after_count {
                    let message = "without this blank, the digit after it would join the count";
                    let help =
                        "the code page has no blanks: write the digit as a repeat, as in `[2]1`";
                    return Err(SyntaxError::new(message, blank).with_help(help));
                }
            }
            _ => (in_count, blank_after_count) = (token == b']', None),
        }
        if token != BLANK {
            bytes.push(token);
        }
    }
    Ok(bytes)
}

/// Reads a program that is written in the code page.
pub fn decode(bytes: &[u8]) -> Result<String, DecodeError> {
    let character = |(offset, &byte)| character(byte).ok_or(DecodeError { byte, offset });
    bytes.iter().enumerate().map(character).collect()
}
