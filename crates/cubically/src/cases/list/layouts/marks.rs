//! Makes rows of a list, given which lines mark an input or an output. The lines between them are
//! the sides that the marks lack, or else are spare.

use super::header;
use crate::cases::list::draft::{Doubt, Draft, Layout, Row, WRITE_ARROWS};
use crate::cases::list::lines::{self, Kind, Line, List};
use crate::cases::list::side::Side;
use crate::cases::list::value::{self, Value};
use crate::cases::list::{numbers, words};

pub(super) const NO_OUTPUT: &str = "expected an output for this input";

/// The sides that start on a line. One that is empty may go on below.
#[derive(Clone, Copy)]
pub(super) enum Mark<'a> {
    Input(&'a str),
    Output(&'a str),
    Both(&'a str, &'a str),
}

/// What a layout makes of a line. The line may have its mark and yet be in doubt.
pub(super) type Marked<'a> = Option<Result<Mark<'a>, Doubt<'a>>>;

pub(super) fn read<'a>(
    list: &List<'a>,
    layout: Layout,
    mark: impl Fn(&Line<'a>) -> Marked<'a>,
) -> Option<Draft<'a>> {
    list.preface().find_map(&mark).map(drop)?;
    let mut draft = Draft::new(layout);
    let mut marks = Vec::new();
    for (at, line) in list.lines.iter().enumerate().filter(|it| it.1.kind != Kind::Decoration) {
        match mark(line) {
            Some(Ok(mark)) => marks.push((at, mark)),
            Some(Err(doubt)) => {
                draft.question(doubt);
                marks.push((at, Mark::Both(line.text, "0")));
            }
            None => {}
        }
    }
    let outputs = marks.iter().filter(|it| matches!(it.1, Mark::Output(_))).count();
    let is_apart = |line: &Line<'a>| line.starts_paragraph || line.kind >= Kind::Sentence;
    let are_apart = marks.iter().all(|it| list.lines.get(it.0 + 1).is_none_or(is_apart));
    let mut builder = Builder {
        list,
        draft,
        free: &list.lines[..marks[0].0],
        open: None,
        is_by_lines: marks.iter().any(|it| matches!(it.1, Mark::Both(_, out) if !out.is_empty())),
        needs_marks: layout == Layout::Labels && outputs > 0 && outputs < marks.len(),
        has_paragraphs: marks.len() > 1 && are_apart && layout == Layout::Arrows,
    };
    for (index, &(at, mark)) in marks.iter().enumerate() {
        let next = marks.get(index + 1);
        let below = &list.lines[at + 1..next.map_or(list.lines.len(), |next| next.0)];
        let has_sequel = matches!(next, Some((_, Mark::Output(_))));
        builder.add(&list.lines[at], mark, below, has_sequel);
    }
    builder.give_up_free();
    let mut draft = builder.draft;
    if !list.is_typed && layout != Layout::Labels {
        header::remove(&mut draft);
    }
    Some(draft)
}

struct Builder<'l, 'a> {
    list: &'l List<'a>,
    draft: Draft<'a>,
    /// The lines since the last mark that have no place yet.
    free: &'l [Line<'a>],
    /// An input that waits for the mark of its output.
    open: Option<(Line<'a>, &'a str)>,
    /// Whether some case is whole on one line. Another may then be broken in two, but is no picture.
    is_by_lines: bool,
    /// Whether the list marks both sides, so that no case can do without either mark.
    needs_marks: bool,
    /// Whether each arrow ends its paragraph, so that the lines above it may be of its input.
    has_paragraphs: bool,
}

