//! How simple a term is. A rule is believed as far as it is shorter than the values that it explains.

use oddball_cubically_ir::statements::{Binary, Unary};

use crate::term::Term;

/// There are between five and six times as many terms for each further unit of cost.
const BITS_PER_COST: f64 = 2.5;
pub(crate) const VARIABLE: u32 = 1;
const SELECT: u32 = 2;

pub(crate) fn constant(value: i32) -> u32 {
    match value {
        1 | 2 => 1,
        0 | 3 | 4 | 10 | -1 => 2,
        100 => 3,
        // Each unit pays for a little less than its bits, since round numbers are likelier.
        _ => 2 + value.unsigned_abs().ilog2() / 2,
    }
}

pub(crate) fn unary(operator: Unary) -> u32 {
    match operator {
        Unary::Negate | Unary::Not => 1,
        Unary::Abs | Unary::Invert => 2,
    }
}

/// What people write less often costs more.
pub(crate) fn binary(operator: Binary) -> u32 {
    use Binary::*;
    match operator {
        Add | Subtract | Multiply | Divide | Modulo | Power | Equal | NotEqual | Less | Greater => {
            1
        }
        LessOrEqual | GreaterOrEqual | And | Or => 1,
        Min | Max | BitAnd | BitOr | BitXor | ShiftLeft | ShiftRight => 2,
    }
}

pub(crate) fn bits(cost: u32) -> f64 {
    f64::from(cost) * BITS_PER_COST
}

/// The dearest term that takes no more than so many bits.
pub(crate) fn within(bits: f64) -> u32 {
    (bits / BITS_PER_COST) as u32
}

impl Term {
    pub(crate) fn cost(&self) -> u32 {
        let own = match self {
            Term::Constant(value) => constant(*value),
            Term::Variable(_) | Term::Body => VARIABLE,
            Term::Unary(operator, _) => unary(*operator),
            Term::Binary(operator, _) => binary(*operator),
            Term::Select(_) => SELECT,
            // A loop that is written in place has paid for the variables that it reads.
            Term::Call(function, _) if function.name.is_none() => return function.cost,
            Term::Call(function, _) => function.cost,
        };
        own + self.operands().iter().map(Term::cost).sum::<u32>()
    }
}
