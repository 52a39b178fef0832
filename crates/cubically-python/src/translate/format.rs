//! f-strings, `format`, and the `%` of texts.

use oddball_cubically_ir::statements::{Binary, Expression, Unary};

use super::call::{self, Arguments};
use super::context::Context;
use super::expression::{kept, literal};
use super::integer::{add, apply, subtract};
use super::sequence::{Node, Sequence};
use super::stop::{Flow, Stop};
use super::value::Value;
use super::{access, arithmetic, join, output};
use crate::syntax::tree::{Piece, Refusal};

/// Stands in a specification for a width that is not constant. It is for private use in Unicode.
const WIDTH: char = '\u{F8FF}';
/// In a wider field than this, a loop counts the digits in less code than comparisons do.
const NARROW: i32 = 3;

/// A format specification.
struct Spec {
    fill: Option<char>,
    align: Option<char>,
    sign: Option<char>,
    alternate: bool,
    zero: bool,
    width: Expression,
    kind: Option<char>,
}

fn unsupported(cx: &Context) -> Stop {
    let help = "use a fill, an alignment, a sign, `#`, `0`, a width, and one of `bcdosxX`";
    cx.refuse("this format is outside the subset", help)
}

/// Takes the first character of `text`, if it is one of `set`.
fn take(text: &mut &str, set: &str) -> Option<char> {
    let first = text.chars().next().filter(|c| set.contains(*c))?;
    *text = &text[first.len_utf8()..];
    Some(first)
}

/// Takes the digits at the start of `text`, as a number.
fn take_number(text: &mut &str) -> Option<i32> {
    let (digits, rest) =
        text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()));
    let number = digits.parse().ok()?;
    *text = rest;
    Some(number)
}

fn parse(cx: &Context, mut text: &str, variable_width: Option<Expression>) -> Flow<Spec> {
    const ALIGNMENTS: &str = "<>^=";
    let fill =
        text.chars().next().filter(|_| text.chars().nth(1).is_some_and(|c| ALIGNMENTS.contains(c)));
    text = &text[fill.map_or(0, char::len_utf8)..];
    let (align, sign) = (take(&mut text, ALIGNMENTS), take(&mut text, "+- "));
    let (alternate, zero) = (take(&mut text, "#").is_some(), take(&mut text, "0").is_some());
    let width = match (text.strip_prefix(WIDTH), variable_width) {
        (Some(rest), Some(width)) => {
            text = rest;
            width
        }
        (_, None) => take_number(&mut text).unwrap_or(0).into(),
        _ => return Err(unsupported(cx)),
    };
    let kind = take(&mut text, "bcdosxX");
    if text.ends_with(['e', 'E', 'f', 'F', 'g', 'G', '%']) {
        return Err(cx.refusal(Refusal::FLOAT));
    }
    if !text.is_empty() {
        return Err(unsupported(cx));
    }
    Ok(Spec { fill, align, sign, alternate, zero, width, kind })
}

pub(super) fn f_string(cx: &mut Context, pieces: &[Piece]) -> Flow<Sequence> {
    let mut parts = Vec::new();
    for piece in pieces {
        let (value, repr, spec) = match piece {
            Piece::Literal(text) => (literal(cx, text), false, &[][..]),
            Piece::Field { value, repr, spec } => (kept(cx, value)?, *repr, &spec[..]),
        };
        let value = if repr { Value::Text(output::to_text(cx, value, true)?) } else { value };
        let (mut text, mut width) = (String::new(), None);
        for piece in spec {
            let value = match piece {
                Piece::Literal(part) => literal(cx, part),
                Piece::Field { value, repr: false, spec } if spec.is_empty() => kept(cx, value)?,
                Piece::Field { .. } => return Err(unsupported(cx)),
            };
            match &value {
                Value::Number(number)
                    if number.boolean == Some(0.into()) && !value.is_constant() =>
                {
                    if width.replace(number.value.clone()).is_some() {
                        return Err(unsupported(cx));
                    }
                    text.push(WIDTH);
                }
                _ => {
                    let part = Value::Text(output::to_text(cx, value, false)?).as_string();
                    text.push_str(&part.ok_or_else(|| unsupported(cx))?);
                }
            }
        }
        if let Some(width) = width.as_mut() {
            // A `-` there is read as the sign option, unless one has been given.
            *width = cx.pin(Expression::unary(Unary::Abs, width.clone()));
        }
        parts.push(formatted(cx, value, &text, width)?);
    }
    Ok(Sequence::concatenate(&parts))
}

