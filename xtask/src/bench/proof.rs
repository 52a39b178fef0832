//! The proof suite: how soon each length is ruled out, beside plain enumeration.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use super::Bench;
use super::measure::{self, Job};

const SPEED_UP: f64 = 1000.0;
const MINUTE: Duration = Duration::from_secs(60);
/// Shorter proofs take less time than it takes to start a process.
const FIRST_LENGTH: u64 = 4;
/// Each length takes plain enumeration this many times as long as the last, and the search no less
/// than that many. A length that cannot end in time is not begun.
const PLAIN_GROWTH: u32 = 61;
const LEAST_GROWTH: u32 = 10;
/// Plain enumeration has this long for its last length.
const PLAIN_TIME: Duration = Duration::from_secs(120);
/// Runs that take less than this are made several times.
const BRIEF: Duration = Duration::from_secs(1);
const ROUNDS: usize = 5;

const CASES: usize = 50;
/// The length at which ten cases and a thousand are compared, and how much more the thousand may
/// cost.
const COMPARED_LENGTH: u64 = 7;
const MANY_CASES_COST: f64 = 2.0;
/// How much more one further byte may cost than that length does in an earlier release.
const FURTHER_BYTE_COST: f64 = 8.0;

/// Gives a line of a list of cases, from a random number.
type Task = fn(usize) -> String;

/// One of each sort of challenge. None has an answer within reach, so every length is searched whole.
const TASKS: [(&str, Task); 4] = [
    ("celsius", |n| format!("{} -> {}", n % 2000, n % 2000 * 9 / 5 + 32)),
    ("maximum", |n| {
        let [a, b] = [n % 199, n / 199 % 199].map(|n| n as i32 - 99);
        format!("{a} {b} -> {}", a.max(b))
    }),
    ("is-prime", |n| {
        let n = n % 100 + 2;
        format!("{n} -> {}", if (2..n).all(|d| n % d != 0) { "truthy" } else { "falsy" })
    }),
    ("countdown", |n| {
        let lines = String::from_iter((1..=n % 12 + 1).rev().map(|n| format!("{n}\\n")));
        format!("{} -> \"{lines}\"", n % 12 + 1)
    }),
];

pub(super) fn run(bench: &Bench) -> Result<()> {
    let (name, task) = TASKS[0];
    let [few, many] = [10, 1000].map(|count| write_cases(bench, task, count));
    let [mut few, mut many] = [few?, many?].map(|file| proof(bench, &file, COMPARED_LENGTH, &[]));
    let [many, few] = measure::race(1, [&mut many, &mut few])?;
    let row = format!("proof {name}, 1,000 cases");
    measure::print_row(&row, many, few, 1.0 / MANY_CASES_COST, "beside 10 cases");
    for (name, task) in TASKS {
        lengths(bench, name, task)?;
        if let Some(earlier) = &bench.earlier {
            beside_earlier(bench, earlier, name, task)?;
        }
    }
    Ok(())
}

fn beside_earlier(bench: &Bench, earlier: &Path, name: &str, task: Task) -> Result<()> {
    let (file, length) = (write_cases(bench, task, CASES)?, COMPARED_LENGTH + 1);
    let [mut ours, mut theirs] = [length, COMPARED_LENGTH].map(|it| proof(bench, &file, it, &[]));
    let today = std::mem::replace(&mut theirs.command, Command::new(earlier));
    theirs.command.args(today.get_args());
    let [their_time, our_time] = measure::race(1, [&mut theirs, &mut ours])?;
    ensure!(has_ruled_out(&ours, length)?, "{name}: the search has stopped early");
    let remark = format!("beside {COMPARED_LENGTH} bytes in the earlier release");
    let row = format!("proof {name}, {length} bytes");
    measure::print_row(&row, our_time, their_time, 1.0 / FURTHER_BYTE_COST, &remark);
    Ok(())
}

fn lengths(bench: &Bench, name: &str, task: Task) -> Result<()> {
    let file = write_cases(bench, task, CASES)?;
    let (mut length, mut plain_goes_on) = (FIRST_LENGTH, true);
    let longest = loop {
        let mut job = proof(bench, &file, length, &["--time", &MINUTE.as_secs().to_string()]);
        let mut time = job.time()?;
        if !has_ruled_out(&job, length)? {
            break length - 1;
        } else if time < BRIEF {
            [time] = measure::race(ROUNDS, [&mut job])?;
        }
        let row = format!("proof {name}, {length} bytes");
        if plain_goes_on {
            let mut plain = proof(bench, &file, length, &["--only", "plain"]);
            let plain_time = plain.time()?;
            ensure!(has_ruled_out(&plain, length)?, "{name}: plain enumeration disagrees");
            plain_goes_on = plain_time * PLAIN_GROWTH < PLAIN_TIME;
            let target = if plain_goes_on { 1.0 } else { SPEED_UP };
            measure::print_row(&row, time, plain_time, target, "beside plain enumeration");
        } else {
            measure::print_alone(&row, time, "");
        }
        if time * LEAST_GROWTH > MINUTE {
            break length;
        }
        length += 1;
    };
    measure::print_alone(&format!("proof {name}, longest"), MINUTE, &format!("{longest} bytes"));
    Ok(())
}

fn write_cases(bench: &Bench, task: Task, count: usize) -> Result<PathBuf> {
    let file = bench.scratch.path().join(format!("cases-{count}"));
    fs::write(&file, Vec::from_iter(measure::noise().take(count).map(task)).join("\n"))?;
    Ok(file)
}

/// As a shard of one, it reports and exits 0 although it finds nothing.
fn proof(bench: &Bench, cases: &Path, length: u64, more: &[&str]) -> Job {
    let mut command = bench.oddball(&["cubically", "golf", "--shard", "1/1", "--max-length"]);
    command.arg(length.to_string()).arg("--cases").arg(cases).args(more);
    Job { command, stdin: None, stdout: cases.with_extension("json") }
}

fn has_ruled_out(job: &Job, length: u64) -> Result<bool> {
    let result: Value = serde_json::from_slice(&job.output()?)?;
    ensure!(result["program"].is_null(), "the task has an answer: {}", result["program"]);
    Ok(result["ruled_out_below"].as_u64().context("the result has no length")? > length)
}
