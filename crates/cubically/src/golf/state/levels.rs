//! A search by length of code: every state that takes one byte, then two, and so on.

use std::collections::HashSet;

use super::Wanted;
use crate::golf::base::code::Snippet;
use crate::golf::base::code_tree::{CodeId, CodeTree};
use crate::golf::base::cube::{CubeModel, Values};
use crate::golf::base::state::State;
use crate::golf::base::task::Meter;
use crate::language::Operator;
use crate::location::Location;

/// The beam of turns gives up after this many bytes.
const LONGEST: usize = 64;

pub(super) struct Levels<'a> {
    model: &'a CubeModel,
    wanted: &'a Wanted,
    /// Where the code may start, each with the code that leads there.
    roots: &'a [(Vec<u8>, State)],
    width: usize,
    tree: CodeTree,
    seen: HashSet<u64>,
    /// The states of the last level but one, and of the last.
    recent: [Vec<(State, CodeId)>; 2],
}

impl<'a> Levels<'a> {
    pub(super) fn new(
        model: &'a CubeModel,
        wanted: &'a Wanted,
        roots: &'a [(Vec<u8>, State)],
        width: usize,
    ) -> Self {
        let (tree, seen, recent) = (CodeTree::new(), HashSet::new(), Default::default());
        Levels { model, wanted, roots, width, tree, seen, recent }
    }

    /// Tries all code that is shorter than `limit`, for as long as its states fit in the width.
    /// Offers the first that is right, and returns a length below which nothing is.
    pub(super) async fn try_everything(
        &mut self,
        limit: usize,
        offer: &(impl Fn(&[u8]) + Sync),
        meter: &mut Meter,
    ) -> usize {
        let (wanted, notepad) = (self.wanted, self.wanted.get(6));
        for length in 0..limit {
            let (mut level, mut found, mut is_full) = (Vec::new(), None, false);
            let mut seen = std::mem::take(&mut self.seen);
            let width = self.width;
            let visit = |state: State, values: &Values, parent: CodeId, code: Snippet| {
                if notepad.is_none_or(|value| value == state.notepad)
                    && wanted.distance(values) == 0
                {
                    found.get_or_insert((parent, code));
                }
                is_full |= level.len() == width;
                if !is_full && seen.insert(state.fingerprint(0)) {
                    level.push((state, parent, code));
                }
            };
            self.extend(length, notepad.is_some(), visit, meter).await;
            if let Some((parent, code)) = found {
                offer(&self.code(parent, code));
                return length;
            }
            if is_full {
                return length + 1;
            }
            if level.is_empty() && self.recent[1].is_empty() {
                return length;
            }
            self.seen = seen;
            self.keep(level);
        }
        limit
    }

    /// Up to `count` of the shortest runs of turns, each below `limit`, that it can find to a cube
    /// with the wanted sums. Of each level it keeps those that come nearest.
    pub(super) async fn find_cubes(
        &mut self,
        count: usize,
        limit: usize,
        meter: &mut Meter,
    ) -> Vec<(Vec<u8>, State)> {
        // A full level of turns is about ten times the last.
        let (mut paths, wanted, width) = (Vec::new(), self.wanted, self.width.div_ceil(16));
        for length in 0..limit.min(LONGEST) {
            let (mut level, mut seen) = (Vec::new(), std::mem::take(&mut self.seen));
            let mut worst = u64::MAX;
            let visit = |state: State, values: &Values, parent: CodeId, code: Snippet| {
                let fingerprint = state.fingerprint(0);
                let rank = u64::from(wanted.distance(values)) << 32 | fingerprint >> 32;
                if rank < worst && seen.insert(fingerprint) {
                    level.push((rank, (state, parent, code)));
                    if level.len() == 2 * width {
                        worst = level.select_nth_unstable_by_key(width, |entry| entry.0).1.0;
                        for (_, (state, ..)) in level.drain(width..) {
                            seen.remove(&state.fingerprint(0));
                        }
                    }
                }
            };
            self.extend(length, false, visit, meter).await;
            level.sort_unstable_by_key(|entry| entry.0);
            let right =
                level.iter().take_while(|(rank, _)| rank >> 32 == 0).take(count - paths.len());
            paths.extend(right.map(|&(_, (state, parent, code))| (self.code(parent, code), state)));
            if paths.len() == count {
                break;
            }
            self.seen = seen;
            self.keep(level.into_iter().map(|(_, entry)| entry));
        }
        paths
    }

    /// Shows `visit` every state that takes `length` bytes, given the two levels before.
    async fn extend(
        &self,
        length: usize,
        computes: bool,
        mut visit: impl FnMut(State, &Values, CodeId, Snippet),
        meter: &mut Meter,
    ) {
        let model = self.model;
        for (code, state) in self.roots.iter().filter(|(code, _)| code.len() == length) {
            visit(*state, &model.values(&state.cells), CodeId::default(), Snippet::new(code));
        }
        for (level, bytes) in self.recent.iter().zip([2, 1]) {
            for &(state, mark) in level {
                for turn in model.turns().filter(|turn| turn.cost() == bytes) {
                    if let Some(next) = state.turned(model, turn) {
                        visit(
                            next,
                            &model.values(&next.cells),
                            mark,
                            turn.after(Snippet::default()),
                        );
                    }
                }
                let values = model.values(&state.cells);
                for &op in if computes { &Operator::ALL[..] } else { &[] } {
                    let digits = if (op.token() == state.open) == (bytes == 1) {
                        &Location::ALL[..]
                    } else {
                        &[]
                    };
                    for location in
                        digits.iter().copied().map(Some).chain((bytes == 1).then_some(None))
                    {
                        let mut next = state;
                        if next.compute(&values, op, location).is_some() {
                            let code = next.write(Snippet::default(), op.token(), location);
                            visit(next, &values, mark, code);
                        }
                    }
                }
                meter.spend(if computes { 30 } else { 8 }).await;
            }
        }
    }

    fn keep(&mut self, level: impl IntoIterator<Item = (State, CodeId, Snippet)>) {
        self.recent.swap(0, 1);
        self.recent[1] = level
            .into_iter()
            .map(|(state, parent, code)| (state, self.tree.push(parent, code)))
            .collect();
    }

    fn code(&self, parent: CodeId, last: Snippet) -> Vec<u8> {
        self.tree.code(parent).into_iter().chain(last.bytes()).collect()
    }
}
