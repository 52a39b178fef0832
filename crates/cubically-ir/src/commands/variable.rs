//! The variables `ⓐ` to `ⓩ`.

use oddball_cubically::language::Parts;
use oddball_cubically::language::token::FIRST_VARIABLE;

/// One of `ⓐ` to `ⓩ`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Variable(u8);

impl Variable {
    /// How many there are.
    pub const COUNT: usize = 26;

    /// The variable with this index, counting from 0 for `ⓐ`.
    pub const fn new(index: usize) -> Option<Variable> {
        if index < Variable::COUNT { Some(Variable(index as u8)) } else { None }
    }

    /// `ⓐ` to `ⓩ`.
    pub fn all() -> impl DoubleEndedIterator<Item = Variable> + Clone {
        (0..Variable::COUNT as u8).map(Variable)
    }

    /// The variables among some parts of the memory.
    pub fn among(parts: Parts) -> impl DoubleEndedIterator<Item = Variable> + Clone {
        Variable::all().filter(move |variable| parts.meets(variable.part()))
    }

    /// Its index, counting from 0 for `ⓐ`.
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// Its byte in the code page.
    pub const fn token(self) -> u8 {
        FIRST_VARIABLE + self.0
    }

    /// The set of it alone.
    pub const fn part(self) -> Parts {
        Parts::variable(self.index())
    }
}
