//! Turns loops into the machine's, which test at the bottom and have no other way out.

use super::idle;
use super::jumps::{self, Flags};
use super::step::{Step, Target};
use super::translate::Translator;
use crate::lower::ranged::holds;
use crate::statements::{Binary, Expression, ExpressionKind, Label, Statement, StatementKind};

/// A guess at the rounds of a loop that nothing else bounds.
const USUAL_ROUNDS: f64 = 1000.0;
/// The rounds of a loop that multiplies or divides what it tests.
const LOGARITHMIC_ROUNDS: f64 = 32.0;

/// The parts of a loop, in the order in which they run.
pub(super) struct Loop {
    pub label: Label,
    /// Whether there is a first round.
    pub guard: Expression,
    pub body: Vec<Step>,
    /// Runs after a round that did not jump, and ends in `Again`.
    pub latch: Vec<Step>,
    pub rounds: f64,
}

impl Loop {
    pub(super) fn close(self, translator: &mut Translator<'_>) -> Vec<Step> {
        let leave = [Step::Again(0.into())];
        let mut body = jumps::then(translator.code, self.body, self.latch);
        jumps::resolve(&mut body, Target::Break(self.label), &leave);
        let flags = Flags::replacing_jumps(translator.code, &mut body, &leave);
        let looped = vec![Step::Loop(self.rounds, body)];
        let guarded = match holds(&self.guard) {
            Some(true) => looped,
            Some(false) => return Vec::new(),
            None => vec![Step::If(self.guard, looped, Vec::new())],
        };
        flags.round(guarded, Vec::new())
    }
}

pub(super) fn while_loop(
    translator: &mut Translator<'_>,
    label: Label,
    condition: &Expression,
    statements: &[Statement],
) -> Vec<Step> {
    let (mut guard, rounds) = (translator.on_entry(condition), rounds(condition, statements));
    let known = |variable| translator.last_range(variable).constant();
    let unguarded = idle::unguarded(&guard, condition, statements, &known)
        .filter(|_| !translator.choices.tries("guard", condition));
    let (condition, statements) = match &unguarded {
        Some((condition, statements)) => {
            guard = 1.into();
            (condition, &statements[..])
        }
        None => (condition, statements),
    };
    let body = translator.body(label, statements);
    let mut nodes = 0;
    condition.walk(&mut |_| nodes += 1);
    // A guard is a second copy of the condition. A test at the top needs only one.
    let is_long = nodes > 3;
    if holds(&guard).is_some() || translator.choices.tries("test at the top", condition) == is_long
    {
        let latch = vec![Step::Again(condition.clone())];
        return Loop { label, guard, body, latch, rounds }.close(translator);
    }
    let test = vec![Step::If(condition.clone(), Vec::new(), translator.leave(label))];
    let body = jumps::then(translator.code, test, body);
    let latch = vec![Step::Again(1.into())];
    Loop { label, guard: 1.into(), body, latch, rounds }.close(translator)
}

/// Estimates the most rounds from how the body changes what the condition reads.
fn rounds(condition: &Expression, body: &[Statement]) -> f64 {
    use Binary::*;
    let mut estimates = Vec::new();
    let mut estimate = |statement: &Statement| match &statement.kind {
        StatementKind::Assign(variable, value) if condition.reads(*variable) => {
            estimates.push(match value.kind {
                ExpressionKind::Binary(Add | Subtract, ..) if value.range.count() < 1 << 30 => {
                    value.range.count() as f64
                }
                ExpressionKind::Binary(
                    Multiply | Divide | Modulo | ShiftLeft | ShiftRight | BitAnd,
                    ..,
                ) => LOGARITHMIC_ROUNDS,
                _ => USUAL_ROUNDS,
            });
        }
        _ => {}
    };
    body.iter().for_each(|statement| statement.walk(&mut estimate));
    estimates.into_iter().reduce(f64::min).unwrap_or(USUAL_ROUNDS)
}
