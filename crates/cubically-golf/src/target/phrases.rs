//! Chooses the phrases that are worth a function.
//!
//! The texts are a sequence of symbols. Each pass sorts its suffixes to find what recurs, and
//! greedily replaces the phrases that save most with new symbols. A phrase's own symbols stay in
//! the sequence once, as its body, so later phrases can be found inside earlier ones and around them.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};
use std::ops::Range;

use super::cost::{self, Costs};
use super::runs;
use crate::meter::Meter;
use crate::target::code::DEFINITION_BYTES;

/// Suffixes are compared this far. A longer phrase is put together over several passes.
const DEPTH: usize = 64;
/// Ends each text and each body.
const END: u32 = u32::MAX;
/// A run is sure to become a repeat if its period is at most the first of these, and it
/// goes on for at least the second after one round.
const LONGEST_SURE_PERIOD: usize = 150;
const SHORTEST_SURE_REPEAT: usize = 6;
/// The work of one pass, for each symbol of the sequence.
const WORK_PER_SYMBOL: u64 = 3;
/// A pass goes on to phrases that save this much of what its best does.
const SAME_PASS_PERCENT: i32 = 50;

/// A byte, the later rounds of a run, or a phrase.
struct Symbol {
    bytes: Vec<u8>,
    price: i32,
}

/// Some texts, and the phrases that have been taken out of them.
pub(crate) struct Phrases {
    costs: Costs,
    /// The phrases come last.
    symbols: Vec<Symbol>,
    /// The texts, and then the body of each phrase.
    sequence: Vec<u32>,
    phrases: usize,
}

