//! What every parser says of a text that it cannot accept.

use std::ops::Range;

/// A fault in a text, with the bytes that it concerns.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct SyntaxError {
    /// What is wrong, in lower case and without a full stop.
    pub message: String,
    /// The bytes of the text that are wrong. It is empty where something is missing.
    pub span: Range<usize>,
    /// How to put it right.
    pub help: Option<String>,
}

impl SyntaxError {
    /// An error about the bytes `span`.
    pub fn new(message: impl Into<String>, span: Range<usize>) -> SyntaxError {
        SyntaxError { message: message.into(), span, help: None }
    }

    /// Adds advice.
    #[must_use]
    pub fn with_help(self, help: impl Into<String>) -> SyntaxError {
        SyntaxError { help: Some(help.into()), ..self }
    }

    /// The same error, for a text of which the parsed part starts at byte `offset`.
    #[must_use]
    pub fn shifted(self, offset: usize) -> SyntaxError {
        SyntaxError { span: self.span.start + offset..self.span.end + offset, ..self }
    }
}
