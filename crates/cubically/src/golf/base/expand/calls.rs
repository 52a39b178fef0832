//! The arithmetic in a tail.

use super::{Expander, Partial};
use crate::golf::base::code::{Op, Snippet};
use crate::golf::base::cube::Values;
use crate::golf::base::simd::{self, CHAINED, OPERANDS, bits};
use crate::golf::base::state::{Known, State};

/// From here on, a quotient's low byte is as good as random, so division is worth trying.
const LARGE: u32 = 1000;

impl<F: FnMut(&State, &Values, Snippet)> Expander<'_, F> {
    #[inline(always)]
    fn meets(&self, op: Op, notepad: i32, operand: i32) -> bool {
        op.apply(notepad, operand).is_some_and(|value| value as u8 == self.target)
    }

    fn last_call(&mut self, partial: &Partial, op: Op, location: Option<u8>) {
        if let Some(partial) = partial.computed(op, location) {
            self.land(&partial);
        }
    }

    /// Ends with whichever command reaches the aim with this argument, unless it is the open one.
    pub(super) fn last_command(&mut self, partial: &Partial, location: u8) {
        let (notepad, operand) = (partial.state.notepad, partial.values[usize::from(location)]);
        let mut hits = 0;
        for (index, op) in Op::USEFUL.into_iter().enumerate() {
            hits |= u64::from(self.meets(op, notepad, operand) & (op as u8 != partial.state.open))
                << index;
        }
        bits(hits).for_each(|index| self.last_call(partial, Op::USEFUL[index], Some(location)));
    }

    /// Ends with whichever bare command reaches the aim.
    pub(super) fn last_bare(&mut self, partial: &Partial) {
        let results = self.bare.after(partial.state.notepad as u8);
        for (op, result) in Op::BARE.into_iter().zip(results) {
            if result == self.target {
                self.last_call(partial, op, None);
            }
        }
    }

    /// Ends with two or three bare commands.
    fn last_bares(&mut self, partial: &Partial, count: u8) {
        let results = self.bare.after(partial.state.notepad as u8);
        for (op, result) in Op::BARE.into_iter().zip(results) {
            if self.bare.bare_commands(result, self.target) < count
                && let Some(next) = partial.computed(op, None)
            {
                if count == 2 { self.last_bare(&next) } else { self.last_bares(&next, count - 1) }
            }
        }
    }

    pub(super) fn last_byte(&mut self, partial: &Partial) {
        let (level, notepad) = (self.model.level, partial.state.notepad);
        if self.bare.bare_commands(notepad as u8, self.target) == 1 {
            self.last_bare(partial);
        }
        let Some(op) = Op::from_byte(partial.state.open) else { return };
        let hits = match op {
            Op::Remainder => self.remainders(partial),
            _ if Op::WIDE.contains(&op) => {
                simd::wide_call(level, &[notepad], &partial.values, self.target)
            }
            _ => simd::one_call(level, [notepad as u8; 8], partial.operands(), self.target) & 0xff,
        };
        bits(hits).for_each(|lane| self.last_call(partial, op, Some(OPERANDS[lane])));
    }

    /// The faces that leave the target as a remainder.
    fn remainders(&self, partial: &Partial) -> u64 {
        let gap = i32::from(if partial.state.notepad < 0 {
            self.target.wrapping_neg()
        } else {
            self.target
        });
        let leaves = |&face: &usize| {
            partial.values[face] > gap
                && self.meets(Op::Remainder, partial.state.notepad, partial.values[face])
        };
        (0..6).filter(leaves).map(|face| 1 << face).sum()
    }

    pub(super) fn last_two_bytes(&mut self, partial: &Partial) {
        let (level, notepad) = (self.model.level, partial.state.notepad);
        let mut hits =
            simd::one_call(level, [notepad as u8; 8], partial.operands(), self.target) & 0xff;
        hits |= simd::wide_call(level, &[notepad], &partial.values, self.target);
        if self.is_thorough || self.aim.exact {
            hits |= self.remainders(partial);
        }
        bits(hits).for_each(|lane| self.last_command(partial, OPERANDS[lane]));
        if self.bare.bare_commands(notepad as u8, self.target) <= 2 {
            self.last_bares(partial, 2);
        }
        self.further_argument(partial, 2);
    }

    pub(super) fn last_three_bytes(&mut self, partial: &Partial) {
        self.call_and_byte(partial);
        if partial.may_read(6) {
            self.bare_and_call(partial);
            if self.aim.from_cube {
                self.ready_and_turn(partial);
            }
        }
        // The commands that the lanes leave out are tried one by one, where they are likely to pay.
        let ops: &[Op] = match partial.state.known {
            Known::Nothing => &[Op::Set],
            _ if self.is_thorough => &Op::USEFUL[CHAINED.len()..],
            Known::Whole if self.aim.exact => &[Op::Set, Op::Divide, Op::Remainder],
            Known::Whole if partial.state.notepad.unsigned_abs() >= LARGE => &[Op::Divide],
            _ => &[],
        };
        for &op in ops.iter().filter(|&&op| op as u8 != partial.state.open) {
            for next in
                self.locations(op).filter_map(|location| partial.computed(op, Some(location)))
            {
                self.last_byte(&next);
            }
        }
        if self.is_thorough {
            self.last_bares(partial, 3);
        }
        self.further_argument(partial, 3);
    }

    /// Ends with one of [`CHAINED`] and an argument, and then another argument or a bare command.
    fn call_and_byte(&mut self, partial: &Partial) {
        let (notepad, nearby) = (partial.state.notepad as u8, self.bare.before(self.target));
        let masks =
            simd::two_calls(self.model.level, notepad, partial.operands(), nearby, self.target);
        for (op, [chained, bare]) in CHAINED.into_iter().zip(masks) {
            if op as u8 == partial.state.open {
                continue;
            }
            for (first, second) in
                bits(chained).map(|lane| (OPERANDS[lane / 8], OPERANDS[lane % 8]))
            {
                // The arguments commute, so they are tried in one order.
                if (first <= second || !partial.may_read(second))
                    && let Some(next) = partial.computed(op, Some(first))
                {
                    self.last_call(&next, op, Some(second));
                }
            }
            for next in bits(bare).filter_map(|lane| partial.computed(op, Some(OPERANDS[lane / 8])))
            {
                self.last_bare(&next);
            }
        }
    }

    /// Ends with a bare command, and then a command with an argument.
    fn bare_and_call(&mut self, partial: &Partial) {
        let (level, notepad) = (self.model.level, partial.state.notepad);
        let results = self.bare.after(notepad as u8);
        // These are what the first three bare commands give in full.
        let wide = [
            notepad.wrapping_sub(self.model.input),
            notepad.wrapping_mul(2),
            notepad.wrapping_mul(notepad),
        ];
        let hits = simd::one_call(level, results, partial.operands(), self.target)
            | simd::wide_call(level, &wide, &partial.values, self.target);
        for lane in bits(hits) {
            if let Some(next) = partial.computed(Op::BARE[lane / 8], None) {
                self.last_command(&next, OPERANDS[lane % 8]);
            }
        }
    }

    /// Readies a following byte with a bare command, and ends with a turn and a print of a face.
    fn ready_and_turn(&mut self, partial: &Partial) {
        let results = self.bare.after(partial.state.notepad as u8);
        for (op, result) in Op::BARE.into_iter().zip(results) {
            if self.aim.following.contains(&Some(result))
                && let Some(next) = partial.computed(op, None)
            {
                self.any_turn(&next, 2);
            }
        }
    }

    /// The arguments that are worth giving a new command.
    fn locations(&self, op: Op) -> std::ops::Range<u8> {
        if self.is_thorough || matches!(op, Op::Add | Op::Subtract) { 0..9 } else { 0..6 }
    }

    /// Goes on with one more argument to the open command.
    #[inline]
    fn further_argument(&mut self, partial: &Partial, length: u32) {
        let Some(op) = Op::from_byte(partial.state.open) else { return };
        // Arguments that commute rise, from the second on: the first may have to follow a turn.
        // A 6 reads what the others have made, so it commutes with none.
        let last = partial.code.bytes().next_back().map_or(0, |digit| digit - b'0');
        let least = if CHAINED.contains(&op) && last != 6 && partial.state.arguments > 1 {
            last
        } else {
            0
        };
        for location in (0..9).filter(|&location| location >= least || location == 6) {
            if let Some(next) = partial.computed(op, Some(location)) {
                self.extend(&next, length - 1);
            }
        }
    }

    /// Goes on with any call.
    pub(super) fn any_call(&mut self, partial: &Partial, length: u32) {
        for next in Op::BARE.into_iter().filter_map(|op| partial.computed(op, None)) {
            self.extend(&next, length - 1);
        }
        let ops: &[Op] =
            if self.is_thorough || self.aim.exact { &Op::USEFUL } else { &Op::BYTEWISE };
        for &op in ops.iter().filter(|&&op| op as u8 != partial.state.open) {
            for next in
                self.locations(op).filter_map(|location| partial.computed(op, Some(location)))
            {
                self.extend(&next, length - 2);
            }
        }
        self.further_argument(partial, length);
    }
}
