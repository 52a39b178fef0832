//! A basic block as data, which is all that a back end knows of the program.

use crate::cube::Turn;
use crate::cube::packed::Packed;
use crate::engine::state::{Frame, Locations};
use crate::language::{Letter, Operation, Operator, Written};
use crate::vm::registers::{self, Register};

/// Commands that run one after the other, and the jump that follows them.
#[derive(Debug)]
pub(crate) struct Block {
    pub(crate) ops: Vec<Op>,
    pub(crate) end: End,
    /// The address after its last command.
    pub(crate) next: u32,
    /// The steps that it always takes, its end included, and those under guards.
    pub(crate) steps: u32,
    pub(crate) guarded_steps: u32,
    /// What it costs if every guard lets its commands act. That is at least a unit for each step.
    pub(crate) work: u64,
}

impl Block {
    pub(super) fn empty(next: u32) -> Block {
        Block { ops: Vec::new(), end: End::Continue, next, steps: 0, guarded_steps: 0, work: 0 }
    }
}

/// A call, or a part of one, on the registers.
#[derive(Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "each variant describes its fields")]
pub enum Op {
    /// Combines the notepad with a register. `site` is the address of the command.
    Calculate { operator: Operator, operand: Register, site: u32 },
    /// Copies a register to the notepad.
    Load(Register),
    /// Copies the notepad to a variable.
    Store(Register),
    /// Exchanges the notepad with a variable.
    Swap(Register),
    /// Puts in `FOUND` the value at the location whose number is in a register, or at `default` if
    /// that is −1.
    Fetch { number: Register, default: Register, site: u32 },
    /// If the test holds, the operations up to the next `EndGuard` have no effect. They are all of
    /// the sorts above. `site` is the address of the skip.
    Guard { test: Test, site: u32 },
    /// The steps of those operations, which count only if they had their effect.
    EndGuard { steps: u32 },
    /// Moves the stickers of a small cube.
    Permute(Box<Packed>),
    /// `steps` are those that the block has always taken before its command.
    Act { action: Action, site: u32, steps: u32 },
}

impl Op {
    pub(super) fn reads_cube(&self) -> bool {
        match *self {
            Op::Calculate { operand: register, .. } | Op::Load(register) => {
                registers::shows_cube(register)
            }
            Op::Store(_) | Op::Swap(_) | Op::EndGuard { .. } => false,
            // A fault shows the whole memory, and nothing under a guard may turn.
            Op::Fetch { .. } | Op::Guard { .. } | Op::Permute(_) | Op::Act { .. } => true,
        }
    }
}

/// What a back end may leave to the VM.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "most are named for their commands")]
pub enum Action {
    PrintNumber(Register),
    PrintByte(Register),
    ReadIntegers(u32),
    ReadBytes(u32),
    /// Raises the notepad to a power.
    Power(Register),
    Turn(Turn),
    /// Turns the same layer as far as a register says.
    TurnBy(Turn, Register),
    /// Shows the watcher the call that comes next, whose values decide whether it meets a difference.
    Watch(Operation<Written>),
    WatchTurn {
        letter: Letter,
        layer: i32,
        times: Written,
    },
}

/// What a skip or a stop asks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Test {
    /// It holds if any of these passes.
    pub locations: Locations,
    /// Whether a location passes if it is 0, or else if it is not.
    pub if_zero: bool,
}

/// The last command of a block. Unless it jumps, the program goes on at the block's `next`.
#[derive(Clone, Copy, Debug)]
pub(crate) enum End {
    /// There is no jump: the block is full, or the next command is the stepper's.
    Continue,
    /// If the test holds, the `?` or `!` at `site` skips. A splice may change how far.
    Skip {
        test: Test,
        site: u32,
    },
    /// The program stops if any of these is not 0.
    Stop(Locations),
    OpenLoop(Frame),
    /// The loop goes on if both its brackets' conditions hold.
    CloseLoop {
        condition: Locations,
        site: u32,
    },
    Call {
        back: Frame,
        function: u32,
    },
    Return,
}
