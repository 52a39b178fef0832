//! The last few bytes of an extension, which are tried in vector lanes, and the print.

use oddball_cubically::Location;
use oddball_cubically::language::Operator;
use oddball_cubically::language::token::LOAD;

use super::partial::Partial;
use crate::target::bare::BareTables;
use crate::target::code::Snippet;
use crate::target::cube::{CubeModel, Values};
use crate::target::operators::{self, BARE_KEEPING_SIZE, CHAINED};
use crate::target::simd::{self, Lines, OPERANDS, bits};
use crate::target::state::{Known, State};
use crate::target::turn::LayerTurn;
use crate::target::value::{Recall, Target};

/// Hands each extension to `found`, with its last state and that state's values.
pub(super) struct Endings<'a, F> {
    pub(super) model: &'a CubeModel,
    pub(super) bare: &'a BareTables,
    pub(super) target: Target,
    /// The low byte of the target's value.
    pub(super) low_byte: u8,
    found: F,
    /// How many states have been expanded.
    pub(super) states: u64,
}

impl<'a, F: FnMut(&State, &Values, Snippet)> Endings<'a, F> {
    pub(super) fn new(
        model: &'a CubeModel,
        bare: &'a BareTables,
        mut target: Target,
        found: F,
    ) -> Self {
        let least = if target.exact { target.value } else { target.value & 255 };
        target.from_cube &= model.is_on_cube(least) || target.agrees(model.input, target.value);
        Endings { model, bare, target, low_byte: target.value as u8, found, states: 0 }
    }

    pub(super) fn recall(&mut self, partial: &Partial, recall: Recall, length: u32) {
        let mut partial = Partial { code: Snippet::new(&[LOAD, recall.name]), ..*partial };
        match partial.state.replace_notepad(i32::from(recall.byte), Known::LowByte) {
            Some(()) if length == 2 => self.print_notepad(&partial),
            Some(()) if recall.byte != self.low_byte => self.last_bare(&partial),
            _ => {}
        }
    }

    /// A location other than the notepad that holds `value`.
    #[inline]
    pub(super) fn holder(&self, partial: &Partial, value: i32) -> Option<Location> {
        let holds =
            |&location: &Location| self.target.agrees(partial.values[location.index()], value);
        OPERANDS.into_iter().filter(holds).find(|&location| partial.state.sees(location))
    }

    /// The partial's state and code after the print of [`Target::printed_first`], if there is one.
    #[inline]
    fn with_first_print(&self, partial: &Partial) -> Option<(State, Snippet)> {
        let (mut state, mut code) = (partial.state, partial.code);
        if let (Some(value), Some(printer)) = (self.target.printed_first, self.target.printer) {
            code = state.write(code, printer, Some(self.holder(partial, value)?));
        }
        Some((state, code))
    }

    /// Ends with a print of the notepad, if it holds the value.
    #[inline]
    pub(super) fn print_notepad(&mut self, partial: &Partial) {
        if let Some((state, code)) =
            self.with_first_print(partial).and_then(|(state, code)| self.target.finish(state, code))
        {
            (self.found)(&state, &partial.values, code);
        }
    }

    /// Ends with a print of another location, if one holds the value.
    #[inline]
    pub(super) fn print_location(&mut self, partial: &Partial) {
        if let Some(printer) = self.target.printer
            && let Some(location) = self.holder(partial, self.target.value)
            && let Some((mut state, code)) = self.with_first_print(partial)
        {
            let code = state.write(code, printer, Some(location));
            (self.found)(&state, &partial.values, code);
        }
    }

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
    fn last_command(&mut self, partial: &Partial, location: Location) {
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
    fn last_bare(&mut self, partial: &Partial) {
        let results = self.bare.after(partial.state.notepad as u8);
        for (op, result) in operators::BARE.into_iter().zip(results) {
            if result == self.low_byte {
                self.last_call(partial, op, None);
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

    /// Ends with a command and an argument, or with two bare commands.
    pub(super) fn two_bytes(&mut self, partial: &Partial) {
        let (level, notepad) = (self.model.level, partial.state.notepad);
        let mut hits =
            simd::one_call(level, [notepad as u8; 8], partial.operands(), self.low_byte) & 0xff;
        hits |= simd::wide_call(level, &[notepad], &partial.values, self.low_byte);
        if self.target.exact {
            hits |= self.remainders(partial);
        }
        bits(hits).for_each(|lane| self.last_command(partial, OPERANDS[lane]));
        if self.bare.bare_commands(notepad as u8, self.low_byte) <= 2 {
            for (op, result) in operators::BARE.into_iter().zip(self.bare.after(notepad as u8)) {
                if self.bare.bare_commands(result, self.low_byte) == 1
                    && let Some(next) = partial.computed(op, None)
                {
                    self.last_bare(&next);
                }
            }
        }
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

    /// Ends with one of [`CHAINED`] and an argument, and then another argument or a bare command.
    pub(super) fn call_and_byte(&mut self, partial: &Partial) {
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
    pub(super) fn bare_and_call(&mut self, partial: &Partial) {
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

    /// Ends with one turn, and a print of a face or a call with it.
    pub(super) fn last_turn(
        &mut self,
        partial: &Partial,
        length: u32,
        layers: u16,
        may_print_face: bool,
    ) {
        let (model, cells, from_and_to) =
            (self.model, &partial.state.cells, (partial.state.notepad, self.low_byte));
        let all = length == 4 || length == 3 && may_print_face;
        let turned =
            simd::one_turn(model.level, &model.lines, cells, partial.operands(), from_and_to, all);
        self.states += 1;
        for (quarters, turned) in (1..).zip(turned) {
            let left = length - LayerTurn { layer: 0, quarters }.cost();
            let hits = match left {
                1 if may_print_face => turned.equals,
                2 if self.target.from_notepad => turned.reaches,
                _ => continue,
            };
            for lane in bits(hits & Lines::lanes(layers)) {
                match partial.turned(self.model, Lines::turn(lane, quarters)) {
                    Some(next) if left == 1 => self.print_location(&next),
                    Some(next) => self
                        .last_command(&next, Location::FACES[usize::from(model.lines.faces[lane])]),
                    None => {}
                }
            }
        }
    }
}
