//! The built-in functions that cannot be written in the prelude, and the way to all of them.

use std::rc::Rc;

use oddball_cubically_ir::statements::{Binary, Expression, Items, StatementKind, Unary};

use super::call::{self, Arguments};
use super::context::Context;
use super::integer::{self, apply};
use super::sequence::{Node, Sequence};
use super::stop::{Flow, Stop};
use super::value::{Number, Value};
use super::{access, arithmetic, format, input, intrinsic, iteration, join, list, output};
use crate::syntax::tree::{Name, Refusal};

/// The names that [`primitive`] knows, and those that are only values. Only the prelude sees the
/// ones that start with `_`.
const PRIMITIVES: &str = "abs bool chr exit format input len list ord print quit range repr str \
    tuple type open list.append list.extend str.format sys.exit sys.stdin sys.stdin.read \
    sys.stdout sys.stdout.flush sys.stdout.write generator function NoneType _ascii _candidate _character _decimal_digit _in_any_order _is_constant \
    _is_natural _is_unit_range _iterator _missing _pure _refuse _shorten _size_if_list _stdin _words_of _write";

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
        _ if !cx.in_prelude()
            && (name.contains('_') || matches!(&**name, "generator" | "function" | "NoneType")) =>
        {
            None
        }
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

pub(super) fn misused(cx: &Context, name: &str) -> Stop {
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
                    "this is not a character code",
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
        _ => return intrinsic::call(cx, name, arguments),
    }))
}

/// The number whose decimal digits `text` is.
pub(super) fn as_decimal(text: &Sequence) -> Option<Value> {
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
            iteration::spend_generator(cx, iterator)?;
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
