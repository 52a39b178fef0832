//! Finds the `for` loops that may run backwards, since counting down to 0 needs no comparison.

use rustc_hash::FxHashMap;

use super::counters::Counter;
use crate::lower::Source;
use crate::lower::ranged::{constant, exact, minus};
use crate::range::Range;
use crate::statements::{
    Binary, Expression, ExpressionKind, Label, Statement, StatementKind, VariableId,
};

/// How a body uses a variable that it assigns, if the order of the rounds cannot matter to it.
#[derive(Clone, Copy, PartialEq)]
enum Role {
    /// Each round assigns it before reading it, and nothing else reads it.
    Private,
    /// It is only ever set to this, and never read.
    Flag(i32),
    /// It is only combined with other values by this operator, which moves it one way.
    Total(Binary),
}

/// The loop backwards, if that does the same. The body's ranges are widened to suit.
pub(super) fn reversed(
    source: &Source<'_>,
    label: Label,
    counter: &Counter,
    body: &[Statement],
) -> Option<(Counter, Vec<Statement>)> {
    let Counter { variable, start, stop, step: 1 } = counter else { return None };
    constant(start)?.checked_sub(1)?;
    exact(Binary::Subtract, stop.range, Range::only(1))?;
    let mut all = Vec::new();
    body.iter().for_each(|statement| statement.walk(&mut |statement| all.push(statement)));
    let roles = roles(source, body, &all)?;
    if !leaves_harmlessly(label, body, &all, &roles) {
        return None;
    }

    // In any order a total stays between its first value and its last.
    let mut hulls = FxHashMap::default();
    for statement in &all {
        if let StatementKind::Assign(total, value) = &statement.kind
            && let (Role::Total(_), Some((_, before, _))) = (roles[total], update(*total, value))
        {
            let hull = hulls.entry(*total).or_insert(Range::EMPTY);
            *hull = hull.join(before.range).join(value.range);
        }
    }
    let mut body = body.to_vec();
    let mut widen = |statement: &mut Statement| {
        if let StatementKind::Assign(total, value) = &mut statement.kind
            && let Some(&hull) = hulls.get(total)
        {
            value.range = hull;
            value.operands_mut().filter(|e| e.reads(*total)).for_each(|read| read.range = hull);
        }
    };
    body.iter_mut().for_each(|statement| statement.walk_mut(&mut widen));
    let (start, stop) = (minus(stop.clone(), 1), minus(start.clone(), 1));
    Some((Counter { variable: *variable, start, stop, step: -1 }, body))
}

/// `total operator other`, as the operator and the two operands in that order.
fn update(total: VariableId, value: &Expression) -> Option<(Binary, &Expression, &Expression)> {
    let ExpressionKind::Binary(operator, a, b) = &value.kind else { return None };
    let (before, other) = if a.as_variable() == Some(total) { (a, b) } else { (b, a) };
    let moves_one_way = match operator {
        Binary::Add => other.range.low >= 0,
        Binary::Multiply => other.range.low >= 1,
        Binary::Min | Binary::Max => true,
        _ => false,
    };
    (moves_one_way && before.as_variable() == Some(total)).then_some((*operator, before, other))
}

fn roles(
    source: &Source<'_>,
    body: &[Statement],
    all: &[&Statement],
) -> Option<FxHashMap<VariableId, Role>> {
    use StatementKind::*;
    let mut reads: FxHashMap<VariableId, u32> = FxHashMap::default();
    let mut roles = FxHashMap::default();
    let count_reads = |statement: &Statement, reads: &mut FxHashMap<_, _>| {
        for expression in statement.expressions() {
            expression.walk(&mut |e| {
                e.as_variable().into_iter().for_each(|v| *reads.entry(v).or_default() += 1)
            });
        }
    };
    let mut assigned_first = Vec::new();
    for statement in body {
        statement.walk(&mut |statement| count_reads(statement, &mut reads));
        if let Assign(variable, _) = statement.kind
            && !reads.contains_key(&variable)
        {
            assigned_first.push(variable);
        }
    }
    let reads_of = |variable: &VariableId| reads.get(variable).copied().unwrap_or(0);
    for variable in assigned_first {
        if reads_of(&variable) == source.reads[variable.index()] {
            roles.insert(variable, Role::Private);
        }
    }
    let mut updates: FxHashMap<VariableId, u32> = FxHashMap::default();
    for statement in all {
        match &statement.kind {
            Assign(variable, _) if roles.get(variable) == Some(&Role::Private) => {}
            Assign(variable, value) => {
                let role = match (value.as_constant(), update(*variable, value)) {
                    (Some(number), _) => Role::Flag(number),
                    (_, update) => Role::Total(update?.0),
                };
                *updates.entry(*variable).or_default() += u32::from(matches!(role, Role::Total(_)));
                (*roles.entry(*variable).or_insert(role) == role).then_some(())?;
            }
            If { .. } | While { .. } | For { .. } | Labelled { .. } | Break(_) | Continue(_) => {}
            _ => return None,
        }
    }
    updates.iter().all(|(variable, &count)| reads_of(variable) == count).then_some(roles)
}

/// Whether the loop has no way out, or is a search whose outcome is the same whichever round finds
/// something. Backwards it tests values that it never reached, so the test must be safe for all.
fn leaves_harmlessly(
    label: Label,
    body: &[Statement],
    all: &[&Statement],
    roles: &FxHashMap<VariableId, Role>,
) -> bool {
    use StatementKind::*;
    let is_inner = |label: Label| all.iter().any(|statement| statement.label() == Some(label));
    let leaves = |statement: &Statement| match statement.kind {
        Break(to) => !is_inner(to),
        Continue(to) => to != label && !is_inner(to),
        _ => false,
    };
    if !all.iter().any(|statement| leaves(statement)) {
        return true;
    }
    let Some((condition, found, _)) = search(body) else { return false };
    let Some((last, flags)) = found.split_last() else { return false };
    let sets_flag =
        |s: &Statement| matches!(s.kind, Assign(v, _) if matches!(roles[&v], Role::Flag(_)));
    leaves(last) && flags.iter().all(sets_flag) && is_total(condition)
}

/// If a body does something only on a condition: that, what it does, and the truth that it needs.
pub(super) fn search(body: &[Statement]) -> Option<(&Expression, &[Statement], bool)> {
    let [Statement { kind: StatementKind::If { condition, then, otherwise }, .. }] = body else {
        return None;
    };
    match (&then[..], &otherwise[..]) {
        (found, []) => Some((condition, found, true)),
        ([], found) => Some((condition, found, false)),
        _ => None,
    }
}

/// Whether its operands' ranges alone show that it has a value.
pub(super) fn is_total(expression: &Expression) -> bool {
    use Binary::*;
    let is_defined = match &expression.kind {
        ExpressionKind::Binary(operator @ (Add | Subtract | Multiply), a, b) => {
            exact(*operator, a.range, b.range).is_some()
        }
        ExpressionKind::Binary(Divide | Modulo, _, b) => {
            b.range.low > 0 && b.as_variable().is_some() || constant(b) > Some(0)
        }
        ExpressionKind::Binary(Power | ShiftLeft | ShiftRight, ..)
        | ExpressionKind::Cell(..)
        | ExpressionKind::Entry(..) => false,
        _ => true,
    };
    is_defined && expression.operands().all(is_total)
}
