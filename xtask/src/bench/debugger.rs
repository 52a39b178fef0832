//! One step back after a long run, beside the run itself, which is what a replay would take.

use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::{Bench, measure};

const STEPS: &str = "50000000";
const TARGET: Duration = Duration::from_millis(100);

/// A name, an endless program and a size.
const WORKLOADS: [(&str, &str, &str); 5] = [
    ("turns and sums", "(R+0U⊕2)", "3"),
    ("printing", "(R+0%@1)", "3"),
    ("calls", "⇒R+0→ⓐ\n(f1?6U←ⓐ)", "3"),
    ("echoed turns", "p(R↫U)", "3"),
    ("20×20×20", "(R₃+0U)", "20"),
];

pub(super) fn run(bench: &Bench) -> Result<()> {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["build", "--release", "--quiet", "--example", "step_back"]);
    ensure!(cargo.current_dir(crate::root()).status()?.success(), "cannot build step_back");
    let example = bench.oddball.with_file_name("examples").join("step_back");
    for (name, code, size) in WORKLOADS {
        let output = Command::new(&example).args([code, size, STEPS]).output()?;
        ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        let text = String::from_utf8(output.stdout)?;
        let (run, back) = text.trim().split_once(' ').context("step_back printed no times")?;
        let run = Duration::from_secs_f64(run.parse()?);
        let back = Duration::from_secs_f64(back.parse()?);
        let target = run.div_duration_f64(TARGET);
        let remark = "the target is 100 ms after 50 million steps";
        measure::print_row(&format!("step back, {name}"), back, run, target, remark);
    }
    Ok(())
}
