//! Inputs under the headings `Truthy` and `Falsy`.

use crate::cases::list::draft::{Doubt, Draft, Layout};
use crate::cases::list::lines::{Kind, Line, List};
use crate::cases::list::side::Side;
use crate::cases::list::{numbers, scan, value, words};

const HELP: &str = "write each case on one line, as `input -> truthy` or `input -> falsy`";
/// Two items on the one line of a section may well be one input.
const FEWEST_IN_RUN: usize = 3;
/// So many words of one length are a run of inputs, and no sentence.
const WORDS_ALIKE: usize = 8;
/// A longer line is no name of a property.
const LONGEST_PROPERTY: usize = 40;

struct Section<'a> {
    output: &'static str,
    lines: Vec<Line<'a>>,
}

impl<'a> Section<'a> {
    fn paragraphs(&self) -> impl Iterator<Item = &[Line<'a>]> {
        self.lines.chunk_by(|_, next| !next.starts_paragraph)
    }
}

/// The truth that a line gives to the inputs after it, and those that it has itself.
fn heading(line: &str) -> Option<(bool, &str)> {
    let inline = line.split_once(':').filter(|(_, rest)| value::is_value(scan::trim(rest)));
    let (name, rest) = inline.unwrap_or((line, ""));
    Some((words::heading_truth(name)?, scan::trim(rest)))
}

pub(super) fn read<'a>(list: &List<'a>) -> Option<Draft<'a>> {
    let mut draft = Draft::new(Layout::Sections);
    let mut sections = Vec::<Section<'a>>::new();
    // The first line may name a property, which a later one denies.
    let is_name = |it: &&Line<'a>| it.text.len() <= LONGEST_PROPERTY && it.kind > Kind::Data;
    let is_denied = |it: &&Line<'a>| list.content().any(|line| words::denies(line.text, it.text));
    let first = list.content().find(|line| line.kind != Kind::Sentence);
    let property = first.filter(is_name).filter(is_denied);
    let by_property = |line: &Line<'a>| {
        let property = property.filter(|_| line.kind > Kind::Data)?.text;
        (line.text == property || words::denies(line.text, property))
            .then_some((line.text == property, ""))
    };
    (property.is_some() || list.preface().any(|line| heading(line.text).is_some())).then_some(())?;
    for line in &list.lines {
        match (heading(line.text).or_else(|| by_property(line)), sections.last_mut()) {
            (Some((truth, rest)), _) => {
                let inline =
                    (!rest.is_empty()).then_some(Line { text: rest, kind: Kind::Data, ..*line });
                let output = if truth { "truthy" } else { "falsy" };
                sections.push(Section { output, lines: Vec::from_iter(inline) });
            }
            (None, Some(section)) if line.kind != Kind::Decoration => section.lines.push(*line),
            // A word for true that follows its input is an output.
            (None, None) if line.kind == Kind::Data => return None,
            (None, _) => draft.spare.push(*line),
        }
    }
    let has = |output| sections.iter().any(|section| section.output == output);
    (has("truthy") && has("falsy") && sections.iter().all(|it| !it.lines.is_empty()))
        .then_some(())?;
    remove_prose(&mut sections, &mut draft);
    let first = sections[0].lines.first().filter(|line| !has_value(line));
    if let Some(line) = first.filter(|line| words::names_input(words::split_first(line.text).0)) {
        draft.question(Doubt::between(line.text, "an input", "a header", HELP));
    }
    add_rows(list, &sections, &mut draft);
    Some(draft)
}

fn has_value(line: &Line<'_>) -> bool {
    Side::new(line.text).starts_with_value()
}

fn remove_prose<'a>(sections: &mut [Section<'a>], draft: &mut Draft<'a>) {
    let lines = || sections.iter().flat_map(|section| &section.lines);
    let is_prose = |line: &Line<'a>| line.kind >= Kind::Sentence && !has_value(line);
    let (all, prose) = (lines().count(), lines().filter(|line| is_prose(line)).count());
    // Where few inputs are texts, prose stands out. Where many are sentences, only a heading does.
    let is_text = |line: &&Line<'a>| !is_prose(line) && !has_value(line);
    if prose < all && !lines().any(|line| is_text(&line)) {
        for section in sections {
            draft.spare.extend(section.lines.extract_if(.., |line| is_prose(line)));
        }
    } else if let Some(line) =
        lines().find(|it| is_prose(it) && (4 * prose <= all || it.text.ends_with(':')))
    {
        draft.question(Doubt::between(line.text, "an input", "a comment", HELP));
    }
}

