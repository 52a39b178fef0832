//! The search for arithmetic: the notepads that take one byte of code, then two, and so on.

use std::ops::Range;

use oddball_cubically::Location;
use oddball_cubically::language::Operator;

use crate::target::code::Snippet;
use crate::target::state::{Known, State};

/// A command with its location, if it is not bare.
pub(super) type Call = (Operator, Option<Location>);

/// The calls that a search tries.
pub(crate) struct Calls {
    pub(crate) bare: &'static [Operator],
    /// Each of these with each of the locations.
    pub(crate) operators: &'static [Operator],
    pub(crate) locations: &'static [Location],
}

impl Calls {
    /// Visits those that take this many bytes after the command `open`. A bare command takes one,
    /// as does a further digit for the open command, and any other call two.
    #[inline(always)]
    pub(crate) fn each(&self, bytes: u32, open: u8, mut visit: impl FnMut(Call)) {
        for &operator in self.operators {
            if (operator.token() == open) == (bytes == 1) {
                self.locations.iter().for_each(|&location| visit((operator, Some(location))));
            }
        }
        if bytes == 1 {
            self.bare.iter().for_each(|&operator| visit((operator, None)));
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub(super) notepad: i32,
    pub(super) known: Known,
    /// As in [`State`].
    open: u8,
    /// The call that leads here, and the index of the entry before it.
    link: Option<(Call, u32)>,
}

pub(super) struct Levels {
    calls: &'static Calls,
    pub(super) entries: Vec<Entry>,
    /// The last level but one, and the last.
    pub(super) older: Range<usize>,
    pub(super) newer: Range<usize>,
}

impl Levels {
    pub(super) fn new(calls: &'static Calls, start: &State) -> Levels {
        let State { notepad, known, open, .. } = *start;
        let entries = vec![Entry { notepad, known, open, link: None }];
        Levels { calls, entries, older: 0..0, newer: 0..1 }
    }

    /// Adds a level. `step` gives the notepad across a call, if that is possible and new.
    #[inline(always)]
    pub(super) fn grow(&mut self, mut step: impl FnMut(&Entry, Call) -> Option<(i32, Known)>) {
        let start = self.entries.len();
        // Calls with a digit come first: of two ways to one value, theirs leaves a command open.
        for (parents, bytes) in [(self.older.clone(), 2), (self.newer.clone(), 1)] {
            for index in parents {
                let parent = self.entries[index];
                self.calls.each(bytes, parent.open, |call| {
                    if let Some((notepad, known)) = step(&parent, call) {
                        let open = call.1.map_or(0, |_| call.0.token());
                        let link = Some((call, index as u32));
                        self.entries.push(Entry { notepad, known, open, link });
                    }
                });
            }
        }
        self.older = std::mem::replace(&mut self.newer, start..self.entries.len());
    }

    /// The calls between an entry and the first, from its own end.
    pub(super) fn calls_back(&self, index: usize) -> impl Iterator<Item = Call> {
        let before = |&(_, parent): &(Call, u32)| self.entries[parent as usize].link;
        std::iter::successors(self.entries[index].link, before).map(|(call, _)| call)
    }

    /// Adds the code that leads to an entry from `state`, which is the first, and gives its end.
    pub(super) fn write(&self, index: usize, state: State, code: &mut Vec<u8>) -> State {
        let Entry { notepad, known, link, .. } = self.entries[index];
        let Some((call, parent)) = link else { return state };
        let mut state = State { notepad, known, ..self.write(parent as usize, state, code) };
        write(call, &mut state, code);
        state
    }
}

/// Adds a call to the code that has led to `state`.
pub(super) fn write((operator, location): Call, state: &mut State, code: &mut Vec<u8>) {
    code.extend(state.write(Snippet::default(), operator.token(), location).bytes());
}
