//! The 54 cells of a cube in 32 bytes, and the values that a program reads.

/// Cell `i` is the low nibble of byte `i`, and cell `32 + i` its high nibble. Face `f` has its
/// corners from cell `8f`, its edges from `8f + 4`, and its centre at `48 + f`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Cells(pub(crate) [u8; 32]);

impl Cells {
    pub(super) fn from_stickers(colour: impl Fn(usize) -> u8) -> Cells {
        let mut bytes = [0; 32];
        for sticker in 0..54 {
            bytes[cell(sticker) % 32] |= colour(sticker) << (cell(sticker) / 32 * 4);
        }
        Cells(bytes)
    }

    #[inline]
    pub(crate) fn words(&self) -> [u64; 4] {
        let (words, _) = self.0.as_chunks();
        std::array::from_fn(|index| u64::from_le_bytes(words[index]))
    }

    /// A hash of the cells, and of whatever `rest` stands for.
    #[inline]
    pub(crate) fn fingerprint(&self, rest: u64, seed: u64) -> u64 {
        let mix = |a: u64, b: u64| {
            let product =
                u128::from(a ^ 0x9e37_79b9_7f4a_7c15) * u128::from(b ^ 0xd6e8_feb8_6659_fd93);
            product as u64 ^ (product >> 64) as u64
        };
        let [a, b, c, d] = self.words();
        mix(mix(a, b) ^ rest, mix(c, d) ^ seed)
    }
}

/// The cell of a sticker of the 3×3×3 net.
pub(super) fn cell(sticker: usize) -> usize {
    match (sticker / 9, sticker % 9) {
        (face, 4) => 48 + face,
        (face, place) => 8 * face + [0, 4, 1, 5, 0, 6, 2, 7, 3][place],
    }
}

pub(super) fn face_of(cell: usize) -> usize {
    if cell < 48 { cell / 8 } else { cell - 48 }
}

/// The values at locations 0 to 8, with 0 in place of the notepad.
pub(crate) type Values = [i32; 9];
