//! Where results go: stdout, or a file that is replaced whole or not at all.

mod console;
mod replacement;

use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::path::Path;

use self::console::Console;
use self::replacement::Replacement;
use crate::failure::{Failure, Outcome};
use crate::input::is_dash;

/// Whether stdout is a terminal that wants colour.
pub(crate) fn stdout_has_colour() -> bool {
    anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never
}

/// Writes a whole result on stdout.
pub(crate) fn print(result: impl AsRef<[u8]>) -> Outcome {
    save(None, result)
}

/// Writes a whole result to `path`, or on stdout if there is none.
pub(crate) fn save(path: Option<&Path>, result: impl AsRef<[u8]>) -> Outcome {
    Output::create(path)?.save(result)
}

/// An unbuffered destination. A file keeps its old content unless [`Output::finish`] is reached.
pub(crate) struct Output {
    name: String,
    sink: Sink,
}

enum Sink {
    /// Stdout, a device or a named pipe: there is nothing to replace.
    Direct(Box<dyn Write + Send>),
    Replacement(Box<Replacement>),
}

impl Output {
    pub(crate) fn stdout() -> Output {
        Output { name: "stdout".into(), sink: Sink::Direct(unbuffered_stdout()) }
    }

    /// Prepares to write `path`, or stdout if there is none or it is `-`.
    pub(crate) fn create(path: Option<&Path>) -> Outcome<Output> {
        let Some(path) = path.filter(|path| !is_dash(path)) else {
            return Ok(Output::stdout());
        };
        let name = path.display().to_string();
        let sink = open(path).map_err(|error| Failure::writing(&name, &error))?;
        Ok(Output { name, sink })
    }

    /// Describes an error from one of this output's writes.
    pub(crate) fn failure(&self, error: &io::Error) -> Failure {
        Failure::writing(&self.name, error)
    }

    /// Writes a whole result, and puts it in place.
    pub(crate) fn save(mut self, result: impl AsRef<[u8]>) -> Outcome {
        self.write_all(result.as_ref()).map_err(|error| self.failure(&error))?;
        self.finish()
    }

    /// Puts the result in place.
    pub(crate) fn finish(self) -> Outcome {
        match self.sink {
            Sink::Direct(mut writer) => writer.flush(),
            Sink::Replacement(replacement) => replacement.commit(),
        }
        .map_err(|error| Failure::writing(&self.name, &error))
    }

    fn writer(&mut self) -> &mut dyn Write {
        match &mut self.sink {
            Sink::Direct(writer) => writer,
            Sink::Replacement(replacement) => replacement.file(),
        }
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer().flush()
    }
}

/// `io::stdout` searches each write for its last newline and splits it there.
fn unbuffered_stdout() -> Box<dyn Write + Send> {
    #[cfg(unix)]
    if let Ok(descriptor) = std::os::fd::AsFd::as_fd(&io::stdout()).try_clone_to_owned() {
        return Box::new(File::from(descriptor));
    }
    if cfg!(windows) && io::stdout().is_terminal() {
        return Box::new(Console::new(io::stdout()));
    }
    Box::new(io::stdout())
}

fn open(path: &Path) -> io::Result<Sink> {
    // These name what the shell has opened, which may be a log that is being added to.
    if ["/dev/stdout", "/dev/stderr", "/dev/fd"].iter().any(|prefix| path.starts_with(prefix)) {
        return Ok(Sink::Direct(Box::new(File::options().append(true).open(path)?)));
    }
    // A rename would also replace a file that the user may not write, so that is tried first.
    let old = match File::options().write(true).open(path) {
        Ok(file) if !file.metadata()?.is_file() => return Ok(Sink::Direct(Box::new(file))),
        Ok(file) => Some(file.metadata()?),
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        Err(error) => return Err(error),
    };
    Ok(Sink::Replacement(Box::new(Replacement::begin(path, old)?)))
}
