//! Runs one shell command with its stdin held open, and leaves none of its processes behind.

use std::io::{self, PipeReader, Read, Write};
use std::path::Path;
use std::process::{Command, ExitStatus};
use std::sync::mpsc;
use std::time::{Duration, Instant};

use crate::process;

/// How much is kept of what a command prints.
const KEPT_BYTES: u64 = 2000;

/// What became of a command.
pub(super) struct Ending {
    /// `None` if it had to be stopped.
    pub(super) status: Option<ExitStatus>,
    pub(super) elapsed: Duration,
    pub(super) read_input: bool,
    /// The start of its stdout and stderr.
    pub(super) printed: String,
}

impl Ending {
    /// The shell's complaint, if it could not start a command.
    pub(super) fn missing_command(&self) -> Option<&str> {
        // These are the shell's codes, but a golfed `main` may return anything.
        let gave_up = matches!(self.status?.code(), Some(126 | 127)) && !self.read_input;
        let is_complete = (self.printed.len() as u64) < KEPT_BYTES;
        self.printed.lines().next_back().filter(|_| gave_up && is_complete)
    }
}

/// Runs `script` in `folder` until it ends or `must_stop` says so, given the time that it has had.
pub(super) fn run(
    script: &str,
    folder: &Path,
    input: &str,
    must_stop: &dyn Fn(Duration) -> bool,
) -> io::Result<Ending> {
    let (mut stdin, mut keyboard) = io::pipe()?;
    keyboard.write_all(input.as_bytes())?;
    let (screen, stdout) = io::pipe()?;
    let mut command = Command::new("sh");
    command.args(["-c", "--", script]).current_dir(folder);
    command.stdin(stdin.try_clone()?).stderr(stdout.try_clone()?).stdout(stdout);
    let mut child =
        process::spawn(&mut command).map_err(|error| io::Error::other(format!("sh: {error}")))?;
    // It holds the pipe's writing end, which must close for the reader to finish.
    drop(command);
    let printed = collect(screen);

    let start = Instant::now();
    let status = process::wait(&mut child, start, must_stop);
    let elapsed = start.elapsed();
    process::kill_all(&mut child);
    child.wait()?;

    drop(keyboard);
    let read_input = stdin.read_to_end(&mut Vec::new())? < input.len();
    // A daemon that got away may hold the pipe open for ever.
    let printed = printed.recv_timeout(Duration::from_secs(1)).unwrap_or_default();
    Ok(Ending { status: status?, elapsed, read_input, printed })
}

/// Reads the start of a pipe and discards the rest, so that the writer never waits.
fn collect(mut pipe: PipeReader) -> mpsc::Receiver<String> {
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || {
        let mut start = Vec::new();
        // A broken pipe just ends the text, and the receiver may have stopped waiting.
        let _ = pipe.by_ref().take(KEPT_BYTES).read_to_end(&mut start);
        let _ = sender.send(String::from_utf8_lossy(&start).into_owned());
        let _ = io::copy(&mut pipe, &mut io::sink());
    });
    receiver
}
