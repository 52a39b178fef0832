//! One step of the beam: from the states at one place in the text to the best that meet an aim.
//!
//! Pairs of a state and a length of tail are taken in order of their combined rank, until enough
//! new states are found. So a promising state is searched deeply, and a poor one only glanced at.

use std::ops::Range;

use super::code::Snippet;
use super::code_tree::{CodeId, CodeTree};
use super::context::Context;
use super::detour::Detour;
use super::expand::Expander;
use super::heuristic::{BYTE, Heuristic};
use super::state::State;
use super::target::Target;
use super::task::{Meter, for_each};

/// For each length of tail, how many states make one job.
const JOB_SIZES: [usize; 7] = [4096, 4096, 2048, 512, 64, 4, 1];
/// Ranks are sorted to this precision.
const GRADE: i32 = BYTE / 8;
const GRADES_IN_BYTE: usize = (BYTE / GRADE) as usize;
/// A state this many grades behind the best is dropped.
const GRADES: usize = 8 * GRADES_IN_BYTE;

/// A step ends this many bytes after its first find.
const SLACK: usize = 5;
/// A step is due this many states for each node of its width.
const EFFORT: u64 = 30;
/// Beyond this width more nodes gain less than rarer code does.
pub(crate) const THOROUGH: usize = 2048;
/// How many states a step may go through beyond its due, as long as it has found nothing.
const PATIENCE: u64 = 20_000;

#[derive(Clone, Copy)]
pub(crate) struct Node {
    pub(crate) state: State,
    /// The bytes of code so far.
    pub(crate) cost: u32,
    pub(crate) rank: i32,
    pub(crate) mark: CodeId,
}

impl Node {
    pub(crate) fn root(state: State) -> Node {
        Node { state, cost: 0, rank: 0, mark: CodeId::default() }
    }

    /// The cost once the cube is back home.
    pub(crate) fn full_cost(&self) -> u32 {
        self.cost + self.state.detour.debt()
    }
}

/// The states at one place in the text, in order of rank.
pub(crate) struct Frontier {
    pub(crate) nodes: Vec<Node>,
    order: Vec<u32>,
    /// Where each grade starts in `order`.
    starts: [u32; GRADES + 1],
}

impl Frontier {
    pub(crate) fn new(nodes: Vec<Node>) -> Frontier {
        let best = nodes.iter().map(|node| node.rank).min().unwrap_or(0);
        let grades: Vec<_> = nodes
            .iter()
            .map(|node| ((node.rank - best) / GRADE).min(GRADES as i32) as u8)
            .collect();
        let mut ends = [0; GRADES + 1];
        grades.iter().for_each(|&grade| ends[usize::from(grade)] += 1);
        let mut total = 0;
        for end in &mut ends {
            total += std::mem::replace(end, total);
        }
        let (starts, mut order) = (ends, vec![0; nodes.len()]);
        for (index, grade) in grades.into_iter().map(usize::from).enumerate() {
            order[ends[grade] as usize] = index as u32;
            ends[grade] += 1;
        }
        Frontier { nodes, order, starts }
    }

    pub(crate) fn best_first(&self) -> impl Iterator<Item = &Node> {
        self.order.iter().map(|&index| &self.nodes[index as usize])
    }

    /// Every job, best first, with its combined grade.
    fn jobs(&self, longest: usize, most: usize) -> impl Iterator<Item = (usize, Job)> {
        let pairs = (0..GRADES + longest * GRADES_IN_BYTE).flat_map(move |combined| {
            let lengths = 0..=longest.min(combined / GRADES_IN_BYTE);
            lengths.map(move |length| (combined, length, combined - length * GRADES_IN_BYTE))
        });
        pairs.filter(|&(.., grade)| grade < GRADES).flat_map(move |(combined, length, grade)| {
            let (start, end) = (self.starts[grade] as usize, self.starts[grade + 1] as usize);
            let size = JOB_SIZES[length].min(most);
            (start..end).step_by(size).map(move |start| {
                (combined, Job { nodes: start..end.min(start + size), length: length as u32 })
            })
        })
    }
}

/// The tails of one length for some states of a frontier.
#[derive(Default)]
struct Job {
    nodes: Range<usize>,
    length: u32,
}

/// A job, with room for what it finds.
#[derive(Default)]
struct Worker {
    job: Job,
    /// Each new node still has its parent's mark. With it are its tail and its fingerprint.
    found: Vec<(Node, Snippet, u64)>,
    states: u64,
}

