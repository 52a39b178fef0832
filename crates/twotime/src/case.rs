//! One case of a puzzle: a starting tape, and what must become of it.

use std::fmt;
use std::ops::Range;

use oddball_text::SyntaxError;

use crate::look_alikes::is_minus;
use crate::notation::{self, Row};
use crate::{Tape, TapeError, tape};

/// A starting tape and a goal, written `[1] 0 0 -> 0 * *`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Case {
    pub(crate) start: Tape,
    /// One for each cell of `start`. `None` is any value.
    pub(crate) cells: Vec<Option<i64>>,
    pub(crate) pointer: Option<usize>,
}

/// One way in which a tape misses a case's goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mismatch {
    /// A cell has the wrong value.
    Cell {
        /// Which cell, from 0.
        index: usize,
        /// The goal's value.
        expected: i64,
        /// The tape's value.
        found: i64,
    },
    /// The pointer is on the wrong cell.
    Pointer {
        /// The goal's cell.
        expected: usize,
        /// The tape's cell.
        found: usize,
    },
}

impl Case {
    /// The case that `start` must become `goal`, in which `None` is any value. If `pointer` is
    /// given, the pointer must end on that cell.
    pub fn new(
        start: Tape,
        goal: impl Into<Vec<Option<i64>>>,
        pointer: Option<usize>,
    ) -> Result<Case, TapeError> {
        // A tape that a run has left may be beyond the limit for a start.
        let (start, cells) = (Tape::new(start.cells, start.pointer)?, goal.into());
        if cells.len() != start.len() {
            return Err(TapeError::Unequal { start: start.len(), goal: cells.len() });
        }
        if pointer.is_some_and(|cell| cell >= cells.len()) {
            return Err(TapeError::Pointer);
        }
        Ok(Case { start, cells, pointer })
    }

    /// Reads a case. In the goal, `*` is any value, and brackets say where the pointer must end.
    pub fn parse(text: &str) -> Result<Case, SyntaxError> {
        let Sides { start, goal } = parse_sides(
            text,
            |word, _| tape::parse_start(word),
            |word, _| notation::parse_number(word),
        )?;
        let start = Tape { cells: start.values, pointer: start.pointer.unwrap_or(0) };
        Ok(Case { start, cells: goal.values, pointer: goal.pointer })
    }

    /// The tape at (0, 0).
    pub fn start(&self) -> &Tape {
        &self.start
    }

    /// The part after the arrow.
    pub fn goal(&self) -> impl fmt::Display {
        Goal(self)
    }

    /// Where `end`, the result of a run from [`Case::start`], misses the goal. None means a pass.
    pub fn mismatches(&self, end: &Tape) -> Vec<Mismatch> {
        let pairs = self.cells.iter().zip(&end.cells).enumerate();
        let cells = pairs.filter_map(|(index, (&goal, &found))| {
            let expected = goal.filter(|&expected| expected != found)?;
            Some(Mismatch::Cell { index, expected, found })
        });
        let pointer = self.pointer.filter(|&expected| expected != end.pointer);
        let pointer = pointer.map(|expected| Mismatch::Pointer { expected, found: end.pointer });
        cells.chain(pointer).collect()
    }

    /// The same case on a tape turned so that the pointer starts on cell 0, which no program can
    /// tell from this one.
    pub(crate) fn turned(&self) -> Case {
        let (mut case, by, length) = (self.clone(), self.start.pointer, self.start.len());
        case.start.cells.rotate_left(by);
        case.start.pointer = 0;
        case.cells.rotate_left(by);
        case.pointer = self.pointer.map(|pointer| (pointer + length - by) % length);
        case
    }
}

/// A case as it was written, with cells of any kind. Both rows are equally long.
#[derive(Clone, Debug)]
pub(crate) struct Sides<T> {
    pub(crate) start: Row<T>,
    pub(crate) goal: Row<Option<T>>,
}

