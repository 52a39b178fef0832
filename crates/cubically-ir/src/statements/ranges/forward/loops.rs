//! Loops, forwards. The first rounds are followed one by one, which bounds whatever grows by the
//! trip count. The rest are taken together, by widening.

use std::rc::Rc;

use super::Forward;
use crate::range::Range;
use crate::statements::effects::{Effect, Place};
use crate::statements::ranges::ITERATING_WORK;
use crate::statements::ranges::evaluate::learn_gap;
use crate::statements::ranges::state::State;
use crate::statements::{Block, Expression, Label, Statement, StatementKind, VariableId};

/// No store on the machine holds more values than this, so a longer loop sizes none.
const MAX_UNROLLED: i64 = 1100;
/// A `while` gives no sign of whether it will end in time, so it is given up sooner.
const MAX_UNROLLED_WHILE: i64 = 300;
/// Rounds that are always followed alone: the first often differs from the rest.
const PEELED: i64 = 2;
/// The work that one run of a loop may spend on single rounds.
const WORK_FOR_A_LOOP: u64 = 40_000;
/// After this many widenings, all that the loop writes is forgotten.
const MAX_WIDENINGS: usize = 8;

/// A `For`, as it was entered.
struct Counter<'a> {
    variable: VariableId,
    start: Range,
    stop: Range,
    step: i64,
    /// Its start and its stop, where the body leaves them alone.
    fixed: [Option<&'a Expression>; 2],
}

/// Which rounds a state stands for, from 0.
#[derive(Clone, Copy)]
struct Rounds {
    first: i64,
    and_later: bool,
}

impl<'a> Forward<'a> {
    pub(super) fn repeat(
        &mut self,
        statement: &'a Statement,
        label: Label,
        body: &'a Block,
        mut head: State,
    ) -> State {
        let effect = self.loop_effects.entry(label);
        let effect = effect.or_insert_with(|| Rc::new(self.effects.of_one(statement)));
        let effect = Rc::clone(effect);
        let counter = self.counter(statement, &effect, &head);
        let unrolled = match (&counter, &statement.kind) {
            (Some(counter), _) if counter.most_rounds() > MAX_UNROLLED => PEELED,
            (_, StatementKind::While { .. }) => MAX_UNROLLED_WHILE,
            _ => MAX_UNROLLED,
        };
        let last_work = self.unrolling_work.min(self.evaluator.work + WORK_FOR_A_LOOP);

        let mut exit = State::default();
        let (mut rounds, mut widenings) = (Rounds { first: 0, and_later: false }, 0);
        while head.is_reachable() {
            let is_last = widenings == MAX_WIDENINGS || self.is_out_of_work();
            let may_unroll = rounds.first < unrolled && self.evaluator.work < last_work;
            rounds.and_later |= is_last || !(may_unroll || rounds.first < 1);
            if is_last {
                self.clobber(&effect.writes, &mut head);
            }
            let (inside, leaving) = self.test(statement, counter.as_ref(), rounds, head.clone());
            exit.join(leaving);
            let mut next = self.round(statement, body, inside);
            self.arrive(label, false, &mut next);
            statement.targets().iter().for_each(|item| next.assign(item.index(), Range::EMPTY));
            let is_stable = next.within(&head);
            if !rounds.and_later {
                (head, rounds.first, rounds.and_later) = (next, rounds.first + 1, is_stable);
            } else if is_stable || is_last {
                break;
            } else {
                head.widen(next, |slot, old, new| old.widened(new, self.hull(slot)));
                widenings += 1;
            }
        }
        if let Some((array, range)) = self.hints.asserted_cells.get(&label) {
            let slot = self.evaluator.slot(Place::Array(*array));
            exit.set(slot, exit.get(slot).meet(*range));
        }
        self.arrive(label, true, &mut exit);
        exit
    }

    /// Follows a loop's body once. A byte of input has few values, so where the rounds are few
    /// too, each value is followed alone. That tells what a test of `c.lower()` says about `c`.
    fn round(&mut self, statement: &Statement, body: &'a Block, inside: State) -> State {
        let item = match statement.kind {
            StatementKind::ForInput { variable, items, .. } if !items.are_numbers() => variable,
            _ => return self.block(body, inside),
        };
        let (mut rest, mut next) = (inside.get(item.index()), State::default());
        let last_work =
            self.evaluator.work + if self.unrolling_work == 0 { WORK_FOR_A_LOOP } else { 0 };
        while !rest.is_empty() {
            let is_alone = self.evaluator.work < last_work.min(ITERATING_WORK / 2);
            let (part, mut state) =
                (if is_alone { Range::only(rest.low) } else { rest }, inside.clone());
            state.set(item.index(), part);
            next.join(self.block(body, state));
            rest.low = part.high + 1;
        }
        next
    }

