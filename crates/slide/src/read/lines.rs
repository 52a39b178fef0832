//! Cuts a stream into lines without ever holding one, since a line of a program can be gigabytes.

use std::io::{ErrorKind, Read};

use crate::Error;
use crate::chunk::{CHUNK, Chunk};

/// A parser that takes its lines in pieces. Lines are numbered from 1.
pub(super) trait LineParser {
    /// Some more of a line, which may stop in the middle of a character.
    fn piece(&mut self, line: usize, text: &[u8]) -> Result<(), Error>;
    fn end_of_line(&mut self, line: usize) -> Result<(), Error>;
    /// `line` is the first that the input does not have.
    fn end_of_input(&mut self, line: usize) -> Result<(), Error>;
}

/// Feeds all of `input` to `parser`, and counts its lines. A line ends at LF, CRLF, a lone CR or the
/// end of the input.
pub(super) fn feed(input: &mut dyn Read, parser: &mut impl LineParser) -> Result<usize, Error> {
    let (mut buffer, mut offset) = (Chunk::new(), 0);
    // `previous` is the last byte of the chunk before.
    let (mut line, mut previous) = (1, b'\n');
    loop {
        let chunk = match input.read(&mut buffer[offset..]) {
            Ok(0) => break,
            Ok(length) => &buffer[offset..][..length],
            Err(error) if error.kind() == ErrorKind::Interrupted => continue,
            Err(error) => return Err(Error::Read(error)),
        };
        // After a short read, the next one gets back in step with the pages of the file.
        offset = (offset + chunk.len()) % CHUNK;
        let mut start = 0;
        for end in memchr::memchr2_iter(b'\n', b'\r', chunk) {
            let before = end.checked_sub(1).map_or(previous, |at| chunk[at]);
            if (before, chunk[end]) != (b'\r', b'\n') {
                parser.piece(line, &chunk[start..end])?;
                parser.end_of_line(line)?;
                line += 1;
            }
            start = end + 1;
        }
        parser.piece(line, &chunk[start..])?;
        previous = chunk[chunk.len() - 1];
    }
    if !matches!(previous, b'\n' | b'\r') {
        parser.end_of_line(line)?;
        line += 1;
    }
    parser.end_of_input(line)?;
    Ok(line - 1)
}
