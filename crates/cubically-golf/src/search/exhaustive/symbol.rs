//! The characters that the search can write, in the order in which it tries them.

use std::fmt;
use std::ops::{BitAnd, BitOr, Sub};

use oddball_cubically::language::{self, Kind, Operator, token};

/// Of two programs of one length, the search prefers the one that comes first in this order, and
/// its rules lean on that. Arguments come before commands, so that `+56` stands for `+5+`. Prints
/// come next, so that a wrong byte shows early, and turns late, so that one waits until it is read.
#[rustfmt::skip]
const CHARACTERS: [char; Symbol::COUNT] = [
    '0', '1', '2', '3', '4', '5', '6', '7', '8', '9', 'ⓐ',
    '𝟘', '𝟙', '𝟚', '𝟛', '𝟜', '𝟝', '𝟞', '𝟟', '𝟠', '𝕀',
    '%', '@', '$', '~',
    ':', '+', '-', '*', '/', '_', '^', '=', '<', '>', '|', '⊕', '·', '«', '»',
    '→', '←', '↔', 'R', 'L', 'U', 'D', 'F', 'B', 'M', 'E', 'S',
    '&', '?', '!', '{', '}', '(', ')', '[', ']',
];

static MEANINGS: [(u8, Kind); u64::BITS as usize] = {
    let mut meanings = [(0, Kind::Nothing); u64::BITS as usize];
    let mut index = 0;
    while index < CHARACTERS.len() {
        let token = token::of(CHARACTERS[index]);
        meanings[index] = (token, language::kind(token));
        index += 1;
    }
    meanings
};

/// A character, by its place in the order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Symbol(u8);

impl Symbol {
    pub(super) const COUNT: usize = 61;
    pub(super) const INTEGER: Symbol = Symbol::of('𝕀');
    pub(super) const OPEN_REPEAT: Symbol = Symbol::of('[');
    pub(super) const CLOSE_REPEAT: Symbol = Symbol::of(']');

    pub(super) const fn new(character: char) -> Option<Symbol> {
        let mut index = 0;
        while index < CHARACTERS.len() {
            if CHARACTERS[index] == character {
                return Some(Symbol(index as u8));
            }
            index += 1;
        }
        None
    }

    /// For constants, where any other character fails the build.
    pub(super) const fn of(character: char) -> Symbol {
        Symbol::new(character).expect("the search can write the character")
    }

    /// The digit for a number from 0 to 9.
    #[inline(always)]
    pub(super) const fn digit(number: i32) -> Symbol {
        Symbol(const { Symbol::of('0') }.0 + number as u8)
    }

    #[inline(always)]
    pub(super) fn of_operator(operator: Operator) -> Symbol {
        const SYMBOLS: [Symbol; Operator::COUNT] = {
            let mut symbols = [Symbol(0); Operator::COUNT];
            let mut index = 0;
            while index < CHARACTERS.len() {
                if let Kind::Arithmetic(operator) = language::kind(token::of(CHARACTERS[index])) {
                    symbols[operator as usize] = Symbol(index as u8);
                }
                index += 1;
            }
            symbols
        };
        SYMBOLS[operator as usize]
    }

    #[inline(always)]
    pub(super) fn token(self) -> u8 {
        MEANINGS[usize::from(self.0) % MEANINGS.len()].0
    }

    #[inline(always)]
    pub(super) fn kind(self) -> Kind {
        MEANINGS[usize::from(self.0) % MEANINGS.len()].1
    }

    #[inline(always)]
    pub(super) fn index(self) -> usize {
        self.0.into()
    }
}

/// A set of symbols. It displays as its characters, and iterates in their order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Symbols(u64);

impl Symbols {
    pub(super) const NONE: Symbols = Symbols(0);
    pub(super) const ALL: Symbols = Symbols::between('0', ']');
    pub(super) const ARGUMENTS: Symbols = Symbols::between('0', '𝕀');
    pub(super) const DIGITS: Symbols = Symbols::between('0', '9');
    /// The arguments that are the same in every run.
    pub(super) const CONSTANTS: Symbols = Symbols::between('0', 'ⓐ');
    pub(super) const VALUES: Symbols = Symbols::between('𝟘', '𝟠');
    pub(super) const INTEGER: Symbols = Symbols::one(Symbol::INTEGER);
    pub(super) const PRINTS: Symbols = Symbols::between('%', '@');
    pub(super) const READS: Symbols = Symbols::between('$', '~');
    pub(super) const ARITHMETIC: Symbols = Symbols::between(':', '»');
    pub(super) const VARIABLE_COMMANDS: Symbols = Symbols::between('→', '↔');
    pub(super) const SET_OR_SHOW_NOTEPAD: Symbols =
        Symbols(Symbols::PRINTS.0 | Symbols::ARITHMETIC.0 | Symbols::VARIABLE_COMMANDS.0);
    pub(super) const TURNS: Symbols = Symbols::between('R', 'S');
    pub(super) const STOP_AND_SKIPS: Symbols = Symbols::between('&', '!');

