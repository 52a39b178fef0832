//! One pass of a beam through a script. `turning` and `texts` have the steps that search.

use std::sync::Arc;

use oddball_cubically::syntax::BLANK;
use oddball_text::SyntaxError;
use rustc_hash::{FxHashMap, FxHashSet};

use super::joins::START;
use super::literals::FIRST_PART;
use super::node::Node;
use super::ranking::{self, Hint};
use super::script::{Line, Script};
use super::step::Step;
use super::tools::Tools;
use super::{texts, turning};
use crate::codegen::position::Position;
use crate::meter::{Meter, Task};
use crate::target::code_tree::{CodeId, CodeTree};
use crate::target::cube::Values;
use crate::target::detour::Detour;
use crate::target::heuristic::BYTE;
use crate::target::state::{Known, State};
use crate::target::writer::Writer;
use crate::text::Fragment;

/// Stands before the code of each block. No code has it.
const BLOCK_MARK: u8 = BLANK;
/// The work of ranking a node, in states, and what each hint adds.
const RANKING_WORK: u64 = 4;
const HINT_WORK: u64 = 4;
/// The first pass takes a tenth of a second for this many lines, unless it is hasty.
const LONG_SCRIPT: usize = 1000;
/// After this much work, about a quarter of a second, the first pass is late. It is then hasty, and
/// prints the remaining texts byte by byte.
const FIRST_PASS_WORK: u64 = 3_000_000;

/// How hard a pass tries.
#[derive(Clone, Copy, Debug)]
pub(in crate::codegen) struct Effort {
    pub(in crate::codegen) nodes: usize,
    /// How many of the nodes go on through a short text, and the text golfer's width for each.
    pub(in crate::codegen) text_starts: usize,
    pub(in crate::codegen) text_width: usize,
    /// Whether it is the first pass, which takes the first way that works and keeps a way back.
    pub(in crate::codegen) is_first: bool,
}

pub(in crate::codegen) struct Beam<'a> {
    pub(super) script: &'a Script,
    pub(super) tools: &'a mut Tools,
    pub(super) memo: &'a mut Memo,
    pub(super) effort: Effort,
    /// See [`FIRST_PASS_WORK`].
    late_after: u64,
    is_late: bool,
    pub(super) tree: CodeTree,
}

/// The best code so far for each text and state, with the widest beam that has looked for it.
pub(in crate::codegen) type Memo = FxHashMap<u64, (usize, Vec<Fragment>)>;

