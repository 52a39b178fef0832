//! `oddball cubically link`.

use std::io::{self, IsTerminal};

use clap::Args;
use oddball_cubically::{Memory, Template};
use oddball_link::{Cubically, MAX_STATE_BYTES, State};

use super::arguments::{ProgramArguments, StartArguments, TemplateSwitch};
use super::cases::CaseArguments;
use crate::failure::{Failure, Outcome};
use crate::input::Stream;
use crate::link::{LinkArguments, left_out};

/// The characters that read input.
const READERS: [char; 5] = ['$', '~', 'r', '¶', '𝕀'];

#[derive(Args)]
pub(crate) struct Arguments {
    #[command(flatten)]
    link: LinkArguments,
    #[command(flatten)]
    program: ProgramArguments,
    #[command(flatten)]
    dialect: TemplateSwitch,
    #[command(flatten)]
    cases: CaseArguments,
    /// The program's input [default: stdin, if it is redirected and the program can read]
    #[arg(long, visible_alias = "input-text", value_name = "TEXT")]
    input: Option<String>,
    #[command(flatten)]
    start: StartArguments,
    // These are taken so that any `run` can be changed to a `link`.
    #[arg(long, hide = true)]
    dump: bool,
    #[arg(long, hide = true)]
    trace: bool,
    #[arg(long, hide = true)]
    svg: Option<std::path::PathBuf>,
    #[arg(long, hide = true)]
    portable: bool,
    #[arg(long, hide = true)]
    strict: bool,
}

pub(super) fn run(arguments: &Arguments) -> Outcome {
    let start = &arguments.start;
    arguments.program.check_stdin(start, &[("--cases", arguments.cases.cases.as_deref())])?;
    let source = if arguments.dialect.template {
        // One with holes cannot be run, but the page can fill them.
        let source = arguments.program.source()?;
        source.parse(Template::parse)?;
        source
    } else {
        arguments.program.load()?.0
    };
    let mut work = work(&source.text, start, &start.options()?.memory);
    work.template = arguments.dialect.template;
    if arguments.cases.are_given() {
        work.cases = arguments.cases.text()?;
    }
    let rule = arguments.cases.trailing_newline;
    work.trailing_newline = rule.map(|rule| rule.to_string()).unwrap_or_default();
    work.input = match &arguments.input {
        Some(input) => input.clone(),
        // As with `run`, a program that never reads does not wait for a pipe that stays open.
        None if source.text.contains(READERS) => redirected_input()?,
        None => String::new(),
    };
    for (is_given, flag, why) in [
        (arguments.dump, "--dump", "the page always shows the memory"),
        (arguments.trace, "--trace", "the page has buttons to step"),
        (arguments.svg.is_some(), "--svg", "the page always shows the net"),
        (
            arguments.portable,
            "--portable",
            "the page always warns of differences from the C interpreter",
        ),
        (arguments.strict, "--strict", "the page has no exit code"),
    ] {
        if is_given {
            left_out(flag, why);
        }
    }
    arguments.link.print(&State::Cubically(work))
}

/// What the playground needs to start this code as the arguments say. `memory` is what they give.
pub(super) fn work(code: &str, start: &StartArguments, memory: &Memory) -> Cubically {
    let text = |number: Option<u64>| number.map(|number| number.to_string()).unwrap_or_default();
    Cubically {
        code: code.into(),
        size: start.size.map(|size| size.to_string()).unwrap_or_default(),
        cube: match start.cube {
            None => String::new(),
            Some(_) if memory.notepad == 0 => memory.cube.to_string(),
            Some(_) => memory.dump().to_string(),
        },
        seed: text(start.seed),
        max_steps: text(start.max_steps),
        ..Cubically::default()
    }
}

/// Byte for byte, as the program would read it.
fn redirected_input() -> Outcome<String> {
    if io::stdin().is_terminal() {
        return Ok(String::new());
    }
    String::from_utf8(Stream::open(None)?.bytes(MAX_STATE_BYTES)?).map_err(|error| {
        let offset = error.utf8_error().valid_up_to();
        Failure::bad_input(format_args!(
            "a link's input must be UTF-8, and the byte at offset {offset} of stdin is not"
        ))
    })
}
