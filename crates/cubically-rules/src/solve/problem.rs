//! What one term must come to, and how much that says.

use std::collections::BTreeMap;

use oddball_cubically_ir::statements::Binary;

use crate::cost;
use crate::term::{Input, Slot, Term};

/// The rounds of all loops on one input. More could not be run within a Cubically program's steps.
const MAX_ROUNDS: u32 = 100_000;
/// Sequences often break their rule for so many first inputs.
pub(super) const IRREGULAR_START: usize = 2;
/// The most exceptions, where they may be anywhere.
const MAX_EXCEPTIONS: usize = 3;
/// A test must hold this many times for each of those, or one that never holds would do.
const TRUTHS_PER_EXCEPTION: usize = 4;
/// A term may take this many more bits than the values, and still be offered, if it costs no more
/// than this. Challenges ask for the simplest terms far more often than their bits suggest.
const SLACK: f64 = 4.0;
const SIMPLE: u32 = 7;
/// Where the inputs are all that there will be, a term need only be worth compiling.
const SLACK_IF_WHOLE: f64 = 20.0;
/// A list that goes by a guess at each value must first say which guess that is.
const GUESS_BITS: f64 = 5.0;

/// A value for each of some inputs.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Problem {
    /// The smallest first, and each once.
    pub(crate) rows: Vec<(Input, i32)>,
    pub(crate) arguments: usize,
    /// How many of those are earlier terms of a sequence. They come last.
    pub(crate) earlier_terms: usize,
    /// Whether it only matters which values are 0. The others are then 1.
    pub(crate) is_truth: bool,
    /// Whether the term will meet no other input.
    pub(crate) is_whole: bool,
    /// Whether some of what it reads may be the codes of characters.
    pub(crate) has_text: bool,
    /// Numbers that the term is likely to need.
    pub(crate) constants: Vec<i32>,
}

impl Problem {
    /// The same with these rows, unless one input has two values.
    pub(crate) fn with_rows(self, rows: impl IntoIterator<Item = (Input, i32)>) -> Option<Problem> {
        let size = |input: &Input| {
            let arguments = input.frame[..self.arguments - self.earlier_terms].iter();
            (input.items.len(), arguments.map(|it| u64::from(it.unsigned_abs())).sum::<u64>())
        };
        let mut rows = Vec::from_iter(rows);
        rows.sort_by(|a, b| (size(&a.0), a).cmp(&(size(&b.0), b)));
        rows.dedup();
        let is_function = rows.windows(2).all(|pair| pair[0].0 != pair[1].0);
        is_function.then_some(Problem { rows, ..self })
    }

    /// The same, with the numbers that its values point to: an offset, a modulus or a period.
    pub(crate) fn with_likely_constants(mut self) -> Problem {
        let counts = self.counts();
        let (Some(&least), Some(&most)) = (counts.keys().next(), counts.keys().last()) else {
            return self;
        };
        let rarest = counts.iter().min_by_key(|(_, count)| **count).map(|(&value, _)| value);
        let mut places =
            self.rows.iter().filter(|row| Some(row.1) == rarest).map(|row| row.0.frame[0]);
        let first = places.next().filter(|_| self.is_truth);
        let period = places.next().zip(first).and_then(|(second, first)| second.checked_sub(first));
        // A modulus shows only once values come again.
        let modulus = most
            .checked_sub(least)
            .and_then(|it| it.checked_add(1))
            .filter(|_| 2 * counts.len() <= self.len());
        self.constants
            .extend([first, period, modulus, modulus.map(|_| least)].into_iter().flatten());
        self
    }

    pub(crate) fn len(&self) -> usize {
        self.rows.len()
    }

    pub(super) fn has_items(&self) -> bool {
        self.rows.last().is_some_and(|(input, _)| !input.items.is_empty())
    }

    pub(super) fn slots(&self) -> Vec<Slot> {
        (0..self.arguments).map(Slot::argument).collect()
    }

    /// How often each value is wanted.
    pub(super) fn counts(&self) -> BTreeMap<i32, usize> {
        let mut counts = BTreeMap::new();
        self.rows.iter().for_each(|&(_, value)| *counts.entry(value).or_default() += 1);
        counts
    }

