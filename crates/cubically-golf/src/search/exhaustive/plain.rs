//! Plain enumeration: every string of the characters, run on the evaluator. The search is tested
//! and timed against this.

use super::lanes::max_rounds;
use super::symbol::{Code, Symbol, Symbols};
use super::work::{WORK_PER_TURN, WORKERS, spend};
use crate::meter::{Meter, for_each};
use crate::spec::Spec;
use crate::spec::tester::Tester;

/// Loading a string and starting a run take about this much work.
const STRING_WORK: u64 = 4;

/// Whether code passes every case, with `scale` calls for each round that the search would allow.
pub(super) fn passes(tester: &mut Tester, tokens: &[u8], scale: u64) -> bool {
    let mut cases = tester.spec.cases.iter().enumerate();
    tester.load(tokens)
        && cases.all(|(index, case)| tester.passes(index, scale * u64::from(max_rounds(case))))
}

/// Counts through the strings of one length, in order.
pub(super) struct Strings {
    symbols: Vec<Symbol>,
    places: Vec<usize>,
    pub(super) tokens: Vec<u8>,
}

impl Strings {
    /// Stands at the string with this number, from 0. There must be some symbols.
    pub(super) fn new(symbols: Symbols, length: usize, mut number: u128) -> Strings {
        let symbols = Vec::from_iter(symbols);
        let mut places = vec![0; length];
        for place in places.iter_mut().rev() {
            *place = (number % symbols.len() as u128) as usize;
            number /= symbols.len() as u128;
        }
        let tokens = places.iter().map(|&place| symbols[place].token()).collect();
        Strings { symbols, places, tokens }
    }

    /// Goes to the next string, and from the last to the first.
    pub(super) fn advance(&mut self) {
        for (place, token) in self.places.iter_mut().zip(&mut self.tokens).rev() {
            *place = if *place + 1 < self.symbols.len() { *place + 1 } else { 0 };
            *token = self.symbols[*place].token();
            if *place != 0 {
                break;
            }
        }
    }
}

/// The first string of this length that passes.
pub(super) async fn try_length(
    spec: &Spec,
    symbols: Symbols,
    length: usize,
    meter: &mut Meter,
) -> Option<Vec<u8>> {
    const SHARE: u128 = (WORK_PER_TURN / STRING_WORK) as u128;
    debug_assert!(length <= Code::MAX_LENGTH, "the count of strings fits");
    let count = (symbols.count() as u128).pow(length as u32);
    let mut jobs = Vec::from_iter((0..WORKERS).map(|_| (Tester::new(spec), 0..0, None)));
    let mut next = 0;
    while next < count {
        for (_, numbers, _) in &mut jobs {
            *numbers = next..count.min(next + SHARE);
            next = numbers.end;
        }
        for_each(&mut jobs, |(tester, numbers, found)| {
            let mut strings = Strings::new(symbols, length, numbers.start);
            for _ in numbers.clone() {
                if passes(tester, &strings.tokens, 1) {
                    return *found = Some(strings.tokens);
                }
                strings.advance();
            }
        });
        if let Some(found) = jobs.iter_mut().find_map(|(.., found)| found.take()) {
            return Some(found);
        }
        let tried = jobs.iter().map(|(_, numbers, _)| (numbers.end - numbers.start) as u64);
        spend(meter, STRING_WORK * tried.sum::<u64>()).await;
    }
    None
}
