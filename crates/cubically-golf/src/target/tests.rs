//! Holds the compact cube and the vector kernels equal to the plain engine.

use std::collections::BTreeSet;

use oddball_cubically::language::Operator;
use oddball_cubically::language::token::{PRINT_BYTE, PRINT_NUMBER};
use oddball_cubically::{Cube, Location, Memory, Size, codepage};
use proptest::prelude::*;

use crate::target::bare::BareTables;
use crate::target::code::Snippet;
use crate::target::code_tree::{CodeId, CodeTree};
use crate::target::cost::Costs;
use crate::target::cube::CubeModel;
use crate::target::detour::Detour;
use crate::target::expand::Expander;
use crate::target::operators;
use crate::target::phrases::{Phrases, Piece};
use crate::target::state::{Known, State};
use crate::target::testing::{finish, run};
use crate::target::turn::LayerTurn;
use crate::target::value::Target;
use crate::testing;

fn written(turns: &[LayerTurn]) -> Vec<u8> {
    turns.iter().flat_map(|turn| turn.code()).collect()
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

/// The extensions of one length, as code, once each has been checked against the plain engine.
fn extensions(
    model: &CubeModel,
    state: &State,
    memory: &Memory,
    target: Target,
    length: u32,
) -> BTreeSet<Vec<u8>> {
    let (bare, mut found) = (BareTables::new(memory.input), BTreeSet::new());
    let expected =
        if target.exact { target.value.to_string().into_bytes() } else { vec![target.value as u8] };
    let mut extensions = Expander::new(model, &bare, target, |state, values, code| {
        let (printed, memory) = run(memory, code.bytes());
        assert_eq!((printed, code.len()), (expected.clone(), length + 1));
        assert_eq!(memory.locations(), Location::ALL.map(|at| state.read(values, at)));
        found.insert(code.bytes().collect());
    });
    extensions.list(state, length);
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
    fn the_way_back_leads_home_and_costs_what_was_said((solved, turns) in scrambles()) {
        let (model, cells) = CubeModel::new(&solved.cube, -1, true, oddball_simd::level());
        let home = State::new(cells, 0, Known::Whole, Detour::HOME);
        let mut state = turns.iter().fold(home, |state, &turn| state.turned(&model, turn).unwrap_or(state));
        let (cost, mut code) = (state.detour.cost_home(), Vec::new());
        state.go_home(&model, &mut code);
        prop_assert_eq!((state, code.len()), (home, cost as usize));
    }

    #[test]
    fn arithmetic_is_the_engines((solved, turns) in scrambles(), notepad in notepads()) {
        let memory = Memory { notepad, ..run(&solved, written(&turns)).1 };
        let (model, cells) = CubeModel::new(&memory.cube, -1, true, oddball_simd::level());
        for op in Operator::ALL {
            for location in Location::ALL.map(Some).into_iter().chain([None]) {
                let mut state = State::new(cells, notepad, Known::Whole, Detour::FREE);
                if state.compute(&model.values(&cells), op, location).is_some() {
                    let code = state.write(Snippet::default(), op.token(), location);
                    prop_assert_eq!(run(&memory, code.bytes()).1.notepad, state.notepad);
                }
            }
        }
    }

    #[test]
    fn a_grammar_prints_its_texts(texts in prop::collection::vec("(the |cube |x{9}|(ab){5}|[a-z]){0,40}", 0..4)) {
        let mut phrases = Phrases::new(texts.iter().map(String::as_bytes), Costs::new(45, false));
        let plain = phrases.price();
        finish(async |meter| phrases.grow(1, 20, meter).await);
        let grammar = phrases.grammar();
        let printed = |pieces: &[Piece]| Vec::from_iter(pieces.iter().flat_map(|piece| match piece {
            Piece::Text(text) => text.clone(),
            Piece::Call(index) => grammar.phrases[*index].bytes.clone(),
        }));
        let all = Vec::from_iter(grammar.texts.iter().map(|text| String::from_utf8(printed(text)).unwrap()));
        prop_assert_eq!(&all, &texts);
        prop_assert!(grammar.phrases.iter().all(|phrase| printed(&phrase.body) == phrase.bytes));
        prop_assert_eq!(phrases.price() < plain, !grammar.phrases.is_empty());
    }

    /// The target is whatever some call gives, so there is always something to find.
    #[test]
    fn the_lanes_find_what_a_plain_search_does(
        (solved, turns) in scrambles(),
        notepad in notepads(),
        (op, face) in (prop::sample::select(&operators::USEFUL[..]), 0..6usize),
        printer in prop::sample::select(vec![PRINT_BYTE, PRINT_NUMBER]),
    ) {
        let memory = Memory { notepad, ..run(&solved, written(&turns)).1 };
        let target = Target::print(operators::apply(op, notepad, memory.locations()[face]).unwrap(), printer);
        let mut by_level = Vec::new();
        for (_, level) in oddball_simd::levels() {
            let (model, cells) = CubeModel::new(&memory.cube, -1, true, level);
            let state = State::new(cells, notepad, Known::Whole, Detour::FREE);
            let found: BTreeSet<_> = (0..5).flat_map(|length| extensions(&model, &state, &memory, target, length)).collect();
            let before = model.values(&cells);
            for turn in model.turns().map(Some).chain([None]) {
                let values = turn.map_or(before, |turn| model.values(&model.turned(&cells, turn)));
                // Remainders are only tried for a number, before any turn. Division after one needs a sum below 48.
                let ops = operators::USEFUL.into_iter().filter(|&op| match op {
                    Operator::Remainder => turn.is_none() && target.exact,
                    _ => turn.is_none() || model.max_sum < 48 || !operators::WIDE.contains(&op),
                });
                for (op, face) in ops.flat_map(|op| (0..6).map(move |face| (op, face))) {
                    let result = operators::apply(op, notepad, values[face]).unwrap();
                    let is_new = result != notepad && (turn.is_none() || values[face] as u8 != before[face] as u8);
                    if is_new && target.agrees(result, target.value) {
                        let code = [&written(turn.as_slice())[..], &[op.token(), b'0' + face as u8, printer]].concat();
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
fn pruning_keeps_the_code_of_every_id() {
    let mut tree = CodeTree::new();
    tree.extend(CodeId::default(), b"forgotten");
    let prefix = tree.extend(CodeId::default(), b"a prefix of several links ");
    tree.extend(prefix, b"dead end");
    let mut ids = [tree.extend(prefix, b"left"), tree.extend(prefix, b"right"), CodeId::default()];
    tree.prune(ids.iter_mut());
    let codes = ids.map(|id| String::from_utf8(tree.code(id)).unwrap());
    assert_eq!(codes, ["a prefix of several links left", "a prefix of several links right", ""]);
}
