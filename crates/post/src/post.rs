//! A post, built up a paragraph at a time.

use std::fmt::Display;

use crate::markdown;

/// An answer, with what its author should know before posting it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Post {
    /// Blocks of Markdown, without their last newlines.
    blocks: Vec<String>,
    link_label: &'static str,
    /// In Markdown.
    links: Vec<String>,
    warnings: Vec<String>,
}

impl Post {
    /// The most characters that Stack Exchange usually allows in a post.
    pub const USUAL_LIMIT: usize = 30_000;

    /// `heading` is Markdown.
    pub(crate) fn new(heading: &str, link_label: &'static str) -> Post {
        let blocks = vec![format!("# {heading}")];
        Post { blocks, link_label, links: Vec::new(), warnings: Vec::new() }
    }

    /// Adds a paragraph. It stays plain text, whatever it contains.
    pub fn with_note(mut self, text: &str) -> Post {
        self.blocks.push(markdown::text(text));
        self
    }

    /// Adds a paragraph of plain text, and a block of code under it.
    pub fn with_code(self, label: &str, code: &str) -> Post {
        self.with_note(label).with_block(code)
    }

    /// Adds a block of code. Every newline in it counts, a last one too.
    pub(crate) fn with_block(mut self, code: &str) -> Post {
        if !code.contains(markdown::is_hidden) {
            self.blocks.push(markdown::code_block(code));
            return self;
        }
        let shown: String = code.chars().map(markdown::visible).collect();
        self.blocks.push(markdown::code_block(&shown));
        let note = "Symbols stand in for the characters that a post cannot hold. \
                    This is the exact code, which `xxd -r` restores:";
        self.blocks.extend([note.into(), markdown::code_block(&markdown::hex_dump(code))]);
        self.with_warning("the code has control characters, so the post gives it in hex too")
    }

    /// Ends the post with a link to the work in a playground.
    pub fn with_link(mut self, link: &str) -> Post {
        self.links.push(markdown::link(self.link_label, link));
        self
    }

    /// Ends the post with a link to Try It Online, or tells the author why there is none.
    pub fn with_tio_link(mut self, link: Result<String, impl Display>) -> Post {
        match link {
            Ok(link) => self.links.push(markdown::link("Try it online!", &link)),
            Err(why) => self.warnings.push(format!("the post has no link to Try It Online: {why}")),
        }
        self
    }

    /// Adds something to tell the author. It is no part of the post.
    pub fn with_warning(mut self, warning: impl Into<String>) -> Post {
        self.warnings.push(warning.into());
        self
    }

    /// The post itself.
    pub fn markdown(&self) -> String {
        [&self.blocks[..], &self.links].concat().join("\n\n") + "\n"
    }

    /// What to tell the author, each in lower case and without a full stop.
    pub fn warnings(&self) -> Vec<String> {
        // The site's editor counts as JavaScript does, so `𝟙` is two characters.
        let length = self.markdown().encode_utf16().count();
        let too_long = (length > Post::USUAL_LIMIT).then(|| {
            format!(
                "the post may be too long: it has {length} characters, \
                 and Stack Exchange's usual limit is 30,000"
            )
        });
        self.warnings.iter().cloned().chain(too_long).collect()
    }
}
