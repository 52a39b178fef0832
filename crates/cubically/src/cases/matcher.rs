//! Follows output byte by byte, and knows the first that is wrong.

use super::case::{Expected, is_separator};
use super::tolerance::{Tolerance, without_blanks};

/// Holds output against what is expected, as it is printed. It allocates nothing.
///
/// A byte is refused exactly when no output that starts in that way can pass.
///
/// ```
/// use oddball_cubically::cases::{Expected, Matcher, TrailingNewline};
///
/// let expected = Expected::Numbers(vec![1, 2, 3]);
/// let mut matcher = Matcher::new(&expected, TrailingNewline::Exact);
/// assert!(matcher.push_all(b"1, 2") && !matcher.is_complete());
/// assert!(!matcher.push(b';'));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Matcher<'a> {
    expected: &'a Expected,
    tolerance: Tolerance,
    progress: Progress,
}

/// How far a [`Matcher`] has come, in eight bytes. The default is the start.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Progress {
    /// The bytes matched of a text, the numbers matched of a list, or the size of an integer.
    count: u32,
    /// The bytes matched of a list's current number or separator, or the first of several texts
    /// that starts with what has been matched.
    offset: u8,
    phase: Phase,
    /// A list's separator, as far as it is known, and then [`UNSET`].
    separator: [u8; 2],
}

/// Stands for a byte that a separator does not have. Bytes are stored less `b'0'`, which none is.
const UNSET: u8 = 0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
enum Phase {
    /// In a text, before an integer, or outside the numbers of a list whose separator is open.
    #[default]
    Start,
    /// In an integer that has no sign.
    Unsigned,
    /// In an integer that has one.
    Negative,
    /// In one of a list's numbers.
    Number,
    /// After one of a list's numbers, with the separator known.
    Gap,
    /// In blanks at the end of a line of one of several texts.
    LineEnd,
    /// After the whole output, where blanks and the optional newline may follow.
    Whole,
    /// After the optional newline.
    Closed,
}

impl<'a> Matcher<'a> {
    /// Stands before the first byte. If trailing spaces are tolerated, the expected texts must have
    /// none, as those of [`Cases`](super::Cases) do not.
    pub fn new(expected: &'a Expected, tolerance: impl Into<Tolerance>) -> Matcher<'a> {
        Matcher { expected, tolerance: tolerance.into(), progress: Progress::default() }
    }

    /// Where it stands. Two matchers of one case that stand alike go on alike.
    pub fn progress(&self) -> Progress {
        self.progress
    }

    /// The same matcher, standing where one for the same case has stood.
    #[must_use]
    pub fn at(self, progress: Progress) -> Matcher<'a> {
        Matcher { progress, ..self }
    }

    /// Takes a byte. If that is wrong it gives `false`, and stays where it was.
    #[inline]
    pub fn push(&mut self, byte: u8) -> bool {
        let progress = self.progress;
        let next = match self.expected {
            _ if progress.is_past_end() => None,
            Expected::Starts(_) if self.is_satisfied() => return true,
            Expected::Output(text) | Expected::Starts(text) => {
                let is_next = text.get(progress.count as usize) == Some(&byte);
                is_next.then(|| Progress { count: progress.count + 1, ..progress })
            }
            Expected::Any(texts) => progress.in_choice(texts, self.tolerance, byte),
            Expected::Truthy(truthy) => progress.in_integer(*truthy, byte),
            Expected::Numbers(numbers) => progress.in_list(numbers, byte),
        };
        match next {
            Some(next) => self.progress = next,
            None if byte == b'\n' || self.tolerance.allows_blank(byte) => {
                return self.push_tolerated(byte);
            }
            None => return false,
        }
        true
    }

    /// Takes a newline or a blank that is not expected, if it may stand here.
    fn push_tolerated(&mut self, byte: u8) -> bool {
        let phase = match (self.ending(), byte) {
            (Some(Phase::Whole), b'\n') if self.tolerance.allows_newline() => Phase::Closed,
            (_, b'\n') => return false,
            (Some(phase), _) => phase,
            (None, _) => return matches!(self.rest(), Some([b'\n', ..])),
        };
        self.progress = Progress { phase, ..Progress::default() };
        true
    }

