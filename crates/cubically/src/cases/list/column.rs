//! Reads all the inputs of a list together, or all its outputs: `1, 2` is two numbers only if no
//! other side of its column is a text.

use super::draft::{Doubt, Row};
use super::lines::List;
use super::side::{Clue, Comment, Side};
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
) -> Result<(Vec<Vec<u8>>, Form), Doubt<'a>> {
    let sides = without_calls(without_comments(rows, false)?)?;
    if !are_numbers(&sides, |_| false)? {
        doubts::check_texts(rows, &sides, false)?;
        let texts = Texts::new(list, &sides)?;
        return Ok((
            sides.iter().map(|side| texts.read(side)).collect::<Result<_, _>>()?,
            texts.form,
        ));
    }
    doubts::check_asides(&sides, |bracket| bracket == '(')?;
    Ok((sides.iter().map(|side| numbers::spaced(side.text)).collect(), Form::Numbers))
}

pub(super) fn outputs<'a>(
    list: &List<'a>,
    rows: &[Row<'a>],
) -> Result<(Vec<Expected>, Form), Doubt<'a>> {
    let mut sides = without_comments(rows, true)?;
    let letters: Option<Vec<_>> = sides.iter().map(|side| words::truth_letter(side.text)).collect();
    let letters = letters.filter(|all| all.contains(&true) && all.contains(&false));
    if let Some(truths) =
        sides.iter().map(|side| words::truth(side.text)).collect::<Option<Vec<_>>>().or(letters)
    {
        return Ok((truths.into_iter().map(Expected::Truthy).collect(), Form::Truths));
    }
    settle_words(rows, &mut sides);
    let is_test =
        |side: &Side<'_>| side.value == Value::Choice || words::named_truth(side.text).is_some();
    let are_numbers = are_numbers(&sides, is_test)?;
    let is_list = |side: &Side<'_>| side.shape().is_some_and(|it| it.count != 1 || it.depth > 0);
    let form = match are_numbers {
        true if !sides.iter().any(is_list) => Some(Form::Numbers),
        true => doubts::are_lists(rows, &sides)?.then_some(Form::Lists),
        false => doubts::check_texts(rows, &sides, true).map(|()| None)?,
    };
    let texts = Texts::new(list, &sides)?;
    let read = |side: &Side<'a>| {
        let mut all = Vec::new();
        Ok(match (words::named_truth(side.text), side.value, form) {
            (Some(truth), ..) => Expected::Truthy(truth),
            (_, Value::Choice, _) => {
                let choices = value::choices(side.text).map(|choice| match Value::of(choice) {
                    Value::Quoted => {
                        value::unquoted(choice).map_err(|it| Doubt::within(choice, it))
                    }
                    Value::Numbers(_) => Ok(numbers::plain(choice).as_bytes().into()),
                    _ => Ok(choice.into()),
                });
                Expected::Any(choices.collect::<Result<_, _>>()?)
            }
            (_, _, Some(Form::Lists)) => {
                numbers::visit(side.text, |number| all.extend(numbers::integer(number)));
                Expected::Numbers(all)
            }
            (_, _, Some(_)) => Expected::Output(numbers::spaced(side.text)),
            (_, _, None) => Expected::Output(texts.read(side)?),
        })
    };
    Ok((sides.iter().map(read).collect::<Result<_, _>>()?, form.unwrap_or(texts.form)))
}

