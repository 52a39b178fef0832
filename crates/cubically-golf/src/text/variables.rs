//! Variables that keep frequent bytes. `←ⓐ@` prints one in three bytes whatever the cube, which is
//! less than a letter usually takes.

use std::ops::Range;

use crate::target::bare::BareTables;
use crate::target::start::Start;
use crate::target::value::Recall;

/// The most variables that one repeat counts in.
const MAX_COUNTERS: usize = 4;

/// The free variables that are kept for counters, if the text needs any: the last few in a row.
pub(super) fn counter_names(start: &Start) -> &[u8] {
    let last = start.free_variables.last().copied().unwrap_or(0);
    let is_earlier = |&name: &u8| usize::from(last - name) >= MAX_COUNTERS;
    &start.free_variables[start.free_variables.partition_point(is_earlier)..]
}

/// A variable, and the byte that it keeps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Variable {
    /// Its byte in the code page.
    pub(super) name: u8,
    pub(super) byte: u8,
    /// It is stored once the byte at this place in the text is printed.
    pub(super) stored_at: usize,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Variables {
    pub(super) list: Vec<Variable>,
}

impl Variables {
    pub(super) fn named(&self, name: u8) -> Option<Variable> {
        self.list.iter().copied().find(|variable| variable.name == name)
    }

    pub(super) fn stored_at(&self, place: usize) -> Option<Variable> {
        self.list.iter().copied().find(|variable| variable.stored_at == place)
    }

    /// Where a long step through `range` must end so as to pass over no store.
    pub(super) fn limit(&self, range: Range<usize>) -> usize {
        let places = self.list.iter().map(|variable| variable.stored_at);
        places.filter(|&place| place >= range.start).fold(range.end, usize::min)
    }

    /// The variables that at `place` hold `byte`, or are one bare command from it.
    pub(super) fn recalls(&self, bare: &BareTables, byte: u8, place: usize) -> [Option<Recall>; 3] {
        let stored = self.list.iter().filter(|variable| variable.stored_at < place);
        let ready = stored.map(|&Variable { name, byte, .. }| Recall { name, byte });
        if let Some(recall) = ready.clone().find(|recall| recall.byte == byte) {
            return [Some(recall), None, None];
        }
        let mut near = ready.filter(|recall| bare.bare_commands(recall.byte, byte) == 1);
        std::array::from_fn(|_| near.next())
    }
}
