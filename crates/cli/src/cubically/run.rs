//! `oddball cubically run`.

use std::io::BufRead;
use std::path::PathBuf;

use clap::Args;

use super::arguments::{InputText, ProgramArguments, StartArguments, TemplateSwitch};
use super::drive::{self, Differences, Engine};
use super::picture::Picture;
use crate::failure::{Failure, Outcome};
use crate::input;

#[derive(Args)]
pub(crate) struct Arguments {
    #[command(flatten)]
    pub(super) program: ProgramArguments,
    #[command(flatten)]
    dialect: TemplateSwitch,
    #[command(flatten)]
    pub(super) start: StartArguments,
    #[command(flatten)]
    input: InputText,
    /// Write the notepad and the net on stderr at the end
    #[arg(long)]
    dump: bool,
    /// Write a line on stderr for each command: its place, the notepad and the sums
    #[arg(long)]
    trace: bool,
    /// Draw the final net in this file, for a cube of size 128 at most
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Name each difference from the C interpreter on stderr, as every run does
    #[arg(long, hide = true)]
    portable: bool,
    /// Exit 1 if the C interpreter would run the program differently
    #[arg(long)]
    strict: bool,
}

pub(super) fn run(arguments: &Arguments) -> Outcome {
    arguments.program.check_stdin(&arguments.start, &[])?;
    let (source, form) = arguments.program.source_and_form()?;
    let program = arguments.dialect.or_linked(&arguments.program)?.parse(&source)?;
    let options = arguments.start.or_linked(&arguments.program)?.options()?;
    let linked_input = arguments.program.linked_input()?;
    let given = arguments.input.bytes().or(linked_input.as_deref().map(str::as_bytes));
    let mut input: Box<dyn BufRead> = match given {
        Some(text) => Box::new(text),
        None => Box::new(input::stdin().lock()),
    };
    let picture =
        arguments.svg.as_deref().map(|path| Picture::prepare(path, &options)).transpose()?;
    let mut engine = Engine::new(&program, options, arguments.trace);
    let mut differences = Differences::new(&program, form);
    let outcome = drive::to_the_end(&mut engine, &source, &mut input, &mut differences);
    if outcome.as_ref().is_err_and(Failure::is_quiet_success) {
        return outcome;
    }
    if arguments.dump {
        drive::dump(engine.memory());
    }
    if let Some(picture) = picture {
        picture.draw(engine.memory())?;
    }
    outcome?;
    if differences.are_met() && arguments.strict {
        return Err(Failure::failed("the C interpreter would run this program differently"));
    }
    Ok(())
}
