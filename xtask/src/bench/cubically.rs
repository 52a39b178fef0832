//! Cubically beside the C interpreter, and beside the same loops in Rust. All must print the same
//! into a pipe.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use super::Bench;
use super::measure::{self, Job};

const ROUNDS: usize = 7;
const MEDIAN_SPEED_UP: f64 = 100.0;
/// How the baseline exits if it has no such loop.
const NO_LOOP: i32 = 3;
const STRAIGHT_TURNS: usize = 800_000;
/// These give the C interpreter about a second's work.
const TEXT_BYTES: usize = 2_000_000;
const NUMBERS: usize = 40_000;

struct Workload {
    name: String,
    program: String,
    stdin: String,
    size: String,
    /// The speed-up to reach.
    ratio: f64,
}

fn workloads() -> Result<Vec<Workload>> {
    let rows = fs::read_to_string(crate::root().join("bench/cubically-workloads.jsonl"))?;
    let parse = |line: &str| {
        let row: Value = serde_json::from_str(line).ok()?;
        let text = |field: &str| row[field].as_str().map(String::from);
        let (size, ratio) = (row["size"].to_string(), row["ratio"].as_f64()?);
        Some(Workload {
            name: text("name")?,
            program: text("program")?,
            stdin: text("stdin")?,
            size,
            ratio,
        })
    };
    rows.lines().map(|line| parse(line).with_context(|| format!("bad workload: {line}"))).collect()
}

/// Programs whose text or input is too long for the file, and others of the sorts that it has.
fn more_workloads() -> [Workload; 7] {
    let workload = |name: &str, program: &str, stdin: &str, ratio| Workload {
        name: name.into(),
        program: program.into(),
        stdin: stdin.into(),
        size: "3".into(),
        ratio,
    };
    let turns =
        measure::noise().take(STRAIGHT_TURNS).map(|number| char::from(b"RLUDFB"[number % 6]));
    let text = String::from_iter(
        measure::noise().take(TEXT_BYTES).map(|number| char::from(b"etaoin shrdlu\n"[number % 14])),
    );
    let numbers = measure::noise().take(NUMBERS).map(|number| format!("{} ", number % 999 + 1));
    let numbers = String::from_iter(numbers);
    [
        workload("cat", "(~>&6@7)", &text, 25.0),
        workload("count spaces", "RD3F2~:7+8(:7=5?{←ⓐ+8→ⓐ}~:7+8)6←ⓐ%", &text, 50.0),
        workload("sum of squares", "R$(:7(↔ⓐ+7↔ⓐ-8)6$)7←ⓐ%", &numbers, 100.0),
        workload(
            "short counting loops",
            "R$:→ⓒ(←ⓒ_2+8→ⓐ(←ⓑ+3→ⓑ←ⓐ-8→ⓐ)6←ⓒ-8→ⓒ)6←ⓑ%",
            "500000",
            25.0,
        ),
        workload("count multiples", "R$:→ⓒ(←ⓒ→ⓐ(←ⓐ_2!6{←ⓑ+8→ⓑ}←ⓐ-8→ⓐ)6←ⓒ-8→ⓒ)6←ⓑ%", "2500", 50.0),
        // Turning the middle tells all the layers apart, so none can be stored as one.
        Workload {
            size: "101".into(),
            ..workload("big cube, middle", "$:(RU₁M2-8)6%0", "30000", 15.0)
        },
        workload("800,000 turns", &(String::from_iter(turns) + "%012345"), "", 10.0),
    ]
}

pub(super) fn run(bench: &Bench) -> Result<()> {
    let rust = bench.baseline("cubically_baseline", &["-C", "target-cpu=native"])?;
    let mut speed_ups = Vec::new();
    for workload in workloads()?.into_iter().chain(more_workloads()) {
        speed_ups.extend(compare(bench, &workload, &rust)?);
    }
    speed_ups.sort_by(f64::total_cmp);
    if let Some(worst) = speed_ups.first() {
        let median = speed_ups[(speed_ups.len() - 1) / 2].midpoint(speed_ups[speed_ups.len() / 2]);
        let verdict = measure::verdict(median >= MEDIAN_SPEED_UP);
        println!("cubically: median {median:.0}× ({verdict}), worst {worst:.0}×");
    }
    let command = bench.oddball(&["cubically", "run", "-e", "R%0"]);
    let mut job = Job { command, stdin: None, stdout: bench.scratch.path().join("start-up") };
    let [time] = measure::race(101, [&mut job])?;
    measure::print_alone("cubically start-up", time, "the target is under 5 ms");
    Ok(())
}

/// Gives the speed-up over the C interpreter, if there is one.
fn compare(bench: &Bench, workload: &Workload, rust: &Path) -> Result<Option<f64>> {
    let file = |name: &str| bench.scratch.path().join(name);
    fs::write(file("program"), &workload.program)?;
    fs::write(file("stdin"), &workload.stdin)?;
    let job = |command, stdout| Job { command, stdin: Some(file("stdin")), stdout: file(stdout) };
    let oddball = |flags: &[&str]| {
        let mut command = bench.oddball(&["cubically", "run", "--size", &workload.size]);
        command.args(flags).arg(file("program"));
        command
    };
    let mut ours = job(oddball(&[]), "ours");
    let name = format!("cubically {}", workload.name);
    let mut remark = ours.peak_megabytes()?.map(|peak| format!("{peak:.1} MB")).unwrap_or_default();
    let mut in_rust = job(Command::new(rust), "rust");
    in_rust.command.arg(&workload.name).stdin(fs::File::open(file("stdin"))?).stdout(Stdio::null());
    if in_rust.command.status()?.code() != Some(NO_LOOP) {
        let [our_time, limit] =
            measure::race_by(ROUNDS, [&mut ours, &mut in_rust], Job::time_through_pipe)?;
        ensure!(ours.output()? == in_rust.output()?, "{name} prints something else in Rust");
        remark += &format!(", {:.1}× the time of Rust", our_time.div_duration_f64(limit));
    }
    let Some(peer) = &bench.peer else {
        measure::print_alone(
            &name,
            measure::race_by(ROUNDS, [&mut ours], Job::time_through_pipe)?[0],
            &remark,
        );
        return Ok(None);
    };
    let mut command = Command::new(peer);
    command.arg("fu").arg(file("program")).arg(&workload.size);
    let mut theirs = job(command, "theirs");
    let [our_time, their_time] =
        measure::race_by(ROUNDS, [&mut ours, &mut theirs], Job::time_through_pipe)?;
    if workload.size != "3" {
        // The C interpreter jumbles big cubes (difference 2), so there the stepper is the
        // judge, which a trace runs on.
        theirs = job(oddball(&["--trace"]), "theirs");
        theirs.time()?;
    }
    ensure!(ours.output()? == theirs.output()?, "{name} prints something else");
    measure::print_row(&name, our_time, their_time, workload.ratio, &remark);
    Ok(Some(their_time.div_duration_f64(our_time)))
}
