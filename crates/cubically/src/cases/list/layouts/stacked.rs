//! An input above its output, with at most a prompt or a name to say which is which.

use std::collections::HashSet;
use std::mem::discriminant;

use super::marks::{self, Mark};
use crate::cases::list::draft::{Draft, Layout};
use crate::cases::list::lines::{self, Kind, Line, List};
use crate::cases::list::side::Side;
use crate::cases::list::value::{self, Value};
use crate::cases::list::{numbers, scan, words};

const PROMPTS: [&str; 3] = [">>>", ">>", ">"];
/// So many pairs of bare texts, and nothing else, are no accident.
const ENOUGH_TEXTS: usize = 3;

/// One case alone shows no pattern.
fn read<'a>(
    list: &List<'a>,
    layout: Layout,
    mark: impl Fn(&Line<'a>) -> Option<Mark<'a>>,
) -> Option<Draft<'a>> {
    marks::read(list, layout, |line| mark(line).map(Ok)).filter(|draft| draft.rows.len() > 1)
}

/// `> 3` above each output, or else `> 7` under each input.
pub(super) fn prompts<'a>(list: &List<'a>) -> Option<Draft<'a>> {
    let prompt = |line: &Line<'a>| {
        let rest = PROMPTS.iter().find_map(|prompt| line.text.strip_prefix(prompt))?;
        (rest.starts_with(scan::is_space) || value::is_value(rest)).then(|| scan::trim(rest))
    };
    let first = list.content().find(|line| line.kind < Kind::Caption || prompt(line).is_some())?;
    let mark = if prompt(first).is_some() { Mark::Input } else { Mark::Output };
    read(list, Layout::Prompts, |line| prompt(line).map(mark))
}

/// `n = 3` or `Size 3:` above each output.
pub(super) fn named<'a>(list: &List<'a>) -> Option<Draft<'a>> {
    read(list, Layout::Prompts, |line| {
        let input = words::without_wording(line.text);
        (words::has_letter(line.text) && numbers::shape(input).is_some())
            .then_some(Mark::Input(input))
    })
}

/// `True` or `False` under each input.
pub(super) fn truths<'a>(list: &List<'a>) -> Option<Draft<'a>> {
    read(list, Layout::Prompts, |line| words::truth(line.text).map(|_| Mark::Output(line.text)))
}

/// Numbers on a line of their own, each above a picture or another text with no values in it.
pub(super) fn pictures<'a>(list: &List<'a>) -> Option<Draft<'a>> {
    let draft = read(list, Layout::Prompts, |line| {
        (words::has_digit(line.text) && numbers::shape(line.text).is_some())
            .then_some(Mark::Input(line.text))
    })?;
    let is_value = |line: oddball_text::Line<'_>| Side::new(line.text).starts_with_value();
    let outputs = || draft.rows.iter().map(|row| row.output);
    let has_values = outputs().any(|side| oddball_text::lines(side.text).any(is_value));
    (outputs().any(|side| side.is_tall()) && !has_values).then_some(draft)
}

/// Paragraphs of two lines, or lines whose kinds of value take turns.
pub(super) fn pairs<'a>(list: &List<'a>) -> Option<Draft<'a>> {
    let is_break = |line: &Line<'a>| lines::is_break(line.text);
    let paragraphs = list
        .lines
        .chunk_by(|line, next| !next.starts_paragraph && !is_break(line) && !is_break(next));
    let mut paragraphs = Vec::from_iter(paragraphs.filter(|lines| lines.len() > 1));
    if let [all] = paragraphs[..] {
        let kind = |line: &Line<'a>| match Value::of(line.text) {
            value @ Value::Numbers(it) => {
                (discriminant(&value), it.depth > 0, it.depth == 0 && it.count > 1)
            }
            value => (discriminant(&value), false, false),
        };
        let kinds = [kind(&all[0]), kind(&all[1])];
        (kinds[0] != kinds[1] && value::is_value(all[1].text)).then_some(())?;
        all.iter().zip(kinds.iter().cycle()).all(|(line, it)| kind(line) == *it).then_some(())?;
        paragraphs = all.chunks(2).collect();
    }
    let firsts = paragraphs.iter().filter_map(|lines| match lines {
        [input, output] if !input.text.ends_with(':') && !words::names_output(output.text) => {
            Some(input.number)
        }
        // Prose may follow the last pair at once.
        [input, output, next, ..]
            if next.kind >= Kind::Sentence && value::is_value(output.text) =>
        {
            Some(input.number)
        }
        _ => None,
    });
    let firsts = HashSet::<usize>::from_iter(firsts);
    let draft = read(list, Layout::Pairs, |line| {
        firsts.contains(&line.number).then_some(Mark::Input(line.text))
    })?;
    // Two lines of text may as well be one input, or anything else.
    let rows = &draft.rows;
    let has_inputs = rows.iter().all(|row| row.input.starts_with_value());
    let has_outputs = rows.iter().all(|row| row.output.starts_with_value());
    let is_clear = has_inputs
        || has_outputs && rows.len() >= ENOUGH_TEXTS
        || draft.spare.is_empty() && (has_outputs || rows.len() >= ENOUGH_TEXTS);
    // `a = 1` above `b = 2` is one input.
    let is_named = |side: Side<'a>| side.text.contains('=');
    let is_one =
        rows.iter().any(|it| is_named(it.input) && is_named(it.output) && it.output.is_value());
    (is_clear && !is_one).then_some(draft)
}
