//! Golfing from cases, and shrinking, through the public interface.

use oddball_cubically::cases::{Case, Cases, Expected, TrailingNewline};
use oddball_cubically::{Cube, Program, Size};
use oddball_cubically_golf::{Goal, Golfer, Options, ShardResult, Stages};

/// The most work for a search that must succeed. They take a small part of it.
const WIDTH: usize = 500;

fn cases(text: &str) -> Goal {
    Goal::cases(text.parse().unwrap())
}

const ADD: &str = "6 7 -> 13\n-2 40 -> 38\n100 1 -> 101";

fn from(code: &str, goal: Goal) -> Goal {
    Goal { from: Some(code.into()), ..goal }
}

fn refusal(goal: Goal) -> String {
    Golfer::new(goal, &Options::default()).unwrap_err().to_string()
}

#[test]
fn only_a_right_portable_and_shorter_offer_is_kept() {
    let golfer = Golfer::new(cases(ADD), &Options::default()).unwrap();
    assert!(!golfer.offer("$:$*7%"));
    assert!(!golfer.offer("$:$+79%"), "location 9 is stray memory on the C interpreter");
    assert!(golfer.offer("$:7 $+7 %6\r\n"));
    assert_eq!(golfer.best().unwrap().code, "$:7 $+7 %6");
    assert!(!golfer.offer("$:7 $+7 %6 "));
    assert!(golfer.offer("$:$+7%"));
    assert_eq!(golfer.best_length(), Some(6));
}

#[test]
fn a_start_that_fails_names_its_case() {
    assert!(refusal(from("$:$*7%", cases("2 2 -> 4\n2 3 -> 5"))).contains("fails case 2"));
    assert!(refusal(from("$:$+79%", cases(ADD))).contains("case 1: it meets difference 7"));
    assert!(refusal(from("]", cases(ADD))).contains("cannot be read"));
}

#[test]
fn a_character_that_the_exhaustive_stage_cannot_write_is_named() {
    let options = Options { characters: Some("%$f+".into()), ..Options::default() };
    let error = Golfer::new(cases(ADD), &options).unwrap_err();
    assert!(error.to_string().contains("not 'f'"), "{error}");
}

#[test]
fn every_stage_ends_once_its_width_is_spent() {
    for stages in [Stages::All, Stages::Exhaustive, Stages::Stochastic, Stages::Plain] {
        let options = Options { width: 1, stages, ..Options::default() };
        let mut golfer = Golfer::new(cases("1 -> out of\n2 -> reach"), &options).unwrap();
        golfer.advance(2_000_000);
        assert!(golfer.is_finished() && golfer.best().is_none(), "{stages:?}");
    }
}

#[test]
fn a_stored_result_has_the_same_fingerprint_in_every_release() {
    let all = vec![
        Case::output("6 7", b"\xC3\xA9\n\xFF"),
        Case::truthy("a", false),
        Case::starts("", "11"),
        Case::numbers("b", [1, -2]),
    ];
    let all = Cases::new(all, TrailingNewline::Optional).unwrap();
    let result = Golfer::new(Goal::cases(all), &Options::default()).unwrap().result();
    let mut stored = serde_json::to_value(&result).unwrap();
    assert_eq!(stored["fingerprint"], "fcbfdaf057092f633bcaf152f66f20df");
    assert_eq!(serde_json::from_value::<ShardResult>(stored.clone()).unwrap(), result);

    stored["version"] = 2.into();
    let error = serde_json::from_value::<ShardResult>(stored).unwrap_err();
    assert!(error.to_string().contains("version is 2"), "{error}");
}

/// Searches until the answer has at most `enough` bytes, and checks that answer on the stepper.
#[track_caller]
fn reach(goal: Goal, enough: usize) -> Golfer {
    reach_by_seed(goal, 0, enough)
}

#[track_caller]
fn reach_by_seed(goal: Goal, seed: u64, enough: usize) -> Golfer {
    let options = Options { stages: Stages::Stochastic, width: WIDTH, seed, ..Options::default() };
    let golfer = run(Golfer::new(goal.clone(), &options).unwrap(), enough);
    let (program, cases) =
        (Program::parse(&golfer.best().unwrap().file()).unwrap(), goal.cases.unwrap());
    for index in 0..cases.len() {
        let start = oddball_cubically::Options::new(Cube::solved(goal.size));
        let verdict = cases.trial(index, &program, start).finish();
        assert!(verdict.passed() && verdict.is_portable(), "{program:?} on {}", cases[index]);
    }
    golfer
}

#[track_caller]
fn run(mut golfer: Golfer, enough: usize) -> Golfer {
    while golfer.best_length().is_none_or(|length| length > enough) {
        assert!(!golfer.is_finished(), "{:?} is longer than {enough}", golfer.best());
        golfer.advance(100_000);
    }
    golfer
}

fn table(inputs: impl IntoIterator<Item = i32>, expected: impl Fn(i32) -> Expected) -> Goal {
    let cases = inputs.into_iter().map(|input| Case::new(input.to_string(), expected(input)));
    Goal::cases(Cases::new(cases.collect(), TrailingNewline::Exact).unwrap())
}

