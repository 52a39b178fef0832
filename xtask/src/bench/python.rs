//! The suites of compiled Python: well-known challenges beside the shortest known answers, and a
//! corpus of other people's programs.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use super::Bench;
use super::measure::{self, Job, verdict};

pub(super) const CORPUS: &str = env!("ODDBALL_PYTHON_CORPUS");
/// The time for each challenge.
const SECONDS: &str = "30";
/// The geometric mean of our length over the shortest known may be this at most.
const MAX_RATIO: f64 = 1.4;
/// The time for each program of the integer tier, after its first answer has been measured.
const CORPUS_SECONDS: &str = "10";
/// The share of each tier that must compile.
const SHARES: [(&str, f64); 3] = [("integer", 0.95), ("recursive", 0.6), ("sequence", 0.6)];
const MAX_FIRST_TIME: Duration = Duration::from_secs(1);
const MAX_FIRST_MEGABYTES: f64 = 200.0;
/// Any answer is short enough for this, so the search stops at its first.
const FIRST_ANSWER: [&str; 2] = ["--enough", "1000000000"];

/// A row, written out for the command line.
struct Task {
    name: String,
    python: PathBuf,
    cases: PathBuf,
}

pub(super) fn rows(path: &Path) -> Result<Vec<Value>> {
    let text =
        fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))?;
    text.lines().map(|line| Ok(serde_json::from_str(line)?)).collect()
}

impl Task {
    fn new(bench: &Bench, row: &Value) -> Result<Task> {
        let [python, cases] =
            ["program.py", "cases.toml"].map(|name| bench.scratch.path().join(name));
        fs::write(&python, row["program"].as_str().context("a row has no program")?)?;
        write_cases(&cases, row["cases"].as_array().context("a row has no cases")?)?;
        Ok(Task { name: row["name"].as_str().context("a row has no name")?.into(), python, cases })
    }

    /// The golfer is not shown the cases.
    fn golf(&self, bench: &Bench, arguments: &[&str]) -> Command {
        let mut command = bench.oddball(&["cubically", "golf", "--python"]);
        command.arg(&self.python).args(arguments);
        command
    }

    fn job(&self, bench: &Bench, arguments: &[&str]) -> Job {
        let stdout = bench.scratch.path().join("answer.cb");
        Job { command: self.golf(bench, arguments), stdin: None, stdout }
    }
}

/// Each pair has an input, and an output or a truth value.
pub(super) fn write_cases(path: &Path, pairs: &[Value]) -> Result<()> {
    // TOML's strings are written as JSON's are.
    let toml = pairs.iter().map(|pair| {
        let key = if pair[1].is_boolean() { "truthy" } else { "output" };
        format!("[[case]]\ninput = {}\n{key} = {}\n", pair[0], pair[1])
    });
    Ok(fs::write(path, String::from_iter(toml))?)
}

/// The length of an answer, and whether it passes the cases, also on the C interpreter.
pub(super) fn test(bench: &Bench, answer: &Path, cases: &Path) -> Result<(usize, bool)> {
    let mut test = bench.oddball(&["cubically", "test", "--json", "--max-steps", "1000000000"]);
    test.arg(answer).arg("--cases").arg(cases);
    if let Some(peer) = &bench.peer {
        test.arg("--against").arg(peer);
    }
    let output = test.output()?;
    let report: Value = serde_json::from_slice(&output.stdout)
        .with_context(|| String::from_utf8_lossy(&output.stderr).into_owned())?;
    let bytes = report["bytes"].as_u64().context("the report has no length")?;
    Ok((bytes as usize, output.status.success()))
}

pub(super) fn challenges(bench: &Bench) -> Result<()> {
    let (mut logarithms, mut total) = (Vec::new(), Duration::ZERO);
    for row in rows(&crate::root().join("bench/golf-python.jsonl"))? {
        let task = Task::new(bench, &row)?;
        let known = row["known"].as_str().context("a row has no known answer")?.chars().count();
        let mut job = task.job(bench, &["--time", SECONDS]);
        let time = job.time()?;
        let (length, is_right) = test(bench, &job.stdout, &task.cases)?;
        ensure!(is_right, "the answer to {} is wrong", task.name);
        let ratio = length as f64 / known as f64;
        let remark = format!("{length} bytes{}; known {known}: {ratio:.2}×", bench.on_peer());
        measure::print_alone(&format!("python {}", task.name), time, &remark);
        logarithms.push(ratio.ln());
        total += time;
    }
    let mean = (logarithms.iter().sum::<f64>() / logarithms.len() as f64).exp();
    let remark = format!("{mean:.3}× known; at most {MAX_RATIO}: {}", verdict(mean <= MAX_RATIO));
    measure::print_alone("python, geometric mean", total, &remark);
    Ok(())
}

