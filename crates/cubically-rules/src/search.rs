//! Shares the work among the holes of all sketches.

use std::fmt;

use oddball_cubically::cases::{Case, Cases, Expected};
use oddball_cubically_ir::statements::{Interpreter, Program};

use crate::cost;
use crate::sketch::{Form, Sketch};
use crate::solve::{Solver, Worker};
use crate::term::Term;

/// Taking outputs apart takes time with their size, so it sees only the smallest cases, up to so
/// many bytes. A longer text is left to other searches.
const MAX_BYTES: usize = 1 << 15;
/// The steps of a rule on one case. Its answer takes several for each.
const MAX_STEPS: u64 = 4_000_000;
/// The same in a slow form, whose divisions are then done by counting. Only a text has one, since
/// other inputs than the cases' may be far larger.
const MAX_SLOW_STEPS: u64 = 40_000;
/// The work of the solvers that takes as long as one state of the golfer: about 100 ns.
const WORK_IN_STATE: u64 = 14;
/// A rule that saves this many bits is seldom a coincidence. A long one must also save this share of
/// its own bits, since those are only an estimate.
const SURE_MARGIN: f64 = 6.0;
const SURE_SHARE: f64 = 0.4;
/// Another sketch may still give a simpler rule, but seldom after this many times the work.
const OTHERS_WORK: u64 = 6;

/// A program that passes the cases. It displays as Python.
#[derive(Clone, Debug)]
pub struct Rule {
    /// It asserts the range of each number that it reads.
    pub program: Program,
    /// The same where `program` is valid, and the one to compile.
    pub streamed: Program,
    /// How many bits fewer it takes than a list of the outputs would.
    pub margin: f64,
    /// What it stands for, if that is not a whole answer. It displays as a comment.
    pub comment: Option<String>,
    /// That of its terms, and of any text that they leave.
    cost: u32,
}

impl Rule {
    /// About how many bits it takes to say which rule it is.
    pub fn bits(&self) -> f64 {
        cost::bits(self.cost)
    }

    /// Whether the cases are enough to tell it from a coincidence.
    pub fn is_sure(&self) -> bool {
        self.margin >= SURE_MARGIN.max(SURE_SHARE * self.bits())
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.comment.iter().try_for_each(|comment| writeln!(formatter, "# {comment}"))?;
        self.program.fmt(formatter)
    }
}

/// A search in progress. What it finds does not depend on the number of threads.
pub struct Search {
    cases: Cases,
    /// The likeliest first.
    entries: Vec<Entry>,
    /// One for each different hole.
    solvers: Vec<Solver>,
    bits: f64,
    max_bytes: usize,
    best: Option<Rule>,
    /// A sketch is given up once it has been charged this much.
    deadline: u64,
}

struct Entry {
    sketch: Sketch,
    /// The solver of each hole.
    solvers: Vec<usize>,
    /// Its work, times its handicap.
    charged: u64,
    /// That of the rule for which it was last filled.
    cost: u32,
}

impl Search {
    /// A search whose tables take about `max_bytes` at most. One case with no input is a text.
    pub fn new(cases: &Cases, max_bytes: usize) -> Search {
        let size = |case: &Case| match &case.expected {
            Expected::Numbers(numbers) => case.input.len() + 2 * numbers.len(),
            other => case.input.len() + other.texts().first().map_or(1, Vec::len),
        };
        let (mut small, mut room) = (Vec::from_iter(cases.iter()), MAX_BYTES);
        small.sort_by_key(|case| size(case));
        small.retain(|case| room.checked_sub(size(case)).map(|left| room = left).is_some());
        let sketches = match small[..] {
            [] => Vec::new(),
            [Case { input, expected }] if input.is_empty() => {
                expected.texts().first().map_or(Vec::new(), |text| Sketch::for_text(text))
            }
            _ => Sketch::for_cases(&small),
        };
        let listed = || {
            small.iter().flat_map(|case| case.expected.texts().first()).map(Vec::len).sum::<usize>()
        };
        let bits =
            sketches.first().map_or_else(|| (listed() * u8::BITS as usize) as f64, Sketch::bits);
        let mut solvers = Vec::<Solver>::new();
        let entry = |sketch: Sketch| {
            let own = sketch.holes.iter().map(|hole| {
                solvers.iter().position(|it| *it.problem == hole.problem).unwrap_or_else(|| {
                    solvers.push(Solver::new(hole.problem.clone()));
                    solvers.len() - 1
                })
            });
            Entry { solvers: own.collect(), sketch, charged: 0, cost: u32::MAX }
        };
        let entries = sketches.into_iter().map(entry).collect();
        Search {
            cases: cases.clone(),
            entries,
            solvers,
            bits,
            max_bytes,
            best: None,
            deadline: u64::MAX,
        }
    }

    /// About how many bits it takes to list the outputs. Any program of as many may fit them.
    pub fn bits(&self) -> f64 {
        self.bits
    }

    /// The simplest rule so far.
    pub fn best(&self) -> Option<&Rule> {
        self.best.as_ref()
    }

    /// Whether there is nothing more to try.
    pub fn is_finished(&self) -> bool {
        self.entries.is_empty()
    }

