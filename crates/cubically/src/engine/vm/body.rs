//! Packs a block's calls into as few instructions as it can.
//!
//! A load, an operator, an addition and a store become one instruction. Turns of a small cube wait until
//! something needs the cube, so no sums are worked out that nothing could read.

use fearless_simd::Level;

use super::handlers::arithmetic::{self, Left, When};
use super::handlers::turns;
use super::machine::{Compiled, Instruction};
use super::meter::Cost;
use super::registers::{self, NOTEPAD, Register};
use crate::cube::Size;
use crate::cube::packed::{Packed, Turns};
use crate::engine::state::Locations;
use crate::language::Operator;

/// An instruction to which more may still be added. Its parts run in this order.
#[derive(Clone, Copy, Default)]
struct Calculation {
    left: Option<(Left, Register)>,
    operation: Option<(Operator, Register)>,
    /// A sign and a register, to add.
    term: Option<(i8, Register)>,
    store: Option<Register>,
}

pub(super) struct Body<'a> {
    pub(super) compiled: &'a mut Compiled,
    size: Size,
    level: Level,
    calculation: Option<Calculation>,
    /// When calculations have their effect, and the register that decides it.
    guard: (When, Register),
    /// The ids of the turns that are waiting.
    turns: Vec<u8>,
}

impl<'a> Body<'a> {
    pub(super) fn new(compiled: &'a mut Compiled, size: Size, level: Level) -> Self {
        let guard = (When::Always, Locations::ZERO);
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

    pub(super) fn arithmetic(&mut self, operator: Operator, register: Register) {
        if registers::shows_cube(register) {
            self.make_turns();
        }
        if operator == Operator::Set {
            return self.load(Left::Load, register);
        }
        let sign = match operator {
            Operator::Add => Some(1),
            Operator::Subtract => Some(-1),
            _ => None,
        };
        if let Some(sign) = sign.filter(|_| register != NOTEPAD)
            && let Some(Calculation { operation: Some(_), term: term @ None, store: None, .. }) =
                &mut self.calculation
        {
            *term = Some((sign, register));
            return;
        }
        let calculation = self.with_room(|open| open.operation.is_none() && open.store.is_none());
        // A notepad that this same instruction loads has not reached its register yet.
        let loaded = calculation.left.filter(|_| register == NOTEPAD);
        calculation.operation = Some((operator, loaded.map_or(register, |(_, first)| first)));
    }

    pub(super) fn load(&mut self, left: Left, register: Register) {
        self.with_room(|_| false).left = Some((left, register));
    }

    pub(super) fn store(&mut self, register: Register) {
        self.with_room(|open| open.store.is_none()).store = Some(register);
    }

    /// Calculations from now on depend on a register, which they must not change.
    pub(super) fn start_guard(&mut self, when: When, register: Register) {
        self.end_calculation(0);
        if registers::shows_cube(register) {
            self.make_turns();
        }
        self.guard = (when, register);
    }

    /// They have come to so many steps, which count only if they had their effect.
    pub(super) fn end_guard(&mut self, steps: u32) {
        self.with_room(|_| true);
        self.end_calculation(steps);
        self.guard.0 = When::Always;
    }

    /// Adds any other instruction, and gives its index.
    pub(super) fn push(&mut self, instruction: Instruction) -> u32 {
        self.end_calculation(0);
        self.make_turns();
        add(&mut self.compiled.instructions, instruction)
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
        let Some(Calculation { left, operation, term, store }) = self.calculation.take() else {
            return;
        };
        let (left, first) = left.unwrap_or((Left::Notepad, NOTEPAD));
        let (operator, operand) = operation.unwrap_or((Operator::Add, Locations::ZERO));
        let (when, guard) = self.guard;
        let plain = Instruction::new(arithmetic::calculation(operator, left, term.is_some(), when));
        let (sign, term) = term.unwrap_or((plain.sign, plain.term));
        let (store, cost) = (store.unwrap_or(plain.store), Cost::new(steps, 0));
        let instruction = Instruction { first, operand, term, sign, store, guard, cost, ..plain };
        self.compiled.instructions.push(instruction);
    }

    /// They go before the open calculation, which came after them and has not read the cube yet.
    fn make_turns(&mut self) {
        if let Some(permutation) = self.fuse(&self.turns) {
            let index = add(&mut self.compiled.permutations, permutation);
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
