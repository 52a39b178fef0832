//! What a search is asked to do.

use oddball_shard::Shard;

/// No search goes further. A candidate keeps a bit for each instruction in a `u64`.
const LONGEST: usize = 40;

/// What to search for. The default is the first shortest solution of up to 12 instructions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SearchOptions {
    pub(super) all: bool,
    pub(super) max_length: usize,
    pub(super) shard: Shard,
}

impl Default for SearchOptions {
    fn default() -> SearchOptions {
        SearchOptions { all: false, max_length: 12, shard: Shard::WHOLE }
    }
}

impl SearchOptions {
    /// Whether to keep every shortest solution, or only the first in byte order.
    #[must_use]
    pub fn all(self, all: bool) -> SearchOptions {
        SearchOptions { all, ..self }
    }

    /// The greatest total length to try. More than 40 counts as 40.
    #[must_use]
    pub fn max_length(self, max_length: usize) -> SearchOptions {
        SearchOptions { max_length: max_length.min(LONGEST), ..self }
    }

    /// The part of the work to do. [`Report::merge`](crate::Report::merge) joins the parts.
    #[must_use]
    pub fn shard(self, shard: Shard) -> SearchOptions {
        SearchOptions { shard, ..self }
    }
}
