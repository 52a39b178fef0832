//! `oddball cubically golf`.

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::atomic::Ordering;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use clap::{ArgGroup, Args};
use oddball_cubically::golf::{Answer, Goal, GolfError, Golfer, Options, Wanted};
use oddball_cubically::{Program, Size};
use serde::Serialize;

use super::arguments::parse_size;
use crate::failure::{Failure, Outcome, note};
use crate::input::{Source, Stream};
use crate::{excerpt, interrupt, output, progress};

/// The states between two reports from the search: about two milliseconds.
const SLICE: u64 = 20_000;
/// How often the clock and Ctrl-C are looked at while the search is silent.
const TICK: Duration = Duration::from_millis(20);
const MAX_THREADS: i64 = 1_024;

#[derive(Args)]
#[command(group(ArgGroup::new("goal").required(true).args(["text", "file", "state"])))]
pub(crate) struct Arguments {
    /// Print exactly this, with no newline added
    #[arg(long)]
    text: Option<OsString>,
    /// Print exactly the bytes of this file, or of stdin if it is `-`
    #[arg(long)]
    file: Option<PathBuf>,
    /// Leave these values in these locations, as in `6=100,0=1`
    #[arg(long, value_name = "VALUES")]
    state: Option<String>,
    /// Start from the memory that this code leaves, and print only the new code
    #[arg(long, value_name = "CODE")]
    after: Option<String>,
    /// The side of the cube, from 2 to 4096
    #[arg(long, value_name = "N", value_parser = parse_size, default_value_t)]
    size: Size,
    /// Search for at most this long
    #[arg(long, value_name = "SECONDS", value_parser = parse_time, default_value = "5")]
    time: Duration,
    /// Search up to a beam this wide, however long that takes; the result is reproducible
    #[arg(long, value_name = "N", conflicts_with = "time")]
    width: Option<usize>,
    /// Stop as soon as the code has at most this many bytes
    #[arg(long, value_name = "BYTES")]
    enough: Option<usize>,
    /// Settles ties in the search; another seed may find other code
    #[arg(long, value_name = "N", default_value_t)]
    seed: u64,
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=MAX_THREADS))]
    threads: Option<u16>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

fn parse_time(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.ok_or("the time must be a number of seconds, 0 or more")
}

impl Arguments {
    fn goal(&self) -> Outcome<Goal> {
        Ok(match (&self.text, &self.state) {
            (Some(text), _) => Goal::Text(text.as_encoded_bytes().into()),
            (_, Some(state)) => {
                Goal::State(Source::argument("--state", state).parse(Wanted::parse)?)
            }
            _ => Goal::Text(Stream::open(self.file.as_deref())?.bytes(Goal::MAX_TEXT_BYTES)?),
        })
    }

    fn options(&self) -> Outcome<Options> {
        let mut options = Options::default();
        (options.size, options.seed) = (self.size, self.seed);
        options.width = self.width.unwrap_or(options.width);
        if let Some(after) = &self.after {
            // The golfer would find a syntax error too, but could not quote it.
            Source::argument("--after", after).parse(Program::parse)?;
            options.after.clone_from(after);
        }
        Ok(options)
    }
}

/// How the search stands.
#[derive(Default)]
struct Standing {
    best: Option<Answer>,
    states: u64,
    /// Whether it has nothing more to try.
    is_finished: bool,
}

#[derive(Serialize)]
struct Report<'a> {
    version: u32,
    program: &'a str,
    length: usize,
    proved_shortest: bool,
    proved_over: Option<&'a str>,
    states: u64,
    seconds: f64,
}

pub(super) fn run(arguments: &Arguments) -> Outcome {
    let (goal, options) = (arguments.goal()?, arguments.options()?);
    let started = Instant::now();
    let updates = start(goal, options.clone(), arguments.threads, arguments.enough)?;
    let time = arguments.width.is_none().then_some(arguments.time);
    let Standing { best, states, .. } = watch(&updates, started, time)?;
    let seconds = started.elapsed().as_secs_f64();
    let best = best.ok_or_else(|| {
        Failure::failed(
            "no code was found: the search needs more time, or its turns cannot reach such a cube",
        )
    })?;
    options.warnings(&best.code).iter().for_each(|warning| note(excerpt::warning(warning)));
    let proved_over = best.proof.as_ref().map(|proof| proof.commands.as_str());
    if arguments.json {
        let (program, length, proved_shortest) = (&best.code, best.length, proved_over.is_some());
        let report =
            Report { version: 1, program, length, proved_shortest, proved_over, states, seconds };
        output::print(serde_json::to_string(&report).expect("a report is plain data") + "\n")?;
    } else {
        output::print(format!("{}\n", best.code))?;
    }
    let verdict = match (proved_over, &arguments.state) {
        (Some(commands), _) => format!(", proved shortest over {commands}"),
        (None, Some(_)) => ", not proved shortest".into(),
        (None, None) => String::new(),
    };
    note(format_args!("{}{verdict} ({} in {seconds:.1} s)", bytes(best.length), millions(states)));
    Ok(())
}

/// Searches on other threads, so that the time and Ctrl-C are kept to whatever the search is doing.
fn start(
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
            if sender.send(Ok(Standing { best, states: golfer.states(), is_finished })).is_err()
                || is_finished
            {
                return;
            }
            golfer.advance(SLICE);
        }
    });
    Ok(receiver)
}

/// Shows progress until the search ends, the time is up or Ctrl-C is pressed.
fn watch(
    updates: &Receiver<Result<Standing, GolfError>>,
    started: Instant,
    time: Option<Duration>,
) -> Outcome<Standing> {
    let interrupted = interrupt::catch();
    let bar = match time {
        Some(time) => {
            progress::bar(Some(time.as_millis() as u64), "{bar:24.cyan} {elapsed:>3}  {msg}")
        }
        None => progress::bar(None, "{elapsed:>3}  {msg}"),
    };
    let mut standing: Option<Standing> = None;
    loop {
        match updates.recv_timeout(TICK) {
            Ok(update) => {
                let mut update = update.map_err(Failure::bad_input)?;
                update.best = update.best.or(standing.and_then(|old| old.best));
                let best =
                    update.best.as_ref().map_or("nothing yet".into(), |best| bytes(best.length));
                bar.set_message(format!("best: {best}, {}", millions(update.states)));
                standing = Some(update);
            }
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return Ok(standing.unwrap_or_default()),
        }
        bar.set_position(started.elapsed().as_millis() as u64);
        // The first report is always waited for, since it holds the first answer.
        let is_over = interrupted.load(Ordering::Relaxed)
            || time.is_some_and(|time| started.elapsed() >= time);
        if let Some(standing) = standing.take_if(|standing| is_over || standing.is_finished) {
            return Ok(standing);
        }
    }
}

fn bytes(length: usize) -> String {
    format!("{length} byte{}", if length == 1 { "" } else { "s" })
}

fn millions(states: u64) -> String {
    format!("{:.1} million states", states as f64 / 1e6)
}
