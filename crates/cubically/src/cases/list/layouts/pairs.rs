//! An input on one line, and its output on the next.

use std::mem::discriminant;

use super::blocks::paragraphs;
use crate::cases::list::draft::{Attempt, Draft, Layout, Row};
use crate::cases::list::lines::{Line, List};
use crate::cases::list::value::{self, Value};
use crate::cases::list::{comment, words};

/// So many pairs of bare texts, and nothing else, are no accident.
const ENOUGH_TEXTS: usize = 3;

/// Paragraphs of two lines, or lines whose kinds of value take turns.
pub(super) fn read<'a>(list: &List<'a>) -> Attempt<'a> {
    let mut draft = Draft::new(Layout::Pairs);
    let mut paragraphs = paragraphs(list, &mut draft.spare);
    if let [all] = paragraphs[..] {
        let kind = |line: &Line<'a>| match Value::of(line.text) {
            value @ Value::Numbers(shape) => {
                (discriminant(&value), shape.depth > 0, shape.depth == 0 && shape.count > 1)
            }
            value => (discriminant(&value), false, false),
        };
        let takes_turns = |pair: &[Line<'a>]| matches!(pair, [input, output] if kind(input) == kind(&all[0]) && kind(output) == kind(&all[1]) && kind(input) != kind(output) && value::is_value(output.text));
        all.chunks(2).all(takes_turns).then_some(())?;
        paragraphs = all.chunks(2).collect();
    }
    for lines in paragraphs {
        match lines {
            [input, output]
                if !(words::is_remark(input.text)
                    && input.text.ends_with(':')
                    && !words::has_digit(input.text)) =>
            {
                draft.rows.push(Row::new(
                    input,
                    input
                        .text
                        .strip_suffix(':')
                        .filter(|it| value::is_value(it))
                        .unwrap_or(input.text),
                    output.text,
                ));
            }
            _ => draft.spare.extend(lines),
        }
    }
    let others =
        draft.spare.iter().filter(|line| !line.is_decoration && !words::is_prose(line.text));
    // Two lines of text may as well be one input, or anything else.
    let are_values = |side: fn(&Row<'a>) -> &'a str| {
        draft.rows.iter().all(|row| {
            comment::starts_with_value(side(row))
                || words::is_caption(row.input)
                || words::names_input(row.input)
        })
    };
    let is_clear = are_values(|row| row.input)
        || are_values(|row| row.output)
        || draft.rows.len() >= ENOUGH_TEXTS
            && draft.spare.is_empty()
            && !draft.rows.iter().skip(1).any(|row| words::is_caption(row.output));
    (is_clear && draft.rows.len() >= 2 && draft.rows.len() > others.count()).then_some(Ok(draft))
}
