//! Prints expressions, with no more parentheses than Python needs.

use super::{Named, Printer};
use crate::statements::effects::Place;
use crate::statements::{Binary, Expression, ExpressionKind, Unary};

// How tightly each form binds.
const SELECT: u8 = 0;
const OR: u8 = 1;
const AND: u8 = 2;
const NOT: u8 = 3;
const COMPARISON: u8 = 4;
const SIGN: u8 = 11;
const POWER: u8 = 12;
const ATOM: u8 = 13;

fn spelling(operator: Binary) -> (&'static str, u8) {
    match operator {
        Binary::Or => ("or", OR),
        Binary::And => ("and", AND),
        Binary::Equal => ("==", COMPARISON),
        Binary::NotEqual => ("!=", COMPARISON),
        Binary::Less => ("<", COMPARISON),
        Binary::LessOrEqual => ("<=", COMPARISON),
        Binary::Greater => (">", COMPARISON),
        Binary::GreaterOrEqual => (">=", COMPARISON),
        Binary::BitOr => ("|", 5),
        Binary::BitXor => ("^", 6),
        Binary::BitAnd => ("&", 7),
        Binary::ShiftLeft => ("<<", 8),
        Binary::ShiftRight => (">>", 8),
        Binary::Add => ("+", 9),
        Binary::Subtract => ("-", 9),
        Binary::Multiply => ("*", 10),
        Binary::Divide => ("//", 10),
        Binary::Modulo => ("%", 10),
        Binary::Power => ("**", POWER),
        Binary::Min => ("min", ATOM),
        Binary::Max => ("max", ATOM),
    }
}

/// Whether Python gives `True` or `False` for it, when it is printed as a condition.
fn is_bool(expression: &Expression) -> bool {
    match &expression.kind {
        ExpressionKind::Binary(Binary::And | Binary::Or, a, b) => is_bool(a) && is_bool(b),
        _ => expression.is_test(),
    }
}

impl Printer<'_> {
    /// An expression whose value is an `int`.
    pub(super) fn value(&mut self, expression: &Expression) -> String {
        self.number(expression, SELECT)
    }

    /// An expression of which only the truth matters.
    pub(super) fn condition(&mut self, expression: &Expression) -> String {
        self.binding(expression, SELECT)
    }

    fn number(&mut self, expression: &Expression, least: u8) -> String {
        match (expression.is_test(), is_bool(expression)) {
            (false, _) => self.binding(expression, least),
            (true, true) => format!("int({})", self.condition(expression)),
            (true, false) => format!("int(bool({}))", self.condition(expression)),
        }
    }

    /// `low <= x and x <= high`, as people write it.
    fn chain(&mut self, expression: &Expression) -> Option<String> {
        let ExpressionKind::Binary(Binary::And, a, b) = &expression.kind else { return None };
        let ExpressionKind::Binary(Binary::LessOrEqual, low, x) = &a.kind else { return None };
        let ExpressionKind::Binary(Binary::LessOrEqual, same, high) = &b.kind else { return None };
        (x == same).then(|| [low, x, high].map(|it| self.number(it, COMPARISON + 1)).join(" <= "))
    }

    /// An expression that binds at least as tightly as `least`.
    fn binding(&mut self, expression: &Expression, least: u8) -> String {
        let (text, level) = match &expression.kind {
            ExpressionKind::Constant(value) => {
                (value.to_string(), if *value < 0 { SIGN } else { ATOM })
            }
            ExpressionKind::Variable(variable) => (self.variables(&[*variable]), ATOM),
            ExpressionKind::Unary(operator, x) => match operator {
                Unary::Negate => (format!("-{}", self.number(x, SIGN)), SIGN),
                Unary::Invert => (format!("~{}", self.number(x, SIGN)), SIGN),
                Unary::Not => (format!("not {}", self.binding(x, NOT)), NOT),
                Unary::Abs => (format!("abs({})", self.value(x)), ATOM),
            },
            ExpressionKind::Binary(operator, a, b) => {
                if let Some(chain) = self.chain(expression).filter(|_| least <= COMPARISON) {
                    return chain;
                }
                let (sign, level) = spelling(*operator);
                let (a, b) = match level {
                    ATOM => return format!("{sign}({}, {})", self.value(a), self.value(b)),
                    OR | AND => (self.binding(a, level), self.binding(b, level)),
                    COMPARISON => (self.number(a, level + 1), self.number(b, level + 1)),
                    POWER => (self.number(a, ATOM), self.number(b, SIGN)),
                    _ => (self.number(a, level), self.number(b, level + 1)),
                };
                (format!("{a} {sign} {b}"), level)
            }
            ExpressionKind::Select(condition, then, otherwise) => {
                let (then, condition) = (self.number(then, OR), self.binding(condition, OR));
                (format!("{then} if {condition} else {}", self.value(otherwise)), SELECT)
            }
            ExpressionKind::Cell(array, index) => {
                let array = self.name(Named::Place(Place::Array(*array)));
                (format!("{array}[{}]", self.value(index)), ATOM)
            }
            ExpressionKind::Entry(table, index) => {
                (format!("{}[{}]", self.name(Named::Table(*table)), self.value(index)), ATOM)
            }
        };
        if level < least { format!("({text})") } else { text }
    }
}
