//! Rewrites that leave a draft with less to compile. Each pass starts from a fresh analysis.

use oddball_cubically::Location;
use oddball_cubically::language::Operator;
use oddball_cubically_ir::commands::{Operation, Test};

use super::constants::{Constants, Propagation};
use super::flow::Flow;
use super::liveness::{self, Liveness};
use super::{Block, Control, Draft, Item, merge_blocks, ranges};
use crate::codegen::operands::MAX_OPERAND;
use crate::target::cube::CubeModel;

/// The passes seldom leave anything for their next run, so a few runs are enough.
const MAX_RUNS: usize = 6;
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

/// Runs all the passes until they find nothing more.
pub(in crate::codegen) fn simplify(draft: &mut Draft, propagation: Propagation, folding: Folding) {
    for _ in 0..MAX_RUNS {
        let before = draft.blocks.clone();
        fold_constants(draft, propagation, folding);
        remove_dead_code(draft);
        draft.blocks.iter_mut().for_each(|block| merge_neighbours(&mut block.items));
        remove_empty_brackets(draft, folding);
        if draft.blocks == before {
            break;
        }
        move_texts(draft);
    }
    ranges::infer(draft, propagation.start);
}

/// Puts known values in place of their computation, and drops what cannot run.
pub(in crate::codegen) fn fold_constants(
    draft: &mut Draft,
    propagation: Propagation,
    folding: Folding,
) {
    let flow = Flow::of(draft);
    for (at, constants) in propagation.run(draft, &flow).into_iter().enumerate() {
        let block = &mut draft.blocks[at];
        let Some(mut constants) = constants else {
            block.items.clear();
            block.end.test_mut().into_iter().for_each(|test| *test = Test::Always);
            continue;
        };
        block.items.retain(|item| !changes_nothing(&item.operation));
        block.items.retain_mut(|item| {
            let folded = fold(&item.operation, &constants, propagation.model, folding);
            constants.apply(&item.operation, propagation.model);
            item.operation = folded.unwrap_or_else(|| item.operation.clone());
            !changes_nothing(&item.operation)
        });
        let is_literal = |test: &&Test| matches!(test, Test::Always | Test::Never);
        let test = block.end.test().filter(|test| folding == Folding::All || is_literal(test));
        let outcome = test.and_then(|test| constants.decide(test, propagation.model));
        let is_silent = |&other: &usize| draft.blocks[other].end.test().is_none_or(Test::is_silent);
        let partner = flow.partners[at].filter(is_silent);
        let block = &mut draft.blocks[at];
        match (&block.end, outcome, partner) {
            (Control::Stop(_), Some(true), _) => block.end = Control::Stop(Test::Always),
            (Control::Stop(_), Some(false), _) => block.end = Control::Next,
            (Control::Skip(_), Some(true), Some(other))
            | (Control::OpenLoop(Test::Never), _, Some(other))
            | (Control::CloseLoop(_), Some(false), Some(other)) => drop_pair(draft, at, other),
            (Control::Skip(_), Some(false), Some(end)) => {
                let skipped = &mut draft.blocks[at..=end];
                // A newline may be the end of a function that starts before the skip.
                if skipped.iter().all(|block| block.end != Control::Return) {
                    skipped[0].end = Control::Next;
                    skipped[1..].fill(Block::default());
                }
            }
            _ => {}
        }
    }
    merge_blocks(&mut draft.blocks);
}

fn drop_pair(draft: &mut Draft, first: usize, second: usize) {
    draft.blocks[first].end = Control::Next;
    draft.blocks[second].end = Control::Next;
}

/// Drops what nothing reads. Where only a skip reads a comparison, it takes the easier form.
pub(in crate::codegen) fn remove_dead_code(draft: &mut Draft) {
    let liveness = Liveness::of(draft, &Flow::of(draft));
    for (at, block) in draft.blocks.iter_mut().enumerate() {
        let mut index = 0;
        block.items.retain(|item| {
            index += 1;
            !liveness::is_dead(&item.operation, liveness.at(at, index))
        });
        if !liveness.beyond(at).notepad() {
            ease_test(block);
        }
    }
}

