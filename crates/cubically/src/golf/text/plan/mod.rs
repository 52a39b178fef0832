//! Plans: which bytes get a variable, and which phrases a function. Several are drawn up from
//! estimates, and the search then finds out which is best.

mod phrases;
mod vary;

use std::cmp::Reverse;
use std::ops::Range;

use memchr::memmem;

use super::functions::Usage;
use super::runs::Run;
use super::variables::{Variable, Variables, counter_names};
use crate::differences::MAX_C_FRAMES;
use crate::golf::base::start::Start;
use crate::golf::base::task::Meter;
use phrases::{Grammar, Prices, call_price};

/// Phrases are chosen from this much of the text, which keeps planning from outgrowing the search.
const SAMPLE: usize = 1 << 16;
/// How many functions have a number of one digit.
const SHORT_NUMBERS: usize = 9;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Phrase {
    /// The first occurrence that its function can print.
    pub(super) place: Range<usize>,
    /// Whether its function is to work on any cube, from variables alone.
    pub(super) is_for_any_cube: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Plan {
    pub(super) stock: Variables,
    /// In the order of their functions' numbers.
    pub(super) phrases: Vec<Phrase>,
}

/// Draws up and changes the plans for one text.
#[derive(Clone, Copy)]
pub(super) struct Planner<'a> {
    pub(super) start: &'a Start,
    pub(super) text: &'a [u8],
    pub(super) runs: &'a [Run],
}

