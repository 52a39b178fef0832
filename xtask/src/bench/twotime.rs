//! Two-time Brainfuck's simulator and search, beside bench/twotime_baseline.rs.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use super::Bench;
use super::measure::{Job, print_alone, print_row, race};

const SIDE: &str = "10000";
const TAPE: &str = "[1] 0 0";
/// Halves that keep looping. The last pair is too long for the simulator's byte shuffles.
const PROGRAMS: [(&str, &str, &str); 3] = [
    ("twotime run", "+[>+<-]", "+[>-]"),
    ("twotime run, nested loops", "+[[>+<-]>+]", "+[<[-]++]"),
    ("twotime run, long halves", "+[>++<-[>-<+<]>>+<+]", "+[>-<<+>[-<]>+>-<++]"),
];

struct Puzzle {
    name: &'static str,
    at: [&'static str; 2],
    cases: &'static [&'static str],
    /// The length at which it is solved.
    length: &'static str,
}

/// The first two have a blank start, and the third has one that reads the same both ways. The
/// search gains from those, so the others have neither.
const PUZZLES: [Puzzle; 7] = [
    Puzzle {
        name: "nine",
        at: ["8", "8"],
        cases: &["[0] 0 0 -> 10 3 10", "[1] 0 0 -> 11 3 10", "[0] 2 0 -> 3 3 6"],
        length: "9",
    },
    Puzzle {
        name: "ten",
        at: ["8", "8"],
        cases: &["[0] 0 0 -> 2 5 0", "[1] 0 0 -> 0 3 0", "[2] 1 0 -> 9 6 0"],
        length: "10",
    },
    Puzzle {
        name: "mirrored",
        at: ["9", "7"],
        cases: &["1 0 0 -> -1 0 -1", "2 1 0 -> 0 5 1", "0 3 1 -> 1 1 5"],
        length: "9",
    },
    Puzzle {
        name: "uneven",
        at: ["9", "7"],
        cases: &["1 2 0 -> -13 -5 -6", "3 0 1 -> -2 -9 -3", "0 1 -2 -> -7 -8 -5"],
        length: "9",
    },
    Puzzle {
        name: "small goals",
        at: ["8", "7"],
        cases: &["0 -2 -3 -> 0 -2 -4", "2 0 -2 -> 2 2 -3", "1 -3 1 -> 1 -2 -1"],
        length: "9",
    },
    Puzzle {
        name: "wildcards",
        at: ["7", "8"],
        cases: &[
            "1 2 0 -> * 9 *",
            "3 0 1 -> * 3 *",
            "0 1 -2 -> * 16 *",
            "2 -1 0 -> * 1 *",
            "-1 0 3 -> * 6 *",
            "4 1 2 -> * 4 *",
        ],
        length: "9",
    },
    Puzzle {
        name: "later",
        at: ["12", "10"],
        cases: &["2 0 5 -> -7 2 -14", "-1 3 0 -> -19 -2 -2"],
        length: "9",
    },
];
const SEARCH_TARGET: f64 = 200.0;

/// A family with no solution of up to ten bytes, and ranges that make 3 and 501 of its cases.
const FAMILY: &str = "[n] 1 2 -> * n*n%19-9 5n%13";
const RANGES: [&str; 2] = ["n=1..3", "n=0..500"];

/// A puzzle at (8, 8) with no short solution, and the greatest length that two cores exhaust in a
/// minute.
const UNSOLVED: [&str; 4] =
    ["0 0 0 -> 2 5 0", "1 0 0 -> 7 -9 4", "2 1 0 -> 9 6 0", "3 1 2 -> 0 0 17"];
const EXHAUSTED: &str = "14";

