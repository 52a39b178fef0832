//! One half of a program: its instructions, and where each one leads.

use std::fmt::{self, Write};
use std::ops::Range;

use oddball_text::SyntaxError;

use crate::look_alikes;

const MAX_INSTRUCTIONS: usize = 1 << 24;

/// The character of each [`Instruction`].
pub(crate) const SYMBOLS: [char; 6] = ['+', '-', '<', '>', '[', ']'];

/// One of the six instructions. They are ordered as their characters are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Instruction {
    /// `+`
    Increment,
    /// `-`
    Decrement,
    /// `<`
    Left,
    /// `>`
    Right,
    /// `[`
    Open,
    /// `]`
    Close,
}

impl Instruction {
    /// The character that stands for it.
    pub fn symbol(self) -> char {
        SYMBOLS[self as usize]
    }

    /// What it adds to the cell under the pointer.
    pub fn change(self) -> i64 {
        i64::from(self == Instruction::Increment) - i64::from(self == Instruction::Decrement)
    }

    /// What it adds to the pointer's position.
    pub fn shift(self) -> i64 {
        i64::from(self == Instruction::Right) - i64::from(self == Instruction::Left)
    }
}

/// The instructions that run along one axis. Its brackets balance. Halves sort as their text does.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Half {
    code: Vec<Instruction>,
    /// For a bracket, the position of the other one. Anything else is its own partner.
    partners: Vec<u32>,
}

impl Half {
    /// Reads the half that these pieces of `text` make together.
    pub(crate) fn parse_pieces(text: &str, pieces: &[Range<usize>]) -> Result<Half, SyntaxError> {
        for piece in pieces {
            look_alikes::refuse(&text[piece.clone()])
                .map_err(|error| error.shifted(piece.start))?;
        }
        let unmatched = |at: usize, message: &str, partner: char| {
            let error = SyntaxError::new(message, at..at + 1);
            let mut comments =
                oddball_text::lines(text).filter_map(|line| line.text.split_once('#'));
            match comments.any(|(_, comment)| comment.contains(partner)) {
                true => error.with_help(format!(
                    "a `{partner}` after a `#` is a comment: to run it, remove the `#`"
                )),
                false => error,
            }
        };
        let (mut code, mut depth, mut outermost_open) = (Vec::new(), 0_usize, 0);
        for at in pieces.iter().cloned().flatten() {
            let error = |message: &str| SyntaxError::new(message, at..at + 1);
            code.push(match text.as_bytes()[at] {
                b'+' => Instruction::Increment,
                b'-' => Instruction::Decrement,
                b'<' => Instruction::Left,
                b'>' => Instruction::Right,
                b'[' => {
                    if depth == 0 {
                        outermost_open = at;
                    }
                    depth += 1;
                    Instruction::Open
                }
                b']' => {
                    let unopened = || unmatched(at, "this `]` has no `[`", '[');
                    depth = depth.checked_sub(1).ok_or_else(unopened)?;
                    Instruction::Close
                }
                b'.' | b',' => {
                    return Err(error("there is no I/O in two-dimensional time")
                        .with_help("remove it, or if this is a comment, put `#` before it"));
                }
                _ => continue,
            });
            if code.len() > MAX_INSTRUCTIONS {
                return Err(error(&format!("a half has at most {MAX_INSTRUCTIONS} instructions")));
            }
        }
        if depth > 0 {
            return Err(unmatched(outermost_open, "this `[` has no `]`", ']'));
        }
        Ok(Half::from_balanced(code))
    }

    pub(crate) fn from_balanced(code: Vec<Instruction>) -> Half {
        let (mut partners, mut open) = (Vec::from_iter(0..code.len() as u32), Vec::new());
        for (position, instruction) in code.iter().enumerate() {
            match instruction {
                Instruction::Open => open.push(position),
                Instruction::Close => partners.swap(position, open.pop().expect("it is balanced")),
                _ => {}
            }
        }
        Half { code, partners }
    }

    /// The instructions, without the comments.
    pub fn instructions(&self) -> &[Instruction] {
        &self.code
    }

    pub(crate) fn len(&self) -> usize {
        self.code.len()
    }

    /// The instruction pointer after a step from `position`. An ended half stays where it is.
    #[inline]
    pub(crate) fn next(&self, position: usize, on_zero: bool) -> usize {
        match (self.code.get(position), on_zero) {
            (None, _) => position,
            (Some(Instruction::Open), true) | (Some(Instruction::Close), false) => {
                self.partners[position] as usize + 1
            }
            _ => position + 1,
        }
    }

    /// A position as the vector kernels number it: one more, or 0 once the half has ended.
    pub(crate) fn state(&self, position: usize) -> u32 {
        if position < self.len() { position as u32 + 1 } else { 0 }
    }

    /// Puts one instruction in place of another. Neither may be a bracket.
    pub(crate) fn replace(&mut self, position: usize, instruction: Instruction) {
        debug_assert!(self.code[position].max(instruction) < Instruction::Open);
        self.code[position] = instruction;
    }
}

impl fmt::Display for Half {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.code.iter().try_for_each(|instruction| f.write_char(instruction.symbol()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn other_characters_are_comments() {
        assert_eq!(Half::parse("add + é then [ - ]").unwrap().to_string(), "+[-]");
    }

    #[test]
    fn errors_point_at_the_character() {
        for (text, at, message) in
            [("é]", 2, "no `[`"), ("[]+[[]", 3, "no `]`"), ("+.", 1, "I/O"), (",", 0, "I/O")]
        {
            let error = Half::parse(text).unwrap_err();
            assert_eq!(error.span, at..at + 1, "{text}");
            assert!(error.message.contains(message), "{error}");
        }
    }

    #[test]
    fn deep_nesting_needs_no_stack() {
        let half = Half::parse(&("[".repeat(500_000) + &"]".repeat(500_000))).unwrap();
        assert_eq!(half.next(0, true), 1_000_000);
        assert_eq!(half.next(999_999, false), 1);
    }
}
