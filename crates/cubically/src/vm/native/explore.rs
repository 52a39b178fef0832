//! Finds the code that can run between two visits to the start of a loop.

use rustc_hash::FxHashMap;

use super::region::{Jump, Node};
use crate::differences::foresight;
use crate::engine::counting::NOTEPAD_CELL;
use crate::engine::state::{Frame, Locations};
use crate::vm::blocks::{self, Block, Decoder, End, Test};
use crate::vm::meter::Cost;
use crate::vm::registers::{FIRST_VARIABLE, NOTEPAD, Register};

/// No further block is taken after this much work. That bounds the time to compile a region, to
/// some tens of milliseconds, and how far it overshoots a budget.
const MAX_WORK: u64 = 8192;
/// Loops and calls further out than this from hot code hardly ever go round or return.
const OUTER_FRAMES: usize = 4;
/// The most loops, and the most calls, that a position may have. Recursion would never stop.
pub(super) const MAX_DEPTH: usize = 12;

/// Where a run stands. It has only the innermost loops and calls.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Position {
    pub(super) address: u32,
    pub(super) loops: Vec<Frame>,
    pub(super) calls: Vec<Frame>,
    pub(super) is_stopped: bool,
}

pub(super) struct Graph {
    pub(super) nodes: Vec<Node>,
    /// That of each node, and then of each way out.
    pub(super) positions: Vec<Position>,
    /// The most steps between two looks at the meter.
    pub(super) steps: u64,
}

/// The blocks that can be reached from the state's position, and lead back to it.
pub(super) fn explore(decoder: &Decoder<'_>) -> Option<Graph> {
    let state = decoder.state;
    let innermost = |stack: &[Frame], count| stack[stack.len().saturating_sub(count)..].to_vec();
    // A nest that is too large loses its outer loops.
    let explorer = (1..=state.loops.len().min(OUTER_FRAMES)).rev().find_map(|loops| {
        let (address, calls) = (state.next, innermost(&state.calls, OUTER_FRAMES));
        let start =
            Position { address, loops: innermost(&state.loops, loops), calls, is_stopped: false };
        let explorer = Explorer::from(decoder, start);
        (explorer.work < MAX_WORK || loops == 1).then_some(explorer)
    });
    explorer?.into_cycles()
}

struct Explorer<'a> {
    decoder: Decoder<'a>,
    positions: Vec<Position>,
    indices: FxHashMap<Position, u32>,
    /// For each position, unless the code there is left to the VM: its node and its most steps.
    nodes: Vec<Option<(Node, u32)>>,
    work: u64,
}

