//! Turns bytes into text: a whole one up to a limit, or a stream.

use std::io::{self, Read};

use encoding_rs::{Encoding, UTF_8, UTF_16BE};
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::Position;

/// The bytes in the longest byte-order mark.
const MARK_BYTES: u64 = 3;

/// The byte-order mark with which a text began.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    /// That of UTF-8.
    Utf8,
    /// That of UTF-16, in either order.
    Utf16,
}

/// Why a text could not be read.
#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    /// The reader failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// There was more than the caller allows.
    #[error("it is longer than the limit of {}", describe_size(*.limit))]
    TooLong {
        /// The limit, in bytes.
        limit: usize,
    },
    /// The bytes are neither UTF-8 nor UTF-16 with a byte-order mark.
    #[error(
        "byte 0x{byte:02X} at {position} is not text: save the file as UTF-8, or as UTF-16 with a byte-order mark"
    )]
    NotText {
        /// The first byte that is wrong.
        byte: u8,
        /// Where it is.
        position: Position,
    },
    /// The UTF-16 is malformed.
    #[error("the UTF-16 has half a character at {0}")]
    HalfCharacter(Position),
}

fn describe_size(bytes: usize) -> String {
    const MIB: usize = 1 << 20;
    if bytes >= MIB && bytes.is_multiple_of(MIB) {
        format!("{} MiB", bytes / MIB)
    } else {
        format!("{bytes} bytes")
    }
}

/// Reads at most `limit` bytes exactly as they are, for input in which every byte counts.
pub fn read_bytes(reader: impl Read, limit: usize) -> Result<Vec<u8>, ReadError> {
    let mut bytes = Vec::new();
    reader.take((limit as u64).saturating_add(1)).read_to_end(&mut bytes)?;
    if bytes.len() > limit {
        return Err(ReadError::TooLong { limit });
    }
    Ok(bytes)
}

/// Reads a text of at most `limit` bytes as UTF-8. Line ends stay as they are.
///
/// A NUL is refused: it is valid UTF-8, but it is what UTF-16 without a byte-order mark looks like.
pub fn read(reader: impl Read, limit: usize) -> Result<String, ReadError> {
    Ok(read_with_mark(reader, limit)?.0)
}

/// As [`read`], with the byte-order mark that was dropped.
pub fn read_with_mark(
    mut reader: impl Read,
    limit: usize,
) -> Result<(String, Option<Mark>), ReadError> {
    let mut start = Vec::new();
    reader.by_ref().take(MARK_BYTES).read_to_end(&mut start)?;
    let (bytes, mark) = match Encoding::for_bom(&start) {
        None => (read_bytes(start.chain(reader), limit)?, None),
        Some((encoding, _)) if encoding == UTF_8 => (read_bytes(reader, limit)?, Some(Mark::Utf8)),
        Some((encoding, length)) => {
            let unit = if encoding == UTF_16BE { u16::from_be_bytes } else { u16::from_le_bytes };
            (read_utf16(start[length..].chain(reader), unit, limit)?.into(), Some(Mark::Utf16))
        }
    };
    Ok((check_utf8(bytes)?, mark))
}

/// The limit counts the text in UTF-8, which takes at least half as many bytes.
fn read_utf16(
    reader: impl Read,
    unit: fn([u8; 2]) -> u16,
    limit: usize,
) -> Result<String, ReadError> {
    let bytes = read_bytes(reader, limit.saturating_mul(2)).map_err(|error| match error {
        ReadError::TooLong { .. } => ReadError::TooLong { limit },
        other => other,
    })?;
    // The decoder of encoding_rs would link its tables for every encoding into the playground.
    let (pairs, odd_byte) = bytes.as_chunks();
    let mut text = String::new();
    let whole = char::decode_utf16(pairs.iter().copied().map(unit))
        .try_for_each(|character| character.map(|character| text.push(character)));
    if whole.is_err() || !odd_byte.is_empty() {
        return Err(ReadError::HalfCharacter(Position::of(&text, text.len())));
    }
    if text.len() > limit { Err(ReadError::TooLong { limit }) } else { Ok(text) }
}

fn check_utf8(bytes: Vec<u8>) -> Result<String, ReadError> {
    let not_text = |before: &str, byte| ReadError::NotText {
        byte,
        position: Position::of(before, before.len()),
    };
    match String::from_utf8(bytes) {
        Ok(text) => match text.find('\0') {
            None => Ok(text),
            Some(at) => Err(not_text(&text[..at], 0)),
        },
        Err(error) => {
            let (before, rest) = error.as_bytes().split_at(error.utf8_error().valid_up_to());
            Err(not_text(&String::from_utf8_lossy(before), rest[0]))
        }
    }
}

/// As [`read`], for bytes that are already in memory.
pub fn decode(bytes: &[u8]) -> Result<String, ReadError> {
    read(bytes, usize::MAX)
}

/// A reader that drops a byte-order mark and turns UTF-16 into UTF-8, with `�` for half a character.
///
/// Anything else passes through unchecked and uncopied, so a parser that reads gigabytes pays
/// nothing, and reports stray bytes in its own terms.
pub fn as_utf8(reader: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(reader)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    struct Trickle<'a>(&'a [u8], usize);

    impl Read for Trickle<'_> {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            let most = buffer.len().min(self.1);
            self.0.read(&mut buffer[..most])
        }
    }

    proptest! {
        #[test]
        fn every_encoding_gives_the_same_text(text in "[a\n\ré𝟘ⓐ�]{0,20}", step in 1..6usize) {
            let marked = format!("\u{FEFF}{text}");
            let forms: [(Vec<u8>, _); 4] = [
                (text.clone().into(), None),
                (marked.clone().into(), Some(Mark::Utf8)),
                (marked.encode_utf16().flat_map(u16::to_le_bytes).collect(), Some(Mark::Utf16)),
                (marked.encode_utf16().flat_map(u16::to_be_bytes).collect(), Some(Mark::Utf16)),
            ];
            for (form, mark) in forms {
                prop_assert_eq!(&io::read_to_string(as_utf8(Trickle(&form, step)))?, &text);
                let whole = read_with_mark(Trickle(&form, step), text.len())?;
                prop_assert_eq!(whole, (text.clone(), mark));
                if let Some(limit) = text.len().checked_sub(1) {
                    let is_refused = matches!(read(&form[..], limit), Err(ReadError::TooLong { .. }));
                    prop_assert!(is_refused);
                }
            }
        }
    }

    #[test]
    fn broken_utf16_is_refused_with_the_place() {
        for bytes in [&b"\xFF\xFEa\0b"[..], b"\xFF\xFEa\0\x00\xD8", b"\xFF\xFEa\0\x00\xDCb\0"] {
            let error = decode(bytes).unwrap_err();
            assert_eq!(error.to_string(), "the UTF-16 has half a character at line 1, column 2");
        }
    }

    #[test]
    fn other_encodings_are_refused_with_the_place() {
        let message = decode(b"ok\ncaf\xE9").unwrap_err().to_string();
        assert!(message.starts_with("byte 0xE9 at line 2, column 4"), "{message}");
        let message = decode(b"R\0U\0").unwrap_err().to_string();
        assert!(message.starts_with("byte 0x00 at line 1, column 2"), "{message}");
    }

    #[test]
    fn an_endless_reader_meets_the_limit() {
        let error = read(io::repeat(b'a'), 1 << 20).unwrap_err();
        assert_eq!(error.to_string(), "it is longer than the limit of 1 MiB");
        assert_eq!(read(&b"abc"[..], 3).unwrap(), "abc");
    }
}
