//! The locations and the variables as a flat array, so that an instruction reads any of them in the same way.

use std::ops::Range;

use fearless_simd::Simd;

use crate::cube::packed::{SolvedSums, Sums};
use crate::cube::{Cube, Face};
use crate::engine::counting::{Cells, NOTEPAD_CELL};
use crate::engine::state::Locations;
use crate::location::Location;
use crate::memory::Memory;

/// An index into the registers: the nine locations, the two that `Locations` adds, and these.
pub type Register = u8;

/// Location 6.
pub const NOTEPAD: Register = Location::NOTEPAD.index() as Register;
/// Location 7.
pub const INPUT: Register = Location::INPUT.index() as Register;
/// Location 8.
pub const UNSOLVED: Register = Location::UNSOLVED.index() as Register;
/// Holds a value that one instruction finds for the next.
pub const FOUND: Register = 11;
/// Holds what a skip has tested, while the commands that it guards run.
pub(super) const GUARD: Register = 12;
/// Takes the stores that nobody wants.
pub const NOWHERE: Register = 13;
/// Holds the notepad for a calculation that has it as an operand.
pub(super) const COPY: Register = 14;
pub(super) const FIRST_VARIABLE: Register = 16;

const VARIABLES: Range<usize> = {
    let start = FIRST_VARIABLE as usize;
    start..start + 26
};

/// Whether turns change a register.
pub fn shows_cube(register: Register) -> bool {
    usize::from(register) < Face::ALL.len() || register == UNSOLVED
}

/// One for every value of a `Register`, so that no access needs a bounds check. The notepad's is out
/// of date while instructions run, until one that may read it calls [`Registers::with_notepad`].
#[repr(C, align(64))]
pub(super) struct Registers([i32; 256]);

impl Registers {
    pub(super) fn new(memory: &Memory) -> Registers {
        let mut registers = Registers([0; 256]);
        registers.read_cube(&memory.cube);
        registers.set(NOTEPAD, memory.notepad);
        registers.set(INPUT, memory.input);
        registers.set(Locations::ONE, 1);
        registers.0[VARIABLES].copy_from_slice(&memory.variables);
        registers
    }

    /// Writes back all but the cube.
    pub(super) fn store(&self, memory: &mut Memory) {
        (memory.notepad, memory.input) = (self.get(NOTEPAD), self.get(INPUT));
        memory.variables.copy_from_slice(&self.0[VARIABLES]);
    }

    #[inline(always)]
    pub(super) fn get(&self, register: Register) -> i32 {
        self.0[usize::from(register)]
    }

    #[inline(always)]
    pub(super) fn set(&mut self, register: Register, value: i32) {
        self.0[usize::from(register)] = value;
    }

    #[inline(always)]
    pub(super) fn with_notepad(&mut self, notepad: i32) -> &mut Registers {
        self.set(NOTEPAD, notepad);
        self
    }

    /// The variables themselves, followed by a copy of the notepad.
    #[inline(always)]
    pub(super) fn cells(&mut self, notepad: i32) -> &mut Cells {
        let cells: &mut Cells = self.0[VARIABLES.start..].first_chunk_mut().expect("they fit");
        cells[NOTEPAD_CELL] = notepad;
        cells
    }

    /// The argument that `𝟘`–`𝟡` give.
    #[inline(always)]
    pub(super) fn argument(&self, register: Register, default: i32) -> i32 {
        Some(self.get(register)).filter(|&value| value != -1).unwrap_or(default)
    }

    /// How far a turn goes if its argument is this register.
    #[inline(always)]
    pub(super) fn quarters(&self, register: Register) -> u8 {
        (self.argument(register, 1).unsigned_abs() % 4) as u8
    }

    /// Whether any location of a set passes the test.
    #[inline(always)]
    pub(super) fn any(&self, Locations(mut bits): Locations, test: impl Fn(i32) -> bool) -> bool {
        while bits != 0 {
            if test(self.get(bits.trailing_zeros() as Register)) {
                return true;
            }
            bits &= bits - 1;
        }
        false
    }

    #[inline(always)]
    pub(super) fn holds(&self, condition: Locations) -> bool {
        self.any(condition, |value| value != 0)
    }

    #[inline]
    pub(super) fn read_cube(&mut self, cube: &Cube) {
        Face::ALL.into_iter().for_each(|face| self.set(face as Register, cube.sum(face)));
        self.set(UNSOLVED, i32::from(!cube.is_solved()));
    }

    #[inline(always)]
    pub(super) fn read_sums<S: Simd>(&mut self, simd: S, sums: Sums<S>, solved: &SolvedSums) {
        self.0[..Face::ALL.len()].copy_from_slice(&sums.faces());
        self.set(UNSOLVED, i32::from(!sums.are(simd, solved)));
    }
}