/// The inputs of all sections are items in a run, or paragraphs, or lines.
fn add_rows<'a>(list: &List<'a>, sections: &[Section<'a>], draft: &mut Draft<'a>) {
    let is_run =
        |section: &Section<'a>| section.lines.iter().rev().skip(1).all(|it| it.text.ends_with(','));
    let has_several = |line: &&Line<'a>| items(line.text).nth(1).is_some();
    let (runs, others): (Vec<_>, Vec<_>) = sections.iter().partition(|section| is_run(section));
    let in_runs = || runs.iter().flat_map(|section| &section.lines);
    let is_item = |item: &str| value::is_value(item) || !item.contains(' ');
    let are_runs = others.is_empty()
        && in_runs().all(|line| items(line.text).all(is_item))
        && in_runs().any(|line| items(line.text).nth(FEWEST_IN_RUN - 1).is_some());
    let has_lists = others.iter().flat_map(|it| &it.lines).any(|line| has_several(&line));
    let in_doubt = in_runs().find(has_several).filter(|_| !are_runs && !has_lists);
    let is_spaced_run = |line: &&Line<'a>| {
        let lengths = Vec::from_iter(line.text.split(' ').take(WORDS_ALIKE).map(str::len));
        lengths == [lengths[0]; WORDS_ALIKE] && words::count(line.text) > 0 && !has_several(line)
    };
    let mut lines = sections.iter().flat_map(|section| &section.lines);
    if let Some(line) = in_doubt.or_else(|| lines.find(is_spaced_run)) {
        draft.question(Doubt::between(line.text, "one input", "several", HELP));
    }
    let count = |line: &Line<'a>| numbers::shape(line.text).map(|it| it.count).filter(|&it| it > 1);
    let width = |line: &Line<'a>| count(line).unwrap_or_else(|| line.text.chars().count());
    let is_grid = |lines: &[Line<'a>]| lines.iter().all(|line| width(line) == width(&lines[0]));
    // Lines that are values by themselves are not the rows of a grid.
    let is_whole = |it: &Line<'a>| it.text.starts_with(['"', '[', '(', '{']) && has_value(it);
    let is_tall = |lines: &&[Line<'a>]| lines.len() > 1 && !lines.iter().all(is_whole);
    let parted = || sections.iter().filter(|section| section.paragraphs().nth(1).is_some());
    let tall = parted().flat_map(Section::paragraphs).find(is_tall).filter(|_| !are_runs);
    let are_grids = tall.is_some()
        && parted().count() == sections.len()
        && sections.iter().flat_map(Section::paragraphs).all(is_grid);
    if let Some(lines) = tall.filter(|_| !are_grids) {
        draft.question(Doubt::between(lines[0].text, "an input", "the first line of one", HELP));
    }
    for Section { output, lines } in sections {
        for lines in lines.chunk_by(|_, next| are_grids && !next.starts_paragraph) {
            let (first, last) = (&lines[0], &lines[lines.len() - 1]);
            match are_runs {
                true => items(first.text).for_each(|item| draft.push(first, item, output)),
                false => draft.push(first, list.join(first.text, last.text), output),
            }
        }
    }
}

/// The parts of a line between its commas, or its numbers if it has only spaces between them.
fn items(line: &str) -> impl Iterator<Item = &str> {
    let is_spaced = !line.contains(',')
        && numbers::shape(line).is_some_and(|it| it.depth == 0)
        && !words::has_letter(line);
    let signs = scan::signs(line, move |rest| match is_spaced {
        true => Some(scan::gap_length(rest)).filter(|&gap| gap > 0),
        false => rest.starts_with(',').then_some(1),
    });
    scan::split(line, signs).filter(|item| !item.is_empty() && *item != "...")
}