/// `format(value, spec)`
pub(super) fn formatted(
    cx: &mut Context,
    value: Value,
    spec: &str,
    width: Option<Expression>,
) -> Flow<Sequence> {
    if spec.is_empty() {
        return output::to_text(cx, value, false);
    }
    let spec = parse(cx, spec, width)?;
    apply_spec(cx, value, &spec)
}

fn apply_spec(cx: &mut Context, value: Value, spec: &Spec) -> Flow<Sequence> {
    let text = join::split(cx, value, &mut |cx, value| {
        let (sign, body, align) = match (&value, spec.kind) {
            (Value::Text(text), None | Some('s')) if spec.sign.is_none() && !spec.alternate => {
                (Sequence::empty(), text.clone(), '<')
            }
            (Value::Number(number), kind) if kind != Some('s') => {
                let (sign, body) = number_parts(cx, &number.value, spec)?;
                (sign, body, if spec.zero { '=' } else { '>' })
            }
            _ => return Err(arithmetic::wrong_type(cx, &value, "formatted this way")),
        };
        let align = spec.align.unwrap_or(align);
        let fill = Sequence::character(
            (spec.fill.unwrap_or(if spec.zero { '0' } else { ' ' }) as i32).into(),
        );
        let gap = match spec.width.as_constant() {
            Some(0) => 0.into(),
            _ => cx.pin(subtract(
                subtract(spec.width.clone(), sign.length.clone()),
                length_up_to(&body, &spec.width),
            )),
        };
        let half = apply(Binary::Divide, gap.clone(), 2);
        let [before, within, after] = match align {
            '<' => [0.into(), 0.into(), gap],
            '>' => [gap, 0.into(), 0.into()],
            '=' => [0.into(), gap, 0.into()],
            _ => [half.clone(), 0.into(), subtract(gap, half)],
        }
        .map(|count| access::repeat(cx, &fill, count));
        Ok(Value::Text(Sequence::concatenate([&before, &sign, &within, &body, &after])))
    })?;
    arithmetic::sequence(cx, &text, "formatted")
}

/// The length of a text, or anything from `width` up if it is that long.
fn length_up_to(text: &Sequence, width: &Expression) -> Expression {
    let (&Node::Digits { ref value, base, signed }, Some(width @ 1..=NARROW)) =
        (&*text.node, width.as_constant())
    else {
        return text.length.clone();
    };
    let compare = |operator, bound: i32| apply(operator, value.clone(), bound);
    let places = (1..width as u32).map(|exponent| base.pow(exponent));
    let digits = places.flat_map(|place| {
        [compare(Binary::GreaterOrEqual, place), compare(Binary::LessOrEqual, -place)]
    });
    digits.chain(signed.then(|| compare(Binary::Less, 0))).fold(1.into(), add)
}

/// The sign and prefix of a number, and its digits.
fn number_parts(cx: &mut Context, value: &Expression, spec: &Spec) -> Flow<(Sequence, Sequence)> {
    let (base, prefix) = match spec.kind {
        Some('c') => {
            let character =
                super::builtin::call(cx, "chr", vec![Value::integer(value.clone())].into())?;
            return Ok((Sequence::empty(), arithmetic::sequence(cx, &character, "formatted")?));
        }
        Some('b') => (2, "0b"),
        Some('o') => (8, "0o"),
        Some('x') => (16, "0x"),
        Some('X') => (16, "0X"),
        _ => (10, ""),
    };
    let positive = spec.sign.filter(|sign| *sign != '-').map_or(String::new(), String::from);
    let negative =
        if cx.is_natural(value) { 0.into() } else { apply(Binary::Less, value.clone(), 0) };
    // The machine prints a decimal number with its sign in one command.
    let split = spec.align == Some('=') || (spec.zero && spec.align.is_none());
    if base == 10 && positive.is_empty() && (!split || negative == 0.into()) {
        return Ok((Sequence::empty(), output::digits(cx, value, base, true)?));
    }
    let (minus, plus) = (Value::text("-"), Value::text(&positive));
    let sign = join::branch(cx, negative, &mut |_| Ok(minus.clone()), &mut |_| Ok(plus.clone()))?;
    let sign = arithmetic::sequence(cx, &sign, "formatted")?;
    let mut digits = output::digits(cx, value, base, false)?;
    if spec.kind == Some('X') {
        let upper = call::prelude(cx, "str_upper", vec![Value::Text(digits)])?;
        digits = arithmetic::sequence(cx, &upper, "formatted")?;
    }
    Ok((
        Sequence::concatenate([&sign, &Sequence::text(if spec.alternate { prefix } else { "" })]),
        digits,
    ))
}

