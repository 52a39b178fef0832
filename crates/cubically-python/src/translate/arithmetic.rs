//! Unary and binary operators, and truth.

use oddball_cubically_ir::statements::{Binary, Expression, Unary};

use super::context::Context;
use super::integer::{self, apply};
use super::sequence::Sequence;
use super::stop::{Flow, Stop};
use super::value::{Number, Value};
use super::{access, builtin, format, join, list};
use crate::syntax::tree::{Operator, Refusal, UnaryOp};

/// An expression with more nodes than this is pinned, so that none grows deep.
const MAX_SIZE: usize = 48;

/// The error for a value that cannot be `done`, as in "indexed".
pub(super) fn wrong_type(cx: &mut Context, value: &Value, done: &str) -> Stop {
    match value {
        Value::None => cx.raise(&format!("`None` cannot be {done}")),
        Value::Wide(_) => cx.refusal(Refusal::TOO_WIDE),
        Value::Builtin(name) if !builtin::exists(cx, name) => builtin::unknown(cx, name),
        Value::Generator(generator) if generator.words => cx.refuse(
            &format!("the list from `split` cannot be {done} here"),
            "loop over it, index it or unpack it",
        ),
        _ => cx.refuse(&format!("a value of type `{}` cannot be {done}", value.type_name()), ""),
    }
}

/// The value as an integer, which it must be.
pub(super) fn integer(cx: &mut Context, value: Value) -> Flow<Expression> {
    let number = join::split(cx, value, &mut |cx, value| match value {
        Value::Number(number) => Ok(Value::integer(number.value)),
        _ => Err(wrong_type(cx, &value, "used as an integer")),
    })?;
    match number {
        Value::Number(number) => Ok(number.value),
        other => Err(wrong_type(cx, &other, "used as an integer")),
    }
}

/// An expression that is not 0 if the value is true.
pub(super) fn truth(cx: &mut Context, value: Value) -> Flow<Expression> {
    let truth = join::split(cx, value, &mut |cx, value| {
        Ok(Value::integer(match &value {
            Value::None => 0.into(),
            Value::Number(number) => number.value.clone(),
            Value::Generator(generator) if generator.words => builtin::length(cx, &value)?,
            Value::Builtin(name) if !builtin::exists(cx, name) => {
                return Err(builtin::unknown(cx, name));
            }
            _ => access::sequence(cx, &value)?.map_or(1.into(), |items| items.truth()),
        }))
    })?;
    integer(cx, truth)
}

pub(super) fn unary(cx: &mut Context, operator: UnaryOp, operand: Value) -> Flow<Value> {
    let operator = match operator {
        UnaryOp::Not => return Ok(Value::boolean(integer::not(truth(cx, operand)?))),
        UnaryOp::UAdd => return binary(cx, Operator::Add, Value::integer(0), operand),
        UnaryOp::USub => Unary::Negate,
        UnaryOp::Invert => Unary::Invert,
    };
    Ok(match operand.as_constant() {
        Some(value) if operator == Unary::Invert => Value::constant(!value),
        Some(value) => Value::constant(value.saturating_neg()),
        None => Value::integer(integer::unary(operator, integer(cx, operand)?)),
    })
}

pub(super) fn binary(
    cx: &mut Context,
    operator: Operator,
    left: Value,
    right: Value,
) -> Flow<Value> {
    join::split_all(cx, vec![left, right], &mut |cx, both| {
        let (left, right) = (&both[0], &both[1]);
        match (operator, left, right) {
            (Operator::Div, ..) => {
                let help = "write `//`, which rounds down";
                Err(cx.refuse("`/` gives a float, and floats are outside the subset", help))
            }
            (_, Value::Number(_) | Value::Wide(_), Value::Number(_) | Value::Wide(_)) => {
                numbers(cx, operator, left, right)
            }
            (Operator::Mod, Value::Text(_), _) => format::percent(cx, left, right),
            (Operator::Mult, Value::Number(count), items)
            | (Operator::Mult, items, Value::Number(count)) => {
                let sequence = sequence(cx, items, "multiplied")?;
                let repeated = access::repeat(cx, &sequence, count.value.clone());
                like(cx, items, repeated)
            }
            (Operator::Add, ..) if left.type_name() == right.type_name() => {
                let parts = [sequence(cx, left, "added")?, sequence(cx, right, "added")?];
                like(cx, left, Sequence::concatenate(&parts))
            }
            _ if *left == Value::None || *right == Value::None => {
                Err(wrong_type(cx, &Value::None, "an operand"))
            }
            (_, unknown @ Value::Builtin(_), _) | (_, _, unknown @ Value::Builtin(_)) => {
                Err(wrong_type(cx, unknown, "an operand"))
            }
            _ => {
                let (a, b) = (left.type_name(), right.type_name());
                let message = format!("`{operator}` does not apply to `{a}` and `{b}`");
                Err(cx.refuse(&message, "convert one of them, as with `str` or `int`"))
            }
        }
    })
}

