//! Finds the hot loops, by looking now and then where the VM is.

use std::sync::Arc;

use super::blocks::Decoder;
use super::cache::Cache;
use super::machine::Place;
use super::native::Entry;
use super::native::jit::Jit;
use crate::cube::packed::Packed;

/// A sample waits for the start of a loop, for so many jumps at most. Each costs about 100 ns.
const MAX_MISSES: u32 = 32;
/// A loop may need code for each of its callers, and for any cube once it has met a second.
const MAX_ATTEMPTS: u8 = 4;

pub(super) struct Profiler {
    jit: Option<Arc<Jit>>,
    /// The work that the VM may do before the next sample. At 0 it returns after each jump.
    pub(super) until_sample: u64,
    misses: u32,
}

impl Profiler {
    pub(super) fn new(jit: Option<Arc<Jit>>) -> Profiler {
        let until_sample = jit.as_deref().map_or(u64::MAX, Jit::work_per_sample);
        Profiler { jit, until_sample, misses: 0 }
    }

    pub(super) fn has_jit(&self) -> bool {
        self.jit.is_some()
    }

    /// `cube` is the state's, if turns are fused.
    pub(super) fn sample(
        &mut self,
        cache: &mut Cache,
        decoder: &Decoder<'_>,
        cube: Option<Packed>,
    ) {
        let Some(jit) = &self.jit else { return };
        self.misses += 1;
        if count(jit, cache, decoder, cube) || self.misses == MAX_MISSES {
            (self.until_sample, self.misses) = (jit.work_per_sample(), 0);
        }
    }
}

/// Counts a sample for the region that the run is in, and says whether there is one.
fn count(jit: &Jit, cache: &mut Cache, decoder: &Decoder<'_>, cube: Option<Packed>) -> bool {
    let state = decoder.state;
    let place = Place::in_loop(state.next, state.open_loop());
    if place.address != place.loop_start {
        return false;
    }
    let entries = cache.compiled.gates.get(&place);
    let stickers = cube.unwrap_or(Packed::EMPTY);
    if entries.is_some_and(|&gate| cache.compiled.entry(gate, state, &stickers).is_some()) {
        return true;
    }
    // The loops of one nest share their samples.
    let known = cache.candidates.iter().position(|(_, entry)| entry.covers(place.address));
    let index = known.or_else(|| {
        let attempts = cache.attempts.entry(place).or_default();
        *attempts = Some(*attempts + 1).filter(|&attempts| attempts <= MAX_ATTEMPTS)?;
        let entry = Entry::new(jit, decoder, cube.filter(|_| *attempts == 1))?;
        cache.candidates.push((place, entry));
        Some(cache.candidates.len() - 1)
    });
    if let Some(index) = index.filter(|&index| cache.candidates[index].1.warm(jit)) {
        let (place, entry) = cache.candidates.swap_remove(index);
        if entry.has_code() {
            cache.add_entry(place, entry);
        } else {
            cache.attempts.insert(place, MAX_ATTEMPTS);
        }
    }
    index.is_some()
}
