//! Holds the search, with every engine, level and lane width, to plain enumeration.

use std::sync::OnceLock;

use oddball_shard::Shard;
use proptest::prelude::*;

use super::layout::Layout;
use super::shape::{Candidate, Shape};
use super::skeleton::{Catalogue, Size};
use super::tree::Tree;
use super::*;
use crate::lanes::Width;
use crate::testing::{self, config};
use crate::{Case, Half, Moments, Tape, Time};

const PLAIN_LIMIT: usize = 7;

/// Every balanced half, by length.
fn halves() -> &'static [Vec<Half>] {
    static HALVES: OnceLock<Vec<Vec<Half>>> = OnceLock::new();
    HALVES.get_or_init(|| {
        let of_length = |length: u32| {
            let text = move |number: usize| -> String {
                (0..length).map(|at| b"+-<>[]"[number / 6_usize.pow(at) % 6] as char).collect()
            };
            (0..6_usize.pow(length)).filter_map(|number| Half::parse(&text(number)).ok()).collect()
        };
        (0..=PLAIN_LIMIT as u32).map(of_length).collect()
    })
}

fn end_of(program: &Program, start: &Tape, at: Time) -> Tape {
    Moments::new(program, start, at).unwrap().last().unwrap().tape
}

/// All the shortest solutions, found by running every pair on every case.
fn enumerated(puzzle: &Puzzle, max_length: usize) -> Vec<Program> {
    let mut solutions = Vec::new();
    for length in 0..=max_length {
        for (xs, ys) in halves().iter().zip(halves()[..=length].iter().rev()) {
            for (x, y) in xs.iter().flat_map(|x| ys.iter().map(move |y| (x, y))) {
                let program = Program { x: x.clone(), y: y.clone() };
                let passes = |case: &Case| {
                    case.mismatches(&end_of(&program, &case.start, puzzle.at())).is_empty()
                };
                if puzzle.cases().iter().all(passes) {
                    solutions.push(program);
                }
            }
        }
        if !solutions.is_empty() {
            break;
        }
    }
    solutions.sort_by_key(|program| (program.x.to_string(), program.y.to_string()));
    solutions
}

/// The puzzle's trials for every level and every lane width, and for no vectors.
fn engines(puzzle: &Puzzle) -> Vec<Trials> {
    let trials = |level, least_width| Trials { least_width, ..Trials::new(puzzle, level) };
    let mut engines = vec![trials(oddball_simd::level(), None)];
    for (_, level) in oddball_simd::levels() {
        engines.extend([Width::U8, Width::U16, Width::U32].map(|width| trials(level, Some(width))));
    }
    engines
}

fn assert_equals_enumeration(puzzle: &Puzzle, max_length: usize) {
    let expected = enumerated(puzzle, max_length);
    let options = SearchOptions::default().max_length(max_length);
    for trials in engines(puzzle) {
        let engine = format!("{:?} {:?}", trials.level, trials.least_width);
        let report = Search::with_trials(puzzle, options.all(true), trials).finish();
        assert_eq!(report.solutions, expected, "{engine}");
    }
    assert_eq!(Search::new(puzzle, options).finish().solutions, expected[..expected.len().min(1)]);
    assert_eq!(merged(puzzle, options.all(true), 3).solutions, expected);
}

fn merged(puzzle: &Puzzle, options: SearchOptions, count: u32) -> Report {
    let shard = |index| {
        Search::new(puzzle, options.shard(Shard::new(index, count).unwrap())).finish().to_json()
    };
    let files = Vec::from_iter((1..=count).rev().map(shard)).join("\n");
    Report::merge(&Report::parse_all(&files).unwrap()).unwrap()
}

fn puzzle(x: u32, y: u32, cases: &[&str]) -> Puzzle {
    Puzzle::new(Time::new(x, y), cases.iter().map(|case| Case::parse(case).unwrap()).collect())
        .unwrap()
}

/// Starting tapes of any length, many of them with a symmetry to exploit.
fn starts() -> impl Strategy<Value = Tape> {
    let tapes = prop_oneof![12 => testing::tapes(1..=6), 1 => testing::tapes(7..=140)];
    (tapes, 0..4).prop_map(|(mut tape, kind)| {
        for offset in 0..tape.len() as i64 {
            let (cell, mirror) = (tape.cell_at(offset), tape.cell_at(-offset));
            match kind {
                0 => tape.cells[cell] = 0,
                1 => tape.cells[cell] = tape.cells[mirror],
                _ => {}
            }
        }
        tape
    })
}

