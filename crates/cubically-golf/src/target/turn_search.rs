//! The search for turns: every cube that turns lead to from some roots, the cheapest first.
//!
//! It goes level by level, a byte of code at a time, and each level is about eight times the last.
//! To go further, [`TurnSearch::towards`] makes it a beam.

use std::cmp::Reverse;

use rustc_hash::FxHashSet;

use super::cube::{Cells, CubeModel};
use super::turn::{LayerTurn, layers_after};

/// The most cubes of one level that are turned further, unless it is a beam. They take 12 MB.
const MAX_LEVEL: usize = 1 << 18;
/// Making and judging this many cubes takes as long as one state, which is the unit of work.
const CUBES_PER_STATE: u64 = 2;

/// The last of some turns, and the index of the link for those before it.
type Link = Option<(u32, LayerTurn)>;

/// A cube that the search has reached.
#[derive(Clone, Copy)]
pub(crate) struct Turned {
    pub(crate) cells: Cells,
    /// That of its root, and the bytes of its turns.
    pub(crate) cost: u32,
    /// In a beam, whether it is at distance 0, and has not been reached from this root before.
    pub(crate) is_goal: bool,
    root: u32,
    link: Link,
}

impl Turned {
    /// The index of the root from which it was turned.
    pub(crate) fn root(&self) -> usize {
        self.root as usize
    }

    pub(crate) fn is_root(&self) -> bool {
        self.link.is_none()
    }
}

/// A distance, and then part of the fingerprint to settle ties.
type Rank = (u32, u32);

struct Steering<'a> {
    distance: Box<dyn Fn(&Cells) -> u32 + Send + Sync + 'a>,
    width: usize,
    /// A cube of this rank or more does not get into the level.
    worst: Rank,
    seen: FxHashSet<u64>,
}

pub(crate) struct TurnSearch<'a> {
    model: &'a CubeModel,
    steering: Option<Steering<'a>>,
    /// Those that are still to come, the next one last.
    roots: Vec<Turned>,
    /// The cost of the level that is being made, and what is kept of it.
    cost: u32,
    level: Vec<(Rank, Turned)>,
    /// The two levels before, each cube with the index of its link.
    parents: Vec<(Turned, u32)>,
    /// How many of them have been begun, and the turns that the last has yet to make. Bit
    /// `16 * (quarters - 1) + layer` stands for a turn.
    begun: usize,
    pending: u64,
    links: Vec<Link>,
    /// The cubes whose work has not been taken.
    made: u64,
}

impl<'a> TurnSearch<'a> {
    /// Starts from each of these cubes, which has already cost so much. It yields the roots too.
    /// Turns that commute come in one order only, but other ways to one cube are not noticed.
    pub(crate) fn new(model: &'a CubeModel, roots: impl IntoIterator<Item = (Cells, u32)>) -> Self {
        let root = |(root, (cells, cost))| Turned { cells, cost, is_goal: false, root, link: None };
        let mut roots = Vec::from_iter((0..).zip(roots).map(root));
        roots.sort_unstable_by_key(|turned| Reverse((turned.cost, turned.root)));
        TurnSearch {
            model,
            steering: None,
            cost: roots.last().map_or(0, |first| first.cost),
            roots,
            level: Vec::new(),
            parents: Vec::new(),
            begun: 0,
            pending: 0,
            links: Vec::new(),
            made: 0,
        }
    }

    /// Of each level, turns further only the nearest cubes: from `width` to twice as many.
    pub(crate) fn towards(
        self,
        width: usize,
        distance: impl Fn(&Cells) -> u32 + Send + Sync + 'a,
    ) -> Self {
        let (distance, seen) = (Box::new(distance), FxHashSet::default());
        let steering = Steering { distance, width, worst: (u32::MAX, u32::MAX), seen };
        TurnSearch { steering: Some(steering), ..self }
    }

    /// The turns that lead to a cube from its root.
    pub(crate) fn turns(&self, turned: &Turned) -> Vec<LayerTurn> {
        let links = std::iter::successors(turned.link, |&(before, _)| self.links[before as usize]);
        let mut turns = Vec::from_iter(links.map(|(_, turn)| turn));
        turns.reverse();
        turns
    }

    /// Those turns as code.
    pub(crate) fn code(&self, turned: &Turned) -> Vec<u8> {
        self.turns(turned).into_iter().flat_map(LayerTurn::code).collect()
    }

    /// The work done since this was last asked.
    pub(crate) fn take_work(&mut self) -> u64 {
        let work = self.made / CUBES_PER_STATE;
        self.made %= CUBES_PER_STATE;
        work
    }

