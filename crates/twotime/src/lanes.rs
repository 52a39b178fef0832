//! What the two vector kernels share: lanes of several widths, and a few operations on them.
//!
//! Lanes wrap round. Each kernel has its own argument, built on [`narrowed`], for why that is
//! exact.

use fearless_simd::SimdIntElement;
use fearless_simd::prelude::*;

/// Which [`Lane`] to use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Width {
    U8,
    U16,
    U32,
}

/// An unsigned integer that a vector is made of.
pub(crate) trait Lane: SimdIntElement {
    fn wrapping_from(value: i64) -> Self;

    fn low_byte(self) -> u8;
}

macro_rules! lane {
    ($($type:ty),*) => {$(
        impl Lane for $type {
            #[inline(always)]
            fn wrapping_from(value: i64) -> Self {
                value as $type
            }

            #[inline(always)]
            fn low_byte(self) -> u8 {
                self as u8
            }
        }
    )*};
}

lane!(u8, u16, u32);

/// A small value that is zero exactly when `value` is, whatever `steps` steps add to both.
pub(crate) fn narrowed(value: i64, steps: u64) -> i64 {
    let out_of_reach = steps as i64 + 1;
    value.clamp(-out_of_reach, out_of_reach)
}

/// Sixteen bytes for [`Vector::look_up`], repeated to fill the widest vector.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Table([u8; 64]);

impl Table {
    /// How many entries a table has.
    pub(crate) const LEN: usize = 16;

    #[inline(always)]
    pub(crate) fn new(entry: impl FnMut(usize) -> u8) -> Table {
        let entries: [u8; Table::LEN] = std::array::from_fn(entry);
        let mut table = Table([0; 64]);
        table.0.as_chunks_mut().0.fill(entries);
        table
    }
}

/// A vector of [`Lane`]s, with the few operations that the kernels add to `fearless_simd`'s.
pub(crate) trait Vector<S: Simd>: SimdInt<S, Element: Lane> {
    #[inline(always)]
    fn all(simd: S, value: i64) -> Self {
        Self::splat(simd, Lane::wrapping_from(value))
    }

    /// This vector in the lanes of `mask`, and zero in the others.
    #[inline(always)]
    fn only(self, mask: Self::Mask) -> Self {
        mask.select(self, Self::all(self.token(), 0))
    }

    /// Brings `0..2 * modulus` into `0..modulus`. Too small a value wraps round and loses the
    /// `min`.
    #[inline(always)]
    fn reduced(self, modulus: Self) -> Self {
        self.min(self - modulus)
    }

    /// Brings `-modulus..2 * modulus` into `0..modulus`.
    #[inline(always)]
    fn reduced_either_way(self, modulus: Self) -> Self {
        self.min(self + modulus).reduced(modulus)
    }

    #[inline(always)]
    fn from_table(simd: S, table: &Table) -> Self {
        Self::from_bytes(Self::ByteVector::from_slice(simd, &table.0[..Self::ByteVector::LEN]))
    }

    /// Each lane's entry in this table. Entry 0 must be 0, since a wide lane's upper bytes get it.
    #[inline(always)]
    fn look_up(self, indices: Self) -> Self {
        self.swizzle_dyn_within_blocks(indices.to_bytes())
    }
}

impl<S: Simd, V: SimdInt<S, Element: Lane>> Vector<S> for V {}
