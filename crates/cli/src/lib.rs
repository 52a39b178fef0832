//! The shared body of the `oddball` and `cubically` binaries. It is not a library for others: use
//! the machines' own crates.

mod cubically;
mod excerpt;
mod failure;
mod input;
mod install;
mod link;
mod output;
mod plural;
mod post;
mod process;
mod progress;
mod signals;
mod slide;
mod style;
mod twotime;

use std::io::Write;
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::failure::{Failure, Outcome};

/// Run, watch and golf three odd machines from code golf
#[derive(Parser)]
#[command(name = "oddball", version, propagate_version = true, max_term_width = 100)]
#[command(after_help = "Example:\n  oddball cubically run -e 'RD3F2%5'")]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// A language whose memory is a Rubik's cube
    #[command(subcommand, after_help = "Example:\n  oddball cubically golf --text 'Hello, World!'")]
    Cubically(cubically::Command),
    /// Brainfuck in two time dimensions
    #[command(
        subcommand,
        after_help = "Example:\n  oddball twotime run -x '>+' -y '[-]' --format grid"
    )]
    Twotime(twotime::Command),
    /// The sliding puzzle made of code
    #[command(
        subcommand,
        after_help = "Example:\n  printf 'TE\\nET\\n' | oddball slide shove down,left"
    )]
    Slide(slide::Command),
    /// Print a shell completion script
    #[command(
        after_help = "Example:\n  oddball completions bash -o ~/.local/share/bash-completion/completions/oddball"
    )]
    Completions(install::CompletionsArguments),
    /// Print the man page, or save one for every command
    #[command(after_help = "Example:\n  oddball man -o ~/.local/share/man/man1")]
    Man(install::ManArguments),
}

/// Programs and tapes often begin with `-`, so every option's value may.
fn allow_hyphen_values(command: clap::Command) -> clap::Command {
    command
        .mut_args(|argument| {
            let is_option = !argument.is_positional() && argument.get_action().takes_values();
            if is_option { argument.allow_hyphen_values(true) } else { argument }
        })
        .mut_subcommands(allow_hyphen_values)
}

fn command_line() -> clap::Command {
    allow_hyphen_values(Arguments::command())
}

/// `ODDBALL_NATIVE=0` keeps Cubically programs on the VM.
fn allow_machine_code() {
    #[cfg(feature = "native")]
    if std::env::var_os("ODDBALL_NATIVE").is_none_or(|value| value != "0") {
        oddball_cubically_native::install();
    }
}

fn run(command: Command) -> Outcome {
    oddball_simd::requested().map_err(Failure::bad_input)?;
    match command {
        Command::Cubically(command) => cubically::run(command),
        Command::Twotime(command) => twotime::run(command),
        Command::Slide(command) => slide::run(command),
        Command::Completions(arguments) => install::completions(&arguments, command_line()),
        Command::Man(arguments) => install::man(&arguments, command_line()),
    }
}

/// The `oddball` binary.
#[doc(hidden)]
pub fn oddball() -> ExitCode {
    allow_machine_code();
    let matches = command_line().try_get_matches();
    failure::report(match matches.and_then(|matches| Arguments::from_arg_matches(&matches)) {
        Ok(arguments) => run(arguments.command),
        Err(mistake) if mistake.use_stderr() => mistake.exit(),
        // Clap would exit 0 even if the help or the version could not be written.
        Err(help) => help
            .print()
            .and_then(|()| std::io::stdout().flush())
            .map_err(|error| Failure::writing("stdout", &error)),
    })
}

/// The `cubically` binary.
#[doc(hidden)]
pub fn cubically() -> ExitCode {
    allow_machine_code();
    let words: Vec<_> = std::env::args_os().skip(1).collect();
    failure::report(cubically::stand_in::run(&words))
}
