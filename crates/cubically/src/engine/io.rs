//! The program's input and output. `evaluator::input` reads in the same way from a slice.

use std::io::{self, BufRead, Write};

use super::fault::FaultKind;
use crate::cube::{Cube, Size};

/// Output is handed on in pieces of about this many bytes.
const CHUNK: usize = 1 << 16;

/// Where a run reads and writes.
///
/// Output is buffered. It is written and flushed before a read that may wait, and before an engine
/// returns, so the budget of a run decides how promptly it appears.
pub struct Io<'a> {
    input: &'a mut dyn BufRead,
    /// How many bytes `input` is known to have at hand.
    at_hand: usize,
    output: Buffered<'a>,
    echo: Option<Buffered<'a>>,
}

struct Buffered<'a> {
    writer: &'a mut dyn Write,
    pending: Vec<u8>,
}

impl Buffered<'_> {
    #[inline(always)]
    fn write_with(&mut self, fill: impl FnOnce(&mut Vec<u8>)) -> Result<(), FaultKind> {
        fill(&mut self.pending);
        if self.pending.len() >= CHUNK { self.flush() } else { Ok(()) }
    }

    #[cold]
    fn flush(&mut self) -> Result<(), FaultKind> {
        if self.pending.is_empty() {
            return Ok(());
        }
        let result = self.writer.write_all(&self.pending).and_then(|()| self.writer.flush());
        self.pending.clear();
        result.map_err(FaultKind::Write)
    }
}

/// What reading an integer met.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Integer {
    /// An integer, wrapped to 32 bits.
    Number(i32),
    /// The end of the input.
    End,
    /// Text that is no integer.
    OtherText,
}

