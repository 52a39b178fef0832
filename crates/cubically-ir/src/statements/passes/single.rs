//! A test of one variable with few values is tried on each, in case it comes to one comparison.

use super::fold::binary;
use crate::statements::{Binary, Expression, ExpressionKind};

/// Enough for a byte.
const MAX_VALUES: u64 = 257;

/// One comparison that does the same as a longer test, if there is one.
pub(super) fn comparison(test: &Expression) -> Option<Expression> {
    if !test.is_test() || test.size() <= 3 || !test.is_small() {
        return None;
    }
    let (mut first, mut is_alone): (Option<&Expression>, _) = (None, true);
    test.walk(&mut |node| match node.kind {
        ExpressionKind::Variable(_) => is_alone &= *first.get_or_insert(node) == node,
        ExpressionKind::Cell(..) | ExpressionKind::Entry(..) => is_alone = false,
        _ => {}
    });
    // The first mention is always evaluated, so its range is the variable's.
    let x = first.filter(|x| is_alone && x.range.count() <= MAX_VALUES)?;

    // The stretches of values with one truth, each with its first and its last.
    let mut runs: Vec<(bool, i32, i32)> = Vec::new();
    for value in x.range.low..=x.range.high {
        match (test.evaluate(&|_| Some(value)).map(|truth| truth != 0), runs.last_mut()) {
            (None, _) => {}
            (Some(truth), Some(run)) if run.0 == truth => run.2 = value,
            (Some(truth), _) => runs.push((truth, value, value)),
        }
        if runs.len() > 3 {
            return None;
        }
    }
    let (operator, value) = match runs[..] {
        [(truth, ..)] => return Some(i32::from(truth).into()),
        [(true, ..), (_, from, _)] => (Binary::Less, from),
        [(false, _, to), _] => (Binary::Greater, to),
        [_, (true, from, to), _] if from == to => (Binary::Equal, from),
        [_, (false, from, to), _] if from == to => (Binary::NotEqual, from),
        _ => return None,
    };
    Some(binary(operator, x.clone(), value.into()))
}
