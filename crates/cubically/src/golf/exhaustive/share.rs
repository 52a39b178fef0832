//! Which shard tries a program.

use super::symbol::Symbol;
use crate::golf::Shard;

/// A program belongs to the shard of its first few bytes, and every shard tries shorter ones. There
/// are some hundred thousand such starts, so that parts come out even.
const DECIDING_BYTES: usize = 4;

/// Is asked of each prefix in turn, so it need only refuse those of one length.
#[inline(always)]
pub(super) fn is_in_shard(prefix: &[Symbol], shard: Shard) -> bool {
    prefix.len() != DECIDING_BYTES
        || shard.count() == 1
        || owner(prefix, shard.count()) == shard.index()
}

/// Shards on different machines must agree on this, so a change needs a new version of the split.
fn owner(prefix: &[Symbol], count: u32) -> u32 {
    let tokens: [u8; DECIDING_BYTES] = std::array::from_fn(|index| prefix[index].token());
    let hash = twox_hash::XxHash3_128::oneshot(&tokens);
    (hash % u128::from(count)) as u32 + 1
}
