//! A trial's temporary folder, and the files that a run leaves in it.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use tempfile::TempDir;

/// More than the coarsest file system's clock can blur.
const BACKDATING: Duration = Duration::from_secs(5);

#[derive(Clone, PartialEq)]
pub(super) struct Written {
    pub(super) name: String,
    pub(super) text: String,
    pub(super) path: PathBuf,
}

/// A file whose date has been put back, so that even a rewrite with the same text shows.
pub(super) struct Dated {
    pub(super) path: PathBuf,
    date: SystemTime,
}

impl Dated {
    pub(super) fn backdate(path: &Path) -> io::Result<Dated> {
        // Windows sets a date only through a handle that may write, which a read-only file has not.
        let file = File::options().write(true).open(path).or_else(|_| File::open(path))?;
        file.set_modified(SystemTime::now() - BACKDATING)?;
        Ok(Dated { path: path.into(), date: file.metadata()?.modified()? })
    }

    pub(super) fn was_rewritten(&self) -> bool {
        fs::metadata(&self.path).and_then(|data| data.modified()).ok() != Some(self.date)
    }
}

pub(super) struct Folder {
    folder: TempDir,
    program: PathBuf,
}

impl Folder {
    pub(super) fn new(file_name: &str) -> io::Result<Folder> {
        let folder = tempfile::Builder::new().prefix("oddball-verify-").tempdir()?;
        Ok(Folder { program: folder.path().join(file_name), folder })
    }

    pub(super) fn path(&self) -> &Path {
        self.folder.path()
    }

    pub(super) fn save_program(&self, source: &str) -> io::Result<Dated> {
        fs::write(&self.program, source)?;
        Dated::backdate(&self.program)
    }

    /// The program's file as it is now. `source` is what was saved in it.
    pub(super) fn program(&self, source: &str) -> Option<Written> {
        read(&self.program, source)
    }

    /// Every other file, in the order of their names.
    pub(super) fn others(&self, source: &str) -> Vec<Written> {
        let entries = fs::read_dir(self.path()).into_iter().flatten().flatten();
        let mut paths: Vec<_> = entries.map(|entry| entry.path()).collect();
        paths.sort();
        paths
            .iter()
            .filter(|path| **path != self.program)
            .filter_map(|it| read(it, source))
            .collect()
    }

    /// The other files that have the same text as the program had.
    pub(super) fn copies(&self, source: &str) -> Vec<Written> {
        self.others(source).into_iter().filter(|file| file.text == source).collect()
    }
}

/// The start of a regular file. Anything else, such as a named pipe, might never end.
fn read(path: &Path, source: &str) -> Option<Written> {
    // Enough to show that a file longer than the source is wrong.
    let limit = 2 * source.len() as u64 + 4096;
    let mut bytes = Vec::new();
    path.is_file().then(|| File::open(path))?.ok()?.take(limit).read_to_end(&mut bytes).ok()?;
    let name = path.file_name()?.to_string_lossy().into_owned();
    Some(Written { name, text: String::from_utf8_lossy(&bytes).into_owned(), path: path.into() })
}
