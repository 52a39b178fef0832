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
        // A comma after a value separates it from the next case. Numbers have their own.
        let is_whole =
            |it: &str| value::is_value(it) && numbers::shape(it).is_none() || is_call(it);
        let text = text.strip_suffix([',', ';']).filter(|it| is_whole(it)).unwrap_or(text);
        let is_list =
            |it: &&str| it.ends_with(']') && numbers::shape(it).is_some_and(|it| it.count > 0);
        let text = text.strip_suffix('.').filter(is_list).unwrap_or(text);
        Side { indented, text, value: Value::of(text) }
    }

    pub(super) fn shape(&self) -> Option<numbers::Shape> {
        if let Value::Numbers(shape) = self.value { Some(shape) } else { None }
    }

    /// Whether it has brackets, or any count of numbers but one.
    pub(super) fn is_list(&self) -> bool {
        self.shape().is_some_and(|shape| shape.count != 1 || shape.depth > 0)
    }

    pub(super) fn is_text(&self) -> bool {
        matches!(self.value, Value::Text | Value::Fields)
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
        // Most prose shows itself by its first two words, which spares the search for a comment.
        let (word, rest) = words::split_first(self.text);
        let is_prose = !word.is_empty()
            && rest.strip_prefix(' ').is_some_and(|it| it.starts_with(char::is_alphabetic))
            && words::truth(word).is_none();
        let has_comment = |it: Comment<'a>| it.clue != Clue::None && it.before.is_value();
        self.is_value() || !is_prose && self.comment("").is_some_and(has_comment)
    }

    /// The first thing that could be a comment, unless the `other` side has its like.
    pub(super) fn comment(&self, other: &str) -> Option<Comment<'a>> {
        /// A value with more likely places than this before its comment is not worth the time.
        const MAX_TRIED: usize = 8;
        let aside = self.shape().and_then(|it| it.aside.filter(|&c| c == '(' || it.count == 2));
        (self.value == Value::Text || aside.is_some()).then_some(())?;
        let may_start = |rest: &str| {
            MARKS.iter().any(|mark| rest.starts_with(mark))
                || rest.starts_with(|c: char| c.is_alphabetic() || "([*-–—".contains(c))
        };
        let gaps = scan::gaps(self.text).filter(|gap| {
            let (before, rest) = (&self.text[..gap.start], &self.text[gap.end..]);
            let is_in_text = before.ends_with(char::is_alphabetic)
                && rest.starts_with(char::is_alphabetic)
                && words::truth(before).is_none()
                && !(gap.len() > 1 && words::starts_as_note(rest));
            let is_in_list = before.ends_with(',') && !words::starts_as_note(rest);
            let follows_list = before.trim_end_matches('.').ends_with(']');
            (may_start(rest) || follows_list && words::is_english(rest))
                && !is_in_list
                && !is_in_text
        });
        let mut found = gaps.take(MAX_TRIED).filter_map(|gap| {
            let (before, text) = (&self.text[..gap.start], &self.text[gap.end..]);
            // A comment is on the last line, and not beside a picture.
            (!text.contains(['\n', '\r'])).then_some(())?;
            let stopped = before.strip_suffix(['.', ',']).filter(|it| value::is_value(it));
            let before = Side::new(stopped.unwrap_or(before));
            (aside.is_none() || before.shape().is_some_and(|it| it.depth == 0)).then_some(())?;
            let clue = clue(&before, scan::is_wide(&self.text[gap]), text, other)?;
            (!before.is_tall() || before.is_value()).then_some(Comment { before, text, clue })
        });
        let first = found.next()?;
        // In `99 bottles of beer  # a song` the mark starts the comment.
        let marked =
            if first.clue == Clue::None { found.find(|it| it.clue != Clue::None) } else { None };
        marked.or(Some(first))
    }
}

fn is_call(text: &str) -> bool {
    value::call(text).is_some_and(|(_, arguments)| value::is_value(arguments))
}

fn clue(before: &Side<'_>, is_wide: bool, comment: &str, other: &str) -> Option<Clue> {
    let (follows_value, words) = (before.is_value(), words::count(comment));
    let is_strong = if let Some(mark) = MARKS.iter().find(|mark| comment.starts_with(**mark)) {
        let is_spaced = comment.find(scan::is_space).unwrap_or(comment.len()) <= "<--".len();
        let is_shared = other.contains(mark) && !(is_wide && words > 0);
        let says_something = comment.contains(char::is_alphanumeric);
        (says_something && !is_shared && (follows_value || is_spaced || is_wide)).then_some(())?;
        is_wide || follows_value || words > 0 && mark.trim() == *mark
    } else if comment.starts_with(['(', '[']) {
        let inside = value::placeholder(comment.trim_end_matches('.'))?;
        let is_shared = other.contains(&comment[..1])
            && (words < 2 || other.ends_with(scan::CLOSING) && value::call(other).is_none());
        let is_operand = before.text.ends_with(|c| "+-*/^|&=".contains(c)) && words < 2;
        let is_choice = inside.strip_prefix("or ").is_some_and(|it| !words::is_english(it));
        let is_of_text = is_shared || is_operand || is_choice;
        let is_aside =
            comment.starts_with('(') || words > 0 || matches!(before.value, Value::Truth(_));
        (!inside.is_empty() && is_aside && (follows_value || !is_of_text)).then_some(())?;
        follows_value || is_wide && words > 0
    } else if is_wide && words::starts_as_note(comment) && comment.contains(':') {
        true
    } else {
        let is_choice = words::has_any(comment, &["or"]) && !is_wide;
        (follows_value && words >= if is_wide { 1 } else { words::PHRASE } && !is_choice)
            .then_some(())?;
        let is_set_off = words::starts_as_note(comment) || comment.starts_with(['-', '–', '—']);
        if !is_wide && !is_set_off {
            return Some(Clue::None);
        }
        words > 1
    };
    Some(if is_strong { Clue::Strong } else { Clue::Weak })
}
