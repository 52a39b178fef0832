//! What is worked out once, and then serves every pass.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::codegen::position::Position;
use crate::target::arithmetic::products::{self, OddSums};
use crate::target::constants::gap;
use crate::target::context::Context;
use crate::target::cube::{Cells, CubeModel};
use crate::target::start::Start;
use crate::target::turn_search::TurnSearch;

/// The beam of turns that looks for a sum. On the 3×3×3 it finds each from 0 to 45.
const ROUTE_WIDTH: usize = 128;
const MAX_ROUTE_BYTES: u32 = 16;
/// How many ways to one sum are kept.
const ROUTES: usize = 4;
/// How many cubes with odd sums are tried. Each misses about one factor in fifty.
const ODD_CUBES: usize = 6;
/// How many of the nearest cubes are looked at for those.
const NEAR_CUBES: usize = 1 << 16;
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
            let distance = |cells: &Cells| gap(sum, &model.values(cells));
            let mut search =
                TurnSearch::new(model, [(self.start.cells, 0)]).towards(ROUTE_WIDTH, distance);
            let near = search.by_ref().take_while(|turned| turned.cost <= MAX_ROUTE_BYTES);
            let goals = Vec::from_iter(near.filter(|turned| turned.is_goal).take(ROUTES));
            self.work += search.take_work();
            goals.iter().filter_map(|goal| self.start.after(model, &search.turns(goal))).collect()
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
            let sums = |cells: &Cells| {
                let mut values = model.values(cells);
                values.sort_by_key(|&sum| sum);
                values
            };
            let used: Vec<_> = self.odd_cubes.iter().map(|(at, _)| sums(&at.cells)).collect();
            let mut search = TurnSearch::new(model, [(self.start.cells, 0)]);
            let mut unused =
                search.by_ref().take(NEAR_CUBES).filter(|at| !used.contains(&sums(&at.cells)));
            let found = unused.find_map(|at| Some((at, OddSums::of(&model.values(&at.cells))?)));
            let found = found.and_then(|(at, sums)| {
                Some((self.start.after(model, &search.turns(&at))?, Arc::new(sums)))
            });
            self.odd_cubes.extend(found);
            self.work += products::WORK;
        }
        self.odd_cubes.get(index)
    }
}
