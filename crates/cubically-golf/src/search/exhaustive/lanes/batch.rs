//! Up to eight cases, one to a lane.

use oddball_cubically::cases::{Case, Cases, Expected, Matcher};

use super::vector::{LANES, Mask};

/// On any case, loops may go round this many times in all. Most loops that are tried never end,
/// and each then costs this many rounds.
pub(crate) const FREE_ROUNDS: usize = 256;
/// They may go round this many more times for each byte of the case.
pub(crate) const ROUNDS_PER_BYTE: usize = 2;

/// Lanes beyond the cases hold the first again, and never run.
#[derive(Clone, Debug)]
pub(crate) struct Batch<'a> {
    pub(crate) cases: [&'a Case; LANES],
    pub(crate) matchers: [Matcher<'a>; LANES],
    pub(super) max_rounds: [u32; LANES],
    /// The lanes that have yet to pass, before anything has run.
    pub(crate) live: Mask,
    /// Those that would fail if nothing were printed.
    pub(super) incomplete: Mask,
}

/// About how many bytes a case has, in its input and its output.
pub(crate) fn bytes_of(case: &Case) -> usize {
    case.input.len()
        + match &case.expected {
            Expected::Numbers(numbers) => {
                numbers.iter().map(|&number| itoa::Buffer::new().format(number).len() + 1).sum()
            }
            texts => texts.texts().iter().map(Vec::len).max().unwrap_or(1),
        }
}

pub(crate) fn max_rounds(case: &Case) -> u32 {
    (FREE_ROUNDS + ROUNDS_PER_BYTE * bytes_of(case)) as u32
}

impl<'a> Batch<'a> {
    /// `indices` has from 1 to [`LANES`] places in `all`.
    pub(crate) fn new(all: &'a Cases, indices: &[usize]) -> Batch<'a> {
        let index = |lane: usize| *indices.get(lane).unwrap_or(&indices[0]);
        let cases = std::array::from_fn(|lane| &all[index(lane)]);
        let matchers: [Matcher<'a>; LANES] = std::array::from_fn(|lane| all.matcher(index(lane)));
        let lanes_without = |test: fn(&Matcher<'a>) -> bool| {
            (0..indices.len()).map(|lane| Mask::from(!test(&matchers[lane])) << lane).sum()
        };
        Batch {
            cases,
            matchers,
            max_rounds: cases.map(max_rounds),
            live: lanes_without(Matcher::is_satisfied),
            incomplete: lanes_without(Matcher::is_complete),
        }
    }
}