pub(super) fn constant(cx: &Context, format: &Value) -> Flow<String> {
    format
        .as_string()
        .ok_or_else(|| cx.refuse("a format must be a constant text", "write an f-string"))
}

/// `format % values`
pub(super) fn percent(cx: &mut Context, format: &Value, values: &Value) -> Flow<Value> {
    let format = constant(cx, format)?;
    let values = match values {
        Value::Tuple(values) => values.to_vec(),
        _ if values.type_name() == "tuple" => return Err(unsupported(cx)),
        _ => vec![cx.keep(values.clone())?],
    };
    let (mut values, mut rest, mut parts) = (values.into_iter(), &format[..], Vec::new());
    while let Some((before, after)) = rest.split_once('%') {
        parts.push(Sequence::text(before));
        rest = after;
        if take(&mut rest, "%").is_some() {
            parts.push(Sequence::text("%"));
            continue;
        }
        let flags: String = std::iter::from_fn(|| take(&mut rest, "-+ #0")).collect();
        let width = match take(&mut rest, "*") {
            Some(_) => {
                let width = values.next().ok_or_else(|| unsupported(cx))?;
                let width = arithmetic::integer(cx, width)?;
                // A negative width aligns to the left.
                Some(width).filter(|width| cx.is_natural(width)).ok_or_else(|| unsupported(cx))?
            }
            None => take_number(&mut rest).unwrap_or(0).into(),
        };
        let kind = take(&mut rest, "cdiorsxX").ok_or_else(|| unsupported(cx))?;
        let mut value = values.next().ok_or_else(|| cx.raise("the format needs more values"))?;
        let align = flags.contains('-').then_some('<');
        let mut spec = Spec {
            fill: None,
            align,
            sign: None,
            alternate: false,
            zero: false,
            width,
            kind: None,
        };
        if matches!(kind, 'r' | 's') || (kind == 'c' && value.as_character().is_some()) {
            value = Value::Text(output::to_text(cx, value, kind == 'r')?);
            spec.align = align.or(Some('>'));
        } else {
            spec.kind = Some(if kind == 'i' { 'd' } else { kind });
            spec.sign = ['+', ' '].into_iter().find(|sign| flags.contains(*sign));
            spec.alternate = flags.contains('#');
            spec.zero = flags.contains('0') && align.is_none() && kind != 'c';
        }
        parts.push(apply_spec(cx, value, &spec)?);
    }
    if values.next().is_some() {
        return Err(cx.refuse("the format does not use all its values", ""));
    }
    parts.push(Sequence::text(rest));
    Ok(Value::Text(Sequence::concatenate(&parts)))
}

/// `format.format(...)`
pub(super) fn method(cx: &mut Context, arguments: Arguments) -> Flow<Value> {
    let Some((format, values)) = arguments.positional.split_first() else {
        return Err(unsupported(cx));
    };
    let format = constant(cx, format)?;
    let (mut rest, mut parts, mut next) = (&format[..], Vec::new(), values.iter());
    while let Some(at) = rest.find(['{', '}']) {
        let (brace, after) = rest[at..].split_at(1);
        parts.push(Sequence::text(&rest[..at]));
        if let Some(after) = after.strip_prefix(brace) {
            parts.push(Sequence::text(brace));
            rest = after;
            continue;
        }
        let (field, after) =
            after.split_once('}').filter(|_| brace == "{").ok_or_else(|| unsupported(cx))?;
        let (name, spec) = field.split_once(':').unwrap_or((field, ""));
        let value = match name.parse::<usize>() {
            _ if name.is_empty() => next.next(),
            Ok(at) => values.get(at),
            Err(_) => {
                arguments.keywords.iter().find(|(key, _)| **key == *name).map(|(_, value)| value)
            }
        };
        let value = value.filter(|_| !spec.contains('{')).ok_or_else(|| unsupported(cx))?;
        parts.push(formatted(cx, value.clone(), spec, None)?);
        rest = after;
    }
    parts.push(Sequence::text(rest));
    Ok(Value::Text(Sequence::concatenate(&parts)))
}
