//! A search by length of code: every state that takes one byte, then two, and so on.

use oddball_cubically::Location;
use oddball_cubically::language::Operator;
use oddball_cubically::language::token::{STORE, SWAP};
use rustc_hash::FxHashSet;

use crate::meter::Meter;
use crate::spec::wanted::{Store, Wanted};
use crate::target::arithmetic::Calls;
use crate::target::code::Snippet;
use crate::target::code_tree::{CodeId, CodeTree};
use crate::target::cube::{CubeModel, Values};
use crate::target::state::State;

const CALLS: Calls =
    Calls { bare: &Operator::ALL, operators: &Operator::ALL, locations: &Location::ALL };
/// About how many states follow one by a turn, and by a turn or arithmetic.
const STATES_BY_TURNS: u64 = 8;
const STATES_BY_ALL: u64 = 30;

/// Code, and the state after it.
#[derive(Clone, Debug)]
pub(crate) struct Path {
    pub(crate) code: Vec<u8>,
    pub(crate) state: State,
}

#[derive(Clone, Copy)]
struct Node {
    state: State,
    /// A bit for each of the stores that has yet to be made.
    unstored: u32,
    /// Its code is that of the parent, and then this.
    parent: CodeId,
    last: Snippet,
}

impl Node {
    fn fingerprint(&self) -> u64 {
        self.state.fingerprint(self.unstored.into())
    }
}

pub(super) struct Levels<'a> {
    model: &'a CubeModel,
    wanted: &'a Wanted,
    stores: &'a [Store],
    /// Where the code may start, each with its length.
    roots: Vec<(usize, Node)>,
    width: usize,
    tree: CodeTree,
    seen: FxHashSet<u64>,
    /// The nodes of the last level but one, and of the last. Their code is all in the tree.
    recent: [Vec<(State, u32, CodeId)>; 2],
}

impl<'a> Levels<'a> {
    /// Of `wanted` it heeds the cube and the notepad.
    pub(super) fn new(
        model: &'a CubeModel,
        wanted: &'a Wanted,
        stores: &'a [Store],
        roots: &[Path],
        width: usize,
    ) -> Self {
        let (mut tree, unstored) = (CodeTree::new(), (1 << stores.len()) - 1);
        let roots = Vec::from_iter(roots.iter().map(|Path { code, state }| {
            let parent = tree.extend(CodeId::default(), code);
            (code.len(), Node { state: *state, unstored, parent, last: Snippet::default() })
        }));
        let (seen, recent) = Default::default();
        Levels { model, wanted, stores, roots, width, tree, seen, recent }
    }

    fn first_length(&self) -> usize {
        self.roots.iter().map(|(length, _)| *length).min().unwrap_or(0)
    }

    /// Tries all code that is shorter than `limit`, for as long as its states fit in the width.
    /// Gives the first that is right, and a length below which nothing is.
    pub(super) async fn try_everything(
        mut self,
        limit: usize,
        meter: &mut Meter,
    ) -> (Option<Path>, usize) {
        let (wanted, width) = (self.wanted, self.width);
        let notepad = wanted.at(Location::NOTEPAD);
        for length in self.first_length()..limit {
            let (mut level, mut found, mut is_full) = (Vec::new(), None, false);
            let mut seen = std::mem::take(&mut self.seen);
            let visit = |node: Node, values: &Values| {
                if node.unstored == 0
                    && notepad.is_none_or(|value| value == node.state.notepad)
                    && wanted.distance(values) == 0
                {
                    found.get_or_insert(node);
                }
                is_full |= level.len() == width;
                if !is_full && seen.insert(node.fingerprint()) {
                    level.push(node);
                }
            };
            self.extend(length, notepad.is_some() || !self.stores.is_empty(), visit, meter).await;
            let has_later_root = self.roots.iter().any(|root| root.0 > length);
            if let Some(node) = found {
                return (Some(self.path(node)), length);
            } else if is_full {
                return (None, length + 1);
            } else if level.is_empty() && self.recent[1].is_empty() && !has_later_root {
                return (None, length);
            }
            self.seen = seen;
            self.keep(level);
        }
        (None, limit)
    }

    /// Shows `visit` every node that takes `length` bytes, given the two levels before.
    async fn extend(
        &self,
        length: usize,
        computes: bool,
        mut visit: impl FnMut(Node, &Values),
        meter: &mut Meter,
    ) {
        let model = self.model;
        for (_, root) in self.roots.iter().filter(|root| root.0 == length) {
            visit(*root, &model.values(&root.state.cells));
        }
        for (level, bytes) in self.recent.iter().zip([2, 1]) {
            for &(state, unstored, parent) in level {
                let node = Node { state, unstored, parent, last: Snippet::default() };
                for turn in model.turns().filter(|turn| turn.cost() == bytes) {
                    if let Some(state) = state.turned(model, turn) {
                        let last = turn.after(node.last);
                        visit(Node { state, last, ..node }, &model.values(&state.cells));
                    }
                }
                if computes {
                    let values = model.values(&state.cells);
                    compute(node, bytes, &values, &mut visit);
                    self.store(node, bytes, |node| visit(node, &values));
                }
                meter.spend(if computes { STATES_BY_ALL } else { STATES_BY_TURNS }).await;
            }
        }
    }

    /// The ways to put the notepad into a variable that wants it, in this many bytes.
    fn store(&self, node: Node, bytes: u32, mut visit: impl FnMut(Node)) {
        for (index, &Store { name, value, old }) in self.stores.iter().enumerate() {
            if value != node.state.notepad || node.unstored >> index & 1 == 0 {
                continue;
            }
            let mut write = |code: &[u8], notepad, open| {
                let state = State { notepad, open, ..node.state };
                let unstored = node.unstored & !(1 << index);
                visit(Node { state, unstored, last: Snippet::new(code), ..node });
            };
            if bytes == 2 {
                write(&[STORE, name], value, STORE);
                write(&[SWAP, name], old, 0);
            } else if node.state.open == STORE {
                write(&[name], value, STORE);
            }
        }
    }

    fn keep(&mut self, level: impl IntoIterator<Item = Node>) {
        let link = |node: Node| (node.state, node.unstored, self.tree.push(node.parent, node.last));
        self.recent.swap(0, 1);
        self.recent[1] = level.into_iter().map(link).collect();
    }

    fn path(&self, node: Node) -> Path {
        let code = self.tree.code(node.parent).into_iter().chain(node.last.bytes()).collect();
        Path { code, state: node.state }
    }
}

/// The calls of arithmetic that take this many bytes.
#[inline]
fn compute(node: Node, bytes: u32, values: &Values, visit: &mut impl FnMut(Node, &Values)) {
    CALLS.each(bytes, node.state.open, |(operator, location)| {
        let mut state = node.state;
        if state.compute(values, operator, location).is_some() {
            let last = state.write(node.last, operator.token(), location);
            visit(Node { state, last, ..node }, values);
        }
    });
}
