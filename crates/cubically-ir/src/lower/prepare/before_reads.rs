//! Computes with a number while it is still at location 7, before the next read replaces it. Later
//! it would be in a variable, and an operation on two variables is a loop.

use crate::lower::ranged::variable;
use crate::statements::{
    Block, Effects, Expression, FunctionId, Program, Statement, StatementKind, VariableId,
};

/// A read is compared with this many statements after it, which keeps the pass linear.
const MAX_DISTANCE: usize = 16;

pub(super) fn compute_early(program: &mut Program) {
    let effects = Effects::new(program);
    for owner in effects.callees_first.iter().copied().map(Some).chain([None]) {
        let mut body = std::mem::take(body_of(program, owner));
        in_block(&mut body, &effects, &mut || program.add_variable("part", owner));
        *body_of(program, owner) = body;
    }
}

fn body_of(program: &mut Program, owner: Option<FunctionId>) -> &mut Block {
    match owner {
        Some(function) => &mut program[function].body,
        None => &mut program.main,
    }
}

fn in_block(block: &mut Block, effects: &Effects, new_variable: &mut dyn FnMut() -> VariableId) {
    let mut rest = std::collections::VecDeque::from(std::mem::take(block));
    while let Some(mut statement) = rest.pop_front() {
        statement.blocks_mut().for_each(|inner| in_block(inner, effects, new_variable));
        let (read, span) = (number_read(&statement), statement.span);
        block.push(statement);
        let Some(number) = read else { continue };
        let later = rest.make_contiguous();
        for at in 1..later.len().min(MAX_DISTANCE) {
            let between = effects.of(&later[..at]);
            // A range holds only where its expression is reached, and a `while` tests again.
            if between.may_leave() || matches!(later[at].kind, StatementKind::While { .. }) {
                break;
            }
            let mut take = |part: &mut Expression| {
                let is_ready = part.reads(number) && variables(part) > 1 && !between.changes(part);
                if is_ready {
                    let kept = new_variable();
                    let value = std::mem::replace(part, variable(kept, part.range));
                    block.push(StatementKind::Assign(kept, value).at(span));
                }
                is_ready
            };
            for expression in later[at].expressions_mut().filter(|_| between.takes_input) {
                until_taken(expression, &mut take);
            }
        }
    }
}

fn number_read(statement: &Statement) -> Option<VariableId> {
    if let StatementKind::ReadNumber(number, _) = statement.kind { Some(number) } else { None }
}

/// How many times it reads a variable.
fn variables(expression: &Expression) -> usize {
    usize::from(expression.as_variable().is_some())
        + expression.operands().map(variables).sum::<usize>()
}

/// Offers the parts that are always evaluated, from the whole down.
fn until_taken(expression: &mut Expression, take: &mut impl FnMut(&mut Expression) -> bool) {
    if !take(expression) {
        let always = if expression.is_lazy() { 1 } else { usize::MAX };
        expression.operands_mut().take(always).for_each(|operand| until_taken(operand, take));
    }
}
