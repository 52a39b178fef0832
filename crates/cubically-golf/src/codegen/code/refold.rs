//! Makes repeats of code that stands several times in a row, as it does where a template's repeat
//! had to be written out. A repeat is textual, so this changes nothing that runs.

use crate::target::syntax::is_argument;
use oddball_cubically::differences::{Cause, written};
use oddball_cubically::language::token::TEXT_LITERAL;

/// Longer code than this seldom comes out the same twice.
const MAX_BODY: usize = 100;

pub(in crate::codegen) fn refold(mut code: &[u8]) -> Vec<u8> {
    let mut out = Vec::new();
    while let [first, rest @ ..] = code {
        let longest = if is_argument(*first) { 0 } else { MAX_BODY.min(code.len() / 2) };
        // Two bytes rule out nearly every length, far sooner than a whole comparison does.
        let lengths = (1..=longest)
            .filter(|&length| code[length] == *first && code[2 * length - 1] == code[length - 1]);
        let folds = lengths.filter_map(|length| fold(code, length));
        match folds.max_by_key(|(covered, repeat)| covered - repeat.len()) {
            Some((covered, repeat)) => {
                out.extend(repeat);
                code = &code[covered..];
            }
            None => {
                out.push(*first);
                code = rest;
            }
        }
    }
    out
}

/// The bytes that a repeat of the first `length` stands for, and that repeat, if it is shorter.
fn fold(code: &[u8], length: usize) -> Option<(usize, Vec<u8>)> {
    let body = &code[..length];
    let copies = code.chunks(length).take_while(|copy| *copy == body).count();
    // A digit would join the count.
    let count =
        copies - usize::from(code.get(copies * length).is_some_and(|&next| is_argument(next)));
    if count < 2 {
        return None;
    }
    let depth = body.iter().try_fold(0u32, |depth, &token| match token {
        b'[' => Some(depth + 1),
        b']' => depth.checked_sub(1),
        TEXT_LITERAL => None,
        _ => Some(depth),
    });
    let repeat = repeat(body, count);
    (depth == Some(0) && repeat.len() < count * length && !overflows(&repeat))
        .then_some((count * length, repeat))
}

pub(super) fn repeat(body: &[u8], count: usize) -> Vec<u8> {
    [b"[", body, b"]", count.to_string().as_bytes()].concat()
}

/// Whether a repeat is too long for the C interpreter.
pub(super) fn overflows(repeat: &[u8]) -> bool {
    let code: Vec<_> =
        repeat.iter().map(|&token| if token == TEXT_LITERAL { b'x' } else { token }).collect();
    written::is_in_tokens(Cause::LONG_TEXT, &code)
}
