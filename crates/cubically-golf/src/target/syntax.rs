//! Finds commands and brackets in code that is being edited, and so need not be well formed.

use std::ops::Range;

use oddball_cubically::language::{self, Kind};

#[inline]
pub(crate) fn is_argument(token: u8) -> bool {
    language::kind(token).is_argument()
}

/// The first place from `at` on where a command starts, or the end.
#[inline]
pub(crate) fn boundary_from(code: &[u8], at: usize) -> usize {
    (at..code.len()).find(|&at| !is_argument(code[at])).unwrap_or(code.len())
}

/// The command that the token at `at` belongs to, with its arguments.
#[inline]
pub(crate) fn command_at(code: &[u8], at: usize) -> Range<usize> {
    let start = code[..=at].iter().rposition(|&token| !is_argument(token)).unwrap_or(0);
    start..boundary_from(code, at + 1)
}

/// Each command with its arguments. The bracket of a repeat counts as one, with the count.
pub(crate) fn commands(code: &[u8]) -> impl Iterator<Item = Range<usize>> {
    let from = |start: usize| (start < code.len()).then(|| start..boundary_from(code, start + 1));
    std::iter::successors(from(0), move |command| from(command.end))
}

/// 1 for a bracket that opens, −1 for one that closes, and 0 for any other token.
#[inline]
pub(crate) fn nesting(token: u8) -> i32 {
    match token {
        b'(' | b'{' | b'[' => 1,
        b')' | b'}' | b']' => -1,
        _ => 0,
    }
}

/// The place of the bracket that closes the one at `open`, if a bracket opens there.
pub(crate) fn closing(code: &[u8], open: usize) -> Option<usize> {
    let close = match code[open] {
        b'(' => b')',
        b'{' => b'}',
        b'[' => b']',
        _ => return None,
    };
    let mut depth = 0;
    (open..code.len()).find(|&at| {
        depth += i32::from(code[at] == code[open]) - i32::from(code[at] == close);
        depth == 0
    })
}

#[inline]
pub(crate) fn is_skip(token: u8) -> bool {
    language::kind(token).is_skip()
}

#[inline]
pub(crate) fn is_turn(token: u8) -> bool {
    matches!(language::kind(token), Kind::Turn(_))
}
