//! Notices when a program can be read in two ways.
//!
//! If one block starts with more blank lines than the other, the empty lines at the top of a text
//! may be part of its first row or lie before it. Editors add and strip such lines, so both readings
//! are followed, unless the text is exactly as tall as the first says.

use std::fmt;

use super::lines::LineParser;
use super::tiling::Tiling;
use crate::Error;
use crate::error::counted;

/// A program that spells two different boards, depending on where its first row starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ambiguity {
    /// The first line with a visible character.
    line: usize,
    /// How many blank lines above that belong to the board, in the reading taken and in the other.
    blank_lines: [usize; 2],
}

impl fmt::Display for Ambiguity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Ambiguity { line, blank_lines: [taken, other] } = *self;
        write!(
            f,
            "line {line}: two readings are possible, since empty lines were added or stripped around \
             the program: its first row is read as starting with {}, but with {other} it spells \
             another board",
            counted(taken, "blank line"),
        )
    }
}

pub(super) struct TwoReadings<'a> {
    taken: Tiling<'a>,
    /// Dropped at its first fault.
    other: Option<Tiling<'a>>,
    /// The last line that the other reading came to, or 0.
    other_line: usize,
}

impl<'a> TwoReadings<'a> {
    pub(super) fn new(taken: Tiling<'a>, other: Option<Tiling<'a>>) -> TwoReadings<'a> {
        TwoReadings { taken, other, other_line: 0 }
    }

    fn both(
        &mut self,
        line: usize,
        step: impl Fn(&mut Tiling<'a>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        if self.other.is_some() {
            self.other_line = line;
        }
        self.other.take_if(|other| step(other).is_err());
        step(&mut self.taken).map_err(|mut error| {
            // Whole lines are compared, since where a line is cut into pieces is chance.
            if let (Error::Syntax { message, .. }, true) = (&mut error, self.other_line == line) {
                *message += " (were empty lines added or stripped at the top?)";
            }
            error
        })
    }

    /// `lines` is the number of lines in the text.
    pub(super) fn ambiguity(&self, lines: usize) -> Option<Ambiguity> {
        let (taken, other) = (self.taken.top()?, self.other.as_ref()?.top()?);
        let is_exact = taken.line == taken.blank_lines + 1 && lines == self.taken.lines_of_board();
        let blank_lines = [taken.blank_lines, other.blank_lines];
        (!is_exact).then_some(Ambiguity { line: taken.line, blank_lines })
    }
}

impl LineParser for TwoReadings<'_> {
    fn piece(&mut self, line: usize, text: &[u8]) -> Result<(), Error> {
        self.both(line, |tiling| tiling.piece(line, text))
    }

    fn end_of_line(&mut self, line: usize) -> Result<(), Error> {
        self.both(line, |tiling| tiling.end_of_line(line))
    }

    fn end_of_input(&mut self, line: usize) -> Result<(), Error> {
        self.both(line, |tiling| tiling.end_of_input(line))
    }
}
