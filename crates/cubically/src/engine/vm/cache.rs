//! Keeps the compiled code. It is made a block at a time as the run reaches it, and thrown away when
//! there is too much, so neither a long program nor a splice compiles much more than is run.

use super::machine::{Compiled, UNLINKED};

/// With their tables, these take about 40 MB at most.
const MAX_INSTRUCTIONS: usize = 1 << 18;

/// Where a jump leads.
#[derive(Clone, Copy)]
pub(super) enum Destination {
    At(u32),
    /// Past the command or the `{…}` at this address, which a splice may make shorter or longer.
    Past(u32),
}

#[derive(Default)]
pub(super) struct Cache {
    pub(super) compiled: Compiled,
    /// Each jump by its index, in order.
    pub(super) jumps: Vec<(u32, Destination)>,
    /// The jumps past something that have been linked.
    linked_skips: Vec<u32>,
}

impl Cache {
    pub(super) fn destination(&self, jump: u32) -> Destination {
        self.jumps[self.jumps.partition_point(|&(index, _)| index < jump)].1
    }

    pub(super) fn is_linked(&self, jump: u32) -> bool {
        self.compiled.instructions[jump as usize].index != UNLINKED
    }

    /// From now on the jump goes straight to this block.
    pub(super) fn link(&mut self, jump: u32, block: u32) {
        self.compiled.instructions[jump as usize].index = block;
        if let Destination::Past(_) = self.destination(jump) {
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
