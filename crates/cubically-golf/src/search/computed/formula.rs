//! Finds arithmetic that takes each value of one column to the value beside it in another.
//!
//! Arithmetic cannot read a variable, so a formula is a chain of calls on the notepad, each with a
//! literal or with the notepad itself. The constants are solved for, and then checked on every row.

use std::ops::RangeInclusive;

use oddball_cubically::language::Operator::{self, *};
use oddball_cubically_rules::describe::piece::Column;
use oddball_cubically_rules::gcd;
use rustc_hash::FxHashMap;

use crate::codegen::{MAX_OPERAND, smooth_part};
use crate::target::cost;

/// How many remainders and quotients may be nested.
const DEPTH: usize = 2;
/// Beyond these exponents, too few powers fit the notepad to be worth a loop.
pub(super) const EXPONENTS: RangeInclusive<i32> = 3..=9;
/// What the least base of a power is looked for in.
const LEAST_BASES: RangeInclusive<i32> = -12..=12;

/// What a formula must make of each value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Demand {
    Equal,
    /// 0 where 0 is wanted, and anything else elsewhere.
    Truth,
}

/// An operator with a literal, or with the notepad.
pub(super) type Call = (Operator, Option<i32>);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Formula(pub(super) Vec<Call>);

/// Pairs of an input and what is wanted for it, with rising inputs. It is never empty.
type Table = [(i32, i32)];

impl Formula {
    pub(super) fn find(inputs: &[i32], wanted: &Column, demand: Demand) -> Option<Formula> {
        let pairs = inputs.iter().zip(wanted).filter_map(|(&x, &y)| Some((x, y?)));
        match table(pairs)? {
            table if table.is_empty() => Some(Formula::default()),
            table => search(&table, demand, DEPTH),
        }
    }

    pub(super) fn apply(&self, input: i32) -> i32 {
        self.0.iter().fold(input, |notepad, &(operator, literal)| {
            operator.apply(notepad, literal.unwrap_or(notepad))
        })
    }

    /// About how many tenths of a byte it compiles to, with its share of the turns.
    pub(super) fn price(&self) -> i32 {
        self.0.iter().map(|&(operator, number)| cost::literal(operator, number)).sum()
    }

    /// One more call, unless it would change nothing.
    #[must_use]
    pub(super) fn then(mut self, operator: Operator, literal: i32) -> Formula {
        match (operator, literal) {
            (Add, 0) | (Multiply | Divide, 1) => {}
            (Multiply, 2) => self.0.push((Add, None)),
            (Multiply, ..-1) => {
                return self.then(Multiply, literal.saturating_neg()).then(Multiply, -1);
            }
            _ => self.0.push((operator, Some(literal))),
        }
        self
    }

    pub(super) fn of(operator: Operator, literal: i32) -> Formula {
        Formula::default().then(operator, literal)
    }

    fn squared(mut self) -> Formula {
        self.0.push((Multiply, None));
        self
    }

    fn meets(&self, table: &Table, demand: Demand) -> bool {
        table.iter().all(|&(x, y)| match demand {
            Demand::Equal => self.apply(x) == y,
            Demand::Truth => (self.apply(x) == 0) == (y == 0),
        })
    }
}

/// The pairs as a table, unless one input has two outputs.
fn table(mut pairs: impl Iterator<Item = (i32, i32)>) -> Option<Vec<(i32, i32)>> {
    // Most searches end here, after a few pairs.
    let mut outputs = FxHashMap::default();
    pairs.all(|(x, y)| *outputs.entry(x).or_insert(y) == y).then_some(())?;
    let mut table = Vec::from_iter(outputs);
    table.sort_by_key(|pair| pair.0);
    Some(table)
}

fn search(pairs: &Table, demand: Demand, depth: usize) -> Option<Formula> {
    let mut found = match demand {
        Demand::Equal => direct(pairs),
        Demand::Truth => tests(pairs),
    };
    found.retain(|formula| formula.meets(pairs, demand));
    if depth > 0 && found.iter().all(|formula| formula.0.len() > 1) {
        for first in remainder(pairs).into_iter().chain(quotient(pairs)) {
            let rest = table(pairs.iter().map(|&(x, y)| (first.apply(x), y)))
                .and_then(|reduced| search(&reduced, demand, depth - 1));
            found.extend(rest.map(|rest| Formula([first.0, rest.0].concat())));
        }
    }
    found.into_iter().min_by_key(Formula::price)
}

