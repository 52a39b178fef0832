//! `oddball slide`.

mod blocks;
mod job;
mod link;
mod post;
mod shove;
mod spell;
mod verify;

use clap::Subcommand;

use crate::failure::Outcome;

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Slide every tile as far as it can go, in one direction after another
    #[command(after_help = "Example:\n  oddball slide shove right,down examples/board.txt")]
    Shove(shove::Shove),
    /// List the boards that shoves can reach, with the shortest moves to each
    #[command(after_help = "Example:\n  oddball slide orbit examples/board.txt")]
    Orbit(shove::Orbit),
    /// Turn a board into a program
    #[command(after_help = "Example:\n  oddball slide build examples/board.txt --blocks perl")]
    Build(spell::Spell),
    /// Turn a program into a board
    #[command(after_help = "Example:\n  oddball slide read p.pl --blocks perl")]
    Read(spell::Spell),
    /// List the pairs of blocks that come with Oddball
    #[command(after_help = "Example:\n  oddball slide blocks")]
    Blocks,
    /// Judge a pair of blocks by running the programs that it makes
    #[command(after_help = "Example:\n  oddball slide verify --blocks perl\n  \
        oddball slide verify --tile t.txt --empty e.txt --name p.c --run 'cc {} && ./a.out'")]
    Verify(verify::Verify),
    /// Write a pair of blocks as an answer for Code Golf
    #[command(after_help = "Example:\n  oddball slide post --blocks perl\n  \
        oddball slide post --tile t.txt --empty e.txt --language Ruby --run 'ruby {}'")]
    Post(post::Arguments),
    /// Make a link that opens your work in the playground
    #[command(
        after_help = "Example:\n  oddball slide link --base https://example.org/oddball/ up examples/board.txt"
    )]
    Link(link::Arguments),
}

pub(crate) fn run(command: Command) -> Outcome {
    match command {
        Command::Shove(arguments) => shove::shove(arguments),
        Command::Orbit(arguments) => shove::orbit(arguments),
        Command::Build(arguments) => spell::build(arguments),
        Command::Read(arguments) => spell::read(arguments),
        Command::Blocks => blocks::list(),
        Command::Verify(arguments) => verify::run(arguments),
        Command::Post(arguments) => post::run(&arguments),
        Command::Link(arguments) => link::run(arguments),
    }
}
