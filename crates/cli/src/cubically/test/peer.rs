//! Runs cases on another interpreter, which takes the C interpreter's command line.

use std::fmt;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use oddball_cubically::Size;
use oddball_cubically::cases::Matcher;
use tempfile::TempDir;

use crate::failure::{Failure, Outcome};
use crate::process;
use crate::signals::Signals;

const PROGRAM_FILE: &str = "program.cb";
const INPUT_FILE: &str = "input";
/// Output is read in pieces of this many bytes, and only one piece waits to be matched.
const PIECE: usize = 1 << 12;
/// How often a signal is noticed while the interpreter is silent.
const POLL: Duration = Duration::from_millis(50);

pub(super) struct Peer {
    binary: PathBuf,
    /// The C interpreter writes files where it is started.
    folder: TempDir,
    size: Size,
    limit: Duration,
    signals: &'static Signals,
}

/// How the interpreter did on a case.
pub(super) struct Verdict {
    pub(super) ending: Ending,
    pub(super) printed: Vec<u8>,
}

pub(super) enum Ending {
    Passed,
    WrongByte(usize),
    EndedEarly,
    Failed(ExitStatus),
    OutOfTime(Duration),
}

impl Peer {
    pub(super) fn new(binary: &Path, program: &str, size: Size, limit: Duration) -> Outcome<Peer> {
        let prepare = || {
            // A bare name is looked for on the path, as a shell would.
            let is_bare = binary.components().count() == 1;
            let binary = if is_bare { binary.into() } else { std::path::absolute(binary)? };
            let folder = tempfile::tempdir()?;
            fs::write(folder.path().join(PROGRAM_FILE), program)?;
            Ok(Peer { binary, folder, size, limit, signals: Signals::catch() })
        };
        prepare().map_err(|error| cannot_run(binary, &error))
    }

    pub(super) fn run(&self, input: &[u8], matcher: Matcher<'_>) -> Outcome<Verdict> {
        let verdict = self.try_run(input, matcher).map_err(|e| cannot_run(&self.binary, &e))?;
        self.signals.check()?;
        Ok(verdict)
    }

    fn try_run(&self, input: &[u8], mut matcher: Matcher<'_>) -> io::Result<Verdict> {
        let input_path = self.folder.path().join(INPUT_FILE);
        fs::write(&input_path, input)?;
        let mut command = Command::new(&self.binary);
        command.args(["fu", PROGRAM_FILE, &self.size.get().to_string()]).current_dir(&self.folder);
        command.stdin(File::open(input_path)?).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut child = process::spawn(&mut command)?;
        let pieces = read_pieces(child.stdout.take().expect("it was asked for"));

        let (start, mut printed) = (Instant::now(), Vec::new());
        let must_stop = |time| time > self.limit || self.signals.ask_to_stop();
        let ending = loop {
            if matcher.is_satisfied() {
                break Ok(Ending::Passed);
            } else if must_stop(start.elapsed()) {
                break Ok(Ending::OutOfTime(self.limit));
            }
            match pieces.recv_timeout(POLL) {
                Ok(piece) => {
                    let wrong = piece.iter().position(|&byte| !matcher.push(byte));
                    let wrong = wrong.map(|index| printed.len() + index);
                    printed.extend(piece);
                    if let Some(index) = wrong {
                        break Ok(Ending::WrongByte(index));
                    }
                }
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => {
                    break process::wait(&mut child, start, &must_stop).map(|end| match end {
                        None => Ending::OutOfTime(self.limit),
                        Some(status) if !status.success() => Ending::Failed(status),
                        Some(_) if matcher.is_complete() => Ending::Passed,
                        Some(_) => Ending::EndedEarly,
                    });
                }
            }
        };
        process::kill_all(&mut child);
        child.wait()?;
        Ok(Verdict { ending: ending?, printed })
    }
}

fn cannot_run(binary: &Path, error: &io::Error) -> Failure {
    Failure::bad_input(format_args!("cannot run {}: {error}", binary.display()))
}

/// Reads on another thread, because a read cannot be given a time limit.
fn read_pieces(mut pipe: impl Read + Send + 'static) -> Receiver<Vec<u8>> {
    let (sender, receiver) = mpsc::sync_channel(1);
    std::thread::spawn(move || {
        let mut piece = [0; PIECE];
        while let Ok(count @ 1..) = pipe.read(&mut piece)
            && sender.send(piece[..count].to_vec()).is_ok()
        {}
    });
    receiver
}

impl Verdict {
    pub(super) fn passed(&self) -> bool {
        matches!(self.ending, Ending::Passed)
    }

    pub(super) fn is_out_of_time(&self) -> bool {
        matches!(self.ending, Ending::OutOfTime(_))
    }

    pub(super) fn wrong_byte(&self) -> Option<usize> {
        if let Ending::WrongByte(index) = self.ending { Some(index) } else { None }
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Ending::Passed => f.write_str("it passes"),
            Ending::WrongByte(index) => write!(f, "byte {} of its output is wrong", index + 1),
            Ending::EndedEarly => f.write_str("its output stops too soon"),
            Ending::Failed(status) => write!(f, "it ends with {status}"),
            Ending::OutOfTime(limit) => write!(f, "it has not ended within {} s", limit.as_secs()),
        }
    }
}
