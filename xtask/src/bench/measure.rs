//! Times processes and prints the table of ratios.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

/// A process to time, with files for its stdin and stdout.
pub(super) struct Job {
    pub(super) command: Command,
    pub(super) stdin: Option<PathBuf>,
    pub(super) stdout: PathBuf,
}

impl Job {
    pub(super) fn time(&mut self) -> Result<Duration> {
        self.redirect_and_time(None)
    }

    /// As `time`, but the output comes through a pipe, and only then goes into its file.
    pub(super) fn time_through_pipe(&mut self) -> Result<Duration> {
        let stdin = self.stdin.as_ref().map(File::open).transpose()?;
        self.command.stdin(stdin.map_or_else(Stdio::null, Stdio::from));
        self.command.stdout(Stdio::piped()).stderr(Stdio::null());
        // The room is made and touched first, so that the reader costs no more than it must.
        let mut output =
            vec![1; std::fs::metadata(&self.stdout).map_or(0, |file| file.len() as usize + 1)];
        output.clear();
        let start = Instant::now();
        let command = &mut self.command;
        let mut child = command.spawn().with_context(|| format!("cannot start {command:?}"))?;
        child.stdout.take().context("no pipe")?.read_to_end(&mut output)?;
        let (status, elapsed) = (child.wait()?, start.elapsed());
        ensure!(status.success(), "{command:?} ended with {status}");
        std::fs::write(&self.stdout, output)?;
        Ok(elapsed)
    }

    /// The peak resident memory in megabytes, if GNU time is there to tell.
    pub(super) fn peak_megabytes(&mut self) -> Result<Option<f64>> {
        let time = Path::new("/usr/bin/time");
        if !cfg!(target_os = "linux") || !time.exists() {
            return Ok(None);
        }
        let report = self.stdout.with_extension("memory");
        let mut wrapper = Command::new(time);
        wrapper.args(["-f", "%M", "-o"]).arg(&report);
        wrapper.arg(self.command.get_program()).args(self.command.get_args());
        self.redirect_and_time(Some(&mut wrapper))?;
        let kibibytes: f64 = std::fs::read_to_string(report)?.trim().parse()?;
        Ok(Some(kibibytes * 1024.0 / 1e6))
    }

    pub(super) fn output(&self) -> Result<Vec<u8>> {
        Ok(std::fs::read(&self.stdout)?)
    }

    fn redirect_and_time(&mut self, wrapper: Option<&mut Command>) -> Result<Duration> {
        let command = wrapper.unwrap_or(&mut self.command);
        let stdin = self.stdin.as_ref().map(File::open).transpose()?;
        command.stdin(stdin.map_or_else(Stdio::null, Stdio::from));
        command.stdout(File::create(&self.stdout)?).stderr(Stdio::null());
        let start = Instant::now();
        let status = command.status().with_context(|| format!("cannot start {command:?}"))?;
        let elapsed = start.elapsed();
        ensure!(status.success(), "{command:?} ended with {status}");
        Ok(elapsed)
    }
}

/// Runs the jobs in turn, so that they meet the same noise, and gives each one's median time.
pub(super) fn race<const N: usize>(rounds: usize, jobs: [&mut Job; N]) -> Result<[Duration; N]> {
    race_by(rounds, jobs, Job::time)
}

/// The same, with another way to time a job.
pub(super) fn race_by<const N: usize>(
    rounds: usize,
    mut jobs: [&mut Job; N],
    time: fn(&mut Job) -> Result<Duration>,
) -> Result<[Duration; N]> {
    let mut times = [const { Vec::new() }; N];
    for _ in 0..rounds {
        for (job, times) in jobs.iter_mut().zip(&mut times) {
            times.push(time(job)?);
        }
    }
    Ok(times.map(|mut times| *times.select_nth_unstable(rounds / 2).1))
}

/// Numbers with no pattern that could make a job cheaper, the same on every run.
pub(super) fn noise() -> impl Iterator<Item = usize> {
    let next = |state: &u64| Some(state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1));
    std::iter::successors(Some(1), next).skip(1).map(|state| (state >> 33) as usize)
}

pub(super) fn print_header() {
    println!("{:<34} {:>11} {:>11} {:>9} {:>8}", "", "oddball", "other", "speed-up", "target");
}

pub(super) fn verdict(is_met: bool) -> &'static str {
    if is_met { "met" } else { "MISSED" }
}

/// One row. `target` is the speed-up to reach, so "at most 1.5× as slow" is 1 / 1.5.
pub(super) fn print_row(name: &str, ours: Duration, other: Duration, target: f64, remark: &str) {
    let ratio = other.as_secs_f64() / ours.as_secs_f64();
    let verdict = verdict(ratio >= target);
    println!(
        "{name:<34} {ours:>11.1?} {other:>11.1?} {ratio:>8.2}× {target:>7.2}× {verdict}  {remark}"
    );
}

/// A row for a time that has nothing beside it.
pub(super) fn print_alone(name: &str, ours: Duration, remark: &str) {
    println!("{name:<34} {ours:>11.1?} {:>11} {:>9} {:>8}      {remark}", "", "", "");
}
