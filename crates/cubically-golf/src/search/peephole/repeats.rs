//! Folds code that repeats itself, and writes out a repeat that does not pay.

use oddball_cubically::differences::MAX_C_TEXT;

use super::draft::{Edit, Trials};
use crate::eval::write_out;
use crate::target::{repeats, syntax};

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
    let is_in_count = code[at].is_ascii_digit()
        && code[..at].iter().rfind(|token| !token.is_ascii_digit()) == Some(&b']');
    let (length, repeat) = repeats::fold_at(code, at).filter(|_| !is_in_count)?;
    // Places are tried from the end, and a run is folded whole, from as early as it can be.
    let body = &repeat[1..syntax::closing(&repeat, 0)?];
    let starts_earlier =
        at > 0 && Some(&code[at - 1]) == body.last() && repeats::fold_at(code, at - 1).is_some();
    (!starts_earlier).then_some((length, repeat))
}
