//! Checks that the lines which a layout has left over hold no case, and no part of one.

use std::collections::HashSet;

use super::column::Form;
use super::draft::{Doubt, Draft, Layout};
use super::lines::{Kind, Line, List};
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
    let (first, last) = (first.line.number, last.line.number);
    let [before, inside, after] = least_prose(draft, forms);
    let drawn = characters_of_pictures(draft, forms);
    let are_truths = forms[1] == Form::Truths
        || draft.rows.iter().all(|row| matches!(row.output.text, "0" | "1"));
    for line @ &Line { text, number, kind, .. } in &draft.spare {
        let is_inside = (first..last).contains(&number);
        let is_note = match kind {
            _ if list.is_typed => false,
            // Among pictures of dashes or dots, one more line of them is no rule.
            Kind::Decoration => {
                let is_of_header = number < first && draft.layout != Layout::Sections;
                is_of_header || line.is_break || text.chars().any(|c| !drawn.contains(&c))
            }
            _ if words::is_comment(text) => true,
            _ if starts_with_number(line) => false,
            // A header may be stacked as the cases are.
            _ if number < first && (text == "n" || words::is_input_label(text).is_some()) => true,
            _ if is_inside => kind >= inside,
            _ => kind >= if number < first { before } else { after },
        };
        if !is_note {
            let message = format!("expected a case here, as the list has {}", draft.layout);
            return Err(Doubt::new(text, message, HELP));
        }
        let is_truth = || !are_truths && words::heading_truth(text).is_some();
        let is_heading = text.ends_with(':') && words::names_output(text);
        // Under `The output for 5 should be:`, what look like cases are the lines of one output.
        let gives_outputs = number > last
            || matches!(draft.layout, Layout::Sign(_) | Layout::Columns)
                && words::has_digit(text)
                && words::has_any(text, &["should", "is"]);
        if number < last && kind != Kind::Sentence && is_truth() || is_heading && gives_outputs {
            return Err(Doubt::between(text, "a comment", "a heading that gives outputs", HELP));
        } else if is_inside && changes_cases(line, draft.layout) {
            let help = "give each case all of its input, and start a comment with `#`";
            let heading = "a heading that changes the cases under it";
            return Err(Doubt::between(text, "a comment", heading, help));
        }
    }
    Ok(())
}

/// What a line must be at least to pass for prose before, among and after the cases. The more it
/// could be of a case, the more is asked.
fn least_prose(draft: &Draft<'_>, forms: [Form; 2]) -> [Kind; 3] {
    let Draft { rows, spare, layout, .. } = draft;
    let is_few = rows.len() < PATTERN;
    let prose = spare.iter().filter(|line| line.kind != Kind::Decoration).count();
    let least = |is_strict: bool| match is_strict || prose > rows.len() + PATTERN {
        true => Kind::Sentence,
        false => Kind::Words,
    };
    let is_tall = rows.iter().any(|row| row.input.is_tall() || row.output.is_tall());
    if !forms.contains(&Form::Text) {
        return [least(false), least(false), least(is_few)];
    } else if *layout == Layout::Labels && forms[1] != Form::Text && !is_tall {
        // Between labels, a spare line could only be more of an output.
        return [Kind::Sentence; 3];
    }
    let before = if rows.len() == 1 { Kind::Caption } else { least(is_few || is_tall) };
    // The last output may go on in another paragraph.
    let may_go_on = matches!(layout, Layout::Labels | Layout::Prompts)
        && rows.iter().any(|row| words::is_sentence(row.output.text));
    [before, Kind::Caption, if may_go_on { Kind::Caption } else { before }]
}

/// Whether a line may be a heading such as `In base 3:`, or a field such as `Program: abc`.
fn changes_cases(&Line { text, kind, .. }: &Line<'_>, layout: Layout) -> bool {
    // The number in `Example 2 (a long list)` only counts the cases.
    let aside = text.split_once(" (").filter(|it| words::is_title(it.0));
    let text = aside.map_or(text, |it| it.1);
    let is_field = |(name, value): (&str, &str)| {
        !value.is_empty() && words::count(name) < words::PHRASE && kind < Kind::Caption
    };
    let sets_number = words::has_digit(text)
        && (!words::is_sentence(text) || text.ends_with(':') && text.contains('='));
    kind != Kind::Decoration
        && text.starts_with(char::is_alphanumeric)
        && !words::starts_as_note(text)
        && !text.starts_with("http")
        && (layout == Layout::Sections
            || sets_number
            || text.ends_with(':') && words::has_any(text, words::CONDITION)
            || text.split_once([':', '=']).is_some_and(is_field))
}

/// However wordy such a line is, it may be a case with a comment. `0 or 1 indexed` is not.
fn starts_with_number(line: &Line<'_>) -> bool {
    let start = line.text.trim_start_matches(scan::OPENING);
    let word = start.split(|c: char| scan::is_space(c) || ",:;)]}".contains(c)).next();
    word.is_some_and(numbers::is_one)
        && !words::has_any(line.text, &["indexed", "indexing", "based"])
}

fn characters_of_pictures(draft: &Draft<'_>, forms: [Form; 2]) -> HashSet<char> {
    let sides = draft.rows.iter().flat_map(|row| [row.input, row.output].into_iter().zip(forms));
    let drawn = sides
        .filter(|(side, form)| *form == Form::Text && !side.text.contains(char::is_alphanumeric));
    drawn.flat_map(|(side, _)| side.text.chars()).collect()
}
