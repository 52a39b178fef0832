//! The built-in functions that cannot be written in the prelude, and the way to all of them.

use std::rc::Rc;

use oddball_cubically_ir::statements::{Binary, Expression, Items, StatementKind, Unary};

use super::call::{self, Arguments};
use super::context::{Context, Flow, Stop};
use super::integer::{self, apply, subtract};
use super::sequence::{Node, Sequence};
use super::value::{Generator, Number, Value};
use super::{access, arithmetic, format, input, join, list, loops, output};
use crate::syntax::tree::{Name, Refusal};

/// The names that [`primitive`] knows, and those that are only values. Only the prelude sees the
/// ones that start with `_`.
const PRIMITIVES: &str = "abs bool chr exit format input len list ord print quit range repr str \
    tuple type open list.append list.extend str.format sys.exit sys.stdin sys.stdin.read \
    sys.stdout sys.stdout.flush sys.stdout.write generator _ascii _character _is_constant \
    _is_natural _is_unit_range _iterator _missing _pure _refuse _shorten _stdin _words_of _write";

const CONSTANTS: &[(&str, &str)] = &[
    ("string.ascii_letters", "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"),
    ("string.ascii_lowercase", "abcdefghijklmnopqrstuvwxyz"),
    ("string.ascii_uppercase", "ABCDEFGHIJKLMNOPQRSTUVWXYZ"),
    ("string.digits", "0123456789"),
];

pub(super) fn exists(cx: &Context, name: &str) -> bool {
    PRIMITIVES.split(' ').any(|known| known == name)
        || cx.prelude.contains_key(&*name.replace('.', "_"))
}

/// What a name means if the program has not assigned it.
pub(super) fn find(cx: &Context, name: &Name) -> Option<Value> {
    match &**name {
        "__name__" => Some(Value::text("__main__")),
        "_stdin" if cx.in_prelude() => Some(Value::Builtin("sys.stdin".into())),
        _ if !cx.in_prelude() && (name.contains('_') || &**name == "generator") => None,
        _ => exists(cx, name).then(|| Value::Builtin(name.clone())),
    }
}

/// A module or a thing in one. Whether it is in the subset matters only once it is used.
pub(super) fn imported(name: &str) -> Value {
    match CONSTANTS.iter().find(|constant| constant.0 == name) {
        Some((_, text)) => Value::text(text),
        None if name == "sys.maxsize" => Value::Wide(i64::MAX.into()),
        None => Value::Builtin(name.into()),
    }
}

pub(super) fn unknown(cx: &Context, name: &str) -> Stop {
    match name {
        "dict" | "collections.Counter" | "collections.defaultdict" => {
            cx.refusal(Refusal::DICTIONARY)
        }
        "set" | "frozenset" => cx.refusal(Refusal::SET),
        "float" | "math.sqrt" | "math.pow" | "math.log" | "math.log2" | "math.log10"
        | "math.pi" | "math.inf" => cx.refusal(Refusal::FLOAT),
        "sys.setrecursionlimit" => cx
            .refuse("the machine cannot recurse deeper than Python does by default", "remove this"),
        "raw_input" | "xrange" => {
            cx.refuse(&format!("`{name}` is Python 2"), "write `input` and `range`")
        }
        _ if name.contains('.') => cx.refuse(&format!("`{name}` is outside the subset"), ""),
        _ => cx.refuse(&format!("`{name}` is not defined, or is outside the subset"), ""),
    }
}

pub(super) fn call(cx: &mut Context, name: &str, arguments: Arguments) -> Flow<Value> {
    match name {
        "print" => return output::print_arguments(cx, arguments),
        "str.format" => return format::method(cx, arguments),
        "list.append" | "_pure" => {
            return primitive(cx, name, &arguments.positional)?.ok_or_else(|| misused(cx, name));
        }
        _ if !exists(cx, name) => return Err(unknown(cx, name)),
        _ => {}
    }
    let Arguments { positional, keywords } = arguments;
    join::split_all(cx, positional, &mut |cx, positional| {
        if keywords.is_empty()
            && let Some(value) = primitive(cx, name, &positional)?
        {
            return Ok(value);
        }
        let function = cx.prelude.get(&*name.replace('.', "_")).cloned();
        let function = function.ok_or_else(|| misused(cx, name))?;
        call::closure(cx, &function, Arguments { positional, keywords: keywords.clone() })
    })
}

