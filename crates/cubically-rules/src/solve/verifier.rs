//! Checks the terms that one method offers, and keeps the cheapest.

use std::sync::Arc;

use super::problem::Problem;
use super::reduction::Reduction;
use crate::term::Term;

/// The work of building a term, apart from running it.
const OFFERING_WORK: u64 = 100;
/// The most for a job that cannot pause, which is about a fifth of a second.
pub(super) const MAX_UNPAUSED_WORK: u64 = 30_000_000;

pub(super) struct Verifier {
    /// The one that the method works on.
    pub(super) problem: Arc<Problem>,
    pub(super) reduction: Reduction,
    /// The one that was reduced to it.
    outer: Arc<Problem>,
    /// The dearest term for it that is still wanted.
    max_outer_cost: u32,
    /// A term for the outer problem.
    pub(super) best: Option<Term>,
    /// In operators applied, or the time of that.
    pub(super) work: u64,
    /// What is left for running terms in the method's step. One with a loop may take thousands of
    /// rounds on each of thousands of rows.
    pub(super) fuel: u64,
}

impl Verifier {
    pub(super) fn new(
        problem: Arc<Problem>,
        reduction: Reduction,
        outer: Arc<Problem>,
    ) -> Verifier {
        let max_outer_cost = outer.max_cost();
        Verifier { problem, reduction, outer, max_outer_cost, best: None, work: 0, fuel: 0 }
    }

    /// The dearest term that the method may offer. Its own problem may have too few rows to vouch for
    /// that, but the outer one checks it too.
    pub(super) fn max_cost(&self) -> u32 {
        self.max_outer_cost.saturating_sub(self.reduction.least_cost())
    }

    pub(super) fn want_less_than(&mut self, outer_cost: u32) {
        self.max_outer_cost = self.max_outer_cost.min(outer_cost - 1);
    }

    /// Whether the term has given the best yet.
    pub(super) fn offer(&mut self, term: Term) -> bool {
        let before = self.fuel;
        let best = self.settled(term);
        self.work += OFFERING_WORK + before - self.fuel;
        best.map(|best| (self.want_less_than(best.cost()), self.best = Some(best))).is_some()
    }

    fn settled(&mut self, term: Term) -> Option<Term> {
        (term.cost() <= self.max_cost()).then_some(())?;
        let term = self.problem.settled(term, &mut self.fuel)?;
        let terms = self.reduction.terms(&self.outer, term).into_iter();
        let settled = terms.filter_map(|term| self.outer.settled(term, &mut self.fuel));
        settled.min_by_key(Term::cost).filter(|term| term.cost() <= self.max_outer_cost)
    }
}
