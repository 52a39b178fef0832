//! Keeps an array on the call stack, if one loop appends to it and the next reads it backwards.
//!
//! Each round of the first loop becomes a call, and does its round of the second as it returns.

use crate::lower::flow::{MOST_SAVED_AT_ONCE, STACK};
use crate::lower::sum::Sum;
use crate::statements::{
    ArrayId, Expression, ExpressionKind, Program, Statement, StatementKind, VariableId,
};

pub(super) fn to_recursion(program: &mut Program) {
    let found = (1..program.main.len()).find_map(|at| Some((at, Loops::at(program, at)?)));
    let Some((at, Loops { array, append })) = found else { return };
    let (second, first) = (program.main.remove(at), program.main.remove(at - 1));
    let (
        StatementKind::While { label, condition, body: mut before },
        StatementKind::For { label: reading, body: mut read, .. },
    ) = (first.kind, second.kind)
    else {
        unreachable!("these loops were found")
    };
    let function = program.add_function(&program[array].name.clone(), first.span);
    let item = program.add_variable("item", Some(function));
    let call =
        StatementKind::Call { function, arguments: Vec::new(), results: Vec::new() }.at(first.span);

    // Leaving after the append must not skip the reading of what was appended.
    let (mut after, appended) = (before.split_off(append + 1), program.add_label());
    for statement in &mut after {
        statement.walk_mut(&mut |statement| match &mut statement.kind {
            StatementKind::Break(to) if *to == label => *to = appended,
            _ => {}
        });
    }
    after.push(call.clone());
    if let StatementKind::Store { value, .. } = before[append].kind.clone() {
        before[append].kind = StatementKind::Assign(item, value);
    }
    let mut read_item = |node: &mut Expression| {
        if matches!(node.kind, ExpressionKind::Cell(id, _) if id == array) {
            node.kind = ExpressionKind::Variable(item);
        }
    };
    for statement in &mut read {
        statement.walk_mut(&mut |statement| {
            statement.expressions_mut().for_each(|expression| expression.walk_mut(&mut read_item));
            if statement.kind == StatementKind::Continue(reading) {
                statement.kind = StatementKind::Break(reading);
            }
        });
    }
    before.push(StatementKind::Labelled { label: appended, body: after }.at(first.span));
    before.push(StatementKind::Labelled { label: reading, body: read }.at(second.span));
    let round = StatementKind::If { condition, then: before, otherwise: Vec::new() }.at(first.span);
    program[function].body =
        vec![StatementKind::Labelled { label, body: vec![round] }.at(first.span)];
    program.main.insert(at - 1, call);
}

struct Loops {
    array: ArrayId,
    /// The place of the append in the first loop's body.
    append: usize,
}

impl Loops {
    /// The second loop is to be at this place in the main program.
    fn at(program: &Program, at: usize) -> Option<Loops> {
        use StatementKind::*;
        let (
            While { label, body: filling, .. },
            For { label: reading, variable, start, stop, step: -1, body },
        ) = (&program.main[at - 1].kind, &program.main[at].kind)
        else {
            return None;
        };
        let length = offset_variable(start, -1).filter(|_| stop.as_constant() == Some(-1))?;
        let (append, array) = filling.windows(2).enumerate().find_map(|(at, pair)| {
            match (&pair[0].kind, &pair[1].kind) {
                (Store { array, index, .. }, Assign(longer, value)) => {
                    let all = [index.as_variable(), Some(*longer), offset_variable(value, 1)];
                    (all == [Some(length); 3]).then_some((at, *array))
                }
                _ => None,
            }
        })?;
        let fits = u64::from(program[array].capacity?) < STACK
            && program[array].values.count() <= MOST_SAVED_AT_ONCE;
        let is_cleared = |s: &Statement| matches!(&s.kind, Assign(v, zero) if *v == length && zero.as_constant() == Some(0));
        let assigns = |s: &Statement| s.targets().contains(&length);
        let is_plain = |statements: &[Statement], forbidden: StatementKind| {
            !statements
                .iter()
                .any(|s| s.any(&mut |s| s.kind == forbidden || matches!(s.kind, Call { .. })))
        };
        let is_current = |e: &Expression| matches!(&e.kind, ExpressionKind::Cell(id, i) if *id == array && i.as_variable() == Some(*variable));
        let current = nodes(program, is_current);
        (fits
            && program.main[..at].iter().any(is_cleared)
            && statements(program, assigns) == 2
            && statements(program, |s| matches!(s.kind, Store { array: id, .. } if id == array))
                == 1
            && nodes(program, |e| matches!(e.kind, ExpressionKind::Cell(id, _) if id == array))
                == current
            && nodes(program, |e| e.as_variable() == Some(*variable)) == current
            && is_plain(filling, Continue(*label))
            && is_plain(body, Break(*reading)))
        .then_some(Loops { array, append })
    }
}

/// The variable, if the expression is one plus `offset`.
fn offset_variable(expression: &Expression, offset: i128) -> Option<VariableId> {
    let sum = Sum::of(expression);
    sum.offset_atom()?.as_variable().filter(|_| sum.constant == offset)
}

fn statements(program: &Program, test: impl Fn(&Statement) -> bool) -> usize {
    let mut count = 0;
    program.walk(&mut |statement| count += usize::from(test(statement)));
    count
}

fn nodes(program: &Program, test: impl Fn(&Expression) -> bool) -> usize {
    let mut count = 0;
    program.walk(&mut |s| {
        s.expressions().for_each(|e| e.walk(&mut |node| count += usize::from(test(node))))
    });
    count
}
