//! `oddball cubically link`.

use std::io::{self, IsTerminal};

use clap::Args;
use oddball_cubically::{Memory, Program, Template};
use oddball_link::{Cubically, MAX_STATE_BYTES, State, Tio};

use super::arguments::{ProgramArguments, StartArguments, TemplateSwitch};
use super::cases::CaseArguments;
use crate::failure::{Failure, Outcome};
use crate::input::Stream;
use crate::link::{LinkArguments, left_out};

/// The characters that read input.
const READERS: [char; 5] = ['$', '~', 'r', '¶', '𝕀'];

#[derive(Args)]
#[command(mut_arg("base", |base| base.required(false).required_unless_present("tio")))]
pub(crate) struct Arguments {
    /// Link to Try It Online, which runs the C interpreter, instead of a playground
    #[arg(long, conflicts_with_all = ["base", "template"])]
    tio: bool,
    #[command(flatten)]
    link: LinkArguments,
    #[command(flatten)]
    program: ProgramArguments,
    #[command(flatten)]
    dialect: TemplateSwitch,
    #[command(flatten)]
    cases: CaseArguments,
    /// Let a case pass even if the C interpreter would run it differently
    #[arg(long)]
    allow_differences: bool,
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
    let program = &arguments.program;
    program.check_stdin(&arguments.start, &[("--cases", arguments.cases.cases.as_deref())])?;
    let (source, start) = (program.source()?, arguments.start.or_linked(program)?);
    let is_template = arguments.dialect.or_linked(program)?.template;
    match is_template {
        // One with holes cannot be run, but the page can fill them.
        true if !arguments.tio => source.parse(Template::parse).map(drop)?,
        _ => source.parse(Program::parse).map(drop)?,
    }
    let memory = start.options()?.memory;
    let mut work = work(&source.text, &start, &memory);
    work.template = is_template;
    work.allow_differences = arguments.allow_differences;
    if arguments.cases.are_given() {
        work.cases = arguments.cases.text()?;
    }
    let rule = arguments.cases.trailing_newline;
    work.trailing_newline = rule.map(|rule| rule.to_string()).unwrap_or_default();
    work.input = match arguments.input.clone().or(program.linked_input()?) {
        Some(input) => input,
        // As with `run`, a program that never reads does not wait for a pipe that stays open.
        None if source.text.contains(READERS) => redirected_input()?,
        None => String::new(),
    };
    if arguments.tio {
        source.parse(Template::check_is_compiled)?;
        warn_of_what_tio_lacks(arguments, &start);
        return arguments.link.save(to_tio(&work, &memory).map_err(Failure::bad_input)?);
    }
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

fn warn_of_what_tio_lacks(arguments: &Arguments, start: &StartArguments) {
    for (is_given, what) in [
        (arguments.cases.are_given(), "the cases"),
        (start.seed.is_some(), "--seed"),
        (start.max_steps.is_some(), "--max-steps"),
        (arguments.trace, "--trace"),
        (arguments.svg.is_some(), "--svg"),
        (arguments.strict, "--strict"),
    ] {
        if is_given {
            left_out(what, "Try It Online takes only a program, its input and its cube");
        }
    }
}

/// The link that runs the work's code and input on Try It Online.
pub(super) fn to_tio(work: &Cubically, start: &Memory) -> Result<String, oddball_link::Error> {
    let net = (!start.cube.is_solved()).then(|| start.cube.to_string());
    let (code, input, size) = (&work.code, &work.input, start.cube.size().get());
    Tio { code, input, size, net: net.as_deref(), notepad: start.notepad }.to_link()
}

/// What the playground needs to start this code as the arguments say. `memory` is what they give.
pub(super) fn work(code: &str, start: &StartArguments, memory: &Memory) -> Cubically {
    let text = |number: Option<u64>| number.map(|number| number.to_string()).unwrap_or_default();
    Cubically {
        code: code.into(),
        size: start.size.map(|size| size.to_string()).unwrap_or_default(),
        cube: match start.has_cube() {
            false => String::new(),
            true if memory.notepad == 0 => memory.cube.to_string(),
            true => memory.dump().to_string(),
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