pub(super) fn run(bench: &Bench) -> Result<()> {
    let baseline = bench.baseline("twotime_baseline", &[])?;
    for (name, x, y) in PROGRAMS {
        let at = format!("{SIDE},{SIDE}");
        let [mut ours, mut theirs] = jobs(
            bench,
            &["run", "-x", x, "-y", y, "--tape", TAPE, "--at", &at],
            &baseline,
            &["run", SIDE, SIDE, x, y, TAPE],
        );
        let [our_time, their_time] = race(3, [&mut ours, &mut theirs])?;
        ensure!(ours.output()? == theirs.output()?, "{name}: the tapes differ");
        print_row(name, our_time, their_time, 4.0, &memory(&mut ours)?);
    }
    for Puzzle { name, at: [x, y], cases, length } in PUZZLES {
        let at = format!("{x},{y}");
        let arguments = search_arguments(&at, cases);
        let their_arguments = [&["search", x, y, length], cases].concat();
        let [mut ours, mut theirs] = jobs(bench, &arguments, &baseline, &their_arguments);
        // The baseline takes so long that one round of it is steady enough.
        let ([our_time], their_time) = (race(9, [&mut ours])?, theirs.time()?);
        let listed = String::from_utf8(theirs.output()?)?;
        let mut expected: Vec<_> = listed.lines().filter_map(|line| line.split_once(',')).collect();
        expected.sort_unstable();
        let report: Value = serde_json::from_slice(&ours.output()?)?;
        let solutions = report["solutions"].as_array().context("the report has no solutions")?;
        let found = solutions.iter().filter_map(|pair| pair["x"].as_str().zip(pair["y"].as_str()));
        ensure!(found.eq(expected), "{name}: the solutions differ");
        print_row(
            &format!("twotime search {name}"),
            our_time,
            their_time,
            SEARCH_TARGET,
            &memory(&mut ours)?,
        );
    }
    many_cases(bench)?;
    exhaust(bench)
}

/// Hundreds of cases, beside three of them.
fn many_cases(bench: &Bench) -> Result<()> {
    let [mut few, mut many] =
        RANGES.map(|range| unsolved(bench, &[FAMILY], &["10", "--for", range]));
    let [few_time, many_time] = race(5, [&mut few, &mut many])?;
    ensure_unsolved(&few)?;
    ensure_unsolved(&many)?;
    print_row("twotime search, 501 cases", many_time, few_time, 1.0 / 1.5, "beside 3 of them");
    Ok(())
}

fn exhaust(bench: &Bench) -> Result<()> {
    let mut job = unsolved(bench, &UNSOLVED, &[EXHAUSTED]);
    let time = job.time()?;
    ensure_unsolved(&job)?;
    print_alone(&format!("twotime search, all up to {EXHAUSTED}"), time, "");
    Ok(())
}

/// A search at (8, 8) that finds nothing. `rest` starts with the greatest length.
fn unsolved(bench: &Bench, cases: &[&str], rest: &[&str]) -> Job {
    let mut command = bench.oddball(&["twotime"]);
    // As its own only shard, so that finding nothing is a success.
    command
        .args(search_arguments("8,8", cases))
        .args(["--shard", "1/1", "--max-length"])
        .args(rest);
    Job { command, stdin: None, stdout: bench.scratch.path().join(rest.concat()) }
}

fn ensure_unsolved(job: &Job) -> Result<()> {
    let report: Value = serde_json::from_slice(&job.output()?)?;
    ensure!(report["length"].is_null(), "the search stopped early, at a solution");
    Ok(())
}

fn search_arguments<'a>(at: &'a str, cases: &[&'a str]) -> Vec<&'a str> {
    let options = ["search", "--all", "--json", "--threads", "2", "--at", at];
    options.into_iter().chain(cases.iter().flat_map(|case| ["--case", case])).collect()
}

fn jobs(bench: &Bench, ours: &[&str], baseline: &Path, theirs: &[&str]) -> [Job; 2] {
    let mut other = Command::new(baseline);
    other.args(theirs);
    [(bench.oddball(&[&["twotime"], ours].concat()), "ours"), (other, "theirs")].map(
        |(command, name)| Job { command, stdin: None, stdout: bench.scratch.path().join(name) },
    )
}

fn memory(job: &mut Job) -> Result<String> {
    Ok(job.peak_megabytes()?.map(|megabytes| format!("{megabytes:.0} MB")).unwrap_or_default())
}
