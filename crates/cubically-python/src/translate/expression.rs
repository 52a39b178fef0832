//! Evaluates expressions.

use std::rc::Rc;

use oddball_cubically_ir::statements::{Binary, Expression};

use super::context::Context;
use super::integer::{self, apply};
use super::sequence::Sequence;
use super::stop::Flow;
use super::value::{Closure, Generator, Number, Value};
use super::{access, arithmetic, builtin, call, compare, format, input, join, list, scope};
use crate::syntax::tree::{BoolOp, CmpOp, Expr, ExprKind, Operator, Refusal, UnaryOp};

pub(super) fn evaluate(cx: &mut Context, expr: &Expr) -> Flow<Value> {
    cx.step(expr.span, |cx| {
        if let Some(value) = input::read(cx, expr)? {
            return Ok(value);
        }
        match &expr.kind {
            ExprKind::None => Ok(Value::None),
            ExprKind::Boolean(value) => Ok(Value::boolean(i32::from(*value))),
            ExprKind::Integer(value) => Ok(Value::constant(*value)),
            ExprKind::Float(_) => Err(cx.refusal(Refusal::FLOAT)),
            ExprKind::Text(text) => Ok(literal(cx, text)),
            ExprKind::Format(pieces) => format::f_string(cx, pieces).map(Value::Text),
            ExprKind::Name(name) => scope::load(cx, name),
            ExprKind::Imported(name) => Ok(builtin::imported(name)),
            ExprKind::Unary(UnaryOp::Not, operand) => {
                Ok(Value::boolean(integer::not(condition(cx, operand)?)))
            }
            ExprKind::Unary(operator, operand) => {
                let operand = evaluate(cx, operand)?;
                arithmetic::unary(cx, *operator, operand)
            }
            ExprKind::Chain(first, rest) => chain(cx, first, rest),
            ExprKind::Compare(first, rest) => {
                let first = evaluate(cx, first)?;
                comparisons(cx, first, rest).map(Value::boolean)
            }
            ExprKind::Logic(operator, operands) => logic(cx, *operator, operands, evaluate),
            ExprKind::If(parts) => {
                let [test, then, otherwise] = &**parts;
                let test = condition(cx, test)?;
                join::branch(cx, test, &mut |cx| evaluate(cx, then), &mut |cx| {
                    evaluate(cx, otherwise)
                })
            }
            ExprKind::Walrus(name, value) => {
                let value = kept(cx, value)?;
                scope::store(cx, name, value.clone()).map(|()| value)
            }
            ExprKind::Tuple(items) | ExprKind::List(items) => {
                let items = display(cx, items)?;
                list::new(cx, items, matches!(expr.kind, ExprKind::Tuple(_)))
            }
            ExprKind::Starred(_) => Err(cx.refuse("`*` cannot be used here", "")),
            ExprKind::Index(items, at) => {
                let (items, at) = (evaluate(cx, items)?, evaluate(cx, at)?);
                index(cx, items, at)
            }
            ExprKind::Slice(items, bounds) => {
                let mut all = vec![evaluate(cx, items)?];
                all.extend(slice_bounds(cx, bounds)?);
                join::split_all(cx, all, &mut |cx, all| slice(cx, &all[0], &all[1..]))
            }
            ExprKind::Attribute(owner, name) => Ok(match kept(cx, owner)? {
                Value::Builtin(module) => builtin::imported(&format!("{module}.{name}")),
                receiver => Value::Method(Rc::new(receiver), name.clone()),
            }),
            ExprKind::Call(source) => call::evaluate(cx, source),
            ExprKind::Lambda(function, defaults) => {
                let defaults = defaults.iter().map(|(name, e)| Ok((name.clone(), kept(cx, e)?)));
                let defaults = defaults.collect::<Flow<_>>()?;
                let (function, parent) = (function.clone(), Some(cx.scope.frame.clone()));
                Ok(Value::Function(Rc::new(Closure { function, parent, defaults })))
            }
            ExprKind::Comprehension { list: true, .. } => {
                let generator = lazily(cx, expr)?;
                builtin::list(cx, generator)
            }
            ExprKind::Comprehension { list: false, .. } => lazily(cx, expr),
            ExprKind::Numerals(words) => evaluate(cx, words),
            ExprKind::Refused(refusal) => Err(cx.refusal(*refusal)),
        }
    })
}

