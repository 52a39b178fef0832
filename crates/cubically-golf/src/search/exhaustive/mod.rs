//! Tries all programs by length, and says how far nothing is shorter.
//!
//! A [`Sweep`] keeps one short prefix for each way to leave the cases, and from each a walk writes
//! the rest depth-first, running the code on eight cases as it grows. The text rules out programs
//! that have a better twin (`shape`, `flow`, `constants`), and those that cannot do their duties in
//! the bytes that are left (`debt`, `goal`).
//!
//! docs/golf-proofs.md says what a proof claims.

mod alphabet;
mod choices;
mod constants;
mod debt;
mod effect;
mod flow;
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
use std::sync::Arc;

use alphabet::Alphabet;
use lanes::{FREE_ROUNDS, ROUNDS_PER_BYTE};
use oddball_shard::Shard;
pub(crate) use split::SPLIT;
use sweep::{Setup, Sweep};
use symbol::{Code, Symbol, Symbols};

use crate::error::GolfError;
use crate::options::Options;
use crate::race::{Entrant, Handle, Share};
use crate::spec::Spec;
use crate::spec::judge::{Judge, Scope};
use crate::spec::reads::Reads;
use crate::spec::tester::Tester;

/// The longest program that it can write.
pub(crate) const MAX_LENGTH: usize = Code::MAX_LENGTH;
/// Each byte costs some twenty times the work of the last, so a larger share would hardly take the
/// search further, and no proof is in sight where the best answer is long.
const REACH: usize = 15;
const WHOLE: Share = Share::Open { share: 2, reach: REACH };
const NARROWER: Share = Share::Open { share: 1, reach: REACH };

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

/// Whether `code` has only these characters, and is among the programs that a shard tries.
pub(crate) fn is_tried(code: &str, scope: &str, shard: Shard) -> bool {
    let characters = scope.split(',').next().and_then(|it| Symbols::parse(it).ok());
    let code: Option<Vec<_>> = code.chars().map(Symbol::new).collect();
    characters.zip(code).is_some_and(|(characters, code)| {
        let is_in_shard = |length| split::is_in_shard(&code[..length], shard);
        code.iter().all(|&symbol| characters.has(symbol)) && (0..=code.len()).all(is_in_shard)
    })
}

/// The entrants that tell the judge each length that has been ruled out, and offer what they find.
pub(crate) fn entrants<'a>(
    spec: &'a Spec,
    options: &'a Options,
    judge: &'a Judge,
) -> Vec<Entrant<'a>> {
    let setup = Arc::new(Setup::new(spec, options.shard));
    let is_bounded = options.characters.is_some() || options.max_length.is_some();
    let narrower = if is_bounded { Vec::new() } else { narrower::alphabets(&spec.cases).into() };
    // Half of the memory is left to mutation, and the narrower alphabets share half of the rest.
    let memory = options.memory / if is_bounded { 2 } else { 4 };
    let mut field = vec![Entrant::new("exhaustive", WHOLE, judge, {
        let setup = Arc::clone(&setup);
        async move |handle| {
            let sweep = Sweep::new(&setup, symbols_of(spec, options), memory);
            prove(sweep, spec, options, handle).await;
        }
    })];
    for &symbols in &narrower {
        let (setup, memory) = (Arc::clone(&setup), memory / narrower.len());
        field.push(Entrant::new("exhaustive", NARROWER, judge, async move |handle| {
            look_further(Sweep::new(&setup, allowed(symbols, spec), memory), handle).await;
        }));
    }
    field
}

/// As [`entrants`], but by plain enumeration.
pub(crate) fn plain_entrant<'a>(
    spec: &'a Spec,
    options: &'a Options,
    judge: &'a Judge,
) -> Entrant<'a> {
    Entrant::new("plain", WHOLE, judge, async move |mut handle| {
        let symbols =
            Alphabet::new(symbols_of(spec, options), spec.start.size(), &spec.cases).symbols;
        let scope = scope(symbols, options.characters.is_some(), "making", "calls");
        for length in lengths_of(options) {
            if let Some(code) = plain::try_length(spec, symbols, length, &mut handle.meter).await {
                judge.consider(&code);
                return judge.prove(scope);
            }
            judge.rule_out(length + 1, scope.clone());
        }
    })
}

