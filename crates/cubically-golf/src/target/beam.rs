//! One step of the beam: from the states at one place in the text to the best that meet a target.
//!
//! Pairs of a state and a length of extension are taken in order of their combined rank, until
//! enough new states are found. So a promising state is searched deeply, and a poor one briefly.

use std::ops::Range;

use crate::meter::{Meter, for_each};
use crate::target::code::Snippet;
use crate::target::code_tree::{CodeId, CodeTree};
use crate::target::context::Context;
use crate::target::detour::Detour;
use crate::target::expand::Expander;
use crate::target::heuristic::{BYTE, Heuristic};
use crate::target::state::State;
use crate::target::value::Target;

/// For each length of extension, how many states make one job.
const JOB_SIZES: [usize; 7] = [4096, 4096, 2048, 512, 64, 4, 1];
/// Ranks are sorted to this precision.
const BUCKET_RANKS: i32 = BYTE / 8;
const BUCKETS_IN_BYTE: usize = (BYTE / BUCKET_RANKS) as usize;
/// A state this many buckets behind the best is dropped.
const BUCKETS: usize = 8 * BUCKETS_IN_BYTE;

/// A step's budget of work, for each node of its width.
const STATES_PER_NODE: u64 = 30;
/// How many states a step may go through beyond its budget, as long as it has found nothing: if it
/// is the only way on, and if it is not.
const LONG_OVERTIME: u64 = 20_000;
const SHORT_OVERTIME: u64 = 50;
/// A step has one worker for each so many nodes of its width, up to the most. The number of threads
/// plays no part, so that it cannot change the answer.
const NODES_PER_WORKER: usize = 1024;
const MAX_WORKERS: usize = 32;
/// A job has at most this part of the width, so that a narrow step can stop early.
const JOBS_IN_WIDTH: usize = 4;
/// The fewest slots in the table of states that a step has seen.
const MIN_SEEN: usize = 64;
/// The longest extension where only the cube or only the notepad may be used. Longer ones are then
/// many, and seldom hit.
const LONGEST_RESTRICTED: usize = 3;
/// A print of two values: the command and two digits.
const PAIR_BYTES: usize = 3;

#[derive(Clone, Copy)]
pub(crate) struct Node {
    pub(crate) state: State,
    /// The bytes of code so far.
    pub(crate) cost: u32,
    pub(crate) rank: i32,
    pub(crate) code_id: CodeId,
}

impl Node {
    pub(crate) fn root(state: State) -> Node {
        Node { state, cost: 0, rank: 0, code_id: CodeId::default() }
    }

    /// The cost once the cube is back home.
    pub(crate) fn full_cost(&self) -> u32 {
        self.cost + self.state.detour.cost_home()
    }
}

/// The states at one place in the text, in order of rank.
pub(crate) struct Frontier {
    pub(crate) nodes: Vec<Node>,
    order: Vec<u32>,
    /// Where each bucket starts in `order`.
    starts: [u32; BUCKETS + 1],
}

impl Frontier {
    pub(crate) fn new(nodes: Vec<Node>) -> Frontier {
        let best = nodes.iter().map(|node| node.rank).min().unwrap_or(0);
        let buckets: Vec<_> = nodes
            .iter()
            .map(|node| ((node.rank - best) / BUCKET_RANKS).min(BUCKETS as i32) as u8)
            .collect();
        let mut ends = [0; BUCKETS + 1];
        buckets.iter().for_each(|&bucket| ends[usize::from(bucket)] += 1);
        let mut total = 0;
        for end in &mut ends {
            total += std::mem::replace(end, total);
        }
        let (starts, mut order) = (ends, vec![0; nodes.len()]);
        for (index, bucket) in buckets.into_iter().map(usize::from).enumerate() {
            order[ends[bucket] as usize] = index as u32;
            ends[bucket] += 1;
        }
        Frontier { nodes, order, starts }
    }

    pub(crate) fn best_first(&self) -> impl Iterator<Item = &Node> {
        self.order.iter().map(|&index| &self.nodes[index as usize])
    }

