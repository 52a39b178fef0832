//! Instructions for actions. Each has its own at `index`, and its command's address in `site`.

use super::chain::{current, leave, next};
use crate::vm::machine::{Exit, Instruction, Machine};
use crate::vm::meter::Meter;
use crate::vm::registers::{INPUT, NOTEPAD};

/// Goes on after the action, unless that faults.
#[inline(never)]
pub(crate) fn act(code: &[Instruction], machine: &mut Machine, notepad: i32, meter: Meter) {
    let this = current(code);
    machine.context.registers.with_notepad(notepad);
    let action = &machine.compiled.actions[this.index as usize];
    if machine.host.perform(&mut machine.context, action, this.site) {
        next(code, machine, machine.context.registers.get(NOTEPAD), meter)
    } else {
        leave(machine, notepad, meter.charge(this.cost), Exit::At(this.site))
    }
}

/// Prints `operand`.
pub(crate) fn print_byte(code: &[Instruction], machine: &mut Machine, notepad: i32, meter: Meter) {
    if machine
        .host
        .io
        .buffer_byte(machine.context.registers.with_notepad(notepad).get(current(code).operand))
    {
        return next(code, machine, notepad, meter);
    }
    act(code, machine, notepad, meter)
}

pub(crate) fn read_byte(code: &[Instruction], machine: &mut Machine, notepad: i32, meter: Meter) {
    let Some(byte) = machine.context.read_ahead.take() else {
        return act(code, machine, notepad, meter);
    };
    machine.context.registers.set(INPUT, byte.into());
    next(code, machine, notepad, meter)
}
