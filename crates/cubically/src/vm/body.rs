//! Packs a block's calls into as few instructions as it can.
//!
//! A load, two operators, a store and a jump become one instruction. Turns of a small cube wait until
//! something needs the cube, so no sums are worked out that nothing could read.

use fearless_simd::Level;

use super::handlers::arithmetic::{Control, Left, Shape};
use super::handlers::{jumps, turns};
use super::machine::{Compiled, Instruction};
use super::meter::Cost;
use super::registers::{self, COPY, GUARD, NOTEPAD, NOWHERE, Register};
use crate::cube::Size;
use crate::cube::packed::{Packed, Shuffles, Turns};
use crate::engine::state::Locations;
use crate::language::Operator;

const HAS_HANDLER: &str = "a calculation only grows into a shape that has handlers";

/// An instruction to which more may still be added. Its parts run in this order.
#[derive(Clone, Copy, Default)]
struct Calculation {
    left: Option<(Left, Register)>,
    operation: Option<(Operator, Register)>,
    second: Option<(Operator, Register)>,
    store: Option<Register>,
    /// The command of `operation`. Only that one can be a division.
    site: u32,
}

impl Calculation {
    /// Its instruction, if any handler has its shape.
    fn instruction(self, control: Control) -> Option<Instruction> {
        let (left, first) = self.left.unwrap_or((Left::Notepad, NOTEPAD));
        let (operator, operand) = self.operation.unwrap_or((Operator::Add, Locations::ZERO));
        let (second, second_operand) = self.second.unzip();
        Some(Instruction {
            first,
            operand,
            second_operand: second_operand.unwrap_or(Locations::ZERO),
            store: self.store.unwrap_or(NOWHERE),
            site: self.site,
            ..Instruction::new(Shape { left, operator, second, control }.handler()?)
        })
    }
}

pub(super) struct Body<'a> {
    pub(super) compiled: &'a mut Compiled,
    size: Size,
    level: Level,
    calculation: Option<Calculation>,
    /// When calculations have their effect, and the register that decides it.
    guard: (Control, Register),
    /// The ids of the turns that are waiting.
    turns: Vec<u8>,
}

impl<'a> Body<'a> {
    pub(super) fn new(compiled: &'a mut Compiled, size: Size, level: Level) -> Self {
        let guard = (Control::None, Locations::ZERO);
        Body { compiled, size, level, calculation: None, guard, turns: Vec::new() }
    }

    /// Adds a turn of a small cube.
    #[inline]
    pub(super) fn turn(&mut self, id: u8) {
        self.end_calculation(0);
        self.turns.push(id);
    }

    /// The one permutation that does these turns, unless they cancel.
    pub(super) fn fuse(&self, ids: &[u8]) -> Option<Packed> {
        if ids.is_empty() {
            return None;
        }
        Some(Turns::of(self.size).fuse(self.level, ids)).filter(|all| *all != Packed::identity())
    }

    pub(super) fn arithmetic(&mut self, operator: Operator, register: Register, site: u32) {
        if registers::shows_cube(register) {
            self.make_turns();
        }
        match (operator, register) {
            (Operator::Set, NOTEPAD) => {}
            (Operator::Set, _) => self.load(Left::Load, register),
            (_, NOTEPAD) => {
                let register = self.copy_of_notepad();
                self.operate(operator, register, site)
            }
            _ => self.operate(operator, register, site),
        }
    }

    fn operate(&mut self, operator: Operator, register: Register, site: u32) {
        let operation = Some((operator, register));
        if let Some(open @ Calculation { operation: Some(_), second: None, store: None, .. }) =
            &mut self.calculation
            && (Calculation { second: operation, ..*open }).instruction(Control::None).is_some()
        {
            return open.second = operation;
        }
        let open = self.with_room(|open| open.operation.is_none() && open.store.is_none());
        (open.operation, open.site) = (operation, site);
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
        if registers::shows_cube(register) {
            self.make_turns();
        }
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
        self.make_turns();
        add(&mut self.compiled.instructions, instruction)
    }

    /// An instruction that jumps if a register is 0, or else if it is not. It takes in the open
    /// calculation if it can, so it must be pushed next.
    pub(super) fn branch(&mut self, test: Register, if_zero: bool) -> Instruction {
        match self.calculation.take_if(|_| test == NOTEPAD) {
            Some(open) => open.instruction(Control::Jump { if_zero }).expect(HAS_HANDLER),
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
        let instruction = calculation.instruction(control).expect(HAS_HANDLER);
        self.compiled.instructions.push(Instruction { guard, cost, ..instruction });
        if let Control::OnNotepad { if_zero } = control {
            self.guard.0 = Control::OnRegister { if_zero };
        }
    }

    /// They go before the open calculation, which came after them and has not read the cube yet.
    fn make_turns(&mut self) {
        if let Some(permutation) = self.fuse(&self.turns) {
            let index = add(&mut self.compiled.permutations, Shuffles::of(permutation));
            self.compiled
                .instructions
                .push(Instruction { index, ..Instruction::new(turns::permutation(self.level)) });
        }
        self.turns.clear();
    }
}

/// Adds to a table, and gives the index.
pub(super) fn add<T>(table: &mut Vec<T>, entry: T) -> u32 {
    table.push(entry);
    table.len() as u32 - 1
}
