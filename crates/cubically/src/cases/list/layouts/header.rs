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

enum Verdict {
    Case,
    Header,
    Prose,
    Unsure,
}

/// Takes out the rows that are no cases.
pub(super) fn remove(draft: &mut Draft<'_>) {
    let rows = std::mem::take(&mut draft.rows);
    let cases = Vec::from_iter(rows.iter().filter(|row| !is_wordy(row)));
    let all = |test: fn(&Row<'_>) -> bool| cases.iter().all(|row| test(row));
    let has_values = 2 * cases.len() >= rows.len()
        && (all(|row| row.input.starts_with_value()) || all(|row| row.output.starts_with_value()));
    let named_inputs = cases.iter().filter(|row| is_name(&row.input)).count();
    let context = Context {
        is_by_arrows: draft.layout == Layout::Arrows,
        has_values,
        is_long: cases.len() >= MANY_CASES && all(|row| row.input.starts_with_value()),
        has_odd_input: named_inputs == 1
            && cases.len() > 3
            && all(|row| row.input.starts_with_value() || is_name(&row.input)),
    };
    let leading = rows.iter().take_while(|row| is_wordy(row)).count();
    for (index, row) in rows.iter().enumerate() {
        let is_rule =
            |line: &Line<'_>| line.number == row.line.number + 1 && lines::is_rule(line.text);
        let verdict = match index {
            _ if rows.len() == 1 && !names_both(row) => Verdict::Case,
            0 => context.leading(
                row,
                draft.spare.iter().filter(|it| it.kind == Kind::Decoration).count() < 4
                    && draft.spare.iter().any(is_rule),
            ),
            _ if index < leading && has_values => context.leading(row, false),
            _ => context.later(row, index + 1 == rows.len()),
        };
        match verdict {
            Verdict::Case => draft.rows.push(*row),
            Verdict::Prose => draft.spare.push(row.line),
            Verdict::Header => {
                check_order(row).unwrap_or_else(|doubt| draft.question(doubt));
                draft.passed_over.push(row.line.number);
            }
            Verdict::Unsure => {
                let help =
                    "delete a header or a comment, or put the sides of a case in double quotes";
                let other = if index <= leading { "a header" } else { "a comment" };
                draft.question(Doubt::between(row.line.text, other, "a case", help));
                draft.rows.push(*row);
            }
        }
    }
}

/// What the rows that are not just words show.
struct Context {
    /// Prose has colons and gaps by chance, but seldom an arrow.
    is_by_arrows: bool,
    /// Whether one side of each is a value.
    has_values: bool,
    /// Whether they are many, and all their inputs are values.
    is_long: bool,
    /// Whether all inputs but one are values.
    has_odd_input: bool,
}

impl Context {
    fn leading(&self, row: &Row<'_>, is_underlined: bool) -> Verdict {
        let (input, output) = (row.input.text, row.output.text);
        let is_label = |side| {
            words::names_variable(side)
                || words::names_input(side)
                || words::names_output(side)
                || value::call(side).is_some()
        };
        if is_underlined && is_wordy(row) {
            return Verdict::Header;
        } else if words::says_failure(output) || words::has_letter(output) && is_echo(row) {
            return Verdict::Case;
        } else if names_both(row) {
            return Verdict::Header;
        } else if !is_wordy(row) {
            let is_odd =
                !self.is_by_arrows && is_name(&row.input) && (is_underlined || self.has_odd_input);
            // A spreadsheet puts a header in quotes too.
            let is_quoted_name =
                !self.is_by_arrows && is_label(input) && is_label(output) && input.starts_with('"');
            return if is_odd || is_quoted_name { Verdict::Unsure } else { Verdict::Case };
        }
        let is_prose = row.line.kind >= Kind::Sentence || !self.is_by_arrows;
        let is_heading = |side: &str| {
            side.starts_with(char::is_uppercase)
                && side.contains(char::is_lowercase)
                && side.chars().all(|c| c.is_alphabetic() || " ()-,".contains(c))
        };
        // Names have no numbers among them, though a remark on the format may.
        let parts = row.line.text.split(|c: char| !c.is_alphanumeric());
        let has_numbers = parts.filter(|part| numbers::is_one(part)).count() >= NUMBERS_IN_CASE;
        match self.has_values {
            true if has_numbers && row.line.kind < Kind::Sentence => Verdict::Unsure,
            true if self.is_long || is_prose || is_label(input) || is_label(output) => {
                Verdict::Header
            }
            true => Verdict::Unsure,
            false
                if words::names_output(output)
                    && (words::names_variable(input)
                        || words::count(output) == 1 && !words::is_sentence(input)) =>
            {
                Verdict::Header
            }
            false if words::names_output(output) || words::names_input(input) => Verdict::Unsure,
            false
                if !self.is_by_arrows
                    && (is_heading(input) && is_heading(output)
                        || is_label(input) && is_label(output)) =>
            {
                Verdict::Unsure
            }
            false => Verdict::Case,
        }
    }

    fn later(&self, row: &Row<'_>, is_last: bool) -> Verdict {
        let is_prose = row.line.kind >= Kind::Sentence;
        let is_odd = self.has_values && is_wordy(row) || self.has_odd_input && is_name(&row.input);
        if words::says_failure(row.output.text) || is_echo(row) {
            Verdict::Case
        } else if names_both(row) && (self.has_values || words::count(row.line.text) == 2) {
            Verdict::Header
        } else if is_odd
            && (words::is_comment(row.line.text) || is_prose && !self.is_by_arrows && is_wordy(row))
        {
            Verdict::Prose
        } else if is_odd && (is_prose || !self.is_by_arrows && (is_last || is_wordy(row))) {
            Verdict::Unsure
        } else {
            Verdict::Case
        }
    }
}

fn is_wordy(row: &Row<'_>) -> bool {
    is_name(&row.input) && is_name(&row.output)
}

pub(super) fn is_name(side: &Side<'_>) -> bool {
    words::has_letter(side.text) && !side.starts_with_value() && !side.text.starts_with(['"', '\''])
}

fn names_both(row: &Row<'_>) -> bool {
    // A text in quotes is a case, unless it is just the word.
    let is_name = |side: Side<'_>| match side.value {
        Value::Empty => false,
        _ if side.text.starts_with('"') => {
            words::is_input_label(side.text.trim_matches('"')).is_some()
        }
        _ => true,
    };
    let Row { input, output, .. } = *row;
    words::names_input(input.text)
        && words::names_output(output.text)
        && is_name(input)
        && is_name(output)
}

/// Whether the output has just the letters of the input, as in `abc -> CBA`. No header does.
fn is_echo(row: &Row<'_>) -> bool {
    let letters = |side: &Side<'_>| {
        let letters = side.text.bytes().filter(u8::is_ascii_alphabetic);
        letters.fold([0usize; 26], |mut counts, letter| {
            counts[usize::from(letter.to_ascii_lowercase() - b'a')] += 1;
            counts
        })
    };
    row.line.text.is_ascii() && letters(&row.input) == letters(&row.output)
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
