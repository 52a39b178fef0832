//! Paths that part and meet again.
//!
//! Each path to a join ends in a hole. Once all of them are known, their states are merged, and
//! the holes are filled with the moves that this needs.

use std::collections::BTreeSet;
use std::rc::Rc;

use oddball_cubically_ir::statements::{Binary, Block, Expression, Label, StatementKind};

use super::context::Context;
use super::integer::{self, apply};
use super::merge;
use super::scope::State;
use super::stop::{Flow, Stop};
use super::value::{Number, Value};

/// Up to this many cases are tested in turn. More are halved, which keeps the nesting shallow.
const CHAINED_CASES: usize = 16;

/// One way into a join.
pub(super) struct Edge {
    target: Label,
    pub hole: Label,
    pub state: State,
    pub value: Value,
}

pub(super) type Path<'a> = &'a mut dyn FnMut(&mut Context) -> Flow<Value>;

fn arrive(cx: &mut Context, target: Label, value: Value) {
    let hole = cx.mark();
    cx.edges.push(Edge { target, hole, state: cx.state.clone(), value });
}

/// Goes to the end of the labelled block `target`, which then has this value.
pub(super) fn jump(cx: &mut Context, target: Label, value: Value) -> Stop {
    arrive(cx, target, value);
    cx.emit(StatementKind::Break(target));
    Stop::Diverged
}

/// Ends a path that falls into the join `target`, unless it has diverged.
fn fall(cx: &mut Context, target: Label, result: Flow<Value>) -> Flow<()> {
    match result {
        Ok(value) => arrive(cx, target, value),
        Err(Stop::Diverged) => {}
        Err(stop) => return Err(stop),
    }
    Ok(())
}

/// Takes the edges into `target`, of those after the first `from`.
fn take_edges(cx: &mut Context, from: usize, target: Label) -> Vec<Edge> {
    cx.edges.extract_if(from.., |edge| edge.target == target).collect()
}

/// Translates a block that [`jump`] can leave.
pub(super) fn labelled(
    cx: &mut Context,
    body: impl FnOnce(&mut Context, Label) -> Flow<Value>,
) -> Flow<Value> {
    let (label, start, first_frame) = (cx.program.add_label(), cx.block.len(), cx.serial());
    let from = cx.edges.len();
    let result = body(cx, label);
    let falls = result.is_ok();
    fall(cx, label, result)?;
    let mut edges = take_edges(cx, from, label);
    let mut jumps = edges.len() - usize::from(falls);
    if cx.block.last().is_some_and(|last| last.kind == StatementKind::Break(label)) {
        cx.block.pop();
        jumps -= 1;
    }
    if jumps > 0 {
        let body = cx.block.split_off(start);
        cx.emit(StatementKind::Labelled { label, body });
    } else if !edges.is_empty() {
        cx.block.pop(); // The hole of the only edge, which needs no moves.
    }
    if edges.len() == 1 {
        cx.state = State::default(); // so that the edge's is not shared, and changes in place
    }
    for edge in &mut edges {
        edge.state.drop_frames(first_frame, |key| key.captured);
    }
    merge::edges(cx, edges)
}

/// Translates `then` for when `condition` is not 0, and `otherwise` for when it is.
pub(super) fn branch(
    cx: &mut Context,
    condition: Expression,
    then: Path,
    otherwise: Path,
) -> Flow<Value> {
    match condition.as_constant() {
        Some(0) => return otherwise(cx),
        Some(_) => return then(cx),
        None => {}
    }
    let (label, before, from) = (cx.program.add_label(), cx.state.clone(), cx.edges.len());
    cx.spend(before.variables.len())?;
    let path = |cx: &mut Context, path: Path| -> Flow<Block> {
        cx.state = before.clone();
        let (block, result) = cx.nested(|cx| {
            let result = cx.step(cx.span, path);
            fall(cx, label, result)
        });
        result.map(|()| block)
    };
    let (then, otherwise) = (path(cx, then)?, path(cx, otherwise)?);
    let edges = take_edges(cx, from, label);

    if let [a, b] = &edges[..]
        && then.len() + otherwise.len() == 2
        && a.state.variables == b.state.variables
        && a.state.lists == b.state.lists
        && let Some(value) = select(&condition, &a.value, &b.value)
    {
        cx.state.spent =
            Rc::new(a.state.spent.union(&b.state.spent).copied().collect::<BTreeSet<_>>());
        cx.state.natural = before.natural;
        return Ok(value);
    }
    cx.emit(StatementKind::If { condition, then, otherwise });
    merge::edges(cx, edges)
}