impl<'a> Beam<'a> {
    pub(in crate::codegen) fn new(
        script: &'a Script,
        effort: Effort,
        memo: &'a mut Memo,
        tools: &'a mut Tools,
    ) -> Beam<'a> {
        Beam { script, tools, memo, effort, late_after: 0, is_late: false, tree: CodeTree::new() }
    }

    /// Finds code for every block. An error points at the literal for which there is none.
    pub(in crate::codegen) async fn run(
        mut self,
        meter: &mut Meter,
    ) -> Result<Vec<Vec<u8>>, SyntaxError> {
        let (script, start) = (self.script, self.tools.start);
        self.late_after = meter.spent() + FIRST_PASS_WORK;
        let mut nodes = vec![Node {
            state: State::new(start.cells, 0, Known::Nothing, Detour::FREE),
            position: None,
            joins: Arc::new([(START, start)]),
            cost: 0,
            rank: 0,
            code: CodeId::default(),
        }];
        for line in &script.lines {
            nodes = self.take(&line.step, line, nodes, meter).await;
            if nodes.is_empty() {
                let message = format!("no code was found for this literal: {}", line.obstacle);
                return Err(SyntaxError::new(message, line.span.clone()));
            }
            if self.tree.is_overgrown() {
                self.tree.prune(nodes.iter_mut().map(|node| &mut node.code));
            }
            meter.spend(nodes.len() as u64 + std::mem::take(&mut self.tools.work)).await;
        }
        let best = nodes.iter().min_by_key(|node| node.cost).expect("some node has come through");
        let code = self.tree.code(best.code);
        let mut codes = vec![Vec::new(); script.blocks];
        for (&block, code) in
            script.order.iter().zip(code.split(|&byte| byte == BLOCK_MARK).skip(1))
        {
            codes[block] = code.to_vec();
        }
        Ok(codes)
    }

    /// The nodes after a step, or after one of the steps that a line is made of.
    fn take<'b>(
        &'b mut self,
        step: &'a Step,
        line: &'a Line,
        mut nodes: Vec<Node>,
        meter: &'b mut Meter,
    ) -> Task<'b, Vec<Node>> {
        Box::pin(async move {
            self.is_late = self.effort.is_first && meter.spent() > self.late_after;
            match *step {
                Step::Text { ref text, .. }
                    if self.is_late || self.effort.is_first && text.len() > FIRST_PART =>
                {
                    return Vec::new();
                }
                Step::Number(number) => {
                    return turning::turn_for(self, Some(number), line, nodes, meter).await;
                }
                Step::Text { .. } => nodes = texts::golf_text(self, step, line, nodes, meter).await,
                Step::Any(ref ways) | Step::First(ref ways) => {
                    let tries_all = matches!(step, Step::Any(_)) && !self.effort.is_first;
                    return self.try_ways(ways, tries_all, line, nodes, meter).await;
                }
                Step::Choose { join, may_turn } => {
                    if may_turn {
                        nodes = turning::turn_for(self, None, line, nodes, meter).await;
                    }
                    nodes.iter_mut().for_each(|node| node.choose(join));
                    return nodes;
                }
                Step::LongAddition(amount) => {
                    let way = self.tools.addition(amount);
                    nodes.retain_mut(|node| self.write_on(node, way.as_ref()));
                }
                Step::LongMultiplication(factor) => {
                    let way = self.tools.multiplication(factor);
                    nodes.retain_mut(|node| self.write_on(node, way.as_ref()));
                }
                _ => {
                    nodes.iter_mut().for_each(|node| self.take_plain(step, node));
                    if !matches!(step, Step::Assume(_)) {
                        return nodes;
                    }
                }
            }
            for node in &mut nodes {
                let values = self.tools.model().values(&node.state.cells);
                node.rank = self.rank(node, &values, line);
                meter.spend(self.ranking_work(line)).await;
            }
            self.keep_best(&mut nodes, |node| node);
            nodes
        })
    }

    async fn try_ways(
        &mut self,
        ways: &'a [Vec<Step>],
        tries_all: bool,
        line: &'a Line,
        nodes: Vec<Node>,
        meter: &mut Meter,
    ) -> Vec<Node> {
        let mut all = Vec::new();
        for way in ways {
            let mut nodes = nodes.clone();
            for step in way {
                if !nodes.is_empty() {
                    nodes = self.take(step, line, nodes, meter).await;
                }
            }
            all.append(&mut nodes);
            if !tries_all && !all.is_empty() {
                return all;
            }
        }
        self.keep_best(&mut all, |node| node);
        all
    }

    /// A step that leaves no choice.
    fn take_plain(&mut self, step: &Step, node: &mut Node) {
        let code = Writer::after(&node.state);
        match *step {
            Step::Begin => {
                node.code = self.tree.extend(node.code, &[BLOCK_MARK]);
                node.state.open = 0;
            }
            Step::Assume(place) => node.place_at(place.map(|place| node.find(place))),
            Step::Know(notepad, known) => (node.state.notepad, node.state.known) = (notepad, known),
            Step::Release(join) => {
                node.joins = node.joins.iter().copied().filter(|kept| kept.0 != join).collect();
            }
            Step::TurnTo(place) => self.turn_to(node, node.find(place)),
            Step::Call(command, location) => self.write(node, &code.call(command, location)),
            Step::Variable(command, name) => {
                self.write(node, &code.argument(command, name.token()))
            }
            Step::Code(ref bytes) => self.write(node, &code.code(bytes)),
            _ => unreachable!("{step:?} needs a search"),
        }
    }

    pub(super) fn write(&mut self, node: &mut Node, code: &Writer) {
        node.code = self.tree.extend(node.code, &code.bytes);
        node.cost += code.len() as u32;
        node.rank += code.len() as i32 * BYTE;
        (node.state.open, node.state.arguments) = (code.open, code.arguments);
    }

    pub(super) fn turn_to(&mut self, node: &mut Node, to: Position) {
        let from = node.position.expect("the way is known only from a known cube");
        self.write(node, &Writer::after(&node.state).turns(from.way_to(&to)));
        node.place_at(Some(to));
    }

    /// Turns to a cube whose path is from the start, if the node's is too.
    pub(super) fn turn_from_start(&mut self, node: &mut Node, to: Position) -> bool {
        let knows_way = node.position.is_some_and(|from| from.is_from_start);
        if knows_way {
            self.turn_to(node, to);
        }
        knows_way
    }

    /// Writes code that is for one cube, and changes the notepad.
    fn write_on(&mut self, node: &mut Node, way: Option<&(Position, Vec<u8>)>) -> bool {
        let Some((_, code)) = way.filter(|(cube, _)| self.turn_from_start(node, *cube)) else {
            return false;
        };
        self.write(node, &Writer::default().code(code));
        (node.state.notepad, node.state.known) = (0, Known::Nothing);
        true
    }

    /// Whether it must take the first code that it finds, to have an answer soon.
    pub(super) fn is_hasty(&self) -> bool {
        self.is_late || self.effort.is_first && self.script.lines.len() > LONG_SCRIPT
    }

    fn hints(&self, line: &Line) -> &'a [Hint] {
        if self.is_hasty() {
            return &[];
        }
        let hints = &self.script.hints;
        &hints[line.hints.start..line.hints.end.min(hints.len())]
    }

    pub(super) fn ranking_work(&self, line: &Line) -> u64 {
        RANKING_WORK + HINT_WORK * self.hints(line).len() as u64
    }

    /// The cube to which a node must come back, or should stay near.
    pub(super) fn anchor(&self, node: &Node, line: &Line) -> Option<Position> {
        let near_start = || {
            let knows_way = node.position?.is_from_start;
            (self.effort.is_first && knows_way).then_some(self.tools.start)
        };
        line.home.map(|home| node.find(home)).or_else(near_start)
    }

    /// What a node has cost, and must and is expected to cost yet. Lower is better.
    pub(super) fn rank(&self, node: &Node, values: &Values, line: &Line) -> i32 {
        let Some(position) = node.position else { return node.cost as i32 * BYTE };
        let way_back = self.anchor(node, line).map_or(0, |anchor| position.distance(&anchor));
        // The seed settles ties, by three bits of the fingerprint.
        let noise = node.state.fingerprint(self.tools.context.seed) >> 61;
        (node.cost + way_back) as i32 * BYTE
            + ranking::estimate(self.hints(line), position.cells, values)
            + noise as i32
    }

    /// Sorts by rank, and drops copies and what does not fit in the beam.
    pub(super) fn keep_best<T>(&self, all: &mut Vec<T>, node: impl Fn(&T) -> &Node) {
        if all.len() > 1 {
            all.sort_by_cached_key(|item| node(item).rank);
            let mut seen = FxHashSet::default();
            all.retain(|item| seen.len() < self.effort.nodes && seen.insert(node(item).key()));
        }
    }
}
