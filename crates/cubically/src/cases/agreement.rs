//! Finds two cases that have one input and cannot both hold.

use std::collections::HashMap;

use super::case::{Case, Expected};
use super::matcher::Matcher;
use super::tolerance::{Tolerance, without_blanks};

/// A case is held against at most this many earlier ones with its input, so that the time is linear.
/// Only cases that accept several outputs can come to more than five.
const MAX_COMPARED: usize = 16;
/// What may have to follow a text for it to meet another case too, such as half of a separator.
const ENDINGS: [&str; 8] = ["", "\n", " ", "\t", "\n ", "\n\t", " \n", "\t\n"];

/// The first case that contradicts an earlier one, after that one.
pub(super) fn first_conflict(cases: &[Case], tolerance: Tolerance) -> Option<(usize, usize)> {
    // For each input, the cases that no other implies.
    let mut strictest = HashMap::<&[u8], Vec<usize>>::new();
    for (index, Case { input, expected }) in cases.iter().enumerate() {
        let known = strictest.entry(input).or_default();
        let earlier = |&index: &usize| &cases[index].expected;
        if known.iter().any(|known| implies(earlier(known), expected)) {
            continue;
        }
        if let Some(&other) = known.iter().find(|known| !agree(earlier(known), expected, tolerance))
        {
            return Some((other, index));
        }
        known.retain(|known| !implies(expected, earlier(known)));
        known.truncate(MAX_COMPARED - 1);
        known.push(index);
    }
    None
}

fn implies(first: &Expected, second: &Expected) -> bool {
    match (first, second) {
        (Expected::Starts(first), Expected::Starts(second)) => first.starts_with(second),
        _ => first == second,
    }
}

/// Whether some output meets both.
pub(super) fn agree(first: &Expected, second: &Expected, tolerance: Tolerance) -> bool {
    match (first, second) {
        // A matcher for the shorter would read all of the longer. Blanks may end a line in both.
        (Expected::Starts(one), Expected::Starts(other)) => {
            let ends_line = |start: &[u8], longer: &[u8]| {
                let rest = longer.strip_prefix(without_blanks(start));
                matches!(rest, Some([b'\n', ..]))
            };
            implies(first, second)
                || implies(second, first)
                || tolerance.spaces && (ends_line(one, other) || ends_line(other, one))
        }
        // Whatever a matcher has let through can be completed.
        (Expected::Starts(start), other) | (other, Expected::Starts(start)) => {
            Matcher::new(other, tolerance).push_all(start)
        }
        (texts @ (Expected::Output(_) | Expected::Any(_)), other)
        | (other, texts @ (Expected::Output(_) | Expected::Any(_))) => {
            texts.texts().iter().any(|text| {
                let mut both = [other, texts].map(|expected| Matcher::new(expected, tolerance));
                let passes = |mut matcher: Matcher<'_>, ending: &str| {
                    matcher.push_all(ending.as_bytes()) && matcher.is_complete()
                };
                both.iter_mut().all(|matcher| matcher.push_all(text))
                    && ENDINGS.iter().any(|ending| both.iter().all(|&one| passes(one, ending)))
            })
        }
        (Expected::Truthy(truthy), Expected::Numbers(numbers))
        | (Expected::Numbers(numbers), Expected::Truthy(truthy)) => {
            matches!(numbers[..], [only] if i32::try_from(only).is_ok() && (only != 0) == *truthy)
        }
        _ => first == second,
    }
}
