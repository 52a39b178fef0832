//! Inputs like those of some cases: the same shape, numbers within their range, their characters
//! and their lengths.
//!
//! An input is cut into fields. A new one takes the fields of a case and draws each again, from what
//! the cases have at that place or, if they differ in shape, in any field of that sort.

use std::ops::RangeInclusive;

use oddball_cubically::cases::{Case, Cases};
use oddball_cubically::interpreter::Random;
use rustc_hash::FxHashSet;

/// The most inputs. It is enough for every year, and to meet a case that is one in a thousand.
const MAX_INPUTS: usize = 10_000;
/// Where there are fewer inputs than that, this many draws meet nearly all of them.
const MAX_DRAWS: usize = 8 * MAX_INPUTS;
/// The most bytes in all of them, and in all the cases that they are modelled on.
const MAX_BYTES: usize = 1 << 20;
/// The most inputs with larger numbers. Each may be slow, and a few catch most programs.
const MAX_LARGER: usize = 32;
/// A longer input has up to about a thousand items, which outlasts most counters that wrap.
const MAX_LONGER_BYTES: usize = 4000;

#[derive(Clone, Debug, PartialEq)]
enum Field {
    Number(i64),
    /// A newline, or the signs and spaces beside a number. It is never changed.
    Separator(Vec<u8>),
    Text(Vec<u8>),
}

/// What the cases have in some of their fields.
#[derive(Default)]
struct Pool {
    /// In order.
    numbers: Vec<i64>,
    characters: Vec<u8>,
    /// In order.
    lengths: Vec<usize>,
}

/// Distinct inputs that no case has, in a random order that is the same in every run. With
/// `may_change_line_end`, half of them get a last newline or lose it.
pub(super) fn inputs(cases: &[Case], may_change_line_end: bool) -> Vec<Vec<u8>> {
    let mut room = MAX_BYTES;
    let fitting = cases.iter().filter(|case| {
        room.checked_sub(case.input.len() + 1).inspect(|&left| room = left).is_some()
    });
    let models = Vec::from_iter(fitting.map(|case| fields(&case.input)));
    if models.iter().all(Vec::is_empty) {
        return Vec::new();
    }
    let mut generator = Generator::new(&models);
    let mut seen = FxHashSet::from_iter(cases.iter().map(|case| case.input.clone()));
    let (mut inputs, mut bytes) = (Vec::new(), 0);
    for _ in 0..MAX_DRAWS {
        let mut input = generator.draw();
        bytes += input.len();
        if seen.insert(input.clone()) {
            if may_change_line_end
                && generator.below(2) == 0
                && input.pop_if(|last| *last == b'\n').is_none()
            {
                input.push(b'\n');
            }
            inputs.push(input);
        }
        if inputs.len() == MAX_INPUTS || bytes > MAX_BYTES {
            break;
        }
    }
    inputs
}

/// Some of the cases' inputs with each number moved beyond them all, unless those are only bits.
pub(super) fn larger(cases: &[Case]) -> Vec<Vec<u8>> {
    let models = Vec::from_iter(cases.iter().map(|case| fields(&case.input)));
    let numbers = models.iter().flatten().filter_map(|field| match field {
        Field::Number(number) => Some(*number),
        _ => None,
    });
    let ends = numbers.clone().min().zip(numbers.max()).filter(|&ends| ends != (0, 1));
    let Some((least, most)) = ends else { return Vec::new() };
    let moved = |field: &Field| match field {
        Field::Number(number) => (number + most - least + 1).to_string().into_bytes(),
        Field::Separator(bytes) | Field::Text(bytes) => bytes.clone(),
    };
    models.iter().take(MAX_LARGER).map(|model| model.iter().flat_map(moved).collect()).collect()
}

/// If the cases are lists or texts of several lengths, some inputs `like` theirs that go on with the
/// last lines of others. They catch a program that keeps count of the items on the cube.
pub(super) fn longer(cases: &Cases, like: &[Vec<u8>]) -> Vec<Vec<u8>> {
    let separator: &[u8] = if cases.inputs_are_numbers() { b" " } else { b"" };
    let ends_item = |byte: &u8| separator.is_empty() || byte.is_ascii_whitespace();
    let count = |case: &Case| case.input.trim_ascii_end().split(ends_item).count();
    let mut others = like.iter().map(|it| it.trim_ascii_end()).filter(|it| !it.is_empty()).cycle();
    let lengthened = |length: usize| {
        let mut input = others.next()?.to_vec();
        while input.len() < length {
            input
                .extend([separator, others.next()?.rsplit(|&byte| byte == b'\n').next()?].concat());
        }
        Some(input)
    };
    let first = cases.iter().map(|case| 2 * case.input.len()).max();
    let first = first.filter(|_| cases.iter().any(|case| count(case) != count(&cases[0])));
    let lengths = std::iter::successors(first, |length| Some(length + length.div_ceil(2)));
    lengths.take_while(|&length| length <= MAX_LONGER_BYTES).filter_map(lengthened).collect()
}

