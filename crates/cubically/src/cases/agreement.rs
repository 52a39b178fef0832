//! Finds two cases that have one input and cannot both hold.

use std::collections::HashMap;

use super::case::{Case, Expected, TrailingNewline};
use super::matcher::Matcher;

/// The first case that contradicts an earlier one, after that one.
pub(super) fn first_conflict(cases: &[Case], newline: TrailingNewline) -> Option<(usize, usize)> {
    // For each input, the cases that no other implies. As they agree, there are at most five.
    let mut strictest = HashMap::<&[u8], Vec<usize>>::new();
    for (index, Case { input, expected }) in cases.iter().enumerate() {
        let known = strictest.entry(input).or_default();
        let earlier = |&index: &usize| &cases[index].expected;
        if known.iter().any(|known| implies(earlier(known), expected)) {
            continue;
        }
        if let Some(&other) = known.iter().find(|known| !agree(earlier(known), expected, newline)) {
            return Some((other, index));
        }
        known.retain(|known| !implies(expected, earlier(known)));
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
pub(super) fn agree(first: &Expected, second: &Expected, newline: TrailingNewline) -> bool {
    match (first, second) {
        // A matcher for the shorter would read all of the longer.
        (Expected::Starts(_), Expected::Starts(_)) => {
            implies(first, second) || implies(second, first)
        }
        // Whatever a matcher has let through can be completed.
        (Expected::Starts(start), other) | (other, Expected::Starts(start)) => {
            Matcher::new(other, newline).push_all(start)
        }
        (Expected::Output(output), other) | (other, Expected::Output(output)) => {
            let mut matcher = Matcher::new(other, newline);
            let may_add = newline == TrailingNewline::Optional;
            matcher.push_all(output)
                && (matcher.is_complete()
                    || may_add && matcher.push(b'\n') && matcher.is_complete())
        }
        (Expected::Truthy(truthy), Expected::Numbers(numbers))
        | (Expected::Numbers(numbers), Expected::Truthy(truthy)) => {
            matches!(numbers[..], [only] if i32::try_from(only).is_ok() && (only != 0) == *truthy)
        }
        _ => first == second,
    }
}
