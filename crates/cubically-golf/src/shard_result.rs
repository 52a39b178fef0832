//! What one shard of a search for cases has found, and how those of a whole search are merged.

use std::fmt::Write;

use oddball_shard::{SetError, Shard};
use serde::{Deserialize, Serialize};

use crate::run::judge::{Answer, Proof, RuledOut};
use crate::run::options::Options;
use crate::search::exhaustive;
use oddball_cubically::cases::Cases;
use oddball_cubically::codepage;

/// The outcome of a search for cases with [`Options::shard`], which Serde can store.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Stored", into = "Stored")]
pub struct ShardResult {
    shard: Shard,
    stored: Stored,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Stored {
    version: u32,
    split: u32,
    shard: String,
    cases: usize,
    /// A hash of the cases, the size of the cube and the rule for a last newline.
    fingerprint: String,
    program: Option<String>,
    length: Option<usize>,
    proved_shortest: bool,
    ruled_out_below: usize,
    ruled_out_over: Option<String>,
}

/// Why some results are not those of one whole search. Places in the list count from 0.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MergeError {
    /// Two results come from different searches.
    #[error("the results differ in {what}")]
    Differs {
        /// Their places.
        results: [usize; 2],
        /// What they disagree on.
        what: &'static str,
    },
    /// Two results are of the same shard.
    #[error("shard {shard} is repeated")]
    Repeated {
        /// Their places.
        results: [usize; 2],
        /// The shard.
        shard: Shard,
    },
    /// These shards have no result.
    #[error("{}", oddball_shard::describe_missing(.0))]
    Missing(Vec<Shard>),
}

impl From<ShardResult> for Stored {
    fn from(result: ShardResult) -> Stored {
        result.stored
    }
}

impl TryFrom<Stored> for ShardResult {
    type Error = String;

    fn try_from(stored: Stored) -> Result<ShardResult, String> {
        if stored.version != ShardResult::VERSION {
            return Err(format!("its version is {}, not {}", stored.version, ShardResult::VERSION));
        }
        let shard = Shard::parse(&stored.shard).map_err(|cause| cause.message)?;
        let result = ShardResult::of(shard, stored.clone());
        let is_whole = result.stored == stored
            && (stored.ruled_out_below == 0 || stored.ruled_out_over.is_some());
        if is_whole { Ok(result) } else { Err("its keys disagree".into()) }
    }
}

impl ShardResult {
    /// The version of the stored form, which is under its key `version`.
    pub const VERSION: u32 = 1;

    /// Records how a [`Golfer`](super::Golfer) with these cases and options stands.
    pub fn new(
        cases: &Cases,
        options: &Options,
        best: Option<&Answer>,
        ruled_out: Option<&RuledOut>,
    ) -> ShardResult {
        // Stored results depend on how cases are shown, so a test pins a fingerprint.
        let mut text = format!("{} {}\n", options.size, cases.tolerance());
        cases.iter().for_each(|case| writeln!(text, "{case}").expect("a string takes any text"));
        let stored = Stored {
            version: ShardResult::VERSION,
            split: exhaustive::SPLIT,
            shard: String::new(),
            cases: cases.len(),
            fingerprint: format!("{:032x}", twox_hash::XxHash3_128::oneshot(text.as_bytes())),
            program: best.map(|best| best.code.clone()),
            length: None,
            proved_shortest: false,
            ruled_out_below: ruled_out.map_or(0, |ruled_out| ruled_out.below),
            ruled_out_over: ruled_out.map(|ruled_out| ruled_out.commands.clone()),
        };
        ShardResult::of(options.shard, stored)
    }

    /// Fills in what follows from the rest.
    fn of(shard: Shard, mut stored: Stored) -> ShardResult {
        stored.shard = shard.to_string();
        stored.length = stored.program.as_deref().map(codepage::score);
        stored.proved_shortest = shard == Shard::WHOLE
            && stored.length.is_some_and(|length| length <= stored.ruled_out_below);
        ShardResult { shard, stored }
    }

    /// The result of the whole search. It takes each shard's word for what it searched.
    pub fn merge(results: &[ShardResult]) -> Result<ShardResult, MergeError> {
        let all = || results.iter().map(|result| &result.stored);
        let agree = |what, key: fn(&Stored) -> Option<String>| {
            let mut keys = all().map(key).enumerate().filter(|(_, key)| key.is_some());
            let Some((first, wanted)) = keys.next() else { return Ok(()) };
            let other = keys.find(|(_, key)| *key != wanted);
            other.map_or(Ok(()), |(other, _)| {
                Err(MergeError::Differs { results: [first, other], what })
            })
        };
        agree("the version of the split", |it| Some(it.split.to_string()))?;
        agree("their cases or their cube", |it| Some(it.fingerprint.clone()))?;
        agree("the programs that they tried", |it| it.ruled_out_over.clone())?;
        let shards = Vec::from_iter(results.iter().map(|result| result.shard));
        oddball_shard::check_complete(&shards).map_err(|error| match error {
            SetError::OtherCount(other) => {
                MergeError::Differs { results: [0, other], what: "the number of shards" }
            }
            SetError::Repeated(results) => {
                MergeError::Repeated { results, shard: shards[results[0]] }
            }
            SetError::Missing(shards) => MergeError::Missing(shards),
        })?;
        let best = all().filter_map(|it| it.length.zip(it.program.as_ref()));
        let best =
            best.min_by_key(|&(length, code)| (length, exhaustive::place_in_order(code), code));
        let weakest = all().min_by_key(|it| it.ruled_out_below).expect("no shard is missing");
        let program = best.map(|(_, code)| code.clone());
        Ok(ShardResult::of(Shard::WHOLE, Stored { program, ..weakest.clone() }))
    }

    /// How many cases the search had.
    pub fn cases(&self) -> usize {
        self.stored.cases
    }

    /// The shortest program that was found. Only a whole search proves it shortest.
    pub fn best(&self) -> Option<Answer> {
        let Stored { program, length, proved_shortest, ruled_out_over, .. } = self.stored.clone();
        let proof = ruled_out_over.filter(|_| proved_shortest).map(|commands| Proof { commands });
        Some(Answer { code: program?, length: length?, proof })
    }

    /// How far its exhaustive stage came.
    pub fn ruled_out(&self) -> Option<RuledOut> {
        let commands = self.stored.ruled_out_over.clone()?;
        Some(RuledOut { below: self.stored.ruled_out_below, commands, further: Vec::new() })
    }
}
