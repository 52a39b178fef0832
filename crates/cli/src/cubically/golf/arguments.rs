//! The flags of `golf`, and the search that they ask for.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::{ArgGroup, Args, ValueEnum};
use oddball_cubically::{Program, Size, Template};
use oddball_cubically_golf::{Goal, Options, Stages, Wanted};

use super::proof::ProofArguments;
use crate::cubically::arguments::{Encoding, parse_size, read_source};
use crate::cubically::cases::CaseArguments;
use crate::failure::Outcome;
use crate::input::{Source, Stream, check_stdin_is_read_once};

const DEFAULT_TIME: Duration = Duration::from_secs(5);
const MAX_THREADS: i64 = 1_024;

#[derive(Args)]
#[command(
    group(ArgGroup::new("goal").required(true).multiple(true).args(["text", "file", "state", "template", "case", "cases"])),
    group(ArgGroup::new("without_input").multiple(true).args(["text", "file", "state"]).conflicts_with_all(["template", "case", "cases"])),
)]
pub(crate) struct Arguments {
    /// Print exactly this, with no newline added
    #[arg(long)]
    text: Option<OsString>,
    /// Print exactly the bytes of this file, or of stdin if it is `-`
    #[arg(long, conflicts_with = "text")]
    file: Option<PathBuf>,
    /// Leave these values in locations, on any face and in variables, as in `6=100,*=2,a=97`
    #[arg(long, value_name = "VALUES")]
    state: Option<String>,
    /// Compile the template in this file, or on stdin if it is `-`; with cases it need only pass them
    #[arg(long, value_name = "FILE")]
    template: Option<PathBuf>,
    #[command(flatten)]
    cases: CaseArguments,
    /// Shrink the program in this file, which must work; the answer is never longer
    #[arg(long, value_name = "FILE", conflicts_with = "state")]
    from: Option<PathBuf>,
    /// How the file of --from is written
    #[arg(long, value_enum, default_value_t, requires = "from")]
    encoding: Encoding,
    /// Give all the time to one stage of the search for cases [default: both take turns]
    #[arg(long, value_enum, value_name = "STAGE", conflicts_with = "without_input")]
    only: Option<Stage>,
    #[command(flatten)]
    pub(super) proof: ProofArguments,
    /// Start from the memory that this code leaves, and print only the new code
    #[arg(long, value_name = "CODE", conflicts_with_all = ["case", "cases"])]
    after: Option<String>,
    /// The side of the cube, from 2 to 4096 [default: 3, or that of --cases]
    #[arg(long, value_name = "N", value_parser = parse_size)]
    size: Option<Size>,
    /// Search for at most this long [default: 5]
    #[arg(long, value_name = "SECONDS", value_parser = parse_time)]
    time: Option<Duration>,
    /// Search up to a beam this wide, or do as much work on cases; the result is reproducible
    #[arg(long, value_name = "N", conflicts_with = "time")]
    width: Option<usize>,
    /// Stop as soon as the code has at most this many bytes
    #[arg(long, value_name = "BYTES")]
    pub(super) enough: Option<usize>,
    /// Settles ties in the search; another seed may find other code
    #[arg(long, value_name = "N", default_value_t)]
    seed: u64,
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=MAX_THREADS))]
    pub(super) threads: Option<u16>,
    /// Print the result as JSON
    #[arg(long)]
    pub(super) json: bool,
    /// Write to this file instead of stdout
    #[arg(short, long, value_name = "FILE")]
    pub(super) output: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Stage {
    /// Try all programs by length, which proves how far nothing is shorter
    Exhaustive,
    /// Mutate and shrink programs, which reaches further
    Stochastic,
    /// Run every string in turn, which is the slow baseline of the exhaustive stage
    Plain,
}

fn parse_time(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.ok_or("the time must be a number of seconds, 0 or more")
}

/// A search, with the files that it needs read.
pub(super) struct Request {
    pub(super) goal: Goal,
    pub(super) options: Options,
    /// The text of the goal's template.
    pub(super) template: Option<Source>,
}

impl Arguments {
    pub(super) fn request(&self) -> Outcome<Request> {
        check_stdin_is_read_once(&[
            ("--file", self.file.as_deref()),
            ("--template", self.template.as_deref()),
            ("--cases", self.cases.cases.as_deref()),
            ("--from", self.from.as_deref()),
        ])?;
        let read = |path| Source::read(Some(path), Program::MAX_SOURCE_BYTES);
        let template = self.template.as_deref().map(read).transpose()?;
        let goal = self.goal(template.as_ref())?;
        let mut options = self.options(&goal)?;
        if let Some(path) = &self.from {
            let source = read_source(Some(path), self.encoding, "--encoding sbcs")?;
            source.parse(Program::parse)?;
            options.from = Some(source.text);
        }
        Ok(Request { goal, options, template })
    }

    /// The file of which the result is a shorter version, and which it may replace.
    pub(super) fn shrunk(&self) -> Option<&Path> {
        self.from.as_deref().filter(|_| !self.json && !self.proof.is_shard())
    }

    /// How long to search, unless `--width` or `--max-length` says how far.
    pub(super) fn time(&self) -> Option<Duration> {
        let has_last_length =
            self.proof.max_length.is_some() && self.stages() != Stages::Stochastic;
        let has_end = self.width.is_some() || has_last_length;
        self.time.or((!has_end).then_some(DEFAULT_TIME))
    }

    fn stages(&self) -> Stages {
        match self.only {
            None if self.proof.max_length.is_none() => Stages::Both,
            None | Some(Stage::Exhaustive) => Stages::Exhaustive,
            Some(Stage::Stochastic) => Stages::Stochastic,
            Some(Stage::Plain) => Stages::Plain,
        }
    }

    fn goal(&self, template: Option<&Source>) -> Outcome<Goal> {
        let wanted = |state| Source::argument("--state", state).parse(Wanted::parse);
        let wanted = self.state.as_deref().map(wanted).transpose()?;
        let read = |path| Stream::open(Some(path))?.bytes(Goal::MAX_TEXT_BYTES);
        let text = self.text.as_ref().map(|text| text.as_encoded_bytes().into());
        Ok(match (text.or(self.file.as_deref().map(read).transpose()?), wanted) {
            (Some(text), Some(wanted)) => Goal::TextAndState(text, wanted),
            (Some(text), None) => Goal::Text(text),
            (None, Some(wanted)) => Goal::State(wanted),
            _ if let Some(source) = template => Goal::Template {
                template: source.parse(Template::parse)?,
                cases: self.cases.are_given().then(|| self.cases.load()).transpose()?,
            },
            _ => Goal::Cases(self.cases.load()?),
        })
    }

    fn options(&self, goal: &Goal) -> Outcome<Options> {
        let mut options = Options::default();
        let size_of_cases = goal.cases().and_then(|cases| cases.size());
        options.size = self.size.or(size_of_cases).unwrap_or_default();
        options.seed = self.seed;
        options.width = self.width.unwrap_or(options.width);
        options.trailing_newline = self.cases.trailing_newline.unwrap_or_default();
        options.stages = self.stages();
        self.proof.apply(&mut options)?;
        if let Some(after) = &self.after {
            // The golfer would find a syntax error too, but could not quote it.
            Source::argument("--after", after).parse(Program::parse)?;
            options.after.clone_from(after);
        }
        Ok(options)
    }
}
