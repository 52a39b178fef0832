//! `Input:` and `Output:`, each before its value or above it, and sentences that say the same.

use std::collections::HashSet;

use super::marks::{self, Mark};
use crate::cases::list::draft::{Doubt, Draft, Layout, WRITE_ARROWS};
use crate::cases::list::lines::{Line, List};
use crate::cases::list::side::Side;
use crate::cases::list::value::{self, Value};
use crate::cases::list::{numbers, scan, words};

/// Only so much is looked at for each word of a line, which keeps the time linear.
const LONGEST_LABEL: usize = 64;

/// A label, and the rest of its line.
#[derive(Clone, Copy)]
pub(super) struct Label<'a> {
    pub(super) is_input: bool,
    /// Whether a colon or an arrow ends it.
    has_sign: bool,
    pub(super) rest: &'a str,
}

/// The label with which a text starts: a word for the input or the output, among words that add
/// nothing. `Sample input 2:`, `Out (sorted):`, `Input =>` and `the answer should be` are labels.
pub(super) fn label(text: &str) -> Option<Label<'_>> {
    let (mut rest, mut named) = (text.trim_start_matches(['[', '*', '#', ' ']), None);
    // The text after the word that names the side, and after the last word that is known.
    let (mut short, mut long) = (rest, rest);
    while text.len() - rest.len() < LONGEST_LABEL {
        let (word, after) = words::split_first(rest);
        let is_filler = words::is_filler(word);
        match (words::is_input_label(word), named) {
            (Some(is_input), None) => (named, short) = (Some((is_input, !is_filler)), after),
            _ if is_filler => {}
            (Some(is_input), Some((was_input, is_sure))) if is_input == was_input || !is_sure => {
                (named, short) = (Some((is_input, true)), after);
            }
            _ => break,
        }
        (long, rest) = (after, after.trim_start_matches(' '));
    }
    let (is_input, is_sure) = named?;
    // In `Output only one`, the words that could add nothing are of the text.
    let is_verb = [" is", " be"].iter().any(|it| text[..text.len() - long.len()].ends_with(it));
    let is_closed = is_verb || rest.starts_with(|c: char| !c.is_alphabetic());
    let rest = if is_sure && is_closed { long } else { short };
    let numbered = rest.trim_start_matches(|c: char| c.is_ascii_digit() || "#[]* \t".contains(c));
    let aside = numbered.strip_prefix('(').and_then(|it| it.split_once("):"));
    // What an aside says of white space may be part of the value.
    let spaces = aside.filter(|it| words::names_white_space(it.0));
    spaces.is_none_or(|it| !is_input && it.1.is_empty()).then_some(())?;
    if let Some(value) = numbered.strip_prefix(':').or(aside.map(|it| it.1)) {
        let rest = scan::trim(value.strip_prefix("**").unwrap_or(value));
        return Some(Label { is_input, has_sign: true, rest });
    }
    (rest.is_empty() || rest.starts_with(scan::is_space) || rest.starts_with('=')).then_some(())?;
    let rest = scan::trim(rest);
    let arrow = scan::arrow_length(rest);
    let sign = arrow.unwrap_or(usize::from(rest.starts_with('=') || rest.starts_with("- ")));
    Some(Label { is_input, has_sign: arrow.is_some(), rest: unpunctuated(&rest[sign..]) })
}

/// A value without the punctuation of its sentence.
fn unpunctuated(text: &str) -> &str {
    let text = scan::trim(text);
    let bare = text.strip_suffix([',', ';', '.']).map(scan::trim).filter(|it| !it.ends_with('.'));
    bare.filter(|it| Side::new(it).is_value()).unwrap_or(text)
}

/// Parts a text at an output's label.
pub(super) fn output_within(text: &str, needs_sign: bool) -> Option<(&str, &str)> {
    let last = text.rfind(char::is_alphabetic)?;
    let starts = scan::gaps(text).map(|gap| gap.end).take_while(|&at| at <= last);
    let starts = starts.filter(|&at| !text.as_bytes()[at].is_ascii_digit());
    let (at, output) = std::iter::once(0).chain(starts).find_map(|at| {
        let start = &text[at..text.floor_char_boundary(at + LONGEST_LABEL)];
        // In `a test output: 3`, the words before `output` are of the input.
        let is_in_text = at == 0 || text[..at].trim_end().ends_with(char::is_alphabetic);
        let (first, _) = words::split_first(start);
        (!is_in_text || first.is_empty() || words::is_input_label(first).is_some()).then_some(())?;
        label(start).filter(|it| !it.is_input && (it.has_sign || !needs_sign))?;
        Some((at, label(&text[at..])?))
    })?;
    let before = scan::trim(&text[..at]);
    let divider = before.rfind(scan::is_space).filter(|&gap| {
        let last = scan::trim(&before[gap..]);
        scan::arrow_length(last) == Some(last.len()) || last == "|" || last == "//"
    });
    let before = &before[..divider.unwrap_or(before.len())];
    // A comma right before the label is the sentence's.
    let bare = before.strip_suffix([',', ';']).filter(|it| !it.is_empty() && at == it.len() + 2);
    Some((unpunctuated(bare.unwrap_or(before)), output.rest))
}

/// A value without the words that present it, as in `For size 3`, `If n is 3` and `s = "a"`.
pub(super) fn without_lead(text: &str) -> &str {
    let lead = text[..text.floor_char_boundary(LONGEST_LABEL)].split_inclusive(' ');
    let is_word = |word: &&str| !word.contains(|c: char| c.is_ascii_digit() || "\"[(".contains(c));
    let mut rest = text;
    let mut values = lead.take_while(is_word).filter_map(|word| {
        rest = &rest[word.len()..];
        let is_alone = word != "= " || Value::of(rest) == Value::Quoted;
        (words::leads_to_input(word.trim()) && is_alone && value::is_value(rest)).then_some(rest)
    });
    values.next().unwrap_or(text)
}

