//! Runs the C interpreter, once for each program.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, Mutex, Weak};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use oddball_cubically::{FileForm, Memory, Size};
use tempfile::TempDir;

use crate::case::{Case, Expected};

/// It is long because the machine may be busy. Only a finding ever takes it.
const TIME_LIMIT: Duration = Duration::from_secs(120);
/// How many bytes of each side a mismatch shows.
const SHOWN_BYTES: usize = 60;
/// In the account of a run that was stopped by the time limit.
pub(crate) const HANGS: &str = "hangs";

/// The process that is running, and when it started.
type Running = Mutex<Option<(Child, Instant)>>;

pub(crate) struct Peer {
    binary: PathBuf,
    /// The interpreter writes files where it runs.
    folder: TempDir,
    running: Arc<Running>,
}

impl Peer {
    pub(crate) fn new(binary: &Path, scratch: &Path) -> Result<Peer> {
        let binary = binary.canonicalize().with_context(|| format!("no {}", binary.display()))?;
        let peer = Peer { binary, folder: TempDir::new_in(scratch)?, running: Arc::default() };
        let running = Arc::downgrade(&peer.running);
        std::thread::spawn(move || stop_hangs(&running));
        // The first `▦` builds the solver's tables, and says so on stderr.
        let first = Case {
            code: "R▦%1".into(),
            form: FileForm::Utf8,
            input: Vec::new(),
            size: Size::THREE,
            work: 0,
        };
        let stderr = Memory::default().dump().to_string().into();
        let expected = Expected { stdout: b"9".into(), stderr };
        let passes = peer.compare(&first, &expected)?.is_none()
            || peer.compare(&first, &expected)?.is_none();
        ensure!(passes, "{} is not the C interpreter", peer.binary.display());
        Ok(peer)
    }

    /// Runs the case, and says how the result is not the expected one, if it is not.
    pub(crate) fn compare(&self, case: &Case, expected: &Expected) -> Result<Option<String>> {
        let file = |name| self.folder.path().join(name);
        fs::write(file("program"), case.file())?;
        fs::write(file("stdin"), &case.input)?;
        let mut child = Command::new(&self.binary)
            .args(["fu", "program", &case.size.to_string()])
            .current_dir(&self.folder)
            .env_clear()
            .stdin(File::open(file("stdin"))?)
            .stdout(Stdio::piped())
            .stderr(File::create(file("stderr"))?)
            .spawn()
            .with_context(|| format!("cannot start {}", self.binary.display()))?;
        let pipe = child.stdout.take().expect("it is piped");
        *self.running.lock().expect("no thread panics") = Some((child, Instant::now()));

        // One byte too many is enough to tell, and the program might print for ever.
        let wanted = expected.stdout.len() + 1;
        let mut stdout = Vec::new();
        let read = pipe.take(wanted as u64).read_to_end(&mut stdout);
        let running = self.running.lock().expect("no thread panics").take();
        let (mut child, start) = running.expect("only this thread takes it");
        if stdout.len() == wanted || read.is_err() {
            child.kill()?;
        }
        let status = child.wait()?;
        read?;

        let mismatch = match unequal("stdout", &expected.stdout, &stdout) {
            None if status.success() => {
                unequal("stderr", &expected.stderr, &fs::read(file("stderr"))?)
            }
            None => Some("C does not end well".into()),
            mismatch => mismatch,
        };
        let end = if start.elapsed() > TIME_LIMIT { HANGS.into() } else { status.to_string() };
        Ok(mismatch.map(|mismatch| format!("{mismatch} ({end})")))
    }
}

fn stop_hangs(running: &Weak<Running>) {
    while let Some(running) = running.upgrade() {
        if let Some((child, start)) = &mut *running.lock().expect("no thread panics")
            && start.elapsed() > TIME_LIMIT
        {
            // It can only fail because the process has ended.
            let _ = child.kill();
        }
        std::thread::sleep(Duration::from_secs(1));
    }
}

/// Shows two outputs from where they part.
fn unequal(stream: &str, ours: &[u8], theirs: &[u8]) -> Option<String> {
    let at = ours.iter().zip(theirs).take_while(|(a, b)| a == b).count();
    let rest =
        |bytes: &[u8]| bytes[at..bytes.len().min(at + SHOWN_BYTES)].escape_ascii().to_string();
    (ours != theirs).then(|| {
        format!(
            "from byte {at} of {stream}, Oddball has \"{}\" and C \"{}\"",
            rest(ours),
            rest(theirs)
        )
    })
}
