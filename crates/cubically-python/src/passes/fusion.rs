//! Loop fusion. A loop that goes through a whole array in order, the *consumer*, is moved into the
//! statements that fill it, the *producer*. An array with no reader left needs no memory.

use std::collections::HashMap;
use std::ops::Range;

use oddball_cubically_ir::statements::{
    ArrayId, Binary, Block, Effect, Effects, Expression, ExpressionKind, Label, Place, Program,
    Span, Statement, StatementKind, VariableId,
};

use super::{duplicate, mark, replace_in, size};
use crate::translate::Notes;

/// The statements that all attempts together may copy or walk. It keeps the pass linear.
const MAX_WORK: usize = 1_000_000;
/// The statements that copies of a consumer may add, where the producer stores in several places.
const MAX_GROWTH: usize = 400;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Goal {
    /// Only move `assert all(...)` to where each item is made. That keeps the domain as it is.
    Assertions,
    Streams,
}

pub(super) fn run(program: &mut Program, notes: &Notes, goal: Goal) {
    let mut starts = Vec::new();
    program
        .walk(&mut |s| starts.extend(mark(s).and_then(|label| notes.starts.get_key_value(&label))));
    let cost = program.bodies().map(|body| size(body)).sum::<usize>() + program.variables.len();
    let mut attempts = MAX_WORK / (1 + cost);
    for (&start, &array) in starts {
        let mut attempt = program.clone();
        // A fusion that costs code is kept only if the array goes.
        let mut free = true;
        while let Some(left) = attempts.checked_sub(1) {
            attempts = left;
            let (effects, reads) =
                (Effects::new(&attempt), count_reads(attempt.bodies().flatten()));
            if !reads.contains_key(&Place::Array(array)) {
                *program = attempt;
                break;
            }
            let rewritten = notes.rewritten.contains(&array);
            let mut fusion =
                Fusion { program: &mut attempt, effects, reads, array, start, rewritten, goal };
            let Some(is_free) = fusion.anywhere() else { break };
            free &= is_free;
            if free {
                program.clone_from(&attempt);
            }
        }
        if attempts == 0 {
            break;
        }
    }
}

fn count_reads<'a>(statements: impl IntoIterator<Item = &'a Statement>) -> HashMap<Place, usize> {
    let mut counts = HashMap::new();
    for statement in statements {
        statement.walk(&mut |statement| {
            for expression in statement.expressions() {
                expression.walk(&mut |node| {
                    _ = Place::of(node).map(|p| *counts.entry(p).or_default() += 1)
                });
            }
        });
    }
    counts
}

/// One attempt to fuse the first consumer of an array. Its methods give `None` if that cannot be
/// done, having perhaps spoilt the program, and otherwise whether it cost no code.
struct Fusion<'a> {
    program: &'a mut Program,
    effects: Effects,
    /// How often the whole program reads each place.
    reads: HashMap<Place, usize>,
    array: ArrayId,
    /// The mark of the place where the array is empty.
    start: Label,
    rewritten: bool,
    goal: Goal,
}

/// What a block is inside.
#[derive(Clone, Copy, Default)]
struct Around {
    repeats: bool,
    /// It is the body of a `ForLines`, whose read must stay directly in it.
    lines: bool,
}

/// A loop through the whole array.
struct Consumer {
    label: Label,
    counter: VariableId,
    stop: Expression,
    body: Block,
    span: Span,
}

