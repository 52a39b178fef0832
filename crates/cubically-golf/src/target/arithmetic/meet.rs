//! Finds arithmetic that leaves a given number in the notepad, on one cube. It lists what is a few
//! bytes from the start and what is a few bytes from the number, and looks for a value in both.

use std::collections::hash_map::Entry;

use oddball_cubically::Location;
use oddball_cubically::language::Operator;
use rustc_hash::FxHashMap;

use super::levels::{self, Call, Calls, Levels};
use super::numbers::Use;
use super::products::inverse;
use super::sums::Sums;
use crate::target::cube::{CubeModel, Values};
use crate::target::state::State;

/// The most bytes on each side. Together they make some hundred million pairs.
const SIDE_BYTES: usize = 6;
/// Until something this short is known, each side goes a byte deeper, which seldom misses.
const SHORT_ENOUGH: usize = 17;
/// Those that can be undone, and so searched from both ends.
const OPERATORS: [Operator; 6] = [
    Operator::Add,
    Operator::Subtract,
    Operator::Multiply,
    Operator::Xor,
    Operator::ShiftLeft,
    Operator::Divide,
];
const CALLS: Calls = Calls {
    bare: &OPERATORS,
    operators: &OPERATORS,
    // Location 8 is left out, since bare `-` already adds one.
    locations: Location::ALL.split_at(Location::UNSOLVED.index()).0,
};

/// The values within `depth` bytes of one end, and the index of each. `step` gives the value across
/// a call, if there is one.
fn spread(
    end: &State,
    depth: usize,
    step: impl Fn(i32, Call) -> Option<i32>,
) -> (Levels, FxHashMap<i32, u32>) {
    let (mut levels, mut indices) =
        (Levels::new(&CALLS, end), FxHashMap::from_iter([(end.notepad, 0)]));
    for _ in 0..depth {
        levels.grow(|from, call| {
            let (notepad, index) = (step(from.notepad, call)?, indices.len() as u32);
            let Entry::Vacant(slot) = indices.entry(notepad) else { return None };
            slot.insert(index);
            Some((notepad, from.known))
        });
    }
    (levels, indices)
}

/// The shortest code found that takes the notepad of `state` to `target` in under `limit` bytes,
/// and the work done.
pub(crate) fn shortest(
    model: &CubeModel,
    state: &State,
    target: i32,
    limit: usize,
) -> (Option<Vec<u8>>, u64) {
    let values = model.values(&state.cells);
    let forwards = |notepad, (op, location)| {
        let mut state = State { notepad, ..*state };
        state.compute(&values, op, location).map(|()| state.notepad)
    };
    let backwards = |result, call| {
        undo(&values, result, call).filter(|&before| forwards(before, call) == Some(result))
    };
    let depth = SIDE_BYTES + usize::from(limit > SHORT_ENOUGH);
    let (ahead, indices) = spread(state, depth.min(limit.div_ceil(2)), forwards);
    let (behind, _) =
        spread(&State { notepad: target, open: 0, ..*state }, depth.min(limit / 2), backwards);
    let meetings = behind.entries.iter().enumerate().filter_map(|(index, entry)| {
        let mut code = Vec::new();
        let mut state = ahead.write(*indices.get(&entry.notepad)? as usize, *state, &mut code);
        behind.calls_back(index).for_each(|call| levels::write(call, &mut state, &mut code));
        Some(code)
    });
    let by_rule =
        Use::Set { value: target, exact: true }.write(&Sums::of(&values, Some(model.input)), state);
    let all = meetings.chain(by_rule.map(|code| code.bytes));
    let best = all.min_by_key(Vec::len).filter(|code| code.len() < limit);
    (best, 2 * (ahead.entries.len() + behind.entries.len()) as u64)
}

/// A notepad from which the call may give `result`.
fn undo(values: &Values, result: i32, (op, location): Call) -> Option<i32> {
    let location = location.unwrap_or(op.default_location());
    let operand = values[location.index()];
    Some(match (op, location) {
        (Operator::Add, Location::NOTEPAD) => result / 2,
        (Operator::Multiply, Location::NOTEPAD) => result.checked_isqrt()?,
        (_, Location::NOTEPAD) => return None,
        (Operator::Add, _) => result.wrapping_sub(operand),
        (Operator::Subtract, _) => result.wrapping_add(operand),
        (Operator::Xor, _) => result ^ operand,
        (Operator::Multiply, _) if operand & 1 == 1 => result.wrapping_mul(inverse(operand)),
        (Operator::Multiply, _) => result.checked_div(operand)?,
        (Operator::ShiftLeft, _) => result.wrapping_shr(operand as u32),
        _ => result.checked_mul(operand)?,
    })
}
