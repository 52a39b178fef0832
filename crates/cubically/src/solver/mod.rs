//! Solves the 3×3×3 cube for `▦`: slice turns bring the centres home, and face turns do the rest.
//!
//! The two-phase solver is not optimal even on the shortest scrambles, so those are found first by
//! meeting in the middle.

mod two_phase;

use std::collections::HashMap;
use std::sync::LazyLock;

use crate::cube::{Cube, Face, Size, Turn, geometry};
use crate::language::Letter;

/// Why there is no solution.
#[derive(Debug)]
pub(crate) enum Unsolved {
    OtherSize(Size),
    Impossible,
}

type Stickers = [u8; 54];

/// A turn, and where each sticker comes from.
type Move = (Turn, Vec<usize>);

/// Two searches this deep meet for every cube that six face turns solve.
const HALF_DEPTH: usize = 3;
/// Any way of holding the centres is this many slice turns from home.
const MAX_SLICE_TURNS: usize = 3;

const SOLVED: Stickers = {
    let (mut stickers, mut index) = ([0; 54], 0);
    while index < 54 {
        stickers[index] = index as u8 / 9;
        index += 1;
    }
    stickers
};

static FACE_MOVES: LazyLock<Vec<Move>> = LazyLock::new(|| moves(&Face::ALL, 0));
static SLICE_MOVES: LazyLock<Vec<Move>> =
    LazyLock::new(|| moves(&[Face::Left, Face::Down, Face::Front], 1));

/// Each cube within `HALF_DEPTH` face turns of solved, and the fewest turns that make it.
static NEAR_SOLVED: LazyLock<HashMap<Stickers, Vec<Turn>>> = LazyLock::new(|| {
    // Longest first, so that a shorter way to the same cube replaces it.
    sequences(SOLVED, &FACE_MOVES, HALF_DEPTH).into_iter().rev().collect()
});

fn moves(faces: &[Face], layer: usize) -> Vec<Move> {
    let turns =
        faces.iter().flat_map(|&face| (1..4).map(move |quarters| Turn { face, layer, quarters }));
    turns.map(|turn| (turn, geometry::permutation(Size::THREE, turn))).collect()
}

/// Every sequence of up to `depth` moves with the cube that it leaves, shortest first.
fn sequences(start: Stickers, moves: &[Move], depth: usize) -> Vec<(Stickers, Vec<Turn>)> {
    let (mut found, mut next) = (vec![(start, Vec::<Turn>::new())], 0);
    while let Some((stickers, turns)) =
        found.get(next).filter(|found| found.1.len() < depth).cloned()
    {
        for (turn, from) in moves {
            if turns.last().is_none_or(|last| last.face != turn.face) {
                found.push((
                    std::array::from_fn(|to| stickers[from[to]]),
                    [&turns[..], &[*turn]].concat(),
                ));
            }
        }
        next += 1;
    }
    found
}

/// The fewest face turns that solve the cube, if six are enough.
fn short_solution(stickers: Stickers) -> Option<Vec<Turn>> {
    let meet = |(middle, mut turns): (Stickers, Vec<Turn>)| {
        turns.extend(NEAR_SOLVED.get(&middle)?.iter().rev().map(|turn| turn.inverse()));
        Some(turns)
    };
    // The first half is only needed once the second is as long as it can be, so the first
    // meeting is the shortest.
    sequences(stickers, &FACE_MOVES, HALF_DEPTH).into_iter().find_map(meet)
}

/// Turns that leave location 8 at 0.
pub(crate) fn solve(cube: &Cube) -> Result<Vec<Turn>, Unsolved> {
    let stickers: Stickers =
        cube.stickers().try_into().map_err(|_| Unsolved::OtherSize(cube.size()))?;
    let is_centred = |stickers: &Stickers| (4..54).step_by(9).all(|at| stickers[at] == SOLVED[at]);
    let depth = if is_centred(&stickers) { 0 } else { MAX_SLICE_TURNS };
    let mut centred = sequences(stickers, &SLICE_MOVES, depth);
    centred.retain(|(stickers, _)| is_centred(stickers));
    let join = |slices: &[Turn], faces: Vec<Turn>| [slices, &faces].concat();
    let solution = centred
        .iter()
        .filter_map(|(stickers, slices)| Some(join(slices, short_solution(*stickers)?)))
        .min_by_key(Vec::len)
        .or_else(|| {
            centred
                .first()
                .and_then(|(stickers, slices)| Some(join(slices, two_phase::solve(stickers)?)))
        })
        .ok_or(Unsolved::Impossible)?;
    // The two-phase solver does not look at every sticker, so it may solve a cube that is not this one.
    let mut check = cube.clone();
    solution.iter().for_each(|&turn| check.turn(turn));
    if check.is_solved() { Ok(solution) } else { Err(Unsolved::Impossible) }
}

/// The tokens of a turn from [`solve`].
pub(crate) fn notation(turn: Turn) -> impl Iterator<Item = u8> {
    let makes_it = |letter: &Letter| letter.turn(Size::THREE, 0, turn.quarters.into()) == turn;
    let letter = Letter::ALL.into_iter().find(makes_it).expect("a letter makes each turn");
    std::iter::once(letter.token())
        .chain([None, None, Some(b'2'), Some(b'\'')][usize::from(turn.quarters)])
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;
    use proptest::sample::select;

    use super::*;
    use crate::testing::config;

    fn scrambled(
        layers: usize,
        lengths: std::ops::Range<usize>,
    ) -> impl Strategy<Value = (Cube, usize)> {
        vec((select(&Face::ALL[..]), 0..layers, 1..4u8), lengths).prop_map(|turns| {
            let mut cube = Cube::default();
            for &(face, layer, quarters) in &turns {
                cube.turn(Turn { face, layer, quarters });
            }
            (cube, turns.len())
        })
    }

    proptest! {
        #![proptest_config(config(100))]

        #[test]
        fn any_scramble_is_solved_by_slices_and_then_21_face_turns((mut cube, _) in scrambled(3, 0..40)) {
            let solution = solve(&cube).unwrap();
            let faces: Vec<_> = solution.iter().skip_while(|turn| turn.layer == 1).collect();
            prop_assert!(faces.len() <= 21 && faces.iter().all(|turn| turn.layer == 0));
            solution.iter().for_each(|&turn| cube.turn(turn));
            prop_assert!(cube.is_solved());
        }

        #[test]
        fn a_short_scramble_needs_no_more_turns_than_made_it((cube, length) in scrambled(1, 0..7)) {
            prop_assert!(solve(&cube).unwrap().len() <= length);
        }

        #[test]
        fn a_cube_with_two_stickers_swapped_is_unsolvable((cube, _) in scrambled(3, 0..30), a in 0..54usize, b in 0..54usize) {
            let mut stickers = cube.stickers();
            prop_assume!(stickers[a] != stickers[b]);
            stickers.swap(a, b);
            let result = solve(&Cube::from_stickers(Size::THREE, stickers));
            prop_assert!(matches!(result, Err(Unsolved::Impossible)), "{:?}", result);
        }

        #[test]
        fn random_stickers_are_unsolvable(mut stickers in Just(SOLVED.to_vec()).prop_shuffle()) {
            for centre in (4..54).step_by(9) {
                let from = (0..54).find(|at| at % 9 != 4 && stickers[*at] == SOLVED[centre]).unwrap();
                stickers.swap(from, centre);
            }
            prop_assert!(solve(&Cube::from_stickers(Size::THREE, stickers)).is_err());
        }
    }
}
