//! Tries all programs of one alphabet, a length at a time.

use std::ops::ControlFlow::Break;
use std::ops::Range;

use oddball_shard::Shard;

use super::alphabet::Alphabet;
use super::debt::Demands;
use super::goal::Goal;
use super::lanes::{Batch, LANES};
use super::lead::Lead;
use super::prefixes::{Context, Prefix, Prefixes};
use super::symbol::{Code, Symbols};
use super::walk::{Halt, Shared, Walker};
use super::work::{WORK_PER_TURN, WORKERS, spend};
use crate::eval::Machine;
use crate::meter::{Meter, for_each};
use crate::spec::Spec;

/// The walk settles this many last bytes in less time than it takes to hash them.
const WALKED_BYTES: usize = 3;
/// Longer prefixes are worth this many times the work of the last length. The next length takes
/// some twenty times that work, and they save about a third of it.
const PREFIX_WORK_RATIO: u64 = 6;
/// Prefixes that take no more work than this are always worth having.
const FREE_PREFIX_WORK: u64 = 10 * WORK_PER_TURN;

/// A spec, made ready for sweeps.
pub(super) struct Setup<'a> {
    spec: &'a Spec,
    shard: Shard,
    start: Machine,
    batches: Vec<Batch<'a>>,
    lead: Lead,
    demands: Demands,
}

impl<'a> Setup<'a> {
    pub(super) fn new(spec: &'a Spec, shard: Shard) -> Setup<'a> {
        let cases = &spec.cases;
        let mut all = Vec::from_iter(0..cases.len());
        // A case that asks for nothing is never run, and the first batch must stand for the rest.
        all.sort_by_key(|&index| cases.matcher(index).is_satisfied());
        Setup {
            spec,
            shard,
            start: Machine::new(&spec.start.memory),
            batches: all.chunks(LANES).map(|indices| Batch::new(cases, indices)).collect(),
            lead: Lead::new(cases),
            demands: Demands::of(cases),
        }
    }
}

pub(super) struct Sweep<'a> {
    setup: &'a Setup<'a>,
    pub(super) alphabet: Alphabet,
    /// The bytes that its prefixes may take.
    memory: usize,
    prefixes: Prefixes,
    lead: Lead,
    last_work: u64,
}

/// One worker's part of the prefixes.
struct Job<'a> {
    walker: Walker<'a>,
    prefixes: Range<usize>,
    /// What it has found from the first of them.
    found: Option<Code>,
    /// The work of its last turn.
    work: u64,
}

impl<'a> Sweep<'a> {
    pub(super) fn new(setup: &'a Setup<'a>, symbols: Symbols, memory: usize) -> Sweep<'a> {
        let alphabet = Alphabet::new(symbols, setup.spec.start.size(), &setup.spec.cases);
        let lead = setup.lead.clone();
        Sweep { setup, alphabet, memory, prefixes: Prefixes::new(), lead, last_work: 0 }
    }

    /// The first program of this length that passes, given that no shorter one does. It gives up,
    /// and finds nothing, once `is_wanted` says no.
    pub(super) async fn try_length(
        &mut self,
        length: usize,
        is_wanted: impl Fn() -> bool,
        meter: &mut Meter,
    ) -> Option<Code> {
        let Setup { spec, shard, ref start, ref batches, demands, .. } = *self.setup;
        let alphabet = &self.alphabet;
        let context = Context { alphabet, start, batches, shard, must_end: demands.end };
        let affordable = FREE_PREFIX_WORK.max(self.last_work * PREFIX_WORK_RATIO);
        while self.prefixes.length + WALKED_BYTES < length
            && self.prefixes.can_lengthen(context, affordable, self.memory)
        {
            self.prefixes.lengthen(context, meter).await;
        }

        let lead = &Batch::new(&spec.cases, &self.lead.indices);
        let goal = &Goal::of(lead, &spec.start.memory);
        let shared = Shared { length, alphabet, start, lead, goal, batches, demands, shard };
        let prefixes = &self.prefixes.list;
        let mut jobs = Vec::from_iter((0..WORKERS.min(prefixes.len())).map(|_| Job::new(&shared)));
        let found = run_jobs(&mut jobs, prefixes, is_wanted, meter).await;
        self.last_work = jobs.iter().map(|job| job.walker.work()).sum();
        for near_miss in jobs.iter().filter_map(|job| job.walker.near_miss) {
            self.lead.catch(&near_miss, &spec.cases, start);
        }
        found
    }
}

async fn run_jobs(
    jobs: &mut [Job<'_>],
    prefixes: &[Prefix],
    is_wanted: impl Fn() -> bool,
    meter: &mut Meter,
) -> Option<Code> {
    let mut waiting = 0..prefixes.len();
    let mut found = None;
    // How many prefixes a worker takes at once. It is kept at what takes a few turns.
    let mut share = 1;
    while is_wanted() {
        for job in jobs.iter_mut().filter(|job| job.prefixes.is_empty()) {
            let end = waiting.end.min(waiting.start + share);
            job.prefixes = std::mem::replace(&mut waiting.start, end)..end;
        }
        let mut busy = Vec::from_iter(jobs.iter_mut().filter(|job| !job.prefixes.is_empty()));
        if busy.is_empty() {
            return found;
        }
        for_each(&mut busy, |job| job.take_turn(prefixes));
        let work = busy.iter().map(|job| job.work).sum();
        let done = busy.iter().filter(|job| job.prefixes.is_empty()).count();
        share = match done {
            0 => share.div_ceil(2),
            _ if done == busy.len() => 2 * share,
            _ => share,
        };
        let finds = busy.iter_mut().filter_map(|job| Some((job.prefixes.start, job.found.take()?)));
        if let Some((index, code)) = finds.min_by_key(|(index, _)| *index) {
            // Only an earlier prefix can now give a program that comes first.
            found = Some(code);
            waiting.end = waiting.start;
            jobs.iter_mut().for_each(|job| job.prefixes.end = job.prefixes.end.min(index));
        }
        spend(meter, work).await;
    }
    None
}

impl<'a> Job<'a> {
    fn new(shared: &'a Shared<'a>) -> Job<'a> {
        Job { walker: Walker::new(shared), prefixes: 0..0, found: None, work: 0 }
    }

    fn take_turn(&mut self, prefixes: &[Prefix]) {
        let before = self.walker.work();
        self.walker.allow(WORK_PER_TURN);
        while !self.prefixes.is_empty() {
            if let Break(halt) = self.walker.walk(&prefixes[self.prefixes.start]) {
                if let Halt::Found(code) = halt {
                    self.found = Some(code);
                }
                break;
            }
            self.prefixes.start += 1;
        }
        self.work = self.walker.work() - before;
    }
}
