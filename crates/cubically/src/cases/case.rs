//! One case, and how it is shown.

use std::fmt;
use std::str::FromStr;

use oddball_text::SyntaxError;

use super::quoting::quote;

/// An input, and what a program must do with it.
///
/// It is shown as a line of a list. Those read back the same, except for [`Expected::Starts`] and
/// [`Expected::Numbers`], which only TOML can hold.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Case {
    /// All that the program can read.
    pub input: Vec<u8>,
    /// What it must print.
    pub expected: Expected,
}

/// What a program must print.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Expected {
    /// Exactly this, and then it must end.
    Output(Vec<u8>),
    /// One integer, as `%` prints it, and then it must end. 0 is false, and any other is true.
    Truthy(bool),
    /// This first. It need not end.
    Starts(Vec<u8>),
    /// These, with the same separator between each two, and then it must end. The separator is 1
    /// or 2 bytes, none a digit or `-`, and may also stand first and last.
    Numbers(Vec<i64>),
}

/// Whether output may have one more newline at its end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum TrailingNewline {
    /// It may not.
    #[default]
    Exact,
    /// It may.
    Optional,
}

impl Case {
    /// The case of printing what is `expected`, given `input`.
    pub fn new(input: impl Into<Vec<u8>>, expected: Expected) -> Case {
        Case { input: input.into(), expected }
    }

    /// A case with [`Expected::Output`].
    pub fn output(input: impl Into<Vec<u8>>, output: impl Into<Vec<u8>>) -> Case {
        Case::new(input, Expected::Output(output.into()))
    }

    /// A case with [`Expected::Truthy`].
    pub fn truthy(input: impl Into<Vec<u8>>, truthy: bool) -> Case {
        Case::new(input, Expected::Truthy(truthy))
    }

    /// A case with [`Expected::Starts`].
    pub fn starts(input: impl Into<Vec<u8>>, start: impl Into<Vec<u8>>) -> Case {
        Case::new(input, Expected::Starts(start.into()))
    }

    /// A case with [`Expected::Numbers`].
    pub fn numbers(input: impl Into<Vec<u8>>, numbers: impl IntoIterator<Item = i64>) -> Case {
        Case::new(input, Expected::Numbers(numbers.into_iter().collect()))
    }
}

/// The test that an unquoted output names. Challenges spell the second in two ways.
pub(super) fn truth_word(text: &str) -> Option<bool> {
    let words = [("truthy", true), ("falsy", false), ("falsey", false)];
    words.into_iter().find(|(word, _)| text.eq_ignore_ascii_case(word)).map(|(_, truthy)| truthy)
}

/// One side of a case, in quotes unless it is plain enough to be read back without them.
fn side(bytes: &[u8]) -> String {
    let is_plain = |text: &&str| {
        !text.is_empty()
            && text.trim() == *text
            && truth_word(text).is_none()
            && text.chars().all(|c| c.is_ascii_alphanumeric() || " +-.,:;!?*/()_#".contains(c))
    };
    str::from_utf8(bytes).ok().filter(is_plain).map_or_else(|| quote(bytes), str::to_owned)
}

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} -> {}", side(&self.input), self.expected)
    }
}

impl fmt::Display for Expected {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Expected::Output(output) => f.write_str(&side(output)),
            Expected::Truthy(true) => f.write_str("truthy"),
            Expected::Truthy(false) => f.write_str("falsy"),
            Expected::Starts(start) => write!(f, "starts {}", quote(start)),
            Expected::Numbers(numbers) => write!(f, "numbers {numbers:?}"),
        }
    }
}

impl fmt::Display for TrailingNewline {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            TrailingNewline::Exact => "exact",
            TrailingNewline::Optional => "optional",
        })
    }
}

impl FromStr for TrailingNewline {
    type Err = SyntaxError;

    fn from_str(text: &str) -> Result<TrailingNewline, SyntaxError> {
        let choices = [TrailingNewline::Exact, TrailingNewline::Optional];
        choices.into_iter().find(|choice| choice.to_string() == text).ok_or_else(|| {
            SyntaxError::new("a trailing newline is `exact` or `optional`", 0..text.len())
        })
    }
}
