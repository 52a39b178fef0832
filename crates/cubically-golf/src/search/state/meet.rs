//! Finds arithmetic that leaves a given number in the notepad, on one cube. It lists what is a few
//! bytes from the start and what is a few bytes from the number, and looks for a value in both.

use std::collections::HashMap;

use crate::target::code::Snippet;
use crate::target::cube::{CubeModel, Values};
use crate::target::state::State;
use oddball_cubically::Location;
use oddball_cubically::language::Operator;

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

/// Location 8 is left out, since bare `-` already adds one.
const OPERANDS: &[Location] = Location::ALL.split_at(Location::UNSOLVED.index()).0;

/// A command with its location, if it is not bare.
type Call = (Operator, Option<Location>);

/// The arguments with which one call of a command takes this many bytes, and `None` if a bare one
/// does. A further digit for the command that is open takes one, and any other two.
#[inline]
pub(super) fn calls_of(
    bytes: u32,
    is_open: bool,
    locations: &[Location],
) -> impl Iterator<Item = Option<Location>> {
    let digits = if is_open == (bytes == 1) { locations } else { &[] };
    digits.iter().copied().map(Some).chain((bytes == 1).then_some(None))
}

/// The values near one end, each with the call that leads one step towards that end.
struct Side {
    /// A value, the call next to it, and the index of the entry beyond that call.
    entries: Vec<(i32, Option<Call>, usize)>,
    /// The place of each value's entry.
    index: HashMap<i32, usize>,
}

impl Side {
    /// Spreads from `end` by `step`, which gives the value across a call, if there is one.
    fn spread(end: i32, depth: usize, step: impl Fn(i32, Call) -> Option<i32>) -> Side {
        let mut side = Side { entries: vec![(end, None, 0)], index: HashMap::from([(end, 0)]) };
        let (mut older, mut newer) = (0..0, 0..1);
        for _ in 0..depth {
            let start = side.entries.len();
            for (parents, bytes) in [(older, 2), (newer.clone(), 1)] {
                for parent in parents {
                    let (value, last, _) = side.entries[parent];
                    for op in OPERATORS {
                        let is_open = matches!(last, Some((other, Some(_))) if other == op);
                        for location in calls_of(bytes, is_open, OPERANDS) {
                            let Some(next) = step(value, (op, location)) else { continue };
                            side.index.entry(next).or_insert_with(|| {
                                side.entries.push((next, Some((op, location)), parent));
                                side.entries.len() - 1
                            });
                        }
                    }
                }
            }
            (older, newer) = (newer, start..side.entries.len());
        }
        side
    }

    /// The calls from an entry to the end.
    fn calls(&self, index: usize) -> impl Iterator<Item = Call> {
        let entries =
            std::iter::successors(Some(self.entries[index]), |entry| Some(self.entries[entry.2]));
        entries.map_while(|(_, call, _)| call)
    }
}

/// The shortest code found that takes the notepad of `state` to `target` in under `limit` bytes,
/// and the work done.
pub(super) fn arithmetic(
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
    let ahead = Side::spread(state.notepad, depth.min(limit.div_ceil(2)), forwards);
    let behind = Side::spread(target, depth.min(limit / 2), backwards);
    let meetings = behind.entries.iter().enumerate().filter_map(|(last, (value, ..))| {
        let mut calls: Vec<_> = ahead.calls(*ahead.index.get(value)?).collect();
        calls.reverse();
        Some(write(*state, calls.into_iter().chain(behind.calls(last))))
    });
    let fallback = (model.input == -1).then(|| write(*state, bit_by_bit(target)));
    let best = meetings.chain(fallback).min_by_key(Vec::len).filter(|code| code.len() < limit);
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

/// The inverse of an odd number modulo 2³², by Newton's method.
fn inverse(odd: i32) -> i32 {
    (0..4).fold(odd, |guess, _| guess.wrapping_mul(2i32.wrapping_sub(odd.wrapping_mul(guess))))
}

/// Calls that work on any cube: `⊕6` clears the notepad, `+` doubles it and `-` adds one.
fn bit_by_bit(target: i32) -> impl Iterator<Item = Call> {
    let bits = (0..32 - target.leading_zeros()).rev().map(move |bit| target >> bit & 1 == 1);
    let steps = bits.flat_map(|is_set| {
        [Some((Operator::Add, None)), is_set.then_some((Operator::Subtract, None))]
    });
    std::iter::once((Operator::Xor, Some(Location::NOTEPAD))).chain(steps.flatten())
}

fn write(mut state: State, calls: impl Iterator<Item = Call>) -> Vec<u8> {
    calls
        .flat_map(|(op, location)| state.write(Snippet::default(), op.token(), location).bytes())
        .collect()
}
