//! `oddball slide post`.

use clap::Args;
use oddball_link::State;
use oddball_slide::Solution;

use super::blocks::BlocksArguments;
use super::link;
use crate::failure::Outcome;
use crate::post::PostArguments;

/// The board that a post's link opens, which is the challenge's own example.
const EXAMPLE: &str = "TTT\nTET\nEET\n";

#[derive(Args)]
pub(crate) struct Arguments {
    /// The language in the heading [default: that of --blocks]
    #[arg(long, value_name = "NAME", required_unless_present = "solution")]
    language: Option<String>,
    /// The command that runs a program, to be shown under the blocks [default: that of --blocks]
    #[arg(long, value_name = "COMMAND")]
    run: Option<String>,
    /// The file name that takes the place of {} in that command [default: that of --blocks, or `program`]
    #[arg(long, value_name = "FILE")]
    name: Option<String>,
    #[command(flatten)]
    post: PostArguments,
    #[command(flatten)]
    blocks: BlocksArguments,
}

pub(super) fn run(arguments: &Arguments) -> Outcome {
    let (blocks, shipped) = (arguments.blocks.require()?, arguments.blocks.solution.as_ref());
    let language = arguments.language.as_deref().or(shipped.map(Solution::language));
    let language = language.expect("clap requires --language or --blocks");
    let name = arguments.blocks.file_name(arguments.name.as_deref());
    let command = arguments.run.as_deref().or(shipped.map(Solution::command));
    let mut post = blocks.post(language, command.map(|it| it.replace("{}", name)).as_deref());
    if let Some(solution) = shipped {
        post = solution.annotate(post);
    }
    let work = || link::work(EXAMPLE.into(), Some(&blocks), shipped);
    arguments.post.print(post, || Ok(State::Slide(work())))
}
