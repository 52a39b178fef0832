//! The terms that have been listed so far.

use std::hash::BuildHasher;
use std::ops::Range;

use hashbrown::HashTable;
use oddball_cubically_ir::statements::Binary;
use rustc_hash::FxBuildHasher;

use super::grammar::{ATOM, Grammar, Kind, Operator};
use super::specialised;
use crate::evaluate::Evaluator;
use crate::term::{Frame, Input, Term};

/// The most candidates in one call of [`Bank::grow`].
const BATCH: u32 = 256;
/// The work of looking a candidate up, which mostly misses the cache, and of keeping one.
const LOOKUP_WORK: u64 = 6;
const KEEPING_WORK: u64 = 10;
/// The rounds that a loop may make on one row fall from the first to the second as the bank grows,
/// since most calls with a large argument lead nowhere.
const MOST_ROUNDS: u32 = 1 << 20;
const LEAST_ROUNDS: u32 = 64;

/// A term's place in a bank. Cheaper terms come first.
pub(crate) type Id = u32;

pub(crate) struct Bank {
    pub(super) grammar: Grammar,
    inputs: Vec<Input>,
    nodes: Vec<Node>,
    leaves: Vec<Term>,
    /// Each term's value on each input.
    values: Vec<i32>,
    /// Where the level of each cost starts. The last is the one in hand.
    starts: Vec<Id>,
    /// Each term, with the hash of its values.
    table: HashTable<(u32, Id)>,
    /// What is left to do of the level in hand, the last first.
    jobs: Vec<Job>,
    /// The values of the candidate in hand.
    candidate: Vec<i32>,
    pub(crate) work: u64,
}

#[derive(Clone, Copy)]
struct Node {
    /// Its place in the grammar. A leaf has none, and has its place among the leaves as an operand.
    operator: Option<u8>,
    operands: [Id; 2],
    precedence: u8,
    is_constant: bool,
}

/// An operator, to apply to all pairs from two ranges, or to each term of one.
struct Job {
    operator: u8,
    left: Range<Id>,
    right: Range<Id>,
    /// The next right operand for the first of the left.
    next: Id,
}

impl Bank {
    pub(crate) fn new(grammar: Grammar, inputs: Vec<Input>) -> Bank {
        let candidate = vec![0; inputs.len()];
        let (nodes, leaves, values, table, jobs) = Default::default();
        let starts = vec![0];
        Bank { grammar, inputs, nodes, leaves, values, starts, table, jobs, candidate, work: 0 }
    }

    pub(crate) fn len(&self) -> Id {
        self.nodes.len() as Id
    }

    pub(crate) fn bytes(&self) -> usize {
        size_of_val(&self.nodes[..]) + size_of_val(&self.values[..]) + self.table.allocation_size()
    }

    /// The cost of the level in hand.
    pub(crate) fn cost(&self) -> u32 {
        self.starts.len() as u32 - 1
    }

    pub(crate) fn cost_of(&self, id: Id) -> u32 {
        self.starts.partition_point(|&start| start <= id) as u32 - 1
    }

    pub(crate) fn is_level_complete(&self) -> bool {
        self.jobs.is_empty()
    }

    pub(super) fn level(&self, cost: u32) -> Range<Id> {
        let start = |cost: u32| self.starts.get(cost as usize).copied().unwrap_or(self.len());
        start(cost)..start(cost + 1)
    }

    #[inline]
    pub(crate) fn values(&self, id: Id) -> &[i32] {
        &self.values[id as usize * self.inputs.len()..][..self.inputs.len()]
    }

    pub(super) fn precedence(&self, id: Id) -> u8 {
        self.nodes[id as usize].precedence
    }

    pub(crate) fn term(&self, id: Id) -> Term {
        let Node { operator, operands, .. } = self.nodes[id as usize];
        let Some(operator) = operator.map(|at| &self.grammar.operators[usize::from(at)]) else {
            return self.leaves[operands[0] as usize].clone();
        };
        let operands = &operands[..1 + usize::from(operator.is_binary())];
        operator.term(operands.iter().map(|&id| self.term(id)).collect())
    }

    /// Lists a few more terms, and gives those that are new. It starts the next level if it must.
    pub(crate) fn grow(&mut self) -> Range<Id> {
        let before = self.len();
        match self.jobs.pop() {
            None => self.start_level(),
            Some(job) => self.work_on(job),
        }
        before..self.len()
    }

    /// Adds a term to the level in hand, unless it has the values of another.
    pub(crate) fn add_leaf(&mut self, leaf: Term) -> Option<Id> {
        let rounds = self.rounds();
        for (value, input) in self.candidate.iter_mut().zip(&self.inputs) {
            *value = leaf.value(input, rounds, &mut self.work)?;
        }
        let (operands, is_constant) =
            ([self.leaves.len() as Id, 0], matches!(leaf, Term::Constant(_)));
        let id = self.keep(Node { operator: None, operands, precedence: ATOM, is_constant })?;
        self.leaves.push(leaf);
        Some(id)
    }

    fn rounds(&self) -> u32 {
        (MOST_ROUNDS / (self.len() + 1)).max(LEAST_ROUNDS)
    }