/// Puzzles whose goals are parts of what some program does, so that most have a solution.
fn puzzles(
    times: impl Strategy<Value = Time>,
    programs: impl Strategy<Value = Program>,
) -> impl Strategy<Value = Puzzle> {
    let case = (starts(), any::<[u8; 7]>(), prop::bool::weighted(0.3));
    let parts = (programs, times, prop::collection::vec(case, 1..=3));
    parts.prop_map(|(program, at, cases)| {
        let case = |(start, wildcards, is_pinned): (Tape, [u8; 7], bool)| {
            let end = end_of(&program, &start, at);
            let cells = end.cells.iter().zip(wildcards.iter().cycle());
            let cells = cells.map(|(&value, &chance)| (chance > 50).then_some(value)).collect();
            Case { start, cells, pointer: is_pinned.then_some(end.pointer) }
        };
        Puzzle::new(at, cases.into_iter().map(case).collect()).unwrap()
    })
}

/// Programs of five instructions that act on what they find, which few random ones do.
fn branching() -> impl Strategy<Value = Program> {
    let patterns = [("[_]", "__"), ("_[_]", "_"), ("_", "[__]"), ("_", "_[]_"), ("_", "[_]_")];
    let fillings = prop::array::uniform3(prop::sample::select(&["+", "-", "<", ">"][..]));
    (prop::sample::select(patterns.to_vec()), fillings).prop_map(|((x, y), fillings)| {
        let fill = |text: String, filling: &&str| text.replacen('_', filling, 1);
        Program::parse(&fillings.iter().fold(format!("x: {x}\ny: {y}"), fill)).unwrap()
    })
}

fn times(limit: u32) -> impl Strategy<Value = Time> {
    prop_oneof![2 => testing::times(limit), 1 => (1..=limit).prop_map(|side| Time::new(side, side))]
}

proptest! {
    #![proptest_config(config(120))]

    #[test]
    fn the_search_equals_plain_enumeration(puzzle in puzzles(times(12), testing::programs(3))) {
        assert_equals_enumeration(&puzzle, 5);
    }

    #[test]
    fn the_search_equals_plain_enumeration_where_loops_matter(
        puzzle in puzzles((4..=9_u32, 4..=9_u32).prop_map(|(x, y)| Time::new(x, y)), branching()),
    ) {
        assert_equals_enumeration(&puzzle, 5);
    }

    /// With few steps, the rules about what is out of reach come into play.
    #[test]
    fn the_search_equals_plain_enumeration_in_short_times(
        puzzle in puzzles(times(4), testing::programs(5)),
    ) {
        assert_equals_enumeration(&puzzle, 6);
    }

    #[test]
    #[ignore = "enumerates for a minute"]
    fn the_search_equals_plain_enumeration_on_longer_programs(
        puzzle in puzzles(times(7), testing::programs(5)),
    ) {
        assert_equals_enumeration(&puzzle, PLAIN_LIMIT);
    }

    /// No quick search gets as far as halves with a second byte of slots.
    #[test]
    fn the_engines_agree_on_long_halves(
        start in starts(),
        at in (10..=15_u32, 15..=17_u32).prop_map(|(x, y)| Time::new(x, y)),
        sizes in prop::array::uniform2((8..=11_usize, 0..=2_usize)),
        random in any::<[u64; 4]>(),
    ) {
        let sizes = sizes.map(|(slots, loops)| Size { slots, loops });
        assert_engines_agree_on_a_task(start, at, sizes, random);
    }
}

/// Explores a random task with five open slots, for the goal that its own root reaches.
fn assert_engines_agree_on_a_task(start: Tape, at: Time, sizes: [Size; 2], random: [u64; 4]) {
    let catalogue = Catalogue::new(15);
    let skeleton = |size, random: u64| catalogue.get(size, 15, random % catalogue.count(size, 15));
    let new_shape = || Shape::new(skeleton(sizes[0], random[0]), skeleton(sizes[1], random[1]));
    let shape = new_shape();
    let chosen = shape.order.iter().rev().skip(5).sum();
    let root = Candidate { chosen, moves: random[2] & chosen, negative: random[3] & chosen };
    let program = shape.filled(root);
    let cells = end_of(&program, &start, at).cells.into_iter().map(Some).collect();
    let puzzle = Puzzle::new(at, vec![Case { start, cells, pointer: None }]).unwrap();

    let explored = |trials: Trials| {
        let mut tree = Tree::default();
        tree.plant(&trials, new_shape(), root);
        while !tree.is_done() {
            tree.grow(&trials);
        }
        BTreeSet::from_iter(tree.solutions)
    };
    let found: Vec<_> = engines(&puzzle).into_iter().map(explored).collect();
    assert!(found[0].contains(&program));
    assert!(found.iter().all(|solutions| *solutions == found[0]));
}

