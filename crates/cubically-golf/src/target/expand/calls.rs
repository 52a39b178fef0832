//! The arithmetic in an extension.

use super::{Expander, Partial};
use crate::target::code::Snippet;
use crate::target::cube::Values;
use crate::target::operators::{self, BARE_KEEPING_SIZE, CHAINED};
use crate::target::simd::{self, OPERANDS, bits};
use crate::target::state::{Known, State};
use oddball_cubically::Location;
use oddball_cubically::language::Operator;

/// From here on, a quotient's low byte is as good as random, so division is worth trying.
const LARGE: u32 = 1000;

impl<F: FnMut(&State, &Values, Snippet)> Expander<'_, F> {
    #[inline(always)]
    fn meets(&self, op: Operator, notepad: i32, operand: i32) -> bool {
        operators::apply(op, notepad, operand).is_some_and(|value| value as u8 == self.low_byte)
    }

    fn last_call(&mut self, partial: &Partial, op: Operator, location: Option<Location>) {
        if let Some(partial) = partial.computed(op, location) {
            self.print_notepad(&partial);
        }
    }

    /// Ends with whichever command reaches the target with this argument, unless it is the open one.
    pub(super) fn last_command(&mut self, partial: &Partial, location: Location) {
        let (notepad, operand) = (partial.state.notepad, partial.values[location.index()]);
        let mut hits = 0;
        for (index, op) in operators::USEFUL.into_iter().enumerate() {
            hits |=
                u64::from(self.meets(op, notepad, operand) & (op.token() != partial.state.open))
                    << index;
        }
        bits(hits)
            .for_each(|index| self.last_call(partial, operators::USEFUL[index], Some(location)));
    }

    /// Ends with whichever bare command reaches the target.
    pub(super) fn last_bare(&mut self, partial: &Partial) {
        let results = self.bare.after(partial.state.notepad as u8);
        for (op, result) in operators::BARE.into_iter().zip(results) {
            if result == self.low_byte {
                self.last_call(partial, op, None);
            }
        }
    }

    /// Ends with two or three bare commands.
    fn last_bares(&mut self, partial: &Partial, count: u8) {
        let results = self.bare.after(partial.state.notepad as u8);
        for (op, result) in operators::BARE.into_iter().zip(results) {
            if self.bare.bare_commands(result, self.low_byte) < count
                && let Some(next) = partial.computed(op, None)
            {
                if count == 2 { self.last_bare(&next) } else { self.last_bares(&next, count - 1) }
            }
        }
    }

    pub(super) fn last_byte(&mut self, partial: &Partial) {
        let (level, notepad) = (self.model.level, partial.state.notepad);
        if self.bare.bare_commands(notepad as u8, self.low_byte) == 1 {
            self.last_bare(partial);
        }
        let Some(op) = Operator::from_token(partial.state.open) else { return };
        let hits = match op {
            Operator::Remainder => self.remainders(partial),
            _ if operators::WIDE.contains(&op) => {
                simd::wide_call(level, &[notepad], &partial.values, self.low_byte)
            }
            _ => {
                simd::one_call(level, [notepad as u8; 8], partial.operands(), self.low_byte) & 0xff
            }
        };
        bits(hits).for_each(|lane| self.last_call(partial, op, Some(OPERANDS[lane])));
    }

    /// The faces that leave the target as a remainder.
    fn remainders(&self, partial: &Partial) -> u64 {
        let remainder = i32::from(if partial.state.notepad < 0 {
            self.low_byte.wrapping_neg()
        } else {
            self.low_byte
        });
        let leaves = |&face: &usize| {
            partial.values[face] > remainder
                && self.meets(Operator::Remainder, partial.state.notepad, partial.values[face])
        };
        (0..Location::FACES.len()).filter(leaves).map(|face| 1 << face).sum()
    }

    pub(super) fn last_two_bytes(&mut self, partial: &Partial) {
        let (level, notepad) = (self.model.level, partial.state.notepad);
        let mut hits =
            simd::one_call(level, [notepad as u8; 8], partial.operands(), self.low_byte) & 0xff;
        hits |= simd::wide_call(level, &[notepad], &partial.values, self.low_byte);
        if self.is_thorough || self.target.exact {
            hits |= self.remainders(partial);
        }
        bits(hits).for_each(|lane| self.last_command(partial, OPERANDS[lane]));
        if self.bare.bare_commands(notepad as u8, self.low_byte) <= 2 {
            self.last_bares(partial, 2);
        }
        self.further_argument(partial, 2);
    }

    pub(super) fn last_three_bytes(&mut self, partial: &Partial) {
        self.call_and_byte(partial);
        if partial.may_read(Location::NOTEPAD) {
            self.bare_and_call(partial);
            if self.target.from_cube {
                self.preload_and_turn(partial);
            }
        }
        // The commands that the lanes leave out are tried one by one, where they are likely to pay.
        let ops: &[Operator] = match partial.state.known {
            Known::Nothing => &[Operator::Set],
            _ if self.is_thorough => &operators::UNCHAINED,
            Known::Whole if self.target.exact => {
                &[Operator::Set, Operator::Divide, Operator::Remainder]
            }
            Known::Whole if partial.state.notepad.unsigned_abs() >= LARGE => &[Operator::Divide],
            _ => &[],
        };
        for &op in ops.iter().filter(|&&op| op.token() != partial.state.open) {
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
        let (notepad, nearby) = (partial.state.notepad as u8, self.bare.before(self.low_byte));
        let masks =
            simd::two_calls(self.model.level, notepad, partial.operands(), nearby, self.low_byte);
        for (op, [chained, bare]) in CHAINED.into_iter().zip(masks) {
            if op.token() == partial.state.open {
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
        let wide: [i32; BARE_KEEPING_SIZE] = std::array::from_fn(|index| {
            operators::apply_bare(operators::BARE[index], notepad, self.model.input)
                .unwrap_or(notepad)
        });
        let hits = simd::one_call(level, results, partial.operands(), self.low_byte)
            | simd::wide_call(level, &wide, &partial.values, self.low_byte);
        for lane in bits(hits) {
            if let Some(next) = partial.computed(operators::BARE[lane / 8], None) {
                self.last_command(&next, OPERANDS[lane % 8]);
            }
        }
    }

    /// Ends with a turn and a print of a face, after a bare command that loads one of the text's next
    /// values into the notepad. That value can then be one more argument of the same print.
    fn preload_and_turn(&mut self, partial: &Partial) {
        let results = self.bare.after(partial.state.notepad as u8);
        for (op, result) in operators::BARE.into_iter().zip(results) {
            if self.target.following.contains(&Some(result))
                && let Some(next) = partial.computed(op, None)
            {
                self.any_turn(&next, 2);
            }
        }
    }

    /// The arguments that are worth giving a new command.
    fn locations(&self, op: Operator) -> impl Iterator<Item = Location> + use<F> {
        let takes_any = self.is_thorough || matches!(op, Operator::Add | Operator::Subtract);
        if takes_any { &Location::ALL[..] } else { &Location::FACES[..] }.iter().copied()
    }

    /// Goes on with one more argument to the open command.
    #[inline]
    fn further_argument(&mut self, partial: &Partial, length: u32) {
        let Some(op) = Operator::from_token(partial.state.open) else { return };
        // Arguments that commute are only tried in rising order. The first is exempt, since it may
        // have to read a face that has just turned. So is the notepad, which commutes with none.
        let least = partial.code.bytes().next_back().filter(|&last| {
            CHAINED.contains(&op)
                && last != Location::NOTEPAD.digit()
                && partial.state.arguments > 1
        });
        let is_in_order = |location: &Location| {
            *location == Location::NOTEPAD || least.is_none_or(|least| location.digit() >= least)
        };
        for location in Location::ALL.into_iter().filter(is_in_order) {
            if let Some(next) = partial.computed(op, Some(location)) {
                self.extend(&next, length - 1);
            }
        }
    }

    /// Goes on with any call.
    pub(super) fn any_call(&mut self, partial: &Partial, length: u32) {
        for next in operators::BARE.into_iter().filter_map(|op| partial.computed(op, None)) {
            self.extend(&next, length - 1);
        }
        let ops: &[Operator] = if self.is_thorough || self.target.exact {
            &operators::USEFUL
        } else {
            &operators::BYTEWISE
        };
        for &op in ops.iter().filter(|&&op| op.token() != partial.state.open) {
            for next in
                self.locations(op).filter_map(|location| partial.computed(op, Some(location)))
            {
                self.extend(&next, length - 2);
            }
        }
        self.further_argument(partial, length);
    }
}
