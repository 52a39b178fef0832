//! Folds code that repeats itself, and writes out a repeat that does not pay.

use super::draft::{Edit, Trials};
use crate::eval::write_out;
use crate::target::syntax;
use oddball_cubically::differences::MAX_C_TEXT;

/// How many periods are looked at in the time of one state.
const PERIODS_PER_STATE: u64 = 32;

pub(super) async fn refold(at: usize, trials: &mut Trials<'_, '_>) -> Option<Edit> {
    trials.meter.spend((trials.code.len() - at).min(MAX_C_TEXT) as u64 / PERIODS_PER_STATE).await;
    let (length, code) = written_out(trials.code, at).or_else(|| folded(trials.code, at))?;
    trials.attempt(at..at + length, &code).await
}

/// The length of a repeat that starts at `at`, and its text written out, if that is shorter.
fn written_out(code: &[u8], at: usize) -> Option<(usize, Vec<u8>)> {
    let close = syntax::closing(code, at).filter(|_| code[at] == b'[')?;
    let length = syntax::command_at(code, close).end - at;
    let mut flat = Vec::new();
    write_out(&code[at..at + length], length - 1, &mut flat).ok()?;
    Some((length, flat))
}

/// The length of the code from `at` on that a repeat saves most on, and that repeat.
fn folded(code: &[u8], at: usize) -> Option<(usize, Vec<u8>)> {
    let rest = &code[at..];
    // A run is folded whole, from its first token.
    let is_first = |&period: &usize| at == 0 || code[at - 1] != rest[period - 1];
    let periods = (1..=(rest.len() / 2).min(MAX_C_TEXT)).filter(is_first);
    let runs = periods.map(|period| {
        (period, rest.chunks(period).take_while(|round| **round == rest[..period]).count())
    });
    let (period, count) = runs.max_by_key(|&(period, count)| period * (count - 1))?;
    Some((period * count, [b"[", &rest[..period], b"]", count.to_string().as_bytes()].concat()))
}
