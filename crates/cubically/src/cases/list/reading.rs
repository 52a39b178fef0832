//! Says in one line how a list was read.

use std::fmt;
use std::ops::Range;

use super::super::case::{Case, Expected};
use super::column::Form;
use super::draft::{Draft, Layout};
use super::side::Side;

/// So many lines, or runs of them, are named. The others are counted.
const MAX_NAMED: usize = 6;

/// How a pasted list was read. It is shown as in ``5 cases as `input -> output`, from numbers to
/// true or false; passed over line 1``.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reading {
    count: usize,
    layout: Layout,
    /// Of the inputs and the outputs.
    forms: [Form; 2],
    passed_over: Vec<usize>,
    is_literal: bool,
}

impl Reading {
    pub(super) fn new(draft: &Draft<'_>, forms: [Form; 2], cases: &[(Case, Range<usize>)]) -> Self {
        let spare = draft.spare.iter().map(|line| line.number);
        let mut passed_over = Vec::from_iter(spare.chain(draft.passed_over.iter().copied()));
        passed_over.sort_unstable();
        let is_same = |side: &Side<'_>, bytes: &[u8]| {
            side.text.as_bytes() == bytes || side.text.starts_with('"')
        };
        let is_literal = draft.rows.iter().zip(cases).all(|(row, (case, _))| {
            is_same(&row.input, &case.input)
                && match &case.expected {
                    Expected::Output(output) => is_same(&row.output, output),
                    _ => super::words::named_truth(row.output.text).is_some(),
                }
        });
        let is_literal = is_literal && draft.layout == Layout::Arrows;
        Reading { count: cases.len(), layout: draft.layout, forms, passed_over, is_literal }
    }

    pub(super) fn layout(&self) -> Layout {
        self.layout
    }

    /// The numbers of the lines that hold no case, other than empty ones.
    pub fn passed_over(&self) -> &[usize] {
        &self.passed_over
    }

    /// Whether each case has an arrow, and sides that mean just what they say.
    pub fn is_literal(&self) -> bool {
        self.is_literal
    }
}

impl fmt::Display for Reading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let plural = |count: usize| if count == 1 { "" } else { "s" };
        let [inputs, outputs] = self.forms.map(|form| match form {
            Form::Numbers => "numbers",
            Form::Lists => "lists of numbers",
            Form::Truths => "truthy or falsy",
            Form::Quoted | Form::Text => "text",
        });
        write!(f, "{} case{} as {}", self.count, plural(self.count), self.layout)?;
        match self.layout {
            Layout::Sequence => write!(f, ", whose first term is for the input 1")?,
            _ => write!(f, ", from {inputs} to {outputs}")?,
        }
        if self.passed_over.is_empty() {
            return Ok(());
        }
        let mut runs = self.passed_over.chunk_by(|line, next| line + 1 == *next);
        let named = runs.by_ref().take(MAX_NAMED).map(|run| match run {
            [first, .., last] => format!("{first}-{last}"),
            _ => run[0].to_string(),
        });
        let named = Vec::from_iter(named).join(", ");
        write!(f, "; passed over line{} {named}", plural(self.passed_over.len()))?;
        match runs.map(<[usize]>::len).sum() {
            0 => Ok(()),
            more => write!(f, " and {more} more"),
        }
    }
}
