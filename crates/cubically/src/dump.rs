//! The memory as text: the dump that ends a run, and the forms in which people give a cube.

use std::borrow::Cow;
use std::fmt;

use oddball_text::SyntaxError;

use crate::cube::{Cube, Size};
use crate::memory::Memory;

const NOTEPAD_LABEL: &str = "Notepad:";

impl Memory {
    /// The notepad and the net, as the C interpreter writes them when a program ends.
    pub fn dump(&self) -> impl fmt::Display {
        fmt::from_fn(|f| write!(f, "\n{NOTEPAD_LABEL} {}\n\n{}\n", self.notepad, self.cube))
    }

    /// Reads the memory from which to start. If `size` is given, the cube must have it.
    ///
    /// The text is a net, a [dump](Memory::dump) with whatever else was written around it, or the
    /// letters `URFDLB` for the stickers of those faces in that order, as cube solvers take them.
    ///
    /// ```
    /// use oddball_cubically::Memory;
    ///
    /// let mut memory = Memory::parse("UUUU RRRR FFFF DDDD LLLL BBBB", None)?;
    /// assert!(memory.cube.is_solved());
    /// memory.notepad = -5;
    /// assert_eq!(Memory::parse(&memory.dump().to_string(), None)?, memory);
    /// # Ok::<(), oddball_text::SyntaxError>(())
    /// ```
    pub fn parse(text: &str, size: Option<Size>) -> Result<Memory, SyntaxError> {
        let text = without_colours(text);
        if let Some(label) = text.rfind(NOTEPAD_LABEL) {
            let start = label + NOTEPAD_LABEL.len();
            return parse_dump(&text[start..], size).map_err(|error| error.shifted(start));
        }
        let has_letters = text.trim_start().starts_with(|first: char| first.is_ascii_alphabetic());
        let cube = if has_letters { Cube::from_facelets } else { parse_net };
        cube(&text, size).map(Memory::new)
    }
}

fn parse_net(text: &str, size: Option<Size>) -> Result<Cube, SyntaxError> {
    size.map_or_else(|| Cube::from_net(text), |size| Cube::from_net_of_size(text, size))
}

/// Reads what follows the label.
fn parse_dump(text: &str, size: Option<Size>) -> Result<Memory, SyntaxError> {
    let mut lines = oddball_text::lines(text);
    let number = lines.next().map_or("", |line| line.text);
    let notepad = number.trim().parse().map_err(|_| {
        SyntaxError::new("the notepad must be a whole number of 32 bits", 0..number.len())
    })?;
    // An empty line ends the net. A fault's message may follow it.
    let is_empty = |line: &oddball_text::Line<'_>| line.text.trim().is_empty();
    let end = lines.skip_while(is_empty).find(is_empty).map_or(text.len(), |line| line.offset);
    let cube = parse_net(&text[number.len()..end], size).map_err(|e| e.shifted(number.len()))?;
    Ok(Memory { notepad, ..Memory::new(cube) })
}

/// Blanks out the colours that the C interpreter gives a net on a terminal. Places stay the same.
fn without_colours(text: &str) -> Cow<'_, str> {
    let mut plain = Cow::Borrowed(text);
    for (start, opening) in text.match_indices("\x1B[") {
        let rest = text[start + opening.len()..]
            .trim_start_matches(|character: char| character.is_ascii_digit() || character == ';');
        if rest.starts_with('m') {
            let end = text.len() - rest.len() + 1;
            plain.to_mut().replace_range(start..end, &" ".repeat(end - start));
        }
    }
    plain
}

#[cfg(test)]
mod tests {
    use crate::{Cube, Face, Memory, Size, Turn};

    const AFTER_R: &str = "UUFUUFUUFRRRRRRRRRFFDFFDFFDDDBDDBDDBLLLLLLLLLUBBUBBUBB";

    fn after_r(notepad: i32) -> Memory {
        let mut cube = Cube::default();
        cube.turn(Turn::of(Face::Right, 1));
        Memory { notepad, ..Memory::new(cube) }
    }

    #[test]
    fn a_dump_is_found_among_what_else_a_run_wrote() {
        let dump = after_r(-7).dump().to_string();
        let forms = [
            dump.trim().into(),
            dump.replace('\n', "\r\n"),
            format!("R1U3{}{dump}error: the program has not ended\n", after_r(1).dump()),
            dump.replace('4', "\x1B[0;36m4") + "\x1B[0m\n",
        ];
        for form in forms {
            assert_eq!(Memory::parse(&form, None), Ok(after_r(-7)), "{form}");
        }
    }

    #[test]
    fn facelets_are_in_the_order_of_solvers() {
        for form in [AFTER_R.into(), AFTER_R.to_lowercase(), AFTER_R.replace("RF", "R\nF")] {
            assert_eq!(Memory::parse(&form, Some(Size::THREE)), Ok(after_r(0)), "{form}");
        }
    }

    #[test]
    fn an_error_points_at_its_cause() {
        let dump = after_r(1).dump().to_string();
        for (text, size, part, words) in [
            (dump.replace(": 1", ": 9999999999"), None, " 9999999999", "32 bits"),
            (dump.replacen('5', "7", 1), None, "7", "not a sticker"),
            (dump.clone(), Some(Size::MIN), "   002", "2 stickers"),
            (AFTER_R.replacen('D', "Y", 1), None, "Y", "not a face"),
            (AFTER_R[1..].into(), None, &AFTER_R[1..], "53 letters"),
            (AFTER_R.into(), Some(Size::MIN), AFTER_R, "has 24"),
        ] {
            let error = Memory::parse(&text, size).unwrap_err();
            assert_eq!(&text[error.span.clone()], part);
            assert!(error.message.contains(words), "{error}");
        }
    }
}
