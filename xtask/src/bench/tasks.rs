//! The tasks suite: how soon the golfer reaches the shortest known program for each set of cases.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use super::Bench;
use super::measure::{self, verdict};

const SECONDS: &str = "30";
/// A known program of up to this many bytes must be matched from the cases alone.
const MUST_REACH: usize = 11;
/// One of up to this many is tried for. Longer ones come from templates.
const MAY_REACH: usize = 30;

/// What a search has printed, and how long it took.
struct Found {
    report: Option<Value>,
    time: Duration,
}

pub(super) fn run(bench: &Bench) -> Result<()> {
    let mut gates = Gates::default();
    for line in fs::read_to_string(crate::root().join("bench/golf-tasks.jsonl"))?.lines() {
        let row: Value = serde_json::from_str(line)?;
        let name = row["name"].as_str().context("a task has no name")?;
        let known = row["known"].as_str().context("a task has no known program")?.chars().count();
        let cases = write_cases(bench, &row)?;
        let enough = known.to_string();
        if name.starts_with("gate-") {
            gates.add(known, &golf(bench, &cases, &[])?);
            continue;
        }
        let start = row["start"].as_str();
        if known <= MUST_REACH || known <= MAY_REACH && start.is_none() {
            let found = golf(bench, &cases, &["--enough", &enough])?;
            print(bench, &format!("task {name}"), &found, known, known <= MUST_REACH);
        }
        if let Some(start) = start {
            let file = cases.with_file_name("start.cb");
            fs::write(&file, start)?;
            // A start may rely on how its inputs end, as that for digit-sum does.
            let from = ["--exact-input", "--enough", &enough, "--from", &file.to_string_lossy()];
            let found = golf(bench, &cases, &from)?;
            print(bench, &format!("task {name}, --from"), &found, known, true);
        }
    }
    gates.print(bench);
    Ok(())
}

/// Writes a row's cases as TOML, whose strings and truth values are written as JSON's are.
fn write_cases(bench: &Bench, row: &Value) -> Result<PathBuf> {
    let mut toml = String::new();
    for case in row["cases"].as_array().context("a task has no cases")? {
        toml += "[[case]]\n";
        for (key, value) in case.as_object().context("a case is not an object")? {
            toml += &format!("{key} = {value}\n");
        }
    }
    let path = bench.scratch.path().join("cases.toml");
    fs::write(&path, toml)?;
    Ok(path)
}

/// Searches, and has `test` check the answer, on the C interpreter too if there is one.
fn golf(bench: &Bench, cases: &Path, arguments: &[&str]) -> Result<Found> {
    let mut command = bench.oddball(&["cubically", "golf", "--json", "--time", SECONDS, "--cases"]);
    let start = Instant::now();
    let output = command.arg(cases).args(arguments).output()?;
    let time = start.elapsed();
    if output.status.code() == Some(1) {
        return Ok(Found { report: None, time });
    }
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let report: Value = serde_json::from_slice(&output.stdout)?;
    let program = report["program"].as_str().context("the report has no program")?;
    let mut test = bench.oddball(&["cubically", "test", "-e", program, "--cases"]);
    test.arg(cases);
    if let Some(peer) = &bench.peer {
        test.arg("--against").arg(peer);
    }
    let tested = test.output()?;
    ensure!(tested.status.success(), "{program}: {}", String::from_utf8_lossy(&tested.stdout));
    Ok(Found { report: Some(report), time })
}

impl Found {
    fn length(&self) -> Option<usize> {
        Some(self.report.as_ref()?["length"].as_u64()? as usize)
    }
}

fn print(bench: &Bench, name: &str, found: &Found, known: usize, is_target: bool) {
    let answer = match (&found.report, found.length()) {
        (Some(report), Some(length)) => {
            format!(
                "{length} bytes, {}{}",
                report["program"].as_str().unwrap_or(""),
                bench.on_peer()
            )
        }
        _ => "nothing found".into(),
    };
    let is_met = found.length().is_some_and(|length| length <= known);
    let verdict = if is_met || is_target { verdict(is_met) } else { "not reached" };
    measure::print_alone(name, found.time, &format!("{answer}; at most {known}: {verdict}"));
}

/// The logic gates are scored together, and each search runs until it has its proof.
#[derive(Default)]
struct Gates {
    count: usize,
    proved: usize,
    known: usize,
    length: usize,
    time: Duration,
}

impl Gates {
    fn add(&mut self, known: usize, found: &Found) {
        self.count += 1;
        self.proved += usize::from(
            found.report.as_ref().is_some_and(|report| report["proved_shortest"] == true),
        );
        self.known += known;
        self.length += found.length().unwrap_or(0);
        self.time += found.time;
    }

    fn print(&self, bench: &Bench) {
        let Gates { count, proved, known, length, time } = *self;
        let verdict = verdict(proved == count && length <= known);
        let remark = format!(
            "{length} bytes, {proved} proved{}; at most {known}, all proved: {verdict}",
            bench.on_peer()
        );
        measure::print_alone(&format!("the {count} gates"), time, &remark);
    }
}
