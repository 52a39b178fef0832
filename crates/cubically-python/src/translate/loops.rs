//! Loops, and going through iterables.

use std::rc::Rc;

use oddball_cubically_ir::statements::{
    Binary, Block, Expression, Label, StatementKind, VariableId,
};

use super::context::{Context, Counter, Flow, Stop};
use super::header::Header;
use super::integer::{add, apply, not, subtract};
use super::scope::{self, Scope};
use super::sequence::{Node, Sequence};
use super::shape::{Shape, Start};
use super::value::{Generator, ListId, Value};
use super::{access, call, expression, input, join, list, statement};
use crate::syntax::tree::{Loop, Name, Refusal};

/// How many rounds of the user's loops are tried at compile time. What a longer one builds is
/// likely to be longer than the loop.
const CONSTANT_ROUNDS: usize = 32;
/// The steps that one such attempt may take, and the fuel below which none is made.
const CONSTANT_FUEL: (usize, usize) = (100_000, 2_000_000);
/// A built-in function goes through this many listed items or parts one by one, with no loop.
const UNROLLED_ITEMS: usize = 4;

/// What takes the items of an iterable.
#[derive(Clone)]
pub(super) enum Consumer {
    /// The body of a `for`, in its own scope.
    Body(Rc<Loop>, Rc<Scope>),
    /// `assert all(...)`
    Assert,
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
    let Consumer::Body(source, scope) = consumer else { return statement::assert_value(cx, item) };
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
fn at_compile_time(
    cx: &mut Context,
    round: &mut dyn FnMut(&mut Context, usize) -> Flow<Option<bool>>,
) -> Flow<bool> {
    let outer = cx.constant_only;
    if outer.is_none() && cx.fuel < CONSTANT_FUEL.1 {
        return Ok(false);
    }
    let snapshot = cx.snapshot();
    let (emitted, limit) = (cx.emitted, if cx.in_prelude() { usize::MAX } else { CONSTANT_ROUNDS });
    cx.constant_only = outer.or(Some((emitted, cx.fuel.saturating_sub(CONSTANT_FUEL.0))));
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

/// Gives each item of `iterable` to `consumer`.
pub(super) fn iterate(cx: &mut Context, iterable: Value, consumer: &Consumer) -> Flow<()> {
    let one = &mut |cx: &mut Context, iterable: Value| {
        match &iterable {
            Value::Generator(generator) => run_generator(cx, generator, consumer)?,
            Value::Builtin(name) if &**name == "sys.stdin" => input::lines(cx, consumer)?,
            Value::Range(range) if range[2].as_constant().is_some() => {
                over_range(cx, range, consumer)?
            }
            Value::List(list) if !is_built_in_loop(cx) => over_list(cx, *list, consumer)?,
            _ => match access::sequence(cx, &iterable)? {
                Some(items) => over_sequence(cx, &items, consumer)?,
                None => return Err(super::arithmetic::wrong_type(cx, &iterable, "gone through")),
            },
        }
        Ok(Value::None)
    };
    join::split(cx, iterable, one).map(drop)
}

/// Whether the loop's body is small, and runs none of the user's code.
fn is_built_in_loop(cx: &Context) -> bool {
    let function = &cx.scope.frame.function;
    let calls_back = |name: &Name| &**name == "function" || &**name == "key";
    let mut callbacks = function.parameters.iter().filter(|name| calls_back(name));
    function.built_in
        && !function.yields
        && callbacks.all(|name| scope::peek(cx, name) == Value::None)
}

/// Notes that `generator` is being used up.
pub(super) fn spend_generator(cx: &mut Context, generator: &Generator) -> Flow<()> {
    const AGAIN: Refusal = Refusal(
        "this generator may have been gone through already",
        "keep its items with `list(...)`, or make it again here",
    );
    if generator.words || Rc::make_mut(&mut cx.state.spent).insert(generator.serial) {
        return Ok(());
    }
    Err(cx.refusal(AGAIN))
}

fn run_generator(cx: &mut Context, generator: &Generator, consumer: &Consumer) -> Flow<()> {
    spend_generator(cx, generator)?;
    match &generator.closure {
        Some(closure) => {
            call::inline(cx, closure, generator.arguments.clone(), Some(consumer.clone())).map(drop)
        }
        None => iterate(cx, generator.arguments[0].clone(), consumer),
    }
}

fn over_range(cx: &mut Context, range: &[Expression; 3], consumer: &Consumer) -> Flow<()> {
    let [start, stop, step] = range.each_ref().map(|e| e.as_constant().map(i64::from));
    if let (Some(start), Some(stop), Some(step)) = (start, stop, step) {
        let count = (stop - start + step - step.signum()) / step;
        let item = &mut |_: &mut Context, at: usize| {
            Ok(Value::constant((start + at as i64 * step).into()))
        };
        if unrolled(cx, count.max(0) as usize, false, consumer, item)? {
            return Ok(());
        }
    }
    let step = step.unwrap_or(1) as i32;
    counted(cx, [range[0].clone(), range[1].clone()], step, consumer, &mut |cx, at| {
        consume(cx, consumer, Value::integer(at))
    })
}

/// Goes through `count` items with no loop, if that emits nothing or is `wanted`.
fn unrolled(
    cx: &mut Context,
    count: usize,
    wanted: bool,
    consumer: &Consumer,
    item: &mut dyn FnMut(&mut Context, usize) -> Flow<Value>,
) -> Flow<bool> {
    let mut round = |cx: &mut Context, at: usize| {
        if at < count {
            let item = item(cx, at)?;
            consume(cx, consumer, item)?;
        }
        Ok(Some(at < count))
    };
    if wanted || count < 2 || (cx.unroll && count <= CONSTANT_ROUNDS) {
        return (0..count).try_for_each(|at| round(cx, at).map(drop)).map(|()| true);
    }
    Ok((cx.in_prelude() || count <= CONSTANT_ROUNDS) && at_compile_time(cx, &mut round)?)
}

fn over_sequence(cx: &mut Context, items: &Sequence, consumer: &Consumer) -> Flow<()> {
    let small = is_built_in_loop(cx);
    if small && (2..=UNROLLED_ITEMS).contains(&items.parts().len()) {
        return items.parts().iter().try_for_each(|part| over_sequence(cx, part, consumer));
    }
    if let Some(count) = items.length.as_constant().map(|count| count as usize) {
        let wanted = small && count <= UNROLLED_ITEMS && matches!(*items.node, Node::Items(_));
        let item = &mut |cx: &mut Context, at: usize| access::item(cx, items, (at as i32).into());
        if unrolled(cx, count, wanted, consumer, item)? {
            return Ok(());
        }
    }
    let (bounds, step, base) = match &*items.node {
        Node::Digits { value, base, signed } => {
            let arguments = [value.clone(), (*base).into(), i32::from(*signed).into()];
            let digits = call::prelude(cx, "_digits", arguments.map(Value::integer).into())?;
            return iterate(cx, digits, consumer);
        }
        Node::Reversed(base) => ([subtract(base.length.clone(), 1), (-1).into()], -1, base),
        Node::Slice(base, start, step) if *step == 1.into() => {
            ([start.clone(), add(start.clone(), items.length.clone())], 1, base)
        }
        _ => ([0.into(), items.length.clone()], 1, items),
    };
    counted(cx, bounds, step, consumer, &mut |cx, at| {
        let item = access::item(cx, base, at)?;
        consume(cx, consumer, item)
    })
}

/// Goes through a list as Python does, seeing what the body does to it.
fn over_list(cx: &mut Context, list: ListId, consumer: &Consumer) -> Flow<()> {
    let (snapshot, first) = (cx.snapshot(), list::content(cx, list)?);
    let next = |cx: &mut Context, at: Expression| access::item(cx, &list::content(cx, list)?, at);
    if let Some(count) = first.length.as_constant() {
        let mut resized = false;
        let result = unrolled(cx, count as usize, false, consumer, &mut |cx, at| {
            resized |= list::content(cx, list)?.length != first.length;
            next(cx, (at as i32).into())
        });
        resized |= result.is_ok() && list::content(cx, list)?.length != first.length;
        if !resized && result? {
            return Ok(());
        }
        cx.restore(&snapshot);
    }
    let mut resized = false;
    counted(cx, [0.into(), first.length.clone()], 1, consumer, &mut |cx, at| {
        resized = list::content(cx, list)?.length != first.length;
        let item = next(cx, at)?;
        consume(cx, consumer, item)
    })?;
    if !resized {
        return Ok(());
    }
    cx.restore(&snapshot);
    let (label, counter) = (cx.program.add_label(), cx.variable("i"));
    cx.emit(StatementKind::Assign(counter, 0.into()));
    let body = repeat(cx, consumer, &mut |cx| {
        let at = cx.variable("i");
        cx.emit(StatementKind::Assign(at, counter.into()));
        cx.emit(StatementKind::Assign(counter, add(counter, 1)));
        let item = next(cx, at.into())?;
        consume(cx, consumer, item)
    })?;
    let condition = apply(Binary::Less, counter, list::content(cx, list)?.length);
    cx.emit(StatementKind::While { label, condition, body });
    Ok(())
}

type Round<'a> = &'a mut dyn FnMut(&mut Context, Expression) -> Flow<()>;

/// Emits a `For`, whose body `translate` makes from a round.
fn emit_for(
    cx: &mut Context,
    [start, stop]: [Expression; 2],
    step: i32,
    round: Round,
    translate: impl FnOnce(&mut Context, &mut dyn FnMut(&mut Context) -> Flow<()>) -> Flow<Block>,
) -> Flow<()> {
    let (start, stop) = (cx.pin(start), cx.pin(stop));
    let (label, variable, copy): (Label, _, _) =
        (cx.program.add_label(), cx.variable("i"), cx.variable("i"));
    if if step > 0 { cx.is_natural(&start) } else { cx.is_natural(&add(stop.clone(), 1)) } {
        cx.natural.insert(copy);
    }
    let open = cx.counters.len();
    if start == 0.into() && step == 1 {
        cx.counters.push(Counter { variable, copy, stop: stop.clone() });
    }
    let body = translate(cx, &mut |cx| {
        cx.emit(StatementKind::Assign(copy, variable.into()));
        round(cx, copy.into())
    });
    cx.counters.truncate(open);
    cx.emit(StatementKind::For { label, variable, start, stop, step, body: body? });
    Ok(())
}

fn counted(
    cx: &mut Context,
    bounds: [Expression; 2],
    step: i32,
    consumer: &Consumer,
    round: Round,
) -> Flow<()> {
    emit_for(cx, bounds, step, round, |cx, round| repeat(cx, consumer, round))
}

/// Counts from 0 to below `count`, with a round that changes no variable or list.
pub(super) fn plain(cx: &mut Context, count: Expression, round: Round) -> Flow<()> {
    emit_for(cx, [0.into(), count], 1, round, |cx, round| {
        let before = cx.state.clone();
        let (body, result) = cx.nested(round);
        cx.state = before;
        match result {
            Ok(()) | Err(Stop::Diverged) => Ok(body),
            Err(stop) => Err(stop),
        }
    })
}