    /// The bits that it takes to list the values, in the best of a few ways that need no rule.
    pub(crate) fn bits(&self) -> f64 {
        let size = |number: i64| (number.abs() as f64 + 1.0).log2() + 1.0;
        let given = |guess: &dyn Fn(usize) -> i32| {
            let errors = self
                .rows
                .iter()
                .enumerate()
                .map(|(at, row)| i64::from(row.1) - i64::from(guess(at)));
            errors.map(size).sum::<f64>()
        };
        let by_frequency = self.counts().into_iter().map(|(value, count)| {
            size(value.into()) + count as f64 * (self.len() as f64 / count as f64).log2()
        });
        let by_last = given(&|at| at.checked_sub(1).map_or(0, |last| self.rows[last].1));
        let by_argument = (0..self.arguments).map(|it| given(&|at| self.rows[at].0.frame[it]));
        let nearest = |at: usize| {
            let (input, value) = &self.rows[at];
            input.frame[..self.arguments]
                .iter()
                .copied()
                .min_by_key(|it| it.abs_diff(*value))
                .unwrap_or(0)
        };
        let by_nearest =
            given(&nearest) + self.len() as f64 * (self.arguments.max(1) as f64).log2();
        by_argument
            .chain([by_last, by_nearest])
            .map(|bits| bits + GUESS_BITS)
            .fold(given(&|_| 0).min(by_frequency.sum()), f64::min)
    }

    /// The dearest term that could be more than a coincidence.
    pub(super) fn max_cost(&self) -> u32 {
        let within = |slack: f64| cost::within(self.bits() + slack);
        if self.is_whole {
            within(SLACK_IF_WHOLE)
        } else {
            within(SLACK).min(SIMPLE).max(within(0.0))
        }
    }

    /// Up to so many small rows. Numbers come with the largest input first, and truths by turns from
    /// false.
    pub(super) fn sample(&self, count: usize) -> (Vec<Input>, Vec<i32>) {
        if !self.is_truth {
            // The smallest inputs of several arguments may all have one of them the same.
            let stride = if self.arguments - self.earlier_terms > 1 {
                (self.len() / count).clamp(1, 3)
            } else {
                1
            };
            let mut rows = Vec::from_iter(self.rows.iter().step_by(stride).take(count).cloned());
            rows.reverse();
            return rows.into_iter().unzip();
        }
        let mut seen = [0; 2];
        let turn = |row: &(Input, i32)| {
            seen[row.1 as usize] += 1;
            ((seen[row.1 as usize], row.1), row.clone())
        };
        BTreeMap::from_iter(self.rows.iter().map(turn)).into_values().take(count).unzip()
    }

    pub(super) fn fits(&self, value: Option<i32>, wanted: i32) -> bool {
        value
            .is_some_and(|it| if self.is_truth { (it != 0) == (wanted != 0) } else { it == wanted })
    }

    /// The term, if it is right on every row, or else with the few exceptions that it may have.
    /// There is none if running it takes more work than `fuel`.
    pub(super) fn settled(&self, term: Term, fuel: &mut u64) -> Option<Term> {
        let mut exceptions = Vec::new();
        // The first rows would fail to rule a term out, and so would most of those where a test fails.
        let (start, rest) = self.rows.split_at(IRREGULAR_START.min(self.len()));
        let is_telling = |row: &&(Input, i32)| !self.is_truth || row.1 != 0;
        let (telling, others) =
            (rest.iter().filter(is_telling), rest.iter().filter(|row| !is_telling(row)));
        let most = match self.is_truth && self.is_whole {
            true => MAX_EXCEPTIONS.min(telling.clone().count() / TRUTHS_PER_EXCEPTION),
            false => MAX_EXCEPTIONS,
        };
        for (at, row) in telling.chain(others).chain(start).enumerate() {
            (*fuel > 0).then_some(())?;
            let mut work = 0;
            let value = term.value(&row.0, MAX_ROUNDS, &mut work);
            *fuel = fuel.saturating_sub(work);
            if !self.fits(value, row.1) {
                let may_differ = (self.is_whole || at >= rest.len()) && !self.has_items();
                (may_differ && exceptions.len() < most).then(|| exceptions.push(row))?;
            }
        }
        exceptions.into_iter().try_fold(term, |term, (input, value)| {
            let equals =
                |slot: Slot| Term::from(slot).binary(Binary::Equal, input.frame[slot.index()]);
            let is_it =
                self.slots().into_iter().map(equals).reduce(|a, b| a.binary(Binary::And, b));
            Some(is_it?.select(*value, term))
        })
    }
}
