//! Cases as challenges print them.
//!
//! A [layout](layouts) only says which text is an input, which an output, and which lines are left.
//! The rest is the same for all: [`notes`] checks that what is left holds no case, and [`mod@column`]
//! reads all the inputs together, and then all the outputs. Exactly one reading must come of it.

mod column;
mod comment;
mod doubts;
mod draft;
mod header;
mod layouts;
mod lines;
mod notes;
mod numbers;
mod reading;
mod scan;
mod side;
mod value;
mod words;

use std::ops::Range;

use oddball_text::SyntaxError;

use self::draft::{Doubt, Draft, Layout, WRITE_ARROWS};
use self::lines::List;
pub use self::reading::Reading;
use self::side::Position;
use super::case::Case;

/// What a list holds.
pub(super) struct Contents {
    /// Each with its place.
    pub(super) cases: Vec<(Case, Range<usize>)>,
    pub(super) reading: Reading,
}

/// Reads a list. If it `is_typed`, a case to a line, then no line is passed over and no columns are
/// looked for.
pub(super) fn read(text: &str, is_typed: bool) -> Result<Contents, SyntaxError> {
    let list = List::new(text, is_typed)?;
    let contents = choose(&list).unwrap_or_else(|| Err(no_layout(&list)));
    contents.map_err(|doubt| doubt.placed(&list))
}

/// Whether the lines of a text can only be inputs alone.
pub(super) fn has_no_outputs(text: &str, is_typed: bool) -> bool {
    let is_one_side = |line: &lines::Line<'_>| {
        let is_word = !line.text.contains(scan::is_space);
        // A label may be that of an output.
        !line.is_decoration && !line.text.contains(": ") && (is_word || value::is_value(line.text))
    };
    List::new(text, is_typed).is_ok_and(|list| {
        let is_one_paragraph = list.lines.iter().skip(1).all(|line| !line.starts_paragraph);
        (is_typed || is_one_paragraph && list.lines.iter().all(is_one_side))
            && choose(&list).is_none()
    })
}

/// Reads each line as an input, in the way that the inputs of cases are read.
pub(super) fn read_inputs(text: &str) -> Result<Vec<Vec<u8>>, SyntaxError> {
    let list = List::new(text, true)?;
    let rows = list.lines.iter().map(|line| draft::Row::new(line, line.text, ""));
    let inputs = column::inputs(&list, &Vec::from_iter(rows), Position::Before);
    inputs.map(|(inputs, _)| inputs).map_err(|doubt| doubt.placed(&list))
}

/// The one reading of a list, or `None` if it resembles no layout.
fn choose<'a>(list: &List<'a>) -> Option<Result<Contents, Doubt<'a>>> {
    let finish = |draft: Result<Draft<'a>, Doubt<'a>>| finish(list, draft?);
    if let Some(draft) = layouts::marked(list) {
        return Some(finish(draft));
    }
    let mut readings = layouts::unmarked(list).map(finish);
    let Some(first) = readings.next() else { return layouts::by_any_arrow(list).map(finish) };
    // What is wrong with the likeliest layout is no reason to settle for a less likely one.
    Some(first.and_then(
        |first| match readings.flatten().find(|other| other.cases != first.cases) {
            Some(other) => Err(two_readings(list, &first, &other)),
            None => Ok(first),
        },
    ))
}

fn finish<'a>(list: &List<'a>, mut draft: Draft<'a>) -> Result<Contents, Doubt<'a>> {
    let (inputs, input_form) = if draft.inputs.is_empty() {
        header::remove(list, &mut draft)?;
        let position = match draft.layout {
            Layout::Arrows | Layout::Sign(_) | Layout::Columns => Position::Before,
            _ => Position::Above,
        };
        column::inputs(list, &draft.rows, position)?
    } else {
        (std::mem::take(&mut draft.inputs), column::Form::Numbers)
    };
    let (outputs, output_form) = column::outputs(list, &draft.rows)?;
    notes::check(list, &draft, [input_form, output_form])?;
    let cases = inputs.into_iter().zip(outputs).map(|(input, output)| Case::new(input, output));
    let cases = Vec::from_iter(cases.zip(draft.rows.iter().map(|row| list.span(row.place))));
    let reading = Reading::new(&draft, [input_form, output_form], &cases);
    Ok(Contents { cases, reading })
}

fn two_readings<'a>(list: &List<'a>, one: &Contents, other: &Contents) -> Doubt<'a> {
    let differs = |(one, other): (&(Case, _), &(Case, _))| one.0 != other.0;
    let index = one.cases.iter().zip(&other.cases).position(differs).unwrap_or(0);
    let shown = |contents: &Contents| {
        let case = draft::shortened(&contents.cases[index].0.to_string());
        format!("`{case}` ({})", contents.reading.layout())
    };
    let place = &list.text[one.cases[index].1.clone()];
    Doubt::between(place, shown(one), shown(other), WRITE_ARROWS)
}

fn no_layout<'a>(list: &List<'a>) -> Doubt<'a> {
    let mut lines = list.content().map(|line| line.text);
    let first = lines.clone().find(|line| !words::is_prose(line)).or(lines.next());
    match first {
        None => Doubt::new("", "there are no cases", WRITE_ARROWS),
        Some(line) if list.content().all(|line| numbers::is_one(line.text)) && !list.is_typed => {
            let help = "write each case as `input -> output`, or put commas between the terms";
            Doubt::between(line, "an input", "the first term of a sequence", help)
        }
        Some(line) => Doubt::new(line, "expected an input and an output here", WRITE_ARROWS),
    }
}
