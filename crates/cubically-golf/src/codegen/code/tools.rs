//! What is worked out once, and then serves every pass.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::products::{self, OddSums};
use crate::codegen::position::Position;
use crate::target::context::Context;
use crate::target::cube::CubeModel;
use crate::target::start::Start;

/// The beam of turns that looks for a sum. On the 3×3×3 it finds each from 0 to 45.
const ROUTE_WIDTH: usize = 128;
const MAX_ROUTE_TURNS: usize = 12;
/// The work of making and ranking one cube of that beam, in states.
const CUBE_WORK: u64 = 4;
/// How many ways to one sum are kept.
const ROUTES: usize = 4;
/// How many cubes with odd sums are tried. Each misses about one factor in fifty.
const ODD_CUBES: usize = 6;
/// The beam that looks for those has no sum to steer by, so it is wider.
const ODD_WIDTH: usize = 4 * ROUTE_WIDTH;
/// Each takes 70 kB.
const MAX_CONTEXTS: usize = 256;

#[derive(Clone)]
pub(in crate::codegen) struct Tools {
    /// For location 7 as it is at the start.
    pub(in crate::codegen) context: Arc<Context>,
    pub(super) start: Position,
    /// The work that has been done here and is not yet on a meter.
    pub(super) work: u64,
    contexts: FxHashMap<i32, Arc<Context>>,
    routes: FxHashMap<i32, Vec<Position>>,
    odd_cubes: Vec<(Position, Arc<OddSums>)>,
    factors: FxHashMap<(usize, i32), Option<Vec<u8>>>,
}

impl Tools {
    pub(in crate::codegen) fn new(start: &Start) -> Tools {
        let context = Arc::new(start.context.with_input(start.memory.input));
        Tools {
            contexts: FxHashMap::from_iter([(start.memory.input, Arc::clone(&context))]),
            context,
            start: Position::start(start.state.cells),
            work: 0,
            routes: FxHashMap::default(),
            odd_cubes: Vec::new(),
            factors: FxHashMap::default(),
        }
    }

    pub(super) fn model(&self) -> &CubeModel {
        &self.context.model
    }

    /// The text golfer's context for this value of location 7, and whether it may rely on that.
    pub(super) fn context_for(&mut self, input: Option<i32>) -> (Arc<Context>, bool) {
        let has_room =
            |input: &i32| self.contexts.len() < MAX_CONTEXTS || self.contexts.contains_key(input);
        let Some(input) = input.filter(has_room) else { return (Arc::clone(&self.context), false) };
        let new = || Arc::new(self.context.with_input(input));
        (Arc::clone(self.contexts.entry(input).or_insert_with(new)), true)
    }

    /// Cubes near the start that show `sum`, the nearest first.
    pub(super) fn routes(&mut self, sum: i32) -> &[Position] {
        let model = &self.context.model;
        self.routes.entry(sum).or_insert_with(|| {
            if !(0..=model.max_sum).contains(&sum) {
                return Vec::new();
            }
            let gap = |position: &Position| {
                let values = model.values(&position.cells);
                values[..6].iter().chain(&values[8..]).map(|value| value.abs_diff(sum)).min()
            };
            let mut level = vec![self.start];
            for _ in 0..MAX_ROUTE_TURNS {
                if level.first().is_none_or(|nearest| gap(nearest) == Some(0)) {
                    break;
                }
                level = turned_once(model, &level);
                self.work += CUBE_WORK * level.len() as u64;
                level.sort_by_cached_key(|position| (gap(position), self.start.distance(position)));
                level.truncate(ROUTE_WIDTH);
            }
            level.into_iter().take(ROUTES).filter(|position| gap(position) == Some(0)).collect()
        })
    }

    /// A cube, and code for it that multiplies the notepad by an odd `factor`.
    pub(super) fn multiplication(&mut self, factor: i32) -> Option<(Position, Vec<u8>)> {
        (0..ODD_CUBES).find_map(|cube| Some((self.odd_cube(cube)?.0, self.product(cube, factor)?)))
    }

    /// A cube, and code for it that adds `amount` to the notepad.
    pub(super) fn addition(&mut self, amount: i32) -> Option<(Position, Vec<u8>)> {
        (0..ODD_CUBES).find_map(|cube| {
            let (position, sums) = self.odd_cube(cube)?;
            let (position, (factor, digits)) = (*position, sums.addition(amount)?);
            Some((position, [self.product(cube, factor)?, digits.bytes].concat()))
        })
    }

    fn product(&mut self, cube: usize, factor: i32) -> Option<Vec<u8>> {
        let new = || {
            self.work += products::WORK;
            self.odd_cubes[cube].1.multiply(factor).map(|code| code.bytes)
        };
        self.factors.entry((cube, factor)).or_insert_with(new).clone()
    }

    /// The cubes with odd sums are counted from the nearest, and each has other sums.
    fn odd_cube(&mut self, index: usize) -> Option<&(Position, Arc<OddSums>)> {
        if index == self.odd_cubes.len() {
            let model = &self.context.model;
            let sums = |position: &Position| {
                let mut values = model.values(&position.cells);
                values.sort_by_key(|&sum| sum);
                values
            };
            let used: Vec<_> = self.odd_cubes.iter().map(|(position, _)| sums(position)).collect();
            let levels = std::iter::successors(Some(vec![self.start]), |level| {
                let mut next = turned_once(model, level);
                next.sort_by_cached_key(|position| self.start.distance(position));
                next.truncate(ODD_WIDTH);
                Some(next)
            });
            let mut unused =
                levels.take(MAX_ROUTE_TURNS).flatten().filter(|at| !used.contains(&sums(at)));
            let found =
                unused.find_map(|at| Some((at, Arc::new(OddSums::of(&model.values(&at.cells))?))));
            self.odd_cubes.extend(found);
            self.work += products::WORK;
        }
        self.odd_cubes.get(index)
    }
}

/// Each cube that is one turn from one of `level`.
fn turned_once(model: &CubeModel, level: &[Position]) -> Vec<Position> {
    let mut seen: FxHashSet<_> = level.iter().map(|position| position.cells).collect();
    let all = level.iter().flat_map(|at| model.turns().filter_map(|turn| at.turned(model, turn)));
    all.filter(|position| seen.insert(position.cells)).collect()
}
