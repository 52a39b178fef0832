//! An arrow, another sign or a word between input and output.

use std::collections::{BTreeMap, HashSet};
use std::ops::Range;

use super::labels;
use super::marks::{self, Mark, Marked};
use crate::cases::list::draft::{Doubt, Draft, Layout};
use crate::cases::list::lines::{Line, List};
use crate::cases::list::side::{Clue, Side};
use crate::cases::list::{scan, value, words};

/// A space stands for any white space, which the sign needs on that side.
pub(super) const ALL: [&str; 13] =
    [":", "=", "==", "===", " >> ", " > ", " - ", " -- ", " – ", " — ", " / ", " //", WORDS];
/// It stands for any label of an output, such as `should return`.
const WORDS: &str = "gives";
/// So many lines of bare texts with one sign each are no accident.
const ENOUGH_TEXTS: usize = 4;

/// Whether a divider after the first is in a comment on the output, which starts at `output`.
pub(super) fn is_in_comment(line: &str, output: usize, divider: &Range<usize>) -> bool {
    let comment = Side::new(&line[output..]).comment(&line[..output]);
    comment.is_some_and(|it| it.clue == Clue::Strong && line.len() - it.text.len() <= divider.end)
}

pub(super) fn arrows<'a>(list: &List<'a>) -> Option<Draft<'a>> {
    let mut spellings = BTreeMap::<&str, usize>::new();
    let first_arrow = |it: &Line<'a>| find_arrows(it.text).first().map(|at| &it.text[at.clone()]);
    for arrow in list.preface().filter_map(first_arrow) {
        *spellings.entry(arrow).or_default() += 1;
    }
    let (&usual, _) = spellings.iter().max_by_key(|(_, count)| **count)?;
    // Under `n -> binary -> output`, what stands between the arrows is a step on the way.
    let first = list.content().find(|line| line.text.contains(usual))?.text;
    let names = Vec::from_iter(scan::split(first, find_arrows(first).into_iter()));
    let output = names.iter().position(|name| words::names_output(name));
    let has_steps = !list.is_typed && names.len() > 2 && output == Some(names.len() - 1);
    marks::read(list, Layout::Arrows, |line| at_arrow(line.text, usual, has_steps))
}

fn at_arrow<'a>(line: &'a str, usual: &str, has_steps: bool) -> Marked<'a> {
    let mut arrows = find_arrows(line);
    prefer(&mut arrows, |arrow| line[arrow.clone()] == *usual);
    let (first, others) = arrows.split_first()?;
    let others = others.iter().take(if has_steps { MAX_STEPS } else { 1 });
    let last = others.take_while(|it| !is_in_comment(line, first.end, it)).last();
    if let Some(second) = last.filter(|_| !has_steps) {
        let help =
            "write each case as `input -> output`, and a side with an arrow in double quotes";
        let message = "expected one arrow, but this line has a second";
        return Some(Err(Doubt::new(&line[second.clone()], message, help)));
    }
    let (input, output) = (scan::trim(&line[..first.start]), &line[last.unwrap_or(first).end..]);
    // In `f(3) #=> 7` the arrow is in a comment, whose mark is no part of the input.
    let code = input.strip_suffix('#').or(input.strip_suffix("//")).filter(|code| {
        let is_joined = input.len() == first.start && code.contains(char::is_alphanumeric);
        code.ends_with(scan::is_space) && (is_joined || value::call(scan::trim(code)).is_some())
    });
    Some(Ok(match code.map_or(input, scan::trim) {
        "" => Mark::Output(scan::trim(output)),
        input => Mark::Both(input, scan::trim(output)),
    }))
}

/// More steps than this between input and output are not looked at.
const MAX_STEPS: usize = 16;

