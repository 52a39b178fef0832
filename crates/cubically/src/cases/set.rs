//! The cases of one challenge.

use std::ops::Deref;

use oddball_text::{Positions, SyntaxError};

use super::case::{Case, TrailingNewline};
use super::matcher::Matcher;
use super::toml_file::{self, Contents};
use super::trial::Trial;
use super::{agreement, list};
use crate::{Options, Program, Size};

/// One or more cases that do not contradict each other. It dereferences to a slice of them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cases {
    cases: Vec<Case>,
    /// The line of each case that came from a file. Those come first.
    lines: Vec<usize>,
    size: Option<Size>,
    trailing_newline: TrailingNewline,
}

/// How a file of cases is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// A case to a line, as [`Case::parse`] reads it.
    List,
    /// `[[case]]` tables, and if wanted `size` and `trailing-newline`.
    Toml,
}

impl Format {
    /// TOML for a name that ends in `.toml`, and otherwise a list.
    pub fn of_file(name: &str) -> Format {
        if name.to_ascii_lowercase().ends_with(".toml") { Format::Toml } else { Format::List }
    }
}

/// Why some cases cannot be used. Cases count from 0 here, and from 1 in the messages.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CasesError {
    /// There are none.
    #[error("there are no cases")]
    Empty,
    /// There are more than [`Cases::MAX_CASES`].
    #[error("there are more cases than the limit of 100,000")]
    TooMany,
    /// Two cases have one input, and no output meets both.
    #[error("cases {} and {} have the same input, and cannot both hold", .0 + 1, .1 + 1)]
    Conflict(usize, usize),
}

impl Cases {
    /// The most cases.
    pub const MAX_CASES: usize = 100_000;
    /// The longest file of cases, in bytes.
    pub const MAX_BYTES: usize = 16 << 20;

    /// Checks that the cases agree with each other.
    pub fn new(cases: Vec<Case>, trailing_newline: TrailingNewline) -> Result<Cases, CasesError> {
        if cases.is_empty() {
            return Err(CasesError::Empty);
        } else if cases.len() > Cases::MAX_CASES {
            return Err(CasesError::TooMany);
        }
        match agreement::first_conflict(&cases, trailing_newline) {
            Some((first, second)) => Err(CasesError::Conflict(first, second)),
            None => Ok(Cases { cases, lines: Vec::new(), size: None, trailing_newline }),
        }
    }

    /// Reads a file of cases. A `trailing_newline` that is given wins over the file's.
    pub fn parse(
        text: &str,
        format: Format,
        trailing_newline: Option<TrailingNewline>,
    ) -> Result<Cases, SyntaxError> {
        if text.len() > Cases::MAX_BYTES {
            return Err(SyntaxError::new("the cases are longer than the limit of 16 MiB", 0..0));
        }
        let contents = match format {
            Format::Toml => toml_file::read(text)?,
            Format::List => {
                let cases = list::read(text).take(Cases::MAX_CASES + 1);
                Contents { cases: cases.collect::<Result<_, _>>()?, ..Contents::default() }
            }
        };
        let (cases, spans): (Vec<_>, Vec<_>) = contents.cases.into_iter().unzip();
        let positions = Positions::new(text);
        let lines: Vec<_> = spans.iter().map(|span| positions.of(span.start).line).collect();
        let trailing_newline = trailing_newline.or(contents.trailing_newline).unwrap_or_default();
        let cases = Cases::new(cases, trailing_newline).map_err(|error| match error {
            CasesError::Empty => SyntaxError::new(error.to_string(), 0..0),
            CasesError::TooMany => {
                SyntaxError::new(error.to_string(), spans[Cases::MAX_CASES].clone())
            }
            CasesError::Conflict(first, second) => {
                let message = format!(
                    "this case and the one on line {} have the same input, and cannot both hold",
                    lines[first]
                );
                SyntaxError::new(message, spans[second].clone())
            }
        })?;
        Ok(Cases { lines, size: contents.size, ..cases })
    }

    /// These cases, and then some more.
    pub fn with_more(mut self, more: impl IntoIterator<Item = Case>) -> Result<Cases, CasesError> {
        self.cases.extend(more);
        let cases = Cases::new(self.cases, self.trailing_newline)?;
        Ok(Cases { lines: self.lines, size: self.size, ..cases })
    }

    /// The size of cube that the file asks for, if any.
    pub fn size(&self) -> Option<Size> {
        self.size
    }

    /// Whether output may have one more newline at its end.
    pub fn trailing_newline(&self) -> TrailingNewline {
        self.trailing_newline
    }

    /// Whether some case rules out all that the first allows, so that an answer must read input.
    pub fn depend_on_input(&self) -> bool {
        let first = &self[0].expected;
        !self.iter().all(|case| agreement::agree(first, &case.expected, self.trailing_newline))
    }

    /// The line on which a case starts, if it came from a file.
    pub fn line(&self, index: usize) -> Option<usize> {
        self.lines.get(index).copied()
    }

    /// A matcher for the output of the case at `index`, which must exist.
    pub fn matcher(&self, index: usize) -> Matcher<'_> {
        Matcher::new(&self[index].expected, self.trailing_newline)
    }

    /// A run of `program` on the case at `index`, which must exist. The cube is that of `options`.
    pub fn trial(&self, index: usize, program: &Program, options: Options) -> Trial<'_> {
        Trial::new(program, &self[index], self.trailing_newline, options)
    }
}

impl Deref for Cases {
    type Target = [Case];

    fn deref(&self) -> &[Case] {
        &self.cases
    }
}
