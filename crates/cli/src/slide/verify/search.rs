//! Runs the trials in parallel, and finds the smallest that fails.

use std::io;
use std::sync::Mutex;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use oddball_slide::Board;

use super::runner::{Attempt, Fault, Problem, Runner};
use super::trials::{Size, Trial};
use crate::progress;

pub(super) enum Verdict {
    /// No trial failed, but those with these indices ran out of time.
    Passed {
        too_slow: Vec<usize>,
    },
    Failed(Box<Fault>),
}

/// The verdict is that of the first trial to fail in their own order, however the threads race.
/// After an interruption it means nothing.
pub(super) fn run(
    runner: &Runner<'_>,
    trials: &[Trial],
    jobs: usize,
    is_interrupted: &(dyn Fn() -> bool + Sync),
) -> io::Result<Verdict> {
    let bar =
        progress::bar(Some(trials.len() as u64), "{bar:30} {pos} of {len} trials  {eta} left");
    let (next, first_failed) = (AtomicUsize::new(0), AtomicUsize::new(usize::MAX));
    let too_slow = Mutex::new(Vec::new());
    let work = || loop {
        let index = next.fetch_add(1, Relaxed);
        let is_needless = || is_interrupted() || first_failed.load(Relaxed) < index;
        let trial = trials.get(index).filter(|_| !is_needless())?;
        let failure = match runner.attempt(trial, &is_needless) {
            Ok(Attempt::Passed) => None,
            Ok(Attempt::TooSlow) => {
                too_slow.lock().expect("no panic").push(index);
                None
            }
            Ok(Attempt::Failed(fault)) => Some(Ok(fault)),
            Err(error) => Some(Err(error)),
        };
        if let Some(failure) = failure {
            first_failed.fetch_min(index, Relaxed);
            return Some((index, failure));
        }
        bar.inc(1);
    };
    let first = std::thread::scope(|scope| {
        let workers: Vec<_> = (0..jobs).map(|_| scope.spawn(work)).collect();
        let failures = workers.into_iter().filter_map(|worker| worker.join().expect("no panic"));
        failures.min_by_key(|(index, _)| *index)
    });
    Ok(match first {
        Some((_, fault)) => Verdict::Failed(shrink(runner, fault?, is_interrupted)?),
        None => Verdict::Passed { too_slow: too_slow.into_inner().expect("no panic") },
    })
}

/// Cuts columns and rows off a failing board for as long as it still fails, by bisection.
fn shrink(
    runner: &Runner<'_>,
    mut fault: Box<Fault>,
    stop: &dyn Fn() -> bool,
) -> io::Result<Box<Fault>> {
    for cuts_columns in [true, false] {
        let side = |board: &Board| if cuts_columns { board.width() } else { board.height() };
        let mut passing = 0;
        // Each run that hangs costs a whole timeout.
        while passing + 1 < side(&fault.trial.board) && fault.problem != Problem::Hung && !stop() {
            let Trial { board, moves, may_time_out } = &fault.trial;
            let (middle, Size { width, height }) = (side(board).midpoint(passing), Size::of(board));
            let (width, height) = if cuts_columns { (middle, height) } else { (width, middle) };
            let board = Board::from_fn(width, height, |column, row| board.is_tile(column, row));
            let trial = Trial { board, moves: moves.clone(), may_time_out: *may_time_out };
            match runner.attempt(&trial, stop)? {
                Attempt::Failed(smaller) => fault = smaller,
                Attempt::Passed | Attempt::TooSlow => passing = middle,
            }
        }
    }
    Ok(fault)
}
