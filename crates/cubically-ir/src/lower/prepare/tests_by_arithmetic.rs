//! Finds a short test for a set of small numbers: at most one operation, and then an interval.

use crate::lower::literals::LARGEST_SUM;
use crate::lower::ranged::{binary, within};
use crate::range::Range;
use crate::statements::{Binary, Expression, Unary};

/// A condition on `x` that agrees with each row, which is a value and whether it holds there.
pub(super) fn shortest_test(x: &Expression, rows: &[(i32, bool)]) -> Option<Expression> {
    let operators = [Binary::BitOr, Binary::BitAnd, Binary::Modulo, Binary::BitXor];
    let operations = operators
        .into_iter()
        .flat_map(|operator| (1..=LARGEST_SUM).rev().map(move |n| (operator, n)));
    let mut best: Option<(u32, Expression)> = None;
    for (operator, number) in [(Binary::Add, 0)].into_iter().chain(operations) {
        let mapped = |wanted: bool| {
            rows.iter()
                .filter(move |row| row.1 == wanted)
                .filter_map(move |row| operator.apply(row.0, number))
        };
        for inside in [true, false] {
            let hull = mapped(inside).fold(Range::EMPTY, |hull, y| hull.join(Range::only(y)));
            if hull.is_empty() || mapped(!inside).any(|y| hull.contains(y)) {
                continue;
            }
            let y = if number == 0 { x.clone() } else { binary(operator, x.clone(), number) };
            let (from, to) = (
                binary(Binary::GreaterOrEqual, y.clone(), hull.low),
                binary(Binary::LessOrEqual, y.clone(), hull.high),
            );
            let (comparisons, test) = match hull.constant() {
                Some(only) => (1, binary(Binary::Equal, y, only)),
                None if mapped(!inside).all(|y| y < hull.low) => (1, from),
                None if mapped(!inside).all(|y| y > hull.high) => (1, to),
                None => (2, binary(Binary::And, from, to)),
            };
            let cost = comparisons + u32::from(number != 0);
            if best.as_ref().is_none_or(|best| cost < best.0) {
                best =
                    Some((cost, if inside { test } else { Expression::unary(Unary::Not, test) }));
            }
        }
    }
    best.map(|best| within(best.1, Range::BOOLEAN))
}
