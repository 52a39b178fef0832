//! Removes what the cases do not need.

use super::draft::{Edit, Trials};
use crate::target::syntax;

/// Every deletion of up to this many tokens is tried.
const MAX_NEAR: usize = 8;

/// The lengths of the longer deletions to try in a program, from all of it down.
pub(super) fn stretch_lengths(length: usize) -> impl Iterator<Item = usize> {
    let halves = std::iter::successors(Some(length.next_power_of_two()), |length| Some(length / 2));
    halves.take_while(|&length| length > MAX_NEAR)
}

pub(super) async fn stretch(at: usize, length: usize, trials: &mut Trials<'_, '_>) -> Option<Edit> {
    trials.attempt(at..trials.code.len().min(at + length), &[]).await
}

/// Deletes a few tokens from `at` on, or a bracket there with its partner, or two tokens near by.
pub(super) async fn near(at: usize, trials: &mut Trials<'_, '_>) -> Option<Edit> {
    let code = trials.code;
    let last = code.len().min(at + MAX_NEAR);
    let mut attempts: Vec<(usize, Vec<u8>)> =
        (at + 1..=last).rev().map(|end| (end, Vec::new())).collect();
    let open = if syntax::is_skip(code[at]) { syntax::boundary_from(code, at + 1) } else { at };
    if let Some(close) = code.get(open).and_then(|_| syntax::closing(code, open)) {
        let end = syntax::command_at(code, close).end;
        let inside = &code[syntax::command_at(code, open).end..close];
        attempts.splice(..0, [(end, Vec::new()), (end, inside.to_vec())]);
    }
    attempts.extend((at + 2..last).map(|other| (other + 1, code[at + 1..other].to_vec())));
    for (end, kept) in attempts {
        if let Some(edit) = trials.attempt(at..end, &kept).await {
            return Some(edit);
        }
    }
    None
}
