//! `Input:` and `Output:`, each before its value or above it.

use super::blocks;
use crate::cases::list::draft::{Attempt, Doubt, Draft, Layout, Row};
use crate::cases::list::lines::{Line, List};
use crate::cases::list::{numbers, scan, value, words};

const HELP: &str = "give each `Input:` one `Output:`, or write each case as `input -> output`";

/// A label, and the rest of its line.
#[derive(Clone, Copy)]
struct Label<'a> {
    is_input: bool,
    has_colon: bool,
    rest: &'a str,
}

/// The label with which a text starts, such as `Sample input 2:`, `[Out]:` or `Input =>`.
fn label(text: &str) -> Option<Label<'_>> {
    let word = |text| {
        let rest = str::trim_start_matches(text, char::is_alphabetic);
        (&text[..text.len() - rest.len()], rest)
    };
    let (mut name, mut rest) = word(text.trim_start_matches(['[', '*', '#', ' ']));
    let (next, after) = word(rest.trim_start_matches(' '));
    if words::is_among(name, &words::QUALIFIER) && words::is_input_label(next).is_some() {
        (name, rest) = (next, after);
    }
    let is_input = words::is_input_label(name)?;
    let numbered = rest.trim_start_matches(|c: char| c.is_ascii_digit() || "#[]* \t".contains(c));
    if let Some(value) = numbered.strip_prefix(':') {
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

/// Parts what follows an input's label at an output's label on the same line.
fn output_within(input: Label<'_>) -> Option<(&str, &str)> {
    let text = input.rest;
    let starts = text.match_indices(char::is_alphabetic).map(|(at, _)| at);
    let mut starts = starts.filter(|&at| at == 0 || text[..at].ends_with(scan::is_space));
    let (at, output) = starts.find_map(|at| {
        // Only so much is looked at for each word, which keeps the time linear.
        const LONGEST_LABEL: usize = 32;
        let start = &text[at..text.floor_char_boundary(at + LONGEST_LABEL)];
        label(start).filter(|it| !it.is_input && it.has_colon == input.has_colon)?;
        Some((at, label(&text[at..])?))
    })?;
    let before = scan::trim(&text[..at]);
    let arrow = before.rfind(scan::is_space).filter(|&gap| {
        let last = scan::trim(&before[gap..]);
        scan::arrow_length(last) == Some(last.len()) || last == "|"
    });
    let before = scan::trim(&before[..arrow.unwrap_or(before.len())]);
    // Without colons, more words may lead from one label to the other.
    (input.has_colon || words::count(before) < 2 || before.starts_with('"')).then_some(())?;
    let unpunctuated = before.trim_end_matches([',', ';', '.']);
    Some((if value::is_value(unpunctuated) { unpunctuated } else { before }, output.rest))
}

/// A line such as `Input -> Output`, which has labels and no values.
fn is_header(label: Label<'_>) -> bool {
    label.is_input
        && output_within(label).is_some_and(|(input, output)| {
            output.is_empty() && !input.contains(char::is_alphanumeric)
                || !label.has_colon && !words::has_digit(label.rest)
        })
}

/// The value after an input's label, or else an output's, in a list that has only one of the two.
pub(super) fn alone<'a>(line: &Line<'a>, is_input: bool) -> Option<&'a str> {
    let label = label(line.text).filter(|label| label.has_colon && label.is_input == is_input)?;
    Some(label.rest).filter(|rest| !rest.is_empty())
}

pub(super) fn read<'a>(list: &List<'a>) -> Attempt<'a> {
    let found = |line: &Line<'a>| label(line.text).filter(|&label| !is_header(label));
    let all = Vec::from_iter(list.lines.iter().filter_map(found));
    let inputs = || all.iter().filter(|label| label.is_input);
    let first = inputs().next()?;
    let has_output = all.iter().any(|label| !label.is_input) || output_within(*first).is_some();
    // Without colons, `in` and `out` may be inputs themselves.
    let has_colons = inputs().all(|label| label.has_colon);
    let is_repeated = inputs().count() >= 2
        && list
            .content()
            .find(|line| !words::is_prose(line.text) || found(line).is_some())
            .is_some_and(|line| found(line).is_some());
    let stand_alone = all.iter().all(|label| label.rest.is_empty())
        && !list.lines.windows(2).any(|pair| pair.iter().all(|line| found(line).is_some()));
    (has_output && (has_colons || is_repeated || stand_alone)).then(|| {
        // Among labels with colons, a line that starts with `in` is part of a text.
        rows(list, |line| {
            found(line).filter(|label| label.has_colon || !has_colons || label.rest.is_empty())
        })
    })
}

/// Whether the only row may be all the inputs, and then all the outputs.
fn is_parallel(row: &Row<'_>) -> bool {
    /// So many numbers on each side, with no brackets, are seldom equal in number by chance.
    const MANY: usize = 4;
    let is_tall = |side| oddball_text::lines(side).nth(1).is_some();
    let count = |side| numbers::shape(side).filter(|it| it.depth == 0).map_or(0, |it| it.count);
    is_tall(row.input) && is_tall(row.output)
        || words::has_any(row.place, &["inputs"])
        || count(row.input) >= MANY && count(row.input) == count(row.output)
}

fn rows<'a>(
    list: &List<'a>,
    label_of: impl Fn(&Line<'a>) -> Option<Label<'a>>,
) -> Result<Draft<'a>, Doubt<'a>> {
    let mut draft = Draft::new(Layout::Labels);
    let mut open: Option<(Line<'a>, &'a str)> = None;
    for block in list.lines.chunk_by(|_, next| label_of(next).is_none()) {
        let (line, below) = (&block[0], &block[1..]);
        let Some(label) = label_of(line) else {
            draft.spare.extend(block);
            continue;
        };
        let known = draft.spare.len();
        let mut value = |first| blocks::value(list, first, below, &mut draft.spare);
        let row = match (open.take(), label.is_input) {
            (None, true) => match output_within(label) {
                Some((input, output)) => Row::new(line, input, value(output)?),
                None => {
                    open = Some((*line, value(label.rest)?));
                    if let Some(next) = draft.spare[known..].iter().find(|it| !it.is_decoration) {
                        return Err(Doubt::between(
                            next.text,
                            "more of the input",
                            "a comment",
                            HELP,
                        ));
                    }
                    continue;
                }
            },
            (Some((start, input)), false) => Row::new(&start, input, value(label.rest)?),
            (Some(_), true) => return Err(Doubt::new(line.text, "expected an output here", HELP)),
            (None, false) => return Err(Doubt::new(line.text, "expected an input here", HELP)),
        };
        draft.rows.push(row);
    }
    match (open, &draft.rows[..]) {
        (Some((line, _)), _) => Err(Doubt::new(line.text, "this input has no output", HELP)),
        (_, [only]) if only.output.is_empty() => {
            Err(Doubt::new(only.place, "this input has no output", HELP))
        }
        (_, [only]) if is_parallel(only) => {
            Err(Doubt::between(only.place, "one case", "several side by side", HELP))
        }
        _ => Ok(draft),
    }
}
