//! The tape: a ring of cells, and the pointer.

use std::fmt;

use oddball_text::SyntaxError;

use crate::notation::{self, MAX_CELLS};

/// With at most 2 × 10^12 steps on top of this, no cell can leave the range of an `i64`.
const MAX_START_VALUE: u64 = 1_000_000_000_000_000;

/// Why some values do not make a [`Tape`], or the goal of a [`Case`](crate::Case).
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TapeError {
    /// There are no cells, or too many.
    #[error("a tape has from 1 to {MAX_CELLS} cells")]
    Length,
    /// A starting value is too far from zero.
    #[error("the limit for a starting value is ±10^15")]
    Value,
    /// The pointer is beyond the last cell.
    #[error("the pointer is not on the tape")]
    Pointer,
    /// A goal is not as long as its starting tape.
    #[error("the tapes differ in length: {start} before the arrow, {goal} after")]
    Unequal {
        /// The starting tape's length.
        start: usize,
        /// The goal's.
        goal: usize,
    },
}

/// One or more cells that wrap round, with the pointer on one of them. The default is `[0] 0 0`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Tape {
    pub(crate) cells: Vec<i64>,
    pub(crate) pointer: usize,
}

impl Tape {
    /// A starting tape, with the pointer on the cell whose index is `pointer`.
    pub fn new(cells: impl Into<Vec<i64>>, pointer: usize) -> Result<Tape, TapeError> {
        let cells = cells.into();
        if !(1..=MAX_CELLS).contains(&cells.len()) {
            return Err(TapeError::Length);
        }
        cells.iter().try_for_each(|&value| check_start(value).map(drop))?;
        if pointer < cells.len() { Ok(Tape { cells, pointer }) } else { Err(TapeError::Pointer) }
    }

    /// Reads a starting tape such as `1 [2] -3`. With no brackets the pointer is on the first cell.
    pub fn parse(text: &str) -> Result<Tape, SyntaxError> {
        let row = notation::parse_row(text, |word, _| parse_start(word))?;
        Ok(Tape { cells: row.values, pointer: row.pointer.unwrap_or(0) })
    }

    /// The values, from cell 0 on.
    pub fn cells(&self) -> &[i64] {
        &self.cells
    }

    /// The cell that the pointer is on.
    pub fn pointer(&self) -> usize {
        self.pointer
    }

    pub(crate) fn len(&self) -> usize {
        self.cells.len()
    }

    /// The cell that lies `offset` to the right of the pointer.
    #[inline]
    pub(crate) fn cell_at(&self, offset: i64) -> usize {
        (self.pointer as i64 + offset).rem_euclid(self.cells.len() as i64) as usize
    }
}

pub(crate) fn check_start(value: i64) -> Result<i64, TapeError> {
    if value.unsigned_abs() <= MAX_START_VALUE { Ok(value) } else { Err(TapeError::Value) }
}

/// Reads one value of a starting tape.
pub(crate) fn parse_start(word: &str) -> Result<i64, String> {
    refuse_wildcard(word)?;
    check_start(notation::parse_number(word)?).map_err(|error| error.to_string())
}

pub(crate) fn refuse_wildcard(word: &str) -> Result<(), &'static str> {
    if notation::is_wildcard(word) { Err("a starting tape cannot have `*`") } else { Ok(()) }
}

impl Default for Tape {
    fn default() -> Tape {
        Tape { cells: vec![0; 3], pointer: 0 }
    }
}

impl fmt::Display for Tape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        notation::write_row(f, &self.cells, Some(self.pointer))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tape_is_read_as_people_write_it() {
        for text in [
            "1 [-2] 300",
            "1, [-2], 300",
            "1,[-2],300,",
            " 1\t[ -2 ]  +300\r\n",
            "1[−2]300",
            "1\u{A0}[–2] 300",
        ] {
            assert_eq!(Tape::parse(text).unwrap().to_string(), "1 [-2] 300", "{text}");
        }
        assert_eq!(Tape::parse("7,300,1").unwrap().to_string(), "[7] 300 1");
    }

    #[test]
    fn errors_point_at_the_value() {
        for (text, span, message) in [
            ("", 0..0, "needs a cell"),
            ("[0] [1]", 4..5, "one pointer"),
            ("[0, 0, 0]", 1..2, "`]` is missing"),
            ("0 [", 3..3, "value is missing"),
            ("0 ] 1", 2..3, "value is missing"),
            ("0,,1", 2..3, "value is missing"),
            ("0 1.5", 2..5, "whole number"),
            ("0 - 1", 2..3, "whole number"),
            ("0 *", 2..3, "`*`"),
            ("[0] 1,500", 6..9, "thousands"),
            ("1,000", 2..5, "thousands"),
            ("-1000000000000001", 0..17, "10^15"),
            ("-9223372036854775808", 0..20, "10^15"),
            ("99999999999999999999", 0..20, "limit"),
        ] {
            let error = Tape::parse(text).unwrap_err();
            assert_eq!(error.span, span, "{text}");
            assert!(error.message.contains(message), "{text}: {error}");
        }
    }

    #[test]
    fn a_tape_is_made_from_numbers_under_the_same_limits() {
        assert_eq!(Tape::new([1, -2], 1).ok(), Tape::parse("1 [-2]").ok());
        assert_eq!(Tape::new([], 0), Err(TapeError::Length));
        assert_eq!(Tape::new(vec![0; 65_537], 0), Err(TapeError::Length));
        assert_eq!(Tape::new([i64::MIN], 0), Err(TapeError::Value));
        assert_eq!(Tape::new([0], 1), Err(TapeError::Pointer));
    }

    #[test]
    fn the_limit_on_cells_is_exact() {
        assert_eq!(Tape::parse(&"0 ".repeat(65_536)).unwrap().len(), 65_536);
        assert!(Tape::parse(&"0 ".repeat(65_537)).unwrap_err().message.contains("65536 cells"));
    }
}
