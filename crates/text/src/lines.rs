//! Lines and positions. A line ends at LF, CRLF or a lone CR.

use std::fmt;
use std::ops::Range;

/// A place in a text. Both numbers count from 1, and columns count characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    /// The line.
    pub line: usize,
    /// The character within the line.
    pub column: usize,
}

impl Position {
    const START: Position = Position { line: 1, column: 1 };

    /// The position of the character that holds byte `offset`, or of the end if that is beyond it.
    pub fn of(text: &str, offset: usize) -> Position {
        Position::START.advance(text, 0..offset)
    }

    /// From the position of the character at `bytes.start` to that of the one at `bytes.end`.
    fn advance(mut self, text: &str, bytes: Range<usize>) -> Position {
        let text = text.as_bytes();
        for at in bytes.start..bytes.end.min(text.len()) {
            match (text[at], text.get(at + 1)) {
                (b'\r', Some(b'\n')) => self.column += 1,
                (b'\n' | b'\r', _) => self = Position { line: self.line + 1, column: 1 },
                // The next byte is more of the same character.
                (_, Some(0x80..0xC0)) => {}
                _ => self.column += 1,
            }
        }
        self
    }
}

/// Finds many positions in one text, each in constant time.
#[derive(Clone, Debug)]
pub struct Positions<'a> {
    text: &'a str,
    /// The position of every `STRIDE`th byte.
    marks: Vec<Position>,
}

impl Positions<'_> {
    const STRIDE: usize = 256;

    /// Reads the text once.
    pub fn new(text: &str) -> Positions<'_> {
        let mut marks = vec![Position::START];
        for start in (0..text.len()).step_by(Self::STRIDE) {
            marks.push(marks[marks.len() - 1].advance(text, start..start + Self::STRIDE));
        }
        Positions { text, marks }
    }

    /// The same as [`Position::of`].
    pub fn of(&self, offset: usize) -> Position {
        let mark = offset.min(self.text.len()) / Self::STRIDE;
        self.marks[mark].advance(self.text, mark * Self::STRIDE..offset)
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, column {}", self.line, self.column)
    }
}

/// One line of a text, without its line end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Line<'a> {
    /// The line's number, from 1.
    pub number: usize,
    /// The byte of the whole text at which the line starts.
    pub offset: usize,
    /// The line itself.
    pub text: &'a str,
}

impl Line<'_> {
    /// The line's bytes within the whole text.
    pub fn span(&self) -> Range<usize> {
        self.offset..self.offset + self.text.len()
    }
}

/// Every line as it stands. A last line end adds no empty line, and may be missing.
pub fn lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    let (mut number, mut offset) = (0, 0);
    std::iter::from_fn(move || {
        let rest = text.get(offset..).filter(|rest| !rest.is_empty())?;
        let length = rest.find(['\n', '\r']).unwrap_or(rest.len());
        number += 1;
        let line = Line { number, offset, text: &rest[..length] };
        offset += length + if rest[length..].starts_with("\r\n") { 2 } else { 1 };
        Some(line)
    })
}

/// The lines without their trailing white space, and without the empty ones around the content.
pub fn content_lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    lines(text.trim_end())
        .map(|line| Line { text: line.text.trim_end(), ..line })
        .skip_while(|line| line.text.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kind_of_line_end_ends_a_line() {
        let found: Vec<_> = lines("a\r\nb\rc\n\nd").map(|line| (line.offset, line.text)).collect();
        assert_eq!(found, [(0, "a"), (3, "b"), (5, "c"), (7, ""), (8, "d")]);
        assert_eq!(lines("a\n").count(), 1);
        assert_eq!(lines("").count(), 0);
    }

    #[test]
    fn content_keeps_inner_empty_lines_and_indentation() {
        let found: Vec<_> = content_lines(" \n a \n\nb\t\n \n").map(|line| line.text).collect();
        assert_eq!(found, [" a", "", "b"]);
    }

    #[test]
    fn the_index_agrees_with_counting() {
        let text = "é\r\n𝟘x\ry\n".repeat(100);
        let positions = Positions::new(&text);
        assert!((0..text.len() + 300).all(|at| positions.of(at) == Position::of(&text, at)));
    }

    #[test]
    fn columns_count_characters() {
        let text = "é\r\n𝟘x\ry";
        assert_eq!(Position::of(text, 8), Position { line: 2, column: 2 });
        assert_eq!(Position::of(text, 6), Position { line: 2, column: 1 });
        assert_eq!(Position::of(text, 99), Position { line: 3, column: 2 });
    }
}
