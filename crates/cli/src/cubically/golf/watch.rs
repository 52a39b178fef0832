//! Runs the search on other threads, and follows it until it is time to stop.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use oddball_cubically_golf::{Goal, GolfError, Golfer, Options};

use super::report::{self, Standing};
use crate::failure::{Failure, Outcome};
use crate::progress;
use crate::signals::Signals;

/// The states between two reports from the search: about two milliseconds.
const SLICE: u64 = 20_000;
/// How often the clock and Ctrl-C are looked at while the search is silent.
const TICK: Duration = Duration::from_millis(20);
/// How long after Ctrl-C the first answer may still come.
const GRACE: Duration = Duration::from_millis(500);

/// Searches on other threads, so that the time and Ctrl-C are kept to whatever the search is doing.
pub(super) fn start(
    goal: Goal,
    options: Options,
    threads: Option<u16>,
    enough: Option<usize>,
) -> Outcome<Receiver<Result<Standing, GolfError>>> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.map_or(0, usize::from)).build();
    let pool = pool
        .map_err(|error| Failure::bad_input(format_args!("cannot start the threads: {error}")))?;
    let (sender, receiver) = mpsc::channel();
    pool.spawn(move || {
        let mut golfer = match Golfer::new(goal, &options) {
            Ok(golfer) => golfer,
            Err(error) => return drop(sender.send(Err(error))),
        };
        let mut sent = None;
        loop {
            let length = golfer.best_length();
            let is_finished =
                golfer.is_finished() || length.is_some_and(|length| Some(length) <= enough);
            // A long program is only copied when it has changed.
            let best = (is_finished || length != sent).then(|| golfer.best()).flatten();
            sent = length;
            let ruled_out = golfer.ruled_out();
            let standing = Standing { best, ruled_out, states: golfer.states(), is_finished };
            if sender.send(Ok(standing)).is_err() || is_finished {
                return;
            }
            golfer.advance(SLICE);
        }
    });
    Ok(receiver)
}

/// Shows progress until the search ends, the time is up or Ctrl-C is pressed. It gives `None` if
/// Ctrl-C is pressed while the search is still checking the code that it was given.
pub(super) fn watch(
    updates: &Receiver<Result<Standing, GolfError>>,
    started: Instant,
    time: Option<Duration>,
) -> Result<Option<Standing>, GolfError> {
    let signals = Signals::catch();
    let bar = match time {
        Some(time) => {
            progress::bar(Some(time.as_millis() as u64), "{bar:24.cyan} {elapsed:>3}  {msg}")
        }
        None => progress::bar(None, "{elapsed:>3}  {msg}"),
    };
    let mut standing: Option<Standing> = None;
    let mut pressed = None;
    loop {
        match updates.recv_timeout(TICK) {
            Ok(update) => {
                let mut update = update?;
                update.best = update.best.or(standing.and_then(|old| old.best));
                bar.set_message(report::progress(&update));
                standing = Some(update);
            }
            Err(RecvTimeoutError::Timeout) => {}
            // A search that ends well says so first. A bug in one must not pass for an answer.
            Err(RecvTimeoutError::Disconnected) => panic!("the search has stopped unexpectedly"),
        }
        bar.set_position(started.elapsed().as_millis() as u64);
        // The first report holds the first answer, so it is waited for, though not long after Ctrl-C.
        if standing.is_none()
            && signals.ask_to_stop()
            && pressed.get_or_insert_with(Instant::now).elapsed() > GRACE
        {
            return Ok(None);
        }
        let is_over = signals.ask_to_stop() || time.is_some_and(|time| started.elapsed() >= time);
        if let Some(standing) = standing.take_if(|standing| is_over || standing.is_finished) {
            return Ok(Some(standing));
        }
    }
}
