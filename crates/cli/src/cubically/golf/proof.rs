//! The flags of `golf` for its exhaustive stage.

use clap::Args;
use oddball_cubically_golf::{Options, Shard};

use crate::failure::Outcome;
use crate::input::Source;

/// The most that can be addressed.
const MAX_MEGABYTES: u64 = usize::MAX as u64 >> 20;

#[derive(Args)]
#[group(multiple = true, conflicts_with_all = ["text", "file", "state", "template", "python"])]
pub(super) struct ProofArguments {
    /// Try every program of up to N bytes on the cases, however long that takes, and nothing else
    #[arg(long, value_name = "N")]
    pub(super) max_length: Option<usize>,
    /// Try only programs made of these characters, to reach longer ones
    #[arg(long, value_name = "CHARACTERS")]
    over: Option<String>,
    /// Do only part K of N of the exhaustive search, and print JSON for `merge`
    #[arg(long, value_name = "K/N")]
    shard: Option<String>,
    /// The memory limit of a search for cases, in MiB [default: 1536]
    #[arg(long, value_name = "MIB", value_parser = clap::value_parser!(u64).range(..=MAX_MEGABYTES))]
    memory: Option<u64>,
}

impl ProofArguments {
    pub(super) fn is_shard(&self) -> bool {
        self.shard.is_some()
    }

    pub(super) fn apply(&self, options: &mut Options) -> Outcome {
        if let Some(shard) = &self.shard {
            options.shard = Source::argument("--shard", shard).parse(Shard::parse)?;
        }
        options.max_length = self.max_length;
        options.characters.clone_from(&self.over);
        options.memory = self.memory.map_or(options.memory, |megabytes| (megabytes as usize) << 20);
        Ok(())
    }
}
