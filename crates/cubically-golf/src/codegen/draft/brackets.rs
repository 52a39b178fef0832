//! Which brackets belong together.
//!
//! Loops and calls use stacks at run time, so a skipped `)` or newline can pair them in ways that
//! the text does not show. A draft is *nested* if that cannot happen.

use oddball_cubically_ir::commands::Test;

use super::{Block, Control, merge_blocks};

pub(super) struct Brackets {
    /// For each block that ends with a bracket, the block that ends with its partner. A `⇒` has its
    /// newline. Loop brackets have partners only in a nested draft.
    pub(super) partners: Vec<Option<usize>>,
    /// Whether skips, repeats, loops and functions lie inside each other, with no `⇒` in any.
    pub(super) is_nested: bool,
}

impl Brackets {
    pub(super) fn of(blocks: &[Block]) -> Brackets {
        match nested_partners(blocks) {
            Some(partners) => Brackets { partners, is_nested: true },
            None => Brackets { partners: textual_partners(blocks), is_nested: false },
        }
    }
}

fn nested_partners(blocks: &[Block]) -> Option<Vec<Option<usize>>> {
    use Control::*;
    let (mut partners, mut open) = (vec![None; blocks.len()], Vec::<usize>::new());
    for (at, block) in blocks.iter().enumerate() {
        let is_in_function = open.first().is_some_and(|&first| blocks[first].end == Define);
        match (&block.end, open.last().map(|&last| &blocks[last].end)) {
            (Define, None) | (Skip(_) | OpenLoop(_) | OpenRepeat, _) => open.push(at),
            (EndSkip, Some(Skip(_)))
            | (CloseLoop(_), Some(OpenLoop(_)))
            | (CloseRepeat(_), Some(OpenRepeat))
            | (Return, Some(Define)) => {
                let first = open.pop()?;
                (partners[first], partners[at]) = (Some(at), Some(first));
            }
            (Return, _) if !is_in_function => {}
            (Next | Call(_) | Stop(_), _) => {}
            _ => return None,
        }
    }
    // A `(` that is never closed does no harm at the end.
    open.iter().all(|&at| matches!(blocks[at].end, OpenLoop(_))).then_some(partners)
}

fn textual_partners(blocks: &[Block]) -> Vec<Option<usize>> {
    let (mut partners, mut open, mut defines) = (vec![None; blocks.len()], Vec::new(), Vec::new());
    for (at, block) in blocks.iter().enumerate() {
        match block.end {
            Control::Skip(_) | Control::OpenRepeat => open.push(at),
            Control::EndSkip | Control::CloseRepeat(_) => {
                let first = open.pop().expect("skips and repeats nest");
                (partners[first], partners[at]) = (Some(at), Some(first));
            }
            Control::Define => defines.push(at),
            Control::Return => defines.drain(..).for_each(|define| partners[define] = Some(at)),
            _ => {}
        }
    }
    partners
}

/// Gives a `(` to each `)` that goes back to the start, which the C interpreter needs, and drops
/// the newlines and calls that do nothing.
pub(super) fn settle(blocks: &mut Vec<Block>) {
    let depths = blocks.iter().scan(0, |depth, block| {
        *depth += i32::from(matches!(block.end, Control::OpenLoop(_)));
        *depth -= i32::from(matches!(block.end, Control::CloseLoop(_)));
        Some(*depth)
    });
    let missing = depths.min().unwrap_or(0).min(0).unsigned_abs() as usize;
    let mut opened = vec![Block::ending(Control::OpenLoop(Test::Always)); missing];
    opened.extend_from_slice(blocks);
    if Brackets::of(&opened).is_nested {
        *blocks = opened;
    }
    let Brackets { partners, is_nested } = Brackets::of(blocks);
    let functions = blocks.iter().filter(|block| block.end == Control::Define).count();
    for (block, partner) in blocks.iter_mut().zip(partners) {
        let is_idle = match block.end {
            Control::Return => functions == 0 || is_nested && partner.is_none(),
            Control::Call(number) => (is_nested || functions == 0) && number as usize > functions,
            _ => false,
        };
        if is_idle {
            block.end = Control::Next;
        }
    }
    merge_blocks(blocks);
}