/// Replaces the literal whose result a block's skip tests by one that is easier to write.
fn ease_test(block: &mut Block) {
    if let (Some(Item { operation, .. }), Control::Skip(test)) =
        (block.items.last_mut(), &mut block.end)
        && let Operation::Literal(operator, number) = *operation
        && let Test::Zero(Location::NOTEPAD) | Test::NonZero(Location::NOTEPAD) = test
    {
        let (operator, number, is_opposite) = match (operator, number) {
            // `-#5!` for `=#5?` keeps track of the notepad.
            (Operator::Equal, _) => (Operator::Add, number.wrapping_neg(), true),
            (Operator::Xor, _) => (Operator::Add, number.wrapping_neg(), false),
            (Operator::Greater, -1) => (Operator::Less, 0, true),
            (Operator::Less, _) if number == MAX_OPERAND + 1 => {
                (Operator::Greater, MAX_OPERAND, true)
            }
            _ => return,
        };
        *operation = Operation::Literal(operator, number);
        let wants_zero = matches!(test, Test::Zero(_)) != is_opposite;
        *test = if wants_zero { Test::Zero } else { Test::NonZero }(Location::NOTEPAD);
    }
}

/// Drops empty skips and repeats and a last `&`, and unwraps a repeat of one literal.
fn remove_empty_brackets(draft: &mut Draft, folding: Folding) {
    for at in 1..draft.blocks.len() {
        let [before, block] = &mut draft.blocks[at - 1..=at] else { unreachable!() };
        let is_empty = match (&before.end, &block.end, &mut block.items[..]) {
            (Control::Skip(test), Control::EndSkip, []) => test.is_silent(),
            (Control::OpenRepeat, Control::CloseRepeat(_), []) => true,
            (Control::OpenRepeat, &Control::CloseRepeat(count), [only]) => {
                folding == Folding::All && repeat(&mut only.operation, count)
            }
            _ => false,
        };
        if is_empty {
            drop_pair(draft, at - 1, at);
        }
    }
    for block in draft.blocks.iter_mut().rev() {
        match &block.end {
            Control::Stop(test) if test.is_silent() => block.end = Control::Next,
            Control::Next | Control::EndSkip => {}
            _ => break,
        }
        if !block.items.is_empty() {
            break;
        }
    }
    merge_blocks(&mut draft.blocks);
}

/// Moves a text to a place nearby where the notepad is dead, so that it may clobber it.
pub(in crate::codegen) fn move_texts(draft: &mut Draft) {
    let liveness = Liveness::of(draft, &Flow::of(draft));
    for (at, block) in draft.blocks.iter_mut().enumerate() {
        let is_free = |place: usize| !liveness.at(at, place).notepad();
        let may_pass = |item: &Item| {
            item.operation.is_silent() && !item.operation.effect().writes.meets(draft.shared)
        };
        // Item n is at place 2n + 1, and the gap before it at 2n. A text reads nothing itself, so
        // moving one leaves the other places as they were.
        let mut places: Vec<_> = (0..block.items.len()).map(|index| 2 * index + 1).collect();
        for (index, item) in block.items.iter().enumerate() {
            if item.is_text() && !is_free(index) {
                let (before, after) = (&block.items[..index], &block.items[index + 1..]);
                let later = (index + 2..).zip(after).take_while(|(_, item)| may_pass(item));
                let earlier =
                    before.iter().enumerate().rev().take_while(|(_, item)| may_pass(item));
                let free =
                    later.chain(earlier).map(|(place, _)| place).find(|&place| is_free(place));
                places[index] = free.map_or(places[index], |place| 2 * place);
            }
        }
        let mut items: Vec<_> = places.into_iter().zip(block.items.drain(..)).collect();
        keep_texts_in_order(&mut items);
        items.sort_by_key(|&(place, _)| place);
        block.items = items.into_iter().map(|(_, item)| item).collect();
    }
}

