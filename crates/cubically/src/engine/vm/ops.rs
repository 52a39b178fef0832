//! The VM's instructions.
//!
//! The jump that picks an op costs more than most ops do. So each operator has its own, and the
//! commonest commands need none: every instruction can load the notepad, add or subtract once, do
//! its op and store the notepad, in that order.

use crate::cube::Face;
use crate::engine::state::Locations;
use crate::location::Location;

/// An index into the VM's registers: the nine locations, the two that `Locations` adds, and these.
pub(super) type Register = u8;

pub(super) const NOTEPAD: Register = Location::NOTEPAD.index() as Register;
pub(super) const INPUT: Register = Location::INPUT.index() as Register;
pub(super) const UNSOLVED: Register = Location::UNSOLVED.index() as Register;
/// Holds what `Op::Fetch`, `Op::Any` or `Op::All` found.
pub(super) const FOUND: Register = 11;
/// Takes the stores that nobody wants.
pub(super) const NOWHERE: Register = 12;
pub(super) const FIRST_VARIABLE: Register = 16;

/// An index into the blocks.
pub(super) type BlockId = u32;

#[derive(Clone, Copy, Debug)]
pub(super) struct Instruction {
    /// The notepad first becomes `notepad & keep | load`.
    pub(super) keep: i8,
    pub(super) load: Register,
    /// Then it gains `sign` times `term`.
    pub(super) sign: i8,
    pub(super) term: Register,
    /// This could be an `Option`, but the compiler would test that with the op's own jump.
    pub(super) has_op: bool,
    pub(super) op: Op,
    /// Where the notepad is copied afterwards.
    pub(super) store: Register,
}

impl Instruction {
    pub(super) const NOTHING: Instruction = Instruction {
        keep: -1,
        load: Locations::ZERO,
        sign: 0,
        term: Locations::ZERO,
        has_op: false,
        op: Op::Or(Locations::ZERO),
        store: NOWHERE,
    };
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Op {
    Multiply(Register),
    Divide(Register),
    Remainder(Register),
    Power(Register),
    Equal(Register),
    Less(Register),
    Greater(Register),
    Or(Register),
    Xor(Register),
    And(Register),
    ShiftLeft(Register),
    ShiftRight(Register),
    Swap(Register),
    /// Reads the location whose number is in `pointer`, or `default` if that is −1.
    Fetch {
        pointer: Register,
        default: u8,
    },
    /// Finds whether any of these locations, or all of them, are not 0.
    Any(Locations),
    All(Locations),
    PrintNumber(Register),
    PrintByte(Register),
    ReadIntegers(u8),
    ReadBytes(u8),
    /// A run of turns of a small cube, as an index into the permutations.
    Permute(u32),
    /// A turn of a small cube by the number in a register. `first` is the id of no quarter turns.
    PermuteBy {
        first: u8,
        times: Register,
    },
    /// Turns of a cube that is not in vectors.
    Turn {
        face: Face,
        layer: u16,
        quarters: u8,
    },
    TurnBy {
        face: Face,
        layer: u16,
        times: Register,
    },
}

/// How a block ends.
#[derive(Clone, Copy, Debug)]
pub(super) enum End {
    Jump(BlockId),
    If { test: Register, then: BlockId, otherwise: BlockId },
    StopIf { test: Register, next: BlockId },
    OpenLoop { condition: Locations, site: u32, next: BlockId },
    CloseLoop { test: Register, next: BlockId },
    Call { number: u32, site: u32, next: BlockId },
    Return { next: BlockId },
}
