//! The four directions, and lists of them.

use std::fmt;

use oddball_text::SyntaxError;

/// Where a shove sends the tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    /// Number 1.
    Up = 1,
    /// Number 2.
    Down,
    /// Number 3.
    Left,
    /// Number 4.
    Right,
}

impl Direction {
    /// All four, in the order of their numbers.
    pub const ALL: [Direction; 4] =
        [Direction::Up, Direction::Down, Direction::Left, Direction::Right];

    /// The number from 1 to 4 that a program reads for this direction.
    pub fn number(self) -> u8 {
        self as u8
    }

    /// `up`, `down`, `left` or `right`.
    pub fn name(self) -> &'static str {
        match self {
            Direction::Up => "up",
            Direction::Down => "down",
            Direction::Left => "left",
            Direction::Right => "right",
        }
    }

    pub(crate) fn is_horizontal(self) -> bool {
        matches!(self, Direction::Left | Direction::Right)
    }

    fn is_called(self, word: &str) -> bool {
        word.eq_ignore_ascii_case(self.name())
            || word.eq_ignore_ascii_case(&self.name()[..1])
            || word.as_bytes() == [b'0' + self.number()]
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Reads one or more moves between commas. Each is a name, its first letter or its number, in any
/// letter case.
pub fn parse_moves(text: &str) -> Result<Vec<Direction>, SyntaxError> {
    let mut offset = 0;
    let parse = |item: &str| {
        let (word, start) = (item.trim(), offset + item.len() - item.trim_start().len());
        offset += item.len() + 1;
        Direction::ALL.into_iter().find(|direction| direction.is_called(word)).ok_or_else(|| {
            let message = match word {
                "" => "a move is missing".into(),
                _ => format!("`{}` is not a move", word.escape_debug()),
            };
            SyntaxError::new(message, start..start + word.len()).with_help(
                "moves are up, down, left, right (or u, d, l, r, or 1, 2, 3, 4), separated by commas",
            )
        })
    };
    text.split(',').map(parse).collect()
}

/// At most two moves that do the same as `moves` on every board.
///
/// The first axis decides the shape of the staircase, and the last move on each axis its corner.
pub(crate) fn shorten(moves: &[Direction]) -> Vec<Direction> {
    let Some(first) = moves.first() else { return Vec::new() };
    let last_on = |horizontal| moves.iter().rfind(|last| last.is_horizontal() == horizontal);
    let axes = [first.is_horizontal(), !first.is_horizontal()];
    axes.into_iter().filter_map(last_on).copied().collect()
}

#[cfg(test)]
mod tests {
    use super::Direction::*;
    use super::*;

    #[test]
    fn every_spelling_is_a_move() {
        for text in ["up,down,left,right", "U,d,L,r", "1,2,3,4", " Up , DOWN,l, 4 "] {
            assert_eq!(parse_moves(text).unwrap(), [Up, Down, Left, Right]);
        }
    }

    #[test]
    fn a_bad_move_is_pointed_at() {
        for (text, span) in [("up, é,d", 4..6), ("u,,d", 2..2), ("", 0..0), ("5", 0..1)] {
            assert_eq!(parse_moves(text).unwrap_err().span, span, "{text}");
        }
    }
}
