//! Tells a header, such as `n -> f(n)`, from a case.

use super::draft::{Doubt, Draft, Layout, Row};
use super::lines::{self, Line, List};
use super::value::{self, Value};
use super::{comment, scan, words};

/// A list may say its format, and then name its columns once or twice.
const MAX_LEADING: usize = 3;

/// Takes out the rows that are headers or prose.
pub(super) fn remove<'a>(list: &List<'a>, draft: &mut Draft<'a>) -> Result<(), Doubt<'a>> {
    if list.is_typed || matches!(draft.layout, Layout::Labels | Layout::Sections) {
        return Ok(());
    }
    let leading = draft.rows.iter().take_while(|row| is_wordy(row)).take(MAX_LEADING).count();
    let context = Context {
        is_by_arrows: draft.layout == Layout::Arrows,
        has_values: has_values(&draft.rows),
    };
    let mut kept = Vec::new();
    for (index, row) in draft.rows.iter().enumerate() {
        let is_rule = |line: &Line<'_>| line.number == row.line + 1 && lines::is_rule(line.text);
        let place = match index {
            0 if draft.spare.iter().any(is_rule) => Place::Underlined,
            _ if index == 0 || index < leading && context.has_values => Place::Leading,
            _ => Place::Later,
        };
        match context.is_header(row, place) {
            _ if draft.rows.len() == 1 => kept.push(*row),
            Some(false) => kept.push(*row),
            Some(true) => {
                check_order(row)?;
                draft.headers.push(row.line);
            }
            None => {
                let help = "delete a header, or put the sides of a case in double quotes";
                return Err(Doubt::between(row.place, "a header", "a case", help));
            }
        }
    }
    draft.rows = kept;
    Ok(())
}

/// What the other rows show.
struct Context {
    /// Prose has colons and gaps by chance, but seldom an arrow.
    is_by_arrows: bool,
    /// Whether one side of every row that is not words is a value.
    has_values: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Place {
    /// First, with a rule under it.
    Underlined,
    Leading,
    Later,
}

impl Context {
    /// It gives `None` if that cannot be told.
    fn is_header(&self, row: &Row<'_>, place: Place) -> Option<bool> {
        let is_label = |side| {
            words::names_variable(side)
                || words::names_input(side)
                || words::names_output(side)
                || value::call(side).is_some()
        };
        if place == Place::Underlined && !self.is_by_arrows && !is_wordy(row) && is_name(row.input)
        {
            return None;
        } else if !words::has_letter(row.output) || is_echo(row) || words::says_failure(row.output)
        {
            return Some(false);
        } else if names_both(row) && (place != Place::Later || self.has_values) {
            return Some(true);
        } else if !is_wordy(row) {
            return Some(false);
        }
        let (is_likely, is_sure) = match (place, self.has_values) {
            (Place::Underlined, _) => (true, true),
            (_, true) if words::is_comment(row.place) => (true, true),
            (Place::Leading, true) => {
                let is_prose = words::is_sentence(row.place) || !self.is_by_arrows;
                (true, is_prose || is_label(row.input) || is_label(row.output))
            }
            (Place::Leading, false) => (
                words::names_output(row.output) || words::names_input(row.input),
                words::names_output(row.output) && words::names_variable(row.input),
            ),
            (Place::Later, true) => (words::is_sentence(row.place), !self.is_by_arrows),
            (Place::Later, false) => (false, false),
        };
        if is_likely { is_sure.then_some(true) } else { Some(false) }
    }
}

fn has_values(rows: &[Row<'_>]) -> bool {
    let cases = Vec::from_iter(rows.iter().filter(|row| !is_wordy(row)));
    let is_value = |side: &str| {
        let side = scan::trim(side);
        comment::starts_with_value(value::call(side).map_or(side, |call| call.1))
            || Value::of(side) == Value::Empty
    };
    2 * cases.len() > rows.len()
        && (cases.iter().all(|row| is_value(row.input))
            || cases.iter().all(|row| is_value(row.output)))
}

fn is_wordy(row: &Row<'_>) -> bool {
    is_name(row.input) && is_name(row.output)
}

fn is_name(side: &str) -> bool {
    let side = scan::trim(side);
    words::has_letter(side)
        && !comment::starts_with_value(side)
        && !side.starts_with(['"', '\''])
        && !value::call(side).is_some_and(|(_, arguments)| value::is_value(arguments))
}

fn names_both(row: &Row<'_>) -> bool {
    // A text in quotes is a case, unless it is just the word.
    let is_name = |side: &str| {
        !side.starts_with('"') || words::is_input_label(side.trim_matches('"')).is_some()
    };
    words::names_input(row.input)
        && words::names_output(row.output)
        && is_name(row.input)
        && is_name(row.output)
}

/// Whether the output has just the letters of the input, as in `abc -> CBA`. No header does.
fn is_echo(row: &Row<'_>) -> bool {
    let letters = |side: &str| {
        let letters = side.bytes().filter(u8::is_ascii_alphabetic);
        letters.fold([0usize; 26], |mut counts, letter| {
            counts[usize::from(letter.to_ascii_lowercase() - b'a')] += 1;
            counts
        })
    };
    let is_ascii = row.input.is_ascii() && row.output.is_ascii();
    is_ascii && letters(row.input) == letters(row.output)
}

/// A header must have the input first, and then name one thing.
fn check_order<'a>(header: &Row<'a>) -> Result<(), Doubt<'a>> {
    let help = "write each case as `input -> output`, and start a comment with `#`";
    let gaps = scan::signs(header.output, |rest| {
        ["   ", "\t", " | "]
            .iter()
            .find(|gap| rest.starts_with(**gap))
            .map(|_| scan::gap_length(rest))
    });
    let is_remark = |name: &str| words::names_remark(name) || words::is_comment(name);
    if words::names_output(header.input) && words::names_input(header.output) && !names_both(header)
    {
        Err(Doubt::new(header.place, "expected the input before the output", help))
    } else if let Some(name) =
        scan::split(header.output, gaps).skip(1).find(|name| !is_remark(name))
    {
        Err(Doubt::between(name, "part of the output", "a column of comments", help))
    } else {
        Ok(())
    }
}
