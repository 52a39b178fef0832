//! An answer does what its source does, holds beyond its cases, and is claimed to be no more than it is.

use oddball_cubically::cases::{Case, Cases, TrailingNewline};
use oddball_cubically::{Io, Program, Status, Template, Vm};
use oddball_cubically_golf::{
    Answer, Goal, Golfer, MergeError, Options, Shard, ShardResult, Stages,
};

const LEAP_YEAR: &str = "$:_#4?{%#0&}:_#25?{%#1&}:_#16=#0%";
const LEAP_CASES: &str = "2004 -> 1\n2001 -> 0\n1900 -> 0\n2000 -> 1\n2023 -> 0";

fn cases(text: &str) -> Goal {
    Goal::cases(text.parse().unwrap())
}

fn with_template(source: &str, goal: Goal) -> Goal {
    Goal { source: Goal::template(Template::parse(source).unwrap()).source, ..goal }
}

fn from(code: &str, goal: Goal) -> Goal {
    Goal { from: Some(code.into()), ..goal }
}

fn search(goal: Goal, options: Options) -> Golfer {
    let mut golfer = Golfer::new(goal, &options).unwrap();
    golfer.advance(u64::MAX);
    golfer
}

fn golf(goal: Goal, width: usize) -> Answer {
    search(goal, Options { width, ..Options::default() }).best().expect("there is an answer")
}

fn refusal(goal: Goal) -> String {
    Golfer::new(goal, &Options::default()).unwrap_err().to_string()
}

#[track_caller]
fn output(answer: &Answer, input: impl ToString) -> String {
    let mut vm = Vm::new(&Program::parse(&answer.file()).unwrap(), Default::default());
    let mut printed = Vec::new();
    let status = vm.run(&mut Io::new(&mut input.to_string().as_bytes(), &mut printed), 10_000_000);
    assert_eq!(status.unwrap(), Status::Finished, "{}", answer.code);
    String::from_utf8(printed).unwrap()
}

fn wrong_years(answer: &Answer, years: impl Iterator<Item = i32>) -> usize {
    let is_leap = |year: i32| year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
    years.filter(|&year| output(answer, year) != u8::from(is_leap(year)).to_string()).count()
}

#[test]
fn a_template_that_reads_numbers_is_shrunk_and_stays_right_on_all() {
    let template = "($:→ⓐ←ⓑ%:#0→ⓑ←ⓐ?{+7→ⓑ}\" \"←ⓐ)6";
    let first = golf(with_template(template, Goal::default()), 1);
    let golfer = search(
        with_template(template, Goal::default()),
        Options { width: 100, ..Options::default() },
    );
    let (answer, stages) = (golfer.best().unwrap(), golfer.stages());
    assert!(stages.iter().any(|it| it.name == "domain" && it.found_answer), "{stages:?}");
    for input in ["0", "5 -5 0", "-1 1 1", "2147483647 -2147483648 1073741824 7"] {
        assert_eq!(output(&answer, input), output(&first, input), "{}", answer.code);
    }
}

#[test]
fn cases_only_check_a_template() {
    let answer = golf(with_template(LEAP_YEAR, cases(LEAP_CASES)), 30);
    assert_eq!((wrong_years(&answer, -500..2500), &answer.proof), (0, &None), "{}", answer.code);
    let fitted = golf(Goal { fit_cases: true, ..with_template(LEAP_YEAR, cases(LEAP_CASES)) }, 30);
    assert!(fitted.length < answer.length && wrong_years(&fitted, 1..2500) > 0, "{}", fitted.code);
    assert!(refusal(with_template(LEAP_YEAR, cases("1900 -> 1"))).contains("fails case 1"));
}

#[test]
fn a_start_is_followed_on_inputs_like_the_cases() {
    let start = golf(with_template(LEAP_YEAR, Goal::default()), 1).code + "RRRR";
    let answer = golf(from(&start, cases(LEAP_CASES)), 30);
    assert!(answer.length < start.chars().count());
    assert_eq!(wrong_years(&answer, 1900..=2023), 0, "{}", answer.code);
}

