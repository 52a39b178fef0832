//! Inputs under the headings `Truthy` and `Falsy`.

use crate::cases::list::draft::{Attempt, Doubt, Draft, Layout, Row};
use crate::cases::list::lines::{Line, List};
use crate::cases::list::{comment, numbers, scan, value, words};

const HELP: &str = "write each case on one line, as `input -> truthy` or `input -> falsy`";
/// Two numbers on the one line of a section may well be one input.
const FEWEST_IN_LINE: usize = 3;
/// A longer line is no name of a property.
const LONGEST_PROPERTY: usize = 40;

struct Section<'a> {
    output: &'static str,
    lines: Vec<Line<'a>>,
}

/// The truth that a line gives to the inputs after it, and those that it has itself.
fn heading(line: &str) -> Option<(bool, &str)> {
    let inline = line.split_once(':').filter(|(_, rest)| value::is_value(scan::trim(rest)));
    match inline {
        Some((name, rest)) => Some((words::heading_truth(name)?, scan::trim(rest))),
        None => Some((words::heading_truth(line)?, "")),
    }
}

pub(super) fn read<'a>(list: &List<'a>) -> Attempt<'a> {
    let mut draft = Draft::new(Layout::Sections);
    let mut sections = Vec::<Section<'a>>::new();
    // The first line may name a property, which a later one denies.
    let first = list.content().map(|line| line.text).find(|line| !words::is_sentence(line));
    let first = first.filter(|line| {
        line.len() <= LONGEST_PROPERTY && words::count(line) > 0 && words::is_prose(line)
    });
    let by_property = |line: &str| {
        let truth = first.and_then(|first| {
            (line == first || words::denies(line, first)).then_some(line == first)
        });
        Some((truth?, ""))
    };
    for line in &list.lines {
        match (heading(line.text).or_else(|| by_property(line.text)), sections.last_mut()) {
            (Some((truth, rest)), _) => {
                let lines =
                    Vec::from_iter((!rest.is_empty()).then_some(Line { text: rest, ..*line }));
                sections.push(Section { output: if truth { "truthy" } else { "falsy" }, lines });
            }
            (None, Some(section)) if !line.is_decoration => section.lines.push(*line),
            (None, _) => draft.spare.push(*line),
        }
    }
    // A word for true that follows its input is an output.
    let starts_with_heading =
        draft.spare.iter().all(|line| line.is_decoration || words::is_prose(line.text));
    let is_filled = |section: &Section<'a>| !section.lines.is_empty();
    let has_both =
        ["truthy", "falsy"].map(|it| sections.iter().any(|section| section.output == it));
    (starts_with_heading && has_both == [true; 2] && sections.iter().all(is_filled))
        .then(|| rows(sections, draft))
}

fn rows<'a>(mut sections: Vec<Section<'a>>, mut draft: Draft<'a>) -> Result<Draft<'a>, Doubt<'a>> {
    let lines = || sections.iter().flat_map(|section| &section.lines);
    let is_value = |line: &Line<'a>| comment::starts_with_value(line.text);
    let values = lines().filter(|line| is_value(line)).count();
    let remarks = lines().filter(|line| words::is_remark(line.text)).count();
    let (are_values, are_sentences) = (
        lines().all(|line| is_value(line) || words::is_remark(line.text)) && values > 0,
        4 * remarks > lines().count(),
    );
    for Section { lines, .. } in &mut sections {
        if are_values {
            draft.spare.extend(lines.extract_if(.., |line| !is_value(line)));
        } else if let Some(line) = lines.iter().find(|line| {
            !is_value(line)
                && words::is_remark(line.text)
                && (!are_sentences || line.text.ends_with(':'))
        }) {
            return Err(Doubt::between(line.text, "an input", "a comment", HELP));
        }
        // Lines that are values by themselves are not the rows of a grid.
        let is_whole =
            |line: &Line<'a>| line.text.starts_with(['"', '[', '(', '{']) && is_value(line);
        let paragraphs = Vec::from_iter(lines.chunk_by(|_, next| !next.starts_paragraph));
        if paragraphs.len() > 1
            && let Some(tall) =
                paragraphs.iter().find(|lines| lines.len() > 1 && !lines.iter().all(is_whole))
        {
            return Err(Doubt::between(tall[0].text, "an input", "the first line of one", HELP));
        }
    }
    let are_lists = lists_of_inputs(&sections)?;
    for Section { output, lines } in &sections {
        for line in lines {
            if are_lists {
                numbers::visit(line.text, |number| {
                    draft.push_within_limit(Row::new(line, number, output))
                });
            } else {
                draft.rows.push(Row::new(line, line.text, output));
            }
        }
    }
    Ok(draft)
}

/// Whether each section is one run of numbers, each of which is an input.
fn lists_of_inputs<'a>(sections: &[Section<'a>]) -> Result<bool, Doubt<'a>> {
    let is_run = |section: &Section<'a>| {
        section.lines.iter().rev().skip(1).all(|line| line.text.ends_with(','))
    };
    let has_several = |line: &&Line<'a>| match numbers::shape(line.text) {
        Some(shape) => shape.count > 1,
        None => line.text.contains(", "),
    };
    let runs = sections.iter().filter(|section| is_run(section));
    let Some(line) = runs.flat_map(|section| &section.lines).find(has_several) else {
        return Ok(false);
    };
    let lines = || sections.iter().flat_map(|section| &section.lines);
    let shapes: Option<Vec<_>> =
        lines().map(|line| numbers::shape(line.text).filter(|it| it.depth == 0)).collect();
    let is_long = shapes.is_some_and(|all| all.iter().any(|shape| shape.count >= FEWEST_IN_LINE));
    let tall =
        || sections.iter().filter(|section| !is_run(section)).flat_map(|section| &section.lines);
    if is_long && sections.iter().all(is_run) {
        Ok(true)
    } else if tall().any(|line| has_several(&line)) {
        Ok(false)
    } else {
        Err(Doubt::between(line.text, "one input", "several", HELP))
    }
}
