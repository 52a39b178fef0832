//! Cases as challenges print them: one to a line, with an arrow between input and output.

use std::ops::Range;

use oddball_text::SyntaxError;

use super::case::{Case, Expected, truth_word};
use super::quoting::{quoted_length, unquote};

const ARROWS: [&str; 3] = ["->", "=>", "→"];
/// After a space these are arrows too: nobody who writes `1 --> 2` means the input `1 -`.
const LONG_ARROWS: [&str; 2] = ["-->", "==>"];

impl Case {
    /// Reads one line of a list, such as `6 7 -> 42` or `"a\nb" => truthy`.
    pub fn parse(line: &str) -> Result<Case, SyntaxError> {
        let content = trimmed(line, 0..line.len());
        if let Some(at) = line[content.clone()].find(['\n', '\r']) {
            let at = content.start + at;
            return Err(SyntaxError::new("a case is one line", at..at + 1)
                .with_help(r#"a side in quotes can hold a newline, as in `"a\nb"`"#));
        }
        let arrow = only_arrow(line, content)?;
        let input = read_side(line, trimmed(line, 0..arrow.start))?;
        let output = trimmed(line, arrow.end..line.len());
        let expected = match truth_word(&line[output.clone()]) {
            Some(truthy) => Expected::Truthy(truthy),
            None => Expected::Output(read_side(line, output)?),
        };
        Ok(Case::new(input, expected))
    }
}

/// Each case of a list, with its place.
pub(super) fn read(text: &str) -> impl Iterator<Item = Result<(Case, Range<usize>), SyntaxError>> {
    oddball_text::lines(text).filter(|line| !line.text.trim().is_empty()).map(|line| {
        let case = Case::parse(line.text).map_err(|error| error.shifted(line.offset))?;
        Ok((case, trimmed(text, line.span())))
    })
}

/// Part of a text, without the white space around it.
fn trimmed(text: &str, part: Range<usize>) -> Range<usize> {
    let start = part.end - text[part.clone()].trim_start().len();
    start..start + text[part].trim().len()
}

fn only_arrow(line: &str, content: Range<usize>) -> Result<Range<usize>, SyntaxError> {
    // In `5" -> 5"` the quotes are plain characters, though they pair up around the arrow.
    let mut found = first_two_arrows(line, content.start, true);
    if found.is_empty() {
        let first_side = content.start + quoted_length(&line[content.start..]).unwrap_or(0);
        found = first_two_arrows(line, first_side, false);
    }
    match &found[..] {
        [arrow] => Ok(arrow.clone()),
        [_, second, ..] => Err(SyntaxError::new("this line has a second arrow", second.clone())
            .with_help("put a side in double quotes if an arrow is part of it")),
        [] => {
            let text = &line[content.clone()];
            let is_toml =
                ["[[case]]", "size =", "trailing-newline"].iter().any(|key| text.starts_with(key));
            Err(SyntaxError::new("this line has no arrow", content).with_help(match is_toml {
                true => "a file is read as TOML only if its name ends in `.toml`",
                false => "write the input, then `->`, `=>` or `→`, then the output",
            }))
        }
    }
}

fn first_two_arrows(line: &str, mut at: usize, mut heeds_quotes: bool) -> Vec<Range<usize>> {
    let mut found = Vec::new();
    while let Some(character) = line[at..].chars().next().filter(|_| found.len() < 2) {
        let rest = &line[at..];
        let long = LONG_ARROWS.iter().filter(|_| line[..at].ends_with(char::is_whitespace));
        if let Some(arrow) = ARROWS.iter().chain(long).find(|&arrow| rest.starts_with(arrow)) {
            found.push(at..at + arrow.len());
            at += arrow.len();
        } else if character == '"' && heeds_quotes {
            let length = quoted_length(rest);
            heeds_quotes = length.is_some();
            at += length.unwrap_or(1);
        } else {
            at += character.len_utf8();
        }
    }
    found
}

/// A side that only starts with a quoted text, such as `"abc", 2`, stands for itself.
fn read_side(line: &str, side: Range<usize>) -> Result<Vec<u8>, SyntaxError> {
    let text = &line[side.clone()];
    if !text.starts_with('"') || quoted_length(text).is_some_and(|length| length < text.len()) {
        return Ok(text.into());
    }
    unquote(text).map(|(bytes, _)| bytes).map_err(|error| error.shifted(side.start))
}
