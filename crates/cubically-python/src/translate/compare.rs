//! Comparisons, `is` and `in`.

use oddball_cubically_ir::statements::{Binary, Expression};

use super::context::Context;
use super::integer::{self, apply, not};
use super::merge::every;
use super::sequence::{Node, Sequence};
use super::stop::Flow;
use super::value::Value;
use super::{access, arithmetic, call, join};
use crate::syntax::tree::CmpOp;

/// `in` compares with up to this many runs of listed items in turn. More are shorter as a loop.
const MAX_LISTED: usize = 16;

/// The result, as an expression that is 0 or 1.
pub(super) fn compare(
    cx: &mut Context,
    operator: CmpOp,
    left: Value,
    right: Value,
) -> Flow<Expression> {
    let result = join::split_all(cx, vec![left, right], &mut |cx, both| {
        let (left, right) = (&both[0], &both[1]);
        for operand in &both {
            if matches!(operand, Value::Builtin(name) if !super::builtin::exists(cx, name)) {
                return Err(arithmetic::wrong_type(cx, operand, "compared"));
            }
        }
        let result = cx.step(cx.span, |cx| match operator {
            CmpOp::Eq => equal(cx, left, right),
            CmpOp::NotEq => equal(cx, left, right).map(not),
            CmpOp::Is => identical(cx, left, right),
            CmpOp::IsNot => identical(cx, left, right).map(not),
            CmpOp::In => contains(cx, right, left),
            CmpOp::NotIn => contains(cx, right, left).map(not),
            CmpOp::Lt => order(cx, Binary::Less, left, right),
            CmpOp::LtE => order(cx, Binary::LessOrEqual, left, right),
            CmpOp::Gt => order(cx, Binary::Greater, left, right),
            CmpOp::GtE => order(cx, Binary::GreaterOrEqual, left, right),
        });
        result.map(Value::boolean)
    })?;
    arithmetic::integer(cx, result)
}

fn by_prelude(cx: &mut Context, name: &str, left: &Value, right: &Value) -> Flow<Expression> {
    let result = call::prelude(cx, name, vec![left.clone(), right.clone()])?;
    arithmetic::integer(cx, result)
}

/// Two integers that are in the same order as the two values, if there are such.
fn as_integers(left: &Value, right: &Value) -> Option<(Expression, Expression)> {
    let known = |order: std::cmp::Ordering| ((order as i32).into(), 0.into());
    match (left, right) {
        (Value::Number(a), Value::Number(b)) => Some((a.value.clone(), b.value.clone())),
        (Value::Wide(a), Value::Wide(b)) => Some(known(a.cmp(b))),
        (Value::Wide(a), Value::Number(_)) => Some(known(a.cmp(&0))),
        (Value::Number(_), Value::Wide(b)) => Some(known(0.cmp(b))),
        (Value::Text(a), Value::Text(b)) => match (a.as_codes(), b.as_codes()) {
            (Some(a), Some(b)) => Some(known(a.cmp(b))),
            _ => a.as_short().zip(b.as_short()),
        },
        _ => None,
    }
}

fn equal(cx: &mut Context, left: &Value, right: &Value) -> Flow<Expression> {
    if let Some((a, b)) = as_integers(left, right) {
        return Ok(apply(Binary::Equal, a, b));
    }
    match (left, right) {
        _ if left.type_name() != right.type_name() => Ok(0.into()),
        (Value::None, _) => Ok(1.into()),
        (Value::Builtin(a), Value::Builtin(b)) => Ok(i32::from(a == b).into()),
        (Value::Text(a), Value::Text(b)) => equal_texts(cx, a, b),
        (Value::Tuple(a), Value::Tuple(b)) if a.len() != b.len() => Ok(0.into()),
        (Value::Tuple(a), Value::Tuple(b)) => {
            let pairs = a.iter().zip(b.iter());
            let each = pairs.map(|(a, b)| compare(cx, CmpOp::Eq, a.clone(), b.clone()));
            Ok(integer::combine(Binary::And, 1, &each.collect::<Flow<Vec<_>>>()?))
        }
        _ if matches!(left.type_name(), "list" | "tuple" | "range") => {
            by_prelude(cx, "_equal", left, right)
        }
        _ => Err(arithmetic::wrong_type(cx, left, "compared")),
    }
}

