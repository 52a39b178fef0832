//! Finds signs in a line, outside its quotes and brackets.

use std::ops::Range;

use super::super::quoting::quoted_length;

pub(super) const OPENING: [char; 3] = ['(', '[', '{'];
pub(super) const CLOSING: [char; 3] = [')', ']', '}'];
/// The quotes that have no escapes, each with the one that closes it.
const PLAIN_QUOTES: [(char, char); 4] = [('\'', '\''), ('“', '”'), ('‘', '’'), ('`', '`')];
pub(super) const BARS: [char; 4] = ['|', '│', '║', '┃'];
const ARROWS: &str = "→⇒⟶⟹↦⟼➞➔➜➝➡⇨↔⟷⇔⟺";
/// What the shaft of any other arrow is made of.
const SHAFTS: [char; 6] = ['-', '=', '~', '–', '—', '−'];

/// White space, and the characters without width that come along from a web page.
pub(super) fn is_space(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{200B}' | '\u{2060}' | '\u{FEFF}')
}

pub(super) fn trim(text: &str) -> &str {
    text.trim_matches(is_space)
}

pub(super) fn depth_change(character: char) -> isize {
    match character {
        '(' | '[' | '{' => 1,
        ')' | ']' | '}' => -1,
        _ => 0,
    }
}

/// The length of the white space with which a text starts.
pub(super) fn gap_length(text: &str) -> usize {
    text.len() - text.trim_start_matches(is_space).len()
}

/// A line without up to so many characters of white space at its start.
pub(super) fn unindented(line: &str, count: usize) -> &str {
    let spaces = line.chars().take(count).take_while(|&c| is_space(c));
    &line[spaces.map(char::len_utf8).sum()..]
}

/// The white space of a line, outside its quotes and brackets.
pub(super) fn gaps(line: &str) -> impl Iterator<Item = Range<usize>> {
    signs(line, |rest| Some(gap_length(rest)).filter(|&gap| gap > 0))
}

/// The bars of a line, outside its quotes and brackets.
pub(super) fn bars(line: &str) -> impl Iterator<Item = Range<usize>> {
    signs(line, |rest| Some(rest.len() - rest.strip_prefix(BARS)?.len()))
}

/// Whether white space is more than stands between two words.
pub(super) fn is_wide(gap: &str) -> bool {
    gap == "\t" || gap.chars().nth(1).is_some()
}

/// Whether part of a line has white space, or the line's end, on both sides.
pub(super) fn stands_alone(line: &str, part: &Range<usize>) -> bool {
    line[..part.start].chars().next_back().is_none_or(is_space)
        && line[part.end..].chars().next().is_none_or(is_space)
}

/// The length of the arrow with which a text starts.
pub(super) fn arrow_length(text: &str) -> Option<usize> {
    let first = text.chars().next()?;
    if !SHAFTS.contains(&first) {
        return (!first.is_ascii() && ARROWS.contains(first)).then_some(first.len_utf8());
    }
    /// No arrow is longer, and the limit keeps the time linear in a long rule.
    const LONGEST_SHAFT: usize = 64;
    let shaft = text.chars().take(LONGEST_SHAFT).take_while(|&c| c == first).count();
    let length = shaft * first.len_utf8();
    text[length..].starts_with('>').then_some(length + 1)
}

/// The length of the quoted text with which a text starts, in quotes of any kind.
pub(super) fn any_quoted_length(text: &str) -> Option<usize> {
    let Some((open, close)) = PLAIN_QUOTES.into_iter().find(|pair| text.starts_with(pair.0)) else {
        return quoted_length(text);
    };
    // The quote in `'don't'` closes nothing.
    let ends = text[open.len_utf8()..].match_indices(close);
    let mut ends = ends.map(|(at, _)| open.len_utf8() + at + close.len_utf8());
    ends.find(|&end| !text[end..].starts_with(char::is_alphanumeric))
}

/// Each place outside quotes and brackets where a sign starts, given the length of one that starts
/// a text. None starts with an ASCII letter or digit. Brackets that do not pair up are plain.
pub(super) fn signs(
    line: &str,
    length: impl Fn(&str) -> Option<usize>,
) -> impl Iterator<Item = Range<usize>> {
    let mut depths = unquoted(line).scan(0, |depth, (_, character)| {
        *depth += depth_change(character);
        Some(*depth)
    });
    let heeds_brackets = depths.try_fold(0, |_, depth| (depth >= 0).then_some(depth)) == Some(0);
    let (mut depth, mut done) = (0, 0);
    unquoted(line).filter_map(move |(at, character)| {
        let is_outside = depth == 0 || !heeds_brackets;
        depth += depth_change(character);
        if at < done || !is_outside {
            return None;
        }
        done = at + length(&line[at..])?;
        Some(at..done)
    })
}

/// Whether nothing but the first bracket of a text is outside brackets.
pub(super) fn is_one_group(text: &str) -> bool {
    signs(text, |_| Some(0)).nth(1).is_none()
}

/// The characters outside quotes, but for ASCII letters and digits. A quote opens only where a word
/// starts, and if it is closed.
fn unquoted(line: &str) -> impl Iterator<Item = (usize, char)> {
    let (mut at, mut never_closed) = (0, Vec::new());
    std::iter::from_fn(move || {
        at += line.as_bytes()[at..].iter().position(|byte| !byte.is_ascii_alphanumeric())?;
        let character = line[at..].chars().next()?;
        let start = at;
        at += character.len_utf8();
        let is_quote = character == '"' || PLAIN_QUOTES.iter().any(|pair| pair.0 == character);
        if is_quote
            && !never_closed.contains(&character)
            && !line[..start].ends_with(char::is_alphanumeric)
        {
            match any_quoted_length(&line[start..]) {
                Some(length) => at = start + length,
                None => never_closed.push(character),
            }
        }
        Some((start, character))
    })
}

/// The parts of a line between some signs, trimmed.
pub(super) fn split(
    line: &str,
    signs: impl Iterator<Item = Range<usize>>,
) -> impl Iterator<Item = &str> {
    let mut done = 0;
    signs.chain(std::iter::once(line.len()..line.len())).map(move |sign| {
        let start = std::mem::replace(&mut done, sign.end);
        trim(&line[start..sign.start])
    })
}
