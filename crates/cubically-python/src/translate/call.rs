//! Calls. A function that does not call itself is written out where it is called.

use std::cell::Cell;
use std::rc::Rc;

use oddball_cubically_ir::statements::Label;

use super::context::Context;
use super::expression::{self, kept, lazily};
use super::loops::Consumer;
use super::scope::{self, Frame, Scope};
use super::stop::{Flow, Stop};
use super::value::{Closure, Generator, Value};
use super::{access, builtin, join, output, recursion, sharing, shortcut, statement};
use crate::syntax::tree::{Call, Expr, ExprKind, Name, Operator};

/// The built-in functions that go through all of their one argument at once, with no effects.
const CONSUMERS: &[&str] = &["list", "math.prod", "max", "min", "sorted", "sum", "tuple"];

#[derive(Clone, Default)]
pub(super) struct Arguments {
    pub positional: Vec<Value>,
    pub keywords: Vec<(Name, Value)>,
}

impl From<Vec<Value>> for Arguments {
    fn from(positional: Vec<Value>) -> Arguments {
        Arguments { positional, keywords: Vec::new() }
    }
}

/// The name of the built-in thing that `expr` is, if it plainly is one.
pub(super) fn builtin_name(cx: &Context, expr: &Expr) -> Option<Name> {
    match &expr.kind {
        ExprKind::Name(name) => match scope::peek(cx, name) {
            Value::Builtin(name) => Some(name),
            _ => None,
        },
        ExprKind::Attribute(owner, name) => {
            Some(format!("{}.{name}", builtin_name(cx, owner)?).into())
        }
        ExprKind::Call(call) => match &call.arguments[..] {
            [Expr { kind: ExprKind::Integer(0), .. }]
                if &*builtin_name(cx, &call.function)? == "open" =>
            {
                Some("sys.stdin".into())
            }
            _ => None,
        },
        _ => None,
    }
}

pub(super) fn evaluate(cx: &mut Context, call: &Call) -> Flow<Value> {
    let function = expression::evaluate(cx, &call.function)?;
    let name = if let Value::Builtin(name) = &function { &**name } else { "" };
    if name == "print" {
        return output::print_call(cx, call);
    }
    if let ([only], []) = (&call.arguments[..], &call.keywords[..])
        && !matches!(only.kind, ExprKind::Starred(_))
    {
        if let Some(rounded) = rounded(cx, name, only)? {
            return Ok(rounded);
        }
        if CONSUMERS.contains(&name)
            || matches!(&function, Value::Method(_, name) if &**name == "join")
        {
            let argument = lazily(cx, only)?;
            if let Some(result) = shortcut::reduce(cx, name, &argument)? {
                return Ok(result);
            }
            return value(cx, function, vec![argument].into());
        }
    }
    let mut arguments = Arguments::default();
    for argument in &call.arguments {
        let ExprKind::Starred(items) = &argument.kind else {
            arguments.positional.push(kept(cx, argument)?);
            continue;
        };
        let items = lazily(cx, items)?;
        let items = access::all_items(cx, items)?;
        let Some(length @ ..=access::MAX_WRITTEN_OUT) = items.length.as_constant() else {
            let message = "`*` needs a short list of known length here";
            return Err(cx.refuse(message, "pass the list itself, or unpack it into names first"));
        };
        for at in 0..length {
            let item = access::item(cx, &items, at.into())?;
            arguments.positional.push(cx.keep(item)?);
        }
    }
    arguments.keywords = keywords(cx, call)?;
    value(cx, function, arguments)
}

pub(super) fn keywords(cx: &mut Context, call: &Call) -> Flow<Vec<(Name, Value)>> {
    call.keywords.iter().map(|(name, value)| Ok((name.clone(), kept(cx, value)?))).collect()
}

