//! Instructions for skips, loops and functions.

use super::chain::{current, leave, next};
use crate::differences::MAX_C_FRAMES;
use crate::engine::counting::{Cells, NOTEPAD_CELL, Recurrence};
use crate::engine::state::Locations;
use crate::vm::machine::{CountingLoop, Exit, Handler, Instruction, Machine, Place};
use crate::vm::meter::Meter;
use crate::vm::registers::{NOTEPAD, Register};

/// Goes to the trace at `index`.
#[inline(always)]
pub(crate) fn jump(code: &[Instruction], machine: &mut Machine, notepad: i32, meter: Meter) {
    let (meter, all) = (meter.charge(code[0].cost), machine.instructions);
    let target = code[0].index as usize;
    // The target of a jump that has not been linked is out of range.
    if meter.is_overdrawn() || target >= all.len() {
        return leave_at_jump(code, machine, notepad, meter);
    }
    (all[target].run)(&all[target..], machine, notepad, meter)
}

#[cold]
#[inline(never)]
fn leave_at_jump(code: &[Instruction], machine: &mut Machine, notepad: i32, meter: Meter) {
    leave(machine, notepad, meter, Exit::Jump((machine.instructions.len() - code.len()) as u32))
}

/// The handler that jumps if `operand`, which is `test`, is 0, or else if it is not.
pub(crate) fn branch(test: Register, if_zero: bool) -> Handler {
    match (test == NOTEPAD, if_zero) {
        (true, true) => jump_if::<true, true>,
        (true, false) => jump_if::<true, false>,
        (false, true) => jump_if::<false, true>,
        (false, false) => jump_if::<false, false>,
    }
}

fn jump_if<const IS_NOTEPAD: bool, const IF_ZERO: bool>(
    code: &[Instruction],
    machine: &mut Machine,
    notepad: i32,
    meter: Meter,
) {
    let this = current(code);
    let value = if IS_NOTEPAD { notepad } else { machine.context.registers.get(this.operand) };
    if (value == 0) == IF_ZERO {
        jump(code, machine, notepad, meter)
    } else {
        next(code, machine, notepad, meter)
    }
}

/// Stops the program before the address `index`, unless `operand` is 0.
pub(crate) fn stop(code: &[Instruction], machine: &mut Machine, notepad: i32, meter: Meter) {
    let this = current(code);
    if machine.context.registers.with_notepad(notepad).get(this.operand) != 0 {
        return leave(machine, notepad, meter.charge(this.cost), Exit::Stopped(this.index));
    }
    next(code, machine, notepad, meter)
}

/// Opens the loop or the call whose frame is at `index`. The next instruction is a jump.
pub(crate) fn open<const IS_LOOP: bool>(
    code: &[Instruction],
    machine: &mut Machine,
    notepad: i32,
    meter: Meter,
) {
    let frame = machine.compiled.frames[current(code).index as usize];
    let stack = if IS_LOOP { &mut machine.host.state.loops } else { &mut machine.host.state.calls };
    stack.push(frame);
    // From here on, a watcher may have to see each command.
    if stack.len() == MAX_C_FRAMES {
        return leave_at_jump(&code[1..], machine, notepad, meter.charge(code[1].cost));
    }
    next(code, machine, notepad, meter)
}

/// Closes a loop. What follows was compiled for the place at `index`, so it leaves the trace if that
/// place's loop is not the one now open.
pub(crate) fn close_loop(code: &[Instruction], machine: &mut Machine, notepad: i32, meter: Meter) {
    let this = current(code);
    let expected = machine.compiled.places[this.index as usize];
    machine.host.state.loops.pop();
    if Place::in_loop(expected.address, machine.host.state.open_loop()) == expected {
        return next(code, machine, notepad, meter);
    }
    go_to(expected.address, machine, notepad, meter.charge(this.cost))
}

/// Goes back to the latest call, or on to the address `index` if there is none.
pub(crate) fn close_call(code: &[Instruction], machine: &mut Machine, notepad: i32, meter: Meter) {
    let address = machine.host.state.calls.pop().map_or(code[0].index, |call| call.target);
    go_to(address, machine, notepad, meter.charge(code[0].cost))
}

#[inline(never)]
fn go_to(address: u32, machine: &mut Machine, notepad: i32, meter: Meter) {
    match find_trace(machine, address) {
        Some(trace) if !meter.is_overdrawn() => {
            let trace = &machine.instructions[trace as usize..];
            (trace[0].run)(trace, machine, notepad, meter)
        }
        _ => leave(machine, notepad, meter, Exit::At(address)),
    }
}

#[inline(never)]
fn find_trace(machine: &Machine, address: u32) -> Option<u32> {
    machine.compiled.trace(machine.host.state, address)
}

/// Leaves the chain for machine code, if the gate at `index` has any for the run as it stands.
pub(crate) fn enter(code: &[Instruction], machine: &mut Machine, notepad: i32, meter: Meter) {
    let this = current(code);
    match find_entry(machine, this.index) {
        Some(entry) => {
            machine.host.state.next = this.site;
            leave(machine, notepad, meter, Exit::Enter { gate: this.index, entry })
        }
        None => next(code, machine, notepad, meter),
    }
}

#[inline(never)]
fn find_entry(machine: &Machine, gate: u32) -> Option<u8> {
    machine.compiled.entry(gate, machine.host.state, &machine.context.cube)
}

/// Starts a round of the counting loop at `index`.
pub(crate) fn start_round(code: &[Instruction], machine: &mut Machine, notepad: i32, meter: Meter) {
    let round = &machine.compiled.counting_loops[current(code).index as usize].round;
    round.copy(machine.context.registers.cells(notepad), &mut machine.round_start);
    next(code, machine, notepad, meter)
}

/// After a round of the counting loop at `index`, passes over as many more as the loop would run
/// and the budget allows. Each takes the steps of its `cost`, but no work.
pub(crate) fn count(code: &[Instruction], machine: &mut Machine, notepad: i32, meter: Meter) {
    let this = current(code);
    machine.context.registers.with_notepad(notepad);
    pass_rounds(
        machine,
        &machine.compiled.counting_loops[this.index as usize],
        this.cost.steps().into(),
    );
    next(code, machine, machine.context.registers.get(NOTEPAD), meter)
}

#[inline(never)]
fn pass_rounds(machine: &mut Machine, counting: &CountingLoop, steps_per_round: u64) {
    let registers = &mut machine.context.registers;
    let mut needs_notepad = false;
    for Locations(condition) in counting.conditions {
        let others = condition & !(1 << NOTEPAD);
        if !registers.holds(Locations(others)) {
            if others == condition {
                return;
            }
            needs_notepad = true;
        }
    }
    let cells = registers.cells(registers.get(NOTEPAD));
    let mut after = Cells::default();
    counting.round.copy(cells, &mut after);
    let recurrence =
        Recurrence { round: &counting.round, before: &machine.round_start, after: &after };
    let rounds = match needs_notepad.then(|| recurrence.rounds_to_zero()).flatten() {
        Some(rounds) if rounds * steps_per_round <= machine.context.spare_steps => rounds,
        // Hurrying a loop that nothing ends would only run out of numbers for its steps.
        None if !machine.is_bounded => return,
        _ => machine.context.spare_steps / steps_per_round,
    };
    recurrence.repeat(rounds, cells);
    let notepad = cells[NOTEPAD_CELL];
    registers.set(NOTEPAD, notepad);
    machine.context.spare_steps -= rounds * steps_per_round;
}
