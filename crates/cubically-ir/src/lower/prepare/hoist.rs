//! Computes a remainder of a parameter before recursion, if that is all that is needed after it.
//! A few values are far cheaper to keep on the call stack than many.

use crate::lower::flow::MOST_SAVED_AT_ONCE;
use crate::lower::ranged::{binary, variable};
use crate::range::Range;
use crate::statements::{
    Binary, Effects, Expression, ExpressionKind, FunctionId, Program, Statement, StatementKind,
    VariableId,
};

pub(super) fn small_parts(program: &mut Program) {
    let effects = Effects::new(program);
    for &function in
        effects.callees_first.iter().filter(|&&function| effects.is_recursive(function))
    {
        for parameter in program[function].parameters.clone() {
            hoist(program, function, parameter);
        }
    }
}

fn hoist(program: &mut Program, function: FunctionId, parameter: VariableId) {
    let is_call = |statement: &Statement| matches!(statement.kind, StatementKind::Call { .. });
    let (mut has_called, mut is_assigned, mut reads, mut parts) = (false, false, 0, Vec::new());
    for statement in &program[function].body {
        statement.walk(&mut |statement| {
            is_assigned |= statement.targets().contains(&parameter);
            for expression in statement.expressions().filter(|_| has_called) {
                expression.walk(&mut |node| {
                    reads += usize::from(node.as_variable() == Some(parameter));
                    parts.extend(small_part(node, parameter));
                });
            }
            has_called |= is_call(statement);
        });
    }
    let Some(part) = parts.first().cloned() else { return };
    if is_assigned || reads != parts.len() || parts.iter().any(|other| *other != part) {
        return;
    }
    let kept = program.add_variable("remainder", Some(function));
    let mut replace = |node: &mut Expression| {
        if *node == part {
            *node = variable(kept, node.range);
        }
    };
    let mut given = part.clone();
    let mut range = Range::EMPTY;
    program.walk(&mut |statement| match &statement.kind {
        StatementKind::Call { function: callee, arguments, .. } if *callee == function => {
            let mut passed = program[function].parameters.iter().zip(arguments);
            range = range
                .join(passed.find(|pair| *pair.0 == parameter).expect("it is a parameter").1.range);
        }
        _ => {}
    });
    given.operands_mut().take(1).for_each(|read| read.range = range);
    let defined = &mut program[function];
    for statement in &mut defined.body {
        statement.walk_mut(&mut |s| s.expressions_mut().for_each(|e| e.walk_mut(&mut replace)));
    }
    defined.body.insert(0, StatementKind::Assign(kept, given).at(defined.span));
}

/// The expression, with a range that holds anywhere, if it is a small remainder of the parameter.
fn small_part(expression: &Expression, parameter: VariableId) -> Option<Expression> {
    let ExpressionKind::Binary(operator @ (Binary::Modulo | Binary::BitAnd), a, b) =
        &expression.kind
    else {
        return None;
    };
    let part = binary(*operator, parameter, b.as_constant().filter(|&number| number > 0)?);
    (a.as_variable() == Some(parameter) && part.range.count() <= MOST_SAVED_AT_ONCE).then_some(part)
}
