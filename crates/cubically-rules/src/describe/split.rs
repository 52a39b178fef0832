//! Cuts a text into rounds, with one separator between them.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;

use memchr::memmem;

use super::fields::MAX_FIELDS;
use super::numbers::{distinct, numbers, shared, signs};

/// Fewer rounds than this fit some formula by chance, and never pay for a loop.
pub const MIN_ROUNDS: usize = 3;
/// Separators that are tried even where no two numbers show one.
const USUAL: [&[u8]; 6] = [b"\n", b"\n\n", b", ", b" ", b",", b"\t"];

/// The places of the rounds.
pub type Rounds = Vec<Range<usize>>;

/// The ways to cut a text, those that cover most of it first.
pub fn cuts(text: &[u8]) -> Vec<Rounds> {
    let mut cuts: Vec<_> = separators(text).iter().map(|separator| at(text, separator)).collect();
    cuts.extend(steady_lines(text));
    cuts.extend(blocks(text));
    for is_signed in signs(text.contains(&b'-')) {
        cuts.extend(by_numbers(text, is_signed));
    }
    cuts.retain(|rounds| rounds.len() >= MIN_ROUNDS);
    cuts.sort_by_key(|rounds| {
        // A last separator counts as covered, or a text with a last newline would try lines last.
        let end = rounds[rounds.len() - 1].end + rounds[1].start - rounds[0].end;
        Reverse(end.min(text.len()) - rounds[0].start)
    });
    distinct(cuts, usize::MAX).unwrap_or_default()
}

/// The usual separators that the text has, and what most often stands between two numbers.
pub(super) fn separators(text: &[u8]) -> Vec<Vec<u8>> {
    let mut gaps = BTreeMap::new();
    for pair in numbers(text, false).windows(2) {
        *gaps.entry(&text[pair[0].0.end..pair[1].0.start]).or_insert(0) += 1;
    }
    // Words may stand between the numbers as well, so the shortest of the frequent gaps is taken.
    let most = gaps.values().copied().max().unwrap_or(0);
    let frequent = gaps.into_iter().filter(|&(gap, count)| 2 * count >= most && !gap.is_empty());
    let gap = frequent.map(|(gap, _)| gap).min_by_key(|gap| gap.len());
    let edge =
        gap.map(|gap| &gap[..gap.iter().take_while(|byte| !byte.is_ascii_alphabetic()).count()]);
    let all = edge
        .into_iter()
        .chain(USUAL)
        .filter(|it| !it.is_empty() && memmem::find(text, it).is_some());
    distinct(all.map(<[u8]>::to_vec), usize::MAX).unwrap_or_default()
}

/// What lies between the separators. Nothing is counted after a last one.
pub(super) fn at(text: &[u8], separator: &[u8]) -> Rounds {
    let (mut rounds, mut start) = (Vec::new(), 0);
    for end in memmem::find_iter(text, separator) {
        rounds.push(start..end);
        start = end + separator.len();
    }
    rounds.extend((start < text.len()).then_some(start..text.len()));
    rounds
}

/// The longest series of lines whose length and indent each change by a fixed amount.
fn steady_lines(text: &[u8]) -> Option<Rounds> {
    let lines = at(text, b"\n");
    let shape = |line: &Range<usize>| {
        [line.len(), shared(text[line.clone()].iter(), std::iter::repeat(&b' '))]
    };
    let is_steady = |three: &[Range<usize>]| {
        let [a, b, c] = [&three[0], &three[1], &three[2]].map(shape);
        (0..a.len()).all(|at| a[at] + c[at] == 2 * b[at])
    };
    let series = longest(lines.windows(3).map(is_steady))?;
    Some(lines[series.start..series.end + 2].to_vec())
}

/// Blocks of lines that start with the same number, as in times tables.
fn blocks(text: &[u8]) -> Option<Rounds> {
    let lines = at(text, b"\n").into_iter();
    let numbered = lines.map(|line| Some((numbers(&text[line.clone()], false).first()?.1, line)));
    let lines: Vec<_> = numbered.collect::<Option<_>>()?;
    let blocks = lines.chunk_by(|a, b| a.0 == b.0);
    let blocks: Rounds =
        blocks.map(|block| block[0].1.start..block[block.len() - 1].1.end).collect();
    (lines.len() >= MIN_ROUNDS * blocks.len()).then_some(blocks)
}

/// Rounds of a fixed count of numbers, where the texts between the numbers come round again.
fn by_numbers(text: &[u8], is_signed: bool) -> Vec<Rounds> {
    let places: Vec<_> = numbers(text, is_signed).into_iter().map(|(place, _)| place).collect();
    let gaps: Vec<_> = places.windows(2).map(|pair| &text[pair[0].end..pair[1].start]).collect();
    let (mut cuts, mut covered) = (Vec::new(), 0);
    for period in 1..=MAX_FIELDS.min(gaps.len()) {
        let recurs = gaps.iter().zip(&gaps[period..]).map(|(gap, later)| gap == later);
        let Some(series) = longest(recurs) else { continue };
        let fields = &places[series.start..=series.end + period];
        // Two lists may be interleaved with one separator. Otherwise a longer period must cover more.
        if fields.len() > covered || period == 2 {
            covered = covered.max(fields.len());
            for first in [0, fields.len() % period] {
                let rounds = fields[first..].chunks_exact(period);
                cuts.push(rounds.map(|round| round[0].start..round[period - 1].end).collect());
            }
        }
    }
    cuts
}

/// The first of the longest series of items that hold.
fn longest(holds: impl Iterator<Item = bool>) -> Option<Range<usize>> {
    let series = holds.enumerate().scan(0, |start, (at, holds)| {
        *start = if holds { *start } else { at + 1 };
        Some(*start..at + 1)
    });
    series.filter(|series| !series.is_empty()).min_by_key(|series| Reverse(series.len()))
}
