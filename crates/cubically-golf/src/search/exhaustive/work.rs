//! How work is counted, and shared among threads.

use crate::meter::Meter;

/// Work is split this many ways on any number of threads, so that a search is reproducible.
pub(super) const WORKERS: usize = 32;
/// What each does between two pauses: about half a millisecond. A unit is one character run.
pub(super) const WORK_PER_TURN: u64 = 20_000;
/// A state of the golfer's count takes about 100 ns.
const WORK_PER_STATE: u64 = 5;

pub(super) async fn spend(meter: &mut Meter, work: u64) {
    meter.spend(work.div_ceil(WORK_PER_STATE)).await;
}