/// The arrows of a line that are not part of a side.
fn find_arrows(line: &str) -> Vec<Range<usize>> {
    if line.is_ascii() && !line.contains('>') {
        return Vec::new();
    }
    let mut found = Vec::from_iter(scan::signs(line, scan::arrow_length));
    if found.is_empty() {
        // In `( -> )` the brackets are plain characters, though they pair up round the arrow.
        let mut done =
            if line.starts_with('"') { scan::any_quoted_length(line).unwrap_or(0) } else { 0 };
        found.extend(line.char_indices().filter_map(|(at, _)| {
            (at >= done).then_some(())?;
            done = at + scan::arrow_length(&line[at..])?;
            Some(at..done)
        }));
    }
    for arrow in &mut found {
        let with_tail = arrow.start - usize::from(line[..arrow.start].ends_with(['<', '|']));
        let with_head = arrow.end + usize::from(line[arrow.end..].starts_with('>'));
        let leads = line[with_head..].starts_with(scan::is_space) && line.starts_with("<-");
        if (with_tail > 0 || leads) && scan::stands_alone(line, &(with_tail..with_head)) {
            *arrow = with_tail..with_head;
        }
    }
    prefer(&mut found, |arrow| scan::stands_alone(line, arrow));
    found
}

/// Keeps the arrows that pass a test, if any does.
fn prefer(arrows: &mut Vec<Range<usize>>, test: impl Fn(&Range<usize>) -> bool) {
    if arrows.iter().any(&test) {
        arrows.retain(test);
    }
}

/// Texts and prose have such signs too, so a short list needs values beside them.
pub(super) fn read<'a>(list: &List<'a>, sign: &'static str) -> Option<Draft<'a>> {
    let draft =
        marks::read(list, Layout::Sign(sign.trim()), |line| at_sign(line.text, sign).map(Ok))?;
    let rows = &draft.rows;
    let is_long = rows.len() >= ENOUGH_TEXTS;
    let (has_inputs, has_outputs) = draft.has_values();
    let suits = match sign {
        // `n = 3` names a value, and does so in each case.
        "=" if !has_inputs => {
            let inputs = HashSet::<&str>::from_iter(rows.iter().map(|row| row.input.text));
            is_long && inputs.len() == rows.len() && inputs.iter().any(|it| it.len() > 1)
        }
        WORDS => has_inputs || has_outputs && is_long && !words::is_english(rows[0].input.text),
        " / " => has_outputs && has_inputs,
        " //" => has_outputs && (has_inputs || is_long),
        _ => has_inputs || is_long,
    };
    suits.then_some(draft)
}

/// The sides of a line that has the sign once, or has it again only in a comment.
fn at_sign<'a>(line: &'a str, sign: &str) -> Option<Mark<'a>> {
    if sign == WORDS {
        let (input, output) = labels::output_within(line, false)?;
        let input = labels::without_lead(input);
        let is_whole = !output.is_empty() || Side::new(input).is_value();
        return (!input.is_empty() && is_whole).then_some(Mark::Both(input, output));
    }
    line.contains(sign.trim()).then_some(())?;
    let length = |rest: &str| {
        let start = if sign.starts_with(' ') { rest.strip_prefix(scan::is_space)? } else { rest };
        let after = start.strip_prefix(sign.trim())?;
        let is_apart = !sign.ends_with(' ') || after.starts_with(scan::is_space);
        is_apart.then(|| rest.len() - after.len())
    };
    let mut found = scan::signs(line, length).filter(|at| {
        let (before, after) = (&line[..at.start], &line[at.end..]);
        match sign {
            // Neither `12:30` nor a link has the sign.
            ":" if words::truth(after).is_some() => true,
            ":" => !after.starts_with(|c: char| c.is_alphanumeric() || "/:".contains(c)),
            _ => !before.ends_with(['=', '<', '>', '!']) && !after.starts_with('='),
        }
    });
    let first = found.next()?;
    found.next().is_none_or(|second| is_in_comment(line, first.end, &second)).then_some(())?;
    let (input, output) = (scan::trim(&line[..first.start]), scan::trim(&line[first.end..]));
    // Haskell writes a call as `f 3`.
    let is_argument = |it: &&str| value::is_value(it) || it.starts_with('[');
    let input = input.strip_prefix("f ").filter(is_argument).unwrap_or(input);
    match (input, output) {
        ("", _) => value::is_value(output).then_some(Mark::Both(input, output)),
        // `Truthy:` heads a section.
        (_, "") if words::truth(input).is_some() => None,
        (_, "") => Side::new(input).is_value().then_some(Mark::Input(input)),
        _ => Some(Mark::Both(input, output)),
    }
}
