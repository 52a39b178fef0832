//! Plans: which bytes get a variable, and which phrases a function. Several are drawn up from
//! estimates, and the search then finds out which is best.

pub(super) mod vary;

use std::cmp::Reverse;
use std::ops::Range;

use memchr::memmem;
use oddball_cubically::differences::MAX_C_FRAMES;

use super::variables::{Variable, Variables, counter_names};
use crate::meter::Meter;
use crate::target::cost::{self, Costs};
use crate::target::phrases::Phrases;
use crate::target::runs::Run;
use crate::target::start::Start;

/// Phrases are chosen from this much of the text, which keeps planning from outgrowing the search.
const SAMPLE: usize = 1 << 16;
/// How many functions have a number of one digit.
const SHORT_NUMBERS: usize = 9;
/// The kinds of first plans: whether one has variables and, if it has functions, the tenths of a
/// byte that each must promise to save.
const KINDS: [(bool, Option<i32>); 4] =
    [(false, None), (true, None), (false, Some(30)), (true, Some(5))];
/// A byte that is printed less often does not pay for a variable in a first plan.
const LEAST_USES: usize = 5;
/// A progression of more bytes than this will be a repeat, which cannot hold a store.
const SURE_PROGRESSION: usize = 8;
/// One of more bytes than this is worth keeping variables back for, to count in.
const COUNTED_PROGRESSION: usize = 100;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Phrase {
    /// The first occurrence that its function can print.
    pub(super) place: Range<usize>,
    /// Whether its function is to work on any cube, from variables alone.
    pub(super) is_for_any_cube: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Plan {
    pub(super) variables: Variables,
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
    /// The first plans, the most promising first: with and without variables, and functions.
    pub(super) async fn draw_up(&self, meter: &mut Meter) -> Vec<Plan> {
        let sample = &self.text[..self.text.len().min(SAMPLE)];

        let mut priced = Vec::new();
        for (has_variables, least_gain) in KINDS {
            let mut found = Phrases::new([sample], self.costs(has_variables));
            if let Some(least_gain) = least_gain {
                let most = self.most_phrases().saturating_sub(SHORT_NUMBERS);
                found.grow(least_gain, most, meter).await;
            }
            let least = if has_variables { LEAST_USES } else { usize::MAX };
            priced.push((found.price(), self.plan(&found, least)));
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

    fn costs(&self, has_variables: bool) -> Costs {
        Costs::new(self.start.context.model.max_sum, has_variables)
    }

    fn most_phrases(&self) -> usize {
        MAX_C_FRAMES.saturating_sub(self.start.functions)
    }

    /// Gives a variable to the bytes that are printed `threshold` times or more.
    fn plan(&self, found: &Phrases, threshold: usize) -> Plan {
        let counts = found.byte_counts();
        let mut bytes: Vec<_> =
            (0..=255).filter(|&byte| !self.costs(true).is_common_sum(byte)).collect();
        let weight = |byte: u8| counts[usize::from(byte)];
        bytes.retain(|&byte| weight(byte) >= threshold);
        bytes.sort_by_key(|&byte| Reverse(weight(byte)));
        let variables = self.variables_for(&bytes);
        // Each phrase goes with what a shorter number would save it, in tenths of a byte.
        let mut phrases = Vec::new();
        for phrase in found.grammar().phrases {
            let saving = cost::BYTE * phrase.uses as i32;
            phrases.extend(self.phrase(&phrase.bytes, 0, false).map(|phrase| (saving, phrase)));
        }
        // A function for one byte only pays with a one-digit number.
        let short_numbers = SHORT_NUMBERS.saturating_sub(self.start.functions);
        for variable in &variables.list {
            let saving = cost::recall_function_saving(weight(variable.byte));
            let rank = phrases.partition_point(|&(other, _)| other >= saving);
            if let Some(phrase) = self
                .phrase(&[variable.byte], variable.stored_at + 1, true)
                .filter(|_| saving > 0 && rank < short_numbers)
            {
                phrases.insert(rank, (saving, phrase));
            }
        }
        Plan {
            variables,
            phrases: phrases
                .into_iter()
                .map(|(_, phrase)| phrase)
                .take(self.most_phrases())
                .collect(),
        }
    }

    /// Each byte is stored where it is first printed outside a progression.
    fn variables_for(&self, bytes: &[u8]) -> Variables {
        let (mut firsts, mut busy_until) = ([None; 256], 0);
        let mut progressions = self
            .runs
            .iter()
            .filter(|run| run.is_progression && run.end - run.start > SURE_PROGRESSION)
            .peekable();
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
        let is_counted = |run: &Run| {
            run.is_progression && run.period > 1 && run.end - run.start > COUNTED_PROGRESSION
        };
        let kept =
            if self.runs.iter().any(is_counted) { counter_names(self.start).len() } else { 0 };
        let named = stored.zip(&names[..names.len() - kept]);
        Variables {
            list: named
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
