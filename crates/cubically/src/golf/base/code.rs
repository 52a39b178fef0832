//! The commands that the golfer writes. Code is kept in code-page bytes, so its length is its score.

pub(crate) use crate::language::token::{
    CALL, DEFINE, FIRST_VARIABLE, LOAD as RECALL, PRINT_BYTE, PRINT_NUMBER, RETURN, STORE, SWAP,
};

pub(crate) const MAX_ARGUMENTS: u8 = crate::differences::MAX_C_ARGUMENTS as u8;

/// A command that changes the notepad. Its discriminant is its byte.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub(crate) enum Op {
    Add = b'+',
    Subtract = b'-',
    Xor = 0x80,
    Multiply = b'*',
    Or = b'|',
    And = 0x83,
    Set = b':',
    Divide = b'/',
    Remainder = b'_',
    ShiftLeft = 0x81,
    ShiftRight = 0x82,
    Power = b'^',
    Equal = b'=',
    Less = b'<',
    Greater = b'>',
}

use Op::*;

impl Op {
    /// The low byte of their result follows from the low bytes of their operands.
    pub(crate) const BYTEWISE: [Op; 7] = [Add, Subtract, Xor, Multiply, Or, And, Set];
    /// The others that are worth trying on the way to a byte.
    pub(crate) const WIDE: [Op; 4] = [Divide, Remainder, ShiftLeft, ShiftRight];
    pub(crate) const USEFUL: [Op; 11] =
        [Add, Subtract, Xor, Multiply, Or, And, Set, Divide, Remainder, ShiftLeft, ShiftRight];
    /// Those that are worth trying without an argument on the way to a byte.
    pub(crate) const BARE: [Op; 8] =
        [Subtract, Add, Multiply, Xor, Divide, Set, Remainder, Greater];
    pub(crate) const ALL: [Op; 15] = [
        Add, Subtract, Xor, Multiply, Or, And, Set, Divide, Remainder, ShiftLeft, ShiftRight,
        Power, Equal, Less, Greater,
    ];

    #[inline]
    pub(crate) fn from_byte(byte: u8) -> Option<Op> {
        const BY_BYTE: [Option<Op>; 256] = {
            let (mut table, mut index) = ([None; 256], 0);
            while index < Op::ALL.len() {
                table[Op::ALL[index] as usize] = Some(Op::ALL[index]);
                index += 1;
            }
            table
        };
        BY_BYTE[usize::from(byte)]
    }

    /// The location that it reads when it has no argument.
    #[inline]
    pub(crate) fn default_location(self) -> u8 {
        if matches!(self, Add | Multiply | Power) { 6 } else { 7 }
    }

    /// The new notepad, unless the C interpreter would crash on the way to it.
    #[inline(always)]
    pub(crate) fn apply(self, notepad: i32, operand: i32) -> Option<i32> {
        Some(match self {
            Add => notepad.wrapping_add(operand),
            Subtract => notepad.wrapping_sub(operand),
            Xor => notepad ^ operand,
            Multiply => notepad.wrapping_mul(operand),
            Or => notepad | operand,
            And => notepad & operand,
            Set => operand,
            Divide | Remainder if operand == 0 => notepad,
            Divide => notepad.checked_div(operand)?,
            Remainder => notepad.checked_rem(operand)?,
            ShiftLeft => notepad.wrapping_shl(operand as u32),
            ShiftRight => notepad.wrapping_shr(operand as u32),
            Power => power(notepad, operand),
            Equal => i32::from(notepad == operand),
            Less => i32::from(notepad < operand),
            Greater => i32::from(notepad > operand),
        })
    }
}

#[cold]
fn power(base: i32, exponent: i32) -> i32 {
    crate::language::Operator::Power.apply(base, exponent)
}

/// Up to eight bytes of code in one word, the first in the lowest byte. No command's byte is 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Snippet(u64);

impl Snippet {
    pub(crate) const CAPACITY: usize = 8;

    pub(crate) fn new(code: &[u8]) -> Snippet {
        code.iter().fold(Snippet::default(), |snippet, &byte| snippet.then(byte))
    }

    #[inline]
    pub(crate) fn len(self) -> u32 {
        (u64::BITS - self.0.leading_zeros()).div_ceil(8)
    }

    #[inline]
    #[must_use]
    pub(crate) fn then(self, byte: u8) -> Snippet {
        Snippet(self.0 | u64::from(byte) << (8 * self.len()))
    }

    pub(crate) fn bytes(self) -> impl DoubleEndedIterator<Item = u8> {
        self.0.to_le_bytes().into_iter().take(self.len() as usize)
    }
}

/// The code that calls function `number`.
pub(crate) fn call(number: usize) -> Vec<u8> {
    format!("{}{number}", char::from(CALL)).into_bytes()
}

/// Splits the decimal number at the start of `code` from the rest.
pub(crate) fn split_number(code: &[u8]) -> (usize, &[u8]) {
    let (digits, rest) =
        code.split_at(code.iter().take_while(|byte| byte.is_ascii_digit()).count());
    (digits.iter().fold(0, |number, digit| number * 10 + usize::from(digit - b'0')), rest)
}
