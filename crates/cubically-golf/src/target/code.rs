//! Pieces of code. They are kept in code-page bytes, so their length is their score.

use oddball_cubically::language::token::CALL;

pub(crate) const MAX_ARGUMENTS: u8 = oddball_cubically::differences::MAX_C_ARGUMENTS as u8;
/// The bytes that a function takes besides its body: `⇒` and a newline.
pub(crate) const DEFINITION_BYTES: usize = 2;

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
