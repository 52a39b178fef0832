//! Keeps the compiled code. It is made a trace at a time as the run reaches it, and thrown away when
//! there is too much, so neither a long program nor a splice compiles much more than is run.

use rustc_hash::FxHashMap;

use super::machine::{Compiled, Place, UNLINKED};
use super::native::Entry;
use crate::differences::{Cause, Knowledge, Met};

/// With their tables, these take about 40 MB at most.
const MAX_INSTRUCTIONS: usize = 1 << 18;

/// Where a jump leads.
#[derive(Clone, Copy)]
pub(super) enum Destination {
    At(u32),
    /// Past what the `?` or `!` at this address skips, which a splice may make shorter or longer.
    Skip(u32),
}

#[derive(Default)]
pub(super) struct Cache {
    pub(super) compiled: Compiled,
    /// Each jump by its index, in order.
    pub(super) jumps: Vec<(u32, Destination)>,
    /// The jumps past something that have been linked.
    linked_skips: Vec<u32>,
    /// The regions that are not yet hot enough to compile, and how many each place has had.
    pub(super) candidates: Vec<(Place, Entry)>,
    pub(super) attempts: FxHashMap<Place, u8>,
    /// What the watcher knew when the first trace was compiled.
    pub(super) knowledge: Option<Knowledge>,
}

impl Cache {
    pub(super) fn new(met: Option<&Met>) -> Cache {
        let watches_frames = met.is_some_and(|met| met.is_new(Cause::MANY_FRAMES));
        let compiled = Compiled { watches_frames, ..Compiled::default() };
        Cache { compiled, knowledge: met.map(Met::knowledge), ..Cache::default() }
    }

    pub(super) fn destination(&self, jump: u32) -> Destination {
        self.jumps[self.jumps.partition_point(|&(index, _)| index < jump)].1
    }

    pub(super) fn is_linked(&self, jump: u32) -> bool {
        self.compiled.instructions[jump as usize].index != UNLINKED
    }

    /// From now on the jump goes straight to this trace.
    pub(super) fn link(&mut self, jump: u32, trace: u32) {
        self.compiled.instructions[jump as usize].index = trace;
        if let Destination::Skip(_) = self.destination(jump) {
            self.linked_skips.push(jump);
        }
    }

    /// From now on a run that comes to this place is offered to machine code.
    pub(super) fn add_entry(&mut self, place: Place, entry: Entry) {
        let Compiled { instructions, traces, longest_trace, gates, entries, .. } =
            &mut self.compiled;
        *longest_trace = entry.overshoot.max(*longest_trace);
        let gate = *gates.entry(place).or_insert_with(|| {
            // Its trace is compiled afresh, to start with the gate.
            let old = traces.remove(&place);
            for &(jump, _) in &self.jumps {
                let target = &mut instructions[jump as usize].index;
                if Some(*target) == old {
                    *target = UNLINKED;
                }
            }
            entries.push(Vec::new());
            entries.len() as u32 - 1
        });
        entries[gate as usize].push(entry);
    }

    /// Forgets where skips lead, which a splice may have changed. Nothing else can have: no trace or
    /// region runs through a `¶` or a `▦` that has not been replaced.
    pub(super) fn unlink_skips(&mut self) {
        self.compiled.entries.iter_mut().for_each(Vec::clear);
        self.candidates.clear();
        self.attempts.clear();
        for jump in self.linked_skips.drain(..) {
            self.compiled.instructions[jump as usize].index = UNLINKED;
        }
    }

    pub(super) fn is_full(&self) -> bool {
        self.compiled.instructions.len() > MAX_INSTRUCTIONS
    }
}
