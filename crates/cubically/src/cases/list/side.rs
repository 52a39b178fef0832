//! One side of a case, and the comment that may end it.

use super::value::{self, Value};
use super::{numbers, scan, words};

const MARKS: [&str; 7] = ["#", "//", "/*", "<-", "←", "-- ", "; "];

#[derive(Clone, Copy)]
pub(super) struct Side<'a> {
    /// With the indentation of its first line.
    pub(super) indented: &'a str,
    pub(super) text: &'a str,
    pub(super) value: Value,
}

/// The end of a side that could be a comment. Its column decides.
#[derive(Clone, Copy)]
pub(super) struct Comment<'a> {
    pub(super) before: Side<'a>,
    pub(super) text: &'a str,
    pub(super) clue: Clue,
}

/// What sets a comment off.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Clue {
    /// Nothing, but that words follow a value, as they do in `99 bottles of beer`.
    None,
    /// A mark or brackets, which could as well be the end of a text.
    Weak,
    Strong,
}

impl<'a> Side<'a> {
    pub(super) fn new(indented: &'a str) -> Side<'a> {
        let text = scan::trim(indented);
        // A comma after a value parts it from the next case. Numbers have their own.
        let ends_value = |bare: &&str| {
            matches!(Value::of(bare), Value::Quoted | Value::Truth(_)) || is_call(bare)
        };
        let text = text.strip_suffix([',', ';']).filter(ends_value).unwrap_or(text);
        Side { indented, text, value: Value::of(text) }
    }

    pub(super) fn shape(&self) -> Option<numbers::Shape> {
        if let Value::Numbers(shape) = self.value { Some(shape) } else { None }
    }

    pub(super) fn is_tall(&self) -> bool {
        self.text.contains(['\n', '\r'])
    }

    /// Whether it is a value or a call, and so neither prose nor a bare text.
    pub(super) fn is_value(&self) -> bool {
        self.value != Value::Text || is_call(self.text)
    }

    /// Whether it is a value, with or without a comment.
    pub(super) fn starts_with_value(&self) -> bool {
        self.is_value()
            || self.comment("").is_some_and(|it| it.clue != Clue::None && it.before.is_value())
    }

    /// The first thing that could be a comment, unless the `other` side has its like.
    pub(super) fn comment(&self, other: &str) -> Option<Comment<'a>> {
        /// A value with more likely places than this before its comment is not worth the time.
        const MAX_TRIED: usize = 8;
        let has_aside = self.shape().is_some_and(|shape| shape.aside.is_some() && shape.count == 2);
        (self.value == Value::Text || has_aside).then_some(())?;
        let may_start = |rest: &str| {
            MARKS.iter().any(|mark| rest.starts_with(mark))
                || rest.starts_with(|c: char| c.is_alphabetic() || "([*".contains(c))
        };
        let gaps = scan::gaps(self.text).filter(|gap| {
            let (before, rest) = (&self.text[..gap.start], &self.text[gap.end..]);
            let is_in_text = before.ends_with(char::is_alphabetic)
                && rest.starts_with(char::is_alphabetic)
                && words::truth(before).is_none();
            may_start(rest) && !before.ends_with(',') && !is_in_text
        });
        let mut found = gaps.take(MAX_TRIED).filter_map(|gap| {
            let (before, text) = (Side::new(&self.text[..gap.start]), &self.text[gap.end..]);
            let is_in_picture =
                text.contains(['\n', '\r']) || before.is_tall() && !before.is_value();
            let clue = clue(&before, scan::is_wide(&self.text[gap]), text, other)?;
            (!is_in_picture).then_some(Comment { before, text, clue })
        });
        let first = found.next()?;
        // In `99 bottles of beer  # a song` the mark starts the comment.
        let marked =
            if first.clue == Clue::None { found.find(|it| it.clue != Clue::None) } else { None };
        marked.or(Some(first))
    }
}

impl Comment<'_> {
    /// Whether it reads as a remark.
    pub(super) fn is_wordy(&self) -> bool {
        words::count(self.text) >= words::PHRASE
    }
}

fn is_call(text: &str) -> bool {
    value::call(text).is_some_and(|(_, arguments)| value::is_value(arguments))
}

fn clue(before: &Side<'_>, is_wide: bool, comment: &str, other: &str) -> Option<Clue> {
    let (follows_value, words) = (before.is_value(), words::count(comment));
    let is_strong = if let Some(mark) = MARKS.iter().find(|mark| comment.starts_with(**mark)) {
        let is_spaced =
            comment.split(scan::is_space).next().is_some_and(|it| it.len() <= "<--".len());
        let is_shared = other.contains(mark) && !(is_wide && words > 0);
        let says_something = comment.contains(char::is_alphanumeric);
        (says_something && !is_shared && (follows_value || is_spaced)).then_some(())?;
        is_wide || follows_value || words > 0 && mark.trim() == *mark
    } else if comment.starts_with(['(', '[']) {
        let inside = value::placeholder(comment.trim_end_matches('.'))?;
        let is_shared =
            other.contains(&comment[..1]) && (words < 2 || other.ends_with(scan::CLOSING));
        let is_aside =
            comment.starts_with('(') || words > 0 || matches!(before.value, Value::Truth(_));
        (!inside.is_empty() && is_aside && (follows_value || !is_shared)).then_some(())?;
        follows_value || is_wide && words > 0
    } else {
        let is_choice = words::has_any(comment, &["or"]) && !is_wide;
        (follows_value && words >= if is_wide { 1 } else { words::PHRASE } && !is_choice)
            .then_some(())?;
        if !is_wide {
            return Some(Clue::None);
        }
        words > 1
    };
    Some(if is_strong { Clue::Strong } else { Clue::Weak })
}
