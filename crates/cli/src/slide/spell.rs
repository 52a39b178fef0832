//! `oddball slide build` and `read`: from a board to the program that spells it, and back.

use std::path::PathBuf;

use clap::Args;
use oddball_slide::stream;

use super::blocks::BlocksArguments;
use super::job;
use crate::failure::Outcome;

#[derive(Args)]
pub(crate) struct Spell {
    /// The file to read [default: stdin]
    file: Option<PathBuf>,
    /// Write to this file instead of stdout
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    blocks: BlocksArguments,
}

pub(super) fn build(Spell { file, output, blocks }: Spell) -> Outcome {
    let blocks = blocks.require()?;
    job::run(file.as_deref(), output.as_deref(), false, |from, to| {
        stream::build(&blocks, from, to).map(|()| None)
    })
}

pub(super) fn read(Spell { file, output, blocks }: Spell) -> Outcome {
    let blocks = blocks.require()?;
    job::run(file.as_deref(), output.as_deref(), false, |from, to| {
        stream::read_noting(&blocks, from, to)
    })
}
