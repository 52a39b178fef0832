//! `oddball twotime post`.

use clap::Args;
use oddball_link::{State, TwoTime};
use oddball_post::Post;

use super::arguments::RunArguments;
use crate::failure::Outcome;
use crate::post::PostArguments;

#[derive(Args)]
pub(crate) struct Arguments {
    #[command(flatten)]
    run: RunArguments,
    #[command(flatten)]
    post: PostArguments,
}

pub(super) fn run(arguments: &Arguments) -> Outcome {
    let (program, tape, at) = arguments.run.load()?;
    let mut work = TwoTime::default();
    (work.x, work.y) = (program.x.to_string(), program.y.to_string());
    (work.tape, work.at) = (tape.to_string(), format!("{},{}", at.x, at.y));
    arguments.post.print(Post::two_time(&work.x, &work.y), || Ok(State::TwoTime(work)))
}
