//! `oddball cubically merge`.

use std::path::PathBuf;

use clap::Args;
use oddball_cubically::SyntaxError;
use oddball_cubically_golf::{Answer, MergeError, ShardResult};
use serde_json::Value;

use super::summary;
use crate::failure::{Failure, Outcome, note};
use crate::input::Source;
use crate::output;
use crate::plural::counted;

/// A million shards' results fit in this many bytes.
const FILE_LIMIT: usize = 1 << 30;
const NO_RESULT: &str = "this is not a shard's result, as `golf --shard` prints it";

#[derive(Args)]
pub(crate) struct Arguments {
    /// What `golf --shard` printed, in any order; a file may hold several, and - is stdin
    #[arg(required = true, value_name = "RESULT.json")]
    results: Vec<PathBuf>,
    /// Print the result of the whole search as JSON, in the form of a shard's
    #[arg(long)]
    json: bool,
    /// Write to this file instead of stdout
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub(crate) fn run(arguments: &Arguments) -> Outcome {
    let (mut results, mut names) = (Vec::new(), Vec::new());
    for path in &arguments.results {
        let source = Source::read(Some(path), FILE_LIMIT)?;
        results.extend(source.parse(parse_all)?);
        names.resize(results.len(), source.name);
    }
    let whole = ShardResult::merge(&results).map_err(|error| match error {
        MergeError::Differs { results: [first, second], .. }
        | MergeError::Repeated { results: [first, second], .. } => {
            Failure::bad_input(format_args!("{error} (see {} and {})", names[first], names[second]))
        }
        MergeError::Contradicts { result, .. } => {
            Failure::bad_input(format_args!("{error} (see {})", names[result]))
        }
        MergeError::Missing(_) => Failure::bad_input(error),
    })?;
    let (best, ruled_out) = (whole.best(), whole.ruled_out());
    let code = best.as_ref().map(Answer::file);
    if let Some(text) = if arguments.json { Some(to_json(&whole) + "\n") } else { code } {
        output::save(arguments.output.as_deref(), text)?;
    }
    let best = best.ok_or_else(|| Failure::failed(summary::no_program(ruled_out.as_ref())))?;
    let (length, cases) = (counted(best.length, "byte"), counted(whole.cases(), "case"));
    note(format_args!("{length}, passes {cases}{}", summary::bound(&best, ruled_out.as_ref())));
    Ok(())
}

pub(super) fn to_json(result: &ShardResult) -> String {
    serde_json::to_string(result).expect("a result is plain data")
}

/// Reads one or more results.
fn parse_all(text: &str) -> Result<Vec<ShardResult>, SyntaxError> {
    let mut values = serde_json::Deserializer::from_str(text).into_iter();
    let mut results = Vec::new();
    loop {
        let start = text.len() - text[values.byte_offset()..].trim_start().len();
        let result = match values.next() {
            Some(Ok(value)) => from_value(value),
            Some(Err(cause)) if cause.is_eof() => Err("this result is cut short".into()),
            Some(Err(_)) => Err(NO_RESULT.into()),
            None if results.is_empty() => Err("there is no result here".into()),
            None => return Ok(results),
        };
        results.push(result.map_err(|message| SyntaxError::new(message, start..start))?);
    }
}

fn from_value(value: Value) -> Result<ShardResult, String> {
    match value["version"].as_u64().filter(|_| value.get("fingerprint").is_some()) {
        Some(version) if version == u64::from(ShardResult::VERSION) => {
            serde_json::from_value(value)
                .map_err(|cause| format!("this result is damaged: {cause}"))
        }
        Some(version) => {
            Err(format!("this is version {version} of the format, which this release cannot read"))
        }
        None => Err(NO_RESULT.into()),
    }
}
