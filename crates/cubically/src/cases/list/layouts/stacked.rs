//! An input above its output, with at most a prompt or the look of a line to say which is which.

use std::collections::{HashMap, HashSet};

use super::labels;
use super::marks::{self, Mark};
use crate::cases::list::draft::{Draft, Layout};
use crate::cases::list::lines::{self, Kind, LONGEST_PREFACE, Line, List};
use crate::cases::list::side::Side;
use crate::cases::list::value::{self, Value};
use crate::cases::list::{scan, words};

const PROMPTS: [&str; 3] = [">>>", ">>", ">"];
/// So many pairs of bare texts, and nothing else, are no accident.
const ENOUGH_TEXTS: usize = 3;

/// What sort of value a line is. Lines that look alike are the same side of their cases.
#[derive(Clone, Copy, PartialEq)]
enum Look {
    /// `n = 3`, `For size 3:` or `f(3)`.
    Named,
    Number,
    Numbers,
    List,
    Truth,
    Quoted,
}

/// The look of a line, and its value.
fn look(line: &str) -> Option<(Look, &str)> {
    let has_value = line.contains(|c: char| c.is_ascii_digit() || "\"'[".contains(c));
    (has_value || words::truth(words::split_first(line).0).is_some()).then_some(())?;
    let worded = labels::output_within(line, false).filter(|it| it.1.is_empty());
    let text = labels::without_lead(worded.map_or(line.trim_end_matches([':', ' ']), |it| it.0));
    let side = Side::new(text);
    let side = side.comment("").filter(|it| words::count(it.text) > 0).map_or(side, |it| it.before);
    let look = match side.value {
        Value::Truth(_) => Look::Truth,
        Value::Empty | Value::Choice => return None,
        // Brackets alone may be part of a picture.
        Value::Numbers(it) if it.count == 0 && text != "[]" => return None,
        _ if !side.is_value() => return None,
        _ if line.starts_with(char::is_alphabetic) || text.starts_with('$') => Look::Named,
        _ if text.starts_with(scan::OPENING) => Look::List,
        Value::Numbers(it) if it.count > 1 => Look::Numbers,
        Value::Numbers(_) => Look::Number,
        _ => Look::Quoted,
    };
    Some((look, text))
}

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

/// Lines that look like the first are inputs, each above its output. Among pictures, all numbers do.
pub(super) fn heads<'a>(list: &List<'a>) -> Option<Draft<'a>> {
    let preface = Vec::from_iter(list.lines.iter().take(LONGEST_PREFACE).map(|it| look(it.text)));
    let first = preface.iter().flatten().next()?.0;
    let is_bare = |look: Look| matches!(look, Look::Number | Look::Numbers | Look::List);
    let are_drawn = 2 * preface.iter().flatten().count() < preface.len() && is_bare(first);
    let is_head = |look: Look| look == first || are_drawn && is_bare(look);
    let has_others = preface.iter().any(|it| it.is_none_or(|it| !is_head(it.0)));
    (first != Look::Truth && has_others).then_some(())?;
    // The line under an input is of its output, whatever it looks like.
    let mut is_output = false;
    let inputs = HashMap::<usize, Mark<'a>>::from_iter(list.lines.iter().filter_map(|line| {
        let input = look(line.text).filter(|it| !is_output && is_head(it.0));
        is_output = input.is_some();
        Some((line.number, Mark::Input(input?.1)))
    }));
    let draft = read(list, Layout::Prompts, |line| inputs.get(&line.number).copied())?;
    let looks = |text| oddball_text::lines(text).map(|it| Some(look(scan::trim(it.text))?.0));
    let outputs = Vec::from_iter(draft.rows.iter().map(|it| Vec::from_iter(looks(it.output.text))));
    let alike = outputs.iter().filter(|it| it.iter().flatten().any(|&it| is_head(it))).count();
    // Values on as many lines in each case, or of several looks, may be more of the input.
    let are_plain = outputs.iter().all(|it| it.len() == 1 || it.iter().all(Option::is_none));
    let is_grid = |it: &Vec<_>| it.iter().all(|&look| look == it[0] && look != Some(Look::List));
    let is_as_tall = |it: &Vec<_>| it.len() == outputs[0].len();
    let are_grids = outputs.iter().all(is_grid) && !outputs.iter().all(is_as_tall);
    let is_clear = (are_plain || are_grids) && 2 * alike < outputs.len();
    (if first == Look::Named { alike == 0 } else { is_clear }).then_some(draft)
}

