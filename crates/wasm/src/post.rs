//! A Code Golf answer, as the page copies it.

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
pub(crate) fn answer(post: Post, link: Option<String>) -> Outcome<Ts<Answer>> {
    let post = link.as_deref().into_iter().fold(post, Post::with_link);
    Ok(Answer { markdown: post.markdown(), warnings: post.warnings() }.into_ts()?)
}
