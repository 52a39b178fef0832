//! The loops whose bodies are searched for: what they go over, and what they make of each round.

use oddball_cubically_ir::statements::Binary::{Greater, Max, Min};

use super::problem::Problem;
use crate::helpers::{EXPONENT, over_digits, over_divisors, over_prime_factors, over_prime_powers};
use crate::term::{Assignment, Loop, Over, Slot, Term, Term::Body};

/// The cost of choosing one of these loops. A list is there to be gone through, so that costs less.
const COST: u32 = 4;
const COST_OVER_ITEMS: u32 = 1;
/// Loops go over no more than so many first arguments.
const ARGUMENTS: usize = 2;

const X: Slot = Slot::ITEM;
const S: Slot = Slot::TOTAL;

/// Loops whose bodies can read the same variables, and meet the same values in them.
pub(super) struct Family {
    /// Apart from the arguments.
    pub(super) variables: Vec<Slot>,
    pub(super) loops: Vec<Loop>,
}

/// Makes a loop from what it does before its first round and in each.
type Source = Box<dyn Fn(Vec<Assignment>, Vec<Assignment>) -> Loop>;

pub(super) fn least_cost(problem: &Problem) -> u32 {
    1 + if problem.has_items() { COST_OVER_ITEMS } else { COST }
}

pub(super) fn all(problem: &Problem) -> Vec<Family> {
    if problem.has_items() {
        return over_items();
    }
    let arguments = &problem.slots()[..(problem.arguments - problem.earlier_terms).min(ARGUMENTS)];
    let range = |start: Term, stop: Term| -> (Source, &[Slot]) {
        let over = Over::Range(start, stop);
        (Box::new(move |first, step| Loop::new(first, over.clone(), step)), &[X])
    };
    let digits = |n: Slot, base: Term| {
        numbered(Box::new(move |start, step| over_digits(n, base.clone(), start, step)))
    };
    let mut sources = Vec::new();
    for &n in arguments {
        sources.extend([range(1.into(), n + 1), range(0.into(), n.into())]);
        sources.extend([digits(n, 10.into()), digits(n, 2.into())]);
        sources.push((Box::new(move |start, step| over_divisors(n, start, step)), &[X]));
    }
    match *arguments {
        [n] => {
            sources.push((Box::new(move |start, step| over_prime_factors(n, start, step)), &[X]));
            let powers = Box::new(move |start, step| over_prime_powers(n, start, step));
            sources.push((powers, &[X, EXPONENT]));
        }
        [a, b] => sources.extend([range(a.into(), b + 1), digits(a, b.into())]),
        _ => {}
    }
    let mut families = Vec::from_iter(sources.iter().flat_map(|it| folds(it, arguments)));
    families.extend(arguments.iter().flat_map(|&n| [searches(n), two_variables(n, arguments)]));
    families.iter_mut().flat_map(|it| &mut it.loops).for_each(|it| it.cost += COST);
    families
}

/// Sums, counts, products and the like, and then loops whose body reads what they have built up.
fn folds((source, variables): &(Source, &[Slot]), arguments: &[Slot]) -> [Family; 2] {
    let fold =
        |first: Term, step: Term, cost| Loop { cost, ..source(vec![(S, first)], vec![(S, step)]) };
    let plain = vec![
        fold(0.into(), S + Body, 0),
        fold(0.into(), Body.select(S + 1, S), 0),
        fold(0.into(), Body.select(S + X, S), 1),
        fold(1.into(), S * Body, 1),
        fold(0.into(), Term::from(S).binary(Max, Body), 1),
        fold(0.into(), Body.select(X, S), 1),
    ];
    let firsts = [0.into(), 1.into()].into_iter().chain(arguments.iter().map(|&it| it.into()));
    let general = firsts.map(|first| fold(first, Body, 1)).collect();
    [
        Family { variables: variables.to_vec(), loops: plain },
        Family { variables: [variables, &[S][..]].concat(), loops: general },
    ]
}

/// The same loops, in which each item comes with its place and the one before it.
fn numbered(source: Source) -> (Source, &'static [Slot]) {
    let source = move |mut start: Vec<_>, mut step: Vec<_>| {
        start.extend([(Slot::INDEX, 0.into()), (Slot::PREVIOUS, 0.into())]);
        step.extend([(Slot::INDEX, Slot::INDEX + 1), (Slot::PREVIOUS, X.into())]);
        source(start, step)
    };
    (Box::new(source), &[X, Slot::INDEX, Slot::PREVIOUS])
}

fn over_items() -> Vec<Family> {
    let items = numbered(Box::new(|start, step| Loop::new(start, Over::Items, step)));
    let [mut plain, mut general] = folds(&items, &[]);
    let after_first = |first: Term, step: Term| Loop {
        cost: 1,
        ..items.0(vec![(S, 0.into())], vec![(S, Term::from(Slot::INDEX).select(step, first))])
    };
    plain.loops.extend([Min, Max].map(|it| after_first(Body, Term::from(S).binary(it, Body))));
    plain.loops.extend([S + Body, Body.select(S + 1, S)].map(|it| after_first(0.into(), it)));
    general.loops.push(after_first(X.into(), Body));
    let mut families = vec![plain, general];
    families.iter_mut().flat_map(|it| &mut it.loops).for_each(|it| it.cost += COST_OVER_ITEMS);
    families
}

/// The first number that fails a test, or what a step leads to, or how many steps that takes.
fn searches(n: Slot) -> Family {
    let search = |first: Term, by: i32, cost| {
        let step = vec![(X, if by > 0 { X + by } else { X - -by })];
        Loop { cost, ..Loop::new(vec![(X, first)], Over::While(Body), step).giving(X) }
    };
    let mut loops = vec![search(1.into(), 1, 0), search(2.into(), 1, 1)];
    loops.extend([
        search(n.into(), 1, 1),
        search(n + 1, 1, 1),
        search(n.into(), -1, 1),
        search(n - 1, -1, 1),
    ]);
    for least in [0, 1, 9] {
        let (start, step) = (vec![(X, n.into()), (S, 0.into())], vec![(X, Body), (S, S + 1)]);
        let steps = Loop {
            cost: 1,
            ..Loop::new(start, Over::While(Term::from(X).binary(Greater, least)), step)
        };
        loops.extend([steps.clone().giving(X), steps]);
    }
    Family { variables: vec![X], loops }
}

/// A step from the last two values to the next, as in Fibonacci's sequence.
fn two_variables(n: Slot, arguments: &[Slot]) -> Family {
    let [t, u, ..] = Slot::SPARE;
    let others = arguments.iter().filter(|&&it| it != n).map(|&it| [0.into(), it.into()]);
    let firsts =
        [[0, 1], [1, 1], [1, 0]].map(|both| both.map(Term::from)).into_iter().chain(others);
    let from = |[first, second]: [Term; 2]| {
        let step = vec![(u, Body), (S, t.into()), (t, u.into())];
        Loop {
            cost: 2,
            ..Loop::new(vec![(S, first), (t, second)], Over::Range(0.into(), n.into()), step)
        }
    };
    Family { variables: vec![X, S, t], loops: firsts.map(from).collect() }
}
