//! Keeps the compiled code. It is made a block at a time as the run reaches it, and thrown away when
//! there is too much, so neither a long program nor a splice compiles much more than is run.

use super::machine::{Compiled, UNLINKED};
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
    /// What the watcher knew when the first block was compiled.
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

    /// From now on the jump goes straight to this block.
    pub(super) fn link(&mut self, jump: u32, block: u32) {
        self.compiled.instructions[jump as usize].index = block;
        if let Destination::Skip(_) = self.destination(jump) {
            self.linked_skips.push(jump);
        }
    }

    /// Forgets what a splice may have changed. Nothing else can be: no block runs through a `¶` or
    /// a `▦` that has not been replaced.
    pub(super) fn unlink_skips(&mut self) {
        for jump in self.linked_skips.drain(..) {
            self.compiled.instructions[jump as usize].index = UNLINKED;
        }
    }

    pub(super) fn is_full(&self) -> bool {
        self.compiled.instructions.len() > MAX_INSTRUCTIONS
    }
}
