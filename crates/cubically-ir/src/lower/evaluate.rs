//! The value of an expression whose variables are known.

use crate::statements::{Binary, Expression, ExpressionKind, VariableId};

/// The value, unless it is outside the domain or reads an array or a table.
pub(super) fn evaluate(
    expression: &Expression,
    variables: &dyn Fn(VariableId) -> Option<i32>,
) -> Option<i32> {
    let value = |operand: &Expression| evaluate(operand, variables);
    match &expression.kind {
        ExpressionKind::Constant(number) => Some(*number),
        ExpressionKind::Variable(variable) => variables(*variable),
        ExpressionKind::Unary(operator, a) => operator.apply(value(a)?),
        ExpressionKind::Binary(operator, a, b) => match (operator, value(a)?) {
            (Binary::And, 0) => Some(0),
            (Binary::Or, a) if a != 0 => Some(1),
            (_, a) => operator.apply(a, value(b)?),
        },
        ExpressionKind::Select(c, a, b) => value(if value(c)? != 0 { a } else { b }),
        ExpressionKind::Cell(..) | ExpressionKind::Entry(..) => None,
    }
}
