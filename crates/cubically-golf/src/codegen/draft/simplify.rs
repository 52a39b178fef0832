//! Rewrites that leave a draft with less to compile. Each pass starts from a fresh analysis.

use super::facts::{Facts, Machine};
use super::flow::Flow;
use super::needs::{self, Needs};
use super::{Action, Block, Control, Draft, Item, Parts, Test};
use crate::target::cube::CubeModel;
use oddball_cubically::Location;
use oddball_cubically::language::Operator;
use oddball_cubically::language::token::PRINT_BYTE;

/// Each round seldom leaves anything for the next, so a few are enough.
const MAX_ROUNDS: usize = 6;
/// A repeat of one text becomes a text up to this length, for the text golfer to repeat.
const MAX_REPEATED_TEXT: usize = 4096;

/// Which known values become literals. Either may give the shorter code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::codegen) enum Folding {
    /// All: what is printed, what is computed or tested, and what is read from the cube.
    All,
    /// Only the results of arithmetic and tests with a literal.
    Literals,
}

impl Draft {
    pub(in crate::codegen) fn simplify(&mut self, machine: Machine, folding: Folding) {
        for _ in 0..MAX_ROUNDS {
            let before = self.blocks.clone();
            self.use_facts(machine, folding);
            self.use_needs();
            self.blocks.iter_mut().for_each(|block| merge_neighbours(&mut block.items));
            self.drop_idle_brackets(folding);
            if self.blocks == before {
                return;
            }
            self.move_texts();
        }
    }

    /// Puts known values in place of their computation, and drops what cannot run.
    fn use_facts(&mut self, machine: Machine, folding: Folding) {
        let flow = Flow::of(self);
        for (at, facts) in machine.facts(self, &flow, None).into_iter().enumerate() {
            let block = &mut self.blocks[at];
            let Some(mut facts) = facts else {
                block.items.clear();
                block.end.test_mut().into_iter().for_each(|test| *test = Test::Always);
                continue;
            };
            block.items.retain(|item| !changes_nothing(&item.action));
            block.items.retain_mut(|item| {
                let folded = fold(&item.action, &facts, machine.model, folding);
                facts.apply(&item.action, machine.model);
                item.action = folded.unwrap_or_else(|| item.action.clone());
                !changes_nothing(&item.action)
            });
            let is_literal = |test: &&Test| matches!(test, Test::Always | Test::Never(_));
            let test = block.end.test().filter(|test| folding == Folding::All || is_literal(test));
            let outcome = test.and_then(|test| facts.decide(test, machine.model));
            let is_silent =
                |&other: &usize| self.blocks[other].end.test().is_none_or(Test::is_silent);
            let partner = flow.partners[at].filter(is_silent);
            let block = &mut self.blocks[at];
            match (&block.end, outcome, partner) {
                (Control::Stop(_), Some(true), _) => block.end = Control::Stop(Test::Always),
                (Control::Stop(_), Some(false), _) => block.end = Control::Next,
                (Control::Skip(_), Some(true), Some(other))
                | (Control::OpenLoop(Test::Never(_)), _, Some(other))
                | (Control::CloseLoop(_), Some(false), Some(other)) => self.drop_pair(at, other),
                (Control::Skip(_), Some(false), Some(end)) => {
                    let skipped = &mut self.blocks[at..=end];
                    // A newline may be the end of a function that starts before the skip.
                    if skipped.iter().all(|block| block.end != Control::Return) {
                        skipped[0].end = Control::Next;
                        skipped[1..].fill(Block::default());
                    }
                }
                _ => {}
            }
        }
        self.join_blocks();
    }

    fn drop_pair(&mut self, first: usize, second: usize) {
        self.blocks[first].end = Control::Next;
        self.blocks[second].end = Control::Next;
    }

    /// Drops what nothing needs, and turns `=#5?` into `-#5!`, which keeps track of the notepad.
    fn use_needs(&mut self) {
        let needs = Needs::of(self, &Flow::of(self));
        for (at, block) in self.blocks.iter_mut().enumerate() {
            let mut index = 0;
            block.items.retain(|item| {
                index += 1;
                !needs::is_idle(&item.action, needs.at(at, index))
            });
            if let (Some(Item { action, .. }), Control::Skip(test)) =
                (block.items.last_mut(), &mut block.end)
                && let Action::Literal(operator @ (Operator::Equal | Operator::Xor), number) =
                    *action
                && let Test::Zero(Location::NOTEPAD) | Test::NonZero(Location::NOTEPAD) = test
                && !needs.beyond(at).meets(Parts::NOTEPAD)
            {
                *action = Action::Literal(Operator::Add, number.wrapping_neg());
                let if_equal = matches!(test, Test::Zero(_)) == (operator == Operator::Xor);
                *test = if if_equal { Test::Zero } else { Test::NonZero }(Location::NOTEPAD);
            }
        }
    }

