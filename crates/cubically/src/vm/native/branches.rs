//! A profile of the skips: which of them nearly always go one way.

use rustc_hash::FxHashMap;

/// Fewer runs of a skip say too little.
const LEAST_RUNS: u32 = 16;
/// A branch that is guessed wrong once in so many runs costs about as much as computing both ways.
const RUNS_PER_MISS: u32 = 20;

/// How often the `?` or `!` at each address has let its commands act, and how often it has skipped.
#[derive(Default)]
pub(crate) struct Branches(FxHashMap<u32, [u32; 2]>);

impl Branches {
    pub(crate) fn count(&mut self, site: u32, has_skipped: bool) {
        self.0.entry(site).or_default()[usize::from(has_skipped)] += 1;
    }

    /// Whether it will skip, if that is a safe guess.
    pub(crate) fn predict(&self, site: u32) -> Option<bool> {
        let [acted, skipped] = *self.0.get(&site)?;
        (acted + skipped >= LEAST_RUNS.max(RUNS_PER_MISS * acted.min(skipped)))
            .then_some(skipped > acted)
    }
}
