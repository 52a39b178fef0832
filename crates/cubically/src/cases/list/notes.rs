//! Checks that the lines which a layout has left over hold no case, and no part of one.

use std::collections::HashSet;

use super::column::Form;
use super::draft::{Doubt, Draft, Layout};
use super::lines::{self, Line, List};
use super::{numbers, scan, words};

const HELP: &str = "write a case as `input -> output` on one line, and start a comment with `#`";
/// After so many cases with one line to a side, a line of words at an end is no part of one.
const PATTERN: usize = 3;

/// The forms are those of the inputs and the outputs.
pub(super) fn check<'a>(
    list: &List<'a>,
    draft: &Draft<'a>,
    forms: [Form; 2],
) -> Result<(), Doubt<'a>> {
    let (Some(first), Some(last)) = (draft.rows.first(), draft.rows.last()) else {
        return Err(Doubt::new("", "there are no cases", HELP));
    };
    let tests = Tests::new(draft, forms);
    let in_texts = characters_of_texts(draft, forms);
    let are_bits = draft.rows.iter().all(|row| matches!(row.output.trim(), "0" | "1"));
    for &Line { text, number, is_decoration, .. } in &draft.spare {
        let is_inside = (first.line..last.line).contains(&number);
        let is_note = if list.is_typed {
            false
        } else if is_decoration {
            // Among texts of dashes or dots, one more is no rule.
            let is_like_text = text.chars().all(|c| in_texts.contains(&c));
            let is_of_header = number < first.line && draft.layout != Layout::Sections;
            !is_like_text || is_of_header || words::is_title(text) || lines::is_fence(text)
        } else if words::is_comment(text) {
            true
        } else if starts_with_number(text) {
            false
        } else if is_inside && (draft.layout == Layout::Sections || sets_a_value(text)) {
            let help = "give each case all of its input, and start a comment with `#`";
            return Err(Doubt::between(
                text,
                "a comment",
                "a heading that changes the cases under it",
                help,
            ));
        } else if is_inside {
            (tests.inside)(text)
        } else if number < first.line {
            (tests.before)(text)
        } else {
            (tests.after)(text)
        };
        if !is_note {
            let message = format!("expected a case here, as the list has {}", draft.layout);
            return Err(Doubt::new(text, message, HELP));
        }
        let gives_truth = words::heading_truth(text).is_some() && !words::is_sentence(text);
        if gives_truth && number < last.line && forms[1] != Form::Truths && !are_bits {
            return Err(Doubt::between(
                text,
                "a comment",
                "the output of the cases under it",
                HELP,
            ));
        }
    }
    Ok(())
}

/// How plainly a line must be prose, in each part of a list. The more it could be of a case, the
/// stricter the test.
struct Tests {
    before: fn(&str) -> bool,
    inside: fn(&str) -> bool,
    after: fn(&str) -> bool,
}

impl Tests {
    fn new(draft: &Draft<'_>, forms: [Form; 2]) -> Tests {
        let Draft { rows, spare, layout, .. } = draft;
        let is_few = rows.len() < PATTERN;
        let has_much_prose =
            spare.iter().filter(|line| !line.is_decoration).count() > rows.len() + PATTERN;
        let test = |is_strict: bool| {
            if is_strict || has_much_prose { words::is_remark } else { words::is_prose }
        };
        if !forms.contains(&Form::Text) {
            return Tests { before: test(false), inside: test(false), after: test(is_few) };
        }
        let is_tall = rows
            .iter()
            .flat_map(|row| [row.input, row.output])
            .any(|side| side.contains(['\n', '\r']));
        let before = if rows.len() == 1 { words::is_caption } else { test(is_few || is_tall) };
        // The last output may go on in another paragraph.
        let may_go_on = matches!(layout, Layout::Labels | Layout::Prompts)
            && rows.iter().any(|row| words::is_sentence(row.output));
        Tests {
            before,
            inside: words::is_caption,
            after: if may_go_on { words::is_caption } else { before },
        }
    }
}

/// Whether a line is a heading such as `In base 3:`, or a field such as `Program: abc`.
fn sets_a_value(line: &str) -> bool {
    let is_field = |(name, value): (&str, &str)| {
        !value.is_empty() && words::count(name) < words::PHRASE && !words::is_caption(line)
    };
    let has_number = words::has_digit(line) && (line.ends_with(':') || !words::is_sentence(line));
    line.starts_with(char::is_alphanumeric)
        && words::is_prose(line)
        && !words::starts_as_note(line)
        && (has_number || line.split_once([':', '=']).is_some_and(is_field))
}

/// However wordy such a line is, it may be a case with a comment.
fn starts_with_number(line: &str) -> bool {
    let start = line.trim_start_matches(scan::OPENING);
    start
        .split(|c: char| scan::is_space(c) || ",:;)]}".contains(c))
        .next()
        .is_some_and(numbers::is_one)
}

fn characters_of_texts(draft: &Draft<'_>, forms: [Form; 2]) -> HashSet<char> {
    let sides = draft.rows.iter().flat_map(|row| [row.input, row.output].into_iter().zip(forms));
    // A text with letters or digits is not mistaken for a rule, nor are those like it.
    let drawn =
        sides.filter(|&(side, form)| form == Form::Text && !side.contains(char::is_alphanumeric));
    drawn.flat_map(|(side, _)| side.chars()).collect()
}