    #[inline(always)]
    pub(super) const fn one(symbol: Symbol) -> Symbols {
        Symbols(1 << symbol.0)
    }

    /// Those that come earlier in the order.
    #[inline(always)]
    pub(super) const fn before(symbol: Symbol) -> Symbols {
        Symbols((1 << symbol.0) - 1)
    }

    /// From one character to another, in the order of the search.
    pub(super) const fn between(first: char, last: char) -> Symbols {
        Symbols((2 << Symbol::of(last).0) - (1 << Symbol::of(first).0))
    }

    pub(super) const fn of(characters: &[char]) -> Symbols {
        match characters {
            [] => Symbols::NONE,
            [first, rest @ ..] => Symbols(1 << Symbol::of(*first).0 | Symbols::of(rest).0),
        }
    }

    /// The digits that name the locations in one set of bits, and the `𝟘` to `𝟠` of those in another.
    #[inline(always)]
    pub(super) fn naming(digits: u16, values: u16) -> Symbols {
        const FIRST: [Symbol; 2] = [Symbol::of('0'), Symbol::of('𝟘')];
        Symbols(u64::from(digits) << FIRST[0].0 | u64::from(values) << FIRST[1].0)
    }

    /// The error is the first character that the search cannot write. Blanks are passed over.
    pub(super) fn parse(text: &str) -> Result<Symbols, char> {
        let characters = text.chars().filter(|character| *character != ' ');
        characters.map(|character| Symbol::new(character).ok_or(character)).collect()
    }

    #[inline(always)]
    pub(super) fn has(self, symbol: Symbol) -> bool {
        self.0 >> symbol.0 & 1 != 0
    }

    #[inline(always)]
    pub(super) fn has_all(self, other: Symbols) -> bool {
        (other - self).is_empty()
    }

    #[inline(always)]
    pub(super) fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// These if the condition holds, and otherwise none.
    #[inline(always)]
    pub(super) fn when(self, condition: bool) -> Symbols {
        if condition { self } else { Symbols::NONE }
    }
}

impl Iterator for Symbols {
    type Item = Symbol;

    #[inline(always)]
    fn next(&mut self) -> Option<Symbol> {
        let first = (self.0 != 0).then(|| Symbol(self.0.trailing_zeros() as u8));
        self.0 &= self.0.wrapping_sub(1);
        first
    }
}

impl FromIterator<Symbol> for Symbols {
    #[inline(always)]
    fn from_iter<I: IntoIterator<Item = Symbol>>(symbols: I) -> Symbols {
        symbols.into_iter().fold(Symbols::NONE, |all, symbol| all | Symbols::one(symbol))
    }
}

impl BitOr for Symbols {
    type Output = Symbols;

    #[inline(always)]
    fn bitor(self, other: Symbols) -> Symbols {
        Symbols(self.0 | other.0)
    }
}

impl BitAnd for Symbols {
    type Output = Symbols;

    #[inline(always)]
    fn bitand(self, other: Symbols) -> Symbols {
        Symbols(self.0 & other.0)
    }
}

impl Sub for Symbols {
    type Output = Symbols;

    #[inline(always)]
    fn sub(self, other: Symbols) -> Symbols {
        Symbols(self.0 & !other.0)
    }
}

impl fmt::Display for Symbols {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (arguments, commands) = (*self & Symbols::ARGUMENTS, *self - Symbols::ARGUMENTS);
        commands.chain(arguments).try_for_each(|symbol| CHARACTERS[symbol.index()].fmt(f))
    }
}

/// A short program, or the start of one.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Code {
    symbols: [Symbol; Code::MAX_LENGTH],
    length: u8,
}

impl Code {
    /// Far beyond what any alphabet that can do anything will reach.
    pub(super) const MAX_LENGTH: usize = 21;

    #[inline(always)]
    pub(super) fn push(&mut self, symbol: Symbol) {
        self.symbols[usize::from(self.length)] = symbol;
        self.length += 1;
    }

    #[inline(always)]
    pub(super) fn truncate(&mut self, length: usize) {
        self.length = length as u8;
    }

    pub(super) fn tokens(&self) -> Vec<u8> {
        self.iter().map(|symbol| symbol.token()).collect()
    }
}

impl std::ops::Deref for Code {
    type Target = [Symbol];

    #[inline(always)]
    fn deref(&self) -> &[Symbol] {
        &self.symbols[..self.length.into()]
    }
}
