//! Cases in TOML.

use std::fmt::{self, Write};
use std::ops::Range;

use oddball_text::SyntaxError;
use serde::Deserialize;
use toml::Spanned;

use super::case::{Case, Expected};
use super::long_arrays::{self, Arrays, Shortened};
use super::tolerance::{Tolerance, TrailingNewline};
use super::toml_bytes::{Bytes, written};
use crate::Size;

const TESTS: &str = "`output`, `any`, `truthy`, `starts` or `numbers`";

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct File {
    size: Option<Spanned<usize>>,
    trailing_newline: Option<Spanned<String>>,
    trailing_spaces: Option<Spanned<String>>,
    #[serde(default)]
    case: Vec<Spanned<Table>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Table {
    #[serde(default)]
    input: Bytes,
    output: Option<Spanned<Bytes>>,
    any: Option<Spanned<Vec<Bytes>>>,
    truthy: Option<Spanned<bool>>,
    starts: Option<Spanned<Bytes>>,
    numbers: Option<Spanned<Vec<i64>>>,
}

/// What a file holds.
#[derive(Default)]
pub(super) struct Contents {
    pub(super) size: Option<Size>,
    pub(super) trailing_newline: Option<TrailingNewline>,
    pub(super) trailing_spaces: Option<bool>,
    /// Each with its place.
    pub(super) cases: Vec<(Case, Range<usize>)>,
}

/// Reads a file. Its line ends are read as LF, so a string of several lines means the same however
/// the file was saved.
pub(super) fn read(text: &str) -> Result<Contents, SyntaxError> {
    read_with(text, read_case)
}

/// The inputs and the size of a file in which no case says what must be printed.
pub(super) fn read_inputs(text: &str) -> Option<(Vec<Vec<u8>>, Option<Size>)> {
    let contents = read_with(text, |table, _| match table.into_inner() {
        Table { input, output: None, any: None, truthy: None, starts: None, numbers: None } => {
            Ok((Case::starts(input.0, ""), 0..0))
        }
        _ => Err(SyntaxError::new("this case has an output", 0..0)),
    });
    let Contents { cases, size, .. } =
        contents.ok().filter(|contents| !contents.cases.is_empty())?;
    Some((cases.into_iter().map(|(case, _)| case.input).collect(), size))
}

type CaseReader = fn(Spanned<Table>, &mut Arrays) -> Result<(Case, Range<usize>), SyntaxError>;

fn read_with(text: &str, read_case: CaseReader) -> Result<Contents, SyntaxError> {
    let returns = text.match_indices("\r\n").map(|(at, _)| at..at + 1);
    let mut fed = Shortened::new(text, returns);
    fed.text = fed.text.replace('\r', "\n");
    let result = long_arrays::take_out(&fed.text)
        .and_then(|(short, arrays)| restored(parse(&short.text, arrays, read_case), &short));
    restored(result, &fed)
}

/// The result of reading a shortened text, with its places in the whole.
fn restored(
    mut result: Result<Contents, SyntaxError>,
    text: &Shortened,
) -> Result<Contents, SyntaxError> {
    match &mut result {
        Ok(contents) => contents.cases.iter_mut().for_each(|(_, span)| text.restore(span)),
        Err(error) => text.restore(&mut error.span),
    }
    result
}

fn parse(text: &str, mut arrays: Arrays, read_case: CaseReader) -> Result<Contents, SyntaxError> {
    let file: File = toml::from_str(text).map_err(|error| {
        let span = error.span().unwrap_or(0..0);
        let span = text.floor_char_boundary(span.start)..text.ceil_char_boundary(span.end);
        SyntaxError::new(error.message(), span)
            .with_help(r#"a case is the lines `[[case]]`, `input = "6 7"` and `output = "42"`"#)
    })?;
    let size = file.size.map(|size| {
        Size::new(*size.get_ref()).map_err(|error| SyntaxError::new(error.to_string(), size.span()))
    });
    let rule = |word: Spanned<String>| {
        let parsed = word.get_ref().parse::<TrailingNewline>();
        parsed.map_err(|error| SyntaxError::new(error.message, word.span()))
    };
    let trailing_spaces = file.trailing_spaces.map(rule).transpose()?;
    let cases = file.case.into_iter().map(|table| read_case(table, &mut arrays));
    Ok(Contents {
        size: size.transpose()?,
        trailing_newline: file.trailing_newline.map(rule).transpose()?,
        trailing_spaces: trailing_spaces.map(|rule| rule == TrailingNewline::Optional),
        cases: cases.collect::<Result<_, _>>()?,
    })
}

fn read_case(
    table: Spanned<Table>,
    arrays: &mut Arrays,
) -> Result<(Case, Range<usize>), SyntaxError> {
    fn test<T>(
        value: Option<Spanned<T>>,
        expected: impl FnOnce(T) -> Expected,
    ) -> Option<(Range<usize>, Expected)> {
        value.map(|value| (value.span(), expected(value.into_inner())))
    }
    let heading = table.span();
    let table = table.into_inner();
    if let Some(any) = &table.any
        && !(1..=Expected::MAX_CHOICES).contains(&any.get_ref().len())
    {
        let message = format!("`any` has from 1 to {} outputs", Expected::MAX_CHOICES);
        return Err(SyntaxError::new(message, any.span()));
    }
    let taken_out = table.numbers.as_ref().and_then(|array| arrays.remove(&array.span().start));
    let tests = [
        test(table.output, |text| Expected::Output(text.0)),
        test(table.any, |texts| Expected::Any(texts.into_iter().map(|text| text.0).collect())),
        test(table.truthy, Expected::Truthy),
        test(table.starts, |text| Expected::Starts(text.0)),
        test(table.numbers, |numbers| Expected::Numbers(taken_out.unwrap_or(numbers))),
    ];
    let mut tests: Vec<_> = tests.into_iter().flatten().collect();
    tests.sort_by_key(|(span, _)| span.start);
    match tests.pop() {
        None => Err(SyntaxError::new(format!("this case needs one of {TESTS}"), heading)),
        Some((_, expected)) if tests.is_empty() => {
            Ok((Case::new(table.input.0, expected), heading))
        }
        Some((span, _)) => Err(SyntaxError::new(format!("a case has only one of {TESTS}"), span)),
    }
}

/// Writes a file that reads back the same.
pub(super) fn write(
    text: &mut String,
    cases: &[Case],
    size: Option<Size>,
    tolerance: Tolerance,
) -> fmt::Result {
    if let Some(size) = size {
        writeln!(text, "size = {}", size.get())?;
    }
    if tolerance.allows_newline() {
        writeln!(text, "trailing-newline = \"optional\"")?;
    }
    if tolerance.spaces {
        writeln!(text, "trailing-spaces = \"optional\"")?;
    }
    for case in cases {
        let gap = if text.is_empty() { "" } else { "\n" };
        writeln!(text, "{gap}[[case]]\ninput = {}", written(&case.input))?;
        match &case.expected {
            Expected::Output(output) => writeln!(text, "output = {}", written(output)),
            Expected::Any(all) => {
                let all = Vec::from_iter(all.iter().map(|output| written(output)));
                writeln!(text, "any = [{}]", all.join(", "))
            }
            Expected::Truthy(truthy) => writeln!(text, "truthy = {truthy}"),
            Expected::Starts(start) => writeln!(text, "starts = {}", written(start)),
            Expected::Numbers(numbers) => writeln!(text, "numbers = {numbers:?}"),
        }?;
    }
    Ok(())
}
