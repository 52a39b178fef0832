//! The ways to run a `for` loop.

use super::jumps::jumps;
use super::loops::Loop;
use super::step::Step;
use super::translate::Translator;
use super::{induction, reversal, sentinel};
use crate::lower::ranged::{
    binary, constant, exact, holds, less, minus, plus, times, variable, within,
};
use crate::lower::sum::{Sum, is_light};
use crate::range::Range;
use crate::statements::{Binary, Expression, Label, Statement, VariableId};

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

#[derive(Clone, PartialEq)]
enum Method {
    /// The counter is compared with its limit.
    Compare,
    /// Another variable counts the rounds down.
    CountDown,
    Repeat(u32),
    /// An induction variable is 0 after the last round, and no other.
    UntilZero(Expression),
}

impl Counter {
    fn is_read_in(&self, body: &[Statement]) -> bool {
        let reads = |s: &Statement| s.expressions().any(|e| e.reads(self.variable));
        body.iter().any(|statement| statement.any(&mut { reads }))
    }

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
    let reversed = reversal::reversed(translator.source, label, &counter, body)
        .filter(|_| counter.is_read_in(body));
    let (searching, round) = reversed.as_ref().map_or((&counter, body), |it| (&it.0, &it.1));
    if let Some(steps) = sentinel::search_to_limit(translator, label, searching, round) {
        return steps;
    }
    if let Some((reversed, body)) = reversed
        && translator.choices.tries(("count down", label), &0.into())
            == constant(&counter.stop).is_some()
    {
        return in_order(translator, label, reversed, body);
    }
    in_order(translator, label, counter, body.to_vec())
}

fn in_order(
    translator: &mut Translator<'_>,
    label: Label,
    mut counter: Counter,
    mut statements: Vec<Statement>,
) -> Vec<Step> {
    let (values, step) = (counter.values(), counter.step);
    if values.is_empty() || counter.start.range.is_empty() || counter.stop.range.is_empty() {
        return Vec::new();
    }
    let current = variable(counter.variable, values);
    let inductions = induction::reduce(translator, label, &current, &mut statements);
    let body = translator.body(label, &statements);
    let mut methods = vec![Method::Compare];
    if let Some(rounds) = counter.rounds() {
        let compares_cheaply = counter.is_read_in(&statements) && constant(&counter.stop).is_some();
        methods.insert(usize::from(compares_cheaply), Method::CountDown);
        if let (Some(count @ 1..=LONGEST_REPEAT), false) = (constant(&rounds), jumps(&body)) {
            methods.push(Method::Repeat(count as u32));
        }
    }
    let mut method = translator.choices.pick(("count", label), &step.into(), &methods);

    let mut before = Vec::new();
    let mut keep = |value: &mut Expression, translator: &mut Translator<'_>| {
        let kept = translator.code.add_register(1);
        let value = std::mem::replace(value, variable(kept, value.range));
        before.push(Step::Assign(kept, value));
    };
    if !is_light(&counter.start) {
        keep(&mut counter.start, translator);
    }
    let changes = |stop| translator.source.effects.of(&statements).changes(stop);
    if method == Method::Compare && (!is_light(&counter.stop) || changes(&counter.stop)) {
        keep(&mut counter.stop, translator);
    }

    let mut parts = Parts { setup: Vec::new(), body, latch: Vec::new() };
    for (index, induction) in inductions.iter().enumerate() {
        let (first, gain) = (induction.at(&counter.start), times(induction.slope.clone(), step));
        // The one that starts nearer 0 is the shorter to set.
        let offset = |value: &Expression| Sum::of(value).constant.abs();
        let is_nearer = offset(&minus(first.clone(), gain.clone())) < offset(&first);
        let steps_first =
            translator.choices.tries(("step first", label, index), &gain) != is_nearer;
        let value = variable(induction.variable, induction.at(&current).range);
        let last = induction.at(&minus(counter.stop.clone(), if steps_first { step } else { 0 }));
        let ends_at_zero = step.unsigned_abs() == 1
            && constant(&gain).is_some_and(|gain| gain != 0)
            && Sum::of(&last).is_zero();
        let stepped = parts.advance(value, first, gain, steps_first);
        if ends_at_zero && !translator.choices.tries(("test another", label, index), &0.into()) {
            method = Method::UntilZero(stepped);
        }
    }
    // A counter that steps after the body goes beyond its last value.
    let overshoots =
        method == Method::Compare && exact(Binary::Add, values, Range::only(step)).is_none();
    let steps_first = overshoots || translator.choices.tries(("step first", label), &step.into());
    let stepped = parts.advance(current, counter.start.clone(), step.into(), steps_first);

    let Parts { mut setup, mut body, mut latch } = parts;
    let mut guard = counter.precedes(counter.start.clone(), counter.stop.clone());
    let needs_guard_first =
        inductions.iter().any(|it| it.has_invariants) && holds(&guard).is_none();
    let outer_guard = needs_guard_first.then(|| guard.clone());
    match (method, counter.rounds()) {
        (Method::Repeat(count), _) => {
            body.extend(latch);
            return [before, setup, vec![Step::Repeat(count, body)]].concat();
        }
        (Method::CountDown, Some(total)) => {
            let left = translator.code.add_register(1);
            guard = less(0, variable(left, total.range));
            let remaining = Range::new(0, total.range.high.max(1));
            let fewer = minus(variable(left, Range::new(1, remaining.high)), 1);
            latch.extend([Step::Assign(left, fewer), Step::Again(variable(left, remaining))]);
            setup.push(Step::Assign(left, total));
        }
        (Method::UntilZero(value), _) => latch.push(Step::Again(value)),
        _ => {
            let limit = if steps_first { counter.last_limit() } else { counter.stop.clone() };
            latch.push(Step::Again(counter.precedes(stepped, limit)));
        }
    }
    let rounds = counter.most_rounds();
    let guard = if needs_guard_first { 1.into() } else { guard };
    setup.extend(Loop { label, guard, body, latch, rounds }.close(translator));
    match outer_guard {
        Some(guard) => before.push(Step::If(guard, setup, Vec::new())),
        None => before.extend(setup),
    }
    before
}

/// The steps before a loop, in each round, and between two.
struct Parts {
    setup: Vec<Step>,
    body: Vec<Step>,
    latch: Vec<Step>,
}

impl Parts {
    /// Makes the variable `current` go from `first` by `gain`. Gives its value at a round's end.
    fn advance(
        &mut self,
        current: Expression,
        first: Expression,
        gain: Expression,
        steps_first: bool,
    ) -> Expression {
        let name = current.as_variable().expect("it is a variable");
        if !steps_first {
            let next = plus(current, gain);
            self.setup.push(Step::Assign(name, first));
            self.latch.push(Step::Assign(name, next.clone()));
            return variable(name, next.range);
        }
        let previous = variable(name, minus(current.clone(), gain.clone()).range);
        self.setup.push(Step::Assign(name, minus(first, gain.clone())));
        self.body.insert(0, Step::Assign(name, within(plus(previous, gain), current.range)));
        current
    }
}