#[derive(Default)]
struct Tier {
    programs: usize,
    compiled: usize,
    wrong: usize,
    length: usize,
    slowest: Duration,
    megabytes: Option<f64>,
}

/// First answers: what compiles, whether it is right, and what it takes.
pub(super) fn corpus(bench: &Bench) -> Result<()> {
    let mut tiers: BTreeMap<String, Tier> = BTreeMap::new();
    for row in rows(CORPUS.as_ref())? {
        let task = Task::new(bench, &row)?;
        let tier = tiers.entry(row["tier"].as_str().unwrap_or_default().into()).or_default();
        tier.programs += 1;
        let output = task.golf(bench, &FIRST_ANSWER).output()?;
        if !output.status.success() {
            let message = String::from_utf8_lossy(&output.stderr);
            println!("corpus {} is refused: {}", task.name, message.lines().next().unwrap_or(""));
            continue;
        }
        let mut job = task.job(bench, &FIRST_ANSWER);
        let (megabytes, time) = (job.peak_megabytes()?, job.time()?);
        let (length, is_right) = test(bench, &job.stdout, &task.cases)?;
        if !is_right || time > MAX_FIRST_TIME {
            let remark =
                if is_right { "a slow first answer" } else { "WRONG, or too slow on a case" };
            measure::print_alone(&format!("corpus {}", task.name), time, remark);
        }
        (tier.compiled, tier.wrong) = (tier.compiled + 1, tier.wrong + usize::from(!is_right));
        (tier.length, tier.slowest) = (tier.length + length, tier.slowest.max(time));
        tier.megabytes = megabytes.map(|used| used.max(tier.megabytes.unwrap_or(0.0)));
    }
    for (name, share) in SHARES {
        let Tier { programs, compiled, wrong, length, slowest, megabytes } = tiers[name];
        let is_met = compiled as f64 >= share * programs as f64 && wrong == 0;
        let remark = format!(
            "{compiled} of {programs} compile, {wrong} wrong{}; {:.0}%, none wrong: {}",
            bench.on_peer(),
            share * 100.0,
            verdict(is_met)
        );
        println!("corpus, {name} tier: {remark}");
        let is_met =
            slowest <= MAX_FIRST_TIME && megabytes.is_none_or(|m| m <= MAX_FIRST_MEGABYTES);
        let memory = megabytes.map_or_else(String::new, |most| format!(", at most {most:.0} MB"));
        let remark = format!("{length} bytes in all{memory}: {}", verdict(is_met));
        measure::print_alone("  the slowest first answer", slowest, &remark);
    }
    Ok(())
}

/// The total length of the integer tier, after some seconds on each program.
pub(super) fn corpus_golfed(bench: &Bench) -> Result<()> {
    let (mut programs, mut length, mut total) = (0, 0, Duration::ZERO);
    for row in rows(CORPUS.as_ref())?.iter().filter(|row| row["tier"] == "integer") {
        let task = Task::new(bench, row)?;
        if task.golf(bench, &FIRST_ANSWER).output()?.status.success() {
            let mut job = task.job(bench, &["--time", CORPUS_SECONDS]);
            total += job.time()?;
            let (bytes, is_right) = test(bench, &job.stdout, &task.cases)?;
            if !is_right {
                println!("corpus {} is WRONG, or too slow on a case", task.name);
            }
            (programs, length) = (programs + 1, length + bytes);
        }
    }
    let remark = format!("{length} bytes for {programs} programs{}", bench.on_peer());
    measure::print_alone(&format!("integer tier, {CORPUS_SECONDS} s each"), total, &remark);
    Ok(())
}