/// `int(a / b)`, `math.ceil(n ** 0.5)` and the like, which are exact on 32-bit integers.
fn rounded(cx: &mut Context, function: &str, argument: &Expr) -> Flow<Option<Value>> {
    if !matches!(function, "int" | "math.trunc" | "math.floor" | "math.ceil") {
        return Ok(None);
    }
    let mut arguments = vec![Value::text(function.trim_start_matches("math."))];
    let name = match &argument.kind {
        ExprKind::Chain(first, rest) => match rest.split_last() {
            Some(((Operator::Div, divisor), rest)) => {
                arguments.extend([expression::chain(cx, first, rest)?, kept(cx, divisor)?]);
                "_rounded_quotient"
            }
            Some(((Operator::Pow, Expr { kind: ExprKind::Float(0.5), .. }), rest)) => {
                arguments.push(expression::chain(cx, first, rest)?);
                "_rounded_root"
            }
            _ => return Ok(None),
        },
        ExprKind::Call(call) => {
            let name = match (builtin_name(cx, &call.function).as_deref(), call.arguments.len()) {
                (Some("math.sqrt"), 1) => "_rounded_root",
                (Some("math.pow"), 2) => "_rounded_power",
                (Some("math.log2"), 1) => "_rounded_log2",
                (Some("math.log10"), 1) => "_rounded_log10",
                _ => return Ok(None),
            };
            for argument in &call.arguments {
                arguments.push(kept(cx, argument)?);
            }
            name
        }
        _ => return Ok(None),
    };
    prelude(cx, name, arguments).map(Some)
}

pub(super) fn value(cx: &mut Context, function: Value, arguments: Arguments) -> Flow<Value> {
    join::split(cx, function, &mut |cx, function| match function {
        Value::Function(function) => closure(cx, &function, arguments.clone()),
        Value::Builtin(name) => builtin::call(cx, &name, arguments.clone()),
        Value::Method(receiver, name) => {
            join::split(cx, (*receiver).clone(), &mut |cx, receiver| {
                if receiver == Value::None {
                    return Err(cx.raise(&format!("`None` has no method `{name}`")));
                }
                let name = format!("{}.{name}", receiver.type_name());
                let mut arguments = arguments.clone();
                arguments.positional.insert(0, receiver);
                builtin::call(cx, &name, arguments)
            })
        }
        _ => Err(super::arithmetic::wrong_type(cx, &function, "called")),
    })
}

/// Calls a function of the prelude.
pub(super) fn prelude(cx: &mut Context, name: &str, arguments: Vec<Value>) -> Flow<Value> {
    let function = cx.prelude[name].clone();
    closure(cx, &function, arguments.into())
}

pub(super) fn closure(
    cx: &mut Context,
    closure: &Rc<Closure>,
    arguments: Arguments,
) -> Flow<Value> {
    let (function, arguments) = (&closure.function, bind(cx, closure, arguments)?);
    if function.yields {
        let closure = Some(closure.clone());
        let generator = Generator { serial: cx.serial(), closure, arguments, words: false };
        return cx.keep(Value::Generator(Rc::new(generator)));
    }
    if function.built_in {
        return inline(cx, closure, arguments, None);
    }
    if recursion::is_open(cx, closure) {
        return recursion::call(cx, closure, arguments);
    }
    if !is_open(cx, closure)
        && let Some(result) = sharing::call(cx, closure, &arguments)?
    {
        return Ok(result);
    }
    if !cx.recursive.iter().any(|other| Rc::ptr_eq(other, function)) {
        if is_open(cx, closure) {
            return Err(Stop::Recursive(function.clone()));
        }
        cx.spend(cx.state.variables.len())?;
        let snapshot = cx.snapshot();
        match inline(cx, closure, arguments.clone(), None) {
            Err(Stop::Recursive(other)) if Rc::ptr_eq(&other, function) => cx.recursive.push(other),
            result => return result,
        }
        cx.restore(&snapshot);
    }
    recursion::call(cx, closure, arguments)
}

/// Whether `frame` is a call of `closure`.
pub(super) fn is_call_of(frame: &Frame, closure: &Closure) -> bool {
    Rc::ptr_eq(&frame.function, &closure.function)
        && frame.parent.as_ref().map(Rc::as_ptr) == closure.parent.as_ref().map(Rc::as_ptr)
}

