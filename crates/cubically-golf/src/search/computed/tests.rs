//! Every template that is written must print its text, and each family must get a short one.

use std::sync::Mutex;

use oddball_cubically::{Io, Status, Stepper};
use oddball_cubically_rules::describe::piece::column;
use proptest::prelude::*;

use super::drafts::drafts;
use super::formula::{Demand, Formula};
use super::search::setting;
use super::write::Source;
use crate::target::start::Start;
use crate::target::testing::finish;
use crate::{Goal, Golfer, Options, testing};

/// The templates for a text, the cheapest first, once each has been seen to print it.
fn templates(text: &str) -> Vec<Source> {
    templates_within(text, 50_000_000)
}

fn templates_within(text: &str, max_steps: u64) -> Vec<Source> {
    let setting = setting(&Start::default(), max_steps);
    let all = Mutex::new(Vec::new());
    let found = |draft| all.lock().unwrap().push(draft);
    finish(async |meter| drafts(text.as_bytes(), &setting, &found, meter).await);
    let mut drafts = all.into_inner().unwrap();
    drafts.sort_by_cached_key(Source::shared_price);
    for draft in &drafts {
        let program = draft.commands.template().and_then(|it| it.program()).unwrap();
        let (mut stepper, mut printed) =
            (Stepper::new(&program, oddball_cubically::Options::default()), Vec::new());
        let status = stepper.run(&mut Io::new(&mut std::io::empty(), &mut printed), max_steps);
        assert_eq!(status.unwrap(), Status::Finished, "{}", draft.commands);
        assert_eq!(String::from_utf8_lossy(&printed), text, "{}", draft.commands);
    }
    drafts
}

/// The best template has at most so many characters.
#[track_caller]
fn assert_within(most: usize, text: String) {
    let best = templates(&text).into_iter().next().expect("there is a template").commands;
    // The comments are promises about the notepad, and each skip is displayed with braces.
    let code = String::from_iter(best.to_string().split('ಠ').step_by(2));
    assert!(code.chars().filter(|it| !"{}".contains(*it)).count() <= most, "{best}");
}

fn list<T: ToString>(items: impl IntoIterator<Item = T>, separator: &str) -> String {
    Vec::from_iter(items.into_iter().map(|item| item.to_string())).join(separator)
}

fn recurrence(first: &[i32], factors: &[i32], count: usize) -> Vec<i32> {
    let mut terms = first.to_vec();
    while terms.len() < count {
        let products =
            terms.iter().rev().zip(factors).map(|(term, factor)| term.wrapping_mul(*factor));
        terms.push(products.fold(0, i32::wrapping_add));
    }
    terms
}

fn with_words(rules: &[(i32, &str)], number: i32) -> String {
    let words =
        String::from_iter(rules.iter().filter(|rule| number % rule.0 == 0).map(|rule| rule.1));
    if words.is_empty() { number.to_string() } else { words }
}

fn grid<T: ToString>(side: i32, separator: &str, cell: impl Fn(i32, i32) -> T) -> String {
    list((0..side).map(|row| list((0..side).map(|place| cell(row, place)), separator)), "\n")
}

#[test]
fn polynomials_and_powers() {
    assert_within(30, list((1..40).map(|n| n * (n + 1) / 2), ", "));
    assert_within(35, list((0..30).map(|n| 3 * n * n - 7 * n + 11), "\n"));
    assert_within(25, list((1..30).map(|n| n * n * n), " "));
    assert_within(30, list((0..20).map(|n: i32| (5 * n + 2).pow(3)), "\n"));
    assert_within(50, list((1..20).map(|n| n * (n + 1) * (n + 2) / 6), " "));
    assert_within(25, list((0..31).map(|n| 1 << n), "\n"));
    assert_within(60, list((1..20).map(|n| format!("{n:2} {:3}", n * n)), "\n"));
}

#[test]
fn recurrences() {
    assert_within(45, list(recurrence(&[2, 1], &[1, 1], 20), " "));
    assert_within(45, list(recurrence(&[0, 1], &[2, 1], 13), ", "));
    assert_within(70, list(recurrence(&[0, 0, 1], &[1, 1, 1], 18), "\n"));
}

#[test]
fn all_counting_loops_together_keep_within_the_steps() {
    let padovan = list(recurrence(&[1, 1, 1], &[0, 1, 1], 45), " ");
    let tribonacci = list(recurrence(&[0, 0, 1], &[1, 1, 1], 23), " ");
    for (text, max_steps) in [(&padovan, 2_000_000), (&tribonacci, 1_200_000)] {
        assert!(!templates_within(text, max_steps).is_empty(), "{text}");
    }
}

#[test]
fn words_in_place_of_numbers() {
    assert_within(65, list((1..=50).map(|n| with_words(&[(4, "Ping"), (7, "Pong")], n)), ", "));
    let priority = |n: i32| match n {
        _ if n % 15 == 0 => "both".into(),
        _ => with_words(&[(3, "three"), (5, "five")], n),
    };
    assert_within(95, list((1..=90).map(priority), "\n"));
}

#[test]
fn rows_that_grow_or_shrink() {
    let row = |n: usize| " ".repeat(12 - n) + &"*".repeat(2 * n - 1);
    assert_within(55, list((1..=12).map(row), "\n"));
    assert_within(50, list((1..=15).map(|n| list(1..=n, " ")), "\n"));
    assert_within(45, list((1..=20).map(|n| format!("{n}: {}", "=".repeat(n))), "\n"));
}

