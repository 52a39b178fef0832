//! What is still needed at each place: the parts of the memory whose values may yet be read.

use super::flow::Flow;
use super::{Action, Control, Draft, Parts};
use crate::target::operators::BYTEWISE;
use oddball_cubically::Location;
use oddball_cubically::language::Operator;
use oddball_cubically::language::token::PRINT_BYTE;

pub(in crate::codegen) struct Needs {
    /// For each block, what is needed before each of its items, and then after the last.
    places: Vec<Vec<Parts>>,
    /// What is needed once each block's end has made its test.
    beyond: Vec<Parts>,
}

impl Needs {
    pub(in crate::codegen) fn of(draft: &Draft, flow: &Flow) -> Needs {
        let blocks = &draft.blocks;
        let mut places: Vec<_> =
            blocks.iter().map(|block| vec![Parts::NONE; block.items.len() + 1]).collect();
        let mut beyond = vec![Parts::NONE; blocks.len()];
        let mut waiting: std::collections::BTreeSet<_> = (0..blocks.len()).collect();
        while let Some(at) = waiting.pop_last() {
            let successors = flow.successors[at].iter();
            beyond[at] = successors.fold(Parts::NONE, |all, &next| all | places[next][0]);
            let mut needs = beyond[at] | tested(draft, flow, at);
            let old = places[at][0];
            places[at][blocks[at].items.len()] = needs;
            for (index, item) in blocks[at].items.iter().enumerate().rev() {
                needs = before(&item.action, needs, draft.shared);
                places[at][index] = needs;
            }
            if needs != old {
                waiting.extend(&flow.predecessors[at]);
            }
        }
        Needs { places, beyond }
    }

    /// What is needed before an item, or after a block's last if `index` is their number.
    pub(in crate::codegen) fn at(&self, block: usize, index: usize) -> Parts {
        self.places[block][index]
    }

    pub(super) fn beyond(&self, block: usize) -> Parts {
        self.beyond[block]
    }
}

/// What a block's end reads. A `)` makes the test of its `(` too.
fn tested(draft: &Draft, flow: &Flow, at: usize) -> Parts {
    let reads = |at: usize| draft.blocks[at].end.test().map_or(Parts::NONE, |test| test.reads());
    match draft.blocks[at].end {
        Control::CloseLoop(_) => {
            let opens = flow.successors[at].iter().filter_map(|next| next.checked_sub(1));
            opens.fold(reads(at), |all, open| all | reads(open))
        }
        _ => reads(at),
    }
}

/// Whether an action can be left out, when `after` is needed after it.
pub(super) fn is_idle(action: &Action, after: Parts) -> bool {
    action.is_silent() && !action.writes().meets(after)
}

fn before(action: &Action, after: Parts, shared: Parts) -> Parts {
    let rest = after.without(Parts::NOTEPAD);
    let through = |operator| match BYTEWISE.contains(&operator) {
        true if !after.meets(Parts::HIGH_BYTES) => Parts::LOW_BYTE,
        _ => Parts::NOTEPAD,
    };
    let if_needed = |written, read| if after.meets(written) { read } else { Parts::NONE };
    match *action {
        _ if is_idle(action, after) => after,
        Action::Text(_) => after | shared,
        Action::Literal(Operator::Set, _) | Action::LeaveByte(_) => rest,
        Action::Literal(operator, _) | Action::Compute(operator, Location::NOTEPAD) => {
            rest | through(operator)
        }
        Action::Compute(Operator::Set, location) => rest | Parts::of(location),
        Action::Compute(operator, location) => rest | through(operator) | Parts::of(location),
        Action::Print(PRINT_BYTE, Location::NOTEPAD) => after | Parts::LOW_BYTE,
        Action::Print(_, location) => after | Parts::of(location),
        Action::Store(variable) => after.without(Parts::variable(variable)) | Parts::NOTEPAD,
        Action::Load(variable) => rest | Parts::variable(variable),
        Action::Swap(variable) => {
            let variable = Parts::variable(variable);
            rest.without(variable)
                | if_needed(Parts::NOTEPAD, variable)
                | if_needed(variable, Parts::NOTEPAD)
        }
        Action::Turn(_) => after,
        Action::Verbatim(ref verbatim) => after | verbatim.reads,
    }
}