fn text(text: impl ToString) -> Expected {
    Expected::Output(text.to_string().into())
}

#[test]
fn formulas_and_loops_are_found_from_cases_alone() {
    reach(table(0..60, |n| text(n * 7 / 4 + 19)), 16);
    reach(table(1..12, |n| text("!".repeat(n as usize))), 11);
    reach(table(1..40, |n| Expected::Truthy(n % 4 != 0)), 8);
    reach(table(1..9, |n| Expected::Numbers((1..=n.into()).rev().collect())), 11);
    reach(table([7], |_| Expected::Starts(b"7 7 7 7 7 7 ".into())), 9);
    reach(cases("abc -> bcd\nhal -> ibm\nx -> y\nsteeds -> tuffet"), 11);
}

#[test]
fn other_sizes_are_golfed_on_their_own_sums() {
    for side in [2, 4, 50] {
        let goal = table(0..20, |n| text(n + 2 * (side * side) as i32));
        reach(Goal { size: Size::new(side).unwrap(), ..goal }, 6);
    }
}

#[test]
fn a_rare_case_is_never_given_up_for_a_shorter_program() {
    let cases = table((0..500).chain([-3]), |n| text(n.abs()));
    assert!(reach(from("$:>0!{:0-%&}%7", cases), 8).best_length() > Some("$%7".len()));
}

#[test]
fn a_thousand_cases_cost_little_more_than_ten() {
    let states = |count: i32| -> u64 {
        let cases = table((1..=count).map(|n| 3 + n * 997 % 1009), |n| text(n * n - n));
        let search = |seed| reach_by_seed(cases.clone(), seed, 6).states();
        (0..4).map(search).sum()
    };
    assert!(states(1000) < 3 * states(10));
}

#[test]
fn a_long_program_loses_its_idle_code_and_its_comments() {
    let idle = "RRRR→ⓩ é ".repeat(2000);
    reach(from(&format!("{idle}$:7ಠ the first ಠ{idle}[$]1 1+7%6{idle}&\n"), cases(ADD)), 6);
}

#[test]
fn a_program_that_only_the_stepper_can_run_is_shrunk_too() {
    let net = Cube::default().to_string() + "\n";
    let cases = Cases::new(vec![Case::starts("", &net.as_bytes()[..20])], TrailingNewline::Exact);
    assert_eq!(reach(from("+1RRRR■:0", Goal::cases(cases.unwrap())), 1).best().unwrap().code, "■");
}

#[test]
fn texts_in_branches_are_golfed_afresh() {
    let spelt = |text: &str| {
        let letters = text.bytes().map(|byte| {
            format!(
                ":0+{}{}@",
                "1".repeat(usize::from(byte / 9)),
                "-".repeat(usize::from(byte % 9))
            )
        });
        letters.collect::<String>()
    };
    let start = format!("$:~?{{{}&}}{}", spelt("Quite so"), spelt("Hardly"));
    let golfer = reach(
        Goal {
            exact_input: true,
            ..from(&start, cases("1 -> Quite so\n5 -> Quite so\n0 -> Hardly"))
        },
        60,
    );
    assert!(golfer.states() < 5_000_000, "mutation alone would get there in the end");
}

#[test]
fn a_text_is_never_longer_than_its_start() {
    // The search for a text writes no loop, and so nothing as short.
    let start = ":5(%-1)6%";
    let goal = |code| from(code, Goal::text("4536271890"));
    let golfer = Golfer::new(goal(start), &Options { width: 10, ..Options::default() }).unwrap();
    assert_eq!(golfer.best().unwrap().code, start);
    run(golfer, start.len() - 1);
    assert!(refusal(goal(":5(%-1)6")).contains("fails: the output is too short"));
    assert!(Golfer::new(Goal { after: "+5".into(), ..goal(start) }, &Options::default()).is_ok());
    assert!(refusal(Goal { after: "R".into(), ..goal(start) }).contains("fails"));
}

#[test]
fn an_optional_newline_is_printed_where_that_is_shorter() {
    let goal =
        |newline: TrailingNewline| from("→ⓐ[:1%-@]3", Goal::text_within("9\n9\n9", newline.into()));
    assert!(refusal(goal(TrailingNewline::Exact)).contains("byte 6"));
    run(Golfer::new(goal(TrailingNewline::Optional), &Options::default()).unwrap(), 8);
}

#[test]
fn the_search_goes_on_from_an_offer_and_its_budget_makes_no_difference() {
    let answers = [1, 1 << 30].map(|budget| {
        let options = Options { width: 10, stages: Stages::Stochastic, ..Options::default() };
        let mut golfer =
            Golfer::new(table(0..30, |n| text(n * n * n * n + n * n)), &options).unwrap();
        assert!(golfer.offer("$:7*7*7+7*7%6"));
        while !golfer.is_finished() {
            golfer.advance(budget);
        }
        golfer.best().unwrap()
    });
    assert!(answers[0] == answers[1] && answers[0].length < 13, "{answers:?}");
}
