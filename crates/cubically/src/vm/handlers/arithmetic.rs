//! Instructions that calculate. One does a load, an operator, a store and a jump, and there is a
//! handler for each shape, so that none spends time on a part that it lacks.

use std::hint::select_unpredictable;

use super::chain::{current, next};
use super::jumps::jump;
use crate::differences::arithmetic::overflows;
use crate::language::Operator;
use crate::vm::context::note;
use crate::vm::machine::{Handler, Instruction, Machine};
use crate::vm::meter::{Cost, Meter};
use crate::vm::registers::GUARD;

/// What the operator's left side is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Left {
    Notepad,
    /// The register `first`.
    Load,
    /// The same, which then takes the old notepad.
    Swap,
}

/// How a calculation takes part in a skip or a loop. One that has a condition charges its `cost` if
/// it acts.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Control {
    None,
    /// Afterwards it jumps if the result is 0, or else if it is not.
    Jump {
        if_zero: bool,
    },
    /// It acts only if the notepad is 0, or else is not, and saves that notepad in `GUARD`.
    OnNotepad {
        if_zero: bool,
    },
    /// The same for the register `guard`, which it leaves alone.
    OnRegister {
        if_zero: bool,
    },
}

impl Control {
    const ALL: [Control; 7] = [
        Control::None,
        Control::Jump { if_zero: false },
        Control::Jump { if_zero: true },
        Control::OnNotepad { if_zero: false },
        Control::OnNotepad { if_zero: true },
        Control::OnRegister { if_zero: false },
        Control::OnRegister { if_zero: true },
    ];
}

/// Which parts a calculation has. It applies `operator` to its left side and `operand`, and puts the
/// result in the notepad and in `store`.
#[derive(Clone, Copy)]
pub(crate) struct Shape {
    pub(crate) left: Left,
    pub(crate) operator: Operator,
    pub(crate) control: Control,
}

/// `[$handler::<…, 0>(), $handler::<…, 1>(), …]`
macro_rules! each {
    ($handler:ident $known:tt: $($value:literal)*) => { [$(each!(@one $handler $known $value)),*] };
    (@one $handler:ident [$($known:ident)*] $value:literal) => { $handler::<$($known,)* $value>() };
}

impl Shape {
    pub(crate) fn handler(self) -> Handler {
        type ByControl = [Option<Handler>; Control::ALL.len()];
        const fn by_left<const OPERATOR: usize>() -> [ByControl; 3] {
            each!(by_control [OPERATOR]: 0 1 2)
        }
        const fn by_control<const OPERATOR: usize, const LEFT: u8>() -> ByControl {
            each!(one [OPERATOR LEFT]: 0 1 2 3 4 5 6)
        }
        const fn one<const OPERATOR: usize, const LEFT: u8, const CONTROL: usize>()
        -> Option<Handler> {
            match Operator::ALL[OPERATOR] {
                Operator::Set | Operator::Power => None,
                _ => Some(calculate::<OPERATOR, LEFT, CONTROL>),
            }
        }
        static HANDLERS: [[ByControl; 3]; Operator::COUNT] =
            each!(by_left []: 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14);

        let control = Control::ALL.iter().position(|&known| known == self.control);
        let handler =
            control.and_then(|it| HANDLERS[self.operator as usize][self.left as usize][it]);
        handler.expect("`:` is a load, and `^` an action")
    }
}

fn calculate<const OPERATOR: usize, const LEFT: u8, const CONTROL: usize>(
    code: &[Instruction],
    machine: &mut Machine,
    notepad: i32,
    mut meter: Meter,
) {
    let (this, registers, control) =
        (current(code), &mut machine.context.registers, const { Control::ALL[CONTROL] });
    let left = if LEFT == Left::Notepad as u8 { notepad } else { registers.get(this.first) };
    let (operator, right) = (const { Operator::ALL[OPERATOR] }, registers.get(this.operand));
    let result = operator.apply(left, right);
    let acts = match control {
        Control::None | Control::Jump { .. } => true,
        Control::OnNotepad { if_zero } => {
            registers.set(GUARD, notepad);
            (notepad == 0) == if_zero
        }
        Control::OnRegister { if_zero } => (registers.get(this.guard) == 0) == if_zero,
    };
    if overflows(operator, left, right) && acts {
        note(&mut machine.context.overflow, this.site);
    }
    if LEFT == Left::Swap as u8 {
        registers.set(this.first, select_unpredictable(acts, notepad, left));
    }
    registers.set(this.store, select_unpredictable(acts, result, registers.get(this.store)));
    match control {
        Control::Jump { if_zero } if (result == 0) == if_zero => {
            return jump(code, machine, result, meter);
        }
        Control::None | Control::Jump { .. } => {}
        _ => meter = meter.charge(select_unpredictable(acts, this.cost, Cost::default())),
    }
    next(code, machine, select_unpredictable(acts, result, notepad), meter)
}