/// Evaluates `expr` to a value that can be kept.
pub(super) fn kept(cx: &mut Context, expr: &Expr) -> Flow<Value> {
    let value = evaluate(cx, expr)?;
    cx.keep(value)
}

/// Evaluates `expr` for something that at once goes through all of it, and has no effects of its
/// own. A list comprehension then need not be stored.
pub(super) fn lazily(cx: &mut Context, expr: &Expr) -> Flow<Value> {
    match &expr.kind {
        ExprKind::Comprehension { function, iterable, .. } if !input::reads_numbers(cx, expr) => {
            let arguments = vec![kept(cx, iterable)?];
            let (function, parent) = (function.clone(), Some(cx.scope.frame.clone()));
            let closure = Some(Rc::new(Closure { function, parent, defaults: Vec::new() }));
            let generator = Generator { serial: cx.serial(), closure, arguments, words: false };
            Ok(Value::Generator(Rc::new(generator)))
        }
        _ => kept(cx, expr),
    }
}

pub(super) fn literal(cx: &mut Context, text: &str) -> Value {
    cx.notes.beyond_ascii |= !text.is_ascii();
    Value::text(text)
}

/// An expression that is not 0 if `expr` is true.
pub(super) fn condition(cx: &mut Context, expr: &Expr) -> Flow<Expression> {
    let value = match &expr.kind {
        ExprKind::Logic(operator, operands) => cx.step(expr.span, |cx| {
            logic(cx, *operator, operands, |cx, operand| {
                Ok(Value::boolean(integer::to_boolean(condition(cx, operand)?)))
            })
        })?,
        _ => evaluate(cx, expr)?,
    };
    cx.step(expr.span, |cx| arithmetic::truth(cx, value))
}

pub(super) fn chain(cx: &mut Context, first: &Expr, rest: &[(Operator, Expr)]) -> Flow<Value> {
    let mut left = evaluate(cx, first)?;
    for (operator, right) in rest {
        let mut span = first.span;
        span.end = right.span.end;
        let right = evaluate(cx, right)?;
        left = cx.step(span, |cx| arithmetic::binary(cx, *operator, left, right))?;
    }
    Ok(left)
}

fn comparisons(cx: &mut Context, left: Value, links: &[(CmpOp, Expr)]) -> Flow<Expression> {
    let Some(((operator, right), rest)) = links.split_first() else { return Ok(1.into()) };
    let right = if rest.is_empty() { evaluate(cx, right)? } else { kept(cx, right)? };
    let holds = compare::compare(cx, *operator, left, right.clone())?;
    if rest.is_empty() {
        return Ok(holds);
    }
    let rest = &mut |cx: &mut Context| {
        cx.step(cx.span, |cx| comparisons(cx, right.clone(), rest)).map(Value::boolean)
    };
    let result = join::branch(cx, holds, rest, &mut |_| Ok(Value::boolean(0)))?;
    arithmetic::integer(cx, result)
}

