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
    let mut sides = without_calls(without_comments(rows, false)?)?;
    settle_nothing(&mut sides);
    if are_numbers(&sides, |_| false)? && !sides.iter().any(is_bitmap) {
        doubts::check_asides(&sides, |bracket| bracket == '(')?;
        return Ok((sides.iter().map(|side| numbers::spaced(side.text)).collect(), Form::Numbers));
    }
    doubts::check_texts(rows, &sides, false)?;
    let texts = Texts::new(list, &sides)?;
    Ok((sides.iter().map(|side| texts.read(side)).collect::<Result<_, _>>()?, texts.form))
}

pub(super) fn outputs<'a>(
    list: &List<'a>,
    rows: &[Row<'a>],
) -> Result<(Vec<Expected>, Form), Doubt<'a>> {
    let mut sides = without_comments(rows, true)?;
    let all = |read: fn(&str) -> _| sides.iter().map(|side| read(side.text)).collect();
    let letters: Option<Vec<_>> = all(words::truth_letter);
    let letters = letters.filter(|all| all.contains(&true) && all.contains(&false));
    if let Some(truths) = all(words::truth).or(letters) {
        return Ok((truths.into_iter().map(Expected::Truthy).collect(), Form::Truths));
    }
    settle_nothing(&mut sides);
    settle_choices(rows, &mut sides);
    let is_test = |side: &Side<'_>| {
        side.value == Value::Choice || words::named_truth(side.text).is_some() || is_start(side)
    };
    let are_numbers = are_numbers(&sides, is_test)?;
    let form = match are_numbers {
        true if !sides.iter().any(Side::is_list) => Some(Form::Numbers),
        true => doubts::are_lists(rows, &sides)?.then_some(Form::Lists),
        false => doubts::check_texts(rows, &sides, true).map(|()| None)?,
    };
    let texts = Texts::new(list, &sides)?;
    let read_one = |side: &Side<'a>| match form {
        Some(_) if side.shape().is_some() => Ok(numbers::spaced(side.text)),
        _ => texts.read(side),
    };
    let read = |side: &Side<'a>| {
        Ok(if let Some(truth) = words::named_truth(side.text) {
            Expected::Truthy(truth)
        } else if are_numbers && is_start(side) {
            Expected::Starts(numbers::spaced(side.text))
        } else if side.value == Value::Choice {
            let choices = value::choices(side.text).map(|choice| read_one(&Side::new(choice)));
            Expected::Any(choices.collect::<Result<_, _>>()?)
        } else if form == Some(Form::Lists) {
            let mut all = Vec::new();
            numbers::visit(side.text, |number| all.extend(numbers::integer(number)));
            Expected::Numbers(all)
        } else {
            Expected::Output(read_one(side)?)
        })
    };
    Ok((sides.iter().map(read).collect::<Result<_, _>>()?, form.unwrap_or(texts.form)))
}

/// Whether the lines of a side are rows of digits, as a zero at the start of one shows.
fn is_bitmap(side: &Side<'_>) -> bool {
    let rows = || oddball_text::lines(side.text).map(|row| scan::trim(row.text));
    side.is_tall()
        && rows().all(|row| row.len() > 1 && row.bytes().all(|byte| byte.is_ascii_digit()))
        && rows().any(|row| row.starts_with('0'))
}

/// Whether the numbers of an output go on, as in `1, 2, ...` and `0.33...`.
fn is_start(side: &Side<'_>) -> bool {
    let open = side.text.trim_end_matches(scan::CLOSING);
    let start = open.strip_suffix("...").or(open.strip_suffix('…'));
    let is_whole = |start: &str| !start.contains("..") && !start.contains('…');
    side.shape().is_some_and(|shape| shape.count > 0) && start.is_some_and(is_whole)
}

