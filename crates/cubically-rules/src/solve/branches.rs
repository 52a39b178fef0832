//! Conditionals, as a decision list.
//!
//! A *branch* is a term that is right on some rows, and a *condition* is true on some. Again and
//! again it takes the pair that explains the most of the rows that are left, for its cost.

use oddball_cubically_ir::statements::Binary;
use rustc_hash::FxHashMap;

use super::expressions::{compared, threshold};
use super::problem::{IRREGULAR_START, Problem};
use super::verifier::Verifier;
use crate::cost;
use crate::enumerate::{Bank, Grammar, Id};
use crate::term::{Input, Term};

/// A bit for each row of the sample.
type Rows = u128;

/// With more terms than this, some condition fits any few rows.
const MAX_TERMS: Id = 1 << 17;
/// So many of the cheapest are compared with every constant that tells some rows apart.
const COMPARED_TERMS: Id = 1 << 12;
/// How many branches are tried, and how many tests a list may have.
const BRANCHES: usize = 12;
const MAX_TESTS: usize = 5;

pub(super) struct Branches {
    bank: Bank,
    wanted: Vec<i32>,
    /// The cheapest term that is right on just each set of rows.
    branches: FxHashMap<Rows, Id>,
    conditions: FxHashMap<Rows, Condition>,
    /// The size of the bank at which to make the next list.
    next_try: Id,
    /// The rows that may have a test to themselves.
    irregular: Rows,
}

#[derive(Clone, Copy)]
struct Condition {
    cost: u32,
    id: Id,
    comparison: (Binary, i32),
}

struct Branch {
    rows: Rows,
    term: Term,
    bits: f64,
}

impl Branches {
    pub(super) fn new(problem: &Problem) -> Branches {
        let (inputs, wanted) = problem.sample(Rows::BITS as usize);
        let is_first =
            |input: &Input| problem.rows.iter().take(IRREGULAR_START).any(|row| row.0 == *input);
        let irregular = rows_where(inputs.iter().map(|input| problem.is_whole || is_first(input)));
        let frequent = problem.counts().into_iter().filter(|&(_, count)| count > 1).map(|it| it.0);
        let constants =
            Vec::from_iter(problem.constants.iter().copied().chain(frequent.take(BRANCHES)));
        let bank =
            Bank::new(Grammar::of_rules(&problem.slots(), &constants, problem.has_text), inputs);
        let (branches, conditions) = Default::default();
        Branches { bank, wanted, branches, conditions, next_try: 1, irregular }
    }

    fn all(&self) -> Rows {
        rows_where(self.wanted.iter().map(|_| true))
    }

    fn observe(&mut self, id: Id, is_truth: bool) {
        let values = self.bank.values(id);
        let right =
            rows_where(values.iter().zip(&self.wanted).map(|(value, wanted)| value == wanted));
        if !is_truth && right.count_ones() > 1 {
            self.branches.entry(right).or_insert(id);
        }
        let mut tests = vec![(rows_where(values.iter().map(|&it| it != 0)), (Binary::NotEqual, 0))];
        if id < COMPARED_TERMS {
            let mut sorted =
                Vec::from_iter(values.iter().zip(0..).map(|(&value, row)| (value, row)));
            sorted.sort_unstable();
            let (mut below, mut last) = (0, None);
            for same in sorted.chunk_by(|a, b| a.0 == b.0) {
                let (value, rows) =
                    (same[0].0, same.iter().fold(0, |rows: Rows, it| rows | 1 << it.1));
                tests.push((rows, (Binary::Equal, value)));
                tests.extend(last.replace(value).map(|last| (below, threshold(last, value))));
                below |= rows;
            }
        }
        self.bank.work += (2 * self.wanted.len() + 16 * tests.len()) as u64;
        for (rows, comparison) in tests {
            let own = if comparison.1 == 0 {
                0
            } else {
                cost::binary(comparison.0) + cost::constant(comparison.1)
            };
            let condition = Condition { cost: self.bank.cost_of(id) + own, id, comparison };
            let known = self.conditions.entry(rows).or_insert(condition);
            *known = std::cmp::min_by_key(*known, condition, |it| it.cost);
        }
    }

