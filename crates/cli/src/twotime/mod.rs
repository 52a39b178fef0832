//! `oddball twotime`.

mod arguments;
mod check;
mod explain;
mod grid;
mod link;
mod listing;
mod merge;
mod post;
mod puzzle;
mod run;
mod search;
mod style;

use clap::Subcommand;

use crate::failure::Outcome;

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Run a program, and show its last tape or all of its moments
    #[command(
        after_help = "Example:\n  oddball twotime run -x '+' -y '->-' --at 2,2 --format grid"
    )]
    Run(run::Arguments),
    /// Check a program against a puzzle's cases
    #[command(
        after_help = "Example:\n  oddball twotime check -x '[-]' -y '>' --at 5,5 --case '[1] 0 0 -> 0 * *'"
    )]
    Check(check::Arguments),
    /// Find a puzzle's shortest solution, and rule out all shorter programs
    #[command(
        after_help = "Example:\n  oddball twotime search --at 5,5 --case '0 0 0 -> 0 * *' --case '1 0 0 -> 0 * *'\n  \
        oddball twotime search --at 3..8 --case '[n] 0 0 -> * 2n *' --for n=0..2 --also n=3..20"
    )]
    Search(search::Arguments),
    /// Join the results of a search's shards
    #[command(after_help = "Example:\n  oddball twotime merge shard-*.json")]
    Merge(merge::Arguments),
    /// Write a program as an answer for Code Golf
    #[command(after_help = "Example:\n  oddball twotime post -x '[-]' -y '>'")]
    Post(post::Arguments),
    /// Make a link that opens your work in the playground
    #[command(
        after_help = "Example:\n  oddball twotime link --base https://example.org/oddball/ -x '[-]' -y '>'"
    )]
    Link(link::Arguments),
}

pub(crate) fn run(command: Command) -> Outcome {
    match command {
        Command::Run(arguments) => run::run(arguments),
        Command::Check(arguments) => check::run(arguments),
        Command::Search(arguments) => search::run(arguments),
        Command::Merge(arguments) => merge::run(arguments),
        Command::Post(arguments) => post::run(&arguments),
        Command::Link(arguments) => link::run(&arguments),
    }
}