fn misused(cx: &Context, name: &str) -> Stop {
    cx.refuse(&format!("`{name}` cannot take these arguments here"), "")
}

/// The result of the call, or `None` if it is left to the prelude.
fn primitive(cx: &mut Context, name: &str, arguments: &[Value]) -> Flow<Option<Value>> {
    use Value::{Builtin, List, Text};
    Ok(Some(match (name, arguments) {
        ("int" | "bool", []) => call(cx, name, vec![Value::integer(0)].into())?,
        ("int", [Value::Number(number)]) => Value::integer(number.value.clone()),
        ("int", [Text(text)]) if as_decimal(text).is_some() => return Ok(as_decimal(text)),
        ("bool", [value]) => {
            Value::boolean(integer::to_boolean(arithmetic::truth(cx, value.clone())?))
        }
        ("str", []) => Value::text(""),
        ("str" | "repr" | "format", [value]) => {
            Text(output::to_text(cx, value.clone(), name == "repr")?)
        }
        ("format", [value, spec]) => {
            let spec = format::constant(cx, spec)?;
            Text(format::formatted(cx, value.clone(), &spec, None)?)
        }
        ("abs", [value]) => match value.as_constant() {
            Some(value) => Value::constant(value.saturating_abs()),
            None => {
                Value::integer(integer::unary(Unary::Abs, arithmetic::integer(cx, value.clone())?))
            }
        },
        ("min" | "max", [Value::Number(_), _, ..]) => return Ok(extreme(name, arguments)),
        ("chr" | "_character", [code]) => {
            let code = arithmetic::integer(cx, code.clone())?;
            if name == "chr" {
                cx.require(
                    integer::between(&code, 0, char::MAX as i32),
                    "this is no character's code",
                )?;
                cx.notes.beyond_ascii |= code.as_constant().is_none_or(|code| code > 127);
            }
            access::character(cx.pin(code))
        }
        ("ord", [Text(text)]) => {
            cx.require(apply(Binary::Equal, text.length.clone(), 1), "`ord` needs one character")?;
            let code = access::item(cx, text, 0.into())?.as_character();
            Value::integer(code.ok_or_else(|| misused(cx, name))?)
        }
        ("len", [value]) => Value::integer(length(cx, value)?),
        ("range", [_] | [_, _] | [_, _, _]) => {
            let mut bounds = [0.into(), 0.into(), 1.into()];
            for (bound, value) in
                bounds[usize::from(arguments.len() == 1)..].iter_mut().zip(arguments)
            {
                *bound = arithmetic::integer(cx, value.clone())?;
            }
            cx.require(apply(Binary::NotEqual, bounds[2].clone(), 0), "the step of a range is 0")?;
            Value::Range(Rc::new(bounds))
        }
        ("list" | "tuple", []) => list::new(cx, Sequence::empty(), name == "tuple")?,
        ("list", [items]) => self::list(cx, items.clone())?,
        ("tuple", [items]) => {
            let items = access::all_items(cx, items.clone())?;
            list::new(cx, items, true)?
        }
        ("list.append", [List(list), item]) => {
            list::extend(cx, *list, &Sequence::items(vec![item.clone()])).map(|()| Value::None)?
        }
        ("list.extend", [List(list), items]) => {
            let items = access::all_items(cx, items.clone())?;
            list::extend(cx, *list, &items).map(|()| Value::None)?
        }
        ("type", [Value::Number(Number { boolean, .. })]) => {
            let boolean = boolean.clone().ok_or_else(|| cx.refusal(output::MIXED))?;
            let named = |name: &str| Ok(Builtin(name.into()));
            join::branch(cx, boolean, &mut |_| named("bool"), &mut |_| named("int"))?
        }
        ("type", [value]) => Builtin(value.type_name().into()),
        ("input", [] | [_]) => {
            arguments.iter().try_for_each(|prompt| output::print(cx, prompt.clone()).map(drop))?;
            input::text(cx, Items::LineBytes)?
        }
        ("sys.stdin.read", []) => input::text(cx, Items::AllBytes)?,
        ("open", [file]) if file.as_constant() == Some(0) => Builtin("sys.stdin".into()),
        ("sys.stdout.write", [text @ Text(Sequence { length, .. })]) => {
            output::print(cx, text.clone()).map(|_| Value::integer(length.clone()))?
        }
        ("sys.stdout.flush", []) => Value::None,
        ("exit" | "quit" | "sys.exit", [] | [_]) => {
            cx.emit(StatementKind::Exit);
            (cx.exits, cx.prints) = (true, cx.prints + 1);
            return Err(Stop::Diverged);
        }
        _ => return for_prelude(cx, name, arguments),
    }))
}

