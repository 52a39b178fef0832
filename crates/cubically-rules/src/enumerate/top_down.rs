//! Finds terms that are dearer than any in the bank, without listing them.
//!
//! It chooses the outermost operator and its cheaper operand, and works out what range the other
//! must be in on each input. Once both operands are in the bank, their tries are walked side by side,
//! so that a pair of values that fails on the first input rules out all the pairs of terms with it.

use std::ops::ControlFlow::{self, Break, Continue};

use oddball_cubically_ir::range::Range;
use oddball_cubically_ir::statements::Binary;

use super::grammar::{Kind, Operator};
use super::preimage::{self, Side};
use super::trie::{DEPTH, Nodes, Trie};
use super::{Bank, Id, specialised};
use crate::term::Term;

/// The work of sorting one term into a trie, and of choosing one operand.
const SORTING_WORK: u64 = 20;
const CHOOSING_WORK: u64 = 4;
/// A range of fewer values than this is tried value by value, to see whether any will do.
const NARROW: u64 = 40;

/// What a term must come to on each of a bank's inputs.
#[derive(Clone, Copy)]
pub(crate) struct Goal<'a> {
    pub(crate) values: &'a [i32],
    /// Whether it only matters which values are 0.
    pub(crate) is_truth: bool,
}

/// The tries of one bank's levels.
#[derive(Default)]
pub(crate) struct TopDown(Vec<Trie>);

/// An operator on the way from the whole term to the operand that is being looked for.
#[derive(Clone, Copy)]
struct Step<'a> {
    operator: &'a Operator,
    /// Where that operand is.
    side: Side,
    other: Id,
    values: &'a [i32],
}

struct Walk<'a> {
    bank: &'a Bank,
    tries: &'a [Trie],
    goal: Goal<'a>,
    path: Vec<Step<'a>>,
    work: &'a mut u64,
    max_work: u64,
    accept: &'a mut dyn FnMut(Term) -> bool,
}

/// Two levels, and the operator that joins them. The larger is the one on `side`.
#[derive(Clone, Copy)]
struct Join<'a, 'b> {
    operator: &'a Operator,
    binary: Binary,
    side: Side,
    small: &'a Trie,
    large: &'a Trie,
    wanted: &'b [Range],
}

impl TopDown {
    /// Shows `accept` the terms of a cost that meet a goal, but for those with a call on the path to
    /// the dearer operand. The bank's level must be complete. It breaks once a term is accepted or
    /// `work` has come to `max_work`.
    pub(crate) fn find(
        &mut self,
        bank: &Bank,
        goal: Goal,
        cost: u32,
        (work, max_work): (&mut u64, u64),
        accept: &mut dyn FnMut(Term) -> bool,
    ) -> ControlFlow<()> {
        if goal.values.len() < DEPTH {
            return Break(());
        }
        for level in self.0.len() as u32..=bank.cost() {
            self.0.push(Trie::new(bank, level));
            *work += SORTING_WORK * bank.level(level).len() as u64;
        }
        let range = |&value: &i32| match value {
            1 if goal.is_truth => Range::ALL,
            _ => Range::only(value),
        };
        let wanted = Vec::from_iter(goal.values.iter().map(range));
        let mut walk =
            Walk { bank, tries: &self.0, goal, path: Vec::new(), work, max_work, accept };
        walk.find(&wanted, cost, 0)
    }
}

impl<'a> Walk<'a> {
    fn find(&mut self, wanted: &[Range], cost: u32, precedence: u8) -> ControlFlow<()> {
        if let Some(trie) = self.tries.get(cost as usize) {
            return self.scan(trie, wanted, precedence, 0, trie.roots());
        }
        let operators = self.bank.grammar.operators.iter();
        for operator in operators.filter(|it| it.precedence >= precedence && it.cost < cost) {
            let alone = Step { operator, side: Side::Left, other: 0, values: self.goal.values };
            match operator.kind {
                Kind::Call(_) => {}
                Kind::Brackets if precedence == 0 => {}
                Kind::Brackets | Kind::Unary(_) => {
                    self.descend(alone, wanted, cost - operator.cost, operator.needs[0])?;
                }
                Kind::Binary(binary) if can_give(binary, wanted) => {
                    for costs in operator.splits(cost) {
                        self.split(operator, binary, costs, wanted)?;
                    }
                }
                Kind::Binary(_) => {}
            }
        }
        Continue(())
    }

    fn split(
        &mut self,
        operator: &'a Operator,
        binary: Binary,
        [left, right]: [u32; 2],
        wanted: &[Range],
    ) -> ControlFlow<()> {
        let (side, cheap, dear) =
            if left >= right { (Side::Left, right, left) } else { (Side::Right, left, right) };
        if let Some(large) = self.tries.get(dear as usize) {
            let small = &self.tries[cheap as usize];
            let join = Join { operator, binary, side, small, large, wanted };
            return self.join(&join, 0, small.roots(), large.roots());
        }
        for other in self.bank.level(cheap) {
            let step = Step { operator, side, other, values: self.bank.values(other) };
            let mut precedences = [operator.needs[0], operator.needs[1]];
            precedences.sort_unstable();
            if let Some(least) = precedences.into_iter().find(|&it| self.fits(&step, it)) {
                self.descend(step, wanted, dear, least)?;
            }
        }
        Continue(())
    }

    /// Whether a step's operator takes its other operand beside one of this precedence.
    fn fits(&self, step: &Step, precedence: u8) -> bool {
        match (step.side, self.bank.precedence(step.other)) {
            (Side::Left, other) => step.operator.takes(precedence, other),
            (Side::Right, other) => step.operator.takes(other, precedence),
        }
    }

