//! The ways to run a `for` loop.

use super::jumps::jumps;
use super::loops::Loop;
use super::step::Step;
use super::translate::Translator;
use super::{reversal, sentinel};
use crate::lower::ranged::{binary, constant, exact, less, minus, plus, variable, within};
use crate::lower::sum::is_light;
use crate::statements::{Binary, Expression, Label, Range, Statement, VariableId};

/// The C interpreter writes a repeat out, so its memory grows with the count.
const LONGEST_REPEAT: i32 = 1000;
/// A wider range is more likely to be vague than to be run through.
const MOST_ROUNDS: f64 = 1e5;

/// `for variable in range(start, stop, step)`
pub(super) struct Counter {
    pub variable: VariableId,
    pub start: Expression,
    pub stop: Expression,
    pub step: i32,
}

#[derive(Clone, Copy, PartialEq)]
enum Method {
    /// The counter is compared with its limit.
    Compare,
    /// Another variable counts the rounds down.
    CountDown,
    Repeat(u32),
}

impl Counter {
    /// Whether `a` comes before `b` in the counter's direction.
    pub(super) fn precedes(&self, a: Expression, b: Expression) -> Expression {
        if self.step > 0 { less(a, b) } else { less(b, a) }
    }

    /// The values that the body can see.
    pub(super) fn values(&self) -> Range {
        let ((first, last), (low, high)) = (self.start.range.ends(), self.stop.range.ends());
        if self.step > 0 { Range::clamped(first, high - 1) } else { Range::clamped(low + 1, last) }
    }

    /// An estimate, for the steps.
    pub(super) fn most_rounds(&self) -> f64 {
        (self.values().count() as f64 / f64::from(self.step).abs()).clamp(1.0, MOST_ROUNDS)
    }

    /// How many rounds there are, or not above 0 if there are none, unless that may overflow.
    fn rounds(&self) -> Option<Expression> {
        let (from, to) =
            if self.step > 0 { (&self.start, &self.stop) } else { (&self.stop, &self.start) };
        let stride = self.step.checked_abs()?;
        exact(
            Binary::Add,
            exact(Binary::Subtract, to.range, from.range)?,
            Range::only(stride - 1),
        )?;
        let distance = minus(to.clone(), from.clone());
        Some(if stride == 1 {
            distance
        } else {
            binary(Binary::Divide, plus(distance, stride - 1), stride)
        })
    }

    /// One step before `stop`, or the end of the integers if that is beyond them.
    fn last_limit(&self) -> Expression {
        let stop = self.stop.clone();
        let stop = match exact(Binary::Subtract, stop.range, Range::only(self.step)) {
            Some(_) => stop,
            None if self.step > 0 => binary(Binary::Max, stop, i32::MIN + self.step),
            None => binary(Binary::Min, stop, i32::MAX + self.step),
        };
        minus(stop, self.step)
    }
}

pub(super) fn for_loop(
    translator: &mut Translator<'_>,
    label: Label,
    counter: Counter,
    body: &[Statement],
) -> Vec<Step> {
    let reads_counter = |s: &Statement| s.expressions().any(|e| e.reads(counter.variable));
    let is_read = body.iter().any(|statement| statement.any(&mut { reads_counter }));
    let reversed = reversal::reversed(translator.source, label, &counter, body).filter(|_| is_read);
    let (searching, round) = reversed.as_ref().map_or((&counter, body), |it| (&it.0, &it.1));
    if let Some(steps) = sentinel::search_to_limit(translator, label, searching, round) {
        return steps;
    }
    if let Some((reversed, body)) = reversed
        && translator.choices.tries(("count down", label), &0.into())
            == constant(&counter.stop).is_some()
    {
        return in_order(translator, label, reversed, &body, is_read);
    }
    in_order(translator, label, counter, body, is_read)
}

fn in_order(
    translator: &mut Translator<'_>,
    label: Label,
    mut counter: Counter,
    statements: &[Statement],
    is_read: bool,
) -> Vec<Step> {
    let (values, step) = (counter.values(), counter.step);
    if values.is_empty() || counter.start.range.is_empty() || counter.stop.range.is_empty() {
        return Vec::new();
    }
    let mut body = translator.body(label, statements);
    let mut methods = vec![Method::Compare];
    if let Some(rounds) = counter.rounds() {
        methods
            .insert(usize::from(is_read && constant(&counter.stop).is_some()), Method::CountDown);
        if let (Some(count @ 1..=LONGEST_REPEAT), false) = (constant(&rounds), jumps(&body)) {
            methods.push(Method::Repeat(count as u32));
        }
    }
    let method = translator.choices.pick(("count", label), &step.into(), &methods);
    // A counter that steps after the body goes beyond its last value.
    let overshoots =
        method == Method::Compare && exact(Binary::Add, values, Range::only(step)).is_none();
    let steps_first = overshoots || translator.choices.tries(("step first", label), &step.into());

    let mut steps = Vec::new();
    let mut keep = |value: &mut Expression, translator: &mut Translator<'_>| {
        let kept = translator.code.add_register(1);
        let value = std::mem::replace(value, variable(kept, value.range));
        steps.push(Step::Assign(kept, value));
    };
    if !is_light(&counter.start) {
        keep(&mut counter.start, translator);
    }
    let changes = |stop| translator.source.effects.of(statements).changes(stop);
    if method == Method::Compare && (!is_light(&counter.stop) || changes(&counter.stop)) {
        keep(&mut counter.stop, translator);
    }

    let (first, current) = (counter.start.clone(), variable(counter.variable, values));
    let mut latch = Vec::new();
    if steps_first {
        steps.push(Step::Assign(counter.variable, minus(first, step)));
        let previous = variable(counter.variable, minus(current.clone(), step).range);
        body.insert(0, Step::Assign(counter.variable, within(plus(previous, step), values)));
    } else {
        steps.push(Step::Assign(counter.variable, first));
        latch.push(Step::Assign(counter.variable, plus(current.clone(), step)));
    }

    let rounds = counter.most_rounds();
    let guard = match (method, counter.rounds()) {
        (Method::Repeat(count), _) => {
            body.extend(latch);
            steps.push(Step::Repeat(count, body));
            return steps;
        }
        (Method::CountDown, Some(total)) => {
            let left = translator.code.add_register(1);
            let guard = less(0, variable(left, total.range));
            let remaining = Range::new(0, total.range.high.max(1));
            let fewer = minus(variable(left, Range::new(1, remaining.high)), 1);
            latch.extend([Step::Assign(left, fewer), Step::Again(variable(left, remaining))]);
            steps.push(Step::Assign(left, total));
            guard
        }
        _ => {
            latch.push(Step::Again(match steps_first {
                true => counter.precedes(current, counter.last_limit()),
                false => {
                    let next = variable(counter.variable, plus(current, step).range);
                    counter.precedes(next, counter.stop.clone())
                }
            }));
            counter.precedes(counter.start.clone(), counter.stop.clone())
        }
    };
    steps.extend(Loop { label, guard, body, latch, rounds }.close(translator));
    steps
}
