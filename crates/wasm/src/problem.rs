//! What is wrong with the work, and in which of its fields.

use std::fmt::Display;
use std::ops::Range;
use std::str::FromStr;

use oddball_text::SyntaxError;
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::JsValue;
use wasm_bindgen::prelude::wasm_bindgen;

pub type Outcome<T> = Result<T, Problem>;

/// From and to, in UTF-16 units.
#[derive(Clone, Copy, Debug, Serialize, Tsify)]
pub struct Span(usize, usize);

impl Span {
    /// Rust counts bytes, and JavaScript UTF-16 units.
    pub fn new(text: &str, bytes: &Range<usize>) -> Span {
        let units = |end| {
            let before = text.char_indices().take_while(|&(at, _)| at < end);
            before.map(|(_, character)| character.len_utf16()).sum()
        };
        Span(units(bytes.start), units(bytes.end))
    }
}

/// Something to say about a place in a text.
#[derive(Debug, Serialize, Tsify)]
pub struct Remark {
    pub message: String,
    pub span: Option<Span>,
}

#[derive(Debug, Serialize, Tsify)]
pub struct Problem {
    field: Option<&'static str>,
    message: String,
    span: Option<Span>,
}

impl Problem {
    pub fn general(message: impl Display) -> Problem {
        Problem { field: None, message: message.to_string(), span: None }
    }

    pub fn in_field(field: &'static str, message: impl Display) -> Problem {
        Problem { field: Some(field), ..Problem::general(message) }
    }

    pub fn syntax(field: &'static str, text: &str, error: &SyntaxError) -> Problem {
        let problem = Problem::in_field(field, with_help(error, error.help.as_deref()));
        Problem { span: Some(Span::new(text, &error.span)), ..problem }
    }
}

pub fn with_help(message: impl Display, help: Option<&str>) -> String {
    help.map_or_else(|| message.to_string(), |help| format!("{message}: {help}"))
}

impl From<tsify::Error> for Problem {
    fn from(error: tsify::Error) -> Problem {
        Problem::general(error)
    }
}

/// A problem as it is thrown. Its class tells it from a crash.
#[wasm_bindgen]
#[derive(Debug)]
pub struct Refusal(Problem);

#[wasm_bindgen]
impl Refusal {
    #[wasm_bindgen(js_name = intoProblem)]
    pub fn into_problem(self) -> Outcome<Ts<Problem>> {
        Ok(self.0.into_ts()?)
    }
}

impl From<Problem> for JsValue {
    fn from(problem: Problem) -> JsValue {
        Refusal(problem).into()
    }
}

/// A list for the page.
pub fn list<T: Serialize + Tsify>(items: impl Iterator<Item = T>) -> Outcome<Vec<Ts<T>>> {
    items.map(|item| Ok(item.into_ts()?)).collect()
}

/// Runs a parser on a field, unless that is blank.
pub fn parse<T>(
    field: &'static str,
    text: &str,
    parser: impl FnOnce(&str) -> Result<T, SyntaxError>,
) -> Outcome<Option<T>> {
    let parsed = (!text.trim().is_empty()).then(|| parser(text)).transpose();
    parsed.map_err(|error| Problem::syntax(field, text, &error))
}

/// Reads a field as a whole number, unless it is blank.
pub fn number<T: FromStr>(field: &'static str, text: &str) -> Outcome<Option<T>> {
    let error = || SyntaxError::new("this must be a whole number, and not a huge one", 0..0);
    parse(field, text, |text| text.trim().parse().map_err(|_| error()))
}
