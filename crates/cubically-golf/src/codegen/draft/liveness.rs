//! Liveness: the parts of the memory whose values may yet be read, at each place.

use std::collections::BTreeSet;
use std::ops::BitOr;

use oddball_cubically::Location;
use oddball_cubically::language::{Effect, Parts};
use oddball_cubically_ir::commands::Operation;

use super::flow::Flow;
use super::{Control, Draft, Item};
use crate::target::operators::BYTEWISE;

/// What is live at one place. Of the notepad that may be only the low byte, which is all that `@`
/// reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::codegen) struct Live {
    pub(in crate::codegen) parts: Parts,
    pub(in crate::codegen) whole_notepad: bool,
}

impl Live {
    const NONE: Live = Live { parts: Parts::NONE, whole_notepad: false };
    const LOW_BYTE: Live = Live { parts: Parts::NOTEPAD, whole_notepad: false };

    pub(super) fn whole(parts: Parts) -> Live {
        Live { parts, whole_notepad: parts.meets(Parts::NOTEPAD) }
    }

    /// Whether any of the notepad is live.
    pub(in crate::codegen) fn notepad(self) -> bool {
        self.parts.meets(Parts::NOTEPAD)
    }

    fn without(self, parts: Parts) -> Live {
        let whole_notepad = self.whole_notepad && !parts.meets(Parts::NOTEPAD);
        Live { parts: self.parts - parts, whole_notepad }
    }
}

impl BitOr for Live {
    type Output = Live;

    fn bitor(self, other: Live) -> Live {
        let whole_notepad = self.whole_notepad || other.whole_notepad;
        Live { parts: self.parts | other.parts, whole_notepad }
    }
}

pub(in crate::codegen) struct Liveness {
    /// For each node, what is live before each of its items, and then after the last.
    places: Vec<Vec<Live>>,
    /// What is live once each block's end has made its test.
    beyond: Vec<Live>,
}

impl Liveness {
    pub(in crate::codegen) fn of(draft: &Draft, flow: &Flow) -> Liveness {
        let nodes = flow.successors.len();
        let items = |at: usize| draft.blocks.get(at).map_or(&[][..], |block| &block.items);
        let mut places: Vec<_> =
            (0..nodes).map(|at| vec![Live::NONE; items(at).len() + 1]).collect();
        let (mut beyond, read_at_ends) = (vec![Live::NONE; nodes], read_at_ends(draft, flow));
        let mut waiting = BTreeSet::from_iter(0..nodes);
        while let Some(at) = waiting.pop_last() {
            let successors = flow.successors[at].iter();
            beyond[at] = successors.fold(Live::NONE, |all, &next| all | places[next][0]);
            let mut live = beyond[at] | read_at_ends.get(at).copied().unwrap_or(Live::NONE);
            let old = places[at][0];
            places[at][items(at).len()] = live;
            for (index, item) in items(at).iter().enumerate().rev() {
                live = before(&item.operation, live, draft.shared);
                places[at][index] = live;
            }
            if live != old {
                waiting.extend(&flow.predecessors[at]);
            }
        }
        Liveness { places, beyond }
    }

    /// What is live before an item, or after a block's last if `index` is their number.
    pub(in crate::codegen) fn at(&self, block: usize, index: usize) -> Live {
        self.places[block][index]
    }

    pub(super) fn beyond(&self, block: usize) -> Live {
        self.beyond[block]
    }
}

/// What each block's end reads.
fn read_at_ends(draft: &Draft, flow: &Flow) -> Vec<Live> {
    let reads = |at: usize| draft.blocks[at].end.test().map_or(Parts::NONE, |test| test.reads());
    let opens = (0..draft.blocks.len())
        .filter(|&at| matches!(draft.blocks[at].end, Control::OpenLoop(_)))
        .fold(Parts::NONE, |all, at| all | reads(at));
    let all = draft.blocks.iter().enumerate().map(|(at, block)| match block.end {
        // A `)` makes the test of its `(` too.
        Control::CloseLoop(_) => Live::whole(reads(at) | flow.partners[at].map_or(opens, reads)),
        // A phrase leaves a byte for the text after its call to go on from.
        Control::Return
            if at < draft.phrase_blocks && block.items.last().is_some_and(is_arithmetic) =>
        {
            Live::LOW_BYTE
        }
        _ => Live::whole(reads(at)),
    });
    all.collect()
}

fn is_arithmetic(item: &Item) -> bool {
    matches!(item.operation, Operation::Literal(..))
}

/// Whether an operation is dead code, when `after` is live after it.
pub(super) fn is_dead(operation: &Operation, after: Live) -> bool {
    operation.is_silent() && !operation.effect().writes.meets(after.parts)
}

fn before(operation: &Operation, after: Live, shared: Parts) -> Live {
    let Effect { reads, writes } = operation.effect();
    let low_byte_only = || Live::whole(reads - Parts::NOTEPAD) | Live::LOW_BYTE;
    let if_live =
        |written, read| Live::whole(if after.parts.meets(written) { read } else { Parts::NONE });
    match *operation {
        _ if is_dead(operation, after) => after,
        Operation::Text(_) => after | Live::whole(shared),
        Operation::PrintByte(Location::NOTEPAD) => after | Live::LOW_BYTE,
        Operation::Literal(operator, _) | Operation::Compute(operator, _)
            if reads.meets(Parts::NOTEPAD)
                && BYTEWISE.contains(&operator)
                && !after.whole_notepad =>
        {
            after | low_byte_only()
        }
        Operation::Swap(variable) => {
            after.without(writes)
                | if_live(Parts::NOTEPAD, variable.part())
                | if_live(variable.part(), Parts::NOTEPAD)
        }
        Operation::Literal(..) | Operation::Compute(..) => {
            after.without(writes) | Live::whole(reads)
        }
        Operation::Store(_) | Operation::Load(_) => after.without(writes) | Live::whole(reads),
        // The others may leave what they write as it was.
        _ => after | Live::whole(reads & Parts::MEMORY),
    }
}
