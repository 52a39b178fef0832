//! Instructions that look at locations which only the run can name or count.

use super::chain::{current, next};
use crate::engine::state::Locations;
use crate::vm::context::note;
use crate::vm::machine::{Instruction, Machine};
use crate::vm::meter::Meter;
use crate::vm::registers::FOUND;

/// Finds the value at the location whose number is in `operand`, or at `first` if that is −1.
pub(crate) fn fetch(code: &[Instruction], machine: &mut Machine, notepad: i32, meter: Meter) {
    let (this, registers) = (current(code), machine.context.registers.with_notepad(notepad));
    let location = registers.argument(this.operand, this.first.into());
    let index = Locations::index(location);
    registers.set(FOUND, registers.get(index));
    if index == Locations::ZERO {
        note(&mut machine.context.stray_read, this.site);
    }
    next(code, machine, notepad, meter)
}

/// Puts in `store` whether `operand` is not 0, and nor are any of the `locations`, or all of them.
pub(crate) fn test<const ALL: bool>(
    code: &[Instruction],
    machine: &mut Machine,
    notepad: i32,
    meter: Meter,
) {
    let (this, registers) = (current(code), machine.context.registers.with_notepad(notepad));
    let holds = match ALL {
        true => !registers.any(this.locations, |value| value == 0),
        false => registers.holds(this.locations),
    };
    registers.set(this.store, i32::from(holds && registers.get(this.operand) != 0));
    next(code, machine, notepad, meter)
}