fn is_open(cx: &Context, closure: &Closure) -> bool {
    let mut open = std::iter::successors(Some(&cx.scope), |scope| scope.caller.as_ref());
    open.any(|scope| is_call_of(&scope.frame, closure))
}

/// A value for each parameter, and then one for `*rest` if there is that.
fn bind(cx: &mut Context, closure: &Closure, arguments: Arguments) -> Flow<Vec<Value>> {
    let function = &closure.function;
    let name = if function.built_in {
        function.name.replacen('_', ".", 1)
    } else {
        function.name.to_string()
    };
    let Arguments { mut positional, keywords } = arguments;
    let rest = positional.split_off(positional.len().min(function.positional));
    if !rest.is_empty() && function.rest.is_none() {
        return Err(cx.refuse(&format!("`{name}` does not take this many arguments"), ""));
    }
    let mut values: Vec<_> = positional.into_iter().map(Some).collect();
    values.resize(function.parameters.len(), None);
    for (keyword, value) in keywords {
        match function.parameters.iter().position(|parameter| *parameter == keyword) {
            Some(at) if values[at].is_none() => values[at] = Some(value),
            _ => return Err(cx.refuse(&format!("`{name}` does not take `{keyword}` here"), "")),
        }
    }
    let mut bound = Vec::new();
    for (parameter, value) in function.parameters.iter().zip(values) {
        let default = || Some(closure.defaults.iter().find(|d| d.0 == *parameter)?.1.clone());
        let Some(value) = value.or_else(default) else {
            return Err(cx.refuse(&format!("`{name}` needs an argument for `{parameter}`"), ""));
        };
        bound.push(cx.keep_as(parameter, value)?);
    }
    bound.extend(function.rest.as_ref().map(|_| Value::tuple(rest)));
    Ok(bound)
}

/// Writes out a function's body. A generator gives its items to `consumer`.
pub(super) fn inline(
    cx: &mut Context,
    closure: &Closure,
    arguments: Vec<Value>,
    consumer: Option<Consumer>,
) -> Flow<Value> {
    if consumer.is_some() && !closure.function.built_in && is_open(cx, closure) {
        return Err(cx.refuse(
            "a generator that calls itself is outside the subset",
            "print or append each item",
        ));
    }
    let (generator, mut frame) = (consumer.is_some(), None);
    let result = join::labelled(cx, |cx, label| {
        let scope = enter(cx, closure, Some(label), consumer);
        frame = Some(scope.frame.clone());
        run(cx, scope, arguments)
    })?;
    // A generator's items may still use its variables, as may a function that is returned.
    if let Some(frame) = frame.filter(|_| !generator && !result.may_hold_frame()) {
        cx.state.drop_frames(frame.serial, |key| key.frame != frame.serial);
        frame.ended.set(true);
    }
    Ok(result)
}

/// The scope of a new call.
pub(super) fn enter(
    cx: &mut Context,
    closure: &Closure,
    on_return: Option<Label>,
    consumer: Option<Consumer>,
) -> Scope {
    let (function, parent) = (closure.function.clone(), closure.parent.clone());
    let frame = Rc::new(Frame { serial: cx.serial(), function, parent, ended: Cell::new(false) });
    let caller = Some(cx.scope.clone());
    Scope { frame, caller, on_return, on_break: None, on_continue: None, consumer }
}

/// Translates the body of the function that `scope` is a call of.
pub(super) fn run(cx: &mut Context, scope: Scope, arguments: Vec<Value>) -> Flow<Value> {
    let function = scope.frame.function.clone();
    cx.within(scope, |cx| {
        for (name, value) in function.parameters.iter().chain(&function.rest).zip(arguments) {
            scope::store(cx, name, value)?;
        }
        statement::check(cx, &function)?;
        statement::block(cx, &function.body).map(|()| Value::None)
    })
}
