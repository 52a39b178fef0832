//! What a search or shard found, and the joining of shards.

use oddball_shard::{SetError, Shard, check_complete, describe_missing};

use super::options::SearchOptions;
use super::{Progress, tasks};
use crate::{Program, Puzzle};

/// The result of a search.
///
/// A shard's report holds the shortest solutions of its own part, which another shard may beat.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Report {
    pub(super) puzzle: Puzzle,
    pub(super) options: SearchOptions,
    pub(super) solutions: Vec<Program>,
    /// The version of the rule that gave the shard its pairs.
    pub(super) split: u32,
    pub(super) further: Option<Puzzle>,
    pub(super) stopped_at: Option<usize>,
}

/// Why some reports are not the parts of one search.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MergeError {
    /// There are none.
    #[error("there are no results to merge")]
    Empty,
    /// A report is of another search than the first one.
    #[error("the results differ in {what}")]
    Differs {
        /// Which report, from 0.
        report: usize,
        /// What differs, such as `their puzzle`.
        what: &'static str,
    },
    /// A report's shard was cut by another rule than the first one's, so they do not fit together.
    #[error("one result has version {} of the split, and another version {}", .versions[1], .versions[0])]
    Split {
        /// Which report, from 0.
        report: usize,
        /// The first report's version, and this one's.
        versions: [u32; 2],
    },
    /// Two reports are of the same shard.
    #[error("shard {shard} is repeated")]
    Repeated {
        /// Which reports, from 0.
        reports: [usize; 2],
        /// Their shard.
        shard: Shard,
    },
    /// Some shards have no report.
    #[error("{}", describe_missing(.0))]
    Missing(Vec<Shard>),
}

impl Report {
    /// What a search has to show if it is stopped after this progress, or before any.
    pub fn unfinished(
        puzzle: Puzzle,
        options: SearchOptions,
        progress: Option<Progress>,
    ) -> Report {
        let (length, solutions) = progress.map(|it| (it.length, it.solutions)).unwrap_or_default();
        let (split, stopped_at) = (tasks::SPLIT, Some(length));
        Report { puzzle, options, solutions, split, further: None, stopped_at }
    }

    /// The length that an unfinished search was trying. Only the pairs below it are all ruled out.
    pub fn stopped_at(&self) -> Option<usize> {
        self.stopped_at
    }

    /// Which part of the whole search this is.
    pub fn shard(&self) -> Shard {
        self.options.shard
    }

    /// Whether `other` is of the same search, and knows nothing that this one does not.
    pub fn covers(&self, other: &Report) -> bool {
        let reach = |it: &Report| (it.stopped_at.unwrap_or(usize::MAX), it.solutions.len());
        (&self.puzzle, self.options, self.split) == (&other.puzzle, other.options, other.split)
            && reach(self) >= reach(other)
    }

    /// The length of the solutions. If the search has finished, every shorter pair fails, and if
    /// this is `None`, so does every pair up to [`Report::max_length`].
    pub fn length(&self) -> Option<usize> {
        self.solutions.first().map(Program::length)
    }

    /// The shortest solutions in byte order, or only the first of them, as the options asked.
    pub fn solutions(&self) -> &[Program] {
        &self.solutions
    }

    /// The greatest length that the search was to try.
    pub fn max_length(&self) -> usize {
        self.options.max_length
    }

    /// Adds cases that the search did not see, such as [`PuzzleDraft::further`](crate::PuzzleDraft::further)
    /// gives. [`Report::to_json`] then marks each solution with whether it passes those too.
    #[must_use]
    pub fn with_further(self, further: Puzzle) -> Report {
        Report { further: Some(further), ..self }
    }

    /// Joins the reports of all of a search's shards, in any order, into that of the whole search.
    ///
    /// They may have any version of the split, as long as all have the same.
    pub fn merge(reports: &[Report]) -> Result<Report, MergeError> {
        let first = reports.first().ok_or(MergeError::Empty)?;
        for (report, Report { puzzle, options, split, further, .. }) in reports.iter().enumerate() {
            if *split != first.split {
                return Err(MergeError::Split { report, versions: [first.split, *split] });
            }
            let differences = [
                (*puzzle != first.puzzle, "their puzzle"),
                (*further != first.further, "their options: the further cases"),
                (options.all != first.options.all, "their options: only one has all the solutions"),
                (
                    options.max_length != first.options.max_length,
                    "their options: the maximum length",
                ),
            ];
            if let Some(&(_, what)) = differences.iter().find(|difference| difference.0) {
                return Err(MergeError::Differs { report, what });
            }
        }
        let shards: Vec<Shard> = reports.iter().map(|report| report.options.shard).collect();
        check_complete(&shards).map_err(|error| match error {
            SetError::OtherCount(report) => {
                MergeError::Differs { report, what: "the number of shards" }
            }
            SetError::Repeated(reports) => {
                MergeError::Repeated { reports, shard: shards[reports[0]] }
            }
            SetError::Missing(shards) => MergeError::Missing(shards),
        })?;
        let shortest = reports.iter().filter_map(Report::length).min();
        let best = reports.iter().filter(|report| report.length() == shortest);
        let mut solutions: Vec<_> = best.flat_map(|report| report.solutions.clone()).collect();
        solutions.sort();
        solutions.dedup();
        if !first.options.all {
            solutions.truncate(1);
        }
        let options = first.options.shard(Shard::WHOLE);
        // A shard that stopped beyond the shortest solutions had done all that matters.
        let stopped_at = reports.iter().filter_map(Report::stopped_at).min();
        let stopped_at = stopped_at.filter(|&length| length <= shortest.unwrap_or(usize::MAX));
        Ok(Report { options, solutions, stopped_at, ..first.clone() })
    }
}
