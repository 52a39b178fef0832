//! The cases of one challenge.

use std::ops::Deref;
use std::str::FromStr;

use oddball_text::{Positions, SyntaxError};

use super::case::{Case, Expected, MAX_CASES, is_integer};
use super::list::Reading;
use super::matcher::Matcher;
use super::tolerance::{Tolerance, TrailingNewline};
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
    /// How those were read, if the file was a list.
    reading: Option<Reading>,
    size: Option<Size>,
    tolerance: Tolerance,
}

/// How a file of cases is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// A challenge's list, as it is pasted.
    List,
    /// A list in which each line is a case, so that none is a header, and none has columns.
    Typed,
    /// `[[case]]` tables, and if wanted `size`, `trailing-newline` and `trailing-spaces`.
    Toml,
}

impl Format {
    /// TOML for a name that ends in `.toml`. Any other name says nothing.
    pub fn of_file(name: &str) -> Option<Format> {
        name.to_ascii_lowercase().ends_with(".toml").then_some(Format::Toml)
    }

    /// TOML if it has a line `[[case]]` or starts with one of the keys, and otherwise a list.
    pub fn of_text(text: &str) -> Format {
        let mut lines = oddball_text::lines(text).map(|line| line.text.trim());
        let first = lines.find(|line| !line.is_empty() && !line.starts_with('#')).unwrap_or("");
        let first = first.replace([' ', '\t', '"', '\''], "");
        let starts = ["[[case]]#", "case=[", "trailing-newline=", "trailing-spaces="];
        // A list may name an input, as in `size=3 -> 27`, and a file may misspell a key.
        let has_table = oddball_text::lines(text).any(|line| line.text.trim() == "[[case]]");
        let sets_size = first.strip_prefix("size=").is_some_and(|size| {
            is_integer(size.split('#').next().unwrap_or("").as_bytes()) && text.contains("case")
        });
        let is_toml = has_table
            || first == "[[case]]"
            || sets_size
            || starts.iter().any(|start| first.starts_with(start));
        if is_toml { Format::Toml } else { Format::List }
    }
}

/// What the user says about a file of cases. Each wins over what the file says or shows.
#[derive(Clone, Copy, Debug, Default)]
pub struct ReadOptions {
    /// How it is written.
    pub format: Option<Format>,
    /// As [`Tolerance::newline`].
    pub trailing_newline: Option<TrailingNewline>,
    /// As [`Tolerance::spaces`].
    pub trailing_spaces: Option<bool>,
}

impl ReadOptions {
    pub(super) fn format_of(self, text: &str) -> Format {
        self.format.unwrap_or_else(|| Format::of_text(text))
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
    /// A case accepts one of no outputs, or of more than [`Expected::MAX_CHOICES`].
    #[error("case {} must accept from 1 to {} outputs", .0 + 1, Expected::MAX_CHOICES)]
    Choices(usize),
    /// Two cases have one input, and no output meets both.
    #[error("cases {} and {} have the same input, and cannot both hold", .0 + 1, .1 + 1)]
    Conflict(usize, usize),
}

impl Cases {
    /// The most cases.
    pub const MAX_CASES: usize = MAX_CASES;
    /// The longest file of cases, in bytes.
    pub const MAX_BYTES: usize = 16 << 20;

    /// Checks that the cases agree with each other. If trailing spaces are tolerated, it drops
    /// those that the cases expect.
    pub fn new(mut cases: Vec<Case>, tolerance: impl Into<Tolerance>) -> Result<Cases, CasesError> {
        let tolerance = tolerance.into();
        let has_wrong_count = |case: &Case| {
            let counts = 1..=Expected::MAX_CHOICES;
            matches!(&case.expected, Expected::Any(texts) if !counts.contains(&texts.len()))
        };
        if cases.is_empty() {
            return Err(CasesError::Empty);
        } else if cases.len() > Cases::MAX_CASES {
            return Err(CasesError::TooMany);
        } else if let Some(index) = cases.iter().position(has_wrong_count) {
            return Err(CasesError::Choices(index));
        }
        if tolerance.spaces {
            cases.iter_mut().for_each(|case| case.expected.drop_trailing_blanks());
        }
        match agreement::first_conflict(&cases, tolerance) {
            Some((first, second)) => Err(CasesError::Conflict(first, second)),
            None => Ok(Cases { cases, lines: Vec::new(), reading: None, size: None, tolerance }),
        }
    }