/// A line without the number of its case, as in `2. Input:` and `#2: Input:`.
fn without_count(line: &str) -> &str {
    let (count, rest) = line.split_once(' ').unwrap_or_default();
    let number = count.strip_suffix(['.', ')', ':']).map(|it| it.trim_start_matches(['#', '(']));
    let is_count = number.is_some_and(numbers::is_one);
    if is_count && label(rest).is_some_and(|it| it.is_input && it.has_sign) { rest } else { line }
}

/// The mark of a line, and whether it is firm. Without a colon, `in` may start a text.
fn mark<'a>(line: &Line<'a>) -> Option<(Mark<'a>, bool)> {
    let Label { is_input, has_sign, rest } = label(without_count(line.text))?;
    let (mark, first) = match is_input.then(|| output_within(rest, has_sign)) {
        None => (Mark::Output(rest), rest),
        Some(None) => (Mark::Input(rest), rest),
        // A header has labels and no values.
        Some(Some((input, ""))) if !input.contains(char::is_alphanumeric) => return None,
        Some(Some(("", _))) if !has_sign => return None,
        Some(Some((input, output))) => (Mark::Both(input, output), input),
    };
    let has_value = || !matches!(mark, Mark::Input(_)) && Side::new(first).starts_with_value();
    let is_firm = has_sign || rest.is_empty() || has_value();
    let is_prose = || match mark {
        Mark::Both(input, output) => input.contains(' ') || output.contains(' '),
        _ => words::is_sentence(line.text),
    };
    (is_firm || !is_prose()).then_some((mark, is_firm))
}

/// The lines such as `Answers` that are out of turn, next to a label with a colon for the same side.
fn strays(list: &List<'_>) -> HashSet<usize> {
    let labels = Vec::from_iter(list.content().filter_map(|it| Some((it.number, label(it.text)?))));
    let neighbours = labels.windows(2).flat_map(|two| [(two[0], two[1].1), (two[1], two[0].1)]);
    let is_stray = |((_, it), other): &((_, Label<'_>), Label<'_>)| {
        it.rest.is_empty() && !it.has_sign && other.has_sign && it.is_input == other.is_input
    };
    neighbours.filter(is_stray).map(|((number, _), _)| number).collect()
}

pub(super) fn read<'a>(list: &List<'a>) -> Option<Draft<'a>> {
    list.preface().find_map(mark)?;
    let strays = strays(list);
    let mark = |line: &Line<'a>| mark(line).filter(|_| !strays.contains(&line.number));
    let all = Vec::from_iter(list.content().filter_map(mark));
    let count = |test: fn(&(Mark<'a>, bool)) -> bool| all.iter().filter(|it| test(it)).count();
    let inputs = count(|it| !matches!(it.0, Mark::Output(_)));
    let outputs = count(|it| !matches!(it.0, Mark::Input(_)));
    // Loose labels count only if the two take turns, again and again.
    let is_input = |it: &(Mark<'a>, bool)| matches!(it.0, Mark::Input(_));
    let take_turns = inputs == outputs && !all.windows(2).any(|two| two.iter().all(is_input));
    let takes_loose = inputs.min(outputs) > 1 && take_turns;
    // In `Input 1` and `Output 1`, the numbers count the cases if the values are below.
    let mut labels = list.content().filter_map(|line| label(line.text)).enumerate();
    let are_counted = list.content().count() >= 2 * all.len()
        && labels.all(|(at, it)| match it.has_sign {
            true => it.rest.is_empty(),
            false => it.rest.parse() == Ok(at / 2 + 1),
        });
    let mut draft = marks::read(list, Layout::Labels, |line| match mark(line)? {
        (Mark::Input(_), _) if are_counted => Some(Ok(Mark::Input(""))),
        (Mark::Output(_), _) if are_counted => Some(Ok(Mark::Output(""))),
        (mark, is_firm) => (is_firm || takes_loose).then_some(Ok(mark)),
    })?;
    // `Input` and `Output` above the first case are a header.
    let first = draft.rows.first().filter(|row| row.input.text.is_empty());
    let is_header = first.is_some_and(|row| row.output.text.is_empty() || draft.rows.len() == 1);
    let has_data = draft.rows.len() > 1 || inputs.min(outputs) > 0;
    // With no label for outputs, the number in `Input 3:` is the input.
    let has_inputs = outputs > 0 || draft.rows.iter().any(|row| !row.input.text.is_empty());
    (has_data && has_inputs && !is_header).then_some(())?;
    if let [only] = draft.rows[..] {
        let lines = |side: Side<'a>| oddball_text::lines(side.text).count();
        let gaps =
            |side: Side<'a>| side.text.split("  ").filter(|it| !it.is_empty()).skip(1).count();
        let size = if only.input.is_tall() { lines } else { gaps };
        let are_several = size(only.input) > 0 && size(only.input) == size(only.output)
            || words::has_any(only.line.text, &["inputs"]) && !numbers::is_one(only.output.text);
        if only.output.text.is_empty() {
            draft.fault(Doubt::new(only.line.text, marks::NO_OUTPUT, WRITE_ARROWS));
        } else if are_several {
            draft.question(Doubt::between(only.line.text, "one case", "several", WRITE_ARROWS));
        }
    }
    Some(draft)
}
