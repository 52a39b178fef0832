//! The golf suite: how soon the golfer matches the plain beam, and what it finds in a set time.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use super::Bench;
use super::measure::{self, Job, verdict};

/// The width at which the plain beam reaches each text's `baseline`.
const BASELINE_WIDTH: &str = "10000";
const SPEED_UP: f64 = 20.0;
const SECONDS: &str = "10";
/// The lengths to reach in that time, where they are below the baseline.
const TARGETS: [(&str, u64); 5] =
    [("birthday", 200), ("spaced-digits", 600), ("terza-rima", 20), ("ascii", 15), ("prose", 735)];

/// The long text is the start of this file, which Debian and its kin have.
const LONG_TEXT: &str = "/usr/share/common-licenses/GPL-3";
const LONG_BYTES: usize = 10_000;
const LONG_SECONDS: &str = "30";
const LONG_TARGET: u64 = 30_500;
const LONG_MEGABYTES: f64 = 1000.0;

pub(super) fn run(bench: &Bench) -> Result<()> {
    let baseline = bench.baseline("golf_baseline", &["-C", "target-cpu=native"])?;
    let file = bench.scratch.path().join("text");
    for line in fs::read_to_string(crate::root().join("bench/golf-texts.jsonl"))?.lines() {
        let row: Value = serde_json::from_str(line)?;
        let name = row["name"].as_str().context("a text has no name")?;
        let length = row["baseline"].as_u64().context("a text has no baseline")?;
        fs::write(&file, row["text"].as_str().context("a row has no text")?)?;

        let mut plain = Command::new(&baseline);
        plain.arg(&file).arg(BASELINE_WIDTH);
        let plain_time =
            Job { command: plain, stdin: None, stdout: file.with_extension("plain") }.time()?;
        let mut job = golf(bench, &file, &["--time", "60", "--enough", &length.to_string()]);
        let [time] = measure::race(3, [&mut job])?;
        let (found, remark) = check(bench, &job, &file)?;
        ensure!(found <= length, "{name}: {found} bytes do not match the plain beam's {length}");
        measure::print_row(
            &format!("golf {name} to {length} bytes"),
            time,
            plain_time,
            SPEED_UP,
            &remark,
        );

        let target =
            TARGETS.iter().find(|target| target.0 == name).map_or(length, |target| target.1);
        let mut job = golf(bench, &file, &["--time", SECONDS]);
        let time = job.time()?;
        let (found, remark) = check(bench, &job, &file)?;
        let remark = format!("{remark}; at most {target}: {}", verdict(found <= target));
        measure::print_alone(&format!("golf {name}, --time {SECONDS}"), time, &remark);
    }
    long_text(bench, &file)
}

fn long_text(bench: &Bench, file: &Path) -> Result<()> {
    let Ok(mut text) = fs::read(LONG_TEXT) else {
        println!("golf: there is no {LONG_TEXT}, so the long text is left out");
        return Ok(());
    };
    text.truncate(LONG_BYTES);
    fs::write(file, text)?;
    let mut job = golf(bench, file, &["--time", LONG_SECONDS]);
    let start = std::time::Instant::now();
    let megabytes = job.peak_megabytes()?;
    let time = if megabytes.is_some() { start.elapsed() } else { job.time()? };
    let (found, mut remark) = check(bench, &job, file)?;
    remark += &format!("; at most {LONG_TARGET}: {}", verdict(found <= LONG_TARGET));
    if let Some(megabytes) = megabytes {
        remark +=
            &format!("; {megabytes:.0} MB, under 1 GB: {}", verdict(megabytes < LONG_MEGABYTES));
    }
    measure::print_alone(&format!("golf GPL-3, --time {LONG_SECONDS}"), time, &remark);
    Ok(())
}

pub(super) fn golf(bench: &Bench, file: &Path, arguments: &[&str]) -> Job {
    let mut command = bench.oddball(&["cubically", "golf", "--json", "--file"]);
    command.arg(file).args(arguments);
    Job { command, stdin: None, stdout: file.with_extension("json") }
}

/// The length that a job has found and a remark on it, once the C interpreter, if there is one,
/// has printed the text with it.
pub(super) fn check(bench: &Bench, job: &Job, text: &Path) -> Result<(u64, String)> {
    let report: Value = serde_json::from_slice(&job.output()?)?;
    let field =
        |name: &str| report[name].as_f64().with_context(|| format!("the report has no {name}"));
    let (length, rate) = (field("length")? as u64, field("states")? / field("seconds")? / 1e6);
    if let Some(peer) = &bench.peer {
        let program = text.with_extension("cb");
        fs::write(&program, report["program"].as_str().context("the report has no program")?)?;
        let output = Command::new(peer).arg("fu").arg(&program).stdin(Stdio::null()).output()?;
        ensure!(
            output.stdout == fs::read(text)?,
            "the C interpreter misprints {}",
            report["program"]
        );
    }
    Ok((length, format!("{length} bytes, {rate:.1} M states/s{}", bench.on_peer())))
}
