//! Products of values that are not constant.

use oddball_cubically::language::Operator;

use super::Context;
use super::addition::{LARGEST_BIAS, STEPS_PER_BIT, quickest_steps};
use super::polynomial::LARGEST_ROOT;
use super::routines::{self, Routine};
use super::value::{kept, value};
use crate::lower::code::{Operand, Register};
use crate::lower::ranged::{
    binary, bits, constant, magnitude, minus, plus, select, times, variable, within,
};
use crate::lower::sum::{Sum, is_multiple};
use crate::range::Range;
use crate::statements::{Binary, Expression, ExpressionKind};

/// A product as a power of location 7 and other factors, of which no two are the same.
struct Factors {
    inputs: usize,
    /// Two at most: the product of all but the last, and the last.
    others: Vec<Expression>,
    /// The range of the product of the others.
    range: Range,
}

impl Factors {
    fn of(cx: &Context<'_>, product: &Expression) -> Factors {
        fn flatten<'a>(expression: &'a Expression, powers: &mut Vec<(&'a Expression, i32)>) {
            match (&expression.kind, powers.iter().position(|power| power.0 == expression)) {
                (ExpressionKind::Binary(Binary::Multiply, ..), _)
                    if constant(expression).is_none() =>
                {
                    expression.operands().for_each(|factor| flatten(factor, powers));
                }
                (_, Some(at)) => powers[at].1 += 1,
                _ => powers.push((expression, 1)),
            }
        }
        let mut powers = Vec::new();
        flatten(product, &mut powers);
        let inputs =
            powers.extract_if(.., |power| cx.is_input(power.0)).map(|power| power.1 as usize).sum();
        // A part of a product can be larger than the whole only if another factor is 0.
        let whole = magnitude(product.range).min(i32::MAX as u32) as i32;
        let is_bounded = !product.range.contains(0) && !product.range.contains(i32::MIN);
        let partial = |a: Expression, b: Expression| {
            let clamped = Binary::Multiply.range(a.range, b.range).meet(Range::new(-whole, whole));
            if is_bounded { within(times(a, b), clamped) } else { times(a, b) }
        };
        let mut others = powers.into_iter().map(|(base, exponent)| {
            let range =
                (1..exponent).fold(base.clone(), |power, _| partial(power, base.clone())).range;
            match exponent {
                1 => base.clone(),
                _ => within(Expression::binary(Binary::Power, base.clone(), exponent), range),
            }
        });
        let last = others.next_back();
        let others: Vec<_> = others.reduce(partial).into_iter().chain(last).collect();
        let range = match &others[..] {
            [x, y] if inputs > 0 => partial(x.clone(), y.clone()).range,
            _ => product.range,
        };
        Factors { inputs, others, range }
    }
}

#[derive(Clone, Copy)]
enum Method {
    /// One factor, by its place, is 0 or 1.
    Skip(usize),
    /// One factor counts how often the other is added.
    Count(usize),
    /// Doubles and adds, for this many bits of one factor.
    Bits(usize, u32),
    /// `2xy = (x + y)² − x² − y²`
    Squares,
    Call,
}

/// Whether it is a product that takes a loop.
pub(super) fn is_of_variables(cx: &Context<'_>, atom: &Expression) -> bool {
    matches!(atom.kind, ExpressionKind::Binary(Binary::Multiply, ..))
        && !is_multiple(atom)
        && Factors::of(cx, atom).others.len() == 2
}

/// Whether it is a product that [`add_to`] should be given.
pub(super) fn is_counted(cx: &mut Context<'_>, atom: &Expression) -> bool {
    is_of_variables(cx, atom) && {
        let factors = Factors::of(cx, atom);
        factors.inputs == 0 && matches!(method(cx, &factors.others, atom), Method::Count(_))
    }
}

pub(super) fn evaluate(cx: &mut Context<'_>, product: &Expression) {
    let Factors { mut inputs, others, range } = Factors::of(cx, product);
    match &others[..] {
        [] => {
            inputs -= 1;
            cx.apply(Operator::Set, Operand::Input);
        }
        [only] => value(cx, only),
        _ => multiply(cx, &others, range, product),
    }
    (0..inputs).for_each(|_| _ = cx.apply(Operator::Multiply, Operand::Input));
}