impl Planner<'_> {
    /// The first plans, the most promising first: with variables and without, and with many
    /// functions, a few or none.
    pub(super) async fn draw_up(&self, meter: &mut Meter) -> Vec<Plan> {
        let sample = &self.text[..self.text.len().min(SAMPLE)];
        let kinds =
            [(false, None), (true, None), (false, Some(30)), (true, Some(5)), (true, Some(100))];
        let mut priced = Vec::new();
        for (has_stock, least_gain) in kinds {
            let prices = self.prices(has_stock, least_gain.unwrap_or(0));
            let mut grammar = Grammar::new(sample, self.runs, &prices);
            if least_gain.is_some() {
                grammar
                    .grow(&prices, self.most_phrases().saturating_sub(SHORT_NUMBERS), meter)
                    .await;
            }
            let thresholds: &[usize] = if has_stock { &[4, 7] } else { &[usize::MAX] };
            priced.extend(
                thresholds.iter().map(|&least| (grammar.price(), self.plan(&grammar, least))),
            );
        }
        priced.sort_by_key(|&(price, _)| price);
        let mut plans = Vec::new();
        for (_, plan) in priced {
            if !plans.contains(&plan) {
                plans.push(plan);
            }
        }
        plans
    }

    /// `plan` without what a program that followed it hardly used, if there is any such thing.
    pub(super) fn trim(&self, plan: &Plan, usage: &Usage) -> Option<Plan> {
        let mut calls = usage.calls.clone();
        calls.sort_by_key(|&(_, calls, _)| Reverse(calls));
        let (mut phrases, defined) = (Vec::new(), self.start.functions);
        for (number, calls, length) in calls {
            let call = call_price(defined + phrases.len()) as usize / 10;
            if calls * length > length + 2 + calls * call {
                phrases.push(plan.phrases[number - defined - 1].clone());
            }
        }
        let mut stock = plan.stock.clone();
        stock.variables.retain(|&Variable { name, byte, .. }| {
            let prints_it =
                |phrase: &Phrase| phrase.is_for_any_cube && self.text[phrase.place.start] == byte;
            phrases.iter().any(prints_it) || usage.recalls[usize::from(name)] > 2
        });
        (phrases.len() < plan.phrases.len() || stock != plan.stock)
            .then_some(Plan { stock, phrases })
    }

    fn most_phrases(&self) -> usize {
        MAX_C_FRAMES.saturating_sub(self.start.functions)
    }

    /// Whether a face often has this sum, so that `@` can print it in two bytes.
    fn is_on_cube(&self, byte: u8) -> bool {
        let max_sum = self.start.context.model.max_sum;
        max_sum < 128 && (max_sum / 4..=max_sum * 3 / 4).contains(&i32::from(byte))
    }

    /// What bytes and functions tend to cost, as measured on prose.
    fn prices(&self, has_stock: bool, least_gain: i32) -> Prices {
        let price = |byte: u8| match byte {
            _ if self.is_on_cube(byte) => 20,
            b'0'..=b'9' => 22,
            _ if has_stock => 28,
            _ => 35,
        };
        let function = if has_stock { 22 } else { 35 };
        Prices { bytes: std::array::from_fn(|byte| price(byte as u8)), function, least_gain }
    }

    /// Gives a variable to the bytes that are printed `threshold` times or more.
    fn plan(&self, grammar: &Grammar, threshold: usize) -> Plan {
        let counts = grammar.byte_counts();
        let mut bytes: Vec<_> = (0..=255).filter(|&byte| !self.is_on_cube(byte)).collect();
        let weight =
            |byte: u8| counts[usize::from(byte)] / if byte.is_ascii_digit() { 4 } else { 1 };
        bytes.retain(|&byte| weight(byte) >= threshold);
        bytes.sort_by_key(|&byte| Reverse(weight(byte)));
        let stock = self.stock(&bytes);
        // Each phrase goes with what a shorter number would save it, in tenths of a byte.
        let mut phrases = Vec::new();
        for (place, uses) in grammar.phrases() {
            phrases.extend(
                self.phrase(&self.text[place], 0, false).map(|phrase| (10 * uses as i32, phrase)),
            );
        }
        phrases.sort_by_key(|&(saving, _)| Reverse(saving));
        // A function for one byte only pays with a one-digit number.
        let short_numbers = SHORT_NUMBERS.saturating_sub(self.start.functions);
        for variable in &stock.variables {
            let saving = 7 * weight(variable.byte) as i32 - 50;
            let rank = phrases.partition_point(|&(other, _)| other >= saving);
            if let Some(phrase) = self
                .phrase(&[variable.byte], variable.stored_at + 1, true)
                .filter(|_| saving > 0 && rank < short_numbers)
            {
                phrases.insert(rank, (saving, phrase));
            }
        }
        Plan {
            stock,
            phrases: phrases
                .into_iter()
                .map(|(_, phrase)| phrase)
                .take(self.most_phrases())
                .collect(),
        }
    }

    /// Each byte is stored where it is first printed outside a progression.
    fn stock(&self, bytes: &[u8]) -> Variables {
        let (mut firsts, mut busy_until) = ([None; 256], 0);
        let mut progressions =
            self.runs.iter().filter(|run| run.moves && run.end - run.start > 8).peekable();
        for (at, &byte) in self.text.iter().enumerate().take(SAMPLE) {
            while let Some(run) = progressions.next_if(|run| run.start <= at) {
                busy_until = busy_until.max(run.end);
            }
            if at >= busy_until {
                firsts[usize::from(byte)].get_or_insert(at);
            }
        }
        let stored = bytes.iter().filter_map(|&byte| Some((byte, firsts[usize::from(byte)]?)));
        let names = &self.start.free_variables;
        let is_counted = |run: &Run| run.moves && run.period > 1 && run.end - run.start > 100;
        let kept =
            if self.runs.iter().any(is_counted) { counter_names(self.start).len() } else { 0 };
        let variables = stored.zip(&names[..names.len() - kept]);
        Variables {
            variables: variables
                .map(|((byte, stored_at), &name)| Variable { name, byte, stored_at })
                .collect(),
        }
    }

    /// The first occurrence of `bytes` from `from` on.
    fn phrase(&self, bytes: &[u8], from: usize, is_for_any_cube: bool) -> Option<Phrase> {
        let start = from + memmem::find(&self.text[from..], bytes)?;
        Some(Phrase { place: start..start + bytes.len(), is_for_any_cube })
    }
}
