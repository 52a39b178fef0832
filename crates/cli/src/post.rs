//! What the commands that write a Code Golf answer share: its link, and printing it.

use clap::Args;
use oddball_link::State;
use oddball_post::Post;

use crate::failure::{Failure, Outcome, note};
use crate::link::parse_base;
use crate::{excerpt, output};

#[derive(Args)]
pub(crate) struct PostArguments {
    /// End the post with a link to the playground at this address
    #[arg(long, value_name = "URL", value_parser = parse_base)]
    base: Option<String>,
}

impl PostArguments {
    /// Prints the post on stdout and its warnings on stderr. `work` is what the link opens.
    pub(crate) fn print(&self, mut post: Post, work: impl FnOnce() -> Outcome<State>) -> Outcome {
        if let Some(base) = &self.base {
            post = post.with_link(&work()?.to_link(base).map_err(Failure::bad_input)?);
        }
        output::print(post.markdown())?;
        post.warnings().iter().for_each(|warning| note(excerpt::warning(warning)));
        Ok(())
    }
}