/// Whether the inputs are all the rows of 0 and 1 that have their shape.
pub(super) fn is_truth_table(cases: &[Case]) -> bool {
    let is_bit = |field: &Field| matches!(field, Field::Number(0 | 1) | Field::Separator(_));
    cases.iter().all(|case| fields(&case.input).iter().all(is_bit))
        && inputs(cases, false).is_empty()
}

fn fields(input: &[u8]) -> Vec<Field> {
    let mut fields = Vec::new();
    let mut rest = input;
    while !rest.is_empty() {
        let text = (0..rest.len()).find(|&at| rest[at] == b'\n' || number_at(rest, at).is_some());
        let (text, after) = rest.split_at(text.unwrap_or(rest.len()));
        let number = number_at(rest, text.len());
        let is_sign = |byte: &&u8| !byte.is_ascii_alphanumeric();
        let follows_number = matches!(fields.last(), Some(Field::Number(_)));
        let head = if follows_number { text.iter().take_while(is_sign).count() } else { 0 };
        let (head, text) = text.split_at(head);
        let tail = number.map_or(0, |_| text.iter().rev().take_while(is_sign).count());
        let (text, tail) = text.split_at(text.len() - tail);
        let parts: [(_, fn(_) -> _); 3] =
            [(head, Field::Separator), (text, Field::Text), (tail, Field::Separator)];
        let parts = parts.into_iter().filter(|(part, _)| !part.is_empty());
        fields.extend(parts.map(|(part, field)| field(part.to_vec())));
        let (last, length) = match number {
            Some((number, length)) => (Field::Number(number), length),
            None if after.is_empty() => break,
            None => (Field::Separator(vec![b'\n']), 1),
        };
        fields.push(last);
        rest = &after[length..];
    }
    fields
}

/// The number that starts at `at` and its length, if it is written as `%` would print it.
fn number_at(text: &[u8], at: usize) -> Option<(i64, usize)> {
    let (before, text) = text.split_at(at);
    if before.last().is_some_and(u8::is_ascii_digit) {
        return None;
    }
    let sign = usize::from(*text.first()? == b'-');
    let length = sign + text[sign..].iter().take_while(|byte| byte.is_ascii_digit()).count();
    let number = str::from_utf8(&text[..length]).ok()?.parse::<i32>().ok()?;
    (number.to_string().len() == length).then_some((number.into(), length))
}

struct Generator<'a> {
    models: &'a [Vec<Field>],
    /// One for each place if the cases have one shape, and otherwise one for all.
    pools: Vec<Pool>,
    /// How many fields the cases have, if they differ in shape.
    counts: Option<RangeInclusive<usize>>,
    random: Random,
}

