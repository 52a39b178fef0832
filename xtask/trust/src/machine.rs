//! Runs Cubically, on our engine and on the C interpreter.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use oddball_cubically::{Io, Options, Program, Status, Vm};
use oddball_cubically_golf::{Goal, Golfer};
use tempfile::TempDir;

/// The golfer is given up on after about a second, and looked at often.
const MAX_STATES: u64 = 10_000_000;
const STATES_AT_ONCE: u64 = 1000;
/// Only a run that hangs takes this long, even on a busy machine.
const TIME_LIMIT: Duration = Duration::from_secs(60);

/// What a program prints or why it faults, unless it takes too many steps.
pub(crate) fn run(
    program: &Program,
    mut input: &[u8],
    max_steps: u64,
) -> Option<Result<Vec<u8>, String>> {
    let mut output = Vec::new();
    match Vm::new(program, Options::default()).run(&mut Io::new(&mut input, &mut output), max_steps)
    {
        Ok(Status::Paused) => None,
        Ok(_) => Some(Ok(output)),
        Err(fault) => Some(Err(format!("faults: {fault}"))),
    }
}

/// The golfer's answer once it has one and has searched so many states, or why it has none.
pub(crate) fn answer(goal: Goal, states: u64) -> Result<String, String> {
    let options = oddball_cubically_golf::Options::default();
    let mut golfer = Golfer::new(goal, &options).map_err(|error| error.to_string())?;
    let limit = |golfer: &Golfer| if golfer.best_length().is_some() { states } else { MAX_STATES };
    while !golfer.is_finished() && golfer.states() < limit(&golfer) {
        golfer.advance(STATES_AT_ONCE);
    }
    golfer.best().map(|answer| answer.code).ok_or("the golfer has no first answer".to_owned())
}

/// The C interpreter.
pub struct Peer {
    binary: PathBuf,
    /// It writes files where it runs.
    folder: TempDir,
}

impl Peer {
    /// The interpreter with this binary.
    pub fn new(binary: &Path) -> Result<Self> {
        let binary = binary.canonicalize().with_context(|| format!("no {}", binary.display()))?;
        Ok(Self { binary, folder: TempDir::new()? })
    }

    /// What a program prints, or how it fails to end well.
    pub(crate) fn run(&self, code: &str, input: &[u8]) -> Result<Result<Vec<u8>, String>> {
        let file = |name| self.folder.path().join(name);
        fs::write(file("program"), code)?;
        fs::write(file("stdin"), input)?;
        let mut command = Command::new(&self.binary);
        command.args(["fu", "program", "3"]).current_dir(&self.folder).stderr(Stdio::null());
        let mut child = command
            .stdin(File::open(file("stdin"))?)
            .stdout(File::create(file("stdout"))?)
            .spawn()?;
        let start = Instant::now();
        Ok(loop {
            match child.try_wait()? {
                Some(status) if status.success() => break Ok(fs::read(file("stdout"))?),
                Some(status) => break Err(format!("ends with {status}")),
                None if start.elapsed() > TIME_LIMIT => child.kill()?,
                None => std::thread::sleep(start.elapsed() / 4 + Duration::from_micros(500)),
            }
        })
    }
}
