//! An expression as a constant plus multiples of other expressions.

use super::ranged::{constant, fitting, within};
use crate::range::Range;
use crate::statements::{Binary, Expression, ExpressionKind, Unary};

/// It is exact: no coefficient wraps.
#[derive(Clone, Debug, Default)]
pub(super) struct Sum {
    pub constant: i128,
    pub terms: Vec<Term>,
}

/// A multiple of something that is no sum, and no multiple itself.
#[derive(Clone, Debug)]
pub(super) struct Term {
    /// Not 0.
    pub coefficient: i32,
    pub atom: Expression,
}

impl Sum {
    pub(super) fn of(expression: &Expression) -> Sum {
        Sum::default().plus(1, expression)
    }

    /// The sum with a multiple of an expression added.
    pub(super) fn plus(mut self, multiple: i32, expression: &Expression) -> Sum {
        if let Some(value) = constant(expression) {
            self.constant += i128::from(multiple) * i128::from(value);
            return self;
        }
        match (&expression.kind, multiple.checked_neg()) {
            (ExpressionKind::Binary(Binary::Add, a, b), _) => {
                self.plus(multiple, a).plus(multiple, b)
            }
            (ExpressionKind::Binary(Binary::Subtract, a, b), Some(negated)) => {
                self.plus(multiple, a).plus(negated, b)
            }
            (ExpressionKind::Unary(Unary::Negate, a), Some(negated)) => self.plus(negated, a),
            (ExpressionKind::Unary(Unary::Invert, a), Some(negated)) => {
                self.plus(negated, a).plus(negated, &1.into())
            }
            _ => match factor_out(expression)
                .and_then(|(k, rest)| Some((multiple.checked_mul(k)?, rest)))
            {
                Some((0, _)) => self,
                Some((multiple, rest)) => self.plus(multiple, &rest),
                None => self.plus_atom(multiple, expression),
            },
        }
    }

    fn plus_atom(mut self, coefficient: i32, atom: &Expression) -> Sum {
        let same = self.terms.iter().position(|term| term.atom == *atom);
        match same.and_then(|at| Some((at, self.terms[at].coefficient.checked_add(coefficient)?))) {
            Some((at, 0)) => _ = self.terms.remove(at),
            Some((at, both)) => self.terms[at].coefficient = both,
            None => self.terms.push(Term { coefficient, atom: atom.clone() }),
        }
        self
    }

    /// Its least and greatest values, which may be beyond 32 bits.
    pub(super) fn ends(&self) -> (i128, i128) {
        self.terms.iter().fold((self.constant, self.constant), |(low, high), term| {
            let Range { low: a, high: b } = term.atom.range;
            let [a, b] = [a, b].map(|end| i128::from(end) * i128::from(term.coefficient));
            (low + a.min(b), high + a.max(b))
        })
    }

    /// What the notepad can hold once it has been computed.
    pub(super) fn range(&self) -> Range {
        let (low, high) = self.ends();
        fitting(low, high).unwrap_or(Range::ALL)
    }

    pub(super) fn is_zero(&self) -> bool {
        self.terms.is_empty() && self.constant == 0
    }

    /// The multiple of another sum and the constant that make it up, unless either is a constant.
    pub(super) fn in_terms_of(&self, other: &Sum) -> Option<(i32, i32)> {
        let own =
            |term: &Term| Some(self.terms.iter().find(|it| it.atom == term.atom)?.coefficient);
        let first = other.terms.first().filter(|_| self.terms.len() == other.terms.len())?;
        let multiple = own(first)?.checked_div(first.coefficient)?;
        let agrees =
            |term| own(term).is_some_and(|it| multiple.checked_mul(term.coefficient) == Some(it));
        other.terms.iter().all(agrees).then_some(())?;
        Some((multiple, (self.constant - i128::from(multiple) * other.constant).try_into().ok()?))
    }

    /// Its only atom, if it is that plus a constant.
    pub(super) fn offset_atom(&self) -> Option<&Expression> {
        match &self.terms[..] {
            [Term { coefficient: 1, atom }] => Some(atom),
            _ => None,
        }
    }
}

/// Whether it is a constant, or a variable plus one: as cheap to compute again as to keep.
pub(super) fn is_light(expression: &Expression) -> bool {
    let sum = Sum::of(expression);
    sum.terms.is_empty() || sum.offset_atom().is_some_and(|atom| atom.as_variable().is_some())
}

/// Whether it is a product that has a constant factor.
pub(super) fn is_multiple(expression: &Expression) -> bool {
    factor_out(expression).is_some()
}

/// A constant factor of a product, and the rest of it.
fn factor_out(expression: &Expression) -> Option<(i32, Expression)> {
    let ExpressionKind::Binary(operator, a, b) = &expression.kind else { return None };
    match (operator, constant(a), constant(b)) {
        (Binary::ShiftLeft, _, Some(count @ 0..=30)) => Some((1 << count, (**a).clone())),
        (Binary::Multiply, Some(factor), _) => Some((factor, (**b).clone())),
        (Binary::Multiply, _, Some(factor)) => Some((factor, (**a).clone())),
        (Binary::Multiply, ..) => {
            let (factor, a, b) = match factor_out(a) {
                Some((factor, a)) => (factor, a, (**b).clone()),
                None => factor_out(b).map(|(factor, b)| (factor, (**a).clone(), b))?,
            };
            let rest = super::ranged::times(a, b);
            // A whole that may have wrapped says nothing of its parts.
            if factor <= 0 || expression.range == Range::ALL {
                return Some((factor, rest));
            }
            let Range { low, high } = expression.range;
            let range = rest.range.meet(Range::new(low / factor, high / factor));
            Some((factor, within(rest, range)))
        }
        _ => None,
    }
}
