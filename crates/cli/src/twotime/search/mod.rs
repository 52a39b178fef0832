//! `oddball twotime search`.

mod describe;
mod watch;

use std::io::{self, IsTerminal, Write};
use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::Args;
use oddball_twotime::{Program, Puzzle, Report, SearchOptions, Shard, Time, Variable};

use super::merge::RESULTS_LIMIT;
use super::puzzle::{self, PuzzleArguments, Statement};
use crate::excerpt;
use crate::failure::{Failure, Outcome, note};
use crate::input::Source;
use crate::output::Output;
use crate::signals::Signals;

const MAX_THREADS: i64 = 1_024;

#[derive(Args)]
#[command(mut_arg("at", |at| at.help(
    "The moment at which the cases are judged, or A..B for each from (A, A) to (B, B) \
     [default: the file's, or 5,5]"
)))]
pub(crate) struct Arguments {
    #[command(flatten)]
    puzzle: PuzzleArguments,
    /// Extra values to test the solutions on, which the search does not use
    #[arg(long, value_name = "NAME=A..B")]
    also: Vec<String>,
    /// Print every shortest solution, not only the first
    #[arg(long)]
    all: bool,
    /// Give up after this total length [default: 12]
    #[arg(long, value_name = "N")]
    max_length: Option<usize>,
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=MAX_THREADS))]
    threads: Option<u16>,
    /// Do only part K of N, and print JSON for `merge`
    #[arg(long, value_name = "K/N", requires = "max_length")]
    shard: Option<String>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    /// Write to this file instead of stdout
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub(super) fn run(arguments: Arguments) -> Outcome {
    let shard = arguments.shard.as_deref().map(|text| Source::argument("--shard", text));
    let request = Request {
        statement: arguments.puzzle.read()?,
        also: puzzle::variables("--also", &arguments.also)?,
        shard: shard.map(|source| source.parse(Shard::parse)).transpose()?,
        arguments,
    };
    match request.arguments.puzzle.at.as_deref().filter(|at| at.contains("..")) {
        Some(at) => request.at_each(Source::argument("--at", at).parse(Time::parse_diagonal)?),
        None => request.at_one(request.arguments.puzzle.time(&request.statement)?),
    }
}

/// Fails if a whole search has found no solution.
pub(super) fn verdict(report: &Report) -> Outcome {
    report.length().map(drop).ok_or_else(|| {
        let nothing = describe::nothing_found(report);
        Failure::failed(format_args!("{nothing}: every such pair was ruled out"))
    })
}

struct Request {
    arguments: Arguments,
    statement: Statement,
    also: Vec<Variable>,
    shard: Option<Shard>,
}

impl Request {
    fn at_one(&self, at: Time) -> Outcome {
        let (puzzle, further) = self.prepare(at)?;
        let is_json = self.arguments.json || self.shard.is_some();
        // The marks are for comparing solutions, so people are shown them all.
        let all = self.arguments.all || (further.is_some() && !is_json);
        // A file that cannot be written is better found out before the search than after it.
        let output = Output::create(self.arguments.output.as_deref())?;
        let report = self.search(puzzle.clone(), all)?;
        let result = match is_json {
            true => json_line(&report, further),
            false => describe::solutions(&report, all, further.as_ref()),
        };
        if let Some(how_far) = describe::how_far(&report) {
            let old = output.old_text(RESULTS_LIMIT);
            if old.is_some_and(|old| holds_as_much(&old, &report, &puzzle)) {
                note(format_args!(
                    "{how_far} The file is unchanged, since its result is at least as complete."
                ));
            } else {
                // On a terminal the text says it already.
                if is_json || self.arguments.output.is_some() || !io::stdout().is_terminal() {
                    note(how_far);
                }
                output.save(result)?;
            }
            return Signals::catch().check();
        }
        if !result.is_empty() {
            output.save(result)?;
        }
        // A shard that finds nothing has done its job.
        if self.shard.is_some() { Ok(()) } else { verdict(&report) }
    }

    fn at_each(&self, sides: RangeInclusive<u32>) -> Outcome {
        if self.shard.is_some() {
            return Err(Failure::bad_input("a shard is part of one search: give --at one moment"));
        }
        // The last time is the nearest to the limits.
        let last = Time::new(*sides.end(), *sides.end());
        self.prepare(last)?;
        let mut output = Output::create(self.arguments.output.as_deref())?;
        let mut is_any_solved = false;
        for at in sides.map(|side| Time::new(side, side)) {
            let (puzzle, further) = self.write_out(at)?;
            let report = self.search(puzzle, true)?;
            is_any_solved |= report.length().is_some();
            let line = match self.arguments.json {
                true => json_line(&report, further),
                false => describe::row(&report, at, last, further.as_ref()),
            };
            output.write_all(line.as_bytes()).map_err(|error| output.failure(&error))?;
            if report.stopped_at().is_some() {
                output.finish()?;
                note(format_args!("Interrupted at {at}."));
                return Signals::catch().check();
            }
        }
        output.finish()?;
        if is_any_solved { Ok(()) } else { Err(Failure::failed("no solution at any of the times")) }
    }

    /// The puzzle and the further cases, with a warning if those add nothing.
    fn prepare(&self, at: Time) -> Outcome<(Puzzle, Option<Puzzle>)> {
        let (puzzle, further) = self.write_out(at)?;
        if further.as_ref() == Some(&puzzle) {
            note(excerpt::warning("--also adds no values beyond those of --for"));
        }
        Ok((puzzle, further))
    }

    /// If `--also` adds nothing, the further cases are the puzzle's own.
    fn write_out(&self, at: Time) -> Outcome<(Puzzle, Option<Puzzle>)> {
        let puzzle = self.statement.puzzle(at)?;
        if self.also.is_empty() {
            return Ok((puzzle, None));
        }
        let further = self.statement.further(at, &self.also)?.unwrap_or_else(|| puzzle.clone());
        Ok((puzzle, Some(further)))
    }

    fn search(&self, puzzle: Puzzle, all: bool) -> Outcome<Report> {
        let mut options =
            SearchOptions::default().all(all).shard(self.shard.unwrap_or(Shard::WHOLE));
        if let Some(max_length) = self.arguments.max_length {
            options = options.max_length(max_length);
        }
        let cores = || std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
        let threads = self.arguments.threads.map_or_else(cores, usize::from);
        watch::search(puzzle, options, threads)
    }
}

/// Whether the result of an earlier search, in either form, is worth more than this unfinished one.
fn holds_as_much(old: &str, new: &Report, puzzle: &Puzzle) -> bool {
    let is_as_short = |program: Program| {
        new.length().is_none_or(|length| program.length() <= length)
            && puzzle.first_failure(&program).is_none()
    };
    match Report::parse_all(old) {
        Ok(reports) => reports.iter().any(|report| report.covers(new)),
        Err(_) => Program::parse(old.lines().next().unwrap_or_default()).is_ok_and(is_as_short),
    }
}

fn json_line(report: &Report, further: Option<Puzzle>) -> String {
    let marked = further.map(|further| report.clone().with_further(further));
    marked.as_ref().unwrap_or(report).to_json() + "\n"
}
