//! Chooses the phrases that are worth a function.
//!
//! The text is a sequence of symbols. Each round sorts its suffixes to find what recurs, and
//! greedily replaces the phrases that save most with new symbols. A phrase's own symbols stay in
//! the sequence once, as its body, so later phrases can be found inside earlier ones and around them.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};
use std::ops::Range;

use super::prices::{self, Prices, call_price};
use crate::run::task::Meter;
use crate::search::text::runs::Run;
use crate::target::code::DEFINITION_BYTES;

/// Suffixes are compared this far. A longer phrase is put together over several rounds.
const DEPTH: usize = 64;
/// Ends the main sequence and each body.
const END: u32 = u32::MAX;
/// The walk is sure to write a run as a repeat if its period is at most the first of these, and it
/// goes on for at least the second after one round.
const LONGEST_SURE_PERIOD: usize = 150;
const SHORTEST_SURE_REPEAT: usize = 6;
/// The work of one round, for each symbol of the sequence.
const WORK_PER_SYMBOL: u64 = 3;
/// A round goes on to phrases that save this much of what its best does.
const SAME_ROUND_PERCENT: i32 = 50;
/// While a round has taken fewer phrases than this, one that overlaps them waits for the next round,
/// and only those that save nearly as much may go before it. Later on, speed matters more.
const CAREFUL_PHRASES: usize = 30;
const NEAR_RIVAL_PERCENT: i32 = 75;

/// A byte, the later rounds of a run, or a phrase.
struct Symbol {
    /// An occurrence in the text.
    place: Range<usize>,
    price: i32,
    is_phrase: bool,
}

pub(super) struct Grammar {
    symbols: Vec<Symbol>,
    sequence: Vec<u32>,
    /// Where in the text each symbol of the sequence stands.
    places: Vec<u32>,
    phrases: usize,
}

impl Grammar {
    /// The text without phrases. What a repeat will surely print is one symbol.
    pub(super) fn new(text: &[u8], runs: &[Run], prices: &Prices) -> Grammar {
        let bytes =
            prices.bytes.iter().map(|&price| Symbol { place: 0..1, price, is_phrase: false });
        let mut grammar = Grammar {
            symbols: bytes.collect(),
            sequence: Vec::new(),
            places: Vec::new(),
            phrases: 0,
        };
        let (mut repeats, mut at) = (HashMap::new(), 0);
        let mut runs = runs.iter().filter(|run| run.period <= LONGEST_SURE_PERIOD).peekable();
        while at < text.len() {
            grammar.push(u32::from(text[at]), at);
            at += 1;
            let mut end = at;
            while let Some(run) = runs.next_if(|run| run.start + run.period <= at) {
                let rounds = run.end.min(text.len()).saturating_sub(at) / run.period;
                if rounds >= 2 && rounds * run.period >= SHORTEST_SURE_REPEAT {
                    end = end.max(at + rounds * run.period);
                }
            }
            if end > at {
                let symbol = *repeats.entry(&text[at..end]).or_insert_with(|| {
                    grammar.symbols.push(Symbol {
                        place: at..end,
                        price: prices::REPEAT,
                        is_phrase: false,
                    });
                    grammar.symbols.len() as u32 - 1
                });
                grammar.push(symbol, std::mem::replace(&mut at, end));
            }
        }
        grammar.push(END, 0);
        grammar
    }

    fn push(&mut self, symbol: u32, place: usize) {
        self.sequence.push(symbol);
        self.places.push(place as u32);
    }

    /// The estimated length of the program, in tenths of a byte.
    pub(super) fn price(&self) -> i64 {
        let end = DEFINITION_BYTES as i32 * prices::BYTE;
        let price =
            |&symbol: &u32| self.symbols.get(symbol as usize).map_or(end, |symbol| symbol.price);
        self.sequence.iter().map(price).map(i64::from).sum()
    }

    /// How often each byte is still to be printed by itself, not counting the second of a pair.
    pub(super) fn byte_counts(&self) -> [usize; 256] {
        let mut counts = [0; 256];
        for same in self.sequence.chunk_by(|a, b| a == b).filter(|same| same[0] < 256) {
            counts[same[0] as usize] += 1;
        }
        counts
    }

    /// An occurrence of each phrase that is used more than once, and how often it is.
    pub(super) fn phrases(&self) -> Vec<(Range<usize>, usize)> {
        let mut uses = vec![0; self.symbols.len()];
        self.sequence
            .iter()
            .filter(|&&symbol| symbol != END)
            .for_each(|&symbol| uses[symbol as usize] += 1);
        let phrases =
            self.symbols.iter().zip(uses).filter(|(symbol, uses)| symbol.is_phrase && *uses > 1);
        phrases.map(|(symbol, uses)| (symbol.place.clone(), uses)).collect()
    }

