//! A level of the bank, sorted by its values on the first few inputs.

use std::ops::Range;

use oddball_cubically_ir::range as ir;

use super::{Bank, Id};

/// Few terms agree on more inputs than this, and these values and an id make 128 bits.
pub(super) const DEPTH: usize = 3;

/// Some nodes of one depth that have one parent, or at [`DEPTH`] some terms.
pub(super) type Nodes = Range<u32>;

#[derive(Default)]
pub(super) struct Trie {
    /// The value of each node.
    values: [Vec<i32>; DEPTH],
    /// Where each node's children start, and then where the last one's end.
    children: [Vec<u32>; DEPTH],
    ids: Vec<Id>,
}

impl Trie {
    pub(super) fn new(bank: &Bank, cost: u32) -> Trie {
        let ordered = |value: i32| u128::from(value.cast_unsigned() ^ 1 << 31);
        let key = |id: Id| {
            let values = bank.values(id)[..DEPTH].iter();
            values.fold(0, |key, &value| key << u32::BITS | ordered(value)) << Id::BITS
                | u128::from(id)
        };
        let mut keys = Vec::from_iter(bank.level(cost).map(key));
        keys.sort_unstable();
        let (mut trie, mut last) = (Trie::default(), None);
        for key in keys {
            let shared = last.map_or(0, |last: u128| (last ^ key).leading_zeros() / u32::BITS);
            for depth in shared as usize..DEPTH {
                let value = (key >> ((DEPTH - depth) as u32 * u32::BITS)) as u32 ^ 1 << 31;
                trie.values[depth].push(value.cast_signed());
                trie.end_children(depth);
            }
            trie.ids.push(key as Id);
            last = Some(key);
        }
        (0..DEPTH).for_each(|depth| trie.end_children(depth));
        trie
    }

    fn end_children(&mut self, depth: usize) {
        let count = self.values.get(depth + 1).map_or(self.ids.len(), Vec::len);
        self.children[depth].push(count as u32);
    }

    pub(super) fn roots(&self) -> Nodes {
        0..self.values[0].len() as u32
    }

    /// Those of some nodes whose values are in a range, each with its value.
    #[inline(always)]
    pub(super) fn within(
        &self,
        depth: usize,
        nodes: Nodes,
        range: ir::Range,
    ) -> impl ExactSizeIterator<Item = (u32, i32)> {
        let values = &self.values[depth][nodes.start as usize..nodes.end as usize];
        let (start, end) = match range {
            ir::Range::ALL => (0, values.len()),
            _ => {
                let start = values.partition_point(|&value| value < range.low);
                (start, start + values[start..].partition_point(|&value| value <= range.high))
            }
        };
        (nodes.start + start as u32..nodes.end).zip(values[start..end].iter().copied())
    }

    #[inline]
    pub(super) fn children(&self, depth: usize, node: u32) -> Nodes {
        self.children[depth][node as usize]..self.children[depth][node as usize + 1]
    }

    pub(super) fn ids(&self, terms: Nodes) -> &[Id] {
        &self.ids[terms.start as usize..terms.end as usize]
    }
}
