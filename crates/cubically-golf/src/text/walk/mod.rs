//! Takes the beam through a section of the text.
//!
//! Each place has its own frontier. From there the beam prints the next byte or number, and also
//! takes a long step by any call or repeat that fits. A place that is left far behind is dropped.

mod frontiers;
mod long_steps;
mod pending;
mod prints;

use frontiers::{Arrivals, MAX_DEFICIT, Walk};
use long_steps::FindRepeats;
use pending::Pending;

use super::scope::{Scope, Section};
use crate::meter::Meter;
use crate::target::beam::{Frontier, Node};
use crate::target::detour::Detour;
use crate::target::state::State;

/// The work of looking at one place, apart from its steps.
const WORK_PER_PLACE: u64 = 8;

/// Goes from `start` to the end of the section, or as far as it can.
pub(super) async fn run<'a>(
    scope: &'a Scope<'a>,
    section: &'a Section,
    width: usize,
    find_repeats: FindRepeats,
    start: State,
    meter: &mut Meter,
) -> Walk<'a> {
    let mut walk = Walk::new(scope, section, width);
    let place = &section.place;
    walk.ahead.insert(place.start, Arrivals { nodes: vec![Node::root(start)], best: 0 });
    let mut pending = Pending::new(&section.runs);
    while let Some(entry) = walk.ahead.first_entry().filter(|entry| *entry.key() < place.end) {
        let (at, Arrivals { mut nodes, best }) = entry.remove_entry();
        if at >= section.free_from && start.detour.has_home() {
            nodes.iter_mut().for_each(|node| node.state.detour = Detour::FREE);
        }
        let frontier = Frontier::new(nodes);
        long_steps::repeat(&mut walk, find_repeats, &frontier, at, best, &mut pending, meter).await;
        long_steps::call(&mut walk, &frontier, at);
        if walk.ahead.values().all(|rival| best < rival.best + MAX_DEFICIT) {
            prints::print(&mut walk, &frontier, at, meter).await;
        }
        walk.spare = frontier.nodes;
        if walk.beam.tree.is_overgrown() {
            let nodes = walk.ahead.values_mut().flat_map(|arrivals| &mut arrivals.nodes);
            walk.beam.tree.prune(nodes.map(|node| &mut node.code_id));
        }
        meter.spend(WORK_PER_PLACE).await;
    }
    walk
}
