//! Finds the literals and holes in a template's text.

use std::ops::Range;

use oddball_text::SyntaxError;

use crate::cases::{quoted_length, unquote};
use crate::language::token;
use crate::program::lex::COMMENT;
use crate::program::literal::Value;

/// What a marked part of a template is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LiteralKind {
    /// `"Fizz"`, a command that prints a text.
    Text,
    /// `#100` or `#"a"`, an argument.
    Number,
    /// `…` or `...`.
    Hole,
}

/// Each literal outside the comments, well formed or not.
pub(super) fn spans(source: &str) -> Vec<(Range<usize>, LiteralKind)> {
    let mut spans = Vec::new();
    let mut in_comment = false;
    let mut at = 0;
    while let Some(character) = source[at..].chars().next() {
        in_comment ^= token::byte(character) == Some(COMMENT);
        match extent(&source[at..]).filter(|_| !in_comment) {
            Some((length, kind)) => {
                spans.push((at..at + length, kind));
                at += length;
            }
            None => at += character.len_utf8(),
        }
    }
    spans
}

/// The length and the kind of the literal with which `text` starts, if it does.
fn extent(text: &str) -> Option<(usize, LiteralKind)> {
    let in_quotes = |text: &str| quoted_length(text).unwrap_or(text.len());
    if text.starts_with('"') {
        return Some((in_quotes(text), LiteralKind::Text));
    }
    if let Some(hole) = ["…", "..."].into_iter().find(|hole| text.starts_with(hole)) {
        return Some((hole.len(), LiteralKind::Hole));
    }
    let rest = text.strip_prefix('#')?;
    if rest.starts_with('"') {
        return Some((1 + in_quotes(rest), LiteralKind::Number));
    }
    let digits = rest.strip_prefix('-').unwrap_or(rest);
    let after = digits.trim_start_matches(|character: char| character.is_ascii_digit());
    Some((text.len() - after.len(), LiteralKind::Number))
}

/// What a literal stands for. An error's place is within `written`.
pub(super) fn value(written: &str, kind: LiteralKind) -> Result<Value, SyntaxError> {
    Ok(match kind {
        LiteralKind::Text => Value::Text(unquote(written)?.0),
        LiteralKind::Number => Value::Number(number(written)?),
        LiteralKind::Hole => Value::Hole,
    })
}

fn number(written: &str) -> Result<i32, SyntaxError> {
    let error = |message: String| SyntaxError::new(message, 0..written.len());
    match &written[1..] {
        quoted if quoted.starts_with('"') => {
            match unquote(quoted).map_err(|error| error.shifted(1))?.0[..] {
                [byte] => Ok(byte.into()),
                ref bytes => Err(error(format!("this must be one byte, but is {}", bytes.len()))),
            }
        }
        "" | "-" => Err(error("this `#` has no number".into())
            .with_help(r#"write a number as in `#100`, `#-5` or `#"a"`"#)),
        digits => digits.parse().map_err(|_| {
            error("this number does not fit in 32 bits".into()).with_help(format!(
                "numbers go from {} to {}",
                i32::MIN,
                i32::MAX
            ))
        }),
    }
}
