//! What the search knows of the machine after a piece of code.

use oddball_cubically::Location;
use oddball_cubically::language::Operator;

use crate::target::code::{MAX_ARGUMENTS, Snippet};
use crate::target::cube::{Cells, CubeModel, Values};
use crate::target::detour::Detour;
use crate::target::operators;
use crate::target::turn::LayerTurn;

/// How much of the notepad is the same each time that the code runs. Code in a repeat or a
/// function runs more than once, and may only rely on that much.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Known {
    Whole,
    LowByte,
    /// It moves by a fixed stride from round to round, which only adding and subtracting keep.
    Stride,
    Nothing,
}

impl Known {
    /// A notepad without the bits that are not known, so that states which differ only there merge.
    #[inline]
    pub(crate) fn reliable_part(self, notepad: i32) -> i32 {
        if self == Known::LowByte { notepad & 255 } else { notepad }
    }

    #[inline]
    fn after(self, op: Operator, location: Location) -> Option<Known> {
        use Operator::*;
        let reads_notepad = location == Location::NOTEPAD;
        match (self, op) {
            (Known::Whole, _) => Some(self),
            (Known::Stride, Add | Subtract) if !reads_notepad => Some(self),
            (Known::Stride, _) => None,
            (_, Set) if !reads_notepad => Some(Known::Whole),
            (Known::LowByte, Add | Subtract | Xor | Multiply | Or | And) => Some(self),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct State {
    pub(crate) cells: Cells,
    pub(crate) notepad: i32,
    pub(crate) detour: Detour,
    pub(crate) known: Known,
    /// Whether location 7 is the same each time that the code runs, so that it may be read.
    pub(crate) knows_input: bool,
    /// The command that one more digit would call again, or 0.
    pub(crate) open: u8,
    /// How many arguments that command has.
    pub(crate) arguments: u8,
}

impl State {
    pub(crate) fn new(cells: Cells, notepad: i32, known: Known, detour: Detour) -> State {
        State { cells, notepad, detour, known, knows_input: true, open: 0, arguments: 0 }
    }

    /// The state from which other code starts, on the same cube and with the same input.
    pub(crate) fn restarted(&self, notepad: i32, known: Known, detour: Detour) -> State {
        State { notepad, known, detour, open: 0, arguments: 0, ..*self }
    }

    #[inline]
    pub(crate) fn read(&self, values: &Values, location: Location) -> i32 {
        if location == Location::NOTEPAD { self.notepad } else { values[location.index()] }
    }

    /// Whether code may read a location, given what is known.
    #[inline]
    pub(crate) fn sees(&self, location: Location) -> bool {
        match location {
            Location::NOTEPAD => true,
            Location::INPUT => self.knows_input,
            _ => self.detour != Detour::ANY_CUBE,
        }
    }

    /// Whether the notepad can be relied on, as a whole if `exact` or else in its low byte.
    #[inline]
    pub(crate) fn knows_notepad(&self, exact: bool) -> bool {
        self.known != Known::Nothing && !(exact && self.known == Known::LowByte)
    }

    /// Sets the notepad from a variable or a function, unless it is in use as a counter.
    #[inline]
    pub(crate) fn replace_notepad(&mut self, notepad: i32, known: Known) -> Option<()> {
        (self.known != Known::Stride)
            .then(|| (self.notepad, self.known, self.open) = (notepad, known, 0))
    }

    /// The notepad after a call, or `None` if that call is not portable or not to be relied on.
    /// Without a location the command is bare.
    #[inline(always)]
    pub(crate) fn outcome(
        &self,
        values: &Values,
        op: Operator,
        location: Option<Location>,
    ) -> Option<(i32, Known)> {
        let known = self.known_after(op, location)?;
        let operand = self.read(values, location.unwrap_or(op.default_location()));
        Some((known.reliable_part(operators::apply(op, self.notepad, operand)?), known))
    }

    /// How much of the notepad is known after a call, if that is portable and can be relied on.
    #[inline(always)]
    pub(crate) fn known_after(&self, op: Operator, location: Option<Location>) -> Option<Known> {
        let read = location.unwrap_or(op.default_location());
        self.known
            .after(op, read)
            .filter(|_| operators::is_portable(op, location) && self.sees(read))
    }

    /// Makes the call, if it has an [outcome](State::outcome).
    #[inline]
    pub(crate) fn compute(
        &mut self,
        values: &Values,
        op: Operator,
        location: Option<Location>,
    ) -> Option<()> {
        (self.notepad, self.known) = self.outcome(values, op, location)?;
        Some(())
    }

    /// `code`, followed by one call of `command`. If that is the open command, a digit is enough.
    #[inline]
    pub(crate) fn write(
        &mut self,
        code: Snippet,
        command: u8,
        location: Option<Location>,
    ) -> Snippet {
        let Some(location) = location else {
            self.open = 0;
            return code.then(command);
        };
        let is_open = self.open == command;
        self.arguments = if is_open { self.arguments + 1 } else { 1 };
        self.open = if self.arguments < MAX_ARGUMENTS { command } else { 0 };
        if is_open { code } else { code.then(command) }.then(location.digit())
    }

    /// The state after a turn, unless that leads too far from home.
    #[inline]
    pub(crate) fn turned(&self, model: &CubeModel, turn: LayerTurn) -> Option<State> {
        let detour = self.detour.then(turn)?;
        Some(State { cells: model.turned(&self.cells, turn), detour, open: 0, ..*self })
    }

    /// Brings the cube home, and adds the turns to `code`.
    pub(crate) fn go_home(&mut self, model: &CubeModel, code: &mut Vec<u8>) {
        for turn in self.detour.way_back() {
            *self = self.turned(model, turn).expect("the way back only shortens the detour");
            code.extend(turn.code());
        }
    }

    /// A hash of all that matters to the code that follows.
    #[inline]
    pub(crate) fn fingerprint(&self, seed: u64) -> u64 {
        let rest =
            u64::from(self.notepad as u32) << 16 | u64::from(self.open) << 8 | self.known as u64;
        self.cells.fingerprint(rest, seed)
    }
}