    fn descend(
        &mut self,
        step: Step<'a>,
        wanted: &[Range],
        cost: u32,
        precedence: u8,
    ) -> ControlFlow<()> {
        self.spend(CHOOSING_WORK)?;
        self.path.push(step);
        let ranges = wanted.iter().enumerate().map(|(row, &wanted)| {
            let range = step.preimage(row, wanted);
            let mut fitting = (range.low..=range.high).filter(|&it| self.accepts(row, it));
            match range.count() < NARROW {
                true => {
                    fitting.next().map(|low| Range::new(low, fitting.next_back().unwrap_or(low)))
                }
                false => Some(range),
            }
        });
        let flow = match ranges.collect::<Option<Vec<_>>>() {
            Some(wanted) => self.find(&wanted, cost, precedence),
            None => Continue(()),
        };
        self.path.pop();
        flow
    }

    /// Whether the whole term is right on an input, if the operand has this value there.
    #[inline]
    fn accepts(&self, row: usize, value: i32) -> bool {
        let whole = self.path.iter().rev().try_fold(value, |value, step| step.apply(row, value));
        whole.map(|it| if self.goal.is_truth { (it != 0).into() } else { it })
            == Some(self.goal.values[row])
    }

    fn scan(
        &mut self,
        trie: &Trie,
        wanted: &[Range],
        precedence: u8,
        row: usize,
        nodes: Nodes,
    ) -> ControlFlow<()> {
        if row == DEPTH {
            self.spend(nodes.len() as u64)?;
            let bank = self.bank;
            let mut ids = trie.ids(nodes).iter().filter(|&&id| bank.precedence(id) >= precedence);
            return ids.try_for_each(|&id| self.finish(id));
        }
        let nodes = trie.within(row, nodes, wanted[row]);
        self.spend(1 + nodes.len() as u64)?;
        for (node, value) in nodes {
            if self.accepts(row, value) {
                self.scan(trie, wanted, precedence, row + 1, trie.children(row, node))?;
            }
        }
        Continue(())
    }

    fn join(
        &mut self,
        join: &Join<'a, '_>,
        row: usize,
        small: Nodes,
        large: Nodes,
    ) -> ControlFlow<()> {
        let Join { binary, side, wanted, .. } = *join;
        if row == DEPTH {
            return self.join_terms(join, small, large);
        }
        for (node, other) in join.small.within(row, small, Range::ALL) {
            let range = preimage::binary(binary, side, other, wanted[row]);
            let nodes = join.large.within(row, large.clone(), range);
            self.spend(CHOOSING_WORK + nodes.len() as u64)?;
            specialised!(
                binary,
                for (partner, value) in nodes {
                    let result = preimage::apply(binary, side, value, other);
                    if result.is_some_and(|it| wanted[row].contains(it) && self.accepts(row, it)) {
                        let (small, large) =
                            (join.small.children(row, node), join.large.children(row, partner));
                        self.join(join, row + 1, small, large)?;
                    }
                }
            );
        }
        Continue(())
    }

    fn join_terms(&mut self, join: &Join<'a, '_>, small: Nodes, large: Nodes) -> ControlFlow<()> {
        let operator = join.operator;
        for &other in join.small.ids(small) {
            self.spend(CHOOSING_WORK * large.len() as u64)?;
            let step = Step { operator, side: join.side, other, values: self.bank.values(other) };
            self.path.push(step);
            let flow = join.large.ids(large.clone()).iter().try_for_each(|&id| {
                if self.fits(&step, self.bank.precedence(id)) {
                    self.finish(id)
                } else {
                    Continue(())
                }
            });
            self.path.pop();
            flow?;
        }
        Continue(())
    }

    /// Tries a term as the operand, on the inputs that are not in the tries.
    fn finish(&mut self, id: Id) -> ControlFlow<()> {
        let mut rows = self.bank.values(id).iter().enumerate().skip(DEPTH);
        if !rows.all(|(row, &value)| self.accepts(row, value)) {
            return Continue(());
        }
        let whole = self.path.iter().rev().fold(self.bank.term(id), |inner, step| {
            let other = step.operator.is_binary().then(|| self.bank.term(step.other));
            let mut operands = Vec::from_iter([inner].into_iter().chain(other));
            if step.side == Side::Right {
                operands.reverse();
            }
            step.operator.term(operands)
        });
        if (self.accept)(whole) {
            Break(())
        } else {
            self.spend(SORTING_WORK * self.goal.values.len() as u64)
        }
    }

    #[inline]
    fn spend(&mut self, work: u64) -> ControlFlow<()> {
        *self.work += work;
        if *self.work < self.max_work { Continue(()) } else { Break(()) }
    }
}

impl Step<'_> {
    #[inline]
    fn apply(&self, row: usize, value: i32) -> Option<i32> {
        match self.operator.kind {
            Kind::Binary(operator) => preimage::apply(operator, self.side, value, self.values[row]),
            Kind::Unary(operator) => operator.apply(value),
            Kind::Brackets | Kind::Call(_) => Some(value),
        }
    }

    fn preimage(&self, row: usize, wanted: Range) -> Range {
        match self.operator.kind {
            Kind::Binary(operator) => {
                preimage::binary(operator, self.side, self.values[row], wanted)
            }
            Kind::Unary(operator) => preimage::unary(operator, wanted),
            Kind::Brackets | Kind::Call(_) => wanted,
        }
    }
}

/// A comparison gives only 0 and 1.
fn can_give(operator: Binary, wanted: &[Range]) -> bool {
    !operator.compares() || wanted.iter().all(|range| !range.meet(Range::BOOLEAN).is_empty())
}
