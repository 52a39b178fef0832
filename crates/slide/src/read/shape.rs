//! The rules that hold however a board is spelt: it is a rectangle, not empty, and within the limit.

use crate::error::counted;
use crate::{Error, MAX_SIDE};

/// Checks the rows on their way to the sink.
pub(super) struct Shape<'a> {
    sink: &'a mut dyn FnMut(&[u8]) -> Result<(), Error>,
    max_side: usize,
    /// The width of the first row, once it has been read.
    width: Option<usize>,
    height: usize,
    /// The empty lines since the last row, or since the start.
    gap: usize,
}

impl<'a> Shape<'a> {
    pub(super) fn new(
        max_side: usize,
        sink: &'a mut dyn FnMut(&[u8]) -> Result<(), Error>,
    ) -> Shape<'a> {
        Shape { sink, max_side, width: None, height: 0, gap: 0 }
    }

    /// The rows so far.
    pub(super) fn height(&self) -> usize {
        self.height
    }

    /// The most cells that the next row may have.
    pub(super) fn max_width(&self) -> usize {
        self.width.unwrap_or(self.max_side)
    }

    /// The error for a cell beyond [`Shape::max_width`].
    pub(super) fn too_wide(&self, line: usize, column: usize) -> Error {
        let message = match self.width {
            Some(width) => {
                format!("this row is longer than the first, which has {}", counted(width, "cell"))
            }
            None => format!("the board is wider than the limit of {} cells", self.max_side),
        };
        Error::at(line, column, message)
    }

    /// Notes a line without cells. Even these have a limit, so that an endless input ends.
    pub(super) fn empty_line(&mut self, line: usize) -> Result<(), Error> {
        self.gap += 1;
        if self.gap > MAX_SIDE {
            return Err(Error::at(line, 1, format!("the limit is {MAX_SIDE} empty lines")));
        }
        Ok(())
    }

    /// Notes that `line` has the first cells of a row. Up to `own` of the empty lines before it are
    /// part of that row, and the result says how many there were.
    pub(super) fn begin_row(&mut self, line: usize, own: usize) -> Result<usize, Error> {
        let gap = std::mem::take(&mut self.gap);
        if gap > own && self.height > 0 {
            return Err(Error::at(line - gap, 1, "there is an empty line inside the board"));
        }
        if self.height == self.max_side {
            let message = format!("the board is taller than the limit of {} cells", self.max_side);
            return Err(Error::at(line, 1, message));
        }
        Ok(gap.min(own))
    }

    /// Passes on a row whose text ends before `column` of `line`.
    pub(super) fn end_row(&mut self, row: &[u8], line: usize, column: usize) -> Result<(), Error> {
        let width = *self.width.get_or_insert(row.len());
        if row.len() != width {
            let cells = counted(row.len(), "cell");
            let message = format!("this row has {cells}, but the first has {width}");
            return Err(Error::at(line, column, message));
        }
        self.height += 1;
        (self.sink)(row)
    }

    pub(super) fn finish(&self) -> Result<(), Error> {
        match self.height {
            0 => Err(Error::at(1, 1, "there is no board: the input has no cells")),
            _ => Ok(()),
        }
    }
}