fn logic(
    cx: &mut Context,
    operator: BoolOp,
    operands: &[Expr],
    operand: fn(&mut Context, &Expr) -> Flow<Value>,
) -> Flow<Value> {
    let mut left = operand(cx, &operands[0])?;
    for right in &operands[1..] {
        // Where the left operand is the result, its value is often known.
        let result = match (&left, operator) {
            (Value::Number(Number { boolean, .. }), BoolOp::And) => {
                Value::Number(Number { value: 0.into(), boolean: boolean.clone() })
            }
            (Value::Number(number), BoolOp::Or) if number.boolean == Some(1.into()) => {
                Value::boolean(1)
            }
            _ => {
                left = cx.keep(left)?;
                left.clone()
            }
        };
        let test = arithmetic::truth(cx, left)?;
        let (go_on, stop): (join::Path, join::Path) =
            (&mut |cx| operand(cx, right), &mut |_| Ok(result.clone()));
        left = match operator {
            BoolOp::And => join::branch(cx, test, go_on, stop)?,
            BoolOp::Or => join::branch(cx, test, stop, go_on)?,
        };
    }
    Ok(left)
}

/// The items of `[a, *b, c]`.
fn display(cx: &mut Context, items: &[Expr]) -> Flow<Sequence> {
    let mut parts = Vec::new();
    let is_starred = |item: &Expr| matches!(item.kind, ExprKind::Starred(_));
    for run in items.chunk_by(|a, b| !is_starred(a) && !is_starred(b)) {
        let part = match &run[0].kind {
            ExprKind::Starred(inner) => {
                let value = lazily(cx, inner)?;
                builtin::list(cx, value)?
            }
            _ => Value::tuple(run.iter().map(|item| kept(cx, item)).collect::<Flow<_>>()?),
        };
        parts.push(part);
    }
    let parts = parts.into_iter().map(|part| access::all_items(cx, part));
    Ok(Sequence::concatenate(&parts.collect::<Flow<Vec<_>>>()?))
}

pub(super) fn index(cx: &mut Context, items: Value, at: Value) -> Flow<Value> {
    let at = arithmetic::integer(cx, at)?;
    let at = cx.pin(at);
    join::split(cx, items, &mut |cx, items| {
        if let Value::Generator(words) = &items
            && words.words
        {
            let arguments = words.arguments.iter().cloned().chain([Value::integer(at.clone())]);
            return call::prelude(cx, "_word", arguments.collect());
        }
        let sequence = access::sequence(cx, &items)?;
        let items = sequence.ok_or_else(|| arithmetic::wrong_type(cx, &items, "indexed"))?;
        let at = access::position(cx, &items, at.clone())?;
        access::item(cx, &items, at)
    })
}

pub(super) fn slice_bounds(cx: &mut Context, bounds: &[Expr; 3]) -> Flow<Vec<Value>> {
    bounds.iter().map(|bound| kept(cx, bound)).collect()
}

/// A bound of a slice, unless it is left out.
pub(super) fn optional(cx: &mut Context, bound: &Value) -> Flow<Option<Expression>> {
    (*bound != Value::None).then(|| arithmetic::integer(cx, bound.clone())).transpose()
}

fn slice(cx: &mut Context, value: &Value, bounds: &[Value]) -> Flow<Value> {
    let ends = [optional(cx, &bounds[0])?, optional(cx, &bounds[1])?];
    let step = optional(cx, &bounds[2])?.unwrap_or(1.into());
    if let Value::Range(range) = value
        && ends == [None, None]
        && step == (-1).into()
        && range[2].as_constant().is_some_and(|step| step.unsigned_abs() == 1)
    {
        return call::prelude(
            cx,
            "_reversed_range",
            range.iter().cloned().map(Value::integer).collect(),
        );
    }
    let items = arithmetic::sequence(cx, value, "sliced")?;
    cx.require(apply(Binary::NotEqual, step.clone(), 0), "the step of a slice is 0")?;
    let forward =
        if cx.is_natural(&step) { 1.into() } else { apply(Binary::Greater, step.clone(), 0) };
    let take = |cx: &mut Context, forward| {
        access::slice(cx, &items, ends.clone(), step.clone(), forward).map(Value::Text)
    };
    let sliced = join::branch(cx, forward, &mut |cx| take(cx, true), &mut |cx| take(cx, false))?;
    let sliced = arithmetic::sequence(cx, &sliced, "sliced")?;
    arithmetic::like(cx, value, sliced)
}
