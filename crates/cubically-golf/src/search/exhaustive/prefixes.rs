//! The starts of programs, one for each way to leave all the cases. The walks begin from these.

use std::hash::{Hash, Hasher};

use oddball_cubically::language::Parts;
use oddball_shard::Shard;
use rustc_hash::FxHashSet;

use super::alphabet::Alphabet;
use super::lanes::{Batch, Runner};
use super::shape::Shape;
use super::split::is_in_shard;
use super::symbol::{Code, Symbols};
use super::work::{WORK_PER_TURN, WORKERS, spend};
use super::{constants, effect};
use crate::eval::Machine;
use crate::meter::{Meter, for_each};

/// About how many prefixes are tried for each that is one byte shorter, as a part of the alphabet.
const TRIED_PERCENT: usize = 60;
/// Counts a prefix twice, for its list's growth, and its two fingerprints in a half-empty table.
const BYTES_PER_PREFIX: usize = 2 * size_of::<Prefix>() + 4 * size_of::<u128>();
/// The work of hashing one batch.
const HASH_WORK: u64 = 6;
/// About the work of running one byte of a prefix on a batch, with what its call costs.
const WORK_PER_BYTE: u64 = 3;

#[derive(Clone, Copy, Debug)]
pub(super) struct Prefix {
    pub(super) code: Code,
    /// Whether it needs trying with more arguments for its last command, and without.
    pub(super) may_go_on: bool,
    pub(super) may_finish: bool,
}

/// All the prefixes of one length that are worth completing, in order.
pub(super) struct Prefixes {
    pub(super) list: Vec<Prefix>,
    pub(super) length: usize,
    /// A fingerprint of how each of them, and each shorter one, leaves all the cases.
    seen: FxHashSet<u128>,
}

/// What it takes to run prefixes.
#[derive(Clone, Copy)]
pub(super) struct Context<'a> {
    pub(super) alphabet: &'a Alphabet,
    pub(super) start: &'a Machine,
    pub(super) batches: &'a [Batch<'a>],
    pub(super) shard: Shard,
    /// Whether every case ends.
    pub(super) must_end: bool,
}

/// A prefix that has not failed, with its fingerprints before and after its last command ends.
type Tried = (Prefix, Option<u128>, Option<u128>);

impl Prefixes {
    pub(super) fn new() -> Prefixes {
        let empty = Prefix { code: Code::default(), may_go_on: false, may_finish: true };
        Prefixes { list: vec![empty], length: 0, seen: FxHashSet::default() }
    }

    fn tried_per_prefix(context: Context<'_>) -> usize {
        (context.alphabet.symbols.count() * TRIED_PERCENT).div_ceil(100)
    }

    fn work_per_prefix(&self, context: Context<'_>) -> u64 {
        let run = WORK_PER_BYTE * self.length as u64 + HASH_WORK;
        (Prefixes::tried_per_prefix(context) * context.batches.len()) as u64 * run + 1
    }

    /// Whether one more byte is likely to take no more than this work and memory.
    pub(super) fn can_lengthen(&self, context: Context<'_>, work: u64, memory: usize) -> bool {
        let count = self.list.len() as u64;
        let bytes = count * (Prefixes::tried_per_prefix(context) * BYTES_PER_PREFIX) as u64;
        count * self.work_per_prefix(context) <= work && bytes <= memory as u64
    }

    pub(super) async fn lengthen(&mut self, context: Context<'_>, meter: &mut Meter) {
        let mut workers = Vec::from_iter((0..WORKERS).map(|_| None));
        if self.length == 0 {
            self.seen.extend(Extender::new(context).try_prefix(Code::default()).2);
        }
        let share = (WORK_PER_TURN / self.work_per_prefix(context)).max(1) as usize;
        let parents = std::mem::take(&mut self.list);
        for parents in parents.chunks(share * WORKERS) {
            let mut jobs = Vec::from_iter(workers.iter_mut().zip(parents.chunks(share)));
            for_each(&mut jobs, |(worker, parents)| {
                let worker = worker.get_or_insert_with(|| Extender::new(context));
                parents.iter().for_each(|parent| worker.extend(parent));
            });
            let mut work = 0;
            for worker in workers.iter_mut().flatten() {
                work += std::mem::take(&mut worker.runner.work);
                worker.tried.drain(..).for_each(|tried| self.keep(tried));
            }
            spend(meter, work).await;
        }
        self.length += 1;
    }

