//! Lists the extensions of a state: the pieces of code of one length that end by meeting a target.
//!
//! Anything that could as well come after the print is left for later, so a turn is always
//! followed by a use of a sum that it changed. That keeps the beam free of near copies. The last
//! three bytes before the print are tried in vector lanes; longer extensions recur down to those.

mod calls;
mod turns;

use super::bare::BareTables;
use super::code::Snippet;
use super::cube::{CubeModel, Values};
use super::simd::OPERANDS;
use super::state::{Known, State};
use super::target::{Recall, Target};
use oddball_cubically::Location;
use oddball_cubically::language::Operator;
use oddball_cubically::language::token::LOAD;

const EVERY_LOCATION: u16 = (1 << Location::ALL.len()) - 1;

/// The start of an extension.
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
        OPERANDS.map(|location| self.values[location.index()] as u8)
    }

    #[inline]
    fn may_read(&self, location: Location) -> bool {
        self.readable >> location.index() & 1 != 0
    }

    /// The partial after one call, unless that is not allowed or changes nothing.
    #[inline]
    fn computed(&self, op: Operator, location: Option<Location>) -> Option<Partial> {
        if !self.may_read(location.unwrap_or(Location::NOTEPAD)) {
            return None;
        }
        let (notepad, known) = self.state.outcome(&self.values, op, location)?;
        if (notepad, known) == (self.state.notepad, self.state.known) {
            return None;
        }
        let mut state = State { notepad, known, ..self.state };
        let code = state.write(self.code, op.token(), location);
        let (readable, layers) = (EVERY_LOCATION, u16::MAX);
        Some(Partial { state, code, readable, layers, has_computed: true, ..*self })
    }
}

/// Hands each extension to `found`, with its last state and that state's values.
pub(super) struct Expander<'a, F> {
    model: &'a CubeModel,
    bare: &'a BareTables,
    target: Target,
    /// The low byte of the target's value.
    low_byte: u8,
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
        mut target: Target,
        is_thorough: bool,
        found: F,
    ) -> Self {
        let least = if target.exact { target.value } else { target.value & 255 };
        target.from_cube &= model.is_on_cube(least) || target.agrees(model.input, target.value);
        Expander {
            model,
            bare,
            target,
            low_byte: target.value as u8,
            is_thorough,
            found,
            states: 0,
        }
    }

    /// Finds the extensions that have `length` bytes before the last byte of their print.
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
            && self.target.printed_first.is_some_and(|value| self.holder(&partial, value).is_none())
        {
            self.states += 1;
            return;
        }
        let is_open = Some(state.open) == self.target.printer;
        if length == u32::from(!is_open)
            && self.target.from_cube
            && self.target.printed_first.is_none()
        {
            self.print_location(&partial);
        }
        if matches!(length, 2 | 3) {
            for recall in self.target.recalls.into_iter().flatten() {
                self.recall(&partial, recall, length);
            }
        }
        self.extend(&partial, length);
    }

    fn recall(&mut self, partial: &Partial, recall: Recall, length: u32) {
        let mut partial = Partial { code: Snippet::new(&[LOAD, recall.name]), ..*partial };
        match partial.state.replace_notepad(i32::from(recall.byte), Known::LowByte) {
            Some(()) if length == 2 => self.print_notepad(&partial),
            Some(()) if recall.byte != self.low_byte => self.last_bare(&partial),
            _ => {}
        }
    }

    fn extend(&mut self, partial: &Partial, length: u32) {
        self.states += 1;
        if self.target.from_notepad {
            match length {
                0 => self.print_notepad(partial),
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
    fn holder(&self, partial: &Partial, value: i32) -> Option<Location> {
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
    fn print_notepad(&mut self, partial: &Partial) {
        if let Some((state, code)) =
            self.with_first_print(partial).and_then(|(state, code)| self.target.finish(state, code))
        {
            (self.found)(&state, &partial.values, code);
        }
    }

    /// Ends with a print of another location, if one holds the value.
    #[inline]
    fn print_location(&mut self, partial: &Partial) {
        if let Some(printer) = self.target.printer
            && let Some(location) = self.holder(partial, self.target.value)
            && let Some((mut state, code)) = self.with_first_print(partial)
        {
            let code = state.write(code, printer, Some(location));
            (self.found)(&state, &partial.values, code);
        }
    }
}
