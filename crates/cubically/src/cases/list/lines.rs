//! Cuts a list into lines, without bullets. A value in quotes or brackets stays in one piece.

use std::ops::Range;

use oddball_text::SyntaxError;

use super::super::quoting::quoted_length;
use super::{numbers, scan, words};

/// Ten for each of the most cases. It keeps the memory for a file of tiny lines in bounds.
const MAX_LINES: usize = 1_000_000;
const BULLETS: [&str; 5] = ["*", "-", "•", "◦", ">"];

/// A line that is not empty. It may hold line ends, within quotes or brackets.
#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    /// Without the white space around it.
    pub(super) text: &'a str,
    /// From 1.
    pub(super) number: usize,
    /// Whether it is the first, or follows an empty line.
    pub(super) starts_paragraph: bool,
    /// Whether it looks like a fence, a rule, an ellipsis or a title.
    pub(super) is_decoration: bool,
}

pub(super) struct List<'a> {
    pub(super) text: &'a str,
    pub(super) lines: Vec<Line<'a>>,
    /// How many bytes of indentation all lines have.
    pub(super) margin: usize,
    /// Whether each line is known to be a case.
    pub(super) is_typed: bool,
}

impl<'a> List<'a> {
    pub(super) fn new(text: &'a str, is_typed: bool) -> Result<List<'a>, SyntaxError> {
        let mut list = List { text, lines: Vec::new(), margin: usize::MAX, is_typed };
        let (mut done, mut searched, mut starts_paragraph) = (0, 0, true);
        for line in oddball_text::lines(text) {
            let mut content = scan::trim(line.text);
            if line.offset < done {
                continue;
            } else if content.is_empty() {
                starts_paragraph = true;
                continue;
            } else if list.lines.len() == MAX_LINES {
                let message = "a list has at most 100,000 cases, on 1,000,000 lines";
                return Err(SyntaxError::new(message, line.span()));
            }
            let span = list.span(content);
            list.margin = list.margin.min(span.start - line.offset);
            if !is_typed && let Some(end) = end_of_open_value(text, span.clone(), &mut searched) {
                done = text[end..].find(['\n', '\r']).map_or(text.len(), |rest| end + rest);
                content = scan::trim(&text[span.start..done]);
            }
            let is_decoration = !is_typed && is_decoration(content);
            list.lines.push(Line {
                text: content,
                number: line.number,
                starts_paragraph,
                is_decoration,
            });
            starts_paragraph = false;
        }
        if !is_typed {
            list.remove_bullets();
        }
        Ok(list)
    }

    /// The lines that are not decoration.
    pub(super) fn content(&self) -> impl Iterator<Item = &Line<'a>> + Clone {
        self.lines.iter().filter(|line| !line.is_decoration)
    }

    /// Whether more than two thirds of the lines that could be cases pass a test.
    pub(super) fn mostly(&self, test: impl Fn(&'a str) -> bool) -> bool {
        let (mut passed, mut failed) = (0, 0);
        for line in self.content() {
            if test(line.text) {
                passed += 1;
            } else if !words::is_prose(line.text) {
                failed += 1;
            }
        }
        passed > 2 * failed && 4 * passed >= self.content().count()
    }

    /// Where a part of the text stands in it. Any other text is placed at the start.
    pub(super) fn span(&self, part: &str) -> Range<usize> {
        let start = part.as_ptr().addr().wrapping_sub(self.text.as_ptr().addr());
        if start <= self.text.len() { start..start + part.len() } else { 0..0 }
    }

    /// The text from one part to another. It has its indentation, if it starts a line.
    pub(super) fn join(&self, first: &str, last: &str) -> &'a str {
        let start = self.span(first).start;
        let before = self.text[..start].trim_end_matches([' ', '\t']);
        let starts_line = before.is_empty() || before.ends_with(['\n', '\r']);
        let start = if starts_line { start.min(before.len() + self.margin) } else { start };
        &self.text[start..self.span(last).end]
    }

