//! Lists the tails of a state: the pieces of code of one length that end by meeting an aim.
//!
//! Anything that could as well come after the print is left for later, so a turn is always
//! followed by a use of a sum that it changed. That keeps the beam free of near copies. The last
//! three bytes before the print are tried in vector lanes; longer tails recur down to those.

mod calls;
mod turns;

use super::bare::BareTables;
use super::code::{Op, RECALL, Snippet};
use super::cube::{CubeModel, Values};
use super::simd::OPERANDS;
use super::state::{Known, State};
use super::target::{Recall, Target};

const EVERY_LOCATION: u16 = 0x1ff;

/// The start of a tail.
#[derive(Clone, Copy)]
struct Partial {
    state: State,
    values: Values,
    code: Snippet,
    /// The locations that may be read next: after a turn, those that it changed.
    readable: u16,
    /// The layers that may turn next.
    layers: u16,
    has_computed: bool,
}

impl Partial {
    #[inline]
    fn operands(&self) -> [u8; 8] {
        OPERANDS.map(|location| self.values[usize::from(location)] as u8)
    }

    #[inline]
    fn may_read(&self, location: u8) -> bool {
        self.readable >> location & 1 != 0
    }

    /// The partial after one call, unless that is not allowed or changes nothing.
    #[inline]
    fn computed(&self, op: Op, location: Option<u8>) -> Option<Partial> {
        if !self.may_read(location.unwrap_or(6)) {
            return None;
        }
        let (notepad, known) = self.state.outcome(&self.values, op, location)?;
        if (notepad, known) == (self.state.notepad, self.state.known) {
            return None;
        }
        let mut state = State { notepad, known, ..self.state };
        let code = state.write(self.code, op as u8, location);
        let (readable, layers) = (EVERY_LOCATION, u16::MAX);
        Some(Partial { state, code, readable, layers, has_computed: true, ..*self })
    }
}

/// Hands each tail to `found`, with its last state and that state's values.
pub(super) struct Expander<'a, F> {
    model: &'a CubeModel,
    bare: &'a BareTables,
    aim: Target,
    /// The low byte of the aim's value.
    target: u8,
    /// Whether to try even the code that seldom helps.
    is_thorough: bool,
    found: F,
    /// How many states have been expanded.
    pub(super) states: u64,
}

impl<'a, F: FnMut(&State, &Values, Snippet)> Expander<'a, F> {
    pub(super) fn new(
        model: &'a CubeModel,
        bare: &'a BareTables,
        mut aim: Target,
        is_thorough: bool,
        found: F,
    ) -> Self {
        let least = if aim.exact { aim.value } else { aim.value & 255 };
        aim.from_cube &= (0..=model.max_sum).contains(&least) || aim.agrees(model.input, aim.value);
        Expander { model, bare, aim, target: aim.value as u8, is_thorough, found, states: 0 }
    }

    /// Finds the tails that have `length` bytes before the last byte of their print.
    #[inline]
    pub(super) fn list(&mut self, state: &State, length: u32) {
        let partial = Partial {
            state: *state,
            values: self.model.values(&state.cells),
            code: Snippet::default(),
            readable: EVERY_LOCATION,
            layers: u16::MAX,
            has_computed: false,
        };
        if length < 3
            && self.aim.preface.is_some_and(|value| self.holder(&partial, value).is_none())
        {
            self.states += 1;
            return;
        }
        let is_open = Some(state.open) == self.aim.printer;
        if length == u32::from(!is_open) && self.aim.from_cube && self.aim.preface.is_none() {
            self.show(&partial);
        }
        if matches!(length, 2 | 3) {
            for recall in self.aim.recalls.into_iter().flatten() {
                self.recall(&partial, recall, length);
            }
        }
        self.extend(&partial, length);
    }

    fn recall(&mut self, partial: &Partial, recall: Recall, length: u32) {
        let mut partial = Partial { code: Snippet::new(&[RECALL, recall.name]), ..*partial };
        match partial.state.replace_notepad(i32::from(recall.byte), Known::LowByte) {
            Some(()) if length == 2 => self.land(&partial),
            Some(()) if recall.byte != self.target => self.last_bare(&partial),
            _ => {}
        }
    }

    fn extend(&mut self, partial: &Partial, length: u32) {
        self.states += 1;
        if self.aim.from_notepad {
            match length {
                0 => self.land(partial),
                1 => self.last_byte(partial),
                2 => self.last_two_bytes(partial),
                3 => self.last_three_bytes(partial),
                _ => self.any_call(partial, length),
            }
        }
        if length >= 2 {
            self.any_turn(partial, length);
        }
    }

    /// A location other than the notepad that holds `value`.
    #[inline]
    fn holder(&self, partial: &Partial, value: i32) -> Option<u8> {
        let holds = |&location: &u8| self.aim.agrees(partial.values[usize::from(location)], value);
        OPERANDS.into_iter().filter(holds).find(|&location| partial.state.sees(location))
    }

    /// The partial's state and code once the aim's preface, if it has one, is printed.
    #[inline]
    fn prefaced(&self, partial: &Partial) -> Option<(State, Snippet)> {
        let (mut state, mut code) = (partial.state, partial.code);
        if let (Some(value), Some(printer)) = (self.aim.preface, self.aim.printer) {
            code = state.write(code, printer, Some(self.holder(partial, value)?));
        }
        Some((state, code))
    }

    /// Ends with a print of the notepad, if it holds the value.
    #[inline]
    fn land(&mut self, partial: &Partial) {
        if let Some((state, code)) =
            self.prefaced(partial).and_then(|(state, code)| self.aim.finish(state, code))
        {
            (self.found)(&state, &partial.values, code);
        }
    }

    /// Ends with a print of another location, if one holds the value.
    #[inline]
    fn show(&mut self, partial: &Partial) {
        if let Some(printer) = self.aim.printer
            && let Some(location) = self.holder(partial, self.aim.value)
            && let Some((mut state, code)) = self.prefaced(partial)
        {
            let code = state.write(code, printer, Some(location));
            (self.found)(&state, &partial.values, code);
        }
    }
}
