//! Instructions that show the watcher a call whose values decide whether it meets a difference.
//! Each stands just before the call's own instruction.

use super::chain::{current, next};
use crate::engine::state::Locations;
use crate::language::{Kind, Operation, Written};
use crate::vm::machine::{Instruction, Machine, WatchedCall};
use crate::vm::meter::Meter;
use crate::vm::registers::NOTEPAD;

/// Shows the call at `index`, which belongs to the command at `site`.
pub(crate) fn call(code: &[Instruction], machine: &mut Machine, notepad: i32, meter: Meter) {
    machine.registers.with_notepad(notepad);
    show(machine, current(code));
    next(code, machine, notepad, meter)
}

#[inline(never)]
fn show(machine: &mut Machine, this: &Instruction) {
    let Machine { met: Some(met), registers, state, compiled, .. } = machine else { return };
    let value = |written: Written| match written {
        Written::Constant(number) => number,
        Written::At(location) => registers.get(location),
        Written::Unknown => unreachable!("`can_compile` leaves these to the stepper"),
    };
    match compiled.watched_calls[this.index as usize] {
        WatchedCall::Turn { letter, layer, times } => {
            met.turn(
                state,
                this.site,
                letter,
                layer,
                Operation::new(Kind::Turn(letter), value(times)).n,
            );
        }
        WatchedCall::Other(written) => {
            let call = Operation::new(written.kind, value(written.argument()));
            let values = [NOTEPAD, Locations::index(call.n)].map(|it| registers.get(it));
            met.call(state, this.site, call, values);
        }
    }
}
