//! Cuts one length into tasks, and deals them out to shards and threads.
//!
//! A task is a pair of skeletons with its nearest slots filled, so that none is very big. Tasks are
//! numbered by size, and each *round* of N neighbours gives one to each of N shards, which keeps
//! the shards even. The rounds are taken in strides of the golden ratio, so that those done so far
//! are always a fair sample, and the time left can be told from them.
//!
//! Whatever changes which solutions a shard finds, here or in what is pruned, needs a new [`SPLIT`].

use std::sync::atomic::{AtomicU64, Ordering};

use oddball_shard::Shard;

use super::shape::{Candidate, Shape};
use super::skeleton::{Catalogue, Size};
use super::symmetry::Symmetry;
use super::tree::PART_SLOTS;
use super::trial::Trials;
use crate::Instruction;

/// The version of the split into shards.
pub(super) const SPLIT: u32 = 1;

/// 2^64 / φ.
const GOLDEN: u64 = 0x9E37_79B9_7F4A_7C15;

/// All the tasks whose halves have the same two sizes.
#[derive(Debug)]
struct Group {
    first_number: u64,
    sizes: [Size; 2],
    filled_slots: usize,
}

#[derive(Debug)]
pub(super) struct Tasks {
    length: usize,
    steps: [usize; 2],
    symmetry: Symmetry,
    catalogue: Catalogue,
    groups: Vec<Group>,
    total: u64,
    rounds: u64,
    stride: u64,
    shard: Shard,
    /// How many of the rounds have been taken, or asked for in vain.
    taken: AtomicU64,
}

impl Tasks {
    pub(super) fn new(trials: &Trials, length: usize, shard: Shard) -> Tasks {
        let (catalogue, steps) =
            (Catalogue::new(length), [trials.at.x as usize, trials.at.y as usize]);
        // Short searches need small tasks to share out evenly, and long ones gain from big tasks.
        let mut open_slots = length.saturating_sub(4).clamp(4, 10);
        if shard == Shard::WHOLE {
            open_slots = open_slots.max(PART_SLOTS);
        }
        let symmetry = trials.symmetry;
        let (mut groups, mut total) = (Vec::new(), 0_u64);
        for x_length in 0..=length {
            for x in Size::all(x_length) {
                // On a square, a pair and its transpose pass or fail together.
                for y in Size::all(length - x_length).filter(|&y| steps[0] != steps[1] || x <= y) {
                    let pairs = catalogue.count(x, steps[0]) * catalogue.count(y, steps[1]);
                    let filled_slots = (x.slots + y.slots).saturating_sub(open_slots);
                    groups.push(Group { first_number: total, sizes: [x, y], filled_slots });
                    // No search lives to reach a length at which these saturate.
                    total = total
                        .saturating_add(pairs.saturating_mul(fillings(filled_slots, symmetry)));
                }
            }
        }
        let rounds = total.div_ceil(shard.count().into());
        let stride = golden_stride(rounds);
        Tasks {
            length,
            steps,
            symmetry,
            catalogue,
            groups,
            total,
            rounds,
            stride,
            shard,
            taken: 0.into(),
        }
    }

    pub(super) fn length(&self) -> usize {
        self.length
    }

    pub(super) fn are_all_taken(&self) -> bool {
        self.taken.load(Ordering::Relaxed) >= self.rounds
    }

    /// The share of the tasks that is done, given how many of those taken are not.
    pub(super) fn fraction_done(&self, unfinished: usize) -> f64 {
        let done = self.taken.load(Ordering::Relaxed).min(self.rounds) - unfinished as u64;
        if done == self.rounds { 1.0 } else { done as f64 / self.rounds as f64 }
    }

    /// The shard's next task.
    pub(super) fn take(&self) -> Option<(Shape, Candidate)> {
        let (shard, shards) = (u64::from(self.shard.index() - 1), u64::from(self.shard.count()));
        loop {
            let taken = self.taken.fetch_add(1, Ordering::Relaxed);
            if taken >= self.rounds {
                return None;
            }
            let round =
                (u128::from(taken) * u128::from(self.stride) % u128::from(self.rounds)) as u64;
            // Each round starts at another shard, or patterns in the numbering would favour some.
            let number =
                round * shards + (shard + scaled(round.wrapping_mul(GOLDEN), shards)) % shards;
            if number < self.total {
                return Some(self.task(number));
            }
        }
    }

    fn task(&self, number: u64) -> (Shape, Candidate) {
        use Instruction::{Decrement, Increment, Left, Right};
        let group =
            &self.groups[self.groups.partition_point(|group| group.first_number <= number) - 1];
        let mut rest = number - group.first_number;
        let [x, y] = [0, 1].map(|axis| {
            let count = self.catalogue.count(group.sizes[axis], self.steps[axis]);
            let number = rest % count;
            rest /= count;
            self.catalogue.get(group.sizes[axis], self.steps[axis], number)
        });
        let (shape, mut root) = (Shape::new(x, y), Candidate::default());
        for (later_slots, &slot) in (0..group.filled_slots).rev().zip(&shape.order) {
            let choices =
                [Increment, Decrement, Left, Right].map(|it| root.with(slot, it, self.symmetry));
            for choice in choices.into_iter().flatten() {
                root = choice;
                match rest.checked_sub(fillings(later_slots, root.unbroken(self.symmetry))) {
                    Some(beyond) => rest = beyond,
                    None => break,
                }
            }
        }
        (shape, root)
    }
}

/// How many ways there are to fill some slots, counting images under `symmetry` as one.
fn fillings(slots: usize, symmetry: Symmetry) -> u64 {
    // Burnside's lemma. A swap fixes the 2^n fillings without its pair; both fix only the empty
    // one.
    let fixed = |swaps: Symmetry| {
        let unswapped = 4 - 2 * u64::from(swaps.negation) - 2 * u64::from(swaps.reflection);
        unswapped.pow(slots as u32)
    };
    symmetry.combinations().map(fixed).sum::<u64>() / symmetry.images()
}

/// `fraction` / 2^64 of `whole`.
fn scaled(fraction: u64, whole: u64) -> u64 {
    ((u128::from(fraction) * u128::from(whole)) >> 64) as u64
}

/// A stride near `total` / φ that visits every number below `total`.
fn golden_stride(total: u64) -> u64 {
    fn gcd(a: u64, b: u64) -> u64 {
        if b == 0 { a } else { gcd(b, a % b) }
    }
    (scaled(GOLDEN, total)..)
        .find(|&stride| gcd(total, stride) == 1)
        .expect("`total` − 1 or 1 will do")
}
