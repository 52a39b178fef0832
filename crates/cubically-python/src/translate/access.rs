//! Takes items and slices of sequences.

use std::rc::Rc;

use oddball_cubically_ir::statements::{Binary, Expression, Unary};

use super::context::Context;
use super::integer::{add, apply, select, subtract, unary};
use super::merge::every;
use super::sequence::{Kind, Node, Sequence, Stored};
use super::stop::Flow;
use super::value::{Number, Value};
use super::{arithmetic, call, join, list};

/// A constant text or list is written out up to this length. A longer one stays a description.
pub(super) const MAX_WRITTEN_OUT: i32 = 256;

/// The items of a text, a list, a tuple or a range.
pub(super) fn sequence(cx: &mut Context, value: &Value) -> Flow<Option<Sequence>> {
    Ok(Some(match value {
        Value::Text(text) => text.clone(),
        Value::Tuple(items) => Sequence::items(items.to_vec()),
        Value::List(list) => list::content(cx, *list)?,
        Value::Range(range) => {
            let bounds = range.iter().cloned().map(Value::integer).collect();
            let length = call::prelude(cx, "_range_length", bounds)?;
            let length = arithmetic::integer(cx, length)?;
            let length = cx.pin_length(length);
            Sequence::new(length, Node::Counting(range[0].clone(), range[2].clone()))
        }
        _ => return Ok(None),
    }))
}

/// The items of any iterable, all evaluated now.
pub(super) fn all_items(cx: &mut Context, value: Value) -> Flow<Sequence> {
    if let Some(items) = sequence(cx, &value)? {
        return Ok(items);
    }
    let list = super::builtin::list(cx, value)?;
    match join::split(cx, list, &mut |cx, list| {
        Ok(Value::Text(sequence(cx, &list)?.unwrap_or_else(Sequence::empty)))
    })? {
        Value::Text(items) => Ok(items),
        _ => Err(cx.refusal(list::UNSTORABLE)),
    }
}

/// The items one by one, if they are known without emitting anything.
pub(super) fn known_items(items: &Sequence) -> Option<Vec<Value>> {
    let length = items.length.as_constant()?;
    Some(match &*items.node {
        Node::Items(all) => all.clone(),
        _ if length > MAX_WRITTEN_OUT => return None,
        Node::Constant(codes) => codes.iter().map(|&code| character(code.into())).collect(),
        Node::Character(code) => vec![character(code.clone())],
        Node::Counting(start, step) => {
            let (start, step) = (i128::from(start.as_constant()?), i128::from(step.as_constant()?));
            (0..length).map(|at| Value::constant(start + i128::from(at) * step)).collect()
        }
        Node::Repeated(base, _) => {
            known_items(base)?.into_iter().cycle().take(length as usize).collect()
        }
        Node::Concatenation(parts) => every(parts, known_items)?.concat(),
        _ => return None,
    })
}

pub(super) fn character(code: Expression) -> Value {
    Value::Text(Sequence::character(code))
}

/// Refuses an array that a recursive call may have written over.
pub(super) fn check(cx: &Context, stored: Stored) -> Flow<()> {
    if cx.state.spent.contains(&stored.serial) {
        let message = "a recursive function keeps a list or a text of its own across a call";
        return Err(cx.refuse(message, "write it as a loop, or share one list among the calls"));
    }
    Ok(())
}

/// Where a Python index points, counted from 0.
pub(super) fn position(cx: &mut Context, items: &Sequence, index: Expression) -> Flow<Expression> {
    const REASON: &str = "the index is out of range";
    let mut index = cx.pin(index);
    let counts_them =
        |c: &super::iteration::Counter| index == c.copy.into() && c.stop == items.length;
    if cx.counters.iter().any(counts_them) {
        return Ok(index);
    }
    if !cx.is_natural(&index) {
        let from_end = add(index.clone(), items.length.clone());
        index = cx.pin(select(apply(Binary::Less, index.clone(), 0), from_end, index));
        cx.require(apply(Binary::GreaterOrEqual, index.clone(), 0), REASON)?;
    }
    cx.require(apply(Binary::Less, index.clone(), items.length.clone()), REASON)?;
    Ok(index)
}

