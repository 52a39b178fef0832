//! `oddball cubically debug`: the full-screen debugger.
//!
//! The library's [`Debugger`] moves the run, [`View`] turns keys into its goals, [`screen`] draws
//! both, and only [`terminal`] touches the terminal.

mod case;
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
use std::time::{Duration, Instant};

use clap::{ArgGroup, Args};
use oddball_cubically::debugger::Debugger;

use self::case::OpenCase;
use self::keys::{Reply, View};
use self::terminal::Console;
use super::arguments::{InputArguments, ProgramArguments, StartArguments, TemplateSwitch};
use super::cases::{self, CaseArguments};
use crate::failure::{Failure, Outcome};

/// How long the program runs between two looks at the keyboard.
const FRAME: Duration = Duration::from_millis(40);

#[derive(Args)]
#[command(group = ArgGroup::new("some_cases").args(["case", "cases"]).multiple(true)
    .conflicts_with_all(["input_file", "input_text"]))]
#[command(mut_arg("trailing_newline", |rule| rule.requires("some_cases")))]
#[command(mut_arg("trailing_spaces", |rule| rule.requires("some_cases")))]
pub(crate) struct Arguments {
    #[command(flatten)]
    program: ProgramArguments,
    #[command(flatten)]
    dialect: TemplateSwitch,
    #[command(flatten)]
    start: StartArguments,
    #[command(flatten)]
    input: InputArguments,
    #[command(flatten)]
    cases: CaseArguments,
    /// The case to open, counted from 1 [default: the first that fails]
    #[arg(long, value_name = "N", requires = "some_cases")]
    case_number: Option<usize>,
}

pub(super) fn run(arguments: &Arguments) -> Outcome {
    check_stdin(arguments)?;
    let (source, program) =
        arguments.dialect.or_linked(&arguments.program)?.load(&arguments.program)?;
    let start = arguments.start.or_linked(&arguments.program)?;
    let (options, case) = if arguments.cases.are_given() {
        let cases = arguments.cases.load()?;
        let options = cases::options(&start, &cases)?;
        let case = OpenCase::choose(&cases, arguments.case_number, &program, &options)?;
        (options, Some(case))
    } else {
        (start.options()?, None)
    };
    let input = match &case {
        Some(case) => case.input.clone(),
        None => arguments.input.read_or_linked(&arguments.program)?,
    };
    if !io::stdout().is_terminal() {
        let message = "the debugger needs a terminal: to follow a run in a pipe, use `run --trace`";
        return Err(Failure::bad_input(message));
    }
    let debugger = Debugger::new(&program, options, &input);
    let mut view = View::new(&source, debugger, case, crate::output::stdout_has_colour());
    interact(&mut view)
        .map_err(|error| Failure::bad_input(format_args!("cannot use the terminal: {error}")))
}

/// Keys come from the terminal itself, so stdin is free to bring one thing through a pipe.
fn check_stdin(Arguments { program, start, input, cases, .. }: &Arguments) -> Outcome {
    if program.file.is_none() && program.code.is_none() && io::stdin().is_terminal() {
        return Err(Failure::bad_input("there is no program to debug: give a FILE or `-e CODE`"));
    }
    let others = [("--input", input.input_file.as_deref()), ("--cases", cases.cases.as_deref())];
    program.check_stdin(start, &others)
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
