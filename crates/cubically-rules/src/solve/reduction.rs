//! Other problems, from whose terms one for the first problem follows.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use oddball_cubically_ir::statements::Binary::Greater;

use super::problem::{IRREGULAR_START, Problem};
use crate::cost;
use crate::term::{Input, Loop, Over, Slot, Term};

/// The most earlier terms that a term of a sequence is made from. One more variable holds the new.
const MAX_ORDER: usize = Slot::SPARE.len();
/// With fewer rows than this, any recurrence fits.
const FEWEST_ROWS: usize = 3;
/// The most numbers that are told apart by a property.
const MAX_CANDIDATES: usize = 4096;
/// The cost of choosing a reduction. Each input before a sequence's start adds one, up to so many.
const COST: u32 = 2;
const MAX_LATENESS: i32 = 4;
/// Nearly all sequences start with such values. Each that is guessed multiplies the loops to try.
const GUESSES: RangeInclusive<i32> = 0..=6;
const MAX_GUESSES: usize = 2;

const N: Slot = Slot::argument(0);
const X: Slot = Slot::ITEM;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reduction {
    None,
    /// There are two values, and a test tells which is wanted.
    TwoValues([i32; 2]),
    /// Each value follows from its input and from so many values before it.
    Recurrence {
        order: usize,
    },
    /// The values are the numbers that have some property, in order.
    Nth,
}

impl Reduction {
    /// Those that may serve a problem, each with the problem that it leads to.
    pub(super) fn all(problem: &Problem) -> Vec<(Reduction, Problem)> {
        let mut all = vec![Reduction::None];
        let values = <[i32; 2]>::try_from(Vec::from_iter(problem.counts().into_keys()));
        all.extend(values.ok().filter(|_| !problem.is_truth).map(Reduction::TwoValues));
        if problem.arguments == 1 && !problem.has_items() && all.len() == 1 && !problem.is_truth {
            let recurrences = (1..=MAX_ORDER).map(|order| Reduction::Recurrence { order });
            all.extend(recurrences.chain([Reduction::Nth]));
        }
        all.into_iter().filter_map(|it| Some((it, it.problem(problem)?))).collect()
    }

    fn problem(self, outer: &Problem) -> Option<Problem> {
        let like = Problem { rows: Vec::new(), ..outer.clone() };
        let inner = match self {
            Reduction::None => return Some(outer.clone()),
            Reduction::TwoValues([_, high]) => Problem { is_truth: true, ..like }.with_rows(
                outer.rows.iter().map(|(input, it)| (input.clone(), (*it == high).into())),
            ),
            Reduction::Recurrence { order } => {
                let row = |rows: &[(Input, i32)]| {
                    let (last, earlier) = rows.split_last().expect("a window is not empty");
                    let earlier = earlier.iter().rev().map(|row| row.1);
                    (
                        Input::of(&Vec::from_iter([last.0.frame[0]].into_iter().chain(earlier))),
                        last.1,
                    )
                };
                let rows = runs(outer).flat_map(|run| run.windows(order + 1)).map(row);
                Problem { arguments: 1 + order, earlier_terms: order, ..like }.with_rows(rows)
            }
            Reduction::Nth => {
                let terms = Vec::from_iter(runs(outer).flatten().map(|row| row.1));
                (terms.len() >= FEWEST_ROWS && terms.is_sorted_by(|a, b| a < b)).then_some(())?;
                // Nothing is known of the numbers between two runs.
                let numbers = runs(outer).flat_map(|run| run[0].1..=run[run.len() - 1].1);
                let rows =
                    numbers.map(|it| (Input::of(&[it]), terms.binary_search(&it).is_ok().into()));
                Problem { is_truth: true, ..like }.with_rows(rows.take(MAX_CANDIDATES).skip(1))
            }
        };
        inner.filter(|it| it.len() >= FEWEST_ROWS && it.counts().len() > 1)
    }

