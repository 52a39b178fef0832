//! `oddball cubically run`.

use std::io::BufRead;
use std::path::PathBuf;

use clap::Args;
use oddball_cubically::{Stepper, Vm};

use super::arguments::{InputText, ProgramArguments, StartArguments, TemplateSwitch};
use super::drive::{self, Engine};
use super::picture::Picture;
use super::warnings;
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
    /// Report on stderr each way in which the C interpreter would have run differently
    #[arg(long)]
    portable: bool,
    /// With --portable, exit 1 if there is any such difference
    #[arg(long, requires = "portable")]
    strict: bool,
}

pub(super) fn run(arguments: &Arguments) -> Outcome {
    arguments.program.check_stdin(&arguments.start, &[])?;
    let (source, form) = arguments.program.source_and_form()?;
    let program = arguments.dialect.parse(&source)?;
    let options = arguments.start.options()?;
    let mut input: Box<dyn BufRead> = match arguments.input.bytes() {
        Some(text) => Box::new(text),
        None => Box::new(input::stdin().lock()),
    };
    let picture =
        arguments.svg.as_deref().map(|path| Picture::prepare(path, &options)).transpose()?;
    let mut engine = match (arguments.portable, arguments.trace) {
        (false, false) => Engine::Fast(Vm::new(&program, options)),
        (false, true) => Engine::Plain { stepper: Stepper::new(&program, options), trace: true },
        (true, trace) => {
            Engine::Plain { stepper: Stepper::with_differences(&program, options), trace }
        }
    };
    let outcome = drive::to_the_end(&mut engine, &source, &mut input);
    if outcome.as_ref().is_err_and(Failure::is_quiet_success) {
        return outcome;
    }
    if arguments.dump {
        drive::dump(engine.memory());
    }
    if let Some(picture) = picture {
        picture.draw(engine.memory())?;
    }
    let differs = match &engine {
        Engine::Plain { stepper, .. } if arguments.portable => {
            let of_file = form.difference(&program);
            warnings::show(&source, of_file.iter().chain(stepper.differences())) > 0
        }
        _ => false,
    };
    outcome?;
    if differs && arguments.strict {
        return Err(Failure::failed("the C interpreter would run this program differently"));
    }
    Ok(())
}
