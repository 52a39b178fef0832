//! The two rectangles of code that stand for a tile and an empty cell.

use oddball_post::Post;
use oddball_text::{SyntaxError, lines};

use crate::error::{counted, describe};
use crate::write::RowWriter;
use crate::{Board, Error, MAX_SIDE, TILE};

/// Two different rectangles of printable ASCII, of the same size.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Blocks {
    width: usize,
    // The padded lines, end to end.
    tile: String,
    empty: String,
    last_newline: bool,
}

/// Why two texts are not a pair of blocks.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BlocksError {
    /// A fault at some place in the tile's text.
    #[error("in the tile block: {0}")]
    Tile(SyntaxError),
    /// A fault at some place in the empty cell's text.
    #[error("in the empty block: {0}")]
    Empty(SyntaxError),
    /// The blocks do not go together, or are too large.
    #[error("{0}")]
    Pair(String),
}

impl Blocks {
    /// The most characters in a block, padding included.
    pub const MAX_AREA: usize = 1 << 20;

    /// Makes a pair from two texts, in which every line counts, even an empty one. Lines are padded
    /// with spaces to `width`, or else to the longest line of either text.
    pub fn parse(tile: &str, empty: &str, width: Option<usize>) -> Result<Blocks, BlocksError> {
        let tile = checked_lines(tile, width).map_err(BlocksError::Tile)?;
        let empty = checked_lines(empty, width).map_err(BlocksError::Empty)?;
        let height = tile.len();
        if empty.len() != height {
            return Err(BlocksError::Pair(format!(
                "the blocks differ in height: the tile has {} and the empty block has {} \
                 (empty lines count)",
                counted(height, "line"),
                empty.len()
            )));
        }
        let longest = tile.iter().chain(&empty).map(|line| line.len()).max();
        let width = width.or(longest).unwrap_or_default();
        if width.saturating_mul(height) > Blocks::MAX_AREA {
            return Err(BlocksError::Pair(format!(
                "the blocks are {width}×{height}, and the limit is an area of {}",
                Blocks::MAX_AREA
            )));
        }
        let pad = |line: &str| format!("{line}{}", " ".repeat(width - line.len()));
        let [tile, empty]: [String; 2] =
            [tile, empty].map(|all| all.into_iter().map(pad).collect());
        if tile == empty {
            return Err(BlocksError::Pair("the two blocks are the same, but must differ".into()));
        }
        Ok(Blocks { width, tile, empty, last_newline: true })
    }

    /// Sets whether programs are written with a newline after their last line, as they are at first.
    #[must_use]
    pub fn with_last_newline(self, last_newline: bool) -> Blocks {
        Blocks { last_newline, ..self }
    }

    /// The characters in each line of a block.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The lines in a block.
    pub fn height(&self) -> usize {
        self.tile.len() / self.width
    }

    /// The width times the height, which is the pair's score.
    pub fn area(&self) -> usize {
        self.tile.len()
    }

    /// The program that spells `board`.
    pub fn build(&self, board: &Board) -> String {
        let mut program = Vec::new();
        let mut writer = RowWriter::new(&mut program, Some(self));
        let written = board.rows().try_for_each(|row| writer.row(row));
        written.and_then(|()| writer.finish()).expect("a Vec takes any write");
        String::from_utf8(program).expect("blocks are ASCII")
    }

    /// The tile and the empty block, each as the program of a board with that one cell.
    pub fn texts(&self) -> [String; 2] {
        [true, false].map(|is_tile| self.build(&Board::from_fn(1, 1, |_, _| is_tile)))
    }

    /// The board that `program` spells.
    pub fn read(&self, program: &str) -> Result<Board, Error> {
        Board::read(program.as_bytes(), Some(self), MAX_SIDE)
    }

    /// The pair as an answer for Code Golf. `command` is what runs one of its programs.
    pub fn post(&self, language: &str, command: Option<&str>) -> Post {
        let [tile, empty] = self.texts();
        let mut post = Post::slide(language, &tile, &empty);
        if !self.last_newline {
            post = post.with_note("A program has no newline after its last line.");
        }
        match command {
            Some(command) => post.with_code("Run a program with:", command),
            None => post,
        }
    }

    pub(crate) fn has_last_newline(&self) -> bool {
        self.last_newline
    }

    /// Line `index` of the block for `cell`.
    pub(crate) fn line(&self, cell: u8, index: usize) -> &[u8] {
        let block = if cell == TILE { &self.tile } else { &self.empty };
        &block.as_bytes()[index * self.width..][..self.width]
    }
}

fn checked_lines(text: &str, width: Option<usize>) -> Result<Vec<&str>, SyntaxError> {
    if text.is_empty() {
        return Err(SyntaxError::new("the block has no lines", 0..0));
    }
    let check = |line: oddball_text::Line<'_>| {
        if let Some((at, stray)) = line.text.char_indices().find(|(_, c)| !matches!(c, ' '..='~')) {
            let message = format!("{} is not printable ASCII", describe(stray));
            return Err(SyntaxError::new(message, at..at + stray.len_utf8()).shifted(line.offset));
        }
        match width {
            Some(width) if line.text.len() > width => {
                let length = counted(line.text.len(), "character");
                let message = format!("this line has {length}, but the width is {width}");
                Err(SyntaxError::new(message, line.offset + width..line.span().end))
            }
            _ => Ok(()),
        }
    };
    lines(text).map(|line| check(line).map(|()| line.text)).collect()
}
