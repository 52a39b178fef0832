//! Characters to tokens. A token is the character's byte in the code page, or one of the marks here.

use std::ops::Range;
use std::sync::LazyLock;

use crate::language::token;

pub(crate) const COMMENT: u8 = token::of('ಠ');
/// A blank. It lives long enough to end a repeat's count.
pub const BLANK: u8 = 0xFE;
/// A character outside the code page: a command that does nothing.
pub const UNKNOWN: u8 = 0xFF;

pub(crate) fn is_blank(character: char) -> bool {
    matches!(character, ' ' | '\t' | '\r' | '\u{A0}')
}

/// The dotted turn that a letter and a combining dot stand for.
fn compose(letter: char, dot: char) -> Option<char> {
    let index = "RLUDFBMESrludfbmes".find(letter)?;
    // Unicode has no F with a dot below.
    let wanted = if letter.eq_ignore_ascii_case(&'F') { '\u{307}' } else { '\u{323}' };
    "ṚḶỤḌḞḄṂẸṢṛḷụḍḟḅṃẹṣ".chars().nth(index).filter(|_| dot == wanted)
}

/// The token of each byte that is a character by itself.
static ASCII: LazyLock<[Option<u8>; 256]> = LazyLock::new(|| {
    std::array::from_fn(|byte| Some(first_token(str::from_utf8(&[byte as u8]).ok()?)?.1))
});

/// Every character, comments included, with what pasting does to it undone.
pub(crate) fn characters(text: &str) -> impl Iterator<Item = (Range<usize>, u8)> {
    /// The first byte of the UTF-8 of both combining dots.
    const DOT_LEAD: u8 = 0xCC;
    let (ascii, bytes, mut end) = (&*ASCII, text.as_bytes(), 0);
    std::iter::from_fn(move || {
        let start = end;
        let first = *bytes.get(start)?;
        if let Some(token) = ascii[usize::from(first)]
            && bytes.get(start + 1) != Some(&DOT_LEAD)
        {
            end += 1;
            return Some((start..end, token));
        }
        let (length, token) = first_token(&text[start..])?;
        end += length;
        Some((start..end, token))
    })
}

/// The first token of a text, and its length.
fn first_token(text: &str) -> Option<(usize, u8)> {
    let mut characters = text.chars();
    let first = characters.next()?;
    if let Some(dot @ ('\u{307}' | '\u{323}')) = characters.next()
        && let Some(dotted) = compose(first, dot)
    {
        return Some((1 + dot.len_utf8(), token::byte(dotted)?));
    }
    let token = match first {
        '’' | '′' => b'\'',
        _ if is_blank(first) => BLANK,
        _ => token::byte(first).unwrap_or(UNKNOWN),
    };
    Some((first.len_utf8(), token))
}

/// The tokens outside comments.
pub fn tokens(text: &str) -> impl Iterator<Item = (Range<usize>, u8)> {
    let mut in_comment = false;
    characters(text).filter(move |&(_, token)| {
        in_comment ^= token == COMMENT;
        !in_comment && token != COMMENT
    })
}

/// The same without their places. Long programs are mostly ASCII, which has no comments or dots.
pub(crate) fn bare_tokens(text: &str) -> Vec<u8> {
    if text.is_ascii() {
        let ascii = &*ASCII;
        return text.bytes().map(|byte| ascii[usize::from(byte)].unwrap_or(UNKNOWN)).collect();
    }
    let mut bare = Vec::with_capacity(text.len());
    bare.extend(tokens(text).map(|(_, token)| token));
    bare
}
