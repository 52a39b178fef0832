//! Shorter ways to `sum`, `min` and `max`, which are tried first and hold only for some items.

use std::rc::Rc;

use oddball_cubically_ir::statements::StatementKind;

use super::call;
use super::context::Context;
use super::sequence::Node;
use super::stop::{Flow, Stop};
use super::value::{Generator, Value};

/// The result of `function(items)`, if a shorter way gives it.
pub(super) fn reduce(cx: &mut Context, function: &str, items: &Value) -> Flow<Option<Value>> {
    match function {
        "sum" => match with_digits_reversed(items) {
            Some(items) => {
                attempt(cx, |cx| pure(cx, |cx| call::prelude(cx, "_sum_in_any_order", vec![items])))
            }
            None => Ok(None),
        },
        "min" | "max" if cx.constant_only.is_none() && !is_listed(cx, items) => attempt(cx, |cx| {
            let (first, greatest) = (cx.variable("best"), function == "max");
            cx.emit(StatementKind::Assign(
                first,
                if greatest { i32::MIN } else { i32::MAX }.into(),
            ));
            cx.notes.extremes.insert(first, Vec::new());
            let arguments =
                vec![items.clone(), Value::integer(first), Value::boolean(i32::from(greatest))];
            call::prelude(cx, "_extreme_integer", arguments)
        }),
        _ => Ok(None),
    }
}

/// Whether `items` may be gone through with no loop.
fn is_listed(cx: &mut Context, items: &Value) -> bool {
    match items {
        Value::List(list) => {
            cx.state.lists[list].as_ref().is_ok_and(|items| matches!(*items.node, Node::Items(_)))
        }
        _ => !matches!(items, Value::Generator(_)),
    }
}

fn attempt(cx: &mut Context, f: impl FnOnce(&mut Context) -> Flow<Value>) -> Flow<Option<Value>> {
    if cx.hints.no_shortcut.contains(&cx.span.start) {
        return Ok(None);
    }
    let snapshot = cx.snapshot();
    match f(cx) {
        Err(Stop::Refused(_)) => {
            cx.restore(&snapshot);
            cx.hints.no_shortcut.insert(cx.span.start);
            Ok(None)
        }
        result => result.map(Some),
    }
}

/// Translates `f`, and refuses it if it prints, reads or changes anything.
pub(super) fn pure(cx: &mut Context, f: impl FnOnce(&mut Context) -> Flow<Value>) -> Flow<Value> {
    let (effects, before) = (cx.effects, cx.state.clone());
    let result = f(cx);
    let now = &cx.state;
    let same = result.is_err()
        || (before.variables.iter().all(|(key, value)| now.variables.get(key) == Some(value))
            && before.lists.iter().all(|(list, items)| now.lists.get(list) == Some(items)));
    if (cx.effects != effects || !same) && matches!(result, Ok(_) | Err(Stop::Diverged)) {
        let message = "a key function must not print, read or change anything";
        return Err(cx.refuse(message, "compute the keys first"));
    }
    result
}

/// A `map` or a comprehension over the digits of a number, with the last digit first. That one is
/// a remainder, while the first needs a loop to find its place.
fn with_digits_reversed(items: &Value) -> Option<Value> {
    let Value::Generator(generator) = items else { return None };
    let Generator { serial, closure, arguments, words } = &**generator;
    let function = &closure.as_ref()?.function;
    let mut arguments = arguments.clone();
    let text = match (&*function.name, &mut arguments[..]) {
        ("a comprehension", [Value::Text(text)]) => text,
        ("map", [_, Value::Text(text), Value::Tuple(more)])
            if function.built_in && more.is_empty() =>
        {
            text
        }
        _ => return None,
    };
    matches!(*text.node, Node::Digits { .. }).then_some(())?;
    *text = text.reversed();
    let generator =
        Generator { serial: *serial, closure: closure.clone(), arguments, words: *words };
    Some(Value::Generator(Rc::new(generator)))
}