#[test]
fn triangles_of_any_size_and_either_way_up() {
    for (rows, step, end) in [(10, 1, ""), (20, 1, ""), (20, 1, "\n"), (30, 2, ""), (99, 1, "\n")] {
        let row = |n: usize| "*".repeat(1 + step * n);
        assert_within(36, list((0..rows).map(row), "\n") + end);
        assert_within(36, list((0..rows).rev().map(row), "\n") + end);
    }
}

#[test]
fn rows_that_come_back_are_one_loop() {
    let row = |n: usize| " ".repeat(12 - n) + &"*".repeat(2 * n - 1);
    assert_within(70, list((1..=12).chain((1..12).rev()).map(row), "\n"));
    assert_within(75, list((1..=12).chain((1..=12).rev()).map(row), "\n"));
    assert_within(70, grid(10, " ", |row, place| (row - place).abs()));
}

#[test]
fn shapes_of_two_strokes() {
    for side in [12, 15] {
        let is_on_x = |row, place| row == place || row + place == side - 1;
        let x = grid(side, "", |row, place| if is_on_x(row, place) { 'X' } else { ' ' });
        assert_within(100, list(x.lines().map(str::trim_end), "\n"));
        assert_within(100, x.replace(' ', "."));
    }
}

#[test]
fn grids() {
    assert_within(45, grid(26, "", |row, place| char::from(b'a' + ((row + place) % 26) as u8)));
    assert_within(55, grid(12, " ", |row, place| i32::from(row == place)));
    assert_within(60, grid(12, "\t", |row, place| (row + 1) * (place + 1)));
    assert_within(60, grid(10, "", |row, place| row * place % 10));
}

#[test]
fn verses_with_exceptions() {
    let verse =
        |n: i32| format!("{n} duck{} swam away, leaving {}.", if n == 1 { "" } else { "s" }, n - 1);
    assert_within(140, list((1..=30).rev().map(verse), "\n") + "\nThe end");
}

#[test]
fn prose_gets_no_template() {
    assert!(
        templates("It was 9 o'clock, on 14 May, when the 3 of us set out,\nand rain fell.")
            .is_empty()
    );
}

/// The answer's length and the work done, by a search that stops at `enough` bytes.
fn golf(text: &str, enough: usize) -> (usize, u64) {
    let mut golfer = Golfer::new(Goal::text(text), &Options::default()).unwrap();
    while golfer.best_length() > Some(enough) && golfer.states() < 10_000_000 {
        golfer.advance(10_000);
    }
    (golfer.best_length().unwrap(), golfer.states())
}

#[test]
fn the_first_templates_race_before_all_are_written() {
    let (length, work) = golf(&list((1..=50).map(|n| n * n * n), "\n"), 40);
    assert!(length <= 40 && work < 3_000_000, "{length} bytes after {work} states");
}

#[test]
fn a_formula_needs_one_output_for_each_input() {
    let find = |inputs: &[i32]| Formula::find(inputs, &column([5, 8, 11]), Demand::Equal);
    assert_eq!(find(&[1, 2, 3]).unwrap().apply(10), 32);
    assert_eq!(find(&[1, 2, 2]), None);
}

fn structured() -> impl Strategy<Value = String> {
    let separator = || prop::sample::select(vec!["\n", " ", ", ", "-", "x\"\\"]);
    let small = || -4..5i32;
    let loops = prop_oneof![
        ([small(), small(), small(), i32::MIN..i32::MAX], 3..14i32, separator()).prop_map(
            |([a, b, c, d], count, between)| {
                list(
                    (0..count).map(|n| (((a * n + b) * n + c) * n).wrapping_add(d >> (d & 31))),
                    between,
                )
            }
        ),
        ([small(), small()], [-2..3, -2..3], 4..12usize, separator()).prop_map(
            |(first, factors, count, between)| list(recurrence(&first, &factors, count), between)
        ),
        (2..6i32, 2..8i32, -9..9i32, separator()).prop_map(|(a, b, first, between)| {
            list((first..first + 24).map(|n| with_words(&[(a, "ab"), (b, "b")], n)), between)
        }),
        ([small(), small(), small()], 2..12i32, 3..7i32, " ?").prop_map(
            |([a, b, c], modulus, side, between)| {
                grid(side, &between, |row, place| (a * row + b * place + c * row * place) % modulus)
            }
        ),
        (0..3usize, 1..3usize, "[ a1]{1,2}", "[ *]{0,2}").prop_map(|(first, step, left, right)| {
            list((0..7).map(|n| left.repeat(first + step * n) + &right.repeat(6 - n)), "\n")
        }),
        (2..6usize, 0..2usize, "[ .]", "[ *]", "[.*]{0,2}").prop_map(
            |(half, skipped, outside, inside, end)| {
                let row = |n: usize| {
                    format!("{}*{}*{end}", outside.repeat(half - n), inside.repeat(2 * n))
                };
                list((0..=half).chain((0..=half).rev().skip(skipped)).map(row), "\n")
            }
        ),
    ];
    ("[a1\n]{0,3}", loops, "[a1\n]{0,3}").prop_map(|(head, middle, tail)| head + &middle + &tail)
}

proptest! {
    #![proptest_config(testing::config(24))]

    #[test]
    fn every_template_prints_its_text(text in structured()) {
        templates(&text);
    }
}
