//! Random choices. A seed must give the same ones in every release and on every platform, which
//! no library's default generator promises, so this is SplitMix64 written out.

use crate::cube::{Face, Turn};

pub(super) const SCRAMBLE_TURNS: usize = 25;

/// A generator, which holds its seed at first.
#[derive(Clone, Debug)]
pub struct Random(pub u64);

impl Random {
    /// The next 64 random bits.
    pub fn word(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mut mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        mixed ^ (mixed >> 31)
    }

    pub(crate) fn below(&mut self, bound: u8) -> u8 {
        (self.word() % u64::from(bound)) as u8
    }

    /// Face turns, no two in a row of the same face.
    pub(crate) fn scramble(&mut self) -> impl Iterator<Item = Turn> {
        let mut face = self.below(6);
        (0..SCRAMBLE_TURNS).map(move |_| {
            face = (face + 1 + self.below(5)) % 6;
            Turn::of(Face::ALL[usize::from(face)], 1 + self.below(3))
        })
    }
}
