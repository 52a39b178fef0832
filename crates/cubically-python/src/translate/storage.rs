//! Writes sequences into arrays.

use oddball_cubically_ir::statements::{ArrayId, Expression, StatementKind};

use super::context::Context;
use super::integer::add;
use super::list::UNSTORABLE;
use super::sequence::{Node, Sequence, Stored};
use super::stop::Flow;
use super::value::{ListId, Value};
use super::{access, iteration, join};

/// Up to this many constants are stored one by one. More are shorter as a loop over a table.
const UNROLLED_CONSTANTS: i32 = 4;

/// Marks where `array` starts out empty.
pub(super) fn start(cx: &mut Context, array: ArrayId) {
    let label = cx.mark();
    cx.notes.starts.insert(label, array);
}

/// Copies `items` to a new array.
pub(super) fn copy(cx: &mut Context, items: &Sequence, owner: Option<ListId>) -> Flow<Sequence> {
    let kind = items.kind().ok_or_else(|| cx.refusal(UNSTORABLE))?;
    let array = cx.program.add_array("", None, cx.span);
    start(cx, array);
    write(cx, array, 0.into(), items)?;
    let length = cx.pin_length(items.length.clone());
    Ok(Sequence::stored(length, Stored { array, kind, owner, serial: cx.filling() }))
}

/// Names the array of `items` after a variable, for errors. The prelude's names start with `_`,
/// and give way to the user's.
pub(super) fn name(cx: &mut Context, name: &str, items: &Sequence) {
    if let Some(stored) = items.as_stored() {
        let old = &mut cx.program[stored.array].name;
        if old.is_empty() || (old.starts_with('_') && !name.starts_with('_')) {
            *old = name.to_owned();
        }
    }
}

/// Stores one item.
pub(super) fn store(cx: &mut Context, array: ArrayId, index: Expression, item: &Value) -> Flow<()> {
    let value = match item {
        Value::Number(number) => number.value.clone(),
        _ => item.as_character().ok_or_else(|| cx.refusal(UNSTORABLE))?,
    };
    cx.emit(StatementKind::Store { array, index, value });
    Ok(())
}

/// Stores `items` from `offset` on, in order.
pub(super) fn write(
    cx: &mut Context,
    array: ArrayId,
    offset: Expression,
    items: &Sequence,
) -> Flow<()> {
    let mut offset = offset;
    for part in items.parts() {
        offset = cx.pin(offset);
        let put = &mut |cx: &mut Context, at: Expression| {
            let item = access::item(cx, part, at.clone())?;
            store(cx, array, add(offset.clone(), at), &item)
        };
        let listed = matches!(&*part.node, Node::Items(all) if !all.iter().all(Value::is_constant));
        match (&*part.node, part.length.as_constant()) {
            (Node::Choice(tag, all), _) => {
                let case = &mut |cx: &mut Context, at: usize| {
                    write(cx, array, offset.clone(), &all[at]).map(|()| Value::None)
                };
                join::cases(cx, tag, all.len(), case)?;
            }
            (Node::Character(_), None) => {
                let then = &mut |cx: &mut Context| put(cx, 0.into()).map(|()| Value::None);
                join::branch(cx, part.length.clone(), then, &mut |_| Ok(Value::None))?;
            }
            (
                Node::Constant(_) | Node::Character(_) | Node::Digits { .. } | Node::Items(_),
                Some(length),
            ) if listed || length <= UNROLLED_CONSTANTS => {
                (0..length).try_for_each(|at| put(cx, at.into()))?;
            }
            _ => iteration::plain(cx, part.length.clone(), put)?,
        }
        offset = add(offset, part.length.clone());
    }
    Ok(())
}

/// Makes each array hold its items, as if all at once. `first` says that they hold nothing yet.
pub(super) fn overwrite_all(
    cx: &mut Context,
    mut writes: Vec<(ArrayId, Sequence)>,
    first: bool,
) -> Flow<()> {
    if first {
        for (array, items) in writes {
            start(cx, array);
            write(cx, array, 0.into(), &items)?;
        }
        return Ok(());
    }
    while !writes.is_empty() {
        cx.spend(writes.len() * writes.len())?;
        let needed_by = |array: ArrayId| {
            let reads = |items: &Sequence| items.reads(&|stored| stored.array == array);
            writes.iter().position(|(other, items)| *other != array && reads(items))
        };
        if let Some(at) = writes.iter().position(|(array, _)| needed_by(*array).is_none()) {
            let (array, items) = writes.remove(at);
            overwrite(cx, array, &items)?;
        } else if let Some(at) = needed_by(writes[0].0) {
            writes[at].1 = copy(cx, &writes[at].1, None)?;
        }
    }
    Ok(())
}

/// Makes `array` hold `items`, leaving alone those that are in place.
pub(super) fn overwrite(cx: &mut Context, array: ArrayId, items: &Sequence) -> Flow<()> {
    let reads = |items: &Sequence| items.reads(&|stored| stored.array == array);
    let own = |items: &Sequence| items.as_stored().filter(|stored| stored.array == array);
    let Some((head, rest)) = items.parts().split_first() else {
        cx.notes.rewritten.insert(array);
        return Ok(());
    };
    let rest = Sequence::concatenate(rest);
    if let Some(stored) = own(head) {
        access::check(cx, stored)?;
        return write(cx, array, head.length.clone(), &rest);
    }
    if let Node::Choice(tag, all) = &*head.node
        && reads(head)
    {
        let case = &mut |cx: &mut Context, at: usize| {
            overwrite(cx, array, &Sequence::concatenate([&all[at], &rest])).map(|()| Value::None)
        };
        return join::cases(cx, tag, all.len(), case).map(drop);
    }
    cx.notes.rewritten.insert(array);
    let (base, from, step) = head.window();
    match own(base).filter(|_| step.as_constant() > Some(0) && !reads(&rest)) {
        Some(stored) if (from, step) == (0.into(), 1.into()) => {
            access::check(cx, stored)?;
            write(cx, array, head.length.clone(), &rest)
        }
        // Each item moves down, to a cell that has been read.
        Some(_) => write(cx, array, 0.into(), items),
        None if reads(items) => {
            let items = copy(cx, items, None)?;
            write(cx, array, 0.into(), &items)
        }
        None => write(cx, array, 0.into(), items),
    }
}
