//! The first round of a repeat, and what changes in the later ones.

use std::ops::Range;

use crate::target::runs::{Run, Token, tokens};

/// A token that changes from round to round.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Progression {
    pub(super) token: Token,
    pub(super) stride: i32,
    /// The variable that counts for it, if the notepad does not.
    pub(super) counter: Option<u8>,
}

/// The first round of a repeat.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Round {
    pub(super) place: Range<usize>,
    pub(super) progressions: Vec<Progression>,
}

impl Round {
    /// The ways to read the round of a run that starts at `start`. Digits that change may be bytes or numbers.
    pub(super) fn readings(run: &Run, text: &[u8], start: usize) -> Vec<Round> {
        let both: Vec<_> = tokens(text, start, run.decimal).take(2 * run.period).collect();
        let Some((first, second)) = both.split_at_checked(run.period) else { return Vec::new() };
        let changed = first.iter().zip(second).filter(|(old, new)| old.value != new.value);
        let progressions = changed.map(|(old, new)| {
            let stride = new.value - old.value;
            Progression {
                token: old.clone(),
                counter: None,
                stride: if old.is_number { stride } else { i32::from(stride as i8) },
            }
        });
        let round = Round {
            place: start..first[run.period - 1].place.end,
            progressions: progressions.collect(),
        };
        let mut as_numbers = round.clone();
        for Progression { token, .. } in &mut as_numbers.progressions {
            if !token.is_number && text[token.place.start].is_ascii_digit() {
                (token.value, token.is_number) = (token.value - i32::from(b'0'), true);
            }
        }
        if as_numbers == round { vec![round] } else { vec![as_numbers, round] }
    }
}
