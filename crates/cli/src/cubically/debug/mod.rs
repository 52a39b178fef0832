//! `oddball cubically debug`: the full-screen debugger.
//!
//! The library's [`Debugger`] moves the run, [`View`] turns keys into its goals, [`screen`] draws
//! both, and only [`terminal`] touches the terminal.

mod keys;
mod listing;
mod net;
mod panels;
mod screen;
mod streams;
mod terminal;
#[cfg(test)]
mod tests;

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use clap::Args;
use oddball_cubically::Debugger;

use self::keys::{Reply, View};
use self::terminal::Console;
use super::arguments::{InputArguments, ProgramArguments, StartArguments, TemplateSwitch};
use crate::failure::{Failure, Outcome};

/// How long the program runs between two looks at the keyboard.
const FRAME: Duration = Duration::from_millis(40);

#[derive(Args)]
pub(crate) struct Arguments {
    #[command(flatten)]
    program: ProgramArguments,
    #[command(flatten)]
    dialect: TemplateSwitch,
    #[command(flatten)]
    start: StartArguments,
    #[command(flatten)]
    input: InputArguments,
}

pub(super) fn run(arguments: &Arguments) -> Outcome {
    check_stdin(arguments)?;
    let (source, program) = arguments.dialect.load(&arguments.program)?;
    let options = arguments.start.options()?;
    let input = arguments.input.read()?;
    if !io::stdout().is_terminal() {
        let message = "the debugger needs a terminal: to follow a run in a pipe, use `run --trace`";
        return Err(Failure::bad_input(message));
    }
    let debugger = Debugger::new(&program, options, &input);
    let mut view = View::new(&source, debugger, crate::output::stdout_has_colour());
    interact(&mut view)
        .map_err(|error| Failure::bad_input(format_args!("cannot use the terminal: {error}")))
}

/// Keys come from the terminal itself, so stdin is free to bring one thing through a pipe.
fn check_stdin(Arguments { program, start, input, .. }: &Arguments) -> Outcome {
    let is_stdin = |path: &&Option<PathBuf>| path.as_deref() == Some(Path::new("-"));
    let has_no_program = program.file.is_none() && program.code.is_none();
    let readers =
        [&program.file, &start.cube, &input.input_file].into_iter().filter(is_stdin).count();
    if has_no_program && io::stdin().is_terminal() {
        Err(Failure::bad_input("there is no program to debug: give a FILE or `-e CODE`"))
    } else if readers + usize::from(has_no_program) > 1 {
        Err(Failure::bad_input("only one of the program, --input and --cube can come from stdin"))
    } else {
        Ok(())
    }
}

fn interact(view: &mut View<'_>) -> io::Result<()> {
    let mut console = Console::open()?;
    loop {
        console.draw(|frame| screen::draw(view, frame))?;
        let mut wait = !view.is_running();
        while let Some(event) = console.next_event(std::mem::take(&mut wait))? {
            match event.as_key_press_event().map(|key| view.press(key)) {
                Some(Reply::Quit) => return Ok(()),
                Some(Reply::Suspend) => console.suspend()?,
                Some(Reply::Redraw) => console.clear()?,
                Some(Reply::Stay) | None => {}
            }
            // A key that was typed ahead is meant for where the one before it leads.
            if view.is_running() {
                break;
            }
        }
        let start = Instant::now();
        view.advance(|| start.elapsed() > FRAME);
    }
}
