//! Reading from input that is all at hand. `read` counts the bytes that have been used.
//!
//! `engine::io` has the same rules for a stream. The evaluator's property test holds the two equal.

use oddball_cubically::interpreter::{Integer, is_space};

/// What `~` leaves in location 7, which holds `buffer`.
#[inline(always)]
pub(crate) fn bytes(input: &[u8], read: &mut usize, times: u32, buffer: i32) -> i32 {
    if times == 0 {
        return buffer;
    }
    let end = read.saturating_add(times as usize);
    *read = end.min(input.len());
    input.get(end - 1).map_or(-1, |&byte| byte.into())
}

/// What `$` leaves in location 7, which holds `buffer`.
#[inline]
pub(crate) fn integers(input: &[u8], read: &mut usize, times: u32, mut buffer: i32) -> i32 {
    for _ in 0..times {
        let before = *read;
        match integer(input, read) {
            Integer::Number(number) => buffer = number,
            Integer::End => return 0,
            Integer::OtherText if *read == before => break,
            Integer::OtherText => {}
        }
    }
    buffer
}

#[inline]
pub(crate) fn integer(input: &[u8], read: &mut usize) -> Integer {
    let mut at = *read;
    while input.get(at).is_some_and(|&byte| is_space(byte)) {
        at += 1;
    }
    *read = at;
    let Some(&first) = input.get(at) else { return Integer::End };
    let sign = if first == b'-' { -1 } else { 1 };
    at += usize::from(matches!(first, b'+' | b'-'));
    let first_digit = at;
    let mut number = 0i64;
    while let Some(digit @ b'0'..=b'9') = input.get(at) {
        number = number.saturating_mul(10).saturating_add(sign * i64::from(digit - b'0'));
        at += 1;
    }
    *read = at;
    if at == first_digit { Integer::OtherText } else { Integer::Number(number as i32) }
}
