//! Code that neither jumps nor reads input, so that it can be run by itself.

use std::ops::Range;

use oddball_cubically::language::{self, Argument, Kind, Operation, Parameter, Parts};

use crate::eval::{AnyCube, Feed, Machine, Observer, Sink, write_out};
use crate::target::syntax;

/// Straight code is only run by itself if its repeats write out to at most this many tokens.
const MAX_TOKENS: usize = 1 << 16;

/// Whether all these tokens may stand in straight code.
pub(super) fn is_straight(code: &[u8]) -> bool {
    code.iter().all(|&token| match language::kind(token) {
        Kind::Argument(argument) => matches!(argument, Argument::Number(_)),
        kind => {
            kind.parameter() != Parameter::Unused
                && !kind.effect().writes.meets(Parts::CONTROL | Parts::STDIN)
                || kind == Kind::Syntax
        }
    })
}

pub(super) fn prints(code: &[u8]) -> bool {
    code.iter().any(|&token| language::kind(token).effect().writes.meets(Parts::STDOUT))
}

/// The straight commands and whole repeats from `at` on, up to the first that is not.
pub(super) fn pieces_from(code: &[u8], at: usize) -> impl Iterator<Item = Range<usize>> {
    let piece = |start: usize| {
        let last = match syntax::nesting(*code.get(start)?) {
            0 => start,
            _ => syntax::closing(code, start)?,
        };
        let range = start..syntax::boundary_from(code, last + 1);
        is_straight(&code[range.clone()]).then_some(range)
    };
    std::iter::successors(piece(at), move |before| piece(before.end))
}

/// The code with its repeats written out.
pub(super) fn flat(code: &[u8]) -> Option<Vec<u8>> {
    let mut flat = Vec::new();
    write_out(code, MAX_TOKENS, &mut flat).ok().map(|()| flat)
}

/// Lets a feed print into a sink, and watches nothing else.
pub(super) struct Printing<S>(pub(super) S);

impl<S: Sink> Sink for Printing<S> {
    #[inline]
    fn byte(&mut self, byte: u8) -> bool {
        self.0.byte(byte)
    }
}

impl<S: Sink> Observer<AnyCube> for Printing<S> {
    #[inline]
    fn call(&mut self, _: &mut Machine, _: Operation) -> bool {
        true
    }

    fn function(&mut self, _: &mut Machine, _: u32) -> bool {
        false
    }
}

/// What straight code does on one machine.
pub(super) struct Outcome {
    pub(super) machine: Machine,
    pub(super) printed: Vec<u8>,
}

impl Outcome {
    pub(super) fn of(code: &[u8], machine: &Machine) -> Option<Outcome> {
        let mut feed = Feed::new(machine.clone());
        let mut printing = Printing(Vec::new());
        feed.push(&flat(code)?, &mut printing).and_then(|()| feed.finish(&mut printing)).ok()?;
        Some(Outcome { machine: feed.machine, printed: printing.0 })
    }
}
