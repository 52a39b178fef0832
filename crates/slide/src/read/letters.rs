//! Reads a board that is spelt in `T` and `E`.

use fearless_simd::Level;

use super::lines::LineParser;
use super::shape::Shape;
use crate::error::describe;
use crate::{EMPTY, Error, MAX_SIDE, TILE, kernels};

/// Leaves room for spaces between the cells of the widest board, but ends an endless line of them.
const MAX_LINE: usize = 8 * MAX_SIDE;

pub(super) struct Letters<'a> {
    shape: Shape<'a>,
    level: Level,
    /// The line's cells so far are the first `length` of these. The rest is scratch space.
    row: Vec<u8>,
    length: usize,
    /// The bytes of the line so far. They are all ASCII, so this is also the characters.
    column: usize,
}

impl<'a> Letters<'a> {
    pub(super) fn new(shape: Shape<'a>) -> Letters<'a> {
        Letters { shape, level: oddball_simd::level(), row: Vec::new(), length: 0, column: 0 }
    }

    /// Finds what is wrong with a piece that has a stray byte or too many cells.
    #[cold]
    fn fault(&self, line: usize, text: &[u8]) -> Error {
        let mut room = self.shape.max_width() - self.length;
        for (at, byte) in text.iter().enumerate().filter(|(_, byte)| !is_space(**byte)) {
            let column = self.column + at + 1;
            if !matches!(byte.to_ascii_uppercase(), TILE | EMPTY) {
                return Error::at(line, column, stray(&text[at..]));
            }
            if room == 0 {
                return self.shape.too_wide(line, column);
            }
            room -= 1;
        }
        unreachable!("the piece has a fault")
    }
}

impl LineParser for Letters<'_> {
    fn piece(&mut self, line: usize, text: &[u8]) -> Result<(), Error> {
        if text.is_empty() {
            return Ok(());
        }
        if self.row.len() < self.length + text.len() {
            self.row.resize(self.length + text.len(), EMPTY);
        }
        let cells = &mut self.row[self.length..][..text.len()];
        let added = match kernels::capitalise(self.level, text, cells) {
            true => Some(text.len()),
            false => capitalise_without_spaces(text, cells),
        };
        match added.map(|added| self.length + added) {
            Some(length) if length <= self.shape.max_width() => self.length = length,
            _ => return Err(self.fault(line, text)),
        }
        self.column += text.len();
        if self.column > MAX_LINE {
            let message = format!("the line is longer than the limit of {MAX_LINE} characters");
            return Err(Error::at(line, MAX_LINE + 1, message));
        }
        Ok(())
    }

    fn end_of_line(&mut self, line: usize) -> Result<(), Error> {
        let (length, column) = (std::mem::take(&mut self.length), std::mem::take(&mut self.column));
        if length == 0 {
            return self.shape.empty_line(line);
        }
        self.shape.begin_row(line, 0)?;
        self.shape.end_row(&self.row[..length], line, column + 1)
    }

    fn end_of_input(&mut self, _line: usize) -> Result<(), Error> {
        self.shape.finish()
    }
}

fn is_space(byte: u8) -> bool {
    (byte == b' ') | (byte == b'\t')
}

/// Gives the count of cells, or nothing if there is a stray byte. It has no branch on a cell's
/// letter, which would be mispredicted half of the time.
fn capitalise_without_spaces(text: &[u8], cells: &mut [u8]) -> Option<usize> {
    let (mut length, mut spaces) = (0, 0);
    for &byte in text {
        let capital = byte.to_ascii_uppercase();
        cells[length] = capital;
        length += usize::from((capital == TILE) | (capital == EMPTY));
        spaces += usize::from(is_space(byte));
    }
    (length + spaces == text.len()).then_some(length)
}

/// What to say of the stray character at the start of `text`.
fn stray(text: &[u8]) -> String {
    match text.utf8_chunks().next().and_then(|chunk| chunk.valid().chars().next()) {
        None | Some('\0') => format!(
            "byte 0x{:02X} is not text: save the file as UTF-8, or as UTF-16 with a byte-order mark",
            text[0]
        ),
        Some(character) => {
            format!(
                "{} is not a cell: write T for a tile and E for an empty one",
                describe(character)
            )
        }
    }
}
