//! What terms are built from, and at what cost.

use std::sync::Arc;

use oddball_cubically_ir::statements::{Binary, Unary};

use crate::cost;
use crate::helpers::{HELPERS, Helper, OF_CHARACTERS};
use crate::term::{Slot, Term};

/// The other comparisons are these with their operands swapped. They come first, since of `a <= b`
/// and `b // a` that is the likelier test.
const BINARY: [Binary; 16] = {
    use Binary::*;
    [
        Equal,
        Less,
        NotEqual,
        LessOrEqual,
        Add,
        Subtract,
        Multiply,
        Divide,
        Modulo,
        Power,
        Min,
        Max,
        BitAnd,
        BitOr,
        BitXor,
        ShiftRight,
    ]
};
const UNARY: [Unary; 3] = [Unary::Negate, Unary::Not, Unary::Abs];
/// Other numbers come from solving for them.
const CONSTANTS: [i32; 16] = [1, 2, 0, 3, 4, 10, -1, 5, 6, 7, 8, 9, 12, 16, 60, 100];
/// The codes of the first and last digits and letters, those before the letters, and the space.
const CHARACTERS: [u8; 10] = *b"09AZaz@` \n";
/// People hardly ever give a helper a dearer argument, and leaving those out lets the search go deeper.
const MAX_ARGUMENT_COST: u32 = 6;
/// The precedence of a leaf.
pub(super) const ATOM: u8 = u8::MAX;

pub(crate) struct Grammar {
    /// Each with its cost.
    pub(super) leaves: Vec<(Term, u32)>,
    pub(super) operators: Vec<Operator>,
}

#[derive(Clone, Copy)]
pub(super) struct Operator {
    pub(super) kind: Kind,
    pub(super) cost: u32,
    /// Where brackets have a cost: how tightly it binds, and how tightly each operand must.
    pub(super) precedence: u8,
    pub(super) needs: [u8; 2],
}

#[derive(Clone, Copy)]
pub(super) enum Kind {
    Unary(Unary),
    Binary(Binary),
    Brackets,
    Call(&'static Helper),
}

impl Grammar {
    /// The one for rules, over these variables and with these further constants.
    pub(crate) fn of_rules(variables: &[Slot], constants: &[i32], has_text: bool) -> Grammar {
        let characters = CHARACTERS.into_iter().filter(|_| has_text).map(i32::from);
        let constants = CONSTANTS.into_iter().chain(characters).chain(constants.iter().copied());
        let variables = variables.iter().copied().map(Term::from);
        let leaves = variables.chain(constants.map(Term::from));
        let binary = BINARY.map(|it| (Kind::Binary(it), cost::binary(it)));
        let unary = UNARY.map(|it| (Kind::Unary(it), cost::unary(it)));
        let helpers = OF_CHARACTERS.iter().filter(|_| has_text).chain(&*HELPERS);
        let calls = helpers.map(|it| (Kind::Call(it), it.function.cost));
        let operator = |(kind, cost)| Operator { kind, cost, precedence: ATOM, needs: [0; 2] };
        Grammar {
            leaves: leaves.map(|leaf| (leaf.clone(), leaf.cost())).collect(),
            operators: binary.into_iter().chain(unary).chain(calls).map(operator).collect(),
        }
    }
}

impl Operator {
    pub(super) fn is_binary(&self) -> bool {
        match self.kind {
            Kind::Unary(_) | Kind::Brackets => false,
            Kind::Binary(_) => true,
            Kind::Call(helper) => helper.arguments == 2,
        }
    }

    pub(super) fn takes_cost(&self, cost: u32) -> bool {
        cost <= MAX_ARGUMENT_COST || !matches!(self.kind, Kind::Call(_))
    }

    pub(super) fn commutes(&self) -> bool {
        matches!(self.kind, Kind::Binary(operator) if operator.swapped() == Some(operator))
    }

    /// Whether it takes two operands of these precedences, in some order if that makes no difference.
    pub(super) fn takes(&self, left: u8, right: u8) -> bool {
        let fits = |left: u8, right: u8| left >= self.needs[0] && right >= self.needs[1];
        fits(left, right) || self.commutes() && fits(right, left)
    }

    /// The costs of the two operands in a term of some cost. A mirror image is left out.
    pub(super) fn splits(&self, cost: u32) -> impl Iterator<Item = [u32; 2]> + use<> {
        let (both, commutes) = (cost.saturating_sub(self.cost), self.commutes());
        let all = (1..both).rev().map(move |left| [left, both - left]);
        all.filter(move |[left, right]| !commutes || left >= right)
    }

    /// The term that applies it.
    pub(super) fn term(&self, mut operands: Vec<Term>) -> Term {
        match self.kind {
            Kind::Call(helper) => Term::Call(Arc::clone(&helper.function), operands),
            Kind::Brackets => operands.remove(0),
            Kind::Unary(operator) => operands.remove(0).unary(operator),
            Kind::Binary(operator) => operands.remove(0).binary(operator, operands.remove(0)),
        }
    }
}
