//! Packs a trace's operations into few instructions: a load, an operator, a store and a jump become one.

use super::handlers::arithmetic::{Control, Left, Shape};
use super::handlers::jumps;
use super::machine::{Compiled, Instruction};
use super::meter::Cost;
use super::registers::{COPY, GUARD, NOTEPAD, NOWHERE, Register};
use crate::engine::state::Locations;
use crate::language::Operator;

/// An instruction to which more may still be added. Its parts run in this order.
#[derive(Clone, Copy, Default)]
struct Calculation {
    left: Option<(Left, Register)>,
    operation: Option<(Operator, Register)>,
    store: Option<Register>,
    /// The command of `operation`.
    site: u32,
}

impl Calculation {
    fn instruction(self, control: Control) -> Instruction {
        let (left, first) = self.left.unwrap_or((Left::Notepad, NOTEPAD));
        let (operator, operand) = self.operation.unwrap_or((Operator::Add, Locations::ZERO));
        Instruction {
            first,
            operand,
            store: self.store.unwrap_or(NOWHERE),
            site: self.site,
            ..Instruction::new(Shape { left, operator, control }.handler())
        }
    }
}

pub(super) struct Body<'a> {
    pub(super) compiled: &'a mut Compiled,
    calculation: Option<Calculation>,
    /// When calculations have their effect, and the register that decides it.
    guard: (Control, Register),
}

impl<'a> Body<'a> {
    pub(super) fn new(compiled: &'a mut Compiled) -> Self {
        Body { compiled, calculation: None, guard: (Control::None, Locations::ZERO) }
    }

    pub(super) fn calculate(&mut self, operator: Operator, operand: Register, site: u32) {
        let operand = if operand == NOTEPAD { self.copy_of_notepad() } else { operand };
        let open = self.with_room(|open| open.operation.is_none() && open.store.is_none());
        (open.operation, open.site) = (Some((operator, operand)), site);
    }

    /// A register in which the next operator finds the notepad.
    fn copy_of_notepad(&mut self) -> Register {
        match *self.with_room(|_| true) {
            Calculation { store: Some(copy), .. } => copy,
            Calculation { left: Some((_, copy)), operation: None, .. } => copy,
            _ => {
                self.store(COPY);
                COPY
            }
        }
    }

    pub(super) fn load(&mut self, left: Left, register: Register) {
        self.with_room(|_| false).left = Some((left, register));
    }

    pub(super) fn store(&mut self, register: Register) {
        self.with_room(|open| open.store.is_none()).store = Some(register);
    }

    /// Calculations from now on act only if a register is 0, or else if it is not. They must not
    /// change it, unless it is the notepad.
    pub(super) fn start_guard(&mut self, register: Register, if_zero: bool) {
        self.end_calculation(0);
        self.guard = match register {
            NOTEPAD => (Control::OnNotepad { if_zero }, GUARD),
            _ => (Control::OnRegister { if_zero }, register),
        };
    }

    /// They have come to so many steps, which count only if they had their effect.
    pub(super) fn end_guard(&mut self, steps: u32) {
        self.with_room(|_| true);
        self.end_calculation(steps);
        self.guard.0 = Control::None;
    }

    /// Adds any other instruction, and gives its index.
    pub(super) fn push(&mut self, instruction: Instruction) -> u32 {
        self.end_calculation(0);
        add(&mut self.compiled.instructions, instruction)
    }

    /// An instruction that jumps if a register is 0, or else if it is not. It takes in the open
    /// calculation if it can, so it must be pushed next.
    pub(super) fn branch(&mut self, test: Register, if_zero: bool) -> Instruction {
        match self.calculation.take_if(|_| test == NOTEPAD) {
            Some(open) => open.instruction(Control::Jump { if_zero }),
            None => Instruction { operand: test, ..Instruction::new(jumps::branch(test, if_zero)) },
        }
    }

    /// The open calculation if it has room, or else a new one.
    fn with_room(&mut self, has_room: impl Fn(&Calculation) -> bool) -> &mut Calculation {
        if !self.calculation.as_ref().is_some_and(has_room) {
            self.end_calculation(0);
        }
        self.calculation.get_or_insert_default()
    }

    #[inline]
    fn end_calculation(&mut self, steps: u32) {
        let Some(calculation) = self.calculation.take() else { return };
        let ((control, guard), cost) = (self.guard, Cost::new(steps, 0));
        let instruction = calculation.instruction(control);
        self.compiled.instructions.push(Instruction { guard, cost, ..instruction });
        if let Control::OnNotepad { if_zero } = control {
            self.guard.0 = Control::OnRegister { if_zero };
        }
    }
}

/// Adds to a table, and gives the index.
pub(super) fn add<T>(table: &mut Vec<T>, entry: T) -> u32 {
    table.push(entry);
    table.len() as u32 - 1
}
