//! Multiplies by any odd number and adds any number, with no variable and in few steps.
//!
//! The notepad wraps, so an odd factor has an inverse, and four odd sums give every odd factor as a
//! product of their powers. To add a large number, the notepad is first multiplied by the inverse of
//! a power of one sum. Multiplying by that sum then brings it back step by step, and what is added
//! between the steps grows like the digits of a number.

use oddball_cubically::Location;
use rustc_hash::FxHashMap;

use super::sums::Sums;
use crate::target::cube::Values;
use crate::target::writer::Writer;

/// Four powers below this make four times as many products as there are odd factors, so one seldom
/// misses. The code takes about 600 steps.
const POWERS: u32 = 300;
/// The number that is added first is at most this many times the base.
const FIRST_DIGIT: i32 = 999;
/// The work of [`OddSums::multiply`], in states.
pub(crate) const WORK: u64 = (POWERS * POWERS) as u64;

/// A cube with four odd sums.
pub(crate) struct OddSums {
    values: Values,
    /// The largest first.
    odd: [(Location, i32); 4],
    /// The exponents of each product of the first two.
    products: FxHashMap<i32, (u32, u32)>,
}

impl OddSums {
    /// `None` unless powers of the cube's sums can make every odd factor.
    pub(crate) fn of(values: &Values) -> Option<OddSums> {
        let sums = Sums::of(values, None);
        let mut odd: Vec<_> = sums.operands().filter(|&(_, sum)| sum > 1 && sum % 2 == 1).collect();
        odd.sort_by_key(|&(_, sum)| std::cmp::Reverse(sum));
        let odd: [_; 4] = *odd.first_chunk()?;
        // Odd numbers give all others if they do so modulo 8.
        let remainders =
            [3, 5, 7].into_iter().filter(|&rest| odd.iter().any(|(_, sum)| sum % 8 == rest));
        if remainders.count() < 2 {
            return None;
        }
        let mut products = FxHashMap::default();
        for (product, exponents) in products_of(1, odd[0].1, odd[1].1) {
            products.entry(product).or_insert(exponents);
        }
        Some(OddSums { values: *values, odd, products })
    }

    pub(crate) fn multiply(&self, factor: i32) -> Option<Writer> {
        let rests = products_of(factor, inverse(self.odd[2].1), inverse(self.odd[3].1));
        let all =
            rests.filter_map(|(rest, (c, d))| self.products.get(&rest).map(|&(a, b)| [a, b, c, d]));
        all.map(|exponents| {
            self.odd.iter().zip(exponents).fold(Writer::default(), |code, (&(at, _), count)| {
                code.repeated(count, |code| code.call(b'*', at))
            })
        })
        .min_by_key(Writer::len)
    }

    /// The factor with which adding `amount` starts, and the code that follows it.
    pub(crate) fn addition(&self, amount: i32) -> Option<(i32, Writer)> {
        let (location, base) = self.odd[0];
        let (mut first, mut digits) = (amount, Vec::new());
        while (first / base).abs() > FIRST_DIGIT {
            digits.push(first % base);
            first /= base;
        }
        let sums = Sums::of(&self.values, None);
        let mut code = sums.add(&Writer::default(), first, true)?;
        for &digit in digits.iter().rev() {
            code = sums.add(&code.call(b'*', location), digit, true)?;
        }
        Some((inverse(base).wrapping_pow(digits.len() as u32), code))
    }
}

/// `start` times each power of `a` and of `b`, with their exponents.
fn products_of(start: i32, a: i32, b: i32) -> impl Iterator<Item = (i32, (u32, u32))> {
    let powers = |start: i32, base: i32| {
        std::iter::successors(Some(start), move |power| Some(power.wrapping_mul(base)))
            .zip(0..POWERS)
    };
    powers(start, a).flat_map(move |(start, i)| powers(start, b).map(move |(all, j)| (all, (i, j))))
}

/// The inverse of an odd number modulo 2³², by Newton's method.
pub(super) fn inverse(odd: i32) -> i32 {
    (0..4).fold(odd, |guess, _| guess.wrapping_mul(2i32.wrapping_sub(odd.wrapping_mul(guess))))
}
