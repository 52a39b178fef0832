//! Reads a half that is given by itself, as by `-x` or in a box of the playground.

use oddball_text::SyntaxError;

use super::warnings::Warnings;
use super::{arguments, labels};
use crate::Half;
use crate::notation::without_comment;

impl Half {
    /// Reads a half. `#` starts a comment that ends with its line. Other characters than `+-<>[]`
    /// are comments too, but `.`, `,` and look-alikes of instructions are refused.
    pub fn parse(text: &str) -> Result<Half, SyntaxError> {
        let mut pieces = Vec::new();
        for line in oddball_text::lines(text) {
            if arguments::start(line.text) {
                return Err(SyntaxError::new("this is a whole program, not one half", line.span())
                    .with_help("give each half by itself, without its `-x` or `-y`"));
            }
            pieces.push(line.offset..line.offset + without_comment(line.text).len());
        }
        Half::parse_pieces(text, &pieces)
    }

    /// Where [`Half::parse`] may not read `text` as it was meant: hyphens within words, instructions
    /// in a comment that follows code, and a label `x:` or `y:`.
    ///
    /// Each kind is reported once, at its first place.
    pub fn warnings(text: &str) -> Vec<SyntaxError> {
        let mut warnings = Warnings::new(text);
        for line in oddball_text::lines(text) {
            let code = without_comment(line.text);
            if code.trim().is_empty() || arguments::start(code) {
                continue;
            }
            let end = line.offset + code.len();
            warnings.check_hyphens(line.offset..end);
            warnings.check_comment(end..line.span().end);
            if let Some(label) = labels::find(code).next() {
                let span = line.offset + label.span.start..line.offset + label.span.end;
                let help = "give each half by itself, or both in a program file";
                warnings.add(span, "within one half, this label is only a comment", help);
            }
        }
        warnings.finish()
    }
}
