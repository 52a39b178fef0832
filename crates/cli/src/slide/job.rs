//! Runs a streaming job from a file or stdin to a file or stdout, with progress on a terminal.

use std::io::{self, IsTerminal, Read, Write};
use std::path::Path;

use indicatif::{HumanBytes, ProgressBar};
use oddball_slide::{Ambiguity, Error};

use crate::failure::{Failure, Outcome, note};
use crate::input::{DASH, Stream, is_dash};
use crate::output::Output;
use crate::{excerpt, progress};

/// Most boards are tiny, and get no bar: it appears once this many bytes have gone by.
const QUIET_BYTES: u64 = 16 << 20;

/// `is_new_version` says that the result is of the input's own kind, and may replace it.
pub(super) fn run(
    from: Option<&Path>,
    to: Option<&Path>,
    is_new_version: bool,
    job: impl FnOnce(&mut dyn Read, &mut dyn Write) -> Result<Option<Ambiguity>, Error>,
) -> Outcome {
    let old = is_new_version.then(|| from.unwrap_or(Path::new(DASH)));
    run_on(Stream::open(from)?, to, old, job)
}

fn run_on(
    Stream { name, reader, length }: Stream,
    to: Option<&Path>,
    old: Option<&Path>,
    job: impl FnOnce(&mut dyn Read, &mut dyn Write) -> Result<Option<Ambiguity>, Error>,
) -> Outcome {
    let mut output = Output::for_new_version(to, old)?;
    let to_screen = to.is_none_or(is_dash) && io::stdout().is_terminal();
    let bar = match length {
        _ if to_screen => ProgressBar::hidden(),
        Some(_) => progress::bar(length, "{bar:30} read {bytes} of {total_bytes}{msg}  {elapsed}"),
        None => progress::bar(None, "{spinner} read {bytes}{msg}  {elapsed}"),
    };
    let mut input = Metered::new(reader, |bytes| bar.set_position(bytes));
    let mut metered_output = Metered::new(&mut output, |bytes| {
        bar.set_message(format!(", wrote {}", HumanBytes(bytes)));
    });
    let ambiguity = job(&mut input, &mut metered_output).map_err(|error| match error {
        Error::Write(error) => output.failure(&error),
        _ => unreadable(&name, &error),
    })?;
    // Windows does not replace a file that is open.
    drop(input);
    bar.finish_and_clear();
    if let Some(ambiguity) = ambiguity.filter(|_| output.replaces_input()) {
        return Err(Failure::bad_input(format_args!(
            "{name}, {ambiguity}\nThe file is left as it was. To accept that reading, write to another file."
        )));
    }
    warn(&name, ambiguity);
    output.finish()
}

/// Says so if the program called `name` had two readings.
pub(super) fn warn(name: &str, ambiguity: Option<Ambiguity>) {
    if let Some(ambiguity) = ambiguity {
        note(excerpt::warning(&format!("{name}, {ambiguity}")));
    }
}

/// The failure for an input called `name` that did not give a board.
pub(super) fn unreadable(name: &str, error: &Error) -> Failure {
    match error {
        Error::Syntax { .. } => Failure::bad_input(format_args!("{name}, {error}")),
        _ => Failure::reading(name, error),
    }
}

/// A reader or writer that reports how many bytes have passed.
struct Metered<S, F> {
    stream: S,
    bytes: u64,
    report: F,
}

impl<S, F: Fn(u64)> Metered<S, F> {
    fn new(stream: S, report: F) -> Self {
        Metered { stream, bytes: 0, report }
    }

    fn count(&mut self, more: usize) {
        self.bytes += more as u64;
        if self.bytes > QUIET_BYTES {
            (self.report)(self.bytes);
        }
    }
}

impl<S: Read, F: Fn(u64)> Read for Metered<S, F> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.stream.read(buffer).inspect(|&more| self.count(more))
    }
}

impl<S: Write, F: Fn(u64)> Write for Metered<S, F> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.stream.write(bytes).inspect(|&more| self.count(more))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.stream.flush()
    }
}

#[cfg(test)]
mod tests {
    use std::path::PathBuf;
    use std::sync::mpsc::{self, Sender};

    use super::*;

    /// An input that tells what its file holds at the moment when it is closed.
    struct Witness(PathBuf, Sender<String>);

    impl Read for Witness {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Ok(0)
        }
    }

    impl Drop for Witness {
        fn drop(&mut self) {
            self.1.send(std::fs::read_to_string(&self.0).unwrap()).unwrap();
        }
    }

    #[test]
    fn the_input_is_closed_before_it_is_replaced() {
        let folder = tempfile::tempdir().unwrap();
        let (path, (sender, receiver)) = (folder.path().join("board"), mpsc::channel());
        std::fs::write(&path, "old").unwrap();
        let reader = Box::new(Witness(path.clone(), sender));
        let input = Stream { name: "board".into(), reader, length: None };
        let job = |_: &mut dyn Read, to: &mut dyn Write| to.write_all(b"new").map_err(Error::Write);
        run_on(input, Some(&path), None, |from, to| job(from, to).map(|()| None)).unwrap();
        assert_eq!(receiver.recv().unwrap(), "old");
        assert_eq!(std::fs::read_to_string(&path).unwrap(), "new");
    }
}
