//! Loops: `for` and `while`, and the attempts that their bodies take.

use std::rc::Rc;

use oddball_cubically_ir::statements::{Block, Expression, StatementKind, VariableId};

use super::context::Context;
use super::header::Header;
use super::integer::not;
use super::iteration::iterate;
use super::scope::{self, Scope};
use super::shape::{Shape, Start};
use super::stop::{Flow, Stop};
use super::value::Value;
use super::{expression, join, statement};
use crate::syntax::tree::Loop;

/// How many rounds of the user's loops are tried at compile time. What a longer one builds is
/// likely to be longer than the loop.
pub(super) const CONSTANT_ROUNDS: usize = 32;
/// The steps that one such attempt may take.
const CONSTANT_FUEL: usize = 100_000;
/// What takes the items of an iterable.
#[derive(Clone)]
pub(super) enum Consumer {
    /// The body of a `for`, in its own scope.
    Body(Rc<Loop>, Rc<Scope>),
    /// `assert all(...)`
    Assert,
    /// A comprehension that is run for its effects.
    Discard,
}

/// Translates a `for` or a `while`.
pub(super) fn run(cx: &mut Context, source: &Rc<Loop>) -> Flow<()> {
    let iterable =
        source.target.as_ref().map(|_| expression::evaluate(cx, &source.head)).transpose()?;
    forget_dead(cx, source);
    join::labelled(cx, |cx, label| {
        let scope = Rc::new(Scope { on_break: Some(label), ..(*cx.scope).clone() });
        let consumer = Consumer::Body(source.clone(), scope);
        match iterable {
            Some(iterable) => iterate(cx, iterable, &consumer)?,
            None => run_while(cx, source, &consumer)?,
        }
        statement::block(cx, &source.otherwise).map(|()| Value::None)
    })?;
    forget_dead(cx, source);
    Ok(())
}

fn forget_dead(cx: &mut Context, source: &Loop) {
    for name in source.dead.borrow().iter() {
        if let Some(key) = scope::key(cx, name) {
            cx.state.set_variable(key, Value::Unbound);
        }
    }
}

/// Translates one round.
pub(super) fn consume(cx: &mut Context, consumer: &Consumer, item: Value) -> Flow<()> {
    let (source, scope) = match consumer {
        Consumer::Body(source, scope) => (source, scope),
        Consumer::Assert => return statement::assert_value(cx, item),
        Consumer::Discard => return cx.keep(item).map(drop),
    };
    join::labelled(cx, |cx, label| {
        cx.within(Scope { on_continue: Some(label), ..(**scope).clone() }, |cx| {
            if let Some(target) = &source.target {
                statement::assign(cx, target, item)?;
            }
            statement::block(cx, &source.body).map(|()| Value::None)
        })
    })?;
    cx.within((**scope).clone(), |cx| forget_dead(cx, source));
    Ok(())
}

/// Runs a loop at compile time, if that emits nothing. `round` gives `None` if it cannot go on,
/// and otherwise whether there was a round to run.
pub(super) fn at_compile_time(
    cx: &mut Context,
    round: &mut dyn FnMut(&mut Context, usize) -> Flow<Option<bool>>,
) -> Flow<bool> {
    let outer = cx.constant_only;
    if outer.is_none() && !cx.may_fold() {
        return Ok(false);
    }
    let snapshot = cx.snapshot();
    let (emitted, limit) = (cx.emitted, if cx.in_prelude() { usize::MAX } else { CONSTANT_ROUNDS });
    cx.constant_only = outer.or(Some((emitted, cx.fuel.saturating_sub(CONSTANT_FUEL))));
    let mut result = Err(Stop::NotConstant);
    for at in 0..=limit {
        result = cx.spend(0).and_then(|()| round(cx, at)?.ok_or(Stop::NotConstant));
        if !matches!(result, Ok(true)) {
            break;
        }
    }
    cx.constant_only = outer;
    match result {
        Ok(false) if cx.emitted == emitted => Ok(true),
        Err(Stop::Diverged) if cx.emitted == emitted => Err(Stop::Diverged),
        _ if outer.is_some() => Err(Stop::NotConstant),
        _ => {
            cx.restore(&snapshot);
            Ok(false)
        }
    }
}

