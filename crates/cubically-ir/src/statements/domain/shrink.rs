//! Makes a failing input smaller.

use super::{Domain, Example, example, rank};

/// How many smaller inputs of the domain are tried.
const MAX_TRIES: usize = 1000;
/// The steps that finding their outputs may take, in all.
const MAX_STEPS: u64 = 50_000_000;

impl Domain {
    /// A small example of the domain for which `fails` holds, from one for which it does.
    pub fn shrink(&self, mut failing: Example, mut fails: impl FnMut(&Example) -> bool) -> Example {
        let (mut interpreter, mut tries, mut steps_left) = (self.interpreter(), 0, MAX_STEPS);
        loop {
            let (length, text, is_open) = rank(&failing.input);
            let ending = &failing.input[length..];
            let closed = is_open.then(|| [text, b"\n"].concat());
            let all = closed.into_iter().chain(edits(text).map(|text| [&text, ending].concat()));
            let mut candidates = all.filter(|input| rank(input) < rank(&failing.input));
            let smaller = candidates.find_map(|input| {
                let budget = if tries < MAX_TRIES { steps_left } else { 0 };
                let candidate = example(&mut interpreter, &input, budget).ok().flatten();
                steps_left = steps_left.saturating_sub(interpreter.steps());
                candidate.inspect(|_| tries += 1).filter(&mut fails)
            });
            drop(candidates);
            match smaller {
                Some(smaller) => failing = smaller,
                None => return failing,
            }
        }
    }
}

/// The text with a stretch cut out, longest first, and then with a number nearer to zero.
fn edits(text: &[u8]) -> impl Iterator<Item = Vec<u8>> {
    let replaced =
        |start: usize, end: usize, new: &[u8]| [&text[..start], new, &text[end..]].concat();
    let lengths = std::iter::successors(Some(text.len()), |&length| match length {
        0 | 1 => None,
        2..=4 => Some(length - 1),
        _ => Some((length / 2).max(4)),
    });
    let cuts = lengths.flat_map(move |length| {
        let starts = (0..=text.len() - length).step_by(if length > 4 { length / 2 } else { 1 });
        starts.map(move |start| replaced(start, start + length, b""))
    });
    let words = text.chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    let places = words.scan(0, |end, word| Some((std::mem::replace(end, *end + word.len()), word)));
    let numbers = places.filter_map(|(start, word)| {
        let value: u32 = std::str::from_utf8(word).ok()?.parse().ok()?;
        Some((start, start + word.len(), value))
    });
    cuts.chain(numbers.flat_map(move |(start, end, value)| {
        let smaller = (0..u32::BITS).map(move |shift| value >> shift).take_while(|&gap| gap > 0);
        let smaller = (1..value.min(10)).chain(smaller.map(move |gap| value - gap));
        smaller.map(move |value| replaced(start, end, value.to_string().as_bytes()))
    }))
}
