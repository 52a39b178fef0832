//! How a command ends: its message and its exit code.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use crate::excerpt;

pub(crate) type Outcome<T = ()> = Result<T, Failure>;

/// A command's early end.
#[derive(Debug)]
pub(crate) struct Failure {
    code: u8,
    /// Ready for stderr, colours included. It is empty if there is nothing more to say.
    report: String,
}

impl Failure {
    /// Exit code 2: bad usage or input.
    pub(crate) fn bad_input(message: impl Display) -> Failure {
        Failure::bad_input_rendered(excerpt::headline(&message.to_string()))
    }

    /// Exit code 2, with a report from [`excerpt`].
    pub(crate) fn bad_input_rendered(report: String) -> Failure {
        Failure { code: 2, report }
    }

    /// Exit code 1: the program faulted, a check failed or nothing was found.
    pub(crate) fn failed(message: impl Display) -> Failure {
        Failure::failed_rendered(excerpt::headline(&message.to_string()))
    }

    /// Exit code 1, with a report from [`excerpt`], or an empty one if the output has said it all.
    pub(crate) fn failed_rendered(report: String) -> Failure {
        Failure { code: 1, report }
    }

    /// The exit code by which a shell reports a command that this signal ended.
    pub(crate) fn signalled(signal: u8) -> Failure {
        Failure { code: 128 + signal, report: String::new() }
    }

    /// A failed write to `target`. A closed pipe is a quiet success: the reader has had enough.
    pub(crate) fn writing(target: impl Display, error: &io::Error) -> Failure {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Failure { code: 0, report: String::new() },
            _ => Failure::bad_input(format_args!("cannot write {target}: {error}")),
        }
    }

    /// This failure, unless something worse has happened too, such as a failed write of its report. A
    /// closed pipe is not worse: a reader that has stopped listening must not change a verdict.
    pub(crate) fn or_worse(self, other: Outcome) -> Failure {
        other.err().filter(|other| other.code > self.code).unwrap_or(self)
    }

    pub(crate) fn is_quiet_success(&self) -> bool {
        self.code == 0
    }

    /// A failed read of `source`.
    pub(crate) fn reading(source: impl Display, error: impl Display) -> Failure {
        Failure::bad_input(format_args!("cannot read {source}: {error}"))
    }
}

/// Writes a line on stderr, in colour where that is wanted. If stderr is closed there is nobody to
/// tell, so unlike `eprintln!` it does not panic.
pub(crate) fn note(message: impl Display) {
    let _ = writeln!(anstream::stderr(), "{message}");
}

pub(crate) fn report(outcome: Outcome) -> ExitCode {
    let Err(failure) = outcome else { return ExitCode::SUCCESS };
    if !failure.report.is_empty() {
        note(&failure.report);
    }
    ExitCode::from(failure.code)
}
