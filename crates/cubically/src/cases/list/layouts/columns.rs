//! Columns, separated by bars, tabs, gaps, or commas.

use std::ops::Range;

use super::header::is_name;
use super::marks::{self, Mark, Marked};
use super::signs::is_in_comment;
use crate::cases::list::draft::{Doubt, Draft, Layout, Row, WRITE_ARROWS};
use crate::cases::list::lines::{Kind, Line, List};
use crate::cases::list::scan::{self, BARS};
use crate::cases::list::side::Side;
use crate::cases::list::value::{self, Value};
use crate::cases::list::{numbers, words};

/// A line with more fields than this is a list, and no row of a table.
const MAX_FIELDS: usize = 16;
/// So many rows of bare texts in line with each other are no accident.
const ENOUGH_TEXTS: usize = 3;
const HELP: &str = "write each case as `input -> output`, or head the columns `input` and `output`";

#[derive(Clone, Copy, PartialEq)]
enum Divider {
    Bar,
    Tab,
    /// Several spaces. A row whose fields fill their columns has single ones.
    Gap,
    Space,
    Comma(char),
}

/// The first divider that explains the list, or else the one that comes nearest.
pub(super) fn read<'a>(list: &List<'a>) -> Option<Draft<'a>> {
    use Divider::{Bar, Comma, Gap, Space, Tab};
    let mut drafts = Vec::new();
    let dividers = [Bar, Tab, Gap, Space, Comma(';'), Comma(',')];
    for table in dividers.into_iter().filter_map(|divider| Table::new(list, divider)) {
        let Some(draft) = table.draft(list) else { continue };
        // Single spaces, counted by a header, can settle what wider gaps left in doubt.
        let is_settled = table.divider == Space && table.width() > 2
            || drafts.iter().all(|it: &Draft<'a>| it.misfits() > 0);
        if draft.misfits() == 0 && draft.doubt.is_none() && is_settled {
            return Some(draft);
        }
        drafts.push(draft);
    }
    drafts.into_iter().min_by_key(Draft::misfits)
}

impl Divider {
    /// Where a line is parted, up to once too often.
    fn find(self, line: &str) -> Vec<Range<usize>> {
        let signs = scan::signs(line, |rest| match self {
            Divider::Bar => rest.strip_prefix(BARS).map(|after| rest.len() - after.len()),
            Divider::Comma(comma) => rest.starts_with(comma).then_some(1),
            _ => Some(scan::gap_length(rest)).filter(|&gap| gap > 0),
        });
        let divides = |at: &Range<usize>| match self {
            Divider::Tab => line[at.clone()].contains('\t'),
            Divider::Gap | Divider::Space if line[..at.start].ends_with(',') => false,
            Divider::Gap => scan::is_wide(&line[at.clone()]),
            _ => true,
        };
        signs.filter(divides).take(MAX_FIELDS).collect()
    }

    /// A line without what is round all its fields: bars, or the brackets of a pair or a call.
    fn inside<'a>(self, line: &Line<'a>) -> &'a str {
        let (text, bare) = (line.text, line.text.trim_end_matches([',', ';']));
        let is_pair = || bare.starts_with('(') && scan::is_one_group(bare);
        let inside = match self {
            Divider::Bar => text.strip_prefix(BARS).and_then(|it| it.strip_suffix(BARS)),
            Divider::Comma(_) if is_pair() => value::placeholder(bare),
            Divider::Comma(_) => value::call(bare).map(|call| call.1),
            _ => None,
        };
        inside.map_or(line.text, scan::trim)
    }
}

struct Table<'a> {
    divider: Divider,
    /// The line above the first row, with a name for each column.
    header: Option<(Line<'a>, Vec<&'a str>)>,
    /// How many columns are the input.
    inputs: usize,
    /// The column of the output, from 0. Any other columns explain it.
    output: usize,
    /// Whether the header leaves no doubt of that.
    is_clear: bool,
}