    /// Takes bytes up to the first that is wrong, and says whether there was none.
    #[inline]
    pub fn push_all(&mut self, bytes: &[u8]) -> bool {
        bytes.iter().all(|&byte| self.push(byte))
    }

    /// As [`Matcher::push_all`], for what `%` prints.
    #[inline]
    pub fn push_number(&mut self, number: i32) -> bool {
        // Searches print many wrong numbers, and most can be refused without their digits.
        let is_hopeless = match (self.expected, self.rest()) {
            (_, Some([b'-', ..])) => number >= 0,
            (_, Some([b'0', ..])) => number != 0,
            (_, Some([next, ..])) => number <= 0 || !next.is_ascii_digit(),
            (Expected::Truthy(truthy), _) if self.progress.phase == Phase::Start => {
                *truthy != (number != 0)
            }
            _ => false,
        };
        !is_hopeless && self.push_all(itoa::Buffer::new().format(number).as_bytes())
    }

    /// Whether a program that ends here has passed.
    #[inline]
    pub fn is_complete(&self) -> bool {
        self.ending().is_some()
    }

    /// Whether the program has passed whatever it does next, as only [`Expected::Starts`] allows.
    #[inline]
    pub fn is_satisfied(&self) -> bool {
        matches!(self.expected, Expected::Starts(text) if self.progress.count as usize == text.len())
    }

    /// The bytes that are still due, where one text is expected.
    #[inline]
    pub fn rest(&self) -> Option<&'a [u8]> {
        match self.expected {
            Expected::Output(_) if self.progress.is_past_end() => Some(&[]),
            Expected::Output(text) | Expected::Starts(text) => {
                text.get(self.progress.count as usize..)
            }
            Expected::Any(_) | Expected::Truthy(_) | Expected::Numbers(_) => None,
        }
    }

    /// How many bytes of a text, or numbers of a list, have yet to be printed in full. It is 0
    /// for the other kinds of case.
    #[inline]
    pub fn items_due(&self) -> usize {
        match self.expected {
            Expected::Numbers(numbers) if !self.progress.is_past_end() => {
                numbers.len() - self.progress.count as usize
            }
            _ => self.rest().map_or(0, <[u8]>::len),
        }
    }

    /// [`Phase::Whole`] or [`Phase::Closed`], if the output so far passes.
    #[inline]
    fn ending(&self) -> Option<Phase> {
        let Matcher { progress, tolerance, .. } = *self;
        let Progress { count, offset, phase, separator } = progress;
        let (is_whole, is_closed) = match self.expected {
            _ if progress.is_past_end() => return Some(phase),
            Expected::Output(text) | Expected::Starts(text) => {
                (count as usize == text.len(), false)
            }
            Expected::Any(texts) => {
                let is_text = |output: &[u8]| texts.iter().any(|text| text == output);
                let output = progress.line_so_far(texts, tolerance);
                (is_text(output), output.strip_suffix(b"\n").is_some_and(is_text))
            }
            Expected::Truthy(truthy) => (phase != Phase::Start && (count != 0) == *truthy, false),
            Expected::Numbers(numbers) if count as usize == numbers.len() => {
                // A tolerated byte may have been taken for the first half of a last separator.
                let first = separator[0].wrapping_add(b'0');
                let is_in_half =
                    phase != Phase::Start && offset != 0 && offset != progress.separator_length();
                (!is_in_half || tolerance.allows_blank(first), first == b'\n')
            }
            Expected::Numbers(_) => (false, false),
        };
        match is_whole {
            true => Some(Phase::Whole),
            false => (is_closed && tolerance.allows_newline()).then_some(Phase::Closed),
        }
    }
}

/// A byte of a separator, as [`Progress`] keeps it.
fn stored(byte: u8) -> u8 {
    byte.wrapping_sub(b'0')
}