    /// Adds a cube to the level, if it deserves that.
    #[inline]
    fn keep(&mut self, mut turned: Turned) -> Turned {
        self.made += 1;
        let Some(Steering { distance, width, worst, seen }) = &mut self.steering else {
            if self.level.len() < MAX_LEVEL {
                self.level.push(((0, 0), turned));
            }
            return turned;
        };
        let fingerprint = |turned: &Turned| turned.cells.fingerprint(0, turned.root.into());
        let rank = (distance(&turned.cells), (fingerprint(&turned) >> u32::BITS) as u32);
        if rank < *worst && seen.insert(fingerprint(&turned)) {
            turned.is_goal = rank.0 == 0;
            self.level.push((rank, turned));
            if self.level.len() == 2 * *width {
                *worst = self.level.select_nth_unstable_by_key(*width, |entry| entry.0).1.0;
                for (_, dropped) in self.level.drain(*width..) {
                    seen.remove(&fingerprint(&dropped));
                }
            }
        }
        turned
    }

    /// The turns that take a parent into the level.
    #[inline]
    fn turns_from(&self, parent: &Turned) -> u64 {
        // A beam may have dropped the other order of two turns that commute.
        let last = parent.link.filter(|_| self.steering.is_none());
        let layers = self.model.layers & last.map_or(u16::MAX, |(_, turn)| layers_after(turn));
        let layers = u64::from(layers);
        if parent.cost + 1 == self.cost { layers } else { layers << 16 | layers << 32 }
    }

    /// Goes on to the next level that may have a cube, if any may.
    fn next_level(&mut self) -> Option<()> {
        self.parents.retain(|(parent, _)| parent.cost + 1 == self.cost);
        if let Some(steering) = &mut self.steering {
            self.level.sort_unstable_by_key(|entry| entry.0);
            steering.worst = (u32::MAX, u32::MAX);
        }
        for (_, turned) in self.level.drain(..) {
            self.parents.push((turned, self.links.len() as u32));
            self.links.push(turned.link);
        }
        self.cost = if self.parents.is_empty() { self.roots.last()?.cost } else { self.cost + 1 };
        self.begun = 0;
        Some(())
    }
}

impl Iterator for TurnSearch<'_> {
    type Item = Turned;

    #[inline]
    fn next(&mut self) -> Option<Turned> {
        while self.pending == 0 {
            if let Some(root) = self.roots.pop_if(|root| root.cost == self.cost) {
                return Some(self.keep(root));
            } else if let Some((parent, _)) = self.parents.get(self.begun) {
                (self.pending, self.begun) = (self.turns_from(parent), self.begun + 1);
            } else {
                self.next_level()?;
            }
        }
        let bit = self.pending.trailing_zeros() as u8;
        self.pending &= self.pending - 1;
        let turn = LayerTurn { layer: bit % 16, quarters: bit / 16 + 1 };
        let (Turned { cells, root, .. }, before) = &self.parents[self.begun - 1];
        let (cells, link) = (self.model.turned(cells, turn), Some((*before, turn)));
        Some(self.keep(Turned { cells, cost: self.cost, is_goal: false, root: *root, link }))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use oddball_cubically::{Cube, Memory};

    use super::*;
    use crate::target::constants::gap;
    use crate::target::testing::run;

    fn model() -> (CubeModel, Cells) {
        CubeModel::new(&Cube::default(), -1, true, oddball_simd::level())
    }

    #[test]
    fn every_cube_comes_first_at_its_least_cost() {
        let (model, solved) = model();
        let other = model.turned(&solved, LayerTurn { layer: 4, quarters: 2 });
        let roots = [(other, 6), (solved, 5)];
        let mut least = HashMap::from(roots);
        for _ in 0..4 {
            for ((cells, cost), turn) in
                least.clone().into_iter().flat_map(|at| model.turns().map(move |turn| (at, turn)))
            {
                let cost = cost + turn.cost();
                if cost <= 9 {
                    let known = least.entry(model.turned(&cells, turn)).or_insert(cost);
                    *known = cost.min(*known);
                }
            }
        }
        let (mut search, mut found) = (TurnSearch::new(&model, roots), HashMap::new());
        while let Some(turned) = search.next().filter(|turned| turned.cost <= 9) {
            let (cells, cost) = roots[turned.root()];
            let end = search.turns(&turned).into_iter().fold(cells, |at, it| model.turned(&at, it));
            assert_eq!(
                (end, cost + search.code(&turned).len() as u32),
                (turned.cells, turned.cost)
            );
            found.entry(turned.cells).or_insert(turned.cost);
        }
        assert_eq!(found, least);
    }

    #[test]
    fn a_narrow_beam_reaches_every_sum() {
        let (model, solved) = model();
        for sum in 0..=45 {
            let distance = |cells: &Cells| gap(sum, &model.values(cells));
            let mut search = TurnSearch::new(&model, [(solved, 0)]).towards(64, distance);
            let goal = search.find(|turned| turned.is_goal || turned.cost > 12).unwrap();
            let (_, memory) = run(&Memory::default(), search.code(&goal));
            assert!(memory.locations().contains(&sum), "{sum}");
        }
    }

    #[test]
    fn a_cube_that_may_not_turn_gives_only_its_roots() {
        let (model, cells) = CubeModel::new(&Cube::default(), -1, false, oddball_simd::level());
        let costs = TurnSearch::new(&model, [(cells, 70), (cells, 0)]).map(|turned| turned.cost);
        assert_eq!(Vec::from_iter(costs), [0, 70]);
    }
}
