//! What running costs. One step may have millions of arguments, and one call may print a net of
//! 134 MB, so a budget that is meant to bound time or output counts work instead of steps.
//!
//! A unit is about what `+1` takes on the stepper, and prints at most about a dozen bytes.

use crate::cube::Size;
use crate::language::{Command, Kind};

/// A solve takes a millisecond or two.
const SOLVE: u64 = 200_000;
/// How many tokens can be scanned or copied in one unit.
const TOKENS_PER_UNIT: u64 = 4;

/// What one call costs, beyond the unit that each argument does.
#[inline]
pub(crate) fn of_call(kind: Kind, size: Size) -> u64 {
    match kind {
        Kind::Turn(_) | Kind::Dotted(..) => size.get() as u64,
        Kind::Scramble => (super::random::SCRAMBLE_TURNS * size.get()) as u64,
        Kind::PrintNet | Kind::ReadNet => size.area() as u64,
        Kind::Solve => SOLVE,
        _ => 0,
    }
}

/// What passing over so many tokens costs.
#[inline]
pub(crate) fn of_tokens(count: usize) -> u64 {
    count as u64 / TOKENS_PER_UNIT
}

/// What a command costs if all its arguments make calls, and it skips nothing.
pub(crate) fn of_command(command: &Command<'_>, size: Size) -> u64 {
    let arguments = command.arguments().len() as u64;
    1 + arguments + arguments.max(1) * of_call(command.kind, size)
}
