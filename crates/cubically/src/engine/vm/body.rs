//! Packs a block's calls into as few instructions as it can.

use fearless_simd::Level;

use super::ops::NOTEPAD;
use super::ops::{Instruction, Op, Register};
use crate::cube::Size;
use crate::cube::packed::{Packed, Turns};
use crate::language::Operator;

/// The parts of an instruction, in the order in which they run.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Stage {
    Load,
    Term,
    Op,
    Store,
}

pub(super) struct Body {
    size: Size,
    level: Level,
    instructions: Vec<Instruction>,
    /// The latest part of the last instruction that is in use.
    stage: Stage,
    /// The ids of the turns that have not been fused yet.
    run: Vec<u8>,
    permutations: Vec<Packed>,
    /// The index that the first of those will have in the cache.
    first_permutation: usize,
}

impl Body {
    pub(super) fn new(size: Size, level: Level, first_permutation: usize) -> Body {
        let (instructions, run, permutations) = (Vec::new(), Vec::new(), Vec::new());
        Body {
            size,
            level,
            instructions,
            stage: Stage::Store,
            run,
            permutations,
            first_permutation,
        }
    }

    /// Adds a turn of a small cube to the current run.
    #[inline]
    pub(super) fn turn(&mut self, id: u8) {
        self.run.push(id);
    }

    pub(super) fn arithmetic(&mut self, operator: Operator, register: Register) {
        let op = match operator {
            Operator::Set => return self.load(register),
            Operator::Add => return self.term(1, register),
            Operator::Subtract => return self.term(-1, register),
            Operator::Multiply => Op::Multiply,
            Operator::Divide => Op::Divide,
            Operator::Remainder => Op::Remainder,
            Operator::Power => Op::Power,
            Operator::Equal => Op::Equal,
            Operator::Less => Op::Less,
            Operator::Greater => Op::Greater,
            Operator::Or => Op::Or,
            Operator::Xor => Op::Xor,
            Operator::And => Op::And,
            Operator::ShiftLeft => Op::ShiftLeft,
            Operator::ShiftRight => Op::ShiftRight,
        };
        self.op(op(register));
    }

    fn load(&mut self, register: Register) {
        let instruction = self.with_room_for(Stage::Load);
        (instruction.keep, instruction.load) = (0, register);
    }

    fn term(&mut self, sign: i8, register: Register) {
        let instruction = self.with_room_for(Stage::Term);
        // A notepad that this same instruction loads has not reached its register yet.
        let is_loaded = register == NOTEPAD && instruction.keep == 0;
        (instruction.sign, instruction.term) =
            (sign, if is_loaded { instruction.load } else { register });
    }

    pub(super) fn op(&mut self, op: Op) {
        let instruction = self.with_room_for(Stage::Op);
        (instruction.has_op, instruction.op) = (true, op);
    }

    pub(super) fn store(&mut self, variable: Register) {
        self.with_room_for(Stage::Store).store = variable;
    }

    /// The last instruction if it has not got as far as this stage, or else a new one.
    fn with_room_for(&mut self, stage: Stage) -> &mut Instruction {
        self.fuse_run();
        if std::mem::replace(&mut self.stage, stage) >= stage {
            self.instructions.push(Instruction::NOTHING);
        }
        self.instructions.last_mut().expect("a new body is at its last stage")
    }

    fn fuse_run(&mut self) {
        if !self.run.is_empty() {
            let index = self.first_permutation + self.permutations.len();
            self.permutations.push(Turns::of(self.size).fuse(self.level, &self.run));
            self.run.clear();
            self.op(Op::Permute(index as u32));
        }
    }

    pub(super) fn finish(mut self) -> (Box<[Instruction]>, Vec<Packed>) {
        self.fuse_run();
        (self.instructions.into(), self.permutations)
    }
}
