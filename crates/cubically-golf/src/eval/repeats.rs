//! Writes repeats out into a buffer that is used again and again.

use super::end::{End, end_if};
use oddball_cubically::differences::MAX_C_TEXT;
use oddball_cubically::language::token;

/// No search nests repeats deeper: each level at least doubles the work.
const MAX_DEPTH: usize = 32;

/// Replaces `flat` with `tokens`, their repeats written out, if that gives at most `limit` tokens
/// and the C interpreter would read them in the same way. It refuses a lone `[`, which does nothing.
pub(crate) fn write_out(mut tokens: &[u8], limit: usize, flat: &mut Vec<u8>) -> Result<(), End> {
    flat.clear();
    let mut starts = [0; MAX_DEPTH];
    let mut depth = 0;
    while let Some(bracket) = tokens.iter().position(|token| matches!(token, b'[' | b']')) {
        flat.extend_from_slice(&tokens[..bracket]);
        let is_open = tokens[bracket] == b'[';
        tokens = &tokens[bracket + 1..];
        if is_open {
            *starts.get_mut(depth).ok_or(End::Unsupported)? = flat.len();
            depth += 1;
            continue;
        }
        depth = depth.checked_sub(1).ok_or(End::Unsupported)?;
        let count = take_count(&mut tokens).ok_or(End::Unsupported)?;
        repeat(flat, starts[depth], count, limit)?;
    }
    flat.extend_from_slice(tokens);
    end_if(depth > 0 || flat.len() > limit, End::Unsupported)
}

/// Takes the digits at the start, if there are any.
fn take_count(tokens: &mut &[u8]) -> Option<usize> {
    let (digits, rest) = tokens.split_at(tokens.iter().take_while(|t| t.is_ascii_digit()).count());
    *tokens = rest;
    let digits = digits.iter().map(|digit| usize::from(digit - b'0'));
    digits.reduce(|count, digit| count.saturating_mul(10).saturating_add(digit))
}

/// Makes what stands from `start` on stand `count` times.
fn repeat(flat: &mut Vec<u8>, start: usize, count: usize, limit: usize) -> Result<(), End> {
    let body = &flat[start..];
    let utf8_length = |&token| token::character(token).map_or(char::MAX_LEN_UTF8, char::len_utf8);
    let overflows = body.len() * char::MAX_LEN_UTF8 > MAX_C_TEXT
        && body.iter().map(utf8_length).sum::<usize>() > MAX_C_TEXT;
    end_if(count == 0 || overflows, End::Difference)?;
    let end = body.len().saturating_mul(count).saturating_add(start);
    end_if(end > limit, End::Unsupported)?;
    while flat.len() < end {
        flat.extend_from_within(start..flat.len().min(start + end - flat.len()));
    }
    Ok(())
}
