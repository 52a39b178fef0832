//! What the machines' `link` commands share: the playground's address, and printing the link.

use std::path::PathBuf;

use clap::Args;
use oddball_link::State;

use crate::failure::{Failure, Outcome, note};
use crate::{excerpt, output};

#[derive(Args)]
pub(crate) struct LinkArguments {
    /// The address of a playground, such as https://example.org/oddball/
    #[arg(long, value_name = "URL", value_parser = parse_base, required = true)]
    base: Option<String>,
    /// Write the link to this file instead of stdout
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl LinkArguments {
    pub(crate) fn print(&self, state: &State) -> Outcome {
        let base = self.base.as_deref().unwrap_or_default();
        self.save(state.to_link(base).map_err(Failure::bad_input)?)
    }

    pub(crate) fn save(&self, link: String) -> Outcome {
        if let Some(warning) = oddball_link::length_warning(&link) {
            note(excerpt::warning(warning));
        }
        output::save(self.output.as_deref(), link + "\n")
    }
}

pub(crate) fn parse_base(text: &str) -> Result<String, &'static str> {
    let is_address = text.split_once("://").is_some_and(|(scheme, rest)| {
        !rest.is_empty() && !scheme.is_empty() && scheme.chars().all(|c| c.is_ascii_alphabetic())
    });
    if text.contains(|character: char| character.is_whitespace() || character.is_control()) {
        return Err("an address has no blanks: write a space as %20");
    }
    is_address.then(|| text.into()).ok_or("an address starts with https:// or http://")
}

/// Says that something which was given has no place in a link.
pub(crate) fn left_out(what: &str, why: &str) {
    note(excerpt::warning(&format!("the link leaves out {what}: {why}")));
}