/// Formulas that may give the outputs: a line, after at most one step that is not linear.
fn direct(pairs: &Table) -> Vec<Formula> {
    let (x, y) = pairs[0];
    let mut found = vec![Formula::of(Add, y.wrapping_sub(x)), Formula::of(Set, y)];
    found.extend(line(Formula::default(), pairs));
    if found.iter().any(|formula| formula.meets(pairs, Demand::Equal)) {
        return found;
    }
    let mut firsts = comparisons(pairs);
    firsts.extend(
        vertex(pairs).map(|(at, over)| Formula::of(Multiply, over).then(Add, -at).squared()),
    );
    firsts.extend(wrapping(pairs));
    // Powers spread faster than squares. Testing that saves most of the time of a miss.
    let spread = pairs.iter().map(|pair| pair.1.abs_diff(y)).max().unwrap_or(0);
    if pairs.len() > 3 && spread.isqrt() as usize >= pairs.len() {
        for base in LEAST_BASES {
            let shifted = Formula::of(Add, base.wrapping_sub(x));
            firsts.extend(EXPONENTS.map(|exponent| shifted.clone().then(Power, exponent)));
        }
    }
    found.extend(firsts.into_iter().flat_map(|first| line(first, pairs)));
    found
}

/// Formulas that may be 0 just where the output is.
fn tests(pairs: &Table) -> Vec<Formula> {
    let mut found = vec![Formula::default(), Formula::of(Set, i32::from(pairs[0].1 != 0))];
    let zero = pairs.iter().find(|&&(_, y)| y == 0);
    found.extend(zero.map(|&(x, _)| Formula::of(Add, x.wrapping_neg())));
    found.extend(comparisons(pairs));
    found
}

/// The comparisons that tell the inputs apart where the output first changes.
fn comparisons(pairs: &Table) -> Vec<Formula> {
    let Some(change) = pairs.windows(2).find(|pair| pair[0].1 != pair[1].1) else {
        return Vec::new();
    };
    let (below, above) = (change[0].0, change[1].0);
    [(Equal, below), (Equal, above), (Greater, below), (Less, above)]
        .map(|(operator, literal)| Formula::of(operator, literal))
        .into()
}

/// `first`, followed by the ways to write the line through the first two points that it gives.
fn line(first: Formula, pairs: &Table) -> Vec<Formula> {
    let mut points = pairs.iter().map(|&(x, y)| (i64::from(first.apply(x)), i64::from(y)));
    let Some((x, y)) = points.next() else { return Vec::new() };
    let Some((run, rise)) = points.find(|point| point.0 != x).map(|(u, v)| (u - x, v - y)) else {
        return Vec::new();
    };
    let is_on_line = |(u, v): (i64, i64)| {
        i128::from(u - x) * i128::from(rise) == i128::from(v - y) * i128::from(run)
    };
    let slope = reduced(rise.into(), run.into()).filter(|_| points.next().is_none_or(is_on_line));
    let Some((times, over)) = slope.filter(|&(times, over)| is_factor(times) && is_factor(over))
    else {
        return Vec::new();
    };
    let scaled = first.clone().then(Multiply, times).then(Divide, over);
    let offset = (y as i32).wrapping_sub(scaled.apply(pairs[0].0));
    let added_first =
        first.then(Add, offset.wrapping_div(times)).then(Multiply, times).then(Divide, over);
    vec![scaled.then(Add, offset), added_first]
}

/// Where the parabola through the first three points turns, as a numerator and a denominator.
fn vertex(pairs: &Table) -> Option<(i32, i32)> {
    let [(x0, y0), (x1, y1), (x2, y2)] =
        pairs.first_chunk()?.map(|(x, y)| (i128::from(x), i128::from(y)));
    let squares = x0 * x0 * (y2 - y1) + x1 * x1 * (y0 - y2) + x2 * x2 * (y1 - y0);
    let plain = x0 * (y2 - y1) + x1 * (y0 - y2) + x2 * (y1 - y0);
    reduced(squares, 2 * plain).filter(|&(at, over)| at != i32::MIN && is_factor(over))
}