impl<'a> Table<'a> {
    fn new(list: &List<'a>, divider: Divider) -> Option<Table<'a>> {
        let fields = |line: &Line<'a>, divider: Divider| {
            let text = divider.inside(line);
            Vec::from_iter(scan::split(text, divider.find(text).into_iter()))
        };
        let rows =
            list.preface().filter(|line| line.kind < Kind::Sentence || divider != Divider::Space);
        let rows = rows.map(|line| (line, fields(line, divider)));
        let parted = Vec::from_iter(rows.filter(|it| it.1.len() > 1));
        let are_names = |fields: &[&'a str]| fields.iter().all(|field| is_name(&Side::new(field)));
        let (first, row) = parted.iter().find(|it| !are_names(&it.1)).or(parted.get(1))?;
        let above = list.preface().take_while(|line| line.number < first.number);
        let header = above.filter_map(|line| {
            let all = [divider, Divider::Gap, Divider::Space, Divider::Comma(',')];
            let all = all.map(|it| fields(line, it));
            let is_prose = line.kind == Kind::Sentence && divider == Divider::Space;
            let is_firm = matches!(divider, Divider::Bar | Divider::Tab | Divider::Gap);
            let whole = all.iter().find(|names| names.len() == row.len() && !is_prose);
            let names = whole.or((is_firm && all[0].len() > 2).then_some(&all[0]))?;
            are_names(names).then(|| (*line, names.clone()))
        });
        let header = header.last();
        // With no header, commas may part the numbers of one side.
        let is_pair = |(line, fields): &(&Line<'a>, Vec<&str>)| {
            let is_one = numbers::has_thousands(line.text, |c| c == ',');
            fields.len() == 2 && !line.starts_paragraph && !is_one
        };
        let are_pairs = parted.len() > ENOUGH_TEXTS && parted[2..].iter().all(is_pair);
        (header.is_some() || are_pairs || !matches!(divider, Divider::Comma(_))).then_some(())?;
        let (inputs, output, is_clear) = header.as_ref().map_or((1, 1, true), |it| roles(&it.1));
        Some(Table { divider, header, inputs, output, is_clear })
    }

    fn width(&self) -> usize {
        self.header.as_ref().map_or(2, |(_, names)| names.len())
    }

    fn draft(&self, list: &List<'a>) -> Option<Draft<'a>> {
        let header = self.header.as_ref().filter(|_| self.width() > 2).map(|(line, _)| *line);
        let is_header = |line: &Line<'a>| header.is_some_and(|it| it.text == line.text);
        let mut draft = marks::read(list, Layout::Columns, |line| {
            (!is_header(line) && header.is_none_or(|it| it.number < line.number))
                .then(|| self.mark(line))?
        })?;
        let is_above =
            |line: &mut Line<'a>| self.header.as_ref().is_some_and(|it| it.0.text == line.text);
        draft.passed_over.extend(draft.spare.extract_if(.., is_above).map(|line| line.number));
        if let Some(header) = header.filter(|_| !self.is_clear) {
            draft.doubt = Some(too_many(header.text, self.width()));
        }
        for row in draft.rows.iter_mut().filter(|_| self.inputs > 1) {
            row.input.value = match row.input.text.split(BARS).all(is_numbers) {
                true => Value::Numbers(numbers::Shape::default()),
                false => Value::Fields,
            };
        }
        let hangs = |two: &&[Row<'a>]| {
            let [above, input] = [two[0].input.text, two[1].input.text];
            list.column(input) > list.column(above) + above.chars().count()
        };
        if let Some(line) = draft.rows.windows(2).find(hangs).map(|two| two[1].line.text) {
            draft.question(Doubt::between(line, "a case", "more of the one above", WRITE_ARROWS));
        }
        let rows = &draft.rows;
        let start = |row: &Row<'a>| list.column(row.output.text);
        let is_aligned = self.divider != Divider::Space
            && rows.len() >= ENOUGH_TEXTS
            // Each could be a whole case, with a comment beside it.
            && !rows.iter().all(|row| row.input.text.contains(" = "))
            && rows.iter().all(|row| row.line.text.contains(char::is_alphanumeric))
            && rows.iter().all(|row| self.divider == Divider::Tab || start(row) == start(&rows[0]));
        let has_header = !draft.passed_over.is_empty();
        let (has_inputs, has_outputs) = draft.has_values();
        let is_table = match self.divider {
            Divider::Space | Divider::Comma(_) => has_outputs || has_header && has_inputs,
            _ => has_header || is_aligned || has_outputs || has_inputs,
        };
        (is_table && rows.len() + usize::from(has_header) > 1).then_some(draft)
    }

    fn mark(&self, line: &Line<'a>) -> Marked<'a> {
        let text = self.divider.inside(line);
        let (mut divider, mut at) = (self.divider, self.divider.find(text));
        if divider == Divider::Gap && at.len() + 1 < self.width() {
            let spaces = Divider::Space.find(text);
            if at.len() < self.output || spaces.len() + 1 == self.width() {
                (divider, at) = (Divider::Space, spaces);
            }
        }
        // A truth value in the last column is the output, however many others there are.
        let last = at.last().map_or("", |it| scan::trim(&text[it.end..]));
        if self.header.is_none() && words::truth(last).is_some() {
            at.drain(..at.len() - 1);
        }
        let middle = at.get(self.output - 1)?;
        let has_remarks = self.output + 1 < self.width();
        let next =
            at.get(self.output).filter(|it| has_remarks || !is_in_comment(text, middle.end, it));
        let input = scan::trim(&text[..at[self.inputs - 1].start]);
        let output = scan::trim(&text[middle.end..next.map_or(text.len(), |it| it.start)]);
        let has_value = || Side::new(input).is_value() || Side::new(output).starts_with_value();
        let is_prose = || line.kind >= Kind::Sentence && next.is_some() || !has_value();
        let are_sides = [input, output].iter().all(|side| !side.is_empty() && !has_sign(side));
        (are_sides && !(divider == Divider::Space && is_prose())).then_some(())?;
        // With one space between them, the fields of an input must still be told apart.
        let is_whole = |field: &str| match value::is_value(field) {
            true => numbers::shape(field).is_none_or(|it| !it.has_ellipsis),
            false => {
                !field.is_empty() && !field.contains(|c| scan::is_space(c) || BARS.contains(&c))
            }
        };
        let is_too_wide = !has_remarks || divider == Divider::Space && at.len() >= self.width();
        if next.is_some() && is_too_wide {
            let are_values = scan::split(text, at.iter().cloned()).all(value::is_value);
            (line.kind == Kind::Data && (divider != Divider::Space || are_values))
                .then(|| Err(too_many(text, at.len() + 1)))
        } else if self.inputs > 1
            && !scan::split(text, at.iter().cloned()).take(self.inputs).all(is_whole)
        {
            let message = "expected a value or one word in each column of this input";
            (line.kind < Kind::Sentence).then(|| Err(Doubt::new(input, message, WRITE_ARROWS)))
        } else {
            Some(Ok(Mark::Both(input, output)))
        }
    }
}

fn is_numbers(field: &str) -> bool {
    numbers::shape(field).is_some()
}

/// How many of some columns are the input, which is the output, and whether their names leave no
/// doubt of it.
fn roles(names: &[&str]) -> (usize, usize, bool) {
    let is_output = |name: &&str| {
        words::names_output(name) && !words::names_input(name) || value::call(name).is_some()
    };
    let is_variable = |name: &&str| {
        let is_formula = name.starts_with(|c: char| c.is_ascii_digit())
            || name.contains(['^', '*', '/', '+', '!']);
        words::names_variable(name) && !is_formula || words::names_input(name)
    };
    let is_remark =
        |name: &&&str| words::names_remark(name) || name.starts_with('(') && words::count(name) > 1;
    let remarks = names.iter().skip(2).rev().take_while(is_remark).count();
    let output =
        names.iter().rposition(is_output).filter(|&at| at > 0).unwrap_or(names.len() - 1 - remarks);
    let is_step =
        |name: &&str| is_remark(&name) || words::is_among(name, &["binary", "conversion"]);
    let has_steps = is_output(&names[output]) && names[1..output].iter().all(is_step);
    let (inputs, last) = (&names[..if has_steps { 1 } else { output }], &names[output]);
    // In `input  digits  output` and `n  digits  output`, the middle column may be a step too.
    let are_alike = (!words::names_input(names[0])
        || inputs.iter().all(|name| words::names_input(name)))
        && (names[0].chars().nth(1).is_some() || inputs.iter().all(is_variable));
    // In `a  b  r`, the names of the input are a run of letters.
    let follows = |two: &[&str]| match (two[0].as_bytes(), two[1].as_bytes()) {
        (&[letter], &[next]) => letter + 1 == next,
        _ => false,
    };
    let is_run = inputs.windows(2).all(follows) && !follows(&names[output - 1..]);
    let is_clear = inputs.len() == 1 && !is_output(&names[0])
        || are_alike
            && !inputs.iter().any(is_output)
            && (is_output(last) || is_run || inputs.iter().all(is_variable) && !is_variable(last));
    // In `n  d(n)  prime`, the call may be a step to the last column.
    let is_last = words::names_output(last) || output + 1 + remarks >= names.len();
    (inputs.len(), output, is_clear && is_last)
}

fn too_many(place: &str, width: usize) -> Doubt<'_> {
    let [one, other] = [width - 1, 1]
        .map(|inputs| format!("{inputs} for the input and {} for the output", width - inputs));
    Doubt::new(place, format!("these {width} columns could be {one}, or {other}"), HELP)
}

/// Whether a field starts or ends with what separates the sides in another layout, or is a comment or a
/// line of a longer run.
fn has_sign(field: &str) -> bool {
    let is_sign = |word: &str| words::is_among(word, &["=", "==", ":", ">", "-", "|", "/", "//"]);
    let mut ends = [field.split(' ').next(), field.rsplit(' ').next()].into_iter().flatten();
    let is_word = |it: &str| it.ends_with(|c: char| c.is_alphanumeric() || c == ')');
    field.strip_suffix(':').is_some_and(|it| is_word(it) || value::is_value(it))
        || field.split_once(": ").is_some_and(|it| numbers::is_one(it.0) && numbers::is_one(it.1))
        || field.ends_with(',') && field.contains(", ")
        || field.starts_with("# ") && words::count(field) > 0
        || field.len() > 1 && ends.any(is_sign)
}
