//! The flags of `golf`, and the search that they ask for.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use clap::{ArgGroup, Args, ValueEnum};
use oddball_cubically::cases::Trial;
use oddball_cubically::{Program, Size, Template};
use oddball_cubically_golf::{self as golf, Goal, Options, Stages, Wanted};

use super::proof::ProofArguments;
use crate::cubically::arguments::{Encoding, parse_size, read_source};
use crate::cubically::cases::CaseArguments;
use crate::cubically::linked;
use crate::cubically::python::Python;
use crate::failure::Outcome;
use crate::input::{Source, Stream, check_stdin_is_read_once};

const DEFAULT_TIME: Duration = Duration::from_secs(5);
const MAX_THREADS: i64 = 1_024;
/// Clap's own line is one long list of alternatives.
const USAGE: &str = "\
oddball cubically golf --python <FILE> [--cases <FILE>] [OPTIONS]
       oddball cubically golf --cases <FILE> [--from <FILE>] [OPTIONS]
       oddball cubically golf --template <FILE> [--cases <FILE>] [OPTIONS]
       oddball cubically golf <--text <TEXT>|--file <FILE>|--state <VALUES>> [OPTIONS]";

#[derive(Args)]
#[command(
    override_usage = USAGE,
    next_help_heading = "What the answer must do",
    group(ArgGroup::new("goal").required(true).multiple(true).args(["text", "file", "state", "template", "python", "case", "cases"])),
    group(ArgGroup::new("without_input").multiple(true).args(["text", "file", "state"]).conflicts_with_all(["template", "python", "case", "cases"])),
)]
pub(crate) struct Arguments {
    /// Print exactly this, with no newline added
    #[arg(long)]
    text: Option<OsString>,
    /// Print exactly the bytes of this file, or of stdin if it is `-`
    #[arg(long, conflicts_with = "text")]
    file: Option<PathBuf>,
    /// End with these values in memory, such as `6=100,*=2,a=97`
    #[arg(long, value_name = "VALUES")]
    state: Option<String>,
    /// Compile the template in this file, or on stdin if it is `-`; cases then only check it
    #[arg(long, value_name = "FILE")]
    template: Option<PathBuf>,
    /// Compile the Python program in this file, or on stdin if it is `-`; cases then only check it
    #[arg(long, value_name = "FILE", conflicts_with_all = ["template", "after"])]
    python: Option<PathBuf>,
    #[command(flatten)]
    cases: CaseArguments,
    /// Shrink the program in this file, which must work; the answer is never longer
    #[arg(long, value_name = "FILE", conflicts_with = "state")]
    from: Option<PathBuf>,
    /// Accept any answer that passes the cases, even if it differs from your code on other inputs
    #[arg(long, conflicts_with = "without_input")]
    fit_cases: bool,
    /// Do not require the answer to read numbers both with and without a trailing newline
    #[arg(long, conflicts_with = "without_input")]
    exact_input: bool,
    /// The most steps that the answer may take on a case
    #[arg(long, value_name = "N", default_value_t = Trial::DEFAULT_MAX_STEPS)]
    max_steps: u64,
    /// The encoding of the --from file
    #[arg(long, value_enum, default_value_t, requires = "from")]
    encoding: Encoding,
    /// Continue after this code, and print only what to append to it
    #[arg(long, value_name = "CODE", conflicts_with_all = ["case", "cases"])]
    after: Option<String>,
    /// The side of the cube, from 2 to 4096 [default: 3, or that of --cases]
    #[arg(long, value_name = "N", value_parser = parse_size)]
    size: Option<Size>,
    /// Search for at most this long [default: 5]
    #[arg(long, value_name = "SECONDS", value_parser = parse_time, help_heading = "Search")]
    time: Option<Duration>,
    /// Search with this much effort (the beam width) instead of for a time, to get the same answer on every run
    #[arg(long, value_name = "N", conflicts_with = "time", help_heading = "Search")]
    width: Option<usize>,
    /// Stop as soon as the code has at most this many bytes
    #[arg(long, value_name = "BYTES", help_heading = "Search")]
    pub(super) enough: Option<usize>,
    /// The random seed; another seed may find another answer
    #[arg(long, value_name = "N", default_value_t, help_heading = "Search")]
    seed: u64,
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=MAX_THREADS), help_heading = "Search")]
    pub(super) threads: Option<u16>,
    /// Run only one of the searches for cases [default: all of them]
    #[arg(
        long,
        value_enum,
        value_name = "STAGE",
        conflicts_with = "without_input",
        help_heading = "Search"
    )]
    only: Option<Stage>,
    #[command(flatten, next_help_heading = "Proofs, for cases")]
    pub(super) proof: ProofArguments,
    /// Print the logic in this form, instead of an answer
    #[arg(long, value_enum, value_name = "FORM", requires_if("template", "python"), conflicts_with_all = ["json", "from", "only", "max_length", "shard"], help_heading = "Output")]
    pub(super) emit: Option<Form>,
    /// Print the result as JSON
    #[arg(long, help_heading = "Output")]
    pub(super) json: bool,
    /// Write to this file instead of stdout
    #[arg(short, long, value_name = "FILE", help_heading = "Output")]
    pub(super) output: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
