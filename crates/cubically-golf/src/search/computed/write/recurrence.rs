//! Numbers that are each a sum of multiples of those before them, and a constant.

use oddball_cubically::language::Operator::{Add, Multiply};
use oddball_cubically_ir::commands::Variable;
use oddball_cubically_rules::whole_combination;

use super::addition;
use super::source::Source;
use crate::search::computed::formula::{Formula, is_factor};

/// The most earlier terms. With one, a formula does the job.
const MAX_ORDER: usize = 5;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Recurrence {
    /// The factor of each earlier term, the oldest first.
    factors: Vec<i32>,
    constant: i32,
    /// The terms that would come before the first, and then all the others.
    terms: Vec<i32>,
}

impl Recurrence {
    pub(super) fn find(terms: &[i32]) -> Option<Recurrence> {
        (2..=MAX_ORDER).find_map(|order| Recurrence::of_order(terms, order))
    }

    fn of_order(terms: &[i32], order: usize) -> Option<Recurrence> {
        // One row more than there are unknowns bears them out, before any term has wrapped round.
        let (rows, ones) = (order + 2, vec![1; order + 2]);
        let from = |age: usize| terms.get(age..age + rows);
        let columns = (0..order).map(from).chain([Some(&ones[..])]).collect::<Option<Vec<_>>>()?;
        let mut factors = whole_combination(&columns, from(order)?)?;
        let mut found = Recurrence { constant: factors.pop()?, factors, terms: terms.to_vec() };
        let holds = terms.windows(order + 1).all(|window| found.next(window) == window[order]);
        (holds && is_factor(found.factors[0])).then_some(())?;
        for _ in 1..order {
            let without = [&[0], &found.terms[..order - 1]].concat();
            let missing = found.terms[order - 1].wrapping_sub(found.next(&without));
            (missing.checked_rem(found.factors[0])? == 0).then_some(())?;
            found.terms.insert(0, missing / found.factors[0]);
        }
        Some(found)
    }

    /// The term after the first few of `terms`.
    fn next(&self, terms: &[i32]) -> i32 {
        let products =
            self.factors.iter().zip(terms).map(|(factor, &term)| factor.wrapping_mul(term));
        products.fold(self.constant, i32::wrapping_add)
    }

    pub(super) fn term_after_last(&self) -> i32 {
        self.next(&self.terms[self.terms.len() - self.factors.len()..])
    }

    /// The terms that variables must hold at the start, the oldest first.
    pub(super) fn earlier_terms(&self) -> &[i32] {
        &self.terms[..self.factors.len() - 1]
    }

    /// Code that takes the notepad from one term to the next, with the earlier terms in `earlier`.
    /// The new term is added up in the oldest one's variable, and then all move along by one.
    pub(super) fn advance(
        &self,
        earlier: &[Variable],
        newest: Variable,
        steps_left: &mut u64,
    ) -> Option<Source> {
        let (mut source, total) = (Source::default(), earlier[0]);
        source.store(newest);
        let scaling = Formula::of(Multiply, self.factors[0]).then(Add, self.constant);
        if scaling != Formula::default() {
            source.swap(total);
            source.formula(&scaling, &[]);
            source.swap(total);
        }
        let rounds = self.terms.len() - earlier.len();
        for (age, &factor) in self.factors.iter().enumerate().skip(1).rev().filter(|it| *it.1 != 0)
        {
            if let Some(&name) = earlier.get(age) {
                source.load(name);
            }
            source.append(&addition::add(
                total,
                factor,
                &self.terms[age..age + rounds],
                steps_left,
            )?);
        }
        source.load(newest);
        earlier.iter().rev().for_each(|&name| source.swap(name));
        Some(source)
    }
}
