//! What a layout makes of a list, before any value is read.

use std::fmt::{self, Display};

use oddball_text::SyntaxError;

use super::lines::{Line, List};
use crate::cases::case::MAX_CASES;

pub(super) const WRITE_ARROWS: &str =
    r#"write each case on one line as `input -> output`, and a text as in `"a\nb"`"#;

/// How a list is arranged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Layout {
    Arrows,
    /// Another sign or a word stands between input and output.
    Sign(&'static str),
    Columns,
    Labels,
    Prompts,
    Pairs,
    Sections,
    Sequence,
}

/// The text of one case.
#[derive(Clone, Copy)]
pub(super) struct Row<'a> {
    /// The line on which it starts.
    pub(super) place: &'a str,
    pub(super) line: usize,
    pub(super) input: &'a str,
    pub(super) output: &'a str,
}

pub(super) struct Draft<'a> {
    pub(super) layout: Layout,
    pub(super) rows: Vec<Row<'a>>,
    /// The input of each row, where the layout works it out from numbers. Otherwise it is empty.
    pub(super) inputs: Vec<Vec<u8>>,
    /// The lines that belong to no row, and have yet to be shown to hold no case.
    pub(super) spare: Vec<Line<'a>>,
    /// The numbers of the lines that are known to be headers.
    pub(super) headers: Vec<usize>,
}

/// What a layout makes of a list. It is `None` if the list does not resemble it.
pub(super) type Attempt<'a> = Option<Result<Draft<'a>, Doubt<'a>>>;

/// Why a list cannot be read with certainty.
pub(super) struct Doubt<'a> {
    /// Part of the list.
    place: &'a str,
    error: SyntaxError,
}

impl<'a> Row<'a> {
    pub(super) fn new(first: &Line<'a>, input: &'a str, output: &'a str) -> Row<'a> {
        Row { place: first.text, line: first.number, input, output }
    }
}

impl<'a> Draft<'a> {
    pub(super) fn new(layout: Layout) -> Self {
        Draft {
            layout,
            rows: Vec::new(),
            inputs: Vec::new(),
            spare: Vec::new(),
            headers: Vec::new(),
        }
    }

    /// Adds a row unless there are too many already, for a layout with many rows to a line.
    pub(super) fn push_within_limit(&mut self, row: Row<'a>) {
        if self.rows.len() <= MAX_CASES {
            self.rows.push(row);
        }
    }
}

impl<'a> Doubt<'a> {
    pub(super) fn new(place: &'a str, message: impl Into<String>, help: &str) -> Doubt<'a> {
        Doubt { place, error: SyntaxError::new(message, 0..0).with_help(help) }
    }

    /// The place has two readings.
    pub(super) fn between(
        place: &'a str,
        one: impl Display,
        other: impl Display,
        help: &str,
    ) -> Doubt<'a> {
        Doubt::new(place, format!("this could be {one}, or {other}"), help)
    }

    /// An error whose span is within `text`.
    pub(super) fn within(text: &'a str, error: SyntaxError) -> Doubt<'a> {
        Doubt { place: &text[error.span.clone()], error }
    }

    pub(super) fn placed(self, list: &List<'_>) -> SyntaxError {
        SyntaxError { span: list.span(self.place), ..self.error }
    }
}

/// As much of a text as a message can quote.
pub(super) fn shortened(text: &str) -> String {
    const LONGEST: usize = 40;
    match text.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.into(),
    }
}

impl Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Layout::Arrows => "`input -> output`",
            Layout::Sign(sign) => return write!(f, "`input {sign} output`"),
            Layout::Columns => "columns",
            Layout::Labels => "labelled inputs and outputs",
            Layout::Prompts => "inputs above their outputs",
            Layout::Pairs => "pairs of lines",
            Layout::Sections => "truthy and falsy sections",
            Layout::Sequence => "a sequence",
        })
    }
}