impl Fusion<'_> {
    fn anywhere(&mut self) -> Option<bool> {
        let start = Some(self.start);
        let has_start = |body: &Block| body.iter().any(|s| s.any(&mut |s| mark(s) == start));
        let at = self.program.bodies().position(has_start)?;
        let mut body = std::mem::take(self.program.bodies_mut().nth(at)?);
        let result = self.find(&mut body, Around { repeats: at > 0, lines: false })?;
        *self.program.bodies_mut().nth(at)? = body;
        result
    }

    /// Works on the block that has the start, if it is this one or within it.
    fn find(&mut self, block: &mut Block, around: Around) -> Option<Option<bool>> {
        if let Some(at) = block.iter().position(|s| mark(s) == Some(self.start)) {
            return Some(self.block(block, at, around));
        }
        block.iter_mut().find_map(|statement| {
            let lines = matches!(statement.kind, StatementKind::ForLines { .. });
            let around = Around { repeats: around.repeats || statement.is_loop(), lines };
            statement.blocks_mut().find_map(|inner| self.find(inner, around))
        })
    }

    fn block(&mut self, block: &mut Block, start: usize, around: Around) -> Option<bool> {
        let array = Place::Array(self.array);
        let reader =
            (start..block.len()).find(|&at| self.effects.of_one(&block[at]).may_read(array))?;
        if let StatementKind::Labelled { .. } = block[reader].kind
            && !around.lines
        {
            // The consumer is in a call that was written out, or has a `break`.
            let moved: Block = block.drain(start..reader).collect();
            let inner = block[start].blocks_mut().next()?;
            inner.splice(0..0, moved);
            return self.block(inner, 0, around);
        }
        let is_call = |s: &Statement| matches!(s.kind, StatementKind::Call { .. });
        let calls_writer = &mut |s: &Statement| is_call(s) && self.effects.of_one(s).touches(array);
        if block[start..=reader].iter().any(|s| s.any(calls_writer)) {
            return None;
        }
        let stores = |at: &usize| self.effects.of_one(&block[*at]).may_write(array);
        let producer = (start..reader).find(stores)?..(start..reader).rfind(stores)? + 1;
        let consumer = self.consumer(block.remove(reader))?;
        self.fuse(block, producer, reader, consumer, around)
    }

    fn consumer(&self, statement: Statement) -> Option<Consumer> {
        let StatementKind::For { label, variable, start, stop, step: 1, body } = statement.kind
        else {
            return None;
        };
        // The translator makes the counter the index only where the loop is as long as the array.
        let mut whole = start == 0.into();
        for statement in &body {
            statement.walk(&mut |statement| {
                for expression in statement.expressions() {
                    expression.walk(&mut |node| {
                        if let ExpressionKind::Cell(array, index) = &node.kind {
                            whole &= *array != self.array || index.as_variable() == Some(variable);
                        }
                    });
                }
            });
        }
        whole.then_some(Consumer { label, counter: variable, stop, body, span: statement.span })
    }

    /// `block[producer]` fills the array, and the consumer was at `reader`.
    fn fuse(
        &mut self,
        block: &mut Block,
        producer: Range<usize>,
        reader: usize,
        consumer: Consumer,
        around: Around,
    ) -> Option<bool> {
        let between: Block = block.drain(producer.end..reader).collect();
        let mut making: Block = block.drain(producer.clone()).collect();
        let (made, mut used) = (self.effects.of(&making), self.effects.of(&consumer.body));
        let array = Place::Array(self.array);
        used.reads.retain(|place| *place != array);
        let is_input =
            matches!(making[..], [Statement { kind: StatementKind::ForInput { .. }, .. }]);
        // Dropping items stores nothing, but gives the length another variable.
        let is_as_read = Place::of(&consumer.stop).is_some_and(|length| made.may_write(length));
        let only_asserts = used.asserts && !used.prints && !used.takes_input && !used.may_leave();
        if made.may_leave()
            || made.shares_with(&used)
            || used.exits
            || used.returns
            || (self.rewritten && !(is_input && is_as_read))
            || (self.goal == Goal::Assertions && !only_asserts)
        {
            return None;
        }

        // What lies between goes before the producer if it can, and else after the consumer.
        let (mut before, mut after, mut held) = (Block::new(), Block::new(), Vec::<Effect>::new());
        for statement in between {
            let effect = self.effects.of_one(&statement);
            if !effect.conflicts_with(&made)
                && !held.iter().any(|held| held.conflicts_with(&effect))
            {
                before.push(statement);
            } else if effect.may_leave() || effect.shares_with(&used) {
                return None;
            } else {
                held.push(effect);
                after.push(statement);
            }
        }

        let (done, flag) = (self.program.add_label(), self.variable("done", consumer.counter));
        let stops_early =
            used.may_leave() && self.can_stop(&making, &after, &consumer, is_input, around);
        let mut body = consumer.body;
        let (span, mut resumed) = (consumer.span, Block::new());
        let at = |kind: StatementKind| kind.at(span);
        if stops_early {
            let leaves = |s: &Statement| s.jump() == Some((consumer.label, true));
            replace_in(&mut body, &mut |s| leaves(s).then(|| vec![at(StatementKind::Break(done))]));
        } else if used.may_leave() {
            // The producer must run to its end, so a flag says which jump is waiting.
            replace_in(&mut body, &mut |statement| {
                let waiting = used.jumps.iter().position(|jump| statement.jump() == Some(*jump))?;
                let set = StatementKind::Assign(flag, (waiting as i32 + 1).into());
                Some(vec![at(set), at(StatementKind::Break(consumer.label))])
            });
            for (&(label, leaves), waiting) in
                used.jumps.iter().zip(1..).filter(|j| j.0.0 != consumer.label)
            {
                let jump = if leaves {
                    StatementKind::Break(label)
                } else {
                    StatementKind::Continue(label)
                };
                let condition = Expression::binary(Binary::Equal, flag, waiting);
                resumed.push(at(StatementKind::If {
                    condition,
                    then: vec![at(jump)],
                    otherwise: vec![],
                }));
            }
            let otherwise = vec![at(StatementKind::Labelled { label: consumer.label, body })];
            body = vec![at(StatementKind::If { condition: flag.into(), then: vec![], otherwise })];
            before.push(at(StatementKind::Assign(flag, 0.into())));
        }

        let sites = self.insert(&mut making, &body, consumer.counter)?;
        making.extend(after);
        if stops_early && used.jumps.contains(&(consumer.label, true)) {
            making = vec![at(StatementKind::Labelled { label: done, body: making })];
        }
        block.splice(producer.start..producer.start, [before, making, resumed].concat());
        Some(sites == 1 && (stops_early || !used.may_leave()))
    }

    /// Whether nothing is lost if the consumer's jump cuts the producer short.
    fn can_stop(
        &self,
        making: &Block,
        after: &Block,
        consumer: &Consumer,
        is_input: bool,
        around: Around,
    ) -> bool {
        let effect = self.effects.of(&[&making[..], after].concat());
        // A `ForInput` uses up its items however it is left. Other reads do not.
        let keeps_its_place =
            !self.effects.of(after).takes_input && (is_input || !effect.takes_input);
        let mut reads = count_reads(making.iter().chain(after).chain(&consumer.body));
        consumer
            .stop
            .walk(&mut |node| _ = Place::of(node).map(|p| *reads.entry(p).or_default() += 1));
        let is_private = |place: &Place| reads.get(place) == self.reads.get(place);
        keeps_its_place
            && !around.lines
            && !effect.prints
            && effect.writes.iter().all(is_private)
            && (!around.repeats || !effect.writes.iter().any(|place| self.outlives(*place, making)))
    }

    /// Whether a later run of the producer may see what this one leaves in `place`.
    fn outlives(&self, place: Place, making: &Block) -> bool {
        // A variable is passed round a loop by a move outside the producer. An array is not.
        matches!(place, Place::Array(array) if array != self.array)
            && self.effects.of(making).may_read(place)
    }

    /// A new variable of the same function as `like`.
    fn variable(&mut self, name: &str, like: VariableId) -> VariableId {
        self.program.add_variable(name, self.program[like].owner)
    }

    /// Puts a copy of `body` after each store to the array, and says how many there are.
    fn insert(&mut self, making: &mut Block, body: &Block, counter: VariableId) -> Option<usize> {
        let (target, mut sites) = (self.array, 0);
        let is_store =
            |s: &Statement| matches!(s.kind, StatementKind::Store { array, .. } if array == target);
        making.iter().for_each(|s| s.walk(&mut |s| sites += usize::from(is_store(s))));
        if (sites - 1) * size(body) > MAX_GROWTH {
            return None;
        }
        replace_in(making, &mut |statement| {
            let StatementKind::Store { index, value, .. } = &statement.kind else { return None };
            is_store(statement).then_some(())?;
            let (item, place) = (self.variable("item", counter), self.variable("i", counter));
            let mut copy = duplicate(self.program, body);
            for statement in &mut copy {
                statement.walk_mut(&mut |statement| {
                    for expression in statement.expressions_mut() {
                        expression.walk_mut(&mut |node| match node.kind {
                            ExpressionKind::Cell(array, _) if array == target => {
                                *node = item.into()
                            }
                            ExpressionKind::Variable(v) if v == counter => *node = place.into(),
                            _ => {}
                        });
                    }
                });
            }
            let head = [
                StatementKind::Assign(item, value.clone()),
                StatementKind::Assign(place, index.clone()),
            ];
            // The store comes last, so that it gets what the consumer has asserted of the item.
            let store =
                StatementKind::Store { array: target, index: index.clone(), value: item.into() };
            let at = |kind: StatementKind| kind.at(statement.span);
            Some(head.into_iter().map(at).chain(copy).chain([at(store)]).collect())
        });
        Some(sites)
    }
}
