//! `print`, and values as texts.

use oddball_cubically_ir::statements::{Expression, StatementKind};

use super::call::{self, Arguments};
use super::context::Context;
use super::expression::{kept, lazily};
use super::sequence::{Node, Sequence};
use super::stop::Flow;
use super::value::{Number, Value};
use super::{access, arithmetic, builtin, iteration, join, scope};
use crate::syntax::tree::{Call, Expr, ExprKind, Name, Refusal};

pub(super) const MIXED: Refusal = Refusal(
    "this comes from a list that holds both booleans and integers, which cannot be told apart",
    "write `int(...)` or `bool(...)` around it",
);

/// Translates `print(...)`.
pub(super) fn print_call(cx: &mut Context, source: &Call) -> Flow<Value> {
    if let [only] = &source.arguments[..]
        && print_as_they_come(cx, only, source)?
    {
        return Ok(Value::None);
    }
    let mut groups = Vec::new();
    for argument in &source.arguments {
        groups.push(match &argument.kind {
            ExprKind::Starred(items) => {
                let items = lazily(cx, items)?;
                builtin::list(cx, items)?
            }
            _ => Value::tuple(vec![kept(cx, argument)?]),
        });
    }
    let keywords = call::keywords(cx, source)?;
    print_groups(cx, groups, &keywords)
}

/// `print` as a value, with its arguments evaluated.
pub(super) fn print_arguments(cx: &mut Context, arguments: Arguments) -> Flow<Value> {
    print_groups(cx, vec![Value::tuple(arguments.positional)], &arguments.keywords)
}

/// The separator and the end.
fn options(cx: &mut Context, keywords: &[(Name, Value)]) -> Flow<[Value; 2]> {
    let mut options = [Value::text(" "), Value::text("\n")];
    for (name, value) in keywords {
        match (&**name, value) {
            ("flush", _) | ("sep" | "end" | "file", Value::None) => {}
            ("file", Value::Builtin(file)) if &**file == "sys.stdout" => {}
            ("sep", Value::Text(_)) => options[0] = value.clone(),
            ("end", Value::Text(_)) => options[1] = value.clone(),
            _ => {
                return Err(cx.refuse(
                    &format!("`print` cannot take this `{name}`"),
                    "give `sep` and `end` texts",
                ));
            }
        }
    }
    Ok(options)
}

/// Prints the items of each group.
fn print_groups(cx: &mut Context, groups: Vec<Value>, keywords: &[(Name, Value)]) -> Flow<Value> {
    let [separator, end] = options(cx, keywords)?;
    cx.prints += 1;
    let mut started = Value::boolean(0);
    for group in groups {
        let Value::Tuple(items) = group else {
            started = call::prelude(cx, "_print_items", vec![group, separator.clone(), started])?;
            continue;
        };
        for item in items.iter() {
            let after_another =
                arithmetic::truth(cx, std::mem::replace(&mut started, Value::boolean(1)))?;
            let separate = &mut |cx: &mut Context| write(cx, separator.clone());
            join::branch(cx, after_another, separate, &mut |_| Ok(Value::None))?;
            write(cx, item.clone())?;
        }
    }
    write(cx, end)
}

/// Translates `print(*items)` or `print(separator.join(items))` without storing the items, unless
/// computing them prints too.
fn print_as_they_come(cx: &mut Context, argument: &Expr, source: &Call) -> Flow<bool> {
    let is_text = |expr: &Expr| match &expr.kind {
        ExprKind::Name(name) => matches!(scope::peek(cx, name), Value::Text(_)),
        kind => matches!(kind, ExprKind::Text(_)),
    };
    let (joiner, items) = match &argument.kind {
        ExprKind::Starred(items) => (None, &**items),
        ExprKind::Call(call) => match (&call.function.kind, &call.arguments[..]) {
            (ExprKind::Attribute(joiner, name), [items])
                if &**name == "join" && is_text(joiner) =>
            {
                (Some(&**joiner), items)
            }
            _ => return Ok(false),
        },
        _ => return Ok(false),
    };
    let is_plain =
        |e: &Expr| matches!(e.kind, ExprKind::Text(_) | ExprKind::Name(_) | ExprKind::Boolean(_));
    if !source.keywords.iter().all(|(_, value)| is_plain(value)) {
        return Ok(false);
    }
    let snapshot = cx.snapshot();
    let joiner = joiner.map(|joiner| kept(cx, joiner)).transpose()?;
    let items = lazily(cx, items)?;
    let keywords = call::keywords(cx, source)?;
    let ([separator, end], prints) = (options(cx, &keywords)?, cx.prints);
    let result = match joiner {
        Some(joiner) => call::prelude(cx, "_print_joined", vec![items, joiner]),
        None => call::prelude(cx, "_print_items", vec![items, separator, Value::boolean(0)]),
    };
    if cx.prints != prints {
        cx.restore(&snapshot);
        return Ok(false);
    }
    result?;
    print(cx, end).map(|_| true)
}

/// Prints one value for the user's code.
pub(super) fn print(cx: &mut Context, value: Value) -> Flow<Value> {
    cx.prints += 1;
    write(cx, value)
}