impl Worker {
    fn run(&mut self, context: &Context, frontier: &Frontier, step: &Step) {
        let parent = std::cell::Cell::new(&frontier.nodes[0]);
        let mut tails = Expander::new(
            &context.model,
            &context.bare,
            step.aim,
            step.width >= THOROUGH,
            |state, values, code| {
                let Node { cost, mark, .. } = *parent.get();
                let (cost, fingerprint) = (cost + code.len(), state.fingerprint(context.seed));
                // The seed's noise settles ties.
                let rank =
                    step.heuristic.rank(state, values, cost) + (fingerprint >> 20 & 3) as i32;
                self.found.push((Node { state: *state, cost, rank, mark }, code, fingerprint));
            },
        );
        for &index in &frontier.order[self.job.nodes.clone()] {
            parent.set(&frontier.nodes[index as usize]);
            tails.list(&parent.get().state, self.job.length);
        }
        self.states = tails.states + self.found.len() as u64;
    }
}

/// What one step looks for, and how hard.
pub(crate) struct Step<'a> {
    pub(crate) aim: Target,
    pub(crate) heuristic: &'a Heuristic,
    pub(crate) width: usize,
    /// Whether nothing else leads on, so that it is worth a long hunt for a first find.
    pub(crate) insists: bool,
}

impl Step<'_> {
    /// The most bytes before the last byte of a print.
    fn longest_tail(&self, state: &State) -> usize {
        match self.aim.preface {
            // Without both arithmetic and the cube, long tails are many and seldom hit.
            _ if !self.aim.from_notepad || state.detour == Detour::ANY_CUBE => 3,
            Some(_) => Snippet::CAPACITY - 3,
            None => JOB_SIZES.len() - 1,
        }
    }
}

/// The memory that a series of steps shares.
pub(crate) struct Beam {
    pub(crate) tree: CodeTree,
    workers: Vec<Worker>,
    /// Parts of the fingerprints of the step's new states, each with the low byte of its cost.
    /// A collision only lets a copy through.
    seen: Vec<u32>,
}

impl Beam {
    pub(crate) fn new() -> Beam {
        Beam { tree: CodeTree::new(), workers: Vec::new(), seen: Vec::new() }
    }

    /// Adds about `step.width` nodes to `next`.
    pub(crate) async fn step(
        &mut self,
        context: &Context,
        frontier: &Frontier,
        step: &Step<'_>,
        next: &mut Vec<Node>,
        meter: &mut Meter,
    ) {
        self.seen.clear();
        self.seen.resize((2 * step.width).next_power_of_two().max(64), 0);
        self.workers.resize_with((step.width / 1024).clamp(1, 32), Worker::default);
        let longest = step.longest_tail(&frontier.nodes[0].state);
        let mut jobs = frontier.jobs(longest, step.width / 4 + 1);
        let (before, due) = (next.len(), step.width as u64 * EFFORT);
        let patience = if step.insists { PATIENCE } else { PATIENCE / 400 };
        let (mut spent, mut last_grade) = (0, usize::MAX);
        while next.len() - before < step.width
            && spent < due + if next.len() == before { patience } else { 0 }
        {
            let (mut busy, mut grade) = (0, 0);
            for (worker, job) in self.workers.iter_mut().zip(&mut jobs) {
                (grade, worker.job) = job;
                busy += 1;
            }
            if busy == 0 || grade > last_grade {
                break;
            }
            for_each(&mut self.workers[..busy], |worker| worker.run(context, frontier, step));
            let states = self.gather(busy, next);
            if next.len() > before {
                last_grade = last_grade.min(grade + SLACK * GRADES_IN_BYTE);
            }
            spent += states;
            meter.spend(states).await;
        }
    }

    /// Takes the new states from the first `busy` workers, and returns the work that they did.
    fn gather(&mut self, busy: usize, next: &mut Vec<Node>) -> u64 {
        let mut states = 0;
        for worker in &mut self.workers[..busy] {
            states += worker.states;
            for (node, code, fingerprint) in worker.found.drain(..) {
                let slot = fingerprint as usize & (self.seen.len() - 1);
                let (old, new) =
                    (self.seen[slot], (fingerprint >> 32) as u32 & !255 | node.cost & 255);
                if old >> 8 != new >> 8 || (new.wrapping_sub(old) as i8) < 0 {
                    self.seen[slot] = new;
                    next.push(Node { mark: self.tree.push(node.mark, code), ..node });
                }
            }
        }
        states
    }
}
