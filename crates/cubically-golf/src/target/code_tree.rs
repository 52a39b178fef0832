//! The code that led to each state, as a tree whose dead branches are cut from time to time.

use crate::target::code::Snippet;

/// A tree is pruned once it has this many times the links that were last kept, and so many more
/// that a small one never is.
const GROWTH: usize = 3;
const FREE_LINKS: usize = 1 << 16;

/// A place in a [`CodeTree`]. The default is its root.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct CodeId(u32);

#[derive(Clone, Copy)]
#[repr(Rust, packed(4))]
struct Link {
    parent: CodeId,
    code: Snippet,
}

pub(crate) struct CodeTree {
    links: Vec<Link>,
    /// How many links the last pruning left.
    kept: usize,
}

impl CodeTree {
    pub(crate) fn new() -> CodeTree {
        CodeTree { links: vec![Link { parent: CodeId(0), code: Snippet::default() }], kept: 1 }
    }

    #[inline]
    pub(crate) fn push(&mut self, parent: CodeId, code: Snippet) -> CodeId {
        self.links.push(Link { parent, code });
        CodeId(self.links.len() as u32 - 1)
    }

    pub(crate) fn extend(&mut self, parent: CodeId, code: &[u8]) -> CodeId {
        code.chunks(Snippet::CAPACITY).fold(parent, |id, piece| self.push(id, Snippet::new(piece)))
    }

    /// All the code from the root to `id`.
    pub(crate) fn code(&self, mut id: CodeId) -> Vec<u8> {
        let mut code = Vec::new();
        while id.0 != 0 {
            let Link { parent, code: piece } = self.links[id.0 as usize];
            code.extend(piece.bytes().rev());
            id = parent;
        }
        code.reverse();
        code
    }

    /// Whether it has grown enough for [`CodeTree::prune`] to take constant time for each new link.
    pub(crate) fn is_overgrown(&self) -> bool {
        self.links.len() > GROWTH * self.kept + FREE_LINKS
    }

    /// Drops every link that leads to none of `ids`, and brings those up to date.
    pub(crate) fn prune<'a>(&mut self, ids: impl Iterator<Item = &'a mut CodeId>) {
        let ids: Vec<_> = ids.collect();
        let mut places = vec![0; self.links.len()];
        for id in &ids {
            places[id.0 as usize] = 1;
        }
        for index in (1..self.links.len()).rev() {
            places[self.links[index].parent.0 as usize] |= places[index];
        }
        (places[0], self.kept) = (0, 1);
        for index in 1..self.links.len() {
            if places[index] != 0 {
                let link = self.links[index];
                self.links[self.kept] =
                    Link { parent: CodeId(places[link.parent.0 as usize]), ..link };
                places[index] = self.kept as u32;
                self.kept += 1;
            }
        }
        self.links.truncate(self.kept);
        for id in ids {
            id.0 = places[id.0 as usize];
        }
    }
}
