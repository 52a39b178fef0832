//! Comparisons, by way of the difference of the two sides wherever that cannot overflow.

use oddball_cubically::language::Operator;

use super::truth::truth;
use super::value::{kept, value};
use super::{Context, addition};
use crate::lower::code::{Op, Operand, When};
use crate::lower::literals::LARGEST_SUM;
use crate::lower::ranged::{binary, fitting, less, minus, select};
use crate::lower::sum::{Sum, Term};
use crate::range::Range;
use crate::statements::{Binary, Expression};

/// Leaves a notepad that passes `when` just if the comparison holds.
pub(super) fn test(
    cx: &mut Context<'_>,
    operator: Binary,
    a: &Expression,
    b: &Expression,
    when: When,
) {
    match operator {
        Binary::Equal => equal(cx, a, b, when),
        Binary::NotEqual => equal(cx, a, b, !when),
        Binary::Less => is_less(cx, a, b, when),
        Binary::GreaterOrEqual => is_less(cx, a, b, !when),
        Binary::Greater => is_less(cx, b, a, when),
        _ => is_less(cx, b, a, !when),
    }
}

/// One side less the other.
struct Difference {
    sum: Sum,
    /// Whether it is `b - a`.
    is_flipped: bool,
    /// Whether location 7 must still be subtracted, which the comparison itself can do.
    lacks_input: bool,
    about: Expression,
}

impl Difference {
    /// It is taken the way round that leaves the least to negate.
    fn of(cx: &mut Context<'_>, a: &Expression, b: &Expression) -> Difference {
        let ways = [(false, a, b), (true, b, a)].map(|(is_flipped, a, b)| {
            let mut sum = Sum::of(a).plus(-1, b);
            let is_input = |term: &Term| term.coefficient == -1 && cx.is_input(&term.atom);
            let input = sum.terms.iter().position(is_input).filter(|_| sum.terms.len() > 1);
            input.into_iter().for_each(|at| _ = sum.terms.remove(at));
            Difference {
                sum,
                is_flipped,
                lacks_input: input.is_some(),
                about: minus(a.clone(), b.clone()),
            }
        });
        let is_easy = |way: &Difference| way.sum.terms.iter().any(|term| term.coefficient > 0);
        let mut order: Vec<usize> = (0..2).filter(|&way| is_easy(&ways[way])).collect();
        order.sort_by_key(|&way| !ways[way].lacks_input);
        if order.is_empty() {
            order.push(0);
        }
        let way = cx.choices.pick("difference", &ways[0].about, &order);
        let [forwards, backwards] = ways;
        if way == 0 { forwards } else { backwards }
    }
}

fn equal(cx: &mut Context<'_>, a: &Expression, b: &Expression, when: When) {
    // Wrapping cannot make two different integers equal, so no range matters here.
    let Difference { mut sum, lacks_input, about, .. } = Difference::of(cx, a, b);
    if let (Some(atom), false) = (sum.offset_atom(), lacks_input) {
        match (sum.constant, atom.range) {
            (0, _) => return truth(cx, atom, !when),
            (-1, Range::BOOLEAN) => return truth(cx, atom, when),
            _ => {}
        }
    }
    let other = match lacks_input {
        true => Operand::Input,
        false if when == When::Zero => return addition::evaluate(cx, sum, &about),
        false => Operand::Literal(-std::mem::take(&mut sum.constant) as i32),
    };
    addition::evaluate(cx, sum, &about);
    cx.apply(if when == When::Zero { Operator::Subtract } else { Operator::Equal }, other);
}

fn is_less(cx: &mut Context<'_>, a: &Expression, b: &Expression, when: When) {
    let Difference { mut sum, is_flipped, lacks_input, about } = Difference::of(cx, a, b);
    // The notepad is to be non-zero if the difference is below `bound`, or else if it is not.
    let bound = i128::from(is_flipped);
    let wants_below = (when == When::NonZero) != is_flipped;
    if lacks_input {
        sum.constant += i128::from(!wants_below) - bound;
        let (low, high) = sum.ends();
        if fitting(low, high).is_some() {
            addition::evaluate(cx, sum, &about);
            cx.apply(if wants_below { Operator::Less } else { Operator::Greater }, Operand::Input);
            return;
        }
    } else {
        // The sides are known not to overflow, which their terms alone may not show.
        let (left, right) = if is_flipped { (b.range, a.range) } else { (a.range, b.range) };
        let (low, high) = sum.ends();
        let low = low.max(i128::from(left.low) - i128::from(right.high));
        let high = high.min(i128::from(left.high) - i128::from(right.low));
        // The constant goes with the bound if it can.
        for moved in [sum.constant, 0] {
            if let Some(range) = fitting(low - moved, high - moved) {
                sum.constant -= moved;
                return threshold(cx, sum, &about, range, bound - moved, wants_below);
            }
        }
    }
    is_less_by_sides(cx, a, b, when);
}

/// Leaves a notepad that is not 0 just if `wants_below` says whether the sum is below `bound`.
fn threshold(
    cx: &mut Context<'_>,
    sum: Sum,
    about: &Expression,
    range: Range,
    bound: i128,
    wants_below: bool,
) {
    let (low, high) = (i128::from(range.low), i128::from(range.high));
    if bound <= low || bound > high {
        cx.set(((bound > high) == wants_below).into());
        return;
    }
    // Just one value is on the side that gives 0.
    let lone = if wants_below {
        (bound == high).then_some(high)
    } else {
        (bound - 1 == low).then_some(low)
    };
    if let (Some(0), 0, Some(atom)) = (lone, sum.constant, sum.offset_atom()) {
        return truth(cx, atom, When::NonZero);
    }
    addition::evaluate(cx, sum, about);
    match lone {
        Some(lone @ ..=0) => _ = cx.add((lone as i32).wrapping_neg()),
        _ if wants_below => compare(cx, Operator::Less, bound as i32, range),
        _ => compare(cx, Operator::Greater, (bound - 1) as i32, range),
    }
}

fn compare(cx: &mut Context<'_>, operator: Operator, number: i32, notepad: Range) {
    // A number that no face holds is subtracted, which is shorter if it cannot overflow.
    if !(0..=LARGEST_SUM).contains(&number) {
        cx.push(Op::Assume(notepad));
    }
    cx.literal(operator, number);
}

/// For sides whose difference may overflow.
fn is_less_by_sides(cx: &mut Context<'_>, a: &Expression, b: &Expression, when: When) {
    let (computed, operator, operand) = match (cx.operand(a), cx.operand(b)) {
        (_, Some(operand)) => (a, Operator::Less, operand),
        (Some(operand), _) => (b, Operator::Greater, operand),
        _ => {
            // Their halves can be subtracted, and if those are equal the lowest bits decide.
            let sides = [kept(cx, a), kept(cx, b)];
            let [a, b] = sides.clone().map(|side| binary(Binary::ShiftRight, side, 1));
            let halves = kept(cx, &minus(a, b));
            let [a, b] = sides.map(|side| binary(Binary::BitAnd, side, 1));
            return truth(cx, &less(select(halves.clone(), halves, minus(a, b)), 0), when);
        }
    };
    value(cx, computed);
    cx.apply(operator, operand);
    if when == When::Zero {
        cx.not();
    }
}