/// The inputs or the outputs of some rows, without their comments.
fn without_comments<'a>(rows: &[Row<'a>], are_outputs: bool) -> Result<Vec<Side<'a>>, Doubt<'a>> {
    let own = |row: &Row<'a>| row.side(are_outputs);
    // What the other side has too is likely to be part of both texts.
    let comment = |row: &Row<'a>| own(row).comment(row.side(!are_outputs).text);
    let comments = Vec::from_iter(rows.iter().map(comment));
    let is_wordy = |comment: &Comment<'a>| words::count(comment.text) >= words::PHRASE;
    let all = || rows.iter().map(own).zip(&comments);
    let uncommented = || all().filter(|(_, comment)| comment.is_none()).map(|(side, _)| side);
    let are_values = all().all(|(side, comment)| comment.map_or(side, |it| it.before).is_value());
    let are_few = 2 * uncommented().count() >= rows.len();
    // What every case has is part of the pattern of its texts, unless it reads as a remark.
    let is_pattern = comments.iter().all(|it| it.is_some_and(|it| !is_wordy(&it)));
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
        let is_argument = side.shape().is_some_and(|it| it.count > 2)
            || comment.text.starts_with('[') && comment.text.contains(',');
        let is_comment = match comment.clue {
            _ if !are_outputs && is_argument => false,
            Clue::Strong if are_outputs || are_values => true,
            Clue::Strong if comment.before.is_value() && is_remark => true,
            Clue::None => {
                are_outputs && are_values && (are_few || comment.before.text.ends_with(']'))
            }
            _ if is_of_text && !comment.before.is_value() => false,
            _ if are_outputs && is_wordy(comment) && !is_usual => true,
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
    let others = sides.len() - calls.len();
    let are_begun = name.is_some_and(|name| sides.iter().all(|it| it.text.starts_with(name)));
    match sides.iter().find(|side| arguments(side.text).is_none()) {
        None if are_calls => Ok(calls.into_iter().map(Side::new).collect()),
        Some(side) if calls.len() >= FEWEST * others || are_begun => {
            let help = "write the arguments alone, or put each input in double quotes";
            Err(Doubt::between(side.text, "a text, like the other inputs", "a faulty call", help))
        }
        _ => Ok(sides),
    }
}

/// `nothing` among lists is an empty one.
fn settle_nothing(sides: &mut [Side<'_>]) {
    let fits = |side: &Side<'_>| side.shape().is_some() || words::says_nothing(side.text);
    let are_lists = sides.iter().any(Side::is_list) && sides.iter().all(fits);
    for side in sides.iter_mut().filter(|side| are_lists && side.value == Value::Text) {
        side.value = Value::Empty;
    }
}

/// `red or blue` among texts without `or` is a choice.
fn settle_choices<'a>(rows: &[Row<'a>], sides: &mut [Side<'a>]) {
    let is_single = |side: &Side<'_>| side.value == Value::Text && !value::has_or(side.text);
    if sides.iter().any(is_single) && !rows.iter().any(|row| value::has_or(row.input.text)) {
        let texts = sides.iter_mut().filter(|it| it.value == Value::Text && are_alike(it.text));
        texts.for_each(|side| side.value = Value::Choice);
    }
}

/// Whether the parts of a bare text round its `or` are alike, and none of them is a description.
fn are_alike(text: &str) -> bool {
    let size = |part: &str| part.matches([' ', ',']).count();
    let first = value::choices(words::start(text)).next().map_or(0, size);
    let is_plain = |part: &str| !words::is_english(part) && !part.contains("..");
    // Among capitals, `OR` is a word like the others.
    let is_word = || words::count(text) > 2 && !text.contains(char::is_lowercase);
    let is_vague =
        || words::has_any(text, &["etc", "empty", "nothing", "truthy", "falsy", "falsey"]);
    value::has_or(text)
        && !(is_word() || is_vague() || text.contains(['\n', '\r']))
        && value::choices(text).all(|part| size(part) == first && is_plain(part))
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
    let whole = Vec::from_iter(sides.iter().filter(|it| are_numbers && !is_exempt(it)).copied());
    doubts::check_numbers(&whole).map(|()| are_numbers)
}

/// Reads the sides of a column of texts.
struct Texts<'l, 'a> {
    list: &'l List<'a>,
    form: Form,
    /// Whether a bare text has single quotes, which shows that they quote nothing.
    has_stray_quotes: bool,
    /// A picture keeps its indentation, less that of its left edge.
    has_pictures: bool,
    /// Whether each side is several columns, which get one space between them.
    has_fields: bool,
}

impl<'l, 'a> Texts<'l, 'a> {
    fn new(list: &'l List<'a>, sides: &[Side<'a>]) -> Result<Self, Doubt<'a>> {
        let is_bare =
            |it: &&Side<'a>| !matches!(it.value, Value::Quoted | Value::Empty | Value::Choice);
        let mut bare = sides.iter().filter(is_bare);
        let is_text = |side: &Side<'a>| side.shape().is_none() || !words::has_digit(side.text);
        let form = if bare.clone().any(is_text) { Form::Text } else { Form::Quoted };
        if form == Form::Text {
            doubts::check_indentation(sides, list.margin)?;
        }
        let is_stray = |side: &Side<'_>| {
            side.value != Value::Quoted && side.text.contains('\'') && !side.text.starts_with('\'')
        };
        let has_pictures = bare.any(Side::is_tall);
        let has_fields = sides.iter().any(|side| side.value == Value::Fields);
        let has_stray_quotes = sides.iter().any(is_stray);
        Ok(Texts { list, form, has_stray_quotes, has_pictures, has_fields })
    }

    fn read(&self, side: &Side<'a>) -> Result<Vec<u8>, Doubt<'a>> {
        let Side { indented, text, value } = *side;
        // Among bare texts, only double quotes are sure to be no part of one. A side that only starts
        // with a quoted text, such as `"abc", 2`, stands for itself.
        let is_quoted = match text.starts_with('"') {
            true => scan::any_quoted_length(text).is_none_or(|length| length == text.len()),
            false => value == Value::Quoted && self.form == Form::Quoted,
        };
        Ok(match self.has_pictures {
            _ if value == Value::Empty => Vec::new(),
            _ if doubts::has_stray_escape(side) => {
                let help = r"put the text in double quotes, and write a backslash as `\\`";
                return Err(Doubt::between(text, "a text with escapes", "one without", help));
            }
            _ if self.has_fields => {
                let fields = scan::split(text, scan::gaps(text));
                let fields = fields.flat_map(|it| scan::split(it, scan::bars(it)));
                Vec::from_iter(fields.filter(|it| !it.is_empty())).join(" ").into()
            }
            _ if is_quoted => value::unquoted(text).map_err(|it| Doubt::within(text, it))?,
            _ if value == Value::Quoted && !self.has_stray_quotes => {
                let help = "put the text in double quotes";
                let other = "a text with quotes in it";
                return Err(Doubt::between(text, "a quoted text", other, help));
            }
            false => text.into(),
            true => {
                let edge = self.list.column(indented);
                let lines = oddball_text::lines(indented).map(|line| match line.number {
                    1 => line.text,
                    _ => scan::unindented(line.text, edge),
                });
                Vec::from_iter(lines).join("\n").into()
            }
        })
    }
}
