//! The beam's step for a text: the text golfer prints it from the states of the best nodes.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::beam::Beam;
use super::node::Node;
use super::script::Line;
use super::step::Step;
use crate::codegen::position::Position;
use crate::meter::{Meter, Task};
use crate::target::detour::Detour;
use crate::target::state::State;
use crate::target::writer::Writer;
use crate::text::{Fragment, Request, fragments};

/// A longer text gets fewer starts, since its cost depends less on where it starts.
const SHORT_TEXT: usize = 4;
/// How many ends of one text go on, where it may end on any cube.
const MAX_ENDS: usize = 16;

/// A node that is about to print.
struct Printer {
    node: Node,
    from: State,
    /// The cube on which the text ends, unless that may be any.
    end: Option<Position>,
    key: u64,
}

pub(super) async fn golf_text(
    beam: &mut Beam<'_>,
    step: &Step,
    line: &Line,
    nodes: Vec<Node>,
    meter: &mut Meter,
) -> Vec<Node> {
    let Step::Text { text, held } = step else { unreachable!("{step:?} is no text") };
    let (context, knows_input) = beam.tools.context_for(line.input);
    let most = (beam.effort.text_starts * SHORT_TEXT).div_ceil(text.len().max(SHORT_TEXT));
    let held_key: Vec<_> = held.iter().map(|recall| (recall.name, recall.byte)).collect();
    let seed = FxBuildHasher.hash_one((text, held_key, line.input.filter(|_| knows_input)));
    let (mut keys, mut printers, mut jobs) = (FxHashSet::default(), Vec::new(), Vec::new());
    let width = beam.effort.text_width;
    for node in nodes {
        let printer = printer(beam, node, line, knows_input, seed);
        let is_new = keys.len() < most && keys.insert(printer.key);
        if is_new && beam.memo.get(&printer.key).is_none_or(|(tried, _)| *tried < width) {
            jobs.push((printer.key, printer.from));
        }
        printers.push(printer);
    }
    let request = Request { width, count: MAX_ENDS, notepad: None, held };
    let context = &*context;
    let found = meter.all(&jobs, |&(_, from), mut meter| -> Task<'_, _> {
        Box::pin(async move { fragments(context, from, text, request, &mut meter).await })
    });
    for ((key, _), new) in jobs.iter().zip(found.await) {
        let (tried, best) = beam.memo.entry(*key).or_default();
        best.splice(..0, new);
        best.sort_by_key(|fragment| fragment.code.len());
        best.truncate(MAX_ENDS);
        *tried = width;
    }
    let (mut next, ends) = (Vec::new(), if line.is_last { 1 } else { MAX_ENDS });
    for Printer { node, end, key, .. } in printers {
        let best = beam.memo.get(&key).into_iter().flat_map(|(_, best)| best).take(ends);
        for fragment in best.cloned().collect::<Vec<_>>() {
            let (mut node, Fragment { code, end: state }) = (node.clone(), fragment);
            beam.write(&mut node, &Writer { bytes: code, ..Writer::after(&state) });
            (node.state.notepad, node.state.known) =
                (state.known.reliable_part(state.notepad), state.known);
            node.place_at(node.position.map(|_| end.unwrap_or(Position::adrift(state.cells))));
            next.push(node);
        }
    }
    next
}

/// Gives a node the cube to end on: its home, or else the one that it has, unless it may drift.
fn printer(
    beam: &mut Beam<'_>,
    mut node: Node,
    line: &Line,
    knows_input: bool,
    seed: u64,
) -> Printer {
    let may_drift = line.may_drift && !beam.effort.is_first;
    let end = line.home.map(|home| node.find(home)).or(node.position).filter(|_| !may_drift);
    let detour = match (node.position, end) {
        (None, _) => Detour::ANY_CUBE,
        (_, None) => Detour::FREE,
        (Some(position), Some(end)) => {
            let home = State { cells: end.cells, detour: Detour::HOME, ..node.state };
            let away = end
                .way_to(&position)
                .try_fold(home, |state, turn| state.turned(beam.tools.model(), turn));
            if away.is_none() {
                beam.turn_to(&mut node, end);
            }
            away.map_or(Detour::HOME, |state| state.detour)
        }
    };
    let from = State { detour, knows_input, ..node.state };
    let rest = (from.arguments, node.position.is_some(), end.map(|end| end.cells));
    Printer { key: from.fingerprint(FxBuildHasher.hash_one((seed, rest))), node, from, end }
}
