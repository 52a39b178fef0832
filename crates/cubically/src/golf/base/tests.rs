//! Holds the compact cube and the vector kernels equal to the plain engine.

use std::collections::BTreeSet;

use proptest::prelude::*;

use super::bare::BareTables;
use super::code::{Op, PRINT_BYTE, PRINT_NUMBER, Snippet};
use super::code_tree::{CodeId, CodeTree};
use super::cube::CubeModel;
use super::detour::Detour;
use super::expand::Expander;
use super::state::{Known, State};
use super::target::Target;
use super::testing::run;
use super::turn::LayerTurn;
use crate::{Cube, Memory, Size, codepage, testing};

fn written(turns: &[LayerTurn]) -> Vec<u8> {
    turns.iter().flat_map(|turn| turn.after(Snippet::default()).bytes()).collect()
}

/// A size, and turns that a cube of that size may make.
fn scrambles() -> impl Strategy<Value = (Memory, Vec<LayerTurn>)> {
    let turn = (0..9u8, 1..4u8).prop_map(|(layer, quarters)| LayerTurn { layer, quarters });
    let sides = prop::sample::select(vec![2, 3, 3, 3, 4, 7, 20]);
    (sides, prop::collection::vec(turn, 0..12)).prop_map(|(side, mut turns)| {
        turns.retain(|turn| side == 3 || turn.layer % 3 < 2);
        (Memory::new(Cube::solved(Size::new(side).unwrap())), turns)
    })
}

fn notepads() -> impl Strategy<Value = i32> {
    prop_oneof![0..256, -20_000..20_000, any::<i32>()]
}

/// The tails of one length, as code, once each has been checked against the plain engine.
fn tails(
    model: &CubeModel,
    state: &State,
    memory: &Memory,
    aim: Target,
    length: u32,
) -> BTreeSet<Vec<u8>> {
    let (bare, mut found) = (BareTables::new(memory.input), BTreeSet::new());
    let expected =
        if aim.exact { aim.value.to_string().into_bytes() } else { vec![aim.value as u8] };
    let mut tails = Expander::new(model, &bare, aim, true, |state, values, code| {
        let (printed, memory) = run(memory, code.bytes());
        assert_eq!((printed, code.len()), (expected.clone(), length + 1));
        assert_eq!(
            memory.locations(),
            [0, 1, 2, 3, 4, 5, 6, 7, 8].map(|at| state.read(values, at))
        );
        found.insert(code.bytes().collect());
    });
    tails.list(state, length);
    found
}

proptest! {
    #![proptest_config(testing::config(48))]

    #[test]
    fn cells_turn_as_the_cube_does((solved, turns) in scrambles()) {
        let (_, memory) = run(&solved, written(&turns));
        for (_, level) in oddball_simd::levels() {
            let (model, cells) = CubeModel::new(&solved.cube, -1, true, level);
            let cells = turns.iter().fold(cells, |cells, &turn| model.turned(&cells, turn));
            prop_assert_eq!(model.values(&cells), memory.locations());
            prop_assert_eq!(cells, CubeModel::new(&memory.cube, -1, true, level).1);
        }
    }

    #[test]
    fn the_way_back_leads_home_and_costs_the_debt((solved, turns) in scrambles()) {
        let (model, cells) = CubeModel::new(&solved.cube, -1, true, oddball_simd::level());
        let home = State::new(cells, 0, Known::Whole, Detour::HOME);
        let mut state = turns.iter().fold(home, |state, &turn| state.turned(&model, turn).unwrap_or(state));
        let (debt, mut code) = (state.detour.debt(), Vec::new());
        state.go_home(&model, &mut code);
        prop_assert_eq!((state, code.len()), (home, debt as usize));
    }

    #[test]
    fn arithmetic_is_the_engines((solved, turns) in scrambles(), notepad in notepads()) {
        let memory = Memory { notepad, ..run(&solved, written(&turns)).1 };
        let (model, cells) = CubeModel::new(&memory.cube, -1, true, oddball_simd::level());
        for op in Op::ALL {
            for location in (0..9).map(Some).chain([None]) {
                let mut state = State::new(cells, notepad, Known::Whole, Detour::FREE);
                if state.compute(&model.values(&cells), op, location).is_some() {
                    let code = state.write(Snippet::default(), op as u8, location);
                    prop_assert_eq!(run(&memory, code.bytes()).1.notepad, state.notepad);
                }
            }
        }
    }

    /// The aim is whatever some call gives, so there is always something to find.
    #[test]
    fn the_lanes_find_what_a_plain_search_does(
        (solved, turns) in scrambles(),
        notepad in notepads(),
        (op, face) in (prop::sample::select(&Op::USEFUL[..]), 0..6usize),
        printer in prop::sample::select(vec![PRINT_BYTE, PRINT_NUMBER]),
    ) {
        let memory = Memory { notepad, ..run(&solved, written(&turns)).1 };
        let aim = Target::print(op.apply(notepad, memory.locations()[face]).unwrap(), printer);
        let mut by_level = Vec::new();
        for (_, level) in oddball_simd::levels() {
            let (model, cells) = CubeModel::new(&memory.cube, -1, true, level);
            let state = State::new(cells, notepad, Known::Whole, Detour::FREE);
            let found: BTreeSet<_> = (0..5).flat_map(|length| tails(&model, &state, &memory, aim, length)).collect();
            let before = model.values(&cells);
            for turn in model.turns().map(Some).chain([None]) {
                let values = turn.map_or(before, |turn| model.values(&model.turned(&cells, turn)));
                // After a turn the lanes leave out remainders, and division by a sum above 47.
                let ops = Op::USEFUL.into_iter().filter(|&op| {
                    turn.is_none() || op != Op::Remainder && (model.max_sum < 48 || !Op::WIDE.contains(&op))
                });
                for (op, face) in ops.flat_map(|op| (0..6).map(move |face| (op, face))) {
                    let result = op.apply(notepad, values[face]).unwrap();
                    let is_new = result != notepad && (turn.is_none() || values[face] as u8 != before[face] as u8);
                    if is_new && aim.agrees(result, aim.value) {
                        let code = [&written(turn.as_slice())[..], &[op as u8, b'0' + face as u8, printer]].concat();
                        prop_assert!(found.contains(&code), "{:?} is missing", codepage::decode(&code));
                    }
                }
            }
            by_level.push(found);
        }
        prop_assert!(by_level.windows(2).all(|pair| pair[0] == pair[1]));
    }
}

#[test]
fn pruning_keeps_the_code_of_every_mark() {
    let mut tree = CodeTree::new();
    tree.extend(CodeId::default(), b"forgotten");
    let partial = tree.extend(CodeId::default(), b"a partial of several links ");
    tree.extend(partial, b"dead end");
    let mut marks =
        [tree.extend(partial, b"left"), tree.extend(partial, b"right"), CodeId::default()];
    tree.prune(marks.iter_mut());
    let codes = marks.map(|mark| String::from_utf8(tree.code(mark)).unwrap());
    assert_eq!(codes, ["a partial of several links left", "a partial of several links right", ""]);
}