/// Prints one value, with nothing after it.
pub(super) fn write(cx: &mut Context, value: Value) -> Flow<Value> {
    join::split(cx, value, &mut |cx, value| match value {
        Value::Number(number) => by_type(cx, &number, &mut |cx, text| match text {
            Some(text) => write_text(cx, &Sequence::text(text)),
            None => write_number(cx, number.value.clone()),
        }),
        _ if matches!(value.type_name(), "list" | "tuple") => {
            call::prelude(cx, "_print_list", vec![value])
        }
        _ => {
            let text = to_text(cx, value, false)?;
            write_text(cx, &text)
        }
    })
}

fn write_number(cx: &mut Context, value: Expression) -> Flow<Value> {
    cx.emit(match value.as_constant() {
        Some(value) => StatementKind::PrintText(value.to_string().into_bytes()),
        None => StatementKind::PrintNumber(value),
    });
    Ok(Value::None)
}

/// Translates `f` with the word for a boolean, and with none for an integer.
fn by_type(
    cx: &mut Context,
    number: &Number,
    f: &mut dyn FnMut(&mut Context, Option<&str>) -> Flow<Value>,
) -> Flow<Value> {
    let boolean = number.boolean.clone().ok_or_else(|| cx.refusal(MIXED))?;
    let f = std::cell::RefCell::new(f);
    let word = |cx: &mut Context, word| f.borrow_mut()(cx, word);
    let as_boolean = &mut |cx: &mut Context| {
        let (yes, no) = (Some("True"), Some("False"));
        join::branch(cx, number.value.clone(), &mut |cx| word(cx, yes), &mut |cx| word(cx, no))
    };
    join::branch(cx, boolean, as_boolean, &mut |cx| word(cx, None))
}

fn write_text(cx: &mut Context, text: &Sequence) -> Flow<Value> {
    let nothing = &mut |_: &mut Context| Ok(Value::None);
    for part in text.parts() {
        cx.spend(0)?;
        let put = |cx: &mut Context, items: &Sequence, at: Expression| {
            let code = access::item(cx, items, at)?.as_character();
            let code = code.ok_or_else(|| cx.refusal(super::list::UNSTORABLE))?;
            cx.emit(StatementKind::PrintByte(code));
            Ok(Value::None)
        };
        match &*part.node {
            Node::Constant(codes) => {
                let text: Option<String> =
                    codes.iter().map(|&c| char::from_u32(c as u32)).collect();
                let text = text.ok_or_else(|| cx.raise("this character cannot be printed"))?;
                cx.spend(text.len())?;
                cx.emit(StatementKind::PrintText(text.into_bytes()));
            }
            Node::Character(_) => {
                _ = join::branch(
                    cx,
                    part.length.clone(),
                    &mut |cx| put(cx, part, 0.into()),
                    nothing,
                )?;
            }
            Node::Digits { value, base: 10, signed: true } => _ = write_number(cx, value.clone())?,
            Node::Choice(tag, all) => {
                _ = join::cases(cx, tag, all.len(), &mut |cx, at| write_text(cx, &all[at]))?;
            }
            Node::Repeated(base, count) => {
                iteration::plain(cx, count.clone(), &mut |cx, _| write_text(cx, base).map(drop))?;
            }
            _ => _ = call::prelude(cx, "_print_characters", vec![Value::Text(part.clone())])?,
        }
    }
    Ok(Value::None)
}

/// `str(value)`, or `repr(value)`.
pub(super) fn to_text(cx: &mut Context, value: Value, repr: bool) -> Flow<Sequence> {
    let value = cx.keep(value)?;
    let text = join::split(cx, value, &mut |cx, value| match &value {
        Value::None => Ok(Value::text("None")),
        Value::Number(number) => by_type(cx, number, &mut |cx, text| match text {
            Some(text) => Ok(Value::text(text)),
            None => digits(cx, &number.value, 10, true).map(Value::Text),
        }),
        Value::Text(_) if repr => call::prelude(cx, "_quoted", vec![value]),
        Value::Text(_) => Ok(value),
        _ if matches!(value.type_name(), "list" | "tuple") => {
            call::prelude(cx, "_list_text", vec![value])
        }
        _ => Err(arithmetic::wrong_type(cx, &value, "printed")),
    })?;
    arithmetic::sequence(cx, &text, "printed")
}

/// The digits of a pinned number in base 2, 8, 10 or 16, after any `-` if it is `signed`.
pub(super) fn digits(
    cx: &mut Context,
    value: &Expression,
    base: i32,
    signed: bool,
) -> Flow<Sequence> {
    if let Some(value) = value.as_constant() {
        let (sign, size) = (if signed && value < 0 { "-" } else { "" }, value.unsigned_abs());
        return Ok(Sequence::text(&match base {
            2 => format!("{sign}{size:b}"),
            8 => format!("{sign}{size:o}"),
            16 => format!("{sign}{size:x}"),
            _ => format!("{sign}{size}"),
        }));
    }
    let arguments = [value.clone(), base.into(), i32::from(signed).into()].map(Value::integer);
    let length = call::prelude(cx, "_digit_count", arguments.into())?;
    let length = arithmetic::integer(cx, length)?;
    Ok(Sequence::new(cx.pin_length(length), Node::Digits { value: value.clone(), base, signed }))
}
