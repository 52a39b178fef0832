//! Jump threading. Where each way out of a statement sets a variable to a constant, and an `If`
//! then tests it, the right branch goes to each way out. That removes the tags of choices.

use oddball_cubically_ir::statements::{
    Block, Effects, Expression, ExpressionKind, Label, Place, Program, Statement, StatementKind,
    VariableId,
};

use super::{duplicate, size};

/// How many statements an `If` may move up over.
const REACH: usize = 12;
/// The statements that may be duplicated to save a variable and its test.
const MAX_GROWTH: usize = 1;

pub(super) fn run(program: &mut Program) {
    let effects = Effects::new(program);
    for at in 0..=program.functions.len() {
        let mut body = program.bodies_mut().nth(at).map(std::mem::take).unwrap_or_default();
        thread_block(program, &effects, &mut body);
        program
            .bodies_mut()
            .nth(at)
            .into_iter()
            .for_each(|place| *place = std::mem::take(&mut body));
    }
}

fn thread_block(program: &mut Program, effects: &Effects, block: &mut Block) {
    for statement in std::mem::take(block) {
        if thread(program, effects, block, &statement).is_none() {
            block.push(statement);
        }
    }
    for inner in block.iter_mut().flat_map(Statement::blocks_mut) {
        thread_block(program, effects, inner);
    }
}

/// Moves `test`, which follows `block`, into one of its last statements.
fn thread(
    program: &mut Program,
    effects: &Effects,
    block: &mut Block,
    test: &Statement,
) -> Option<()> {
    let StatementKind::If { condition, .. } = &test.kind else { return None };
    let mut tag = None;
    condition.walk(&mut |node| tag = tag.or(node.as_variable()));
    let (tag, moved) = (tag?, effects.of_one(test));
    chosen(test, tag, 0)?;
    let mut setter = None;
    for statement in block.iter_mut().rev().take(REACH) {
        let effect = effects.of_one(statement);
        if effect.may_write(Place::Variable(tag)) {
            setter = Some(statement);
            break;
        }
        if effect.conflicts_with(&moved) {
            return None;
        }
    }
    let setter = setter.filter(|_| !moved.takes_input)?;

    let mut branches = Vec::new();
    for_each_end(setter, &mut |end, at| {
        let writes = |s: &&Statement| effects.of_one(s).may_write(Place::Variable(tag));
        let StatementKind::Assign(_, value) =
            &end[..at].iter().rev().take(REACH).find(writes)?.kind
        else {
            return None;
        };
        branches.push(chosen(test, tag, value.as_constant()?)?);
        Some(())
    })?;
    if branches.iter().map(|branch| size(branch)).sum::<usize>()
        > size(std::slice::from_ref(test)) + MAX_GROWTH
    {
        return None;
    }
    let mut branches = branches.into_iter();
    for_each_end(setter, &mut |end, at| {
        end.splice(at..at, duplicate(program, branches.next()?));
        Some(())
    })
}

/// What `test` runs when `tag` has this value, if that decides it.
fn chosen(test: &Statement, tag: VariableId, value: i32) -> Option<&Block> {
    let StatementKind::If { condition, then, otherwise } = &test.kind else { return None };
    let branch = if evaluate(condition, tag, value)? != 0 { then } else { otherwise };
    match &branch[..] {
        [only] => chosen(only, tag, value).or(Some(branch)),
        _ => Some(branch),
    }
}

fn evaluate(expression: &Expression, tag: VariableId, value: i32) -> Option<i32> {
    let operand = |operand| evaluate(operand, tag, value);
    match &expression.kind {
        ExpressionKind::Constant(constant) => Some(*constant),
        ExpressionKind::Variable(variable) => (*variable == tag).then_some(value),
        ExpressionKind::Unary(operator, a) => operator.apply(operand(a)?),
        ExpressionKind::Binary(operator, a, b) => operator.apply(operand(a)?, operand(b)?),
        _ => None,
    }
}

type Visit<'a> = &'a mut dyn FnMut(&mut Block, usize) -> Option<()>;

/// Visits each place from which control goes straight to the end of an `If` or a labelled block.
fn for_each_end(statement: &mut Statement, visit: Visit) -> Option<()> {
    match &mut statement.kind {
        StatementKind::If { then, otherwise, .. } => {
            at_end(then, visit)?;
            at_end(otherwise, visit)
        }
        StatementKind::Labelled { label, body } => {
            before_breaks(body, *label, visit)?;
            at_end(body, visit)
        }
        _ => None,
    }
}

fn at_end(block: &mut Block, visit: Visit) -> Option<()> {
    if runs_on(block) { visit(block, block.len()) } else { Some(()) }
}

/// Whether control may reach the end of the block.
fn runs_on(block: &Block) -> bool {
    use StatementKind::*;
    match block.last().map(|last| &last.kind) {
        Some(Break(_) | Continue(_) | Return(_) | Exit) => false,
        Some(Assert(condition)) => *condition != 0.into(),
        Some(If { then, otherwise, .. }) => runs_on(then) || runs_on(otherwise),
        Some(While { label, condition, body }) if *condition == 1.into() => {
            body.iter().any(|s| s.any(&mut |s| s.jump() == Some((*label, true))))
        }
        _ => true,
    }
}

fn before_breaks(block: &mut Block, label: Label, visit: Visit) -> Option<()> {
    for inner in block.iter_mut().flat_map(Statement::blocks_mut) {
        before_breaks(inner, label, visit)?;
    }
    match block.iter().position(|statement| statement.jump() == Some((label, true))) {
        Some(at) => visit(block, at),
        None => Some(()),
    }
}