/// Texts as code would print them with a function for each phrase.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Grammar {
    pub(crate) texts: Vec<Vec<Piece>>,
    /// The busiest first.
    pub(crate) phrases: Vec<Phrase>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Phrase {
    /// All that it prints.
    pub(crate) bytes: Vec<u8>,
    /// How many calls of it are written. There are at least two.
    pub(crate) uses: usize,
    pub(crate) body: Vec<Piece>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Piece {
    Text(Vec<u8>),
    /// A phrase, by its index.
    Call(usize),
}

impl Phrases {
    /// The texts without phrases. What a repeat will surely print is one symbol.
    pub(crate) fn new<'a>(texts: impl IntoIterator<Item = &'a [u8]>, costs: Costs) -> Phrases {
        let byte = |byte| Symbol { bytes: vec![byte], price: costs.byte(byte) };
        let (mut symbols, mut sequence) = (Vec::from_iter((0..=u8::MAX).map(byte)), Vec::new());
        let mut repeats = HashMap::new();
        for text in texts {
            let runs = runs::find(text).into_iter();
            let (mut runs, mut at) =
                (runs.filter(|run| run.period <= LONGEST_SURE_PERIOD).peekable(), 0);
            while at < text.len() {
                sequence.push(text[at].into());
                at += 1;
                let mut end = at;
                while let Some(run) = runs.next_if(|run| run.start + run.period <= at) {
                    let rounds = run.end.min(text.len()).saturating_sub(at) / run.period;
                    if rounds >= 2 && rounds * run.period >= SHORTEST_SURE_REPEAT {
                        end = end.max(at + rounds * run.period);
                    }
                }
                if end > at {
                    sequence.push(*repeats.entry(&text[at..end]).or_insert_with(|| {
                        symbols.push(Symbol { bytes: text[at..end].to_vec(), price: cost::REPEAT });
                        symbols.len() as u32 - 1
                    }));
                    at = end;
                }
            }
            sequence.push(END);
        }
        Phrases { costs, symbols, sequence, phrases: 0 }
    }

    /// The estimated length of the program, in tenths of a byte.
    pub(crate) fn price(&self) -> i64 {
        let end = DEFINITION_BYTES as i32 * cost::BYTE;
        let price =
            |&symbol: &u32| self.symbols.get(symbol as usize).map_or(end, |symbol| symbol.price);
        self.sequence.iter().map(price).map(i64::from).sum()
    }

    /// How often each byte is still to be printed by itself, not counting the second of a pair.
    pub(crate) fn byte_counts(&self) -> [usize; 256] {
        let mut counts = [0; 256];
        for same in self.sequence.chunk_by(|a, b| a == b).filter(|same| same[0] < 256) {
            counts[same[0] as usize] += 1;
        }
        counts
    }

    /// The phrases that are used more than once. Any other is written out where it is used.
    pub(crate) fn grammar(&self) -> Grammar {
        let first = self.symbols.len() - self.phrases;
        let phrase = |symbol: u32| (symbol as usize).checked_sub(first).filter(|_| symbol != END);
        let mut uses = vec![0; self.phrases];
        self.sequence.iter().filter_map(|&symbol| phrase(symbol)).for_each(|it| uses[it] += 1);
        let mut kept = Vec::from_iter((0..self.phrases).filter(|&index| uses[index] > 1));
        kept.sort_by_key(|&index| Reverse(uses[index]));
        let strings = Vec::from_iter(self.sequence.split_inclusive(|&symbol| symbol == END));
        let (texts, bodies) = strings.split_at(strings.len() - self.phrases);
        let pieces = |string: &[u32]| {
            let (mut pieces, mut rest) = (Vec::new(), Vec::from_iter(string.iter().rev().skip(1)));
            while let Some(&symbol) = rest.pop() {
                let bytes = &self.symbols[symbol as usize].bytes;
                match (phrase(symbol), pieces.last_mut()) {
                    (Some(index), _) => match kept.iter().position(|&other| other == index) {
                        Some(number) => pieces.push(Piece::Call(number)),
                        None => rest.extend(bodies[index].iter().rev().skip(1)),
                    },
                    (None, Some(Piece::Text(text))) => text.extend(bytes),
                    (None, _) => pieces.push(Piece::Text(bytes.clone())),
                }
            }
            pieces
        };
        let phrases = kept.iter().map(|&index| Phrase {
            bytes: self.symbols[first + index].bytes.clone(),
            uses: uses[index],
            body: pieces(bodies[index]),
        });
        Grammar {
            texts: texts.iter().map(|text| pieces(text)).collect(),
            phrases: phrases.collect(),
        }
    }

    /// Adds phrases until none saves `least_gain` tenths of a byte, or there are `most`.
    pub(crate) async fn grow(&mut self, least_gain: i32, most: usize, meter: &mut Meter) {
        while self.pass(least_gain, most) {
            meter.spend(WORK_PER_SYMBOL * self.sequence.len() as u64).await;
        }
    }

    /// Replaces the best phrase and those nearly as good, and says whether there was one.
    fn pass(&mut self, least_gain: i32, most: usize) -> bool {
        let mut suffixes: Vec<_> = (0..self.sequence.len()).collect();
        suffixes.sort_by_key(|&at| &self.sequence[at..self.sequence.len().min(at + DEPTH)]);
        let gain = |this: &Phrases, start: usize, length: usize, uses: usize| {
            let symbols = this.sequence[start..start + length].iter();
            let price: i32 = symbols.map(|&symbol| this.symbols[symbol as usize].price).sum();
            (uses as i32 - 1) * price
                - uses as i32 * cost::call(this.phrases)
                - this.costs.function()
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
            .filter(|&(gain, ..)| gain >= least_gain)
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
            starts.retain(|&at| {
                let is_free = at >= free_from && !is_taken[at..at + length].contains(&true);
                free_from = if is_free { at + length } else { free_from };
                is_free
            });
            let real = gain(self, suffixes[from], length, starts.len());
            if real < promised {
                queue.extend((real >= least_gain).then_some((real, Reverse(length), from, to)));
                continue;
            }
            floor = floor.max(real * SAME_PASS_PERCENT / 100);
            let symbol = self.add_phrase(starts[0]..starts[0] + length);
            for &at in &starts {
                replaced[at] = Some(symbol);
                is_taken[at..at + length].fill(true);
            }
            bodies.push(starts[0]..starts[0] + length);
        }
        let old = std::mem::take(&mut self.sequence);
        let kept = |at: usize| replaced[at].or((!is_taken[at]).then_some(old[at]));
        self.sequence.extend((0..old.len()).filter_map(kept));
        for body in &bodies {
            self.sequence.extend(old[body.clone()].iter().chain([&END]));
        }
        !bodies.is_empty()
    }

    fn add_phrase(&mut self, body: Range<usize>) -> u32 {
        let symbols = self.sequence[body].iter().map(|&symbol| &self.symbols[symbol as usize]);
        let bytes = symbols.flat_map(|symbol| &symbol.bytes).copied().collect();
        self.symbols.push(Symbol { bytes, price: cost::call(self.phrases) });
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
