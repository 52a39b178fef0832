//! The arguments that several subcommands share: a program, a run of it, and a puzzle.

use std::path::{Path, PathBuf};

use clap::Args;
use oddball_twotime::{Half, Program, SyntaxError, Tape, Time};

use crate::failure::{Outcome, note};
use crate::input::Source;

/// The most bytes in a program.
const FILE_LIMIT: usize = 16 << 20;
pub(super) const DEFAULT_TIME: &str = "5,5";

#[derive(Args)]
pub(super) struct ProgramArguments {
    /// A file with the lines `x: …` and `y: …`, or - for stdin
    #[arg(conflicts_with_all = ["x", "y"])]
    pub(super) file: Option<PathBuf>,
    /// The half that runs along x [default: empty]
    #[arg(short, value_name = "HALF")]
    pub(super) x: Option<String>,
    /// The half that runs along y [default: empty]
    #[arg(short, value_name = "HALF")]
    pub(super) y: Option<String>,
}

impl ProgramArguments {
    pub(super) fn load(&self) -> Outcome<Program> {
        if let Some(path) = &self.file {
            return read_file(path).map(|(program, _)| program);
        }
        if self.x.is_none() && self.y.is_none() {
            note("note: with no -x, -y or file, both halves are empty");
        }
        if let Some(program) = self.pasted_whole() {
            return Ok(program);
        }
        let half = |name, text: &Option<String>| {
            let source = Source::argument(name, text.as_deref().unwrap_or_default());
            source.parse(Half::parse).inspect(|_| warn(&source, &Half::warnings(&source.text)))
        };
        Ok(Program { x: half("-x", &self.x)?, y: half("-y", &self.y)? })
    }

    /// The program, if the only half that is given holds both.
    pub(super) fn pasted_whole(&self) -> Option<Program> {
        Program::pasted_whole(self.x.as_ref().xor(self.y.as_ref())?)
    }
}

/// The program in a file, and the file.
pub(super) fn read_file(path: &Path) -> Outcome<(Program, Source)> {
    let source = Source::read(Some(path), FILE_LIMIT)?;
    let (program, warnings) = source.parse(Program::parse_with_warnings)?;
    warn(&source, &warnings);
    Ok((program, source))
}

fn warn(source: &Source, warnings: &[SyntaxError]) {
    warnings.iter().for_each(|warning| note(source.excerpt(warning).warning()));
}

/// What is to be run, apart from how it is shown.
#[derive(Args)]
pub(super) struct RunArguments {
    #[command(flatten)]
    pub(super) program: ProgramArguments,
    /// The starting tape, with the pointer's cell in brackets
    #[arg(long, default_value = "[0] 0 0")]
    tape: String,
    /// The moment at which to stop
    #[arg(long, value_name = "X,Y", default_value = DEFAULT_TIME)]
    at: String,
}

impl RunArguments {
    pub(super) fn load(&self) -> Outcome<(Program, Tape, Time)> {
        let (tape, at) = self.tape_and_time()?;
        Ok((self.program.load()?, tape, at))
    }

    pub(super) fn tape_and_time(&self) -> Outcome<(Tape, Time)> {
        let tape = Source::argument("--tape", &self.tape).parse(Tape::parse)?;
        let at = Source::argument("--at", &self.at).parse(Time::parse)?;
        Ok((tape, at))
    }
}