/// Translates the body of a loop, with whatever it must carry from round to round. It leaves the
/// state as it is at the top of a round.
pub(super) fn repeat(
    cx: &mut Context,
    consumer: &Consumer,
    round: &mut dyn FnMut(&mut Context) -> Flow<()>,
) -> Flow<Block> {
    if cx.constant_only.is_some() {
        return Err(Stop::NotConstant);
    }
    let (snapshot, mut header) = (cx.snapshot(), Header::new(cx));
    expect_changes(cx, consumer, &mut header);
    let place = (!cx.in_prelude()).then_some(cx.span.start);
    if let Some(changes) = place.and_then(|place| cx.hints.lists.get(&place)) {
        header.expect_lists(changes);
    }
    loop {
        header.prepare(cx)?;
        header.widen(cx, None)?;
        let values = header.pack(cx, None, true)?;
        let (variables, _) = header.unpack(cx, None);
        assign_together(cx, &variables, values);
        let top = cx.state.clone();
        let (body, widened) = cx.nested(|cx| {
            round(cx)?;
            if header.widen(cx, None)? {
                return Ok(true);
            }
            let values = header.pack(cx, None, false)?;
            assign_together(cx, &variables, values);
            Ok(false)
        });
        match widened {
            Ok(true) => cx.restore(&snapshot),
            Ok(false) | Err(Stop::Diverged) => {
                cx.state = top;
                cx.hints.lists.extend(place.map(|place| (place, header.lists)));
                return Ok(body);
            }
            Err(stop) => return Err(stop),
        }
    }
}

/// Guesses that each number the body assigns will change, and that each text it adds to will grow.
/// Otherwise each level of nested loops would double the attempts.
fn expect_changes(cx: &mut Context, consumer: &Consumer, header: &mut Header) {
    let mut consumer = Some(consumer);
    while let Some(Consumer::Body(source, scope)) = consumer {
        cx.within((**scope).clone(), |cx| {
            for name in &source.assigned {
                let Some(key) = scope::key(cx, name) else { continue };
                match cx.state.variable(&key) {
                    number @ Value::Number(_) => {
                        let (mut shape, state) = (Shape::new(name, None), cx.state.clone());
                        shape.widen(cx, &Start { serial: 0, state: &state }, &number);
                        header.expect(key, shape);
                    }
                    Value::Text(text) if source.updated.contains(name) => {
                        header.expect(key, Shape::growing(cx, name, &text));
                    }
                    _ => {}
                }
            }
        });
        consumer = scope.consumer.as_ref();
    }
}

/// Assigns all the variables as if at once.
fn assign_together(cx: &mut Context, variables: &[VariableId], values: Vec<Expression>) {
    let mut moves: Vec<_> =
        variables.iter().zip(values).filter(|(v, e)| *e != (**v).into()).collect();
    for at in 0..moves.len() {
        // The variables are numbered in order, so those already assigned are a range.
        let assigned = *moves[0].0..*moves[at].0;
        let mut stale = false;
        moves[at].1.walk(&mut |e| stale |= e.as_variable().is_some_and(|v| assigned.contains(&v)));
        if stale {
            let copy = cx.variable("t");
            cx.emit(StatementKind::Assign(copy, std::mem::replace(&mut moves[at].1, copy.into())));
        }
    }
    for (variable, value) in moves {
        cx.emit(StatementKind::Assign(*variable, value));
    }
}

fn run_while(cx: &mut Context, source: &Loop, consumer: &Consumer) -> Flow<()> {
    let constant =
        at_compile_time(cx, &mut |cx, _| match expression::condition(cx, &source.head)?
            .as_constant()
        {
            Some(0) => Ok(Some(false)),
            Some(_) => consume(cx, consumer, Value::None).map(|()| Some(true)),
            None => Ok(None),
        })?;
    if constant {
        return Ok(());
    }
    join::labelled(cx, |cx, done| {
        let (label, mut condition) = (cx.program.add_label(), Expression::from(1));
        let body = repeat(cx, consumer, &mut |cx| {
            let top = cx.state.clone();
            condition = 1.into();
            let test = expression::condition(cx, &source.head)?;
            if cx.block.is_empty() && cx.state == top && test != 0.into() {
                condition = test;
            } else {
                let leave = &mut |cx: &mut Context| Err(join::jump(cx, done, Value::None));
                join::branch(cx, not(test), leave, &mut |_| Ok(Value::None))?;
            }
            consume(cx, consumer, Value::None)
        })?;
        let ends = condition.as_constant().is_none();
        cx.emit(StatementKind::While { label, condition, body });
        if ends { Ok(Value::None) } else { Err(Stop::Diverged) }
    })
    .map(drop)
}