    /// Adds phrases until none pays, or there are `most`.
    pub(super) async fn grow(&mut self, prices: &Prices, most: usize, meter: &mut Meter) {
        while self.round(prices, most) {
            meter.spend(WORK_PER_SYMBOL * self.sequence.len() as u64).await;
        }
    }

    /// Replaces the best phrase and those nearly as good, and says whether there was one.
    fn round(&mut self, prices: &Prices, most: usize) -> bool {
        let mut suffixes: Vec<_> = (0..self.sequence.len()).collect();
        suffixes.sort_by_key(|&at| &self.sequence[at..self.sequence.len().min(at + DEPTH)]);
        let gain = |grammar: &Grammar, start: usize, length: usize, uses: usize| {
            let symbols = grammar.sequence[start..start + length].iter();
            let price: i32 = symbols.map(|&symbol| grammar.symbols[symbol as usize].price).sum();
            (uses as i32 - 1) * price - uses as i32 * call_price(grammar.phrases) - prices.function
        };
        let mut queue: BinaryHeap<_> = (self.recurring(&suffixes).into_iter())
            .map(|(range, length)| {
                (
                    gain(self, suffixes[range.start], length, range.len()),
                    Reverse(length),
                    range.start,
                    range.end,
                )
            })
            .filter(|&(gain, ..)| gain >= prices.least_gain)
            .collect();
        // At the start of each replaced occurrence, its symbol and length. The rest of it is taken.
        let mut replaced = vec![None; self.sequence.len()];
        let (mut is_taken, mut bodies, mut floor) =
            (vec![false; self.sequence.len()], Vec::new(), 0);
        while let Some((promised, Reverse(length), from, to)) = queue.pop() {
            if promised < floor || self.phrases >= most {
                break;
            }
            let (mut starts, mut free_from) = (suffixes[from..to].to_vec(), 0);
            starts.sort_by_key(|&start| start);
            let is_whole = |starts: &[usize]| {
                !starts.iter().any(|&at| is_taken[at..at + length].contains(&true))
            };
            if !is_whole(&starts) && bodies.len() < CAREFUL_PHRASES {
                // It is judged again next round, and until then nothing worse may break it up.
                floor = floor.max(promised * NEAR_RIVAL_PERCENT / 100);
                continue;
            }
            starts.retain(|&at| {
                let is_free = at >= free_from && is_whole(&[at]);
                free_from = if is_free { at + length } else { free_from };
                is_free
            });
            let real = gain(self, suffixes[from], length, starts.len());
            if real < promised {
                queue.extend((real >= prices.least_gain).then_some((
                    real,
                    Reverse(length),
                    from,
                    to,
                )));
                continue;
            }
            floor = floor.max(real * SAME_ROUND_PERCENT / 100);
            let symbol = self.add_phrase(starts[0]..starts[0] + length);
            for &at in &starts {
                replaced[at] = Some(symbol);
                is_taken[at..at + length].fill(true);
            }
            bodies.push(starts[0]..starts[0] + length);
        }
        let (sequence, places) =
            (std::mem::take(&mut self.sequence), std::mem::take(&mut self.places));
        for at in (0..sequence.len()).filter(|&at| !is_taken[at] || replaced[at].is_some()) {
            self.push(replaced[at].unwrap_or(sequence[at]), places[at] as usize);
        }
        for body in &bodies {
            body.clone().for_each(|at| self.push(sequence[at], places[at] as usize));
            self.push(END, 0);
        }
        !bodies.is_empty()
    }

    fn add_phrase(&mut self, body: Range<usize>) -> u32 {
        let last = &self.symbols[self.sequence[body.end - 1] as usize];
        let place =
            self.places[body.start] as usize..self.places[body.end - 1] as usize + last.place.len();
        self.symbols.push(Symbol { place, price: call_price(self.phrases), is_phrase: true });
        self.phrases += 1;
        self.symbols.len() as u32 - 1
    }

    /// Each range of the sorted suffixes that share a start of two symbols or more, and its length.
    fn recurring(&self, suffixes: &[usize]) -> Vec<(Range<usize>, usize)> {
        let shared = |pair: &[usize]| {
            let symbols = self.sequence[pair[0]..].iter().zip(&self.sequence[pair[1]..]);
            symbols.take(DEPTH).take_while(|&(a, b)| a == b && *a != END).count()
        };
        let (mut found, mut open) = (Vec::new(), Vec::<(usize, usize)>::new());
        for (index, length) in suffixes.windows(2).map(shared).chain([0]).enumerate() {
            let mut start = index;
            while let Some((first, longer)) = open.pop_if(|&mut (_, other)| other > length) {
                found.push((first..index + 1, longer));
                start = first;
            }
            if length >= 2 && open.last().is_none_or(|&(_, other)| other < length) {
                open.push((start, length));
            }
        }
        found
    }
}
