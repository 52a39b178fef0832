//! Reads a program file: labelled halves, the indented lines that continue them, and comments.

use std::ops::Range;

use oddball_text::{Line, SyntaxError};

use super::labels::{self, Label};
use super::warnings::Warnings;
use crate::half::SYMBOLS;
use crate::{Axis, Half};

const FORM: &str = "a program is a line `x: …` and a line `y: …`; a half may go on over indented \
                    lines, and comments start with `#`";

/// How far a half goes on a line.
#[derive(Clone, Copy, PartialEq)]
enum Extent {
    /// To a `#` or the next label.
    ToComment,
    /// To the end, as in Oddball 0.1.0. Files that make sense only that way must still open.
    WholeLine,
}

/// The x half and the y half, and the warnings.
pub(super) fn read(text: &str) -> Result<([Half; 2], Vec<SyntaxError>), SyntaxError> {
    Reader::read(text, Extent::ToComment).or_else(|error| {
        let Ok((halves, mut warnings)) = Reader::read(text, Extent::WholeLine) else {
            return Err(error);
        };
        let message = format!(
            "each half is read to the end of its line, past any `#` or label, or else {error}"
        );
        let help = "give each comment a line of its own";
        warnings.insert(0, SyntaxError::new(message, error.span).with_help(help));
        Ok((halves, warnings))
    })
}

struct Reader<'a> {
    text: &'a str,
    extent: Extent,
    /// For each half that has had its label, the pieces of the text that hold its code.
    pieces: [Option<Vec<Range<usize>>>; 2],
    /// The half that an indented line would continue.
    current: Option<Axis>,
    warnings: Warnings<'a>,
}

impl Reader<'_> {
    fn read(text: &str, extent: Extent) -> Result<([Half; 2], Vec<SyntaxError>), SyntaxError> {
        let warnings = Warnings::new(text);
        let mut reader = Reader { text, extent, pieces: [None, None], current: None, warnings };
        oddball_text::content_lines(text).try_for_each(|line| reader.line(line))?;
        if reader.pieces == [None, None] {
            return Err(SyntaxError::new("there is no program here", 0..0).with_help(FORM));
        }
        let [x, y] =
            reader.pieces.map(|pieces| Half::parse_pieces(text, &pieces.unwrap_or_default()));
        Ok(([x?, y?], reader.warnings.finish()))
    }

    fn line(&mut self, line: Line<'_>) -> Result<(), SyntaxError> {
        let code = line.text.split('#').next().unwrap_or_default();
        if code.trim().is_empty() {
            return Ok(());
        }
        let label = labels::leading(code);
        if label.is_none() && !self.is_continued_by(code, line)? {
            return Ok(());
        }
        let end = match self.extent {
            Extent::ToComment => line.offset + code.len(),
            Extent::WholeLine => line.span().end,
        };
        let labels: Vec<Label> = match self.extent {
            Extent::ToComment => labels::find(code).collect(),
            Extent::WholeLine => label.into_iter().collect(),
        };
        let mut start = line.offset;
        for Label { axis, span } in labels {
            // A comma between the two halves is not an attempt at input.
            let before = self.text[start..line.offset + span.start].trim_end();
            self.add_code(start..start + before.strip_suffix(',').unwrap_or(before).len());
            start = line.offset + span.end;
            self.begin_half(axis, line.offset + span.start..start)?;
        }
        self.add_code(start..end);
        self.warnings.check_comment(end..line.span().end);
        Ok(())
    }

    /// Whether `code`, from a line that starts with no label, is more of a half. If not it is prose.
    fn is_continued_by(&mut self, code: &str, line: Line<'_>) -> Result<bool, SyntaxError> {
        if !code.starts_with(char::is_whitespace) {
            self.current = None;
        }
        if !code.contains(SYMBOLS) {
            // Prose has dashes and quotation marks of its own.
            if !code.contains(|character: char| character.is_ascii_alphabetic()) {
                self.warnings.check_look_alikes(line.offset..line.offset + code.len());
            }
            return Ok(false);
        }
        if self.current.is_none() || self.extent == Extent::WholeLine {
            let message = "this line has instructions, but no `x:` or `y:`";
            return Err(SyntaxError::new(message, line.span()).with_help(FORM));
        }
        Ok(true)
    }

    fn begin_half(&mut self, axis: Axis, label: Range<usize>) -> Result<(), SyntaxError> {
        self.current = Some(axis);
        match self.pieces[axis as usize].replace(Vec::new()) {
            Some(_) => Err(SyntaxError::new(format!("the {axis} half is given twice"), label)),
            None => Ok(()),
        }
    }

    fn add_code(&mut self, code: Range<usize>) {
        self.warnings.check_look_alikes(code.clone());
        self.warnings.check_hyphens(code.clone());
        if let Some(axis) = self.current {
            self.pieces[axis as usize].get_or_insert_default().push(code);
        }
    }
}
