//! Where results go: stdout, or a file that is replaced whole or not at all, and never if
//! the command has read it.

mod console;

use std::fs::{self, File};
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

use self::console::Console;
use crate::failure::{Failure, Outcome};
use crate::input::{self, is_dash};

/// As many links as Linux follows.
const MAX_LINKS: usize = 40;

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
    replaces_input: bool,
}

enum Sink {
    /// Stdout, a device or a named pipe: there is nothing to replace.
    Direct(Box<dyn Write + Send>),
    Replacement {
        file: Box<AtomicWriteFile>,
        path: PathBuf,
    },
}

impl Output {
    pub(crate) fn stdout() -> Output {
        Output {
            name: "stdout".into(),
            sink: Sink::Direct(unbuffered_stdout()),
            replaces_input: false,
        }
    }

    /// Prepares to write `path`, or stdout if there is none or it is `-`. It refuses a file that the
    /// command has opened, so the inputs must be opened first.
    pub(crate) fn create(path: Option<&Path>) -> Outcome<Output> {
        Output::for_new_version(path, None)
    }

    /// The same for a result that is a new version of the input `old`, and so may replace it.
    pub(crate) fn for_new_version(path: Option<&Path>, old: Option<&Path>) -> Outcome<Output> {
        let Some(path) = path.filter(|path| !is_dash(path)) else {
            return Ok(Output::stdout());
        };
        let name = path.display().to_string();
        let sink = open(path).map_err(|error| Failure::writing(&name, &error))?;
        let inputs = match sink {
            Sink::Direct(_) => Vec::new(),
            Sink::Replacement { .. } => input::names_of(path),
        };
        match &inputs[..] {
            [] => Ok(Output { name, sink, replaces_input: false }),
            [only] if Some(only.as_path()) == old => {
                Ok(Output { name, sink, replaces_input: true })
            }
            [.., input] => Err(overwrites(path, input)),
        }
    }

    /// Whether this is the file of the old version.
    pub(crate) fn replaces_input(&self) -> bool {
        self.replaces_input
    }

    /// What the file that is to be replaced holds, if that is a text of at most `limit` bytes.
    pub(crate) fn old_text(&self, limit: usize) -> Option<String> {
        let Sink::Replacement { path, .. } = &self.sink else { return None };
        oddball_text::read(File::open(path).ok()?, limit).ok()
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
            Sink::Replacement { file, .. } => file.commit(),
        }
        .map_err(|error| Failure::writing(&self.name, &error))
    }

    fn writer(&mut self) -> &mut dyn Write {
        match &mut self.sink {
            Sink::Direct(writer) => writer,
            Sink::Replacement { file, .. } => file.as_file_mut(),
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
    match File::options().write(true).open(path) {
        Ok(file) if !file.metadata()?.is_file() => return Ok(Sink::Direct(Box::new(file))),
        Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
        _ => {}
    }
    let path = follow_links(path);
    Ok(Sink::Replacement { file: Box::new(AtomicWriteFile::open(&path)?), path })
}

/// The file that `path` leads to, which need not exist yet. A rename would replace the link itself.
fn follow_links(path: &Path) -> PathBuf {
    let follow = |path: &PathBuf| Some(path.with_file_name(fs::read_link(path).ok()?));
    std::iter::successors(Some(path.into()), follow).take(MAX_LINKS).last().unwrap_or_default()
}

fn overwrites(path: &Path, input: &Path) -> Failure {
    let what = match input {
        _ if is_dash(input) => "this command reads it on stdin".into(),
        _ if input == path => "this command reads it".into(),
        _ => format!("this command reads it, as {}", input.display()),
    };
    Failure::bad_input(format_args!(
        "will not overwrite {}: {what}. Write to another file",
        path.display()
    ))
}
