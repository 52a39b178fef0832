//! A case whose cells are expressions, which stands for a case at each value of its names.

mod expression;
mod variable;

use std::ops::Range;

use expression::Expression;
use oddball_text::SyntaxError;
pub use variable::Variable;

use crate::case::{self, Sides};
use crate::notation::without_comment;
use crate::{Case, Tape, tape};

/// A case with integer expressions for cells, such as `[n] 0 0 -> * 2n *`.
///
/// An expression has numbers, one-letter names, `+ - * / %` and round brackets, and no spaces.
/// `2n` is `2*n`, and division truncates. A [`PuzzleDraft`](crate::PuzzleDraft) writes families out.
#[derive(Clone, Debug)]
pub struct Family {
    sides: Sides<Cell>,
    /// In alphabetical order, each once.
    names: Vec<char>,
    /// Its bytes in the text that it came from.
    span: Range<usize>,
    /// Whether that text has it byte for byte, so that places within it can be pointed at.
    is_verbatim: bool,
}

#[derive(Clone, Debug)]
struct Cell {
    expression: Expression,
    word: String,
    /// Its bytes within the family.
    span: Range<usize>,
}

impl Cell {
    fn parse(word: &str, span: Range<usize>) -> Result<Cell, String> {
        let expression = Expression::parse(word).map_err(|cause| {
            let is_loose = word.contains(['+', '-', '/', '%', '(']) && !word.contains('.');
            let hint = if is_loose { " (an expression has no spaces)" } else { "" };
            format!("`{word}` is not a whole number or an expression: {cause}{hint}")
        })?;
        Ok(Cell { expression, word: word.into(), span })
    }
}

impl Family {
    /// Reads a family. Every case is one too.
    pub fn parse(text: &str) -> Result<Family, SyntaxError> {
        let sides = case::parse_sides(text, Cell::parse, Cell::parse)?;
        let mut family =
            Family { sides, names: Vec::new(), span: 0..text.len(), is_verbatim: true };
        let mut names: Vec<char> = family.cells().flat_map(|it| it.expression.names()).collect();
        names.sort_unstable();
        names.dedup();
        family.names = names;
        Ok(family)
    }

    /// Reads one from each line that is not blank or a comment. Later errors point into the whole of `text`.
    pub fn parse_lines(text: &str) -> Result<Vec<Family>, SyntaxError> {
        let lines =
            oddball_text::lines(text).filter(|line| !without_comment(line.text).trim().is_empty());
        lines.map(|line| Family::parse_within(line.text, text, line.span())).collect()
    }

    /// Reads `text`, which is written at `span` of `whole`, perhaps in quotes and with escapes.
    pub(crate) fn parse_within(
        text: &str,
        whole: &str,
        span: Range<usize>,
    ) -> Result<Family, SyntaxError> {
        let quote = whole.get(span.clone()).and_then(|written| written.find(text));
        let span = quote.map_or(span.clone(), |at| span.start + at..span.start + at + text.len());
        let is_verbatim = quote.is_some();
        let family = Family::parse(text).map_err(|error| placed(error, &span, is_verbatim))?;
        Ok(Family { span, is_verbatim, ..family })
    }

    /// The names that it uses, in alphabetical order.
    pub fn names(&self) -> &[char] {
        &self.names
    }

    pub(crate) fn span(&self) -> Range<usize> {
        self.span.clone()
    }

    /// The length of its tapes.
    pub(crate) fn tape_length(&self) -> usize {
        self.sides.start.values.len()
    }

    /// The numbers, names and operators that are worked out for each of its cases.
    pub(crate) fn terms(&self) -> usize {
        self.cells().map(|cell| cell.expression.terms()).sum()
    }

    /// The error for one of its names that has no values.
    pub(crate) fn unknown(&self, name: char) -> SyntaxError {
        let cell = self.cells().find(|cell| cell.expression.names().any(|used| used == name));
        let cell = cell.expect("it is one of the family's names");
        let within = if cell.word.len() > 1 { format!(" in `{}`", cell.word) } else { "".into() };
        self.error(cell, format!("unknown name `{name}`{within}"))
            .with_help(format!("give it a range of values, such as `{name}=0..2`"))
    }

    /// The case in which each of [`Family::names`] has the value at its place in `values`.
    pub(crate) fn case(&self, values: &[i64]) -> Result<Case, SyntaxError> {
        let value_of = |name| values[self.names.partition_point(|&other| other < name)];
        let error = |cell: &Cell, what: String| {
            let settings = self.names.iter().zip(values).map(|(name, it)| format!("{name} = {it}"));
            let settings = Vec::from_iter(settings).join(", ");
            let when = if values.is_empty() { "" } else { " when " };
            self.error(cell, format!("`{}` {what}{when}{settings}", cell.word))
        };
        let value = |cell: &Cell| {
            cell.expression.value(value_of).map_err(|fault| error(cell, fault.to_string()))
        };
        let starting_value = |cell: &Cell| {
            tape::check_start(value(cell)?).map_err(|it| error(cell, format!("is too big ({it})")))
        };
        let Sides { start, goal } = &self.sides;
        let cells = start.values.iter().map(starting_value).collect::<Result<_, _>>()?;
        let wanted = goal.values.iter().map(|cell| cell.as_ref().map(value).transpose());
        Ok(Case {
            start: Tape { cells, pointer: start.pointer.unwrap_or(0) },
            cells: wanted.collect::<Result<_, _>>()?,
            pointer: goal.pointer,
        })
    }

    fn cells(&self) -> impl Iterator<Item = &Cell> {
        self.sides.start.values.iter().chain(self.sides.goal.values.iter().flatten())
    }

    fn error(&self, cell: &Cell, message: String) -> SyntaxError {
        placed(SyntaxError::new(message, cell.span.clone()), &self.span, self.is_verbatim)
    }
}

/// An error within a family, as one within the text that has the family at `span`.
fn placed(mut error: SyntaxError, span: &Range<usize>, is_verbatim: bool) -> SyntaxError {
    if is_verbatim {
        return error.shifted(span.start);
    }
    error.span = span.clone();
    error
}