    /// Drops empty skips and repeats and a last `&`, and unwraps a repeat of one literal.
    fn drop_idle_brackets(&mut self, folding: Folding) {
        for at in 1..self.blocks.len() {
            let [before, block] = &mut self.blocks[at - 1..=at] else { unreachable!() };
            let is_idle = match (&before.end, &block.end, &mut block.items[..]) {
                (Control::Skip(test), Control::EndSkip, []) => test.is_silent(),
                (Control::OpenRepeat, Control::CloseRepeat(_), []) => true,
                (Control::OpenRepeat, &Control::CloseRepeat(count), [only]) => {
                    folding == Folding::All && repeat(&mut only.action, count)
                }
                _ => false,
            };
            if is_idle {
                self.drop_pair(at - 1, at);
            }
        }
        for block in self.blocks.iter_mut().rev() {
            match &block.end {
                Control::Stop(test) if test.is_silent() => block.end = Control::Next,
                Control::Next | Control::EndSkip => {}
                _ => break,
            }
            if !block.items.is_empty() {
                break;
            }
        }
        self.join_blocks();
    }

    /// Moves a text to a place nearby where the notepad is not needed, so that it may spoil it.
    fn move_texts(&mut self) {
        let needs = Needs::of(self, &Flow::of(self));
        for (at, block) in self.blocks.iter_mut().enumerate() {
            let is_free = |&place: &usize| !needs.at(at, place).meets(Parts::NOTEPAD);
            // A text needs nothing itself, so moving one leaves the other places as they were.
            let mut places: Vec<_> = (0..block.items.len()).map(|index| 2 * index + 1).collect();
            let is_silent = |index: usize| {
                block.items.get(index).is_some_and(|item| {
                    item.action.is_silent() && !item.action.writes().meets(self.shared)
                })
            };
            for (index, item) in block.items.iter().enumerate() {
                if matches!(item.action, Action::Text(_)) && !is_free(&index) {
                    let later = (index + 2..).take_while(|place| is_silent(place - 1));
                    let earlier = (0..index).rev().take_while(|&place| is_silent(place));
                    places[index] =
                        later.chain(earlier).find(is_free).map_or(places[index], |to| 2 * to);
                }
            }
            let mut items: Vec<_> = places.into_iter().zip(block.items.drain(..)).collect();
            keep_texts_in_order(&mut items);
            items.sort_by_key(|&(place, _)| place);
            block.items = items.into_iter().map(|(_, item)| item).collect();
        }
    }
}

/// No text goes before one that it followed.
fn keep_texts_in_order(items: &mut [(usize, Item)]) {
    let mut least = 0;
    for (place, _) in items.iter_mut().filter(|(_, item)| !item.action.is_silent()) {
        least = least.max(*place);
        *place = least;
    }
}

/// What does the same as `action` with a literal, if enough is known.
fn fold(action: &Action, facts: &Facts, model: &CubeModel, folding: Folding) -> Option<Action> {
    let set = |value| Action::Literal(Operator::Set, value);
    match *action {
        Action::Literal(Operator::Multiply | Operator::And, 0) => Some(set(0)),
        Action::Literal(Operator::Remainder, 1 | -1) => Some(set(0)),
        Action::Literal(Operator::Power, 0) => Some(set(1)),
        Action::Literal(Operator::Remainder, divisor) if divisor < 0 && divisor != i32::MIN => {
            Some(Action::Literal(Operator::Remainder, -divisor))
        }
        Action::Literal(operator, number) => Some(set(operator.apply(facts.notepad?, number))),
        _ if folding == Folding::Literals => None,
        Action::Print(PRINT_BYTE, at) => Some(Action::Text(vec![facts.value(at, model)? as u8])),
        Action::Print(_, at) => Some(Action::Text(facts.value(at, model)?.to_string().into())),
        Action::Compute(operator, at) => match (facts.value(at, model)?, facts.notepad) {
            (value, Some(notepad)) => Some(set(operator.apply(notepad, value))),
            _ if at == Location::INPUT => None,
            (value, None) if operator == Operator::Subtract => {
                Some(Action::Literal(Operator::Add, -value))
            }
            (value, None) => Some(Action::Literal(operator, value)),
        },
        _ => None,
    }
}

fn changes_nothing(action: &Action) -> bool {
    use Operator::*;
    match *action {
        Action::Text(ref text) => text.is_empty(),
        Action::Literal(ShiftLeft | ShiftRight, count) => count % 32 == 0,
        Action::Literal(Add | Or | Xor | Divide | Remainder, 0) => true,
        Action::Literal(Multiply | Divide | Power, 1) | Action::Literal(And, -1) => true,
        Action::Compute(Set | Or | And, Location::NOTEPAD) => true,
        _ => false,
    }
}

fn merge_neighbours(items: &mut Vec<Item>) {
    items.dedup_by(|later, earlier| match (&mut earlier.action, &mut later.action) {
        (Action::Text(first), Action::Text(second)) => {
            first.append(second);
            true
        }
        (Action::Literal(Operator::Add, first), Action::Literal(Operator::Add, second)) => {
            *first = first.wrapping_add(*second);
            true
        }
        _ => false,
    });
}

/// Makes an action do the work of `count` of itself, if it can.
fn repeat(action: &mut Action, count: u32) -> bool {
    match action {
        Action::Text(text) if text.len().saturating_mul(count as usize) <= MAX_REPEATED_TEXT => {
            *text = text.repeat(count as usize);
        }
        Action::Literal(Operator::Add, amount) => *amount = amount.wrapping_mul(count as i32),
        _ => return false,
    }
    true
}
