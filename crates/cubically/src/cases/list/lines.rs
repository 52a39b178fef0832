//! Cuts a list into lines, without bullets, and says how much each looks like prose. A value in
//! quotes or brackets stays in one piece.

use std::ops::Range;

use oddball_text::SyntaxError;

use super::super::quoting::quoted_length;
use super::{numbers, scan, words};

/// Ten for each of the most cases. It keeps the memory for a file of tiny lines in bounds.
const MAX_LINES: usize = 1_000_000;
/// A list shows its layout within so many lines, so that a long one is read only once.
pub(super) const LONGEST_PREFACE: usize = 100;
const BULLETS: [&str; 5] = ["*", "-", "•", "◦", ">"];

/// What a line looks like by itself. The later, the less likely it is to be part of a case.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
    Data,
    /// A few words, which are prose among numbers.
    Words,
    /// Prose among short texts too.
    Sentence,
    /// A comment, a heading or a note, which is prose even among sentences.
    Caption,
    /// A fence, a rule, an ellipsis or a title.
    Decoration,
}

/// A line that is not empty. It may hold line ends, within quotes or brackets.
#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    /// Without the white space around it.
    pub(super) text: &'a str,
    /// From 1.
    pub(super) number: usize,
    /// Whether it is the first, or follows an empty line.
    pub(super) starts_paragraph: bool,
    pub(super) kind: Kind,
    /// Whether it is a fence or a title, which unlike a rule is no part of a picture.
    pub(super) is_break: bool,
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
            let kind = if is_typed { Kind::Data } else { Kind::of(content) };
            let is_break = kind == Kind::Decoration && is_break(content);
            let number = line.number;
            list.lines.push(Line { text: content, number, starts_paragraph, kind, is_break });
            starts_paragraph = false;
        }
        if !is_typed {
            list.remove_bullets();
        }
        Ok(list)
    }

    /// The lines that are not decoration.
    pub(super) fn content(&self) -> impl Iterator<Item = &Line<'a>> + Clone {
        self.lines.iter().filter(|line| line.kind != Kind::Decoration)
    }

    /// The first of them, which show the layout.
    pub(super) fn preface(&self) -> impl Iterator<Item = &Line<'a>> + Clone {
        self.content().take(LONGEST_PREFACE)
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

    /// How many characters stand before a part on its line.
    pub(super) fn column(&self, part: &str) -> usize {
        let before = self.text[..self.span(part).start].chars().rev();
        before.take_while(|&c| c != '\n' && c != '\r').count()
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
                _ if line.kind == Kind::Decoration => {}
                Some(text) => shortened.push((index, text)),
                None if line.kind >= Kind::Sentence => {}
                None => return,
            }
        }
        if shortened.len() > 1 {
            for (index, text) in shortened {
                let kind = Kind::of(text).min(Kind::Caption);
                self.lines[index] = Line { text, kind, ..self.lines[index] };
            }
        }
    }
}

impl Kind {
    fn of(text: &str) -> Kind {
        if is_break(text) || is_rule(text) || is_ellipsis(text) {
            Kind::Decoration
        } else if words::is_comment(text) {
            Kind::Caption
        } else if words::count(text) == 0 {
            Kind::Data
        } else if words::is_caption(text) {
            Kind::Caption
        } else if words::is_sentence(text) {
            Kind::Sentence
        } else if words::is_phrase(text) {
            Kind::Words
        } else {
            Kind::Data
        }
    }
}

fn is_break(text: &str) -> bool {
    let language = text.strip_prefix("```").or(text.strip_prefix("~~~"));
    let is_name = |name: &str| name.chars().all(|c| c.is_ascii_alphanumeric() || "`-".contains(c));
    language.is_some_and(is_name) || words::is_title(text)
}

pub(super) fn is_rule(text: &str) -> bool {
    let is_stroke = |c: char| "-=_*—".contains(c) || ('─'..='╿').contains(&c);
    text.chars().all(|c| is_stroke(c) || "+|: \t".contains(c))
        && (text == "|" || text.chars().filter(|&c| is_stroke(c)).count() >= 3)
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