    fn start_level(&mut self) {
        self.starts.push(self.len());
        let cost = self.cost();
        // A bank that has no variable goes through level after level, and finds each empty.
        self.work += self.grammar.operators.len() as u64 * u64::from(cost);
        for (leaf, _) in self.grammar.leaves.clone().into_iter().filter(|it| it.1 == cost) {
            self.add_leaf(leaf);
        }
        for (at, operator) in self.grammar.operators.iter().enumerate().rev() {
            let level = |cost| if operator.takes_cost(cost) { self.level(cost) } else { 0..0 };
            let operands = match operator.is_binary() {
                true => operator.splits(cost).map(|costs| costs.map(level)).collect(),
                false => vec![[0..1, level(cost.saturating_sub(operator.cost))]],
            };
            let jobs = operands.into_iter().filter(|both| both.iter().all(|it| !it.is_empty()));
            let job = |[left, right]: [Range<Id>; 2]| Job {
                operator: at as u8,
                next: right.start,
                left,
                right,
            };
            self.jobs.extend(jobs.map(job));
        }
    }

    fn work_on(&mut self, mut job: Job) {
        let operator = self.grammar.operators[usize::from(job.operator)];
        let is_symmetric = operator.commutes() && job.left == job.right;
        for _ in 0..BATCH {
            let left = job.left.start;
            self.try_candidate(job.operator, &operator, left, job.next);
            job.next += 1;
            if job.next == if is_symmetric { left + 1 } else { job.right.end } {
                (job.left.start, job.next) = (left + 1, job.right.start);
                if job.left.is_empty() {
                    return;
                }
            }
        }
        self.jobs.push(job);
    }

    /// An operator with one operand takes the right.
    fn try_candidate(&mut self, at: u8, operator: &Operator, left: Id, right: Id) {
        let [first, second] = [left, right].map(|id| self.nodes[id as usize]);
        let (is_binary, precedence) = (operator.is_binary(), operator.precedence);
        let is_constant = second.is_constant && (first.is_constant || !is_binary);
        let fits = match operator.kind {
            _ if is_binary => !is_constant && operator.takes(first.precedence, second.precedence),
            Kind::Call(_) => !is_constant,
            _ => second.precedence >= operator.needs[0],
        };
        self.work += 1;
        if fits && self.apply(operator.kind, left, right).is_some() {
            let operands = if is_binary { [left, right] } else { [right, 0] };
            self.keep(Node { operator: Some(at), operands, precedence, is_constant });
        }
    }

    /// Works out the candidate's values.
    fn apply(&mut self, kind: Kind, left: Id, right: Id) -> Option<()> {
        let (count, rounds) = (self.inputs.len(), self.rounds());
        let [left, right] = [left, right].map(|id| &self.values[id as usize * count..][..count]);
        let mut rows = self.candidate.iter_mut().zip(left.iter().zip(right));
        self.work += count as u64 / 2;
        match kind {
            Kind::Brackets => self.candidate.copy_from_slice(right),
            Kind::Unary(operator) => {
                rows.try_for_each(|(value, (_, &x))| operator.apply(x).map(|it| *value = it))?;
            }
            Kind::Binary(operator) => specialised!(
                operator,
                rows.try_for_each(|(value, (&a, &b))| operator.apply(a, b).map(|it| *value = it))?
            ),
            Kind::Call(helper) => rows.try_for_each(|(value, (&a, &b))| {
                let (mut evaluator, mut frame) = (Evaluator::new(&[], rounds), Frame::default());
                frame[..helper.arguments].copy_from_slice(&[a, b][2 - helper.arguments..]);
                let result = evaluator.call(&helper.function, frame);
                self.work += evaluator.work;
                result.map(|it| *value = it)
            })?,
        }
        Some(())
    }

    /// Keeps the candidate, unless a term that can stand wherever it can has the same values.
    fn keep(&mut self, node: Node) -> Option<Id> {
        let hash = FxBuildHasher.hash_one(&self.candidate) as u32;
        // The table reads both ends of a hash.
        let spread = |hash: u32| u64::from(hash) << u32::BITS | u64::from(hash);
        let is_as_good = |&(other, id): &(u32, Id)| {
            other == hash
                && self.precedence(id) >= node.precedence
                && self.values(id) == self.candidate
        };
        let is_known = self.table.find(spread(hash), is_as_good).is_some();
        self.work += LOOKUP_WORK;
        if is_known {
            return None;
        }
        let id = self.len();
        self.table.insert_unique(spread(hash), (hash, id), |&(hash, _)| spread(hash));
        self.nodes.push(node);
        self.values.extend_from_slice(&self.candidate);
        self.work += KEEPING_WORK + self.candidate.len() as u64 / 2;
        Some(id)
    }
}

#[cfg(test)]
mod tests {
    use super::{Bank, Grammar, Input};

    #[test]
    fn empty_levels_count_as_work() {
        let mut bank = Bank::new(Grammar::of_rules(&[], &[], false), vec![Input::default(); 3]);
        let mut work_up_to = |cost| {
            while bank.cost() < cost {
                bank.grow();
            }
            (bank.len(), bank.work)
        };
        let (before, after) = (work_up_to(200), work_up_to(300));
        assert!(after.0 == before.0 && after.1 > before.1 + 100 * 200, "{before:?} {after:?}");
    }
}
