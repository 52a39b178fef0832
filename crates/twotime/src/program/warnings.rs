//! Warnings for text that has a meaning, but probably not the one that its writer meant.

use std::collections::HashSet;
use std::ops::Range;

use oddball_text::SyntaxError;

use super::labels;
use crate::half::SYMBOLS;
use crate::{Half, look_alikes};

impl Half {
    /// Where [`Half::parse`] may not read `text` as it was meant: look-alikes of instructions,
    /// hyphens within words, instructions after a `#`, and a label `x:` or `y:`.
    ///
    /// Each kind is reported once, at its first place.
    pub fn warnings(text: &str) -> Vec<SyntaxError> {
        let mut warnings = Warnings::new(text);
        for line in oddball_text::lines(text) {
            let comment = line.text.find('#').unwrap_or(line.text.len());
            if let Some(at) = line.text[comment..].find(SYMBOLS) {
                let at = line.offset + comment + at;
                let help = "`#` starts a comment only in a program file";
                warnings.add(at..at + 1, "this runs, though it follows a `#`", help);
            }
            warnings.check_look_alikes(line.span());
            warnings.check_hyphens(line.offset..line.offset + comment);
        }
        if let Some(label) = labels::find(text).next() {
            let help = "give each half by itself, or both in a program file";
            warnings.add(label.span, "within one half, this label is only a comment", help);
        }
        warnings.finish()
    }
}

/// The warnings for one text, with no message twice.
pub(super) struct Warnings<'a> {
    text: &'a str,
    list: Vec<SyntaxError>,
    seen_look_alikes: HashSet<&'a str>,
}

impl<'a> Warnings<'a> {
    pub(super) fn new(text: &'a str) -> Warnings<'a> {
        Warnings { text, list: Vec::new(), seen_look_alikes: HashSet::new() }
    }

    pub(super) fn add(&mut self, span: Range<usize>, message: &str, help: &str) {
        if self.list.iter().all(|warning| warning.message != message) {
            self.list.push(SyntaxError::new(message, span).with_help(help));
        }
    }

    pub(super) fn check_look_alikes(&mut self, code: Range<usize>) {
        for found in look_alikes::find(&self.text[code.clone()]) {
            if self.seen_look_alikes.insert(found.text) {
                self.list.push(found.warning().shifted(code.start));
            }
        }
    }

    pub(super) fn check_hyphens(&mut self, code: Range<usize>) {
        let text = &self.text[code.clone()];
        if let Some((at, _)) = text.match_indices('-').find(|&(at, _)| joins_words(text, at)) {
            let at = code.start + at;
            let help = "if it belongs to a comment, reword that, or in a file start it with `#`";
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
