//! Solves for constants: finds the rational combination of some columns that gives another.
//!
//! It eliminates modulo a large prime, where nothing overflows, and then finds the small fractions
//! with those remainders.

use crate::term::Term;

const PRIME: u64 = (1 << 61) - 1;
/// Numerators and denominators are below this, so that only one fraction has each remainder.
const LIMIT: i64 = 1 << 30;

/// A remainder for each row.
pub(super) type Column = Vec<u64>;

pub(super) fn remainder(value: i32) -> u64 {
    i64::from(value).rem_euclid(PRIME as i64) as u64
}

pub(super) fn multiply(a: u64, b: u64) -> u64 {
    let product = u128::from(a) * u128::from(b);
    ((product >> PRIME.count_ones()) as u64 + (product as u64 & PRIME)) % PRIME
}

/// The whole multiples of some columns that add up to `target`, if a row is left over to bear them out.
pub fn whole_combination(columns: &[&[i32]], target: &[i32]) -> Option<Vec<i32>> {
    let column = |values: &[i32]| Column::from_iter(values.iter().copied().map(remainder));
    let (mut multiples, 1) = combination(columns.iter().copied().map(column), column(target))?
    else {
        return None;
    };
    multiples.resize(columns.len(), 0);
    multiples.into_iter().map(|it| it.try_into().ok()).collect()
}

/// A numerator for each of the fewest first columns that give `target`, and their denominator. There
/// are none unless a row is left over, since as many columns as rows give anything.
pub(super) fn combination(
    columns: impl IntoIterator<Item = Column>,
    mut target: Column,
) -> Option<(Vec<i64>, i64)> {
    let rows = target.len();
    // After its rows, each vector has the multiple of each column that it is made of.
    let (mut basis, mut count) = (Vec::<(usize, Column)>::new(), 0);
    for mut column in columns {
        count += 1;
        column.resize(rows + count, 0);
        column[rows + count - 1] = 1;
        basis.iter().for_each(|(pivot, vector)| eliminate(&mut column, *pivot, vector));
        let Some(pivot) = column[..rows].iter().position(|&it| it != 0) else { continue };
        (basis.len() + 1 < rows).then_some(())?;
        let scale = euclid(column[pivot], 2).1.rem_euclid(PRIME as i64) as u64;
        column.iter_mut().for_each(|it| *it = multiply(*it, scale));
        target.resize(rows + count, 0);
        eliminate(&mut target, pivot, &column);
        if target[..rows].iter().all(|&it| it == 0) {
            return fractions(target[rows..].iter().map(|it| (PRIME - it) % PRIME).collect());
        }
        basis.push((pivot, column));
    }
    None
}

fn eliminate(column: &mut [u64], pivot: usize, vector: &[u64]) {
    let times = PRIME - column[pivot];
    column
        .iter_mut()
        .zip(vector)
        .for_each(|(it, &other)| *it = (*it + multiply(times, other)) % PRIME);
}

/// The first `r` below `limit`, and its `t`, with `r = t × value` modulo the prime.
fn euclid(value: u64, limit: i64) -> (i64, i64) {
    let (mut last, mut this) = ((PRIME as i64, 0), (value as i64, 1));
    while this.0 >= limit {
        let quotient = last.0 / this.0;
        (last, this) = (this, (last.0 - quotient * this.0, last.1 - quotient * this.1));
    }
    this
}

fn fractions(remainders: Column) -> Option<(Vec<i64>, i64)> {
    let mut denominator = 1;
    for &remainder in &remainders {
        let more = euclid(multiply(remainder, denominator as u64), LIMIT).1.abs();
        denominator = more.checked_mul(denominator).filter(|&it| it < LIMIT)?;
    }
    let numerator = |remainder| {
        let (size, sign) = euclid(multiply(remainder, denominator as u64), LIMIT);
        (sign.abs() == 1).then_some(size * sign)
    };
    Some((remainders.into_iter().map(numerator).collect::<Option<_>>()?, denominator))
}

/// A coefficient, and the places of the terms that it multiplies.
pub(super) type Monomial = (i64, Vec<usize>);

/// A quotient of two polynomials in some terms.
pub(super) fn quotient(above: Vec<Monomial>, below: Vec<Monomial>, terms: &[Term]) -> Option<Term> {
    let (above, below) = (horner(above, terms)?, horner(below, terms)?);
    let above = match above.0 == below.0 {
        true => above.1,
        false => Term::from(0) - above.1,
    };
    Some(if let Term::Constant(1) = below.1 { above } else { above / below.1 })
}

/// Whether the polynomial is the negative of the term, and the term, by Horner's rule.
fn horner(mut monomials: Vec<Monomial>, terms: &[Term]) -> Option<(bool, Term)> {
    monomials.retain(|monomial| monomial.0 != 0);
    let common = monomials.iter().fold(0, |all, it| gcd(all, it.0));
    if common > 1 && monomials.len() > 1 {
        monomials.iter_mut().for_each(|monomial| monomial.0 /= common);
        return horner(monomials, terms).map(|(is_negative, it)| (is_negative, it * common as i32));
    }
    let Some(&factor) = monomials.iter().flat_map(|it| &it.1).min() else {
        return monomials.first().map(|it| (it.0 < 0, (it.0.abs() as i32).into()));
    };
    let (mut with, without): (Vec<_>, Vec<_>) =
        monomials.into_iter().partition(|it| it.1.contains(&factor));
    with.iter_mut().for_each(|monomial| _ = monomial.1.remove(0));
    let (is_negative, product) = match horner(with, terms)? {
        (is_negative, Term::Constant(1)) => (is_negative, terms[factor].clone()),
        (is_negative, other) => (is_negative, other * terms[factor].clone()),
    };
    Some(match (is_negative, horner(without, terms)) {
        (_, None) => (is_negative, product),
        (_, Some((other, rest))) if other == is_negative => (is_negative, product + rest),
        (true, Some((_, rest))) => (false, rest - product),
        (false, Some((_, rest))) => (false, product - rest),
    })
}

/// The greatest common divisor, which is never negative.
pub fn gcd(a: i64, b: i64) -> i64 {
    if b == 0 { a.abs() } else { gcd(b, a % b) }
}
