//! Which shard tries a program.

use oddball_shard::Shard;

use super::symbol::Symbol;

/// The version of the rules that give each shard its programs. It must change if the characters,
/// their order or [`owner`] do, since shards of two releases would then leave gaps.
pub(crate) const SPLIT: u32 = 1;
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

fn owner(prefix: &[Symbol], count: u32) -> u32 {
    let tokens: [u8; DECIDING_BYTES] = std::array::from_fn(|index| prefix[index].token());
    let hash = twox_hash::XxHash3_128::oneshot(&tokens);
    (hash % u128::from(count)) as u32 + 1
}

#[cfg(test)]
mod tests {
    use super::super::symbol::Symbols;
    use super::*;

    #[test]
    fn split_1_stays_as_it_is() {
        let order = "%@$~:+-*/_^=<>|⊕·«»→←↔RLUDFBMES&?!{}()[]0123456789ⓐ𝟘𝟙𝟚𝟛𝟜𝟝𝟞𝟟𝟠𝕀";
        assert_eq!((SPLIT, Symbols::ALL.to_string().as_str()), (1, order));
        let owner_of = |code: &str| owner(&Vec::from_iter(code.chars().map(Symbol::of)), 1000);
        assert_eq!(["$:$+", "(~>&", "⊕𝕀𝕀%"].map(owner_of), [127, 314, 250]);
    }
}
