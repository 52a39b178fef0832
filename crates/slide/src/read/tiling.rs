//! Reads a board that is spelt in blocks.
//!
//! A row of cells spans several lines, and none of them is kept. Instead each cell has the set of
//! blocks that it could still be, which every line narrows. The blocks differ, so at most one is left.
//!
//! Editors add and strip spaces at the ends of lines, and empty lines around a text. So a cell only
//! begins to exist at its first visible character, and what is missing from it counts as spaces.
//! That cannot be done if one block is all spaces: then lines must be whole.

use super::lines::LineParser;
use super::shape::Shape;
use crate::error::counted;
use crate::{Blocks, EMPTY, Error, MAX_SIDE, Solution, TILE};

/// A set of blocks, as bits.
type Candidates = u8;
const BLOCKS: [(Candidates, u8); 2] = [(1, TILE), (2, EMPTY)];
/// How far trailing spaces may reach beyond the widest board. An endless line of them must end.
const SPARE_CELLS: usize = 1000;

/// Where a reading has the board start.
#[derive(Clone, Copy)]
pub(super) struct Top {
    /// The first line with a visible character.
    pub(super) line: usize,
    /// How many blank lines above that belong to the first row.
    pub(super) blank_lines: usize,
}

pub(super) struct Tiling<'a> {
    blocks: &'a Blocks,
    shape: Shape<'a>,
    /// How many lines at the top of each block are all spaces.
    blank_lines: [usize; 2],
    /// The cells of the current row that exist so far.
    row: Vec<Candidates>,
    /// Which line of the blocks is being read.
    depth: usize,
    /// Which cell comes next in this line.
    index: usize,
    /// The start of that cell's text, if a piece ended within it.
    partial: Vec<u8>,
    /// Whether this is the reading that the empty lines at the top do not suggest.
    is_other_reading: bool,
    top: Option<Top>,
}

impl<'a> Tiling<'a> {
    pub(super) fn new(blocks: &'a Blocks, shape: Shape<'a>) -> Tiling<'a> {
        let blank_lines = BLOCKS.map(|(_, cell)| {
            (0..blocks.height()).take_while(|&depth| is_blank(blocks.line(cell, depth))).count()
        });
        Tiling {
            blocks,
            shape,
            blank_lines,
            row: vec![],
            depth: 0,
            index: 0,
            partial: vec![],
            is_other_reading: false,
            top: None,
        }
    }

    /// The reading that starts the first row elsewhere, if the blocks leave room for one.
    pub(super) fn other_reading(blocks: &'a Blocks, shape: Shape<'a>) -> Option<Tiling<'a>> {
        let tiling = Tiling { is_other_reading: true, ..Tiling::new(blocks, shape) };
        let [tile, empty] = tiling.blank_lines;
        (tile != empty && !tiling.spaces_count()).then_some(tiling)
    }

    pub(super) fn top(&self) -> Option<Top> {
        self.top
    }

    /// How many lines the rows so far take, if none is stripped.
    pub(super) fn lines_of_board(&self) -> usize {
        self.shape.height() * self.blocks.height()
    }

    fn spaces_count(&self) -> bool {
        self.blank_lines.contains(&self.blocks.height())
    }

    fn column_of(&self, index: usize) -> usize {
        index.saturating_mul(self.blocks.width()).saturating_add(1)
    }

    /// Takes the next cell's part of this line.
    fn cell(&mut self, line: usize, text: &[u8]) -> Result<(), Error> {
        let index = self.index;
        self.index += 1;
        if index >= self.row.len() {
            if is_blank(text) && !self.spaces_count() && index < MAX_SIDE + SPARE_CELLS {
                return Ok(());
            }
            self.extend_row(line, index)?;
        }
        self.narrow(line, index, text)
    }

    /// Does what [`Tiling::cell`] would for the run of ordinary cells at the start of `text`, without
    /// a branch on which block each is. Gives the rest of the text.
    fn plain_cells<'t>(&mut self, text: &'t [u8]) -> &'t [u8] {
        if self.row.is_empty() || self.index > self.row.len() {
            return text;
        }
        let [tile, empty] = BLOCKS.map(|(_, cell)| self.blocks.line(cell, self.depth));
        let fitting = |cell| bits([same(cell, tile), same(cell, empty)]);
        let mut cells = text.chunks_exact(tile.len()).map(fitting);
        let start = self.index;
        let old = self.row[start..].iter_mut().zip(&mut cells);
        let narrowed = old.take_while(|(old, fitting)| **old & fitting != 0);
        self.index += narrowed.map(|(old, fitting)| *old &= fitting).count();
        if self.index == self.row.len() && self.depth == 0 {
            // Spaces may turn out to be trailing ones, so they do not begin a cell.
            let visible = bits(self.blank_lines.map(|blank| blank == 0 || self.spaces_count()));
            let room = self.shape.max_width() - self.index;
            self.row.extend(cells.take(room).take_while(|fitting| fitting & visible != 0));
            self.index = self.row.len();
        }
        &text[(self.index - start) * tile.len()..]
    }

    /// Adds the cells up to `last`, of which only spaces have been seen so far.
    fn extend_row(&mut self, line: usize, last: usize) -> Result<(), Error> {
        if self.row.is_empty() {
            let [tile, empty] = self.blank_lines;
            self.depth = self.shape.begin_row(line, tile.max(empty))?;
            if self.shape.height() == 0 && !self.spaces_count() {
                // The first row starts with as many blank lines as one of the blocks does. Those
                // that every program starts with may have been stripped.
                let (fewer, more) = (tile.min(empty), tile.max(empty));
                self.depth =
                    if (self.depth == more) != self.is_other_reading { more } else { fewer };
                self.top = Some(Top { line, blank_lines: self.depth });
            }
        }
        if last >= self.shape.max_width() {
            return Err(self.shape.too_wide(line, self.column_of(self.shape.max_width())));
        }
        let candidates = bits(self.blank_lines.map(|blank| blank >= self.depth));
        if candidates == 0 {
            let message = "this line is longer than the first line of its row of blocks";
            return Err(Error::at(line, self.column_of(last), message));
        }
        let first = self.row.len();
        self.row.resize(last + 1, candidates);
        (first..last).try_for_each(|index| self.narrow(line, index, b""))
    }

    /// Keeps the candidates that have `text` in this line, followed by nothing but spaces.
    fn narrow(&mut self, line: usize, index: usize, text: &[u8]) -> Result<(), Error> {
        let fitting = bits(BLOCKS.map(|(_, cell)| {
            let (start, rest) = self.blocks.line(cell, self.depth).split_at(text.len());
            start == text && is_blank(rest)
        }));
        if self.row[index] & fitting == 0 {
            return Err(self.mismatch(line, index, text));
        }
        self.row[index] &= fitting;
        Ok(())
    }

    /// Points at the first character that no candidate has.
    #[cold]
    fn mismatch(&self, line: usize, index: usize, text: &[u8]) -> Error {
        let agreeing = |&(_, cell): &(Candidates, u8)| {
            let padded = text.iter().chain(std::iter::repeat(&b' '));
            padded.zip(self.blocks.line(cell, self.depth)).take_while(|(a, b)| a == b).count()
        };
        let candidates = BLOCKS.iter().filter(|(bit, _)| self.row[index] & bit != 0);
        let offset = candidates.map(agreeing).max().unwrap_or_default();
        let (row, cell) = (self.shape.height() + 1, index + 1);
        let mut message = format!("cell {cell} of row {row} matches neither block");
        if offset >= text.len() {
            message += ": the line ends too soon";
        }
        // A shipped pair keeps its name when a release shortens it.
        if (row, cell) == (1, 1) && Solution::ships(self.blocks) {
            message += "\nIf an earlier release built this program, give that release's blocks as \
                files. CHANGELOG.md says how.";
        }
        Error::at(line, self.column_of(index) + offset.min(text.len()), message)
    }

    /// Takes the cell that `partial` holds.
    fn partial_cell(&mut self, line: usize) -> Result<(), Error> {
        let mut text = std::mem::take(&mut self.partial);
        self.cell(line, &text)?;
        text.clear();
        self.partial = text;
        Ok(())
    }
}

