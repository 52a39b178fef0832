//! Translates statements.

use std::rc::Rc;

use oddball_cubically_ir::statements::{Binary, Expression, ExpressionKind};

use super::context::Context;
use super::expression::{self, condition, evaluate, kept};
use super::integer::{add, apply, subtract};
use super::loops::{self, Consumer};
use super::sequence::Sequence;
use super::stop::Flow;
use super::value::Value;
use super::{access, arithmetic, builtin, call, input, iteration, join, list, recursion, scope};
use crate::syntax::tree::{BoolOp, Expr, ExprKind, Function, Operator, Stmt, StmtKind};

/// An `if` with more branches than this jumps to its end, which keeps the nesting shallow.
const NESTED_BRANCHES: usize = 24;

pub(super) fn module(cx: &mut Context, module: &Function) -> Flow<()> {
    // Until the module assigns a name such as `sum`, it means the built-in function.
    for name in &module.locals {
        if let Some(function) = builtin::find(cx, name) {
            scope::store(cx, name, function)?;
        }
    }
    check(cx, module)?;
    for statement in &module.body {
        block(cx, std::slice::from_ref(statement))?;
        if let StmtKind::Assign(targets, _) = &statement.kind {
            let names = targets.iter().flat_map(Expr::bound_names);
            names
                .filter(|name| module.assigned_once.contains(*name))
                .for_each(|n| scope::settle(cx, n));
        }
    }
    Ok(())
}

/// Refuses a function that holds a statement outside the subset.
pub(super) fn check(cx: &mut Context, function: &Function) -> Flow<()> {
    match function.refused {
        Some((refusal, span)) => cx.step(span, |cx| Err(cx.refusal(refusal))),
        None => Ok(()),
    }
}

pub(super) fn block(cx: &mut Context, statements: &[Stmt]) -> Flow<()> {
    statements.iter().try_for_each(|s| cx.step(s.span, |cx| statement(cx, &s.kind)))
}

fn statement(cx: &mut Context, kind: &StmtKind) -> Flow<()> {
    let leave = |cx: &mut Context, label: Option<_>| match label {
        Some(label) => Err(join::jump(cx, label, Value::None)),
        None => Err(cx.refuse("this is outside a loop", "")),
    };
    match kind {
        StmtKind::Expr(expr @ Expr { kind: ExprKind::Comprehension { list: true, .. }, .. }) => {
            let items = expression::lazily(cx, expr)?;
            iteration::iterate(cx, items, &Consumer::Discard)
        }
        StmtKind::Expr(expr) => kept(cx, expr).map(drop),
        StmtKind::Assign(targets, value) => {
            let value = match input::read_fixed(cx, targets, value)? {
                Some(numbers) => numbers,
                None if targets.len() > 1 => kept(cx, value)?,
                None => evaluate(cx, value)?,
            };
            targets.iter().try_for_each(|target| assign(cx, target, value.clone()))
        }
        StmtKind::Update(target, operator, value) => update(cx, target, *operator, value),
        StmtKind::Delete(target) => match &target.kind {
            ExprKind::Index(items, at) => {
                let arguments = vec![kept(cx, items)?, kept(cx, at)?];
                call::prelude(cx, "list_pop", arguments).map(drop)
            }
            ExprKind::Slice(..) => assign(cx, target, Value::tuple(Vec::new())),
            ExprKind::Name(name) => scope::store(cx, name, Value::Unbound),
            _ => Err(cx.refuse("this cannot be deleted", "")),
        },
        StmtKind::If(branches, otherwise) if branches.len() > NESTED_BRANCHES => {
            let chain = |cx: &mut Context, end| {
                for (test, body) in branches {
                    let test = condition(cx, test)?;
                    let then = &mut |cx: &mut Context| {
                        block(cx, body)?;
                        Err(join::jump(cx, end, Value::None))
                    };
                    join::branch(cx, test, then, &mut |_| Ok(Value::None))?;
                }
                block(cx, otherwise).map(|()| Value::None)
            };
            join::labelled(cx, chain).map(drop)
        }
        StmtKind::If(branches, otherwise) => conditional(cx, branches, otherwise).map(drop),
        StmtKind::Loop(source) => loops::run(cx, source),
        StmtKind::Break => leave(cx, cx.scope.on_break),
        StmtKind::Continue => leave(cx, cx.scope.on_continue),
        StmtKind::Return(value) => {
            let value = evaluate(cx, value)?;
            Err(match cx.scope.on_return {
                Some(label) => join::jump(cx, label, value),
                None => recursion::leave(cx, value),
            })
        }
        StmtKind::Yield(item) => match cx.scope.consumer.clone() {
            Some(Consumer::Assert) => assert(cx, item),
            Some(consumer) => {
                let item = evaluate(cx, item)?;
                loops::consume(cx, &consumer, item)
            }
            None => Err(cx.refuse("`yield` is outside a generator", "")),
        },
        StmtKind::Assert(test) => assert(cx, test),
        StmtKind::Raise => Err(cx.raise("it raises an exception")),
    }
}

