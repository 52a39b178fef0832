//! Which literals the code generator can take straight from the cube.

use oddball_cubically::language::Operator;

/// The sum of a face whose stickers are all 5. Every smaller one can be turned up too.
pub(super) const LARGEST_SUM: i32 = 45;

/// The largest face sum that divides a number.
pub(super) fn largest_factor(number: i32) -> Option<i32> {
    (2..=LARGEST_SUM).rev().find(|factor| number % factor == 0)
}

/// How many face sums multiply to the number, if any do.
pub(super) fn factors(number: i32) -> Option<usize> {
    match number {
        ..=0 => None,
        1..=LARGEST_SUM => Some(1),
        _ => Some(factors(number / largest_factor(number)?)? + 1),
    }
}

/// Whether the operation compiles without a spare variable.
pub(super) fn is_direct(operator: Operator, number: i32) -> bool {
    use Operator::*;
    match operator {
        Divide => number == 0 || factors(number).is_some(),
        Multiply => number >= 0,
        Remainder | Power | Or | Xor | And | ShiftRight => (0..=LARGEST_SUM).contains(&number),
        Set | Add | Subtract | Equal | Less | Greater | ShiftLeft => true,
    }
}

/// The byte that the shortest code for a text is likely to leave in the notepad. One that a face
/// can hold is printed from there.
pub(super) fn left_by(text: &[u8]) -> Option<i32> {
    text.last().map(|&byte| i32::from(byte)).filter(|&byte| byte > LARGEST_SUM)
}
