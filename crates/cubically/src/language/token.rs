//! Tokens: the bytes of the code page, looked up in the table.

use std::sync::LazyLock;

use super::argument::Argument;
use super::entry::Symbol;
use super::kind::Kind;
use super::table::{self, TABLE};

/// `@`.
pub const PRINT_BYTE: u8 = of('@');
/// `%`.
pub const PRINT_NUMBER: u8 = of('%');
/// `→`.
pub const STORE: u8 = of('→');
/// `←`.
pub const LOAD: u8 = of('←');
/// `↔`.
pub const SWAP: u8 = of('↔');
/// `⇒`.
pub const DEFINE: u8 = of('⇒');
/// `f`.
pub const CALL: u8 = of('f');
/// The newline.
pub const RETURN: u8 = of('\n');
/// `ⓐ`, which the other 25 variables follow.
pub const FIRST_VARIABLE: u8 = of('ⓐ');
/// A number of a template. It is outside the code page.
pub(crate) const NUMBER_LITERAL: u8 = 0xF0;
/// A text or a hole of a template. It is outside the code page.
pub const TEXT_LITERAL: u8 = 0xF1;

/// The token of a character in the table. It is meant for constants, where any other character
/// fails the build.
pub const fn of(character: char) -> u8 {
    let mut row = 0;
    while row < TABLE.len() {
        let mut index = 0;
        while index < TABLE[row].characters.len() {
            if TABLE[row].characters[index] == character {
                return TABLE[row].byte(index);
            }
            index += 1;
        }
        row += 1;
    }
    panic!("the character is not in the table")
}

/// The byte of a character, if the code page has it.
#[inline]
pub fn byte(character: char) -> Option<u8> {
    match character {
        '!'..='~' => Some(character as u8),
        _ => table::symbol(character).map(Symbol::byte),
    }
}

/// The character of a byte, if the code page has it.
pub fn character(byte: u8) -> Option<char> {
    static CHARACTERS: LazyLock<[Option<char>; 256]> = LazyLock::new(|| {
        let mut characters = [None; 256];
        (b'!'..=b'~').for_each(|byte| characters[usize::from(byte)] = Some(char::from(byte)));
        for symbol in table::symbols() {
            characters[usize::from(symbol.byte())] = Some(symbol.character());
        }
        characters
    });
    CHARACTERS[usize::from(byte)]
}

static KINDS: [Kind; 256] = {
    let mut kinds = [Kind::Nothing; 256];
    let mut row = 0;
    while row < TABLE.len() {
        let entry = &TABLE[row];
        let mut index = 0;
        while index < entry.characters.len() {
            kinds[entry.byte(index) as usize] = entry.kind.offset(index as u8);
            index += 1;
        }
        row += 1;
    }
    kinds[NUMBER_LITERAL as usize] = Kind::Argument(Argument::Literal);
    kinds[TEXT_LITERAL as usize] = Kind::Text;
    kinds
};

/// What a token means.
#[inline(always)]
pub const fn kind(token: u8) -> Kind {
    KINDS[token as usize]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::{Letter, Operator};

    #[test]
    fn operators_and_letters_have_the_tokens_that_mean_them() {
        for (index, operator) in Operator::ALL.into_iter().enumerate() {
            assert_eq!(operator as usize, index);
            assert_eq!(kind(operator.token()), Kind::Arithmetic(operator));
            assert_eq!(Operator::from_token(operator.token()), Some(operator));
        }
        for letter in Letter::ALL {
            assert_eq!(kind(letter.token()), Kind::Turn(letter));
        }
    }
}