/// The items of a text, a list or a tuple.
pub(super) fn sequence(cx: &mut Context, value: &Value, done: &str) -> Flow<Sequence> {
    let items = if let Value::Range(_) = value { None } else { access::sequence(cx, value)? };
    items.ok_or_else(|| wrong_type(cx, value, done))
}

/// A new value with these items, of the same type as `model`.
pub(super) fn like(cx: &mut Context, model: &Value, items: Sequence) -> Flow<Value> {
    match model {
        Value::Text(_) => cx.keep(Value::Text(items)),
        _ => list::new(cx, items, model.type_name() == "tuple"),
    }
}

fn numbers(cx: &mut Context, operator: Operator, left: &Value, right: &Value) -> Flow<Value> {
    let operator = match operator {
        Operator::Add => Binary::Add,
        Operator::Sub => Binary::Subtract,
        Operator::Mult => Binary::Multiply,
        Operator::FloorDiv => Binary::Divide,
        Operator::Mod => Binary::Modulo,
        Operator::Pow => Binary::Power,
        Operator::LShift => Binary::ShiftLeft,
        Operator::RShift => Binary::ShiftRight,
        Operator::BitOr => Binary::BitOr,
        Operator::BitXor => Binary::BitXor,
        Operator::BitAnd => Binary::BitAnd,
        Operator::Div | Operator::MatMult => return Err(cx.refuse("`@` is outside the subset", "")),
    };
    match (operator, right.as_constant()) {
        (Binary::Divide | Binary::Modulo, Some(0)) => return Err(cx.raise("it divides by zero")),
        (Binary::ShiftLeft | Binary::ShiftRight, Some(..0)) => {
            return Err(cx.raise("it shifts by a negative count"));
        }
        (Binary::Power, Some(..0)) => return Err(cx.refusal(Refusal::FLOAT)),
        _ => {}
    }
    let (Value::Number(a), Value::Number(b)) = (left, right) else {
        return wide(operator, left, right).ok_or_else(|| cx.refusal(Refusal::TOO_WIDE));
    };
    let mut value = apply(operator, a.value.clone(), b.value.clone());
    if value.as_constant().is_none()
        && let Some(wide) = wide(operator, left, right)
    {
        return Ok(wide);
    }
    if integer::size(&value) > MAX_SIZE {
        value = cx.pin(value);
    }
    let boolean = match (operator, &a.boolean, &b.boolean) {
        (Binary::BitAnd | Binary::BitOr | Binary::BitXor, a, b) => match (a, b) {
            (Some(no), _) | (_, Some(no)) if *no == 0.into() => Some(0.into()),
            (Some(a), Some(b)) => Some(cx.pin(apply(Binary::And, a.clone(), b.clone()))),
            _ => None,
        },
        _ => Some(0.into()),
    };
    Ok(Value::Number(Number { value, boolean }))
}

/// The result, if both operands are known and it fits in 128 bits.
fn wide(operator: Binary, left: &Value, right: &Value) -> Option<Value> {
    let (a, b) = (left.as_constant()?, right.as_constant()?);
    let floor = || Some(a.checked_div(b)? - i128::from(a % b != 0 && (a < 0) != (b < 0)));
    Some(Value::constant(match operator {
        Binary::Add => a.checked_add(b)?,
        Binary::Subtract => a.checked_sub(b)?,
        Binary::Multiply => a.checked_mul(b)?,
        Binary::Divide => floor()?,
        Binary::Modulo => a.checked_sub(floor()?.checked_mul(b)?)?,
        Binary::Power => a.checked_pow(b.try_into().ok()?)?,
        Binary::ShiftLeft => a.checked_mul(2i128.checked_pow(b.try_into().ok()?)?)?,
        Binary::ShiftRight => a >> b.min(127),
        Binary::BitAnd => a & b,
        Binary::BitOr => a | b,
        _ => a ^ b,
    }))
}
