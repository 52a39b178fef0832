//! Finds `(a × f + b × g + c) // d` for any two terms of a bank and any constants, in linear time.
//!
//! Each term's values are projected so that the constants and the wanted values come to 0. Two terms
//! combine to those values only if their projections are parallel, so they meet in a table by their
//! direction.

use oddball_cubically::interpreter::Random;
use rustc_hash::FxHashMap;

use super::linear::{self, remainder};
use super::verifier::Verifier;
use crate::enumerate::{Bank, Id};
use crate::term::Term;

/// The arithmetic wraps, and each factor of 2 in a constant spoils one of the top bits.
const SOUND_BITS: u64 = (1 << 40) - 1;
/// The work of one term, and of solving for the constants.
const WORK: u64 = 12;
const SOLVING_WORK: u64 = 400;

pub(super) struct Pairs {
    /// On the bank's first inputs.
    wanted: Vec<i32>,
    /// Those of the two projections, and of a third that does not take the wanted values to 0.
    weights: Vec<[u64; 3]>,
    /// The cheapest term in each direction.
    directions: FxHashMap<u64, Id>,
}

impl Pairs {
    pub(super) fn new(wanted: &[i32]) -> Pairs {
        let mut random = Random(0);
        let weights = wanted.iter().map(|_| [(); 3].map(|()| random.word())).collect();
        let mut pairs =
            Pairs { wanted: wanted.to_vec(), weights, directions: FxHashMap::default() };
        let sums = pairs.project(wanted);
        for weights in &mut pairs.weights {
            for at in 0..2 {
                weights[at] = weights[at]
                    .wrapping_mul(sums[2])
                    .wrapping_sub(weights[2].wrapping_mul(sums[at]));
            }
        }
        pairs
    }

    fn project(&self, values: &[i32]) -> [u64; 3] {
        self.weights.iter().zip(values).fold([0; 3], |sums, (weights, &value)| {
            let step = (i64::from(value) - i64::from(values[0])).cast_unsigned();
            std::array::from_fn(|at| sums[at].wrapping_add(weights[at].wrapping_mul(step)))
        })
    }

    /// Offers what a new term gives by itself, or with one before it.
    pub(super) fn observe(&mut self, bank: &Bank, id: Id, verifier: &mut Verifier) {
        verifier.work += WORK;
        let ids = match self.project(bank.values(id)) {
            [0, 0, 0] => return,
            [0, 0, _] => vec![id],
            [x, y, third] => {
                let other = *self.directions.entry(direction(x, y)).or_insert(id);
                if other == id || bank.cost_of(other) + bank.cost_of(id) >= verifier.max_cost() {
                    return;
                }
                let [other_x, _, other_third] = self.project(bank.values(other));
                // One is only a multiple of the other, plus a constant.
                if x.wrapping_mul(other_third) == other_x.wrapping_mul(third) {
                    return;
                }
                vec![other, id]
            }
        };
        verifier.work += SOLVING_WORK;
        self.solve(bank, &ids).map(|term| verifier.offer(term));
    }

    fn solve(&self, bank: &Bank, ids: &[Id]) -> Option<Term> {
        let column = |values: &[i32]| {
            Vec::from_iter(values[..self.wanted.len()].iter().copied().map(remainder))
        };
        let columns = [vec![1; self.wanted.len()]]
            .into_iter()
            .chain(ids.iter().map(|&id| column(bank.values(id))));
        let (numerators, denominator) = linear::combination(columns, column(&self.wanted))?;
        let above = numerators.into_iter().zip([vec![], vec![0], vec![1]]).collect();
        let terms = Vec::from_iter(ids.iter().map(|&id| bank.term(id)));
        linear::quotient(above, vec![(denominator, Vec::new())], &terms)
    }
}

/// The same for all multiples of a pair, which must not be 0.
fn direction(x: u64, y: u64) -> u64 {
    let twos = (x | y).trailing_zeros();
    let (x, y) = (x >> twos, y >> twos);
    let (odd, other) = if x % 2 == 1 { (x, y) } else { (y, x) };
    // Each step of Newton's method doubles the right bits of the inverse, from three.
    let step = |inverse: u64, _| inverse.wrapping_mul(2u64.wrapping_sub(odd.wrapping_mul(inverse)));
    (other.wrapping_mul((0..4).fold(odd, step)) & SOUND_BITS) << 1 | x & 1
}