impl<'a> Io<'a> {
    /// The turns that `p` and `P` echo are dropped, unless [`Io::with_echo`] gives them a place.
    pub fn new(input: &'a mut dyn BufRead, output: &'a mut dyn Write) -> Io<'a> {
        Io {
            input,
            at_hand: 0,
            output: Buffered { writer: output, pending: Vec::new() },
            echo: None,
        }
    }

    /// Sends echoed turns to a writer.
    #[must_use]
    pub fn with_echo(self, writer: &'a mut dyn Write) -> Io<'a> {
        Io { echo: Some(Buffered { writer, pending: Vec::new() }), ..self }
    }

    pub(crate) fn flush(&mut self) -> Result<(), FaultKind> {
        self.echo.as_mut().map_or(Ok(()), Buffered::flush)?;
        self.output.flush()
    }

    pub(crate) fn echo(&mut self, text: &str) -> Result<(), FaultKind> {
        let Some(echo) = &mut self.echo else { return Ok(()) };
        echo.write_with(|pending| pending.extend_from_slice(text.as_bytes()))
    }

    pub(crate) fn print(&mut self, text: &str) -> Result<(), FaultKind> {
        self.print_bytes(text.as_bytes())
    }

    pub(crate) fn print_bytes(&mut self, bytes: &[u8]) -> Result<(), FaultKind> {
        self.output.write_with(|pending| pending.extend_from_slice(bytes))
    }

    #[inline(always)]
    pub(crate) fn print_byte(&mut self, value: i32) -> Result<(), FaultKind> {
        self.output.write_with(|pending| pending.push(value as u8))
    }

    /// Prints a byte if that takes no call of any other function, and says whether it did.
    #[inline(always)]
    pub(crate) fn buffer_byte(&mut self, value: i32) -> bool {
        let pending = &mut self.output.pending;
        let has_room = pending.len() < pending.capacity() && pending.len() < CHUNK;
        if has_room {
            pending.push(value as u8);
        }
        has_room
    }

    #[inline]
    pub(crate) fn print_number(&mut self, value: i32) -> Result<(), FaultKind> {
        self.output.write_with(|pending| {
            pending.extend_from_slice(itoa::Buffer::new().format(value).as_bytes())
        })
    }

    pub(crate) fn print_net(&mut self, cube: &Cube) -> Result<(), FaultKind> {
        for line in 0..3 * cube.size().get() {
            self.output.write_with(|pending| cube.push_net_line(line, pending))?;
        }
        self.print("\n")
    }

    /// The input at hand, after waiting for some if need be. It is empty at the end.
    fn fill(&mut self) -> Result<&[u8], FaultKind> {
        while self.at_hand == 0 {
            self.flush()?;
            match self.input.fill_buf() {
                Ok([]) => return Ok(&[]),
                Ok(bytes) => self.at_hand = bytes.len(),
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(FaultKind::Read(error)),
            }
        }
        self.input.fill_buf().map_err(FaultKind::Read)
    }

    /// The input that can be had without waiting.
    pub(crate) fn at_hand(&mut self) -> Result<&[u8], FaultKind> {
        if self.at_hand == 0 { Ok(&[]) } else { self.fill() }
    }

    pub(crate) fn consume(&mut self, count: usize) {
        self.input.consume(count);
        self.at_hand = self.at_hand.saturating_sub(count);
    }

    /// Consumes bytes for as long as `accept` does, and gives the one that it refused.
    fn read_while(&mut self, mut accept: impl FnMut(u8) -> bool) -> Result<Option<u8>, FaultKind> {
        loop {
            let bytes = self.fill()?;
            let count = bytes.iter().take_while(|&&byte| accept(byte)).count();
            let refused = bytes.get(count).copied();
            self.consume(count);
            if refused.is_some() || count == 0 {
                return Ok(refused);
            }
        }
    }

    /// What `~` leaves in location 7, which holds `buffer`.
    pub(crate) fn read_bytes(&mut self, times: u32, mut buffer: i32) -> Result<i32, FaultKind> {
        let mut left = times as usize;
        while left > 0 {
            let bytes = self.fill()?;
            let count = left.min(bytes.len());
            let Some(&last) = bytes[..count].last() else { return Ok(-1) };
            (buffer, left) = (last.into(), left - count);
            self.consume(count);
        }
        Ok(buffer)
    }

    /// What `$` leaves in location 7, which holds `buffer`.
    pub(crate) fn read_integers(&mut self, times: u32, mut buffer: i32) -> Result<i32, FaultKind> {
        for _ in 0..times {
            match self.read_integer()? {
                Integer::Number(number) => buffer = number,
                Integer::End => return Ok(0),
                // Unless a sign was used up, every further try would meet the same text.
                Integer::OtherText if self.is_stuck()? => break,
                Integer::OtherText => {}
            }
        }
        Ok(buffer)
    }

    fn is_stuck(&mut self) -> Result<bool, FaultKind> {
        let stuck = |&byte: &u8| !is_space(byte) && !matches!(byte, b'+' | b'-' | b'0'..=b'9');
        Ok(self.at_hand > 0 && self.fill()?.first().is_some_and(stuck))
    }

    pub(crate) fn read_integer(&mut self) -> Result<Integer, FaultKind> {
        let Some(first) = self.read_while(is_space)? else { return Ok(Integer::End) };
        if matches!(first, b'+' | b'-') {
            self.consume(1);
        }
        let (sign, mut number) = (if first == b'-' { -1 } else { 1 }, None::<i64>);
        self.read_while(|byte| {
            if byte.is_ascii_digit() {
                let digit = sign * i64::from(byte - b'0');
                number = Some(number.unwrap_or(0).saturating_mul(10).saturating_add(digit));
            }
            byte.is_ascii_digit()
        })?;
        Ok(number.map_or(Integer::OtherText, |number| Integer::Number(number as i32)))
    }

    /// Appends a line and its newline, but stops once `text` is longer than `limit`.
    pub(crate) fn read_line(&mut self, text: &mut Vec<u8>, limit: usize) -> Result<(), FaultKind> {
        while text.len() <= limit {
            let bytes = self.fill()?;
            let newline = bytes.iter().position(|&byte| byte == b'\n');
            let count = newline.map_or(bytes.len(), |at| at + 1);
            text.extend_from_slice(&bytes[..count]);
            self.consume(count);
            if newline.is_some() || count == 0 {
                break;
            }
        }
        Ok(())
    }

    /// Reads the 3N lines of a net, after any empty ones such as `■` leaves.
    pub fn read_net(&mut self, size: Size) -> Result<Cube, FaultKind> {
        self.read_net_with_bytes(size).map(|(cube, _)| cube)
    }

    /// As `read_net`, with the input that it used up.
    pub(super) fn read_net_with_bytes(&mut self, size: Size) -> Result<(Cube, Vec<u8>), FaultKind> {
        // Room for twice the net, so that spaces and carriage returns do not matter.
        let limit = 16 * size.area() + CHUNK;
        let (mut bytes, mut lines) = (Vec::new(), 0);
        while lines < 3 * size.get() {
            let start = bytes.len();
            self.read_line(&mut bytes, limit)?;
            if bytes.len() == start {
                break;
            }
            lines += usize::from(lines > 0 || !bytes[start..].trim_ascii().is_empty());
        }
        let text = oddball_text::decode(&bytes).map_err(|e| FaultKind::BadNet(e.to_string()))?;
        let cube = Cube::from_net_of_size(&text, size).map_err(|error| {
            let position = oddball_text::Position::of(&text, error.span.start);
            FaultKind::BadNet(format!("{error} (at {position} of the net)"))
        })?;
        Ok((cube, bytes))
    }
}

/// White space as C has it, which includes the vertical tab.
pub fn is_space(byte: u8) -> bool {
    matches!(byte, b'\t'..=b'\r' | b' ')
}

impl std::fmt::Debug for Io<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Io").finish_non_exhaustive()
    }
}
