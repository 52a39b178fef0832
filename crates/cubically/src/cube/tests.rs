use fearless_simd::dispatch;
use proptest::collection::vec;
use proptest::prelude::*;

use super::packed::{Packed, Shuffles, SolvedSums, Turns, Vectors};
use super::*;
use crate::testing::config;

fn turns(side: usize, most: usize) -> impl Strategy<Value = Vec<Turn>> {
    let layer = prop_oneof![Just(0), Just(side - 1), 0..side];
    let turn = (0..6usize, layer, 0..9u8);
    vec(
        turn.prop_map(|(face, layer, quarters)| Turn { face: Face::ALL[face], layer, quarters }),
        0..most,
    )
}

/// A cube with any stickers at all, and turns for it.
fn cube_and_turns(sides: std::ops::Range<usize>) -> impl Strategy<Value = (Cube, Vec<Turn>)> {
    sides.prop_flat_map(|side| {
        let size = Size::new(side).unwrap();
        let cube = vec(0..6u8, 6 * size.area()).prop_map(move |all| Cube::from_stickers(size, all));
        (prop_oneof![cube, Just(Cube::solved(size))], turns(side, 20))
    })
}

fn after(cube: &Cube, turns: impl IntoIterator<Item = Turn>) -> Cube {
    let mut cube = cube.clone();
    turns.into_iter().for_each(|turn| cube.turn(turn));
    cube
}

fn assert_group_laws(start: &Cube, turns: &[Turn]) {
    let last = start.size().get() - 1;
    let undo = turns.iter().rev().map(|turn| turn.inverse());
    assert!(after(start, turns.iter().copied().chain(undo)) == *start);
    let (r, u) = (Turn::of(Right, 1), Turn::of(Up, 1));
    assert!(after(start, [r, u, r.inverse(), u.inverse()].repeat(6)) == *start);
    let Some(&turn) = turns.first() else { return };
    let quarter = Turn { quarters: 1, ..turn };
    assert!(after(start, [quarter; 4]) == *start);
    let once = after(start, [turn]);
    assert!(after(start, vec![quarter; turn.quarters.into()]) == once);
    let mirrored = Turn { face: turn.face.opposite(), layer: last - turn.layer, ..turn.inverse() };
    assert!(after(start, [mirrored]) == once);
    let parallel = Turn { layer: last / 2, ..quarter };
    assert!(after(start, [parallel, turn]) == after(&once, [parallel]));
}

proptest! {
    #![proptest_config(config(200))]

    #[test]
    fn turns_form_a_group((cube, turns) in cube_and_turns(2..14)) {
        assert_group_laws(&cube, &turns);
    }

    #[test]
    fn the_cube_equals_stickers_rotated_in_space((mut cube, turns) in cube_and_turns(2..10)) {
        let (size, mut plain) = (cube.size(), cube.stickers());
        for turn in turns {
            cube.turn(turn);
            plain = geometry::permutation(size, turn).iter().map(|&from| plain[from]).collect();
            prop_assert_eq!(&cube.stickers(), &plain);
            for (face, stickers) in Face::ALL.into_iter().zip(plain.chunks(size.area())) {
                prop_assert_eq!(cube.sum(face), stickers.iter().map(|&s| i32::from(s)).sum::<i32>());
            }
            prop_assert_eq!(cube.is_solved(), plain == Cube::solved(size).stickers());
        }
    }

    #[test]
    fn a_fused_run_equals_its_turns_on_every_vector_level((cube, turns) in cube_and_turns(2..4)) {
        let expected = after(&cube, turns.iter().copied());
        let ids: Vec<u8> = turns.into_iter().map(Turns::id).collect();
        for (_, level) in oddball_simd::levels() {
            let fused = Turns::of(cube.size()).fuse(level, &ids);
            let solved = SolvedSums::of(&cube);
            let both: [(Packed, [i32; 6], bool); 2] = dispatch!(level, simd => {
                let mut packed = Packed::of(&cube);
                let vectors = Vectors::load(simd, &packed).permute(simd, &fused);
                let sums = Shuffles::of(fused).apply(simd, &mut packed);
                [(vectors.store(), vectors.sums(simd)), (packed, sums)]
                    .map(|(packed, sums)| (packed, sums.faces(), sums.are(simd, &solved)))
            });
            for (packed, sums, is_solved) in both {
                let mut found = cube.clone();
                packed.unpack(&mut found);
                prop_assert_eq!(&found, &expected);
                prop_assert_eq!([found.sums, sums], [expected.sums; 2]);
                prop_assert_eq!(is_solved, expected.is_solved());
            }
        }
    }

    #[test]
    fn merged_layers_turn_as_separate_ones_do(
        side in 4..40usize,
        turns in vec((0..6usize, prop_oneof![9 => 0..4usize, 1 => 0..40usize], 1..4u8), 0..20),
    ) {
        let mut merged = Cube::solved(Size::new(side).unwrap());
        let mut separate = Cube::from_stickers(merged.size, merged.stickers());
        for (face, layer, quarters) in turns {
            let turn = Turn { face: Face::ALL[face], layer, quarters };
            merged.turn(turn);
            separate.turn(turn);
            prop_assert_eq!((merged.stickers(), merged.sums), (separate.stickers(), separate.sums));
        }
    }

    #[test]
    fn a_net_reads_back((cube, turns) in cube_and_turns(2..7)) {
        let cube = after(&cube, turns);
        prop_assert_eq!(Cube::from_net(&cube.to_string())?, cube);
    }
}

#[test]
fn the_laws_hold_on_large_cubes() {
    for side in (14..70).chain([255, 256, 1001]) {
        let turns: Vec<Turn> = (0..12)
            .map(|i| Turn {
                face: Face::ALL[i * 5 % 6],
                layer: i * i * 7 % side,
                quarters: 1 + i as u8 % 3,
            })
            .collect();
        assert_group_laws(
            &after(&Cube::solved(Size::new(side).unwrap()), turns.clone()),
            &turns[1..],
        );
    }
}

#[test]
fn every_size_is_solved_by_undoing_its_turns() {
    for side in [2, 3, 4, 100, 4095, 4096] {
        let mut cube = Cube::solved(Size::new(side).unwrap());
        let turns = [(Right, 0), (Up, side / 2), (Front, side - 1), (Down, 0)];
        let turns = turns.map(|(face, layer)| Turn { face, layer, quarters: 1 });
        turns.iter().for_each(|&turn| cube.turn(turn));
        assert!(!cube.is_solved());
        turns.iter().rev().for_each(|turn| cube.turn(turn.inverse()));
        assert!(cube.is_solved());
    }
}

#[test]
fn the_right_sums_alone_do_not_solve_a_cube() {
    let cube = Cube::from_net("00\n00\n02223344\n11223344\n55\n55").unwrap();
    assert_eq!(cube.sums, solved_sums(Size::MIN));
    assert!(!cube.is_solved());
}

#[test]
fn a_bad_net_names_the_cause_and_the_place() {
    let error = |text| Cube::from_net(text).map(drop).map_err(|error| (error.message, error.span));
    let shape = "the net of a 2×2×2 cube has";
    assert_eq!(error("00\n06"), Err(("'6' is not a sticker: stickers are 0 to 5".into(), 4..5)));
    assert_eq!(error("00\n000"), Err((format!("{shape} 2 stickers on this line, not 3"), 3..6)));
    assert_eq!(error("00\n00\n"), Err((format!("{shape} 6 lines, but this has 2"), 5..5)));
    assert_eq!(error("0\n"), Err(("the size is 1, but must be from 2 to 4096".into(), 0..1)));
}
