//! `--python`, for `test` and for a post.

use serde_json::Value;

use super::{cubically, saved_forms};
use crate::support::Run;

const SQUARE: &str = "n = int(input())\nassert -20 <= n <= 100\nprint(n * n, end='')\n";

fn test(code: &str, more: &[&str], python: impl AsRef<[u8]>) -> Run {
    cubically(&[&["test", "-e", code, "--python", "-"], more].concat(), python)
}

#[track_caller]
fn failures(run: &Run) -> &str {
    assert_eq!(run.code, Some(1), "{}", run.stderr);
    str::from_utf8(&run.stdout).unwrap()
}

#[test]
fn a_small_domain_is_tried_whole_however_the_python_was_saved() {
    for python in saved_forms(SQUARE) {
        let run = test("$:*%", &[], python);
        assert!(
            run.success().contains("on every valid input (242 inputs tried)."),
            "{}",
            run.success()
        );
        assert!(run.success().contains("Valid input: a number from -20 to 100,"));
    }
}

#[test]
fn one_wrong_input_among_many_is_found() {
    let python = "n = int(input())\nassert 0 <= n <= 9000\nprint(n * (n * 3 != 23331), end='')";
    let run = test("$%7", &[], python);
    assert!(failures(&run).contains(r#"input     "7777\n""#), "{}", failures(&run));
}

#[test]
fn a_wrong_input_of_a_large_domain_is_made_small() {
    let run = test("$%7", &["--json"], "print(min(int(input()), 1234), end='')");
    let report: Value = serde_json::from_str(failures(&run)).unwrap();
    assert_eq!(report["python"]["differs_on_case"], 1);
    assert_eq!(report["cases"][0]["printed"], "1235");
}

#[test]
fn a_large_domain_is_not_called_whole() {
    let run = test("$%7", &[], "print(int(input()), end='')");
    assert!(run.success().contains("on a sample of"));
}

#[test]
fn the_last_newline_may_be_optional() {
    let python = SQUARE.replace(", end=''", "");
    failures(&test("$:*%", &[], &python));
    test("$:*%", &["--trailing-newline", "optional"], &python).success();
    test("$:*%", &["--case", "3 -> 9"], &python).assert_fails(2, "Only its last newline is wrong");
}

#[test]
fn python_that_is_wrong_is_bad_input() {
    test("$:*%", &["--case", "3 -> 9"], SQUARE).success();
    test("$:*%", &["--case", "3 -> 8"], SQUARE).assert_fails(2, "stdin fails case 1");
    test("$:*%", &["--case", "101 -> 10201"], SQUARE).assert_fails(2, "stdin:2:");
    test("$%", &[], "n = int(input())\nprint(n / 2)").assert_fails(2, "stdin:2:");
    test("$%", &[], "n = int(input())\nassert n * n < 0").assert_fails(2, "fails on every input");
}

#[test]
fn a_post_states_the_domain() {
    let post = |code, more: &[&str]| {
        cubically(&[&["bytes", "--post", "-e", code, "--python", "-"], more].concat(), SQUARE)
    };
    let run = post("$:*%", &[]);
    assert!(run.success().contains("to 100, if the Python") && run.success().contains(SQUARE));
    post("$:+%", &[]).assert_fails(1, r#"input     "1\n""#);
    assert!(post("$:+%", &["--fit-cases"]).success().contains("on sample inputs only"));
}
