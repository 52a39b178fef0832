//! Code that is being written, and the command that one more argument would call again.

use oddball_cubically::Location;
use oddball_cubically::language::{self, Kind};

use super::repeats;
use crate::target::code::MAX_ARGUMENTS;
use crate::target::operators;
use crate::target::state::State;
use crate::target::turn::LayerTurn;

#[derive(Clone, Debug, Default)]
pub(crate) struct Writer {
    pub(crate) bytes: Vec<u8>,
    /// As in [`State`].
    pub(crate) open: u8,
    pub(crate) arguments: u8,
    /// The length from which the code is of no use, so that a search for more of it may give up.
    pub(crate) too_long: Option<usize>,
}

impl Writer {
    /// No code yet, after the code that led to `state`.
    pub(crate) fn after(state: &State) -> Writer {
        Writer { bytes: Vec::new(), open: state.open, arguments: state.arguments, too_long: None }
    }

    pub(crate) fn shorter_than(self, length: usize) -> Writer {
        Writer { too_long: Some(self.too_long.unwrap_or(length).min(length)), ..self }
    }

    /// The fewest further bytes that would make it too long.
    pub(crate) fn room(&self) -> usize {
        self.too_long.map_or(usize::MAX, |length| length.saturating_sub(self.len()))
    }

    pub(crate) fn len(&self) -> usize {
        self.bytes.len()
    }

    /// Whole commands.
    pub(crate) fn code(mut self, code: &[u8]) -> Writer {
        if !code.is_empty() {
            self.bytes.extend(code);
            self.open = 0;
        }
        self
    }

    pub(crate) fn turns(self, turns: impl Iterator<Item = LayerTurn>) -> Writer {
        self.code(&Vec::from_iter(turns.flat_map(LayerTurn::code)))
    }

    pub(crate) fn argument(mut self, command: u8, argument: u8) -> Writer {
        if self.open != command {
            self.bytes.push(command);
            self.arguments = 0;
        }
        self.bytes.push(argument);
        self.arguments += 1;
        self.open = if self.arguments < MAX_ARGUMENTS { command } else { 0 };
        self
    }

    /// One call, which is bare where that is shorter.
    pub(crate) fn call(self, command: u8, location: Location) -> Writer {
        let kind = language::kind(command);
        let is_portable = match kind {
            Kind::Arithmetic(operator) => operators::is_portable(operator, None),
            _ => true,
        };
        match self.open != command && kind.default() == location.number() && is_portable {
            true => self.code(&[command]),
            false => self.argument(command, location.digit()),
        }
    }

    /// `count` times what `once` writes, as a repeat where that is shorter.
    pub(crate) fn repeated(self, count: u32, once: impl Fn(Writer) -> Writer) -> Writer {
        /// A repeat of one byte is shorter from 5 times up, and any other sooner.
        const MOST_WRITTEN_OUT: u32 = 6;
        let repeat =
            self.clone().code(&repeats::repeat(&once(Writer::default()).bytes, count as usize));
        if count > MOST_WRITTEN_OUT {
            return repeat;
        }
        let written_out = (0..count).fold(self, |writer, _| once(writer));
        if written_out.len() <= repeat.len() { written_out } else { repeat }
    }
}

/// The first of the shortest.
pub(crate) fn shortest(all: impl IntoIterator<Item = Option<Writer>>) -> Option<Writer> {
    all.into_iter().flatten().min_by_key(Writer::len)
}
