//! An arrow between input and output, on their line or on one between them.

use std::collections::BTreeMap;
use std::ops::Range;

use super::blocks;
use crate::cases::list::draft::{Attempt, Doubt, Draft, Layout, Row};
use crate::cases::list::lines::{Line, List};
use crate::cases::list::{comment, scan, words};

pub(super) fn read<'a>(list: &List<'a>) -> Attempt<'a> {
    attempt(list, false)
}

/// Reads a list that has any arrow at all.
pub(in super::super) fn despite_others<'a>(list: &List<'a>) -> Attempt<'a> {
    attempt(list, true)
}

fn attempt<'a>(list: &List<'a>, is_last_resort: bool) -> Attempt<'a> {
    let mut spellings = BTreeMap::<&str, usize>::new();
    let mut without = 0;
    for Line { text, .. } in list.content() {
        match arrows(text).first() {
            Some(arrow) => *spellings.entry(&text[arrow.clone()]).or_default() += 1,
            None => without += usize::from(!words::is_prose(text)),
        }
    }
    let (&usual, _) = spellings.iter().max_by_key(|(_, count)| **count)?;
    let (with_arrow, all) = (spellings.values().sum::<usize>(), list.content().count());
    if !list.is_typed
        && all >= 2 * with_arrow
        && let Some(draft) = blocks::round_arrows(list, |line| split(line, usual).ok().flatten())
    {
        return Some(draft);
    }
    let resembles = with_arrow >= without && 5 * with_arrow > all;
    (list.is_typed || is_last_resort || resembles).then(|| {
        let mut draft = Draft::new(Layout::Arrows);
        for line in &list.lines {
            match if line.is_decoration { None } else { split(line, usual)? } {
                Some(row) => draft.rows.push(row),
                None => draft.spare.push(*line),
            }
        }
        remove_comment_marks(&mut draft.rows);
        Ok(draft)
    })
}

/// The arrows of a line that are not part of a side.
fn arrows(line: &str) -> Vec<Range<usize>> {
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
        if with_tail > 0 && scan::stands_alone(line, &(with_tail..with_head)) {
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

fn split<'a>(line: &Line<'a>, usual: &str) -> Result<Option<Row<'a>>, Doubt<'a>> {
    let text = line.text;
    let mut arrows = arrows(text);
    prefer(&mut arrows, |arrow| text[arrow.clone()] == *usual);
    let Some(first) = arrows.first() else { return Ok(None) };
    let (input, output) = (scan::trim(&text[..first.start]), scan::trim(&text[first.end..]));
    if let Some(second) = arrows.get(1) {
        let comment = comment::split(output, input).filter(|split| split.is_certain);
        if comment.is_none_or(|split| split.comment.len() < text.len() - second.start) {
            let help = "put a side in double quotes if an arrow is part of it";
            return Err(Doubt::new(&text[second.clone()], "this line has a second arrow", help));
        }
    }
    Ok(Some(Row::new(line, input, output)))
}

/// In `f(3) #=> 7` the arrow is in a comment, whose mark is no part of the input.
fn remove_comment_marks<'a>(rows: &mut [Row<'a>]) {
    let without = |input: &'a str| {
        let rest = input.strip_suffix('#').or(input.strip_suffix("//"))?;
        (rest.ends_with(scan::is_space) && rest.contains(char::is_alphanumeric))
            .then(|| scan::trim(rest))
    };
    if rows.iter().all(|row| without(row.input).is_some()) {
        rows.iter_mut().for_each(|row| row.input = without(row.input).unwrap_or(row.input));
    }
}
