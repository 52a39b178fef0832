//! Finds each `[text]n`, and writes it out once the result is known to be within the limits.

use std::ops::Range;

use oddball_text::SyntaxError;

use super::lex::BLANK;

pub(crate) const MAX_DEPTH: usize = 1000;

/// One `[text]n`. The places are indices of tokens.
#[derive(Clone, Copy, Debug)]
pub struct Repeat {
    /// The `[`.
    pub open: u32,
    /// The `]`.
    pub close: u32,
    /// Just after the count.
    pub end: u32,
    /// How many times the text stands.
    pub count: u32,
    /// The length of the text, with the repeats inside it written out.
    pub(crate) body: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Problem {
    NoOpen,
    NoCount,
    TooDeep,
    TooLong,
}

/// Why a text is not a program.
#[derive(Debug)]
pub(crate) struct BadRepeat {
    pub(crate) problem: Problem,
    /// The bytes of the text that it concerns.
    pub(crate) span: Range<usize>,
}

pub(crate) const TOO_LONG: &str =
    "written out, the program is longer than the limit of 2^26 characters";

impl From<BadRepeat> for SyntaxError {
    fn from(BadRepeat { problem, span }: BadRepeat) -> SyntaxError {
        match problem {
            Problem::NoOpen => SyntaxError::new("this `]` has no `[`", span),
            Problem::NoCount => SyntaxError::new("this `]` has no count", span)
                .with_help("write how many times to repeat straight after it, as in `[R]3`"),
            Problem::TooDeep => {
                SyntaxError::new(format!("repeats nest deeper than the limit of {MAX_DEPTH}"), span)
            }
            Problem::TooLong => SyntaxError::new(TOO_LONG, span),
        }
    }
}

/// A program's repeats, in the order of their `[`.
#[derive(Debug)]
pub struct Repeats {
    pub(crate) list: Vec<Repeat>,
    /// The length of the whole program, written out.
    pub(crate) length: usize,
}

/// A `[` that has not met its `]`, and may never.
struct Open {
    at: u32,
    /// The length of the enclosing text, up to here.
    before: u32,
    /// How deep the repeats inside it go.
    depth: u16,
}

impl Repeats {
    /// The repeats among some tokens, unless one is malformed or they come to more than `limit`.
    pub fn of(tokens: &[u8], limit: usize) -> Option<Repeats> {
        Repeats::find(tokens, limit).ok()
    }

    /// Each repeat, in the order of their `[`.
    pub fn list(&self) -> &[Repeat] {
        &self.list
    }

    /// Adds to `out` the tokens that these are the repeats of, written out and without blanks.
    /// `visit` sees the text of each repeat that stands at all, with those inside it written out.
    pub fn write_out(&self, tokens: &[u8], out: &mut Vec<u8>, visit: impl FnMut(&[u8])) {
        self.expand_into(tokens, |index| tokens[index], out, visit);
    }

    /// An error has the tokens that it concerns.
    pub(super) fn find(tokens: &[u8], limit: usize) -> Result<Repeats, (Problem, Range<usize>)> {
        let (mut list, mut opens) = (Vec::new(), Vec::<Open>::new());
        // Lengths saturate: far too long is as good as a number, and `[…]0` may still undo it.
        let (mut length, mut at) = (0u32, 0);
        while let Some(&token) = tokens.get(at) {
            at += 1;
            if token == b'[' {
                opens.push(Open {
                    at: at as u32 - 1,
                    before: std::mem::take(&mut length),
                    depth: 0,
                });
            } else if token == b']' {
                let close = at - 1;
                let open = opens.pop().ok_or((Problem::NoOpen, close..at))?;
                let mut count = 0u32;
                while let Some(digit @ b'0'..=b'9') = tokens.get(at) {
                    count = count.saturating_mul(10).saturating_add(u32::from(digit - b'0'));
                    at += 1;
                }
                if at == close + 1 {
                    return Err((Problem::NoCount, close..at));
                } else if usize::from(open.depth) == MAX_DEPTH {
                    return Err((Problem::TooDeep, open.at as usize..open.at as usize + 1));
                } else if let Some(outer) = opens.last_mut() {
                    outer.depth = outer.depth.max(open.depth + 1);
                }
                let (close, end) = (close as u32, at as u32);
                list.push(Repeat { open: open.at, close, end, count, body: length });
                length = open.before.saturating_add(length.saturating_mul(count));
            } else if token != BLANK {
                length = length.saturating_add(1);
            }
        }
        let lone = opens.iter().map(|open| open.before.saturating_add(1));
        let length = lone.fold(length, u32::saturating_add) as usize;
        if length > limit {
            let longest = list.iter().max_by_key(|repeat| repeat.body.saturating_mul(repeat.count));
            let place = longest.map_or(0..1, |repeat| repeat.close as usize..repeat.end as usize);
            return Err((Problem::TooLong, place));
        }
        list.sort_by_key(|repeat| repeat.open);
        Ok(Repeats { list, length })
    }

    /// The program written out and without blanks, as `item` of each token's index.
    pub(super) fn expand<T: Copy>(&self, tokens: &[u8], item: impl Fn(usize) -> T) -> Vec<T> {
        // One more, for the mark that ends a program.
        let mut out = Vec::with_capacity(self.length + 1);
        self.expand_into(tokens, item, &mut out, |_| {});
        out
    }

    fn expand_into<T: Copy>(
        &self,
        tokens: &[u8],
        item: impl Fn(usize) -> T,
        out: &mut Vec<T>,
        mut visit: impl FnMut(&[T]),
    ) {
        let (mut upcoming, mut inside) = (&self.list[..], Vec::<&Repeat>::new());
        let mut at = 0;
        loop {
            let open = upcoming.first().map_or(tokens.len(), |repeat| repeat.open as usize);
            let close = inside.last().map_or(tokens.len(), |repeat| repeat.close as usize);
            out.extend((at..open.min(close)).filter(|&index| tokens[index] != BLANK).map(&item));
            if open < close {
                let repeat = &upcoming[0];
                if repeat.count == 0 {
                    at = repeat.end as usize;
                    upcoming =
                        &upcoming[upcoming.partition_point(|inner| inner.open < repeat.end)..];
                } else {
                    inside.push(repeat);
                    (at, upcoming) = (open + 1, &upcoming[1..]);
                }
            } else if let Some(repeat) = inside.pop() {
                let start = out.len() - repeat.body as usize;
                let end = start + repeat.body as usize * repeat.count as usize;
                visit(&out[start..]);
                while out.len() < end {
                    out.extend_from_within(start..out.len().min(start + end - out.len()));
                }
                at = repeat.end as usize;
            } else {
                return;
            }
        }
    }
}