fn conditional(
    cx: &mut Context,
    branches: &[(Expr, Vec<Stmt>)],
    otherwise: &[Stmt],
) -> Flow<Value> {
    let Some(((test, body), rest)) = branches.split_first() else {
        return block(cx, otherwise).map(|()| Value::None);
    };
    let test = condition(cx, test)?;
    let then = &mut |cx: &mut Context| block(cx, body).map(|()| Value::None);
    join::branch(cx, test, then, &mut |cx| conditional(cx, rest, otherwise))
}

/// Asserts in a form that range analysis can use: each condition alone, and with no flags.
fn assert(cx: &mut Context, test: &Expr) -> Flow<()> {
    cx.step(test.span, |cx| match &test.kind {
        ExprKind::Logic(BoolOp::And, all) => all.iter().try_for_each(|test| assert(cx, test)),
        ExprKind::Call(source)
            if source.arguments.len() == 1
                && source.keywords.is_empty()
                && call::builtin_name(cx, &source.function).as_deref() == Some("all") =>
        {
            let items = expression::lazily(cx, &source.arguments[0])?;
            iteration::iterate(cx, items, &Consumer::Assert)
        }
        _ => {
            let test = condition(cx, test)?;
            assert_value(cx, Value::integer(test))
        }
    })
}

pub(super) fn assert_value(cx: &mut Context, value: Value) -> Flow<()> {
    let test = arithmetic::truth(cx, value)?;
    note_natural(cx, &test);
    let reason = if cx.in_prelude() { "this raises an exception" } else { "this assertion fails" };
    cx.require(test, reason)
}

/// Notes the variables that are not negative once `test` is known to hold.
fn note_natural(cx: &mut Context, test: &Expression) {
    let ExpressionKind::Binary(operator, left, right) = &test.kind else { return };
    let (low, high) = match operator {
        Binary::And => return [left, right].into_iter().for_each(|test| note_natural(cx, test)),
        Binary::Less | Binary::LessOrEqual => (left, right),
        Binary::Greater | Binary::GreaterOrEqual => (right, left),
        _ => return,
    };
    if let Some(variable) = high.as_variable().filter(|_| cx.is_natural(low)) {
        Rc::make_mut(&mut cx.state.natural).insert(variable);
    }
}

pub(super) fn assign(cx: &mut Context, target: &Expr, value: Value) -> Flow<()> {
    cx.step(target.span, |cx| match &target.kind {
        ExprKind::Name(name) => scope::store(cx, name, value),
        ExprKind::Tuple(targets) | ExprKind::List(targets) => {
            let items = join::split(cx, value, &mut |cx, value| unpack(cx, targets, value))?;
            let Value::Tuple(items) = items else { return Err(cx.refusal(list::UNSTORABLE)) };
            targets.iter().zip(items.iter()).try_for_each(|(t, item)| assign(cx, t, item.clone()))
        }
        ExprKind::Starred(target) => assign(cx, target, value),
        ExprKind::Index(items, at) => {
            let value = cx.keep(value)?;
            let (items, at) = (evaluate(cx, items)?, kept(cx, at)?);
            set_item(cx, items, at, value)
        }
        ExprKind::Slice(items, bounds) => {
            let mut all = vec![value, evaluate(cx, items)?];
            all.extend(expression::slice_bounds(cx, bounds)?);
            join::split_all(cx, all, &mut |cx, all| set_slice(cx, &all[1], &all[2..], &all[0]))
                .map(drop)
        }
        ExprKind::Refused(refusal) => Err(cx.refusal(*refusal)),
        _ => Err(cx.refuse("this cannot be assigned", "assign a name, or an item of a list")),
    })
}

