//! `oddball twotime run`.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use oddball_twotime::{Grid, Moments, Run, Tape, Time};

use super::arguments::RunArguments;
use super::{explain, grid, listing};
use crate::failure::{Failure, Outcome};
use crate::input::Source;
use crate::output::{self, Output};
use crate::progress;
use crate::style::Brush;

/// The work between two looks at the progress bar: about a tenth of a second.
const SLICE: u64 = 100_000_000;
const BAR_STEPS: u64 = 1_000_000;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    /// The last moment's tape
    Tape,
    /// A row for each moment, with its actions and instruction pointers
    Table,
    /// The moments in their places, with (0, 0) at the bottom left
    Grid,
    /// Every moment, for other programs
    Json,
    /// The grid as a picture
    Svg,
}

#[derive(Args)]
pub(crate) struct Arguments {
    #[command(flatten)]
    run: RunArguments,
    /// What to show
    #[arg(long, value_enum, default_value = "tape")]
    format: Format,
    /// List or highlight the actions that add up to this moment's tape
    #[arg(long, value_name = "X,Y")]
    explain: Option<String>,
    /// Write to this file instead of stdout
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub(super) fn run(arguments: Arguments) -> Outcome {
    let (program, start, end) = arguments.run.load()?;
    let explained = arguments.explain.map(|text| parse_explained(&text, end)).transpose()?;
    let moments = |end| Moments::new(&program, &start, end).map_err(Failure::bad_input);
    let grid = || Grid::new(&program, &start, end).map_err(Failure::bad_input);
    let explanation = || -> Outcome<_> {
        let Some(time) = explained else { return Ok(None) };
        Ok(Some(explain::Explanation { start: &start, time, moments: moments(time)? }))
    };
    let path = arguments.output.as_deref();
    let brush = Brush { has_colour: path.is_none() && output::stdout_has_colour() };
    let explanation = if arguments.format == Format::Svg { None } else { explanation()? };
    let explain = |out: &mut Sink| explanation.as_ref().map_or(Ok(()), |it| it.write(out, brush));
    match arguments.format {
        Format::Tape => {
            let run = Run::new(&program, &start, end).map_err(Failure::bad_input)?;
            write_to(path, |out| {
                writeln!(out, "{}", finish(run, "running")).and_then(|()| explain(out))
            })
        }
        Format::Table => {
            let moments = moments(end)?;
            write_to(path, |out| {
                listing::table(out, moments, end, brush).and_then(|()| explain(out))
            })
        }
        Format::Grid => {
            let grid = grid()?;
            write_to(path, |out| {
                grid::write(out, &grid, explained, brush).and_then(|()| explain(out))
            })
        }
        Format::Json => {
            let moments = moments(end)?;
            write_to(path, |out| listing::json(out, &program, moments, end, explanation.as_ref()))
        }
        Format::Svg => output::save(path, grid()?.svg(explained)),
    }
}

pub(super) fn parse_explained(text: &str, end: Time) -> Outcome<Time> {
    let time = Source::argument("--explain", text).parse(Time::parse)?;
    if end.includes(time) {
        return Ok(time);
    }
    Err(Failure::bad_input(format_args!(
        "cannot explain {time}: the run stops at {end}; raise --at"
    )))
}

type Sink = BufWriter<Output>;

fn write_to(path: Option<&Path>, write: impl FnOnce(&mut Sink) -> io::Result<()>) -> Outcome {
    let mut sink = BufWriter::with_capacity(1 << 16, Output::create(path)?);
    let written = write(&mut sink).and_then(|()| sink.flush());
    let (output, _) = sink.into_parts();
    written.map_err(|error| output.failure(&error))?;
    output.finish()
}

/// Runs to the end, with a progress bar if that takes long.
pub(super) fn finish(mut run: Run, label: &str) -> Tape {
    let mut bar = None;
    loop {
        if let Some(tape) = run.advance(SLICE) {
            return tape;
        }
        let template = "{msg} {bar:30.cyan} {percent:>3}%  {eta} left";
        bar.get_or_insert_with(|| {
            progress::bar(Some(BAR_STEPS), template).with_message(label.to_owned())
        })
        .set_position((run.progress() * BAR_STEPS as f64) as u64);
    }
}
