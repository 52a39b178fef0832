//! Reads a program file: labelled halves, the indented lines that continue them, and comments.

use std::ops::Range;

use oddball_text::{Line, SyntaxError};

use super::arguments;
use super::labels::{self, Label};
use super::warnings::Warnings;
use crate::half::SYMBOLS;
use crate::notation::without_comment;
use crate::{Axis, Half, look_alikes};

const FORM: &str = "a program is a line `x: …` and a line `y: …`; a half may go on over indented \
                    lines, and comments start with `#`";

/// The x half and the y half, if the text names them, and the warnings.
pub(super) fn read(text: &str) -> Result<([Option<Half>; 2], Vec<SyntaxError>), SyntaxError> {
    let warnings = Warnings::new(text);
    let mut reader = Reader { text, pieces: [None, None], current: None, warnings };
    oddball_text::content_lines(text).try_for_each(|line| reader.line(line))?;
    if reader.pieces == [None, None] {
        return Err(SyntaxError::new("there is no program here", 0..0).with_help(FORM));
    }
    let parse = |pieces: Vec<_>| Half::parse_pieces(text, &pieces);
    let [x, y] = reader.pieces.map(|pieces| pieces.map(parse).transpose());
    Ok(([x?, y?], reader.warnings.finish()))
}

struct Reader<'a> {
    text: &'a str,
    /// For each half that has had its label, the pieces of the text that hold its code.
    pieces: [Option<Vec<Range<usize>>>; 2],
    /// The half that an indented line would continue.
    current: Option<Axis>,
    warnings: Warnings<'a>,
}

impl Reader<'_> {
    fn line(&mut self, line: Line<'_>) -> Result<(), SyntaxError> {
        let code = without_comment(line.text);
        if arguments::start(code) {
            return self.arguments(code, line.offset);
        }
        if code.trim().is_empty()
            || (labels::leading(code).is_none() && !self.is_continued_by(code, line)?)
        {
            return Ok(());
        }
        let (mut start, end) = (line.offset, line.offset + code.len());
        for Label { axis, span } in labels::find(code) {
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

    /// `code` is a line of the search's output, which starts at `offset`.
    fn arguments(&mut self, code: &str, offset: usize) -> Result<(), SyntaxError> {
        let shift = |span: Range<usize>| offset + span.start..offset + span.end;
        for (label, half) in arguments::read(code).map_err(|error| error.shifted(offset))? {
            self.begin_half(label.axis, shift(label.span))?;
            self.add_code(shift(half));
        }
        self.current = None;
        Ok(())
    }

    /// Whether `code`, from a line that starts with no label, is more of a half. If not it is prose.
    fn is_continued_by(&mut self, code: &str, line: Line<'_>) -> Result<bool, SyntaxError> {
        if !code.starts_with(char::is_whitespace) {
            self.current = None;
        }
        if !code.contains(SYMBOLS) {
            // Prose outside the halves has dashes and quotation marks of its own.
            let is_prose =
                code.contains(char::is_alphabetic) && !code.trim_start().starts_with('&');
            if self.current.is_some() || !is_prose {
                look_alikes::refuse(code).map_err(|error| error.shifted(line.offset))?;
            }
            return Ok(false);
        }
        if self.current.is_none() {
            let message = "this line has instructions, but no `x:` or `y:`";
            return Err(SyntaxError::new(message, line.span()).with_help(FORM));
        }
        Ok(true)
    }

    fn begin_half(&mut self, axis: Axis, label: Range<usize>) -> Result<(), SyntaxError> {
        self.current = Some(axis);
        match self.pieces[axis as usize].replace(Vec::new()) {
            Some(_) => Err(SyntaxError::new(format!("the {axis} half is given twice"), label)
                .with_help("give each half once; if this is part of a comment, put `#` before it")),
            None => Ok(()),
        }
    }

    fn add_code(&mut self, code: Range<usize>) {
        self.warnings.check_hyphens(code.clone());
        if let Some(axis) = self.current {
            self.pieces[axis as usize].get_or_insert_default().push(code);
        }
    }
}