pub(super) enum Form {
    /// What --python compiles to: Cubically with literals, to read or to improve
    Template,
    /// The rule behind the cases or the text, as a program for --python
    Python,
}

#[derive(Clone, Copy, ValueEnum)]
enum Stage {
    /// Try every program, shortest first, which proves a lower bound
    Exhaustive,
    /// Mutate and shrink programs, which finds longer ones too
    Stochastic,
    /// Brute force, as a baseline for benchmarks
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
    /// The text of the goal's source.
    pub(super) source: Option<Source>,
    /// Whether the goal's cases were given as cases, and not as a text.
    pub(super) has_cases: bool,
}

impl Arguments {
    pub(super) fn request(&self) -> Outcome<Request> {
        check_stdin_is_read_once(&[
            ("--file", self.file.as_deref()),
            ("--template", self.template.as_deref()),
            ("--python", self.python.as_deref()),
            ("--cases", self.cases.cases.as_deref()),
            ("--from", self.from.as_deref()),
        ])?;
        let (mut goal, mut source) = (self.goal()?, None);
        if let Some(path) = &self.template {
            let text = source.insert(Source::read(Some(path), Program::MAX_SOURCE_BYTES)?);
            goal.source = Some(golf::Source::Template(text.parse(Template::parse)?));
        }
        if let Some(path) = &self.python {
            let python = Python::load(path, goal.cases.as_ref())?;
            let (program, domain) = (python.optimised()?, Arc::new(python.domain));
            (goal.source, source) =
                (Some(golf::Source::Statements { program, domain }), Some(python.source));
        }
        Ok(Request { goal, options: self.options()?, source, has_cases: self.cases.are_given() })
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
            None if matches!(self.emit, Some(Form::Python)) => Stages::Rules,
            None if self.proof.max_length.is_none() => Stages::All,
            None | Some(Stage::Exhaustive) => Stages::Exhaustive,
            Some(Stage::Stochastic) => Stages::Stochastic,
            Some(Stage::Plain) => Stages::Plain,
        }
    }

    /// What the text, the cases and the state ask for, and on which cube.
    fn goal(&self) -> Outcome<Goal> {
        let read = |path| Stream::open(Some(path))?.bytes(Goal::MAX_TEXT_BYTES);
        let text = self.text.as_ref().map(|text| text.as_encoded_bytes().into());
        let mut goal = match text.or(self.file.as_deref().map(read).transpose()?) {
            Some(text) => Goal::text_within(text, self.cases.tolerance()),
            None if self.cases.are_given() => Goal::cases(self.cases.load()?),
            None => Goal::default(),
        };
        if let Some(state) = &self.state {
            goal.state = Source::argument("--state", state).parse(Wanted::parse)?;
        }
        if let Some(after) = &self.after {
            // The golfer would find a syntax error too, but could not quote it.
            Source::argument("--after", after).parse(Program::parse)?;
            goal.after.clone_from(after);
        }
        if let Some(path) = &self.from {
            let source = read_source(Some(path), self.encoding, "--encoding sbcs")?;
            source.parse(Program::parse)?;
            goal.from = Some(source.text);
            let work = linked::open(Some(path))?.unwrap_or_default();
            goal.size = linked::size(&work)?.unwrap_or(goal.size);
        }
        let Arguments { max_steps, fit_cases, exact_input, .. } = *self;
        Ok(Goal { size: self.size.unwrap_or(goal.size), max_steps, fit_cases, exact_input, ..goal })
    }

    fn options(&self) -> Outcome<Options> {
        let width = self.width.unwrap_or(Options::DEFAULT_WIDTH);
        let mut options =
            Options { seed: self.seed, width, stages: self.stages(), ..Options::default() };
        self.proof.apply(&mut options)?;
        Ok(options)
    }
}