#[test]
fn a_byte_is_not_trusted_with_values_that_wrap() {
    let catalogue = Catalogue::new(3);
    let a_loop = || catalogue.get(Size { slots: 1, loops: 1 }, 3, 0);
    let shape = Shape::new(a_loop(), a_loop());
    for (x, y, case, width) in [
        (9, 9, "95 0 -> 0 *", Width::U8),
        (9, 9, "96 0 -> 96 *", Width::U16),
        (9, 9, "0 0 -> -96 *", Width::U16),
        (3, 3, "256 65536 -> 262 *", Width::U8),
        (1, 255, "0 -> 256", Width::U16),
        (1, 40_000, "0 -> 2", Width::U32),
    ] {
        let puzzle = puzzle(x, y, &[case]);
        let trials = Trials::new(&puzzle, oddball_simd::level());
        let layout = Layout::new(&shape, trials.at).unwrap();
        assert_eq!(layout.width(&trials.list[0]), Some(width), "{case}");
        assert_equals_enumeration(&puzzle, if y > 1000 { 1 } else { 4 });
    }
}

#[test]
fn a_multiple_of_256_is_not_taken_for_zero() {
    let puzzle = puzzle(3, 3, &["0 -> 4", "256 -> 256", "-65536 -> -65536"]);
    assert_eq!(enumerated(&puzzle, 4), [testing::program("", "[]+"), testing::program("[]+", "")]);
    assert_equals_enumeration(&puzzle, 4);
}

#[test]
fn a_goal_out_of_reach_ends_the_search_at_once() {
    for case in ["0 0 -> 100 -45", "1 -> -9223372036854775808", "0 -> -9223372036854775808"] {
        let mut search = Search::new(&puzzle(8, 8, &[case]), SearchOptions::default());
        assert_eq!(search.advance(0).unwrap().length(), None);
    }
    assert_eq!(enumerated(&puzzle(1, 1, &["0 -> 4"]), 2), [testing::program("+", "+")]);
    assert_equals_enumeration(&puzzle(1, 1, &["0 -> 4"]), 2);
}

#[test]
fn a_search_in_small_pieces_moves_forward_and_ends_the_same() {
    let puzzle = puzzle(5, 5, &["0 0 0 -> 1 * *", "1 0 0 -> 0 * *"]);
    let options = SearchOptions::default().all(true);
    let (mut search, mut seen) = (Search::new(&puzzle, options), Vec::new());
    let report = loop {
        match search.advance(0) {
            Some(report) => break report,
            None => seen.push((search.progress().length, search.progress().fraction)),
        }
    };
    assert!(seen.is_sorted(), "{seen:?}");
    assert!(seen.iter().any(|&(length, fraction)| length == 6 && fraction > 0.0), "{seen:?}");
    assert_eq!((report.length(), report.solutions.len()), (Some(6), 56));
    assert_eq!(search.progress().solutions, report.solutions);
    assert_eq!(report, Search::new(&puzzle, options).finish());
}

/// The work that one thread spends on one length of a shard.
fn work(puzzle: &Puzzle, length: usize, shard: Shard) -> f64 {
    let trials = Trials::new(puzzle, oddball_simd::level());
    let (tasks, budget) = (Tasks::new(&trials, length, shard), i64::MAX.into());
    Worker::default().work(&trials, &tasks, &budget);
    (i64::MAX - budget.into_inner()) as f64
}

#[test]
fn shards_get_even_shares_of_the_work() {
    let puzzle = puzzle(6, 6, &["0 0 0 -> 30 -20 7"]);
    for count in [2, 7, 8, 16] {
        let share = |index| work(&puzzle, 10, Shard::new(index, count).unwrap());
        let shares: Vec<f64> = (1..=count).map(share).collect();
        let mean = shares.iter().sum::<f64>() / f64::from(count);
        assert!(shares.iter().all(|share| (share / mean - 1.0).abs() < 0.1), "{shares:?}");
    }
}

#[test]
fn hundreds_of_lenient_cases_cost_little_more_than_the_strict_ones() {
    let strict = ["1 2 0 -> * 9 *", "3 0 1 -> * -7 *"];
    // By their looks these are the stricter, yet a good part of all programs pass each.
    let lenient = (0..300).map(|value| format!("{value} 0 0 -> {value} * [*]"));
    let all: Vec<String> = lenient.chain(strict.map(String::from)).collect();
    let all = puzzle(7, 6, &Vec::from_iter(all.iter().map(String::as_str)));
    let ratio = work(&all, 9, Shard::WHOLE) / work(&puzzle(7, 6, &strict), 9, Shard::WHOLE);
    assert!(ratio < 1.5, "{ratio}");
}

#[test]
fn a_candidate_goes_through_very_many_cases() {
    let cases = (0..20_000).map(|value| Case::parse(&format!("{value} 0 -> * 2")).unwrap());
    let puzzle = Puzzle::new(Time::new(1, 2), cases.collect()).unwrap();
    assert_equals_enumeration(&puzzle, 2);
    assert_eq!(Search::new(&puzzle, SearchOptions::default()).finish().length(), Some(2));
}