/// A tuple with one value for each target.
fn unpack(cx: &mut Context, targets: &[Expr], value: Value) -> Flow<Value> {
    const REASON: &str = "the number of values is not the number of names";
    let count = targets.len() as i32;
    let star = targets.iter().position(|target| matches!(target.kind, ExprKind::Starred(_)));
    if star.is_none() && matches!(&value, Value::Generator(generator) if generator.words) {
        let length = builtin::length(cx, &value)?;
        cx.require(apply(Binary::Equal, length, count), REASON)?;
        let words = (0..count).map(|at| expression::index(cx, value.clone(), Value::integer(at)));
        return words.collect::<Flow<_>>().map(Value::tuple);
    }
    let items = access::all_items(cx, value)?;
    let length = cx.pin(items.length.clone());
    match star {
        None => cx.require(apply(Binary::Equal, length.clone(), count), REASON)?,
        Some(_) => cx.require(apply(Binary::GreaterOrEqual, length.clone(), count - 1), REASON)?,
    }
    let star = star.map_or(count, |star| star as i32);
    let item = |at: i32| {
        let item = if at == star {
            let after = count - 1 - star;
            let ends = [Some(star.into()), (after > 0).then(|| (-after).into())];
            let middle = access::slice(cx, &items, ends, 1.into(), true)?;
            list::new(cx, middle, false)?
        } else {
            let at = if at < star { at.into() } else { subtract(length.clone(), count - at) };
            access::item(cx, &items, at)?
        };
        cx.keep(item)
    };
    (0..count).map(item).collect::<Flow<_>>().map(Value::tuple)
}

fn set_item(cx: &mut Context, items: Value, at: Value, item: Value) -> Flow<()> {
    let at = arithmetic::integer(cx, at)?;
    let set = &mut |cx: &mut Context, items: Value| match items {
        Value::List(list) => {
            list::set_item(cx, list, at.clone(), item.clone()).map(|()| Value::None)
        }
        _ => Err(arithmetic::wrong_type(cx, &items, "changed")),
    };
    join::split(cx, items, set).map(drop)
}

fn set_slice(cx: &mut Context, target: &Value, bounds: &[Value], value: &Value) -> Flow<Value> {
    let &Value::List(list) = target else {
        return Err(arithmetic::wrong_type(cx, target, "changed"));
    };
    if bounds[2] != Value::None {
        return Err(
            cx.refuse("assigning a slice with a step is outside the subset", "write a loop")
        );
    }
    let ends = [expression::optional(cx, &bounds[0])?, expression::optional(cx, &bounds[1])?];
    let (middle, items) = (access::all_items(cx, value.clone())?, list::content(cx, list)?);
    let open = ends[1].is_none();
    let (start, count) = access::bounds(cx, &items.length, ends, &1.into(), true);
    let stop = cx.pin(add(start.clone(), count));
    let head = access::slice(cx, &items, [None, Some(start)], 1.into(), true)?;
    let tail = match open {
        true => Sequence::empty(),
        false => access::slice(cx, &items, [Some(stop), None], 1.into(), true)?,
    };
    list::replace(cx, list, Sequence::concatenate([&head, &middle, &tail])).map(|()| Value::None)
}

fn update(cx: &mut Context, target: &Expr, operator: Operator, value: &Expr) -> Flow<()> {
    let ExprKind::Index(items, at) = &target.kind else {
        if !matches!(target.kind, ExprKind::Name(_)) {
            return Err(cx.refuse("this cannot be updated", "write it out with `=`"));
        }
        let (old, value) = (evaluate(cx, target)?, evaluate(cx, value)?);
        let new = in_place(cx, operator, old, value)?;
        return assign(cx, target, new);
    };
    let (items, at) = (evaluate(cx, items)?, kept(cx, at)?);
    let (old, value) = (expression::index(cx, items.clone(), at.clone())?, evaluate(cx, value)?);
    let new = in_place(cx, operator, old, value)?;
    let new = cx.keep(new)?;
    set_item(cx, items, at, new)
}

/// Applies an augmented assignment's operator, which changes a list in place.
fn in_place(cx: &mut Context, operator: Operator, left: Value, right: Value) -> Flow<Value> {
    join::split_all(cx, vec![left, right], &mut |cx, both| {
        let (left, right) = (both[0].clone(), both[1].clone());
        match (operator, &left) {
            (Operator::Add, &Value::List(list)) if !list.tuple => {
                let more = access::all_items(cx, right)?;
                list::extend(cx, list, &more).map(|()| left)
            }
            (Operator::Mult, &Value::List(list)) if !list.tuple => {
                let (count, items) = (arithmetic::integer(cx, right)?, list::content(cx, list)?);
                let repeated = access::repeat(cx, &items, count);
                list::replace(cx, list, repeated).map(|()| left)
            }
            _ => arithmetic::binary(cx, operator, left, right),
        }
    })
}
