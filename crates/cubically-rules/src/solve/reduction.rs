//! Other problems, from whose terms one for the first problem follows.

use oddball_cubically_ir::statements::Binary::Greater;

use super::problem::Problem;
use crate::cost;
use crate::term::{Input, Loop, Over, Slot, Term};

/// The most earlier terms that a term of a sequence is made from. One more variable holds the new.
const MAX_ORDER: usize = Slot::SPARE.len();
/// With fewer rows than this, any recurrence fits.
const FEWEST_ROWS: usize = 4;
/// The most numbers that are told apart by a property.
const MAX_CANDIDATES: usize = 4096;
/// The cost of choosing a reduction, and of a sequence that starts after 1.
const COST: u32 = 2;
const LATE_START: u32 = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reduction {
    None,
    /// There are two values, and a test tells which is wanted.
    TwoValues([i32; 2]),
    /// Each value follows from its input and from so many values before it.
    Recurrence {
        order: usize,
        first: usize,
    },
    /// The values are the numbers that have some property, in order.
    Nth {
        first: usize,
    },
}

impl Reduction {
    /// Those that may serve a problem, each with the problem that it leads to.
    pub(super) fn all(problem: &Problem) -> Vec<(Reduction, Problem)> {
        let mut all = vec![Reduction::None];
        let values = <[i32; 2]>::try_from(Vec::from_iter(problem.counts().into_keys()));
        all.extend(values.ok().filter(|_| !problem.is_truth).map(Reduction::TwoValues));
        if problem.arguments == 1 && !problem.has_items() && all.len() == 1 && !problem.is_truth {
            let first = start_of_run(problem);
            let recurrences = (1..=MAX_ORDER).map(|order| Reduction::Recurrence { order, first });
            all.extend(recurrences.chain([Reduction::Nth { first }]));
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
            Reduction::Recurrence { order, first } => {
                let row = |rows: &[(Input, i32)]| {
                    let (last, earlier) = rows.split_last().expect("a window is not empty");
                    let earlier = earlier.iter().rev().map(|row| row.1);
                    (
                        Input::of(&Vec::from_iter([last.0.frame[0]].into_iter().chain(earlier))),
                        last.1,
                    )
                };
                (run_from(outer, first).len() >= order).then_some(())?;
                let rows = runs_from(outer, first).flat_map(|run| run.windows(order + 1)).map(row);
                Problem { arguments: 1 + order, earlier_terms: order, ..like }.with_rows(rows)
            }
            Reduction::Nth { first } => {
                let terms = Vec::from_iter(outer.rows[first..].iter().map(|row| row.1));
                (terms.len() >= FEWEST_ROWS && terms.is_sorted_by(|a, b| a < b)).then_some(())?;
                // Nothing is known of the numbers between two runs.
                let numbers =
                    runs_from(outer, first).flat_map(|run| run[0].1..=run[run.len() - 1].1);
                let rows =
                    numbers.map(|it| (Input::of(&[it]), terms.binary_search(&it).is_ok().into()));
                Problem { is_truth: true, ..like }.with_rows(rows.take(MAX_CANDIDATES).skip(1))
            }
        };
        inner.filter(|it| it.len() >= FEWEST_ROWS && it.counts().len() > 1)
    }

    /// The terms for the outer problem that one for the inner gives.
    pub(super) fn terms(self, outer: &Problem, term: Term) -> Vec<Term> {
        let (n, x) = (Slot::argument(0), Slot::ITEM);
        // A sequence's term says nothing of the inputs before its run, so one that does is preferred.
        let lateness = match self {
            Reduction::Recurrence { first, .. } | Reduction::Nth { first }
                if outer.rows[first].0.frame[0] > 1 =>
            {
                LATE_START
            }
            _ => 0,
        };
        let costed = |function: Loop| {
            let starts = function.start.iter().map(|(_, value)| value.cost());
            Loop { cost: COST + term.cost() + starts.sum::<u32>() + lateness, ..function }.called(1)
        };
        match self {
            Reduction::None => vec![term],
            Reduction::TwoValues([0, 1]) if term.is_test() => vec![term],
            Reduction::TwoValues([low, high]) => vec![term.select(high, low)],
            Reduction::Recurrence { order, first } => {
                let (rows, new) = (&run_from(outer, first)[..order], Slot::TOTAL);
                // The oldest term comes first.
                let kept = &Slot::SPARE[..order];
                let earlier = kept.iter().rev().map(|&slot| slot.into());
                let next = term.applied_to(&Vec::from_iter([x.into()].into_iter().chain(earlier)));
                let shifts =
                    kept.iter().copied().zip(kept[1..].iter().chain([&new]).map(|&it| it.into()));
                let step = match order {
                    1 => vec![(kept[0], next)],
                    _ => [(new, next)].into_iter().chain(shifts).collect(),
                };
                let start =
                    Vec::from_iter(kept.iter().zip(rows).map(|(&slot, row)| (slot, row.1.into())));
                // Giving the oldest is right from the first input on, but the newest may overflow.
                let giving = |at: usize| {
                    let over = Over::Range(
                        (rows[order - 1].0.frame[0] + 1).into(),
                        n + (order - at) as i32,
                    );
                    costed(Loop::new(start.clone(), over, step.clone()).giving(kept[at]))
                };
                vec![giving(0), giving(order - 1)]
            }
            Reduction::Nth { first } => {
                let ((input, value), left) = (&outer.rows[first], Slot::TOTAL);
                let counted = term.applied_to(&[x.into()]).select(left - 1, left);
                let goes_on = Over::While(Term::from(left).binary(Greater, input.frame[0]));
                let start = vec![(x, (*value).into()), (left, n.into())];
                vec![costed(Loop::new(start, goes_on, vec![(x, x + 1), (left, counted)]).giving(x))]
            }
        }
    }

    /// What its terms cost at least, beyond the inner term.
    pub(super) fn least_cost(self) -> u32 {
        match self {
            Reduction::None | Reduction::TwoValues(_) => 0,
            Reduction::Recurrence { order, .. } => COST + order as u32 * cost::VARIABLE,
            Reduction::Nth { .. } => COST + 2 * cost::VARIABLE,
        }
    }
}

/// The rows from `first` on, in runs whose inputs count up by one.
fn runs_from(problem: &Problem, first: usize) -> impl Iterator<Item = &[(Input, i32)]> {
    let follows =
        |a: &(Input, i32), b: &(Input, i32)| a.0.frame[0].checked_add(1) == Some(b.0.frame[0]);
    problem.rows[first..].chunk_by(follows)
}

fn run_from(problem: &Problem, first: usize) -> &[(Input, i32)] {
    runs_from(problem, first).next().unwrap_or_default()
}

/// A sequence is mostly given from its start, but the value for 0 may stand apart.
fn start_of_run(problem: &Problem) -> usize {
    usize::from(problem.len() > 1 && run_from(problem, 0).len() == 1)
}
