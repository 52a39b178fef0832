//! Folds code that stands several times in a row into a repeat. A repeat is textual, so that
//! changes nothing that runs.

use oddball_cubically::differences::MAX_C_TEXT;
use oddball_cubically::language::token::TEXT_LITERAL;

use super::syntax;
use crate::eval::write_out;

/// `[body]count`.
pub(crate) fn repeat(body: &[u8], count: usize) -> Vec<u8> {
    [b"[", body, b"]", itoa::Buffer::new().format(count).as_bytes()].concat()
}

/// Whether `body` may stand in a repeat: its own repeats are whole, and the C interpreter has room
/// for it once they are written out.
pub(crate) fn fits(body: &[u8]) -> bool {
    let depth = body.iter().try_fold(0_usize, |depth, token| match token {
        b']' => depth.checked_sub(1),
        _ => Some(depth + usize::from(*token == b'[')),
    });
    depth == Some(0) && write_out(&repeat(body, 1), MAX_C_TEXT, &mut Vec::new()).is_ok()
}

/// The code with each repeat that pays, taken from left to right.
pub(crate) fn fold(code: &[u8]) -> Vec<u8> {
    let (mut folded, mut at) = (Vec::new(), 0);
    while let Some(&token) = code.get(at) {
        // A repeat that cut a command in two could hide a better one that starts after it.
        let found = if syntax::is_argument(token) { None } else { fold_at(code, at) };
        match found {
            Some((length, repeat)) => {
                folded.extend(repeat);
                at += length;
            }
            None => {
                folded.push(token);
                at += 1;
            }
        }
    }
    folded
}

/// The repeat that saves most on the code from `at` on, if any does, and how much it stands for.
/// `at` must not be in the count of another.
pub(crate) fn fold_at(code: &[u8], at: usize) -> Option<(usize, Vec<u8>)> {
    let rest = &code[at..];
    let longest = MAX_C_TEXT.min(rest.len() / 2);
    let (mut best, mut saving, mut reach) = (None, 0, 0);
    for period in memchr::memchr_iter(rest[0], &rest[1..=longest]).map(|index| index + 1) {
        // Two rounds that lie within those of a shorter body are made of that body.
        if 2 * period <= reach || rest[2 * period - 1] != rest[period - 1] {
            continue;
        }
        let body = &rest[..period];
        let rounds = rest.chunks(period).take_while(|round| *round == body).count();
        // A digit would join the count.
        let is_blocked = |count: &usize| rest.get(count * period).is_some_and(u8::is_ascii_digit);
        let Some(count) = (2..=rounds).rev().take(2).find(|count| !is_blocked(count)) else {
            continue;
        };
        let (length, repeat) = (count * period, repeat(body, count));
        // Each hole of a template is to be filled with code of its own.
        if length > repeat.len() + saving && !body.contains(&TEXT_LITERAL) && fits(body) {
            (saving, reach) = (length - repeat.len(), length);
            best = Some((length, repeat));
        }
    }
    best
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::target::testing::tokens;
    use crate::testing;

    #[test]
    fn a_repeat_is_made_where_it_pays() {
        for (code, folded) in
            [("@@@@", "@@@@"), ("R@@@@@U", "R[@]5U"), ("+1@+1@+1@+1@4", "[+1@]3+1@4")]
        {
            assert_eq!(fold(&tokens(code)), tokens(folded));
        }
        assert_eq!(fold_at(b"+555555@", 1), Some((6, b"[5]6".to_vec())));
    }

    #[test]
    fn a_body_is_measured_in_utf8_with_its_repeats_written_out() {
        assert!(fits(b"[@]1000") && fits(&tokens("[⊕]333")));
        assert!(!fits(b"[@]1001") && !fits(&tokens("[⊕]334")) && !fits(b"@]2[@"));
    }

    proptest! {
        #![proptest_config(testing::config(256))]

        #[test]
        fn folding_changes_nothing_that_runs(code in r"(@{1,7}|(\+1){1,5}|1{1,6}|(\[R\]2@){1,4}){0,6}") {
            let (code, mut flats) = (tokens(&code), [Vec::new(), Vec::new()]);
            let folded = fold(&code);
            write_out(&code, 1000, &mut flats[0]).unwrap();
            write_out(&folded, 1000, &mut flats[1]).unwrap();
            prop_assert!(folded.len() <= code.len());
            prop_assert_eq!(&flats[0], &flats[1]);
        }
    }
}
