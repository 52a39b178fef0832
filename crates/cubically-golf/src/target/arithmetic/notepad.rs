//! The values that arithmetic alone can put in the notepad, in order of cost.
//!
//! Unlike the beam this misses no low byte, however long the way, so it is also the last resort.

use std::ops::ControlFlow;

use oddball_cubically::Location;
use oddball_cubically::language::Operator;
use oddball_cubically::language::token::PRINT_BYTE;

use super::levels::{Calls, Levels};
use crate::target::code::Snippet;
use crate::target::cube::CubeModel;
use crate::target::operators;
use crate::target::state::{Known, State};
use crate::target::value::Target;

/// The commands that take arguments on a route.
pub(crate) const OPERATORS: [Operator; 5] =
    [Operator::Add, Operator::Subtract, Operator::Xor, Operator::Multiply, Operator::Set];
const CALLS: Calls =
    Calls { bare: &operators::BARE, operators: &OPERATORS, locations: &Location::ALL };
/// Doubling and adding one reach any byte well within this.
const LONGEST: usize = 23;
/// Whole values are hashed to this many bits, which bounds their search.
const KEY_BITS: u32 = 12;
/// About how many calls of one byte, and of two, can follow a route.
const ONE_BYTE_CALLS: usize = 16;
const TWO_BYTE_CALLS: usize = 40;
/// Trying this many calls takes as long as one state of the beam, which is the unit of work.
const CALLS_IN_STATE: u64 = 10;

/// Shows `visit` each new state and its code, shortest first, and returns the work done. Notepads
/// count as different if their low bytes are, or if `exact` and they differ at all.
pub(crate) fn explore(
    model: &CubeModel,
    start: State,
    exact: bool,
    mut visit: impl FnMut(&State, &[u8]) -> ControlFlow<()>,
) -> u64 {
    let values = model.values(&start.cells);
    let mut seen = vec![0u32; if exact { 1 << KEY_BITS } else { 256 }];
    let mut is_new = |notepad: i32, known: Known, open: usize| {
        let notepad = notepad as u32;
        let key = if exact {
            notepad.wrapping_mul(0x9e37_79b9) >> (32 - KEY_BITS)
        } else {
            notepad & 255
        };
        let (slot, bit) = (&mut seen[key as usize], 1 << (8 * known as usize + open));
        std::mem::replace(slot, *slot | bit) & bit == 0
    };
    let (mut levels, mut code, mut calls) = (Levels::new(&CALLS, &start), Vec::new(), 0);
    for _ in 0..LONGEST {
        let is_last = |index| {
            code.clear();
            visit(&levels.write(index, start, &mut code), &code).is_break()
        };
        if levels.newer.clone().any(is_last) {
            break;
        }
        calls += ONE_BYTE_CALLS * levels.newer.len() + TWO_BYTE_CALLS * levels.older.len();
        levels.grow(|from, (op, location)| {
            let state = State { notepad: from.notepad, known: from.known, ..start };
            let open = OPERATORS.iter().position(|&other| location.is_some() && other == op);
            let outcome = state.outcome(&values, op, location);
            outcome
                .filter(|&(notepad, known)| is_new(notepad, known, open.unwrap_or(OPERATORS.len())))
        });
    }
    calls as u64 / CALLS_IN_STATE
}

/// The shortest route that meets `target`, with its last state. It adds what it does to `work`.
pub(crate) fn shortest(
    model: &CubeModel,
    start: State,
    target: &Target,
    work: &mut u64,
) -> Option<(State, Vec<u8>)> {
    let mut found = None;
    *work += explore(model, start, target.exact, |state, route| {
        found = target
            .finish(*state, Snippet::default())
            .map(|(state, print)| (state, route.iter().copied().chain(print.bytes()).collect()));
        if found.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    found
}

/// Prints `text` without a turn, by a table of routes from each byte to every other. This takes
/// nanoseconds a byte, and gives the first answer.
pub(crate) fn print_by_table(model: &CubeModel, start: State, text: &[u8]) -> Option<Vec<u8>> {
    let mut tables: Vec<Option<Vec<Option<Vec<u8>>>>> = vec![None; 256];
    let (mut code, mut notepad) = (Vec::new(), start.notepad as u8);
    for &byte in text {
        let table = tables[usize::from(notepad)].get_or_insert_with(|| {
            let start = State::new(start.cells, i32::from(notepad), Known::LowByte, start.detour);
            let (mut table, mut missing) = (vec![None; 256], 256);
            explore(model, start, false, |state, code| {
                table[usize::from(state.notepad as u8)].get_or_insert_with(|| {
                    missing -= 1;
                    code.to_vec()
                });
                if missing == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            });
            table
        });
        code.extend(table[usize::from(byte)].as_ref()?);
        code.push(PRINT_BYTE);
        notepad = byte;
    }
    Some(code)
}
