//! Columns, parted by bars, tabs, wide gaps, spaces or commas.

use std::collections::BTreeMap;
use std::ops::Range;

use super::dividers::{DIVIDERS, Divider, MAX_FIELDS};
use crate::cases::list::draft::{Attempt, Doubt, Draft, Layout, Row};
use crate::cases::list::lines::{Line, List};
use crate::cases::list::{comment, numbers, value, words};

/// A table starts within so many lines.
const LONGEST_PREFACE: usize = 100;
const HELP: &str = "write each case as `input -> output`, or head the columns `input` and `output`";

/// Uses the first divider that gives every row the same number of fields, or else the one that
/// comes nearest, whose other rows are then found wanting.
pub(super) fn read<'a>(list: &List<'a>) -> Attempt<'a> {
    let mut nearest: Option<Table<'a>> = None;
    for table in DIVIDERS.into_iter().filter_map(|divider| Table::new(list, divider)) {
        if table.misfits == 0 {
            return Some(table.draft(list));
        } else if nearest.as_ref().is_none_or(|nearest| table.misfits < nearest.misfits) {
            nearest = Some(table);
        }
    }
    nearest.map(|table| table.draft(list))
}

struct Table<'a> {
    divider: Divider,
    /// The number of fields in a row.
    width: usize,
    /// How many of them are the input and the output.
    used: usize,
    /// The line of the header, and its fields.
    header: Option<(Line<'a>, Vec<&'a str>)>,
    /// Whether rows may be nothing but bare texts.
    allows_texts: bool,
    /// How many lines are neither rows nor prose.
    misfits: usize,
}

