//! The sides of a column, without what is no part of them: a function's name, or a comment.

use super::comment::{self, Commented};
use super::draft::Doubt;
use super::value::{self, Value};
use super::{numbers, scan, words};

/// One side of a case, without its comment.
#[derive(Clone, Copy)]
pub(super) struct Side<'a> {
    /// With the indentation of its first line.
    pub(super) indented: &'a str,
    pub(super) text: &'a str,
    pub(super) value: Value,
}

impl<'a> Side<'a> {
    fn new(indented: &'a str) -> Side<'a> {
        let text = scan::trim(indented);
        Side { indented, text, value: Value::of(text) }
    }

    pub(super) fn shape(&self) -> Option<numbers::Shape> {
        if let Value::Numbers(shape) = self.value { Some(shape) } else { None }
    }

    pub(super) fn is_tall(&self) -> bool {
        self.text.contains(['\n', '\r'])
    }

    /// Inputs are more often texts with such marks in them, so less is taken for a comment there.
    fn comment(&self, other: &str, position: Position) -> Option<Commented<'a>> {
        let has_aside = self.shape().is_some_and(|shape| shape.aside.is_some() && shape.count == 2);
        ((self.value == Value::Text || has_aside) && !self.is_tall()).then_some(())?;
        let split = comment::split(self.text, other)?;
        let follows_value =
            Value::of(split.value) != Value::Text || value::call(split.value).is_some();
        let is_aside = split.comment.starts_with('(') && words::has_letter(split.comment);
        match position {
            Position::Output => Some(split),
            Position::Above if follows_value => Some(split),
            Position::Before if follows_value && is_aside && !split.value.ends_with(')') => {
                Some(split)
            }
            Position::Before if !is_aside => None,
            _ => split.is_wordy().then_some(Commented { is_certain: false, ..split }),
        }
    }
}

/// Where the sides of a column stand.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Position {
    /// Before the output, on its line.
    Before,
    /// Inputs that end their lines.
    Above,
    Output,
}

/// If all inputs are calls of one function, they are its arguments.
pub(super) fn without_calls(sides: Vec<Side<'_>>) -> Result<Vec<Side<'_>>, Doubt<'_>> {
    /// Fewer calls than this may be texts, unless their arguments are values.
    const FEWEST: usize = 3;
    let name = sides.iter().find_map(|side| value::call(side.text)).map(|(name, _)| name);
    let arguments = |text| value::call(text).filter(|call| Some(call.0) == name).map(|call| call.1);
    let calls = Vec::from_iter(sides.iter().filter_map(|side| arguments(side.text)));
    let are_calls = calls.len() >= FEWEST || calls.iter().all(|it| value::is_value(it));
    match sides.iter().find(|side| arguments(side.text).is_none()) {
        None if are_calls => Ok(calls.into_iter().map(Side::new).collect()),
        Some(side) if calls.len() >= FEWEST * (sides.len() - calls.len()) => {
            let help = "write the arguments alone, or put each input in double quotes";
            Err(Doubt::between(side.text, "a text, like the other inputs", "a faulty call", help))
        }
        _ => Ok(sides),
    }
}

/// Each side is given with the other side of its case.
pub(super) fn without_comments<'a>(
    written: impl Iterator<Item = (&'a str, &'a str)>,
    position: Position,
) -> Result<Vec<Side<'a>>, Doubt<'a>> {
    let with_comment = |(text, other)| {
        let side = Side::new(text);
        (side, side.comment(other, position))
    };
    let all = Vec::from_iter(written.map(with_comment));
    // What every case has is part of the pattern of its texts, unless it reads as a remark. A remark
    // that only some outputs have is a comment.
    let is_pattern = all.iter().all(|(_, split)| split.is_some_and(|split| !split.is_wordy()));
    let drops_remarks =
        position == Position::Output && all.iter().any(|(_, split)| split.is_none());
    let choose = |&(side, split): &(Side<'a>, Option<Commented<'a>>)| match split {
        Some(split) if split.is_certain || drops_remarks && split.is_wordy() => {
            Ok(Side::new(split.value))
        }
        Some(split) if !is_pattern => {
            let help = "put the text in double quotes, or delete the comment";
            Err(Doubt::between(split.comment, "a comment", "the end of the text", help))
        }
        _ => Ok(side),
    };
    all.iter().map(choose).collect()
}
