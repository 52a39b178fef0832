//! Runs one search, with a progress bar and an answer to signals.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressBar};
use oddball_twotime::{Progress, Puzzle, Report, Search, SearchOptions};

use crate::failure::{Failure, Outcome};
use crate::progress;
use crate::signals::Signals;

/// Each thread's work between two reports of progress: about a twentieth of a second.
const SLICE: u64 = 50_000_000;
const BAR_STEPS: u64 = 1_000;

/// The report is an unfinished one if a signal has stopped the search.
pub(super) fn search(puzzle: Puzzle, options: SearchOptions, threads: usize) -> Outcome<Report> {
    let signals = Signals::catch();
    let ending = watch(start(puzzle.clone(), options, threads)?, signals);
    Ok(ending.unwrap_or_else(|progress| Report::unfinished(puzzle, options, progress)))
}

enum Update {
    Progress(Progress),
    Done(Report),
}

/// Searches on other threads, so that a signal is answered even while one long run goes on.
fn start(
    puzzle: Puzzle,
    options: SearchOptions,
    threads: usize,
) -> Outcome<mpsc::Receiver<Update>> {
    // Small stacks, since many threads must fit where address space is limited.
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).stack_size(1 << 20).build();
    let cannot_start =
        |error| Failure::bad_input(format_args!("cannot start {threads} threads: {error}"));
    let (sender, receiver) = mpsc::channel();
    pool.map_err(cannot_start)?.spawn(move || {
        let mut search = Search::new(&puzzle, options);
        let report = loop {
            match search.advance(SLICE * threads as u64) {
                Some(report) => break report,
                None => drop(sender.send(Update::Progress(search.progress()))),
            }
        };
        drop(sender.send(Update::Done(report)));
    });
    Ok(receiver)
}

/// Shows progress until the search is over. After a signal it gives how far that got.
fn watch(updates: mpsc::Receiver<Update>, signals: &Signals) -> Result<Report, Option<Progress>> {
    let bar = progress::bar(Some(BAR_STEPS), "{prefix} {bar:24.cyan} {percent:>3}%  {msg}");
    // The first and the latest news of the current length.
    let (mut first, mut latest) = (None::<(Instant, Progress)>, None);
    while !signals.ask_to_stop() {
        match updates.recv_timeout(Duration::from_millis(50)) {
            Ok(Update::Done(report)) => return Ok(report),
            Ok(Update::Progress(progress)) => {
                first.take_if(|(_, first)| first.length != progress.length);
                let (since, first) =
                    first.get_or_insert_with(|| (Instant::now(), progress.clone()));
                let gained = progress.fraction - first.fraction;
                show(&bar, &progress, gained / since.elapsed().as_secs_f64());
                latest = Some(progress);
            }
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => unreachable!("the search ends with a report"),
        }
    }
    Err(latest)
}

/// `speed` is the share of the current length that is done in a second.
fn show(bar: &ProgressBar, progress: &Progress, speed: f64) {
    bar.set_prefix(format!("length {}", progress.length));
    bar.set_position((progress.fraction * BAR_STEPS as f64) as u64);
    let found = if progress.solutions.is_empty() { "" } else { ", solved" };
    bar.set_message(match Duration::try_from_secs_f64((1.0 - progress.fraction) / speed) {
        Ok(left) => format!(
            "{} pairs/s, {:#} left{found}",
            abridged(speed * progress.pairs),
            HumanDuration(left)
        ),
        Err(_) => String::new(),
    });
}

fn abridged(number: f64) -> String {
    let units = [(1e15, "P"), (1e12, "T"), (1e9, "G"), (1e6, "M"), (1e3, "k")];
    let (unit, prefix) = units.into_iter().find(|unit| number >= unit.0).unwrap_or((1.0, ""));
    format!("{:.1}{prefix}", number / unit)
}