    /// The terms for the outer problem that one for the inner gives.
    pub(super) fn terms(self, outer: &Problem, term: Term) -> Vec<Term> {
        let order = match self {
            Reduction::None => return vec![term],
            Reduction::TwoValues([0, 1]) if term.is_test() => return vec![term],
            Reduction::TwoValues([low, high]) => return vec![term.select(high, low)],
            Reduction::Recurrence { order } => order,
            Reduction::Nth => 1,
        };
        let mut all = Vec::new();
        for (origin, values) in beginnings(&outer.rows, order) {
            let loops = match self {
                Reduction::Nth => vec![nth(&term, origin, values[0])],
                _ => recurrences(&term, origin, &values).into(),
            };
            // Such a term says nothing of the inputs before it, so one that does is preferred.
            let cost = COST + term.cost() + origin.clamp(0, MAX_LATENESS).unsigned_abs();
            all.extend(loops.into_iter().map(|function| {
                let starts = function.start.iter().map(|(_, value)| value.cost());
                Loop { cost: cost + starts.sum::<u32>(), ..function }.called(1)
            }));
        }
        all
    }

    /// What its terms cost at least, beyond the inner term.
    pub(super) fn least_cost(self) -> u32 {
        match self {
            Reduction::None | Reduction::TwoValues(_) => 0,
            Reduction::Recurrence { order } => COST + order as u32 * cost::VARIABLE,
            Reduction::Nth => COST + 2 * cost::VARIABLE,
        }
    }
}

/// The input at which a sequence may start, and its first `count` values. Cases often leave some of
/// those out, and they are then guessed.
fn beginnings(rows: &[(Input, i32)], count: usize) -> Vec<(i32, Vec<i32>)> {
    let first = rows.iter().take(IRREGULAR_START).map(|row| row.0.frame[0]);
    let given = |input: i32| rows.iter().find(|row| row.0.frame[0] == input).map(|row| row.1);
    let mut all = Vec::new();
    for origin in BTreeSet::from_iter(first.chain([0, 1])) {
        let known = Vec::from_iter((origin..=i32::MAX).take(count).map(given));
        if known.len() < count || known.iter().filter(|it| it.is_none()).count() > MAX_GUESSES {
            continue;
        }
        let values = known.iter().fold(vec![Vec::new()], |starts, value| {
            let choices = value.map_or(GUESSES, |it| it..=it);
            let longer =
                |start: Vec<i32>| choices.clone().map(move |it| [&start[..], &[it]].concat());
            starts.into_iter().flat_map(longer).collect()
        });
        all.extend(values.into_iter().map(|values| (origin, values)));
    }
    all
}

/// Loops that go on from the first values by a term for the next. The one that gives the oldest value
/// is right from the first input on, but may overflow in the newest.
fn recurrences(term: &Term, origin: i32, values: &[i32]) -> [Loop; 2] {
    let (order, new) = (values.len(), Slot::TOTAL);
    // The oldest term comes first.
    let kept = &Slot::SPARE[..order];
    let earlier = kept.iter().rev().map(|&slot| slot.into());
    let next = term.applied_to(&Vec::from_iter([X.into()].into_iter().chain(earlier)));
    let shifts = kept.iter().copied().zip(kept[1..].iter().chain([&new]).map(|&it| it.into()));
    let step = match order {
        1 => vec![(kept[0], next)],
        _ => [(new, next)].into_iter().chain(shifts).collect(),
    };
    let start = Vec::from_iter(kept.iter().zip(values).map(|(&slot, &value)| (slot, value.into())));
    [0, order - 1].map(|at| {
        let over = Over::Range(origin.saturating_add(order as i32).into(), N + (order - at) as i32);
        Loop::new(start.clone(), over, step.clone()).giving(kept[at])
    })
}

/// A loop that counts the numbers that pass a test, from the value for the input `origin`.
fn nth(test: &Term, origin: i32, value: i32) -> Loop {
    let left = Slot::TOTAL;
    let counted = test.applied_to(&[X.into()]).select(left - 1, left);
    let goes_on = Over::While(Term::from(left).binary(Greater, origin));
    let start = vec![(X, value.into()), (left, N.into())];
    Loop::new(start, goes_on, vec![(X, X + 1), (left, counted)]).giving(X)
}

/// The rows in runs whose inputs count up by one. A row by itself shows nothing of a sequence.
fn runs(problem: &Problem) -> impl Iterator<Item = &[(Input, i32)]> {
    let follows =
        |a: &(Input, i32), b: &(Input, i32)| a.0.frame[0].checked_add(1) == Some(b.0.frame[0]);
    problem.rows.chunk_by(follows).filter(|run| run.len() > 1)
}
