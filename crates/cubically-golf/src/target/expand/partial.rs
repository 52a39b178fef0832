//! An extension that is being written.

use oddball_cubically::Location;
use oddball_cubically::language::Operator;

use crate::target::code::Snippet;
use crate::target::cube::{CubeModel, Values};
use crate::target::simd::OPERANDS;
use crate::target::state::State;
use crate::target::turn::{LayerTurn, layers_after};

const EVERY_LOCATION: u16 = (1 << Location::ALL.len()) - 1;

/// The start of an extension.
#[derive(Clone, Copy)]
pub(super) struct Partial {
    pub(super) state: State,
    pub(super) values: Values,
    pub(super) code: Snippet,
    /// The locations that may be read next: after a turn, those that it changed.
    pub(super) readable: u16,
    /// The layers that may turn next.
    pub(super) layers: u16,
    pub(super) has_computed: bool,
}

impl Partial {
    /// No code yet.
    #[inline]
    pub(super) fn new(model: &CubeModel, state: &State) -> Partial {
        Partial {
            state: *state,
            values: model.values(&state.cells),
            code: Snippet::default(),
            readable: EVERY_LOCATION,
            layers: u16::MAX,
            has_computed: false,
        }
    }

    #[inline]
    pub(super) fn operands(&self) -> [u8; 8] {
        OPERANDS.map(|location| self.values[location.index()] as u8)
    }

    #[inline]
    pub(super) fn may_read(&self, location: Location) -> bool {
        self.readable >> location.index() & 1 != 0
    }

    /// The partial after one call, unless that is not allowed or changes nothing.
    #[inline]
    pub(super) fn computed(&self, op: Operator, location: Option<Location>) -> Option<Partial> {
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

    /// The partial after a turn, unless that leads too far from home.
    #[inline]
    pub(super) fn turned(&self, model: &CubeModel, turn: LayerTurn) -> Option<Partial> {
        let state = self.state.turned(model, turn)?;
        let values = model.values(&state.cells);
        let readable =
            (0..values.len()).map(|at| u16::from(values[at] != self.values[at]) << at).sum();
        let (code, layers) = (turn.after(self.code), layers_after(turn));
        Some(Partial { state, values, code, readable, layers, ..*self })
    }
}
