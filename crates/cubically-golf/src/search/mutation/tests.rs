use oddball_cubically::cases::{Case, Cases, Expected, TrailingNewline};
use oddball_cubically::codepage;
use proptest::prelude::*;

use super::dice::Dice;
use super::distance::{Mistakes, Sample};
use super::edits::{Editor, HOLE};
use super::literals::Tuner;
use super::mutator::Mutator;
use super::vocabulary::Vocabulary;
use crate::spec::Spec;
use crate::spec::tester::Tester;
use crate::target::constants::NearCubes;
use crate::{Goal, testing};

const LIMIT: u64 = 1000;

fn spec(cases: Vec<Case>, newline: TrailingNewline) -> Spec {
    Spec::new(
        &Goal { exact_input: true, ..Goal::cases(Cases::new(cases, newline).unwrap()) },
        Default::default(),
    )
}

/// The sum of a program's distances, and its mistakes.
fn measure(spec: &Spec, code: &str) -> (f32, Mistakes) {
    let mut tester = Tester::new(spec);
    let mut mistakes = Mistakes::default();
    assert!(tester.load(&codepage::encode(code).unwrap()));
    let samples = (0..spec.cases.len()).map(|index| Sample::new(spec, index, LIMIT));
    let total = samples.map(|sample| sample.distance(&mut tester, &mut mistakes).unwrap()).sum();
    (total, mistakes)
}

fn celsius() -> Spec {
    let case = |n: i32| Case::output(n.to_string(), (n * 9 / 5 + 32).to_string());
    spec([5, 170, 40, 95].map(case).into(), TrailingNewline::Exact)
}

fn expected() -> impl Strategy<Value = Expected> {
    prop_oneof![
        "[09\n-]{0,3}".prop_map(|text| Expected::Output(text.into())),
        "[09\n-]{0,3}".prop_map(|text| Expected::Starts(text.into())),
        prop::collection::vec("[09\n-]{0,3}".prop_map(Vec::from), 1..4).prop_map(Expected::Any),
        any::<bool>().prop_map(Expected::Truthy),
        prop::collection::vec(prop::sample::select(vec![0, 9, 90]), 0..3)
            .prop_map(Expected::Numbers),
    ]
}

proptest! {
    #![proptest_config(testing::config(1000))]

    /// The pieces print `0`, `9`, `-1`, `-` and a newline.
    #[test]
    fn a_program_that_passes_is_at_no_distance(
        code in "(%0|%1|%7|@5|:1-@){0,4}",
        expected in expected(),
        newline in prop::sample::select(vec![TrailingNewline::Exact, TrailingNewline::Optional]),
    ) {
        let is_text = matches!(expected, Expected::Output(_) | Expected::Any(_) | Expected::Starts(_));
        let is_truth = matches!(expected, Expected::Truthy(_));
        let spec = spec(vec![Case::new("", expected)], newline);
        let mut tester = Tester::new(&spec);
        let passes = tester.load(code.as_bytes()) && tester.passes(0, LIMIT);
        let is_near = measure(&spec, &code).0 == 0.0;
        // A list's separator is not followed exactly, and a truth value is looked for in one piece.
        prop_assert!(is_near == passes || is_near && !is_text || is_truth && code.len() > 2);
    }
}

#[test]
fn the_right_shape_with_a_wrong_constant_is_near() {
    let distances = |spec: &Spec, codes: [&str; 3]| codes.map(|code| measure(spec, code).0);
    assert!(distances(&celsius(), ["$:*4LUB/1%", "%5", ""]).is_sorted_by(|a, b| a < b));
    let upper = spec(vec![Case::output("golf", "GOLF")], TrailingNewline::Exact);
    assert!(distances(&upper, ["[~@7]4", "@5555", ""]).is_sorted_by(|a, b| a < b));
}

#[test]
fn one_mutation_can_fit_a_line_and_find_its_turns() {
    let spec = celsius();
    let cubes = NearCubes::new(&spec.start.context.model, &spec.start.state.cells);
    let mut tuner = Tuner::new(&spec.start, &cubes);
    let mistakes = measure(&spec, "$%7").1;
    let mut dice = Dice::new(0, 0);
    assert!((0..5000).any(|_| {
        let mut code = b"$%7".to_vec();
        let mut tester = Tester::new(&spec);
        tuner.tune(&mut code, &mistakes, &mut dice).is_some() && tester.all_calls(&code).is_some()
    }));
}

#[test]
fn a_line_that_no_shift_can_reach_is_passed_over() {
    let spec = celsius();
    let cubes = NearCubes::new(&spec.start.context.model, &spec.start.state.cells);
    let mut tuner = Tuner::new(&spec.start, &cubes);
    // The slope is about a tenth, so the shift before it is far beyond 32 bits.
    let (number, first_number) = (Some((0, 2_000_000_000)), Some((1_000_000, 2_000_100_000)));
    let mistakes = Mistakes { byte: None, number, first_number };
    let mut dice = Dice::new(0, 0);
    for _ in 0..5000 {
        let mut code = b"$%7".to_vec();
        if tuner.tune(&mut code, &mistakes, &mut dice).is_some() {
            assert!(code.windows(2).any(|pair| pair == b"%7"), "a line has replaced the print");
        }
    }
}

#[test]
fn mutations_keep_the_code_round_holes() {
    let spec = celsius();
    let cubes = NearCubes::new(&spec.start.context.model, &spec.start.state.cells);
    let editor = Editor::new(Vocabulary::new(&spec.cases, &spec.start.context.model));
    let mut mutator = Mutator::new(&editor, Tuner::new(&spec.start, &cubes));
    mutator.holes = 2;
    let mut code = [&b"p"[..], b"s", b"P"].join(&HOLE[..]);
    let mut mutant = Vec::new();
    let mut dice = Dice::new(0, 0);
    for _ in 0..5000 {
        if mutator.mutate(&code, &Mistakes::default(), &mut mutant, &mut dice).is_some()
            && mutant.len() < 30
        {
            code.clone_from(&mutant);
        }
    }
    assert!(code.len() > 7);
    code.retain(|token| b"psP".contains(token) || HOLE.contains(token));
    assert_eq!(code, [&b"p"[..], b"s", b"P"].join(&HOLE[..]));
}
