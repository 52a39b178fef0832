//! What a layout makes of a list, before any value is read.

use std::fmt::{self, Display};

use oddball_text::SyntaxError;

use super::lines::{Kind, Line, List};
use super::side::Side;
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
    SideBySide,
    Sequence,
}

/// The text of one case.
#[derive(Clone, Copy)]
pub(super) struct Row<'a> {
    /// The line on which it starts.
    pub(super) line: Line<'a>,
    pub(super) input: Side<'a>,
    pub(super) output: Side<'a>,
}

/// Every line of a list is in a row, spare or passed over, unless there is a doubt.
pub(super) struct Draft<'a> {
    pub(super) layout: Layout,
    pub(super) rows: Vec<Row<'a>>,
    /// The lines that have yet to be shown to hold no case.
    pub(super) spare: Vec<Line<'a>>,
    /// The numbers of the lines that are known to be headers or explanations.
    pub(super) passed_over: Vec<usize>,
    /// The first, if there is any.
    pub(super) doubt: Option<Doubt<'a>>,
    /// How many lines break the layout.
    faults: usize,
}

/// Why a list cannot be read with certainty.
pub(super) struct Doubt<'a> {
    /// Part of the list.
    place: &'a str,
    error: SyntaxError,
}

impl<'a> Row<'a> {
    pub(super) fn new(line: &Line<'a>, input: &'a str, output: &'a str) -> Row<'a> {
        Row { line: *line, input: Side::new(input), output: Side::new(output) }
    }

    pub(super) fn side(&self, is_output: bool) -> Side<'a> {
        if is_output { self.output } else { self.input }
    }
}

impl<'a> Draft<'a> {
    pub(super) fn new(layout: Layout) -> Self {
        let (rows, spare, passed_over) = Default::default();
        Draft { layout, rows, spare, passed_over, doubt: None, faults: 0 }
    }

    pub(super) fn push(&mut self, line: &Line<'a>, input: &'a str, output: &'a str) {
        // Some rows may be headers, so the exact limit is checked later. This one bounds the memory.
        if self.rows.len() < 2 * MAX_CASES {
            self.rows.push(Row::new(line, input, output));
        } else if self.doubt.is_none() {
            let message = "there are more cases than the limit of 100,000";
            self.question(Doubt::new(self.rows[MAX_CASES].line.text, message, "leave some out"));
        }
    }

    /// Notes a doubt that does not speak against the layout.
    pub(super) fn question(&mut self, doubt: Doubt<'a>) {
        self.doubt.get_or_insert(doubt);
    }

    /// Notes a line that breaks the layout.
    pub(super) fn fault(&mut self, doubt: Doubt<'a>) {
        self.faults += 1;
        self.question(doubt);
    }

    /// Whether most inputs are values, and whether most outputs are.
    pub(super) fn has_values(&self) -> (bool, bool) {
        let count = |at| self.rows.iter().filter(|row| row.side(at).starts_with_value()).count();
        (2 * count(false) > self.rows.len(), 2 * count(true) > self.rows.len())
    }

    /// How many lines the layout does not explain.
    pub(super) fn misfits(&self) -> usize {
        self.faults + self.spare.iter().filter(|line| line.kind == Kind::Data).count()
    }
}

impl<'a> Doubt<'a> {
    pub(super) fn new(place: &'a str, message: impl Into<String>, help: &str) -> Doubt<'a> {
        Doubt { place, error: SyntaxError::new(message, 0..0).with_help(help) }
    }

    /// The place has two readings.
    pub(super) fn between(at: &'a str, one: impl Display, other: impl Display, help: &str) -> Self {
        Doubt::new(at, format!("this could be {one}, or {other}"), help)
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
            Layout::SideBySide => "a list of inputs and a list of outputs",
            Layout::Sequence => "a sequence",
        })
    }
}