impl LineParser for Tiling<'_> {
    fn piece(&mut self, line: usize, mut text: &[u8]) -> Result<(), Error> {
        let width = self.blocks.width();
        if !self.partial.is_empty() {
            let (more, rest) = text.split_at(text.len().min(width - self.partial.len()));
            self.partial.extend_from_slice(more);
            if self.partial.len() == width {
                self.partial_cell(line)?;
            }
            text = rest;
        }
        while let Some((cell, rest)) = self.plain_cells(text).split_at_checked(width) {
            self.cell(line, cell)?;
            text = rest;
        }
        self.partial.extend_from_slice(&text[text.len() / width * width..]);
        Ok(())
    }

    fn end_of_line(&mut self, line: usize) -> Result<(), Error> {
        let column = self.column_of(self.index) + self.partial.len();
        let is_whole = self.partial.is_empty() && self.index >= self.row.len().max(1);
        if !self.partial.is_empty() {
            self.partial_cell(line)?;
        }
        if !is_whole && self.spaces_count() {
            let message = "the line ends too soon: with a block that is all spaces, \
                           every space and every line counts";
            return Err(Error::at(line, column, message));
        }
        let reached = std::mem::take(&mut self.index);
        if self.row.is_empty() {
            return self.shape.empty_line(line);
        }
        (reached..self.row.len()).try_for_each(|index| self.narrow(line, index, b""))?;
        self.depth += 1;
        if self.depth == self.blocks.height() {
            for cell in &mut self.row {
                *cell = if *cell == BLOCKS[0].0 { TILE } else { EMPTY };
            }
            self.shape.end_row(&self.row, line, column)?;
            self.row.clear();
        }
        Ok(())
    }

    fn end_of_input(&mut self, line: usize) -> Result<(), Error> {
        let (lines, height) = (counted(self.depth, "line"), self.blocks.height());
        let cut_short = || {
            Error::at(line, 1, format!("the last row has {lines}, but the blocks have {height}"))
        };
        while !self.row.is_empty() {
            match self.end_of_line(line) {
                Err(Error::Syntax { .. }) => return Err(cut_short()),
                other => other?,
            }
        }
        self.shape.finish()
    }
}

/// The set of the blocks for which something holds.
fn bits([tile, empty]: [bool; 2]) -> Candidates {
    Candidates::from(tile) * BLOCKS[0].0 + Candidates::from(empty) * BLOCKS[1].0
}

/// Compares two texts of one length. Short ones are not worth a call that may stop early.
fn same(a: &[u8], b: &[u8]) -> bool {
    if a.len() < 8 { a.iter().zip(b).fold(0, |sum, (a, b)| sum | (a ^ b)) == 0 } else { a == b }
}

fn is_blank(text: &[u8]) -> bool {
    text.iter().fold(0, |sum, byte| sum | (byte ^ b' ')) == 0
}
