//! Expression trees. They have no effects.

use super::{ArrayId, Binary, TableId, Unary, VariableId};
use crate::range::Range;

/// Rewrites join only expressions of up to this many nodes, so that none grows too deep for the stack.
const SMALL: usize = 48;

/// An integer expression. Two are equal if they are written the same, whatever their ranges.
#[derive(Clone, Debug, Eq)]
pub struct Expression {
    /// What it computes.
    pub kind: ExpressionKind,
    /// Holds every value that it has here, on any input in the domain. Range analysis narrows it.
    pub range: Range,
}

/// What an expression computes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ExpressionKind {
    /// A number.
    Constant(i32),
    /// The value of a variable.
    Variable(VariableId),
    /// An operator on one operand.
    Unary(Unary, Box<Expression>),
    /// An operator on two operands.
    Binary(Binary, Box<Expression>, Box<Expression>),
    /// The second if the first is not 0, or else the third. Only the chosen one is evaluated.
    Select(Box<Expression>, Box<Expression>, Box<Expression>),
    /// A cell of an array, counted from 0. A negative index is outside the domain.
    Cell(ArrayId, Box<Expression>),
    /// An entry of a table, counted from 0. Any other index is outside the domain.
    Entry(TableId, Box<Expression>),
}

impl PartialEq for Expression {
    fn eq(&self, other: &Self) -> bool {
        self.kind == other.kind
    }
}

impl From<ExpressionKind> for Expression {
    fn from(kind: ExpressionKind) -> Self {
        let range = match kind {
            ExpressionKind::Constant(value) => Range::only(value),
            _ => Range::ALL,
        };
        Self { kind, range }
    }
}

impl From<i32> for Expression {
    fn from(value: i32) -> Self {
        ExpressionKind::Constant(value).into()
    }
}

impl From<VariableId> for Expression {
    fn from(variable: VariableId) -> Self {
        ExpressionKind::Variable(variable).into()
    }
}

impl Expression {
    /// An operator on one operand.
    pub fn unary(operator: Unary, operand: impl Into<Self>) -> Self {
        ExpressionKind::Unary(operator, Box::new(operand.into())).into()
    }

    /// An operator on two operands.
    pub fn binary(operator: Binary, left: impl Into<Self>, right: impl Into<Self>) -> Self {
        ExpressionKind::Binary(operator, Box::new(left.into()), Box::new(right.into())).into()
    }

    /// `then if condition else otherwise`
    pub fn select(
        condition: impl Into<Self>,
        then: impl Into<Self>,
        otherwise: impl Into<Self>,
    ) -> Self {
        let [condition, then, otherwise] =
            [condition.into(), then.into(), otherwise.into()].map(Box::new);
        ExpressionKind::Select(condition, then, otherwise).into()
    }

    /// A cell of an array.
    pub fn cell(array: ArrayId, index: impl Into<Self>) -> Self {
        ExpressionKind::Cell(array, Box::new(index.into())).into()
    }

    /// An entry of a table.
    pub fn entry(table: TableId, index: impl Into<Self>) -> Self {
        ExpressionKind::Entry(table, Box::new(index.into())).into()
    }

    /// The number, if it is written as one.
    pub fn as_constant(&self) -> Option<i32> {
        match self.kind {
            ExpressionKind::Constant(value) => Some(value),
            _ => None,
        }
    }

    /// The variable, if it is no more than one.
    pub fn as_variable(&self) -> Option<VariableId> {
        match self.kind {
            ExpressionKind::Variable(variable) => Some(variable),
            _ => None,
        }
    }

    /// Whether it is a comparison, `and`, `or` or `not`.
    pub fn is_test(&self) -> bool {
        match self.kind {
            ExpressionKind::Unary(operator, _) => operator == Unary::Not,
            ExpressionKind::Binary(operator, ..) => {
                operator.compares() || matches!(operator, Binary::And | Binary::Or)
            }
            _ => false,
        }
    }

    /// Its operands, in order.
    pub fn operands(&self) -> impl Iterator<Item = &Self> {
        use ExpressionKind::*;
        let operands: [Option<&Self>; 3] = match &self.kind {
            Constant(_) | Variable(_) => [None, None, None],
            Unary(_, a) | Cell(_, a) | Entry(_, a) => [Some(a), None, None],
            Binary(_, a, b) => [Some(a), Some(b), None],
            Select(a, b, c) => [Some(a), Some(b), Some(c)],
        };
        operands.into_iter().flatten()
    }

    /// Its operands, to change.
    pub fn operands_mut(&mut self) -> impl Iterator<Item = &mut Self> {
        use ExpressionKind::*;
        let operands: [Option<&mut Self>; 3] = match &mut self.kind {
            Constant(_) | Variable(_) => [None, None, None],
            Unary(_, a) | Cell(_, a) | Entry(_, a) => [Some(a), None, None],
            Binary(_, a, b) => [Some(a), Some(b), None],
            Select(a, b, c) => [Some(a), Some(b), Some(c)],
        };
        operands.into_iter().flatten()
    }

    /// Visits every node, each after its operands.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Self)) {
        self.operands().for_each(|operand| operand.walk(visit));
        visit(self);
    }

    /// Visits every node to change it, each after its operands.
    pub fn walk_mut(&mut self, visit: &mut impl FnMut(&mut Self)) {
        self.operands_mut().for_each(|operand| operand.walk_mut(visit));
        visit(self);
    }

    /// How many nodes it has.
    pub fn size(&self) -> usize {
        1 + self.operands().map(Self::size).sum::<usize>()
    }

    /// Whether a rewrite may build it into a larger expression.
    pub(super) fn is_small(&self) -> bool {
        self.size() <= SMALL
    }

    /// Whether it reads `variable`.
    pub fn reads(&self, variable: VariableId) -> bool {
        self.as_variable() == Some(variable) || self.operands().any(|e| e.reads(variable))
    }

    /// Whether its first operand decides which of the others are evaluated.
    pub(crate) fn is_lazy(&self) -> bool {
        matches!(
            self.kind,
            ExpressionKind::Select(..) | ExpressionKind::Binary(Binary::And | Binary::Or, ..)
        )
    }

    /// Its value, unless that is outside the domain or reads an array or a table.
    pub(crate) fn evaluate(&self, variables: &dyn Fn(VariableId) -> Option<i32>) -> Option<i32> {
        let value = |operand: &Expression| operand.evaluate(variables);
        match &self.kind {
            ExpressionKind::Constant(number) => Some(*number),
            ExpressionKind::Variable(variable) => variables(*variable),
            ExpressionKind::Unary(operator, a) => operator.apply(value(a)?),
            ExpressionKind::Binary(operator, a, b) => match (operator, value(a)?) {
                (Binary::And, 0) => Some(0),
                (Binary::Or, a) if a != 0 => Some(1),
                (_, a) => operator.apply(a, value(b)?),
            },
            ExpressionKind::Select(c, a, b) => value(if value(c)? != 0 { a } else { b }),
            ExpressionKind::Cell(..) | ExpressionKind::Entry(..) => None,
        }
    }
}
