//! `oddball cubically repl`.

mod editor;
mod names;
mod session;
mod view;

use std::io::{self, IsTerminal};
use std::process::ExitCode;

use clap::Args;
use oddball_cubically::{Program, language};

use self::editor::Lines;
use self::session::{End, Session};
use self::view::{Printed, Values};
use super::arguments::{InputArguments, StartArguments};
use super::{display, drive, reference};
use crate::excerpt::{self, Excerpt};
use crate::failure::{self, Failure, Outcome, note};
use crate::input::{Source, is_dash};
use crate::output::{self, Output};
use crate::signals::Signals;

/// The prompt's own commands: the name, what may follow it, and what it does.
const OWN_COMMANDS: [(&str, &str, &str); 7] = [
    ("undo", "", "take back the last line"),
    ("reset", "", "go back to the first cube, with nothing defined"),
    ("input", "TEXT", "add a line to the program's input"),
    ("history", "", "list the lines that led here"),
    ("names", "", "list the names of the special characters"),
    ("help", "[CHARACTER]", "show this, or explain a character"),
    ("quit", "", "leave, as Ctrl-D does"),
];

#[derive(Args)]
#[command(mut_arg("max_steps", |argument| argument.help("Stop a line after this many steps")))]
pub(crate) struct Arguments {
    #[command(flatten)]
    start: StartArguments,
    #[command(flatten)]
    input: InputArguments,
}

struct Prompt {
    session: Session,
    /// The values as they were last shown.
    shown: Values,
    signals: &'static Signals,
}

pub(super) fn run(arguments: &Arguments) -> Outcome {
    let files = [&arguments.input.input_file, &arguments.start.cube];
    if files.into_iter().flatten().any(|path| is_dash(path)) {
        return Err(Failure::bad_input(
            "the prompt reads its lines from stdin: name a file instead of `-`",
        ));
    }
    let session = Session::new(arguments.start.options()?, arguments.input.read()?);
    let mut lines = Lines::open()?;
    let shown = Values::of(session.memory());
    let mut prompt = Prompt { session, shown, signals: Signals::catch_ctrl_c() };
    let is_typed = matches!(lines, Lines::Typed { .. });
    if is_typed {
        note("Type Cubically code. \\help lists the prompt's own commands, and Ctrl-D leaves.");
        prompt.show()?;
    }
    let (mut number, mut codes) = (0, Vec::new());
    while let Some(text) = lines.next()? {
        number += 1;
        let line = Source { name: format!("<line {number}>"), text };
        // The words alone are no use as Cubically, so they may go without their backslash.
        let words = line.text.trim_start().strip_prefix('\\').unwrap_or(line.text.trim_start());
        let (word, rest) = words.split_once(' ').unwrap_or((words, ""));
        let result = match (word.trim_end(), rest.trim()) {
            ("quit" | "exit", "") => break,
            ("", "") if words.len() == line.text.trim_start().len() => Ok(()),
            ("input", _) => prompt.add_input(rest),
            (word, rest) => prompt.own_command(word, rest).unwrap_or_else(|| prompt.code(&line)),
        };
        match result {
            Err(failure) if failure.is_quiet_success() => return Err(failure),
            Err(failure) => codes.push(failure::report(Err(failure))),
            Ok(()) => {}
        }
    }
    // A script learns from the exit code that a line failed. Its report is already out.
    if is_typed || codes.is_empty() {
        Ok(())
    } else if codes.iter().all(|&code| code == ExitCode::FAILURE) {
        Err(Failure::failed_rendered(String::new()))
    } else {
        Err(Failure::bad_input_rendered(String::new()))
    }
}

impl Prompt {
    /// `None` means that the line is code.
    fn own_command(&mut self, word: &str, rest: &str) -> Option<Outcome> {
        Some(match (word, rest) {
            ("undo", "") => match self.session.undo() {
                true => self.show(),
                false => Err(Failure::failed("there is nothing more to undo")),
            },
            ("reset", "") => {
                self.session.reset();
                self.show()
            }
            ("history", "") => {
                let shown = |line: &String| display::escaped(line.as_bytes()) + "\n";
                output::print(self.session.lines().iter().map(shown).collect::<String>())
            }
            ("names", "") => output::print(names::list()),
            ("help", "") => output::print(help()),
            ("help", character) => reference::explain(character).and_then(output::print),
            ("undo" | "reset" | "history" | "names" | "quit", _) => {
                Err(Failure::bad_input(format_args!("`\\{word}` takes nothing after it")))
            }
            _ => return None,
        })
    }

    fn add_input(&mut self, text: &str) -> Outcome {
        self.session.add_input(text);
        Ok(())
    }

    fn code(&mut self, line: &Source) -> Outcome {
        // Reading a long line takes time too, and a Ctrl-C meanwhile must not be lost.
        self.signals.forget();
        let mut text = line.parse(names::expand)?;
        // A function returns at a newline, and `¶` may bring one in.
        if text.contains(['⇒', '¶']) {
            text.push('\n');
        }
        let source = Source { name: line.name.clone(), text };
        let program = source.parse(Program::parse)?;
        self.warn_of_typos(&program, &source);

        let mut output = Printed::new(Output::stdout(), io::stdout().is_terminal());
        let mut echo = Printed::new(io::stderr(), false);
        let end = self.session.run(&program, (&mut output, &mut echo), self.signals);
        self.signals.forget();
        echo.finish().and(output.finish()).map_err(|error| Failure::writing("stdout", &error))?;
        if let Ok(End::Interrupted) = end {
            // The terminal has echoed `^C`, and the net must not start after it.
            note(format_args!(
                "\n{}",
                excerpt::warning("interrupted: `\\undo` takes the line back")
            ));
        }
        self.show()?;
        match end.map_err(|fault| drive::failure(&source, &fault))? {
            End::OutOfSteps(limit) => {
                return Err(Failure::failed(format_args!(
                    "the line has not ended within the limit of {limit} steps"
                )));
            }
            End::Starved => {
                note(excerpt::warning("the input has run out: `\\input TEXT` adds a line"))
            }
            End::Finished | End::Interrupted => {}
        }
        Ok(())
    }

    /// The other warnings need the whole program, and this is only a line of it.
    fn warn_of_typos(&self, program: &Program, Source { name, text }: &Source) {
        let is_unknown = |character| language::symbol(character).is_none();
        if !text.chars().any(|character| character != ' ' && is_unknown(character)) {
            return;
        }
        for warning in program.check(self.session.memory().cube.size()) {
            if warning.difference.is_none() && text[warning.span.clone()].chars().all(is_unknown) {
                let help =
                    warning.help.as_deref().or(Some("`\\help` lists the prompt's own commands"));
                note(
                    Excerpt { name, text, span: warning.span, message: &warning.message, help }
                        .warning(),
                );
            }
        }
    }

    fn show(&mut self) -> Outcome {
        let memory = self.session.memory();
        let before = std::mem::replace(&mut self.shown, Values::of(memory));
        output::print(view::memory(memory, &before, output::stdout_has_colour()))
    }
}

fn help() -> String {
    let line = |(name, rest, does): (&str, &str, &str)| {
        format!("  \\{:<18}{does}\n", format!("{name} {rest}"))
    };
    OWN_COMMANDS.map(line).concat()
        + "Any other line is code, in which a name such as \\xor stands for its character.\n\
           Tab completes a name, and Ctrl-C stops a line that is running.\n"
}
