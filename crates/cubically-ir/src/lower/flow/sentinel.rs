//! Finds the searches that need no test of their counter, since what they look for is sure to be
//! found at their limit. Every number is divisible by 1, so trial division can run down to that.

use super::branches;
use super::counters::Counter;
use super::reversal::{is_total, search};
use super::step::Step;
use super::translate::Translator;
use crate::lower::ranged::{binary, exact, holds, plus, variable, within};
use crate::range::Range;
use crate::statements::{
    Binary, Expression, ExpressionKind, Label, Statement, StatementKind, Unary, VariableId,
};

/// A loop that goes on until it finds something, and then a test of whether that was the limit.
pub(super) fn search_to_limit(
    translator: &mut Translator<'_>,
    label: Label,
    counter: &Counter,
    body: &[Statement],
) -> Option<Vec<Step>> {
    let (condition, found, is_found_if) = search(body)?;
    let (&Counter { variable: id, step: step @ (1 | -1), .. }, start) = (counter, &counter.start)
    else {
        return None;
    };
    let limit = counter.stop.range.constant().filter(|_| !counter.values().is_empty())?;
    // After the first find, later ones must change nothing.
    let (flags, jump) = found.split_at(found.iter().take_while(|it| flag(it).is_some()).count());
    let leaves = match jump {
        [] => None,
        [Statement { kind: StatementKind::Break(to), .. }] => Some(*to),
        _ => return None,
    };
    let flags = Vec::from_iter(flags.iter().filter_map(flag));
    flags.iter().all(|&flag| !condition.reads(flag)).then_some(())?;

    // The body's own ranges may rely on there being a round.
    let at_entry = |read: VariableId| {
        let mut range = translator.last_range(read);
        start.walk(&mut |it| range = if it.as_variable() == Some(read) { it.range } else { range });
        range
    };
    let over = |values: Range| {
        with_ranges(condition, &|read| if read == id { values } else { at_entry(read) })
            .filter(is_total)
    };
    let values = counter.values().join(Range::only(limit));
    (holds(&over(Range::only(limit))?)? == is_found_if && is_arithmetic(start)).then_some(())?;
    let (condition, before) = (over(values)?, exact(Binary::Subtract, values, Range::only(step))?);
    (!translator.choices.tries(("test the counter", label), &0.into())).then_some(())?;

    let goes_on = if is_found_if { binary(Binary::Equal, condition, 0) } else { condition };
    let next = within(plus(variable(id, before), step), values);
    let round = vec![Step::Assign(id, next), Step::Again(goes_on)];
    // Saying what a flag is otherwise lets the test become its value.
    let known = |&flag: &VariableId| {
        Some(Step::Assign(flag, translator.last_range(flag).constant()?.into()))
    };
    let is_last = leaves.is_none_or(|to| to == label);
    let otherwise =
        Vec::from_iter(flags.iter().filter_map(known).filter(|_| is_last && flags.len() == 1));
    let then = translator.body(label, &found[..if is_last { flags.len() } else { found.len() }]);
    let is_found = binary(Binary::NotEqual, variable(id, values), limit);
    let mut steps = vec![
        Step::Assign(
            id,
            within(plus(within(start.clone(), start.range.meet(values)), -step), before),
        ),
        Step::Loop(counter.most_rounds(), round),
    ];
    steps.extend(branches::join(translator.choices, &is_found, [then, otherwise], false));
    let is_beyond = counter.precedes(counter.stop.clone(), start.clone());
    Some(match holds(&is_beyond) {
        Some(false) => steps,
        _ => vec![Step::If(is_beyond, Vec::new(), steps)],
    })
}

/// The variable that a statement sets to a constant.
fn flag(statement: &Statement) -> Option<VariableId> {
    let StatementKind::Assign(variable, value) = &statement.kind else { return None };
    value.as_constant().map(|_| *variable)
}

/// Whether all its parts are evaluated, so that their ranges hold wherever it is.
fn is_arithmetic(expression: &Expression) -> bool {
    !expression.is_lazy() && expression.operands().all(is_arithmetic)
}

/// The same, with the ranges that follow from its variables'.
fn with_ranges(expression: &Expression, of: &dyn Fn(VariableId) -> Range) -> Option<Expression> {
    Some(match &expression.kind {
        ExpressionKind::Constant(number) => (*number).into(),
        ExpressionKind::Variable(read) => variable(*read, of(*read)),
        ExpressionKind::Unary(Unary::Not, a) => binary(Binary::Equal, with_ranges(a, of)?, 0),
        ExpressionKind::Binary(operator, a, b) => {
            binary(*operator, with_ranges(a, of)?, with_ranges(b, of)?)
        }
        _ => return None,
    })
}
