//! Jobs on boards of any size, from a reader to a writer.
//!
//! Each reads its input once and writes its output once, in large pieces, so neither needs a buffer.
//! Memory grows with the width plus the height.
//!
//! ```
//! let moves = oddball_slide::parse_moves("right,down")?;
//! let mut output = Vec::new();
//! oddball_slide::stream::shove(&moves, None, &b"t t t\r\nt e t\r\ne e t"[..], &mut output)?;
//! assert_eq!(output, b"EET\nETT\nTTT\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use std::io::{Read, Write};

use crate::profile::Tally;
use crate::write::RowWriter;
use crate::{Ambiguity, Blocks, Direction, Error, MAX_SIDE, moves, orbit, read};

/// Shoves a board of letters, or a program made of `blocks`, and writes it in the same form.
///
/// Given at least one move, it writes nothing until all of the input has proved to be a board.
pub fn shove(
    moves: &[Direction],
    blocks: Option<&Blocks>,
    input: impl Read,
    output: impl Write,
) -> Result<(), Error> {
    shove_noting(moves, blocks, input, output).map(drop)
}

/// As [`shove`], and says if the program could also be read as another board.
pub fn shove_noting(
    moves: &[Direction],
    blocks: Option<&Blocks>,
    mut input: impl Read,
    mut output: impl Write,
) -> Result<Option<Ambiguity>, Error> {
    let moves = moves::shorten(moves);
    let Some((&last, before)) = moves.split_last() else {
        return respell(&mut input, blocks, &mut output, blocks);
    };
    let mut tally = Tally::default();
    let ambiguity = read::rows(&mut input, blocks, MAX_SIDE, &mut |row| {
        tally.add(row);
        Ok(())
    })?;
    let profile = before.iter().fold(tally.finish(), |profile, &first| profile.shoved(first));
    let mut writer = RowWriter::new(&mut output, blocks);
    profile.shoved_rows(last, &mut |row| writer.row(row))?;
    writer.finish().map(|()| ambiguity)
}

/// Lists every board that can be reached from a board of letters, itself first.
///
/// Each has a heading, which is `start` or its shortest moves, and empty lines keep them apart.
pub fn orbit(mut input: impl Read, mut output: impl Write) -> Result<(), Error> {
    let mut writer = RowWriter::new(&mut output, None);
    let mut tally = Tally::default();
    // Counts cannot bring the start back, so it is listed as it goes by.
    writer.line(orbit::START.as_bytes())?;
    read::rows(&mut input, None, MAX_SIDE, &mut |row| {
        tally.add(row);
        writer.row(row)
    })?;
    for reached in orbit::explore(tally.finish()) {
        if let Some(&last) = reached.moves.last() {
            writer.line(format!("\n{}", reached.title()).as_bytes())?;
            reached.profile.shoved_rows(last, &mut |row| writer.row(row))?;
        }
    }
    writer.finish()
}

/// Turns a board of letters into a program.
pub fn build(blocks: &Blocks, mut input: impl Read, mut output: impl Write) -> Result<(), Error> {
    respell(&mut input, None, &mut output, Some(blocks)).map(drop)
}

/// Turns a program into a board of letters.
pub fn read(blocks: &Blocks, input: impl Read, output: impl Write) -> Result<(), Error> {
    read_noting(blocks, input, output).map(drop)
}

/// As [`read()`], and says if the program could also be read as another board.
pub fn read_noting(
    blocks: &Blocks,
    mut input: impl Read,
    mut output: impl Write,
) -> Result<Option<Ambiguity>, Error> {
    respell(&mut input, Some(blocks), &mut output, None)
}

fn respell(
    input: &mut dyn Read,
    from: Option<&Blocks>,
    output: &mut dyn Write,
    to: Option<&Blocks>,
) -> Result<Option<Ambiguity>, Error> {
    let mut writer = RowWriter::new(output, to);
    let ambiguity = read::rows(input, from, MAX_SIDE, &mut |row| writer.row(row))?;
    writer.finish().map(|()| ambiguity)
}
