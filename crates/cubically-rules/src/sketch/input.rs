//! The ways to read the inputs of some cases: a few numbers, and then perhaps a list or a text.

use oddball_cubically_ir::range::Range;
use oddball_cubically_ir::statements::{Items, number};

use crate::term::Input;

/// More numbers than this are a list, even if every case has as many.
const MAX_NUMBERS: usize = 6;
/// So many may be one.
const SHORTEST_LIST: usize = 3;

#[derive(Clone, Debug, Default)]
pub(super) struct Reading {
    /// The range of each number on each of the first lines.
    pub(super) lines: Vec<Vec<Range>>,
    /// That of one more, which a space parts from the text on its line.
    pub(super) before_text: Option<Range>,
    /// What comes after them, and the range of each item.
    pub(super) items: Option<(Items, Range)>,
    /// Whether to assert that there is an item. Telling an empty line from `0` takes about 80 bytes.
    pub(super) needs_an_item: bool,
}

impl Reading {
    pub(super) fn arguments(&self) -> usize {
        self.lines.iter().map(Vec::len).sum::<usize>() + usize::from(self.before_text.is_some())
    }

    pub(super) fn has_text(&self) -> bool {
        self.items.is_some_and(|(items, _)| !items.are_numbers())
    }
}

/// Each with what it makes of every input. One number is also read as a text, unless the output is one
/// number too: a term has its own loops over digits.
pub(super) fn readings(inputs: &[&[u8]], prints_one_number: bool) -> Vec<(Reading, Vec<Input>)> {
    let lines = |input| Vec::from_iter(<[u8]>::split_inclusive(input, |&byte| byte == b'\n'));
    let lines = Vec::from_iter(inputs.iter().copied().map(lines));
    // The count of numbers on each line, for as long as all inputs agree on it.
    let (mut counts, mut room) = (Vec::new(), MAX_NUMBERS);
    let count = |lines: &Vec<&[u8]>, at: usize| Some(numbers(lines.get(at)?)?.len());
    while let Some(next) = count(&lines[0], counts.len()).filter(|next| (1..=room).contains(next))
        && lines.iter().all(|lines| count(lines, counts.len()) == Some(next))
    {
        counts.push(next);
        room -= next;
    }
    // The last lines may be a list that happens to have one length.
    let is_list = |&at: &usize| counts[at..].iter().sum::<usize>() >= SHORTEST_LIST;
    let fewer =
        [counts.len().saturating_sub(1), 0].into_iter().find(is_list).map(|at| &counts[..at]);
    let all = [&counts[..]].into_iter().chain(fewer).map(|counts| reading(counts, &lines, false));
    let digits = (counts == [1] && !prints_one_number).then(|| reading(&[], &lines, true));
    let all = all.chain(digits).flatten();
    all.flat_map(|it| with_number_before_text(&it).into_iter().chain([it])).collect()
}

/// The same with one more number, if every text starts with one and a space.
fn with_number_before_text(
    (reading, inputs): &(Reading, Vec<Input>),
) -> Option<(Reading, Vec<Input>)> {
    let at = reading.arguments();
    (at < MAX_NUMBERS && reading.has_text()).then_some(())?;
    let split = |input: &Input| {
        let text = Vec::from_iter(input.items.iter().map(|&byte| byte as u8));
        let (space, mut frame) = (text.iter().position(|&byte| byte == b' ')?, input.frame);
        frame[at] = number(&text[..space]).filter(|_| text[0].is_ascii_digit())?;
        Some(Input { frame, items: input.items[space + 1..].into() })
    };
    let inputs = inputs.iter().map(split).collect::<Option<Vec<_>>>()?;
    let before_text = Some(widened(inputs.iter().map(|input| input.frame[at]).chain([0])));
    Some((Reading { before_text, ..reading.clone() }, inputs))
}

/// It takes so many numbers from each of the first lines.
fn reading(
    counts: &[usize],
    inputs: &[Vec<&[u8]>],
    is_text: bool,
) -> Option<(Reading, Vec<Input>)> {
    let rests = || inputs.iter().map(|lines| &lines[counts.len()..]);
    let are_numbers = !is_text && rests().flatten().all(|line| numbers(line).is_some());
    let items = match (rests().all(|rest| rest.len() == 1), are_numbers) {
        (true, true) => Items::LineNumbers,
        (true, false) => Items::LineBytes,
        (false, true) => Items::AllNumbers,
        (false, false) => Items::AllBytes,
    };
    let read = |lines: &Vec<&[u8]>| {
        let (first, rest) = lines.split_at(counts.len());
        let all_numbers =
            |lines: &[&[u8]]| Vec::from_iter(lines.iter().filter_map(|it| numbers(it)).flatten());
        let bytes = |text: &[u8]| text.iter().copied().map(i32::from).collect();
        let items = match items {
            Items::LineBytes => bytes(without_end(rest[0])),
            Items::AllBytes => bytes(&rest.concat()),
            _ => all_numbers(rest).into(),
        };
        Input { items, ..Input::of(&all_numbers(first)) }
    };
    let all = Vec::from_iter(inputs.iter().map(read));
    let is_signed = all.iter().any(|input| input.frame.iter().any(|&it| it < 0));
    let mut ranges = (0..).map(|at| {
        let values = || all.iter().map(|input| input.frame[at]);
        // Only a case with 1 suggests that the numbers start there.
        let least = if is_signed { -1 } else { values().any(|it| it == 1).into() };
        widened(values().chain([least]))
    });
    let lines = counts.iter().map(|&count| ranges.by_ref().take(count).collect()).collect();
    let values = || all.iter().flat_map(|input| input.items.iter().copied());
    let range = if are_numbers { widened(values()) } else { Range::ALL };
    let needs_an_item = items == Items::LineNumbers
        && range.contains(0)
        && all.iter().all(|input| !input.items.is_empty());
    let items = values().next().map(|_| (items, range));
    let reading = Reading { lines, before_text: None, items, needs_an_item };
    (reading.items.is_some() || !counts.is_empty()).then_some((reading, all))
}

/// A round range that holds twice the values, since a challenge's inputs go beyond its tests'.
fn widened(values: impl Iterator<Item = i32>) -> Range {
    let ends = |(least, most): (i32, i64), it: i32| (least.min(it), most.max(i64::from(it).abs()));
    let (least, most) = values.fold((1, 1), ends);
    let bound = 10_i64.pow((2 * most).ilog10() + 1);
    Range::clamped(if least < 0 { -bound } else { least.into() }, bound)
}

fn without_end(line: &[u8]) -> &[u8] {
    line.strip_suffix(b"\n").unwrap_or(line)
}

fn numbers(line: &[u8]) -> Option<Vec<i32>> {
    match without_end(line) {
        [] => Some(Vec::new()),
        line => line.split(|&byte| byte == b' ').map(number).collect(),
    }
}
