//! `oddball twotime merge`.

use std::path::PathBuf;

use clap::Args;
use oddball_twotime::{MergeError, Report};

use crate::failure::{Failure, Outcome};
use crate::input::Source;
use crate::plural::counted;

/// Each result lists its cases, which can take megabytes, and one file may hold many results.
pub(super) const RESULTS_LIMIT: usize = 256 << 20;

#[derive(Args)]
pub(crate) struct Arguments {
    /// What the shards printed, in any order; a file may hold several, and - is stdin
    #[arg(required = true, value_name = "RESULT.json")]
    results: Vec<PathBuf>,
    /// Write to this file instead of stdout
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub(super) fn run(arguments: Arguments) -> Outcome {
    let (mut reports, mut names) = (Vec::new(), Vec::new());
    for path in &arguments.results {
        let source = Source::read(Some(path), RESULTS_LIMIT)?;
        reports.extend(source.parse(Report::parse_all)?);
        names.resize(reports.len(), source.name);
    }
    let whole = Report::merge(&reports).map_err(|error| {
        let [first, second] = match error {
            MergeError::Differs { report, .. } | MergeError::Split { report, .. } => [0, report],
            MergeError::Repeated { reports, .. } => reports,
            _ => return Failure::bad_input(error),
        };
        Failure::bad_input(format_args!("{error} (see {} and {})", names[first], names[second]))
    })?;
    let path = arguments.output.as_deref();
    crate::output::save(path, whole.to_json() + "\n")?;
    if let Some(length) = whole.stopped_at() {
        let shortest = whole.length().unwrap_or(usize::MAX);
        let is_short = |it: &&Report| it.stopped_at().is_some_and(|length| length <= shortest);
        let shards =
            Vec::from_iter(reports.iter().filter(is_short).map(|it| it.shard().to_string()));
        return Err(Failure::bad_input(format_args!(
            "the search is unfinished, and only the pairs below {} are ruled out. Run the \
             interrupted shards again: {}",
            counted(length, "byte"),
            shards.join(", ")
        )));
    }
    super::search::verdict(&whole)
}
