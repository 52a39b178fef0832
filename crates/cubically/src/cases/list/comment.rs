//! Parts a value from a comment after it.

use super::value::{self, Value};
use super::{scan, words};

const MARKS: [&str; 7] = ["#", "//", "/*", "<-", "←", "-- ", "; "];

/// A side in two parts.
#[derive(Clone, Copy)]
pub(super) struct Commented<'a> {
    pub(super) value: &'a str,
    pub(super) comment: &'a str,
    /// Whether the comment could not as well be the end of a text.
    pub(super) is_certain: bool,
}

impl Commented<'_> {
    /// Whether the comment reads as a remark.
    pub(super) fn is_wordy(&self) -> bool {
        words::count(self.comment) >= words::PHRASE
    }
}

/// Finds a comment in a side that is no value as it stands. A mark that the `other` side has too is
/// likely to be part of both texts.
pub(super) fn split<'a>(side: &'a str, other: &str) -> Option<Commented<'a>> {
    /// A value with more gaps than this before its comment is a list, whose gaps are not looked at.
    const MAX_TRIED: usize = 8;
    let gaps = scan::signs(side, |rest| Some(scan::gap_length(rest)).filter(|&gap| gap > 0));
    let starts_comment = |rest: &str| {
        MARKS.iter().any(|mark| rest.starts_with(mark))
            || rest.starts_with(|c: char| c.is_alphabetic() || "([".contains(c))
    };
    let is_likely = |gap: &std::ops::Range<usize>| {
        let (value, rest) = (&side[..gap.start], &side[gap.end..]);
        let is_word = rest.starts_with(char::is_alphabetic);
        starts_comment(rest)
            && !value.ends_with(',')
            && (!is_word || scan::is_wide(&side[gap.clone()]))
    };
    gaps.filter(is_likely).take(MAX_TRIED).find_map(|gap| {
        let (value, comment) = (&side[..gap.start], &side[gap.end..]);
        let is_wide = scan::is_wide(&side[gap]);
        let follows_value = Value::of(value) != Value::Text;
        let has_words = words::count(comment) > 0;
        let is_certain = if let Some(mark) = MARKS.iter().find(|mark| comment.starts_with(**mark)) {
            let says_something = comment.contains(char::is_alphanumeric);
            let is_spaced = comment.split(scan::is_space).next().is_some_and(|it| it.len() <= 3);
            let is_shared = other.contains(mark) && !(is_wide && has_words);
            (says_something && !is_shared && (follows_value || is_spaced)).then_some(())?;
            is_wide || follows_value || has_words && mark.trim() == *mark
        } else if comment.starts_with(['(', '[']) {
            let is_round = comment.starts_with('(');
            let inside = value::placeholder(comment.trim_end_matches('.'))?;
            let is_shared = other.contains(&comment[..1])
                && (words::count(comment) < 2 || other.ends_with(scan::CLOSING));
            (!inside.is_empty()
                && (is_round || has_words || matches!(Value::of(value), Value::Truth(_))))
            .then_some(())?;
            (follows_value || !is_shared).then_some(())?;
            follows_value || is_wide && has_words
        } else {
            (follows_value && has_words).then_some(())?;
            words::count(comment) > 1
        };
        Some(Commented { value, comment, is_certain })
    })
}

/// Whether a side is a value, with or without a comment.
pub(super) fn starts_with_value(side: &str) -> bool {
    value::is_value(side) || split(side, "").is_some_and(|side| value::is_value(side.value))
}