impl Progress {
    #[inline]
    fn is_past_end(self) -> bool {
        matches!(self.phase, Phase::Whole | Phase::Closed)
    }

    /// What has been matched of one of several texts, less the blanks that may end a line.
    fn line_so_far(self, texts: &[Vec<u8>], tolerance: Tolerance) -> &[u8] {
        let matched = &texts[usize::from(self.offset)][..self.count as usize];
        if tolerance.spaces { without_blanks(matched) } else { matched }
    }

    fn in_choice(self, texts: &[Vec<u8>], tolerance: Tolerance, byte: u8) -> Option<Progress> {
        let (text, count) = (&texts[usize::from(self.offset)], self.count as usize);
        let after = |start: &[u8], byte: u8| {
            let goes_on =
                |text: &Vec<u8>| text.get(start.len()) == Some(&byte) && text.starts_with(start);
            let offset = u8::try_from(texts.iter().position(goes_on)?).ok()?;
            Some(Progress { count: start.len() as u32 + 1, offset, ..Progress::default() })
        };
        let next_line = || after(self.line_so_far(texts, tolerance), b'\n');
        match self.phase {
            Phase::Start if text.get(count) == Some(&byte) => {
                Some(Progress { count: self.count + 1, ..self })
            }
            _ if byte == b'\n' => next_line(),
            Phase::LineEnd => tolerance.allows_blank(byte).then_some(self),
            _ => after(&text[..count], byte).or_else(|| {
                let ends_line = tolerance.allows_blank(byte) && next_line().is_some();
                ends_line.then_some(Progress { phase: Phase::LineEnd, ..self })
            }),
        }
    }

    /// `%` prints no leading zero, no `-0` and nothing beyond 32 bits.
    fn in_integer(self, truthy: bool, byte: u8) -> Option<Progress> {
        let is_first = self.phase == Phase::Start;
        match byte {
            b'0' if !truthy && is_first => Some(Progress { phase: Phase::Unsigned, ..self }),
            b'-' if truthy && is_first => Some(Progress { phase: Phase::Negative, ..self }),
            b'0'..=b'9' if truthy => {
                let count = self.count.checked_mul(10)?.checked_add((byte - b'0').into())?;
                let (phase, most) = match self.phase {
                    Phase::Negative => (Phase::Negative, i32::MIN.unsigned_abs()),
                    _ => (Phase::Unsigned, i32::MAX.unsigned_abs()),
                };
                (1..=most).contains(&count).then_some(Progress { count, phase, ..self })
            }
            _ => None,
        }
    }

    fn in_list(self, numbers: &[i64], byte: u8) -> Option<Progress> {
        if is_separator(byte) {
            return self.in_separator(byte);
        }
        let offset = match self.phase {
            Phase::Number => self.offset,
            _ if self.offset == self.separator_length() && (self.offset > 0 || self.count == 0) => {
                0
            }
            _ => return None,
        };
        let mut buffer = itoa::Buffer::new();
        let digits = buffer.format(*numbers.get(self.count as usize)?).as_bytes();
        if digits.get(usize::from(offset)) != Some(&byte) {
            return None;
        } else if usize::from(offset) + 1 < digits.len() {
            return Some(Progress { offset: offset + 1, phase: Phase::Number, ..self });
        }
        let phase = if self.separator_length() == 0 { Phase::Start } else { Phase::Gap };
        Some(Progress { count: self.count + 1, offset: 0, phase, ..self })
    }

    fn in_separator(mut self, byte: u8) -> Option<Progress> {
        let slot = self.separator.get_mut(usize::from(self.offset))?;
        match self.phase {
            Phase::Start => *slot = stored(byte),
            Phase::Gap if *slot == stored(byte) => {}
            _ => return None,
        }
        Some(Progress { offset: self.offset + 1, ..self })
    }

    fn separator_length(self) -> u8 {
        self.separator.iter().map(|&byte| u8::from(byte != UNSET)).sum()
    }
}