fn equal_texts(cx: &mut Context, a: &Sequence, b: &Sequence) -> Flow<Expression> {
    let (a, b) = if a.as_codes().is_some() { (b, a) } else { (a, b) };
    let (left, right) = (Value::Text(a.clone()), Value::Text(b.clone()));
    let lengths = apply(Binary::Equal, a.length.clone(), b.length.clone());
    for (a, b) in [(a, b), (b, a)] {
        if let Node::Digits { value, base, signed } = &*a.node
            && *b.reversed().node == *a.node
            && (*signed || cx.is_natural(value))
        {
            let [value, base] = [value.clone(), (*base).into()].map(Value::integer);
            return by_prelude(cx, "_is_palindrome", &value, &base);
        }
    }
    match (&*a.node, b.as_codes()) {
        _ if lengths == 0.into() => Ok(lengths),
        (_, Some([])) => Ok(lengths),
        (_, Some(_)) if a.as_short().is_some() => Ok(0.into()),
        (Node::Choice(tag, all), Some(_)) => {
            let case = &mut |cx: &mut Context, at: usize| {
                equal(cx, &Value::Text(all[at].clone()), &right).map(Value::boolean)
            };
            let result = join::cases(cx, tag, all.len(), case)?;
            arithmetic::integer(cx, result)
        }
        (Node::Stored(_), Some(_)) => by_prelude(cx, "_equal_in_one_pass", &left, &right),
        _ => by_prelude(cx, "_equal", &left, &right),
    }
}

fn order(cx: &mut Context, operator: Binary, left: &Value, right: &Value) -> Flow<Expression> {
    if let Some((a, b)) = as_integers(left, right) {
        return Ok(apply(operator, a, b));
    }
    if *left == Value::None || *right == Value::None {
        return Err(arithmetic::wrong_type(cx, &Value::None, "ordered"));
    }
    let (a, b) = (left.type_name(), right.type_name());
    if a != b || !matches!(a, "str" | "list" | "tuple") {
        return Err(cx.refuse(&format!("`{a}` and `{b}` have no order"), ""));
    }
    Ok(apply(operator, by_prelude(cx, "_order", left, right)?, 0))
}

fn identical(cx: &mut Context, left: &Value, right: &Value) -> Flow<Expression> {
    let is_literal = |value: &Value| [0, 1].iter().any(|&truth| *value == Value::boolean(truth));
    match (left, right) {
        (Value::None | Value::Builtin(_), _) | (_, Value::None | Value::Builtin(_)) => {
            Ok(i32::from(left == right).into())
        }
        (Value::Number(a), Value::Number(b)) if is_literal(left) || is_literal(right) => {
            let both = a.boolean.clone().zip(b.boolean.clone());
            let (x, y) = both.ok_or_else(|| cx.refusal(super::output::MIXED))?;
            let same = apply(Binary::Equal, a.value.clone(), b.value.clone());
            Ok(integer::combine(Binary::And, 1, &[x, y, same]))
        }
        _ if left.type_name() != right.type_name() => Ok(0.into()),
        _ => Err(cx.refuse("`is` works only with `None`, `True` and `False`", "write `==`")),
    }
}

fn contains(cx: &mut Context, haystack: &Value, needle: &Value) -> Flow<Expression> {
    let needle = &cx.keep(needle.clone())?;
    let code = |value: &Value| match (value, needle) {
        (Value::Number(number), Value::Number(_)) => Some(number.value.clone()),
        (_, Value::Text(_)) => value.as_character(),
        _ => None,
    };
    match (haystack, needle) {
        (Value::Range(range), Value::Number(_)) => {
            let bounds = Value::tuple(range.iter().cloned().map(Value::integer).collect());
            return by_prelude(cx, "_in_range", &bounds, needle);
        }
        (Value::Text(_), Value::Text(_)) if needle.as_character().is_none() => {
            return by_prelude(cx, "_in_text", haystack, needle);
        }
        (Value::Text(_), _) if needle.type_name() != "str" => {
            return Err(arithmetic::wrong_type(cx, needle, "looked for in a text"));
        }
        _ => {}
    }
    let listed = access::sequence(cx, haystack)?.and_then(|items| access::known_items(&items));
    if let (Some(listed), Some(needle)) = (&listed, code(needle))
        && let Some(mut constants) = every(listed, |item| code(item)?.as_constant())
    {
        constants.sort_unstable();
        constants.dedup();
        let runs: Vec<_> = constants.chunk_by(|a, b| a + 1 == *b).collect();
        if runs.len() <= MAX_LISTED {
            let test = |run: &&[i32]| integer::between(&needle, run[0], run[run.len() - 1]);
            return Ok(integer::combine(Binary::Or, 0, &runs.iter().map(test).collect::<Vec<_>>()));
        }
    }
    if let Some(listed) = listed.filter(|listed| listed.len() <= MAX_LISTED) {
        let each = listed.into_iter().map(|item| compare(cx, CmpOp::Eq, needle.clone(), item));
        return Ok(integer::combine(Binary::Or, 0, &each.collect::<Flow<Vec<_>>>()?));
    }
    by_prelude(cx, "_contains", haystack, needle)
}
