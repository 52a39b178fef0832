//! Outputs in one run: the first terms of a sequence, or those for a run of inputs.

use super::labels;
use crate::cases::list::draft::{Doubt, Draft, Layout};
use crate::cases::list::lines::{Kind, Line, List};
use crate::cases::list::numbers::{self, FEWEST_TERMS, Shape};
use crate::cases::list::{scan, value, words};

/// Fewer than this in brackets are more likely to be one input.
const FEWEST_IN_BRACKETS: usize = 10;
const HELP: &str = "write each case as `input -> output`";

pub(super) fn sequence<'a>(list: &List<'a>) -> Option<Draft<'a>> {
    let mut draft = Draft::new(Layout::Sequence);
    let terms =
        |line: &Line<'a>| line.text.trim_end_matches("etc.").trim_end_matches(['.', '…', ' ']);
    let is_terms = |line: &Line<'a>| {
        let shape = numbers::shape(terms(line));
        let is_matrix = line.text.contains(['\n', '\r']) && !line.text.contains(',');
        shape.is_some_and(|it| it.depth <= 1) && !words::has_letter(terms(line)) && !is_matrix
    };
    list.preface().find(|line| is_terms(line))?;
    let lines: Vec<Line<'a>>;
    (lines, draft.spare) = list.lines.iter().partition(|line| is_terms(line));
    let (last, wrapped) = lines.split_last()?;
    let is_wrapped =
        |line: &Line<'a>| line.text.ends_with(',') && !line.text.starts_with(scan::OPENING);
    wrapped.iter().all(is_wrapped).then_some(())?;
    for line in &lines {
        numbers::visit(terms(line), |term| draft.push(line, "", term));
    }
    let is_open = last.text.contains("...") || last.text.contains('…');
    let is_closed_list = last.text.starts_with(scan::OPENING) && !is_open;
    let fewest = if is_closed_list { FEWEST_IN_BRACKETS } else { FEWEST_TERMS };
    (draft.rows.len() >= fewest && draft.misfits() == 0).then_some(())?;

    let has_gap = |line: &&Line<'a>| {
        let inside = terms(line).trim_end_matches([']', ')', '}', '.', '…']);
        inside.contains("..") || inside.contains('…') || inside.matches(scan::OPENING).count() > 1
    };
    let has_zero = |line: &&Line<'a>| {
        words::has_any(line.text, &["zero"])
            || line.text.split(|c: char| !c.is_ascii_digit()).any(|it| it == "0")
    };
    if let Some(line) = lines.iter().find(has_gap) {
        let message = "expected every term of a sequence, from the first";
        draft.question(Doubt::new(line.text, message, HELP));
    } else if numbers::has_thousands(last.text, |c| c == ',') {
        draft.question(Doubt::between(last.text, "one number", "a sequence", HELP));
    } else if let Some(line) = draft.spare.iter().find(has_zero) {
        let message = "by this, the first term could be for the input 0, or for 1";
        draft.question(Doubt::new(line.text, message, HELP));
    }
    Some(draft)
}

/// All the inputs, and then as many outputs: under `Inputs` and `Outputs`, or after `n` and `f(n)`.
pub(super) fn side_by_side<'a>(list: &List<'a>) -> Option<Draft<'a>> {
    list.preface().find_map(name)?;
    let mut names = list.lines.iter().enumerate().filter_map(|(at, line)| Some((at, name(line)?)));
    let ((first, (true, inputs)), (second, (false, outputs))) = (names.next()?, names.next()?)
    else {
        return None;
    };
    names.next().is_none().then_some(())?;
    let mut draft = Draft::new(Layout::SideBySide);
    draft.spare.extend(&list.lines[..first]);
    let mut items = |lines: &[Line<'a>], run: &'a str| {
        let mut items = Vec::<(Line<'a>, &str)>::new();
        numbers::visit(run, |number| items.push((lines[0], number)));
        let is_item = |line: &&Line<'a>| run.is_empty() && line.kind < Kind::Sentence;
        let (below, others): (Vec<&Line<'a>>, Vec<_>) = lines[1..].iter().partition(is_item);
        draft.spare.extend(others);
        items.extend(below.into_iter().map(|line| (*line, line.text)));
        items
    };
    let (inputs, outputs) =
        (items(&list.lines[first..second], inputs), items(&list.lines[second..], outputs));
    (inputs.len() == outputs.len() && inputs.len() > 1).then_some(())?;
    for ((line, input), (_, output)) in inputs.iter().zip(outputs) {
        draft.push(line, input, output);
    }
    Some(draft)
}

/// Whether a line names all the inputs, or else all the outputs, and the run of numbers on it.
fn name<'a>(line: &Line<'a>) -> Option<(bool, &'a str)> {
    let (word, rest) = line.text.split_once([' ', '\t', ':', '=']).unwrap_or((line.text, ""));
    let rest = rest.trim_start_matches([' ', '\t', ':', '=', '|']);
    let is_whole = |it: Shape| it.depth == 0 && it.count >= FEWEST_TERMS && !it.has_ellipsis;
    let is_run = || numbers::shape(rest).is_some_and(is_whole);
    if let Some(label) = labels::label(line.text) {
        let is_plural = words::has_any(line.text, &["inputs", "outputs", "results"]);
        let run = if label.rest.is_empty() { Some("") } else { is_run().then_some(rest) };
        return run.filter(|_| is_plural).map(|run| (label.is_input, run));
    }
    let is_input = word == "n";
    ((is_input || value::call(word).is_some_and(|call| call.1 == "n")) && is_run())
        .then_some((is_input, rest))
}
