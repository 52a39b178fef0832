//! What compiled code reads and writes, whichever back end has made it.

use std::mem::offset_of;

use super::meter::Meter;
use super::read_ahead::{self, ReadAhead};
use super::registers::Registers;
use crate::cube::packed::Packed;
use crate::engine::{FaultKind, Io};
use crate::memory::Memory;

/// The memory of a running program. Machine code finds its fields by the offsets below, and any
/// bits are valid in each.
pub struct Context {
    pub(super) registers: Registers,
    /// The cube, if turns are fused. Otherwise it is the one in the state.
    pub(super) cube: Packed,
    pub(super) read_ahead: ReadAhead,
    /// Bytes that machine code has printed, and the output has yet to get.
    printed: [u8; Context::BUFFER],
    printed_count: u32,
    pub(super) meter: Meter,
    /// How many steps counting loops may still pass over.
    pub(super) spare_steps: u64,
    /// The first commands that have divided −2147483648 by −1, and read outside the memory.
    pub(super) overflow: u32,
    pub(super) stray_read: u32,
}

impl Context {
    /// The bytes in each of the two buffers.
    pub const BUFFER: usize = read_ahead::CAPACITY;
    /// Stands for no command.
    pub const NO_SITE: u32 = u32::MAX;

    /// An `i32` for each value of a [`Register`](super::registers::Register).
    pub const REGISTERS: usize = offset_of!(Context, registers);
    /// A [`Packed`] cube.
    pub const CUBE: usize = offset_of!(Context, cube);
    /// The buffer of input.
    pub const INPUT: usize = offset_of!(Context, read_ahead.bytes);
    /// How many bytes it has, as a `u32`.
    pub const INPUT_LENGTH: usize = offset_of!(Context, read_ahead.length);
    /// How many of them have been read, as a `u32`.
    pub const INPUT_TAKEN: usize = offset_of!(Context, read_ahead.taken);
    /// The buffer of output.
    pub const OUTPUT: usize = offset_of!(Context, printed);
    /// How many bytes it has, as a `u32`.
    pub const OUTPUT_LENGTH: usize = offset_of!(Context, printed_count);
    /// The `i64` to which each [`Cost`](super::meter::Cost) is added. The run pauses once it is negative.
    pub const METER: usize = offset_of!(Context, meter);
    /// A `u64` from which counting loops take the steps that they pass over.
    pub const SPARE_STEPS: usize = offset_of!(Context, spare_steps);
    /// The site of the first division that has overflowed, as a `u32`.
    pub const OVERFLOW: usize = offset_of!(Context, overflow);
    /// The site of the first read outside the memory, as a `u32`.
    pub const STRAY_READ: usize = offset_of!(Context, stray_read);

    pub(super) fn new(memory: &Memory, cube: Packed) -> Context {
        Context {
            registers: Registers::new(memory),
            cube,
            read_ahead: ReadAhead::EMPTY,
            printed: [0; Context::BUFFER],
            printed_count: 0,
            meter: Meter::default(),
            spare_steps: 0,
            overflow: Context::NO_SITE,
            stray_read: Context::NO_SITE,
        }
    }

    /// Prints a number into the buffer if there is room, and says whether there was.
    #[inline]
    pub(super) fn buffer_number(&mut self, number: i32) -> bool {
        let mut digits = itoa::Buffer::new();
        let (digits, start) = (digits.format(number).as_bytes(), self.printed_count as usize);
        let Some(room) = self.printed.get_mut(start..start + digits.len()) else { return false };
        room.copy_from_slice(digits);
        self.printed_count += digits.len() as u32;
        true
    }

    /// Hands on what machine code has printed.
    #[inline]
    pub(super) fn drain(&mut self, io: &mut Io<'_>) -> Result<(), FaultKind> {
        match std::mem::take(&mut self.printed_count) {
            0 => Ok(()),
            count => io.print_bytes(&self.printed[..count as usize]),
        }
    }
}

/// Keeps the first site.
#[inline(always)]
pub(super) fn note(first: &mut u32, site: u32) {
    if *first == Context::NO_SITE {
        *first = site;
    }
}
