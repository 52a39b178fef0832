//! Where the cube must be the same: at both ends of each jump.
//!
//! A *join point* is a set of block ends and block starts that jumps connect. The beam chooses a
//! cube for it when it first comes there, and every later block that ends there must turn to that.

use std::collections::BTreeSet;

use oddball_cubically::language::Operator;
use oddball_cubically_ir::commands::Operation;

use super::literals::ALWAYS_REPEATED;
use crate::codegen::draft::flow::Flow;
use crate::codegen::draft::{Block, Draft, Item};

/// How many join points ahead are looked at. It keeps a long template from taking quadratic time.
const LOOK_AHEAD: usize = 64;

/// One block, as the beam is to go through it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Visit {
    pub(super) block: usize,
    /// The join point at its start, unless no literal follows.
    pub(super) entry: Option<usize>,
    pub(super) exit: Exit,
    /// The nearest join point ahead whose cube has been chosen.
    pub(super) home: Option<usize>,
    /// Whether a text may leave any cube, because no code needs a way back from there.
    pub(super) may_drift: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Exit {
    /// No literal follows.
    Free,
    /// It is the first to reach this join point. If others must come back there, turning ahead may pay.
    First {
        join: usize,
        is_revisited: bool,
    },
    Back(usize),
}

/// The join point of the program's start.
pub(super) const START: usize = 0;

struct Joins<'a> {
    blocks: &'a [Block],
    entries: Vec<Option<usize>>,
    exits: Vec<Option<usize>>,
    /// For each join point, the blocks that start there and those that end there.
    leaving: Vec<Vec<usize>>,
    arriving: Vec<Vec<usize>>,
    /// For each join point, whether a block that starts there [`needs_start`].
    needs_start: Vec<bool>,
    is_chosen: Vec<bool>,
}

/// Every block that is reached, in an order in which the cube at its start has been chosen.
pub(super) fn visits(draft: &Draft, flow: &Flow, is_reached: &[bool]) -> Vec<Visit> {
    let mut joins = Joins::new(draft, flow, is_reached);
    let plain = (0..is_reached.len()).filter(|&at| is_reached[at] && joins.entries[at].is_none());
    let mut visits: Vec<_> = plain
        .map(|block| Visit { block, entry: None, exit: Exit::Free, home: None, may_drift: true })
        .collect();
    joins.is_chosen[START] = true;
    let mut ready = BTreeSet::from_iter(joins.leaving[START].iter().copied());
    while let Some(block) = ready.pop_first() {
        let visit = joins.visit(block);
        if let Exit::First { join, .. } = visit.exit {
            joins.is_chosen[join] = true;
            ready.extend(&joins.leaving[join]);
        }
        visits.push(visit);
    }
    visits
}

fn has_literal(block: &Block) -> bool {
    block.items.iter().any(Item::is_literal)
}

/// Whether a block may need a sum that only cubes near the start are known to have.
fn needs_start(block: &Block) -> bool {
    block.items.iter().any(|item| match item.operation {
        Operation::Literal(Operator::Set, _) => false,
        Operation::Literal(Operator::Add | Operator::Equal, number) => {
            number.unsigned_abs() > ALWAYS_REPEATED
        }
        Operation::Literal(..) => true,
        _ => false,
    })
}

impl<'a> Joins<'a> {
    fn new(draft: &'a Draft, flow: &Flow, is_reached: &[bool]) -> Joins<'a> {
        let (blocks, count) = (&draft.blocks[..], draft.blocks.len());
        let nodes = flow.successors.len();
        let may_run = |at: usize| flow.is_hub(at) || is_reached[at];
        let mut leads_to_literal = vec![false; nodes];
        let mut waiting: Vec<_> = (0..count).filter(|&at| has_literal(&blocks[at])).collect();
        while let Some(at) = waiting.pop() {
            if may_run(at) && !std::mem::replace(&mut leads_to_literal[at], true) {
                waiting.extend(&flow.predecessors[at]);
            }
        }
        let (mut entries, mut exits) = (vec![None; nodes], vec![None; nodes]);
        let (mut leaving, mut arriving) = (vec![Vec::new(); count], vec![Vec::new(); count]);
        // A join point is named after the first block that starts there. A hub has no code, so both
        // its sides are in one.
        for join in 0..count {
            waiting.push(join);
            while let Some(at) = waiting.pop() {
                if !leads_to_literal[at] || entries[at].is_some() {
                    continue;
                }
                entries[at] = Some(join);
                match flow.is_hub(at) {
                    true => waiting.extend(&flow.successors[at]),
                    false => leaving[join].push(at),
                }
                for &from in flow.predecessors[at].iter().filter(|&&from| may_run(from)) {
                    if flow.is_hub(from) {
                        waiting.push(from);
                    } else if exits[from].replace(join).is_none() {
                        arriving[join].push(from);
                        waiting.extend(&flow.successors[from]);
                    }
                }
            }
        }
        let needs_start = leaving.iter().map(|all| all.iter().any(|&at| needs_start(&blocks[at])));
        let (needs_start, is_chosen) = (needs_start.collect(), vec![false; count]);
        Joins { blocks, entries, exits, leaving, arriving, needs_start, is_chosen }
    }

    fn visit(&self, block: usize) -> Visit {
        let ahead = self.ahead(block);
        let home = ahead.iter().copied().find(|&join| self.is_chosen[join]);
        let exit = match self.exits[block] {
            None => Exit::Free,
            Some(join) if self.is_chosen[join] => Exit::Back(join),
            Some(join) => {
                let may_turn = |&other: &usize| {
                    self.entries[other] != Some(join) || has_literal(&self.blocks[other])
                };
                let is_revisited =
                    self.arriving[join].iter().filter(|&&at| at != block).any(may_turn);
                Exit::First { join, is_revisited }
            }
        };
        let follows = |&at: &usize| {
            at == block || self.entries[at].is_some_and(|entry| ahead.contains(&entry))
        };
        let may_drift = home.is_none()
            && ahead.len() < LOOK_AHEAD
            && !needs_start(&self.blocks[block])
            && ahead.iter().all(|&join| {
                !self.needs_start[join]
                    && self.arriving[join].len() <= LOOK_AHEAD
                    && self.arriving[join].iter().all(follows)
            });
        Visit { block, entry: self.entries[block], exit, home, may_drift }
    }

    /// The join points that follow a block, the nearest first, as far as the first that is chosen.
    fn ahead(&self, block: usize) -> Vec<usize> {
        let (mut ahead, mut next) = (Vec::from_iter(self.exits[block]), 0);
        while let Some(&join) = ahead.get(next).filter(|&&join| !self.is_chosen[join]) {
            for exit in self.leaving[join].iter().filter_map(|&at| self.exits[at]) {
                if ahead.len() < LOOK_AHEAD && !ahead.contains(&exit) {
                    ahead.push(exit);
                }
            }
            next += 1;
        }
        ahead
    }
}
