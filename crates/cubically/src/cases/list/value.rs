//! What one side of one case looks like.

use oddball_text::SyntaxError;

use super::super::case::Expected;
use super::super::quoting::unquote;
use super::numbers::{self, Shape};
use super::{scan, words};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Value {
    /// Nothing, or `<empty>` and its like.
    Empty,
    Quoted,
    Numbers(Shape),
    Truth(bool),
    /// Several values that are not all numbers, as in `["a", 2]`. It is read as a text.
    Mixed,
    /// Several columns of a table that are not all numbers.
    Fields,
    /// Numbers, lists or quoted texts, with `or` between them.
    Choice,
    /// Anything else.
    Text,
}

impl Value {
    pub(super) fn of(side: &str) -> Value {
        // A bare `nothing` may be a text, but hardly `empty string`.
        let description = placeholder(side).or(side.contains(' ').then_some(side));
        let is_whole = |it: &Shape| !it.is_mixed || it.aside.is_none() && !it.has_ellipsis;
        if side.is_empty() || description.is_some_and(words::says_nothing) {
            Value::Empty
        } else if is_quoted(side) {
            Value::Quoted
        } else if let Some(truth) = words::truth(side) {
            Value::Truth(truth)
        } else if let Some(shape) = numbers::visit(side, |_| {}).filter(is_whole) {
            if shape.is_mixed { Value::Mixed } else { Value::Numbers(shape) }
        } else if has_or(side) && are_choices(side) {
            Value::Choice
        } else {
            Value::Text
        }
    }
}

/// Whether a side is written as a value, and so is neither prose nor a bare text.
pub(super) fn is_value(side: &str) -> bool {
    !side.is_empty() && Value::of(side) != Value::Text
}

/// Whether the parts of a side are values of one sort. Those of `1, 2 or 3` are not.
fn are_choices(side: &str) -> bool {
    // Lists in brackets may differ in length.
    let size = |part: &str| match numbers::shape(part) {
        Some(it) if it.has_ellipsis => None,
        Some(it) => Some(if it.depth > 0 { 0 } else { it.count }),
        None => is_value(part).then_some(usize::from(!part.starts_with(scan::OPENING))),
    };
    let first = choices(side).next().and_then(size);
    first.is_some() && choices(side).all(|part| size(part) == first)
}

fn is_quoted(side: &str) -> bool {
    scan::any_quoted_length(side) == Some(side.len())
}

/// The words in a side such as `<empty>`, which describes a text.
pub(super) fn placeholder(side: &str) -> Option<&str> {
    let pairs = [('<', '>'), ('(', ')'), ('[', ']'), ('{', '}'), ('*', '*'), ('_', '_')];
    pairs.iter().find_map(|&(open, close)| side.strip_prefix(open)?.strip_suffix(close))
}

/// The parts of `3 or 4` and `3 (or 4)`. A side with too many has one more than a case can accept.
pub(super) fn choices(side: &str) -> impl Iterator<Item = &str> {
    let side = side.strip_suffix(')').filter(|it| it.contains(" (or ")).unwrap_or(side);
    let side = side.strip_prefix("Either ").or(side.strip_prefix("either ")).unwrap_or(side);
    let or_length = |text: &str| {
        let all = [", or ", " or ", " OR ", " (or "];
        all.iter().find(|or| text.starts_with(**or)).map(|or| or.len())
    };
    scan::split(side, scan::signs(side, or_length)).take(Expected::MAX_CHOICES + 1)
}

pub(super) fn has_or(side: &str) -> bool {
    (side.contains("or ") || side.contains(" OR ")) && choices(side).nth(1).is_some()
}

/// The name and the arguments of a call such as `f(3, 4)`, `a[3]` or `./f 3`.
pub(super) fn call(side: &str) -> Option<(&str, &str)> {
    if let Some(command) = side.trim_start_matches("$ ").strip_prefix("./") {
        return command.split_once(' ');
    }
    side.ends_with([')', ']']).then_some(())?;
    let (name, rest) = side.split_at(side.find(['(', '['])?);
    let is_name = name.starts_with(char::is_alphabetic)
        && name.chars().all(|c| c.is_alphanumeric() || "_.?'".contains(c));
    (is_name && scan::is_one_group(rest)).then(|| (name, scan::trim(&rest[1..rest.len() - 1])))
}

/// The bytes of a side that starts with a quote. Its line ends are read as LF.
pub(super) fn unquoted(side: &str) -> Result<Vec<u8>, SyntaxError> {
    if !side.starts_with('"') {
        let mut inside = side.chars();
        inside.next();
        inside.next_back();
        return Ok(with_line_feeds(inside.as_str()).into());
    }
    unquote(side)?;
    Ok(unquote(&with_line_feeds(side)).expect("line ends are in no escape").0)
}

fn with_line_feeds(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}
