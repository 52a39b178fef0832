//! A way into machine code: what it assumes of the run, and how the run stands when it is left.

use std::sync::Arc;

use super::branches::Branches;
use super::explore::{self, Graph, MAX_DEPTH, Position};
use super::jit::{Jit, Unit};
use super::region::{CubeForm, Region, turned};
use crate::cube::Cube;
use crate::cube::packed::Packed;
use crate::engine::state::{Frame, State};
use crate::vm::blocks::{Action, Decoder, Op, TurnMode};
use crate::vm::context::Context;
use crate::vm::host::Host;

pub(crate) struct Entry {
    unit: Arc<Unit>,
    /// By the index at which the region is left. It is entered at the first.
    positions: Vec<Position>,
    /// The cube at each of them if it is known, and otherwise none.
    cubes: Vec<Packed>,
    /// The most steps that it takes after its meter is overdrawn.
    pub(crate) overshoot: u64,
    has_asked: bool,
}

impl Entry {
    /// For the state's position. Given the small `cube` there, the code may be for that cube alone.
    pub(crate) fn new(jit: &Jit, decoder: &Decoder<'_>, cube: Option<Packed>) -> Option<Entry> {
        let mut graph = explore::explore(decoder)?;
        let cubes = cube.and_then(|cube| propagate(&mut graph, cube)).unwrap_or_default();
        let Graph { nodes, positions, steps } = graph;
        let turns = |op: &Op| matches!(op, Op::Permute(_)) || turns_by_value(op);
        let solved = || Packed::of(&Cube::solved(decoder.size()));
        let cube = if !cubes.is_empty() {
            CubeForm::Known { at_nodes: cubes[..nodes.len()].to_vec(), solved: solved() }
        } else if decoder.mode == TurnMode::Fused && nodes.iter().flat_map(|it| &it.ops).any(turns)
        {
            CubeForm::Stickers { solved: solved() }
        } else {
            CubeForm::Registers
        };
        let unit = jit.unit(Region { nodes, cube });
        Some(Entry { unit, positions, cubes, overshoot: steps, has_asked: false })
    }

    /// Whether the region has a node at this address.
    pub(crate) fn covers(&self, address: u32) -> bool {
        self.positions[..self.unit.region.nodes.len()].iter().any(|it| it.address == address)
    }

    /// Counts a sample, and says whether the region is now worth compiling.
    pub(crate) fn warm(&self, jit: &Jit) -> bool {
        jit.warm(&self.unit)
    }

    /// Whether a profile of its guards would be of use. It says so only once.
    pub(crate) fn asks_for_profile(&mut self) -> bool {
        let mut ops = self.unit.region.nodes.iter().flat_map(|node| &node.ops);
        !std::mem::replace(&mut self.has_asked, true)
            && !self.unit.is_compiled()
            && ops.any(|op| matches!(op, Op::Guard { .. }))
    }

    /// Says whether the back end has given code.
    pub(crate) fn compile(&self, jit: &Jit, branches: &Branches) -> bool {
        jit.compile(&self.unit, &|site| branches.predict(site));
        self.unit.code().is_some()
    }

    /// Whether a run at its address may enter it, if no stack may come to have `frames`.
    #[inline]
    pub(crate) fn admits(&self, state: &State, cube: &Packed, frames: usize) -> bool {
        let Position { loops, calls, .. } = &self.positions[0];
        self.cubes.first().is_none_or(|known| known == cube)
            && state.loops.ends_with(loops)
            && state.calls.ends_with(calls)
            && state.loops.len().max(state.calls.len()) + MAX_DEPTH + 1 < frames
    }

    /// Runs the code, and leaves the state at the next command. The meter has the steps taken,
    /// except those of a block in which an action has failed.
    pub(crate) fn run(&self, context: &mut Context, host: &mut Host<'_, '_>) {
        let (region, code) = (&*self.unit.region, self.unit.code().expect("it has been compiled"));
        let mut failed = None;
        let index = code.run(context, &mut |context, node, op| {
            let ops = &region.nodes[node as usize].ops;
            let Op::Act { ref action, site, steps } = ops[op as usize] else {
                unreachable!("only actions are performed")
            };
            if let Action::PrintNumber(register) = *action
                && context.buffer_number(context.registers.get(register))
            {
                return true;
            }
            let drained = context.drain(host.io);
            let succeeds = host.succeeds(drained) && host.perform(context, action, site);
            if !succeeds {
                failed = Some((site, steps, &ops[..op as usize]));
            }
            succeeds
        }) as usize;
        let drained = context.drain(host.io);
        host.succeeds(drained);

        let (start, end) = (&self.positions[0], &self.positions[index]);
        let (address, steps, ops) = failed.unwrap_or((end.address, 0, &[]));
        let state = &mut *host.state;
        (state.next, state.stopped) = (address, end.is_stopped);
        state.steps += u64::from(steps);
        replace_innermost(&mut state.loops, &start.loops, &end.loops);
        replace_innermost(&mut state.calls, &start.calls, &end.calls);
        if let Some(&cube) = self.cubes.get(index) {
            context.cube = turned(cube, ops);
        }
        if !matches!(region.cube, CubeForm::Registers) {
            host.read_cube(context);
        }
    }
}

fn replace_innermost(stack: &mut Vec<Frame>, old: &[Frame], new: &[Frame]) {
    stack.truncate(stack.len() - old.len());
    stack.extend_from_slice(new);
}

fn turns_by_value(op: &Op) -> bool {
    matches!(op, Op::Act { action: Action::TurnBy(..), .. })
}

/// Constant propagation: the cube at each position, if every way there gives the same. That is so
/// where turns only serve to make constants, as in compiled programs.
fn propagate(graph: &mut Graph, start: Packed) -> Option<Vec<Packed>> {
    let mut cubes = vec![None; graph.positions.len()];
    cubes[0] = Some(start);
    // The nodes are in breadth-first order, so each comes after one that leads to it.
    for (index, node) in graph.nodes.iter_mut().enumerate() {
        let cube = turned(cubes[index]?, &node.ops);
        let mut targets = node.jump.targets();
        if node.ops.iter().any(turns_by_value)
            || targets.any(|target| *cubes[*target as usize].get_or_insert(cube) != cube)
        {
            return None;
        }
    }
    cubes.into_iter().collect()
}
