//! The compiled code. It is made a block at a time as the run reaches it, and thrown away when
//! there is too much, so neither a long program nor a splice compiles more than is run.

use rustc_hash::FxHashMap;

use super::ops::{BlockId, End, Instruction};
use crate::cube::packed::Packed;

/// Together these keep the cache under about 50 MB.
const MAX_INSTRUCTIONS: usize = 1 << 19;
const MAX_BLOCKS: usize = 1 << 17;

/// Set in the key of a block that starts by skipping the command at its address.
pub(super) const AFTER_SKIP: u32 = 1 << 31;

/// Commands that always run together, from first to last.
#[derive(Debug)]
#[repr(align(64))]
pub(super) struct Block {
    /// The address by which the block is asked for.
    pub(super) key: u32,
    /// The address of its first command.
    pub(super) address: u32,
    pub(super) body: Box<[Instruction]>,
    /// Whether any of its instructions has an op.
    pub(super) has_ops: bool,
    pub(super) end: End,
    /// Its steps, or one of the marks below. No budget is as large as those, so the one test that
    /// a block is affordable also finds out whether it can be run at all.
    pub(super) steps: u32,
}

impl Block {
    pub(super) const UNCOMPILED: u32 = u32::MAX;
    /// The first command is left to the stepper. `end` then jumps to a guess at the next block.
    pub(super) const STEPPED: u32 = u32::MAX - 1;

    pub(super) fn uncompiled(key: u32) -> Block {
        Block {
            key,
            address: 0,
            body: Box::default(),
            has_ops: false,
            end: End::Jump(0),
            steps: Block::UNCOMPILED,
        }
    }
}

#[derive(Default)]
pub(super) struct Cache {
    pub(super) blocks: Vec<Block>,
    /// How many instructions have been compiled.
    pub(super) instructions: usize,
    /// The most work that a compiled step does.
    pub(super) heaviest_step: u64,
    pub(super) permutations: Vec<Packed>,
    ids: FxHashMap<u32, BlockId>,
    /// The compiled blocks that start with a skip, which a splice may make shorter or longer.
    pub(super) skips: Vec<BlockId>,
}

impl Cache {
    /// The block for a key. It need not be compiled yet.
    pub(super) fn block(&mut self, key: u32) -> BlockId {
        *self.ids.entry(key).or_insert_with(|| {
            self.blocks.push(Block::uncompiled(key));
            self.blocks.len() as BlockId - 1
        })
    }

    /// The block for a key, if there is one. A right guess saves the look-up; a wrong one is mended.
    #[inline(always)]
    pub(super) fn find(&self, key: u32, guess: &mut BlockId) -> Option<BlockId> {
        if self.blocks.get(*guess as usize).is_none_or(|block| block.key != key) {
            *guess = self.look_up(key)?;
        }
        Some(*guess)
    }

    #[cold]
    fn look_up(&self, key: u32) -> Option<BlockId> {
        self.ids.get(&key).copied()
    }

    pub(super) fn is_full(&self) -> bool {
        self.instructions > MAX_INSTRUCTIONS || self.blocks.len() > MAX_BLOCKS
    }

    pub(super) fn clear(&mut self) {
        self.blocks.clear();
        self.instructions = 0;
        self.permutations.clear();
        self.ids.clear();
        self.skips.clear();
    }

    /// Forgets what a splice may have changed. Nothing else can be: no block runs through a `¶` or
    /// a `▦` that has not been replaced.
    pub(super) fn forget_skips(&mut self) {
        for id in self.skips.drain(..) {
            self.blocks[id as usize].steps = Block::UNCOMPILED;
        }
    }
}
