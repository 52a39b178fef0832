//! Cases as challenges print them.
//!
//! A [layout](layouts) only says which text is an input, which an output, and which lines are left.
//! The rest is the same for all: [`mod@column`] reads all the inputs together, and then all the
//! outputs, and [`notes`] checks that what is left holds no case. Exactly one reading must come of it.

mod column;
mod doubts;
mod draft;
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

use self::column::Form;
use self::draft::{Doubt, Draft, Layout, Row, WRITE_ARROWS};
use self::lines::{Kind, Line, List};
pub use self::reading::Reading;
use self::side::Side;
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
    choose(&list).map_err(|doubt| doubt.placed(&list))
}

/// Whether the lines of a text can only be inputs alone.
pub(super) fn has_no_outputs(text: &str, is_typed: bool) -> bool {
    let is_one_side = |line: &Line<'_>| {
        let is_word = !line.text.contains(scan::is_space);
        // A label may be that of an output.
        let has_label = line.text.contains(": ");
        line.kind != Kind::Decoration && !has_label && (is_word || value::is_value(line.text))
    };
    List::new(text, is_typed).is_ok_and(|list| {
        let is_one_paragraph = list.lines.iter().skip(1).all(|line| !line.starts_paragraph);
        (is_typed || is_one_paragraph && list.lines.iter().all(is_one_side))
            && layouts::best(&list).is_empty()
    })
}

/// Reads each line as an input, in the way that the inputs of cases are read.
pub(super) fn read_inputs(text: &str) -> Result<Vec<Vec<u8>>, SyntaxError> {
    let list = List::new(text, true)?;
    let rows = Vec::from_iter(list.lines.iter().map(|line| Row::new(line, line.text, "")));
    column::inputs(&list, &rows).map(|(inputs, _)| inputs).map_err(|doubt| doubt.placed(&list))
}

/// The one reading of a list.
fn choose<'a>(list: &List<'a>) -> Result<Contents, Doubt<'a>> {
    let mut readings = layouts::best(list).into_iter().map(|draft| finish(list, draft));
    // What is wrong with the likeliest layout is no reason to settle for a less likely one.
    let first = readings.next().ok_or_else(|| no_layout(list))??;
    match readings.flatten().find(|other| other.cases != first.cases) {
        Some(other) => Err(two_readings(list, &first, &other)),
        None => Ok(first),
    }
}

fn finish<'a>(list: &List<'a>, mut draft: Draft<'a>) -> Result<Contents, Doubt<'a>> {
    if let Some(doubt) = draft.doubt.take() {
        return Err(doubt);
    }
    let texts = draft.rows.iter().filter(|row| !row.output.is_value()).count();
    let are_values = 2 * texts < draft.rows.len();
    let says_so = |side: Side<'_>| words::says_undefined(side.text, are_values);
    let is_undefined = |&Row { input, output, .. }: &Row<'a>| {
        let bare = || output.comment(input.text).map_or(output, |it| it.before);
        !output.is_value() && says_so(output) && says_so(bare()) && !says_so(input)
    };
    if !list.is_typed && !draft.rows.iter().all(is_undefined) {
        let undefined = draft.rows.extract_if(.., |row| is_undefined(row));
        draft.passed_over.extend(undefined.map(|row| row.line.number));
    }
    let (inputs, input_form) = match draft.layout {
        Layout::Sequence => {
            let indices = (1..=draft.rows.len()).map(|index| index.to_string().into());
            (indices.collect(), Form::Numbers)
        }
        _ => column::inputs(list, &draft.rows)?,
    };
    let (outputs, output_form) = column::outputs(list, &draft.rows)?;
    notes::check(list, &draft, [input_form, output_form])?;
    let cases = inputs.into_iter().zip(outputs).map(|(input, output)| Case::new(input, output));
    let cases = Vec::from_iter(cases.zip(draft.rows.iter().map(|row| list.span(row.line.text))));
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
    match list.content().min_by_key(|line| line.kind) {
        None => Doubt::new("", "there are no cases", WRITE_ARROWS),
        Some(line) if list.content().all(|line| numbers::is_one(line.text)) && !list.is_typed => {
            let help = "write each case as `input -> output`, or put commas between the terms";
            Doubt::between(line.text, "an input", "the first term of a sequence", help)
        }
        Some(line) => Doubt::new(line.text, "expected an input and an output here", WRITE_ARROWS),
    }
}