    /// Removes what all lines but prose start with: a bullet, or their number, and then backticks.
    fn remove_bullets(&mut self) {
        let after = |text: &'a str, bullet: &str| {
            let rest = text.strip_prefix(bullet).filter(|rest| rest.starts_with(scan::is_space))?;
            Some(scan::trim(rest)).filter(|rest| scan::arrow_length(rest).is_none())
        };
        for bullet in BULLETS {
            self.remove_from_all(|text, _| after(text, bullet));
        }
        for mark in ['.', ')'] {
            self.remove_from_all(|text, index| after(text, &format!("{}{mark}", index + 1)));
        }
        self.remove_from_all(|text, _| {
            text.strip_prefix('`')?.strip_suffix('`').filter(|code| !code.contains('`'))
        });
    }

    fn remove_from_all(&mut self, remove: impl Fn(&'a str, usize) -> Option<&'a str>) {
        let mut shortened = Vec::new();
        for (index, line) in self.lines.iter().enumerate() {
            match remove(line.text, shortened.len()) {
                _ if line.is_decoration => {}
                Some(text) => shortened.push((index, text)),
                None if words::is_remark(line.text) => {}
                None => return,
            }
        }
        if shortened.len() > 1 {
            shortened.into_iter().for_each(|(index, text)| self.lines[index].text = text);
        }
    }
}

fn is_decoration(text: &str) -> bool {
    is_fence(text) || is_rule(text) || is_ellipsis(text) || words::is_title(text)
}

pub(super) fn is_fence(text: &str) -> bool {
    let language = text.strip_prefix("```").or(text.strip_prefix("~~~"));
    language.is_some_and(|name| name.chars().all(|c| c.is_ascii_alphanumeric() || "`-".contains(c)))
}

pub(super) fn is_rule(text: &str) -> bool {
    let is_stroke = |c: char| "-=_*—".contains(c) || ('─'..='╿').contains(&c);
    text.chars().all(|c| is_stroke(c) || "+|: \t".contains(c))
        && text.chars().filter(|&c| is_stroke(c)).count() >= 3
}

/// Dots in place of a case, or of each side of one.
fn is_ellipsis(text: &str) -> bool {
    let is_dots = |word: &str| matches!(word, "..." | ".." | "...." | "…" | "⋮" | "etc" | "etc.");
    let mut words = text.trim_matches(['[', ']', '(', ')']).split_whitespace();
    words.next().is_some_and(is_dots)
        && words.next_back().is_none_or(is_dots)
        && words.all(|word| is_dots(word) || !word.contains(char::is_alphanumeric))
}

/// Where a value ends that a line opens and leaves open: a side in double quotes, or numbers in
/// brackets. No brackets before `searched` close in that way, which keeps the time linear.
fn end_of_open_value(text: &str, line: Range<usize>, searched: &mut usize) -> Option<usize> {
    let content = &text[line.clone()];
    let after_sign = |at: usize| {
        let before = content[..at].trim_end();
        before.is_empty() || before.ends_with(['>', ':', '→'])
    };
    let mut at = 0;
    while let Some(quote) = content[at..].find('"').map(|found| at + found) {
        // Escaped quotes would each be followed to the end of the file.
        (!content[..quote].ends_with('\\')).then_some(())?;
        let end = line.start + quote + quoted_length(&text[line.start + quote..])?;
        if end > line.end {
            let ends_side = text[end..].chars().next().is_none_or(scan::is_space);
            return (after_sign(quote) && ends_side).then_some(end);
        }
        at = end - line.start;
    }
    let numeric = content.trim_end_matches(numbers::is_list_character).len();
    let open = line.start + numeric + content[numeric..].find(scan::OPENING)?;
    if open < *searched || !content.contains(|c: char| c.is_ascii_digit()) && content != "[" {
        return None;
    }
    let mut depth = 0;
    for (at, character) in text[open..].char_indices().map(|(at, c)| (open + at, c)) {
        *searched = at;
        depth += scan::depth_change(character);
        if depth <= 0 && at + 1 >= line.end {
            return (at >= line.end && scan::depth_change(character) < 0).then_some(at);
        } else if !numbers::is_list_character(character) {
            break;
        }
    }
    None
}
