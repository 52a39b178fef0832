//! The puzzle file.

use std::collections::BTreeMap;

use oddball_text::SyntaxError;
use serde::Deserialize;
use toml::Spanned;

use crate::time::MAX_TIME;
use crate::{Family, Time, Variable};

pub(super) const FORM: &str =
    "a puzzle has the lines `at = [5, 5]` and `cases = [\"[1] 0 -> 0 *\"]`";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct File {
    at: Option<Spanned<Vec<i64>>>,
    cases: Spanned<Vec<Spanned<String>>>,
    #[serde(rename = "for", default)]
    ranges: BTreeMap<String, Spanned<String>>,
    /// For the file's readers only.
    #[serde(rename = "name")]
    _name: Option<String>,
}

impl File {
    pub(super) fn parse(text: &str) -> Result<File, SyntaxError> {
        toml::from_str(&with_toml_spacing(text)).map_err(|error| {
            SyntaxError::new(error.message(), error.span().unwrap_or(0..0)).with_help(FORM)
        })
    }

    pub(super) fn at(&self) -> Result<Option<Time>, SyntaxError> {
        let Some(at) = &self.at else { return Ok(None) };
        let axis = |time: &i64| u32::try_from(*time).ok().filter(|&time| time <= MAX_TIME);
        let [Some(x), Some(y)] = at.get_ref().iter().map(axis).collect::<Vec<_>>()[..] else {
            let message = format!("`at` is two numbers from 0 to the limit of {MAX_TIME}");
            return Err(SyntaxError::new(message, at.span()));
        };
        Ok(Some(Time::new(x, y)))
    }

    /// `text` is the whole file, into which errors point.
    pub(super) fn families(&self, text: &str) -> Result<Vec<Family>, SyntaxError> {
        let cases = self.cases.get_ref().iter();
        cases.map(|case| Family::parse_within(case.get_ref(), text, case.span())).collect()
    }

    pub(super) fn variables(&self) -> Result<Vec<Variable>, SyntaxError> {
        let variable = |(name, range): (&String, &Spanned<String>)| {
            Variable::from_words(name, range.get_ref()).map_err(|message| {
                SyntaxError::new(message, range.span())
                    .with_help("write it as in `for = { n = \"0..2\" }`")
            })
        };
        self.ranges.iter().map(variable).collect()
    }

    pub(super) fn span_of_cases(&self) -> std::ops::Range<usize> {
        self.cases.span()
    }
}

/// TOML knows neither a lone CR nor a no-break space. Every byte keeps its place, for the errors.
fn with_toml_spacing(text: &str) -> String {
    text.replace("\r\n", " \n").replace('\r', "\n").replace('\u{A0}', "  ")
}
