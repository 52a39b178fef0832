//! Each main job at its usual size and at ten times that. Neither time nor memory should grow faster.

use std::time::Duration;

use anyhow::Result;

use super::Bench;
use super::measure::{self, Job};

const ROUNDS: usize = 3;

/// The arguments, split at spaces, and the stdin of a job that is `scale` times the usual size.
type Make = fn(scale: usize) -> (String, String);

const JOBS: [(&str, Make); 13] = [
    ("cubically: 800,000 turns", |scale| ("cubically run".into(), "RUF'".repeat(266_667 * scale))),
    ("cubically: 2,000,000 rounds", |scale| {
        ("cubically run -e $:→ⓐ(RU←ⓐ-8→ⓐ)6".into(), (2_000_000 * scale).to_string())
    }),
    ("cubically: turns at size 400", |scale| {
        (format!("cubically run --size {}", 400 * scale), "[RU₁M]10000".into())
    }),
    ("cubically: 50,000 ¶ lines", |scale| {
        ("cubically run -e ¶".into(), "R+¶\n".repeat(50_000 * scale))
    }),
    ("cubically: check 1 MB", |scale| {
        ("cubically check".into(), "R+1(@x)6".repeat(125_000 * scale))
    }),
    ("golf: 1,000 bytes, width 100", |scale| {
        ("cubically golf --file - --width 100".into(), letters(1000 * scale, b"etaoin shrdlucmfw"))
    }),
    ("golf: 10,000 bytes, width 1", |scale| {
        ("cubically golf --file - --width 1".into(), letters(10_000 * scale, b"etaoin shrdlucmfw"))
    }),
    ("twotime: 10^8 moments", |scale| {
        (
            format!("twotime run -x +[>+<-] -y +[>-] --tape 1,0,0 --at 10000,{}", 10_000 * scale),
            String::new(),
        )
    }),
    ("twotime: table of 10^5", |scale| {
        (
            format!("twotime run -x +[>+<-] -y +[>-] --format table --at 99,{}", 1000 * scale),
            String::new(),
        )
    }),
    ("twotime: picture of 3,000", |scale| {
        (
            format!("twotime run -x +[>+<-] -y +[>-] --format svg --at 29,{}", 100 * scale),
            String::new(),
        )
    }),
    ("slide: shove 2^24 cells", |scale| {
        ("slide shove down,left".into(), board(4096, 4096 * scale))
    }),
    ("slide: orbit of 2^22 cells", |scale| ("slide orbit".into(), board(2048, 2048 * scale))),
    ("slide: build 2^18 cells", |scale| {
        ("slide build --blocks perl".into(), board(512, 512 * scale))
    }),
];

/// A text with no pattern.
fn letters(length: usize, alphabet: &[u8]) -> String {
    measure::noise()
        .take(length)
        .map(|number| char::from(alphabet[number % alphabet.len()]))
        .collect()
}

fn board(width: usize, height: usize) -> String {
    let strip = letters(width + height, b"TE");
    (0..height).flat_map(|row| [&strip[row..][..width], "\n"]).collect()
}

pub(super) fn run(bench: &Bench) -> Result<()> {
    for (name, make) in JOBS {
        let (usual, usual_memory) = measure_at(bench, make, 1)?;
        let (large, large_memory) = measure_at(bench, make, 10)?;
        let growth = large.as_secs_f64() / usual.as_secs_f64();
        let remark =
            format!("{usual_memory}; at 10× the size {large:.1?} ({growth:.1}×), {large_memory}");
        measure::print_alone(name, usual, &remark);
    }
    Ok(())
}

fn measure_at(bench: &Bench, make: Make, scale: usize) -> Result<(Duration, String)> {
    let (arguments, input) = make(scale);
    let [stdin, stdout] = ["stdin", "stdout"].map(|name| bench.scratch.path().join(name));
    std::fs::write(&stdin, input)?;
    let command = bench.oddball(&arguments.split(' ').collect::<Vec<_>>());
    let mut job = Job { command, stdin: Some(stdin), stdout };
    let [time] = measure::race(ROUNDS, [&mut job])?;
    Ok((time, job.peak_megabytes()?.map_or("? MB".into(), |peak| format!("{peak:.0} MB"))))
}
