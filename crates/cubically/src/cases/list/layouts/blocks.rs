//! Values and cases that take several lines.

use crate::cases::list::draft::{Attempt, Doubt, Draft, Layout, Row, WRITE_ARROWS};
use crate::cases::list::lines::{self, Line, List};
use crate::cases::list::{comment, scan, value, words};

/// The value that starts with the rest of a line, `first`, and goes on in the lines `below`. Those
/// that follow the value become `spare`.
pub(super) fn value<'a>(
    list: &List<'a>,
    first: &'a str,
    below: &[Line<'a>],
    spare: &mut Vec<Line<'a>>,
) -> Result<&'a str, Doubt<'a>> {
    let fences = below.iter().take_while(|line| first.is_empty() && lines::is_fence(line.text));
    let (fences, below) = below.split_at(fences.count().min(1));
    let (start, rest) = match below {
        [line, rest @ ..] if first.is_empty() => (line.text, rest),
        _ => (first, below),
    };
    let is_value = comment::starts_with_value(start);
    let ends_it = |line: &Line<'a>| {
        line.starts_paragraph
            || lines::is_fence(line.text)
            || line.is_decoration && words::has_letter(line.text)
            || words::is_sentence(line.text) && words::count(start) < 2
            || (is_value || !first.is_empty())
                && (line.is_decoration || words::is_remark(line.text))
            || is_value
                && !first.is_empty()
                && words::count(line.text) > 1
                && words::is_prose(line.text)
    };
    let (more, after) = rest.split_at(rest.iter().position(ends_it).unwrap_or(rest.len()));
    spare.extend(fences.iter().chain(after));
    let Some(last) = more.last() else {
        return Ok(if first.is_empty() && !start.is_empty() {
            list.join(start, start)
        } else {
            start
        });
    };
    let whole = list.join(start, last.text);
    // A picture may end in a rule, and a text in a sentence.
    let is_odd = |test: fn(&str) -> bool| test(last.text) && !test(start);
    let is_unsure = !first.is_empty()
        || is_odd(lines::is_rule)
        || is_odd(words::is_caption)
        || is_odd(|line| words::count(line) > 1);
    let has_name = more.iter().any(|line| words::has_letter(line.text));
    match is_unsure && (has_name || !value::is_value(scan::trim(whole))) {
        true => Err(Doubt::between(last.text, "more of the value", "a comment", WRITE_ARROWS)),
        false => Ok(whole),
    }
}

/// The paragraphs, without the decoration that starts one.
pub(super) fn paragraphs<'l, 'a>(
    list: &'l List<'a>,
    spare: &mut Vec<Line<'a>>,
) -> Vec<&'l [Line<'a>]> {
    let is_break = |line: &Line<'a>| lines::is_fence(line.text) || words::is_title(line.text);
    let all = list
        .lines
        .chunk_by(|line, next| !next.starts_paragraph && !is_break(line) && !is_break(next));
    let (decorations, paragraphs): (Vec<_>, _) =
        all.partition(|lines| matches!(lines, [only] if only.is_decoration));
    spare.extend(decorations.concat());
    paragraphs
}

/// Cases whose arrow starts the line of the output, or that are paragraphs with one arrow each.
pub(super) fn round_arrows<'a>(
    list: &List<'a>,
    split: impl Fn(&Line<'a>) -> Option<Row<'a>>,
) -> Attempt<'a> {
    let rows = || list.content().filter_map(&split);
    rows().next()?;
    if rows()
        .all(|row| row.input.is_empty() && !row.output.is_empty() && !row.output.starts_with(": "))
    {
        return Some(replies(list, Layout::Arrows, |line| split(line).map(|row| row.output)));
    }
    let mut draft = Draft::new(Layout::Arrows);
    let is_arrow = |line: &Line<'a>| scan::arrow_length(line.text) == Some(line.text.len());
    let cases = paragraphs(list, &mut draft.spare).into_iter().flat_map(|lines| {
        let has_threes =
            lines.chunks(3).all(|three| matches!(three, [_, middle, _] if is_arrow(middle)));
        lines.chunks(if has_threes { 3 } else { lines.len() })
    });
    for lines in cases {
        let mut arrows = lines.iter().enumerate().filter_map(|(at, line)| Some((at, split(line)?)));
        let Some((at, row)) = arrows.next() else {
            draft.spare.extend(lines);
            continue;
        };
        let (above, below) = (&lines[..at], &lines[at + 1..]);
        // The lines beside a middle arrow hold parts of both sides.
        let is_narrow = |line: &Line<'a>| {
            line.text.chars().count() <= row.input.chars().count() && !words::is_remark(line.text)
        };
        let is_grid = || {
            above.iter().all(|line| value::is_value(line.text)) && value::is_value(row.input)
                || above.iter().all(|line| line.text.chars().count() == row.input.chars().count())
                    && value::is_value(row.output)
                || above.is_empty()
        };
        let is_clear = (row.input.is_empty()
            || below.is_empty() && above.iter().all(is_narrow) && is_grid()
            || above.is_empty() && row.output.is_empty())
            && (row.output.is_empty() || below.is_empty());
        (arrows.next().is_none() && is_clear).then_some(())?;
        let input = match above {
            [] => row.input,
            [first, ..] if row.input.is_empty() => list.join(first.text, above[at - 1].text),
            [first, ..] => list.join(first.text, row.input),
        };
        match value(list, row.output, below, &mut draft.spare) {
            Ok(output) => draft.rows.push(Row::new(&lines[0], input, output)),
            Err(doubt) => return Some(Err(doubt)),
        }
    }
    // One arrow may be in the header of another layout.
    (2 * draft
        .spare
        .iter()
        .filter(|line| !line.is_decoration && !words::is_prose(line.text))
        .count()
        <= draft.rows.len())
    .then_some(Ok(draft))
}

/// Inputs, each with a line under it that has a mark and the output.
pub(super) fn replies<'a>(
    list: &List<'a>,
    layout: Layout,
    reply: impl Fn(&Line<'a>) -> Option<&'a str>,
) -> Result<Draft<'a>, Doubt<'a>> {
    let mut draft = Draft::new(layout);
    for block in list.lines.split_inclusive(|line| reply(line).is_some()) {
        let (last, above) = block.split_last().expect("no block is empty");
        let Some(output) = reply(last) else {
            draft.spare.extend(block);
            continue;
        };
        let paragraph = above.iter().rposition(|line| line.starts_paragraph).unwrap_or(0);
        let is_title = |line: &&Line<'a>| lines::is_fence(line.text) || words::is_title(line.text);
        let (before, input) =
            above.split_at(paragraph + above[paragraph..].iter().take_while(is_title).count());
        let (Some(first), Some(end)) = (input.first(), input.last()) else {
            return Err(Doubt::new(last.text, "this output has no input", WRITE_ARROWS));
        };
        if input.len() > 1 && (!first.starts_paragraph || words::is_remark(first.text)) {
            return Err(Doubt::between(
                first.text,
                "the start of an input",
                "a comment",
                WRITE_ARROWS,
            ));
        }
        draft.spare.extend(before);
        draft.rows.push(Row::new(first, list.join(first.text, end.text), output));
    }
    Ok(draft)
}