/// Reads both sides of the arrow, up to a `#`. Each function reads one cell, given its bytes in `text`.
pub(crate) fn parse_sides<T>(
    text: &str,
    start_cell: impl Fn(&str, Range<usize>) -> Result<T, String>,
    goal_cell: impl Fn(&str, Range<usize>) -> Result<T, String>,
) -> Result<Sides<T>, SyntaxError> {
    let text = notation::without_comment(text);
    let Some((before, after)) = split_at_arrow(text) else {
        return Err(SyntaxError::new("a case needs an arrow", 0..text.len())
            .with_help("write the starting tape, `->` and the goal, as in `[1] 0 0 -> 0 * *`"));
    };
    let start = notation::parse_row(before, |word, span| {
        tape::refuse_wildcard(word)?;
        start_cell(word, span)
    })?;
    let offset = text.len() - after.len();
    let goal = notation::parse_row(after, |word, span| {
        let cell = || goal_cell(word, offset + span.start..offset + span.end);
        (!notation::is_wildcard(word)).then(cell).transpose()
    });
    let goal = goal.map_err(|error| error.shifted(offset))?;
    if goal.values.len() != start.values.len() {
        let error = TapeError::Unequal { start: start.values.len(), goal: goal.values.len() };
        let span = text.len() - after.trim_start().len()..text.trim_end().len();
        return Err(SyntaxError::new(error.to_string(), span).with_help("write `*` for any value"));
    }
    Ok(Sides { start, goal })
}

fn split_at_arrow(text: &str) -> Option<(&str, &str)> {
    text.split_once(['→', '⟶', '⇒']).or_else(|| {
        let (before, after) = text.split_once('>')?;
        let is_shaft = |c| c == '=' || is_minus(c);
        Some((before.strip_suffix(is_shaft)?.trim_end_matches(is_shaft), after))
    })
}

struct Goal<'a>(&'a Case);

impl fmt::Display for Goal<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let word = |cell: &Option<i64>| cell.map_or("*".into(), |value| value.to_string());
        notation::write_row(f, self.0.cells.iter().map(word), self.0.pointer)
    }
}

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} -> {}", self.start, self.goal())
    }
}

impl fmt::Display for Mismatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Mismatch::Cell { index, expected, found } => {
                write!(f, "cell {index} is {found}, not {expected}")
            }
            Mismatch::Pointer { expected, found } => {
                write!(f, "the pointer is on cell {found}, not {expected}")
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_case_is_read_as_people_write_it() {
        for text in [
            "[1] -2 -> -3 [*]",
            "1,-2->-3,[*]",
            "[ 1], −2 → −3, [ * ]",
            "1 –2 –> –3 [∗]",
            "1 -2=>-3[*]",
        ] {
            assert_eq!(Case::parse(text).unwrap().to_string(), "[1] -2 -> -3 [*]", "{text}");
        }
    }

    #[test]
    fn errors_point_into_the_whole_case() {
        for (text, span, message) in [
            ("0 0 > 0 0", 0..9, "arrow"),
            ("0 0 -> 0 ", 7..8, "differ in length"),
            ("0 → x", 6..7, "whole number"),
            ("0 -> 1 -> 2", 7..9, "whole number"),
            ("0 ->", 4..4, "needs a cell"),
        ] {
            let error = Case::parse(text).unwrap_err();
            assert_eq!(error.span, span, "{text}");
            assert!(error.message.contains(message), "{text}: {error}");
        }
    }

    #[test]
    fn a_case_is_made_from_numbers() {
        let case = |goal: &[Option<i64>], pointer| Case::new(Tape::default(), goal, pointer);
        let goal = [Some(4), None, None];
        assert_eq!(case(&goal, Some(2)).unwrap().to_string(), "[0] 0 0 -> 4 * [*]");
        assert_eq!(case(&goal, Some(3)), Err(TapeError::Pointer));
        assert_eq!(case(&goal[1..], None), Err(TapeError::Unequal { start: 3, goal: 2 }));
    }

    #[test]
    fn only_what_the_goal_names_can_be_wrong() {
        let end = Tape::parse("4 [5] 6").unwrap();
        let wrong = |text| -> Vec<String> {
            Case::parse(text).unwrap().mismatches(&end).iter().map(ToString::to_string).collect()
        };
        assert!(wrong("0 0 0 -> 4 * 6").is_empty());
        assert_eq!(
            wrong("0 0 0 -> [*] 5 7"),
            ["cell 2 is 6, not 7", "the pointer is on cell 1, not 0"]
        );
    }
}