impl<'l, 'a> Builder<'l, 'a> {
    /// A mark `has_sequel` if the next is that of an output.
    fn add(&mut self, line: &Line<'a>, mark: Mark<'a>, below: &'l [Line<'a>], has_sequel: bool) {
        let is_by_arrows = self.draft.layout == Layout::Arrows;
        let (first, input) = match mark {
            Mark::Input(input) => (*line, input),
            Mark::Both(input, _) => self.grid(line, input).unwrap_or((*line, input)),
            Mark::Output(_) => self.open.take().or_else(|| self.above(line)).unwrap_or_else(|| {
                if !is_by_arrows {
                    self.fault(line, "expected an input before this output");
                }
                (*line, "")
            }),
        };
        self.give_up_free();
        self.free = below;
        let output = match mark {
            Mark::Input(_) if has_sequel => {
                self.open = Some((first, self.below(input, false)));
                let is_aside = |it: &Line<'a>| it.kind == Kind::Caption && it.text.starts_with('(');
                let mut left = self.free.iter().take_while(|it| !words::starts_as_note(it.text));
                if let Some(next) = left.find(|it| it.kind != Kind::Decoration && !is_aside(it)) {
                    self.question(next, "more of the input");
                }
                return;
            }
            Mark::Input(_) => {
                let output = if self.needs_marks { "" } else { self.below("", false) };
                if output.is_empty() {
                    return self.fault(line, NO_OUTPUT);
                }
                output
            }
            Mark::Output(output) | Mark::Both(_, output) => self.below(output, has_sequel),
        };
        // A challenge may end with an input whose output it keeps to itself.
        let is_last = self.list.lines.last().is_some_and(|last| last.number == line.number);
        let is_odd = |row: &Row<'a>| row.output.is_tall() || self.needs_marks && !input.is_empty();
        if output.is_empty()
            && is_last
            && !self.list.is_typed
            && self.draft.rows.last().is_some_and(is_odd)
        {
            let help = r#"write `""` for an empty output, or leave the case out"#;
            let (empty, missing) = ("a case with an empty output", "one whose output is missing");
            self.draft.question(Doubt::between(line.text, empty, missing, help));
        }
        self.draft.push(&first, input, output);
    }

    /// The side that starts with the `rest` of a line, or if that is empty with the next paragraph.
    fn below(&mut self, rest: &'a str, precedes_input: bool) -> &'a str {
        if self.list.is_typed {
            return rest;
        } else if let Some(whole) = self.hanging(rest) {
            return whole;
        } else if !rest.is_empty() && !self.needs_marks && !rest.ends_with(',') {
            return rest;
        }
        let free = self.free;
        let is_fenced =
            rest.is_empty() && free.first().is_some_and(|it| it.text.starts_with("```"));
        let (fence, free) = free.split_at(usize::from(is_fenced));
        let (start, more) = match free {
            more if !rest.is_empty() => (rest, more),
            [top, more @ ..] if self.may_take(top, top.starts_paragraph) => (top.text, more),
            _ => return rest,
        };
        let is_value = Side::new(start).starts_with_value();
        let is_prose = words::count(start) > 1;
        // A picture goes on after an empty line, or with dots, if it is drawn with the same marks.
        let is_open = rest.is_empty() && !is_value && (self.needs_marks || !precedes_input);
        let is_drawn = |line: &Line<'a>| {
            let whole = self.list.join(start, line.text);
            let above = words::start(&whole[..whole.len() - line.text.len()]);
            let marks = words::start(line.text).chars().filter(|&c| c != ' ');
            2 * marks.clone().filter(|&c| above.contains(c)).count() > marks.count()
        };
        let goes_on = |line: &&Line<'a>| match line.kind {
            _ if line.is_break => false,
            Kind::Data if line.starts_paragraph => is_open && !self.is_by_lines && is_drawn(line),
            _ if line.starts_paragraph => false,
            Kind::Data => true,
            _ if !rest.is_empty() => false,
            Kind::Words => !is_value || words::count(line.text) < 2,
            Kind::Sentence | Kind::Caption => is_prose && !is_value,
            Kind::Decoration => !is_value && (lines::is_rule(line.text) || is_drawn(line)),
        };
        let count = match more.iter().take_while(goes_on).count() {
            1 if precedes_input && more.len() == 1 && !self.needs_marks => 0,
            count => count,
        };
        let (more, after) = more.split_at(count);
        self.draft.spare.extend(fence);
        self.free = after;
        let Some((last, others)) = more.split_last() else {
            return if rest.is_empty() { self.list.join(start, start) } else { rest };
        };
        let whole = self.list.join(start, last.text);
        // Only numbers go on after the rest of a line, or in a list of lines. A name among bare
        // numbers is that of another field.
        let is_numbers = || {
            numbers::shape(whole).is_some() && words::has_letter(whole) == words::has_letter(start)
        };
        let others = others.iter().map(|line| line.text).chain([start]);
        let is_closed = self.is_by_lines || start.ends_with('"') && !last.text.contains('"');
        if (!rest.is_empty() || is_closed && is_value) && !is_numbers() || stands_out(last, others)
        {
            self.question(last, "more of the value");
        }
        whole
    }

    /// The side that starts with the `rest` of a line and goes on under its own start. Such lines may
    /// as well be other outputs or workings, so they must be a picture, or have `or` between them.
    fn hanging(&mut self, rest: &'a str) -> Option<&'a str> {
        self.free.first().filter(|it| !it.starts_paragraph && !rest.is_empty())?;
        let list = self.list;
        let (start, column) = (list.span(rest).start, list.column(rest));
        let room = list.text[..start].bytes().rev().take_while(|&byte| byte == b' ').count();
        (column > room).then_some(())?;
        let hangs = |line: &&Line<'a>| {
            let is_under = list.column(line.text) + room >= column;
            !line.starts_paragraph && !line.is_break && (is_under || line.text.starts_with("or "))
        };
        let (lines, after) = self.free.split_at(self.free.iter().take_while(hangs).count());
        let end = list.span(lines.last()?.text).end;
        let columns = || lines.iter().map(|line| list.column(line.text));
        let edge = columns().min()?.clamp(column - room, column);
        let whole = Side::new(&list.text[start - (column - edge)..end]);
        let is_drawn = |line: &str| words::count(line) < 2 && !Side::new(line).starts_with_value();
        let has_shape = !whole.text.contains(char::is_alphanumeric)
            || lines.len() > 1 && columns().zip(columns().skip(1)).any(|(one, next)| one != next);
        let is_picture = has_shape && is_drawn(rest) && lines.iter().all(|it| is_drawn(it.text));
        (is_picture || whole.value == Value::Choice).then_some(())?;
        self.free = after;
        Some(whole.indented)
    }

    /// The input that is the last paragraph before an output's mark.
    fn above(&mut self, mark: &Line<'a>) -> Option<(Line<'a>, &'a str)> {
        let free = self.free;
        let last = free.last().filter(|_| !self.needs_marks && !self.list.is_typed)?;
        self.may_take(last, mark.starts_paragraph).then_some(())?;
        let is_first = |at: &usize| free[*at].starts_paragraph || free[at - 1].is_break;
        let (before, input) = free.split_at((1..free.len()).rfind(is_first).unwrap_or(0));
        let first = &input[0];
        let follows_case = before.is_empty() && !first.starts_paragraph;
        if input.len() > 1
            && (follows_case || stands_out(first, input[1..].iter().map(|it| it.text)))
        {
            self.question(first, "the start of an input");
        }
        self.free = before;
        Some((*first, self.list.join(first.text, last.text)))
    }

    /// Whether a line next to a mark is the side that the mark lacks.
    fn may_take(&mut self, line: &Line<'a>, is_apart: bool) -> bool {
        let is_by_lines = self.is_by_lines && self.draft.layout != Layout::Labels;
        let is_wordy = matches!(line.kind, Kind::Words | Kind::Sentence);
        if is_by_lines && !is_apart && is_wordy && !value::is_value(line.text) {
            self.question(line, "one side of a case");
        }
        !line.is_break && (!is_by_lines || !is_apart && line.kind < Kind::Caption)
    }

    /// The input whose last row is on the line of the mark, and whose other rows are above it.
    fn grid(&mut self, mark: &Line<'a>, row: &'a str) -> Option<(Line<'a>, &'a str)> {
        (self.has_paragraphs && !mark.starts_paragraph).then_some(())?;
        let (before, rows) =
            self.free.split_at(self.free.iter().rposition(|it| it.starts_paragraph)?);
        // A longer line would hold part of the output too.
        let width = |text: &str| text.chars().count();
        let is_like = |line: &Line<'a>| match value::is_value(row) {
            true => value::is_value(line.text) && width(line.text) <= width(row) + 1,
            false => width(line.text) == width(row),
        };
        rows.iter().all(is_like).then_some(())?;
        self.free = before;
        Some((rows[0], self.list.join(rows[0].text, row)))
    }

    /// Where each side has a label, an explanation goes on to the next one.
    fn give_up_free(&mut self) {
        let free = std::mem::take(&mut self.free);
        let is_note = |line: &Line<'a>| self.needs_marks && words::starts_as_note(line.text);
        let (spare, note) = free.split_at(free.iter().position(is_note).unwrap_or(free.len()));
        self.draft.spare.extend(spare);
        self.draft.passed_over.extend(note.iter().map(|line| line.number));
    }

    fn question(&mut self, line: &Line<'a>, reading: &str) {
        self.draft.question(Doubt::between(line.text, reading, "a comment", WRITE_ARROWS));
    }

    fn fault(&mut self, line: &Line<'a>, message: &str) {
        self.draft.fault(Doubt::new(line.text, message, WRITE_ARROWS));
    }
}

/// Whether the line at an edge of a picture is a rule, a caption or words, and no other line is.
fn stands_out<'a>(edge: &Line<'a>, others: impl Iterator<Item = &'a str> + Clone) -> bool {
    let tests: [fn(&str) -> bool; 5] = [
        lines::is_rule,
        words::is_sentence,
        |line| words::count(line) > 0 && (words::is_caption(line) || words::is_comment(line)),
        |line| words::count(line) > 1,
        words::has_letter,
    ];
    // A rule between cases is one stroke over and over, which is a dash or no mark of the picture.
    let is_rule_of = |stroke: char| {
        let is_own = !"-=".contains(stroke) && others.clone().any(|line| line.contains(stroke));
        edge.text != "|" && edge.text.chars().all(|it| it == stroke || it == ' ') && !is_own
    };
    let is_drawn = match edge.kind {
        Kind::Data => true,
        Kind::Decoration if !edge.text.chars().next().is_some_and(is_rule_of) => true,
        _ => edge.text.contains("   "),
    };
    !is_drawn && tests.iter().any(|test| test(edge.text) && !others.clone().any(test))
}