    /// Prefixes come in order, so of those that leave the cases alike, the first is kept.
    fn keep(&mut self, (mut prefix, open, finished): Tried) {
        prefix.may_go_on &= open.is_none_or(|open| self.seen.insert(open));
        prefix.may_finish &= finished.is_none_or(|finished| self.seen.insert(finished));
        if prefix.may_go_on || prefix.may_finish {
            self.list.push(prefix);
        }
    }
}

/// Runs prefixes with one more byte.
struct Extender<'a> {
    context: Context<'a>,
    runner: Runner<'a>,
    open: Bytes,
    finished: Bytes,
    tried: Vec<Tried>,
}

impl<'a> Extender<'a> {
    fn new(context: Context<'a>) -> Extender<'a> {
        let runner = Runner::new(context.start, &context.batches[0]);
        let (open, finished) = Default::default();
        Extender { context, runner, open, finished, tried: Vec::new() }
    }

    fn extend(&mut self, parent: &Prefix) {
        for symbol in self.successors(parent) {
            let mut code = parent.code;
            code.push(symbol);
            if is_in_shard(&code, self.context.shard) {
                let tried = self.try_prefix(code);
                self.tried.push(tried);
            }
        }
    }

    fn successors(&mut self, parent: &Prefix) -> Symbols {
        let Context { alphabet, batches, .. } = self.context;
        let (shape, runner) = (Shape::of(&parent.code, alphabet), &mut self.runner);
        let Ok(mut run) = runner.run(&batches[0], &parent.code) else { return Symbols::NONE };
        let needless = constants::needless_arguments(alphabet, runner, (&run, &shape), usize::MAX);
        let arguments = (shape.arguments(alphabet) - needless).when(parent.may_go_on);
        if !parent.may_finish || runner.finish(&mut run).is_err() {
            return arguments;
        }
        let shape = shape.finished();
        arguments | (shape.commands(alphabet) - constants::needless_commands(&run, &shape))
    }

    fn try_prefix(&mut self, code: Code) -> Tried {
        let (shape, alphabet) = (Shape::of(&code, self.context.alphabet), self.context.alphabet);
        let finished = shape.finished();
        let may_go_on = !shape.arguments(alphabet).is_empty();
        let may_finish =
            shape.may_finish(alphabet) && !finished.closes_in_vain(self.context.must_end);
        let mut prefix = Prefix { code, may_go_on, may_finish };
        // What follows code in an open bracket depends on its text, and not just on its result.
        let is_closed = !finished.is_in_body() && finished.blocks == 0;
        let is_plain = !effect::of_symbols(shape.command(), None).writes.meets(Parts::CONTROL);
        let merges_open = is_closed && is_plain && may_go_on && !shape.is_bare();
        let merges_finished = is_closed && prefix.may_finish;
        // Code that neither reads nor prints does the same on every case.
        let depends_on_case = finished.taint.has_read() || finished.has_printed;
        let runs_all = depends_on_case && (merges_open || merges_finished);
        let batches = if runs_all { self.context.batches } else { &self.context.batches[..1] };

        self.open.0.clear();
        self.finished.0.clear();
        (true, depends_on_case).hash(&mut self.open);
        (false, depends_on_case, finished.ends_in_skip()).hash(&mut self.finished);
        for batch in batches {
            self.runner.work += HASH_WORK;
            let Ok(mut run) = self.runner.run(batch, &code) else {
                return (Prefix { code, may_go_on: false, may_finish: false }, None, None);
            };
            if merges_open {
                self.runner.hash(&run, &mut self.open);
            }
            prefix.may_finish = prefix.may_finish && self.runner.finish(&mut run).is_ok();
            if merges_finished {
                self.runner.hash(&run, &mut self.finished);
            }
        }
        let open = merges_open.then(|| self.open.fingerprint());
        (prefix, open, (is_closed && prefix.may_finish).then(|| self.finished.fingerprint()))
    }
}

/// Gathers what is hashed, since [`Hasher::finish`] gives too few bits for millions of prefixes.
#[derive(Default)]
struct Bytes(Vec<u8>);

impl Bytes {
    fn fingerprint(&self) -> u128 {
        twox_hash::XxHash3_128::oneshot(&self.0)
    }
}

impl Hasher for Bytes {
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        self.0.extend_from_slice(bytes);
    }

    fn finish(&self) -> u64 {
        self.fingerprint() as u64
    }
}