    /// Reads a file of cases.
    pub fn parse(text: &str, options: ReadOptions) -> Result<Cases, SyntaxError> {
        if text.len() > Cases::MAX_BYTES {
            return Err(SyntaxError::new("the cases are longer than the limit of 16 MiB", 0..0));
        }
        let (contents, reading) = match options.format_of(text) {
            Format::Toml => (toml_file::read(text)?, None),
            format => {
                let list::Contents { cases, reading } = list::read(text, format == Format::Typed)?;
                (Contents { cases, ..Contents::default() }, Some(reading))
            }
        };
        let (cases, spans): (Vec<_>, Vec<_>) = contents.cases.into_iter().unzip();
        let positions = Positions::new(text);
        let lines: Vec<_> = spans.iter().map(|span| positions.of(span.start).line).collect();
        let tolerance = Tolerance {
            newline: options.trailing_newline.or(contents.trailing_newline).unwrap_or_default(),
            spaces: options.trailing_spaces.or(contents.trailing_spaces).unwrap_or_default(),
        };
        let cases = Cases::new(cases, tolerance).map_err(|error| match error {
            CasesError::Empty => SyntaxError::new(error.to_string(), 0..0),
            CasesError::TooMany => {
                SyntaxError::new(error.to_string(), spans[Cases::MAX_CASES].clone())
            }
            CasesError::Choices(index) => SyntaxError::new(error.to_string(), spans[index].clone()),
            CasesError::Conflict(first, second) => {
                let message = format!(
                    "this case and the one on line {} have the same input, and cannot both hold",
                    lines[first]
                );
                SyntaxError::new(message, spans[second].clone())
                    .with_help("if either output will do, write one case such as `7 -> 3 or 4`")
            }
        })?;
        Ok(Cases { lines, reading, size: contents.size, ..cases })
    }

    /// These cases, and then some more.
    pub fn with_more(mut self, more: impl IntoIterator<Item = Case>) -> Result<Cases, CasesError> {
        self.cases.extend(more);
        let cases = Cases::new(self.cases, self.tolerance)?;
        Ok(Cases { lines: self.lines, reading: self.reading, size: self.size, ..cases })
    }

    /// The cases in TOML, which reads back the same.
    pub fn to_toml(&self) -> String {
        let mut text = String::new();
        toml_file::write(&mut text, self, self.size, self.tolerance)
            .expect("a string takes any text");
        text
    }

    /// How the cases were read, if they came from a list.
    pub fn reading(&self) -> Option<&Reading> {
        self.reading.as_ref()
    }

    /// These cases, and then some that a program has made. Those are not counted against the limit,
    /// nor compared with the others.
    #[must_use]
    pub fn with_unchecked(mut self, more: impl IntoIterator<Item = Case>) -> Cases {
        for mut case in more {
            if self.tolerance.spaces {
                case.expected.drop_trailing_blanks();
            }
            self.cases.push(case);
        }
        self
    }

    /// The size of cube that the file asks for, if any.
    pub fn size(&self) -> Option<Size> {
        self.size
    }

    /// Whether output may have one more newline at its end.
    pub fn trailing_newline(&self) -> TrailingNewline {
        self.tolerance.newline
    }

    /// All that output may have beyond what a case expects.
    pub fn tolerance(&self) -> Tolerance {
        self.tolerance
    }

    /// Whether every input has nothing but decimal integers and white space, and some has one.
    pub fn inputs_are_numbers(&self) -> bool {
        self.iter().all(Case::input_is_numbers)
            && self.iter().any(|case| case.input.iter().any(u8::is_ascii_digit))
    }

    /// The index of the first case that has an integer beyond 32 bits, and that integer.
    pub fn number_beyond_32_bits(&self) -> Option<(usize, String)> {
        self.iter().enumerate().find_map(|(at, case)| Some((at, case.number_beyond_32_bits()?)))
    }

    /// Whether some case rules out all that the first allows, so that an answer must read input.
    pub fn depend_on_input(&self) -> bool {
        let first = &self[0].expected;
        !self.iter().all(|case| agreement::agree(first, &case.expected, self.tolerance))
    }

    /// The line on which a case starts, if it came from a file.
    pub fn line(&self, index: usize) -> Option<usize> {
        self.lines.get(index).copied()
    }

    /// A matcher for the output of the case at `index`, which must exist.
    pub fn matcher(&self, index: usize) -> Matcher<'_> {
        Matcher::new(&self[index].expected, self.tolerance)
    }

    /// A run of `program` on the case at `index`, which must exist. The cube is that of `options`.
    pub fn trial(&self, index: usize, program: &Program, options: Options) -> Trial<'_> {
        Trial::new(program, &self[index], self.tolerance, options)
    }
}

impl FromStr for Cases {
    type Err = SyntaxError;

    fn from_str(text: &str) -> Result<Cases, SyntaxError> {
        Cases::parse(text, ReadOptions::default())
    }
}

impl Deref for Cases {
    type Target = [Case];

    fn deref(&self) -> &[Case] {
        &self.cases
    }
}
