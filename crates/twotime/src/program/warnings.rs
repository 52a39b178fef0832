//! Warnings for text that has a meaning, but probably not the one that its writer meant.

use std::ops::Range;

use oddball_text::SyntaxError;

use crate::half::SYMBOLS;

/// The warnings for one text, with no message twice.
pub(super) struct Warnings<'a> {
    text: &'a str,
    list: Vec<SyntaxError>,
}

impl<'a> Warnings<'a> {
    pub(super) fn new(text: &'a str) -> Warnings<'a> {
        Warnings { text, list: Vec::new() }
    }

    pub(super) fn add(&mut self, span: Range<usize>, message: &str, help: &str) {
        if self.list.iter().all(|warning| warning.message != message) {
            self.list.push(SyntaxError::new(message, span).with_help(help));
        }
    }

    pub(super) fn check_hyphens(&mut self, code: Range<usize>) {
        let text = &self.text[code.clone()];
        if let Some((at, _)) = text.match_indices('-').find(|&(at, _)| joins_words(text, at)) {
            let at = code.start + at;
            let help = "if it belongs to a comment, reword that, or start it with `#`";
            self.add(at..at + 1, "this hyphen runs as the instruction `-`", help);
        }
    }

    /// For a comment that follows code on its line.
    pub(super) fn check_comment(&mut self, comment: Range<usize>) {
        let text = &self.text[comment.clone()];
        if let Some((at, _)) = text.match_indices(SYMBOLS).find(|&(at, _)| !joins_words(text, at)) {
            let at = comment.start + at;
            let help = "remove the `#` if this is code, or give the comment a line of its own";
            self.add(at..at + 1, "this does not run, because it follows a `#`", help);
        }
    }

    pub(super) fn finish(mut self) -> Vec<SyntaxError> {
        self.list.sort_by_key(|warning| warning.span.start);
        self.list
    }
}

/// Whether the byte at `at` is like the hyphen of `add-one`.
fn joins_words(text: &str, at: usize) -> bool {
    text[..at].ends_with(char::is_alphabetic)
        && text[at..].strip_prefix('-').is_some_and(|rest| rest.starts_with(char::is_alphabetic))
}
