//! The random choices of a search. They are the same on every platform.

use std::ops::RangeInclusive;

use oddball_cubically::interpreter::Random;

pub(super) struct Dice(Random);

impl Dice {
    /// The dice of one of several workers that share a seed.
    pub(super) fn new(seed: u64, worker: u64) -> Dice {
        Dice(Random(Random(Random(seed).word() ^ worker).word()))
    }

    /// A number below `bound`, or 0.
    #[inline]
    pub(super) fn below(&mut self, bound: usize) -> usize {
        (((self.0.word() >> 32) * bound as u64) >> 32) as usize
    }

    #[inline]
    pub(super) fn within(&mut self, range: RangeInclusive<i32>) -> i32 {
        range.start() + self.below((range.end() - range.start()) as usize + 1) as i32
    }

    #[inline]
    pub(super) fn chance(&mut self, percent: usize) -> bool {
        self.below(100) < percent
    }

    #[inline]
    pub(super) fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    /// A number in the range, about as likely in each of its doublings.
    pub(super) fn scale(&mut self, range: &RangeInclusive<f32>) -> f32 {
        // A float's bits grow as its logarithm does.
        let (low, high) = (range.start().to_bits(), range.end().to_bits());
        f32::from_bits(low + self.below((high - low) as usize) as u32)
    }

    /// How many bits of luck this throw has: more than `n` once in 2ⁿ throws.
    #[inline]
    pub(super) fn luck(&mut self) -> f32 {
        const BITS: u32 = 24;
        BITS as f32 - log2((1 + self.below(1 << BITS)) as f32)
    }
}

/// The logarithm of a number from 1 up, to within 0.09. It needs no platform's mathematics.
#[inline]
pub(super) fn log2(number: f32) -> f32 {
    (number.to_bits() - 1f32.to_bits()) as f32 / (1 << (f32::MANTISSA_DIGITS - 1)) as f32
}

/// Items to pick from, each as often as its weight says.
pub(super) fn weighted<T: Copy>(items: impl IntoIterator<Item = (T, usize)>) -> Vec<T> {
    items.into_iter().flat_map(|(item, weight)| std::iter::repeat_n(item, weight)).collect()
}
