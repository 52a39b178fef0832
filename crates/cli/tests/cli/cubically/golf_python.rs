//! `oddball cubically golf --python`.

use std::fs;

use serde_json::Value;
use tempfile::TempDir;

use super::cubically;
use crate::support::Run;

const DIGIT_SUM: &str =
    "n = int(input())\nassert 0 <= n <= 999\nprint(n // 100 + n // 10 % 10 + n % 10)\n";

fn golf(python: &str, more: &[&str]) -> Run {
    cubically(&[&["golf", "--python", "-"], more].concat(), python)
}

fn output(code: &str, input: &str) -> String {
    cubically(&["run", "--strict", "--portable", "-e", code], input).success().into()
}

#[test]
fn the_first_answer_is_right_and_its_domain_is_stated() {
    let run = golf("a, b = map(int, input().split())\nprint(a // b, a % b)", &["--enough", "9999"]);
    assert_eq!(output(run.success(), "-2000000001 7\n"), "-285714286 1\n");
    assert!(run.stderr.contains("Valid input: ") && run.stderr.contains("steps"), "{}", run.stderr);
}

#[test]
fn on_a_small_domain_it_is_shrunk_and_stays_right_on_every_input() {
    let report = |more: &[&str]| -> Value {
        serde_json::from_str(golf(DIGIT_SUM, &[more, &["--json"]].concat()).success()).unwrap()
    };
    let (first, last) = (report(&["--enough", "9999"]), report(&["--width", "60"]));
    assert!(last["length"].as_u64() < first["length"].as_u64(), "{first} {last}");
    let code = last["program"].as_str().unwrap();
    cubically(&["test", "-e", code, "--python", "-"], DIGIT_SUM).success();
}

#[test]
fn the_answer_is_quick_where_numbers_are_large_though_no_edge_has_them() {
    let python = "a = list(map(int, input().split()))\n\
        assert 1 <= len(a) <= 12 and all(0 <= x <= 150 for x in a)\n\
        product = last = 1\n\
        for x in a:\n    if x > last:\n        product, last = product * x, x\n\
        print(product % 2)\n";
    let run = golf(python, &["--enough", "9999"]);
    cubically(&["test", "-e", run.success(), "--case", r#"15 51 69 85 125 -> "1\n""#], "")
        .success();
}

#[test]
fn an_input_that_is_too_slow_even_to_sample_is_named() {
    let python = "n = int(input())\nassert 1 <= n <= 3000\n\
        print(sum(i % d == 0 for i in range(n) for d in range(1, n)))\n";
    let run = golf(python, &["--enough", "9999"]);
    assert!(run.stderr.contains("more than 10000000 steps on \"3000"), "{}", run.stderr);
}

#[test]
fn a_recursion_goes_as_deep_as_cpythons_and_no_deeper() {
    let python = "def f(n): return n and f(n - 1) * 2 % 7 + 1\nprint(f(int(input())))\n";
    assert_eq!(output(golf(python, &["--enough", "9999"]).success(), "998"), "3\n");
}

#[test]
fn the_emitted_template_does_what_the_python_does() {
    let template = golf(DIGIT_SUM, &["--emit", "template"]);
    assert_eq!(
        cubically(&["run", "--template", "-e", template.success()], "987").success(),
        "24\n"
    );
}

#[test]
fn a_start_must_do_what_the_python_does() {
    let folder = TempDir::new().unwrap();
    let start = folder.path().join("start.cb");
    fs::write(&start, "$:*%").unwrap();
    let from = ["--from", start.to_str().unwrap(), "--enough", "9999"];
    let python = |value| format!("n = int(input())\nassert 0 <= n <= 5000\nprint({value}, end='')");
    assert_eq!(golf(&python("n * n"), &from).success(), "$:*%\n");
    golf(&python("n * n if n != 4321 else 0"), &from).assert_fails(2, "4321");
}

#[test]
fn where_nothing_is_quick_enough_the_summary_says_so() {
    let python = "n = int(input())\nassert 0 <= n <= 9999\nfor i in range(n):\n    print(i)";
    let run = golf(python, &["--max-steps", "1000", "--enough", "9999"]);
    assert_eq!(output(run.success(), "3"), "0\n1\n2\n");
    assert!(run.stderr.contains("the fastest version found"), "{}", run.stderr);
}

#[test]
fn refusals_show_their_place_or_their_case() {
    golf("print(int(input()) / 2)", &[]).assert_fails(2, "stdin:1:");
    golf(DIGIT_SUM, &["--case", r#"12 -> "4\n""#]).assert_fails(2, "fails case 1");
}
