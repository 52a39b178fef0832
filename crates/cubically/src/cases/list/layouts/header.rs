//! Tells a header, such as `n -> f(n)`, or prose with a sign in it, from a case.

use crate::cases::list::draft::{Doubt, Draft, Layout, Row};
use crate::cases::list::lines::{self, Kind, Line};
use crate::cases::list::side::Side;
use crate::cases::list::value::{self, Value};
use crate::cases::list::{numbers, scan, words};

/// Above so many cases whose inputs are values, a row of words is no case.
const MANY_CASES: usize = 5;
/// A header may have a number or two, as in `n -> 2 * n + 1`, but not so many.
const NUMBERS_IN_CASE: usize = 3;
/// A table with so many rules has them between its rows, and not just round its header.
const RULES_IN_GRID: usize = 4;
const HELP: &str = "delete a header or a comment, or put the sides of a case in double quotes";

#[derive(PartialEq)]
enum Verdict {
    Header,
    Case,
    Unsure,
}

impl Verdict {
    fn unless(self, is_in_doubt: bool) -> Verdict {
        if is_in_doubt { Verdict::Unsure } else { self }
    }
}

/// Takes out the rows that are no cases.
pub(super) fn remove(draft: &mut Draft<'_>) {
    let rows = std::mem::take(&mut draft.rows);
    let cases = Vec::from_iter(rows.iter().filter(|row| !is_wordy(row)));
    let odd_inputs = Vec::from_iter(cases.iter().filter(|row| !row.input.starts_with_value()));
    let has_values = 2 * cases.len() >= rows.len()
        && (odd_inputs.is_empty() || cases.iter().all(|row| row.output.starts_with_value()));
    let is_long = cases.len() >= MANY_CASES && odd_inputs.is_empty();
    let has_odd_input = cases.len() >= MANY_CASES - 1 && odd_inputs.len() == 1;
    // Prose has colons and gaps by chance, but seldom an arrow.
    let is_by_chance = draft.layout != Layout::Arrows;
    let rules = Vec::from_iter(draft.spare.iter().filter(|it| lines::is_rule(it.text)).copied());
    let leading = if has_values { rows.iter().take_while(|row| is_wordy(row)).count() } else { 0 };
    for (index, row) in rows.iter().enumerate() {
        let (input, output) = (row.input.text, row.output.text);
        let (is_first, is_prose) = (index < leading.max(1), row.line.kind >= Kind::Sentence);
        let is_under = |rule: &Line<'_>| rule.number == row.line.number + 1;
        let is_underlined = index == 0 && rules.len() < RULES_IN_GRID && rules.iter().any(is_under);
        let may_be_named = is_first || has_values || words::count(row.line.text) == 2;
        let verdict = if may_be_named && names_both(row) || is_underlined && is_wordy(row) {
            Verdict::Header
        } else if rows.len() == 1 || words::says_failure(output) {
            Verdict::Case
        } else if index == 0 && words::is_among(output, &["\"output\"", "\"result\""]) {
            Verdict::Header.unless(!is_underlined)
        } else if !is_wordy(row) {
            let is_at_end = is_first || index + 1 == rows.len();
            let is_odd = is_name(&row.input) && (is_underlined || has_odd_input);
            // A spreadsheet puts a header in quotes too.
            let is_quoted = is_first && input.starts_with('"') && is_titled(row);
            Verdict::Case.unless(is_by_chance && is_at_end && (is_odd || is_quoted))
        } else if is_echo(row) && !(is_first && is_long) {
            Verdict::Case
        } else if has_values && is_first {
            let parts = row.line.text.split(|c: char| !c.is_alphanumeric());
            let has_numbers = parts.filter(|it| numbers::is_one(it)).count() >= NUMBERS_IN_CASE;
            // Where inputs are texts, a case may be as wordy as a header.
            let stands_out = odd_inputs.is_empty() || input.starts_with(char::is_uppercase);
            let is_sure =
                is_long || is_by_chance && stands_out || is_label(input) || is_label(output);
            Verdict::Header.unless(!is_prose && (has_numbers || !is_sure))
        } else if has_values && (words::is_comment(row.line.text) || is_prose && is_by_chance) {
            draft.spare.push(row.line);
            continue;
        } else if has_values {
            let has_words = words::count(row.line.text) > 0 || !words::has_digit(input);
            Verdict::Case.unless(is_prose || is_by_chance && has_words)
        } else if is_first && (words::names_output(output) || words::names_input(input)) {
            let is_short = words::count(output) == 1 && !words::is_sentence(input);
            let is_plain = is_short || words::names_variable(input);
            Verdict::Header.unless(!is_plain || !words::names_output(output))
        } else {
            let is_only = |test: fn(&Row<'_>) -> bool| test(row) && !rows[1..].iter().any(test);
            let lacks_digits = |row: &Row<'_>| !words::has_digit(row.input.text);
            let stands_out = is_by_chance || is_first && is_only(lacks_digits);
            Verdict::Case.unless(is_first && stands_out && is_only(is_titled))
        };
        if verdict == Verdict::Header {
            check_order(row).unwrap_or_else(|doubt| draft.question(doubt));
            draft.passed_over.push(row.line.number);
            continue;
        } else if verdict == Verdict::Unsure {
            let other = if is_first { "a header" } else { "a comment" };
            draft.question(Doubt::between(row.line.text, other, "a case", HELP));
        }
        draft.rows.push(*row);
    }
}

fn is_label(side: &str) -> bool {
    let tests = [words::names_variable, words::names_input, words::names_output];
    tests.iter().any(|names| names(side)) || value::call(side).is_some()
}

/// Whether both sides are written as the heads of columns are.
fn is_titled(row: &Row<'_>) -> bool {
    let is_heading = |side: &str| {
        side.starts_with(char::is_uppercase)
            && side.contains(char::is_lowercase)
            && side.chars().all(|c| c.is_alphabetic() || " ()-,".contains(c))
    };
    [is_heading, is_label].iter().any(|test| test(row.input.text) && test(row.output.text))
}

fn is_wordy(row: &Row<'_>) -> bool {
    is_name(&row.input) && is_name(&row.output)
}

pub(super) fn is_name(side: &Side<'_>) -> bool {
    words::has_letter(side.text) && !side.starts_with_value() && !side.text.starts_with(['"', '\''])
}

fn names_both(row: &Row<'_>) -> bool {
    // A text in quotes is a case, unless it is just the word.
    let is_word = |text: &str| words::is_input_label(text.trim_matches('"')).is_some();
    let is_case =
        |it: Side<'_>| it.value == Value::Empty || it.text.starts_with('"') && !is_word(it.text);
    let are_named = words::names_input(row.input.text) && words::names_output(row.output.text);
    are_named && !is_case(row.input) && !is_case(row.output)
}

/// Whether the output has just the letters of the input, as in `abc -> CBA`. Few headers do.
fn is_echo(row: &Row<'_>) -> bool {
    let [input, output] = [row.input, row.output].map(|side| {
        let letters = words::start(side.text).chars().filter(|c| c.is_alphabetic());
        let mut letters = Vec::from_iter(letters.map(|c| c.to_ascii_lowercase()));
        letters.sort_unstable();
        letters
    });
    input == output
}

/// A header must have the input first, and then name one thing.
fn check_order<'a>(header: &Row<'a>) -> Result<(), Doubt<'a>> {
    let help = "write each case as `input -> output`, and start a comment with `#`";
    let (input, output) = (header.input.text, header.output.text);
    let gaps = scan::signs(output, |rest| {
        ["   ", "\t", " | "].iter().any(|gap| rest.starts_with(gap)).then(|| scan::gap_length(rest))
    });
    let is_remark = |name: &str| words::names_remark(name) || words::is_comment(name);
    let is_reversed =
        words::names_output(input) && !words::names_input(input) && !words::names_output(output)
            || value::call(input).is_some_and(|(_, argument)| argument == output);
    if is_reversed && !words::is_sentence(header.line.text) {
        Err(Doubt::new(header.line.text, "expected the input before the output", help))
    } else if let Some(name) = scan::split(output, gaps).skip(1).find(|name| !is_remark(name)) {
        Err(Doubt::between(name, "part of the output", "a column of comments", help))
    } else {
        Ok(())
    }
}
