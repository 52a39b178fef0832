//! Finds the stretches of a text that a repeat could print: runs, repeated lines, and progressions
//! of bytes or of decimal numbers.

use std::ops::Range;

/// The C interpreter could not hold the body of a longer round.
const LONGEST_PERIOD: usize = 400;

/// How often the byte must change after a run's first round.
const MIN_CHANGES: usize = 4;
/// The fewest bytes after the first round that can pay for `[`, `]` and a count: in a plain run, in
/// a progression of single bytes, each of which would take a step as well as a print, and in a longer
/// progression, whose counter must be set up.
const MIN_SAVED: usize = 4;
const MIN_SAVED_COUNTING: usize = 3;
const MIN_SAVED_PROGRESSION: usize = 6;
/// Any number of this many digits fits the notepad.
const MAX_DIGITS: usize = 9;

/// A byte or a number of the text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Token {
    pub(crate) place: Range<usize>,
    pub(crate) value: i32,
    pub(crate) is_number: bool,
}

/// The tokens from `start` on. Numbers are only looked for if `decimal`.
pub(crate) fn tokens(text: &[u8], mut start: usize, decimal: bool) -> impl Iterator<Item = Token> {
    std::iter::from_fn(move || {
        let first = *text.get(start)?;
        let most = if !decimal {
            0
        } else if first == b'0' {
            1
        } else {
            MAX_DIGITS
        };
        let digits = text[start..].iter().take(most).take_while(|byte| byte.is_ascii_digit());
        let (length, number) = digits.fold((0, 0), |(length, number), digit| {
            (length + 1, number * 10 + i32::from(digit - b'0'))
        });
        let place = start..start + length.max(1);
        start = place.end;
        Some(Token {
            place,
            value: if length > 0 { number } else { i32::from(first) },
            is_number: length > 0,
        })
    })
}

/// A stretch in which each token follows from the one a period earlier.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Run {
    pub(crate) start: usize,
    pub(crate) end: usize,
    /// In tokens.
    pub(crate) period: usize,
    /// Whether any token changes from round to round.
    pub(crate) is_progression: bool,
    pub(crate) decimal: bool,
}

impl Run {
    /// Whether a repeat could pay for its brackets over `length` bytes of this run.
    pub(crate) fn is_worthwhile(&self, length: usize) -> bool {
        length
            >= match (self.period, self.is_progression) {
                (1, false) => 1 + MIN_SAVED,
                (1, true) => 1 + MIN_SAVED_COUNTING,
                (period, false) => (2 * period).max(period + MIN_SAVED),
                // Two rounds of anything are a progression. The third may lack its separator.
                (period, true) => (3 * period - 1).max(period + MIN_SAVED_PROGRESSION),
            }
    }
}

/// Every worthwhile run that does not lie in one of a shorter period, in order of its start.
pub(crate) fn find(text: &[u8]) -> Vec<Run> {
    let bytes: Vec<_> = text.iter().map(|&byte| i32::from(byte)).collect();
    let mut runs = scan(&bytes, |earlier, later| Some((later - earlier) & 255));
    if text.windows(2).any(|pair| pair.iter().all(u8::is_ascii_digit)) {
        // Other bytes become negative, and may not change.
        let (values, mut starts): (Vec<_>, Vec<_>) = tokens(text, 0, true)
            .map(|token| {
                (if token.is_number { token.value } else { !token.value }, token.place.start)
            })
            .unzip();
        starts.push(text.len());
        let step = |earlier, later| {
            (earlier == later || earlier >= 0 && later >= 0).then(|| later - earlier)
        };
        for run in scan(&values, step).into_iter().filter(|run| run.is_progression) {
            let (start, end) = (starts[run.start], starts[run.end]);
            // Without a longer number in it, it has been found as a run of bytes.
            if end - start > run.end - run.start {
                runs.push(Run { start, end, decimal: true, ..run });
            }
        }
    }
    // Long rounds of nearly one byte are better left to the runs of that byte.
    let is_varied = |run: &Run| {
        let later = text[run.start + run.period - 1..run.end].chunk_by(|a, b| a == b);
        run.period == 1 || later.take(MIN_CHANGES + 1).count() > MIN_CHANGES
    };
    runs.retain(|run| run.is_worthwhile(run.end - run.start) && is_varied(run));
    runs.sort_by_key(|run| run.start);
    runs
}

/// The runs of `values`, given how to measure the step from one round to the next.
fn scan(values: &[i32], step: impl Fn(i32, i32) -> Option<i32>) -> Vec<Run> {
    let mut runs = Vec::new();
    // For each place, the furthest end of a run that holds it.
    let mut reach = vec![0; values.len()];
    for period in 1..=LONGEST_PERIOD.min(values.len() / 2 + 1) {
        let step_at = |at: usize| step(values[at], values[at + period]);
        for (is_progression, lead) in [(false, period), (true, 2 * period)] {
            let holds = |&at: &usize| {
                step_at(at).is_some_and(|step| {
                    Some(step) == if is_progression { step_at(at + period) } else { Some(0) }
                })
            };
            // A progression's third round may lack its last token, which is often a separator.
            let least = (period - usize::from(is_progression)).max(1);
            let (last, mut probe) = (values.len().saturating_sub(lead), 0);
            while probe < last {
                if reach[probe] < probe + lead + least && holds(&probe) {
                    let start = probe - (0..probe).rev().take_while(holds).count();
                    probe += (probe..last).take_while(holds).count();
                    let end = probe + lead;
                    if probe - start >= least && reach[start] < end {
                        runs.push(Run { start, end, period, is_progression, decimal: false });
                        reach[start..end].iter_mut().for_each(|reach| *reach = end.max(*reach));
                    }
                }
                probe += least;
            }
        }
    }
    runs
}