/// The item at `index`, which is in range.
pub(super) fn item(cx: &mut Context, items: &Sequence, index: Expression) -> Flow<Value> {
    cx.step(cx.span, |cx| match &*items.node {
        Node::Constant(codes) if codes.is_empty() => Err(cx.raise("the index is out of range")),
        Node::Constant(codes) => Ok(character(entry(cx, codes, index)?)),
        Node::Character(code) => Ok(character(code.clone())),
        Node::Items(all) => {
            let index = cx.pin(index);
            choose(cx, all, &index)
        }
        Node::Stored(stored) => cell(cx, *stored, &items.length, index),
        Node::Counting(start, step) => {
            let arguments = [start.clone(), step.clone(), index].map(Value::integer);
            call::prelude(cx, "_range_item", arguments.into())
        }
        Node::Digits { .. } if items.length == 1.into() => Ok(Value::Text(items.clone())),
        Node::Digits { value, base, signed } => {
            let (signed, length) = (i32::from(*signed).into(), items.length.clone());
            let arguments = [value.clone(), (*base).into(), signed, length, index];
            call::prelude(cx, "_digit_at", arguments.map(Value::integer).into())
        }
        Node::Slice(base, start, step) => {
            item(cx, base, add(start.clone(), apply(Binary::Multiply, index, step.clone())))
        }
        Node::Reversed(base) => item(cx, base, subtract(subtract(base.length.clone(), 1), index)),
        Node::Repeated(base, _) if base.length == 1.into() => item(cx, base, 0.into()),
        Node::Repeated(base, _) => {
            item(cx, base, apply(Binary::Modulo, index, base.length.clone()))
        }
        Node::Concatenation(parts) => {
            let (left, right) = parts.split_at(parts.len() / 2);
            let (left, right) = (Sequence::concatenate(left), Sequence::concatenate(right));
            let (index, length) = (cx.pin(index), cx.pin(left.length.clone()));
            join::branch(
                cx,
                apply(Binary::Less, index.clone(), length.clone()),
                &mut |cx| item(cx, &left, index.clone()),
                &mut |cx| item(cx, &right, subtract(index.clone(), length.clone())),
            )
        }
        Node::Choice(tag, all) => {
            let index = cx.pin(index);
            join::cases(cx, tag, all.len(), &mut |cx, at| item(cx, &all[at], index.clone()))
        }
    })
}

fn entry(cx: &mut Context, entries: &[i32], index: Expression) -> Flow<Expression> {
    if let Some(at) = index.as_constant() {
        let entry = entries.get(at as usize).map(|&entry| entry.into());
        return entry.ok_or_else(|| cx.raise("the index is out of range"));
    }
    if entries.iter().all(|&entry| entry == entries[0]) {
        return Ok(entries[0].into());
    }
    cx.spend(entries.len())?;
    let table = cx.table(entries.to_vec());
    Ok(cx.pin(Expression::entry(table, index)))
}

fn cell(cx: &mut Context, stored: Stored, length: &Expression, index: Expression) -> Flow<Value> {
    check(cx, stored)?;
    // The counter itself as the index tells loop fusion that the loop goes through the whole array.
    let counter = cx.counters.iter().find(|c| index == c.copy.into() && c.stop == *length);
    let index = counter.map_or(index, |counter| counter.variable.into());
    let value = cx.pin(Expression::cell(stored.array, index));
    match stored.kind {
        Kind::Empty => Err(cx.raise("the list is empty")),
        Kind::Integer => Ok(Value::integer(value)),
        Kind::Boolean => Ok(Value::boolean(value)),
        Kind::IntegerOrBoolean => Ok(Value::Number(Number { value, boolean: None })),
        Kind::Character => Ok(character(value)),
    }
}

/// One of `all`, by a pinned index.
fn choose(cx: &mut Context, all: &[Value], index: &Expression) -> Flow<Value> {
    if let Some(at) = index.as_constant() {
        return all.get(at as usize).cloned().ok_or_else(|| cx.raise("the index is out of range"));
    }
    cx.spend(all.len())?;
    let code = |value: &Value| match value {
        Value::Number(number) => number.value.as_constant(),
        _ => value.as_character()?.as_constant(),
    };
    let kinds = every(all, Kind::of);
    if let (Some(kinds), Some(entries)) = (&kinds, every(all, code))
        && kinds.iter().all(|kind| *kind == kinds[0] && *kind != Kind::IntegerOrBoolean)
    {
        let value = entry(cx, &entries, index.clone())?;
        return Ok(match kinds[0] {
            Kind::Character => character(value),
            Kind::Boolean => Value::boolean(value),
            _ => Value::integer(value),
        });
    }
    if let Some(rows) = every(all, |v| if let Value::Tuple(t) = v { Some(t.clone()) } else { None })
        && rows.iter().all(|row| row.len() == rows[0].len())
    {
        let column = |at: usize| {
            let column: Vec<_> = rows.iter().map(|row| row[at].clone()).collect();
            let item = choose(cx, &column, index)?;
            cx.keep(item)
        };
        return (0..rows[0].len()).map(column).collect::<Flow<_>>().map(Value::tuple);
    }
    if let Some(texts) = every(all, |v| if let Value::Text(t) = v { Some(t.clone()) } else { None })
        && kinds.is_none()
        && let Some(lengths) = every(&texts, |text| text.length.as_constant())
    {
        let length = entry(cx, &lengths, index.clone())?;
        return Ok(Value::Text(Sequence::new(length, Node::Choice(index.clone(), texts))));
    }
    if all.iter().all(|value| matches!(value, Value::List(_))) {
        return Ok(Value::Choice(index.clone(), Rc::new(all.to_vec())));
    }
    join::cases(cx, index, all.len(), &mut |_, at| Ok(all[at].clone()))
}

