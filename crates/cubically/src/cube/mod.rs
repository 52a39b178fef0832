//! The cube, on which a turn costs O(N).
//!
//! A turn moves four strips of N stickers. The N² stickers of a turning face stay where they are:
//! the face only notes how far it has turned, and whoever reads it allows for that. And the inner
//! layers that no turn has told apart are stored as one, so a program that turns only the outer few
//! is as fast on any cube.

mod facelets;
pub(crate) mod geometry;
mod net;
pub(crate) mod packed;
pub(crate) mod small;
mod turn;

use Face::{Back, Down, Front, Left, Right, Up};
pub use turn::{Face, Size, SizeError, Turn};

// The sides of a face as the net shows it, clockwise.
const TOP: u8 = 0;
const RIGHT: u8 = 1;
const BOTTOM: u8 = 2;
const LEFT: u8 = 3;

/// Each face's neighbours, clockwise, with the side of the neighbour that touches it.
const NEIGHBOURS: [[(Face, u8); 4]; 6] = [
    [(Back, TOP), (Right, TOP), (Front, TOP), (Left, TOP)],
    [(Up, LEFT), (Front, LEFT), (Down, LEFT), (Back, RIGHT)],
    [(Up, BOTTOM), (Right, LEFT), (Down, TOP), (Left, RIGHT)],
    [(Up, RIGHT), (Back, LEFT), (Down, RIGHT), (Front, RIGHT)],
    [(Up, TOP), (Left, LEFT), (Down, BOTTOM), (Right, RIGHT)],
    [(Front, BOTTOM), (Right, BOTTOM), (Back, BOTTOM), (Left, BOTTOM)],
];

/// An N×N×N cube whose stickers are the numbers 0 to 5. It displays as its net.
#[derive(Clone)]
pub struct Cube {
    size: Size,
    /// The rows and columns of a stored face. If they are fewer than `size`, they are odd, and the
    /// middle one stands for all that are missing.
    side: usize,
    /// Face by face, each as it was before its `spin`.
    stored: Vec<u8>,
    /// The quarter turns that each face has made and `stored` has not.
    spin: [u8; 6],
    sums: [i32; 6],
    /// Whether there are N² stickers of each number. No turn changes that.
    balanced: bool,
}

/// A line of stickers in `Cube::stored`.
#[derive(Clone, Copy)]
struct Strip {
    start: usize,
    stride: isize,
}

impl Strip {
    fn index(self, along: usize) -> usize {
        self.start.wrapping_add_signed(self.stride * along as isize)
    }
}

impl Cube {
    /// The cube with which a program starts.
    pub fn solved(size: Size) -> Cube {
        let side = size.get().min(3);
        let stored = (0..6).flat_map(|face| std::iter::repeat_n(face, side * side)).collect();
        Cube { size, side, stored, spin: [0; 6], sums: solved_sums(size), balanced: true }
    }

    /// A cube with these stickers, in the order of [`Cube::stickers`].
    pub fn from_stickers(size: Size, stored: Vec<u8>) -> Cube {
        assert_eq!(stored.len(), 6 * size.area());
        let mut counts = [0; 6];
        stored.iter().for_each(|&sticker| counts[usize::from(sticker)] += 1);
        let sums = std::array::from_fn(|face| {
            stored[face * size.area()..][..size.area()]
                .iter()
                .map(|&sticker| i32::from(sticker))
                .sum()
        });
        let balanced = counts == [size.area(); 6];
        Cube { size, side: size.get(), stored, spin: [0; 6], sums, balanced }
    }

    /// The side.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The sum of a face's stickers.
    pub fn sum(&self, face: Face) -> i32 {
        self.sums[face as usize]
    }

    /// Whether every sticker is its face's number.
    pub fn is_solved(&self) -> bool {
        // A sum of 0 puts all the 0s on face 0. Then face 1 can only have its sum with all the 1s,
        // and so on.
        self.balanced && self.sums == solved_sums(self.size)
    }

    /// One sticker, as the net shows the face.
    ///
    /// # Panics
    /// If the row or the column is outside the cube.
    pub fn sticker(&self, face: Face, row: usize, column: usize) -> u8 {
        assert!(row.max(column) < self.size.get(), "the sticker is outside the cube");
        self.stored[self.strip(face, TOP, self.line(row)).index(self.line(column))]
    }

    /// Every sticker, face by face and row by row.
    pub fn stickers(&self) -> Vec<u8> {
        let mut stickers = Vec::with_capacity(6 * self.size.area());
        for face in Face::ALL {
            (0..self.size.get()).for_each(|row| stickers.extend(self.row(face, row)));
        }
        stickers
    }

