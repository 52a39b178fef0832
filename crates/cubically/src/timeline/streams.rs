//! Keeps the two ends of an output that may never end.

use std::io::{self, Write};

/// At least this much of the latest output is kept.
const TAIL_BYTES: usize = 32 << 10;
/// This much of the first output is kept.
const HEAD_BYTES: usize = 16 << 20;

/// The end of a stream.
#[derive(Clone, Default)]
pub(super) struct Tail {
    pub(super) bytes: Vec<u8>,
    dropped: u64,
}

impl Tail {
    pub(super) const MAX_BYTES: usize = 2 * TAIL_BYTES;

    /// The length of the whole stream.
    pub(super) fn length(&self) -> u64 {
        self.dropped + self.bytes.len() as u64
    }
}

impl Write for Tail {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.bytes.extend_from_slice(bytes);
        if self.bytes.len() > Tail::MAX_BYTES {
            self.dropped += self.bytes.drain(..self.bytes.len() - TAIL_BYTES).len() as u64;
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Writes to both ends. A replay prints the same again, so one head serves every snapshot.
pub(super) struct Output<'a> {
    pub(super) head: &'a mut Vec<u8>,
    pub(super) tail: &'a mut Tail,
}

impl Write for Output<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let replayed = (self.head.len() as u64).saturating_sub(self.tail.length()) as usize;
        let new = bytes.get(replayed..).unwrap_or_default();
        self.head.extend_from_slice(&new[..new.len().min(HEAD_BYTES - self.head.len())]);
        self.tail.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
