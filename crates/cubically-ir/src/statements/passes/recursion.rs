//! Takes work off the stack: a parameter that a function only hands on becomes a global, results
//! that are only combined go into one accumulator, and tail calls become a loop.

use super::control::runs_on;
use super::fold::{binary, within};
use super::functions::{assign_together, rewrite};
use crate::range::Range;
use crate::statements::effects::{Effect, Effects, Place};
use crate::statements::interpreter::RECURSION_LIMIT;
use crate::statements::{
    Binary, Block, Expression, ExpressionKind, FunctionId, Label, Program, Statement,
    StatementKind, VariableId,
};

/// Each is rewritten in a walk over the whole program, so only so many are.
const MAX_FUNCTIONS: usize = 16;

/// Rewrites the functions whose only recursion is to call themselves, and says if there were any.
pub(super) fn to_loops(program: &mut Program, simplify: fn(&mut Program)) -> bool {
    let candidates = |program: &Program, effects: &Effects| {
        let all = effects.callees_first.iter().copied();
        let direct = all.filter(|&f| effects.is_alone(f) && count_calls(&program[f].body, f) > 0);
        Vec::from_iter(direct.take(MAX_FUNCTIONS))
    };
    let functions = candidates(program, &Effects::new(program));
    if functions.is_empty() {
        return false;
    }
    functions.into_iter().for_each(|function| copy_returns(&mut program[function].body));
    simplify(program);
    for function in candidates(program, &Effects::new(program)) {
        if !tail_calls(program, function) {
            accumulate(program, function);
            if !tail_calls(program, function) {
                share_parameters(program, function);
            }
        }
    }
    true
}

fn is_call(statement: &Statement, of: FunctionId) -> bool {
    matches!(statement.kind, StatementKind::Call { function, .. } if function == of)
}

fn count_calls(block: &[Statement], of: FunctionId) -> usize {
    let mut count = 0;
    block.iter().for_each(|s| s.walk(&mut |s| count += usize::from(is_call(s, of))));
    count
}

/// Visits a block, and then every block within it.
fn each_block(block: &mut Block, visit: &mut impl FnMut(&mut Block)) {
    visit(block);
    block.iter_mut().flat_map(Statement::blocks_mut).for_each(|inner| each_block(inner, visit));
}

/// Moves a `Return` into the branches of the `if` before it, where it can meet a call.
fn copy_returns(body: &mut Block) {
    each_block(body, &mut |block| {
        if let [.., before, last] = &mut block[..]
            && let StatementKind::If { .. } = before.kind
            && let StatementKind::Return(values) = &last.kind
            && values.iter().all(|value| value.as_variable().is_some())
        {
            before.blocks_mut().filter(|b| runs_on(b)).for_each(|branch| branch.push(last.clone()));
            block.pop();
        }
    });
}

/// Makes a loop of a function, if every call of itself is the last thing that it does.
fn tail_calls(program: &mut Program, function: FunctionId) -> bool {
    let (mut body, label) = (program[function].body.clone(), program.add_label());
    jump_back(program, function, &mut body, true, label);
    if count_calls(&body, function) > 0 {
        return false;
    }
    let span = program[function].span;
    body.push(match program[function].results {
        0 => StatementKind::Return(Vec::new()).at(span),
        _ => StatementKind::Assert(0.into()).at(span),
    });
    program[function].body =
        vec![StatementKind::While { label, condition: 1.into(), body }.at(span)];
    true
}

fn jump_back(
    program: &mut Program,
    function: FunctionId,
    block: &mut Block,
    is_last: bool,
    top: Label,
) {
    let mut rest = std::mem::take(block).into_iter();
    while let Some(mut statement) = rest.next() {
        let returned = match rest.as_slice().first().map(|next| &next.kind) {
            Some(StatementKind::Return(values)) => Some(&values[..]),
            Some(_) => None,
            None => (is_last && program[function].results == 0).then_some(&[][..]),
        };
        let is_tail = |results: &[VariableId]| {
            returned.is_some_and(|values| {
                values.iter().map(Expression::as_variable).eq(results.iter().copied().map(Some))
            })
        };
        match statement.kind {
            StatementKind::Call { function: callee, arguments, results }
                if callee == function
                    && is_tail(&results)
                    && results.iter().all(|&result| program[result].owner.is_some()) =>
            {
                let assignments = program[function].parameters.clone().into_iter().zip(arguments);
                assign_together(program, Some(function), assignments, statement.span, block);
                return block.push(StatementKind::Continue(top).at(statement.span));
            }
            _ => {
                let is_last = !statement.is_loop() && is_tail(&[]);
                for inner in statement.blocks_mut() {
                    jump_back(program, function, inner, is_last, top);
                }
                block.push(statement);
            }
        }
    }
}

/// The operands of a chain of one operator.
fn terms(operator: Binary, expression: &Expression, all: &mut Vec<Expression>) {
    match &expression.kind {
        ExpressionKind::Binary(inner, a, b) if *inner == operator => {
            terms(operator, a, all);
            terms(operator, b, all);
        }
        _ => all.push(expression.clone()),
    }
}

