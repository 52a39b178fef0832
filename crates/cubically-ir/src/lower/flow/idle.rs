//! Finds the loops that need no guard, because a round that should not run would change nothing.

use crate::range::Range;
use crate::statements::{
    Binary, Block, Expression, ExpressionKind, Statement, StatementKind, VariableId,
};

/// The body and the condition, with ranges that allow for the idle round. `guard` is the condition
/// as it is first tested, and `known` gives the variables that are constant just then.
pub(super) fn unguarded(
    guard: &Expression,
    condition: &Expression,
    body: &[Statement],
    known: &dyn Fn(VariableId) -> Option<i32>,
) -> Option<(Expression, Block)> {
    // The guard must fail for just one value of one variable.
    let (tested, idle) = match &guard.kind {
        ExpressionKind::Variable(variable) => (*variable, 0),
        ExpressionKind::Binary(Binary::Greater, x, bound)
            if bound.as_constant() == Some(x.range.low) =>
        {
            (x.as_variable()?, x.range.low)
        }
        _ => return None,
    };
    let before = |variable| if variable == tested { Some(idle) } else { known(variable) };
    let (mut condition, mut body) = (condition.clone(), body.to_vec());
    let mut assigned: Vec<(VariableId, i32)> = Vec::new();
    let current = |assigned: &[(VariableId, i32)], variable| {
        assigned
            .iter()
            .rfind(|entry| entry.0 == variable)
            .map(|entry| entry.1)
            .or_else(|| before(variable))
    };
    for statement in &mut body {
        let StatementKind::Assign(variable, value) = &mut statement.kind else { return None };
        let value = widen(value, &|variable| current(&assigned, variable))?;
        assigned.push((*variable, value));
    }
    widen(&mut condition, &|variable| current(&assigned, variable))?;
    let is_unchanged =
        |&(variable, _): &(VariableId, i32)| current(&assigned, variable) == before(variable);
    assigned.iter().all(is_unchanged).then_some((condition, body))
}

/// Gives its value, and widens each range in it to hold the value there.
fn widen(
    expression: &mut Expression,
    variables: &dyn Fn(VariableId) -> Option<i32>,
) -> Option<i32> {
    expression.walk_mut(&mut |node| {
        node.evaluate(variables)
            .into_iter()
            .for_each(|value| node.range = node.range.join(Range::only(value)));
    });
    expression.evaluate(variables)
}
