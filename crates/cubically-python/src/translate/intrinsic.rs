//! The functions that the prelude is built on, which no program sees.

use std::rc::Rc;

use oddball_cubically_ir::statements::{Expression, StatementKind};

use super::builtin::{as_decimal, misused};
use super::context::Context;
use super::integer::subtract;
use super::sequence::{Node, Sequence};
use super::stop::Flow;
use super::value::{Generator, Value};
use super::{access, call, input, list, output, shortcut};
use crate::syntax::tree::Refusal;

/// The result of the call, or `None` if there is no such function.
pub(super) fn call(cx: &mut Context, name: &str, arguments: &[Value]) -> Flow<Option<Value>> {
    Ok(Some(match (name, arguments) {
        ("_write", [value]) => match value.as_character() {
            Some(code)
                if code.as_constant().is_none()
                    && !matches!(value, Value::Text(text) if as_decimal(text).is_some()) =>
            {
                cx.emit(StatementKind::PrintByte(code));
                Value::None
            }
            _ => output::write(cx, value.clone())?,
        },
        ("_is_constant", [value]) => Value::boolean(i32::from(value.is_constant())),
        ("_is_natural", [Value::Number(n)]) => Value::boolean(i32::from(cx.is_natural(&n.value))),
        ("_is_unit_range", [value]) => {
            let is_unit = |step: &Expression| matches!(step.as_constant(), Some(1 | -1));
            Value::boolean(i32::from(matches!(value, Value::Range(range) if is_unit(&range[2]))))
        }
        ("_size_if_list", [Value::List(list)]) => Value::integer(list::content(cx, *list)?.length),
        ("_size_if_list", [_]) => Value::None,
        ("_iterator", [items]) => input::iterator(cx, items.clone()),
        ("_refuse", [message, help]) => {
            let [message, help] = [message, help].map(|text| text.as_string().unwrap_or_default());
            return Err(cx.refuse(&message, &help));
        }
        // The code of a character, for a method that knows only ASCII's rules.
        ("_ascii", [character]) => {
            let code = character.as_character().ok_or_else(|| misused(cx, "ord"))?;
            match code.as_constant() {
                Some(128..) => return Err(cx.refusal(Refusal::BEYOND_ASCII)),
                Some(_) => {}
                None => {
                    let variable = cx.variable("code");
                    cx.notes.ascii_only.insert(variable);
                    cx.emit(StatementKind::Assign(variable, code.clone()));
                }
            }
            Value::integer(code)
        }
        // Calls a key function, which may be called more often than Python would call it.
        ("_pure", [function, item]) => {
            shortcut::pure(cx, |cx| call::value(cx, function.clone(), vec![item.clone()].into()))?
        }
        // Notes an item of a running `max` or `min` that starts from the variable `first`.
        ("_candidate", [Value::Number(first), Value::Number(item)]) => {
            let variable = cx.variable("item");
            cx.emit(StatementKind::Assign(variable, item.value.clone()));
            let first = first.value.as_variable().ok_or_else(|| misused(cx, name))?;
            cx.notes.extremes.entry(first).or_default().push(variable);
            Value::integer(variable)
        }
        // The text of a number from 0 to 9.
        ("_decimal_digit", [Value::Number(digit)]) => {
            Value::Text(match digit.value.as_constant() {
                Some(digit) => Sequence::text(&digit.to_string()),
                None => Sequence::new(
                    1,
                    Node::Digits { value: digit.value.clone(), base: 10, signed: true },
                ),
            })
        }
        // The items in the order that is cheapest to go through.
        ("_in_any_order", [items]) => match items {
            Value::Text(text)
                if text.parts().iter().any(|part| matches!(*part.node, Node::Digits { .. })) =>
            {
                Value::Text(text.reversed())
            }
            _ => items.clone(),
        },
        // Drops the last item of a list that has one.
        ("_shorten", [Value::List(list)]) => {
            let items = list::content(cx, *list)?;
            let length = cx.pin_length(subtract(items.length.clone(), 1));
            let shorter = match access::known_items(&items) {
                Some(all) => Sequence::items(all[..all.len().saturating_sub(1)].to_vec()),
                None => {
                    let (base, start, step) = items.window();
                    Sequence::new(length, Node::Slice(base.clone(), start, step))
                }
            };
            list::replace(cx, *list, shorter).map(|()| Value::None)?
        }
        ("_words_of", [_, _]) => {
            let (closure, arguments) = (Some(cx.prelude["_words"].clone()), arguments.to_vec());
            Value::Generator(Rc::new(Generator {
                serial: cx.serial(),
                closure,
                arguments,
                words: true,
            }))
        }
        _ => return Ok(None),
    }))
}
