//! Several comparisons of one value with constants, for which it is computed only once.

use oddball_cubically::language::Operator;

use super::value::value;
use super::{Context, steps};
use crate::lower::code::When;
use crate::lower::flow::Step;
use crate::lower::literals::{is_direct, left_by};
use crate::lower::ranged::{constant, exact, minus, times};
use crate::range::Range;
use crate::statements::{Binary, Expression, ExpressionKind, Unary};

/// Fewer arms are as short with `else`.
const FEWEST_ARMS: usize = 3;

/// A value, a constant that it is compared with, and how.
fn comparison(condition: &Expression) -> Option<(&Expression, Binary, i32)> {
    match &condition.kind {
        ExpressionKind::Binary(operator, a, b) if operator.compares() => match constant(b) {
            Some(number) => Some((a, *operator, number)),
            None => Some((b, operator.swapped()?, constant(a)?)),
        },
        ExpressionKind::Unary(Unary::Not, a) => match comparison(a) {
            Some((x, operator, number)) if a.range == Range::BOOLEAN && x != &**a => {
                Some((x, operator.negated()?, number))
            }
            _ => Some((a, Binary::Equal, 0)),
        },
        _ => Some((condition, Binary::NotEqual, 0)),
    }
}

/// The comparisons that `joiner` joins, all of the same value. For `or` they are negated.
fn conjunction<'a>(
    condition: &'a Expression,
    joiner: Binary,
    all: &mut Vec<(Binary, i32)>,
) -> Option<&'a Expression> {
    if let ExpressionKind::Binary(operator, a, b) = &condition.kind
        && *operator == joiner
    {
        // The first is always evaluated, so its range is the one that holds.
        let (first, other) = (conjunction(a, joiner, all)?, conjunction(b, joiner, all)?);
        return (first == other).then_some(first);
    }
    let (x, operator, number) = comparison(condition)?;
    all.push((if joiner == Binary::And { operator } else { operator.negated()? }, number));
    Some(x)
}

/// Tests a condition that is an `and` or an `or`, if it asks whether one value is in an interval or
/// in a set. Gives the test that the notepad then passes just if the condition holds.
pub(super) fn test(cx: &mut Context<'_>, condition: &Expression) -> Option<When> {
    let ExpressionKind::Binary(joiner @ (Binary::And | Binary::Or), ..) = condition.kind else {
        return None;
    };
    let mut all = Vec::new();
    let x = conjunction(condition, joiner, &mut all)?;
    let when_all = if all.iter().all(|part| part.0 == Binary::NotEqual) {
        (!cx.choices.tries("compare singly", condition)).then_some(())?;
        let mut members: Vec<i32> = all.iter().map(|part| part.1).collect();
        members.sort_unstable();
        value(cx, &minus(x.clone(), members[0]));
        for pair in members.windows(2) {
            cx.when(When::NonZero, |cx| _ = cx.add(pair[0].wrapping_sub(pair[1])));
        }
        When::NonZero
    } else {
        let (centred, divisor) = window(x, &all)?;
        (!cx.choices.tries("compare singly", condition)).then_some(())?;
        value(cx, &centred);
        cx.literal(Operator::Divide, divisor);
        When::Zero
    };
    Some(if joiner == Binary::And { when_all } else { !when_all })
}

/// The machine's quotient is 0 just for an interval round 0, so this centres the interval there.
fn window(x: &Expression, all: &[(Binary, i32)]) -> Option<(Expression, i32)> {
    let inside = all.iter().try_fold(x.range, |inside, &(operator, number)| {
        Some(inside.meet(match operator {
            Binary::Less => Range::new(i32::MIN, number.checked_sub(1)?),
            Binary::LessOrEqual => Range::new(i32::MIN, number),
            Binary::Greater => Range::new(number.checked_add(1)?, i32::MAX),
            Binary::GreaterOrEqual => Range::new(number, i32::MAX),
            _ => return None,
        }))
    })?;
    let (ends, width) = (inside.low.checked_add(inside.high)?, i32::try_from(inside.count()).ok()?);
    let (scale, centre, divisor) =
        if ends % 2 == 0 { (1, ends / 2, width / 2 + 1) } else { (2, ends, width) };
    exact(
        Binary::Subtract,
        exact(Binary::Multiply, x.range, Range::only(scale))?,
        Range::only(centre),
    )?;
    (width > 0 && is_direct(Operator::Divide, divisor))
        .then(|| (minus(times(x.clone(), scale), centre), divisor))
}

/// Writes `if x == 1 … elif x == 2 …` as one count down with a skip for each arm, if it is that.
pub(super) fn switch(cx: &mut Context<'_>, step: &Step) -> Option<()> {
    let (mut arms, mut tested, mut rest) = (Vec::new(), None, std::slice::from_ref(step));
    while let [Step::If(condition, then, otherwise)] = rest
        && let Some((x, operator @ (Binary::Equal | Binary::NotEqual), number)) =
            comparison(condition)
        && *tested.get_or_insert(x) == x
        && arms.last().is_none_or(|&(last, _)| last < number)
    {
        let (arm, others) =
            if operator == Binary::Equal { (then, otherwise) } else { (otherwise, then) };
        arms.push((number, &arm[..]));
        rest = others;
    }
    let x = tested.filter(|_| arms.len() >= FEWEST_ARMS)?;
    if !rest.is_empty() {
        // The `else` must be for one value alone.
        let mut missing = (x.range.low..=x.range.high)
            .filter(|n| arms.binary_search_by_key(n, |arm| arm.0).is_err());
        let (Some(only), None) = (missing.next(), missing.next()) else { return None };
        arms.insert(arms.partition_point(|arm| arm.0 < only), (only, rest));
    }
    (!cx.choices.tries("compare singly", x)).then_some(())?;
    value(cx, x);
    let (mut subtracted, last) = (0i32, arms[arms.len() - 1].0);
    for (number, arm) in arms {
        // An arm may leave anything that the rest of the count does not bring to 0.
        let left = match arm.last() {
            Some(Step::Text(text)) => left_by(text).filter(|&it| it as u32 > last.abs_diff(number)),
            _ => None,
        };
        cx.add(std::mem::replace(&mut subtracted, number).wrapping_sub(number)).when(
            When::Zero,
            |cx| {
                steps::block(cx, arm);
                cx.set(left.unwrap_or(0));
            },
        );
    }
    Some(())
}