#[test]
fn a_filled_template_is_followed_on_inputs_like_the_cases() {
    // No case shows the first branch, which a fitted answer would drop.
    let goal = with_template(r#"$:=#7?{"!"&}:…%"#, cases("3 -> 9\n5 -> 25\n12 -> 144"));
    let answer = golf(goal.clone(), 30);
    assert_eq!([output(&answer, 7), output(&answer, 8)], ["!", "64"], "{}", answer.code);
    assert_eq!(output(&golf(Goal { fit_cases: true, ..goal }, 30), 7), "49");
}

#[test]
fn a_template_that_reads_nothing_gets_an_answer_that_reads_nothing() {
    // With no input, `$` would be a short way to a 0 at location 7.
    let answer = golf(with_template("%#0%#-1%#0%#-1", Goal::default()), 20);
    assert_eq!(output(&answer, "5 6 7"), "0-10-1", "{}", answer.code);
}

#[test]
fn a_template_that_overflows_the_c_interpreter_is_refused() {
    assert!(refusal(with_template("⇒-#1?f1%\n:#1100f1", Goal::default())).contains("overflows"));
}

#[test]
fn a_template_whose_code_needs_a_last_stop_gets_one() {
    assert_eq!(output(&golf(with_template("$:[*7+7]600[+7*7]600=7%", Goal::default()), 1), 0), "1");
}

#[test]
fn a_template_that_reads_a_stream_is_shrunk_and_stays_right() {
    let source = r#"(~:+#1!&:→ⓐ>#96?{:<#123?{:-#32→ⓐ}}←ⓐ@)"#;
    let golfer = search(
        with_template(source, Goal::default()),
        Options { width: 100, ..Options::default() },
    );
    let (answer, stages) = (golfer.best().unwrap(), golfer.stages());
    assert!(stages.iter().any(|stage| stage.name == "domain" && stage.found_answer), "{stages:?}");
    let text = String::from_iter(
        (0..128)
            .flat_map(|first| (0..128).flat_map(move |second| [first, second]))
            .map(|byte: u8| char::from(byte)),
    );
    assert_eq!(output(&answer, &text), text.to_ascii_uppercase(), "{}", answer.code);
}

#[test]
fn numbers_may_be_followed_by_a_newline_or_not() {
    let list = "3 -> 7\n10 -> 21\n0 -> 1\n-4 -> -7\n250 -> 501";
    let answer = golf(cases(list), 300);
    assert_eq!([output(&answer, "3"), output(&answer, "3\n")], ["7", "7"], "{}", answer.code);
    assert!(refusal(from("$:~+-%", cases(list))).contains("ends in a newline"));
    assert_eq!(golf(Goal { exact_input: true, ..from("$:~+-%", cases(list)) }, 1).length, 6);
}

#[test]
fn cases_with_one_output_get_the_searches_for_a_text() {
    let as_text = golf(Goal::text("Hello, World!"), 16).length;
    assert!(golf(cases("a -> Hello, World!\nb -> Hello, World!"), 16).length <= as_text);
}

#[test]
fn a_long_repeat_is_found_and_proved() {
    for count in [101, 211] {
        let answer = golf(Goal::text("0".repeat(count)), 5000);
        assert_eq!((answer.code, answer.proof.is_some()), (format!("[%]{count}"), true));
    }
}

#[test]
fn a_proof_neither_covers_nor_stops_a_program_outside_its_alphabet() {
    let mut net = oddball_cubically::Cube::default();
    net.turn(oddball_cubically::Turn::of(oddball_cubically::Face::ALL[0], 1));
    let case = Case::output("U\n", format!("{net}\n"));
    let goal = Goal::cases(Cases::new(vec![case], TrailingNewline::Exact).unwrap());
    let answer = golf(from("¶RR3■", goal), 100);
    assert_eq!((answer.length, answer.proof), (2, None), "{}", answer.code);
}

#[test]
fn answers_keep_within_the_limit_on_steps() {
    let text = String::from_iter((1..=12).map(|n| format!("{}\n", 3_i32.pow(n) - n as i32)));
    for max_steps in [300, 10_000] {
        let answer = golf(Goal { max_steps, ..Goal::text(text.clone()) }, 16);
        assert!(answer.steps <= max_steps && output(&answer, "") == text, "{answer:?}");
    }
    let hopeless = search(
        Goal { max_steps: 5, ..Goal::text(text) },
        Options { width: 4, ..Options::default() },
    );
    assert!(hopeless.best().is_none() && hopeless.has_refused_slow_code());
}

#[test]
fn a_start_gets_the_last_stop_that_it_lacks() {
    let golfer = Golfer::new(from("[R]600[U]600%", Goal::text("0")), &Options::default()).unwrap();
    assert_eq!(golfer.best().unwrap().code, "[R]600[U]600%&");
}

#[test]
fn the_report_names_the_stage_that_found_the_answer() {
    let squares = String::from_iter((1..=50).map(|n| format!("{}\n", n * n)));
    let golfer = search(Goal::text(squares), Options { width: 4, ..Options::default() });
    let stages = golfer.stages();
    let winners = Vec::from_iter(stages.iter().filter(|stage| stage.found_answer));
    assert!(
        matches!(winners[..], [it] if it.name == "compute" && it.length == golfer.best_length()),
        "{stages:?}"
    );
    assert_eq!(stages.iter().map(|stage| stage.states).sum::<u64>(), golfer.states());
}

#[test]
fn merging_refuses_results_that_rule_out_their_own_program() {
    let results = [1, 2].map(|index| {
        let shard = Shard::new(index, 2).unwrap();
        let options = Options {
            shard,
            stages: Stages::Exhaustive,
            max_length: Some(5),
            ..Options::default()
        };
        search(cases("3 -> 9\n-4 -> 16\n11 -> 121"), options).result()
    });
    assert_eq!(ShardResult::merge(&results).unwrap().best().unwrap().length, 4);
    let forged = results.map(|result| {
        let mut stored = serde_json::to_value(result).unwrap();
        stored["ruled_out_below"] = 6.into();
        serde_json::from_value(stored).unwrap()
    });
    assert!(matches!(ShardResult::merge(&forged), Err(MergeError::Contradicts { length: 4, .. })));
}

#[test]
fn a_loop_that_reads_is_not_traded_for_a_repeat() {
    let sums = || cases("1 2 3 -> 6\n40 -> 40\n5 6 7 8 9 -> 35\n-3 10 -> 7");
    let allows = |goal, stages| {
        let golfer = Golfer::new(goal, &Options { stages, ..Options::default() }).unwrap();
        golfer.check("[$+7]9%").map(drop).map_err(|rejection| rejection.to_string())
    };
    assert!(allows(sums(), Stages::All).unwrap_err().contains("reads in a repeat"));
    assert!(allows(with_template("($+7)7…", sums()), Stages::All).is_err());
    assert_eq!(allows(Goal { fit_cases: true, ..sums() }, Stages::All), Ok(()));
    assert_eq!(allows(from("[$+7]10%", sums()), Stages::All), Ok(()));
    assert_eq!(allows(sums(), Stages::Exhaustive), Ok(()));

    let answer = golf(from("($+7)7RRRR%6", sums()), 100);
    assert_eq!(output(&answer, ["1"; 2000].join(" ")), "2000", "{}", answer.code);
}

#[test]
fn earlier_code_may_define_a_function_that_reads() {
    let goal = Goal { after: "⇒$\n".into(), ..with_template("%7", Goal::default()) };
    let answer = golf(goal, 1);
    let whole = Answer { code: format!("⇒$\n{}", answer.code), ..answer };
    assert_eq!(output(&whole, ""), "-1");
}
