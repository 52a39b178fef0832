//! A pair of skeletons, and the candidates that fill its slots.

use super::skeleton::Skeleton;
use super::symmetry::Symmetry;
use crate::{Axis, Instruction, Program};

/// A choice of instructions for some of a [`Shape`]'s slots, with a bit for each slot. It stands
/// for all the programs that agree with it, and runs as the one with `+` in the other slots.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Candidate {
    pub(super) chosen: u64,
    /// `<` or `>`.
    pub(super) moves: u64,
    /// `-` or `<`.
    pub(super) negative: u64,
}

impl Candidate {
    /// With `instruction` in `slot`, unless that is the image of another choice under `symmetry`:
    /// the first change to be chosen must then be `+`, and the first move `>`.
    #[inline(always)]
    pub(super) fn with(
        self,
        slot: u64,
        instruction: Instruction,
        symmetry: Symmetry,
    ) -> Option<Candidate> {
        let (moves, negative) = match instruction {
            Instruction::Decrement if self.unbroken(symmetry).negation => return None,
            Instruction::Left if self.unbroken(symmetry).reflection => return None,
            Instruction::Decrement => (0, slot),
            Instruction::Left => (slot, slot),
            Instruction::Right => (slot, 0),
            _ => (0, 0),
        };
        Some(Candidate {
            chosen: self.chosen | slot,
            moves: self.moves | moves,
            negative: self.negative | negative,
        })
    }

    /// With `+` in all of `slots`. `other` gets candidates that cover the other choices between them.
    #[inline(always)]
    pub(super) fn branch(
        mut self,
        mut slots: u64,
        symmetry: Symmetry,
        mut other: impl FnMut(Candidate),
    ) -> Candidate {
        while slots != 0 {
            let slot = slots & slots.wrapping_neg();
            for instruction in [Instruction::Decrement, Instruction::Left, Instruction::Right] {
                if let Some(sibling) = self.with(slot, instruction, symmetry) {
                    other(sibling);
                }
            }
            self.chosen |= slot;
            slots ^= slot;
        }
        self
    }

    /// Makes `all` the list of every way to fill `slots`.
    pub(super) fn fillings(slots: u64, all: &mut Vec<Candidate>) {
        let next = |&subset: &u64| (subset != 0).then(|| (subset - 1) & slots);
        let subsets = std::iter::successors(Some(slots), next);
        all.clear();
        for moves in subsets.clone() {
            all.extend(subsets.clone().map(|negative| Candidate {
                chosen: slots,
                moves,
                negative,
            }));
        }
    }

    /// With the instructions of `other`, which are in other slots.
    pub(super) fn joined(self, other: Candidate) -> Candidate {
        Candidate {
            chosen: self.chosen | other.chosen,
            moves: self.moves | other.moves,
            negative: self.negative | other.negative,
        }
    }

    /// With `+` and `-` swapped, or `<` and `>`, or both, unless there is nothing for a swap to
    /// change.
    pub(super) fn image(self, under: Symmetry) -> Option<Candidate> {
        let swapped = |swap, slots| if swap { slots } else { 0 };
        let slots = swapped(under.negation, self.changes()) | swapped(under.reflection, self.moves);
        let image = Candidate { negative: self.negative ^ slots, ..self };
        (self.unbroken(under) == Symmetry::NONE).then_some(image)
    }

    /// Those of the swaps that leave this candidate as it is.
    #[inline(always)]
    pub(super) fn unbroken(self, symmetry: Symmetry) -> Symmetry {
        Symmetry {
            negation: symmetry.negation && self.changes() == 0,
            reflection: symmetry.reflection && self.moves == 0,
        }
    }

    fn changes(self) -> u64 {
        self.chosen & !self.moves
    }

    fn instruction(self, slot: u64) -> Instruction {
        match (self.moves & slot != 0, self.negative & slot != 0) {
            (false, false) => Instruction::Increment,
            (false, true) => Instruction::Decrement,
            (true, false) => Instruction::Right,
            (true, true) => Instruction::Left,
        }
    }
}

#[derive(Debug, Default)]
pub(super) struct Shape {
    /// With `+` in every slot.
    pub(super) program: Program,
    /// For each half and position, the slot's bit, or 0 for a bracket. Each half's bits start at a
    /// whole byte, so that a byte lane can hold them.
    pub(super) bits: [Vec<u64>; 2],
    /// The slots' bits, nearest first. Whether a slot is reached depends mostly on nearer ones.
    pub(super) order: Vec<u64>,
    /// For each half, the distance of its farthest slot.
    pub(super) farthest: [usize; 2],
}

impl Shape {
    pub(super) fn new(x: Skeleton, y: Skeleton) -> Shape {
        let mut order: Vec<(usize, u64)> = Vec::with_capacity(x.slots.len() + y.slots.len());
        let bits = [(&x, 0), (&y, x.slots.len().next_multiple_of(8))].map(|(skeleton, first)| {
            let mut bits = vec![0; skeleton.half.len()];
            for (index, &(position, distance)) in skeleton.slots.iter().enumerate() {
                bits[position] = 1 << (first + index);
                let slot = (distance, bits[position]);
                order.insert(order.partition_point(|&nearer| nearer < slot), slot);
            }
            bits
        });
        let order = order.into_iter().map(|(_, bit)| bit).collect();
        let farthest = [&x, &y].map(|it| it.slots.iter().map(|slot| slot.1).max().unwrap_or(0));
        Shape { program: Program { x: x.half, y: y.half }, bits, order, farthest }
    }

    pub(super) fn has_loop(&self, axis: Axis) -> bool {
        self.bits[axis as usize].contains(&0)
    }

    /// The slots that a candidate has no instruction for, nearest first.
    pub(super) fn slots_open_in(&self, candidate: Candidate) -> impl Iterator<Item = u64> + Clone {
        self.order.iter().copied().filter(move |slot| candidate.chosen & slot == 0)
    }

    /// The program that a candidate runs as.
    pub(super) fn filled(&self, candidate: Candidate) -> Program {
        let mut program = self.program.clone();
        for (axis, half) in [(Axis::X, &mut program.x), (Axis::Y, &mut program.y)] {
            for (position, &slot) in self.bits[axis as usize].iter().enumerate() {
                if slot != 0 {
                    half.replace(position, candidate.instruction(slot));
                }
            }
        }
        program
    }
}
