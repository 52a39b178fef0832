//! Runs the search on other threads, so that the time and Ctrl-C are kept to whatever it is doing.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use oddball_cubically_golf::{GolfError, Golfer, Standing};

use super::arguments::Request;
use super::refusal::refusal;
use super::summary;
use crate::failure::{Failure, Outcome};
use crate::progress;
use crate::signals::Signals;

/// The states between two looks at the answer's length: about two milliseconds.
const SLICE: u64 = 20_000;
/// How often the clock and Ctrl-C are looked at.
const TICK: Duration = Duration::from_millis(20);
/// How long after the time is up, or after Ctrl-C, the first answer may still come.
const GRACE: Duration = Duration::from_millis(1500);

enum Event {
    Started(Result<Standing, GolfError>),
    Finished,
}

pub(super) struct Search(Receiver<Event>);

impl Search {
    pub(super) fn start(
        request: &Request,
        threads: Option<u16>,
        enough: Option<usize>,
    ) -> Outcome<Search> {
        let pool =
            rayon::ThreadPoolBuilder::new().num_threads(threads.map_or(0, usize::from)).build();
        let pool = pool.map_err(|error| {
            Failure::bad_input(format_args!("cannot start the threads: {error}"))
        })?;
        let (sender, receiver) = mpsc::channel();
        let (goal, options) = (request.goal.clone(), request.options.clone());
        pool.spawn(move || {
            let mut golfer = match Golfer::new(goal, &options) {
                Ok(golfer) => golfer,
                Err(error) => return drop(sender.send(Event::Started(Err(error)))),
            };
            let _ = sender.send(Event::Started(Ok(Standing::clone(&golfer))));
            while !golfer.is_finished() && golfer.best_length().is_none_or(|it| Some(it) > enough) {
                golfer.advance(SLICE);
            }
            let _ = sender.send(Event::Finished);
        });
        Ok(Search(receiver))
    }

    /// Shows progress until the search ends, the time is up or a signal comes. It also says whether
    /// the search has ended by itself.
    pub(super) fn follow(
        self,
        request: &Request,
        started: Instant,
        time: Option<Duration>,
    ) -> Outcome<(Standing, bool)> {
        let signals = Signals::catch();
        let bar = match time {
            Some(time) => {
                progress::bar(Some(time.as_millis() as u64), "{bar:24.cyan} {elapsed:>3}  {msg}")
            }
            None => progress::bar(None, "{elapsed:>3}  {msg}"),
        };
        let (mut standing, mut over_since) = (None, None);
        loop {
            match self.0.recv_timeout(TICK) {
                Ok(Event::Started(result)) => {
                    standing = Some(result.map_err(|error| refusal(&error, request))?);
                }
                Ok(Event::Finished) => return Ok((standing.expect("it has started"), true)),
                Err(RecvTimeoutError::Timeout) => {}
                // A search that ends well says so first. A bug in one must not pass for an answer.
                Err(RecvTimeoutError::Disconnected) => {
                    panic!("the search has stopped unexpectedly")
                }
            }
            bar.set_position(started.elapsed().as_millis() as u64);
            standing.iter().for_each(|standing| bar.set_message(summary::progress(standing)));
            if !signals.ask_to_stop() && time.is_none_or(|time| started.elapsed() < time) {
                continue;
            } else if let Some(standing) = standing {
                return Ok((standing, false));
            } else if over_since.get_or_insert_with(Instant::now).elapsed() > GRACE {
                signals.check()?;
                return Err(Failure::failed(
                    "the time ran out while the given code was still being compiled or checked. \
                     Give more --time, or fewer cases",
                ));
            }
        }
    }
}
