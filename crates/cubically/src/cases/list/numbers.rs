//! A side that holds only numbers and other plain values, with commas, brackets and names.

use std::borrow::Cow;

use super::scan::{self, CLOSING, OPENING};
use super::words;

/// Fewer numbers than this on a line are more likely to be one case than a sequence.
pub(super) const FEWEST_TERMS: usize = 4;

pub(super) const MINUS_SIGNS: [char; 5] = ['-', '−', '–', '‐', '‑'];

/// How some numbers are written.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Shape {
    pub(super) count: usize,
    /// How deep its brackets go.
    pub(super) depth: usize,
    /// Whether dots stand for some of them.
    pub(super) has_ellipsis: bool,
    /// Whether quoted texts, truth values or ratios stand among them.
    pub(super) is_mixed: bool,
    /// A bracket that follows a number with no comma between, as a comment would: `6 (2, 3)`.
    pub(super) aside: Option<char>,
}

#[derive(Clone, Copy, PartialEq)]
enum Token {
    Opening,
    Number,
    Closing,
    Comma,
    Name,
}

/// Whether a character may stand in numbers in brackets.
pub(super) fn is_list_character(character: char) -> bool {
    character.is_ascii_digit()
        || scan::is_space(character)
        || scan::depth_change(character) != 0
        || MINUS_SIGNS.contains(&character)
        || ",.".contains(character)
}

/// Whether a text is one number and nothing else.
pub(super) fn is_one(text: &str) -> bool {
    number_length(text) == Some(text.len())
}

/// A number with a plain minus sign.
pub(super) fn plain(number: &str) -> Cow<'_, str> {
    if number.is_ascii() { number.into() } else { number.replace(MINUS_SIGNS, "-").into() }
}

/// The value of a number that is an integer of 64 bits.
pub(super) fn integer(number: &str) -> Option<i64> {
    plain(number).parse().ok()
}

/// The numbers of a text as a program reads them, with a space between each two. They may stand in
/// several columns of a table.
pub(super) fn spaced(text: &str) -> Vec<u8> {
    let mut input = Vec::new();
    for field in text.split(scan::BARS) {
        visit(field, |number| input.extend(plain(number).bytes().chain(*b" ")));
    }
    input.pop();
    input
}

pub(super) fn shape(text: &str) -> Option<Shape> {
    visit(text, |_| {}).filter(|shape| !shape.is_mixed)
}

/// Visits each number as it is written. It gives `None`, part way, at anything else.
pub(super) fn visit<'a>(text: &'a str, mut each: impl FnMut(&'a str)) -> Option<Shape> {
    let (mut shape, mut open, mut last) = (Shape::default(), Vec::new(), Token::Opening);
    let mut rest = scan::trim(text);
    while !rest.is_empty() {
        let gap = scan::gap_length(rest);
        rest = &rest[gap..];
        let first = rest.chars().next()?;
        let follows_value = matches!(last, Token::Number | Token::Closing);
        let (is_apart, number) = (gap > 0 || !follows_value, number_length(rest));
        let (token, length) = if let Some(kind) = OPENING.iter().position(|&c| c == first) {
            (is_apart || last == Token::Closing).then_some(())?;
            shape.aside =
                shape.aside.or((open.is_empty() && last == Token::Number).then_some(first));
            open.push(kind as u8);
            shape.depth = shape.depth.max(open.len());
            (Token::Opening, 1)
        } else if CLOSING.contains(&first) {
            (CLOSING[usize::from(open.pop()?)] == first && last != Token::Name).then_some(())?;
            (Token::Closing, 1)
        } else if first == ',' || first == ';' {
            follows_value.then_some((Token::Comma, 1))?
        } else if rest.starts_with("and ") && (follows_value || last == Token::Comma) {
            (Token::Comma, "and".len())
        } else if let Some(dots) = ["...", "…"].iter().find(|dots| rest.starts_with(**dots)) {
            shape.has_ellipsis = true;
            (Token::Closing, dots.len())
        } else if let Some(length) = other_length(rest, number).filter(|_| is_apart) {
            shape.is_mixed = true;
            (Token::Number, length)
        } else if let Some(length) = number.filter(|_| is_apart) {
            each(&rest[..length]);
            shape.count += 1;
            // In brackets, the dot of `1.` ends no sentence.
            let dots = rest[length..].bytes().take(2).take_while(|&byte| byte == b'.').count();
            (Token::Number, length + usize::from(dots == 1 && !open.is_empty()))
        } else {
            (Token::Name, name_length(rest).filter(|_| is_apart && last != Token::Name)?)
        };
        (last, rest) = (token, &rest[length..]);
    }
    let has_values = shape.count > 0 || shape.depth > 0 || shape.is_mixed;
    (open.is_empty() && last != Token::Name && has_values).then_some(shape)
}

/// The length of a value that is no decimal number: `"a"`, `true`, `1/2` or `0xFF`.
/// It may start with a `number` of some length.
fn other_length(text: &str, number: Option<usize>) -> Option<usize> {
    if let Some(digits) = text.strip_prefix("0x").or(text.strip_prefix("0b")) {
        return Some(text.len() - digits.trim_start_matches(|c: char| c.is_ascii_hexdigit()).len());
    }
    let Some(length) = number else {
        let word = words::split_first(text).0;
        let truth = words::is_among(word, &["true", "false"]).then_some(word.len());
        return truth.or_else(|| scan::any_quoted_length(text));
    };
    Some(length + 1 + number_length(text[length..].strip_prefix('/')?)?)
}

/// The length of the decimal number with which a text starts.
fn number_length(text: &str) -> Option<usize> {
    let after_digits = |text| {
        let rest = str::trim_start_matches(text, |c: char| c.is_ascii_digit());
        (rest.len() < text.len()).then_some(rest)
    };
    let after_fraction = |text| str::strip_prefix(text, '.').and_then(after_digits);
    let unsigned = text.strip_prefix(MINUS_SIGNS).unwrap_or(text);
    let whole = after_digits(unsigned);
    let rest = after_fraction(whole.unwrap_or(unsigned)).or(whole)?;
    // Without a sign or a fraction, `1e5` may as well be hexadecimal.
    let has_fraction = whole.map(str::len) != Some(rest.len());
    let exponent = rest.strip_prefix(['e', 'E']);
    let digits = exponent.and_then(|it| it.strip_prefix(['+', '-']).or(has_fraction.then_some(it)));
    let rest = digits.and_then(after_digits).unwrap_or(rest);
    Some(text.len() - rest.len())
}

/// The length of the name with which a text starts, as in `n = 5` or `width: 5`, with its sign.
fn name_length(text: &str) -> Option<usize> {
    text.starts_with(char::is_alphabetic).then_some(())?;
    let rest = text.trim_start_matches(|c: char| c.is_alphanumeric() || c == '_');
    let rest = rest.trim_start_matches(scan::is_space);
    let value = rest.strip_prefix('=').or(rest.strip_prefix(": "))?;
    Some(text.len() - value.len())
}

/// Whether a text could be one number with a mark after its thousands.
pub(super) fn has_thousands(text: &str, mark: impl Fn(char) -> bool) -> bool {
    let whole = text.strip_prefix(MINUS_SIGNS).unwrap_or(text).split('.').next().unwrap_or("");
    let is_digits = |group: &str| group.bytes().all(|byte| byte.is_ascii_digit());
    let mut groups = whole.split(mark);
    let first = groups.next().unwrap_or("");
    (1..=3).contains(&first.len())
        && first.len() < whole.len()
        && is_digits(first)
        && !first.starts_with('0')
        && groups.all(|group| group.len() == 3 && is_digits(group))
}
