//! Evaluates a sum. One term is loaded, and the others are added by counting or bit by bit.

use std::cmp::Reverse;

use oddball_cubically::language::Operator;

use super::branch::{Arm, branch};
use super::routines::{self, Routine};
use super::value::atom;
use super::{Context, product};
use crate::lower::code::{Operand, literal_steps};
use crate::lower::literals::LARGEST_SUM;
use crate::lower::ranged::{binary, bits, times, variable};
use crate::lower::sum::{Sum, Term};
use crate::range::Range;
use crate::statements::{Binary, Expression, ExpressionKind};

/// A count is made positive by adding to it. Those steps are always taken, so they are limited.
pub(super) const LARGEST_BIAS: i32 = 1 << 16;
/// The steps of one round of `(↔a+#1↔a-#1)6`, apart from the addition.
const STEPS_PER_COUNT: f64 = 4.0;
/// The steps that each term takes for each bit.
pub(super) const STEPS_PER_BIT: f64 = 10.0;
/// `+7777` is as long as `[+7]4`.
const LONGEST_UNROLLED: u32 = 4;
/// The most terms that are tried as the one to load.
const BASES: usize = 3;

/// `about` names the choices.
pub(super) fn evaluate(cx: &mut Context<'_>, mut sum: Sum, about: &Expression) {
    let factor =
        sum.terms.iter().fold(0, |factor, term| gcd(factor, term.coefficient.unsigned_abs()));
    if let Ok(factor @ 2..) = i32::try_from(factor) {
        let divides_constant = sum.constant != 0 && sum.constant % i128::from(factor) == 0;
        if (sum.terms.len() > 1 || divides_constant) && !cx.choices.tries("distribute", about) {
            let outside = if divides_constant { 0 } else { sum.constant };
            sum.constant = (sum.constant - outside) / i128::from(factor);
            sum.terms.iter_mut().for_each(|term| term.coefficient /= factor);
            evaluate(cx, sum, about);
            scale(cx, factor as u32);
            cx.add(outside as i32);
            return;
        }
    }

    let Sum { constant, mut terms } = sum;
    let base = take_base(cx, &mut terms, about);
    let is_direct = |term: &Term| {
        cx.is_input(&term.atom) && term.coefficient.unsigned_abs() <= LARGEST_SUM as u32
    };
    let input = terms.iter().position(is_direct).map(|at| terms.remove(at).coefficient);
    let mut total = Total { pending: constant as i32, added: Sum::default() };
    let mut planned: Vec<_> = terms.into_iter().map(|term| (method(cx, &term), term)).collect();
    let by_bits = planned.extract_if(.., |(method, _)| *method == Method::Bits);
    let mut by_bits: Vec<Term> = by_bits.map(|(_, term)| term).collect();
    match base {
        _ if !by_bits.is_empty() => {
            by_bits.extend(base);
            total.start_bit_by_bit(cx, by_bits, about);
        }
        Some(base) => total.start(cx, base),
        None if planned.is_empty() => _ = cx.set(std::mem::take(&mut total.pending)),
        None => _ = cx.set(0),
    }
    planned.into_iter().for_each(|(method, term)| total.add(cx, method, term));
    if let Some(multiple) = input {
        let operator = if multiple > 0 { Operator::Add } else { Operator::Subtract };
        let count = multiple.unsigned_abs();
        let (repeats, each) = if count > LONGEST_UNROLLED { (count, 1) } else { (1, count) };
        cx.repeat(repeats, |cx| (0..each).for_each(|_| _ = cx.apply(operator, Operand::Input)));
    }
    cx.add(total.pending);
}

/// Estimates the steps that the quickest way to add this to a variable takes.
pub(super) fn quickest_steps(cx: &Context<'_>, addend: &Expression) -> f64 {
    let steps = |term: &Term| match cx.is_input(&term.atom) {
        true => 1.0,
        false => counting_steps(term).min(bit_steps(term.atom.range)),
    };
    let sum = Sum::of(addend);
    sum.terms.iter().map(steps).sum::<f64>() + literal_steps(sum.constant as i32)
}

fn gcd(a: u32, b: u32) -> u32 {
    if b == 0 { a } else { gcd(b, a % b) }
}