    /// Every job, best first.
    fn jobs(&self, longest: usize, most: usize) -> impl Iterator<Item = Job> {
        let pairs = (0..BUCKETS + longest * BUCKETS_IN_BYTE).flat_map(move |combined| {
            let lengths = 0..=longest.min(combined / BUCKETS_IN_BYTE);
            lengths.map(move |length| (length, combined - length * BUCKETS_IN_BYTE))
        });
        pairs.filter(|&(_, bucket)| bucket < BUCKETS).flat_map(move |(length, bucket)| {
            let (start, end) = (self.starts[bucket] as usize, self.starts[bucket + 1] as usize);
            let size = JOB_SIZES[length].min(most);
            (start..end).step_by(size).map(move |start| Job {
                nodes: start..end.min(start + size),
                length: length as u32,
            })
        })
    }
}

/// The extensions of one length for some states of a frontier.
#[derive(Default)]
struct Job {
    nodes: Range<usize>,
    length: u32,
}

/// A job, with room for what it finds.
#[derive(Default)]
struct Worker {
    job: Job,
    /// Each new node still has its parent's `code_id`. With it are its extension and its fingerprint.
    found: Vec<(Node, Snippet, u64)>,
    states: u64,
}

impl Worker {
    fn run(&mut self, context: &Context, frontier: &Frontier, step: &Step) {
        let parent = std::cell::Cell::new(&frontier.nodes[0]);
        let mut expander =
            Expander::new(&context.model, &context.bare, step.target, |state, values, code| {
                let Node { cost, code_id, .. } = *parent.get();
                let (cost, fingerprint) = (cost + code.len(), state.fingerprint(context.seed));
                // The seed's noise settles ties.
                let rank =
                    step.heuristic.rank(state, values, cost) + (fingerprint >> 20 & 3) as i32;
                self.found.push((Node { state: *state, cost, rank, code_id }, code, fingerprint));
            });
        for &index in &frontier.order[self.job.nodes.clone()] {
            parent.set(&frontier.nodes[index as usize]);
            expander.list(&parent.get().state, self.job.length);
        }
        self.states = expander.states() + self.found.len() as u64;
    }
}

/// What one step looks for, and how hard.
pub(crate) struct Step<'a> {
    pub(crate) target: Target,
    pub(crate) heuristic: &'a Heuristic,
    pub(crate) width: usize,
    /// Whether nothing else leads on, so that it is worth a long hunt for a first find.
    pub(crate) is_only_way: bool,
}

impl Step<'_> {
    /// The most bytes before the last byte of a print.
    fn longest_extension(&self, state: &State) -> usize {
        match self.target.printed_first {
            _ if !self.target.from_notepad || state.detour == Detour::ANY_CUBE => {
                LONGEST_RESTRICTED
            }
            Some(_) => Snippet::CAPACITY - PAIR_BYTES,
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
        self.seen.resize((2 * step.width).next_power_of_two().max(MIN_SEEN), 0);
        self.workers
            .resize_with((step.width / NODES_PER_WORKER).clamp(1, MAX_WORKERS), Worker::default);
        let longest = step.longest_extension(&frontier.nodes[0].state);
        let mut jobs = frontier.jobs(longest, step.width / JOBS_IN_WIDTH + 1);
        let (before, budget) = (next.len(), step.width as u64 * STATES_PER_NODE);
        let overtime = if step.is_only_way { LONG_OVERTIME } else { SHORT_OVERTIME };
        let mut spent = 0;
        while next.len() - before < step.width
            && spent < budget + if next.len() == before { overtime } else { 0 }
        {
            let mut busy = 0;
            for (worker, job) in self.workers.iter_mut().zip(&mut jobs) {
                worker.job = job;
                busy += 1;
            }
            if busy == 0 {
                break;
            }
            for_each(&mut self.workers[..busy], |worker| worker.run(context, frontier, step));
            let states = self.gather(busy, next);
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
                    next.push(Node { code_id: self.tree.push(node.code_id, code), ..node });
                }
            }
        }
        states
    }
}
