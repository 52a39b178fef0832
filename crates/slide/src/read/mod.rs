//! Reads a board row by row, whether it is spelt in letters or in blocks.

mod letters;
mod lines;
mod shape;
mod tiling;
mod two_readings;

use std::io::Read;

use self::shape::Shape;
use self::tiling::Tiling;
pub use self::two_readings::Ambiguity;
use self::two_readings::TwoReadings;
use crate::{Blocks, Error};

/// Hands `sink` each row, from the top. There is at least one, and all have the same width.
pub(crate) fn rows(
    input: &mut dyn Read,
    blocks: Option<&Blocks>,
    max_side: usize,
    sink: &mut dyn FnMut(&[u8]) -> Result<(), Error>,
) -> Result<Option<Ambiguity>, Error> {
    rows_of_utf8(&mut oddball_text::as_utf8(input), blocks, max_side, sink)
}

/// As [`rows`], for input that has no byte-order mark.
pub(crate) fn rows_of_utf8(
    input: &mut dyn Read,
    blocks: Option<&Blocks>,
    max_side: usize,
    sink: &mut dyn FnMut(&[u8]) -> Result<(), Error>,
) -> Result<Option<Ambiguity>, Error> {
    let shape = Shape::new(max_side, sink);
    let Some(blocks) = blocks else {
        return lines::feed(input, &mut letters::Letters::new(shape)).map(|_| None);
    };
    let mut discard = |_: &[u8]| Ok(());
    let other = Tiling::other_reading(blocks, Shape::new(max_side, &mut discard));
    let mut readings = TwoReadings::new(Tiling::new(blocks, shape), other);
    let lines = lines::feed(input, &mut readings)?;
    Ok(readings.ambiguity(lines))
}
