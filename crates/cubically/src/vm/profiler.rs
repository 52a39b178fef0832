//! Finds the hot loops, by looking now and then where the VM is.

use std::sync::Arc;

use super::blocks::Decoder;
use super::cache::Cache;
use super::machine::Place;
use super::native::Entry;
use super::native::branches::Branches;
use super::native::jit::Jit;
use crate::cube::packed::Packed;
use crate::engine::state::State;
use crate::language::Kind;

/// A sample waits for the start of a loop, for so many jumps at most. Each costs about 100 ns.
const MAX_MISSES: u32 = 32;
/// A loop may need code for each of its callers, and for any cube once it has met a second.
const MAX_ATTEMPTS: u8 = 4;
/// The stepper profiles a hot region for so many steps, which take a tenth as long as compiling it.
const PROFILED_STEPS: u32 = 2000;

pub(super) struct Profiler {
    jit: Option<Arc<Jit>>,
    /// The work that the VM may do before the next sample. At 0 it returns after each jump.
    pub(super) until_sample: u64,
    misses: u32,
    /// How many more steps the stepper is to take and [show](Profiler::observe).
    pub(super) steps_to_observe: u32,
    branches: Branches,
}

impl Profiler {
    pub(super) fn new(jit: Option<Arc<Jit>>) -> Profiler {
        let until_sample = jit.as_deref().map_or(u64::MAX, Jit::work_per_sample);
        Profiler {
            jit,
            until_sample,
            misses: 0,
            steps_to_observe: 0,
            branches: Branches::default(),
        }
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
        let region = locate(jit, cache, decoder, cube);
        if let Some(Found::Candidate(index)) = region
            && cache.candidates[index].1.warm(jit)
        {
            if !jit.is_eager() && cache.candidates[index].1.asks_for_profile() {
                // The next sample follows at once.
                return (self.steps_to_observe, self.misses) = (PROFILED_STEPS, 0);
            }
            let (place, entry) = cache.candidates.swap_remove(index);
            if entry.compile(jit, &self.branches) {
                cache.add_entry(place, entry);
            } else {
                cache.attempts.insert(place, MAX_ATTEMPTS);
            }
        }
        if region.is_some() || self.misses == MAX_MISSES {
            (self.until_sample, self.misses) = (jit.work_per_sample(), 0);
        }
    }

    /// The stepper has just run the command at `site`.
    pub(super) fn observe(&mut self, site: u32, state: &State) {
        self.steps_to_observe -= 1;
        if let Kind::SkipIfZero | Kind::SkipUnlessZero = state.code.kind(site)
            && let Some(skip) = state.code.command(site)
        {
            self.branches.count(site, state.next != skip.end());
        }
    }
}

#[derive(Clone, Copy)]
enum Found {
    Compiled,
    /// By its place in the cache.
    Candidate(usize),
}

/// The region that the run is in, if it stands at the start of a loop.
fn locate(
    jit: &Jit,
    cache: &mut Cache,
    decoder: &Decoder<'_>,
    cube: Option<Packed>,
) -> Option<Found> {
    let state = decoder.state;
    let place = Place::in_loop(state.next, state.open_loop());
    if place.address != place.loop_start {
        return None;
    }
    let entries = cache.compiled.gates.get(&place);
    let stickers = cube.unwrap_or(Packed::EMPTY);
    if entries.is_some_and(|&gate| cache.compiled.entry(gate, state, &stickers).is_some()) {
        return Some(Found::Compiled);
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
    index.map(Found::Candidate)
}