/// The choice between two numbers, as an expression.
fn select(condition: &Expression, a: &Value, b: &Value) -> Option<Value> {
    /// Beyond this many nodes a choice becomes statements, so that no expression grows deep.
    const MAX_SIZE: usize = 200;
    let (Value::Number(a), Value::Number(b)) = (a, b) else { return None };
    if [condition, &a.value, &b.value].into_iter().map(integer::size).sum::<usize>() > MAX_SIZE {
        return None;
    }
    let choose =
        |a: &Expression, b: &Expression| integer::select(condition.clone(), a.clone(), b.clone());
    let boolean = a.boolean.as_ref().zip(b.boolean.as_ref());
    let boolean = boolean.map(|(a, b)| if a == b { a.clone() } else { choose(a, b) });
    Some(Value::Number(Number { value: choose(&a.value, &b.value), boolean }))
}

/// Translates `case` for each value of `tag`, which is pinned and from 0 to below `count`.
pub(super) fn cases(
    cx: &mut Context,
    tag: &Expression,
    count: usize,
    case: &mut dyn FnMut(&mut Context, usize) -> Flow<Value>,
) -> Flow<Value> {
    type Case<'a> = &'a mut dyn FnMut(&mut Context, usize) -> Flow<Value>;
    fn within(
        cx: &mut Context,
        tag: &Expression,
        from: usize,
        to: usize,
        case: Case,
    ) -> Flow<Value> {
        if to - from == 1 {
            return case(cx, from);
        }
        let (middle, condition) = match (from + to) / 2 {
            half if to - from > CHAINED_CASES => {
                (half, apply(Binary::Less, tag.clone(), half as i32))
            }
            _ => (from + 1, apply(Binary::Equal, tag.clone(), from as i32)),
        };
        let case = std::cell::RefCell::new(case);
        branch(
            cx,
            condition,
            &mut |cx| within(cx, tag, from, middle, *case.borrow_mut()),
            &mut |cx| within(cx, tag, middle, to, *case.borrow_mut()),
        )
    }
    within(cx, tag, 0, count, case)
}

/// Translates `f` for each value that `value` can be, none of them a choice.
pub(super) fn split(
    cx: &mut Context,
    value: Value,
    f: &mut dyn FnMut(&mut Context, Value) -> Flow<Value>,
) -> Flow<Value> {
    match value {
        Value::Choice(tag, all) => {
            cases(cx, &tag, all.len(), &mut |cx, at| split(cx, all[at].clone(), f))
        }
        Value::Unusable(reason) => Err(cx.unusable(reason)),
        value => f(cx, value),
    }
}

/// As [`split`], for several values at once.
pub(super) fn split_all(
    cx: &mut Context,
    values: Vec<Value>,
    f: &mut dyn FnMut(&mut Context, Vec<Value>) -> Flow<Value>,
) -> Flow<Value> {
    let choice = values.iter().position(|v| matches!(v, Value::Choice(..) | Value::Unusable(_)));
    let Some(at) = choice else { return f(cx, values) };
    let values = values.into_iter().map(|value| cx.keep(value)).collect::<Flow<Vec<_>>>()?;
    split(cx, values[at].clone(), &mut |cx, value| {
        let mut values = values.clone();
        values[at] = value;
        split_all(cx, values, f)
    })
}
