//! Instructions that read and print. Each has its command's address in `index`, for a fault.

use super::chain::{current, leave, next};
use crate::engine::FaultKind;
use crate::vm::machine::{Exit, Instruction, Machine};
use crate::vm::meter::Meter;
use crate::vm::registers::INPUT;

/// Prints `operand`.
pub(crate) fn print_number(
    code: &[Instruction],
    machine: &mut Machine,
    notepad: i32,
    meter: Meter,
) {
    with_io(code, machine, notepad, meter, |machine, this| {
        machine.io.print_number(machine.registers.get(this.operand))
    })
}

/// Prints `operand`.
pub(crate) fn print_byte(code: &[Instruction], machine: &mut Machine, notepad: i32, meter: Meter) {
    if machine.io.buffer_byte(machine.registers.with_notepad(notepad).get(current(code).operand)) {
        return next(code, machine, notepad, meter);
    }
    with_io(code, machine, notepad, meter, |machine, this| {
        machine.io.print_byte(machine.registers.get(this.operand))
    })
}

/// Reads as many as `first` says.
pub(crate) fn read_integers(
    code: &[Instruction],
    machine: &mut Machine,
    notepad: i32,
    meter: Meter,
) {
    with_io(code, machine, notepad, meter, |machine, this| {
        machine.read_ahead.settle(machine.io);
        let number = machine.io.read_integers(this.first.into(), machine.registers.get(INPUT))?;
        machine.registers.set(INPUT, number);
        Ok(())
    })
}

/// Reads as many as `first` says.
pub(crate) fn read_bytes(code: &[Instruction], machine: &mut Machine, notepad: i32, meter: Meter) {
    if current(code).first == 1
        && let Some(byte) = machine.read_ahead.take()
    {
        machine.registers.set(INPUT, byte.into());
        return next(code, machine, notepad, meter);
    }
    with_io(code, machine, notepad, meter, |machine, this| {
        machine.read_ahead.settle(machine.io);
        let byte = machine.io.read_bytes(this.first.into(), machine.registers.get(INPUT))?;
        machine.registers.set(INPUT, byte);
        machine.read_ahead.refill(machine.io)
    })
}

/// Goes on after an action, unless that faults.
#[inline(never)]
fn with_io(
    code: &[Instruction],
    machine: &mut Machine,
    notepad: i32,
    meter: Meter,
    action: impl FnOnce(&mut Machine, &Instruction) -> Result<(), FaultKind>,
) {
    let this = current(code);
    machine.registers.with_notepad(notepad);
    if succeeds(machine, this, action) {
        next(code, machine, notepad, meter)
    } else {
        leave(machine, notepad, meter.charge(this.cost), Exit::At(this.index))
    }
}

#[inline(never)]
fn succeeds(
    machine: &mut Machine,
    this: &Instruction,
    action: impl FnOnce(&mut Machine, &Instruction) -> Result<(), FaultKind>,
) -> bool {
    action(machine, this).map_err(|fault| machine.fault = Some(fault)).is_ok()
}
