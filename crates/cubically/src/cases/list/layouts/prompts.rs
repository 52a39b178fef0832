//! A prompt, a label or a name on every other line.

use super::blocks::{replies, value};
use super::labels;
use crate::cases::list::draft::{Attempt, Doubt, Draft, Layout, Row, WRITE_ARROWS};
use crate::cases::list::lines::{Line, List};
use crate::cases::list::value::is_value;
use crate::cases::list::{comment, numbers, scan, words};

const PROMPTS: [&str; 3] = [">>>", ">>", ">"];

/// A mark before each input, whose output is below it, or else before each output.
pub(super) fn read<'a>(list: &List<'a>) -> Attempt<'a> {
    let prompt = |line: &Line<'a>| {
        let rest = PROMPTS.iter().find_map(|prompt| line.text.strip_prefix(prompt))?;
        (rest.starts_with(scan::is_space) || is_value(rest)).then(|| scan::trim(rest))
    };
    let named = |line: &Line<'a>| {
        let text = line.text.trim_end_matches([':', ' ']);
        let is_named = text.starts_with(char::is_alphabetic) && text.contains('=');
        (is_named && numbers::shape(text).is_some()).then_some(text)
    };
    (after_marks(list, prompt, prompt))
        .or_else(|| {
            after_marks(list, |line| labels::alone(line, true), |line| labels::alone(line, false))
        })
        .or_else(|| after_marks(list, named, |_| None))
}

/// Numbers on a line of their own, each above a picture or another text that has no values in it.
pub(super) fn under_numbers<'a>(list: &List<'a>) -> Attempt<'a> {
    let input = |line: &Line<'a>| {
        let text = line.text.strip_suffix(':').unwrap_or(line.text);
        (words::has_digit(text) && numbers::shape(text).is_some()).then_some(text)
    };
    let is_text = |line: &Line<'a>| input(line).is_none() && !comment::starts_with_value(line.text);
    let is_input = |line: &Line<'a>| input(line).is_some() && line.starts_paragraph;
    let is_tall =
        |pair: &[Line<'a>]| pair.iter().all(|line| is_text(line) && !words::is_prose(line.text));
    (list.lines.windows(2).any(is_tall)
        && list.content().all(|line| is_input(line) || is_text(line)))
    .then_some(())?;
    after_marks(list, input, |_| None)
}

fn after_marks<'a>(
    list: &List<'a>,
    after_prompt: impl Fn(&Line<'a>) -> Option<&'a str> + Copy,
    reply: impl Fn(&Line<'a>) -> Option<&'a str> + Copy,
) -> Attempt<'a> {
    let is_marked = |line: &&Line<'a>| after_prompt(line).or(reply(line)).is_some();
    let marks = list.content().filter(is_marked).count();
    let mut lines = list.content().filter(|line| !words::is_caption(line.text) || is_marked(line));
    if marks < 2 || lines.clone().count() < 2 * marks {
        return None;
    } else if after_prompt(lines.next()?).is_none() {
        let last = lines.filter(|line| !words::is_sentence(line.text) || is_marked(line)).last()?;
        return reply(last).map(|_| replies(list, Layout::Prompts, reply));
    }
    let read = || {
        let mut draft = Draft::new(Layout::Prompts);
        for block in list.lines.chunk_by(|_, next| after_prompt(next).is_none()) {
            match after_prompt(&block[0]) {
                Some(_) if block.len() == 1 => {
                    return Err(Doubt::new(
                        block[0].text,
                        "this input has no output",
                        WRITE_ARROWS,
                    ));
                }
                Some(input) => {
                    let output = value(list, "", &block[1..], &mut draft.spare)?;
                    draft.rows.push(Row::new(&block[0], input, output));
                }
                None => draft.spare.extend(block),
            }
        }
        Ok(draft)
    };
    Some(read())
}
