//! Forms of a program's file that Oddball reads and the C interpreter does not.

use oddball_text::Mark;

use super::cause::Cause;
use crate::program::Program;
use crate::warning::Warning;

/// How a program's file is written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum FileForm {
    /// Plain UTF-8.
    #[default]
    Utf8,
    /// UTF-8 after a byte-order mark.
    MarkedUtf8,
    /// UTF-16 after a byte-order mark.
    Utf16,
    /// One byte a character.
    CodePage,
}

impl From<Option<Mark>> for FileForm {
    fn from(mark: Option<Mark>) -> FileForm {
        match mark {
            None => FileForm::Utf8,
            Some(Mark::Utf8) => FileForm::MarkedUtf8,
            Some(Mark::Utf16) => FileForm::Utf16,
        }
    }
}

impl FileForm {
    /// The difference that a program meets by being in such a file. Its span is empty.
    pub fn difference(self, program: &Program) -> Option<Warning> {
        let cause = match self {
            FileForm::Utf8 => None,
            FileForm::MarkedUtf8 => program.starts_with_arguments().then_some(Cause::MARK),
            FileForm::Utf16 => Some(Cause::UTF_16),
            FileForm::CodePage => Some(Cause::CODE_PAGE),
        };
        Some(cause?.at(0..0))
    }
}
