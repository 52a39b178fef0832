//! The templates suite: how soon each template of entries/templates has a first answer, and how
//! soon one of its target length.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use super::Bench;
use super::measure::{self, Job, verdict};

const SECONDS: &str = "30";
const FIRST_ANSWER: Duration = Duration::from_secs(1);
/// Each template with its target in bytes, and inputs on which to compare it with its answer.
const TEMPLATES: [(&str, u64, &[&str]); 5] = [
    ("fizzbuzz", 70, &[""]),
    ("squares", 15, &[""]),
    ("tabula-recta", 27, &[""]),
    ("fahrenheit", 14, &["100", "-40", "37"]),
    ("android", 405, &["C", "D", "E", "F", "G", "H", "I", "J", "K", "L", "M", "N", "O", "Z"]),
];

pub(super) fn run(bench: &Bench) -> Result<()> {
    for (name, target, inputs) in TEMPLATES {
        let template = crate::root().join(format!("entries/templates/{name}.template"));
        let (time, length) = compile(bench, &template, &["--time", "0"], inputs)?;
        let remark = format!("{length} bytes; within a second: {}", verdict(time <= FIRST_ANSWER));
        measure::print_alone(&format!("template {name}, first"), time, &remark);

        let enough = ["--time", SECONDS, "--enough", &target.to_string()];
        let (time, length) = compile(bench, &template, &enough, inputs)?;
        let on_c = bench.on_peer();
        let remark =
            format!("{length} bytes{on_c}; at most {target}: {}", verdict(length <= target));
        measure::print_alone(&format!("template {name} to {target}"), time, &remark);
    }
    Ok(())
}

/// The time and the length of a compilation, once its program has printed what the template does.
/// It runs on the C interpreter if there is one.
fn compile(
    bench: &Bench,
    template: &Path,
    arguments: &[&str],
    inputs: &[&str],
) -> Result<(Duration, u64)> {
    let file = |name: &str| bench.scratch.path().join(name);
    let mut command = bench.oddball(&["cubically", "golf", "--json", "--template"]);
    command.arg(template).args(arguments);
    let mut job = Job { command, stdin: None, stdout: file("report") };
    let time = job.time()?;
    let report: Value = serde_json::from_slice(&job.output()?)?;
    let code = report["program"].as_str().context("the report has no program")?;
    fs::write(file("program"), code)?;
    let printed = |mut command: Command, program: &Path| {
        command.arg(program).current_dir(bench.scratch.path());
        let mut job = Job { command, stdin: Some(file("input")), stdout: file("output") };
        job.time().and_then(|_| job.output())
    };
    for input in inputs {
        fs::write(file("input"), input)?;
        let interpreter = match &bench.peer {
            Some(peer) => {
                let mut command = Command::new(std::path::absolute(peer)?);
                command.arg("fu");
                command
            }
            None => bench.oddball(&["cubically", "run"]),
        };
        let wanted = printed(bench.oddball(&["cubically", "run", "--template"]), template)?;
        ensure!(printed(interpreter, &file("program"))? == wanted, "{code} is wrong on {input:?}");
    }
    Ok((time, report["length"].as_u64().context("the report has no length")?))
}