/// `(a x + b) % m`, where evenly spaced outputs go round and round.
fn wrapping(pairs: &Table) -> Option<Formula> {
    let least = pairs.iter().map(|&(_, y)| i64::from(y)).min()?;
    let spacing = pairs.iter().fold(0, |all, &(_, y)| gcd(all, i64::from(y) - least)).max(1);
    let residue = |y: i32| (i64::from(y) - least) / spacing;
    let modulus = pairs.iter().map(|&(_, y)| residue(y) + 1).max()?;
    (modulus <= MAX_OPERAND.into()).then_some(())?;
    let (x0, y0) = (i64::from(pairs[0].0), pairs[0].1);
    let fits = |&times: &i64| {
        let after = |x: i32| (residue(y0) + times * (i64::from(x) - x0)) % modulus;
        pairs.iter().all(|&(x, y)| after(x) == residue(y))
    };
    let times = (1..modulus).find(fits)?;
    // The least offset that leaves nothing negative, or a smaller one that does no harm.
    let lowest = residue(y0) - times * x0;
    let offset = if lowest < 0 { lowest.rem_euclid(modulus) } else { lowest };
    let offset =
        if offset - modulus >= lowest && 2 * offset > modulus { offset - modulus } else { offset };
    let scaled = Formula::of(Multiply, times as i32);
    Some(scaled.then(Add, offset.try_into().ok()?).then(Remainder, modulus as i32))
}

/// The remainder by the least period of the outputs.
fn remainder(pairs: &Table) -> Option<Formula> {
    let is_period = |&modulus: &i32| {
        let mut outputs = [None; MAX_OPERAND as usize];
        let agrees =
            |&(x, y): &(i32, i32)| *outputs[x.rem_euclid(modulus) as usize].get_or_insert(y) == y;
        pairs.iter().all(agrees) && outputs.iter().flatten().count() < pairs.len()
    };
    let modulus = (2..=MAX_OPERAND).find(is_period)?;
    let plain = Formula::of(Remainder, modulus);
    // The remainder of a negative number is negative, which only a test for 0 can ignore.
    let lowest = pairs[0].0.min(0);
    let odd_one = |y: i32| pairs.iter().all(|pair| (pair.1 == y) == (pair.0 % modulus == 0));
    Some(match lowest == 0 || odd_one(0) {
        true => plain,
        false => Formula::of(Add, lowest.rem_euclid(modulus).wrapping_sub(lowest))
            .then(Remainder, modulus),
    })
}

/// The quotient that changes where the outputs first do, if they change in steps.
fn quotient(pairs: &Table) -> Option<Formula> {
    let mut steps = pairs.chunk_by(|a, b| a.1 == b.1).skip(1);
    let (second, third) = (steps.next().filter(|step| step.len() > 1)?[0].0, steps.next()?[0].0);
    let divisor = third.checked_sub(second).filter(|&divisor| is_factor(divisor))?;
    let lowest = pairs[0].0.min(0);
    let offset =
        second.checked_sub(lowest)?.checked_neg()?.rem_euclid(divisor).checked_sub(lowest)?;
    Some(Formula::of(Add, offset).then(Divide, divisor))
}

/// Whether the template compiler can multiply and divide by it.
pub(super) fn is_factor(number: i32) -> bool {
    let size = number.unsigned_abs();
    size == 1 || size > 1 && smooth_part(size, MAX_OPERAND).is_some_and(|part| part as u32 == size)
}

/// A fraction in its lowest terms, with a positive denominator.
fn reduced(numerator: i128, denominator: i128) -> Option<(i32, i32)> {
    let (numerator, denominator) =
        (i64::try_from(numerator).ok()?, i64::try_from(denominator).ok()?);
    let common = gcd(numerator, denominator) * denominator.signum();
    Some((numerator.checked_div(common)?.try_into().ok()?, (denominator / common).try_into().ok()?))
}
