//! `oddball cubically`, and the stand-in for the C interpreter.

mod arguments;
mod cases;
mod check;
mod codepage;
mod comparison;
mod debug;
mod display;
mod drive;
mod golf;
mod link;
mod linked;
mod picture;
mod python;
mod reference;
mod repl;
mod run;
pub(crate) mod stand_in;
mod test;
mod trace;
mod warnings;

use clap::Subcommand;

use crate::failure::Outcome;

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Run a program
    #[command(after_help = "Example:\n  oddball cubically run -e 'RD3F2%5'")]
    Run(run::Arguments),
    /// Run a program on a challenge's cases, and show those that fail
    #[command(
        after_help = "Example:\n  oddball cubically test -e '$:$*7%' --case '6 7 -> 42' --case '2 3 -> 6'"
    )]
    Test(test::Arguments),
    /// Show how a pasted list of test cases is read, as TOML that you can edit
    #[command(after_help = "Example:\n  oddball cubically cases examples/cases.txt")]
    Cases(cases::Arguments),
    /// Step through a program, forwards and backwards
    #[command(after_help = "Example:\n  oddball cubically debug -e ':3(%-1)6'")]
    Debug(debug::Arguments),
    /// Type code, and see the cube and its face sums after each line
    #[command(after_help = "Example:\n  oddball cubically repl --size 4")]
    Repl(repl::Arguments),
    /// Warn of mistakes, and of what the C interpreter runs differently
    #[command(after_help = "Example:\n  oddball cubically check -e 'Rx(%9'")]
    Check(check::Arguments),
    /// Print a program's score, or a whole answer to post
    #[command(after_help = "Example:\n  oddball cubically bytes --post -e '+5⊕1@'")]
    Bytes(codepage::BytesArguments),
    /// Convert a program to the code page, one byte per character
    #[command(after_help = "Example:\n  oddball cubically encode -e '+5⊕1@' -o answer.sbcs")]
    Encode(codepage::EncodeArguments),
    /// Turn a program in the code page back into text
    #[command(after_help = "Example:\n  oddball cubically decode answer.sbcs")]
    Decode(codepage::DecodeArguments),
    /// List the language's characters, or explain one
    #[command(after_help = "Example:\n  oddball cubically commands xor")]
    Commands(reference::Arguments),
    /// Find a short program from Python, test cases, a text or a template, or shrink your own
    #[command(after_help = "Examples:
  oddball cubically golf --python examples/prime.py -o prime.cb
  oddball cubically golf --case '6 7 -> 42' --case '-3 5 -> -15' --case '12 11 -> 132'
  oddball cubically golf --text 'Hello, World!'")]
    Golf(golf::Arguments),
    /// Join the results of `golf --shard`
    #[command(after_help = "Example:\n  oddball cubically merge shard-*.json")]
    Merge(golf::merge::Arguments),
    /// Make a link that opens your work in the playground, or on Try It Online
    #[command(after_help = "Example:\n  oddball cubically link --tio -e 'RD3F2%5'")]
    Link(link::Arguments),
}

pub(crate) fn run(command: Command) -> Outcome {
    match command {
        Command::Run(arguments) => run::run(&arguments),
        Command::Test(arguments) => test::run(&arguments),
        Command::Cases(arguments) => cases::run(&arguments),
        Command::Debug(arguments) => debug::run(&arguments),
        Command::Repl(arguments) => repl::run(&arguments),
        Command::Check(arguments) => check::run(&arguments),
        Command::Bytes(arguments) => codepage::bytes(&arguments),
        Command::Encode(arguments) => codepage::encode(&arguments),
        Command::Decode(arguments) => codepage::decode(&arguments),
        Command::Commands(arguments) => reference::run(&arguments),
        Command::Golf(arguments) => golf::run(&arguments),
        Command::Merge(arguments) => golf::merge::run(&arguments),
        Command::Link(arguments) => link::run(&arguments),
    }
}
