//! The nine places in memory that a command can read.

use std::fmt;

use crate::cube::Face;

/// A face's sum, the notepad, the input buffer, or whether the cube is unsolved. It displays as
/// its number.
///
/// ```
/// use oddball_cubically::{Location, Memory};
///
/// assert_eq!(Location::new(7), Some(Location::INPUT));
/// assert_eq!(Memory::default().at(Location::INPUT), -1);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Location(u8);

impl Location {
    /// Location 6, which arithmetic changes.
    pub const NOTEPAD: Location = Location(6);
    /// Location 7, which `$` and `~` read into.
    pub const INPUT: Location = Location(7);
    /// Location 8, which is 0 on a solved cube and 1 on any other.
    pub const UNSOLVED: Location = Location(8);
    /// Locations 0 to 8.
    pub const ALL: [Location; 9] = first_locations();
    /// Locations 0 to 5.
    pub const FACES: [Location; 6] = first_locations();

    /// The location that an argument names, if it is from 0 to 8.
    #[inline]
    pub const fn new(number: i32) -> Option<Location> {
        if (number as u32) < Location::ALL.len() as u32 {
            Some(Location(number as u8))
        } else {
            None
        }
    }

    /// The location that holds a face's sum.
    #[inline]
    pub const fn of_face(face: Face) -> Location {
        Location(face as u8)
    }

    /// The face whose sum it holds, if any.
    #[inline]
    pub const fn face(self) -> Option<Face> {
        if self.index() < Face::ALL.len() { Some(Face::ALL[self.index()]) } else { None }
    }

    /// The argument that names it.
    #[inline]
    pub const fn number(self) -> i32 {
        self.0 as i32
    }

    /// Its place in [`Location::ALL`].
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// Its digit, as a byte of the code page.
    #[inline]
    pub const fn digit(self) -> u8 {
        b'0' + self.0
    }
}

const fn first_locations<const COUNT: usize>() -> [Location; COUNT] {
    let mut locations = [Location(0); COUNT];
    let mut index = 0;
    while index < COUNT {
        locations[index] = Location(index as u8);
        index += 1;
    }
    locations
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