    fn counter(
        &mut self,
        statement: &'a Statement,
        effect: &Effect,
        state: &State,
    ) -> Option<Counter<'a>> {
        let StatementKind::For { variable, start, stop, step, .. } = &statement.kind else {
            return None;
        };
        Some(Counter {
            variable: *variable,
            start: self.evaluator.value(start, state),
            stop: self.evaluator.value(stop, state),
            step: (*step).into(),
            fixed: [start, stop].map(|bound| (!effect.changes(bound)).then_some(bound)),
        })
    }

    /// The states in which the loop goes on and ends, at the head of some rounds.
    fn test(
        &mut self,
        statement: &Statement,
        counter: Option<&Counter>,
        rounds: Rounds,
        head: State,
    ) -> (State, State) {
        match (&statement.kind, counter) {
            (_, Some(counter)) => self.count(counter, rounds, head),
            (StatementKind::While { condition, .. }, _) => self.evaluator.split(condition, head),
            (&StatementKind::ForInput { label, variable, .. }, _) => {
                let (mut inside, mut leaving) = (head.clone(), head);
                self.assign(variable, self.inputs.values(variable), &mut inside);
                let last = if rounds.and_later { i64::MAX } else { rounds.first };
                let mut count = Range::clamped(rounds.first, last).meet(self.inputs.count(label));
                if count.is_empty() || self.hints.rules_out(label, &leaving, self.evaluator.program)
                {
                    (count, leaving) = (Range::EMPTY, State::default());
                }
                if self.left_early.contains(&label) {
                    count = count.join(Range::new(1, i32::MAX));
                }
                let all = self.counts.entry(label).or_insert(count);
                *all = all.join(count);
                (inside, leaving)
            }
            _ => (head.clone(), head),
        }
    }

    fn count(&mut self, counter: &Counter, rounds: Rounds, head: State) -> (State, State) {
        if counter.start.is_empty() || counter.stop.is_empty() {
            return Default::default();
        }
        // A falling counter is a rising one with every sign changed.
        let sign = counter.step.signum();
        let range = |low: i64, high: i64| {
            let (a, b) = (low.max(-FAR) * sign, high.min(FAR) * sign);
            if low > high { Range::EMPTY } else { Range::clamped(a.min(b), a.max(b)) }
        };
        let ((first, last), (_, stop)) =
            (counter.rising(counter.start), counter.rising(counter.stop));
        let low = first + rounds.first * counter.step.abs();
        let high = if rounds.and_later { FAR } else { last + rounds.first * counter.step.abs() };

        let (mut inside, mut leaving) = (head.clone(), head);
        self.assign(counter.variable, range(low, high.min(stop - 1)), &mut inside);
        if counter.stop.meet(range(-FAR, high)).is_empty() {
            leaving = State::default();
        }
        let variable = counter.variable.into();
        let mut order = |lesser: &Expression, greater: &Expression, gap| match sign {
            1 => learn_gap(&mut inside, greater, lesser, gap),
            _ => learn_gap(&mut inside, lesser, greater, gap),
        };
        counter.fixed[0].inspect(|start| order(start, &variable, 0));
        if let Some(stop) = counter.fixed[1] {
            order(&variable, stop, 1);
            self.evaluator.narrow(stop, range(low + 1, FAR), &mut inside);
            self.evaluator.narrow(stop, range(-FAR, high), &mut leaving);
        }
        (inside, leaving)
    }
}

/// Beyond any counter, yet safe to negate.
const FAR: i64 = 1 << 60;

impl Counter<'_> {
    /// The ends of a range, with their signs changed if the counter falls.
    fn rising(&self, range: Range) -> (i64, i64) {
        let (low, high) = range.ends();
        if self.step > 0 { (low, high) } else { (-high, -low) }
    }

    fn most_rounds(&self) -> i64 {
        (self.rising(self.stop).1 - self.rising(self.start).0) / self.step.abs()
    }
}
