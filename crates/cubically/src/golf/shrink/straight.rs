//! Code that neither jumps nor reads input, so that it can be run by itself.

use std::ops::Range;

use crate::evaluator::{AnyCube, Feed, Machine, Observer, Sink};
use crate::golf::base::syntax;
use crate::language::{self, Kind};

pub(super) fn is_straight(command: &[u8]) -> bool {
    let is_written = |&argument: &u8| matches!(language::kind(argument), Kind::Number(_));
    let kind = language::kind(command[0]);
    (matches!(kind, Kind::Arithmetic(_) | Kind::Turn(_) | Kind::Store | Kind::Load | Kind::Swap)
        || is_print(command[0]))
        && command[1..].iter().all(is_written)
}

pub(super) fn is_print(token: u8) -> bool {
    matches!(language::kind(token), Kind::PrintByte | Kind::PrintNumber)
}

/// The straight commands from `at` on, up to the first that is not.
pub(super) fn commands_from(code: &[u8], at: usize) -> impl Iterator<Item = Range<usize>> {
    let commands = syntax::commands(&code[at..]).map(move |range| at + range.start..at + range.end);
    commands.take_while(|command| is_straight(&code[command.clone()]))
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
    fn call(&mut self, _: &mut Machine, _: Kind, _: Option<u8>) -> bool {
        true
    }

    fn function(&mut self, _: &mut Machine, _: u32) -> bool {
        false
    }
}

/// What straight code does on one machine.
pub(super) struct Effect {
    pub(super) machine: Machine,
    pub(super) printed: Vec<u8>,
}

impl Effect {
    pub(super) fn of(code: &[u8], machine: &Machine) -> Option<Effect> {
        let mut feed = Feed::new(machine.clone());
        let mut printing = Printing(Vec::new());
        feed.push(code, &mut printing).and_then(|()| feed.finish(&mut printing)).ok()?;
        Some(Effect { machine: feed.machine, printed: printing.0 })
    }
}
