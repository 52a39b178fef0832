//! How to search. Nothing here changes what counts as an answer.

use oddball_shard::Shard;

/// How to search. The default is seed 0 and [`Options::DEFAULT_WIDTH`].
#[derive(Clone, Debug)]
pub struct Options {
    /// Beams widen round by round, and finish after this width. The stages that have no beam do
    /// work in proportion, and from [`Options::DEFAULT_WIDTH`] up they go on until there is a proof.
    pub width: usize,
    /// Settles ties. One seed and width give one answer, on any number of threads.
    pub seed: u64,
    /// Which stages run.
    pub stages: Stages,
    /// The part of the exhaustive stage to do. Each part mutates with choices of its own.
    pub shard: Shard,
    /// The bytes that the tables of the exhaustive stage and of mutation may take.
    pub memory: usize,
    /// The last length that the exhaustive stage tries. It then tries no narrower alphabets.
    pub max_length: Option<usize>,
    /// The characters that the exhaustive stage keeps to. Spaces are passed over.
    pub characters: Option<String>,
}

/// A choice of stages.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Stages {
    /// Every one that can serve the goal.
    #[default]
    All,
    /// Only the one that tries all programs by length.
    Exhaustive,
    /// Only those that mutate and shrink programs.
    Stochastic,
    /// Only the search for a rule, and the first answer that it gives.
    Rules,
    /// Only plain enumeration of every string, on no shard but the whole. It is far slower than the
    /// exhaustive stage, which it serves to check and to time.
    Plain,
}

impl Options {
    /// A wider beam than this hardly ever finds more. It takes a few hundred megabytes.
    pub const DEFAULT_WIDTH: usize = 1 << 20;
    /// The widest beam, which takes several gigabytes.
    pub const MAX_WIDTH: usize = 1 << 25;
    /// With all else that a search holds, this stays under 2 GB.
    pub const DEFAULT_MEMORY: usize = 3 << 29;
}

impl Default for Options {
    fn default() -> Options {
        Options {
            width: Options::DEFAULT_WIDTH,
            seed: 0,
            stages: Stages::All,
            shard: Shard::WHOLE,
            memory: Options::DEFAULT_MEMORY,
            max_length: None,
            characters: None,
        }
    }
}