/// Lines that look like the last are outputs, each under its input.
pub(super) fn feet<'a>(list: &List<'a>) -> Option<Draft<'a>> {
    let last = list.content().filter(|line| line.kind < Kind::Sentence).last()?;
    let last = look(last.text).filter(|it| it.0 != Look::Named)?.0;
    let is_foot = |line: &Line<'a>| look(line.text).is_some_and(|it| it.0 == last);
    (!is_foot(list.content().find(|line| line.kind < Kind::Sentence)?)).then_some(())?;
    read(list, Layout::Prompts, |line| is_foot(line).then_some(Mark::Output(line.text)))
        .filter(|draft| !draft.rows.iter().all(|row| row.input.text.ends_with(':')))
}

/// Any text above each picture. It is a paragraph of its own, or has none of the pictures' marks.
pub(super) fn captions<'a>(list: &List<'a>) -> Option<Draft<'a>> {
    let all = list.lines.chunk_by(|_, next| !next.starts_paragraph);
    let all = Vec::from_iter(all.filter(|it| it.len() > 1 || it[0].kind != Kind::Decoration));
    let are_apart = all.chunks(2).all(|two| matches!(two, [[_], _]));
    let cases = match are_apart {
        true => Vec::from_iter(all.chunks(2).map(|two| (&two[0][0], two[1]))),
        false => all.iter().map(|lines| lines.split_first()).collect::<Option<_>>()?,
    };
    let is_indented = |line: &Line<'a>| list.column(line.text) > list.margin;
    let is_picture = |lines: &[Line<'a>]| {
        lines.len() > 1
            && lines.iter().any(|it| is_indented(it) || !it.text.contains(char::is_alphanumeric))
    };
    // A title or a heading names what is under it, and values are for the other layouts.
    let is_title = |text: &str| {
        text.ends_with(':') || text.starts_with(char::is_uppercase) && words::is_phrase(text)
    };
    let count = |test: &dyn Fn(&Line<'a>, &[Line<'a>]) -> bool| {
        cases.iter().filter(|(caption, picture)| test(caption, picture)).count()
    };
    let is_likely = cases.len() >= ENOUGH_TEXTS
        && 2 * count(&|_, picture| is_picture(picture)) > cases.len()
        && 2 * count(&|it, _| is_title(it.text) || look(it.text).is_some()) < cases.len()
        && count(&|_, picture| picture.last().is_none_or(|it| look(it.text).is_some())) == 0;
    is_likely.then_some(())?;
    let pictures = cases.iter().flat_map(|case| case.1);
    let drawn = HashSet::<char>::from_iter(pictures.flat_map(|line| line.text.chars()));
    let has_marks = |text: &str| text.contains(|c| c != ' ' && drawn.contains(&c));
    (are_apart || count(&|it, _| has_marks(it.text)) == 0).then_some(())?;
    let inputs = HashSet::<usize>::from_iter(cases.iter().map(|case| case.0.number));
    read(list, Layout::Prompts, |it| inputs.contains(&it.number).then_some(Mark::Input(it.text)))
}

/// Paragraphs of two lines. A rule may stand for the empty line.
pub(super) fn pairs<'a>(list: &List<'a>) -> Option<Draft<'a>> {
    let is_break = |line: &Line<'a>| line.is_break || lines::is_rule(line.text);
    let joins = |a: &Line<'a>, b: &Line<'a>| !b.starts_paragraph && !is_break(a) && !is_break(b);
    let firsts = list.lines.chunk_by(joins).filter_map(|lines| {
        let [input, output] = lines else { return None };
        (!input.text.ends_with(':') && !words::names_output(output.text)).then_some(input.number)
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
        || draft
            .spare
            .iter()
            .map(|line| words::is_input_label(line.text))
            .eq([true, false].map(Some))
        || has_outputs && rows.len() >= ENOUGH_TEXTS
        || draft.spare.is_empty() && (has_outputs || rows.len() >= ENOUGH_TEXTS);
    // `a = 1` above `b = 2` is one input.
    let is_named = |side: Side<'a>| side.text.contains('=');
    let is_one =
        rows.iter().any(|it| is_named(it.input) && is_named(it.output) && it.output.is_value());
    (is_clear && !is_one).then_some(draft)
}
