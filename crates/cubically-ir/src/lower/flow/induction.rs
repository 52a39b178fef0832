//! Strength reduction: an expression that is linear in a loop's counter becomes an induction
//! variable, which is stepped in each round. That spares a loop for `row + column`, and two for
//! `row * column`.

use super::translate::Translator;
use crate::lower::ranged::{binary, constant, minus, plus, times, variable, within};
use crate::lower::sum::Sum;
use crate::range::Range;
use crate::statements::{
    Binary, Effect, Expression, ExpressionKind, Label, Statement, Unary, VariableId,
};

/// Each one takes a variable and a load, so more than this seldom pay.
const MAX_PER_LOOP: usize = 3;
/// How many expressions are tried for each.
const MAX_CANDIDATES: usize = 4;

/// A variable that holds a linear function of the counter.
pub(super) struct Induction {
    pub variable: VariableId,
    /// What it gains when the counter gains 1.
    pub slope: Expression,
    /// Whether it reads other variables, whose ranges are only known once the loop has begun.
    pub has_invariants: bool,
    function: Expression,
    counter: VariableId,
}

impl Induction {
    /// Its value where the counter has this one.
    pub(super) fn at(&self, counter: &Expression) -> Expression {
        substitute(&self.function, self.counter, counter)
    }

    /// Writes each part of an expression that is a multiple of the function, plus a constant, in
    /// terms of the variable.
    fn rewrite(&self, expression: &mut Expression) {
        let Some((multiple, offset)) = Sum::of(expression).in_terms_of(&Sum::of(&self.function))
        else {
            return expression.operands_mut().for_each(|operand| self.rewrite(operand));
        };
        let here = if multiple == 1 { minus(expression.clone(), offset).range } else { Range::ALL };
        let mut value = variable(self.variable, self.function.range.meet(here));
        if multiple != 1 {
            value = times(value, multiple);
        }
        if offset != 0 {
            value = plus(value, offset);
        }
        *expression = within(value, expression.range);
    }
}

/// Chooses the induction variables for a loop whose counter is `current`, and puts them in its body.
pub(super) fn reduce(
    translator: &mut Translator<'_>,
    label: Label,
    current: &Expression,
    body: &mut [Statement],
) -> Vec<Induction> {
    let counter = current.as_variable().expect("a counter is a variable");
    let effects = &translator.source.effects;
    let mut linear = Linear { counter, effect: effects.of(body), stepped: Vec::new() };
    let leaves = |statement| effects.of(std::slice::from_ref(statement)).may_leave();
    let always_run = body.iter().position(leaves).map_or(body.len(), |at| at + 1);
    let mut inductions = Vec::new();
    while inductions.len() < MAX_PER_LOOP {
        let mut candidates = Vec::new();
        for (at, statement) in body.iter().enumerate() {
            statement.walk(&mut |inner| {
                let always_runs = at < always_run && std::ptr::eq(inner, statement);
                inner.expressions().for_each(|it| linear.collect(it, always_runs, &mut candidates));
            });
        }
        candidates.iter_mut().for_each(|it| *it = substitute(it, counter, current));
        candidates.retain(|it| it.range != Range::ALL);
        candidates.sort_by_key(|it| !linear.has_invariants(it));
        let mut options = Vec::from_iter(candidates.iter().take(MAX_CANDIDATES).map(Some));
        // One that saves a loop is taken unless the search finds better.
        let saves_a_loop = candidates.first().is_some_and(|it| linear.has_invariants(it));
        options.insert(usize::from(saves_a_loop), None);
        let question = ("induction", label, inductions.len());
        let Some(function) = translator.choices.pick(question, &0.into(), &options) else { break };
        let induction = Induction {
            variable: translator.code.add_register(1),
            slope: linear.slope(function).expect("a candidate is linear"),
            has_invariants: linear.has_invariants(function),
            function: function.clone(),
            counter,
        };
        for statement in body.iter_mut() {
            statement.walk_mut(&mut |statement| {
                statement.expressions_mut().for_each(|it| induction.rewrite(it));
            });
        }
        linear.stepped.push(induction.variable);
        inductions.push(induction);
    }
    inductions
}

/// Recognises the linear functions of a counter, in a body that has this effect.
struct Linear {
    counter: VariableId,
    effect: Effect,
    /// The induction variables so far. They change in each round too, though no statement says so.
    stepped: Vec<VariableId>,
}

impl Linear {
    /// Adds the largest linear parts of an expression. The range of another variable may rest on a
    /// condition, so a part may read one only where every round evaluates it.
    fn collect(&self, expression: &Expression, always_runs: bool, found: &mut Vec<Expression>) {
        let is_linear = self.slope(expression).is_some_and(|slope| constant(&slope) != Some(0));
        if is_linear && (always_runs || !self.has_invariants(expression)) {
            let is_new = expression.as_variable().is_none() && !found.contains(expression);
            return found.extend(is_new.then(|| expression.clone()));
        }
        for (at, operand) in expression.operands().enumerate() {
            self.collect(operand, always_runs && !(expression.is_lazy() && at > 0), found);
        }
    }

    /// What an expression gains when the counter gains 1, if that is the same in every round.
    fn slope(&self, expression: &Expression) -> Option<Expression> {
        use Binary::*;
        Some(match &expression.kind {
            ExpressionKind::Constant(_) => 0.into(),
            ExpressionKind::Variable(variable) if *variable == self.counter => 1.into(),
            ExpressionKind::Variable(variable) if self.stepped.contains(variable) => return None,
            ExpressionKind::Variable(_) if !self.effect.changes(expression) => 0.into(),
            ExpressionKind::Unary(Unary::Negate, a) => minus(0, self.slope(a)?),
            ExpressionKind::Binary(operator @ (Add | Subtract), a, b) => {
                binary(*operator, self.slope(a)?, self.slope(b)?)
            }
            ExpressionKind::Binary(Multiply, a, b) => {
                let (varies, factor) = if b.reads(self.counter) { (b, a) } else { (a, b) };
                self.slope(factor).filter(|_| !factor.reads(self.counter))?;
                times(self.slope(varies)?, (**factor).clone())
            }
            _ => return None,
        })
    }

    fn has_invariants(&self, expression: &Expression) -> bool {
        expression.as_variable().is_some_and(|variable| variable != self.counter)
            || expression.operands().any(|operand| self.has_invariants(operand))
    }
}

/// A linear function with a value in place of its counter, and the ranges that follow from that.
fn substitute(function: &Expression, counter: VariableId, value: &Expression) -> Expression {
    let inner = |operand| substitute(operand, counter, value);
    match &function.kind {
        _ if !function.reads(counter) => function.clone(),
        ExpressionKind::Unary(_, a) => minus(0, inner(a)),
        ExpressionKind::Binary(operator, a, b) => binary(*operator, inner(a), inner(b)),
        _ => value.clone(),
    }
}
