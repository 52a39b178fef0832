//! The turns in an extension.

use super::{Expander, Partial};
use crate::target::code::Snippet;
use crate::target::cube::Values;
use crate::target::simd::{self, Lines, bits};
use crate::target::state::State;
use crate::target::turn::{LayerTurn, layers_after};
use oddball_cubically::Location;

impl<F: FnMut(&State, &Values, Snippet)> Expander<'_, F> {
    /// Goes on with any turn.
    pub(super) fn any_turn(&mut self, partial: &Partial, length: u32) {
        // Arithmetic before a print from the cube only pays if it loads a later value of the text.
        let notepad = partial.state.notepad as u8;
        let is_preloaded = |next: u8| {
            next == notepad || self.is_thorough && self.bare.bare_commands(notepad, next) == 1
        };
        let may_print_face = self.target.from_cube
            && (!partial.has_computed
                || self.target.following.into_iter().flatten().any(is_preloaded));
        let layers = partial.layers & self.model.layers;
        if length <= 4 && (may_print_face || length >= 3) && layers != 0 {
            self.last_turn(partial, length, layers, may_print_face);
        }
        if partial.values[Location::UNSOLVED.index()] == 0 && length <= 4 {
            self.first_turn(partial, length, layers, may_print_face);
        }
        // What is left must be enough for more than `last_turn` has tried.
        let least = if may_print_face { 2 } else { 3 };
        for quarters in 1..4 {
            for layer in bits(u64::from(layers)) {
                let turn = LayerTurn { layer: layer as u8, quarters };
                if length < turn.cost() + least {
                    return;
                }
                match (self.turned(partial, turn), length - turn.cost()) {
                    (Some(next), 2) => self.any_turn(&next, 2),
                    (Some(next), left) => self.extend(&next, left),
                    (None, _) => {}
                }
            }
        }
    }

    /// Ends with one turn, and a print of a face or a call with it.
    fn last_turn(&mut self, partial: &Partial, length: u32, layers: u16, may_print_face: bool) {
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
                match self.turned(partial, Lines::turn(lane, quarters)) {
                    Some(next) if left == 1 => self.print_location(&next),
                    Some(next) => self
                        .last_command(&next, Location::FACES[usize::from(model.lines.faces[lane])]),
                    None => {}
                }
            }
        }
    }

    /// Ends with a turn of the solved cube, and a print of location 8 or a call with it.
    fn first_turn(&mut self, partial: &Partial, length: u32, layers: u16, may_print_face: bool) {
        for turn in self.model.turns().filter(|turn| layers >> turn.layer & 1 != 0) {
            match (length - turn.cost(), self.turned(partial, turn)) {
                (1, Some(next)) if may_print_face && self.low_byte == 1 => {
                    self.print_location(&next)
                }
                (2, Some(next)) if self.target.from_notepad => {
                    self.last_command(&next, Location::UNSOLVED)
                }
                _ => {}
            }
        }
    }

    #[inline]
    fn turned(&self, partial: &Partial, turn: LayerTurn) -> Option<Partial> {
        let state = partial.state.turned(self.model, turn)?;
        let values = self.model.values(&state.cells);
        let readable =
            (0..values.len()).map(|at| u16::from(values[at] != partial.values[at]) << at).sum();
        let (code, layers) = (turn.after(partial.code), layers_after(turn));
        Some(Partial { state, values, code, readable, layers, ..*partial })
    }
}
