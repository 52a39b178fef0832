//! Reads all the inputs of a list together, or all its outputs: `1, 2` is two numbers only if no
//! other side of its column is a text.

use super::draft::{Doubt, Row};
use super::lines::List;
use super::side::{Position, Side, without_calls, without_comments};
use super::value::{self, Value};
use super::{doubts, numbers, scan, words};
use crate::cases::case::Expected;

/// How a column was read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Form {
    Numbers,
    /// Outputs that are [`Expected::Numbers`].
    Lists,
    Truths,
    /// Texts, none of which is bare.
    Quoted,
    Text,
}

pub(super) fn inputs<'a>(
    list: &List<'a>,
    rows: &[Row<'a>],
    position: Position,
) -> Result<(Vec<Vec<u8>>, Form), Doubt<'a>> {
    let written = rows.iter().map(|row| (row.input, row.output));
    let sides = without_calls(without_comments(written, position)?)?;
    if !are_numbers(&sides, |_| false)? {
        doubts::check_texts(&sides, false)?;
        let texts = Texts::new(list, &sides)?;
        return Ok((
            sides.iter().map(|side| texts.read(side)).collect::<Result<_, _>>()?,
            texts.form,
        ));
    }
    doubts::check_asides(&sides, |bracket| bracket == '(')?;
    Ok((sides.iter().map(|side| numbers::spaced(&[side.text])).collect(), Form::Numbers))
}

pub(super) fn outputs<'a>(
    list: &List<'a>,
    rows: &[Row<'a>],
) -> Result<(Vec<Expected>, Form), Doubt<'a>> {
    let sides = without_comments(rows.iter().map(|row| (row.output, row.input)), Position::Output)?;
    let letters: Option<Vec<_>> = sides.iter().map(|side| words::truth_letter(side.text)).collect();
    let letters = letters.filter(|all| all.contains(&true) && all.contains(&false));
    if let Some(truths) =
        sides.iter().map(|side| words::truth(side.text)).collect::<Option<Vec<_>>>().or(letters)
    {
        return Ok((truths.into_iter().map(Expected::Truthy).collect(), Form::Truths));
    }
    let is_test =
        |side: &Side<'_>| side.value == Value::Choice || words::named_truth(side.text).is_some();
    let are_numbers = are_numbers(&sides, is_test)?;
    let is_list = |side: &Side<'_>| side.shape().is_some_and(|it| it.count != 1 || it.depth > 0);
    let form = match are_numbers {
        true if !sides.iter().any(is_list) => Some(Form::Numbers),
        true => doubts::are_lists(&sides)?.then_some(Form::Lists),
        false => doubts::check_texts(&sides, true).map(|()| None)?,
    };
    let texts = Texts::new(list, &sides)?;
    let read = |side: &Side<'a>| {
        let mut all = Vec::new();
        Ok(match (words::named_truth(side.text), side.value, form) {
            (Some(truth), ..) => Expected::Truthy(truth),
            (_, Value::Choice, _) => {
                let choices =
                    value::choices(side.text).map(|choice| match numbers::is_one(choice) {
                        true => Ok(numbers::plain(choice).into()),
                        false => value::unquoted(choice),
                    });
                Expected::Any(choices.collect::<Result<_, _>>()?)
            }
            (_, _, Some(Form::Lists)) => {
                numbers::visit(side.text, |number| all.extend(numbers::integer(number)));
                Expected::Numbers(all)
            }
            (_, _, Some(_)) => {
                let mut only = String::new();
                numbers::visit(side.text, |number| only = numbers::plain(number));
                Expected::Output(only.into())
            }
            (_, _, None) => Expected::Output(texts.read(side)?),
        })
    };
    Ok((sides.iter().map(read).collect::<Result<_, _>>()?, form.unwrap_or(texts.form)))
}

/// Whether all sides are numbers, but for those that are empty or exempt.
fn are_numbers<'a>(
    sides: &[Side<'a>],
    is_exempt: impl Fn(&Side<'a>) -> bool,
) -> Result<bool, Doubt<'a>> {
    let fits =
        |side: &Side<'a>| side.shape().is_some() || side.value == Value::Empty || is_exempt(side);
    // Brackets alone, as in `(())`, are a text.
    let has_number = |side: &Side<'a>| side.value != Value::Empty && words::has_digit(side.text);
    let are_numbers = sides.iter().all(fits) && sides.iter().any(has_number);
    if are_numbers {
        doubts::check_numbers(sides)?;
    }
    Ok(are_numbers)
}

/// Reads the sides of a column of texts.
struct Texts {
    form: Form,
    /// Whether a bare text has single quotes, which shows that they quote nothing.
    has_stray_quotes: bool,
    /// A picture keeps its indentation, less that of the whole list.
    margin: Option<usize>,
}

impl Texts {
    fn new<'a>(list: &List<'a>, sides: &[Side<'a>]) -> Result<Texts, Doubt<'a>> {
        let mut bare = sides
            .iter()
            .filter(|side| !matches!(side.value, Value::Quoted | Value::Empty | Value::Choice));
        let form =
            if bare.clone().any(|side| side.value == Value::Text || !words::has_digit(side.text)) {
                Form::Text
            } else {
                Form::Quoted
            };
        if form == Form::Text {
            doubts::check_indentation(sides, list.margin)?;
        }
        let is_stray = |side: &Side<'_>| {
            side.value == Value::Text && side.text.contains('\'') && !side.text.starts_with('\'')
        };
        Ok(Texts {
            form,
            has_stray_quotes: sides.iter().any(is_stray),
            margin: bare.any(Side::is_tall).then_some(list.margin),
        })
    }

    fn read<'a>(&self, side: &Side<'a>) -> Result<Vec<u8>, Doubt<'a>> {
        let Side { indented, text, value } = *side;
        // Among bare texts, only double quotes are sure to be no part of one. A side that only starts
        // with a quoted text, such as `"abc", 2`, stands for itself.
        let is_quoted = match text.starts_with('"') {
            true => scan::any_quoted_length(text).is_none_or(|length| length == text.len()),
            false => value == Value::Quoted && self.form == Form::Quoted,
        };
        Ok(match self.margin {
            _ if value == Value::Empty => Vec::new(),
            _ if is_quoted => value::unquoted(text)?,
            _ if value == Value::Quoted && !self.has_stray_quotes => {
                let help = "put the text in double quotes";
                return Err(Doubt::between(
                    text,
                    "a quoted text",
                    "a text with quotes in it",
                    help,
                ));
            }
            None => text.into(),
            Some(margin) => {
                let lines = oddball_text::lines(indented).map(|line| match line.number {
                    1 => line.text,
                    _ => line.text.get(margin..).unwrap_or(""),
                });
                Vec::from_iter(lines).join("\n").into()
            }
        })
    }
}
