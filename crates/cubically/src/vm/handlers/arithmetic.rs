//! Instructions that calculate. One does a load, two operators, a store and a jump, and there is a
//! handler for each shape, so that none spends time on a part that it lacks.

use std::hint::select_unpredictable;

use super::chain::{current, next};
use super::jumps::jump;
use crate::differences::arithmetic::overflows;
use crate::language::Operator;
use crate::vm::machine::{Handler, Instruction, Machine};
use crate::vm::meter::{Cost, Meter};
use crate::vm::registers::GUARD;

/// The operators that may follow another in one instruction. Each adds some 200 handlers, for which
/// the playground has no room.
const SECOND_OPERATORS: &[Operator] = match cfg!(target_family = "wasm") {
    true => &[],
    false => {
        &[Operator::Add, Operator::Subtract, Operator::Equal, Operator::Less, Operator::Greater]
    }
};

/// What the first operator's left side is.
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

/// Which parts a calculation has. It applies `operator` to its left side and `operand`, and `second`
/// to that and `second_operand`, and puts the result in the notepad and in `store`.
#[derive(Clone, Copy)]
pub(crate) struct Shape {
    pub(crate) left: Left,
    pub(crate) operator: Operator,
    pub(crate) second: Option<Operator>,
    pub(crate) control: Control,
}

/// `[$handler::<…, 0>(), $handler::<…, 1>(), …]`
macro_rules! each {
    ($handler:ident $known:tt: $($value:literal)*) => { [$(each!(@one $handler $known $value)),*] };
    (@one $handler:ident [$($known:ident)*] $value:literal) => { $handler::<$($known,)* $value>() };
}

impl Shape {
    /// The handler for this shape, if there is one.
    pub(crate) fn handler(self) -> Option<Handler> {
        type ByControl = [Option<Handler>; Control::ALL.len()];
        const fn by_second<const OPERATOR: usize>() -> [[ByControl; 3]; 6] {
            each!(by_left [OPERATOR]: 0 1 2 3 4 5)
        }
        const fn by_left<const OPERATOR: usize, const SECOND: usize>() -> [ByControl; 3] {
            each!(by_control [OPERATOR SECOND]: 0 1 2)
        }
        const fn by_control<const OPERATOR: usize, const SECOND: usize, const LEFT: u8>()
        -> ByControl {
            each!(one [OPERATOR SECOND LEFT]: 0 1 2 3 4 5 6)
        }
        const fn one<
            const OPERATOR: usize,
            const SECOND: usize,
            const LEFT: u8,
            const CONTROL: usize,
        >() -> Option<Handler> {
            let has_room =
                SECOND == 0 || SECOND <= SECOND_OPERATORS.len() && LEFT != Left::Swap as u8;
            // `:` is compiled as a load.
            let exists = has_room && OPERATOR != Operator::Set as usize;
            if exists { Some(calculate::<OPERATOR, SECOND, LEFT, CONTROL>) } else { None }
        }
        static HANDLERS: [[[ByControl; 3]; 6]; Operator::COUNT] =
            each!(by_second []: 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14);

        let second = match self.second {
            Some(second) => 1 + SECOND_OPERATORS.iter().position(|&known| known == second)?,
            None => 0,
        };
        let control = Control::ALL.iter().position(|&known| known == self.control)?;
        HANDLERS[self.operator as usize][second][self.left as usize][control]
    }
}

/// `SECOND` counts [`SECOND_OPERATORS`] from 1.
fn calculate<const OPERATOR: usize, const SECOND: usize, const LEFT: u8, const CONTROL: usize>(
    code: &[Instruction],
    machine: &mut Machine,
    notepad: i32,
    mut meter: Meter,
) {
    let (this, registers, control) =
        (current(code), &mut machine.registers, const { Control::ALL[CONTROL] });
    let left = if LEFT == Left::Notepad as u8 { notepad } else { registers.get(this.first) };
    let (operator, right) = (const { Operator::ALL[OPERATOR] }, registers.get(this.operand));
    let mut result = operator.apply(left, right);
    if let Some(second) = SECOND.checked_sub(1).and_then(|index| SECOND_OPERATORS.get(index)) {
        result = second.apply(result, registers.get(this.second_operand));
    }
    let acts = match control {
        Control::None | Control::Jump { .. } => true,
        Control::OnNotepad { if_zero } => {
            registers.set(GUARD, notepad);
            (notepad == 0) == if_zero
        }
        Control::OnRegister { if_zero } => (registers.get(this.guard) == 0) == if_zero,
    };
    if overflows(operator, left, right) && acts {
        machine.overflow.get_or_insert(this.site);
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
