//! Lists bodies for a family of loops, and runs each loop with each.

use oddball_cubically::interpreter::Random;

use super::families::{self, Family};
use super::problem::{IRREGULAR_START, Problem};
use super::verifier::Verifier;
use crate::enumerate::{Bank, Grammar};
use crate::evaluate::Evaluator;
use crate::term::{Frame, Input, Loop, Slot, Term};

/// How many rows a loop is run on before it is offered.
const ROWS: usize = 24;
/// Bodies are told apart on so many frames from such runs.
const FRAMES: usize = 24;
/// The rounds that a loop may make on the first row, where most fail, and on any other.
const FIRST_ROUNDS: u32 = 64;
const ROUNDS: u32 = 2000;
/// What a loop has built up is unknown until there is a body, so it is taken to be up to this.
const MAX_TOTAL: u64 = 9;
/// The work of starting a loop, and of building a body.
const STARTING_WORK: u64 = 4;
const BUILDING_WORK: u64 = 40;

pub(super) struct Loops {
    loops: Vec<Loop>,
    bodies: Bank,
    rows: Vec<(Input, i32)>,
}

impl Loops {
    /// One for each family that can be run on a problem's inputs.
    pub(super) fn all(problem: &Problem) -> Vec<Loops> {
        let skipped = if problem.len() > 2 * IRREGULAR_START { IRREGULAR_START } else { 0 };
        let mut rows = Vec::from_iter(problem.rows.iter().skip(skipped).take(ROWS).cloned());
        // A rare value rules out more than a common one.
        let counts = problem.counts();
        if let Some(rare) = rows.iter().position(|row| 2 * counts[&row.1] <= problem.len()) {
            rows[..=rare].rotate_right(1);
        }
        let with_bodies = |family: Family| {
            let frames = frames(&family, &rows)?;
            let grammar = Grammar::of_rules(
                &[family.variables, problem.slots()].concat(),
                &problem.constants,
                problem.has_text,
            );
            Some(Loops {
                loops: family.loops,
                bodies: Bank::new(grammar, frames),
                rows: rows.clone(),
            })
        };
        families::all(problem).into_iter().filter_map(with_bodies).collect()
    }

    /// About so many of the cheapest loops of all families, in order of cost.
    pub(super) fn cheapest(problem: &Problem, count: usize, work: &mut u64) -> Vec<Term> {
        let (mut all, mut terms) = (Loops::all(problem), Vec::new());
        let share = count / all.len().max(1);
        for Loops { loops, bodies, .. } in &mut all {
            let wanted = (share / loops.len()) as u32;
            while bodies.len() < wanted && bodies.cost() < problem.max_cost() {
                bodies.grow();
            }
            for body in (0..wanted.min(bodies.len())).map(|id| bodies.term(id)) {
                terms.extend(loops.iter().map(|it| filled(it, &body, problem)));
            }
            *work += bodies.work;
        }
        *work += 4 * BUILDING_WORK * terms.len() as u64;
        terms.sort_by_cached_key(Term::cost);
        terms
    }

    /// Whether a loop gives the wanted values, or else the opposite truths.
    fn fits(&self, function: &Loop, body: &Term, verifier: &mut Verifier) -> Option<bool> {
        let mut is_straight = None;
        for (input, wanted) in &self.rows {
            let rounds = if is_straight.is_none() { FIRST_ROUNDS } else { ROUNDS };
            let mut evaluator =
                Evaluator { body: Some(body), ..Evaluator::new(&input.items, rounds) };
            let value = evaluator.call(function, input.frame);
            verifier.work += STARTING_WORK + evaluator.work;
            let fits = verifier.problem.fits(Some(value?), *wanted);
            (*is_straight.get_or_insert(fits) == fits && (fits || verifier.problem.is_truth))
                .then_some(())?;
        }
        is_straight
    }
}

impl super::Method for Loops {
    fn bytes(&self) -> usize {
        self.bodies.bytes()
    }

    fn advance(&mut self, verifier: &mut Verifier) -> bool {
        for id in self.bodies.grow() {
            let body = self.bodies.term(id);
            verifier.work += BUILDING_WORK;
            for function in &self.loops {
                if let Some(is_straight) = self.fits(function, &body, verifier) {
                    let term = filled(function, &body, &verifier.problem);
                    verifier.offer(if is_straight { term } else { term.negated() });
                }
            }
        }
        verifier.work += std::mem::take(&mut self.bodies.work);
        self.loops.iter().any(|it| it.cost + self.bodies.cost() <= verifier.max_cost())
    }
}

fn filled(function: &Loop, body: &Term, problem: &Problem) -> Term {
    Loop { cost: function.cost + body.cost(), ..function.with_body(body) }.called(problem.arguments)
}

/// Some frames that the family's bodies will meet, unless the first row takes too many rounds.
fn frames(family: &Family, rows: &[(Input, i32)]) -> Option<Vec<Input>> {
    let (mut random, mut all, body) = (Random(0), Vec::<Frame>::new(), Term::from(1));
    for (at, (input, _)) in rows.iter().enumerate() {
        let start = Evaluator::new(&input.items, FIRST_ROUNDS);
        Evaluator { body: Some(&body), trace: Some(&mut all), ..start }
            .call(&family.loops[0], input.frame);
        (at > 0 || !all.is_empty()).then_some(())?;
    }
    let mut below = |bound: u64| random.word() % bound;
    let frame = |_| {
        let mut frame = all[below(all.len() as u64) as usize];
        for slot in [Slot::TOTAL, Slot::SPARE[0]] {
            frame[slot.index()] = 1 + below(MAX_TOTAL) as i32;
        }
        Input { frame, ..Input::default() }
    };
    (!rows.is_empty()).then(|| (0..FRAMES).map(frame).collect())
}