/// The functions that the prelude is built on.
fn for_prelude(cx: &mut Context, name: &str, arguments: &[Value]) -> Flow<Option<Value>> {
    Ok(Some(match (name, arguments) {
        ("_write", [value]) => match value.as_character() {
            Some(code) if code.as_constant().is_none() => {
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
            let (effects, before) = (cx.effects, cx.state.clone());
            let key = call::value(cx, function.clone(), vec![item.clone()].into())?;
            let same = before
                .variables
                .iter()
                .all(|(key, value)| cx.state.variables.get(key) == Some(value))
                && before.lists.iter().all(|(list, items)| cx.state.lists.get(list) == Some(items));
            if cx.effects != effects || !same {
                let message = "a key function must not print, read or change anything";
                return Err(cx.refuse(message, "compute the keys first"));
            }
            key
        }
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

/// The number whose decimal digits `text` is.
fn as_decimal(text: &Sequence) -> Option<Value> {
    match &*text.node {
        Node::Digits { value, base: 10, signed: true } => Some(Value::integer(value.clone())),
        _ => None,
    }
}

/// `min` or `max` of a few numbers that are all integers or all booleans.
fn extreme(name: &str, arguments: &[Value]) -> Option<Value> {
    let number = |value: &Value| if let Value::Number(n) = value { Some(n.clone()) } else { None };
    let numbers = super::merge::every(arguments, number)?;
    let boolean = numbers[0].boolean.clone();
    let operator = if name == "min" { Binary::Min } else { Binary::Max };
    let values: Vec<_> = numbers.iter().map(|number| number.value.clone()).collect();
    let value = integer::combine(operator, 0, &values);
    numbers.iter().all(|n| n.boolean == boolean).then_some(Value::Number(Number { value, boolean }))
}

pub(super) fn length(cx: &mut Context, value: &Value) -> Flow<Expression> {
    if let Value::Generator(words) = value
        && words.words
    {
        let count = call::prelude(cx, "_word_count", words.arguments.clone())?;
        return arithmetic::integer(cx, count);
    }
    let items = access::sequence(cx, value)?;
    items
        .map(|items| items.length)
        .ok_or_else(|| arithmetic::wrong_type(cx, value, "measured with `len`"))
}

/// `list(value)`
pub(super) fn list(cx: &mut Context, value: Value) -> Flow<Value> {
    join::split(cx, value, &mut |cx, value| {
        if let Some(items) = access::sequence(cx, &value)? {
            return list::new(cx, items, false);
        }
        if let Value::Generator(iterator) = &value
            && iterator.closure.is_none()
        {
            loops::spend_generator(cx, iterator)?;
            return list(cx, iterator.arguments[0].clone());
        }
        // Items that no array can hold may still be few enough to list one by one.
        let snapshot = cx.snapshot();
        let collect = |cx: &mut Context| call::prelude(cx, "_list", vec![value.clone()]);
        match collect(cx) {
            Err(Stop::Refused(error)) if !cx.unroll && error.message == list::UNSTORABLE.0 => {
                cx.restore(&snapshot);
                cx.unroll = true;
                let result = collect(cx);
                cx.unroll = false;
                result.map_err(|stop| {
                    if let Stop::Refused(_) = stop { Stop::Refused(error) } else { stop }
                })
            }
            result => result,
        }
    })
}
