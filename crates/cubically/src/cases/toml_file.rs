//! Cases in TOML.

use std::ops::Range;

use oddball_text::SyntaxError;
use serde::Deserialize;
use toml::Spanned;

use super::case::{Case, Expected, TrailingNewline};
use crate::Size;

const TESTS: &str = "`output`, `truthy`, `starts` or `numbers`";

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct File {
    size: Option<Spanned<usize>>,
    trailing_newline: Option<Spanned<String>>,
    #[serde(default)]
    case: Vec<Spanned<Table>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Table {
    #[serde(default)]
    input: String,
    output: Option<Spanned<String>>,
    truthy: Option<Spanned<bool>>,
    starts: Option<Spanned<String>>,
    numbers: Option<Spanned<Vec<i64>>>,
}

/// What a file holds.
#[derive(Default)]
pub(super) struct Contents {
    pub(super) size: Option<Size>,
    pub(super) trailing_newline: Option<TrailingNewline>,
    /// Each with its place.
    pub(super) cases: Vec<(Case, Range<usize>)>,
}

/// Reads a file. Its line ends are read as LF, so a string of several lines means the same however
/// the file was saved.
pub(super) fn read(text: &str) -> Result<Contents, SyntaxError> {
    let pairs = text.match_indices("\r\n").enumerate();
    let shortened_at: Vec<_> = pairs.map(|(earlier, (at, _))| at - earlier).collect();
    let offset = |at: usize| at + shortened_at.partition_point(|&line_end| line_end < at);
    let restore = |span: &mut Range<usize>| *span = offset(span.start)..offset(span.end);

    let mut result = read_with_line_feeds(&text.replace("\r\n", "\n").replace('\r', "\n"));
    match &mut result {
        Ok(contents) => contents.cases.iter_mut().for_each(|(_, span)| restore(span)),
        Err(error) => restore(&mut error.span),
    }
    result
}

fn read_with_line_feeds(text: &str) -> Result<Contents, SyntaxError> {
    let file: File = toml::from_str(text).map_err(|error| {
        let span = error.span().unwrap_or(0..0);
        let span = text.floor_char_boundary(span.start)..text.ceil_char_boundary(span.end);
        SyntaxError::new(error.message(), span)
            .with_help(r#"a case is the lines `[[case]]`, `input = "6 7"` and `output = "42"`"#)
    })?;
    let size = file.size.map(|size| {
        Size::new(*size.get_ref()).map_err(|error| SyntaxError::new(error.to_string(), size.span()))
    });
    let trailing_newline = file.trailing_newline.map(|word| {
        let parsed = word.get_ref().parse::<TrailingNewline>();
        parsed.map_err(|error| SyntaxError::new(error.message, word.span()))
    });
    Ok(Contents {
        size: size.transpose()?,
        trailing_newline: trailing_newline.transpose()?,
        cases: file.case.into_iter().map(read_case).collect::<Result<_, _>>()?,
    })
}

fn read_case(table: Spanned<Table>) -> Result<(Case, Range<usize>), SyntaxError> {
    fn test<T>(
        value: Option<Spanned<T>>,
        expected: impl FnOnce(T) -> Expected,
    ) -> Option<(Range<usize>, Expected)> {
        value.map(|value| (value.span(), expected(value.into_inner())))
    }
    let heading = table.span();
    let table = table.into_inner();
    let tests = [
        test(table.output, |text| Expected::Output(text.into())),
        test(table.truthy, Expected::Truthy),
        test(table.starts, |text| Expected::Starts(text.into())),
        test(table.numbers, Expected::Numbers),
    ];
    let mut tests: Vec<_> = tests.into_iter().flatten().collect();
    tests.sort_by_key(|(span, _)| span.start);
    match tests.pop() {
        None => Err(SyntaxError::new(format!("this case needs one of {TESTS}"), heading)),
        Some((_, expected)) if tests.is_empty() => Ok((Case::new(table.input, expected), heading)),
        Some((span, _)) => Err(SyntaxError::new(format!("a case has only one of {TESTS}"), span)),
    }
}