/// Multiplies the notepad.
pub(super) fn scale(cx: &mut Context<'_>, factor: u32) {
    if factor.is_power_of_two() {
        cx.shift_left(factor.ilog2());
    } else {
        cx.literal(Operator::Multiply, factor as i32);
    }
}

/// Takes the term to load, if one should be: at first the one that would be slowest to add.
fn take_base(cx: &mut Context<'_>, terms: &mut Vec<Term>, about: &Expression) -> Option<Term> {
    let can_load = |term: &Term| term.coefficient > 0 || negation(cx, term.atom.range).is_some();
    let mut bases: Vec<usize> = (0..terms.len()).filter(|&at| can_load(&terms[at])).collect();
    bases.sort_by_key(|&at| {
        let Term { coefficient, atom } = &terms[at];
        (
            product::is_of_variables(cx, atom),
            cx.is_input(atom),
            *coefficient < 0,
            Reverse(atom.range.count()),
        )
    });
    let mut bases: Vec<_> = bases.into_iter().take(BASES).map(Some).collect();
    match &terms[..] {
        [Term { coefficient: ..=0, atom }] if cx.is_input(atom) => bases.insert(0, None),
        [Term { coefficient: 1..=LARGEST_SUM, .. }] => {}
        _ => bases.push(None),
    }
    cx.choices.pick(("base", bases.len()), about, &bases).map(|at| terms.remove(at))
}

/// A way to negate the notepad without a loop.
enum Negation {
    /// A program that reads nothing always has −1 at location 7.
    Multiply,
    /// Flipping a few bits subtracts from this mask.
    Flip(i32),
}