    fn row(&self, face: Face, row: usize) -> impl Iterator<Item = u8> {
        let strip = self.strip(face, TOP, self.line(row));
        (0..self.size.get()).map(move |column| self.stored[strip.index(self.line(column))])
    }

    /// The stored row, column or layer that stands for one of the cube's.
    fn line(&self, line: usize) -> usize {
        merged_line(line, self.size.get(), self.side)
    }

    /// Stores the layer `depth` in from each side by itself.
    #[cold]
    fn separate(&mut self, depth: usize) {
        // Growing by a quarter keeps the cost of all the steps within a few times that of the last.
        let side = (2 * depth + 3).max((self.side * 5 / 4) | 1).min(self.size.get());
        let lines = || (0..side).map(|line| merged_line(line, side, self.side));
        let mut stored = Vec::with_capacity(6 * side * side);
        for face in self.stored.chunks(self.side * self.side) {
            lines().for_each(|row| {
                stored.extend(lines().map(|column| face[row * self.side + column]))
            });
        }
        (self.side, self.stored) = (side, stored);
    }

    /// The stored line `depth` in from a side of a face. It runs clockwise round that face, so a turn
    /// takes each strip to the next without reversing it.
    fn strip(&self, face: Face, side: u8, depth: usize) -> Strip {
        let n = self.side;
        let (row, column, stride) = match side.wrapping_sub(self.spin[face as usize]) % 4 {
            TOP => (depth, 0, 1),
            RIGHT => (0, n - 1 - depth, n as isize),
            BOTTOM => (n - 1 - depth, n - 1, -1),
            _ => (n - 1, depth, -(n as isize)),
        };
        Strip { start: (face as usize * n + row) * n + column, stride }
    }

    /// Turns one layer.
    pub fn turn(&mut self, turn: Turn) {
        if !turn.moves(self.size) {
            return;
        }
        let depth = turn.layer.min(self.size.get() - 1 - turn.layer);
        if self.side < self.size.get() && depth >= self.side / 2 {
            self.separate(depth);
        }
        let (ring, layer) = (NEIGHBOURS[turn.face as usize], self.line(turn.layer));
        let from = ring.map(|(face, side)| self.strip(face, side, layer));
        let target = |strip: usize| (strip + usize::from(turn.quarters)) % 4;
        let missing = (self.size.get() - self.side) as i32;
        let mut sums =
            from.map(|strip| missing * i32::from(self.stored[strip.index(self.side / 2)]));
        match turn.quarters % 4 {
            1 => self.cycle::<1>(from, &mut sums),
            2 => self.cycle::<2>(from, &mut sums),
            _ => self.cycle::<3>(from, &mut sums),
        }
        for (strip, sum) in sums.into_iter().enumerate() {
            self.sums[ring[strip].0 as usize] -= sum;
            self.sums[ring[target(strip)].0 as usize] += sum;
        }
        if turn.layer == 0 {
            let spin = &mut self.spin[turn.face as usize];
            *spin = spin.wrapping_add(turn.quarters);
        } else if turn.layer == self.size.get() - 1 {
            let spin = &mut self.spin[turn.face.opposite() as usize];
            *spin = spin.wrapping_sub(turn.quarters);
        }
    }

    /// Moves each strip `QUARTERS` places on, and adds up what each one held.
    fn cycle<const QUARTERS: usize>(&mut self, strips: [Strip; 4], sums: &mut [i32; 4]) {
        let stored = &mut self.stored[..];
        let mut at = strips.map(|strip| strip.start);
        for _ in 0..self.side {
            let stickers = [stored[at[0]], stored[at[1]], stored[at[2]], stored[at[3]]];
            for strip in 0..4 {
                stored[at[strip]] = stickers[(strip + 4 - QUARTERS) % 4];
                sums[strip] += i32::from(stickers[strip]);
                at[strip] = at[strip].wrapping_add_signed(strips[strip].stride);
            }
        }
    }
}

/// Where one of `all` lines is once the middle ones have been merged, so that `kept` are left.
fn merged_line(line: usize, all: usize, kept: usize) -> usize {
    if line <= kept / 2 { line } else { line.saturating_sub(all - kept).max(kept / 2) }
}

fn solved_sums(size: Size) -> [i32; 6] {
    std::array::from_fn(|face| (face * size.area()) as i32)
}

impl Default for Cube {
    fn default() -> Cube {
        Cube::solved(Size::default())
    }
}

impl PartialEq for Cube {
    fn eq(&self, other: &Cube) -> bool {
        let same =
            |face| (0..self.size.get()).all(|row| self.row(face, row).eq(other.row(face, row)));
        self.size == other.size && Face::ALL.into_iter().all(same)
    }
}

impl Eq for Cube {}

#[cfg(test)]
mod tests;
