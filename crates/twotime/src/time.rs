//! The two axes of time, and a moment's place on them.

use std::fmt;
use std::ops::RangeInclusive;

use oddball_text::SyntaxError;

pub(crate) const MAX_TIME: u32 = 1_000_000;

/// A direction of time, and so a half of a program.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Axis {
    /// Drawn to the right.
    X,
    /// Drawn upwards.
    Y,
}

impl Axis {
    pub(crate) const BOTH: [Axis; 2] = [Axis::X, Axis::Y];
}

impl fmt::Display for Axis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["x", "y"][*self as usize])
    }
}

/// When a moment is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Time {
    /// How many steps the x half has taken.
    pub x: u32,
    /// How many steps the y half has taken.
    pub y: u32,
}

impl Time {
    /// The moment (x, y).
    pub const fn new(x: u32, y: u32) -> Time {
        Time { x, y }
    }

    /// Reads `5,5`, or `5 5`, either of which may be in round or square brackets.
    pub fn parse(text: &str) -> Result<Time, SyntaxError> {
        let whole = |message: String| SyntaxError::new(message, 0..text.len());
        let malformed = || whole("a time is two whole numbers from 0 up, as in `5,5`".into());
        let trimmed = text.trim();
        let inside = |open, close| trimmed.strip_prefix(open)?.strip_suffix(close);
        let bare = inside('(', ')').or_else(|| inside('[', ']')).unwrap_or(trimmed).trim();
        let halves = bare.split_once(',').or_else(|| bare.split_once(char::is_whitespace));
        let (x, y) = halves.ok_or_else(malformed)?;
        let number = |digits: &str| {
            if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
                return Err(malformed());
            }
            let within_limit = digits.parse().ok().filter(|&time| time <= MAX_TIME);
            within_limit.ok_or_else(|| whole(format!("the limit on each axis is {MAX_TIME}")))
        };
        Ok(Time::new(number(x.trim())?, number(y.trim())?))
    }

    /// Reads `3..8`, which stands for the moments from (3, 3) to (8, 8).
    pub fn parse_diagonal(text: &str) -> Result<RangeInclusive<u32>, SyntaxError> {
        let error = |message: String| SyntaxError::new(message, 0..text.len());
        let number = |digits: &str| digits.trim().parse().ok().filter(|&time| time <= MAX_TIME);
        match text.split_once("..").and_then(|(first, last)| number(first).zip(number(last))) {
            Some((first, last)) if first <= last => Ok(first..=last),
            Some(_) => Err(error("this range of times is empty: its lower end comes first".into())),
            None => Err(error(format!(
                "a range of times is two numbers from 0 to the limit of {MAX_TIME}, as in `3..8`"
            ))),
        }
    }

    /// Whether `other` is this moment or lies behind it on both axes.
    pub fn includes(self, other: Time) -> bool {
        other.x <= self.x && other.y <= self.y
    }

    /// How many moments there are up to this one, itself included.
    pub(crate) fn moments(self) -> u64 {
        (u64::from(self.x) + 1) * (u64::from(self.y) + 1)
    }

    /// How many steps feed this moment. No cell can have changed by more.
    pub(crate) fn steps(self) -> u64 {
        let (x, y) = (u64::from(self.x), u64::from(self.y));
        x * (y + 1) + y * (x + 1)
    }

    /// The same time with the shorter axis as x. Engines keep their state along that one.
    pub(crate) fn upright(self) -> Time {
        Time::new(self.x.min(self.y), self.x.max(self.y))
    }
}

impl fmt::Display for Time {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.x, self.y)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_is_read_as_people_write_it() {
        for text in ["3,40", " 3 , 40 ", "(3, 40)", "[3,40]", "3 40"] {
            assert_eq!(Time::parse(text), Ok(Time::new(3, 40)), "{text}");
        }
        for text in ["", "3", "3,", "-1,2", "1,2,3", "1,000,5", "1.5,2", "(3,4]"] {
            assert!(Time::parse(text).unwrap_err().message.contains("two whole"), "{text}");
        }
        for text in ["1000001,0", "0,99999999999999999999999"] {
            assert!(Time::parse(text).unwrap_err().message.contains("limit"), "{text}");
        }
    }
}
