//! What one shard of a search for cases has found, and how those of a whole search are merged.

use std::fmt::Write;

use oddball_cubically::cases::Case;
use oddball_cubically::codepage;
use oddball_shard::{SetError, Shard};
use serde::{Deserialize, Serialize};

use crate::search::exhaustive;
use crate::spec::judge::{Answer, Judge, RuledOut, Scope};

/// The scope of a result that does not give it in plain words.
const FIRST_SCOPE: &str = "programs with short loops, no functions and no count above 99";

/// The outcome of a search for cases with [`Options::shard`](crate::Options::shard), which Serde can store.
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
    /// A hash of the further cases that were made from those.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    further_cases: Option<String>,
    program: Option<String>,
    length: Option<usize>,
    proved_shortest: bool,
    ruled_out_below: usize,
    ruled_out_over: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    ruled_out_among: Option<String>,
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
    /// A result has a program that it, or the shard whose part that is, claims to have ruled out.
    #[error("the results rule out a program of {length} bytes that one of them has found")]
    Contradicts {
        /// The place of the result that has the program.
        result: usize,
        /// The program's length.
        length: usize,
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
        let could_be_proved =
            shard == Shard::WHOLE && stored.length <= Some(stored.ruled_out_below);
        let is_whole = result.stored.length == stored.length
            && (could_be_proved && stored.length.is_some() || !stored.proved_shortest)
            && stored.ruled_out_below <= exhaustive::MAX_LENGTH + 1
            && (stored.ruled_out_below == 0 || stored.ruled_out_over.is_some());
        if is_whole { Ok(result) } else { Err("its keys disagree".into()) }
    }
}

impl ShardResult {
    /// The version of the stored form, which is under its key `version`.
    pub const VERSION: u32 = 1;

    /// Records how a search stands.
    pub(crate) fn new(judge: &Judge, shard: Shard) -> ShardResult {
        // Stored results depend on how cases are shown, so a test pins a fingerprint.
        let hash = |mut text: String, cases: &[Case]| {
            cases
                .iter()
                .for_each(|case| writeln!(text, "{case}").expect("a string takes any text"));
            format!("{:032x}", twox_hash::XxHash3_128::oneshot(text.as_bytes()))
        };
        let (spec, best, ruled_out) = (judge.spec(), judge.best(), judge.ruled_out());
        let (given, further) = spec.cases.split_at(spec.evidence.cases);
        let scope = ruled_out.as_ref().map(|ruled_out| &ruled_out.scope);
        let stored = Stored {
            version: ShardResult::VERSION,
            split: exhaustive::SPLIT,
            shard: String::new(),
            cases: given.len(),
            fingerprint: hash(format!("{} {}\n", spec.start.size(), spec.cases.tolerance()), given),
            further_cases: Some(hash(String::new(), further)),
            program: best.map(|best| best.code),
            length: None,
            proved_shortest: false,
            ruled_out_below: ruled_out.as_ref().map_or(0, |ruled_out| ruled_out.below),
            ruled_out_over: scope.map(|scope| scope.commands.clone()),
            ruled_out_among: scope.map(|scope| scope.summary.clone()),
        };
        ShardResult::of(shard, stored)
    }

    /// Fills in what follows from the rest.
    fn of(shard: Shard, mut stored: Stored) -> ShardResult {
        stored.shard = shard.to_string();
        stored.length = stored.program.as_deref().map(codepage::score);
        let mut result = ShardResult { shard, stored };
        let Stored { program, length, ruled_out_below, .. } = &result.stored;
        result.stored.proved_shortest = shard == Shard::WHOLE
            && *length == Some(*ruled_out_below)
            && program.as_ref().is_some_and(|code| result.tries(code));
        result
    }

    /// Whether its exhaustive stage would come to this program.
    fn tries(&self, code: &str) -> bool {
        let scope = self.stored.ruled_out_over.as_ref();
        scope.is_some_and(|scope| exhaustive::is_tried(code, scope, self.shard))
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
        agree("the cases that the golfer added", |it| it.further_cases.clone())?;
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
        for (result, Stored { program, length, .. }) in all().enumerate() {
            if let (Some(code), Some(length)) = (program, *length)
                && results
                    .iter()
                    .any(|other| length < other.stored.ruled_out_below && other.tries(code))
            {
                return Err(MergeError::Contradicts { result, length });
            }
        }
        let best = all().filter_map(|it| it.length.zip(it.program.as_ref()));
        let best =
            best.min_by_key(|&(length, code)| (length, exhaustive::place_in_order(code), code));
        let weakest = all().min_by_key(|it| it.ruled_out_below).expect("no shard is missing");
        let program = best.map(|(_, code)| code.clone());
        let has_words = all().all(|it| it.ruled_out_among.is_some());
        let ruled_out_among = weakest.ruled_out_among.clone().filter(|_| has_words);
        Ok(ShardResult::of(Shard::WHOLE, Stored { program, ruled_out_among, ..weakest.clone() }))
    }

    /// How many cases the search had.
    pub fn cases(&self) -> usize {
        self.stored.cases
    }

    /// The shortest program that was found. Only a whole search proves it shortest.
    pub fn best(&self) -> Option<Answer> {
        let (code, length) = self.stored.program.clone().zip(self.stored.length)?;
        let proof = self.ruled_out().filter(|_| self.stored.proved_shortest).map(|all| all.scope);
        // The cases are not at hand, and a function may return at a last newline.
        let allows_newline = !code.contains('⇒') && !code.ends_with('\n');
        Some(Answer { code, length, allows_newline, steps: 0, fitted_inputs: None, proof })
    }

    /// How far its exhaustive stage came.
    pub fn ruled_out(&self) -> Option<RuledOut> {
        let Stored { length, ruled_out_below, ruled_out_over, ruled_out_among, .. } =
            self.stored.clone();
        let summary = ruled_out_among.unwrap_or_else(|| FIRST_SCOPE.into());
        let below = ruled_out_below.min(length.unwrap_or(usize::MAX));
        Some(RuledOut {
            below,
            scope: Scope { summary, commands: ruled_out_over? },
            further: Vec::new(),
        })
    }
}
