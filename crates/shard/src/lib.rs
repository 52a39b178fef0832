//! The parts of a search that is shared among machines.
//!
//! ```
//! use oddball_shard::{SetError, Shard, check_complete};
//!
//! let (first, second) = (Shard::new(1, 2)?, Shard::parse("2/2")?);
//! assert_eq!(check_complete(&[second, first]), Ok(()));
//! assert_eq!(check_complete(&[first]), Err(SetError::Missing(vec![second])));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use std::fmt;

use oddball_text::SyntaxError;

const MAX_SHARDS: u32 = 1_000_000;

/// Part K of N of a search, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    index: u32,
    count: u32,
}

/// Why two numbers do not name a shard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ShardError {
    /// N is over the limit.
    #[error("the limit is {MAX_SHARDS} shards")]
    TooMany,
    /// K is 0, or more than N.
    #[error("in K/N, K counts from 1 to N")]
    OutOfRange,
}

impl Shard {
    /// `1/1`, the whole search.
    pub const WHOLE: Shard = Shard { index: 1, count: 1 };

    /// Part `index` of `count`. There can be up to a million shards.
    pub fn new(index: u32, count: u32) -> Result<Shard, ShardError> {
        if count > MAX_SHARDS {
            Err(ShardError::TooMany)
        } else if (1..=count).contains(&index) {
            Ok(Shard { index, count })
        } else {
            Err(ShardError::OutOfRange)
        }
    }

    /// Reads `K/N`.
    pub fn parse(text: &str) -> Result<Shard, SyntaxError> {
        let error = |message: String| SyntaxError::new(message, 0..text.len());
        let number = |text: &str| text.trim().parse::<u32>().ok();
        let (index, count) = text
            .split_once('/')
            .and_then(|(index, count)| number(index).zip(number(count)))
            .ok_or_else(|| error("a shard is written K/N, as in `2/8`".into()))?;
        Shard::new(index, count).map_err(|cause| error(cause.to_string()))
    }

    /// K, from 1.
    pub fn index(self) -> u32 {
        self.index
    }

    /// N.
    pub fn count(self) -> u32 {
        self.count
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}

/// Why some shards are not the whole of one search. Places in the list count from 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SetError {
    /// The shard at this place has another N than the first.
    OtherCount(usize),
    /// The shards at these two places are the same.
    Repeated([usize; 2]),
    /// These are not in the list.
    Missing(Vec<Shard>),
}

/// Checks that the list has each part of one search exactly once, in any order.
pub fn check_complete(shards: &[Shard]) -> Result<(), SetError> {
    let count = shards.first().unwrap_or(&Shard::WHOLE).count;
    let mut places = vec![None; count as usize];
    for (place, shard) in shards.iter().enumerate() {
        if shard.count != count {
            return Err(SetError::OtherCount(place));
        }
        if let Some(earlier) = places[shard.index as usize - 1].replace(place) {
            return Err(SetError::Repeated([earlier, place]));
        }
    }
    let absent = (1..=count).zip(places).filter(|(_, place)| place.is_none());
    let missing: Vec<Shard> = absent.map(|(index, _)| Shard { index, count }).collect();
    if missing.is_empty() { Ok(()) } else { Err(SetError::Missing(missing)) }
}

/// A short sentence for [`SetError::Missing`], such as `shards 2/4, 3/4 are missing`.
pub fn describe_missing(shards: &[Shard]) -> String {
    const LISTED: usize = 20;
    let list = Vec::from_iter(shards.iter().take(LISTED).map(Shard::to_string)).join(", ");
    match shards.len() {
        1 => format!("shard {list} is missing"),
        ..=LISTED => format!("shards {list} are missing"),
        count => format!("shards {list} and {} more are missing", count - LISTED),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_and_text_obey_the_same_rules() {
        assert_eq!(Shard::parse(" 2 / 8").ok(), Shard::new(2, 8).ok());
        for (index, count, error) in [
            (0, 8, ShardError::OutOfRange),
            (5, 1, ShardError::OutOfRange),
            (0, 0, ShardError::OutOfRange),
            (1, 1_000_001, ShardError::TooMany),
        ] {
            assert_eq!(Shard::new(index, count), Err(error));
            let message = Shard::parse(&format!("{index}/{count}")).unwrap_err().message;
            assert_eq!(message, error.to_string());
        }
    }

    #[test]
    fn a_set_has_each_part_once() {
        let shards = |text: &str| -> Vec<Shard> {
            text.split_whitespace().map(|shard| Shard::parse(shard).unwrap()).collect()
        };
        for (text, result) in [
            ("3/3 1/3 2/3", Ok(())),
            ("1/2 2/3", Err(SetError::OtherCount(1))),
            ("2/3 1/3 2/3", Err(SetError::Repeated([0, 2]))),
            ("2/3", Err(SetError::Missing(shards("1/3 3/3")))),
            ("", Err(SetError::Missing(shards("1/1")))),
        ] {
            assert_eq!(check_complete(&shards(text)), result, "{text}");
        }
    }
}
