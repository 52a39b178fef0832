//! Goes through each kind of iterable.

use std::rc::Rc;

use oddball_cubically_ir::statements::{
    Binary, Block, Expression, Label, StatementKind, VariableId,
};

use super::context::Context;
use super::integer::{add, apply, subtract};
use super::loops::{CONSTANT_ROUNDS, Consumer, at_compile_time, consume, repeat};
use super::sequence::{Node, Sequence};
use super::stop::{Flow, Stop};
use super::value::{Generator, ListId, Value};
use super::{access, call, input, join, list, scope};
use crate::syntax::tree::{Name, Refusal};

/// A built-in function goes through this many listed items or parts one by one, with no loop.
const UNROLLED_ITEMS: usize = 4;

/// A `For` from 0 that is being translated.
pub(super) struct Counter {
    pub variable: VariableId,
    /// The variable that holds its value for the program, as only the loop may read its own.
    pub copy: VariableId,
    pub stop: Expression,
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
                None => return Err(super::arithmetic::wrong_type(cx, &iterable, "iterated over")),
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
        "this generator may already be used up",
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
    for (name, items) in [("_digits", items), ("_digits_backward", &items.reversed())] {
        if let Node::Digits { value, base, signed } = &*items.node {
            let arguments = [value.clone(), (*base).into(), i32::from(*signed).into()];
            let digits = call::prelude(cx, name, arguments.map(Value::integer).into())?;
            return iterate(cx, digits, consumer);
        }
    }
    let (bounds, step, base) = match &*items.node {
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