impl<'a> Table<'a> {
    fn new(list: &List<'a>, divider: Divider) -> Option<Table<'a>> {
        (divider.may_be_in(list.text) && list.content().nth(1).is_some()).then_some(())?;
        // Most dividers are ruled out by the first lines.
        let is_parted =
            |line: &Line<'a>| (2..=MAX_FIELDS).contains(&divider.fields(line.text).len());
        list.content().take(LONGEST_PREFACE).any(is_parted).then_some(())?;
        let mut widths = BTreeMap::<usize, usize>::new();
        for line in list
            .content()
            .filter(|line| !words::is_sentence(line.text) || divider != Divider::Space)
        {
            *widths.entry(divider.fields(line.text).len()).or_default() += 1;
        }
        let (&width, _) = widths.range(2..=MAX_FIELDS).max_by_key(|(_, count)| **count)?;
        let mut table =
            Table { divider, width, used: width, header: None, allows_texts: false, misfits: 0 };
        table.header = table.find_header(list);
        table.used = table.used_width();
        table.allows_texts = match divider {
            Divider::Bar | Divider::Tab | Divider::WideGap => {
                table.header.is_some() || table.is_aligned(list)
            }
            Divider::Comma | Divider::Semicolon => table.header.as_ref().map(|_| false)?,
            Divider::Space | Divider::BeforeTruth => false,
        };
        let numbers = Vec::from_iter(
            list.content().filter(|line| table.row(line).is_some()).map(|line| line.number),
        );
        let (rows, inside) = (numbers.len(), *numbers.first()?..*numbers.last()?);
        let is_note = |line: &Line<'a>| match inside.contains(&line.number) && table.allows_texts {
            true => words::is_caption(line.text),
            false => words::is_prose(line.text),
        };
        let is_misfit = |line: &&Line<'a>| {
            numbers.binary_search(&line.number).is_err() && !table.is_header(line) && !is_note(line)
        };
        table.misfits = list.content().filter(is_misfit).count();
        let fewest = if table.header.is_some() { 1 } else { 2 };
        (rows >= fewest
            && rows > 2 * table.misfits
            && 2 * rows >= list.content().count().saturating_sub(3))
        .then_some(table)
    }

    fn is_header(&self, line: &Line<'a>) -> bool {
        self.header.as_ref().is_some_and(|(header, _)| header.text == line.text)
    }

    /// The line of names that stands over the first row of values, or that names an output.
    fn find_header(&self, list: &List<'a>) -> Option<(Line<'a>, Vec<&'a str>)> {
        let mut found = None;
        for line in list.content() {
            let mut all = [self.divider, Divider::WideGap, Divider::Space]
                .map(|it| it.fields(line.text))
                .into_iter();
            let is_name = |field: &&str| {
                words::has_letter(field)
                    && !comment::starts_with_value(field)
                    && !field.starts_with('"')
            };
            let names = all
                .find(|fields| fields.len() == self.width)
                .filter(|names| names.iter().all(is_name));
            match names {
                Some(names)
                    if names.iter().any(|name| words::names_output(name))
                        && !words::is_sentence(names[0]) =>
                {
                    return Some((*line, names));
                }
                // Two lines of words are the rows of a table of texts.
                Some(_) if found.is_some() => return None,
                Some(names) => found = Some((*line, names)),
                None if words::is_prose(line.text) && self.row(line).is_none() => {}
                None => {
                    let has_values =
                        |line: &Line<'a>| self.row(line).is_some() || words::is_remark(line.text);
                    return found.filter(|(header, _): &(Line<'a>, _)| {
                        let rest = list.content().filter(|line| line.number > header.number);
                        let fields = |line: &Line<'a>| self.divider.fields(line.text);
                        let is_column_of_values = |index: usize| {
                            rest.clone().all(|line| {
                                fields(line).get(index).is_none_or(|it| value::is_value(it))
                                    || words::is_prose(line.text) && self.row(line).is_none()
                            })
                        };
                        has_values(line)
                            && (is_column_of_values(0) || is_column_of_values(self.width - 1))
                    });
                }
            }
        }
        None
    }

    /// Whether the second field of each line starts at the same place, on three lines or more.
    fn is_aligned(&self, list: &List<'a>) -> bool {
        let start = |line: &Line<'a>| {
            let second = *self.divider.fields(line.text).get(1)?;
            let before = &line.text[..list.span(second).start - list.span(line.text).start];
            Some(if self.divider == Divider::Tab { 0 } else { before.chars().count() })
        };
        let starts = Vec::from_iter(list.content().map(start));
        let is_drawn = list.content().all(|line| !line.text.contains(char::is_alphanumeric));
        starts.len() >= 3
            && !is_drawn
            && starts.iter().all(|start| start.is_some() && *start == starts[0])
    }

    /// The columns after the one that is headed as the output only explain it.
    fn used_width(&self) -> usize {
        let names = self.header.as_ref().map_or(&[][..], |(_, names)| names);
        match names.iter().rposition(|name| words::names_output(name) && !words::names_input(name))
        {
            Some(output @ 1..) => output + 1,
            _ if self.width > 2 && names.last().is_some_and(|it| words::names_remark(it)) => {
                self.width - 1
            }
            _ => self.width,
        }
    }

    /// Whether a line is parted as the rows are, by more than prose has.
    fn has_width(&self, line: &Line<'a>) -> bool {
        matches!(self.divider, Divider::Bar | Divider::Tab | Divider::WideGap)
            && !line.is_decoration
            && self.divider.fields(line.text).len() == self.width
    }

    /// The fields of a line that is a row.
    fn row(&self, line: &Line<'a>) -> Option<Vec<&'a str>> {
        let mut fields = self.divider.fields(line.text);
        // With spaces between the columns, one field too many may belong to any of them, and with one
        // too few, two may have run together.
        let is_joined = |last: &&str| last.contains(' ') && !last.ends_with([']', ')', '"']);
        if self.divider == Divider::WideGap
            && fields.len() < self.width
            && fields.last().is_some_and(is_joined)
        {
            return None;
        }
        if self.used < self.width && (self.divider != Divider::Space || fields.len() <= self.width)
        {
            fields.truncate(self.used);
        }
        (fields.len() == self.used).then_some(())?;
        let is_value = |field: &&str| comment::starts_with_value(field);
        let has_values = match self.divider {
            Divider::Space if self.header.is_none() => fields.last().is_some_and(is_value),
            _ => fields.iter().any(is_value),
        };
        let is_row = !self.is_header(line)
            && (self.allows_texts && self.header.is_some()
                || (self.allows_texts || has_values)
                    && !fields.iter().any(|field| has_sign(field)));
        is_row.then_some(fields)
    }

    /// The columns of the input, and those of the output.
    fn roles(&self, first_row: &'a str) -> Result<[Range<usize>; 2], Doubt<'a>> {
        let width = self.width;
        let doubt = |place| {
            let [one, other] = [width - 1, 1].map(|inputs| {
                format!("{inputs} for the input and {} for the output", width - inputs)
            });
            Doubt::new(place, format!("these {width} columns could be {one}, or {other}"), HELP)
        };
        let Some((header, names)) = &self.header else {
            let ends_in_truth =
                self.divider.fields(first_row).last().is_some_and(|it| words::truth(it).is_some());
            return if width == 2 || ends_in_truth {
                Ok([0..width - 1, width - 1..width])
            } else {
                Err(doubt(first_row))
            };
        };
        let end = self.used;
        let is_output = |name: &&str| {
            words::names_output(name) && !words::names_input(name) || value::call(name).is_some()
        };
        let is_input = |name: &&str| {
            let is_formula = name.starts_with(|c: char| c.is_ascii_digit())
                || name.contains(['^', '*', '/', '+', '!']);
            words::names_variable(name) && !is_formula || words::names_input(name)
        };
        let (inputs, last) = (&names[..end - 1], &names[end - 1]);
        // In `input  binary  output` and `n  binary  output`, the middle column is a step on the way.
        let are_alike =
            inputs.iter().all(|name| words::names_input(name) == words::names_input(names[0]))
                && (names[0].chars().nth(1).is_some() || inputs.iter().all(is_input));
        let is_reversed = words::names_output(names[0]) && !words::names_input(names[0])
            || value::call(names[0]).is_some_and(|(_, argument)| argument == *last);
        if is_reversed {
            Err(Doubt::new(header.text, "expected the input before the output", HELP))
        } else if end == 2
            || are_alike
                && !inputs.iter().any(is_output)
                && (is_output(last) || inputs.iter().all(is_input) && !is_input(last))
        {
            Ok([0..end - 1, end - 1..end])
        } else {
            Err(doubt(header.text))
        }
    }

    fn draft(&self, list: &List<'a>) -> Result<Draft<'a>, Doubt<'a>> {
        let first = list.content().find(|line| self.row(line).is_some());
        let last = list.content().last().map(|line| self.divider.fields(line.text));
        let has_quoted_numbers = last
            .into_iter()
            .flatten()
            .all(|field| field.starts_with('"') && numbers::is_one(field.trim_matches('"')));
        if let Some(line) = first.filter(|line| {
            let is_words = |field: &str| {
                // A spreadsheet puts a header in quotes too.
                let field = if has_quoted_numbers { field.trim_matches('"') } else { field };
                (words::count(field) > 0 || has_quoted_numbers)
                    && field.chars().all(|c| c.is_alphabetic() || " ()-,".contains(c))
            };
            self.header.is_none() && self.divider.fields(line.text).into_iter().all(is_words)
        }) {
            return Err(Doubt::between(line.text, "a header", "a case", HELP));
        }
        let [input, output] = self.roles(first.map_or("", |line| line.text))?;
        let mut draft = Draft::new(Layout::Columns);
        let header = self.header.as_ref().map_or(0, |(line, _)| line.number);
        for line in &list.lines {
            match self.row(line).filter(|_| !line.is_decoration && line.number > header) {
                Some(fields) => {
                    let inputs = &fields[input.clone()];
                    let is_numbers = |field: &&str| {
                        numbers::shape(field).is_some_and(|shape| !shape.has_ellipsis)
                            && !numbers::has_thousands(field, |c| c == ',')
                    };
                    if inputs.len() > 1 && !inputs.iter().all(is_numbers) {
                        let help = "write each case as `input -> output`, with the input as the program reads it";
                        return Err(Doubt::new(
                            line.text,
                            "expected numbers in an input of several columns",
                            help,
                        ));
                    }
                    draft.inputs.extend((inputs.len() > 1).then(|| numbers::spaced(inputs)));
                    draft.rows.push(Row::new(line, inputs[0], fields[output.start]));
                }
                None if self.is_header(line) => draft.headers.push(line.number),
                None if !draft.rows.is_empty() && self.has_width(line) => {
                    return Err(Doubt::between(
                        line.text,
                        "a case unlike the others",
                        "a comment",
                        HELP,
                    ));
                }
                None => draft.spare.push(*line),
            }
        }
        Ok(draft)
    }
}

/// Whether a field starts or ends with what parts the sides in another layout, or is a comment.
fn has_sign(field: &str) -> bool {
    let is_sign = |word: Option<&str>| matches!(word, Some("=" | "==" | ":" | ">" | "-" | "|"));
    let is_comment = field.starts_with("# ") && words::count(field) > 0;
    field.ends_with(':')
        || is_comment
        || is_sign(field.split(' ').next())
        || is_sign(field.rsplit(' ').next())
}
