//! A Code Golf answer, as the page copies it.

use oddball_cubically::{Memory, answer};
use oddball_link::Tio;
use oddball_post::Post;
use serde::Serialize;
use tsify::{Ts, Tsify};

use crate::problem::Outcome;

#[derive(Debug, Serialize, Tsify)]
pub struct Answer {
    markdown: String,
    /// What its author should know before posting it.
    warnings: Vec<String>,
}

/// Work that is too big for a link has none.
pub fn answer(post: Post, link: Option<String>) -> Outcome<Ts<Answer>> {
    let post = link.as_deref().into_iter().fold(post, Post::with_link);
    Ok(Answer { markdown: post.markdown(), warnings: post.warnings() }.into_ts()?)
}

/// A Cubically program's post, with its link to Try It Online.
pub fn cubically(source: &str, input: &str, start: &Memory) -> Post {
    let (post, cube) = (answer::post(source, start), &start.cube);
    let net = (!cube.is_solved()).then(|| cube.to_string());
    let (code, size) = (&answer::code(source), cube.size().get());
    let run = Tio { code, input, size, net: net.as_deref(), notepad: start.notepad };
    post.with_tio_link(run.to_link())
}
