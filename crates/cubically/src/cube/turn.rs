//! Sizes, faces and turns.

use std::fmt;

/// The side of a cube, from 2 to 4,096.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Size(u16);

/// A number that is not a [`Size`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the size is {0}, but must be from {min} to {max}", min = Size::MIN, max = Size::MAX)]
pub struct SizeError(usize);

impl Size {
    /// The 2×2×2 cube.
    pub const MIN: Size = Size(2);
    /// The ordinary cube, and the default.
    pub const THREE: Size = Size(3);
    /// The largest cube, whose stickers take 100 MB.
    pub const MAX: Size = Size(4096);

    /// Checks a side.
    pub fn new(side: usize) -> Result<Size, SizeError> {
        let size = u16::try_from(side).ok().map(Size);
        size.filter(|size| (Size::MIN..=Size::MAX).contains(size)).ok_or(SizeError(side))
    }

    /// The side.
    pub const fn get(self) -> usize {
        self.0 as usize
    }

    /// The stickers on one face.
    pub const fn area(self) -> usize {
        self.get() * self.get()
    }
}

impl Default for Size {
    fn default() -> Size {
        Size::THREE
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A face. Its number is its location, and the value of its stickers on a solved cube.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Face {
    /// Location 0.
    Up,
    /// Location 1.
    Left,
    /// Location 2.
    Front,
    /// Location 3.
    Right,
    /// Location 4.
    Back,
    /// Location 5.
    Down,
}

impl Face {
    /// The faces in the order of their numbers.
    pub const ALL: [Face; 6] =
        [Face::Up, Face::Left, Face::Front, Face::Right, Face::Back, Face::Down];

    /// The face across the cube.
    pub const fn opposite(self) -> Face {
        [Face::Down, Face::Right, Face::Back, Face::Left, Face::Front, Face::Up][self as usize]
    }

    /// The command that turns it.
    pub const fn letter(self) -> char {
        b"ULFRBD"[self as usize] as char
    }
}

/// A turn of one layer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Turn {
    /// The face from which the layer is counted and the direction is seen.
    pub face: Face,
    /// 0 is the face itself. Turning a layer outside the cube does nothing.
    pub layer: usize,
    /// How many quarter turns clockwise.
    pub quarters: u8,
}

impl Turn {
    /// A turn of the face itself.
    pub const fn of(face: Face, quarters: u8) -> Turn {
        Turn { face, layer: 0, quarters }
    }

    /// The turn that undoes this one.
    #[must_use]
    pub const fn inverse(self) -> Turn {
        Turn { quarters: self.quarters.wrapping_neg() % 4, ..self }
    }

    /// Whether it moves any sticker of such a cube.
    #[inline]
    pub(crate) const fn moves(self, size: Size) -> bool {
        !self.quarters.is_multiple_of(4) && self.layer < size.get()
    }
}