/// The inputs or the outputs of some rows, without their comments.
fn without_comments<'a>(rows: &[Row<'a>], are_outputs: bool) -> Result<Vec<Side<'a>>, Doubt<'a>> {
    let own = |row: &Row<'a>| row.side(are_outputs);
    // What the other side has too is likely to be part of both texts.
    let comment = |row: &Row<'a>| own(row).comment(row.side(!are_outputs).text);
    let comments = Vec::from_iter(rows.iter().map(comment));
    let all = || rows.iter().map(own).zip(&comments);
    let uncommented = || all().filter(|(_, comment)| comment.is_none()).map(|(side, _)| side);
    let are_values = all().all(|(side, comment)| comment.map_or(side, |it| it.before).is_value());
    let are_few = 2 * uncommented().count() >= rows.len();
    // What every case has is part of the pattern of its texts, unless it reads as a remark.
    let is_pattern = comments.iter().all(|it| it.is_some_and(|comment| !comment.is_wordy()));
    // So may any words be that every case has, unless they are English where no input is.
    let are_remarks = comments.iter().flatten().all(|comment| words::is_english(comment.text))
        && !rows.iter().any(|row| words::is_english(row.input.text));
    let is_usual = uncommented().next().is_none() && !are_remarks;
    // Brackets that most cases have in other places start no comment.
    let are_brackets_plain =
        2 * uncommented().filter(|side| side.text.contains(" (")).count() > rows.len();
    let choose = |(side, comment): (Side<'a>, &Option<Comment<'a>>)| {
        let Some(comment) = comment else { return Ok(side) };
        let is_remark = words::count(comment.text) > 1 || words::is_comment(comment.text);
        // Inputs are more often texts with such marks in them, so less is a comment there.
        let is_of_text =
            is_pattern || are_brackets_plain || !are_outputs && words::count(comment.text) == 0;
        let is_comment = match comment.clue {
            Clue::Strong if are_outputs || are_values => true,
            Clue::Strong if comment.before.is_value() && is_remark => true,
            Clue::None => {
                are_outputs && are_values && (are_few || comment.before.text.ends_with(']'))
            }
            _ if is_of_text && !comment.before.is_value() => false,
            _ if are_outputs && comment.is_wordy() && !is_usual => true,
            _ => {
                let help = "put the text in double quotes, or delete the comment";
                return Err(Doubt::between(comment.text, "a comment", "the end of the text", help));
            }
        };
        Ok(if is_comment { comment.before } else { side })
    };
    all().map(choose).collect()
}

/// If all inputs are calls of one function, they are its arguments.
fn without_calls(sides: Vec<Side<'_>>) -> Result<Vec<Side<'_>>, Doubt<'_>> {
    /// Fewer calls than this may be texts, unless their arguments are values.
    const FEWEST: usize = 3;
    let name = sides.iter().find_map(|side| value::call(side.text)).map(|(name, _)| name);
    let arguments = |text| value::call(text).filter(|call| Some(call.0) == name).map(|call| call.1);
    let calls = Vec::from_iter(sides.iter().filter_map(|side| arguments(side.text)));
    let are_calls = calls.len() >= FEWEST || calls.iter().all(|it| value::is_value(it));
    match sides.iter().find(|side| arguments(side.text).is_none()) {
        None if are_calls => Ok(calls.into_iter().map(Side::new).collect()),
        Some(side) if calls.len() >= FEWEST * (sides.len() - calls.len()) => {
            let help = "write the arguments alone, or put each input in double quotes";
            Err(Doubt::between(side.text, "a text, like the other inputs", "a faulty call", help))
        }
        _ => Ok(sides),
    }
}

/// Reads the bare outputs that the others explain: `nothing` among lists is an empty one, and
/// `red or blue` among single words is a choice.
fn settle_words<'a>(rows: &[Row<'a>], sides: &mut [Side<'a>]) {
    let is_list = |side: &Side<'_>| side.shape().is_some_and(|it| it.count > 1 || it.depth > 0);
    let is_nothing = |side: &Side<'_>| words::says_nothing(side.text);
    let are_lists = sides.iter().any(is_list)
        && sides.iter().all(|side| side.shape().is_some() || is_nothing(side));
    let is_word = |text: &str| !text.contains(|c| scan::is_space(c) || ",[(.".contains(c));
    let are_words = sides.iter().any(|side| side.value == Value::Text && is_word(side.text))
        && sides.iter().all(|side| value::choices(side.text).all(is_word))
        && !rows.iter().any(|row| value::has_or(row.input.text));
    for side in sides.iter_mut().filter(|side| side.value == Value::Text) {
        if are_lists {
            side.value = Value::Empty;
        } else if are_words && value::has_or(side.text) {
            let is_plain = |it| !words::says_nothing(it) && words::named_truth(it).is_none();
            if value::choices(side.text).all(is_plain) {
                side.value = Value::Choice;
            }
        }
    }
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
            _ if is_quoted => value::unquoted(text).map_err(|it| Doubt::within(text, it))?,
            _ if value == Value::Quoted && !self.has_stray_quotes => {
                let help = "put the text in double quotes";
                let other = "a text with quotes in it";
                return Err(Doubt::between(text, "a quoted text", other, help));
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
