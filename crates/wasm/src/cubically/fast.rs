//! A run on the fast VM, with as much of its output as a page can hold.

use std::io::{self, Write};

use oddball_cubically::{Fault, Io, Options, Program, Status, Vm};

const KEPT_BYTES: usize = 16 << 20;

/// The start of a stream, and its length.
#[derive(Default)]
pub(super) struct Head {
    pub(super) bytes: Vec<u8>,
    pub(super) length: u64,
}

impl Write for Head {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.bytes.extend_from_slice(&bytes[..bytes.len().min(KEPT_BYTES - self.bytes.len())]);
        self.length += bytes.len() as u64;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub(super) struct FastRun {
    pub(super) vm: Vm,
    input: io::Cursor<Vec<u8>>,
    pub(super) output: Head,
    pub(super) echo: Head,
    pub(super) status: Result<Status, Fault>,
}

impl FastRun {
    pub(super) fn new(program: &Program, options: Options, input: &[u8]) -> FastRun {
        FastRun {
            vm: Vm::new(program, options),
            input: io::Cursor::new(input.into()),
            output: Head::default(),
            echo: Head::default(),
            status: Ok(Status::Paused),
        }
    }

    /// Says whether the run is over.
    pub(super) fn advance(&mut self, work: u64) -> bool {
        if matches!(self.status, Ok(Status::Paused)) {
            let mut io = Io::new(&mut self.input, &mut self.output).with_echo(&mut self.echo);
            self.status = self.vm.advance(&mut io, work);
        }
        !matches!(self.status, Ok(Status::Paused))
    }
}
