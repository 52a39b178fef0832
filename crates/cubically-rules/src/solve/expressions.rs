//! One expression, which may have small loops among its leaves.

use oddball_cubically_ir::statements::Binary;

use super::families;
use super::loops::Loops;
use super::pairs::Pairs;
use super::problem::{IRREGULAR_START, Problem};
use super::verifier::{MAX_UNPAUSED_WORK, Verifier};
use crate::cost;
use crate::enumerate::{Bank, Goal, Grammar, Id, TopDown};
use crate::term::Term;

/// So many rows tell nearly all wrong numbers from the right ones, and so many all wrong tests.
const ROWS: usize = 12;
const ROWS_OF_TRUTHS: usize = 32;
/// With fewer rows than this, the first ones cannot be spared.
const ROWS_TO_SPARE: usize = 8;
/// The most loops that become leaves.
const LOOPS: usize = 6000;
/// What the tries and the table of pairs hold for each term.
const BYTES_BESIDE_TERM: usize = 48;

pub(super) struct Expressions {
    bank: Bank,
    wanted: Vec<i32>,
    /// How many of the sample's rows a term must fit. It may have exceptions on the others.
    regular: usize,
    pairs: Option<Pairs>,
    top_down: TopDown,
    bank_work: u64,
    /// The loops that are yet to be leaves, the cheapest last.
    loops: Option<Vec<Term>>,
}

impl Expressions {
    pub(super) fn new(problem: &Problem) -> Expressions {
        let (inputs, wanted) = problem.sample(if problem.is_truth { ROWS_OF_TRUTHS } else { ROWS });
        let may_spare = wanted.len() >= ROWS_TO_SPARE && !problem.is_truth;
        let regular = wanted.len() - if may_spare { IRREGULAR_START } else { 0 };
        Expressions {
            bank: Bank::new(
                Grammar::of_rules(&problem.slots(), &problem.constants, problem.has_text),
                inputs,
            ),
            pairs: (!problem.is_truth).then(|| Pairs::new(&wanted[..regular])),
            wanted,
            regular,
            top_down: TopDown::default(),
            bank_work: 0,
            loops: None,
        }
    }

    fn observe(&mut self, id: Id, verifier: &mut Verifier) {
        let values = &self.bank.values(id)[..self.regular];
        match &mut self.pairs {
            Some(_) if *values == self.wanted[..self.regular] => {
                _ = verifier.offer(self.bank.term(id))
            }
            Some(pairs) => pairs.observe(&self.bank, id, verifier),
            None => {
                verifier.work += values.len() as u64 / 2;
                for (operator, constant) in comparisons(values, &self.wanted) {
                    verifier.offer(compared(self.bank.term(id), operator, constant));
                }
            }
        }
    }

    /// The next loop that the level in hand has room for.
    fn next_loop(&mut self, verifier: &mut Verifier) -> Option<Term> {
        (self.bank.cost() >= families::least_cost(&verifier.problem)).then_some(())?;
        let loops = self.loops.get_or_insert_with(|| {
            let mut loops = Loops::cheapest(&verifier.problem, LOOPS, &mut verifier.work);
            loops.reverse();
            loops
        });
        loops.pop_if(|next| next.cost() <= self.bank.cost())
    }

    /// It gets as much work as the bank has had.
    fn search_from_top(&mut self, verifier: &mut Verifier) {
        let goal = Goal { values: &self.wanted, is_truth: verifier.problem.is_truth };
        let (mut work, max_work) = (0, self.bank_work.min(MAX_UNPAUSED_WORK));
        // Beyond twice the bank's cost, neither operand need be in it.
        let _ = (self.bank.cost() + 1..=verifier.max_cost().min(2 * self.bank.cost()))
            .try_for_each(|cost| {
                let accept = &mut |term| verifier.offer(term);
                self.top_down.find(&self.bank, goal, cost, (&mut work, max_work), accept)
            });
        verifier.work += work;
    }
}

impl super::Method for Expressions {
    fn bytes(&self) -> usize {
        self.bank.bytes() + self.bank.len() as usize * BYTES_BESIDE_TERM
    }

    fn advance(&mut self, verifier: &mut Verifier) -> bool {
        let before = self.bank.len();
        if !self.bank.is_level_complete() {
            self.bank.grow();
        } else if let Some(leaf) = self.next_loop(verifier) {
            self.bank.add_leaf(leaf);
        } else {
            self.search_from_top(verifier);
            self.bank.grow();
        }
        (before..self.bank.len()).for_each(|id| self.observe(id, verifier));
        self.bank_work += self.bank.work;
        verifier.work += std::mem::take(&mut self.bank.work);
        self.bank.cost() <= verifier.max_cost()
    }
}

/// The comparisons with a constant that are true just where `wanted` is.
fn comparisons(values: &[i32], wanted: &[i32]) -> Vec<(Binary, i32)> {
    let mut ends = [(i32::MAX, i32::MIN); 2];
    for (&value, &truth) in values.iter().zip(wanted) {
        let (least, most) = &mut ends[truth as usize];
        (*least, *most) = (value.min(*least), value.max(*most));
    }
    let [(least_false, most_false), (least_true, most_true)] = ends;
    let is_only_of = |value: i32, truth: i32| {
        values.iter().zip(wanted).all(|(&it, &own)| (it == value) == (own == truth))
    };
    let mut all = Vec::new();
    all.extend(is_only_of(least_true, 1).then_some((Binary::Equal, least_true)));
    all.extend(is_only_of(least_false, 0).then_some((Binary::NotEqual, least_false)));
    all.extend((most_true < least_false).then(|| threshold(most_true, least_false)));
    let above = (most_false < least_true).then(|| threshold(most_false, least_true));
    all.extend(above.and_then(|(operator, constant)| Some((operator.negated()?, constant))));
    all
}

/// The cheapest comparison that holds for `low` and not for `high`.
pub(super) fn threshold(low: i32, high: i32) -> (Binary, i32) {
    let ways =
        [(Binary::Less, 0.clamp(low + 1, high)), (Binary::LessOrEqual, 0.clamp(low, high - 1))];
    std::cmp::min_by_key(ways[0], ways[1], |way| (way.1 != 0, cost::constant(way.1)))
}

/// A test that compares a term with a constant, in the fewest words.
pub(super) fn compared(term: Term, operator: Binary, constant: i32) -> Term {
    match (operator, constant) {
        (Binary::NotEqual, 0) => term,
        (Binary::Equal, 0) => term.negated(),
        _ => term.binary(operator, constant),
    }
}
