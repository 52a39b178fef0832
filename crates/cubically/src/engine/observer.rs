//! Watching a run from outside, as the portability check and the debugger do.

use super::state::State;
use crate::cube::Turn;
use crate::language::{Letter, Operation};
use crate::program::Unexpanded;

/// What a step is about to do, within the command at `State::next`.
pub(crate) enum Event<'a> {
    Command,
    /// An argument has this value. A default is no argument.
    Argument(i32),
    /// A call with this argument.
    Call(Operation),
    /// A read of the location with this number, which need not exist.
    Read(i32),
    /// A call of a command that turns.
    Turn {
        letter: Letter,
        layer: i32,
        times: i32,
    },
    /// A move of the cube, by such a call or by `↬`.
    Move(Turn),
    Skip,
    IntegerBeforeText,
    /// The end that `s` brings.
    Solved,
    /// `r` has just read the cube from these bytes.
    Net {
        bytes: &'a [u8],
    },
    /// `¶` splices this line in.
    Line {
        bytes: &'a [u8],
        text: &'a str,
        code: &'a Unexpanded,
        tokens: &'a [u8],
    },
}

/// Is told of each event before it happens, and cannot change the run.
pub(crate) trait Observer {
    fn observe(&mut self, state: &State, event: Event<'_>);
}

/// The observer of a run that nobody watches.
pub(crate) struct Unobserved;

impl Observer for Unobserved {
    #[inline(always)]
    fn observe(&mut self, _: &State, _: Event<'_>) {}
}

impl<F: FnMut(&State, Event<'_>)> Observer for F {
    fn observe(&mut self, state: &State, event: Event<'_>) {
        self(state, event);
    }
}
