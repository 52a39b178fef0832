//! Lists the extensions of a state: the pieces of code of one length that end by meeting a target.
//!
//! Anything that could as well come after the print is left for later, so a turn is always
//! followed by a use of a sum that it changed. That keeps the beam free of near copies. The last
//! three bytes before the print are tried in vector lanes; longer extensions recur down to those.

mod endings;
mod partial;

use endings::Endings;
use oddball_cubically::Location;
use oddball_cubically::language::Operator;
use partial::Partial;

use super::bare::BareTables;
use super::code::Snippet;
use super::cube::{CubeModel, Values};
use super::operators::{self, CHAINED};
use super::simd::bits;
use super::state::{Known, State};
use super::turn::LayerTurn;
use super::value::Target;

/// From here on, a quotient's low byte is as good as random, so division is worth trying.
const LARGE: u32 = 1000;

/// Tries each start of an extension, down to where its endings take over.
pub(super) struct Expander<'a, F> {
    endings: Endings<'a, F>,
}

impl<'a, F: FnMut(&State, &Values, Snippet)> Expander<'a, F> {
    /// `found` is given each extension, with its last state and that state's values.
    pub(super) fn new(
        model: &'a CubeModel,
        bare: &'a BareTables,
        target: Target,
        found: F,
    ) -> Self {
        Expander { endings: Endings::new(model, bare, target, found) }
    }

    /// How many states have been expanded.
    pub(super) fn states(&self) -> u64 {
        self.endings.states
    }

    /// Finds the extensions that have `length` bytes before the last byte of their print.
    #[inline]
    pub(super) fn list(&mut self, state: &State, length: u32) {
        let partial = Partial::new(self.endings.model, state);
        if length < 3
            && self
                .endings
                .target
                .printed_first
                .is_some_and(|value| self.endings.holder(&partial, value).is_none())
        {
            self.endings.states += 1;
            return;
        }
        let is_open = Some(state.open) == self.endings.target.printer;
        if length == u32::from(!is_open)
            && self.endings.target.from_cube
            && self.endings.target.printed_first.is_none()
        {
            self.endings.print_location(&partial);
        }
        if matches!(length, 2 | 3) {
            for recall in self.endings.target.recalls.into_iter().flatten() {
                self.endings.recall(&partial, recall, length);
            }
        }
        self.extend(&partial, length);
    }

    fn extend(&mut self, partial: &Partial, length: u32) {
        self.endings.states += 1;
        if self.endings.target.from_notepad {
            match length {
                0 => self.endings.print_notepad(partial),
                1 => self.endings.last_byte(partial),
                2 => {
                    self.endings.two_bytes(partial);
                    self.further_argument(partial, 2);
                }
                3 => self.last_three_bytes(partial),
                _ => self.any_call(partial, length),
            }
        }
        if length >= 2 {
            self.any_turn(partial, length);
        }
    }

    /// Goes on with any call.
    fn any_call(&mut self, partial: &Partial, length: u32) {
        for next in operators::BARE.into_iter().filter_map(|op| partial.computed(op, None)) {
            self.extend(&next, length - 1);
        }
        let ops: &[Operator] =
            if self.endings.target.exact { &operators::USEFUL } else { &operators::BYTEWISE };
        for &op in ops.iter().filter(|&&op| op.token() != partial.state.open) {
            for next in
                self.locations(op).filter_map(|location| partial.computed(op, Some(location)))
            {
                self.extend(&next, length - 2);
            }
        }
        self.further_argument(partial, length);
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

    /// The arguments that are worth giving a new command.
    fn locations(&self, op: Operator) -> impl Iterator<Item = Location> + use<F> {
        let takes_any = matches!(op, Operator::Add | Operator::Subtract);
        if takes_any { &Location::ALL[..] } else { &Location::FACES[..] }.iter().copied()
    }

    fn last_three_bytes(&mut self, partial: &Partial) {
        self.endings.call_and_byte(partial);
        if partial.may_read(Location::NOTEPAD) {
            self.endings.bare_and_call(partial);
        }
        // The commands that the lanes leave out are tried one by one, where they are likely to pay.
        let ops: &[Operator] = match partial.state.known {
            Known::Nothing => &[Operator::Set],
            Known::Whole if self.endings.target.exact => {
                &[Operator::Set, Operator::Divide, Operator::Remainder]
            }
            Known::Whole if partial.state.notepad.unsigned_abs() >= LARGE => &[Operator::Divide],
            _ => &[],
        };
        for &op in ops.iter().filter(|&&op| op.token() != partial.state.open) {
            for next in
                self.locations(op).filter_map(|location| partial.computed(op, Some(location)))
            {
                self.endings.last_byte(&next);
            }
        }
        self.further_argument(partial, 3);
    }

    /// Goes on with any turn.
    fn any_turn(&mut self, partial: &Partial, length: u32) {
        // Arithmetic before a print from the cube could as well come after it.
        let may_print_face = self.endings.target.from_cube && !partial.has_computed;
        let layers = partial.layers & self.endings.model.layers;
        if length <= 4 && (may_print_face || length >= 3) && layers != 0 {
            self.endings.last_turn(partial, length, layers, may_print_face);
        }
        // What is left must be enough for more than `last_turn` has tried.
        let least = if may_print_face { 2 } else { 3 };
        for quarters in 1..4 {
            for layer in bits(u64::from(layers)) {
                let turn = LayerTurn { layer: layer as u8, quarters };
                if length < turn.cost() + least {
                    return;
                }
                match (partial.turned(self.endings.model, turn), length - turn.cost()) {
                    (Some(next), 2) => self.any_turn(&next, 2),
                    (Some(next), left) => self.extend(&next, left),
                    (None, _) => {}
                }
            }
        }
    }
}
