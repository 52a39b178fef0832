//! The arithmetic that the C interpreter gets wrong.

use super::cause::Cause;
use crate::language::{DEFAULT, Operator};
use crate::location::Location;

/// How a call may differ, whatever the memory holds.
#[inline(always)]
pub fn as_written(operator: Operator, argument: i32) -> Option<Cause> {
    match operator {
        Operator::ShiftLeft if argument == DEFAULT => Some(Cause::BARE_SHIFT),
        Operator::ShiftRight if argument == Location::NOTEPAD.number() => {
            Some(Cause::SHIFT_BY_NOTEPAD)
        }
        _ => None,
    }
}

/// Whether a call is the one division that does not fit, which crashes the C interpreter.
#[inline(always)]
pub fn overflows(operator: Operator, notepad: i32, value: i32) -> bool {
    matches!(operator, Operator::Divide | Operator::Remainder) && notepad == i32::MIN && value == -1
}

/// How a call differs when it combines `notepad` with `value`.
#[inline(always)]
pub fn with_values(operator: Operator, argument: i32, notepad: i32, value: i32) -> Option<Cause> {
    match operator {
        _ if overflows(operator, notepad, value) => Some(Cause::DIVISION_OVERFLOW),
        // The C interpreter's 0 happens to be right.
        Operator::ShiftRight if operator.apply(notepad, value) == 0 => None,
        _ => as_written(operator, argument),
    }
}
