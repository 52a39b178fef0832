//! `Input:` and `Output:`, each before its value or above it.

use super::marks::{self, Mark};
use crate::cases::list::draft::{Doubt, Draft, Layout, Row, WRITE_ARROWS};
use crate::cases::list::lines::{Line, List};
use crate::cases::list::numbers::FEWEST_TERMS;
use crate::cases::list::side::Side;
use crate::cases::list::{scan, value, words};

/// Only so much is looked at for each word of a line, which keeps the time linear.
const LONGEST_LABEL: usize = 48;

/// A label, and the rest of its line.
#[derive(Clone, Copy)]
pub(super) struct Label<'a> {
    pub(super) is_input: bool,
    has_colon: bool,
    pub(super) rest: &'a str,
}

/// The label with which a text starts, such as `Sample input 2:`, `Out (sorted):` or `Input =>`.
pub(super) fn label(text: &str) -> Option<Label<'_>> {
    let word = |text| {
        let rest = str::trim_start_matches(text, char::is_alphabetic);
        (&text[..text.len() - rest.len()], rest)
    };
    let (mut name, mut rest) = word(text.trim_start_matches(['[', '*', '#', ' ']));
    let (mut next, mut after) = (name, rest);
    while words::is_among(next, words::QUALIFIER) {
        (next, after) = word(after.trim_start_matches(' '));
        if words::is_input_label(next).is_some() {
            (name, rest) = (next, after);
        }
    }
    let is_input = words::is_input_label(name)?;
    let numbered = rest.trim_start_matches(|c: char| c.is_ascii_digit() || "#[]* \t".contains(c));
    let aside = numbered.strip_prefix('(').and_then(|it| it.split_once("):"));
    // What an aside says of an input with no value on its line may be part of that input.
    let aside = aside.filter(|it| !is_input || !words::names_white_space(it.0)).map(|it| it.1);
    if let Some(value) = numbered.strip_prefix(':').or(aside) {
        let rest = scan::trim(value.strip_prefix("**").unwrap_or(value));
        return Some(Label { is_input, has_colon: true, rest });
    }
    (rest.is_empty() || rest.starts_with(scan::is_space) || rest.starts_with('=')).then_some(())?;
    let rest = scan::trim(rest);
    let sign = scan::arrow_length(rest)
        .unwrap_or(usize::from(rest.starts_with('=') || rest.starts_with("- ")));
    let is_sentence = sign == 0 && words::is_sentence(text);
    (!is_sentence).then(|| Label { is_input, has_colon: false, rest: scan::trim(&rest[sign..]) })
}

/// Parts a text at an output's label.
fn output_within(text: &str, has_colon: bool) -> Option<(&str, &str)> {
    let starts = scan::gaps(text).map(|gap| gap.end);
    let (at, output) = std::iter::once(0).chain(starts).find_map(|at| {
        let start = &text[at..text.floor_char_boundary(at + LONGEST_LABEL)];
        // In `a test output: 3`, the word before the label is of the input.
        let is_in_text = text[..at].trim_end().ends_with(char::is_alphabetic);
        let first = start.split([' ', ':']).next()?;
        (!is_in_text || !words::is_among(first, words::QUALIFIER) || words::names_output(first))
            .then_some(())?;
        label(start).filter(|it| !it.is_input && it.has_colon == has_colon)?;
        Some((at, label(&text[at..])?))
    })?;
    let before = scan::trim(&text[..at]);
    let arrow = before.rfind(scan::is_space).filter(|&gap| {
        let last = scan::trim(&before[gap..]);
        scan::arrow_length(last) == Some(last.len()) || last == "|"
    });
    let before = scan::trim(&before[..arrow.unwrap_or(before.len())]);
    // Without colons, more words may lead from one label to the other.
    (has_colon || words::count(before) < 2 || before.starts_with('"')).then_some(())?;
    let unpunctuated = before.trim_end_matches([',', ';', '.']);
    Some((if value::is_value(unpunctuated) { unpunctuated } else { before }, output.rest))
}

/// The mark of a line, and whether it is firm. Without a colon, `in` may start a text.
fn mark<'a>(line: &Line<'a>) -> Option<(Mark<'a>, bool)> {
    let Label { is_input, has_colon, rest } = label(line.text)?;
    let mark = match is_input.then(|| output_within(rest, has_colon)) {
        None => Mark::Output(rest),
        Some(None) => Mark::Input(rest),
        // A header has labels and no values.
        Some(Some((input, ""))) if !input.contains(char::is_alphanumeric) => return None,
        Some(Some(_)) if !has_colon && !words::has_digit(rest) => return None,
        Some(Some((input, output))) => Mark::Both(input, output),
    };
    Some((mark, has_colon || rest.is_empty() || !is_input && value::is_value(rest)))
}

pub(super) fn read<'a>(list: &List<'a>) -> Option<Draft<'a>> {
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
        && labels.all(|(at, it)| !it.has_colon && it.rest.parse() == Ok(at / 2 + 1));
    let mut draft = marks::read(list, Layout::Labels, |line| match mark(line)? {
        (Mark::Input(_), _) if are_counted => Some(Ok(Mark::Input(""))),
        (Mark::Output(_), _) if are_counted => Some(Ok(Mark::Output(""))),
        (mark, is_firm) => (is_firm || takes_loose).then_some(Ok(mark)),
    })?;
    // `Input` and `Output` above the first case are a header.
    let is_header = |row: &Row<'a>| {
        row.input.text.is_empty() && (row.output.text.is_empty() || draft.rows.len() == 1)
    };
    let has_data = draft.rows.len() > 1 || inputs.min(outputs) > 0;
    (has_data && !draft.rows.first().is_some_and(is_header)).then_some(())?;
    if let [only] = draft.rows[..] {
        let lines = |side: Side<'a>| oddball_text::lines(side.text).count();
        let numbers =
            |side: Side<'a>| side.shape().filter(|it| it.depth == 0).map_or(0, |it| it.count);
        let gaps = |side: Side<'a>| {
            scan::gaps(side.text).filter(|gap| scan::is_wide(&side.text[gap.clone()])).count()
        };
        let has_columns =
            !only.input.is_tall() && gaps(only.input) > 0 && gaps(only.input) == gaps(only.output);
        if only.output.text.is_empty() {
            draft.fault(Doubt::new(
                only.line.text,
                "expected an output for this input",
                WRITE_ARROWS,
            ));
        } else if has_columns
            || only.input.is_tall() && lines(only.input) == lines(only.output)
            || numbers(only.input) >= FEWEST_TERMS && numbers(only.input) == numbers(only.output)
            || words::has_any(only.line.text, &["inputs"]) && numbers(only.output) != 1
        {
            draft.question(Doubt::between(
                only.line.text,
                "one case",
                "several side by side",
                WRITE_ARROWS,
            ));
        }
    }
    Some(draft)
}
