//! The first terms of a sequence, with no inputs.

use crate::cases::list::draft::{Attempt, Doubt, Draft, Layout, Row};
use crate::cases::list::lines::{Line, List};
use crate::cases::list::{numbers, scan, words};

/// Fewer numbers than this on a line are more likely to be one case.
const FEWEST_TERMS: usize = 4;
/// Fewer than this in brackets are more likely to be one input.
const FEWEST_IN_BRACKETS: usize = 10;
const HELP: &str = "write each case as `input -> output`";

pub(super) fn read<'a>(list: &List<'a>) -> Attempt<'a> {
    let mut draft = Draft::new(Layout::Sequence);
    let terms = |line: &Line<'a>| line.text.trim_end_matches(['.', '…', ' ']);
    let is_terms = |line: &Line<'a>| {
        let shape = numbers::shape(terms(line));
        shape.is_some_and(|shape| shape.depth <= 1) && !words::has_letter(line.text)
    };
    let lines: Vec<Line<'a>>;
    (lines, draft.spare) = list.lines.iter().partition(|line| is_terms(line));
    let (last, wrapped) = lines.split_last()?;
    let is_one_run = wrapped
        .iter()
        .all(|line| line.text.ends_with(',') && !line.text.starts_with(['[', '(', '{']));
    (is_one_run && draft.spare.iter().all(|line| line.is_decoration || words::is_prose(line.text)))
        .then_some(())?;
    for line in &lines {
        numbers::visit(terms(line), |term| draft.push_within_limit(Row::new(line, "", term)));
    }
    let is_open = last.text.contains("...") || last.text.contains('…');
    let is_closed_list = last.text.starts_with(scan::OPENING) && !is_open;
    (draft.rows.len() >= if is_closed_list { FEWEST_IN_BRACKETS } else { FEWEST_TERMS })
        .then_some(())?;
    draft.inputs = (1..=draft.rows.len()).map(|index| index.to_string().into()).collect();

    let has_gap = |line: &&Line<'a>| {
        let inside = terms(line).trim_end_matches([']', ')', '}', '.', '…']);
        inside.contains("..")
            || inside.contains('…')
            || line.text.matches(['[', '(', '{']).count() > 1
    };
    let has_zero = |line: &&Line<'a>| {
        words::has_any(line.text, &["zero"])
            || line.text.split(|c: char| !c.is_ascii_digit()).any(|it| it == "0")
    };
    Some(if let Some(line) = lines.iter().find(has_gap) {
        Err(Doubt::new(line.text, "expected every term of a sequence, from the first", HELP))
    } else if numbers::has_thousands(last.text, |c| c == ',') {
        Err(Doubt::between(last.text, "one number", "a sequence", HELP))
    } else if let Some(line) = draft.spare.iter().find(has_zero) {
        Err(Doubt::new(
            line.text,
            "by this, the first term could be for the input 0, or for 1",
            HELP,
        ))
    } else {
        Ok(draft)
    })
}
