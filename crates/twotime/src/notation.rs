//! The way both tapes and goals are written: a row of values, one of which may be in brackets.

use std::fmt;
use std::ops::Range;

use oddball_text::SyntaxError;

use crate::look_alikes::is_minus;

pub(crate) const MAX_CELLS: usize = 65_536;

/// A row as it was written.
#[derive(Clone, Debug)]
pub(crate) struct Row<T> {
    pub(crate) values: Vec<T>,
    pub(crate) pointer: Option<usize>,
}

/// Reads values set apart by spaces or commas. `value` reads one, or says what is wrong with it.
pub(crate) fn parse_row<T>(
    text: &str,
    value: impl Fn(&str, Range<usize>) -> Result<T, String>,
) -> Result<Row<T>, SyntaxError> {
    let mut row = Row { values: Vec::new(), pointer: None };
    let mut tokens = tokens(text).peekable();
    let (mut bare_gap, mut thousands) = (false, None);
    while let Some((mut token, mut span)) = tokens.next() {
        let bracketed = token == "[";
        if bracketed {
            if row.pointer.replace(row.values.len()).is_some() {
                return Err(SyntaxError::new("there is only one pointer", span));
            }
            (token, span) = tokens.next().unwrap_or(("", text.len()..text.len()));
        }
        if matches!(token, "" | "[" | "]" | ",") {
            return Err(SyntaxError::new("a value is missing here", span));
        }
        if row.values.len() == MAX_CELLS {
            return Err(SyntaxError::new(format!("the limit is {MAX_CELLS} cells"), span));
        }
        let value = value(token, span.clone());
        row.values.push(value.map_err(|message| SyntaxError::new(message, span.clone()))?);
        if follows_thousands_comma(text, &span) {
            bare_gap |= token.starts_with('0');
            thousands.get_or_insert(span.clone());
        }
        if bracketed && tokens.next_if(|next| next.0 == "]").is_none() {
            return Err(SyntaxError::new("a `]` is missing after this value", span)
                .with_help("brackets go around the one cell under the pointer, as in `[0] 0 0`"));
        }
        bare_gap |= tokens.next_if(|next| next.0 == ",").is_none() && tokens.peek().is_some();
    }
    if let (true, Some(span)) = (bare_gap, thousands) {
        return Err(SyntaxError::new("this may be a cell or a group of thousands", span)
            .with_help("write numbers without commas, or put a space after each comma"));
    }
    if row.values.is_empty() {
        return Err(SyntaxError::new("a tape needs a cell, as in `[0] 0 0`", 0..text.len()));
    }
    Ok(row)
}

/// Whether `span` is like the `500` of `1,500`.
fn follows_thousands_comma(text: &str, span: &Range<usize>) -> bool {
    span.len() == 3
        && text[span.clone()].bytes().all(|byte| byte.is_ascii_digit())
        && matches!(text.as_bytes()[..span.start], [.., b'0'..=b'9', b','])
}

/// Brackets, commas and the words between them.
fn tokens(text: &str) -> impl Iterator<Item = (&str, Range<usize>)> {
    let mut end = 0;
    std::iter::from_fn(move || {
        let rest = text[end..].trim_start();
        let start = text.len() - rest.len();
        let word = rest.find(|c: char| c.is_whitespace() || matches!(c, '[' | ']' | ','));
        end = start + word.map_or(rest.len(), |length| length.max(1));
        (start < end).then(|| (&text[start..end], start..end))
    })
}

/// A line up to its `#`, in a half, a program or a case.
pub(crate) fn without_comment(line: &str) -> &str {
    line.split_once('#').map_or(line, |(code, _)| code)
}

/// Whether it is the `*` that stands for any value.
pub(crate) fn is_wildcard(word: &str) -> bool {
    matches!(word, "*" | "∗")
}

/// Reads a whole number, whose minus sign may be a typographic one.
pub(crate) fn parse_number(word: &str) -> Result<i64, String> {
    use std::num::IntErrorKind::{NegOverflow, PosOverflow};
    word.replace(is_minus, "-").parse::<i64>().map_err(|error| match error.kind() {
        PosOverflow | NegOverflow => "this is beyond the limit of a 64-bit cell".into(),
        _ => "this is not a whole number".into(),
    })
}

pub(crate) fn write_row<T: fmt::Display>(
    f: &mut fmt::Formatter<'_>,
    values: impl IntoIterator<Item = T>,
    pointer: Option<usize>,
) -> fmt::Result {
    values.into_iter().enumerate().try_for_each(|(index, value)| {
        let gap = if index == 0 { "" } else { " " };
        if pointer == Some(index) { write!(f, "{gap}[{value}]") } else { write!(f, "{gap}{value}") }
    })
}