fn allowed(symbols: Symbols, spec: &Spec) -> Symbols {
    symbols - (Symbols::READS | Symbols::INTEGER).when(spec.reads == Reads::None)
}

fn symbols_of(spec: &Spec, options: &Options) -> Symbols {
    let chosen = options.characters.as_deref().and_then(|it| Symbols::parse(it).ok());
    allowed(chosen.unwrap_or(Symbols::ALL), spec)
}

fn lengths_of(options: &Options) -> RangeInclusive<usize> {
    0..=options.max_length.unwrap_or(usize::MAX).min(Code::MAX_LENGTH)
}

/// Rules out one length after another, up to that of the best answer. That is proved shortest only
/// if it is such a program as was tried, since any other may have a shorter one of its own sort.
async fn prove(mut sweep: Sweep<'_>, spec: &Spec, options: &Options, mut handle: Handle<'_>) {
    let (judge, symbols) = (handle.judge, sweep.alphabet.symbols);
    let scope = scope(symbols, options.characters.is_some(), "looping", "times");
    let mut below = 0;
    for length in lengths_of(options) {
        let is_wanted = || judge.wants(length);
        let found = sweep.try_length(length, is_wanted, &mut handle.meter).await;
        if let Some(code) = found {
            // The judge may refuse it, or add a last stop. Then this length is not settled.
            judge.consider(&code.tokens());
        }
        if found.is_some() || !is_wanted() {
            break;
        }
        below = length + 1;
        judge.rule_out(below, scope.clone());
    }
    loop {
        let is_covered = |code: &Vec<u8>| {
            let is_symbol = |&token: &u8| { symbols }.any(|symbol| symbol.token() == token);
            // No round of a loop that is written in so few bytes makes more calls.
            let calls_per_round = code.len().pow(2) as u64;
            code.iter().all(is_symbol)
                && plain::passes(&mut Tester::new(spec), code, calls_per_round)
        };
        let length = judge.best_length();
        if length.is_some_and(|length| length <= below)
            && judge.best_tokens().as_ref().is_some_and(is_covered)
        {
            return judge.prove(scope);
        }
        handle.wait_for_change(length).await;
    }
}

/// Sweeps a narrower alphabet, at the lengths that the whole has not reached.
async fn look_further(mut sweep: Sweep<'_>, mut handle: Handle<'_>) {
    let judge = handle.judge;
    for length in 0..=Code::MAX_LENGTH {
        let is_open = || judge.ruled_out().is_none_or(|all| all.below <= length);
        let is_wanted = || judge.wants(length) && is_open();
        if let Some(code) = sweep.try_length(length, is_wanted, &mut handle.meter).await {
            return judge.consider(&code.tokens());
        } else if !judge.wants(length) {
            return;
        }
        judge.rule_out_further(length + 1, scope(sweep.alphabet.symbols, true, "looping", "times"));
    }
}

/// What a proof covers. Stored results depend on its `commands`.
fn scope(symbols: Symbols, is_chosen: bool, doing: &str, things: &str) -> Scope {
    let summary = match is_chosen {
        true => format!("programs of {symbols} with short loops"),
        false if !symbols.has_all(Symbols::READS) => {
            "programs of the common commands, with short loops, no functions and no input".into()
        }
        false => "programs of the common commands, with short loops and no functions".into(),
    };
    let limit = format!("{FREE_ROUNDS} {things} plus {ROUNDS_PER_BYTE} for each byte of a case");
    Scope { summary, commands: format!("{symbols}, {doing} at most {limit}") }
}

#[cfg(test)]
mod tests;
