//! Reads a whole text, up to a limit.

use std::io::{self, Read};

use crate::{Position, Utf8Reader};

/// Why a text could not be read.
#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    /// The reader failed, or its UTF-16 was malformed.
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
    let not_text = |before: &str, byte| ReadError::NotText {
        byte,
        position: Position::of(before, before.len()),
    };
    match String::from_utf8(read_bytes(Utf8Reader::new(reader), limit)?) {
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

#[cfg(test)]
mod tests {
    use super::*;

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
