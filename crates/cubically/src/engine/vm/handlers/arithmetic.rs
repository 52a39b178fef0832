//! Instructions that change only registers.

use std::hint::select_unpredictable;

use super::chain::{current, next};
use crate::engine::state::Locations;
use crate::engine::vm::machine::{Handler, Instruction, Machine};
use crate::engine::vm::meter::{Cost, Meter};
use crate::engine::vm::registers::{FOUND, NOTEPAD};
use crate::language::Operator;

/// What an operator's left side is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Left {
    Notepad,
    /// The register `first`.
    Load,
    /// The same, which then takes the old notepad.
    Swap,
}

/// When an instruction has its effect.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum When {
    Always,
    IfZero,
    UnlessZero,
}

/// The handler that applies an operator to its left side and `operand`, adds `sign` times `term` if
/// it has one, and puts the result in the notepad and in `store`. Unless it always does, it looks
/// at `guard`, and charges its `cost` if it acts.
pub(crate) fn calculation(operator: Operator, left: Left, has_term: bool, when: When) -> Handler {
    const fn variants<const OPERATOR: usize, const LEFT: u8>() -> [[Handler; 3]; 2] {
        [by_guard::<OPERATOR, LEFT, false>(), by_guard::<OPERATOR, LEFT, true>()]
    }
    const fn by_guard<const OPERATOR: usize, const LEFT: u8, const TERM: bool>() -> [Handler; 3] {
        [
            calculate::<OPERATOR, LEFT, TERM, { When::Always as u8 }>,
            calculate::<OPERATOR, LEFT, TERM, { When::IfZero as u8 }>,
            calculate::<OPERATOR, LEFT, TERM, { When::UnlessZero as u8 }>,
        ]
    }
    macro_rules! by_operator {
        ($($operator:literal)*) => {
            [$([
                variants::<$operator, { Left::Notepad as u8 }>(),
                variants::<$operator, { Left::Load as u8 }>(),
                variants::<$operator, { Left::Swap as u8 }>(),
            ]),*]
        };
    }
    static HANDLERS: [[[[Handler; 3]; 2]; 3]; Operator::COUNT] =
        by_operator!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14);
    HANDLERS[operator as usize][left as usize][usize::from(has_term)][when as usize]
}

fn calculate<const OPERATOR: usize, const LEFT: u8, const TERM: bool, const WHEN: u8>(
    code: &[Instruction],
    machine: &mut Machine,
    mut notepad: i32,
    mut meter: Meter,
) {
    let (this, registers) = (current(code), &mut machine.registers);
    let left = if LEFT == Left::Notepad as u8 { notepad } else { registers.get(this.first) };
    let mut result = const { Operator::ALL[OPERATOR] }.apply(left, registers.get(this.operand));
    if TERM {
        result = result.wrapping_add(registers.get(this.term).wrapping_mul(this.sign.into()));
    }
    let acts = WHEN == When::Always as u8
        || (registers.get(this.guard) == 0) == (WHEN == When::IfZero as u8);
    if LEFT == Left::Swap as u8 {
        registers.set(this.first, select_unpredictable(acts, notepad, left));
    }
    notepad = select_unpredictable(acts, result, notepad);
    registers.set(NOTEPAD, notepad);
    registers.set(this.store, select_unpredictable(acts, result, registers.get(this.store)));
    if WHEN != When::Always as u8 {
        meter = meter.charge(select_unpredictable(acts, this.cost, Cost::default()));
    }
    next(code, machine, notepad, meter)
}

/// Finds the value at the location whose number is in `operand`, or at `first` if that is −1.
pub(crate) fn fetch(code: &[Instruction], machine: &mut Machine, notepad: i32, meter: Meter) {
    let (this, registers) = (current(code), &mut machine.registers);
    let location = registers.argument(this.operand, this.first.into());
    registers.set(FOUND, registers.get(Locations::index(location)));
    next(code, machine, notepad, meter)
}

/// Puts in `store` whether `operand` is not 0, and nor are any of the `locations`, or all of them.
pub(crate) fn test<const ALL: bool>(
    code: &[Instruction],
    machine: &mut Machine,
    notepad: i32,
    meter: Meter,
) {
    let (this, registers) = (current(code), &mut machine.registers);
    let holds = match ALL {
        true => !registers.any(this.locations, |value| value == 0),
        false => registers.holds(this.locations),
    };
    registers.set(this.store, i32::from(holds && registers.get(this.operand) != 0));
    next(code, machine, notepad, meter)
}
