//! How much of the work the templates get beside the text golfer.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::run::judge::Judge;
use crate::run::task::{self, Meter, Task};

/// The turns that the text golfer has to itself at first, so that its early answers come no later.
const HEAD_START: usize = 20;
/// While the templates are behind, they pass up this many turns for each that they take: none at
/// first, since most texts that can be computed soon have one in the lead, then one more after each
/// stretch of work, until they have a tenth of it.
const WORK_PER_PASS: u64 = 750_000;
const MAX_PASSES: u64 = 8;
/// About the work of a turn.
const TURN: u64 = 20_000;

/// Runs a task as one of two stages with equal shares. It takes its whole share only at first, and
/// while the best answer is one that it has found.
pub(super) async fn unless_behind<'a>(
    judge: &Judge,
    meter: &mut Meter,
    start: impl FnOnce(Meter) -> Task<'a, ()>,
) {
    for _ in 0..HEAD_START {
        meter.wait().await;
    }
    let total = Arc::<AtomicU64>::default();
    let (mut task, mut own_best) = (start(Meter::new(&total)), None);
    loop {
        let (best, before) = (judge.best_length(), total.load(Relaxed));
        let is_done = task::resume(&mut task).is_some();
        let work = total.load(Relaxed) - before;
        if judge.best_length() != best {
            own_best = judge.best_length();
        }
        // A turn in which it only waited counts for something, so that the search always pauses.
        meter.spend(work.max(1)).await;
        if is_done {
            return;
        }
        if own_best != judge.best_length() {
            for _ in 0..(before / WORK_PER_PASS).min(MAX_PASSES) * work / TURN {
                meter.wait().await;
            }
        }
    }
}