/// The start and the length of a slice with this step. A bound that is left out is `None`.
pub(super) fn bounds(
    cx: &mut Context,
    length: &Expression,
    [start, stop]: [Option<Expression>; 2],
    step: &Expression,
    forward: bool,
) -> (Expression, Expression) {
    let length = cx.pin(length.clone());
    let (low, high): (Expression, _) = if forward {
        (0.into(), length.clone())
    } else {
        ((-1).into(), subtract(length.clone(), 1))
    };
    let mut clamp = |bound: Option<Expression>, default: &Expression| match bound {
        None => cx.pin(default.clone()),
        Some(bound) if forward && (bound == 0.into() || bound == length) => bound,
        Some(bound) => {
            let negative = if cx.is_natural(&bound) {
                0.into()
            } else {
                apply(Binary::Less, bound.clone(), 0)
            };
            let from_end = apply(Binary::Max, add(bound.clone(), length.clone()), low.clone());
            cx.pin(select(negative, from_end, apply(Binary::Min, bound, high.clone())))
        }
    };
    let (start, distance, step) = if forward {
        let (start, open) = (clamp(start, &low), stop.is_none());
        let distance = subtract(clamp(stop, &high), start.clone());
        let ordered = open || start == 0.into();
        (start, if ordered { distance } else { apply(Binary::Max, distance, 0) }, step.clone())
    } else {
        let start = clamp(start, &high);
        let distance = apply(Binary::Max, subtract(start.clone(), clamp(stop, &low)), 0);
        (start, distance, step.clone())
    };
    let count = match step.as_constant() {
        Some(1 | -1) => distance,
        _ if forward => add(apply(Binary::Divide, subtract(distance, 1), step), 1),
        _ => unary(Unary::Negate, apply(Binary::Divide, distance, step)),
    };
    let count = cx.pin_length(count);
    (start, count)
}

/// `items[start:stop:step]`, where the three are pinned.
pub(super) fn slice(
    cx: &mut Context,
    items: &Sequence,
    ends: [Option<Expression>; 2],
    step: Expression,
    forward: bool,
) -> Flow<Sequence> {
    match (&ends, step.as_constant()) {
        ([None, None], Some(-1)) => return Ok(items.reversed()),
        // As in `bin(n)[2:]`.
        ([Some(start), None], Some(1)) if items.parts().len() > 1 => {
            let (head, rest) = (&items.parts()[0], &items.parts()[1..]);
            if let (Some(codes), Some(start @ 0..)) = (head.as_codes(), start.as_constant())
                && let Some(codes) = codes.get(start as usize..)
            {
                return Ok(Sequence::concatenate(
                    [&Sequence::codes(codes.to_vec())].into_iter().chain(rest),
                ));
            }
        }
        _ => {}
    }
    let (start, count) = bounds(cx, &items.length, ends, &step, forward);
    if start == 0.into() && step == 1.into() && count == items.length {
        return Ok(items.clone());
    }
    if let (Some(start), Some(count), Some(step)) =
        (start.as_constant(), count.as_constant(), step.as_constant())
    {
        let places = (0..count).map(|at| (start + at * step) as usize);
        if let Some(codes) = items.as_codes() {
            return Ok(Sequence::codes(places.map(|at| codes[at]).collect()));
        }
        if let Node::Items(all) = &*items.node {
            return Ok(Sequence::items(places.map(|at| all[at].clone()).collect()));
        }
    }
    let (base, first, stride) = items.window();
    // Other strides could overflow when multiplied, so those slices stay nested.
    if stride == 1.into() {
        let start = cx.pin(add(first, start));
        return Ok(Sequence::new(count, Node::Slice(base.clone(), start, step)));
    }
    Ok(Sequence::new(count, Node::Slice(items.clone(), start, step)))
}

/// `items * count`
pub(super) fn repeat(cx: &mut Context, items: &Sequence, count: Expression) -> Sequence {
    let count = if cx.is_natural(&count) { count } else { apply(Binary::Max, count, 0) };
    let count = cx.pin(count);
    let length = apply(Binary::Multiply, count.clone(), items.length.clone());
    /// A repeated text is written out up to this length; a longer one is shorter as a loop.
    const SHORT: i32 = 3;
    match (items.as_codes(), count.as_constant(), length.as_constant()) {
        (_, Some(1), _) => items.clone(),
        (Some([]), ..) => Sequence::empty(),
        (Some(codes), Some(count), Some(..=SHORT)) => Sequence::codes(codes.repeat(count as usize)),
        _ => Sequence::new(cx.pin_length(length), Node::Repeated(items.clone(), count)),
    }
}