/// If a function only combines its own results by one associative operator, makes it return
/// nothing and combine its other terms in a global.
fn accumulate(program: &mut Program, function: FunctionId) {
    use Binary::*;
    if program[function].results != 1 {
        return;
    }
    let effect = Effects::new(program).of_call(function).clone();
    let total = program.add_variable("total", None);
    let identities = [(Add, 0), (Multiply, 1), (BitOr, 0), (BitXor, 0), (BitAnd, -1)];
    let Some((body, identity)) = identities.into_iter().find_map(|(operator, identity)| {
        Some((accumulating(program, function, &effect, operator, total)?, identity))
    }) else {
        return;
    };
    (program[function].body, program[function].results) = (body, 0);
    for body in program.bodies_mut() {
        rewrite(body, &mut |mut statement, block| {
            let (span, is_ours) = (statement.span, is_call(&statement, function));
            match &mut statement.kind {
                StatementKind::Call { results, .. } if is_ours && !results.is_empty() => {
                    let result = StatementKind::Assign(results.remove(0), total.into()).at(span);
                    block.extend([
                        StatementKind::Assign(total, identity.into()).at(span),
                        statement,
                        result,
                    ]);
                }
                _ => block.push(statement),
            }
        });
    }
}

/// The body that combines its terms in `total`, if there is one and it cannot overflow.
fn accumulating(
    program: &Program,
    function: FunctionId,
    effect: &Effect,
    operator: Binary,
    total: VariableId,
) -> Option<Block> {
    let mut body = program[function].body.clone();
    let (mut is_sound, mut is_linear) = (true, true);
    let (mut added, mut most_terms, mut returned) = (Range::EMPTY, 0, Range::EMPTY);
    let mut changed = 0;
    each_block(&mut body, &mut |block| {
        let Some(Statement { kind: StatementKind::Return(values), span }) = block.last_mut() else {
            return;
        };
        let (span, mut rest) = (*span, Vec::new());
        for value in values.drain(..) {
            returned = returned.join(value.range);
            terms(operator, &value, &mut rest);
        }
        let (end, mut results) = (block.len() - 1, Vec::new());
        let first = end - block[..end].iter().rev().take_while(|s| is_call(s, function)).count();
        for call in &mut block[first..end] {
            let StatementKind::Call { arguments, results: own, .. } = &mut call.kind else {
                continue;
            };
            is_sound &= !results.iter().any(|&result| arguments.iter().any(|a| a.reads(result)));
            for result in own.drain(..) {
                let term = rest.iter().position(|term| term.as_variable() == Some(result));
                is_sound &= term.map(|at| rest.remove(at)).is_some();
                is_sound &= program[result].owner.is_some() && !results.contains(&result);
                results.push(result);
            }
        }
        (changed, most_terms) = (changed + results.len(), rest.len().max(most_terms));
        is_linear &= results.len() <= 1;
        let updates = rest.into_iter().map(|term| {
            is_sound &= !results.iter().any(|&result| term.reads(result));
            is_sound &= results.is_empty() || !effect.changes(&term);
            added = added.join(term.range);
            StatementKind::Assign(total, binary(operator, total.into(), term)).at(span)
        });
        block.splice(first..first, Vec::from_iter(updates));
    });

    // The terms now come in another order, so the running total must be shown to fit.
    let reach = Range::clamped(1, (most_terms * RECURSION_LIMIT) as i64);
    let sums = Binary::Multiply.range(added, reach);
    let range = match operator {
        Binary::Add if added.low >= 0 || added.high <= 0 => returned.join(Range::only(0)),
        Binary::Add if is_linear && sums.low > i32::MIN && sums.high < i32::MAX => sums,
        Binary::Multiply if added.low >= 1 => returned.join(Range::only(1)),
        Binary::Add | Binary::Multiply => return None,
        _ => Range::ALL,
    };
    for statement in &mut body {
        statement.walk_mut(&mut |statement| match &mut statement.kind {
            StatementKind::Assign(variable, value) if *variable == total => {
                *value = within(value.clone(), range);
            }
            StatementKind::Return(values) => is_sound &= values.is_empty(),
            _ => {}
        });
    }
    // An exit would cut short the total that bounds the running one.
    (is_sound && !effect.exits && changed == count_calls(&body, function)).then_some(body)
}

/// Makes a global of each parameter that has the same value all through the recursion.
fn share_parameters(program: &mut Program, function: FunctionId) {
    let effect = Effects::new(program).of(&program[function].body);
    for (index, parameter) in program[function].parameters.clone().into_iter().enumerate().rev() {
        let mut differs = |statement: &Statement| {
            is_call(statement, function)
                && statement.expressions().nth(index).and_then(Expression::as_variable)
                    != Some(parameter)
        };
        if effect.may_write(Place::Variable(parameter))
            || program[function].body.iter().any(|statement| statement.any(&mut differs))
        {
            continue;
        }
        program[parameter].owner = None;
        program[function].parameters.remove(index);
        for body in program.bodies_mut() {
            rewrite(body, &mut |mut statement, block| {
                if let StatementKind::Call { function: callee, arguments, .. } = &mut statement.kind
                    && *callee == function
                {
                    block.push(
                        StatementKind::Assign(parameter, arguments.remove(index))
                            .at(statement.span),
                    );
                }
                block.push(statement);
            });
        }
    }
}