fn negation(cx: &Context<'_>, range: Range) -> Option<Negation> {
    let mask = range.count().next_power_of_two() - 1;
    match cx.source.takes_input {
        false => Some(Negation::Multiply),
        true => (mask <= LARGEST_SUM as u64).then_some(Negation::Flip(mask as i32)),
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Method {
    /// The atom has [two values](two_values).
    Skip,
    Count,
    Bits,
    /// The atom is a product, which is counted straight into the total.
    Product,
    Call(Binary),
}

/// If an atom has only two values: a condition, the value where that fails, and how much greater
/// the other is.
fn two_values(atom: &Expression) -> Option<(&Expression, i32, i32)> {
    match &atom.kind {
        _ if atom.range == Range::BOOLEAN => Some((atom, 0, 1)),
        ExpressionKind::Select(condition, then, otherwise) => {
            let base = otherwise.as_constant().filter(|&base| base != i32::MIN)?;
            Some((condition, base, then.as_constant()?.checked_sub(base)?))
        }
        _ => None,
    }
}

fn method(cx: &mut Context<'_>, term: &Term) -> Method {
    let operator = if term.coefficient > 0 { Binary::Add } else { Binary::Subtract };
    if two_values(&term.atom).is_some() {
        Method::Skip
    } else if product::is_counted(cx, &term.atom) {
        Method::Product
    } else if term.coefficient != i32::MIN && routines::is_shared(cx, Routine::Binary(operator)) {
        Method::Call(operator)
    } else {
        let methods =
            [(Method::Count, counting_steps(term)), (Method::Bits, bit_steps(term.atom.range))];
        let can_count = term.atom.range.low >= -LARGEST_BIAS;
        cx.method("add", &term.atom, &methods[usize::from(!can_count)..])
    }
}

fn counting_steps(term: &Term) -> f64 {
    let (low, high) = term.atom.range.ends();
    (high - low.min(0) + 1) as f64 * (STEPS_PER_COUNT + literal_steps(term.coefficient))
}

/// It allows for a second term that is half as long again.
fn bit_steps(range: Range) -> f64 {
    2.0 * STEPS_PER_BIT * (1.5 * f64::from(bits(unbiased(range).1))).min(32.0)
}

/// A number to subtract that leaves a range with fewer bits, and that range.
fn unbiased(range: Range) -> (i32, Range) {
    match range.high.checked_sub(range.low) {
        Some(span) if (-LARGEST_BIAS..0).contains(&range.low) => (range.low, Range::new(0, span)),
        _ => (0, range),
    }
}

/// The sum so far, which is in the notepad.
struct Total {
    /// A number that is still to be added.
    pending: i32,
    /// What the notepad holds, for its range.
    added: Sum,
}

impl Total {
    /// Notes that the notepad has gained a term, whose atom was raised by `bias`.
    fn note(&mut self, term: Term, bias: i32) {
        self.pending = self.pending.wrapping_sub(term.coefficient.wrapping_mul(bias));
        self.added.constant += i128::from(term.coefficient) * i128::from(bias);
        self.added.terms.push(term);
    }

    fn start(&mut self, cx: &mut Context<'_>, term: Term) {
        atom(cx, &term.atom);
        let mut bias = 0;
        match negation(cx, term.atom.range).filter(|_| term.coefficient < 0) {
            Some(Negation::Multiply) => _ = cx.literal(Operator::Multiply, -1),
            Some(Negation::Flip(mask)) => {
                let Range { low, high } = term.atom.range;
                let low = if low >= 0 && high <= mask { 0 } else { low };
                cx.add(low.wrapping_neg()).literal(Operator::Xor, mask);
                bias = low.wrapping_add(mask).wrapping_neg();
            }
            None => {}
        }
        scale(cx, term.coefficient.unsigned_abs());
        self.note(term, bias);
    }

    /// Horner's rule on the bits of all the terms at once, from the top.
    fn start_bit_by_bit(&mut self, cx: &mut Context<'_>, terms: Vec<Term>, about: &Expression) {
        let needed = terms.iter().map(|term| bits(unbiased(term.atom.range).1)).max().unwrap_or(32);
        let steps = |bits: u32| f64::from(bits) * STEPS_PER_BIT * terms.len() as f64;
        // All 32 need no shifts to begin with, and push out whatever the notepad held.
        let rounds = cx.method("bits", about, &[32, needed].map(|bits| (bits, steps(bits))));
        let mut groups: Vec<(i32, Vec<_>)> = Vec::new();
        for term in terms {
            let bias = if rounds == 32 { 0 } else { -unbiased(term.atom.range).0 };
            atom(cx, &term.atom);
            let register = cx.add(bias).shift_left(32 - rounds).keep();
            match groups.iter_mut().find(|group| group.0 == term.coefficient) {
                Some(group) => group.1.push(register),
                None => groups.push((term.coefficient, vec![register])),
            }
            self.note(term, bias);
        }
        if rounds < 32 {
            cx.set(0);
        }
        cx.repeat(rounds, |cx| {
            let total = cx.double().keep();
            for (coefficient, registers) in groups {
                // Terms with the same coefficient take turns in the first register.
                cx.repeat(registers.len() as u32, |cx| {
                    cx.if_top_bit(&registers, |cx| _ = cx.increase(total, coefficient));
                });
            }
            cx.load(total);
        });
    }

    fn add(&mut self, cx: &mut Context<'_>, method: Method, term: Term) {
        let Term { coefficient, atom: addend } = &term;
        let total = cx.keep();
        let before = variable(total, self.added.range());
        let mut bias = 0;
        match method {
            Method::Skip => {
                let (condition, base, excess) = two_values(addend).expect("it was chosen for that");
                branch(cx, condition, [Arm::Statements, Arm::Empty], &mut |cx, _| {
                    cx.increase(total, coefficient.wrapping_mul(excess));
                });
                bias = -base;
            }
            Method::Product => product::add_to(cx, total, before.range, *coefficient, addend),
            Method::Call(operator) => {
                atom(cx, addend);
                scale(cx, coefficient.unsigned_abs());
                let addend = cx.keep_within(times(addend.clone(), coefficient.abs()).range);
                let range = binary(operator, before.clone(), addend.clone()).range;
                routines::call(cx, Routine::Binary(operator), &[&before, &addend], range);
                cx.store(total);
            }
            Method::Count | Method::Bits => {
                let Range { low, high } = addend.range;
                // Counting once more than is needed does without a guard.
                if low < 0 || low == 0 && cx.choices.tries("count one more", addend) {
                    bias = 1 - low;
                }
                atom(cx, addend);
                let range = Range::new(low + bias, high.saturating_add(bias));
                cx.add(bias).count(range, |cx| _ = cx.increase(total, *coefficient));
            }
        }
        cx.load(total);
        self.note(term, bias);
    }
}
