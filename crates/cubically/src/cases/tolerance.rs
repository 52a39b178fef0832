//! The white space that output may have beyond what a case expects.

use std::fmt;
use std::str::FromStr;

use oddball_text::SyntaxError;

/// What output may have beyond what a case expects. The default is nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Tolerance {
    /// One more newline at its end.
    pub newline: TrailingNewline,
    /// [Blanks](is_blank) at the end of each line of a text, and after a truth value or a list.
    pub spaces: bool,
}

/// Whether output may have one more newline at its end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum TrailingNewline {
    /// It may not.
    #[default]
    Exact,
    /// It may.
    Optional,
}

/// Whether code.golf's judge drops the byte from the end of a line: ASCII white space but a newline.
#[inline]
pub fn is_blank(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\x0B' | b'\x0C' | b'\r')
}

/// A text without the blanks at its end.
pub(super) fn without_blanks(text: &[u8]) -> &[u8] {
    &text[..text.iter().rposition(|&byte| !is_blank(byte)).map_or(0, |last| last + 1)]
}

impl Tolerance {
    #[inline]
    pub(super) fn allows_newline(self) -> bool {
        self.newline == TrailingNewline::Optional
    }

    /// Whether the byte may stand at the end of a line, though it is not expected.
    #[inline]
    pub fn allows_blank(self, byte: u8) -> bool {
        self.spaces && is_blank(byte)
    }
}

impl From<TrailingNewline> for Tolerance {
    fn from(newline: TrailingNewline) -> Tolerance {
        Tolerance { newline, spaces: false }
    }
}

/// The fingerprints of stored results depend on this.
impl fmt::Display for Tolerance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.newline, if self.spaces { " spaces" } else { "" })
    }
}

impl fmt::Display for TrailingNewline {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            TrailingNewline::Exact => "exact",
            TrailingNewline::Optional => "optional",
        })
    }
}

impl FromStr for TrailingNewline {
    type Err = SyntaxError;

    fn from_str(text: &str) -> Result<TrailingNewline, SyntaxError> {
        let choices = [TrailingNewline::Exact, TrailingNewline::Optional];
        choices
            .into_iter()
            .find(|choice| choice.to_string() == text)
            .ok_or_else(|| SyntaxError::new("the rule is `exact` or `optional`", 0..text.len()))
    }
}
