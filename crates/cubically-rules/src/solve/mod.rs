//! Finds a term for one problem, by several methods side by side.

mod branches;
mod expressions;
mod families;
pub(crate) mod linear;
mod loops;
mod pairs;
mod polynomial;
mod problem;
mod reduction;
mod verifier;

use std::sync::Arc;

use branches::Branches;
use expressions::Expressions;
use loops::Loops;
use polynomial::Polynomial;
pub(crate) use problem::Problem;
use reduction::Reduction;
use verifier::{MAX_UNPAUSED_WORK, Verifier};

use crate::cost;
use crate::term::Term;

/// How the work is shared. Most rules are one expression, and there are many families of loops.
const MAIN_SHARE: u64 = 16;
const SIDE_SHARE: u64 = 4;
const LOOP_SHARE: u64 = 1;
/// Only linear recurrences go further back than this.
const MAX_GENERAL_ORDER: usize = 2;
/// The work for each unit of share in the first turn, and at most in any.
const FIRST_TURN: u64 = 2000;
const MAX_TURN: u64 = 40_000;
/// A term that saves this many bits is hardly bettered. Once there is a term, the search for a
/// cheaper one takes so many times the work that has been done, with such a margin and without.
const WIDE_MARGIN: f64 = 24.0;
const FURTHER: [u64; 2] = [2, 8];
/// A term that comes at once, as a polynomial does, may hide a simpler one that takes a moment.
const LEAST_ALLOWANCE: u64 = 60_000;
/// The same for a text's term that has a loop, which takes far more code than its cost suggests.
const LEAST_AFTER_LOOP: u64 = 500_000;

/// A search that can be stopped and resumed.
trait Method: Send {
    /// Does a little, and says whether more is left that could be of use.
    fn advance(&mut self, verifier: &mut Verifier) -> bool;

    /// The memory that it holds.
    fn bytes(&self) -> usize;
}

/// A method at work.
pub(crate) struct Worker {
    /// There is none once it has finished.
    method: Option<Box<dyn Method>>,
    verifier: Verifier,
    share: u64,
    /// The work that it may have done by the end of this turn.
    allowance: u64,
}

pub(crate) struct Solver {
    pub(crate) problem: Arc<Problem>,
    /// There are none before the first turn and after the last.
    workers: Vec<Worker>,
    /// The work for each unit of share so far, and at which the search ends.
    allowance: u64,
    deadline: u64,
    pub(crate) best: Option<Term>,
}

impl Solver {
    pub(crate) fn new(problem: Problem) -> Solver {
        let counts = problem.counts();
        let best = (counts.len() < 2).then(|| counts.into_keys().next().unwrap_or(0).into());
        let deadline = if best.is_some() { 0 } else { u64::MAX };
        Solver { problem: Arc::new(problem), workers: Vec::new(), allowance: 0, deadline, best }
    }

    pub(crate) fn is_finished(&self) -> bool {
        self.allowance >= self.deadline
    }

    /// The bits that the best term saves. One for a constant says nothing either way.
    pub(crate) fn margin(&self) -> f64 {
        match &self.best {
            None | Some(Term::Constant(_)) => 0.0,
            Some(best) => self.problem.bits() - cost::bits(best.cost()),
        }
    }

    /// The workers, each of which is then to [work](Worker::work).
    pub(crate) fn begin_turn(&mut self) -> &mut [Worker] {
        if self.allowance == 0 {
            self.workers = Reduction::all(&self.problem)
                .into_iter()
                .flat_map(|it| self.workers_for(it))
                .collect();
        }
        self.allowance += self.allowance.clamp(FIRST_TURN, MAX_TURN);
        self.workers.iter_mut().for_each(|worker| worker.allowance = worker.share * self.allowance);
        &mut self.workers
    }

    pub(crate) fn end_turn(&mut self) {
        let found = self.workers.iter_mut().filter_map(|worker| worker.verifier.best.take());
        if let Some(best) = found.min_by_key(Term::cost) {
            self.workers.iter_mut().for_each(|worker| worker.verifier.want_less_than(best.cost()));
            let has_loop = self.problem.is_whole && best.has_call();
            let least = if has_loop { LEAST_AFTER_LOOP } else { LEAST_ALLOWANCE };
            self.best = Some(best);
            let further =
                FURTHER[usize::from(self.margin() < WIDE_MARGIN && !self.problem.is_whole)];
            self.deadline = self.deadline.min((further * self.allowance).max(least));
        }
        self.workers.retain(|worker| worker.method.is_some());
        if self.workers.is_empty() || self.is_finished() {
            (self.workers, self.deadline) = (Vec::new(), 0);
        }
    }

    pub(crate) fn bytes(&self) -> usize {
        self.workers.iter().map(Worker::bytes).sum()
    }

    pub(crate) fn drop_largest_worker(&mut self) {
        if let Some(largest) = self.workers.iter_mut().max_by_key(|worker| worker.bytes()) {
            largest.method = None;
        }
    }

    fn workers_for(&self, (reduction, problem): (Reduction, Problem)) -> Vec<Worker> {
        let mut methods = Vec::<(Box<dyn Method>, u64)>::new();
        if !problem.is_truth {
            methods.push((Box::new(Polynomial), MAIN_SHARE));
        }
        // Where there are two values, their test is the likelier to be found.
        let is_main =
            problem.is_truth == (self.problem.counts().len() == 2) && reduction.least_cost() == 0;
        if problem.earlier_terms <= MAX_GENERAL_ORDER {
            methods.push((
                Box::new(Expressions::new(&problem)),
                if is_main { MAIN_SHARE } else { SIDE_SHARE },
            ));
        }
        if is_main || problem.is_truth {
            methods.push((Box::new(Branches::new(&problem)), SIDE_SHARE));
            let share = if problem.has_items() { SIDE_SHARE } else { LOOP_SHARE };
            methods.extend(Loops::all(&problem).into_iter().map(|it| (Box::new(it) as _, share)));
        }
        let problem = Arc::new(problem);
        let worker = |(method, share)| {
            let verifier =
                Verifier::new(Arc::clone(&problem), reduction, Arc::clone(&self.problem));
            Worker { method: Some(method), verifier, share, allowance: 0 }
        };
        methods.into_iter().map(worker).collect()
    }
}

impl Worker {
    fn bytes(&self) -> usize {
        self.method.as_ref().map_or(0, |method| method.bytes())
    }

    /// Takes its turn, and gives the work that it has done.
    pub(crate) fn work(&mut self) -> u64 {
        let before = self.verifier.work;
        while self.verifier.work < self.allowance && self.method.is_some() {
            self.verifier.work += 1;
            self.verifier.fuel = MAX_UNPAUSED_WORK;
            self.method.take_if(|method| !method.advance(&mut self.verifier));
        }
        self.verifier.work - before
    }
}
