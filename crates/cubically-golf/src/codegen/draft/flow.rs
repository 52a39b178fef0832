//! Which block may run after which. It may list a jump that never happens, but misses none.

use super::brackets::Brackets;
use super::{Block, Control, Draft, Test};

pub(in crate::codegen) struct Flow {
    /// For each block, those that may follow it. After a skip its body comes first.
    pub(in crate::codegen) successors: Vec<Vec<usize>>,
    pub(in crate::codegen) predecessors: Vec<Vec<usize>>,
    /// See [`Brackets`].
    pub(in crate::codegen) partners: Vec<Option<usize>>,
    pub(in crate::codegen) is_nested: bool,
}

impl Flow {
    pub(in crate::codegen) fn of(draft: &Draft) -> Flow {
        let Brackets { partners, is_nested } = Brackets::of(&draft.blocks);
        let jumps = Jumps::new(&draft.blocks, &partners, is_nested);
        let successors: Vec<_> = (0..draft.blocks.len()).map(|at| jumps.from(at)).collect();
        let mut predecessors = vec![Vec::new(); successors.len()];
        for (from, all) in successors.iter().enumerate() {
            all.iter().for_each(|&to| predecessors[to].push(from));
        }
        Flow { successors, predecessors, partners, is_nested }
    }
}

struct Jumps<'a> {
    blocks: &'a [Block],
    partners: &'a [Option<usize>],
    is_nested: bool,
    /// The blocks that follow each `(`, each `⇒` and each call.
    loops: Vec<usize>,
    functions: Vec<usize>,
    returns: Vec<usize>,
    /// The first block that a call from outside the functions returns to.
    first_return: usize,
    /// Whether each block may run with no call open, and whether it may with one.
    in_main: Vec<bool>,
    in_call: Vec<bool>,
}

impl<'a> Jumps<'a> {
    fn new(blocks: &'a [Block], partners: &'a [Option<usize>], is_nested: bool) -> Jumps<'a> {
        let after = |wanted: fn(&Control) -> bool| -> Vec<usize> {
            (1..blocks.len()).filter(|at| wanted(&blocks[at - 1].end)).collect()
        };
        let mut jumps = Jumps {
            blocks,
            partners,
            is_nested,
            loops: after(|end| matches!(end, Control::OpenLoop(_))),
            functions: after(|end| *end == Control::Define),
            returns: after(|end| matches!(end, Control::Call(_))),
            first_return: usize::MAX,
            in_main: Vec::new(),
            in_call: Vec::new(),
        };
        let in_main = jumps.returns.iter().find(|&&at| jumps.function_round(at).is_none());
        jumps.first_return = in_main.copied().unwrap_or(usize::MAX);
        jumps.in_main = jumps.reach(vec![0], false);
        jumps.in_call = jumps.reach(jumps.functions.clone(), true);
        jumps
    }

    /// The blocks that follow `waiting` with as many calls open, which are none unless `is_called`.
    fn reach(&self, mut waiting: Vec<usize>, is_called: bool) -> Vec<bool> {
        let mut is_reached = vec![false; self.blocks.len()];
        while let Some(at) = waiting.pop() {
            if !std::mem::replace(&mut is_reached[at], true) {
                match self.blocks[at].end {
                    Control::Return if is_called => {}
                    Control::Call(_) | Control::Return => waiting.push(at + 1),
                    _ => waiting.extend(self.from(at)),
                }
            }
        }
        is_reached
    }

    /// The first block of the function in which a block lies.
    fn function_round(&self, at: usize) -> Option<usize> {
        let last =
            *self.functions[..self.functions.partition_point(|&first| first <= at)].last()?;
        (Some(at) <= self.partners[last - 1]).then_some(last)
    }

    fn from(&self, at: usize) -> Vec<usize> {
        let next = (at + 1 < self.blocks.len()).then_some(at + 1);
        let beyond = self.partners[at].map(|partner| partner + 1);
        let either = |first: Option<usize>, second| first.into_iter().chain(second).collect();
        let anywhere = |targets: &[usize]| targets.iter().copied().chain(next).collect::<Vec<_>>();
        match &self.blocks[at].end {
            Control::Stop(Test::Always) => Vec::new(),
            Control::Define => either(beyond, None),
            Control::Skip(_) => either(next, beyond),
            Control::CloseRepeat(_) => either(beyond, next),
            Control::CloseLoop(_) if self.is_nested => either(beyond, next),
            // With no loop open it goes back to the start.
            Control::CloseLoop(_) => [anywhere(&self.loops), vec![0]].concat(),
            Control::Call(number) if self.is_nested => {
                let function = self.functions.get(*number as usize - 1).copied();
                let is_defined = function.is_some_and(|first| first <= at.max(self.reached(at)));
                either(function, next.filter(|_| !is_defined))
            }
            Control::Call(_) => anywhere(&self.functions),
            Control::Return if self.is_nested => {
                let Some(first) = beyond else { return either(next, None) };
                let call = Control::Call(self.functions.partition_point(|&at| at <= first) as u32);
                self.returns.iter().copied().filter(|at| self.blocks[at - 1].end == call).collect()
            }
            Control::Return => {
                let returns = self.returns.iter().copied().filter(|_| self.in_call[at]);
                returns.chain(next.filter(|_| self.in_main[at])).collect()
            }
            _ => either(next, None),
        }
    }

    /// How far the program has surely come before a block runs. A function waits for a call.
    fn reached(&self, at: usize) -> usize {
        self.function_round(at).map_or(at, |_| self.first_return - 1)
    }
}
