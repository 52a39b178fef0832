//! A board that is small enough to hold in memory.

use std::fmt::{self, Write};
use std::io::Read;
use std::str::FromStr;

use crate::profile::{Profile, Tally};
use crate::{Ambiguity, Blocks, Direction, EMPTY, Error, MAX_SIDE, TILE, read};

/// A grid of tiles and empty cells, at least 1×1. Rows and columns count from 0 at the top left.
///
/// It is parsed from and displayed as lines of `T` and `E`.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Board {
    width: usize,
    cells: Vec<u8>,
}

impl Board {
    /// A board with a tile wherever `is_tile(column, row)` says so, asked row by row.
    ///
    /// # Panics
    ///
    /// If a side is 0 or longer than [`MAX_SIDE`].
    pub fn from_fn(
        width: usize,
        height: usize,
        mut is_tile: impl FnMut(usize, usize) -> bool,
    ) -> Board {
        let sides = 1..=MAX_SIDE;
        assert!(sides.contains(&width) && sides.contains(&height), "no board is {width}×{height}");
        let places = (0..height).flat_map(|row| (0..width).map(move |column| (column, row)));
        let cells = places.map(|(column, row)| if is_tile(column, row) { TILE } else { EMPTY });
        Board { width, cells: cells.collect() }
    }

    /// Reads a board of letters, or a program made of `blocks`. It stops with an error as soon as a
    /// side is longer than `max_side`, so that a huge input cannot fill the memory.
    pub fn read(
        input: impl Read,
        blocks: Option<&Blocks>,
        max_side: usize,
    ) -> Result<Board, Error> {
        Board::read_noting(input, blocks, max_side).map(|(board, _)| board)
    }

    /// As [`Board::read`], and says if the program could also be read as another board.
    pub fn read_noting(
        input: impl Read,
        blocks: Option<&Blocks>,
        max_side: usize,
    ) -> Result<(Board, Option<Ambiguity>), Error> {
        Board::read_utf8(&mut oddball_text::as_utf8(input), blocks, max_side)
    }

    /// As [`Board::read`], for letters that are already text. It links no decoder, whose tables
    /// would be a fifth of the playground's first download.
    pub fn parse(text: &str, max_side: usize) -> Result<Board, Error> {
        let mut letters = text.trim_start_matches('\u{FEFF}').as_bytes();
        Board::read_utf8(&mut letters, None, max_side).map(|(board, _)| board)
    }

    fn read_utf8(
        input: &mut dyn Read,
        blocks: Option<&Blocks>,
        max_side: usize,
    ) -> Result<(Board, Option<Ambiguity>), Error> {
        let mut board = Board { width: 0, cells: Vec::new() };
        let ambiguity = read::rows_of_utf8(input, blocks, max_side.min(MAX_SIDE), &mut |row| {
            board.width = row.len();
            board.cells.extend_from_slice(row);
            Ok(())
        })?;
        Ok((board, ambiguity))
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.cells.len() / self.width
    }

    /// Whether there is a tile in that place. There is none outside the board.
    pub fn is_tile(&self, column: usize, row: usize) -> bool {
        self.rows().nth(row).and_then(|cells| cells.get(column)) == Some(&TILE)
    }

    /// Sends every tile as far as it can go.
    pub fn shove(&mut self, direction: Direction) {
        let profile = self.profile();
        self.cells.clear();
        let written = profile.shoved_rows(direction, &mut |row| {
            self.cells.extend_from_slice(row);
            Ok(())
        });
        written.expect("only the sink can fail");
    }

    pub(crate) fn rows(&self) -> impl Iterator<Item = &[u8]> {
        self.cells.chunks_exact(self.width)
    }

    pub(crate) fn profile(&self) -> Profile {
        let mut tally = Tally::default();
        self.rows().for_each(|row| tally.add(row));
        tally.finish()
    }
}

impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Board, Error> {
        Board::parse(text, MAX_SIDE)
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.rows().try_for_each(|row| {
            f.write_str(&String::from_utf8_lossy(row))?;
            f.write_char('\n')
        })
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.rows().map(String::from_utf8_lossy)).finish()
    }
}