impl<'a> Explorer<'a> {
    /// Breadth-first, so that what does not fit is what is furthest away.
    fn from(decoder: &Decoder<'a>, start: Position) -> Explorer<'a> {
        let decoder = Decoder { in_loop: true, ..*decoder };
        let (positions, indices, nodes) = Default::default();
        let mut explorer = Explorer { decoder, positions, indices, nodes, work: 0 };
        explorer.index(start);
        while let Some(position) = explorer.positions.get(explorer.nodes.len()).cloned() {
            let node = explorer.node(&position);
            explorer.nodes.push(node);
        }
        explorer
    }

    fn index(&mut self, position: Position) -> u32 {
        *self.indices.entry(position).or_insert_with_key(|position| {
            self.positions.push(position.clone());
            self.positions.len() as u32 - 1
        })
    }

    fn node(&mut self, position: &Position) -> Option<(Node, u32)> {
        let Position { address, loops, calls, is_stopped } = position;
        let is_too_deep = loops.len().max(calls.len()) > MAX_DEPTH;
        if *is_stopped || loops.is_empty() || is_too_deep || self.work >= MAX_WORK {
            return None;
        }
        let block = blocks::block(&self.decoder, *address)?;
        let jump = self.jump(position, &block)?;
        self.work += block.work;
        let cost = Cost::new(block.steps, block.work as u32);
        Some((Node { ops: block.ops, cost, jump }, block.steps + block.guarded_steps))
    }

    fn jump(&mut self, from: &Position, block: &Block) -> Option<Jump> {
        let Decoder { state, met, .. } = self.decoder;
        let at = |address| Position { address, ..from.clone() };
        let mut next = at(block.next);
        match block.end {
            End::Continue => {}
            End::Skip { test, site } => {
                let skip = state.code.command(site).expect("it has been decoded");
                if met.is_some_and(|met| foresight::skip_may_differ(met, state, &skip)) {
                    return None;
                }
                let then = self.index(at(state.code.skip(skip.end()).to));
                return Some(Jump::Branch { test, then, otherwise: self.index(next) });
            }
            End::Stop(locations) => {
                let then = self.index(Position { is_stopped: true, ..next.clone() });
                let test = Test { locations, if_zero: false };
                return Some(Jump::Branch { test, then, otherwise: self.index(next) });
            }
            End::OpenLoop(frame) => next.loops.push(frame),
            End::CloseLoop { condition, .. } => {
                let open = next.loops.pop().expect("a node is in a loop");
                let (conditions, after) = ([open.condition, condition], self.index(next));
                let round = (from.address == open.target).then(|| blocks::counting_round(block));
                let Some(round) = round.flatten() else {
                    let body = self.index(at(open.target));
                    return Some(Jump::Repeat { conditions, body, after });
                };
                // Rarer counting loops are left to the VM, which has the general closed form.
                let sources = round.steady_sources().filter(|_| ask_only_notepad(conditions))?;
                let sources = sources.map(|(cell, source)| (register(cell), register(source)));
                return Some(Jump::Count { sources: sources.collect(), after });
            }
            End::Call { back, .. } if from.calls.contains(&back) => return None,
            End::Call { back, function } => {
                next.calls.push(back);
                next.address = function;
            }
            End::Return => next.address = next.calls.pop()?.target,
        }
        Some(Jump::To(self.index(next)))
    }

    /// Keeps the nodes that lead back to the first. The rest would run only once.
    fn into_cycles(mut self) -> Option<Graph> {
        let is_kept = self.leading_to_start();
        // Machine code may leave at a counting loop, and must not be entered there again.
        if !is_kept[0] || matches!(self.nodes[0], Some((Node { jump: Jump::Count { .. }, .. }, _)))
        {
            return None;
        }
        let mut order = Vec::from_iter((0..is_kept.len()).filter(|&old| is_kept[old]));
        let mut renumbered = FxHashMap::from_iter(order.iter().copied().zip(0..));
        let (mut nodes, mut steps) = (Vec::new(), 0);
        for index in 0..order.len() {
            let (mut node, most) = self.nodes[order[index]].take().expect("it leads somewhere");
            for target in node.jump.targets() {
                *target = *renumbered.entry(*target as usize).or_insert_with_key(|&old| {
                    order.push(old);
                    order.len() as u32 - 1
                });
            }
            nodes.push(node);
            steps += u64::from(most);
        }
        let mut positions = Vec::from_iter(order.iter().map(|&old| self.positions[old].clone()));
        // Frames that no node looks at need not be the same when the region is entered again.
        let fewest =
            |count: fn(&Position) -> usize| positions[..nodes.len()].iter().map(count).min();
        let (loops, calls) = (fewest(|it| it.loops.len() - 1)?, fewest(|it| it.calls.len())?);
        for position in &mut positions {
            position.loops.drain(..loops);
            position.calls.drain(..calls);
        }
        Some(Graph { nodes, positions, steps })
    }

    fn leading_to_start(&mut self) -> Vec<bool> {
        let mut predecessors = vec![Vec::new(); self.nodes.len()];
        for (index, node) in self.nodes.iter_mut().enumerate() {
            for target in node.iter_mut().flat_map(|(node, _)| node.jump.targets()) {
                predecessors[*target as usize].push(index);
            }
        }
        let (mut leads, mut waiting) = (vec![false; self.nodes.len()], vec![0]);
        while let Some(index) = waiting.pop() {
            let is_new = |&before: &usize| !std::mem::replace(&mut leads[before], true);
            waiting.extend(predecessors[index].iter().copied().filter(is_new));
        }
        leads
    }
}

fn ask_only_notepad(conditions: [Locations; 2]) -> bool {
    let notepad = Locations(1 << NOTEPAD);
    conditions.contains(&notepad)
        && conditions.iter().all(|asked| [notepad, Locations::ALWAYS].contains(asked))
}

fn register(cell: usize) -> Register {
    if cell == NOTEPAD_CELL { NOTEPAD } else { FIRST_VARIABLE + cell as Register }
}