    /// Searches for a few milliseconds. It gives its work in the golfer's states, and says whether
    /// it has found a simpler rule.
    pub fn advance(&mut self) -> (u64, bool) {
        let Some(rank) = (0..self.entries.len()).min_by_key(|&at| self.entries[at].charged) else {
            return (0, false);
        };
        let mut work = 1;
        if let Some(solver) = self.next_solver(&self.entries[rank]) {
            work += work_on(self.solvers[solver].begin_turn());
            self.solvers[solver].end_turn();
            self.keep_within_memory();
        }
        let is_better = self.fill(rank, &mut work).map(|rule| self.best = Some(rule)).is_some();
        self.entries[rank].charged += work * (1 + rank as u64);
        let entry = &self.entries[rank];
        if self.next_solver(entry).is_none() || entry.charged > self.deadline {
            self.retire(rank);
        }
        (work / WORK_IN_STATE, is_better)
    }

    /// The first that has no term yet, or else one that may find a cheaper term.
    fn next_solver(&self, entry: &Entry) -> Option<usize> {
        let mut solvers = entry.solvers.iter().copied();
        match solvers.clone().find(|&at| self.solvers[at].best.is_none()) {
            Some(lacking) => Some(lacking).filter(|&at| !self.solvers[at].is_finished()),
            None => solvers.find(|&at| !self.solvers[at].is_finished()),
        }
    }

    /// The rule that a sketch's terms make, if it has them all and they are the cheapest yet.
    fn fill(&mut self, rank: usize, work: &mut u64) -> Option<Rule> {
        let entry = &mut self.entries[rank];
        let solvers = entry.solvers.iter().map(|&at| &self.solvers[at]);
        let terms =
            solvers.clone().map(|solver| solver.best.clone()).collect::<Option<Vec<_>>>()?;
        let cost = terms.iter().map(Term::cost).sum::<u32>() + entry.sketch.leftover();
        (cost < entry.cost).then_some(())?;
        entry.cost = cost;
        self.best.as_ref().is_none_or(|best| cost < best.cost).then_some(())?;
        let is_text = entry.sketch.is_for_text();
        let speeds = [true, false].into_iter().filter(|&is_slow| is_text || !is_slow);
        let mut forms = speeds.flat_map(|is_slow| {
            [true, false].map(|ends_with_separator| Form {
                ends_with_separator,
                is_slow,
                is_streamed: false,
            })
        });
        let (program, form) = forms.find_map(|form| {
            let max_steps = if form.is_slow { MAX_SLOW_STEPS } else { MAX_STEPS };
            let program = entry.sketch.program(&terms, form);
            passes(&program, &self.cases, max_steps, work).then_some((program, form))
        })?;
        let streamed = entry.sketch.program(&terms, Form { is_streamed: true, ..form });
        let evidence = solvers.zip(&entry.sketch.holes).filter(|(_, hole)| !hole.is_implied);
        let margin = evidence.map(|(solver, _)| solver.margin()).sum();
        Some(Rule { program, streamed, margin, comment: None, cost })
    }

    /// Once a sketch has given a sure rule, the others get a few times the work that it has had.
    fn retire(&mut self, rank: usize) {
        let Entry { charged, cost, .. } = self.entries.remove(rank);
        if self.best().is_some_and(|best| best.cost == cost && best.is_sure()) {
            self.deadline = self.deadline.min(OTHERS_WORK * charged);
        }
    }

    fn keep_within_memory(&mut self) {
        while self.solvers.iter().map(Solver::bytes).sum::<usize>() > self.max_bytes {
            self.solvers.iter_mut().max_by_key(|it| it.bytes()).map(Solver::drop_largest_worker);
        }
    }
}

fn passes(program: &Program, cases: &Cases, max_steps: u64, work: &mut u64) -> bool {
    let mut interpreter = Interpreter::new(program);
    cases.iter().enumerate().all(|(index, case)| {
        let mut matcher = cases.matcher(index);
        let is_right = interpreter.run(&case.input, max_steps).is_ok_and(|it| matcher.push_all(it));
        *work += interpreter.steps();
        is_right && matcher.is_complete()
    })
}

/// Gives each its turn, on several threads if there are any, and adds up their work.
fn work_on(workers: &mut [Worker]) -> u64 {
    #[cfg(feature = "parallel")]
    {
        use rayon::prelude::*;
        workers.par_iter_mut().with_max_len(1).map(Worker::work).sum()
    }
    #[cfg(not(feature = "parallel"))]
    workers.iter_mut().map(Worker::work).sum()
}

#[cfg(test)]
mod tests {
    use oddball_cubically::cases::Cases;

    use super::Search;

    /// As the numbers with some property, these are a few truths among thousands of rows.
    #[test]
    fn a_sequence_that_grows_fast_does_not_hold_up_the_search() {
        let terms: [fn(i32) -> i32; 3] =
            [|n| (5 * n + 2).pow(3), |n| (1 << n) + 3, |n| 700 * n + n * n * n % 97];
        for term in terms {
            let text = Vec::from_iter((0..20).map(|n| term(n).to_string())).join("\\n");
            let cases = Cases::parse(&format!("\"\" -> \"{text}\""), Default::default()).unwrap();
            let (mut search, mut total) = (Search::new(&cases, 1 << 26), 0);
            while !search.is_finished() && total < 3_000_000 {
                let (states, _) = search.advance();
                assert!(states < 2_000_000, "{states} states without a pause for {text}");
                total += states;
            }
        }
    }
}
