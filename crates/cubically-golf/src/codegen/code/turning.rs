//! The beam's step for a number: it turns the best nodes further and further, and writes the number
//! on each cube that allows it.

use super::beam::Beam;
use super::node::Node;
use super::script::Line;
use crate::meter::Meter;
use crate::target::arithmetic::numbers::Use;
use crate::target::arithmetic::sums::Sums;
use crate::target::cube::Cells;
use crate::target::heuristic::BYTE;
use crate::target::turn::LayerTurn;
use crate::target::turn_search::TurnSearch;
use crate::target::writer::Writer;

/// The work of a step for each node of the beam, in states.
const WORK_PER_NODE: u64 = 400;
/// The work that a step may do beyond its due, as long as it has found nothing.
const PATIENCE: u64 = 10_000;
/// The work of writing a number.
const WRITING_WORK: u64 = 8;
/// How many of the best nodes also try the known routes to a sum.
const ROUTED_NODES: usize = 16;

/// A node after the step, but with the step's code not yet in the tree.
type Candidate = (Node, Vec<u8>);

/// One step for one number, or with none for a join point's cube.
struct NumberSearch<'a> {
    number: Option<Use>,
    line: &'a Line,
    found: Vec<Candidate>,
    /// A node of this rank or more does not get into the beam.
    worst: i32,
}

pub(super) async fn turn_for(
    beam: &mut Beam<'_>,
    number: Option<Use>,
    line: &Line,
    nodes: Vec<Node>,
    meter: &mut Meter,
) -> Vec<Node> {
    let mut starts = starts(beam, number, line, nodes);
    if beam.is_hasty() {
        // The node itself comes last, and needs no turn.
        starts.reverse();
    }
    let mut search = NumberSearch { number, line, found: Vec::new(), worst: i32::MAX };
    let mut turning = Vec::new();
    for start in &starts {
        let cells = start.position.map_or(start.state.cells, |position| position.cells);
        let work = look(beam, &mut search, start, cells, 0, Vec::new);

        turning.extend(start.position.map(|position| (start, position.cells)));
        meter.spend(work).await;
        if beam.is_hasty() && !search.found.is_empty() {
            break;
        }
    }
    let nodes = (beam.effort.nodes * turning.len()).div_ceil(starts.len().max(1)) as u64;
    let (due, patience) =
        if beam.is_hasty() { (0, WORK_PER_NODE) } else { (nodes * WORK_PER_NODE, PATIENCE) };
    turning.sort_by_key(|(start, _)| start.rank);
    let lag = |start: &Node| ((start.rank - turning[0].0.rank + BYTE / 2) / BYTE) as u32;
    let roots = turning.iter().map(|&(start, cells)| (cells, lag(start)));
    let (mut cubes, mut spent) = (TurnSearch::new(beam.tools.model(), roots), 0);
    while spent < due + if search.found.is_empty() { patience } else { 0 }
        && let Some(turned) = cubes.next()
    {
        if !turned.is_root() {
            let (start, _) = turning[turned.root()];
            let bytes = turned.cost - lag(start);
            let work = look(beam, &mut search, start, turned.cells, bytes, || cubes.turns(&turned));
            spent += work;
            meter.spend(work).await;
        }
    }
    drop(cubes);
    beam.keep_best(&mut search.found, |(node, _)| node);
    let found = search.found.into_iter();
    found.map(|(node, code)| Node { code: beam.tree.extend(node.code, &code), ..node }).collect()
}

/// The nodes, and each of them on its way home and at the end of the known routes.
fn starts(beam: &mut Beam<'_>, number: Option<Use>, line: &Line, nodes: Vec<Node>) -> Vec<Node> {
    let routes =
        number.and_then(Use::sum).map_or(Vec::new(), |sum| beam.tools.routes(sum).to_vec());
    let mut starts = Vec::new();
    for (index, node) in nodes.into_iter().enumerate() {
        let Some(from) = node.position else {
            starts.push(node);
            continue;
        };
        let mut on_way = from;
        for turn in beam.anchor(&node, line).into_iter().flat_map(|home| from.way_to(&home)) {
            on_way = on_way.followed(beam.tools.model(), turn);
            let mut start = node.clone();
            beam.turn_to(&mut start, on_way);
            starts.push(Node { rank: node.rank, ..start });
        }
        for &route in routes.iter().filter(|_| index < ROUTED_NODES) {
            let mut start = node.clone();
            starts.extend(beam.turn_from_start(&mut start, route).then_some(start));
        }
        starts.push(node);
    }
    starts
}

/// Tries the cube to which so many bytes of `turns` take `start`, and returns the work done.
#[inline]
fn look(
    beam: &Beam<'_>,
    search: &mut NumberSearch,
    start: &Node,
    cells: Cells,
    bytes: u32,
    turns: impl FnOnce() -> Vec<LayerTurn>,
) -> u64 {
    let NumberSearch { number, line, .. } = *search;
    let mut state = start.state;
    state.cells = cells;
    state.open = if bytes == 0 { state.open } else { 0 };
    let values = beam.tools.model().values(&state.cells);
    let code = match (number, start.position) {
        (None, _) => Some(Writer::after(&state)),
        (Some(number), None) => {
            number.write(&Sums::without_cube(line.input, beam.script.may_probe), &state)
        }
        (Some(number), _) if !number.may_suit(&values, line.input) => return 1,
        (Some(number), _) => number.write(&Sums::of(&values, line.input), &state),
    };
    let priced = code.map(|code| (start.cost + bytes + code.len() as u32, code));
    let Some((cost, code)) = priced.filter(|(cost, _)| *cost as i32 * BYTE < search.worst) else {
        return WRITING_WORK;
    };
    (state.notepad, state.known) =
        number.map_or((state.notepad, state.known), |number| number.notepad(&state));
    (state.open, state.arguments) = (code.open, code.arguments);
    let turns = turns();
    let position = start.position.and_then(|from| from.after(beam.tools.model(), &turns));
    if position.is_some() != start.position.is_some() {
        return WRITING_WORK;
    }
    let mut node = Node { state, position, cost, ..start.clone() };
    node.rank = beam.rank(&node, &values, line);
    if node.rank < search.worst {
        search
            .found
            .push((node, turns.into_iter().flat_map(LayerTurn::code).chain(code.bytes).collect()));
    }
    if search.found.len() > 2 * beam.effort.nodes {
        beam.keep_best(&mut search.found, |(node, _)| node);
        let last = search.found.get(beam.effort.nodes - 1);
        search.worst = last.map_or(i32::MAX, |(node, _)| node.rank);
    }
    WRITING_WORK + beam.ranking_work(line)
}
