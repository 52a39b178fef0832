//! Variables, and sets of parts of the memory.

use std::ops::BitOr;

use oddball_cubically::Location;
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

    /// Its index, counting from 0 for `ⓐ`.
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// Its byte in the code page.
    pub const fn token(self) -> u8 {
        FIRST_VARIABLE + self.0
    }
}

/// A set of parts of the memory.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Parts(u32);

impl Parts {
    /// The empty set.
    pub const NONE: Parts = Parts(0);
    /// `ⓐ` to `ⓩ`.
    pub const VARIABLES: Parts = Parts((1 << Variable::COUNT) - 1);
    /// Location 7.
    pub const INPUT: Parts = Parts(1 << 26);
    /// The notepad's low byte, which is all that `@` reads.
    pub const LOW_BYTE: Parts = Parts(1 << 27);
    /// The rest of the notepad.
    pub const HIGH_BYTES: Parts = Parts(1 << 28);
    /// Location 6.
    pub const NOTEPAD: Parts = Parts(Parts::LOW_BYTE.0 | Parts::HIGH_BYTES.0);
    /// The stickers, and so locations 0 to 5 and 8.
    pub const CUBE: Parts = Parts(1 << 29);
    /// Locations 0 to 8.
    pub const LOCATIONS: Parts = Parts(Parts::INPUT.0 | Parts::NOTEPAD.0 | Parts::CUBE.0);

    /// One variable.
    pub fn variable(variable: Variable) -> Parts {
        Parts(1 << variable.0)
    }

    /// What a location's value depends on.
    pub fn of(location: Location) -> Parts {
        match location {
            Location::NOTEPAD => Parts::NOTEPAD,
            Location::INPUT => Parts::INPUT,
            _ => Parts::CUBE,
        }
    }

    /// Whether the two have a part in common.
    pub fn meets(self, other: Parts) -> bool {
        self.0 & other.0 != 0
    }

    /// Those that are not in `other`.
    pub fn without(self, other: Parts) -> Parts {
        Parts(self.0 & !other.0)
    }

    /// The variables among them.
    pub fn variables(self) -> impl DoubleEndedIterator<Item = Variable> + Clone {
        Variable::all().filter(move |&variable| self.meets(Parts::variable(variable)))
    }
}

impl BitOr for Parts {
    type Output = Parts;

    fn bitor(self, other: Parts) -> Parts {
        Parts(self.0 | other.0)
    }
}

impl FromIterator<Parts> for Parts {
    fn from_iter<I: IntoIterator<Item = Parts>>(all: I) -> Parts {
        all.into_iter().fold(Parts::NONE, BitOr::bitor)
    }
}