/// No text goes before one that it followed.
fn keep_texts_in_order(items: &mut [(usize, Item)]) {
    let mut least = 0;
    for (place, _) in items.iter_mut().filter(|(_, item)| !item.operation.is_silent()) {
        least = least.max(*place);
        *place = least;
    }
}

/// What does the same as `operation` with a literal, if enough is known.
fn fold(
    operation: &Operation,
    constants: &Constants,
    model: &CubeModel,
    folding: Folding,
) -> Option<Operation> {
    let set = |value| Operation::Literal(Operator::Set, value);
    match *operation {
        Operation::Literal(Operator::Multiply | Operator::And, 0) => Some(set(0)),
        Operation::Literal(Operator::Remainder, 1 | -1) => Some(set(0)),
        Operation::Literal(Operator::Power, 0) => Some(set(1)),
        Operation::Literal(Operator::Or, -1) => Some(set(-1)),
        Operation::Literal(Operator::Less, i32::MIN) => Some(set(0)),
        Operation::Literal(Operator::Greater, i32::MAX) => Some(set(0)),
        Operation::Literal(Operator::Divide, -1) => {
            Some(Operation::Literal(Operator::Multiply, -1))
        }
        Operation::Literal(Operator::Divide, i32::MIN) => {
            Some(Operation::Literal(Operator::Equal, i32::MIN))
        }
        Operation::Literal(Operator::Remainder, divisor) if divisor < 0 && divisor != i32::MIN => {
            Some(Operation::Literal(Operator::Remainder, -divisor))
        }
        Operation::Literal(operator, number) => {
            Some(set(operator.apply(constants.notepad?, number)))
        }
        _ if folding == Folding::Literals => None,
        Operation::PrintByte(at) => Some(Operation::Text(vec![constants.value(at, model)? as u8])),
        Operation::PrintNumber(at) => {
            Some(Operation::Text(constants.value(at, model)?.to_string().into()))
        }
        Operation::Compute(operator, at) => {
            match (constants.value(at, model)?, constants.notepad) {
                (value, Some(notepad)) => Some(set(operator.apply(notepad, value))),
                _ if at == Location::INPUT => None,
                (value, None) if operator == Operator::Subtract => {
                    Some(Operation::Literal(Operator::Add, -value))
                }
                (value, None) => Some(Operation::Literal(operator, value)),
            }
        }
        _ => None,
    }
}

fn changes_nothing(operation: &Operation) -> bool {
    use Operator::*;
    match *operation {
        Operation::Text(ref text) => text.is_empty(),
        Operation::Literal(ShiftLeft | ShiftRight, count) => count % 32 == 0,
        Operation::Literal(Add | Or | Xor | Divide | Remainder, 0) => true,
        Operation::Literal(Multiply | Divide | Power, 1) | Operation::Literal(And, -1) => true,
        Operation::Compute(Set | Or | And, Location::NOTEPAD) => true,
        _ => false,
    }
}

fn merge_neighbours(items: &mut Vec<Item>) {
    items.dedup_by(|later, earlier| match (&mut earlier.operation, &mut later.operation) {
        (Operation::Text(first), Operation::Text(second)) => {
            first.append(second);
            true
        }
        (Operation::Literal(Operator::Add, first), Operation::Literal(Operator::Add, second)) => {
            *first = first.wrapping_add(*second);
            true
        }
        _ => false,
    });
}

/// Makes an operation do the work of `count` of itself, if it can.
fn repeat(operation: &mut Operation, count: u32) -> bool {
    match operation {
        Operation::Text(text) if text.len().saturating_mul(count as usize) <= MAX_REPEATED_TEXT => {
            *text = text.repeat(count as usize);
        }
        Operation::Literal(Operator::Add, amount) => *amount = amount.wrapping_mul(count as i32),
        _ => return false,
    }
    true
}