    /// Those that explain the most, but for any that another does the work of.
    fn best_branches(&self, problem: &Problem) -> Vec<Branch> {
        if problem.is_truth {
            let rows = |truth| rows_where(self.wanted.iter().map(|&it| it == truth));
            return [0, 1].map(|it| Branch { rows: rows(it), term: it.into(), bits: 0.0 }).into();
        }
        let bits_of_row = problem.bits() / problem.len() as f64;
        let gain = |&(rows, id): &(Rows, Id)| {
            f64::from(rows.count_ones()) * bits_of_row - cost::bits(self.bank.cost_of(id))
        };
        let mut all = Vec::from_iter(self.branches.iter().map(|(&rows, &id)| (rows, id)));
        all.sort_by(|a, b| gain(b).total_cmp(&gain(a)).then(a.1.cmp(&b.1)));
        let (mut best, mut covered) = (Vec::<Branch>::new(), 0);
        for (rows, id) in all {
            if rows & !covered != 0 && best.len() < BRANCHES {
                let bits = cost::bits(self.bank.cost_of(id));
                best.push(Branch { rows, term: self.bank.term(id), bits });
                covered |= rows;
            }
        }
        best
    }

    fn list(&mut self, problem: &Problem) -> Option<Term> {
        let branches = self.best_branches(problem);
        let whole = |left: Rows| {
            branches
                .iter()
                .filter(|it| left & !it.rows == 0)
                .min_by(|a, b| a.bits.total_cmp(&b.bits))
        };
        // What it would take to say which branch is right on each row.
        let unexplained = |left: Rows| {
            let shares =
                branches.iter().scan(left, |rest, branch| {
                    let count = f64::from(
                        (std::mem::replace(rest, *rest & !branch.rows) & branch.rows).count_ones(),
                    );
                    Some((count > 0.0).then(|| {
                        branch.bits + count * (f64::from(left.count_ones()) / count).log2()
                    }))
                });
            whole(left).map_or_else(|| shares.flatten().sum(), |branch| branch.bits)
        };
        let (mut left, mut tests) = (self.all(), Vec::new());
        (branches.iter().fold(0, |rows, it| rows | it.rows) == left).then_some(())?;
        while whole(left).is_none() {
            (tests.len() < MAX_TESTS).then_some(())?;
            self.bank.work += (self.conditions.len() * (2 + branches.len())) as u64;
            let sides = self
                .conditions
                .iter()
                .flat_map(|(&rows, it)| [(rows & left, it, true), (!rows & left, it, false)]);
            let sides =
                sides.filter(|side| side.0.count_ones() > 1 || side.0 & self.irregular != 0);
            let moves = sides.filter_map(|(rows, condition, holds)| {
                let branch = whole(rows)?;
                let bits = cost::bits(condition.cost) + branch.bits + unexplained(left & !rows);
                Some((bits, rows, condition, holds, branch))
            });
            let (_, rows, &Condition { id, comparison, .. }, holds, branch) =
                moves.min_by(|a, b| a.0.total_cmp(&b.0).then((a.2.id, a.1).cmp(&(b.2.id, b.1))))?;
            let test = compared(self.bank.term(id), comparison.0, comparison.1);
            tests.push((if holds { test } else { test.negated() }, branch.term.clone()));
            left &= !rows;
        }
        let last = whole(left)?.term.clone();
        Some(tests.into_iter().rfold(last, |rest, (test, value)| match (value, rest) {
            (value, rest) if !problem.is_truth => test.select(value, rest),
            (Term::Constant(1), Term::Constant(_)) => test,
            (Term::Constant(1), rest) => test.binary(Binary::Or, rest),
            (_, Term::Constant(_)) => test.negated(),
            (_, rest) => test.negated().binary(Binary::And, rest),
        }))
    }
}

impl super::Method for Branches {
    fn bytes(&self) -> usize {
        self.bank.bytes()
            + (self.branches.capacity() + self.conditions.capacity())
                * size_of::<(Rows, Condition)>()
    }

    fn advance(&mut self, verifier: &mut Verifier) -> bool {
        self.bank.grow().for_each(|id| self.observe(id, verifier.problem.is_truth));
        let goes_on = self.bank.len() < MAX_TERMS && self.bank.cost() <= verifier.max_cost();
        if self.bank.len() >= self.next_try || !goes_on {
            self.next_try = 4 * self.bank.len();
            self.list(&verifier.problem).map(|term| verifier.offer(term));
        }
        verifier.work += std::mem::take(&mut self.bank.work);
        goes_on
    }
}

fn rows_where(holds: impl Iterator<Item = bool>) -> Rows {
    holds.enumerate().fold(0, |rows, (row, holds)| rows | Rows::from(holds) << row)
}
