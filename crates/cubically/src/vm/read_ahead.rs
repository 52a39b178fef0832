//! Lets `~` take a byte from an array, where asking the reader would take two dynamic calls.

use crate::engine::{FaultKind, Io};

/// Enough to make the reader's calls rare, and little to copy for a program that wants one byte.
pub(super) const CAPACITY: usize = 1024;

/// A copy of the next bytes of input. The reader still has them, until [`ReadAhead::settle`].
pub(super) struct ReadAhead {
    pub(super) bytes: [u8; CAPACITY],
    pub(super) taken: u32,
    pub(super) length: u32,
}

impl ReadAhead {
    pub(super) const EMPTY: ReadAhead = ReadAhead { bytes: [0; CAPACITY], taken: 0, length: 0 };

    #[inline(always)]
    pub(super) fn take(&mut self) -> Option<u8> {
        if self.taken == self.length {
            return None;
        }
        let byte = self.bytes[self.taken as usize % CAPACITY];
        self.taken += 1;
        Some(byte)
    }

    /// Has the reader consume what was taken, and forgets the rest.
    pub(super) fn settle(&mut self, io: &mut Io<'_>) {
        if self.length > 0 {
            io.consume(self.taken as usize);
            (self.taken, self.length) = (0, 0);
        }
    }

    /// Copies what the reader has at hand, without waiting for more. It must have been settled.
    pub(super) fn refill(&mut self, io: &mut Io<'_>) -> Result<(), FaultKind> {
        let bytes = io.at_hand()?;
        let length = bytes.len().min(CAPACITY);
        self.bytes[..length].copy_from_slice(&bytes[..length]);
        self.length = length as u32;
        Ok(())
    }
}
