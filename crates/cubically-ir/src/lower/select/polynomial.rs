//! Polynomials in one variable, which need no loop if it is at location 7 or their degree is 2.

use oddball_cubically::language::Operator;

use super::Context;
use super::value::value;
use crate::lower::code::Operand;
use crate::lower::literals::factors;
use crate::lower::ranged::{constant, magnitude, plus, times};
use crate::statements::{Binary, Expression, ExpressionKind, Unary};

/// Beyond this the coefficients of a product are seldom small enough to pay.
const HIGHEST_DEGREE: usize = 6;
/// The largest number whose square fits.
pub(super) const LARGEST_ROOT: u32 = 46_340;

/// Returns whether it wrote code for the expression.
pub(super) fn evaluate(cx: &mut Context<'_>, expression: &Expression) -> bool {
    let mut unknown = None;
    let Some(coefficients) = expand(expression, &mut unknown) else { return false };
    let (Some(x), [_, middle @ .., leading]) = (unknown, &coefficients[..]) else { return false };
    if middle.iter().all(|&coefficient| coefficient == 0) {
        return false;
    }
    match coefficients[..] {
        _ if cx.is_input(x) && !cx.choices.tries("keep the factors", expression) => {
            // Horner's rule.
            if *leading == 1 {
                cx.apply(Operator::Set, Operand::Input);
            } else {
                cx.set(*leading).apply(Operator::Multiply, Operand::Input);
            }
            for &coefficient in middle.iter().rev() {
                cx.add(coefficient).apply(Operator::Multiply, Operand::Input);
            }
            cx.add(coefficients[0]);
            true
        }
        [c, b, a]
            if a > 0 && !cx.is_input(x) && !cx.choices.tries("keep the square", expression) =>
        {
            complete_the_square(cx, x, [c, b, a]).is_some()
        }
        _ => false,
    }
}

/// `ax² + bx` is `((2ax + b)² − b²) / 4a`, and the twos cancel if `b` is even.
fn complete_the_square(cx: &mut Context<'_>, x: &Expression, [c, b, a]: [i32; 3]) -> Option<()> {
    if a > 1 && b % a == 0 {
        complete_the_square(cx, x, [0, b / a, 1])?;
        cx.literal(Operator::Multiply, a).add(c);
        return Some(());
    }
    let (slope, offset) = if b % 2 == 0 { (a, b / 2) } else { (a.checked_mul(2)?, b) };
    let divisor = slope.checked_mul(slope)? / a;
    let root = plus(times(x.clone(), slope), offset);
    factors(divisor)?;
    (magnitude(root.range).max(offset.unsigned_abs()) <= LARGEST_ROOT).then_some(())?;
    value(cx, &root);
    cx.apply(Operator::Multiply, Operand::Notepad).add(-offset * offset);
    if divisor > 1 {
        cx.literal(Operator::Divide, divisor);
    }
    cx.add(c);
    Some(())
}

/// Its coefficients from the constant upwards, if it is a polynomial in the one `unknown`.
fn expand<'a>(
    expression: &'a Expression,
    unknown: &mut Option<&'a Expression>,
) -> Option<Vec<i32>> {
    if let Some(number) = constant(expression) {
        return Some(vec![number]);
    }
    match &expression.kind {
        ExpressionKind::Variable(_) => {
            (*unknown.get_or_insert(expression) == expression).then(|| vec![0, 1])
        }
        ExpressionKind::Unary(Unary::Negate, a) => multiply(&expand(a, unknown)?, &[-1]),
        ExpressionKind::Binary(operator @ (Binary::Add | Binary::Subtract), a, b) => {
            let (a, b) = (expand(a, unknown)?, expand(b, unknown)?);
            let at = |coefficients: &[i32], power| coefficients.get(power).copied().unwrap_or(0);
            (0..a.len().max(b.len()))
                .map(|power| operator.apply(at(&a, power), at(&b, power)))
                .collect()
        }
        ExpressionKind::Binary(Binary::Multiply, a, b) => {
            multiply(&expand(a, unknown)?, &expand(b, unknown)?)
        }
        ExpressionKind::Binary(Binary::Power, a, b) => {
            let exponent = usize::try_from(constant(b)?).ok().filter(|&n| n <= HIGHEST_DEGREE)?;
            let base = expand(a, unknown)?;
            (0..exponent).try_fold(vec![1], |power, _| multiply(&power, &base))
        }
        _ => None,
    }
}

fn multiply(a: &[i32], b: &[i32]) -> Option<Vec<i32>> {
    let mut product = vec![0i32; a.len() + b.len() - 1];
    for (i, x) in a.iter().enumerate() {
        for (j, y) in b.iter().enumerate() {
            product[i + j] = product[i + j].checked_add(x.checked_mul(*y)?)?;
        }
    }
    (product.len() <= HIGHEST_DEGREE + 1).then_some(product)
}