/// Adds a multiple of a product to `total`, which is in `range`.
pub(super) fn add_to(
    cx: &mut Context<'_>,
    total: Register,
    range: Range,
    multiple: i32,
    product: &Expression,
) {
    let factors = Factors::of(cx, product).others;
    let Method::Count(at) = method(cx, &factors, product) else { unreachable!("it is counted") };
    count(cx, total, range, multiple, [&factors[at], &factors[1 - at]]);
}

fn method(cx: &mut Context<'_>, factors: &[Expression], about: &Expression) -> Method {
    if let Some(at) = factors.iter().position(|factor| factor.range == Range::BOOLEAN) {
        return Method::Skip(at);
    }
    if routines::is_shared(cx, Routine::Binary(Binary::Multiply)) {
        return Method::Call;
    }
    let narrower = usize::from(factors[1].range.count() < factors[0].range.count());
    let addition = |at: usize| quickest_steps(cx, &factors[1 - at]) + 6.0;
    let mut methods = Vec::new();
    for at in [narrower, 1 - narrower] {
        let (low, high) = factors[at].range.ends();
        if low >= (-LARGEST_BIAS).into() {
            methods.push((Method::Count(at), (high - low.min(0) + 1) as f64 * addition(at)));
        }
    }
    let needed = bits(factors[narrower].range);
    for rounds in [32, needed].into_iter().skip((needed == 32).into()) {
        let steps = f64::from(needed) * addition(narrower) + f64::from(rounds) * STEPS_PER_BIT;
        methods.push((Method::Bits(narrower, rounds), steps));
    }
    let root = magnitude(factors[0].range).saturating_add(magnitude(factors[1].range));
    if root <= LARGEST_ROOT {
        // Two terms of the root's bits, and three of twice as many.
        methods.push((Method::Squares, 8.0 * STEPS_PER_BIT * f64::from(root.max(1).ilog2() + 1)));
    }
    cx.method("multiply", about, &methods)
}

fn multiply(cx: &mut Context<'_>, factors: &[Expression], range: Range, about: &Expression) {
    match method(cx, factors, about) {
        Method::Skip(at) => value(cx, &select(factors[at].clone(), factors[1 - at].clone(), 0)),
        Method::Call => routines::call(
            cx,
            Routine::Binary(Binary::Multiply),
            &[&factors[0], &factors[1]],
            range,
        ),
        Method::Count(at) => {
            let total = cx.set(0).keep();
            count(cx, total, Range::only(0), 1, [&factors[at], &factors[1 - at]]);
            cx.load(total);
        }
        Method::Bits(at, rounds) => {
            let addend = kept(cx, &factors[1 - at]);
            value(cx, &factors[at]);
            let multiplier = cx.shift_left(32 - rounds).keep();
            let partial =
                if factors[at].range.low < 0 { Range::ALL } else { range.join(Range::only(0)) };
            cx.set(0).repeat(rounds, |cx| {
                let total = cx.double().keep();
                cx.if_top_bit(&[multiplier], |cx| {
                    value(cx, &plus(variable(total, partial), addend));
                    cx.store(total);
                });
                cx.load(total);
            });
        }
        Method::Squares => {
            let [x, y] = [0, 1].map(|at| kept(cx, &factors[at]));
            let square = |root: Expression| binary(Binary::Power, root, 2);
            let both = square(plus(x.clone(), y.clone()));
            value(cx, &minus(minus(both, square(x)), square(y)));
            cx.literal(Operator::ShiftRight, 1);
        }
    }
}

/// Adds a multiple of `addend` to `total`, which starts in `start`, as many times as `counter` says.
fn count(
    cx: &mut Context<'_>,
    total: Register,
    start: Range,
    multiple: i32,
    [counter, addend]: [&Expression; 2],
) {
    let addend = match &Sum::of(addend).terms[..] {
        [term] if term.atom.as_variable().is_some() => addend.clone(),
        _ => kept(cx, addend),
    };
    let addend = times(addend, multiple);
    let Range { low, high } = counter.range;
    let bias = if low < 0 { 1 - low } else { 0 };
    let rounds = variable(total, Range::new(-bias, high.max(1)));
    let running = plus(variable(total, start), times(rounds, addend.clone())).range;
    let add = |cx: &mut Context<'_>, addend: Expression| {
        value(cx, &plus(variable(total, running), addend));
        cx.store(total);
    };
    // The rounds that make the count positive are taken off first.
    if bias != 0 {
        add(cx, times(addend.clone(), -bias));
    }
    value(cx, counter);
    let range = Range::new(low + bias, high.saturating_add(bias));
    cx.add(bias).count(range, |cx| add(cx, addend));
}
