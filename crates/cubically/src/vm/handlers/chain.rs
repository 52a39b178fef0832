//! How one handler passes on to the next.

use crate::vm::machine::{Exit, Instruction, Machine};
use crate::vm::meter::Meter;

/// An instruction that is not the last of its trace. One bounds check serves it and [`next`].
#[inline(always)]
pub(super) fn current(code: &[Instruction]) -> &Instruction {
    assert!(code.len() > 1, "a trace ends with a jump");
    &code[0]
}

/// Goes on with the instruction after the first.
#[inline(always)]
pub(super) fn next(code: &[Instruction], machine: &mut Machine, notepad: i32, meter: Meter) {
    (code[1].run)(&code[1..], machine, notepad, meter)
}

/// Ends the chain.
#[inline(always)]
pub(super) fn leave(machine: &mut Machine, notepad: i32, meter: Meter, exit: Exit) {
    machine.context.registers.with_notepad(notepad);
    (machine.context.meter, machine.exit) = (meter, exit);
}
