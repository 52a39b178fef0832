//! Tries all programs by length, and says how far nothing is shorter.
//!
//! A [`Sweep`] keeps one short prefix for each way to leave the cases, and from each a walk writes
//! the rest depth-first, running the code on eight cases as it grows. The text rules out programs
//! that have a better twin (`shape`), and those that cannot do their duties in the bytes that are
//! left (`debt`, `goal`). docs/golf-proofs.md says what a proof claims.

mod alphabet;
mod debt;
mod effect;
mod goal;
mod lanes;
mod lead;
mod narrower;
mod operators;
mod plain;
mod prefixes;
mod shape;
mod split;
mod sweep;
mod symbol;
mod walk;
mod work;

use std::ops::RangeInclusive;

use crate::run::judge::Judge;
use crate::run::options::GolfError;
use crate::run::task::{Meter, Stage};
use crate::spec::problem::Problem;
use alphabet::Alphabet;
use lanes::{FREE_ROUNDS, ROUNDS_PER_BYTE};
pub(crate) use split::SPLIT;
use sweep::{Setup, Sweep};
use symbol::{Code, Symbol, Symbols};

/// The whole alphabet gets this many times the work of each narrower one.
const WHOLE_SHARE: u64 = 2;

/// Says why the search cannot keep to these characters, if it cannot.
pub(crate) fn check_characters(characters: &str) -> Result<(), GolfError> {
    match Symbols::parse(characters) {
        Ok(symbols) if !symbols.is_empty() => Ok(()),
        other => {
            Err(GolfError::Characters { refused: other.err(), allowed: Symbols::ALL.to_string() })
        }
    }
}

/// Sorts programs of one length as the search meets them, and those that it cannot write last.
pub(crate) fn place_in_order(code: &str) -> impl Ord + use<> {
    Vec::from_iter(code.chars().map(|character| Symbol::new(character).ok_or(character)))
}

fn symbols_of(problem: &Problem) -> Symbols {
    let characters = problem.characters.as_deref();
    characters.and_then(|characters| Symbols::parse(characters).ok()).unwrap_or(Symbols::ALL)
}

fn lengths_of(problem: &Problem) -> RangeInclusive<usize> {
    0..=problem.max_length.unwrap_or(usize::MAX).min(Code::MAX_LENGTH)
}

/// Offers the judge what it finds, and tells it each length that has been ruled out.
pub(crate) async fn search(problem: &Problem, judge: &Judge, meter: &mut Meter) {
    let setup = &Setup::new(problem);
    // Half of the memory is left to the stochastic stage.
    let memory = problem.memory / 2;
    if problem.characters.is_some() || problem.max_length.is_some() {
        let sweep = Sweep::new(setup, symbols_of(problem), memory);
        return prove(sweep, lengths_of(problem), judge, meter).await;
    }
    let whole = Sweep::new(setup, Symbols::ALL, memory / 2);
    let mut stages = vec![Stage::new(WHOLE_SHARE, meter, |mut meter| async move {
        prove(whole, lengths_of(problem), judge, &mut meter).await
    })];
    let alphabets = narrower::alphabets(&problem.cases);
    for symbols in alphabets {
        let sweep = Sweep::new(setup, symbols, memory / 2 / alphabets.len());
        stages.push(Stage::new(1, meter, |meter| look_further(sweep, judge, meter)));
    }
    meter.take_turns(stages, |_| judge.is_settled()).await;
}

/// As [`search`], but by plain enumeration.
pub(crate) async fn enumerate(problem: &Problem, judge: &Judge, meter: &mut Meter) {
    let symbols = Alphabet::new(symbols_of(problem), problem.size).symbols;
    for length in lengths_of(problem) {
        if let Some(code) = plain::try_length(problem, symbols, length, meter).await {
            return judge.offer(&code);
        }
        judge.rule_out(length + 1, scope(symbols, "making", "calls"));
    }
}

async fn prove(
    mut sweep: Sweep<'_>,
    lengths: RangeInclusive<usize>,
    judge: &Judge,
    meter: &mut Meter,
) {
    for length in lengths {
        let is_wanted = || judge.best_length().is_none_or(|best| length < best);
        if let Some(code) = sweep.try_length(length, is_wanted, meter).await {
            return judge.offer(&code.tokens());
        } else if !is_wanted() {
            return;
        }
        judge.rule_out(length + 1, scope(sweep.alphabet.symbols, "looping", "times"));
    }
}

/// Sweeps a narrower alphabet, at the lengths that the whole has not reached.
async fn look_further(mut sweep: Sweep<'_>, judge: &Judge, mut meter: Meter) {
    for length in 0..=Code::MAX_LENGTH {
        let is_short = || judge.best_length().is_none_or(|best| length < best);
        let is_wanted = || is_short() && judge.ruled_out_below() <= length;
        if let Some(code) = sweep.try_length(length, is_wanted, &mut meter).await {
            return judge.offer(&code.tokens());
        } else if !is_short() {
            return;
        }
        judge.rule_out_further(length + 1, sweep.alphabet.symbols.to_string());
    }
}

/// What a proof covers.
fn scope(symbols: Symbols, doing: &str, things: &str) -> String {
    format!(
        "{symbols}, {doing} at most {FREE_ROUNDS} {things} plus {ROUNDS_PER_BYTE} for each byte of a case"
    )
}

#[cfg(test)]
mod tests;
