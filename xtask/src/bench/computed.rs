//! The computed suite: how soon `golf --text` reaches its target on texts that a loop can print.

use std::fs;

use anyhow::{Context, Result};
use serde_json::Value;

use super::Bench;
use super::golf::{check, golf};
use super::measure::{self, verdict};

const SECONDS: &str = "30";
/// The lengths to reach from the text alone, with no newline after it.
const TARGETS: [(&str, u64); 5] =
    [("fizzbuzz", 96), ("squares", 18), ("tabula-recta", 33), ("fibonacci", 33), ("beer", 520)];
/// The short programs for fibonacci add by counting, which takes more steps than the default allows.
const MAX_STEPS: &str = "100000000";

pub(super) fn run(bench: &Bench) -> Result<()> {
    let file = bench.scratch.path().join("text");
    for line in fs::read_to_string(crate::root().join("bench/golf-computed.jsonl"))?.lines() {
        let row: Value = serde_json::from_str(line)?;
        let name = row["name"].as_str().context("a text has no name")?;
        let (_, target) = TARGETS.iter().find(|it| it.0 == name).context("a text has no target")?;
        fs::write(&file, row["text"].as_str().context("a row has no text")?)?;
        let mut job = golf(bench, &file, &["--time", SECONDS, "--enough", &target.to_string()]);
        job.command.args(["--max-steps", MAX_STEPS]);
        let time = job.time()?;
        let (found, remark) = check(bench, &job, &file)?;
        let remark =
            format!("{remark}; spelt out {}: {}", row["before"], verdict(found <= *target));
        measure::print_alone(&format!("computed {name} to {target} bytes"), time, &remark);
    }
    Ok(())
}
