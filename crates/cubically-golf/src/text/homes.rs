//! Picks the cubes on which to try a repeat or a set of functions.

use oddball_cubically::Location;
use rustc_hash::FxHashSet;

use crate::target::beam::{Frontier, Node};
use crate::target::code::Snippet;
use crate::target::context::Context;
use crate::target::cost;
use crate::target::cube::{CubeModel, Values};
use crate::target::detour::Detour;
use crate::target::heuristic::BYTE;
use crate::target::state::State;
use crate::target::turn::LayerTurn;
use crate::target::turn_search::TurnSearch;

/// The most homes that are tried at one place, however wide the beam.
pub(super) const MAX_HOMES: usize = 4096;
/// What a sum saves each time that it is printed straight from the cube.
const PRINTED_SUM: i32 = 2 * BYTE;
/// What a sum saves each time that it could take the notepad from one byte to the next.
const STEP_SUM: i32 = BYTE / 2;
/// One in this many of the cubes comes from the frontier itself. The rest are turned from those.
const CUBES_PER_START: usize = 4;

/// How many ranks a cube would save.
pub(super) struct Bonuses {
    /// For a face sum, by its low byte.
    sums: [i32; 256],
    /// For being the home that it already has.
    pub(super) at_home: i32,
}

impl Bonuses {
    /// The sums that help to print `text`: its small bytes, and the steps between its others.
    pub(super) fn of_text(text: &[u8], model: &CubeModel) -> Bonuses {
        let (mut bonuses, mut notepad) = (Bonuses { sums: [0; 256], at_home: 0 }, None);
        for (index, &byte) in text.iter().enumerate() {
            if model.is_on_cube(byte.into()) && cost::has_few_sums(model.max_sum) {
                let is_new = index == 0 || text[index - 1] != byte;
                bonuses.add(byte, if is_new { PRINTED_SUM } else { 0 });
            } else if let Some(last) = notepad.replace(byte).filter(|last| last.abs_diff(byte) > 1)
            {
                bonuses.add(byte.abs_diff(last), STEP_SUM);
                bonuses.add(byte ^ last, STEP_SUM);
            }
        }
        bonuses
    }

    pub(super) fn add(&mut self, sum: u8, ranks: i32) {
        self.sums[usize::from(sum)] += ranks;
    }

    fn granted(&self, state: &State, values: &Values) -> i32 {
        let firsts =
            (0..Location::FACES.len()).filter(|&face| !values[..face].contains(&values[face]));
        firsts.map(|face| self.sums[usize::from(values[face] as u8)]).sum::<i32>()
            + if state.detour == Detour::HOME { self.at_home } else { 0 }
    }
}

/// A node of the frontier after some turns, which are not yet in its tree.
#[derive(Clone, Copy)]
pub(super) struct Home {
    pub(super) node: Node,
    pub(super) turns: Snippet,
}

impl Home {
    /// The home after more turns, unless they are too many or not allowed.
    fn turned(self, model: &CubeModel, turns: impl IntoIterator<Item = LayerTurn>) -> Option<Home> {
        turns.into_iter().try_fold(self, |Home { node, turns }, turn| {
            let fits = (turns.len() + turn.cost()) as usize <= Snippet::CAPACITY;
            let state = node.state.turned(model, turn).filter(|_| fits)?;
            let node = Node { state, cost: node.cost + turn.cost(), ..node };
            Some(Home { node, turns: turn.after(turns) })
        })
    }
}

/// The cheapest home, and then the `count` most promising of the `effort` cheapest.
pub(super) fn pick(
    context: &Context,
    frontier: &Frontier,
    bonuses: &Bonuses,
    count: usize,
    effort: usize,
) -> Vec<Home> {
    let (model, mut homes) = (&context.model, Vec::new());
    let starts = frontier.best_first().take(effort / CUBES_PER_START + 1);
    homes.extend(starts.map(|&node| Home { node, turns: Snippet::default() }));
    // The way home is already paid for, so it may lead much further than other turns.
    let returned = homes.iter().filter(|home| home.node.state.detour.cost_home() > 0);
    homes.extend(Vec::from_iter(
        returned.filter_map(|home| home.turned(model, home.node.state.detour.way_back())),
    ));
    let mut seen = FxHashSet::default();
    homes.retain(|home| seen.insert(home.node.state.fingerprint(0)));
    let roots = homes.iter().map(|home| (home.node.state.cells, home.node.full_cost()));
    let mut search = TurnSearch::new(model, roots);
    for _ in homes.len()..effort {
        let Some(turned) = search.find(|turned| !turned.is_root()) else { break };
        let home = homes[turned.root()].turned(model, search.turns(&turned));
        homes.extend(home.filter(|home| seen.insert(home.node.state.fingerprint(0))));
    }
    let price = |home: &Home| home.node.full_cost() as i32 * BYTE;
    homes[1..].sort_by_cached_key(|home| {
        let state = &home.node.state;
        (
            price(home) - bonuses.granted(state, &context.model.values(&state.cells)),
            state.fingerprint(context.seed),
        )
    });
    homes.truncate(count + 1);
    homes
}