impl<'a> Generator<'a> {
    fn new(models: &'a [Vec<Field>]) -> Generator<'a> {
        let has_first_shape = |model: &Vec<Field>| {
            model.len() == models[0].len()
                && model.iter().zip(&models[0]).all(|(a, b)| a.is_like(b))
        };
        let counts = models.iter().map(Vec::len);
        let counts = (!models.iter().all(has_first_shape))
            .then(|| counts.clone().min().unwrap_or(0)..=counts.max().unwrap_or(0));
        let places = if counts.is_some() { 1 } else { models[0].len() };
        let mut pools = Vec::from_iter((0..places).map(|_| Pool::default()));
        for (place, field) in models.iter().flat_map(|model| model.iter().enumerate()) {
            let pool = &mut pools[place % places];
            match field {
                Field::Number(number) => pool.numbers.push(*number),
                Field::Separator(_) => {}
                Field::Text(text) => {
                    pool.characters.extend(text);
                    pool.lengths.push(text.len());
                }
            }
        }
        for pool in &mut pools {
            pool.numbers.sort_unstable();
            pool.lengths.sort_unstable();
        }
        Generator { models, pools, counts, random: Random(0) }
    }

    fn below(&mut self, bound: usize) -> usize {
        (self.random.word() % bound.max(1) as u64) as usize
    }

    fn draw(&mut self) -> Vec<u8> {
        let mut fields = self.shape();
        // Changing few fields keeps a rare property of the case, such as being sorted, near.
        let changes = if self.below(2) == 0 { fields.len() } else { 1 + self.below(2) };
        let first = self.below(fields.len());
        let count = fields.len();
        for place in (first..first + changes.min(count)).map(|at| at % count) {
            let other = fields[self.below(fields.len())].clone();
            let pool = place % self.pools.len();
            fields[place] = match &fields[place] {
                Field::Number(old) => Field::Number(self.number(pool, *old, &other)),
                Field::Text(old) => Field::Text(self.text(pool, old)),
                separator @ Field::Separator(_) => separator.clone(),
            };
        }
        let bytes = fields.into_iter().map(|field| match field {
            Field::Number(number) => number.to_string().into_bytes(),
            Field::Separator(bytes) | Field::Text(bytes) => bytes,
        });
        bytes.flatten().collect()
    }

    /// The fields of a case. If cases differ in shape, it may go on as another does.
    fn shape(&mut self) -> Vec<Field> {
        let [first, second] = [(); 2].map(|()| &self.models[self.below(self.models.len())]);
        let (end, start) = (self.below(first.len()), self.below(second.len()));
        let count = end + second.len() - start;
        match first.get(end).zip(second.get(start)) {
            Some((a, b))
                if a.is_like(b) && self.counts.as_ref().is_some_and(|it| it.contains(&count)) =>
            {
                [&first[..end], &second[start..]].concat()
            }
            _ => first.clone(),
        }
    }

    fn number(&mut self, pool: usize, old: i64, other: &Field) -> i64 {
        let (way, word, small) = (self.below(8), self.random.word(), self.below(64) as i64);
        let numbers = &self.pools[pool].numbers;
        let (least, most) = (numbers[0], numbers[numbers.len() - 1]);
        let any = least + (word % (most - least + 1) as u64) as i64;
        let number = match (way, other) {
            (0, _) => old + small % 7 - 3,
            (1, Field::Number(other)) => other + small % 3 - 1,
            // Small and round numbers are rare in a wide range, and programs often treat them apart.
            (2, _) => any >> (small % 32),
            (3, _) => any - any % 10_i64.pow((small % 4) as u32),
            (4, _) => (1 << (small % 32)) - small / 32,
            _ => any,
        };
        if (least..=most).contains(&number) { number } else { any }
    }

    fn text(&mut self, pool: usize, old: &[u8]) -> Vec<u8> {
        let Pool { characters, lengths, .. } = &self.pools[pool];
        let (count, shortest, longest) = (characters.len(), lengths[0], lengths[lengths.len() - 1]);
        let keeps_most = self.below(2) == 0;
        let length =
            if keeps_most { old.len() } else { shortest + self.below(longest - shortest + 1) };
        let changed = self.below(length);
        let character = |at: usize| {
            let drawn = self.below(count);
            if keeps_most && at != changed { old[at] } else { self.pools[pool].characters[drawn] }
        };
        (0..length).map(character).collect()
    }
}

impl Field {
    fn is_like(&self, other: &Field) -> bool {
        match (self, other) {
            (Field::Number(_), Field::Number(_)) | (Field::Text(_), Field::Text(_)) => true,
            _ => self == other,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{Case, inputs};

    fn like(given: &[&str]) -> Vec<String> {
        let cases = Vec::from_iter(given.iter().map(|&input| Case::output(input, "")));
        let texts =
            inputs(&cases, false).into_iter().map(|input| String::from_utf8(input).unwrap());
        texts.collect()
    }

    fn numbers(input: &str, separator: &str) -> Vec<i32> {
        input.split(separator).map(|number| number.parse().unwrap()).collect()
    }

    #[test]
    fn a_small_range_is_covered_whole() {
        let mut years =
            Vec::from_iter(like(&["1900", "2024"]).iter().map(|it| numbers(it, " ")[0]));
        years.sort_unstable();
        assert_eq!(years, Vec::from_iter(1901..2024));
    }

    #[test]
    fn each_number_keeps_to_the_range_of_its_place() {
        let all = like(&["1, -500", "9, 100000", "4, 7"]);
        assert_eq!(all.len(), super::MAX_INPUTS);
        for input in all {
            let [first, second] = numbers(&input, ", ")[..] else { panic!("{input}") };
            assert!((1..=9).contains(&first) && (-500..=100_000).contains(&second), "{input}");
        }
    }

    #[test]
    fn lists_take_every_length_between_those_of_the_cases() {
        let all = like(&["3 1", "5 9 2 6 5 3"]);
        let lengths = all.iter().map(|input| numbers(input, " ").len());
        assert_eq!(Vec::from_iter(std::collections::BTreeSet::from_iter(lengths)), [2, 3, 4, 5, 6]);
    }

    #[test]
    fn texts_keep_their_characters_and_lengths_beside_a_number() {
        let all = like(&["3 ab c", "0 zzzzzzzz"]);
        assert!(all.len() > 1000);
        for input in all {
            let (number, text) = input.split_once(' ').unwrap();
            assert!(("0"..="3").contains(&number) && (4..=8).contains(&text.len()), "{input}");
            assert!(text.chars().all(|character| "ab cz".contains(character)), "{input}");
        }
        assert_eq!(like(&[""]), [""; 0]);
    }
}
