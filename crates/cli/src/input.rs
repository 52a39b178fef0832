//! Opens what a command reads: a file, stdin or an argument.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use oddball_text::SyntaxError;
use same_file::Handle;

use crate::excerpt::Excerpt;
use crate::failure::{Failure, Outcome};

/// The file name that stands for stdin, or where a file is written for stdout.
pub(crate) const DASH: &str = "-";

/// Every file that the command has opened, so that no result is written over one.
static OPENED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

pub(crate) fn is_dash(path: &Path) -> bool {
    path == Path::new(DASH)
}

/// Refuses to read two of these files from stdin, since the second would find it empty. Each comes
/// with what the user knows it as.
pub(crate) fn check_stdin_is_read_once(files: &[(&str, Option<&Path>)]) -> Outcome {
    let mut readers = files.iter().filter(|(_, path)| path.is_some_and(is_dash));
    match (readers.next(), readers.next()) {
        (Some((first, _)), Some((second, _))) => Err(Failure::bad_input(format_args!(
            "{first} and {second} cannot both come from stdin"
        ))),
        _ => Ok(()),
    }
}

/// Stdin, which from now on counts as one of the command's inputs.
pub(crate) fn stdin() -> io::Stdin {
    OPENED.lock().expect("no holder panics").push(DASH.into());
    io::stdin()
}

/// The names under which the command has opened the regular file at `path`, by whatever link or
/// spelling. Stdin is `-`.
pub(crate) fn names_of(path: &Path) -> Vec<PathBuf> {
    let Ok(file) = Handle::from_path(path) else { return Vec::new() };
    let is_that_file = |name: &&PathBuf| match is_dash(name) {
        true => Handle::stdin().is_ok_and(|input| input == file),
        // Opening a named pipe again would wait for a writer.
        false => name.is_file() && Handle::from_path(name).is_ok_and(|input| input == file),
    };
    OPENED.lock().expect("no holder panics").iter().filter(is_that_file).cloned().collect()
}

/// An open file or stdin, not yet decoded.
pub(crate) struct Stream {
    pub(crate) name: String,
    pub(crate) reader: Box<dyn Read + Send>,
    /// The length of a regular file, for progress bars.
    pub(crate) length: Option<u64>,
}

impl Stream {
    /// Opens `path`, or stdin if there is none or it is `-`.
    pub(crate) fn open(path: Option<&Path>) -> Outcome<Stream> {
        let Some(path) = path.filter(|path| !is_dash(path)) else {
            return Ok(Stream { name: "stdin".into(), reader: Box::new(stdin()), length: None });
        };
        let name = path.display().to_string();
        let file = File::open(path).map_err(|error| Failure::reading(&name, error))?;
        OPENED.lock().expect("no holder panics").push(path.into());
        let length = file.metadata().ok().filter(|data| data.is_file()).map(|data| data.len());
        Ok(Stream { name, reader: Box::new(file), length })
    }

    /// All the bytes as they are, if there are at most `limit`.
    pub(crate) fn bytes(self, limit: usize) -> Outcome<Vec<u8>> {
        oddball_text::read_bytes(self.reader, limit)
            .map_err(|error| Failure::reading(&self.name, error))
    }
}

/// A whole text, with the name by which errors call it.
#[derive(Clone)]
pub(crate) struct Source {
    pub(crate) name: String,
    pub(crate) text: String,
}

impl Source {
    /// Reads at most `limit` bytes of text from `path`, or from stdin if there is none or it is `-`.
    pub(crate) fn read(path: Option<&Path>, limit: usize) -> Outcome<Source> {
        let Stream { name, reader, .. } = Stream::open(path)?;
        match oddball_text::read(reader, limit) {
            Ok(text) => Ok(Source { name, text }),
            Err(error) => Err(Failure::reading(name, error)),
        }
    }

    /// The value of the option `name`.
    pub(crate) fn argument(name: &str, text: &str) -> Source {
        Source { name: name.into(), text: text.into() }
    }

    /// Runs a parser on the text, and quotes the place if it fails.
    pub(crate) fn parse<T>(
        &self,
        parser: impl FnOnce(&str) -> Result<T, SyntaxError>,
    ) -> Outcome<T> {
        parser(&self.text)
            .map_err(|error| Failure::bad_input_rendered(self.excerpt(&error).error()))
    }

    pub(crate) fn excerpt<'a>(&'a self, error: &'a SyntaxError) -> Excerpt<'a> {
        Excerpt {
            name: &self.name,
            text: &self.text,
            span: error.span.clone(),
            message: &error.message,
            help: error.help.as_deref(),
        }
    }
}
