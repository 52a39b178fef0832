//! Polynomials in the arguments, and their quotients by a linear one.

use super::linear::{self, Monomial, multiply, remainder};
use super::problem::{IRREGULAR_START, Problem};
use super::verifier::Verifier;
use crate::term::{Input, Term};

/// Enough for every cubic in five arguments.
const MAX_MONOMIALS: usize = 56;
/// Hardly ten values of a higher power fit in 32 bits.
const MAX_DEGREE: usize = 8;
/// Where an exception may be anywhere, it tries a few runs of so many rows.
const WINDOW: usize = 12;
const WINDOWS: usize = 4;

/// It does all its work at once.
pub(super) struct Polynomial;

impl super::Method for Polynomial {
    fn bytes(&self) -> usize {
        0
    }

    fn advance(&mut self, verifier: &mut Verifier) -> bool {
        let problem = &*verifier.problem.clone();
        let mut windows =
            vec![&problem.rows[..], &problem.rows[IRREGULAR_START.min(problem.len())..]];
        windows.extend(problem.rows.chunks(WINDOW).take(if problem.is_whole {
            WINDOWS
        } else {
            0
        }));
        let monomials = monomials(problem);
        for rows in windows {
            let rows = Vec::from_iter(rows.iter().step_by(1 + rows.len() / (2 * MAX_MONOMIALS)));
            for divisors in [0, problem.arguments - problem.earlier_terms] {
                verifier.work += (rows.len() * monomials.len().min(rows.len()).pow(2)) as u64;
                fit(problem, &rows, &monomials, divisors).map(|term| verifier.offer(term));
            }
        }
        false
    }
}

/// The arguments in each monomial, the lowest degree first. None has two earlier terms.
fn monomials(problem: &Problem) -> Vec<Vec<usize>> {
    let (mut all, mut next) = (vec![Vec::new()], 0);
    while let Some(shorter) =
        all.get(next).filter(|it| it.len() < MAX_DEGREE && all.len() < MAX_MONOMIALS).cloned()
    {
        let least = shorter.last().copied().unwrap_or(0);
        if shorter.is_empty() || least < problem.arguments - problem.earlier_terms {
            all.extend((least..problem.arguments).map(|more| [&shorter[..], &[more]].concat()));
        }
        next += 1;
    }
    all
}

/// The divisor may have so many of the first arguments in it.
fn fit(
    problem: &Problem,
    rows: &[&(Input, i32)],
    monomials: &[Vec<usize>],
    divisors: usize,
) -> Option<Term> {
    let column = |factors: &[usize], has_value: bool| {
        let product = |(input, value): &&(Input, i32)| {
            let factors =
                factors.iter().map(|&at| input.frame[at]).chain(has_value.then_some(*value));
            factors.map(remainder).fold(1, multiply)
        };
        Vec::from_iter(rows.iter().map(product))
    };
    let columns = (0..divisors).map(|at| column(&[at], true));
    let columns = columns.chain(monomials.iter().map(|factors| column(factors, false)));
    let (numerators, denominator) = linear::combination(columns, column(&[], true))?;
    let (below, above) = numerators.split_at_checked(divisors)?;
    let below = below.iter().enumerate().map(|(at, times)| (-times, vec![at]));
    let below = Vec::<Monomial>::from_iter(below.chain([(denominator, Vec::new())]));
    let terms = Vec::from_iter(problem.slots().into_iter().map(Term::from));
    linear::quotient(above.iter().copied().zip(monomials.iter().cloned()).collect(), below, &terms)
}
