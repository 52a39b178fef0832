//! The operators that the searches try, in the groups in which they try them.

use oddball_cubically::Location;
use oddball_cubically::differences::arithmetic;
use oddball_cubically::language::DEFAULT;
use oddball_cubically::language::Operator::{self, *};

/// The low byte of their result follows from the low bytes of their operands.
pub(crate) const BYTEWISE: [Operator; 7] = [Add, Subtract, Xor, Multiply, Or, And, Set];
/// The others that are worth trying on the way to a byte. They need the whole notepad.
pub(crate) const WIDE: [Operator; 4] = [Divide, Remainder, ShiftLeft, ShiftRight];
/// [`BYTEWISE`] and [`WIDE`] together.
pub(crate) const USEFUL: [Operator; 11] =
    [Add, Subtract, Xor, Multiply, Or, And, Set, Divide, Remainder, ShiftLeft, ShiftRight];
/// Those of [`USEFUL`] for which the vector kernels try two calls in a row. The arguments of each
/// can be given in any order.
pub(crate) const CHAINED: [Operator; 4] = [Add, Subtract, Xor, Multiply];
/// Those that are worth trying without an argument on the way to a byte. The first
/// [`BARE_KEEPING_SIZE`] leave a large notepad large, so that dividing it afterwards may pay.
pub(crate) const BARE: [Operator; 8] =
    [Subtract, Add, Multiply, Xor, Divide, Set, Remainder, Greater];
pub(crate) const BARE_KEEPING_SIZE: usize = 3;

/// Whether the C interpreter makes this call as the language says. Without a location the command
/// is bare.
#[inline(always)]
pub(crate) fn is_portable(operator: Operator, location: Option<Location>) -> bool {
    arithmetic::as_written(operator, location.map_or(DEFAULT, Location::number)).is_none()
}

/// The notepad after a [portable](is_portable) call, unless the C interpreter would crash on it.
#[inline(always)]
pub(crate) fn apply(operator: Operator, notepad: i32, operand: i32) -> Option<i32> {
    (!arithmetic::overflows(operator, notepad, operand)).then(|| operator.apply(notepad, operand))
}

/// The notepad after a bare command, with `input` at location 7.
#[inline(always)]
pub(crate) fn apply_bare(operator: Operator, notepad: i32, input: i32) -> Option<i32> {
    let reads_notepad = operator.default_location() == Location::NOTEPAD;
    apply(operator, notepad, if reads_notepad { notepad } else { input })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_groups_fit_together() {
        assert_eq!([&BYTEWISE[..], &WIDE].concat(), USEFUL);
        assert_eq!(CHAINED, USEFUL[..CHAINED.len()]);
        assert!(BARE.into_iter().all(|operator| is_portable(operator, None)));
    }
}
