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

/// The quotes that editors put in place of `"`. A text that opens with one ends at the next.
const CURLY_QUOTES: [char; 3] = ['“', '”', '„'];
/// What editors put in place of `-`.
const MINUS_SIGNS: [char; 2] = ['−', '–'];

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
    if let Some(length) = in_quotes(text) {
        return Some((length, LiteralKind::Text));
    }
    if let Some(hole) = ["…", "..."].into_iter().find(|hole| text.starts_with(hole)) {
        return Some((hole.len(), LiteralKind::Hole));
    }
    let rest = text.strip_prefix('#')?;
    if let Some(length) = in_quotes(rest) {
        return Some((1 + length, LiteralKind::Number));
    }
    let digits = rest.strip_prefix(is_minus).unwrap_or(rest);
    let after = digits.trim_start_matches(|character: char| character.is_ascii_digit());
    Some((text.len() - after.len(), LiteralKind::Number))
}

fn is_minus(character: char) -> bool {
    character == '-' || MINUS_SIGNS.contains(&character)
}

/// The length of the quoted text with which `text` starts, if it does. An open one takes the rest.
fn in_quotes(text: &str) -> Option<usize> {
    if text.starts_with('"') {
        return Some(quoted_length(text).unwrap_or(text.len()));
    }
    let inside = text.strip_prefix(CURLY_QUOTES)?;
    let rest = inside.split_once(CURLY_QUOTES).map_or("", |(_, rest)| rest);
    Some(text.len() - rest.len())
}

/// The source as it was typed, before an editor changed its minus signs and line ends. Each place
/// in it stays the same.
pub(super) fn as_typed(source: &str) -> String {
    let mut typed = String::with_capacity(source.len());
    for piece in source.split_inclusive('\n') {
        let line = piece.strip_suffix('\n').map_or(piece, |line| line.trim_end_matches('\r'));
        typed += &line.replace('\r', "\n").replace(MINUS_SIGNS, "-  ");
        typed += &piece[line.len()..];
    }
    typed
}

/// The bytes of a text in either kind of quotes. A line end in it is a newline, however it was saved.
fn text(written: &str) -> Result<Vec<u8>, SyntaxError> {
    let Some(inside) = written.strip_prefix(CURLY_QUOTES) else {
        unquote(written)?;
        return Ok(unquote(&written.replace("\r\n", "\n").replace('\r', "\n"))?.0);
    };
    let opening = written.len() - inside.len();
    let inside =
        inside.strip_suffix(CURLY_QUOTES).filter(|it| !it.contains('"')).ok_or_else(|| {
            SyntaxError::new("this curly quote is not closed by another", 0..opening)
                .with_help(r#"write a text in straight quotes, as in `"Fizz"`"#)
        })?;
    text(&format!("\"{inside}\"")).map_err(|error| match error.span.start {
        0 => SyntaxError { span: 0..opening, ..error },
        _ => error.shifted(opening - 1),
    })
}

/// What a literal stands for. An error's place is within `written`.
pub(super) fn value(written: &str, kind: LiteralKind) -> Result<Value, SyntaxError> {
    Ok(match kind {
        LiteralKind::Text => Value::Text(text(written)?),
        LiteralKind::Number => Value::Number(number(written)?),
        LiteralKind::Hole => Value::Hole,
    })
}

fn number(written: &str) -> Result<i32, SyntaxError> {
    let error = |message: String| SyntaxError::new(message, 0..written.len());
    match &written[1..] {
        quoted if in_quotes(quoted).is_some() => {
            match text(quoted).map_err(|error| error.shifted(1))?[..] {
                [byte] => Ok(byte.into()),
                ref bytes => Err(error(format!("this must be one byte, but is {}", bytes.len()))),
            }
        }
        sign if sign.chars().all(is_minus) => Err(error("this `#` has no number".into())
            .with_help(r#"write a number as in `#100`, `#-5` or `#"a"`"#)),
        digits => digits.replace(MINUS_SIGNS, "-").parse().map_err(|_| {
            error("this number does not fit in 32 bits".into()).with_help(format!(
                "numbers go from {} to {}",
                i32::MIN,
                i32::MAX
            ))
        }),
    }
}
