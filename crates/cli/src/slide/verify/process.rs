//! Runs one shell command with its stdin held open, and leaves none of its processes behind.

use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::process::{Child, Command, ExitStatus};
use std::sync::mpsc;
use std::time::{Duration, Instant};

use super::shell::Shell;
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
    pub(super) fn is_success(&self) -> bool {
        self.status.is_some_and(|status| status.success())
    }

    /// The shell's complaint, if it could not start a command.
    pub(super) fn missing_command(&self, shell: Shell) -> Option<&str> {
        // These are the shell's codes, but a golfed `main` may return anything.
        let gave_up = shell.gave_up(self.status?.code()?) && !self.read_input;
        let is_complete = (self.printed.len() as u64) < KEPT_BYTES;
        self.printed.lines().next_back().filter(|_| gave_up && is_complete)
    }
}

/// A command that has been started, but not yet given its input.
pub(super) struct Process {
    child: Child,
    /// The two ends of its stdin. What is left in it afterwards was not read.
    keyboard: PipeWriter,
    stdin: PipeReader,
    printed: mpsc::Receiver<String>,
}

impl Process {
    pub(super) fn start(mut command: Command) -> io::Result<Process> {
        let (stdin, keyboard) = io::pipe()?;
        let (screen, stdout) = io::pipe()?;
        command.stdin(stdin.try_clone()?).stderr(stdout.try_clone()?).stdout(stdout);
        let child = process::spawn(&mut command).map_err(|error| {
            io::Error::other(format!("{}: {error}", command.get_program().display()))
        })?;
        // It holds the pipe's writing end, which must close for the reader to finish.
        drop(command);
        Ok(Process { child, keyboard, stdin, printed: collect(screen) })
    }

    /// Waits until the command ends or `is_ready` says so, given the time waited.
    pub(super) fn wait(&mut self, is_ready: &dyn Fn(Duration) -> bool) {
        // `finish` meets the same error, and can clean up after it.
        let _ = process::wait(&mut self.child, Instant::now(), is_ready);
    }

    /// Gives it `input`, and waits until it ends or `must_stop` says so, given the time since.
    pub(super) fn finish(
        self,
        input: &str,
        must_stop: &dyn Fn(Duration) -> bool,
    ) -> io::Result<Ending> {
        let Process { mut child, mut keyboard, mut stdin, printed } = self;
        let start = Instant::now();
        let typed = keyboard.write_all(input.as_bytes());
        let status = typed.and_then(|()| process::wait(&mut child, start, must_stop));
        let elapsed = start.elapsed();
        process::kill_all(&mut child);
        child.wait()?;

        drop(keyboard);
        let read_input = stdin.read_to_end(&mut Vec::new())? < input.len();
        // A daemon that got away may hold the pipe open for ever.
        let printed = printed.recv_timeout(Duration::from_secs(1)).unwrap_or_default();
        Ok(Ending { status: status?, elapsed, read_input, printed })
    }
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
