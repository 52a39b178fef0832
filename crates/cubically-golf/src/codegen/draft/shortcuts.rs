//! Rewrites that often pay, but not always, so that a draft with them races one without.

use oddball_cubically::Location;
use oddball_cubically::language::{self, Operand, Operator};
use oddball_cubically_ir::commands::{Operation, Test, Verbatim};

use super::constants::{Constants, INPUT, Propagation};
use super::flow::Flow;
use super::{Block, Control, Draft, Item};

/// How many blocks are followed to see whether a run prints no more.
const LOOK_AHEAD: usize = 256;

/// Ends a skip's body with `&` if it prints a text and nothing can print after it. The text may
/// then clobber everything.
pub(in crate::codegen) fn stop_early(draft: &mut Draft, propagation: Propagation) {
    let has_text = |block: &Block| block.items.iter().any(Item::is_text);
    let stops = last_outputs(draft, propagation, |it| it.end == Control::EndSkip && has_text(it));
    for (at, mut block) in std::mem::take(&mut draft.blocks).into_iter().enumerate() {
        let end = stops
            .binary_search(&at)
            .ok()
            .map(|_| Block::ending(std::mem::replace(&mut block.end, Control::Stop(Test::Always))));
        draft.blocks.extend([block].into_iter().chain(end));
    }
}

/// The blocks whose `&` can go, now that each block has its code. That is so where a text happens
/// to leave a notepad and a cube with which every later skip skips.
pub(in crate::codegen) fn needless_stops(
    draft: &Draft,
    codes: &[Vec<u8>],
    propagation: Propagation,
) -> Vec<usize> {
    let stops = |block: &Block| block.end == Control::Stop(Test::Always);
    if !draft.blocks.iter().any(stops) {
        return Vec::new();
    }
    let blocks = draft.blocks.iter().zip(codes).map(|(block, code)| Block {
        items: operations(code).into_iter().map(|operation| Item::new(operation, 0..0)).collect(),
        ..Block::ending(block.end.clone())
    });
    let compiled = Draft { blocks: blocks.collect(), ..*draft };
    // No silent run passes a block that prints, so none relies on an `&` that goes.
    last_outputs(&compiled, propagation, |block| stops(block) && !block.is_silent())
}

/// What a block's code does. Code with a repeat, a skip or a hole is not followed.
fn operations(code: &[u8]) -> Vec<Operation> {
    let (mut all, mut is_straight) = (Vec::new(), true);
    for command in language::commands(code) {
        command.each_operation(|call| {
            let n = call.n.known().filter(|_| call.layer.known() == Some(0));
            let operation = n.and_then(|n| Operation::of_call(call.kind, n));
            is_straight &= operation.is_some();
            all.extend(operation);
        });
    }
    let effect = Operation::Hole.effect() | Verbatim::new(code.to_vec()).effect;
    if is_straight {
        all
    } else {
        vec![Operation::Verbatim(Verbatim { code: code.to_vec(), effect })]
    }
}

/// Of the blocks that are `wanted`, those after which the program surely ends with no input or
/// output, if it runs on to the next.
fn last_outputs(
    draft: &Draft,
    propagation: Propagation,
    wanted: impl Fn(&Block) -> bool,
) -> Vec<usize> {
    let all = propagation.run(draft, &Flow::of(draft)).into_iter().zip(&draft.blocks).enumerate();
    let last = all.filter_map(|(at, (constants, block))| {
        let mut constants = constants.filter(|_| wanted(block))?;
        block.items.iter().for_each(|item| constants.apply(&item.operation, propagation.model));
        ends_silently(&draft.blocks[at + 1..], constants, propagation).then_some(at)
    });
    last.collect()
}

fn ends_silently(blocks: &[Block], mut constants: Constants, propagation: Propagation) -> bool {
    // How many skips deep the run is passing over code.
    let mut skipping = 0;
    for block in blocks.iter().take(LOOK_AHEAD) {
        if skipping > 0 {
            skipping += i32::from(matches!(block.end, Control::Skip(_)));
            skipping -= i32::from(block.end == Control::EndSkip);
            continue;
        }
        if !block.is_silent() {
            return false;
        }
        block.items.iter().for_each(|item| constants.apply(&item.operation, propagation.model));
        let outcome = block.end.test().and_then(|test| constants.decide(test, propagation.model));
        match (&block.end, outcome) {
            (Control::Next, _) | (Control::Stop(_), Some(true)) => return true,
            (Control::Skip(_), Some(enters)) => skipping = i32::from(!enters),
            (Control::EndSkip, _) | (Control::Stop(_), Some(false)) => {}
            _ => return false,
        }
    }
    false
}

/// Goes on from what the notepad holds, in place of loading it anew: after `:-#67`, the next
/// `:-#68` becomes `-#1`.
pub(in crate::codegen) fn reuse_notepad(draft: &mut Draft, propagation: Propagation) {
    let all = propagation.run(draft, &Flow::of(draft));
    for (block, constants) in draft.blocks.iter_mut().zip(all) {
        let Some(mut constants) = constants else { continue };
        let items = block.items.clone();
        for (index, item) in items.iter().enumerate() {
            if let Some(change) = change_in_place_of(&items[index..], &constants) {
                let operation = Operation::Literal(Operator::Add, change);
                block.items[index] = Item::new(operation, item.span.clone());
            }
            constants.apply(&item.operation, propagation.model);
        }
    }
}

/// What to add in place of the first item, if that loads the notepad and less is then added in all.
fn change_in_place_of(items: &[Item], constants: &Constants) -> Option<i32> {
    let excess = match items[0].operation {
        Operation::Load(variable) => constants.excess[variable.index()]?,
        Operation::Compute(Operator::Set, Location::INPUT) => constants.excess[INPUT]?,
        Operation::Literal(Operator::Set, value) => {
            return (constants.notepad? == value).then_some(0);
        }
        _ => return None,
    };
    let added = match items.get(1).map(|item| &item.operation) {
        Some(&Operation::Literal(Operator::Add, amount)) => amount,
        _ => 0,
    };
    let in_all = added.wrapping_sub(excess);
    (in_all.unsigned_abs() <= added.unsigned_abs() / 2).then_some(excess.wrapping_neg())
}
