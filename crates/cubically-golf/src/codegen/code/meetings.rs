//! Where the cube must be the same: at both ends of each jump.
//!
//! A *meeting* is a set of block ends and block starts that jumps join. The beam chooses a cube for
//! it when it first comes there, and every later block that ends there must turn to that cube.

use std::collections::BTreeSet;

use super::literals::ALWAYS_REPEATED;
use crate::codegen::draft::flow::Flow;
use crate::codegen::draft::{Action, Block, Draft};
use oddball_cubically::language::Operator;

/// How many meetings ahead are looked at. It keeps a long template from taking quadratic time.
const LOOK_AHEAD: usize = 64;

/// One block, as the beam is to go through it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Visit {
    pub(super) block: usize,
    /// The meeting at its start, unless no literal follows.
    pub(super) entry: Option<usize>,
    pub(super) exit: Exit,
    /// The nearest meeting ahead whose cube has been chosen.
    pub(super) home: Option<usize>,
    /// Whether a text may leave any cube, because no code needs a way back from there.
    pub(super) may_drift: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Exit {
    /// No literal follows.
    Free,
    /// It is the first to reach this meeting. If others must come back there, turning ahead may pay.
    First {
        meeting: usize,
        is_revisited: bool,
    },
    Back(usize),
}

/// The meeting of the program's start.
pub(super) const START: usize = 0;

struct Meetings<'a> {
    blocks: &'a [Block],
    entries: Vec<Option<usize>>,
    exits: Vec<Option<usize>>,
    /// For each meeting, the blocks that start there and those that end there.
    leaving: Vec<Vec<usize>>,
    arriving: Vec<Vec<usize>>,
    is_chosen: Vec<bool>,
}

/// Every block that is reached, in an order in which the cube at its start has been chosen.
pub(super) fn visits(draft: &Draft, flow: &Flow, is_reached: &[bool]) -> Vec<Visit> {
    let mut meetings = Meetings::new(draft, flow, is_reached);
    let plain =
        (0..is_reached.len()).filter(|&at| is_reached[at] && meetings.entries[at].is_none());
    let mut visits: Vec<_> = plain
        .map(|block| Visit { block, entry: None, exit: Exit::Free, home: None, may_drift: true })
        .collect();
    meetings.is_chosen[START] = true;
    let mut ready = BTreeSet::from_iter(meetings.leaving[START].iter().copied());
    while let Some(block) = ready.pop_first() {
        let visit = meetings.visit(block);
        if let Exit::First { meeting, .. } = visit.exit {
            meetings.is_chosen[meeting] = true;
            ready.extend(&meetings.leaving[meeting]);
        }
        visits.push(visit);
    }
    visits
}

fn has_literal(block: &Block) -> bool {
    let is_literal = |action: &Action| {
        matches!(action, Action::Text(_) | Action::Literal(..) | Action::LeaveByte(_))
    };
    block.items.iter().any(|item| is_literal(&item.action))
}

/// Whether a block may need a sum that only cubes near the start are known to have.
fn needs_start(block: &Block) -> bool {
    block.items.iter().any(|item| match item.action {
        Action::Literal(Operator::Set, _) => false,
        Action::Literal(Operator::Add | Operator::Equal, number) => {
            number.unsigned_abs() > ALWAYS_REPEATED
        }
        Action::Literal(..) => true,
        _ => false,
    })
}

impl<'a> Meetings<'a> {
    fn new(draft: &'a Draft, flow: &Flow, is_reached: &[bool]) -> Meetings<'a> {
        let (blocks, count) = (&draft.blocks[..], draft.blocks.len());
        let mut leads_to_literal = vec![false; count];
        let mut waiting: Vec<_> = (0..count).filter(|&at| has_literal(&blocks[at])).collect();
        while let Some(at) = waiting.pop() {
            if is_reached[at] && !std::mem::replace(&mut leads_to_literal[at], true) {
                waiting.extend(&flow.predecessors[at]);
            }
        }
        let (mut entries, mut exits) = (vec![None; count], vec![None; count]);
        let (mut leaving, mut arriving) = (vec![Vec::new(); count], vec![Vec::new(); count]);
        // A meeting is named after the first block that starts there.
        for meeting in 0..count {
            waiting.push(meeting);
            while let Some(at) = waiting.pop() {
                if !leads_to_literal[at] || entries[at].is_some() {
                    continue;
                }
                entries[at] = Some(meeting);
                leaving[meeting].push(at);
                for &from in flow.predecessors[at].iter().filter(|&&from| is_reached[from]) {
                    if exits[from].replace(meeting).is_none() {
                        arriving[meeting].push(from);
                        waiting.extend(&flow.successors[from]);
                    }
                }
            }
        }
        Meetings { blocks, entries, exits, leaving, arriving, is_chosen: vec![false; count] }
    }

    fn visit(&self, block: usize) -> Visit {
        let ahead = self.ahead(block);
        let home = ahead.iter().copied().find(|&meeting| self.is_chosen[meeting]);
        let exit = match self.exits[block] {
            None => Exit::Free,
            Some(meeting) if self.is_chosen[meeting] => Exit::Back(meeting),
            Some(meeting) => {
                let may_turn = |&other: &usize| {
                    self.entries[other] != Some(meeting) || has_literal(&self.blocks[other])
                };
                let is_revisited =
                    self.arriving[meeting].iter().filter(|&&at| at != block).any(may_turn);
                Exit::First { meeting, is_revisited }
            }
        };
        let follows = |&at: &usize| {
            at == block || self.entries[at].is_some_and(|entry| ahead.contains(&entry))
        };
        let may_drift = home.is_none()
            && ahead.len() < LOOK_AHEAD
            && !needs_start(&self.blocks[block])
            && ahead.iter().all(|&meeting| {
                self.arriving[meeting].iter().all(follows)
                    && !self.leaving[meeting].iter().any(|&at| needs_start(&self.blocks[at]))
            });
        Visit { block, entry: self.entries[block], exit, home, may_drift }
    }

    /// The meetings that follow a block, the nearest first, as far as the first that is chosen.
    fn ahead(&self, block: usize) -> Vec<usize> {
        let (mut ahead, mut next) = (Vec::from_iter(self.exits[block]), 0);
        while let Some(&meeting) = ahead.get(next).filter(|&&meeting| !self.is_chosen[meeting]) {
            for exit in self.leaving[meeting].iter().filter_map(|&at| self.exits[at]) {
                if ahead.len() < LOOK_AHEAD && !ahead.contains(&exit) {
                    ahead.push(exit);
                }
            }
            next += 1;
        }
        ahead
    }
}
