//! A pair of halves, and the file that holds one.

mod arguments;
mod file;
mod labels;
mod one_half;
#[cfg(test)]
mod tests;
mod warnings;

use std::fmt;

use oddball_text::SyntaxError;

use crate::{Axis, Half};

/// An x half and a y half. Programs sort by the x half's text, then by the y half's.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Program {
    /// The half whose steps lead from (x, y) to (x + 1, y).
    pub x: Half,
    /// The half whose steps lead from (x, y) to (x, y + 1).
    pub y: Half,
}

impl Program {
    /// Reads the halves that follow `x:` and `y:`, of which one may be left out.
    /// A line of the search's output, `-x '[-]' -y '>'`, gives them too.
    ///
    /// A half ends at the next label, and may go on over indented lines. `#` starts a comment that
    /// ends with its line. Other lines must hold no instruction, so that no code is passed over.
    pub fn parse(text: &str) -> Result<Program, SyntaxError> {
        Program::parse_with_warnings(text).map(|(program, _)| program)
    }

    /// As [`Program::parse`], and says where the text may not have been read as it was meant.
    pub fn parse_with_warnings(text: &str) -> Result<(Program, Vec<SyntaxError>), SyntaxError> {
        let (halves, warnings) = file::read(text)?;
        let [x, y] = halves.map(Option::unwrap_or_default);
        Ok((Program { x, y }, warnings))
    }

    /// The program in a text that was given as one half, if it names both. A text that has warnings
    /// is not split, because that would drop their causes unseen.
    pub fn pasted_whole(text: &str) -> Option<Program> {
        let ([x, y], _) = file::read(text).ok().filter(|(_, warnings)| warnings.is_empty())?;
        Some(Program { x: x?, y: y? })
    }

    /// The score: how many instructions the halves have together.
    pub fn length(&self) -> usize {
        self.x.len() + self.y.len()
    }

    pub(crate) fn half(&self, axis: Axis) -> &Half {
        match axis {
            Axis::X => &self.x,
            Axis::Y => &self.y,
        }
    }

    /// The program that does at (y, x) what this one does at (x, y).
    pub(crate) fn transposed(self) -> Program {
        Program { x: self.y, y: self.x }
    }
}

/// The two lines that [`Program::parse`] reads.
impl fmt::Display for Program {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "x: {}\ny: {}", self.x, self.y)
    }
}
