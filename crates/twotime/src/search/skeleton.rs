//! Skeletons: halves whose brackets are placed, with a slot for each other instruction.
//!
//! An instruction's *distance* is the least number of steps that a half takes before it. Each slot
//! adds one, and so does a `[`, both to its body and to what follows its `]`. A half that takes n
//! steps has no use for a slot at distance n or a loop at distance n − 1, so those skeletons are
//! left out. The rest are numbered, which lets any thread or shard go straight to its own.

use crate::{Half, Instruction};

/// How many slots and loops a skeleton has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Size {
    pub(super) slots: usize,
    pub(super) loops: usize,
}

impl Size {
    /// Every size of a half with `length` instructions.
    pub(super) fn all(length: usize) -> impl Iterator<Item = Size> {
        (0..=length / 2).map(move |loops| Size { slots: length - 2 * loops, loops })
    }

    /// The ways to share out what is left after one loop, between its body and what follows it.
    fn around_a_loop(self) -> impl Iterator<Item = (Size, Size)> {
        let bodies = (0..self.loops)
            .flat_map(move |loops| (0..=self.slots).map(move |slots| Size { slots, loops }));
        bodies.map(move |body| {
            (body, Size { slots: self.slots - body.slots, loops: self.loops - 1 - body.loops })
        })
    }

    fn after_a_slot(self) -> Option<Size> {
        Some(Size { slots: self.slots.checked_sub(1)?, ..self })
    }
}

#[derive(Debug)]
pub(super) struct Skeleton {
    /// With `+` in every slot.
    pub(super) half: Half,
    /// Each slot's position and distance.
    pub(super) slots: Vec<(usize, usize)>,
}

/// How many skeletons there are of each size, up to a length.
#[derive(Debug)]
pub(super) struct Catalogue {
    length: usize,
    /// By steps, then slots, then loops.
    counts: Vec<u64>,
}

impl Catalogue {
    pub(super) fn new(length: usize) -> Catalogue {
        let mut catalogue = Catalogue { length, counts: vec![0; (length + 1).pow(3)] };
        for steps in 0..=length {
            for size in (0..=length).flat_map(Size::all) {
                let count = match (size, steps) {
                    (Size { slots: 0, loops: 0 }, _) => 1,
                    (_, 0) => 0,
                    _ => {
                        let count = |size| catalogue.count(size, steps - 1);
                        let loops = size.around_a_loop().filter(|_| steps > 1);
                        size.after_a_slot().map_or(0, count)
                            + loops.map(|(body, rest)| count(body) * count(rest)).sum::<u64>()
                    }
                };
                let index = catalogue.index(size, steps);
                catalogue.counts[index] = count;
            }
        }
        catalogue
    }

    fn index(&self, size: Size, steps: usize) -> usize {
        // With as many steps as instructions, nothing is out of reach.
        (steps.min(self.length) * (self.length + 1) + size.slots) * (self.length + 1) + size.loops
    }

    /// How many skeletons of this size can be of use in so many steps.
    pub(super) fn count(&self, size: Size, steps: usize) -> u64 {
        self.counts[self.index(size, steps)]
    }

    /// The one with this number, which is below their count.
    pub(super) fn get(&self, size: Size, steps: usize, number: u64) -> Skeleton {
        let mut draft = Draft {
            steps,
            code: Vec::with_capacity(size.slots + 2 * size.loops),
            slots: Vec::with_capacity(size.slots),
        };
        self.write(size, steps, number, &mut draft);
        Skeleton { half: Half::from_balanced(draft.code), slots: draft.slots }
    }

    fn write(&self, size: Size, steps: usize, mut number: u64, draft: &mut Draft) {
        if let Some(rest) = size.after_a_slot() {
            let count = self.count(rest, steps - 1);
            if number < count {
                draft.slots.push((draft.code.len(), draft.steps - steps));
                draft.code.push(Instruction::Increment);
                return self.write(rest, steps - 1, number, draft);
            }
            number -= count;
        }
        for (body, rest) in size.around_a_loop() {
            let (bodies, rests) = (self.count(body, steps - 1), self.count(rest, steps - 1));
            if number < bodies * rests {
                draft.code.push(Instruction::Open);
                self.write(body, steps - 1, number % bodies, draft);
                draft.code.push(Instruction::Close);
                return self.write(rest, steps - 1, number / bodies, draft);
            }
            number -= bodies * rests;
        }
    }
}

struct Draft {
    steps: usize,
    code: Vec<Instruction>,
    slots: Vec<(usize, usize)>,
}

/// How many pairs of balanced halves have this total length, with nothing left out.
pub(super) fn balanced_pairs(length: usize) -> f64 {
    let pairs = |halves: &[f64], length: usize| -> f64 {
        (0..=length).map(|first| halves[first] * halves[length - first]).sum()
    };
    // A half starts with one of four instructions, or with a loop, which splits it into a pair.
    let mut halves = vec![1.0, 4.0];
    for longer in 2..=length {
        halves.push(4.0 * halves[longer - 1] + pairs(&halves, longer - 2));
    }
    pairs(&halves, length)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn all(length: usize, steps: usize) -> Vec<String> {
        let catalogue = &Catalogue::new(length);
        let of_size = |size| {
            (0..catalogue.count(size, steps))
                .map(move |number| catalogue.get(size, steps, number).half.to_string())
        };
        let mut all: Vec<String> = Size::all(length).flat_map(of_size).collect();
        all.sort();
        all.dedup();
        all
    }

    #[test]
    fn with_time_enough_the_counts_are_the_motzkin_numbers() {
        assert_eq!([0, 1, 2, 5, 10].map(|length| all(length, 1000).len()), [1, 1, 2, 21, 2188]);
    }

    #[test]
    fn what_is_out_of_reach_is_left_out() {
        assert_eq!(all(3, 2), ["[+]", "[]+"]);
        assert_eq!(all(4, 2), ["[+]+"]);
        assert!(all(5, 2).is_empty() && all(1, 0).is_empty());
    }

    #[test]
    fn pairs_are_counted() {
        assert_eq!([0, 1, 2, 10].map(balanced_pairs), [1.0, 8.0, 50.0, 43_842_788.0]);
    }
}
