//! Picks the cubes on which to try a repeat or a set of functions.

use oddball_cubically::Location;
use rustc_hash::FxHashSet;

use crate::target::beam::{Frontier, Node};
use crate::target::code::Snippet;
use crate::target::context::Context;
use crate::target::cost;
use crate::target::cube::{CubeModel, Values};
use crate::target::heuristic::BYTE;
use crate::target::turn::LayerTurn;
use crate::target::turn_search::TurnSearch;

/// The most homes that are tried at one place, however wide the beam.
pub(super) const MAX_HOMES: usize = 4096;
/// What a sum saves each time that it is printed straight from the cube.
const PRINTED_SUM: i32 = 2 * BYTE;
/// One in this many of the cubes comes from the frontier itself. The rest are turned from those.
const CUBES_PER_START: usize = 4;

/// How many ranks a cube would save by each face sum, by its low byte.
pub(super) struct Bonuses([i32; 256]);

impl Bonuses {
    /// The sums that help to print `text`: its small bytes.
    pub(super) fn of_text(text: &[u8], model: &CubeModel) -> Bonuses {
        let mut bonuses = Bonuses([0; 256]);
        let bytes = text.chunk_by(u8::eq).map(|same| same[0]);
        for byte in
            bytes.filter(|&it| model.is_on_cube(it.into()) && cost::has_few_sums(model.max_sum))
        {
            bonuses.add(byte, PRINTED_SUM);
        }
        bonuses
    }

    pub(super) fn add(&mut self, sum: u8, ranks: i32) {
        self.0[usize::from(sum)] += ranks;
    }

    fn granted(&self, values: &Values) -> i32 {
        let firsts =
            (0..Location::FACES.len()).filter(|&face| !values[..face].contains(&values[face]));
        firsts.map(|face| self.0[usize::from(values[face] as u8)]).sum()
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
            price(home) - bonuses.granted(&context.model.values(&state.cells)),
            state.fingerprint(context.seed),
        )
    });
    homes.truncate(count + 1);
    homes
}
