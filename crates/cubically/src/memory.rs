//! What a program can read and change.

use crate::cube::Cube;
use crate::location::Location;

/// The cube, the notepad, the input buffer and the variables.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Memory {
    /// Locations 0 to 5 are its face sums, and location 8 says whether it is unsolved.
    pub cube: Cube,
    /// Location 6.
    pub notepad: i32,
    /// Location 7.
    pub input: i32,
    /// `ⓐ` to `ⓩ`.
    pub variables: [i32; 26],
}

impl Memory {
    /// How many locations there are.
    pub const LOCATIONS: usize = Location::ALL.len();
    /// What each location is called.
    pub const NAMES: [&str; Memory::LOCATIONS] =
        ["Up", "Left", "Front", "Right", "Back", "Down", "Notepad", "Input", "Unsolved"];

    /// The memory with which a program starts on this cube.
    pub fn new(cube: Cube) -> Memory {
        Memory { cube, notepad: 0, input: -1, variables: [0; 26] }
    }

    /// The value at a location.
    pub fn at(&self, location: Location) -> i32 {
        match (location.face(), location) {
            (Some(face), _) => self.cube.sum(face),
            (_, Location::NOTEPAD) => self.notepad,
            (_, Location::INPUT) => self.input,
            _ => i32::from(!self.cube.is_solved()),
        }
    }

    /// The value at the location with this number. Outside 0 to 8 it is 0.
    pub fn location(&self, location: i32) -> i32 {
        Location::new(location).map_or(0, |location| self.at(location))
    }

    /// The values at locations 0 to 8.
    pub fn locations(&self) -> [i32; Memory::LOCATIONS] {
        Location::ALL.map(|location| self.at(location))
    }
}

impl Default for Memory {
    fn default() -> Memory {
        Memory::new(Cube::default())
    }
}
