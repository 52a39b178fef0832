//! The suites of rules: answers from a part of the cases, texts that only a rule explains, and the
//! enumerator beside pysearch.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use super::Bench;
use super::golf::{check, golf};
use super::measure::{self, Job, verdict};
use super::python::{CORPUS, rows, test, write_cases};

const SECONDS: &str = "10";
const SECONDS_FOR_TEXT: &str = "30";
/// The question that pysearch comes with: these bytes give 1, 2 and so on, with literals up to 40.
const PYSEARCH_INPUTS: &[u8] = b"pysea";
const PYSEARCH_MAX_LITERAL: usize = 40;
const PYSEARCH_MAX_LENGTH: usize = 14;

/// The integer tier from two fifths of its cases, and real challenges from three quarters of theirs.
pub(super) fn from_cases(bench: &Bench, challenges: Option<&Path>) -> Result<()> {
    let mut corpus = rows(CORPUS.as_ref())?;
    corpus.retain(|row| row["tier"] == "integer");
    held_out(bench, "integer tier", &corpus, 0.4)?;
    challenges.map_or(Ok(()), |path| held_out(bench, "challenges", &rows(path)?, 0.75))
}

/// The golfer sees the first cases of each row, and its answer is run on the others.
fn held_out(bench: &Bench, name: &str, rows: &[Value], share: f64) -> Result<()> {
    let [given, others, answer] =
        ["given.toml", "others.toml", "answer.cb"].map(|it| bench.scratch.path().join(it));
    let (mut right, mut wrong, mut warned, started) = (0, 0, 0, Instant::now());
    for row in rows {
        let cases = row["cases"].as_array().context("a row has no cases")?;
        let (first, rest) = cases.split_at((cases.len() as f64 * share) as usize);
        write_cases(&given, first)?;
        write_cases(&others, rest)?;
        let mut golf =
            bench.oddball(&["cubically", "golf", "--json", "--time", SECONDS, "--cases"]);
        let output = golf.arg(&given).output()?;
        if output.status.code() == Some(1) {
            continue;
        }
        let report: Value = serde_json::from_slice(&output.stdout)
            .with_context(|| String::from_utf8_lossy(&output.stderr).into_owned())?;
        fs::write(&answer, report["program"].as_str().context("the report has no program")?)?;
        if test(bench, &answer, &others)?.1 {
            right += 1;
        } else {
            println!("rules {} is wrong on the other cases", row["name"]);
            (wrong, warned) =
                (wrong + 1, warned + usize::from(report["may_be_coincidence"] == true));
        }
    }
    let remark = format!(
        "{right} of {} right{}; {wrong} wrong, {warned} with a warning",
        rows.len(),
        bench.on_peer()
    );
    measure::print_alone(&format!("{name}, from cases"), started.elapsed(), &remark);
    Ok(())
}

pub(super) fn texts(bench: &Bench) -> Result<()> {
    let lines =
        |numbers: &mut dyn Iterator<Item = u32>| Vec::from_iter(numbers.map(|it| it.to_string()));
    let fizzbuzz = |n: u32| match "Fizz".repeat(n.is_multiple_of(7).into())
        + &"Buzz".repeat(n.is_multiple_of(47).into())
    {
        words if words.is_empty() => n.to_string(),
        words => words,
    };
    let texts = [
        ("primes", lines(&mut (2..100).filter(|&n| (2..n).all(|d| n % d != 0))), 65),
        ("even bits", lines(&mut (0..=50_u32).filter(|n| n.count_ones() % 2 == 0)), 55),
        ("one wrong square", lines(&mut (1..=50).map(|n| n * n + u32::from(n == 23))), 45),
        ("fizzbuzz on 7 and 47", (1..=100).map(fizzbuzz).collect(), 105),
    ];
    let file = bench.scratch.path().join("text");
    for (name, lines, target) in texts {
        fs::write(&file, lines.join("\n") + "\n")?;
        let mut job =
            golf(bench, &file, &["--time", SECONDS_FOR_TEXT, "--enough", &target.to_string()]);
        let time = job.time()?;
        let (found, remark) = check(bench, &job, &file)?;
        let remark = format!("{remark}: {}", verdict(found <= target));
        measure::print_alone(&format!("rule for {name} to {target} bytes"), time, &remark);
    }
    Ok(())
}

/// The time until each has its first expression, and until it has ruled out all shorter, on one thread.
pub(super) fn enumerator(bench: &Bench, [finder, shorter]: [Option<&Path>; 2]) -> Result<()> {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args([
        "build",
        "--release",
        "--quiet",
        "-p",
        "oddball-cubically-rules",
        "--example",
        "shortest",
    ]);
    ensure!(cargo.current_dir(crate::root()).status()?.success(), "cannot build the enumerator");
    let ours = |max_length: usize| {
        let mut command = Command::new(bench.oddball.with_file_name("examples").join("shortest"));
        let pairs =
            PYSEARCH_INPUTS.iter().zip(1..).map(|(input, output)| format!("{input}:{output}"));
        command.args([PYSEARCH_MAX_LITERAL, max_length].map(|it| it.to_string())).args(pairs);
        let mut job = Job { command, stdin: None, stdout: bench.scratch.path().join("length") };
        anyhow::Ok((job.time()?, String::from_utf8(job.output()?)?.trim().parse::<usize>().ok()))
    };
    let (finding, length) = ours(PYSEARCH_MAX_LENGTH)?;
    let length = length.context("the enumerator has found nothing")?;
    let (ruling_out, found) = ours(length - 1)?;
    ensure!(found.is_none(), "the enumerator has first passed over a shorter expression");
    let to_end = |path| {
        let mut command = Command::new(path);
        command.env("RAYON_NUM_THREADS", "1");
        Job { command, stdin: None, stdout: bench.scratch.path().join("pysearch") }.time()
    };
    for (name, time, theirs, length) in [
        ("finding", finding, finder.map(|it| time_to_find(it, length)), length),
        ("ruling out", ruling_out, shorter.map(to_end), length - 1),
    ] {
        let (name, remark) = (format!("enumerator, {name}"), format!("{length} characters"));
        match theirs.transpose()? {
            Some(theirs) => measure::print_row(&name, time, theirs, 2.0, &remark),
            None => measure::print_alone(&name, time, &remark),
        }
    }
    Ok(())
}

/// It prints expressions of several lengths in no order, so it is stopped at the first of this one.
fn time_to_find(pysearch: &Path, length: usize) -> Result<Duration> {
    let started = Instant::now();
    let mut child =
        Command::new(pysearch).env("RAYON_NUM_THREADS", "1").stdout(Stdio::piped()).spawn()?;
    let mut lines = BufReader::new(child.stdout.take().context("there is no pipe")?).lines();
    let found =
        lines.find(|line| line.as_ref().map_or(true, |it| it.len() == length && !it.contains(' ')));
    let time = started.elapsed();
    child.kill()?;
    child.wait()?;
    found.context("pysearch has found no expression of our length")??;
    Ok(time)
}
