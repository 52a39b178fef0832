//! A Windows console takes only UTF-8, and a program may print any bytes.

use std::io::{self, Write};

/// Passes text on, with `�` for bytes that are not UTF-8, as other terminals show them.
pub(super) struct Console<W: Write> {
    writer: W,
    /// The start of a character whose other bytes may come in a later write.
    unfinished: Vec<u8>,
}

impl<W: Write> Console<W> {
    pub(super) fn new(writer: W) -> Console<W> {
        Console { writer, unfinished: Vec::new() }
    }

    fn write_text(&mut self, count: usize) -> io::Result<()> {
        let bytes = Vec::from_iter(self.unfinished.drain(..count));
        self.writer.write_all(String::from_utf8_lossy(&bytes).as_bytes())
    }
}

impl<W: Write> Write for Console<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.unfinished.extend_from_slice(bytes);
        let last = self.unfinished.utf8_chunks().last().map_or(&[][..], |chunk| chunk.invalid());
        let may_go_on = str::from_utf8(last).is_err_and(|error| error.error_len().is_none());
        let kept = if may_go_on { last.len() } else { 0 };
        self.write_text(self.unfinished.len() - kept)?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}

impl<W: Write> Drop for Console<W> {
    fn drop(&mut self) {
        // There is nobody left to tell of a failure.
        let _ = self.write_text(self.unfinished.len()).and_then(|()| self.writer.flush());
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn the_text_is_the_same_however_the_bytes_are_cut(
            bytes in prop::collection::vec(prop::sample::select("a€𝟘é".as_bytes()), 0..20),
            piece in 1..6usize,
        ) {
            let mut text = Vec::new();
            let mut console = Console::new(&mut text);
            for piece in bytes.chunks(piece) {
                console.write_all(piece).and_then(|()| console.flush()).unwrap();
            }
            drop(console);
            prop_assert_eq!(String::from_utf8(text).unwrap(), String::from_utf8_lossy(&bytes));
        }
    }
}
